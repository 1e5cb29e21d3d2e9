//! The things that a level is made of.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::barrier::Barrier;
use super::seating::Seating;
use crate::base::{Color, DoorId, FloorId, Handle, Location, Name, PlaceId, Table, WallId};
use crate::geometry::Shape;

/// What walls, doors, places and groups all carry.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attributes {
    pub color: Color,
    /// Sorted.
    pub tags: Vec<Name>,
    pub public: Table,
}

impl Attributes {
    pub fn plain(color: &str) -> Self {
        Self { color: Color::named(color), tags: Vec::new(), public: Table::default() }
    }
}

/// A wall, a place, or a door's frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fixture {
    pub name: Name,
    pub attributes: Attributes,
    pub shape: Shape,
    pub position: Vec2,
    pub floor: FloorId,
    /// It means nothing for a place.
    pub barrier: Barrier,
    /// It means nothing for a wall or a door.
    pub going: Going,
    /// It means nothing for a wall or a door.
    pub seating: Seating,
    pub role: Role,
    /// False once a reload or the rules have taken it away. It keeps its slot, for the handles that agents still hold.
    pub present: bool,
}

/// What a fixture is for, beyond being a wall or a place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    #[default]
    Ordinary,
    /// A wall that fills all that is not part of its floor. It is not drawn, and scripts do not list it.
    FloorEdge,
    /// A place that `find` searches as a whole.
    SearchRegion,
}

impl Fixture {
    /// An ordinary one, on the ground.
    pub fn new(name: Name, attributes: Attributes, shape: Shape) -> Self {
        Self {
            name,
            attributes,
            position: shape.centre(),
            shape,
            floor: FloorId::GROUND,
            barrier: Barrier::default(),
            going: Going::default(),
            seating: Seating::default(),
            role: Role::Ordinary,
            present: true,
        }
    }

    pub fn absent(name: Name, position: Vec2) -> Self {
        Self { present: false, ..Self::new(name, Attributes::plain("gray"), Shape::Point(position)) }
    }

    pub fn location(&self) -> Location {
        self.floor.point(self.position)
    }

    pub fn is_on(&self, floor: FloorId) -> bool {
        self.present && self.floor == floor
    }

    /// Whether it is present, and has this name or tag.
    pub fn is_called(&self, word: &Name) -> bool {
        self.present && (self.name == *word || self.attributes.tags.contains(word))
    }

    pub(super) fn move_to(&mut self, to: Location) {
        self.shape = self.shape.shifted(to.position - self.position);
        self.seating.shift(to.position - self.position);
        self.position = to.position;
        self.floor = to.floor;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum FixtureId {
    Wall(WallId),
    Door(DoorId),
    Place(PlaceId),
}

impl FixtureId {
    pub fn of(handle: Handle) -> Option<Self> {
        match handle {
            Handle::Wall(id) => Some(Self::Wall(id)),
            Handle::Door(id) => Some(Self::Door(id)),
            Handle::Place(id) => Some(Self::Place(id)),
            Handle::Agent(_) | Handle::Drive(..) | Handle::Node(_) | Handle::Link(_) | Handle::Item(_) => None,
        }
    }

    pub fn handle(self) -> Handle {
        match self {
            Self::Wall(id) => Handle::Wall(id),
            Self::Door(id) => Handle::Door(id),
            Self::Place(id) => Handle::Place(id),
        }
    }
}

/// What to say if a name that is given as a target is a tag of some of these. `noun` is `place`, `door` or `wall`.
pub fn tag_is_no_target<'a>(name: &str, noun: &str, fixtures: impl IntoIterator<Item = &'a Fixture>) -> Option<String> {
    let has_tag = |fixture: &&Fixture| fixture.present && fixture.attributes.tags.iter().any(|tag| tag == name);
    let first = &fixtures.into_iter().find(has_tag)?.name;
    Some(format!(
        "`{name}` is a tag, and not the name of a {noun}; name one, such as `{first}`, or pick from \
         `world:{noun}s(\"{name}\")`"
    ))
}

/// What a place says of the ground in it. Where it says nothing, the ground is as it would be without the place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Going {
    /// What a metre counts as, when choosing a path. It may be infinite.
    pub cost: Option<f32>,
    /// The share of its top speed that a body has.
    pub speed: Option<f32>,
    /// Where places overlap, the one with the greatest wins. A place's slot does not serve, since a reload keeps that.
    pub layer: u32,
}
