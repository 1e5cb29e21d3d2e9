//! Whoever is told all that is done to a run: a recording, and any windows.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use zaroff_engine::inspect::Sources;
use zaroff_engine::{Code, Diagnostic, Project, Sim};

use crate::answers::AnswerLog;
use crate::attach::Client;
use crate::stream::{self, Beginning, Entry, PackChange, Request, VERSION};

const MOST_WINDOWS: usize = 4;

struct Recording {
    path: PathBuf,
    file: File,
}

#[derive(Default)]
pub struct Witnesses {
    pub answers: AnswerLog,
    recording: Option<Recording>,
    windows: Vec<Client>,
    /// Why the recording has stopped, until the game has been told.
    pub failure: Option<Diagnostic>,
}

fn cannot_record(path: &Path, error: &io::Error) -> Diagnostic {
    let message = format!("the recording cannot be written: {error}");
    Diagnostic::in_file(path.display(), 0, message).with_code(Code::UnreadableFile)
}

pub fn sources(sim: &Sim) -> &Arc<Sources> {
    sim.inspector().sources().expect("a game's project is hosted")
}

impl Witnesses {
    pub fn are_there(&self) -> bool {
        self.recording.is_some() || !self.windows.is_empty()
    }

    pub fn window_count(&self) -> usize {
        self.windows.len()
    }

    /// All that a new witness needs to know of the run as it is now.
    fn opening(&self, sim: &Sim, project: &Project, folder: Option<PathBuf>) -> Vec<u8> {
        let beginning = Beginning {
            version: VERSION.into(),
            name: project.name().split('/').next().unwrap_or_default().into(),
            folder,
            pack: PackChange::between(&Sources::default(), sources(sim)),
            save: sim.save().into(),
        };
        let entries = [Entry::Beginning(beginning), Entry::Answers(self.answers.of_this_tick())];
        [stream::header(), entries.iter().flat_map(stream::encode).collect()].concat()
    }

    pub fn record(&mut self, path: &Path, sim: &Sim, project: &Project) -> Result<(), Diagnostic> {
        let mut file = File::create(path).map_err(|error| cannot_record(path, &error))?;
        file.write_all(&self.opening(sim, project, None)).map_err(|error| cannot_record(path, &error))?;
        self.recording = Some(Recording { path: path.to_owned(), file });
        Ok(())
    }

    pub fn stop_recording(&mut self) {
        self.recording = None;
    }

    /// It takes the place of the oldest window, if there are too many.
    pub fn admit(&mut self, window: Client, sim: &Sim, project: &Project) {
        let folder =
            project.editing().folder().and_then(|folder| std::path::absolute(Path::new(".").join(folder)).ok());
        // The folder goes as text, and without it the window can still show the files.
        let folder = folder.filter(|folder| folder.to_str().is_some());
        if self.windows.len() == MOST_WINDOWS {
            self.windows.remove(0);
        }
        if window.send(&self.opening(sim, project, folder).into()) {
            self.windows.push(window);
        }
    }

    /// One request of each window, so that none can take up the game's frame.
    pub fn take_requests(&self) -> Vec<Request> {
        self.windows.iter().filter_map(Client::next_request).collect()
    }

    /// Tells of something that has just been done. The entry is made only if there is anyone to tell.
    pub fn tell(&mut self, entry: impl FnOnce() -> Entry) {
        let answers = self.answers.take();
        if !self.are_there() {
            return;
        }
        let answers = (!answers.is_empty()).then_some(Entry::Answers(answers));
        let bytes: Arc<[u8]> = Vec::from_iter(answers.iter().chain([&entry()]).map(stream::encode)).concat().into();
        self.windows.retain(|window| window.send(&bytes));
        // Nothing is kept back in a buffer, so a crash loses at most this entry.
        if let Some(recording) = &mut self.recording
            && let Err(error) = recording.file.write_all(&bytes)
        {
            self.failure = Some(cannot_record(&recording.path, &error));
            self.recording = None;
        }
    }
}
