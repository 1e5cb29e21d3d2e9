//! Waking up when files may have changed.
//!
//! Folders are watched rather than files, since many editors write a file by replacing it. Some changes send no event:
//! those on a network disk, and the replacing or relinking of a pack's folder. So a slow poll runs behind the events.
//! Either is only a hint: `FileReader::changes` decides by the contents, so swap files and `touch` cause no reload.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::disk::real_path;
use super::layout::{is_archive, is_level, is_level_part, is_script, is_toml};
use super::paths::is_litter;

/// An edit is over when its folder has been quiet this long, so that a half-written file is not loaded.
const QUIET_TIME: Duration = Duration::from_millis(80);
/// After this many events in a row the wait for quiet ends, or a busy folder would put off every reload.
const MOST_EVENTS_AWAITED: usize = 200;
const POLL_INTERVAL: Duration = Duration::from_millis(250);
/// Some disks keep times to 2 s only, so a second edit within that may leave no trace. The contents are looked at again
/// this many polls after a change.
const POLLS_TO_SECOND_LOOK: u32 = 9;

#[derive(Default)]
pub struct WatchedPaths {
    pub files: BTreeSet<PathBuf>,
    pub folders: BTreeSet<PathBuf>,
}

pub struct Watcher {
    /// `None` if the system has no more watchers to give, which leaves the poll.
    events: Option<RecommendedWatcher>,
    /// The real folders that send events.
    folders: BTreeSet<PathBuf>,
    shared: Arc<Shared>,
    /// The thread ends when this is dropped.
    _sender: Sender<()>,
}

#[derive(Default)]
struct Shared {
    paths: Mutex<Arc<WatchedPaths>>,
    may_have_changed: AtomicBool,
}

impl Default for Watcher {
    fn default() -> Self {
        let (sender, receiver) = mpsc::channel();
        let event_sender = sender.clone();
        let on_event = move |event: notify::Result<Event>| {
            if event_matters(event) {
                let _ = event_sender.send(());
            }
        };
        let events = RecommendedWatcher::new(on_event, Config::default().with_event_kinds(EventKindMask::CORE)).ok();
        let shared = Arc::new(Shared::default());
        let threads_share = shared.clone();
        std::thread::spawn(move || wait_for_changes(&receiver, &threads_share));
        Self { events, folders: BTreeSet::new(), shared, _sender: sender }
    }
}

impl Watcher {
    /// Watches exactly these paths. A folder that was made again needs a new watch, so each is asked for anew.
    pub fn watch(&mut self, paths: WatchedPaths) {
        let folders = paths.real_folders();
        if let Some(events) = &mut self.events {
            // A folder may have gone, or the system may refuse it. The poll covers both.
            for unwanted in self.folders.difference(&folders) {
                let _ = events.unwatch(unwanted);
            }
            for folder in &folders {
                let _ = events.watch(folder, RecursiveMode::NonRecursive);
            }
        }
        self.folders = folders;
        *self.shared.paths.lock().expect("nothing panics with it held") = Arc::new(paths);
    }

    pub fn may_have_changed(&self) -> bool {
        self.shared.may_have_changed.load(Ordering::Acquire)
    }

    /// Whether a file may have changed since the last call.
    pub fn take_may_have_changed(&self) -> bool {
        self.shared.may_have_changed.swap(false, Ordering::Acquire)
    }
}

impl WatchedPaths {
    fn real_folders(&self) -> BTreeSet<PathBuf> {
        let mut folders: Vec<PathBuf> = self.folders.iter().cloned().collect();
        for file in &self.files {
            folders.extend(file.parent().map(Path::to_owned));
            // A file may be a link to one elsewhere, which is the one that an editor then writes.
            if let Ok(real_file) = file.canonicalize() {
                folders.extend(real_file.parent().map(Path::to_owned));
            }
        }
        // A folder that does not exist yet will appear in the nearest one that does.
        let nearest_existing = |folder: PathBuf| folder.ancestors().find_map(|folder| real_path(folder).ok());
        folders.into_iter().filter_map(nearest_existing).collect()
    }

    /// What can be told of each path without reading the files. A path that is new to the list counts as a difference,
    /// since it may have been written between being read and being watched.
    fn stamps(&self) -> BTreeMap<PathBuf, String> {
        let files = self.files.iter().map(|file| (file.clone(), stamp_of_file(file)));
        files.chain(self.folders.iter().map(|folder| (folder.clone(), stamp_of_folder(folder)))).collect()
    }
}

fn stamp_of_file(file: &Path) -> String {
    let Ok(metadata) = file.metadata() else { return String::new() };
    // A copy that keeps its original's time still has a later time of change, or another number.
    #[cfg(unix)]
    let identity = {
        use std::os::unix::fs::MetadataExt;
        [metadata.ino() as i64, metadata.ctime(), metadata.ctime_nsec()]
    };
    #[cfg(not(unix))]
    let identity = metadata.created().ok();
    format!("{} {:?} {identity:?}", metadata.len(), metadata.modified().ok())
}

/// A folder's own time moves with every file that anything writes there, so its listing stands for it.
fn stamp_of_folder(folder: &Path) -> String {
    let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
    let names: BTreeSet<PathBuf> = entries.map(|entry| entry.path()).filter(|path| path_matters(path)).collect();
    format!("{names:?}")
}

fn wait_for_changes(events: &Receiver<()>, shared: &Shared) {
    let paths = || shared.paths.lock().expect("nothing panics with it held").clone();
    let look = || paths().stamps();
    let mut stamps = BTreeMap::new();
    let mut polls_since_change = u32::MAX;
    loop {
        let has_event = match events.recv_timeout(POLL_INTERVAL) {
            Err(RecvTimeoutError::Disconnected) => return,
            received => received.is_ok(),
        };
        polls_since_change = polls_since_change.saturating_add(1);
        if has_event || look() != stamps {
            wait_for_quiet(events);
            stamps = look();
            polls_since_change = 0;
        }
        if polls_since_change == 0 || polls_since_change == POLLS_TO_SECOND_LOOK {
            shared.may_have_changed.store(true, Ordering::Release);
        }
    }
}

fn event_matters(event: notify::Result<Event>) -> bool {
    // After an error or an overflow anything may have changed.
    let Ok(event) = event else { return true };
    event.need_rescan() || event.paths.iter().any(|path| path_matters(path))
}

/// Whether a pack could read a path. One with no extension may be a folder that has gone.
fn path_matters(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_read = [is_script, is_toml, is_archive, is_level, is_level_part].iter().any(|is_kind| is_kind(&name));
    (is_read || path.extension().is_none() || path.is_dir()) && !is_litter(&name)
}

fn wait_for_quiet(events: &Receiver<()>) {
    for _ in 0..MOST_EVENTS_AWAITED {
        if events.recv_timeout(QUIET_TIME).is_err() {
            return;
        }
    }
}
