//! Finding somewhere for a body to stand.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use glam::Vec2;

use super::floor::Floor;
use super::state::World;
use crate::base::{AgentId, FloorId, Random, fuel};
use crate::geometry::{Segment, Shape, direction};

/// Metres of overlap that are let pass, so that bodies typed as exactly touching stay where they are.
const TOLERANCE: f32 = 1e-3;
/// Random positions that are tried before giving up.
const THROWS: usize = 400;
const MOST_POINTS_ON_RING: f32 = 256.0;
const MOST_HONEYCOMB_CELLS: f32 = 4e6;
/// The distance between the rows of a honeycomb, as a share of that within a row: a little over √3 / 2.
const ROW_SPACING: f32 = 0.87;

/// Places bodies on one floor, clear of walls, closed doors, the crowd and one another.
#[derive(Clone)]
pub struct Placer<'a> {
    world: &'a World,
    floor: &'a Floor,
    /// An agent that is being moved, and so is not in its own way.
    ignored: Option<AgentId>,
    cell_size: f32,
    /// The bodies that it has placed, by column and row.
    taken: BTreeMap<[i32; 2], Vec<Disc>>,
}

#[derive(Clone, Copy)]
struct Disc {
    centre: Vec2,
    radius: f32,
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
    pub fn new(world: &'a World, floor: FloorId, ignored: Option<AgentId>) -> Self {
        Self {
            world,
            floor: world.floor(floor),
            ignored,
            cell_size: 2.0 * world.largest_radius.max(0.25),
            taken: BTreeMap::new(),
        }
    }

    fn cell_of(&self, point: Vec2) -> [i32; 2] {
        [(point.x / self.cell_size) as i32, (point.y / self.cell_size) as i32]
    }

    pub fn fits(&self, point: Vec2, radius: f32, solid: bool) -> bool {
        let radius = radius - TOLERANCE;
        let is_on_door = || {
            self.world
                .shut_leaves(self.floor, Segment::at(point), radius)
                .any(|(leaf, _)| leaf.distance_to(point) < radius)
        };
        self.floor.level.has_room(point, radius) && !is_on_door() && !(solid && self.overlaps_body(point, radius))
    }

    fn overlaps_body(&self, point: Vec2, radius: f32) -> bool {
        let [column, row] = self.cell_of(point);
        let cells =
            (column - 1..=column + 1).flat_map(|column| self.taken.range([column, row - 1]..=[column, row + 1]));
        let mut placed = cells.flat_map(|(_, discs)| discs);
        let mut overlaps = placed.any(|disc| disc.centre.distance(point) < radius + disc.radius);

        // The crowd's index is out of date for the agents that have changed, so those are looked at one by one.
        let world = self.world;
        let changed = world.unindexed.as_deref().unwrap_or_default();
        self.floor.crowd.around(point, radius + world.largest_radius, |other, offset| {
            let touches = other.solid && Some(other.id) != self.ignored && offset.length() < radius + other.radius;
            overlaps = overlaps || (touches && !changed.contains(&other.id));
        });
        fuel::spend(10 + changed.len());
        overlaps || changed.iter().any(|&agent| self.touches(agent, point, radius))
    }

    fn touches(&self, agent: AgentId, point: Vec2, radius: f32) -> bool {
        let body = self.world.body(agent);
        let group = self.world.group(body.group);
        let is_in_the_way = body.alive && body.floor == self.floor.id() && group.solid && Some(agent) != self.ignored;
        is_in_the_way && self.world.space().distance(point, body.position) < radius + self.world.radius_of(agent)
    }

    /// Keeps later bodies off this one.
    pub fn take(&mut self, point: Vec2, radius: f32, solid: bool) {
        if solid {
            self.taken.entry(self.cell_of(point)).or_default().push(Disc { centre: point, radius });
        }
    }

    /// The nearest position that fits.
    pub fn near(&self, point: Vec2, radius: f32, solid: bool) -> Option<Vec2> {
        self.near_beyond(point, radius, solid, &mut Filled::default())
    }

    /// The nearest position that fits, of those that are accepted.
    pub fn near_where(&self, point: Vec2, radius: f32, solid: bool, accept: impl Fn(Vec2) -> bool) -> Option<Vec2> {
        self.search_rings(point, radius, &mut 0.0, |position| self.fits(position, radius, solid) && accept(position))
    }

    /// Like `near`, for placing many at one point: each search goes on from where the last one ended.
    pub fn near_beyond(&self, point: Vec2, radius: f32, solid: bool, filled: &mut Filled) -> Option<Vec2> {
        let space = self.world.space();
        let point = if space.wrap { space.wrapped(point) } else { point.clamp(Vec2::ZERO, space.size) };
        let fits = |position: Vec2| self.fits(position, radius, solid);
        // From outside the walls, it stays on this side of them if there is any room there.
        if !self.floor.level.is_solid(point) && !self.is_on_wall(point) {
            let fits_in_sight =
                |position: Vec2| fits(position) && self.world.is_open_between(self.floor, point, position);
            if let Some(position) = self.search_rings(point, radius, &mut filled.same_side, fits_in_sight) {
                return Some(position);
            }
        }
        self.search_rings(point, radius, &mut filled.anywhere, fits)
    }

