//! The state as raw bytes, for the hash and for going back in a run. Only this very program can read them, so unlike a
//! save they follow the structs as they are.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::claims::settle_all_claims;
use super::observer::ObserverSnapshot;
use super::simulation::Sim;
use super::state::{ForgottenLearning, State};
use super::traffic::Traffic;
use crate::mind::{Mind, Outbox, RulesState, Suspensions};
use crate::pack::{LoadedPack, SlotNames};
use crate::sense::Sightings;
use crate::world::WorldState;

/// A run at one moment, with the pack that it ran under.
pub struct Keyframe {
    pub tick: u64,
    state: Box<[u8]>,
    pack: LoadedPack,
    observer: ObserverSnapshot,
}

#[derive(Serialize, Deserialize)]
struct RawState<'a> {
    seed: u64,
    tick_rate: f64,
    slot_names: SlotNames,
    world: Cow<'a, WorldState>,
    minds: Cow<'a, [Mind]>,
    sightings: Cow<'a, [Sightings]>,
    rules: Cow<'a, RulesState>,
    suspensions: Cow<'a, Suspensions>,
    forgotten_learning: Cow<'a, ForgottenLearning>,
}

impl Sim {
    /// A hash of the whole state. Two runs of one pack with equal hashes will go on alike.
    pub fn hash(&self) -> u64 {
        xxh3_64(&self.raw_state())
    }

    fn raw_state(&self) -> Vec<u8> {
        let State { seed, world, minds, sightings, rules, suspensions, forgotten_learning } = &self.state;
        let raw = RawState {
            seed: *seed,
            tick_rate: world.tick_rate,
            slot_names: self.program.pack.scenario.slot_names(),
            world: Cow::Borrowed(&world.state),
            minds: Cow::Borrowed(minds),
            sightings: Cow::Borrowed(sightings),
            rules: Cow::Borrowed(rules),
            suspensions: Cow::Borrowed(suspensions),
            forgotten_learning: Cow::Borrowed(forgotten_learning),
        };
        let last_size = self.runtime.keyframe_size.load(Relaxed);
        let mut bytes = Vec::with_capacity(last_size + last_size / 8);
        rmp_serde::encode::write(&mut bytes, &raw).expect("state is plain data");
        self.runtime.keyframe_size.store(bytes.len(), Relaxed);
        bytes
    }
}

impl Keyframe {
    pub fn of(sim: &Sim) -> Self {
        Self {
            tick: sim.state.tick(),
            state: sim.raw_state().into(),
            pack: sim.program.pack.clone(),
            observer: sim.observer.snapshot(),
        }
    }

    /// Roughly its size. Its pack is shared, and so is not counted.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.state.len() + self.observer.bytes()
    }

    /// Puts the run that it was taken from back as it was.
    pub fn restore(&self, sim: &mut Sim) {
        let raw: RawState = rmp_serde::from_slice(&self.state).expect("this program wrote it");
        let replaced = std::mem::replace(&mut sim.program.pack, self.pack.clone());
        let has_same_pack = Arc::ptr_eq(&replaced.library, &self.pack.library);
        if !has_same_pack {
            sim.runtime.workers.replace_vms(self.pack.new_vms(sim.program.project.threads).expect("it loaded before"));
        }
        sim.build_world(&replaced.scenario, raw.world.into_owned());
        sim.state.minds = raw.minds.into_owned();
        sim.state.sightings = raw.sightings.into_owned();
        sim.state.rules = raw.rules.into_owned();
        sim.state.suspensions = raw.suspensions.into_owned();
        sim.state.forgotten_learning = raw.forgotten_learning.into_owned();
        sim.runtime.traffic = Traffic::default();
        sim.scripts().as_each_agent(&mut Outbox::default(), |thinker, tree| thinker.relink(tree));
        settle_all_claims(&mut sim.state, &sim.program, &sim.runtime.navigator);
        sim.observer.restore(&self.observer, has_same_pack);
    }
}
