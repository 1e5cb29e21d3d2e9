//! Waking up when files may have changed.
//!
//! Folders are watched rather than files, since many editors write a file by replacing it. An event is only a
//! hint: `FileReader::changes` decides by the contents, so swap files, reads and `touch` cause no reload.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::layout::{is_archive, is_level, is_level_part};
use super::paths::{extension, is_litter};

/// An edit is over when its folder has been quiet this long, so that a half-written file is not loaded.
const QUIET_TIME: Duration = Duration::from_millis(80);
/// After this many events in a row the wait for quiet ends, or a busy folder would put off every reload.
const MOST_EVENTS_AWAITED: usize = 200;

pub struct Watcher {
    watcher: RecommendedWatcher,
    folders: BTreeSet<PathBuf>,
    may_have_changed: Arc<AtomicBool>,
}

impl Watcher {
    pub fn new() -> notify::Result<Self> {
        let (sender, events) = mpsc::channel();
        let on_event = move |event: notify::Result<Event>| {
            if event_matters(event) {
                let _ = sender.send(());
            }
        };
        let watcher = RecommendedWatcher::new(on_event, Config::default().with_event_kinds(EventKindMask::CORE))?;
        let may_have_changed = Arc::new(AtomicBool::new(false));
        let flag = may_have_changed.clone();
        // The thread ends when the watcher is dropped, and the sender with it.
        std::thread::spawn(move || {
            while events.recv().is_ok() {
                wait_for_quiet(&events);
                flag.store(true, Ordering::Release);
            }
        });
        Ok(Self { watcher, folders: BTreeSet::new(), may_have_changed })
    }

    /// Watches exactly these folders. One that was deleted and made again needs a new watch, so each is asked for anew.
    pub fn watch(&mut self, folders: BTreeSet<PathBuf>) -> notify::Result<()> {
        for unwanted in self.folders.difference(&folders) {
            // The folder may have been deleted, which has already ended its watch.
            let _ = self.watcher.unwatch(unwanted);
        }
        if !folders.is_subset(&self.folders) {
            // Something may have been written in a new folder before its watch began.
            self.may_have_changed.store(true, Ordering::Release);
        }
        self.folders = folders;
        for folder in &self.folders {
            self.watcher.watch(folder, RecursiveMode::NonRecursive)?;
        }
        Ok(())
    }

    /// Whether a file may have changed since the last call.
    pub fn take_may_have_changed(&self) -> bool {
        self.may_have_changed.swap(false, Ordering::Acquire)
    }
}

fn event_matters(event: notify::Result<Event>) -> bool {
    // After an error or an overflow anything may have changed.
    let Ok(event) = event else { return true };
    event.need_rescan() || event.paths.iter().any(|path| path_matters(path))
}

/// Whether a pack could read a path. One with no extension may be a folder.
fn path_matters(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_text = ["lua", "toml"].contains(&extension(&name).as_str());
    let may_be_read =
        path.extension().is_none() || is_text || is_archive(&name) || is_level(&name) || is_level_part(&name);
    may_be_read && !is_litter(&name)
}

fn wait_for_quiet(events: &Receiver<()>) {
    for _ in 0..MOST_EVENTS_AWAITED {
        if events.recv_timeout(QUIET_TIME).is_err() {
            return;
        }
    }
}
