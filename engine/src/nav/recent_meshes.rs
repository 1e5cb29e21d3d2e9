//! A cache of the meshes of a floor that have standing bodies cut from them, or are cut by what the ground costs.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use super::disc::Disc;
use crate::base::fuel;
use crate::world::ZoneCosts;

/// Entries kept at once. Past this, the one that was used longest ago is dropped.
const MOST_ENTRIES: usize = 16;

/// All that decides a mesh, besides the floor.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct MeshKey {
    pub clearance: f32,
    pub tile_size: Option<f32>,
    pub plugs: Vec<Disc>,
    pub costs: Option<ZoneCosts>,
}

#[derive(Debug)]
struct Entry<M> {
    key: MeshKey,
    mesh: Arc<M>,
}

#[derive(Debug)]
pub(super) struct RecentMeshes<M>(Mutex<VecDeque<Entry<M>>>);

impl<M> RecentMeshes<M> {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    /// Building costs no fuel, so the price of a path does not depend on who asked first.
    pub fn get_or_build(&self, key: MeshKey, build: impl FnOnce(&MeshKey) -> Arc<M>) -> Arc<M> {
        let mut entries = self.0.lock().expect("building a mesh does not panic");
        let cached = entries.iter().position(|entry| entry.key == key).and_then(|index| entries.remove(index));
        let entry = cached.unwrap_or_else(|| Entry { mesh: fuel::free(|| build(&key)), key });
        let mesh = entry.mesh.clone();
        entries.push_front(entry);
        entries.truncate(MOST_ENTRIES);
        mesh
    }
}
