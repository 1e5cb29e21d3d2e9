//! Finding somewhere for a body to stand.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use glam::Vec2;

use super::{Group, World};
use crate::base::{AgentId, Random, fuel};
use crate::geometry::{Segment, Shape, direction};

/// Places bodies clear of walls, closed doors, the indexed crowd and one another.
#[derive(Clone)]
pub struct Placer<'a> {
    world: &'a World,
    /// An agent that is being moved, and so is not in its own way.
    ignore: Option<AgentId>,
    cell: f32,
    taken: BTreeMap<(i32, i32), Vec<(Vec2, f32)>>,
}

/// Metres around a point within which there is known to be no more room.
#[derive(Clone, Copy, Default)]
pub struct Filled {
    /// On the point's own side of the walls.
    same_side: f32,
    anywhere: f32,
}

impl Filled {
    pub const EVERYWHERE: Self = Self { same_side: f32::MAX, anywhere: f32::MAX };
}

impl<'a> Placer<'a> {
    pub fn new(world: &'a World, ignore: Option<AgentId>) -> Self {
        Self { world, ignore, cell: 2.0 * world.widest.max(0.25), taken: BTreeMap::new() }
    }

    fn cell_of(&self, point: Vec2) -> (i32, i32) {
        ((point.x / self.cell) as i32, (point.y / self.cell) as i32)
    }

    pub fn fits(&self, point: Vec2, radius: f32, solid: bool) -> bool {
        // Bodies typed as exactly touching a wall or each other are fine where they are.
        let radius = radius - 1e-3;
        let on_door = || {
            self.world.shut_leaves(Segment::new(point, point), radius).any(|(leaf, _)| leaf.distance_to(point) < radius)
        };
        self.world.level.has_room(point, radius) && !on_door() && !(solid && self.overlaps_body(point, radius))
    }

    fn overlaps_body(&self, point: Vec2, radius: f32) -> bool {
        let (x, y) = self.cell_of(point);
        let placed =
            (x - 1..=x + 1).flat_map(|x| self.taken.range((x, y - 1)..=(x, y + 1))).flat_map(|(_, bodies)| bodies);
        let mut overlaps = placed.into_iter().any(|&(at, other)| at.distance(point) < radius + other);
        let (world, changed) = (self.world, self.world.unindexed.as_deref().unwrap_or_default());
        world.crowd.around(point, radius + world.widest, |other, offset| {
            let touches = other.solid && Some(other.id) != self.ignore && offset.length() < radius + other.radius;
            overlaps = overlaps || (touches && !changed.contains(&other.id));
        });
        let touches = |&id: &AgentId| {
            let (body, group) = (world.body(id), world.group_of(id));
            body.alive
                && group.solid
                && Some(id) != self.ignore
                && world.space().distance(point, body.position) < radius + group.radius
        };
        fuel::spend(10 + changed.len());
        overlaps || changed.iter().any(touches)
    }

    /// Keeps later bodies off this one.
    pub fn take(&mut self, point: Vec2, group: &Group) {
        if group.solid {
            self.taken.entry(self.cell_of(point)).or_default().push((point, group.radius));
        }
    }

    /// The nearest spot that fits, searching outward in rings.
    pub fn near(&self, point: Vec2, radius: f32, solid: bool) -> Option<Vec2> {
        self.near_beyond(point, radius, solid, &mut Filled::default())
    }

    /// For placing many at one point. `full` keeps how far out it is full, on this side of the walls and beyond.
    pub fn near_beyond(&self, point: Vec2, radius: f32, solid: bool, filled: &mut Filled) -> Option<Vec2> {
        let space = self.world.space();
        let point = if space.wrap { space.wrapped(point) } else { point.clamp(Vec2::ZERO, space.size) };
        // From open ground, stay on this side of the walls if there is any room there.
        let open = !self.world.level.is_solid(point);
        let mut search = |same_side: bool| {
            let full = if same_side { &mut filled.same_side } else { &mut filled.anywhere };
            let rings = std::iter::successors(Some(*full), |reach| Some(reach + (reach * 0.05).max(radius * 0.25)));
            let rings = rings.inspect(|&reach| *full = reach);
            let spots = rings.take_while(|&reach| reach <= space.size.length()).flat_map(|reach| {
                let count = ((reach * TAU / radius / 2.0).ceil() * 4.0).clamp(1.0, 256.0);
                (0..count as u32).map(move |i| space.wrapped(point + direction(i as f32 * TAU / count) * reach))
            });
            spots
                .into_iter()
                .find(|&spot| self.fits(spot, radius, solid) && (!same_side || self.world.line_of_sight(point, spot)))
        };
        open.then(|| search(true)).flatten().or_else(|| search(false))
    }

    /// A random spot that fits, inside `shape` or else anywhere.
    pub fn random(&self, shape: Option<&Shape>, radius: f32, solid: bool, random: &mut Random) -> Option<Vec2> {
        if let Some(Shape::Point(point)) = shape {
            return self.near(*point, radius, solid);
        }
        let (low, high) = self.bounds(shape);
        let mut draws = (0..400).map(|_| Vec2::new(random.between(low.x, high.x), random.between(low.y, high.y)));
        draws.find(|&spot| shape.is_none_or(|shape| shape.contains(spot)) && self.fits(spot, radius, solid))
    }

    /// The spots of a tight honeycomb inside `shape` that fit: more than random throws can pack in.
    pub fn honeycomb(&self, shape: Option<&Shape>, radius: f32, solid: bool) -> Vec<Vec2> {
        let (low, high) = self.bounds(shape);
        let pitch = (2.02 * radius).max(((high - low).element_product() / 4e6).sqrt());
        let (columns, rows) = (((high.x - low.x) / pitch) as u32 + 1, ((high.y - low.y) / (pitch * 0.87)) as u32 + 1);
        let spot = |row: u32, column: u32| {
            low + radius + Vec2::new(column as f32 + 0.5 * (row % 2) as f32, row as f32 * 0.87) * pitch
        };
        let spots = (0..rows).flat_map(|row| (0..columns).map(move |column| spot(row, column)));
        let inside = |spot: Vec2| self.world.space().contains(spot) && shape.is_none_or(|shape| shape.contains(spot));
        spots.filter(|&spot| inside(spot) && self.fits(spot, radius, solid)).collect()
    }

    fn bounds(&self, shape: Option<&Shape>) -> (Vec2, Vec2) {
        let size = self.world.space().size;
        shape.map(Shape::bounds).map_or((Vec2::ZERO, size), |(low, high)| (low.max(Vec2::ZERO), high.min(size)))
    }
}
