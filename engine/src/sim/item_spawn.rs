//! Putting a scenario's items into its world.

use glam::Vec2;

use crate::base::{Code, Diagnostic, ItemId, Random};
use crate::pack::{ItemSpec, Scenario};
use crate::world::{Filled, Placer, World};

/// Returns warnings about items that could not lie where they were put.
pub fn lay_out_items(scenario: &Scenario, world: &mut World, seed: u64) -> Result<Vec<Diagnostic>, Diagnostic> {
    let mut warnings = Vec::new();
    for spec in &scenario.items {
        for position in starting_points(spec, world, seed, &mut warnings)? {
            world.state.items.add(&spec.kind, spec.floor.point(position));
        }
    }
    Ok(warnings)
}

/// Replaces the items of a kind that are lying about. Returns warnings.
pub fn lay_out_again(scenario: &Scenario, kind: &str, world: &mut World, seed: u64) -> Vec<Diagnostic> {
    let of_kind = || world.state.items.present().filter(|(_, item)| item.kind == kind);
    let lying: Vec<ItemId> = of_kind().filter(|(_, item)| item.is_lying()).map(|(id, _)| id).collect();
    let in_use = of_kind().count() - lying.len();
    for item in lying {
        world.remove_item(item);
    }
    let mut warnings = Vec::new();
    let Some(spec) = scenario.items.iter().find(|spec| spec.kind.name == kind) else { return warnings };
    match starting_points(spec, world, seed, &mut warnings) {
        Ok(points) => {
            for position in points.into_iter().skip(in_use) {
                world.state.items.add(&spec.kind, spec.floor.point(position));
            }
        }
        Err(no_room) => warnings.push(no_room.warning()),
    }
    warnings
}

fn starting_points(
    spec: &ItemSpec,
    world: &World,
    seed: u64,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Vec2>, Diagnostic> {
    let points = if spec.placement.at.is_empty() {
        scattered(spec, world, &mut Random::new(seed, &format!("items {}", spec.kind.name), 0))
    } else {
        at_listed_points(spec, world, warnings)
    };
    points.ok_or_else(|| {
        let message = format!("there is no room for the items `{}`; lower their `radius`", spec.kind.name);
        Diagnostic::at(Code::NoRoom, &spec.span, message)
    })
}

/// They lie apart for as long as there is room.
fn scattered(spec: &ItemSpec, world: &World, random: &mut Random) -> Option<Vec<Vec2>> {
    let place = spec.placement.spawn.as_ref().and_then(|name| world.level.place_named(name));
    let place = place.map(|place| &world.level.places[place.index()]);
    let shape = place.map(|place| &place.shape);
    let radius = spec.kind.radius;
    let mut placer = Placer::new(world, spec.floor, None);
    let mut has_room_apart = true;
    let mut positions = Vec::new();
    for _ in 0..spec.placement.count {
        let apart = has_room_apart.then(|| placer.random(shape, radius, true, random)).flatten();
        has_room_apart = apart.is_some();
        let position = apart
            .or_else(|| placer.random(shape, radius, false, random))
            .or_else(|| placer.near(place?.position, radius, false))?;
        placer.take(position, radius, has_room_apart);
        positions.push(position);
    }
    Some(positions)
}

/// With more items than points, the rest lie beside them.
fn at_listed_points(spec: &ItemSpec, world: &World, warnings: &mut Vec<Diagnostic>) -> Option<Vec<Vec2>> {
    let points = &spec.placement.at;
    let radius = spec.kind.radius;
    let mut placer = Placer::new(world, spec.floor, None);
    let mut filled = vec![Filled::default(); points.len()];
    let mut positions = Vec::new();
    for (index, &wanted) in points.iter().enumerate().cycle().take(spec.placement.count) {
        let is_first_there = positions.len() < points.len();
        let beside = if is_first_there { None } else { placer.near_beyond(wanted, radius, true, &mut filled[index]) };
        let position = beside.or_else(|| placer.near(wanted, radius, false))?;
        if is_first_there && world.floor(spec.floor).level.is_solid(wanted) {
            let message = format!(
                "an item `{}` would be inside a wall at [{}, {}], so it starts at [{:.2}, {:.2}]",
                spec.kind.name, wanted.x, wanted.y, position.x, position.y
            );
            warnings.push(Diagnostic::at(Code::NoRoom, &spec.span, message).warning());
        }
        placer.take(position, radius, true);
        positions.push(position);
    }
    Some(positions)
}
