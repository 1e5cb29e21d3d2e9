//! What `run` writes to files.

use std::io::Write;
use std::path::PathBuf;

use serde_json::json;
use zaroff_engine::{Diagnostic, Entry, Sim};

use crate::output::{Output, as_text, cannot_write};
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
    is_followed: bool,
}

impl Recorder {
    pub fn new(files: &OutputFiles, sim: &Sim, last_tick: u64, is_followed: bool) -> Result<Self, Diagnostic> {
        let create_log = if is_followed { Output::create_in_place } else { Output::create };
        let mut trace = files.trace.as_deref().map(create_log).transpose()?.map(csv::Writer::from_writer);
        if let Some(trace) = &mut trace {
            trace.write_record(TRACE_COLUMNS).map_err(|error| cannot_write(trace.get_ref().path(), error))?;
        }
        Ok(Self {
            trace,
            picture: files.picture.as_deref().map(|path| Picture::new(path, sim, last_tick)).transpose()?,
            events: files.events.as_deref().map(create_log).transpose()?,
            save: files.save.as_deref().map(Output::create).transpose()?,
            learned: files.save_learned.as_deref().map(Output::create).transpose()?,
            roadmap: files.save_roadmap.as_deref().map(Output::create).transpose()?,
            is_followed,
        })
    }

    pub fn record_tick(&mut self, sim: &Sim) -> Result<(), Diagnostic> {
        if let Some(trace) = &mut self.trace {
            write_trace_rows(trace, sim, self.is_followed)
                .map_err(|error| cannot_write(trace.get_ref().path(), error))?;
        }
        if let Some(picture) = &mut self.picture {
            picture.record_tick(sim)?;
        }
        Ok(())
    }

    /// Other entries than events are ignored.
    pub fn record_event(&mut self, entry: &Entry) -> Result<(), Diagnostic> {
        let Some(events) = &mut self.events else { return Ok(()) };
        let Entry::Event { tick, agent, name, data } = entry else { return Ok(()) };
        let line = json!({ "tick": tick, "agent": agent.map(|agent| agent.number()), "name": name, "data": data });
        writeln!(events, "{line}").map_err(|error| cannot_write(events.path(), error))?;
        if self.is_followed {
            events.flush().map_err(|error| cannot_write(events.path(), error))?;
        }
        Ok(())
    }

    /// The save goes first: it is the one file that cannot be made again from the others.
    pub fn finish(self, sim: &Sim) -> Result<(), Diagnostic> {
        if let Some(save) = self.save {
            save.finish_with(&sim.save())?;
        }
        if let Some(learned) = self.learned {
            learned.finish_with(sim.learned().as_bytes())?;
        }
        if let Some(roadmap) = self.roadmap {
            roadmap.finish_with(sim.roadmap().as_bytes())?;
        }
        if let Some(trace) = self.trace {
            let path = trace.get_ref().path().to_owned();
            trace.into_inner().map_err(|error| cannot_write(&path, error))?.finish()?;
        }
        if let Some(events) = self.events {
            events.finish()?;
        }
        if let Some(picture) = self.picture {
            picture.finish(sim)?;
        }
        Ok(())
    }
}

fn write_trace_rows(trace: &mut csv::Writer<Output>, sim: &Sim, is_followed: bool) -> csv::Result<()> {
    for pose in sim.poses() {
        let group = as_text(pose.group);
        let activity = as_text(&sim.activity(pose.id));
        trace.serialize((
            sim.tick(),
            pose.id.number(),
            group,
            pose.position.x,
            pose.position.y,
            pose.heading,
            activity,
        ))?;
    }
    if is_followed {
        trace.flush()?;
    }
    Ok(())
}
