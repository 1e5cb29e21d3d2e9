//! The drive that asks for something which only so many agents can have. It moves nothing.
//!
//! All that there is of a claim is in its drive, so no claim can outlive the activity that bound it. `sim/claims`
//! settles them.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::base::{AgentId, Handle, ItemId, Location, Name, PlaceId, Table, Value};
use crate::world::{Selector, Target, World};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    pub what: Claimed,
    /// Whether it waits for its turn, rather than being refused.
    pub waits: bool,
    /// The metres a second that a leader is asked to keep under.
    pub pace: Option<f32>,
    /// The lower goes first. It has none until it is first settled.
    pub ticket: Option<u64>,
    pub status: ClaimStatus,
    /// Where the agent should be, for its slot or its turn in a queue.
    pub stand: Option<Stand>,
    /// The tick at which its stand or its rank changed, until the agent has thought again.
    pub moved_at: Option<u64>,
    /// The places or items that it has found no way to.
    pub unreachable: Vec<Target>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Claimed {
    Place(PlaceId),
    /// Any place with this name or tag.
    AnyPlace(Name),
    Item(ItemId),
    /// Any item of this kind or tag.
    AnyItem(Name),
    Point(Location),
    /// A rank among those who follow this agent.
    Rank(AgentId),
    /// One of these agents, who is claiming this one in return.
    Partner(Selector),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ClaimStatus {
    Asking,
    Waiting {
        /// The place in whose queue it is.
        place: Option<PlaceId>,
        /// How many are ahead of it there.
        ahead: u32,
    },
    Granted(Grant),
    Refused(Refusal),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Grant {
    Slot {
        place: PlaceId,
        slot: u32,
    },
    /// Room in a place that has no slots.
    Room {
        place: PlaceId,
        /// From the place's middle, so that it moves with the place.
        offset: Vec2,
    },
    Item(ItemId),
    Point,
    /// Counted from 1.
    Rank {
        rank: u32,
        count: u32,
    },
    Partner {
        agent: AgentId,
        /// That of the partner's own claim.
        ticket: u64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refusal {
    /// Every slot is in use.
    Full,
    /// Another agent has claimed the point.
    Taken,
    /// There is no such place, no free item or no partner.
    Nothing,
    NoPath,
    /// What was claimed has been removed.
    Gone,
    /// The partner's claim has ended.
    Left,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stand {
    pub at: Location,
    /// In radians.
    pub heading: Option<f32>,
    /// Metres, if anywhere near will do.
    pub within: Option<f32>,
}

impl Refusal {
    pub const ALL: [Self; 6] = [Self::Full, Self::Taken, Self::Nothing, Self::NoPath, Self::Gone, Self::Left];

    pub fn word(self) -> &'static str {
        match self {
            Self::Full => "full",
            Self::Taken => "taken",
            Self::Nothing => "none",
            Self::NoPath => "no path",
            Self::Gone => "gone",
            Self::Left => "left",
        }
    }
}

impl Grant {
    pub fn place(self) -> Option<PlaceId> {
        if let Self::Slot { place, .. } | Self::Room { place, .. } = self { Some(place) } else { None }
    }
}

impl Claim {
    pub fn new(what: Claimed, waits: bool) -> Self {
        Self {
            what,
            waits,
            pace: None,
            ticket: None,
            status: ClaimStatus::Asking,
            stand: None,
            moved_at: None,
            unreachable: Vec::new(),
        }
    }

    pub fn grant(&self) -> Option<Grant> {
        if let ClaimStatus::Granted(grant) = self.status { Some(grant) } else { None }
    }

    pub fn refusal(&self) -> Option<Refusal> {
        if let ClaimStatus::Refused(refusal) = self.status { Some(refusal) } else { None }
    }

    pub fn is_waiting(&self) -> bool {
        matches!(self.status, ClaimStatus::Waiting { .. })
    }

    /// What it has been granted, where it waits or why it was refused, as a script gets that.
    #[inline(never)]
    pub fn data(&self, world: &World) -> Value {
        let number = |number: u32| Value::Number(number.into());
        let place_value = |place: PlaceId| Value::Handle(Handle::Place(place));
        let mut fields = match self.status {
            ClaimStatus::Asking => return Value::Nil,
            ClaimStatus::Refused(refusal) => return Value::text(refusal.word()),
            ClaimStatus::Granted(Grant::Item(item)) => return Value::Handle(Handle::Item(item)),
            ClaimStatus::Granted(Grant::Partner { agent, .. }) => return Value::Handle(Handle::Agent(agent)),
            ClaimStatus::Granted(Grant::Point) => Vec::new(),
            ClaimStatus::Granted(Grant::Rank { rank, count }) => vec![("rank", number(rank)), ("count", number(count))],
            ClaimStatus::Granted(Grant::Room { place, .. }) => vec![("place", place_value(place))],
            ClaimStatus::Granted(Grant::Slot { place, slot }) => {
                vec![("place", place_value(place)), ("slot", number(slot + 1))]
            }
            ClaimStatus::Waiting { place, ahead } => {
                vec![("place", place.map_or(Value::Nil, place_value)), ("ahead", number(ahead))]
            }
        };
        if let Some(Stand { at, heading, within }) = self.stand {
            fields.extend([
                ("position", Value::Vector(at.position)),
                world.floor_field(at.floor),
                ("heading", heading.map_or(Value::Nil, |radians| Value::Number(radians.into()))),
                ("within", within.map_or(Value::Nil, Value::decimal)),
            ]);
        }
        Value::Table(Table::record(fields))
    }
}
