//! The mesh of a floor that the rules have changed: that of the floor as it is written, with patches.
//!
//! It depends only on how the floor is now, and not on the order of the changes or on what was cached. So a run that is
//! loaded or rewound finds the very same paths.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::cavity::{cavities, changes_of_walls, changes_of_zones};
use super::costed_mesh::CostedZone;
use super::free_space::Outlines;
use super::mesh::Mesh;
use super::parts::{Parts, TriangleKind};
use super::patch::{Patch, PatchPlan};
use crate::geometry::{Bounds, NO_EDGE, SegmentGrid, edges_of};
use crate::world::{FloorLevel, ZoneCosts};

/// A mesh of a floor as it is written, with the patches that were last made for it.
#[derive(Debug)]
pub(super) struct WrittenMesh {
    pub mesh: Arc<Mesh>,
    clearance: f32,
    tile_size: Option<f32>,
    /// Of the written zones; `None` if the mesh is for a walker to whom all ground is alike.
    costs: Option<ZoneCosts>,
    /// By the first triangle of each one's cavity.
    patches: Mutex<BTreeMap<u32, Arc<Patch>>>,
}

pub(super) enum ChangedMesh {
    /// Triangles keep their numbers, and the new ones come after them. Those that were replaced are solid, and joined
    /// to nothing.
    Patched(Arc<Mesh>),
    BuiltAfresh(Arc<Mesh>),
}

impl ChangedMesh {
    pub fn into_mesh(self) -> Arc<Mesh> {
        let (Self::Patched(mesh) | Self::BuiltAfresh(mesh)) = self;
        mesh
    }
}

impl WrittenMesh {
    pub fn new(written: &FloorLevel, clearance: f32, tile_size: Option<f32>) -> Self {
        let mesh = Arc::new(Mesh::new(written, clearance, Outlines::of_floor(written, clearance, tile_size, &[])));
        Self { mesh, clearance, tile_size, costs: None, patches: Mutex::default() }
    }

    pub fn costed(written: &FloorLevel, clearance: f32, tile_size: Option<f32>, costs: ZoneCosts) -> Self {
        let outlines = Outlines::of_floor(written, clearance, tile_size, &[]);
        let mesh = Arc::new(Mesh::costed(written, clearance, outlines, &costs));
        Self { mesh, clearance, tile_size, costs: Some(costs), patches: Mutex::default() }
    }

    /// The mesh of `level`, which is the same floor with or without changes.
    pub fn changed_to(&self, level: &FloorLevel) -> ChangedMesh {
        let afresh = || ChangedMesh::BuiltAfresh(Arc::new(Mesh::new(level, self.clearance, self.outlines_of(level))));
        self.patched(level, None).map_or_else(afresh, ChangedMesh::Patched)
    }

    /// The same for a mesh that is `costed`. The `costs` are those of the zones that `level` has.
    pub fn costed_for(&self, level: &FloorLevel, costs: &[Option<f32>]) -> Arc<Mesh> {
        let afresh = || Arc::new(Mesh::costed(level, self.clearance, self.outlines_of(level), costs));
        self.patched(level, Some(costs)).unwrap_or_else(afresh)
    }

    fn outlines_of(&self, level: &FloorLevel) -> Outlines {
        Outlines::of_floor(level, self.clearance, self.tile_size, &[])
    }

    fn patched(&self, level: &FloorLevel, costs: Option<&[Option<f32>]>) -> Option<Arc<Mesh>> {
        let Some(written) = &level.written else { return Some(self.mesh.clone()) };
        let patches = self.patches_for(written, level, costs)?;
        Some(if patches.is_empty() { self.mesh.clone() } else { Arc::new(sewn(&self.mesh, &patches, self.clearance)) })
    }

