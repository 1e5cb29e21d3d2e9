//! The floors of a run, side by side in one picture.

use zaroff_engine::{Figure, Rgba, Sim, Vec2, View};
use zaroff_stage::{Caption, Picture, scoreboard_captions};

use crate::level_figures::LevelFigures;

/// Pixels around the world.
const MARGIN: f32 = 10.0;
const BACKGROUND: Rgba = [18, 20, 25, 255];
const TITLE_COLOR: Rgba = [225, 228, 235, 255];
/// Pixels above each floor, for its name, if there are several.
const TITLE_HEIGHT: f32 = 18.0;
const TITLE_SIZE: f32 = 14.0;

/// A picture of some floors, in rows.
pub struct Canvas {
    picture: Picture,
    pixels_per_metre: f32,
    columns: usize,
    /// Pixels from one floor to the next, across and down.
    pitch: Vec2,
    /// The pixel that the origin of the first floor is at.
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
        Self {
            picture: Picture::new(pitch * grid, BACKGROUND),
            pixels_per_metre,
            columns,
            pitch,
            origin: title + MARGIN,
        }
    }

    /// Paints each floor's level, then its trails, and then its doors and agents.
    pub fn paint_scene(
        mut self,
        sim: &Sim,
        floors: &[String],
        level: &mut LevelFigures,
        trails_on: impl Fn(&str) -> Vec<Figure>,
    ) -> Picture {
        let mut view = View::default();
        view.pixel = 1.0 / self.pixels_per_metre;
        for (index, floor) in floors.iter().enumerate() {
            let origin =
                self.origin + self.pitch * Vec2::new((index % self.columns) as f32, (index / self.columns) as f32);
            view.floor = Some(floor.clone());
            let moving = sim.inspector().map_figures(&view);
            for figure in level.of(sim, floor).iter().chain(&trails_on(floor)).chain(&moving) {
                self.picture.paint_figure(figure, origin, self.pixels_per_metre);
            }
            if floors.len() > 1 {
                let at = origin + Vec2::new(self.pitch.x / 2.0 - MARGIN, -0.7 * TITLE_HEIGHT);
                let title =
                    Caption::Text { at, text: floor.clone(), size: TITLE_SIZE, color: TITLE_COLOR, plate: BACKGROUND };
                self.picture.paint_caption(&title, 1.0);
            }
        }
        for caption in scoreboard_captions(&sim.inspector().scoreboard(), self.picture.size()) {
            self.picture.paint_caption(&caption, 1.0);
        }
        self.picture
    }
}
