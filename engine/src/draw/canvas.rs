//! The figures of one scene, as they are collected.

use glam::Vec2;

use super::color::{ink, mixed};
use super::figure::Figure;
use super::shapes::{circle, closed_line};
use crate::base::Rgba;
use crate::inspect::snapshot::{Overlay, View};

/// The width of most lines, in metres.
pub const THIN_LINE: f32 = 0.03;
/// The radius of the smallest dot, in metres.
const SMALLEST_DOT: f32 = 0.02;
/// Pixels from one line of text to the next, and roughly from one letter to the next.
pub const LINE_HEIGHT: f32 = 14.0;
pub const LETTER_WIDTH: f32 = 6.0;
/// The share of ink that is mixed into a colour on a light ground.
const DARKENING: f32 = 0.35;

pub struct Canvas {
    /// Metres a pixel.
    pub pixel: f32,
    /// Whether the ground is light rather than dark.
    pub light: bool,
    /// The least radius at which a body is drawn, in pixels.
    pub least_radius: f32,
    figures: Vec<Figure>,
    /// Labels are kept apart, since they go on top of the other figures.
    labels: Vec<Figure>,
}

impl Canvas {
    pub fn new(view: &View) -> Self {
        Self { pixel: view.pixel, light: view.light, least_radius: 0.0, figures: Vec::new(), labels: Vec::new() }
    }

    /// The figures, in the order in which to paint them.
    pub fn finish(mut self) -> Vec<Figure> {
        self.flush_labels();
        self.figures
    }

    /// Whatever is added next goes over the labels so far.
    pub fn flush_labels(&mut self) {
        self.figures.append(&mut self.labels);
    }

    /// A colour that was chosen for a dark ground, made to show on this one.
    #[inline]
    pub fn legible(&self, color: Rgba) -> Rgba {
        if self.light { mixed(color, ink(true), DARKENING) } else { color }
    }

    pub fn color_of(&self, overlay: Overlay) -> Rgba {
        self.legible(overlay.color())
    }

    pub fn add(&mut self, figure: Figure) {
        self.figures.push(figure);
    }

    pub fn line(&mut self, points: Vec<Vec2>, width: f32, color: Rgba) {
        self.add(Figure::Stroke { points, width, color });
    }

    pub fn convex(&mut self, points: Vec<Vec2>, color: Rgba) {
        self.add(Figure::Convex { points, color });
    }

    /// A dot that is at least `pixels` in radius.
    pub fn dot(&mut self, centre: Vec2, pixels: f32, color: Rgba) {
        let radius = (pixels * self.pixel).max(SMALLEST_DOT);
        self.convex(circle(centre, radius), color);
    }

    pub fn ring(&mut self, centre: Vec2, radius: f32, color: Rgba) {
        self.add(closed_line(circle(centre, radius), THIN_LINE, color));
    }

    /// Text that is some lines below a point or, if `lines_below` is negative, above it.
    pub fn label(&mut self, point: Vec2, lines_below: f32, text: String, color: Rgba) {
        let at = point + Vec2::Y * lines_below * LINE_HEIGHT * self.pixel;
        self.labels.push(Figure::Label { at, text, color });
    }
}
