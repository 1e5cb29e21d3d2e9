//! Pan and zoom.

use eframe::egui::{Pos2, Rect, vec2};
use zaroff_engine::Vec2;

/// Points left round the world when it is fitted to the view.
const MARGIN: f32 = 12.0;
/// Points by which the pointer may miss an agent.
pub const SLACK: f32 = 12.0;
/// Metres across the view when it moves in to follow an agent.
const CLOSE_VIEW: f32 = 22.0;

/// Relative to the whole world fitted into the view, so that resizing the window keeps the picture.
pub struct Camera {
    /// Metres from the middle of the world.
    pan: Vec2,
    zoom: f32,
    /// Whether it keeps the selected agent in the middle.
    pub following: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self { pan: Vec2::ZERO, zoom: 1.0, following: false }
    }
}

/// The mapping between metres and the screen for one frame.
#[derive(Clone, Copy)]
pub struct Lens {
    origin: Pos2,
    /// Points a metre.
    pub scale: f32,
}

impl Lens {
    pub fn to_screen(self, point: Vec2) -> Pos2 {
        self.origin + vec2(point.x, point.y) * self.scale
    }

    pub fn to_world(self, point: Pos2) -> Vec2 {
        Vec2::new(point.x - self.origin.x, point.y - self.origin.y) / self.scale
    }
}

impl Camera {
    pub fn lens(&self, view: Rect, world: Vec2) -> Lens {
        let room = (Vec2::new(view.width(), view.height()) - 2.0 * MARGIN).max(Vec2::ONE);
        let scale = (room / world).min_element() * self.zoom;
        let middle = world / 2.0 + self.pan;
        Lens { origin: view.center() - vec2(middle.x, middle.y) * scale, scale }
    }

    pub fn drag(&mut self, lens: Lens, by: eframe::egui::Vec2) {
        self.pan -= Vec2::new(by.x, by.y) / lens.scale;
        self.following = false;
    }

    pub fn centre_on(&mut self, world: Vec2, point: Vec2) {
        self.pan = point - world / 2.0;
    }

    /// Starting to follow from a view of the whole world also moves in close.
    pub fn toggle_following(&mut self, world: Vec2) {
        self.following = !self.following;
        if self.following && self.zoom == 1.0 {
            self.zoom = (world.max_element() / CLOSE_VIEW).max(1.0);
        }
    }

    /// Keeps the point under the pointer where it is.
    pub fn zoom(&mut self, view: Rect, world: Vec2, pointer: Pos2, factor: f32) {
        let before = self.lens(view, world).to_world(pointer);
        self.zoom = (self.zoom * factor).clamp(0.25, world.max_element().max(4.0));
        self.pan += before - self.lens(view, world).to_world(pointer);
    }
}
