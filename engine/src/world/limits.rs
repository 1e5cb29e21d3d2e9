//! The limits and defaults of a world and of its walls, doors and places, whether a scenario writes them, a map
//! draws them or the rules add them.

use std::ops::RangeInclusive;

/// No coordinate or length is larger, in metres. Beyond this an `f32` cannot tell millimetres apart.
pub const FURTHEST: f32 = 16_000.0;
/// Metres along a world's shorter side.
pub const SMALLEST_WORLD: f32 = 0.1;

/// The keys that give a wall or a place its shape. It has exactly one of them.
pub const SHAPE_KEYS: [&str; 5] = ["rect", "circle", "polygon", "line", "point"];

pub const WALL_COLOR: &str = "slategray";
pub const PLACE_COLOR: &str = "mediumseagreen";
pub const DOOR_COLOR: &str = "peru";

/// Metres from a door's hinge to its tip.
pub const DOOR_LENGTHS: RangeInclusive<f32> = 0.02..=50.0;
/// Seconds for a door to make a quarter turn: the default, the least and the most.
pub const SWING_SECONDS: f32 = 0.6;
pub const QUICKEST_SWING_SECONDS: f64 = 0.05;
pub const SLOWEST_SWING_SECONDS: f32 = 600.0;

/// Ends the message about an outline that fails `Shape::is_tangled`.
pub const TANGLED: &str =
    "has more than 10,000 points, or crosses itself more than 1,000 times; draw it as several simpler ones";

/// Metres: the thickness of a line or a post by default, and the least.
pub const THICKNESS: f32 = 0.2;
pub const LEAST_THICKNESS: f64 = 0.005;
/// What a metre of ground can count as, short of `inf`.
pub const COSTS: RangeInclusive<f64> = 0.01..=10_000.0;
/// The share of its top speed that a body can have on some ground.
pub const SPEED_SHARES: RangeInclusive<f64> = 0.0..=10.0;
/// What a message says that a cost must be.
pub const A_COST: &str = "a number from 0.01 to 10000, or inf for ground that no path crosses";

pub fn is_cost(number: f64) -> bool {
    COSTS.contains(&number) || number == f64::INFINITY
}

pub const LONGEST_LINK_SECONDS: f64 = 1e6;
