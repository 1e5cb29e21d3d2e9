//! The report of a drive.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::claims::ClaimReport;
use super::values::{AgentName, ValueReport};
use crate::base::AgentId;
use crate::locomotion::{Aim, Avoided, Claimed, CrossStage, Drive, DriveKind, Motor, Subject};
use crate::world::{Selector, Target, World};

/// A drive that is bound to an agent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DriveReport {
    /// What it does.
    pub kind: DriveKindReport,
    /// How much it counts against the agent's other drives.
    pub weight: f32,
    /// While it has something to say, it silences the drives whose priority is lower.
    pub priority: f32,
    /// The drive that silences it now, if any does.
    pub silenced_by: Option<DriveKindReport>,
}

/// What a drive does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum DriveKindReport {
    /// Heads straight for something.
    Attract {
        /// What it heads for.
        target: ValueReport,
    },
    /// Heads for something by way of some corners.
    FollowPath {
        /// What lies at the end.
        target: ValueReport,
        /// The name of the link that it takes first, if it takes any.
        by_link: Option<String>,
    },
    /// Keeps clear of walls.
    AvoidWalls,
    /// Keeps clear of doors.
    AvoidDoors,
    /// Keeps clear of something else.
    Avoid {
        /// What it keeps clear of.
        subject: SubjectReport,
    },
    /// Keeps out of sight.
    AvoidSight {
        /// Whose sight.
        of: SubjectReport,
    },
    /// Flocks.
    Flock {
        /// With whom.
        with: SubjectReport,
    },
    /// Pulls one way.
    Steer {
        /// That way, as a share of top speed.
        along: Vec2,
    },
    /// Turns toward something.
    FaceTarget {
        /// What it turns toward.
        target: ValueReport,
    },
    /// Turns to a heading.
    FaceHeading {
        /// Radians from +x toward +y.
        heading: f32,
    },
    /// Holds the agent below what its group can do.
    Limit {
        /// Metres a second, if it limits speed.
        speed: Option<f32>,
        /// Metres, if it limits sight.
        sight_range: Option<f32>,
    },
    /// Keeps the agent on its spot.
    Hold,
    /// Halves its height.
    Crouch,
    /// Changes how it is drawn.
    Pose {
        /// The word that `agent:pose` was given.
        name: String,
    },
    /// Asks for something that only so many can have.
    Claim {
        /// What it asks for.
        subject: SubjectReport,
        /// What has come of that.
        status: ClaimReport,
    },
    /// Takes it across a link.
    Cross {
        /// The link's name.
        link: String,
        /// Whether it is still waiting for its turn.
        is_waiting: bool,
        /// Those who are on the link, while it waits.
        others_on_it: Vec<AgentName>,
    },
    /// Raises `@seen` and `@lost`.
    Watch {
        /// What it watches for.
        subject: SubjectReport,
    },
    /// One that a script defines.
    Custom {
        /// The name of its definition.
        name: String,
        /// What it is about.
        subject: SubjectReport,
    },
}

/// What a drive is about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SubjectReport {
    /// Any agent.
    Anyone,
    /// The agents that a group, a tag or a relation such as `prey` means.
    Selector(String),
    /// One agent, point, place, door or wall.
    One(ValueReport),
}

impl DriveReport {
    /// `drive` is one of those of the agent's `motor`.
    pub(crate) fn of(world: &World, agent: AgentId, motor: &Motor, drive: &Drive) -> Self {
        let silencer = motor.silencer_of(drive, world, agent);
        Self {
            kind: DriveKindReport::of(world, &drive.kind),
            weight: drive.weight,
            priority: drive.priority,
            silenced_by: silencer.map(|silencer| DriveKindReport::of(world, &silencer.kind)),
        }
    }
}

