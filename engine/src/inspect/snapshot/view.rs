//! What a viewer asks to be shown.

use std::collections::BTreeSet;

use glam::Vec2;

use super::overlay::Overlay;
use crate::base::AgentId;

/// What to show of the things that move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// What to add to the bodies and the doors.
    pub overlays: BTreeSet<Overlay>,
    /// The agent to ring, and that most overlays are about.
    pub selected: Option<AgentId>,
    /// How far between the last tick and this one to draw the bodies, from 0 to 1.
    pub blend: f32,
    /// Metres a pixel. Bodies are never drawn too small to see.
    pub pixel: f32,
    /// The corners of what can be seen. What lies well outside may be left out.
    pub bounds: (Vec2, Vec2),
    /// Whether the ground is light rather than dark.
    pub light: bool,
    /// The name of the floor to show. With none, or one that the level lacks, it is the ground.
    pub floor: Option<String>,
}

impl Default for View {
    fn default() -> Self {
        let overlays = [Overlay::Sight, Overlay::Footprints, Overlay::Debug].into();
        Self {
            overlays,
            selected: None,
            blend: 1.0,
            pixel: 0.0,
            bounds: (Vec2::MIN, Vec2::MAX),
            light: false,
            floor: None,
        }
    }
}

impl View {
    /// Whether a point is within `margin` metres of what can be seen.
    #[inline]
    pub(crate) fn covers(&self, point: Vec2, margin: f32) -> bool {
        let (low, high) = self.bounds;
        (point + margin).cmpge(low).all() && (point - margin).cmple(high).all()
    }

    pub(crate) fn shows(&self, overlay: Overlay) -> bool {
        self.overlays.contains(&overlay)
    }
}
