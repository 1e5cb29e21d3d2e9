//! Waking up when files may have changed.
//!
//! Folders are watched rather than files, since many editors save by replacing the file. An event is only a
//! hint: `Reader::changes` decides by the contents, so swap files, reads and `touch` cause no reload.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::Duration;

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::folder::is_litter;
use crate::import::{EXTENSIONS, PARTS};

/// A save is over when its folder has been quiet this long, so that a half-written file is not loaded.
const QUIET: Duration = Duration::from_millis(80);
/// Events after which it stops waiting for quiet.
const MOST_EVENTS: usize = 200;

pub struct Watcher {
    watcher: RecommendedWatcher,
    folders: BTreeSet<PathBuf>,
    stirred: Arc<AtomicBool>,
}

impl Watcher {
    pub fn new() -> notify::Result<Self> {
        let (sender, events) = mpsc::channel();
        let matters = |path: &PathBuf| {
            let extension = path.extension().map(|extension| extension.to_string_lossy().to_ascii_lowercase());
            let source = extension.is_none_or(|extension| {
                ["lua", "toml", "zip"].iter().chain(&EXTENSIONS).chain(&PARTS).any(|known| *known == extension)
            });
            source && !is_litter(&path.file_name().unwrap_or_default().to_string_lossy())
        };
        let on_event = move |event: notify::Result<Event>| {
            // After an error or an overflow anything may have changed.
            if !event.is_ok_and(|event| !event.need_rescan() && !event.paths.iter().any(matters)) {
                let _ = sender.send(());
            }
        };
        let watcher = RecommendedWatcher::new(on_event, Config::default().with_event_kinds(EventKindMask::CORE))?;
        let stirred = Arc::new(AtomicBool::new(false));
        let flag = stirred.clone();
        // It ends when the watcher is dropped, and the sender with it.
        std::thread::spawn(move || {
            while events.recv().is_ok() {
                (0..MOST_EVENTS).take_while(|_| events.recv_timeout(QUIET).is_ok()).count();
                flag.store(true, Ordering::Release);
            }
        });
        Ok(Self { watcher, folders: BTreeSet::new(), stirred })
    }

    /// Watches exactly these. A folder that was deleted and made again needs a new watch, so each is asked for anew.
    pub fn watch(&mut self, folders: BTreeSet<PathBuf>) -> notify::Result<()> {
        for gone in self.folders.difference(&folders) {
            // It may have been deleted, which has already ended its watch.
            let _ = self.watcher.unwatch(gone);
        }
        if !folders.is_subset(&self.folders) {
            // Something may have been written there before the watch began.
            self.stirred.store(true, Ordering::Release);
        }
        self.folders = folders;
        self.folders.iter().try_for_each(|folder| self.watcher.watch(folder, RecursiveMode::NonRecursive))
    }

    /// Whether anything has happened since the last call.
    pub fn stirred(&self) -> bool {
        self.stirred.swap(false, Ordering::Acquire)
    }
}
