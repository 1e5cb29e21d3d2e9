//! What `run` writes to files. An output that fails is given up, and the run and the other outputs go on.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::json;
use zaroff_engine::{Diagnostic, Entry, Sim};
use zaroff_stage::Animation;
use zaroff_trials::as_text;

use crate::console;
use crate::output::{FlaggedPath, Output, cannot_write, check_distinct, has_extension, wrong_extension};
use crate::picture::Picture;

const TRACE_COLUMNS: [&str; 7] = ["tick", "agent", "group", "x", "y", "heading", "activity"];

#[derive(clap::Args)]
pub struct OutputFiles {
    /// Write every agent's position and activity at every tick
    #[arg(long, value_name = "FILE.csv")]
    trace: Option<PathBuf>,
    /// Write what agents emit, a JSON object a line
    #[arg(long, value_name = "FILE.jsonl")]
    events: Option<PathBuf>,
    /// Draw the end of the run with everyone's trail, or the whole run as a GIF
    #[arg(long, value_name = "FILE.png|gif")]
    picture: Option<PathBuf>,
    /// Draw only this floor in the picture, and not all of them
    #[arg(long, value_name = "NAME", requires = "picture")]
    floor: Option<String>,
    /// Write the level and the moving figures as glTF, for Blender or a game engine
    #[arg(long, value_name = "FILE.glb")]
    animation: Option<PathBuf>,
    /// Save the state at the end, for --load
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write what the repertoires have learned, for a scenario's `learned`
    #[arg(long, value_name = "FILE.toml")]
    save_learned: Option<PathBuf>,
    /// Write the roadmap, to edit and load with `roadmap.file`
    #[arg(long, value_name = "FILE.toml")]
    save_roadmap: Option<PathBuf>,
}

impl OutputFiles {
    /// Finds a bad path before any file is touched. `load` is the save that the run starts from, which only a new save
    /// may replace.
    pub fn check(&self, load: &Option<PathBuf>) -> Result<(), Diagnostic> {
        let others = [
            ("--trace", &self.trace),
            ("--events", &self.events),
            ("--picture", &self.picture),
            ("--animation", &self.animation),
            ("--save-learned", &self.save_learned),
            ("--save-roadmap", &self.save_roadmap),
        ];
        if let Some(path) = self.animation.as_ref().filter(|path| !has_extension(path, "glb")) {
            return Err(wrong_extension(path, "an animation's name must end in .glb; for a GIF, use --picture"));
        }
        let outputs = FlaggedPath::given(others.into_iter().chain([("--save", &self.save)]));
        check_distinct(&outputs)?;
        check_distinct(&FlaggedPath::given(others.into_iter().chain([("--load", load)])))?;
        outputs.iter().try_for_each(|output| Output::check(output.path))
    }
}

pub struct Recorder {
    trace: Option<csv::Writer<Output>>,
    /// Whether the trace has a last column `floor`. It is settled at the start, whatever a reload does.
    traces_floors: bool,
    events: Option<Output>,
    picture: Option<Picture>,
    animation: Option<AnimationFile>,
    save: Option<Output>,
    learned: Option<Output>,
    roadmap: Option<Output>,
    /// Whether another program may be following the trace and the events as they are written.
    is_followed: bool,
    has_failed: bool,
}

struct AnimationFile {
    output: Output,
    animation: Animation,
}

impl AnimationFile {
    fn create(path: &Path) -> Result<Self, Diagnostic> {
        Ok(Self { output: Output::create(path)?, animation: Animation::default() })
    }

    fn finish(self) -> Result<(), Diagnostic> {
        if let Some(shortfall) = self.animation.shortfall() {
            console::notice(shortfall);
        }
        self.output.finish_with(&self.animation.into_glb())
    }
}

