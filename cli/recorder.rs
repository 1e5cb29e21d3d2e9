//! What `run` writes to files.

use std::io::Write;
use std::path::PathBuf;

use serde_json::json;
use zaroff_engine::{Diagnostic, Entry, Sim};

use crate::output::{Output, as_text, cannot_write};
use crate::picture::Picture;

#[derive(clap::Args)]
pub struct Files {
    /// Write every agent's position and activity at every tick
    #[arg(long, value_name = "FILE.csv")]
    trace: Option<PathBuf>,
    /// Write what agents emit, a JSON object a line
    #[arg(long, value_name = "FILE.jsonl")]
    events: Option<PathBuf>,
    /// Draw the end of the run with everyone's trail, or the whole run as an animation
    #[arg(long, value_name = "FILE.png|gif")]
    picture: Option<PathBuf>,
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

pub struct Recorder {
    trace: Option<csv::Writer<Output>>,
    events: Option<Output>,
    picture: Option<Picture>,
    save: Option<Output>,
    learned: Option<Output>,
    roadmap: Option<Output>,
    /// Whether another program may be following the trace and the events as they are written.
    live: bool,
}

impl Recorder {
    pub fn new(files: &Files, sim: &Sim, last_tick: u64, live: bool) -> Result<Self, Diagnostic> {
        let create =
            |path: &Option<PathBuf>, live: bool| path.as_ref().map(|path| Output::create(path, live)).transpose();
        let mut trace = create(&files.trace, live)?.map(csv::Writer::from_writer);
        if let Some(trace) = &mut trace {
            let header = ["tick", "agent", "group", "x", "y", "heading", "activity"];
            trace.write_record(header).map_err(|error| cannot_write(trace.get_ref().path(), error))?;
        }
        let picture = files.picture.as_ref().map(|path| Picture::new(path, sim, last_tick)).transpose()?;
        Ok(Self {
            trace,
            events: create(&files.events, live)?,
            picture,
            save: create(&files.save, false)?,
            learned: create(&files.save_learned, false)?,
            roadmap: create(&files.save_roadmap, false)?,
            live,
        })
    }

    pub fn tick(&mut self, sim: &Sim) -> Result<(), Diagnostic> {
        if let Some(trace) = &mut self.trace {
            let written = sim.poses().try_for_each(|pose| {
                let (x, y, activity) = (pose.position.x, pose.position.y, as_text(&sim.activity(pose.id)));
                trace.serialize((sim.tick(), pose.id.number(), as_text(pose.group), x, y, pose.heading, activity))
            });
            let flushed = written.and_then(|()| if self.live { Ok(trace.flush()?) } else { Ok(()) });
            flushed.map_err(|error| cannot_write(trace.get_ref().path(), error))?;
        }
        self.picture.as_mut().map_or(Ok(()), |picture| picture.tick(sim))
    }

    pub fn event(&mut self, entry: &Entry) -> Result<(), Diagnostic> {
        let (Some(events), Entry::Event { tick, agent, name, data }) = (&mut self.events, entry) else { return Ok(()) };
        let line = json!({ "tick": tick, "agent": agent.map(|agent| agent.number()), "name": name, "data": data });
        let written = writeln!(events, "{line}").and_then(|()| if self.live { events.flush() } else { Ok(()) });
        written.map_err(|error| cannot_write(events.path(), error))
    }

    /// The save goes first: it is the one that cannot be made again from the others.
    pub fn finish(self, sim: &Sim) -> Result<(), Diagnostic> {
        self.save.map_or(Ok(()), |save| save.finish_with(&sim.save()))?;
        self.learned.map_or(Ok(()), |file| file.finish_with(sim.learned().as_bytes()))?;
        self.roadmap.map_or(Ok(()), |file| file.finish_with(sim.roadmap().as_bytes()))?;
        if let Some(trace) = self.trace {
            let path = trace.get_ref().path().to_owned();
            trace.into_inner().map_err(|error| cannot_write(&path, error))?.finish()?;
        }
        self.events.map_or(Ok(()), Output::finish)?;
        self.picture.map_or(Ok(()), |picture| picture.finish(sim))
    }
}
