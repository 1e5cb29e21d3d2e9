//! A cache of what is built from a level for each clearance.

use std::collections::BTreeMap;
use std::sync::Mutex;

use crate::base::fuel;

/// Entries kept at once. Past this, the one for the greatest clearance is dropped.
const MOST_ENTRIES: usize = 16;
const MILLIMETRES_PER_METRE: f32 = 1000.0;

/// The clearance that things are built for, when this one is asked for.
pub(super) fn rounded_clearance(clearance: f32) -> f32 {
    (clearance * MILLIMETRES_PER_METRE).round() / MILLIMETRES_PER_METRE
}

/// `T` is a shared pointer.
#[derive(Debug)]
pub(super) struct ClearanceCache<T> {
    by_millimetres: Mutex<BTreeMap<u32, T>>,
}

impl<T: Clone> ClearanceCache<T> {
    pub fn new() -> Self {
        Self { by_millimetres: Mutex::default() }
    }

    /// `build` is given the clearance rounded to a millimetre, and costs no fuel. So neither the answer nor its price
    /// depends on who asked first.
    pub fn get_or_build(&self, clearance: f32, build: impl FnOnce(f32) -> T) -> T {
        let millimetres = (clearance * MILLIMETRES_PER_METRE).round() as u32;
        let mut entries = self.by_millimetres.lock().expect("building a mesh does not panic");
        if entries.len() >= MOST_ENTRIES && !entries.contains_key(&millimetres) {
            entries.pop_last();
        }
        let rounded = rounded_clearance(clearance);
        entries.entry(millimetres).or_insert_with(|| fuel::free(|| build(rounded))).clone()
    }
}