impl Recorder {
    pub fn new(files: &OutputFiles, sim: &Sim, last_tick: u64, is_followed: bool) -> Result<Self, Diagnostic> {
        let create_log = if is_followed { Output::create_in_place } else { Output::create };
        // The picture goes first, since its name may yet be refused and a followed log is emptied as it is opened.
        let picture = files
            .picture
            .as_deref()
            .map(|path| Picture::new(path, sim, last_tick, files.floor.as_deref()))
            .transpose()?;
        let mut trace = files.trace.as_deref().map(create_log).transpose()?.map(csv::Writer::from_writer);
        let traces_floors = sim.floors().count() > 1;
        if let Some(trace) = &mut trace {
            trace
                .write_record(TRACE_COLUMNS.into_iter().chain(traces_floors.then_some("floor")))
                .map_err(|error| cannot_write(trace.get_ref().path(), error))?;
        }
        Ok(Self {
            trace,
            traces_floors,
            picture,
            animation: files.animation.as_deref().map(AnimationFile::create).transpose()?,
            events: files.events.as_deref().map(create_log).transpose()?,
            save: files.save.as_deref().map(Output::create).transpose()?,
            learned: files.save_learned.as_deref().map(Output::create).transpose()?,
            roadmap: files.save_roadmap.as_deref().map(Output::create).transpose()?,
            is_followed,
            has_failed: false,
        })
    }

    pub fn record_tick(&mut self, sim: &Sim) {
        self.has_failed |= !write_or_give_up(&mut self.trace, |trace| {
            write_trace_rows(trace, sim, self.traces_floors, self.is_followed)
                .map_err(|error| cannot_write(trace.get_ref().path(), error))
        });
        if let Some(picture) = &mut self.picture {
            picture.record_tick(sim);
        }
        if let Some(file) = &mut self.animation {
            file.animation.record(sim);
        }
    }

    /// Other entries than events are ignored.
    pub fn record_event(&mut self, entry: &Entry) {
        let Entry::Event { tick, agent, name, data } = entry else { return };
        self.has_failed |= !write_or_give_up(&mut self.events, |events| {
            let line = json!({ "tick": tick, "agent": agent.map(|agent| agent.number()), "name": name, "data": data });
            let written =
                writeln!(events, "{line}").and_then(|()| if self.is_followed { events.flush() } else { Ok(()) });
            written.map_err(|error| cannot_write(events.path(), error))
        });
    }

    /// Returns whether every file was written. The save goes first, in case the disk fills up: it is the one file that
    /// cannot be made again from the others.
    pub fn finish(self, sim: &Sim) -> bool {
        let results = [
            self.save.map(|save| save.finish_with(&sim.save())),
            self.learned.map(|learned| learned.finish_with(sim.learned().as_bytes())),
            self.roadmap.map(|roadmap| roadmap.finish_with(sim.roadmap().as_bytes())),
            self.trace.map(finish_trace),
            self.events.map(Output::finish),
            self.picture.map(|picture| picture.finish(sim)),
            self.animation.map(AnimationFile::finish),
        ];
        let problems: Vec<Diagnostic> = results.into_iter().flatten().filter_map(Result::err).collect();
        console::problems(&problems);
        problems.is_empty() && !self.has_failed
    }
}

/// Returns false if the output failed now. It is then reported and dropped, which frees the room that its draft took.
fn write_or_give_up<T>(output: &mut Option<T>, write: impl FnOnce(&mut T) -> Result<(), Diagnostic>) -> bool {
    let Some(Err(problem)) = output.as_mut().map(write) else { return true };
    console::problem(&problem);
    *output = None;
    false
}

fn finish_trace(trace: csv::Writer<Output>) -> Result<(), Diagnostic> {
    let path = trace.get_ref().path().to_owned();
    trace.into_inner().map_err(|error| cannot_write(&path, error))?.finish()
}

fn write_trace_rows(
    trace: &mut csv::Writer<Output>,
    sim: &Sim,
    has_floors: bool,
    is_followed: bool,
) -> csv::Result<()> {
    for pose in sim.poses() {
        let group = as_text(pose.group);
        let activity = as_text(&sim.activity(pose.id));
        let row = (sim.tick(), pose.id.number(), group, pose.position.x, pose.position.y, pose.heading, activity);
        if has_floors { trace.serialize((row, as_text(pose.floor))) } else { trace.serialize(row) }?;
    }
    if is_followed {
        trace.flush()?;
    }
    Ok(())
}
