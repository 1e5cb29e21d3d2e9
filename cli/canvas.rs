//! The engine's figures, painted without a window.

use tiny_skia::{FillRule, LineCap, LineJoin, PathBuilder, Pixmap, Stroke, Transform};
use zaroff_engine::{Figure, Rgba, Sim, Vec2, View};

use crate::level_figures::LevelFigures;
use crate::paint::{draw_text, paint, text_width};

/// Pixels around the world.
const MARGIN: f32 = 10.0;
const BACKGROUND: Rgba = [18, 20, 25, 255];
const TITLE_COLOR: Rgba = [225, 228, 235, 255];
/// Pixels above each floor, for its name, if there are several.
const TITLE_HEIGHT: f32 = 18.0;

/// A picture of some floors, in rows.
pub struct Canvas {
    pub pixmap: Pixmap,
    pixels_per_metre: f32,
    columns: usize,
    /// Pixels from one floor to the next, across and down.
    pitch: Vec2,
    /// The pixel that the origin of the floor in hand is at.
    origin: Vec2,
}

impl Canvas {
    /// An empty canvas for so many floors. `longer_side` is in pixels, for one floor.
    pub fn new(sim: &Sim, floors: usize, longer_side: f32) -> Self {
        let size = sim.size();
        let columns = ((floors as f32 * size.y / size.x).sqrt().round() as usize).clamp(1, floors);
        let grid = Vec2::new(columns as f32, floors.div_ceil(columns) as f32);
        // With more floors each is drawn smaller, though not so much that the whole stays the same size.
        let pixels_per_metre = (longer_side - 2.0 * MARGIN) / size.max_element() / grid.max_element().sqrt();
        let title = Vec2::Y * if floors > 1 { TITLE_HEIGHT } else { 0.0 };
        let pitch = (size * pixels_per_metre + 2.0 * MARGIN + title).round();
        let whole = pitch * grid;
        let mut pixmap = Pixmap::new(whole.x as u32, whole.y as u32).expect("a picture is at least its margins wide");
        let [r, g, b, a] = BACKGROUND;
        pixmap.fill(tiny_skia::Color::from_rgba8(r, g, b, a));
        Self { pixmap, pixels_per_metre, columns, pitch, origin: title + MARGIN }
    }

    /// Paints each floor's level, then its trails, and then its doors and agents.
    pub fn paint_scene(
        mut self,
        sim: &Sim,
        floors: &[String],
        level: &mut LevelFigures,
        trails_on: impl Fn(&str) -> Vec<Figure>,
    ) -> Pixmap {
        let first_origin = self.origin;
        let mut view = View::default();
        view.pixel = 1.0 / self.pixels_per_metre;
        for (index, floor) in floors.iter().enumerate() {
            self.origin =
                first_origin + self.pitch * Vec2::new((index % self.columns) as f32, (index / self.columns) as f32);
            view.floor = Some(floor.clone());
            for figure in level.of(sim, floor).iter().chain(&trails_on(floor)).chain(&sim.figures(&view)) {
                self.draw(figure);
            }
            if floors.len() > 1 {
                draw_text(&mut self.pixmap, self.origin - Vec2::Y * TITLE_HEIGHT * 0.7, floor, TITLE_COLOR);
            }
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
        point * self.pixels_per_metre + self.origin
    }
}
