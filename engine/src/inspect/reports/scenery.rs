//! The level as solids. World (x, y) is (x, z) here, and y is up.

use glam::{Vec2, Vec3};

use super::actors::{in_space, is_steep};
use super::inspector::Inspector;
use crate::base::Rgba;
use crate::geometry::{Contour, Triangulation};
use crate::world::{Barrier, Fixture, Medium, Role};

/// An area of a floor.
pub struct Footprint {
    /// Its outlines and holes.
    pub outlines: Vec<Vec<Vec2>>,
    /// The same area in pieces.
    pub triangles: Vec<[Vec2; 3]>,
}

/// One floor, with what is built on it.
pub struct Storey {
    /// Its name.
    pub name: String,
    /// Metres above the ground.
    pub elevation: f32,
    /// The ground that it has.
    pub ground: Footprint,
    /// Its walls.
    pub walls: Vec<Built>,
    /// Its places.
    pub places: Vec<Built>,
    /// The links that rise from it.
    pub ascents: Vec<Ascent>,
}

/// A wall or a place.
pub struct Built {
    /// What it stands on.
    pub footprint: Footprint,
    /// It means nothing for a place, but for its colour.
    pub fabric: Fabric,
}

/// What a wall or a door is like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fabric {
    /// Its colour.
    pub color: Rgba,
    /// In metres. `None` if nobody sees over it.
    pub height: Option<f32>,
    /// Whether it stops sight.
    pub blocks_sight: bool,
    /// Whether it stops bodies.
    pub blocks_bodies: bool,
}

/// A link whose ends are at different heights.
pub struct Ascent {
    /// Its lower end.
    pub foot: Vec3,
    /// Its upper end.
    pub head: Vec3,
    /// Whether it is climbed rather than walked.
    pub is_ladder: bool,
}

/// A door, as it stands now.
#[derive(Clone, Debug)]
pub struct DoorLeaf {
    /// Its place among the level's doors.
    pub index: usize,
    /// The place of its floor among [`Inspector::storeys`].
    pub floor: usize,
    /// The bottom of its hinge.
    pub hinge: Vec3,
    /// From the hinge to the tip.
    pub leaf: Vec2,
    /// Whether it is locked.
    pub is_locked: bool,
    /// What it is like.
    pub fabric: Fabric,
}

impl Footprint {
    fn of(outlines: Vec<Contour>) -> Self {
        Self { triangles: Triangulation::triangles_inside(&outlines), outlines }
    }
}

impl Fabric {
    fn of(barrier: Barrier, color: Rgba) -> Self {
        Self {
            color,
            height: barrier.height.is_finite().then_some(barrier.height),
            blocks_sight: barrier.blocks.has(Medium::Sight),
            blocks_bodies: barrier.blocks.has(Medium::Bodies),
        }
    }
}

impl Inspector<'_> {
    /// Every floor. They stay the same for as long as [`Inspector::level_identity`] does.
    pub fn storeys(self) -> Vec<Storey> {
        let world = self.world();
        let level = &world.level;
        let built = |fixture: &Fixture| Built {
            footprint: Footprint::of(fixture.shape.contours()),
            fabric: Fabric::of(fixture.barrier, fixture.attributes.color.rgba),
        };
        let mut storeys = Vec::new();
        for floor in level.floor_ids() {
            let written = &level.floors[floor.index()];
            let mut ascents = Vec::new();
            for passage in world.passages().filter(|passage| world.link(passage.link).present) {
                let entry = world.entry_of(passage);
                let [foot, head] = [entry, world.exit_of(passage)].map(|end| in_space(world, end));
                if entry.floor == floor && head.y > foot.y {
                    ascents.push(Ascent { foot, head, is_ladder: is_steep(head - foot) });
                }
            }
            storeys.push(Storey {
                name: written.name.to_string(),
                elevation: written.elevation,
                ground: Footprint::of(written.outlines.clone()),
                walls: level
                    .walls
                    .iter()
                    .filter(|it| it.floor == floor && it.role != Role::FloorEdge)
                    .map(built)
                    .collect(),
                places: level.places.iter().filter(|place| place.floor == floor).map(built).collect(),
                ascents,
            });
        }
        storeys
    }

    /// Every door.
    pub fn door_leaves(self) -> Vec<DoorLeaf> {
        let world = self.world();
        let mut leaves = Vec::new();
        for (index, (door, state)) in world.level.doors.iter().zip(&world.state.doors).enumerate() {
            if door.frame.is_on(door.frame.floor) {
                let leaf = state.leaf(door.line);
                leaves.push(DoorLeaf {
                    index,
                    floor: door.frame.floor.index(),
                    hinge: Vec3::new(leaf.a.x, world.level.floors[door.frame.floor.index()].elevation, leaf.a.y),
                    leaf: leaf.vector(),
                    is_locked: state.locked,
                    fabric: Fabric::of(door.frame.barrier, door.frame.attributes.color.rgba),
                });
            }
        }
        leaves
    }
}
