//! Building navigation as a pack is loaded, so that no tick has to. Nothing here changes a run.

use super::program::Program;
use crate::base::GroupId;
use crate::nav::{Navigator, usable_clearance};
use crate::world::{Group, World};

/// Sizes of walker beyond these get their meshes when they first ask for a path.
const MOST_WALKERS: usize = 64;
/// On a vast floor, each searcher needs about 0.2 MB for the ground around it.
const MOST_SEARCHERS: usize = 1000;
/// A script may only seem to use the roadmap, so one with more nodes than this is left until it is needed.
const MOST_ROADMAP_NODES: f32 = 2e6;

/// A size of body, and the group whose costs it goes by.
struct Walker<'a> {
    clearance: f32,
    group: &'a Group,
}

pub fn prepare_navigation(world: &World, program: &Program, navigator: &Navigator) {
    let needs = &program.pack.library.wayfinding;
    let mut walkers: Vec<Walker> = Vec::new();
    for (group, need) in world.groups.iter().zip(needs).filter(|(_, need)| need.paths) {
        let asked =
            need.clearances.iter().map(|&asked| usable_clearance(asked)).filter(|&it| it > group.minimums.radius);
        for clearance in group.class_limits().chain(asked) {
            let is_known = walkers.iter().any(|it| it.clearance == clearance && it.group.costs == group.costs);
            if !is_known && walkers.len() < MOST_WALKERS {
                walkers.push(Walker { clearance, group });
            }
        }
    }
    navigator.make_room_for(walkers.len());
    for floor in &world.floors {
        floor.level.open_ground();
        for Walker { clearance, group } in &walkers {
            navigator.prepare_paths(floor, *clearance, &group.costs);
        }
    }
    prepare_searches(world, program, navigator, &walkers);

    let nodes = world.space().size.element_product() / (navigator.plan.spacing * navigator.plan.spacing);
    let counts_visits = program.pack.library.remember.iter().any(|remember| remember.visits);
    if (counts_visits || needs.iter().any(|need| need.roadmap)) && nodes <= MOST_ROADMAP_NODES {
        navigator.roadmap();
    }
}

fn prepare_searches(world: &World, program: &Program, navigator: &Navigator, walkers: &[Walker]) {
    let may_search = |group: GroupId| program.pack.library.wayfinding[group.index()].regions;
    let is_prepared = |clearance: f32| walkers.iter().any(|walker| walker.clearance == clearance);
    for (index, group) in world.groups.iter().enumerate() {
        // The first limit is only the thinnest body's radius, unless all have that.
        let classes = group.class_limits().skip(usize::from(group.minimums.radius < group.radius));
        for clearance in classes.filter(|&clearance| may_search(GroupId::at(index)) && is_prepared(clearance)) {
            for floor in &world.floors {
                navigator.regions(floor, clearance);
            }
        }
    }
    let searchers = world.living().filter(|&agent| may_search(world.body(agent).group));
    for agent in searchers.filter(|&agent| is_prepared(world.clearance_of(agent))).take(MOST_SEARCHERS) {
        let group = world.group_of(agent);
        let position = world.body(agent).position;
        navigator.prepare_search(
            world.floor_of(agent),
            position,
            world.clearance_of(agent),
            &group.costs,
            group.sight_range,
        );
    }
}
