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
    /// It shows `only_floor` or, with none, every floor.
    pub fn new(path: &Path, sim: &Sim, last_tick: u64, only_floor: Option<&str>) -> Result<Self, Diagnostic> {
        let is_wanted = |floor: &&str| only_floor.is_none_or(|only| only == *floor);
        let floors: Vec<String> = sim.floors().filter(is_wanted).map(str::to_owned).collect();
        if let Some(floor) = only_floor.filter(|_| floors.is_empty()) {
            let known = sim.floors().collect::<Vec<_>>().join(", ");
            return Err(Diagnostic::error(format!(
                "there is no floor `{floor}` for --floor; expected one of: {known}"
            )));
        }
        let ticks = last_tick.saturating_sub(sim.tick());
        if has_extension(path, "png") {
            Ok(Self::Still(Still::new(path, floors, ticks)?))
        } else if has_extension(path, "gif") {
            Ok(Self::Movie(Box::new(Movie::new(path, sim, floors, ticks)?)))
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
    floors: Vec<String>,
    trails: BTreeMap<AgentId, Trail>,
    ticks_per_point: u64,
}

struct Trail {
    color: Rgba,
    points: Vec<TrailPoint>,
}

struct TrailPoint {
    position: Vec2,
    /// Its index among the floors that are shown.
    floor: Option<usize>,
}

impl Still {
    fn new(path: &Path, floors: Vec<String>, ticks: u64) -> Result<Self, Diagnostic> {
        let ticks_per_point = ticks / MOST_TRAIL_POINTS + 1;
        Ok(Self { output: Output::create(path)?, floors, trails: BTreeMap::new(), ticks_per_point })
    }

    fn extend_trails(&mut self, sim: &Sim) {
        if !sim.tick().is_multiple_of(self.ticks_per_point) || sim.poses().nth(MOST_TRAILS).is_some() {
            return;
        }
        for pose in sim.poses() {
            let trail = self.trails.entry(pose.id).or_insert(Trail { color: pose.color, points: Vec::new() });
            let floor = self.floors.iter().position(|floor| floor == pose.floor);
            trail.points.push(TrailPoint { position: pose.position, floor });
        }
    }

    fn trails_on(&self, sim: &Sim, floor: &str) -> Vec<Figure> {
        let longest_step = sim.size().min_element() * LONGEST_TRAIL_STEP;
        let floor = self.floors.iter().position(|other| other == floor);
        let is_step = |from: &TrailPoint, to: &TrailPoint| {
            from.floor == to.floor && from.position.distance(to.position) < longest_step
        };
        let mut strokes = Vec::new();
        for trail in self.trails.values() {
            let [r, g, b, _] = trail.color;
            for unbroken in trail.points.chunk_by(is_step).filter(|unbroken| unbroken[0].floor == floor) {
                let points = unbroken.iter().map(|point| point.position).collect();
                strokes.push(Figure::Stroke { points, width: TRAIL_WIDTH, color: [r, g, b, TRAIL_OPACITY] });
            }
        }
        strokes
    }

    fn finish(self, sim: &Sim) -> Result<(), Diagnostic> {
        let canvas = Canvas::new(sim, self.floors.len(), STILL_SIZE);
        let pixmap =
            canvas.paint_scene(sim, &self.floors, &mut LevelFigures::default(), |floor| self.trails_on(sim, floor));
        let png = pixmap.encode_png().map_err(|error| cannot_write(self.output.path(), error))?;
        self.output.finish_with(&png)
    }
}

pub struct Movie {
    path: PathBuf,
    encoder: gif::Encoder<Output>,
    floors: Vec<String>,
    ticks_per_frame: u64,
    level: LevelFigures,
}

impl Movie {
    fn new(path: &Path, sim: &Sim, floors: Vec<String>, ticks: u64) -> Result<Self, Diagnostic> {
        let blank = Canvas::new(sim, floors.len(), MOVIE_SIZE).pixmap;
        let encoder = gif::Encoder::new(Output::create(path)?, blank.width() as u16, blank.height() as u16, &[]);
        let mut encoder = encoder.map_err(|error| cannot_write(path, error))?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(|error| cannot_write(path, error))?;
        let in_real_time = (sim.tick_rate() / f64::from(FRAMES_PER_SECOND)).ceil() as u64;
        let ticks_per_frame = ticks.div_ceil(MOST_FRAMES).max(in_real_time);
        Ok(Self { path: path.to_owned(), encoder, floors, ticks_per_frame, level: LevelFigures::default() })
    }

    fn add_frame_if_due(&mut self, sim: &Sim) -> Result<(), Diagnostic> {
        if !sim.tick().is_multiple_of(self.ticks_per_frame) {
            return Ok(());
        }
        let canvas = Canvas::new(sim, self.floors.len(), MOVIE_SIZE);
        let mut pixmap = canvas.paint_scene(sim, &self.floors, &mut self.level, |_| Vec::new());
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
