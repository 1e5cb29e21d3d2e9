//! A cache of meshes of the whole level from which some standing bodies have been cut.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use super::disc::Disc;
use super::mesh::Mesh;
use crate::base::fuel;

/// Entries kept at once. Past this, the oldest is dropped.
const MOST_ENTRIES: usize = 16;

/// All that decides a mesh, besides the level.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct MeshKey {
    pub clearance: f32,
    pub tile_size: Option<f32>,
    pub plugs: Vec<Disc>,
}

#[derive(Debug)]
struct Entry {
    key: MeshKey,
    mesh: Arc<Mesh>,
}

#[derive(Debug, Default)]
pub(super) struct PluggedMeshes(Mutex<VecDeque<Entry>>);

impl PluggedMeshes {
    /// Building costs no fuel, so the price of a path does not depend on who asked first.
    pub fn get_or_build(&self, key: MeshKey, build: impl FnOnce(&MeshKey) -> Mesh) -> Arc<Mesh> {
        let mut entries = self.0.lock().expect("building a mesh does not panic");
        if let Some(entry) = entries.iter().find(|entry| entry.key == key) {
            return entry.mesh.clone();
        }
        if entries.len() >= MOST_ENTRIES {
            entries.pop_front();
        }
        let mesh = Arc::new(fuel::free(|| build(&key)));
        entries.push_back(Entry { key, mesh: mesh.clone() });
        mesh
    }
}
