//! All that decides a mesh, besides the floor.

use super::disc::Disc;
use crate::world::ZoneCosts;

/// In metres.
const LARGEST_CLEARANCE: f32 = 100.0;
const CENTIMETRES_PER_METRE: f32 = 100.0;
const MILLIMETRES_PER_METRE: f32 = 1000.0;

/// The clearance that things are built for, when this one is asked for.
pub(super) fn rounded_clearance(clearance: f32) -> f32 {
    (clearance * MILLIMETRES_PER_METRE).round() / MILLIMETRES_PER_METRE
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct MeshKey {
    pub clearance: f32,
    /// If given, no triangle crosses the lines of a grid that fine.
    pub tile_size: Option<f32>,
    /// The standing bodies that are cut out, as walls are.
    pub plugs: Vec<Disc>,
    pub costs: Option<ZoneCosts>,
}

/// What a script gets when it asks for a clearance. It is in whole centimetres, since each needs a mesh of its own.
pub fn usable_clearance(asked: f32) -> f32 {
    (asked.min(LARGEST_CLEARANCE) * CENTIMETRES_PER_METRE).round() / CENTIMETRES_PER_METRE
}
