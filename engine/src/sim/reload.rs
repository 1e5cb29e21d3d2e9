//! Swapping new code and settings into a run, between ticks.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::Vec2;

use super::input::{Input, LoggedInput};
use super::preparing::prepare_navigation;
use super::reload_notices::{check_emptied, counted_agents, needs_restart, vanished};
use super::shared_learning;
use super::simulation::Sim;
use super::traffic::Traffic;
use crate::base::{FloorId, Problems};
use crate::files::FileReader;
use crate::mind::{Migration, Outbox, Suspensions};
use crate::nav::Navigator;
use crate::pack::{LoadedPack, PreparedPack, Scenario};
use crate::world::{Fixture, FixtureId, Placer, World, WorldState};

impl Sim {
    /// Returns what a designer should be told. `reader` keeps what was read, whether or not it loads.
    pub(super) fn reload_with(&mut self, reader: &mut FileReader) -> Result<Vec<String>, Problems> {
        let running = &self.program.pack;
        let mut prepared =
            PreparedPack::load(&self.program.project, reader, &running.scenario.slot_names(), Some(running))?;
        check_emptied(&running.library, &prepared.pack.library)?;
        let edited = Arc::make_mut(&mut prepared.pack.scenario);
        let mut notices = needs_restart(&running.scenario, edited);
        notices.extend(vanished(&running.scenario, edited));
        edited.tick_rate = running.scenario.tick_rate;

        notices.extend(self.swap_pack(prepared));
        let loaded = Some(self.program.pack.clone());
        self.observer.log_input(LoggedInput { tick: self.state.tick(), input: Input::Reload, loaded });
        Ok(notices)
    }

    /// Reloads from another project. Like all of [`inspect`](crate::inspect), this may change in any release.
    #[cfg(feature = "inspect")]
    pub fn reload_from(&mut self, project: crate::pack::Project) -> Result<Vec<String>, Problems> {
        self.program.project = project;
        self.reload_with(&mut FileReader::default())
    }

    pub(super) fn swap_pack(&mut self, prepared: PreparedPack) -> Vec<String> {
        let PreparedPack { pack, vms, printed } = prepared;
        let has_same_level = pack.scenario.has_level_of(&self.program.pack.scenario);
        let migrations = self.hand_over(&pack, has_same_level);

        let before = std::mem::replace(&mut self.program.pack, pack).scenario;
        self.runtime.workers.replace_vms(vms);
        self.runtime.traffic = Traffic::default();
        self.state.suspensions = Suspensions::default();
        self.state.rules.failures = Default::default();
        self.observer.pack_loaded(&self.program.pack.scenario.warnings, printed, self.state.tick());
        self.rebuild_world(&before);

        let mut notices = Vec::new();
        if !has_same_level {
            notices.extend(move_out_of_walls(&mut self.state.world));
        }
        notices.extend(self.take_over(migrations));
        let rules_of = |scenario: &Scenario| scenario.rules.as_ref().map(|rules| rules.name.clone());
        if rules_of(&before) != rules_of(&self.program.pack.scenario) {
            notices.push("the rules have been replaced, so the new ones start now".into());
            self.state.rules.data = Default::default();
            self.state.rules.started = false;
            self.state.rules.finished = false;
        }
        if !self.state.rules.started {
            self.start_rules();
        }
        prepare_navigation(&self.state.world, &self.program, &self.runtime.navigator);
        notices
    }

    /// The last act of the old code. Returns, by row, what the `next` pack needs in order to carry each agent on.
    fn hand_over(&mut self, next: &LoadedPack, has_same_level: bool) -> Vec<Migration> {
        let running = &self.program.pack;
        // Even a script that has not changed may come to something else in another world.
        let has_same_world = has_same_level
            && next.scenario.world_groups() == running.scenario.world_groups()
            && next.scenario.item_kinds() == running.scenario.item_kinds();
        let unaffected =
            if has_same_world { next.compiled.unaffected_since(&running.compiled) } else { BTreeSet::new() };
        let mut migrations = Vec::with_capacity(self.state.minds.len());
        let mut outbox = Outbox::default();
        self.scripts().as_each_agent(&mut outbox, |thinker, tree| {
            migrations.push(thinker.hand_over(tree, &next.library, &unaffected));
        });
        self.apply_outbox(outbox);
        migrations
    }

    /// The first act of the new code: it points every tree at the library that is now loaded.
    pub(super) fn take_over(&mut self, migrations: impl IntoIterator<Item = Migration>) -> Vec<String> {
        let mut migrations = migrations.into_iter();
        let mut agents_by_notice = BTreeMap::<String, usize>::new();
        let mut outbox = Outbox::default();
        self.scripts().as_each_agent(&mut outbox, |thinker, tree| {
            let mut migration = migrations.next().expect("every agent has a migration");
            thinker.take_over(tree, &mut migration);
            for notice in migration.notices {
                *agents_by_notice.entry(notice).or_default() += 1;
            }
        });
        // An edit to an `enter` binds its claims without running it.
        outbox.claimants = self.state.world.living().collect();
        self.apply_outbox(outbox);
        agents_by_notice.into_iter().map(|(notice, count)| format!("{notice} for {}", counted_agents(count))).collect()
    }

