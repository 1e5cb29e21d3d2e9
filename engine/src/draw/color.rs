//! Colours for a light and a dark ground, and scales of colour.

use crate::base::Rgba;

/// Values that are no further apart than this are all given the same colour.
const ALIKE: f32 = 1e-6;

pub fn ground(light: bool) -> Rgba {
    if light { [238, 236, 230, 255] } else { [30, 34, 42, 255] }
}

/// The colour that stands out most on the ground.
pub fn ink(light: bool) -> Rgba {
    if light { [20, 22, 28, 255] } else { [255, 255, 255, 255] }
}

pub fn faded([red, green, blue, alpha]: Rgba, opacity: f32) -> Rgba {
    [red, green, blue, (f32::from(alpha) * opacity) as u8]
}

/// `from` at a share of 0, and `to` at 1.
pub fn mixed(from: Rgba, to: Rgba, share: f32) -> Rgba {
    std::array::from_fn(|channel| (f32::from(from[channel]) * (1.0 - share) + f32::from(to[channel]) * share) as u8)
}

/// From blue at 0, through yellow, to red at 1.
pub fn heat(share: f32) -> Rgba {
    const BLUE: Rgba = [60, 130, 255, 255];
    const YELLOW: Rgba = [250, 220, 90, 255];
    const RED: Rgba = [235, 70, 60, 255];
    if share < 0.5 { mixed(BLUE, YELLOW, share * 2.0) } else { mixed(YELLOW, RED, share * 2.0 - 1.0) }
}

/// Each value's place on a scale from the least, at 0, to the most, at 1. `None` if the values are all alike.
pub fn shares(values: impl Iterator<Item = f32> + Clone) -> Option<Vec<f32>> {
    let least = values.clone().fold(f32::MAX, f32::min);
    let most = values.clone().fold(f32::MIN, f32::max);
    let spread = most - least;
    (spread > ALIKE).then(|| values.map(|value| (value - least) / spread).collect())
}
