//! The engine's figures, painted with egui.

use eframe::egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, vec2};
use zaroff_engine::{Figure, Vec2};

use crate::camera::Lens;
use crate::theme::color;

/// Labels that later ones keep clear of. Any more are put where they fall.
const TIDY_LABELS: usize = 120;
/// A label that is in the way of another is tried in this many places, each some points below the last.
const LABEL_TRIES: u8 = 3;
const LABEL_NUDGE: f32 = 6.5;
/// A label whose middle is more points than this out of view is left out.
const LABEL_REACH: f32 = 100.0;
/// An outline with this many corners is too dear to soften.
const MOST_SOFTENED_CORNERS: usize = 500;

struct FigurePainter<'a> {
    painter: &'a Painter,
    lens: Lens,
    halo: Color32,
    placed_labels: Vec<Rect>,
}

/// `halo` goes behind text, so that the text can be read over anything.
pub fn figures<'a>(painter: &Painter, lens: Lens, figures: impl Iterator<Item = &'a Figure>, halo: Color32) {
    let mut painter = FigurePainter { painter, lens, halo, placed_labels: Vec::new() };
    for figure in figures {
        painter.paint(figure);
    }
}

impl FigurePainter<'_> {
    fn paint(&mut self, figure: &Figure) {
        match figure {
            Figure::Area { outlines, triangles, color: fill } => self.area(outlines, triangles, color(*fill)),
            Figure::Darts(darts) => self.mesh(darts.iter().map(|dart| (&dart.points, color(dart.color)))),
            Figure::Convex { points, color: fill } => {
                if let Some(points) = self.on_screen(points) {
                    self.painter.add(Shape::convex_polygon(points, color(*fill), Stroke::NONE));
                }
            }
            Figure::Stroke { points, width, color: ink } => {
                if let Some(points) = self.on_screen(points) {
                    let stroke = Stroke::new((width * self.lens.scale).max(1.0), color(*ink));
                    self.painter.add(Shape::line(points, stroke));
                }
            }
            Figure::Label { at, text, color: ink } => self.label(self.lens.to_screen(*at), text, color(*ink)),
            _ => {}
        }
    }

    /// `None` if all of it is out of view.
    fn on_screen(&self, points: &[Vec2]) -> Option<Vec<Pos2>> {
        let points: Vec<Pos2> = points.iter().map(|&point| self.lens.to_screen(point)).collect();
        self.painter.clip_rect().intersects(Rect::from_points(&points)).then_some(points)
    }

    fn area(&self, outlines: &[Vec<Vec2>], triangles: &[[Vec2; 3]], fill: Color32) {
        self.mesh(triangles.iter().map(|corners| (corners, fill)));
        if !fill.is_opaque() {
            return;
        }
        // A mesh has hard edges. A line of the same colour softens them, and keeps a hairline wall in view.
        for outline in outlines.iter().filter(|outline| outline.len() < MOST_SOFTENED_CORNERS) {
            if let Some(points) = self.on_screen(outline) {
                self.painter.add(Shape::closed_line(points, Stroke::new(1.0, fill)));
            }
        }
    }

    fn mesh<'a>(&self, triangles: impl ExactSizeIterator<Item = (&'a [Vec2; 3], Color32)>) {
        let lens = self.lens;
        let mut mesh = Mesh { indices: (0..3 * triangles.len() as u32).collect(), ..Mesh::default() };
        mesh.reserve_vertices(mesh.indices.len());
        for (corners, color) in triangles {
            for &corner in corners {
                mesh.colored_vertex(lens.to_screen(corner), color);
            }
        }
        self.painter.add(mesh);
    }

    fn label(&mut self, middle: Pos2, text: &str, ink: Color32) {
        if !self.painter.clip_rect().expand(LABEL_REACH).contains(middle) {
            return;
        }
        let galley = self.painter.layout_no_wrap(text.into(), FontId::proportional(12.0), ink);
        let wanted = Align2::CENTER_CENTER.anchor_size(middle, galley.size());
        let mut tries = (0..LABEL_TRIES).map(|nudges| wanted.translate(vec2(0.0, LABEL_NUDGE * f32::from(nudges))));
        let is_clear = |rect: &Rect| self.placed_labels.iter().all(|other| !other.intersects(rect.shrink(1.5)));
        // In a heap a label could not be read, and would hide what it names. Zooming in makes room.
        let Some(rect) = tries.find(is_clear) else { return };
        if self.placed_labels.len() < TIDY_LABELS {
            self.placed_labels.push(rect);
        }
        self.painter.rect_filled(rect.expand2(vec2(2.0, -1.0)), 3.0, self.halo);
        self.painter.galley(rect.min, galley, ink);
    }
}