impl DriveKindReport {
    pub(crate) fn of(world: &World, kind: &DriveKind) -> Self {
        let subject = |subject: &Subject| SubjectReport::of(world, subject);
        let limit = |limit: f32| (limit < f32::MAX).then_some(limit);
        match kind {
            DriveKind::Seek(seek) if seek.ahead().is_empty() => Self::Attract { target: target(world, seek.target) },
            DriveKind::Seek(seek) => Self::FollowPath {
                target: target(world, seek.final_target()),
                by_link: seek.onward.as_ref().map(|onward| world.link(onward.passage.link).name.to_string()),
            },
            DriveKind::Avoid { what: Avoided::Walls, .. } => Self::AvoidWalls,
            DriveKind::Avoid { what: Avoided::Doors, .. } => Self::AvoidDoors,
            DriveKind::Avoid { what: Avoided::Subject(avoided), .. } => Self::Avoid { subject: subject(avoided) },
            DriveKind::AvoidSight(selector) => Self::AvoidSight { of: SubjectReport::of_selector(world, selector) },
            DriveKind::Flock(flock) => Self::Flock { with: SubjectReport::of_selector(world, &flock.with) },
            DriveKind::Steer(along) => Self::Steer { along: *along },
            DriveKind::Face { aim: Aim::Target(aim), .. } => Self::FaceTarget { target: target(world, *aim) },
            DriveKind::Face { aim: Aim::Heading(heading), .. } => Self::FaceHeading { heading: *heading },
            DriveKind::Limit { speed, sight_range } => {
                Self::Limit { speed: limit(*speed), sight_range: limit(*sight_range) }
            }
            DriveKind::Hold => Self::Hold,
            DriveKind::Crouch => Self::Crouch,
            DriveKind::Pose(posture) => Self::Pose { name: posture.word().into() },
            DriveKind::Claim(claim) => Self::Claim {
                subject: SubjectReport::of_claimed(world, &claim.what),
                status: ClaimReport::of(world, claim),
            },
            DriveKind::Cross(cross) => {
                let is_waiting = cross.stage == CrossStage::Waiting;
                let on_it =
                    world.state.crossings.iter().filter(|(_, it)| is_waiting && it.passage.link == cross.passage.link);
                let others_on_it = on_it.map(|(&agent, _)| AgentName::of(world, agent)).collect();
                Self::Cross { link: world.link(cross.passage.link).name.to_string(), is_waiting, others_on_it }
            }
            DriveKind::Watch(watched) => Self::Watch { subject: subject(watched) },
            DriveKind::Custom { name, subject: about, .. } => {
                Self::Custom { name: name.to_string(), subject: subject(about) }
            }
        }
    }

    /// The word that the Lua method which binds it begins with, or a custom drive's name.
    pub fn verb(&self) -> &str {
        match self {
            Self::Attract { .. } => "attract",
            Self::FollowPath { .. } => "follow",
            Self::AvoidWalls | Self::AvoidDoors | Self::Avoid { .. } | Self::AvoidSight { .. } => "avoid",
            Self::Flock { .. } => "flock",
            Self::Steer { .. } => "steer",
            Self::FaceTarget { .. } | Self::FaceHeading { .. } => "face",
            Self::Limit { .. } => "limit",
            Self::Hold => "hold",
            Self::Crouch => "crouch",
            Self::Pose { .. } => "pose",
            Self::Claim { .. } => "claim",
            Self::Cross { .. } => "cross",
            Self::Watch { .. } => "watch",
            Self::Custom { name, .. } => name,
        }
    }
}

fn target(world: &World, target: Target) -> ValueReport {
    ValueReport::of(world, &world.target_value(target))
}

impl SubjectReport {
    fn of(world: &World, subject: &Subject) -> Self {
        match subject {
            Subject::Target(one) => Self::One(target(world, *one)),
            Subject::Agents(selector) => Self::of_selector(world, selector),
        }
    }

    fn of_claimed(world: &World, claimed: &Claimed) -> Self {
        let one = |one: Target| Self::One(target(world, one));
        match claimed {
            Claimed::AnyPlace(word) | Claimed::AnyItem(word) => Self::Selector(word.to_string()),
            Claimed::Partner(selector) => Self::of_selector(world, selector),
            &Claimed::Place(place) => one(Target::Place(place)),
            &Claimed::Item(item) => one(Target::Item(item)),
            &Claimed::Point(at) => one(at.into()),
            &Claimed::Rank(leader) => one(Target::Agent(leader)),
        }
    }

    fn of_selector(world: &World, selector: &Selector) -> Self {
        match selector {
            Selector::Group(group) => Self::Selector(world.group(*group).name.to_string()),
            Selector::Tag(tag) => Self::Selector(tag.to_string()),
            Selector::One(agent) => Self::One(ValueReport::Agent(AgentName::of(world, *agent))),
            other => {
                let relation = Selector::RELATIONS.into_iter().find(|(_, relation)| relation == other);
                relation.map_or(Self::Anyone, |(word, _)| Self::Selector(word.into()))
            }
        }
    }
}
