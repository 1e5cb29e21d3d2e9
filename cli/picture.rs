//! `--picture`: the end of a run as a PNG with trails, or the whole of it as a GIF.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use zaroff_engine::{AgentId, Diagnostic, Figure, Rgba, Sim, Vec2};

use crate::canvas::Canvas;
use crate::level_figures::LevelFigures;
use crate::output::{Output, cannot_write, has_extension, wrong_extension};

/// Pixels along the longer side.
const STILL_SIZE: f32 = 1200.0;
const MOVIE_SIZE: f32 = 720.0;

/// With more agents than this, trails would hide everything else.
const MOST_TRAILS: usize = 200;
/// In a longer run, a trail skips ticks.
const MOST_TRAIL_POINTS: u64 = 20_000;
/// Metres.
const TRAIL_WIDTH: f32 = 0.04;
const TRAIL_OPACITY: u8 = 130;
/// A move of more than this share of the world's shorter side is across the seam of a world that wraps, or is a
/// `world:move`. It is left out of the trail.
const LONGEST_TRAIL_STEP: f32 = 0.25;

/// A long run is speeded up to fit in this many frames.
const MOST_FRAMES: u64 = 400;
const FRAMES_PER_SECOND: u16 = 10;
/// How quickly a frame's palette is chosen, from 1 (best) to 30 (quickest).
const PALETTE_SPEED: i32 = 20;

pub enum Picture {
    Still(Still),
    Movie(Box<Movie>),
}

impl Picture {
    pub fn new(path: &Path, sim: &Sim, last_tick: u64) -> Result<Self, Diagnostic> {
        let ticks = last_tick.saturating_sub(sim.tick());
        if has_extension(path, "png") {
            Ok(Self::Still(Still::new(path, ticks)?))
        } else if has_extension(path, "gif") {
            Ok(Self::Movie(Box::new(Movie::new(path, sim, ticks)?)))
        } else {
            Err(wrong_extension(path, "a picture's name must end in .png or .gif"))
        }
    }

    pub fn record_tick(&mut self, sim: &Sim) -> Result<(), Diagnostic> {
        match self {
            Self::Still(still) => still.extend_trails(sim),
            Self::Movie(movie) => movie.add_frame_if_due(sim)?,
        }
        Ok(())
    }

    pub fn finish(self, sim: &Sim) -> Result<(), Diagnostic> {
        match self {
            Self::Still(still) => still.finish(sim),
            Self::Movie(movie) => movie.finish(),
        }
    }
}

pub struct Still {
    output: Output,
    trails: BTreeMap<AgentId, Trail>,
    ticks_per_point: u64,
}

struct Trail {
    color: Rgba,
    points: Vec<Vec2>,
}

impl Still {
    fn new(path: &Path, ticks: u64) -> Result<Self, Diagnostic> {
        let ticks_per_point = ticks / MOST_TRAIL_POINTS + 1;
        Ok(Self { output: Output::create(path)?, trails: BTreeMap::new(), ticks_per_point })
    }

    fn extend_trails(&mut self, sim: &Sim) {
        if !sim.tick().is_multiple_of(self.ticks_per_point) || sim.poses().nth(MOST_TRAILS).is_some() {
            return;
        }
        for pose in sim.poses() {
            let trail = self.trails.entry(pose.id).or_insert(Trail { color: pose.color, points: Vec::new() });
            trail.points.push(pose.position);
        }
    }

    fn finish(self, sim: &Sim) -> Result<(), Diagnostic> {
        let longest_step = sim.size().min_element() * LONGEST_TRAIL_STEP;
        let mut strokes = Vec::new();
        for trail in self.trails.values() {
            let [r, g, b, _] = trail.color;
            for unbroken in trail.points.chunk_by(|from, to| from.distance(*to) < longest_step) {
                strokes.push(Figure::Stroke {
                    points: unbroken.to_vec(),
                    width: TRAIL_WIDTH,
                    color: [r, g, b, TRAIL_OPACITY],
                });
            }
        }
        let pixmap = Canvas::new(sim, STILL_SIZE).paint_scene(sim, LevelFigures::default().of(sim), &strokes);
        let png = pixmap.encode_png().map_err(|error| cannot_write(self.output.path(), error))?;
        self.output.finish_with(&png)
    }
}

pub struct Movie {
    path: PathBuf,
    encoder: gif::Encoder<Output>,
    ticks_per_frame: u64,
    level: LevelFigures,
}

impl Movie {
    fn new(path: &Path, sim: &Sim, ticks: u64) -> Result<Self, Diagnostic> {
        let blank = Canvas::new(sim, MOVIE_SIZE).pixmap;
        let encoder = gif::Encoder::new(Output::create(path)?, blank.width() as u16, blank.height() as u16, &[]);
        let mut encoder = encoder.map_err(|error| cannot_write(path, error))?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(|error| cannot_write(path, error))?;
        let in_real_time = (sim.tick_rate() / f64::from(FRAMES_PER_SECOND)).ceil() as u64;
        let ticks_per_frame = ticks.div_ceil(MOST_FRAMES).max(in_real_time);
        Ok(Self { path: path.to_owned(), encoder, ticks_per_frame, level: LevelFigures::default() })
    }

    fn add_frame_if_due(&mut self, sim: &Sim) -> Result<(), Diagnostic> {
        if !sim.tick().is_multiple_of(self.ticks_per_frame) {
            return Ok(());
        }
        let mut pixmap = Canvas::new(sim, MOVIE_SIZE).paint_scene(sim, self.level.of(sim), &[]);
        let width = pixmap.width() as u16;
        let height = pixmap.height() as u16;
        let mut frame = gif::Frame::from_rgba_speed(width, height, pixmap.data_mut(), PALETTE_SPEED);
        // A GIF counts in hundredths of a second.
        frame.delay = 100 / FRAMES_PER_SECOND;
        self.encoder.write_frame(&frame).map_err(|error| cannot_write(&self.path, error))
    }

    fn finish(self) -> Result<(), Diagnostic> {
        self.encoder.into_inner().map_err(|error| cannot_write(&self.path, error))?.finish()
    }
}
