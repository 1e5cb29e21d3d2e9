//! `--picture`: the engine's figures, painted without a window.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use tiny_skia::{FillRule, LineCap, LineJoin, PathBuilder, Pixmap, Stroke, Transform};
use zaroff_engine::{AgentId, Diagnostic, Figure, Rgba, Sim, Vec2, View};

use crate::level_figures::LevelFigures;
use crate::output::{Output, cannot_write};
use crate::paint::{paint, text_width, write};

/// Pixels along the longer side.
const STILL_SIZE: f32 = 1200.0;
const MOVIE_SIZE: f32 = 720.0;
const MARGIN: f32 = 10.0;
/// A long run is speeded up to fit in this many frames.
const MOST_FRAMES: u64 = 400;
/// With more agents than this, trails would hide everything else.
const MOST_TRAILS: usize = 200;

pub enum Picture {
    Still { output: Output, trails: BTreeMap<AgentId, (Rgba, Vec<Vec2>)>, every: u64 },
    Movie { path: PathBuf, encoder: Box<gif::Encoder<Output>>, every: u64, level: LevelFigures },
}

impl Picture {
    pub fn new(path: &Path, sim: &Sim, last_tick: u64) -> Result<Self, Diagnostic> {
        let ticks = last_tick.saturating_sub(sim.tick());
        match path.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
            Some("png") => Ok(Self::Still {
                output: Output::create(path, false)?,
                trails: BTreeMap::new(),
                every: ticks / 20_000 + 1,
            }),
            Some("gif") => {
                let canvas = Canvas::new(sim, MOVIE_SIZE).pixmap;
                let encoder =
                    gif::Encoder::new(Output::create(path, false)?, canvas.width() as u16, canvas.height() as u16, &[]);
                let mut encoder = encoder.map_err(|error| cannot_write(path, error))?;
                encoder.set_repeat(gif::Repeat::Infinite).map_err(|error| cannot_write(path, error))?;
                let every = ticks.div_ceil(MOST_FRAMES).max((sim.tick_rate() / 10.0).ceil() as u64);
                Ok(Self::Movie {
                    path: path.to_owned(),
                    encoder: Box::new(encoder),
                    every,
                    level: LevelFigures::default(),
                })
            }
            _ => Err(Diagnostic::in_file(path.display(), 0, "a picture's name must end in .png or .gif")),
        }
    }

    pub fn tick(&mut self, sim: &Sim) -> Result<(), Diagnostic> {
        match self {
            Self::Still { trails, every, .. }
                if sim.tick().is_multiple_of(*every) && sim.poses().nth(MOST_TRAILS).is_none() =>
            {
                sim.poses()
                    .for_each(|pose| trails.entry(pose.id).or_insert((pose.color, Vec::new())).1.push(pose.position));
            }
            Self::Movie { path, encoder, every, level } if sim.tick().is_multiple_of(*every) => {
                let mut pixmap = Canvas::new(sim, MOVIE_SIZE).scene(sim, level.of(sim), &[]);
                let mut frame =
                    gif::Frame::from_rgba_speed(pixmap.width() as u16, pixmap.height() as u16, pixmap.data_mut(), 20);
                frame.delay = 10;
                encoder.write_frame(&frame).map_err(|error| cannot_write(path, error))?;
            }
            _ => {}
        }
        Ok(())
    }

    pub fn finish(self, sim: &Sim) -> Result<(), Diagnostic> {
        match self {
            Self::Still { output, trails, .. } => {
                // A jump is a seam of the torus or a `world:move`, and is not drawn.
                let jump = sim.size().min_element() / 4.0;
                let strokes = trails.values().flat_map(|&([r, g, b, _], ref points)| {
                    let runs = points.chunk_by(move |a, b| a.distance(*b) < jump);
                    runs.map(move |run| Figure::Stroke { points: run.to_vec(), width: 0.04, color: [r, g, b, 130] })
                });
                let png = Canvas::new(sim, STILL_SIZE)
                    .scene(sim, &sim.level_figures(false), &strokes.collect::<Vec<_>>())
                    .encode_png();
                let png = png.map_err(|error| cannot_write(output.path(), error))?;
                output.finish_with(&png)
            }
            Self::Movie { path, encoder, .. } => {
                encoder.into_inner().map_err(|error| cannot_write(&path, error))?.finish()
            }
        }
    }
}

struct Canvas {
    pixmap: Pixmap,
    /// Pixels a metre.
    scale: f32,
}

impl Canvas {
    fn new(sim: &Sim, longest: f32) -> Self {
        let scale = (longest - 2.0 * MARGIN) / sim.size().max_element();
        let size = (sim.size() * scale + 2.0 * MARGIN).round();
        let mut pixmap = Pixmap::new(size.x as u32, size.y as u32).expect("a picture is at least its margins wide");
        pixmap.fill(tiny_skia::Color::from_rgba8(18, 20, 25, 255));
        Self { pixmap, scale }
    }

    fn scene(mut self, sim: &Sim, level: &[Figure], trails: &[Figure]) -> Pixmap {
        let mut view = View::default();
        view.pixel = 1.0 / self.scale;
        level.iter().chain(trails).chain(&sim.figures(&view)).for_each(|figure| self.draw(figure));
        self.pixmap
    }

    fn path(&self, runs: &[Vec<Vec2>]) -> Option<tiny_skia::Path> {
        let mut builder = PathBuilder::new();
        for run in runs {
            for (index, point) in run.iter().map(|&point| point * self.scale + MARGIN).enumerate() {
                if index == 0 { builder.move_to(point.x, point.y) } else { builder.line_to(point.x, point.y) }
            }
        }
        builder.finish()
    }

    fn fill(&mut self, outlines: &[Vec<Vec2>], color: Rgba) {
        if let Some(path) = self.path(outlines) {
            self.pixmap.fill_path(&path, &paint(color), FillRule::EvenOdd, Transform::identity(), None);
        }
    }

    fn draw(&mut self, figure: &Figure) {
        match figure {
            Figure::Area { outlines, color, .. } => self.fill(outlines, *color),
            Figure::Convex { points, color } => self.fill(std::slice::from_ref(points), *color),
            Figure::Darts(darts) => darts.iter().for_each(|dart| self.fill(&[dart.points.into()], dart.color)),
            Figure::Stroke { points, width, color } => {
                let stroke = Stroke {
                    width: (width * self.scale).max(1.0),
                    line_cap: LineCap::Round,
                    line_join: LineJoin::Round,
                    ..Stroke::default()
                };
                if let Some(path) = self.path(std::slice::from_ref(points)) {
                    self.pixmap.stroke_path(&path, &paint(*color), &stroke, Transform::identity(), None);
                }
            }
            Figure::Label { at, text, color } => {
                write(&mut self.pixmap, *at * self.scale + MARGIN - Vec2::X * text_width(text) / 2.0, text, *color)
            }
            _ => {}
        }
    }
}
