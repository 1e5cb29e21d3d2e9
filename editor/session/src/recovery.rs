//! Keeping unsaved work where it outlives the program.
//!
//! Each window has a file of JSON in one folder, for as long as it has unsaved work, and holds a lock on a file beside
//! that. Work whose lock nobody holds was left by a window that was cut short.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};

use serde::{Deserialize, Serialize};
use zaroff_engine::inspect::Edit;

use crate::disk::{cannot_write, write_bytes};
use crate::location::ScenarioLocation;

/// The scenario that is open, and what has been drawn and tweaked in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnsavedScenario {
    /// Where it is.
    pub location: ScenarioLocation,
    /// To be made to its file.
    pub edits: Vec<Edit>,
    /// That file, before the first of them.
    pub original_text: Option<String>,
}

/// A file that has been typed in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnsavedText {
    /// From the pack's folder.
    pub path: String,
    /// What the typing began from.
    pub original: String,
    /// What it came to.
    pub text: String,
}

/// All that one window has not saved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnsavedWork {
    /// As `pack/scenario`.
    pub name: String,
    /// The drawings and tweaks.
    pub scenario: UnsavedScenario,
    /// The typing.
    pub texts: Vec<UnsavedText>,
}

/// Work that a window left behind. While this is held, no other window is offered it.
pub struct LeftWork {
    /// What was not saved.
    pub work: UnsavedWork,
    path: PathBuf,
    lock: File,
}

impl LeftWork {
    /// All that is in a folder, the latest first. A file that cannot be read is left where it is.
    pub fn all_in(folder: &Path) -> Vec<Self> {
        let mut paths: Vec<PathBuf> = folder.read_dir().into_iter().flatten().flatten().map(|it| it.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
        paths.sort_by_key(|path| path.metadata().and_then(|metadata| metadata.modified()).ok());
        paths.into_iter().rev().filter_map(Self::at).collect()
    }

    fn at(path: PathBuf) -> Option<Self> {
        let lock = File::create(path.with_extension("lock")).ok()?;
        lock.try_lock().ok()?;
        Some(Self { work: serde_json::from_slice(&std::fs::read(&path).ok()?).ok()?, path, lock })
    }

    /// Deletes it, once it has been restored or is not wanted.
    pub fn discard(self) {
        drop(self.lock);
        remove_files(&self.path);
    }
}

/// If they cannot be removed, the worst that comes of it is that the work is offered again.
fn remove_files(path: &Path) {
    let _ = std::fs::remove_file(path);
    let _ = std::fs::remove_file(path.with_extension("lock"));
}

/// Keeps one window's unsaved work on disk. It writes on a thread of its own, so that typing never waits for the disk.
pub struct Keeper {
    last_kept: Option<UnsavedWork>,
    to_writer: Sender<Option<UnsavedWork>>,
    /// One for each that was sent.
    outcomes: Receiver<Result<(), String>>,
    /// How many outcomes are still to come.
    pending: usize,
    failure: Option<String>,
}

impl Keeper {
    /// It touches the folder only once there is something to keep.
    pub fn new(folder: PathBuf) -> Self {
        let (to_writer, inbox) = mpsc::channel();
        let (report, outcomes) = mpsc::channel();
        std::thread::spawn(move || {
            let mut file = None;
            while let Ok(first) = inbox.recv() {
                let mut waiting: Vec<Option<UnsavedWork>> = std::iter::once(first).chain(inbox.try_iter()).collect();
                let count = waiting.len();
                let outcome = write_or_remove(&folder, &mut file, waiting.pop().flatten());
                for _ in 0..count {
                    let _ = report.send(outcome.clone());
                }
            }
        });
        Self { last_kept: None, to_writer, outcomes, pending: 0, failure: None }
    }

    /// With `None`, there is nothing unsaved. Returns why an earlier write failed, if one has.
    pub fn keep(&mut self, work: Option<UnsavedWork>) -> Option<String> {
        if work != self.last_kept {
            self.to_writer.send(work.clone()).expect("the writer has not panicked");
            self.pending += 1;
            self.last_kept = work;
        }
        while let Ok(outcome) = self.outcomes.try_recv() {
            self.count_in(outcome);
        }
        self.failure.take()
    }

    /// Waits for the disk, and returns whether all is on it.
    pub fn wait(&mut self) -> bool {
        while self.pending > 0 {
            let outcome = self.outcomes.recv().expect("the writer has not panicked");
            self.count_in(outcome);
        }
        self.failure.is_none()
    }

    fn count_in(&mut self, outcome: Result<(), String>) {
        self.pending -= 1;
        self.failure = outcome.err();
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        self.wait();
    }
}

struct KeptFile {
    path: PathBuf,
    _lock: File,
}

impl KeptFile {
    fn create(folder: &Path) -> std::io::Result<Self> {
        std::fs::create_dir_all(folder)?;
        let (lock, path) = tempfile::Builder::new().prefix("work-").suffix(".lock").tempfile_in(folder)?.keep()?;
        lock.lock()?;
        Ok(Self { path: path.with_extension("json"), _lock: lock })
    }
}

fn write_or_remove(folder: &Path, file: &mut Option<KeptFile>, work: Option<UnsavedWork>) -> Result<(), String> {
    let Some(work) = work else {
        if let Some(path) = file.take().map(|file| file.path) {
            remove_files(&path);
        }
        return Ok(());
    };
    let file = match file {
        Some(file) => file,
        None => file.insert(KeptFile::create(folder).map_err(|error| cannot_write(folder, &error))?),
    };
    write_bytes(&file.path, &serde_json::to_vec(&work).map_err(|error| error.to_string())?)
}
