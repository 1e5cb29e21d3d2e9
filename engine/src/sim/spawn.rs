//! Putting a scenario's agents into its world.

use std::f32::consts::PI;

use glam::Vec2;

use crate::base::{AgentId, Code, Diagnostic, GroupId, Random};
use crate::geometry::direction;
use crate::pack::{GroupSpec, Scenario};
use crate::world::{Filled, Placer, World};

/// Returns warnings about agents that could not stand where they were put.
pub fn populate(scenario: &Scenario, world: &mut World, seed: u64) -> Result<Vec<Diagnostic>, Diagnostic> {
    let mut placers: Vec<Placer> = world.level.floor_ids().map(|floor| Placer::new(world, floor, None)).collect();
    let mut warnings = Vec::new();
    // Each group has its own stream, so that adding one does not move the others.
    let stream = |spec: &GroupSpec, purpose: &str| Random::new(seed, &format!("{purpose} {}", spec.group.name), 0);

    let mut ids = world.coming_ids();
    let radii_by_group: Vec<Vec<f32>> =
        scenario.groups.iter().map(|spec| radii_of(world, spec, ids.by_ref().take(spec.placement.count))).collect();

    // Groups with an `at` go first, so that a scattered group cannot take their points.
    let mut positions_by_group = Vec::new();
    for (spec, radii) in scenario.groups.iter().zip(&radii_by_group) {
        positions_by_group.push(at_listed_points(
            spec,
            0,
            radii,
            &mut placers[spec.group.home_floor.index()],
            &mut warnings,
        )?);
    }
    for (index, spec) in scenario.groups.iter().enumerate() {
        if spec.placement.at.is_empty() {
            let mut random = stream(spec, "spawn");
            let placer = &mut placers[spec.group.home_floor.index()];
            positions_by_group[index] = scattered(spec, &radii_by_group[index], world, placer, &mut random)?;
        }
    }

    for (index, (spec, positions)) in scenario.groups.iter().zip(positions_by_group).enumerate() {
        let mut random = stream(spec, "heading");
        for position in positions {
            world.add_agent(GroupId::at(index), spec.group.home_floor.point(position), first_facing(spec, &mut random));
        }
    }
    Ok(warnings)
}

/// Places a group in a world that is running. So many are `staying` where they are, those that are `moving` are placed
/// again, and newcomers make up its count.
pub fn regroup(
    world: &mut World,
    group: GroupId,
    spec: &GroupSpec,
    moving: &[AgentId],
    staying: usize,
    seed: u64,
) -> Result<(), Diagnostic> {
    let mut random = Random::new(seed, &format!("regroup {}", spec.group.name), world.state.roster.spawned().into());
    // They are out of the world for a moment, so that they are not in their own way.
    for &agent in moving {
        world.body_mut(agent).alive = false;
    }
    world.index();
    let mut radii: Vec<f32> = moving.iter().map(|&agent| world.radius_of(agent)).collect();
    let newcomers = spec.placement.count - staying - moving.len();
    radii.extend(radii_of(world, spec, world.coming_ids().take(newcomers)));
    let floor = spec.group.home_floor;
    let mut placer = Placer::new(world, floor, None);
    let positions = if spec.placement.at.is_empty() {
        scattered(spec, &radii, world, &mut placer, &mut random)
    } else {
        at_listed_points(spec, staying, &radii, &mut placer, &mut Vec::new())
    };
    for &agent in moving {
        world.body_mut(agent).alive = true;
    }
    for (index, position) in positions?.into_iter().enumerate() {
        match moving.get(index) {
            Some(&agent) => world.put(agent, floor.point(position)),
            None => drop(world.add_agent(group, floor.point(position), first_facing(spec, &mut random))),
        }
    }
    Ok(())
}

/// The radii that some agents will have, once they are added to a group.
fn radii_of(world: &World, spec: &GroupSpec, agents: impl Iterator<Item = AgentId>) -> Vec<f32> {
    agents.map(|agent| world.measures.radius(&spec.group, agent)).collect()
}