    /// `None` if the mesh cannot be patched. That of a torus never can, since it holds nine copies of every wall.
    fn patches_for(
        &self,
        written: &FloorLevel,
        level: &FloorLevel,
        costs: Option<&[Option<f32>]>,
    ) -> Option<Vec<Arc<Patch>>> {
        let mut changed = changes_of_walls(written, level, self.clearance);
        let zones = costs.map(|costs| CostedZone::all_of(level, costs));
        if let Some((written_costs, zones)) = self.costs.as_ref().zip(zones.as_ref()) {
            changed.extend(changes_of_zones(&CostedZone::all_of(written, written_costs), zones, self.clearance));
        }
        let cavities = cavities(&self.mesh, &changed, [written, level], self.clearance, self.tile_size);
        if level.space.wrap && !cavities.is_empty() {
            return None;
        }
        let mut kept = self.patches.lock().expect("making a patch does not panic");
        let mut patches = BTreeMap::new();
        for cavity in cavities {
            let first_triangle = *cavity.triangles.first()?;
            let plan = PatchPlan::new(cavity, level, self.clearance, zones.as_deref());
            let patch = match kept.get(&first_triangle).filter(|patch| patch.plan == plan) {
                Some(patch) => patch.clone(),
                None => Arc::new(Patch::new(plan, &self.mesh, level, self.clearance, self.tile_size, costs)?),
            };
            patches.insert(first_triangle, patch);
        }
        *kept = patches;
        Some(kept.values().cloned().collect())
    }
}

fn sewn(written: &Mesh, patches: &[Arc<Patch>], clearance: f32) -> Mesh {
    let mut mesh = written.clone();
    let mut edge_successors = BTreeMap::new();
    let mut successors: Vec<u32> = (0..written.kinds.len() as u32).collect();
    for patch in patches {
        let first_edge = mesh.triangulation.twin.len() as u32;
        edge_successors.extend(patch.seams.iter().map(|(&old, &new)| (old, first_edge + new)));
        for &triangle in &patch.plan.cavity.triangles {
            successors[triangle as usize] = mesh.kinds.len() as u32;
            cut_out(&mut mesh, triangle);
        }
        append(&mut mesh, patch);
    }
    for (&old, &new) in &edge_successors {
        let old_twin = written.triangulation.twin[old as usize];
        let twin = edge_successors.get(&old_twin).copied().unwrap_or(old_twin);
        mesh.triangulation.twin[new as usize] = twin;
        mesh.triangulation.twin[twin as usize] = new;
    }
    mesh.locator.redirect(|triangle| successors[triangle as usize]);
    let sides = || patches.iter().flat_map(|patch| &patch.rim);
    if sides().next().is_some() {
        let bounds = Bounds::of_points(sides().map(|side| side.a));
        mesh.rims.push(Arc::new(SegmentGrid::new(sides().map(|&side| (side, ())).collect(), bounds)));
    }
    if let Some(costs) = &written.costs {
        let mut of_triangle = costs.of_triangle.clone();
        for patch in patches {
            patch.plan.cavity.triangles.iter().for_each(|&triangle| of_triangle[triangle as usize] = f32::INFINITY);
            of_triangle.extend(&patch.costs);
        }
        mesh.set_costs(of_triangle, clearance);
    }
    mesh.parts = Arc::new(Parts::of(&mesh.triangulation, &mesh.kinds));
    mesh
}

fn cut_out(mesh: &mut Mesh, triangle: u32) {
    mesh.kinds[triangle as usize] = TriangleKind::Solid;
    mesh.triangulation.within[triangle as usize] = 0;
    for edge in edges_of(triangle) {
        mesh.triangulation.twin[edge as usize] = NO_EDGE;
    }
}

/// Every vertex of a patch is taken for a corner. The search finds out whether it is one.
fn append(mesh: &mut Mesh, patch: &Patch) {
    let Mesh { triangulation, kinds, is_corner, .. } = mesh;
    let first_edge = triangulation.twin.len() as u32;
    let mut numbers = Vec::new();
    for (&position, old) in patch.triangulation.vertices.iter().zip(&patch.old_vertices) {
        let number = old.unwrap_or_else(|| {
            triangulation.vertices.push(position);
            is_corner.push(true);
            triangulation.vertices.len() as u32 - 1
        });
        is_corner[number as usize] = true;
        numbers.push(number);
    }
    triangulation.start_vertex.extend(patch.triangulation.start_vertex.iter().map(|&vertex| numbers[vertex as usize]));
    let twins = patch.triangulation.edges().map(|edge| patch.triangulation.twin_of(edge));
    triangulation.twin.extend(twins.map(|twin| twin.map_or(NO_EDGE, |twin| first_edge + twin)));
    triangulation.within.extend(&patch.triangulation.within);
    kinds.extend(&patch.kinds);
}
