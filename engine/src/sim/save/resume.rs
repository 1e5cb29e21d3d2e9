//! Saving a run, and carrying on from a save.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::convert::{Damage, Restored, save_state};
use super::file;
use crate::base::{Code, Diagnostic, GroupId, Problems};
use crate::files::FileReader;
use crate::mind::Migration;
use crate::pack::{PreparedPack, Project, Scenario, overrides_left_out};
use crate::sense::move_onto_blocks;
use crate::sim::claims::settle_all_claims;
use crate::sim::path_serving::restore_searches;
use crate::sim::preparing::prepare_navigation;
use crate::sim::reload::move_out_of_walls;
use crate::sim::shared_learning::move_onto_roadmap;
use crate::sim::simulation::Sim;
use crate::sim::state::State;

impl Sim {
    /// The whole state, for [`Sim::load`]. It holds no scripts or level: those come from the project.
    pub fn save(&self) -> Vec<u8> {
        file::encode(&save_state(&self.state, &self.program.pack, &self.program.project.overrides))
    }

    /// Carries on from a save. If the project has been edited since, things are matched up by name.
    pub fn load(project: &Project, save: &[u8]) -> Result<Self, Problems> {
        Self::resume(project, save, &mut FileReader::default())
    }

    /// The [`Sim::digest`] of the run that a save was made of, if it tells. Like all of [`inspect`](crate::inspect),
    /// this may change in any release.
    #[cfg(feature = "inspect")]
    pub fn digest_in_save(save: &[u8]) -> Result<Option<u64>, Problems> {
        Ok(file::decode(save)?.digest)
    }

    /// Carries on from a save of a hosted run, with a project that was made from its `Sources`. Like all of
    /// [`inspect`](crate::inspect), this may change in any release.
    #[cfg(feature = "inspect")]
    pub fn load_replica(project: &Project, save: &[u8]) -> Result<Self, Problems> {
        // The files are the same, but laying them out as one archive has changed their digest.
        Self::carry_on(project, Restored { digest: None, ..restore(save)? }, &mut FileReader::default())
    }

    pub(in crate::sim) fn resume(project: &Project, save: &[u8], reader: &mut FileReader) -> Result<Self, Problems> {
        Self::carry_on(project, restore(save)?, reader)
    }

    fn carry_on(project: &Project, saved: Restored, reader: &mut FileReader) -> Result<Self, Problems> {
        let mut prepared =
            PreparedPack::load_for_save(project, reader, &saved.slot_names, saved.inline_identities.clone())?;
        let scenario = Arc::make_mut(&mut prepared.pack.scenario);
        let mut notices = missing_groups(&saved, scenario)?;
        if saved.digest.is_some_and(|digest| digest != prepared.pack.digest) {
            notices.extend(other_level(&saved, scenario));
        }
        for assignment in overrides_left_out(&saved.overrides, &project.overrides) {
            notices.push(format!(
                "the save was made with `--set {assignment}`, and this run is not, so it goes on differently; give that again"
            ));
        }
        if scenario.tick_rate != saved.tick_rate {
            scenario.tick_rate = saved.tick_rate;
            notices.push(format!("the save keeps its own `tick_rate` of {}", saved.tick_rate));
        }

        let mut sim = Self::assemble(project, prepared, saved.seed, saved.world)?;
        sim.state.minds = saved.minds;
        sim.state.sightings = saved.sightings;
        sim.state.rules = saved.rules;
        sim.state.forgotten_learning = saved.forgotten_learning;
        move_onto_roadmap(&mut sim.state, &mut sim.program, &sim.runtime.navigator);
        let State { world, minds, .. } = &mut sim.state;
        let ids = world.state.roster.ids().iter().copied();
        let maps = ids.zip(minds).filter_map(|(agent, mind)| Some((agent, mind.data.explored_map.as_deref_mut()?)));
        move_onto_blocks(maps, world, &sim.runtime.navigator);
        // As at a reload, an edit gives whatever was suspended another go.
        let is_edited = saved.digest.is_some_and(|digest| digest != sim.program.pack.digest);
        if is_edited {
            sim.state.rules.failures = Default::default();
        } else {
            sim.state.suspensions = saved.suspensions;
        }

        notices.extend(move_out_of_walls(&mut sim.state.world));
        settle_all_claims(&mut sim.state, &sim.program, &sim.runtime.navigator);
        notices.extend(sim.take_over(std::iter::repeat_with(|| Migration::from_save(is_edited))));
        if is_edited && !sim.state.rules.started {
            sim.start_rules();
        }
        prepare_navigation(&sim.state.world, &sim.program, &sim.runtime.navigator);
        restore_searches(&sim.state.world, &mut sim.runtime);
        for notice in notices {
            sim.observer.report(Diagnostic::error(notice).with_code(Code::PackEdited).warning());
        }
        Ok(sim)
    }
}

fn restore(save: &[u8]) -> Result<Restored, Problems> {
    Ok(Restored::new(file::decode(save)?).map_err(|Damage(detail)| file::damaged(Some(detail)))?)
}

/// A notice for each group that has living agents in the save and is not in the scenario. If that is all of them, the
/// save must be of another scenario.
fn missing_groups(saved: &Restored, scenario: &Scenario) -> Result<Vec<String>, Diagnostic> {
    let names = &saved.slot_names.groups;
    let peopled: BTreeSet<GroupId> =
        saved.world.bodies.iter().filter(|body| body.alive).map(|body| body.group).collect();
    let missing: Vec<&GroupId> = peopled.iter().filter(|group| scenario.groups[group.index()].removed).collect();
    if !missing.is_empty() && missing.len() == peopled.len() {
        let message = format!(
            "this save is of another scenario, with the groups {}; load it with the one it was saved from",
            names.join(", ")
        );
        return Err(Diagnostic::error(message).with_code(Code::DamagedSave));
    }
    let notice = |group: &GroupId| {
        format!(
            "the save's group `{}` is not in this scenario, so its agents have default settings",
            names[group.index()]
        )
    };
    Ok(missing.into_iter().map(notice).collect())
}

/// A notice if the scenario has none of the places and doors that the save names.
fn other_level(saved: &Restored, scenario: &Scenario) -> Option<String> {
    let names = &saved.slot_names;
    let doors = scenario.level.doors[..names.doors.len()].iter().map(|door| &door.frame);
    let mut fixtures = scenario.level.places[..names.places.len()].iter().chain(doors);
    let example = &fixtures.clone().next()?.name;
    fixtures.all(|fixture| !fixture.present).then(|| {
        format!(
            "this scenario has none of the save's places and doors, such as `{example}`; is the save of another one?"
        )
    })
}
