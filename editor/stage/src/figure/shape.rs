//! Every kind of figure.

use std::f32::consts::TAU;

use glam::Affine3A;
use zaroff_engine::inspect::Look;

use super::limbs::Joint;
use super::moment::Moment;
use super::{animals, human_mesh, human_pose, human_skeleton, things};
use crate::mesh::Mesh;

pub const MOST_JOINTS: usize = human_skeleton::JOINTS.len();

/// A skeleton with a mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    /// A jointed human.
    Person,
    /// A person who is too far off for limbs to show.
    Pawn,
    /// A dog.
    Dog,
    /// A sheep.
    Sheep,
    /// A bird in flight.
    Bird,
    /// A fish.
    Fish,
    /// A small car.
    Vehicle,
    /// A counter.
    Disc,
    /// An item with no look.
    Item,
    /// What a person sits on.
    Stool,
    /// The leaf of a door. It is last, since it may be of glass.
    Door,
}

/// How many triangles a mesh is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// For a figure that is small on the screen.
    Coarse,
    /// For one that is near.
    Fine,
}

impl Shape {
    /// `None` for an image.
    pub(crate) fn of(look: &Look) -> Option<Self> {
        Some(match look {
            Look::Person => Self::Person,
            Look::Dog => Self::Dog,
            Look::Sheep => Self::Sheep,
            Look::Bird => Self::Bird,
            Look::Fish => Self::Fish,
            Look::Vehicle => Self::Vehicle,
            Look::Disc => Self::Disc,
            Look::Image(_) => return None,
        })
    }

    /// Its skeleton.
    pub fn joints(self) -> &'static [Joint] {
        match self {
            Self::Person => &human_skeleton::JOINTS,
            Self::Dog | Self::Sheep => &animals::FOUR_LEGS,
            Self::Bird => &animals::BIRD,
            Self::Fish => &animals::FISH,
            Self::Vehicle => &things::VEHICLE,
            Self::Pawn | Self::Disc | Self::Item | Self::Stool | Self::Door => &things::RIGID,
        }
    }

    /// Its mesh, in the rest pose. It is made afresh at each call.
    pub fn mesh(self, detail: Detail) -> Mesh {
        let sides = if detail == Detail::Fine { 12 } else { 5 };
        match self {
            Self::Person => human_mesh::person(sides),
            Self::Pawn => human_mesh::pawn(),
            Self::Dog => animals::dog(sides),
            Self::Sheep => animals::sheep(sides),
            Self::Bird => animals::bird(sides),
            Self::Fish => animals::fish(sides),
            Self::Vehicle => things::vehicle(sides),
            Self::Disc => things::disc(sides),
            Self::Item => things::item(sides),
            Self::Stool => things::stool(sides),
            Self::Door => things::door(),
        }
    }

    /// The height of the top of its mesh, in its own units.
    pub(crate) fn height(self) -> f32 {
        match self {
            Self::Person | Self::Pawn => human_skeleton::HEIGHT,
            _ => 0.65,
        }
    }

    /// `speed` is in its own units a second.
    pub(crate) fn cycles_a_second(self, speed: f32) -> f32 {
        match self {
            Self::Dog | Self::Sheep => speed / (0.5 + 0.2 * speed),
            Self::Bird => 3.0,
            Self::Fish => (0.7 + 0.5 * speed).min(4.0),
            Self::Vehicle => (speed / (TAU * things::WHEEL_RADIUS)).min(4.0),
            _ => 0.0,
        }
    }

    /// Puts each joint's frame into `bones`, in the figure's own space. It depends on nothing but the moment.
    pub(crate) fn pose(self, moment: &Moment, bones: &mut [Affine3A]) {
        match self {
            Self::Person => human_pose::pose(moment, bones),
            Self::Dog => animals::pose_four_legs(moment, 0.6, 0.0, bones),
            Self::Sheep => animals::pose_four_legs(moment, 0.1, 0.9, bones),
            Self::Bird => animals::pose_bird(moment, bones),
            Self::Fish => animals::pose_fish(moment, bones),
            Self::Vehicle => things::pose_vehicle(moment, bones),
            Self::Pawn | Self::Disc | Self::Item | Self::Stool | Self::Door => bones[0] = Affine3A::IDENTITY,
        }
    }
}
