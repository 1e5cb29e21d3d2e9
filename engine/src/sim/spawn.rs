//! Putting a scenario's agents into its world.

use std::f32::consts::PI;

use glam::Vec2;

use crate::base::{AgentId, Diagnostic, GroupId, Random};
use crate::geometry::direction;
use crate::pack::{GroupSpec, Scenario};
use crate::world::{Placer, World};

/// Returns warnings about agents that could not stand where they were put.
pub fn populate(scenario: &Scenario, world: &mut World, seed: u64) -> Result<Vec<Diagnostic>, Diagnostic> {
    let (mut placer, mut warnings) = (Placer::new(world, None), Vec::new());
    // Those with a spot of their own go first, so that a scattered group cannot take it.
    let mut placed: Vec<Vec<Vec2>> =
        scenario.groups.iter().map(|spec| at_spots(spec, 0, &mut placer, &mut warnings)).collect::<Result<_, _>>()?;
    // Each group has its own stream, so that adding one does not move the others.
    let stream = |spec: &GroupSpec, purpose: &str| Random::new(seed, &format!("{purpose} {}", spec.group.name), 0);
    for (spec, spots) in scenario.groups.iter().zip(&mut placed).filter(|(spec, _)| spec.placement.at.is_empty()) {
        *spots = scattered(spec, spec.placement.count, world, &mut placer, &mut stream(spec, "spawn"))?;
    }
    for (index, (spec, spots)) in scenario.groups.iter().zip(placed).enumerate() {
        let mut random = stream(spec, "heading");
        for spot in spots {
            world.add_agent(GroupId::at(index), spot, facing(spec, &mut random));
        }
    }
    Ok(warnings)
}

/// Places a group in a world that is running. The first `staying` of its `cast` stay where they are, the others move,
/// and newcomers make up its count.
pub fn regroup(
    world: &mut World,
    (id, spec): (GroupId, &GroupSpec),
    cast: &[AgentId],
    staying: usize,
    seed: u64,
) -> Result<(), Diagnostic> {
    let moving = &cast[staying..];
    let mut random = Random::new(seed, &format!("regroup {}", spec.group.name), world.state.bodies.len() as u64);
    // So that they are not in their own way.
    moving.iter().for_each(|agent| world.bodies_mut()[agent.index()].alive = false);
    world.index();
    let mut placer = Placer::new(world, None);
    let spots = match spec.placement.at.is_empty() {
        true => scattered(spec, spec.placement.count - staying, world, &mut placer, &mut random),
        false => at_spots(spec, staying, &mut placer, &mut Vec::new()),
    };
    moving.iter().for_each(|agent| world.bodies_mut()[agent.index()].alive = true);
    for (index, spot) in spots?.into_iter().enumerate() {
        match moving.get(index) {
            Some(agent) => world.bodies_mut()[agent.index()].position = spot,
            None => drop(world.add_agent(id, spot, facing(spec, &mut random))),
        }
    }
    Ok(())
}

fn facing(spec: &GroupSpec, random: &mut Random) -> Vec2 {
    direction(
        spec.placement
            .heading
            .unwrap_or_else(|| if spec.placement.at.is_empty() { random.between(-PI, PI) } else { 0.0 }),
    )
}

fn no_room(spec: &GroupSpec, fitted: usize) -> Diagnostic {
    let within = spec.placement.spawn.as_ref().map_or("the world".into(), |place| format!("`{place}`"));
    let message = format!(
        "only {fitted} of the {} agents of `{}` fit in {within}; lower `count` or `radius`, or make more room",
        spec.placement.count, spec.group.name
    );
    Diagnostic::at(&spec.span, message)
}

/// With more agents than spots, the rest stand beside them.
fn at_spots(
    spec: &GroupSpec,
    skipped: usize,
    placer: &mut Placer,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Vec2>, Diagnostic> {
    let (group, mut spots) = (&spec.group, Vec::new());
    let (mut full, mut rest) = (vec![[0.0; 2]; spec.placement.at.len()], None);
    for (index, &wanted) in spec.placement.at.iter().enumerate().cycle().take(spec.placement.count).skip(skipped) {
        let spot = placer.near_beyond(wanted, group.radius, group.solid, &mut full[index]).or_else(|| {
            // Far out, the rings have gaps between their spots.
            let rest = rest.get_or_insert_with(|| {
                let mut cells = placer.honeycomb(None, group.radius, group.solid);
                cells.sort_by(|a, b| b.distance(wanted).total_cmp(&a.distance(wanted)));
                cells
            });
            full[index] = [f32::MAX; 2];
            std::iter::from_fn(|| rest.pop()).find(|&cell| placer.fits(cell, group.radius, group.solid))
        });
        let spot = spot.ok_or_else(|| no_room(spec, spots.len()))?;
        if spot != wanted && spots.len() < spec.placement.at.len() {
            let message = format!(
                "an agent of `{}` does not fit at [{}, {}], so it starts at [{:.2}, {:.2}]",
                group.name, wanted.x, wanted.y, spot.x, spot.y
            );
            warnings.push(Diagnostic::at(&spec.span, message).warning());
        }
        placer.take(spot, group);
        spots.push(spot);
    }
    Ok(spots)
}

fn scattered(
    spec: &GroupSpec,
    count: usize,
    world: &World,
    placer: &mut Placer,
    random: &mut Random,
) -> Result<Vec<Vec2>, Diagnostic> {
    let group = &spec.group;
    let place = spec.placement.spawn.as_ref().and_then(|name| world.level.place_named(name));
    let shape = place.map(|place| &world.level.places[place.index()].shape);
    let mut trial = placer.clone();
    let mut throw = |_| trial.random(shape, group.radius, group.solid, random).inspect(|&spot| trial.take(spot, group));
    let mut spots: Vec<Vec2> = (0..count).map_while(&mut throw).collect();
    if spots.len() < count {
        // Random throws jam at about half of what will fit.
        let mut cells = placer.honeycomb(shape, group.radius, group.solid);
        if cells.len() < count {
            return Err(no_room(spec, cells.len().max(spots.len())));
        }
        spots = (0..count).map(|_| cells.swap_remove(random.whole(0, cells.len() as i64 - 1) as usize)).collect();
    }
    spots.iter().for_each(|&spot| placer.take(spot, group));
    Ok(spots)
}
