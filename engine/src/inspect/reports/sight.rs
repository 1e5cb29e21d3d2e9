//! The report of whom an agent sees, and why it does not see others.

use serde::{Deserialize, Serialize};

use super::inspector::Inspector;
use crate::base::AgentId;
use crate::inspect::values::AgentName;
use crate::sense::{Eye, NotSeen};
use crate::world::{Floor, Target};

/// The agents that a report tells of seeing or not.
const NEAREST: usize = 5;

/// Whether one agent sees another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SightReport {
    /// The other agent.
    pub agent: AgentName,
    /// In metres.
    pub distance: f32,
    /// What keeps it from being seen, with any wall or door first. It is in sight if this is empty.
    pub not_seen: Vec<NotSeen>,
    /// Whether it is in sight only because an edge of it shows, to an agent with partial sight.
    pub only_edge_shows: bool,
}

struct OtherAgent {
    agent: AgentId,
    distance: f32,
}

impl Inspector<'_> {
    pub(super) fn sight(self, agent: AgentId) -> Vec<SightReport> {
        let world = self.world();
        let eye = Eye::of(world, agent);
        let mut others = Vec::new();
        let elevation = |floor: &Floor| world.level.floors[floor.id().index()].elevation;
        for floor in &world.floors {
            floor.crowd.around(eye.position, world.space().size.length(), |other, offset| {
                if other.id != agent {
                    let distance = offset.extend(elevation(floor) - elevation(eye.floor)).length();
                    others.push(OtherAgent { agent: other.id, distance });
                }
            });
        }
        let by_distance = |a: &OtherAgent, b: &OtherAgent| a.distance.total_cmp(&b.distance);
        if others.len() > NEAREST {
            others.select_nth_unstable_by(NEAREST, by_distance);
            others.truncate(NEAREST);
        }
        others.sort_by(by_distance);

        let report = |other: OtherAgent| SightReport {
            agent: AgentName::of(world, other.agent),
            distance: other.distance,
            not_seen: eye.why_not_seen(other.agent),
            only_edge_shows: eye.sees(Target::Agent(other.agent)) && !eye.sees_middle_of(other.agent),
        };
        others.into_iter().map(report).collect()
    }
}
