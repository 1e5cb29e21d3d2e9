//! Swapping new code and settings into a run, between ticks.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Sim;
use super::tick::thinker;
use crate::base::{AgentId, Diagnostic, Problems};
use crate::mind::{Library, Migration, Outbox};
use crate::nav::Navigator;
use crate::pack::{LoadedPack, PreparedPack, Reader, Scenario};
use crate::world::{Placer, World, WorldState};

impl Sim {
    /// Reads the project's files again and carries the run over to them. Agents keep their places, memory,
    /// states and timers. Returns what a designer should be told, such as changes that need a restart.
    ///
    /// If anything fails to load, nothing changes.
    pub fn reload(&mut self) -> Result<Vec<String>, Problems> {
        self.reload_with(&mut Reader::default())
    }

    pub(crate) fn reload_with(&mut self, reader: &mut Reader) -> Result<Vec<String>, Problems> {
        let LoadedPack { scenario, library, .. } = &self.program.pack;
        let mut program =
            PreparedPack::load(&self.program.project, reader, &scenario.layout(), Some(&self.program.pack))?;
        check_emptied(library, &program.edition.library)?;
        let now = Arc::make_mut(&mut program.edition.scenario);
        let notices = [needs_restart(scenario, now), vanished(scenario, now)].concat();
        now.tick_rate = scenario.tick_rate;
        Ok([notices, self.swap(program)].concat())
    }

    pub(crate) fn swap(&mut self, PreparedPack { edition, vms, printed }: PreparedPack) -> Vec<String> {
        let (stage, mut outbox) = (stage!(self), Outbox::default());
        let (old, mut migrations) = (&self.program.pack.scenario, Vec::with_capacity(self.state.minds.len()));
        let same_level = edition.scenario.has_level_of(old);
        // Even a script that has not changed may come to something else in another world.
        let unaffected = match same_level && edition.scenario.bodies() == old.bodies() {
            true => edition.compiled.unaffected_since(&self.program.pack.compiled),
            false => BTreeSet::new(),
        };
        for (index, mind) in self.state.minds.iter_mut().enumerate() {
            let (thinker, plan) =
                thinker(stage, &self.state.world, AgentId::at(index), mind, self.runtime.workers.first(), &mut outbox);
            migrations.push(thinker.hand_over(plan, &edition.library, &unaffected));
        }
        self.apply(outbox);

        let before = std::mem::replace(&mut self.program.pack, edition).scenario;
        self.runtime.workers.replace(vms);
        (self.state.suspensions, self.runtime.traffic, self.state.rules.failures) = Default::default();
        self.observer.loaded(&self.program.pack.scenario.warnings, printed, self.state.world.state.tick);
        self.rebuild_world(&before);
        let mut notices =
            [if same_level { Vec::new() } else { self.move_out_of_walls() }, self.take_over(migrations)].concat();
        let rules = |scenario: &Scenario| scenario.rules.as_ref().map(|(name, _)| name.clone());
        if rules(&before) != rules(&self.program.pack.scenario) {
            notices.push("the rules have been replaced, so the new ones start now".into());
            (self.state.rules.data, self.state.rules.started, self.state.rules.finished) = Default::default();
        }
        if !self.state.rules.started {
            self.start_rules();
        }
        notices
    }

    fn rebuild_world(&mut self, before: &Scenario) {
        let mut state = std::mem::take(&mut self.state.world.state);
        for ((door, old), state) in self.program.pack.scenario.doors.iter().zip(&before.doors).zip(&mut state.doors) {
            if (door.starts_open, door.starts_locked, door.line) != (old.starts_open, old.starts_locked, old.line) {
                *state = door.initial_state();
            }
        }
        for profile in &mut state.profiles {
            let (old, new) = (
                &before.groups[profile.group.index()].group.look.tags,
                &self.program.pack.scenario.groups[profile.group.index()].group.look.tags,
            );
            profile.tags.retain(|tag| new.contains(tag) || !old.contains(tag));
            new.iter().filter(|tag| !old.contains(tag)).for_each(|tag| profile.add_tag(tag.clone()));
        }
        let level = self.state.world.level.clone();
        self.build_world(before, state);
        if Arc::ptr_eq(&level, &self.state.world.level) { self.settle_lessons() } else { self.settle_on_roadmap() }
    }

    /// The world of the present edition. Its level, and all that is derived from that, is kept if `before` had the same.
    pub(crate) fn build_world(&mut self, before: &Scenario, state: WorldState) {
        let (scenario, mut level) = (&self.program.pack.scenario, self.state.world.level.clone());
        if !scenario.has_level_of(before) {
            level = scenario.level();
            (self.runtime.navigator, self.observer.level_figures) =
                (Navigator::new(level.clone(), scenario.roadmap.plan.clone()), Default::default());
        }
        self.state.world =
            World::new(level, scenario.bodies(), self.state.world.tick_rate, scenario.roadmap.fading.clone(), state);
    }