    /// A side of a wall hides everything from a point that is exactly on it, so all the world would be searched in vain.
    fn is_on_wall(&self, point: Vec2) -> bool {
        let hides_outside = |side: Segment| Segment::new(point, point + side.outward()).crossing(side) == Some(0.0);
        self.floor.level.sides.around(point, TOLERANCE).any(|(side, wall)| wall.is_some() && hides_outside(side))
    }

    /// Tries ever wider rings around `centre`, from the one at `searched` metres, which it keeps up to date.
    fn search_rings(
        &self,
        centre: Vec2,
        radius: f32,
        searched: &mut f32,
        is_good: impl Fn(Vec2) -> bool,
    ) -> Option<Vec2> {
        let space = self.world.space();
        while *searched <= space.size.length() {
            let reach = *searched;
            let count = ((reach * TAU / radius / 2.0).ceil() * 4.0).clamp(1.0, MOST_POINTS_ON_RING);
            let mut ring =
                (0..count as u32).map(|step| space.wrapped(centre + direction(step as f32 * TAU / count) * reach));
            if let Some(position) = ring.find(|&position| is_good(position)) {
                return Some(position);
            }
            *searched += (reach * 0.05).max(radius * 0.25);
        }
        None
    }

    /// A random position that fits, inside `shape` or else anywhere.
    pub fn random(&self, shape: Option<&Shape>, radius: f32, solid: bool, random: &mut Random) -> Option<Vec2> {
        if let Some(Shape::Point(point)) = shape {
            return self.near(*point, radius, solid);
        }
        let (low, high) = self.bounds(shape);
        let mut throws = (0..THROWS).map(|_| Vec2::new(random.between(low.x, high.x), random.between(low.y, high.y)));
        throws
            .find(|&position| shape.is_none_or(|shape| shape.contains(position)) && self.fits(position, radius, solid))
    }

    /// The cells of a tight honeycomb inside `shape` that fit: more than random throws can pack in.
    pub fn honeycomb(&self, shape: Option<&Shape>, radius: f32, solid: bool) -> Vec<Vec2> {
        let (low, high) = self.bounds(shape);
        let size = high - low;
        let pitch = (2.02 * radius).max((size.element_product() / MOST_HONEYCOMB_CELLS).sqrt());
        let columns = (size.x / pitch) as u32 + 1;
        let rows = (size.y / (pitch * ROW_SPACING)) as u32 + 1;
        let mut cells = Vec::new();
        for row in 0..rows {
            for column in 0..columns {
                let cell =
                    low + radius + Vec2::new(column as f32 + 0.5 * (row % 2) as f32, row as f32 * ROW_SPACING) * pitch;
                let is_inside = self.world.space().contains(cell) && shape.is_none_or(|shape| shape.contains(cell));
                if is_inside && self.fits(cell, radius, solid) {
                    cells.push(cell);
                }
            }
        }
        cells
    }

    fn bounds(&self, shape: Option<&Shape>) -> (Vec2, Vec2) {
        let ground = self.floor.level.bounds;
        let bounds = shape.map_or(ground, |shape| shape.bounding_box().intersection(ground));
        (bounds.low, bounds.high)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{Fading, Fixture, LevelDef, WorldState};

    #[test]
    fn a_point_on_the_side_of_a_wall_does_not_make_it_search_the_whole_world() {
        let corners = Shape::rectangle(Vec2::splat(10.0), Vec2::splat(14.0));
        let wall =
            Fixture { present: true, shape: Shape::polygon(corners), ..Fixture::absent("shed".into(), Vec2::ZERO) };
        let level = LevelDef { walls: [wall].into_iter().collect(), ..LevelDef::empty(Vec2::splat(500.0)) }.build();
        let world = World::new(level.into(), [].into(), 1.0, Fading::default(), 0, WorldState::default());
        for point in [[10.0, 12.0], [14.0, 12.0], [12.0, 10.0], [12.0, 14.0], [14.0, 14.0], [0.0, 12.0], [500.0, 500.0]]
            .map(Vec2::from)
        {
            let mut filled = Filled::default();
            let spot = Placer::new(&world, FloorId::GROUND, None).near_beyond(point, 0.25, true, &mut filled).unwrap();
            assert!(spot.distance(point) < 0.5 && filled.same_side < 0.5, "{point}: {spot}, {}", filled.same_side);
        }
    }
}
