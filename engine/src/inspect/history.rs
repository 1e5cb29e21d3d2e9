//! Going back in a run: keyframes, and a log of what was done to it between ticks.
//!
//! Any tick is reached by restoring a keyframe and stepping on, doing each logged act again at its tick. A keyframe is
//! taken before the acts of its own tick.

use super::journal::Observer;
use super::{Act, Sim};
use crate::pack::LoadedPack;

/// Simulated seconds between keyframes, before they are thinned out.
const EVERY: f64 = 1.0;

#[doc(hidden)]
pub struct History {
    /// In order, and never empty.
    keyframes: Vec<Keyframe>,
    /// In order, each with its tick and its weight in bytes.
    acts: Vec<(u64, Act, usize)>,
    /// The furthest tick that has been run.
    end: u64,
    budget: usize,
}

struct Keyframe {
    tick: u64,
    state: Box<[u8]>,
    edition: LoadedPack,
    journal: Observer,
}

impl Keyframe {
    fn of(sim: &Sim) -> Self {
        Self {
            tick: sim.tick(),
            state: sim.packed().into(),
            edition: sim.edition.clone(),
            journal: sim.journal.standing(),
        }
    }

    fn weight(&self) -> usize {
        size_of::<Self>() + self.state.len() + self.journal.weight()
    }
}

impl History {
    /// Begins at the present tick. `budget` is in bytes; it always keeps one keyframe, however large.
    pub fn new(sim: &Sim, budget: usize) -> Self {
        Self { keyframes: vec![Keyframe::of(sim)], acts: Vec::new(), end: sim.tick(), budget }
    }

    /// The first and the last tick that can be gone to.
    pub fn span(&self) -> (u64, u64) {
        (self.keyframes[0].tick, self.end)
    }

    /// Bytes.
    pub fn weight(&self) -> usize {
        self.keyframes.iter().map(Keyframe::weight).sum::<usize>() + self.acts_weight()
    }

    fn acts_weight(&self) -> usize {
        self.acts.iter().map(|(.., weight)| weight).sum()
    }

    /// Advances by one tick. Returns whether that tick is new, rather than one that has been run before.
    pub fn step(&mut self, sim: &mut Sim) -> bool {
        sim.step();
        if sim.tick() <= self.end {
            self.repeat_acts(sim);
            return false;
        }
        self.end = sim.tick();
        if self.keyframes.last().is_some_and(|last| sim.world.seconds_since(last.tick) >= EVERY) {
            self.keyframes.push(Keyframe::of(sim));
            self.thin();
        }
        true
    }

    /// Puts the run at `tick` or before it, as near as can be without stepping.
    pub fn approach(&self, sim: &mut Sim, tick: u64) {
        let keyframe = &self.keyframes[self.keyframes.partition_point(|keyframe| keyframe.tick <= tick).max(1) - 1];
        if !(keyframe.tick..=tick.max(keyframe.tick)).contains(&sim.tick()) {
            sim.unpack(&keyframe.state, &keyframe.edition);
            sim.journal = keyframe.journal.clone();
            self.repeat_acts(sim);
        }
    }

    fn repeat_acts(&self, sim: &mut Sim) {
        let (now, first) = (sim.tick(), self.acts.partition_point(|(tick, ..)| *tick < sim.tick()));
        // One that failed part way does so again in the same way.
        self.acts[first..].iter().take_while(|(tick, ..)| *tick == now).for_each(|(_, act, _)| drop(sim.act(act)));
    }

    /// Logs an act that has just been done. In the past, that starts a branch: what came after is forgotten.
    pub fn commit(&mut self, sim: &Sim, act: Act) {
        self.end = sim.tick();
        self.keyframes.retain(|keyframe| keyframe.tick <= self.end);
        self.acts.retain(|(tick, ..)| *tick <= self.end);
        let weight = match &act {
            Act::Reload(edition) => edition.weight(),
            Act::Lua(_, code) => code.len(),
            _ => 0,
        };
        self.acts.push((self.end, act, weight + size_of::<(u64, Act, usize)>()));
        self.thin();
    }

    /// Drops keyframes so that the gaps grow with age. The start is given up only when that is not enough.
    fn thin(&mut self) {
        while self.weight() > self.budget && self.keyframes.len() > 1 {
            let frames = &self.keyframes;
            let gap = |at: usize| {
                (frames[at + 1].tick - frames[at - 1].tick) as f64 / (self.end - frames[at - 1].tick) as f64
            };
            match (1..frames.len() - 1).min_by(|&a, &b| gap(a).total_cmp(&gap(b))) {
                Some(densest) if self.acts_weight() <= self.budget / 2 => drop(self.keyframes.remove(densest)),
                _ => {
                    self.keyframes.remove(0);
                    self.acts.retain(|(tick, ..)| *tick >= self.keyframes[0].tick);
                }
            }
        }
    }
}
