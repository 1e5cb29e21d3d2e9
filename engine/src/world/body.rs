//! What there is of an agent for others to notice.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Group;
use super::fixture::Attributes;
use super::measures::Measures;
use crate::base::{AgentId, Color, FloorId, GroupId, Location, Name, Table};
use crate::geometry::Located;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Body {
    pub position: Vec2,
    pub velocity: Vec2,
    /// A unit vector.
    pub facing: Vec2,
    pub language: BodyLanguage,
    /// A cap on its group's sight range.
    pub sight_limit: f32,
    pub group: GroupId,
    pub floor: FloorId,
    pub alive: bool,
    pub crouching: bool,
}

/// What those around an agent can tell of where it wants to go, as of the last tick.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct BodyLanguage {
    /// The velocity that it tried for.
    pub wish: Vec2,
    /// The way that it means to go, or zero.
    pub way: Vec2,
    /// Its right of way; the higher wins.
    pub right_of_way: f32,
    /// The agent that it is making for.
    pub pursued: Pursued,
    /// Above zero if it is jostled by a wall or boxed in, or held up behind one that is; less with each body between.
    #[serde(default)]
    pub queue_depth: u8,
    pub stance: Stance,
}

/// Whether an agent is going anywhere and, if it is not, how ready it is to be moved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stance {
    /// It has nowhere to go, and steps aside for anyone.
    #[default]
    Idle,
    Walking,
    /// It is letting another through a narrow way.
    GivingWay,
    /// It is as near to its target as the bodies there allow, and means to stay.
    Settled,
    /// Nothing can move it.
    Fixed,
    /// The clock is taking it across a link, and it is in nobody's way.
    Crossing,
}

/// An agent or nobody, in half the room of an `Option`. With that, a body fills one line of the processor's cache.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Option<AgentId>", into = "Option<AgentId>")]
pub struct Pursued(AgentId);

const _: () = assert!(size_of::<Body>() == 64);

impl Pursued {
    /// A run cannot spawn so many agents.
    const NOBODY: Self = Self(AgentId(u32::MAX));

    #[inline]
    pub fn is(self, agent: AgentId) -> bool {
        self.0 == agent
    }
}

impl Default for Pursued {
    fn default() -> Self {
        Self::NOBODY
    }
}

impl From<Option<AgentId>> for Pursued {
    #[inline]
    fn from(agent: Option<AgentId>) -> Self {
        agent.map_or(Self::NOBODY, Self)
    }
}

impl From<Pursued> for Option<AgentId> {
    fn from(pursued: Pursued) -> Self {
        (pursued != Pursued::NOBODY).then_some(pursued.0)
    }
}

impl Body {
    pub fn new(group: GroupId, Location { position, floor }: Location, facing: Vec2, speed: f32) -> Self {
        let velocity = facing * speed;
        Self {
            position,
            velocity,
            facing,
            language: BodyLanguage::default(),
            sight_limit: f32::MAX,
            group,
            floor,
            alive: true,
            crouching: false,
        }
    }

    #[inline]
    pub fn location(&self) -> Location {
        self.floor.point(self.position)
    }
}

/// The rarely changing part of an agent.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Profile {
    pub group: GroupId,
    /// Sorted.
    pub tags: Vec<Name>,
    /// In place of its group's colour.
    pub color: Option<Color>,
    pub public: Table,
    /// What `world:spawn` has laid over the `args` of its group.
    pub args: Table,
}

impl Profile {
    pub fn new(id: GroupId, group: &Group) -> Self {
        let Attributes { tags, public, .. } = &group.attributes;
        Self { group: id, tags: tags.clone(), color: None, public: public.clone(), args: Table::default() }
    }

    pub fn has_tag(&self, tag: &Name) -> bool {
        self.tags.contains(tag)
    }

    pub fn add_tag(&mut self, tag: Name) {
        if let Err(at) = self.tags.binary_search(&tag) {
            self.tags.insert(at, tag);
        }
    }

    /// Swaps the old group's tags and colour for the new one's. Its own tags and `public` stay.
    pub fn join(&mut self, group: GroupId, groups: &[Group]) {
        self.tags.retain(|tag| !groups[self.group.index()].attributes.tags.contains(tag));
        for tag in &groups[group.index()].attributes.tags {
            self.add_tag(tag.clone());
        }
        self.group = group;
        self.color = None;
    }

    pub fn color<'a>(&'a self, groups: &'a [Group]) -> &'a Color {
        self.color.as_ref().unwrap_or(&groups[self.group.index()].attributes.color)
    }
}

/// What a search of the crowd needs of a body, packed into 32 bytes.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Neighbor {
    pub position: Vec2,
    pub velocity: Vec2,
    pub radius: f32,
    pub id: AgentId,
    pub group: GroupId,
    pub solid: bool,
}

impl Neighbor {
    pub fn new(id: AgentId, body: &Body, group: &Group, measures: Measures) -> Self {
        let Body { position, velocity, .. } = *body;
        let solid = group.solid & (body.language.stance != Stance::Crossing);
        Self { position, velocity, radius: measures.radius(group, id), id, group: body.group, solid }
    }
}

impl Located for Neighbor {
    #[inline]
    fn position(&self) -> Vec2 {
        self.position
    }

    #[inline]
    fn velocity(&self) -> Vec2 {
        self.velocity
    }
}
