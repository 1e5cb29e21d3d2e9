//! Caches of what is built from a floor.
//!
//! Building costs no fuel, so neither an answer nor its price depends on who asked first.

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use crate::base::fuel;

/// The entries that a `Recent` keeps, besides those that room has been made for.
const USUAL_ROOM: usize = 16;
const NO_PANIC: &str = "building navigation does not panic";

#[derive(Debug)]
struct Entry<K, V> {
    key: K,
    value: Arc<V>,
}

/// For a few large things. When it is full, the one that was used longest ago is dropped.
#[derive(Debug)]
pub(super) struct Recent<K, V> {
    entries: Mutex<VecDeque<Entry<K, V>>>,
    extra_room: AtomicUsize,
}

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self { entries: Mutex::default(), extra_room: AtomicUsize::new(0) }
    }
}

impl<K: PartialEq, V> Recent<K, V> {
    /// An empty cache with as much room as this one.
    pub fn with_same_room<W>(&self) -> Recent<K, W> {
        Recent { extra_room: self.extra_room.load(Relaxed).into(), ..Recent::default() }
    }

    pub fn make_room_for(&self, entries: usize) {
        self.extra_room.store(entries, Relaxed);
    }

    pub fn get_or_build(&self, key: K, build: impl FnOnce(&K) -> Arc<V>) -> Arc<V> {
        let mut entries = self.entries.lock().expect(NO_PANIC);
        let cached = entries.iter().position(|entry| entry.key == key).and_then(|index| entries.remove(index));
        let entry = cached.unwrap_or_else(|| Entry { value: fuel::free(|| build(&key)), key });
        let value = entry.value.clone();
        entries.push_front(entry);
        entries.truncate(USUAL_ROOM + self.extra_room.load(Relaxed));
        value
    }

    pub fn all(&self) -> Vec<Arc<V>> {
        self.entries.lock().expect(NO_PANIC).iter().map(|entry| entry.value.clone()).collect()
    }
}

#[derive(Debug)]
struct Kept<V> {
    value: Arc<V>,
    was_used: bool,
}

/// For many small things. It holds as many as are in use.
#[derive(Debug)]
pub(super) struct InUse<K, V>(Mutex<BTreeMap<K, Kept<V>>>);

impl<K: Ord, V> InUse<K, V> {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    /// Two threads may both build one thing, which is cheaper than making all the others wait.
    pub fn get_or_build(&self, key: K, build: impl FnOnce(&K) -> V) -> Arc<V> {
        if let Some(kept) = self.0.lock().expect(NO_PANIC).get_mut(&key) {
            kept.was_used = true;
            return kept.value.clone();
        }
        let value = Arc::new(fuel::free(|| build(&key)));
        self.0.lock().expect(NO_PANIC).insert(key, Kept { value: value.clone(), was_used: true });
        value
    }

    /// Drops what has not been used since the last call.
    pub fn forget_unused(&self) {
        self.0.lock().expect(NO_PANIC).retain(|_, kept| std::mem::take(&mut kept.was_used));
    }
}
