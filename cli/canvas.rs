//! The engine's figures, painted without a window.

use tiny_skia::{FillRule, LineCap, LineJoin, PathBuilder, Pixmap, Stroke, Transform};
use zaroff_engine::{Figure, Rgba, Sim, Vec2, View};

use crate::paint::{draw_text, paint, text_width};

/// Pixels around the world.
const MARGIN: f32 = 10.0;
const BACKGROUND: Rgba = [18, 20, 25, 255];

pub struct Canvas {
    pub pixmap: Pixmap,
    pixels_per_metre: f32,
}

impl Canvas {
    /// An empty canvas of the world's shape. `longer_side` is in pixels.
    pub fn new(sim: &Sim, longer_side: f32) -> Self {
        let pixels_per_metre = (longer_side - 2.0 * MARGIN) / sim.size().max_element();
        let size = (sim.size() * pixels_per_metre + 2.0 * MARGIN).round();
        let mut pixmap = Pixmap::new(size.x as u32, size.y as u32).expect("a picture is at least its margins wide");
        let [r, g, b, a] = BACKGROUND;
        pixmap.fill(tiny_skia::Color::from_rgba8(r, g, b, a));
        Self { pixmap, pixels_per_metre }
    }

    /// Paints the level, then the trails, and then the doors and agents.
    pub fn paint_scene(mut self, sim: &Sim, level: &[Figure], trails: &[Figure]) -> Pixmap {
        let mut view = View::default();
        view.pixel = 1.0 / self.pixels_per_metre;
        for figure in level.iter().chain(trails).chain(&sim.figures(&view)) {
            self.draw(figure);
        }
        self.pixmap
    }

    fn draw(&mut self, figure: &Figure) {
        match figure {
            Figure::Area { outlines, color, .. } => self.fill(outlines, *color),
            Figure::Convex { points, color } => self.fill(std::slice::from_ref(points), *color),
            Figure::Darts(darts) => {
                for dart in darts {
                    self.fill(&[dart.points.into()], dart.color);
                }
            }
            Figure::Stroke { points, width, color } => {
                let stroke = Stroke {
                    width: (width * self.pixels_per_metre).max(1.0),
                    line_cap: LineCap::Round,
                    line_join: LineJoin::Round,
                    ..Stroke::default()
                };
                if let Some(path) = self.path(std::slice::from_ref(points)) {
                    self.pixmap.stroke_path(&path, &paint(*color), &stroke, Transform::identity(), None);
                }
            }
            Figure::Label { at, text, color } => {
                let start = self.to_pixels(*at) - Vec2::X * text_width(text) / 2.0;
                draw_text(&mut self.pixmap, start, text, *color);
            }
            _ => {}
        }
    }

    fn fill(&mut self, outlines: &[Vec<Vec2>], color: Rgba) {
        if let Some(path) = self.path(outlines) {
            self.pixmap.fill_path(&path, &paint(color), FillRule::EvenOdd, Transform::identity(), None);
        }
    }

    fn path(&self, polylines: &[Vec<Vec2>]) -> Option<tiny_skia::Path> {
        let mut builder = PathBuilder::new();
        for polyline in polylines {
            let mut points = polyline.iter().map(|&point| self.to_pixels(point));
            if let Some(first) = points.next() {
                builder.move_to(first.x, first.y);
            }
            for point in points {
                builder.line_to(point.x, point.y);
            }
        }
        builder.finish()
    }

    fn to_pixels(&self, point: Vec2) -> Vec2 {
        point * self.pixels_per_metre + MARGIN
    }
}
