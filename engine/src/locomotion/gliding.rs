//! Taking a long tick in one move.
//!
//! Where there are walls, a long tick is cut into short moves, so that a walker turns in time. A body that only flocks or
//! steers, and that nothing solid can jostle, has no such moment to miss. It *glides*: it moves as it would with no walls
//! in the level, and they still stop it.

use super::drive::{Avoided, DriveKind};
use super::motor::Motor;
use crate::base::AgentId;
use crate::world::{Gait, World};

/// Whether any agent can glide.
pub fn allows_gliding(world: &World) -> bool {
    world.moves_per_tick > 1 && !world.has_solid_bodies
}

impl Motor {
    /// The world must allow gliding.
    #[inline]
    pub fn glides(&self, world: &World, id: AgentId) -> bool {
        let mut is_driven = false;
        for drive in &self.drives {
            match drive.kind {
                DriveKind::Flock(_) | DriveKind::Steer(_) => is_driven = true,
                DriveKind::Seek(_) | DriveKind::Cross(_) | DriveKind::Custom { .. } | DriveKind::AvoidSight(_) => {
                    return false;
                }
                DriveKind::Avoid { what: Avoided::Walls | Avoided::Doors, range, .. }
                    if may_meet_wall(world, id, range) =>
                {
                    return false;
                }
                _ => {}
            }
        }
        is_driven && world.group_of(id).gait == Gait::Forces
    }
}

/// Whether the agent could come within `range` of a wall or a door in this tick.
#[inline(never)]
fn may_meet_wall(world: &World, id: AgentId, range: f32) -> bool {
    let position = world.body(id).position;
    let level = &world.floor_of(id).level;
    let reach = range + world.radius_of(id) + world.top_speed * world.dt();
    let is_near_border = !world.space().wrap && world.space().is_near_edge(position, reach);
    let is_near_wall = || level.sides.around(position, reach).any(|(side, _)| side.distance_to(position) < reach);
    let is_near_door = || level.doorways.around(position, reach + level.longest_door).next().is_some();
    is_near_border || (!level.open_ground().is_clear_around(position, reach) && (is_near_wall() || is_near_door()))
}
