//! The whole state as bytes: saves, and the hash.
//!
//! A save is `MAGIC`, the format version (4 bytes), a checksum of the rest (8 bytes, both little-endian), and
//! the state in MessagePack with named fields.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Sim;
use super::tick::thinker;
use crate::base::{AgentId, Diagnostic, Problems};
use crate::mind::{Migration, Mind, Outbox, RulesState, Suspensions};
use crate::pack::{LoadedPack, PreparedPack, Project, Reader, SlotNames};
use crate::sense::Sightings;
use crate::world::WorldState;

const MAGIC: &[u8] = b"zaroff save\n";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct State<'a> {
    seed: u64,
    tick_rate: f64,
    layout: SlotNames,
    world: Cow<'a, WorldState>,
    minds: Cow<'a, [Mind]>,
    sightings: Cow<'a, [Sightings]>,
    referee: Cow<'a, RulesState>,
    #[serde(default)]
    strikes: Cow<'a, Suspensions>,
    /// Of the files that it ran under. Only a save has it, since it is no part of how a run goes on.
    #[serde(default)]
    digest: Option<u64>,
}

impl Sim {
    fn state(&self) -> State<'_> {
        State {
            seed: self.state.seed,
            tick_rate: self.state.world.tick_rate,
            layout: self.program.pack.scenario.layout(),
            world: Cow::Borrowed(&self.state.world.state),
            minds: Cow::Borrowed(&self.state.minds),
            sightings: Cow::Borrowed(&self.state.sightings),
            referee: Cow::Borrowed(&self.state.rules),
            strikes: Cow::Borrowed(&self.state.suspensions),
            digest: None,
        }
    }

    /// A hash of the whole state. Two runs of one pack with equal hashes will go on alike.
    pub fn hash(&self) -> u64 {
        xxh3_64(&self.packed())
    }

    /// The state without the names of its fields, so only for this very program to read back.
    pub(crate) fn packed(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.runtime.packed_size.load(Relaxed) / 8 * 9);
        rmp_serde::encode::write(&mut bytes, &self.state()).expect("state is plain data");
        self.runtime.packed_size.store(bytes.len(), Relaxed);
        bytes
    }

    /// Goes back to a state that was packed under `edition`.
    pub(crate) fn unpack(&mut self, packed: &[u8], edition: &LoadedPack) {
        let State { world, minds, sightings, referee, strikes, .. } =
            rmp_serde::from_slice(packed).expect("we packed it");
        let before = std::mem::replace(&mut self.program.pack, edition.clone());
        if !Arc::ptr_eq(&before.library, &edition.library) {
            self.runtime.workers.replace(edition.vms(self.program.project.threads).expect("it loaded before"));
        }
        self.build_world(&before.scenario, world.into_owned());
        (self.state.suspensions, self.runtime.traffic) = (strikes.into_owned(), Default::default());
        (self.state.minds, self.state.sightings, self.state.rules) =
            (minds.into_owned(), sightings.into_owned(), referee.into_owned());
        let (stage, mut outbox) = (stage!(self), Outbox::default());
        for (index, mind) in self.state.minds.iter_mut().enumerate() {
            let (thinker, plan) =
                thinker(stage, &self.state.world, AgentId::at(index), mind, self.runtime.workers.first(), &mut outbox);
            thinker.relink(plan);
        }
    }

    /// The whole state, for [`Sim::load`]. It holds no scripts or level: those come from the project.
    pub fn save(&self) -> Vec<u8> {
        let body = rmp_serde::to_vec_named(&State { digest: Some(self.digest()), ..self.state() })
            .expect("state is plain data");
        [MAGIC, &FORMAT.to_le_bytes(), &xxh3_64(&body).to_le_bytes(), &body].concat()
    }

    /// Carries on from a save. If the project has been edited since, things are matched up by name.
    pub fn load(project: &Project, save: &[u8]) -> Result<Self, Problems> {
        Self::resume(project, save, &mut Reader::default())
    }

    pub(crate) fn resume(project: &Project, save: &[u8], reader: &mut Reader) -> Result<Self, Problems> {
        let State { seed, tick_rate, layout, world, minds, sightings, referee, strikes, digest } =
            decode(save).map_err(Diagnostic::error)?;
        let mut program = PreparedPack::load(project, reader, &layout, None)?;
        let mut notices = Vec::new();
        let has_agents = |slot: &usize| world.bodies.iter().any(|body| body.alive && body.group.index() == *slot);
        let lost: Vec<usize> = (0..layout.groups.len())
            .filter(has_agents)
            .filter(|&slot| program.edition.scenario.groups[slot].removed)
            .collect();
        if !lost.is_empty() && lost.len() == (0..layout.groups.len()).filter(has_agents).count() {
            let message = format!(
                "this save is of another scenario, with the groups {}; load it with the one it was saved from",
                layout.groups.join(", ")
            );
            return Err(Diagnostic::error(message).into());
        }
        notices.extend(lost.iter().map(|&slot| {
            format!(
                "the save's group `{}` is not in this scenario, so its agents have default settings",
                layout.groups[slot]
            )
        }));
        if std::mem::replace(&mut Arc::make_mut(&mut program.edition.scenario).tick_rate, tick_rate) != tick_rate {
            notices.push(format!("the save keeps its own `tick_rate` of {tick_rate}"));
        }
        let mut sim = Self::assemble(project, program, seed, world.into_owned())?;
        (sim.state.minds, sim.state.sightings, sim.state.rules) =
            (minds.into_owned(), sightings.into_owned(), referee.into_owned());
        sim.settle_on_roadmap();
        let edited = digest.is_some_and(|digest| digest != sim.digest());
        if edited {
            sim.state.rules.failures = Default::default();
        } else {
            sim.state.suspensions = strikes.into_owned();
        }
        notices.extend(
            [sim.move_out_of_walls(), sim.take_over(std::iter::repeat_with(|| Migration::from_save(edited)))].concat(),
        );
        if edited && !sim.state.rules.started {
            sim.start_rules();
        }
        notices.into_iter().for_each(|notice| sim.observer.note(Diagnostic::error(notice).warning()));
        Ok(sim)
    }
}

fn decode(save: &[u8]) -> Result<State<'static>, String> {
    const DAMAGED: &str = "this save is damaged or cut short, and cannot be opened";
    let rest = save.strip_prefix(MAGIC).ok_or("this is not a Zaroff save; make one with `zaroff run --save`")?;
    let (format, rest) = rest.split_first_chunk().ok_or(DAMAGED)?;
    let format = u32::from_le_bytes(*format);
    if format != FORMAT {
        return Err(format!(
            "this save is in format {format}, and this Zaroff reads format {FORMAT}; install a newer one"
        ));
    }
    let (_, body) = rest
        .split_first_chunk()
        .filter(|(checksum, body)| u64::from_le_bytes(**checksum) == xxh3_64(body))
        .ok_or(DAMAGED)?;
    rmp_serde::from_slice(body).map_err(|error| format!("{DAMAGED} ({error})"))
}