    fn rebuild_world(&mut self, before: &Scenario) {
        let mut state = std::mem::take(&mut self.state.world.state);
        state.path_queue.start_searches_again();
        reset_edited_doors(&mut state, before, &self.program.pack.scenario);
        update_group_tags(&mut state, before, &self.program.pack.scenario);
        forget_changes_to_edited(&mut state, before, &self.program.pack.scenario);
        let old_level = self.state.world.written_level.clone();
        self.build_world(before, state);
        if Arc::ptr_eq(&old_level, &self.state.world.written_level) {
            shared_learning::move_lessons_onto_roadmap(&mut self.program, &self.runtime.navigator);
        } else {
            shared_learning::move_onto_roadmap(&mut self.state, &mut self.program, &self.runtime.navigator);
        }
    }

    /// The world of the present pack. Its level, and all that is derived from that, is kept if `before` had the same.
    pub(super) fn build_world(&mut self, before: &Scenario, state: WorldState) {
        let scenario = &self.program.pack.scenario;
        let mut level = self.state.world.written_level.clone();
        if !scenario.has_level_of(before) {
            level = Arc::new(scenario.level.build());
            self.runtime.navigator = Navigator::new(level.clone(), scenario.roadmap.plan.clone());
        }
        let tick_rate = self.state.world.tick_rate;
        let fading = scenario.roadmap.fading.clone();
        let mut world = World::new(level, scenario.world_groups(), tick_rate, fading, self.state.seed, state);
        world.item_kinds = scenario.item_kinds();
        world.claims = std::mem::take(&mut self.state.world.claims);
        self.state.world = world;
    }
}

/// A door whose line or whose `open` or `locked` has been edited starts afresh. The others stay as the run left them.
fn reset_edited_doors(state: &mut WorldState, before: &Scenario, now: &Scenario) {
    for ((door, old), state) in now.level.doors.iter().zip(&before.level.doors).zip(&mut state.doors) {
        if door.starts_open != old.starts_open || door.starts_locked != old.starts_locked || door.line != old.line {
            *state = door.initial_state();
        }
    }
}

/// A wall, door or place that has been redrawn in the file is where the file says, and one whose `public` has been edited
/// has that. Otherwise each stays as the rules left it.
fn forget_changes_to_edited(state: &mut WorldState, before: &Scenario, now: &Scenario) {
    let has_changed = |id: FixtureId, differs: fn(&Fixture, &Fixture) -> bool| {
        before.level.fixture(id).zip(now.level.fixture(id)).is_some_and(|(old, new)| differs(old, new))
    };
    let is_redrawn = |id| has_changed(id, |old, new| old.shape != new.shape || old.floor != new.floor);
    let changes = &mut state.changes;
    changes.moved.retain(|&id, _| !is_redrawn(id));
    changes.removed.retain(|&id| !is_redrawn(id));
    changes.publics.retain(|&id, _| !has_changed(id, |old, new| old.attributes.public != new.attributes.public));
}

/// Agents gain and lose the tags that their group has. Those that scripts have added or removed stay so.
fn update_group_tags(state: &mut WorldState, before: &Scenario, now: &Scenario) {
    for profile in &mut state.profiles {
        let old_tags = &before.groups[profile.group.index()].group.attributes.tags;
        let new_tags = &now.groups[profile.group.index()].group.attributes.tags;
        profile.tags.retain(|tag| new_tags.contains(tag) || !old_tags.contains(tag));
        for added in new_tags.iter().filter(|tag| !old_tags.contains(tag)) {
            profile.add_tag(added.clone());
        }
    }
}

/// Moves agents and items out of any wall that has appeared on top of them, and down from any floor that is gone, and says so. A
/// mere overlap eases apart by itself.
pub fn move_out_of_walls(world: &mut World) -> Option<String> {
    world.move_items_out_of_walls();
    let mut placers: Vec<Placer> = world.level.floor_ids().map(|floor| Placer::new(world, floor, None)).collect();
    let mut moves = BTreeMap::new();
    for agent in world.living() {
        let body = world.body(agent);
        let position = body.position;
        let floor = if world.level.floors[body.floor.index()].present { body.floor } else { FloorId::GROUND };
        // Keeping its own bodies out of walls is up to the game.
        let is_buried = !world.group_of(agent).is_moved_by_host && world.floor(floor).level.is_solid(position);
        if floor != body.floor || is_buried || !world.space().contains(position) {
            let placer = &mut placers[floor.index()];
            let radius = world.radius_of(agent);
            let solid = world.group_of(agent).solid;
            let within_the_edge = position.clamp(Vec2::ZERO, world.space().size);
            let free = placer.near(position, radius, solid).unwrap_or(within_the_edge);
            placer.take(free, radius, solid);
            moves.insert(agent, floor.point(free));
        }
    }
    for (&agent, &location) in &moves {
        let body = world.body_mut(agent);
        body.position = location.position;
        body.floor = location.floor;
    }
    world.index();
    (!moves.is_empty())
        .then(|| format!("moved {} that stood in a wall or beyond the edge", counted_agents(moves.len())))
}
