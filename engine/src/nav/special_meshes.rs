//! A cache of meshes of a whole floor that have standing bodies cut from them, or are cut by what the ground costs.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use super::disc::Disc;
use super::mesh::Mesh;
use crate::base::fuel;
use crate::world::{FloorLevel, ZoneCosts};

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
struct Entry {
    key: MeshKey,
    mesh: Arc<Mesh>,
}

#[derive(Debug, Default)]
pub(super) struct SpecialMeshes(Mutex<VecDeque<Entry>>);

impl SpecialMeshes {
    /// Building costs no fuel, so the price of a path does not depend on who asked first.
    pub fn get_or_build(&self, level: &FloorLevel, key: MeshKey) -> Arc<Mesh> {
        let mut entries = self.0.lock().expect("building a mesh does not panic");
        let cached = entries.iter().position(|entry| entry.key == key).and_then(|index| entries.remove(index));
        let entry = cached.unwrap_or_else(|| Entry { mesh: Arc::new(fuel::free(|| build(level, &key))), key });
        let mesh = entry.mesh.clone();
        entries.push_front(entry);
        entries.truncate(MOST_ENTRIES);
        mesh
    }
}

fn build(level: &FloorLevel, key: &MeshKey) -> Mesh {
    match &key.costs {
        Some(costs) => Mesh::costed(level, key.clearance, key.tile_size, &key.plugs, costs),
        None => Mesh::new(level, key.clearance, key.tile_size, &key.plugs),
    }
}
