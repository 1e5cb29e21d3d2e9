//! How far something is on foot.

use crate::base::{AgentId, DoorId, Location};
use crate::nav::{Navigator, PathQuery, Trip};
use crate::world::World;

/// The metres that an agent would walk to a location, by way of any doors that are not locked. `slack` is how far
/// inside a wall the location may be.
pub fn walking_distance(world: &World, navigator: &Navigator, agent: AgentId, to: Location, slack: f32) -> Option<f32> {
    let from = world.origin_of(agent);
    let group = world.group_of(agent);
    let barred = |door: DoorId| world.is_barred(door);
    let anywhere = PathQuery::new(from.position, to.position, world.clearance_of(agent));
    let path = PathQuery { barred: &barred, costs: &group.costs, slack, ..anywhere };
    let trip = Trip { path, from_floor: from.floor, to_floor: to.floor, group: Some(group), nearest: false };
    Some(navigator.find_itinerary(world, &trip)?.length(world) as f32)
}
