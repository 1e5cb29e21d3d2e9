//! Where the world is seen from: pan and zoom on the map, and the orbit of the 3D view.

use eframe::egui::{Pos2, Rect, Ui, vec2};
use zaroff_engine::Vec2;
use zaroff_session::Pointer;
use zaroff_stage::{Orbit, Projection, Scene, Standing, Vec3};

/// Points left round the world when it is fitted to the view.
const MARGIN: f32 = 12.0;
/// Points by which the pointer may miss an agent.
const SLACK: f32 = 12.0;
/// Points of scrolling that zoom by a factor of e.
const SCROLL_PER_ZOOM: f32 = 300.0;
/// Metres across the view when it moves in to follow an agent.
const CLOSE_VIEW: f32 = 22.0;
/// The same for the 3D view: how far off the camera is, in the agent's heights, and how many radians above.
const CLOSE_DISTANCE: f32 = 7.0;
const CLOSE_PITCH: f32 = 0.55;

/// How the world is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ViewKind {
    /// Flat, from above.
    #[default]
    Map,
    /// In 3D.
    Solid,
}

/// Relative to the whole world fitted into the view, so that resizing the window keeps the picture.
pub struct Camera {
    /// Metres from the middle of the world.
    pan: Vec2,
    zoom: f32,
    /// Whether it keeps the selected agent in the middle.
    pub following: bool,
    /// Of the 3D view; `None` while that is fitted to the whole world.
    pub orbit: Option<Orbit>,
    /// Whether the 3D view is the selected agent's own.
    pub is_through_eyes: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self { pan: Vec2::ZERO, zoom: 1.0, following: false, orbit: None, is_through_eyes: false }
    }
}

/// What the wheel or a pinch has zoomed by in this frame.
pub fn zoom_factor(ui: &Ui) -> f32 {
    ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / SCROLL_PER_ZOOM).exp())
}

/// The mapping between metres and the screen for one frame.
#[derive(Clone, Copy)]
pub struct Lens {
    origin: Pos2,
    /// Points a metre.
    pub scale: f32,
}

/// The floor that is shown, as either view puts it on the screen.
pub trait FloorOnScreen {
    fn to_screen(&self, point: Vec2) -> Pos2;
    fn to_world(&self, point: Pos2) -> Vec2;
    /// What is meant by pointing at a point of the screen.
    fn pointer(&self, point: Pos2) -> Pointer;
}

impl FloorOnScreen for Lens {
    #[inline]
    fn to_screen(&self, point: Vec2) -> Pos2 {
        self.origin + vec2(point.x, point.y) * self.scale
    }

    fn to_world(&self, point: Pos2) -> Vec2 {
        Vec2::new(point.x - self.origin.x, point.y - self.origin.y) / self.scale
    }

    fn pointer(&self, point: Pos2) -> Pointer {
        Pointer { position: self.to_world(point), slack: SLACK / self.scale, agent: None }
    }
}

/// The mapping between the 3D view and the screen for one frame.
pub struct Perspective<'a> {
    pub projection: Projection,
    /// The top left corner of the view.
    pub corner: Pos2,
    pub scene: &'a Scene,
}

impl Perspective<'_> {
    fn in_view(&self, point: Pos2) -> Vec2 {
        Vec2::new(point.x - self.corner.x, point.y - self.corner.y)
    }
}

impl FloorOnScreen for Perspective<'_> {
    /// What is behind the camera goes to the bottom of the view.
    fn to_screen(&self, point: Vec2) -> Pos2 {
        let behind = self.projection.size * Vec2::new(0.5, 1.0);
        let in_view = self.projection.to_view(Vec3::new(point.x, self.scene.elevation, point.y)).unwrap_or(behind);
        self.corner + vec2(in_view.x, in_view.y)
    }

    fn to_world(&self, point: Pos2) -> Vec2 {
        self.projection.to_floor(self.in_view(point), self.scene.elevation)
    }

    fn pointer(&self, point: Pos2) -> Pointer {
        let figure = self.projection.pick(&self.scene.cast.standing, self.in_view(point), SLACK);
        Pointer { position: self.to_world(point), slack: 0.0, agent: figure.map(|figure| figure.agent) }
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

    /// Keeps a figure in the middle of the 3D view. From a view of the whole world, it also moves in close.
    pub fn orbit_round(&mut self, figure: &Standing, fitted: Orbit) {
        let distance = CLOSE_DISTANCE * figure.eyes.distance(figure.feet).max(0.8);
        let orbit = self.orbit.get_or_insert(Orbit { distance, pitch: CLOSE_PITCH, ..fitted });
        // The eyes bob and the feet do not.
        orbit.focus = figure.feet + Vec3::Y * (orbit.distance / 8.0).min(0.85);
    }

    /// Keeps the point under the pointer where it is.
    pub fn zoom(&mut self, view: Rect, world: Vec2, pointer: Pos2, factor: f32) {
        let before = self.lens(view, world).to_world(pointer);
        self.zoom = (self.zoom * factor).clamp(0.25, world.max_element().max(4.0));
        self.pan += before - self.lens(view, world).to_world(pointer);
    }
}
