//! Ladders, stairs, jumps, vaults and teleports: ways from one point to another that are not walked.

use serde::{Deserialize, Serialize};

use super::group::Group;
use crate::base::{LinkId, Location, Name};

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub name: Name,
    pub from: Location,
    pub to: Location,
    /// Metres from end to end, with the rise.
    pub length: f32,
    /// `None` if it takes as long as walking its length would.
    pub seconds: Option<f32>,
    /// The activity that takes an agent across, in place of the clock.
    pub run: Option<Name>,
    pub one_way: bool,
    /// The groups that may use it; empty if all may.
    pub groups: Vec<Name>,
    /// The agents that can be on it at once.
    pub capacity: Option<u32>,
    /// False once a reload has taken it away.
    pub present: bool,
}

impl Link {
    /// Its length is still to be measured.
    pub fn new(name: Name, from: Location, to: Location) -> Self {
        let groups = Vec::new();
        Self {
            name,
            from,
            to,
            length: 0.0,
            seconds: None,
            run: None,
            one_way: false,
            groups,
            capacity: None,
            present: true,
        }
    }

    pub fn absent(name: Name) -> Self {
        Self { present: false, ..Self::new(name, Location::default(), Location::default()) }
    }

    /// With no group, whether everyone may use it.
    pub fn admits(&self, group: Option<&Group>) -> bool {
        self.groups.is_empty() || group.is_some_and(|group| self.groups.contains(&group.name))
    }

    /// The metres that it counts as in a path, for a walker with this top speed.
    pub fn cost(&self, speed: f32) -> f32 {
        self.seconds.map_or(self.length, |seconds| seconds * speed)
    }
}

/// A link, taken in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Passage {
    pub link: LinkId,
    /// Whether it is from the link's `to` to its `from`.
    pub is_backward: bool,
}

impl Passage {
    pub fn both_ways(link: LinkId) -> [Self; 2] {
        [false, true].map(|is_backward| Self { link, is_backward })
    }
}

/// An agent's time on a link.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Crossing {
    pub passage: Passage,
    /// The tick at which it got on.
    pub since: u64,
    /// The tick at which it gets off; `None` if the link's `run` decides that.
    pub until: Option<u64>,
}
