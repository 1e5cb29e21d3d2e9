//! `--picture`: the end of a run as a PNG with trails, or the whole of it as a GIF.

use std::collections::BTreeMap;
use std::path::Path;

use zaroff_engine::{AgentId, Diagnostic, Figure, Rgba, Sim, Vec2};
use zaroff_stage::{GifFrame, write_gif};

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

/// A long run is speeded up to fit in this many frames, and one or two for its ends.
const MOST_FRAMES: usize = 600;
const FRAMES_PER_SECOND: f64 = 10.0;
/// How long the last frame is held, if it has a banner to read.
const BANNER_SECONDS: f64 = 1.0;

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
            Ok(Self::Movie(Box::new(Movie::new(path, sim, floors)?)))
        } else {
            Err(wrong_extension(path, "a picture's name must end in .png or .gif"))
        }
    }

    pub fn record_tick(&mut self, sim: &Sim) {
        match self {
            Self::Still(still) => still.extend_trails(sim),
            Self::Movie(movie) => movie.add_frame_if_due(sim),
        }
    }

    pub fn finish(self, sim: &Sim) -> Result<(), Diagnostic> {
        match self {
            Self::Still(still) => still.finish(sim),
            Self::Movie(movie) => movie.finish(sim),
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
        let picture =
            canvas.paint_scene(sim, &self.floors, &mut LevelFigures::default(), |floor| self.trails_on(sim, floor));
        self.output.finish_with(&picture.png())
    }
}

pub struct Movie {
    output: Output,
    floors: Vec<String>,
    level: LevelFigures,
    frames: Vec<GifFrame>,
    first_tick: u64,
    /// It doubles whenever there are too many frames.
    ticks_per_frame: u64,
    seconds_per_frame: f64,
}

impl Movie {
    fn new(path: &Path, sim: &Sim, floors: Vec<String>) -> Result<Self, Diagnostic> {
        let ticks_per_frame = (sim.tick_rate() / FRAMES_PER_SECOND).round().max(1.0);
        Ok(Self {
            output: Output::create(path)?,
            floors,
            level: LevelFigures::default(),
            frames: Vec::new(),
            first_tick: sim.tick(),
            ticks_per_frame: ticks_per_frame as u64,
            seconds_per_frame: ticks_per_frame / sim.tick_rate(),
        })
    }

    fn is_due(&self, sim: &Sim) -> bool {
        (sim.tick() - self.first_tick).is_multiple_of(self.ticks_per_frame)
    }

    /// Nobody knows beforehand when a run will end, so it is filmed in real time until that is too long.
    fn add_frame_if_due(&mut self, sim: &Sim) {
        if self.is_due(sim) && self.frames.len() > MOST_FRAMES {
            self.frames = std::mem::take(&mut self.frames).into_iter().step_by(2).collect();
            self.ticks_per_frame *= 2;
        }
        if self.is_due(sim) {
            self.add_frame(sim);
        }
    }

    fn add_frame(&mut self, sim: &Sim) {
        let canvas = Canvas::new(sim, self.floors.len(), MOVIE_SIZE);
        let picture = canvas.paint_scene(sim, &self.floors, &mut self.level, |_| Vec::new());
        self.frames.push(GifFrame::whole(&picture, self.seconds_per_frame));
    }

    fn finish(mut self, sim: &Sim) -> Result<(), Diagnostic> {
        if !self.is_due(sim) {
            self.add_frame(sim);
        }
        if let Some(last) = self.frames.last_mut().filter(|_| sim.inspector().scoreboard().banner.is_some()) {
            last.seconds = BANNER_SECONDS;
        }
        write_gif(self.frames, &mut self.output).map_err(|error| cannot_write(self.output.path(), error))?;
        self.output.finish()
    }
}
