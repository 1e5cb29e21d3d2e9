//! Going back in a run: keyframes, and the inputs that it was given between ticks.
//!
//! Any tick is reached by restoring a keyframe and stepping on, repeating each input at its tick. A keyframe is taken
//! before the inputs of its own tick.

use crate::sim::{Input, InputLog, Keyframe, LoggedInput, Sim};

/// Simulated seconds between keyframes, before they are thinned out.
const KEYFRAME_SECONDS: f64 = 1.0;

/// The past of one run. Whatever is done to the run is recorded, through whichever of its methods.
pub struct History {
    /// In order, and never empty.
    keyframes: Vec<Keyframe>,
    /// In order.
    inputs: Vec<LoggedInput>,
    /// The size of `inputs`.
    input_bytes: usize,
    /// The furthest tick that has been run.
    last_tick: u64,
    most_bytes: usize,
}

impl History {
    /// Begins at the present tick. It always keeps one keyframe, even if that alone is larger than `most_bytes`.
    pub fn new(sim: &mut Sim, most_bytes: usize) -> Self {
        mark_as_seen(sim);
        let keyframes = vec![Keyframe::of(sim)];
        Self { keyframes, inputs: Vec::new(), input_bytes: 0, last_tick: sim.tick(), most_bytes }
    }

    /// The earliest tick that can be gone to.
    pub fn first_tick(&self) -> u64 {
        self.keyframes[0].tick
    }

    /// The furthest tick that has been run.
    pub fn last_tick(&self) -> u64 {
        self.last_tick
    }

    /// Roughly its size.
    pub fn bytes(&self) -> usize {
        self.keyframes.iter().map(Keyframe::bytes).sum::<usize>() + self.input_bytes
    }

    /// Each input since [`History::first_tick`], after the tick at which it was given.
    pub fn inputs(&self) -> impl Iterator<Item = (u64, &Input)> {
        self.inputs.iter().map(|logged| (logged.tick, &logged.input))
    }

    /// Records what has been done to the run since this last saw it, which is its inputs and its own steps. If the run
    /// was in the past, that starts a branch, and what came after is forgotten. Returns whether there was anything.
    pub fn catch_up(&mut self, sim: &mut Sim) -> bool {
        let Some(log) = mark_as_seen(sim) else { return false };
        if log.inputs.is_empty() && log.since == sim.tick() {
            return false;
        }
        self.keyframes.retain(|keyframe| keyframe.tick <= log.since);
        let still_valid = self.inputs.partition_point(|logged| logged.tick <= log.since);
        self.input_bytes -= self.inputs.drain(still_valid..).map(|logged| bytes_of(&logged)).sum::<usize>();
        self.input_bytes += log.inputs.iter().map(bytes_of).sum::<usize>();
        self.inputs.extend(log.inputs);
        self.extend_to(sim);
        true
    }

    /// Advances by one tick. Returns whether that tick is new, rather than one that has been run before.
    pub fn step(&mut self, sim: &mut Sim) -> bool {
        self.catch_up(sim);
        sim.step();
        let is_new = sim.tick() > self.last_tick;
        if is_new {
            self.extend_to(sim);
        } else {
            self.repeat_inputs(sim);
        }
        mark_as_seen(sim);
        is_new
    }

    /// Puts the run at `tick`, with the inputs of that tick given; or at the first or last tick, if it is beyond them.
    pub fn seek(&mut self, sim: &mut Sim, tick: u64) {
        self.catch_up(sim);
        self.approach(sim, tick);
        while sim.tick() < tick.min(self.last_tick) {
            self.step(sim);
        }
    }

    /// Puts the run at `tick` or before it, as near as can be without stepping. It must have been caught up with.
    pub fn approach(&self, sim: &mut Sim, tick: u64) {
        let not_later = self.keyframes.partition_point(|keyframe| keyframe.tick <= tick);
        let keyframe = &self.keyframes[not_later.saturating_sub(1)];
        let is_on_the_way = (keyframe.tick..=tick.max(keyframe.tick)).contains(&sim.tick());
        if !is_on_the_way {
            keyframe.restore(sim);
            self.repeat_inputs(sim);
            mark_as_seen(sim);
        }
    }

    fn repeat_inputs(&self, sim: &mut Sim) {
        let now = sim.tick();
        let first = self.inputs.partition_point(|logged| logged.tick < now);
        for logged in self.inputs[first..].iter().take_while(|logged| logged.tick == now) {
            sim.repeat(logged);
        }
    }

    /// Makes the present tick the last, and takes a keyframe if one is due.
    fn extend_to(&mut self, sim: &Sim) {
        self.last_tick = sim.tick();
        let latest = &self.keyframes[self.keyframes.len() - 1];
        let is_due = sim.state.world.seconds_since(latest.tick) >= KEYFRAME_SECONDS;
        let has_had_input = self.inputs.last().is_some_and(|logged| logged.tick == sim.tick());
        if is_due && !has_had_input {
            self.keyframes.push(Keyframe::of(sim));
        }
        if is_due || has_had_input {
            self.thin();
        }
    }

    /// Drops keyframes so that the gaps grow with age. The start is given up only when that is not enough.
    fn thin(&mut self) {
        while self.bytes() > self.most_bytes && self.keyframes.len() > 1 {
            match self.least_missed_keyframe() {
                Some(index) if self.input_bytes <= self.most_bytes / 2 => drop(self.keyframes.remove(index)),
                _ => self.give_up_start(),
            }
        }
    }

    /// Of those between the first and the last, the one that would leave the smallest gap for its age.
    fn least_missed_keyframe(&self) -> Option<usize> {
        let gap_for_age = |index: usize| {
            let before = self.keyframes[index - 1].tick;
            let after = self.keyframes[index + 1].tick;
            (after - before) as f64 / (self.last_tick - before) as f64
        };
        (1..self.keyframes.len() - 1).min_by(|&a, &b| gap_for_age(a).total_cmp(&gap_for_age(b)))
    }

    fn give_up_start(&mut self) {
        self.keyframes.remove(0);
        let too_early = self.inputs.partition_point(|logged| logged.tick < self.keyframes[0].tick);
        self.input_bytes -= self.inputs.drain(..too_early).map(|logged| bytes_of(&logged)).sum::<usize>();
    }
}

/// Has the run log its inputs from now on, and returns those that it had logged.
fn mark_as_seen(sim: &mut Sim) -> Option<InputLog> {
    sim.observer.input_log.replace(InputLog { since: sim.tick(), inputs: Vec::new() })
}

fn bytes_of(logged: &LoggedInput) -> usize {
    let held = match (&logged.input, &logged.loaded) {
        (_, Some(pack)) => pack.bytes(),
        (Input::RunLua { code, .. }, _) => code.len(),
        (Input::Send { data, .. } | Input::Emit { data, .. }, _) => data.to_string().len(),
        (Input::Report { bodies }, _) => size_of_val(&bodies[..]),
        _ => 0,
    };
    size_of::<LoggedInput>() + held
}