    /// Moves agents out of any wall that has appeared on top of them.
    pub(crate) fn move_out_of_walls(&mut self) -> Vec<String> {
        let (world, mut moves) = (&self.state.world, Vec::new());
        let mut placer = Placer::new(world, None);
        for id in world.living() {
            let (position, group) = (world.body(id).position, world.group_of(id));
            // A mere overlap eases apart by itself.
            if world.level.is_solid(position) || !world.space().contains(position) {
                let spot = placer
                    .near(position, group.radius, group.solid)
                    .unwrap_or(position.clamp(glam::Vec2::ZERO, world.space().size));
                placer.take(spot, group);
                moves.push((id, spot));
            }
        }
        moves.iter().for_each(|&(id, spot)| self.state.world.bodies_mut()[id.index()].position = spot);
        self.state.world.index();
        (!moves.is_empty())
            .then(|| format!("moved {} that stood in a wall or beyond the edge", agents(moves.len())))
            .into_iter()
            .collect()
    }

    /// Points every tree at the library that is now loaded.
    pub(crate) fn take_over(&mut self, migrations: impl IntoIterator<Item = Migration>) -> Vec<String> {
        let (stage, mut outbox) = (stage!(self), Outbox::default());
        let mut restarts = BTreeMap::<String, usize>::new();
        for ((index, mind), mut migration) in self.state.minds.iter_mut().enumerate().zip(migrations) {
            let (thinker, plan) =
                thinker(stage, &self.state.world, AgentId::at(index), mind, self.runtime.workers.first(), &mut outbox);
            thinker.take_over(plan, &mut migration);
            migration.notices.into_iter().for_each(|notice| *restarts.entry(notice).or_default() += 1);
        }
        self.apply(outbox);
        restarts.into_iter().map(|(why, count)| format!("{why} for {}", agents(count))).collect()
    }
}

fn agents(count: usize) -> String {
    if count == 1 { "1 agent".into() } else { format!("{count} agents") }
}

/// An editor that truncates before it writes leaves an empty file for a moment, which must not count as a deletion.
fn check_emptied(before: &Library, now: &Library) -> Result<(), Problems> {
    let had_code = |name| before.scripts.get(name).is_some_and(|file| !file.standard && !file.text.trim().is_empty());
    let emptied = now.scripts.iter().filter(|(name, file)| file.text.trim().is_empty() && had_code(*name));
    Problems::check(
        emptied
            .map(|(_, file)| {
                Diagnostic::in_file(&file.path, 0, "this script is now empty; write it again, or delete the file")
            })
            .collect(),
    )
}

/// The changes that act only at the start of a run.
fn needs_restart(before: &Scenario, now: &Scenario) -> Vec<String> {
    let mut changes = Vec::new();
    if before.tick_rate != now.tick_rate {
        changes.push("`tick_rate`".to_owned());
    }
    if before.origin != now.origin {
        changes.push("moving the agents with the map, whose top left corner has moved,".to_owned());
    }
    let lessons = |scenario: &Scenario| scenario.lessons.iter().map(|lesson| lesson.span.file.text.clone()).next();
    if lessons(before) != lessons(now) {
        changes.push("`learned`".to_owned());
    }
    for (index, spec) in now.groups.iter().enumerate() {
        let (name, new) = (&spec.group.name, &spec.placement);
        let Some(earlier) = before.groups.get(index) else {
            changes.extend((new.count > 0).then(|| format!("the new group `{name}`")));
            continue;
        };
        let old = &earlier.placement;
        if spec.removed {
            changes.extend((!earlier.removed).then(|| format!("removing the group `{name}`")));
            continue;
        }
        let keys = [
            ("count", old.count != new.count),
            ("at", old.at != new.at),
            ("spawn", old.spawn != new.spawn),
            ("heading_deg", old.heading != new.heading),
            ("public", earlier.group.look.public != spec.group.look.public),
        ];
        changes
            .extend(keys.into_iter().filter(|(_, changed)| *changed).map(|(key, _)| format!("`groups.{name}.{key}`")));
    }
    changes.into_iter().map(|change| format!("{change} needs a restart to take effect")).collect()
}

/// The places and doors that are gone, since whoever was on the way to one is about to fail.
fn vanished(before: &Scenario, now: &Scenario) -> Vec<String> {
    let places = before.places.iter().zip(&now.places).map(|pair| ("place", pair));
    let doors = before.doors.iter().zip(&now.doors).map(|(old, new)| ("door", (&old.frame, &new.frame)));
    let gone = places.chain(doors).filter(|(_, (old, new))| old.present && !new.present);
    gone.map(|(noun, (old, _))| format!("the {noun} `{}` is gone", old.name)).collect()
}