fn first_facing(spec: &GroupSpec, random: &mut Random) -> Vec2 {
    match spec.placement.heading {
        Some(heading) => direction(heading),
        None if spec.placement.at.is_empty() => direction(random.between(-PI, PI)),
        None => direction(0.0),
    }
}

fn no_room(spec: &GroupSpec, fitted: usize) -> Diagnostic {
    let within = spec.placement.spawn.as_ref().map_or("the world".into(), |place| format!("`{place}`"));
    let message = format!(
        "only {fitted} of the {} agents of `{}` fit in {within}; lower `count` or `radius`, or make more room",
        spec.placement.count, spec.group.name
    );
    Diagnostic::at(Code::NoRoom, &spec.span, message)
}

/// Positions at the points of a group's `at`, for all but its first `skipped` agents. `radii` are of those others.
/// With more agents than points, the rest stand beside them.
fn at_listed_points(
    spec: &GroupSpec,
    skipped: usize,
    radii: &[f32],
    placer: &mut Placer,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Vec2>, Diagnostic> {
    let group = &spec.group;
    let points = &spec.placement.at;
    let mut positions = Vec::new();
    let mut filled = vec![Filled::default(); points.len()];
    // Far out, the placer's rings have gaps. These cells, furthest first, are what is left when it finds nothing.
    let mut spare_cells: Option<Vec<Vec2>> = None;
    for ((index, &wanted), &radius) in points.iter().enumerate().cycle().skip(skipped).zip(radii) {
        let mut found = placer.near_beyond(wanted, radius, group.solid, &mut filled[index]);
        if found.is_none() {
            filled[index] = Filled::EVERYWHERE;
            let cells = spare_cells.get_or_insert_with(|| {
                let mut cells = placer.honeycomb(None, group.radius, group.solid);
                cells.sort_by(|a, b| b.distance(wanted).total_cmp(&a.distance(wanted)));
                cells
            });
            found = std::iter::from_fn(|| cells.pop()).find(|&cell| placer.fits(cell, radius, group.solid));
        }
        let position = found.ok_or_else(|| no_room(spec, positions.len()))?;
        if position != wanted && positions.len() < points.len() {
            let message = format!(
                "an agent of `{}` does not fit at [{}, {}], so it starts at [{:.2}, {:.2}]",
                group.name, wanted.x, wanted.y, position.x, position.y
            );
            warnings.push(Diagnostic::at(Code::NoRoom, &spec.span, message).warning());
        }
        placer.take(position, radius, group.solid);
        positions.push(position);
    }
    Ok(positions)
}

/// Random positions in a group's `spawn`, or anywhere: one for each of the `radii`.
fn scattered(
    spec: &GroupSpec,
    radii: &[f32],
    world: &World,
    placer: &mut Placer,
    random: &mut Random,
) -> Result<Vec<Vec2>, Diagnostic> {
    let group = &spec.group;
    let place = spec.placement.spawn.as_ref().and_then(|name| world.level.place_named(name));
    let shape = place.map(|place| &world.level.places[place.index()].shape);

    let count = radii.len();
    let mut trial = placer.clone();
    let mut positions = Vec::new();
    while let Some(&radius) = radii.get(positions.len())
        && let Some(position) = trial.random(shape, radius, group.solid, random)
    {
        trial.take(position, radius, group.solid);
        positions.push(position);
    }
    // Random throws jam at about half of what will fit. The honeycomb has room for the largest in every cell.
    if positions.len() < count {
        let mut cells = placer.honeycomb(shape, group.radius, group.solid);
        if cells.len() < count {
            return Err(no_room(spec, cells.len().max(positions.len())));
        }
        positions = (0..count).map(|_| cells.swap_remove(random.whole(0, cells.len() as i64 - 1) as usize)).collect();
    }
    for (&position, &radius) in positions.iter().zip(radii) {
        placer.take(position, radius, group.solid);
    }
    Ok(positions)
}
