//! The free space of a floor as small convex regions, cut at doors, for an agent to tick off as it searches.
//!
//! A region's number has its floor in it. A region of the floor as it is written keeps its number while the rules change
//! walls elsewhere. One that a change has made gets a number from its outline, so that it keeps that too. On a
//! floor that is cut into blocks, the upper half of the number tells the block.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, IVec2, Vec2};
use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::visit::EdgeRef;
use xxhash_rust::xxh3::Xxh3;

use super::convex_merge::ConvexPolygons;
use super::free_space::Outlines;
use super::mesh::Mesh;
use super::parts::TriangleKind;
use super::patched_mesh::{ChangedMesh, WrittenMesh};
use super::path_query::RegionNumber;
use super::sample_points::{SEARCH_TILE_SIZE, sample_points};
use crate::base::{DoorId, FloorId, PlaceId};
use crate::geometry::{Bounds, Segment, from_lattice, to_lattice, triangle_of};
use crate::world::FloorLevel;

/// Below the floor, a number has this many bits for the region's index, or for the hash of its outline.
const INDEX_BITS: u32 = 24;
const INDEX_MASK: RegionNumber = (1 << INDEX_BITS) - 1;
/// Set in the number of a region that a change has made.
const MADE_BY_CHANGE: RegionNumber = 1 << 31;
const BLOCK_SHIFT: u32 = 32;

pub fn floor_of_region(region: RegionNumber) -> FloorId {
    FloorId(((region & !MADE_BY_CHANGE) >> INDEX_BITS) as u8)
}

/// `None` for a region of a floor that is not cut into blocks.
pub fn block_of_region(region: RegionNumber) -> Option<u32> {
    ((region >> BLOCK_SHIFT) as u32).checked_sub(1)
}

#[derive(Debug)]
pub struct Region {
    pub number: RegionNumber,
    pub centre: Vec2,
    /// Metres from the centre to the furthest corner.
    pub reach: f32,
    pub outline: Vec<Vec2>,
    /// In square metres.
    pub area: f32,
    /// The sample points: to have seen them all is to have seen the region. A doorway has none, and nor has ground
    /// outside the search regions that a scenario draws.
    pub points: Vec<Vec2>,
    /// The door, if the region is a doorway.
    pub door: Option<DoorId>,
}

#[derive(Clone, Debug)]
pub struct Regions {
    mesh: Arc<Mesh>,
    /// By triangle; `None` if the triangle is solid, or beyond the seam of a torus.
    index_of_triangle: Vec<Option<u32>>,
    /// Edges join regions that share a side. An edge's weight is the way from centre to centre through that side.
    graph: UnGraph<Arc<Region>, f32>,
    /// By index: whether a change has done away with the region.
    is_replaced: Vec<bool>,
    /// By number: the index of each region that a change has made.
    made_by_change: BTreeMap<RegionNumber, u32>,
    /// The indices of the regions of each tile, row by row.
    tiles: Vec<Vec<u32>>,
    /// The column and the row of the first of those.
    first_tile: IVec2,
    columns: usize,
    tile_size: f32,
    /// The bits that tell the floor and the block.
    shared_bits: RegionNumber,
    /// Whether only the search regions that the scenario draws are searched.
    has_drawn_regions: bool,
    /// Differs whenever the regions of the written floor do, so that a map of others is not taken for a map of these.
    pub fingerprint: u64,
}

/// The ground that some regions cover.
#[derive(Clone, Copy)]
pub(super) struct Coverage {
    pub bounds: Bounds,
    pub block: Option<u32>,
}

impl Coverage {
    fn whole(level: &FloorLevel) -> Self {
        Self { bounds: Bounds { low: Vec2::ZERO, high: level.space.size }, block: None }
    }
}

/// What regions are for.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Searching,
    SearchingChangedFloor,
    LayingRoadmap,
}

/// The regions of a floor as it is written.
#[derive(Debug)]
pub(super) struct WrittenRegions {
    mesh: WrittenMesh,
    regions: Arc<Regions>,
}

impl WrittenRegions {
    pub fn new(written: &FloorLevel, clearance: f32) -> Self {
        let mesh = WrittenMesh::new(written, clearance, Some(SEARCH_TILE_SIZE));
        let whole = Coverage::whole(written);
        let regions = Arc::new(Regions::of(mesh.mesh.clone(), written, whole, SEARCH_TILE_SIZE, Purpose::Searching));
        Self { mesh, regions }
    }

    /// The regions of `level`, which is the same floor with or without changes.
    pub fn changed_to(&self, level: &FloorLevel) -> Arc<Regions> {
        let has_same_drawn_regions = level.written.as_ref().is_none_or(|it| it.search_regions == level.search_regions);
        match self.mesh.changed_to(level) {
            ChangedMesh::Patched(mesh) if has_same_drawn_regions && Arc::ptr_eq(&mesh, &self.regions.mesh) => {
                self.regions.clone()
            }
            ChangedMesh::Patched(mesh) if has_same_drawn_regions => Arc::new(self.regions.patched(mesh, level)),
            changed => Arc::new(self.regions.renumbered(changed.into_mesh(), level, Coverage::whole(level))),
        }
    }
}

impl Regions {
    /// Regions of another size, with no sample points.
    pub(super) fn without_points(level: &FloorLevel, clearance: f32, tile_size: f32) -> Self {
        let mesh = Mesh::new(level, clearance, Outlines::of_floor(level, clearance, Some(tile_size), &[]));
        Self::of(Arc::new(mesh), level, Coverage::whole(level), tile_size, Purpose::LayingRoadmap)
    }

    /// The regions of one block. If the rules have changed the floor there, `written` are those that it had.
    pub(super) fn of_block(level: &FloorLevel, clearance: f32, block: Coverage, written: Option<&Self>) -> Self {
        let outlines = Outlines::of_boxes(level, clearance, SEARCH_TILE_SIZE, &[], &[block.bounds]);
        let mesh = Arc::new(Mesh::new(level, clearance, outlines));
        match written {
            Some(written) => written.renumbered(mesh, level, block),
            None => Self::of(mesh, level, block, SEARCH_TILE_SIZE, Purpose::Searching),
        }
    }

    /// The regions of a mesh that was built afresh. Each that is also one of these keeps its number.
    fn renumbered(&self, mesh: Arc<Mesh>, level: &FloorLevel, coverage: Coverage) -> Self {
        let afresh = Self::of(mesh, level, coverage, SEARCH_TILE_SIZE, Purpose::SearchingChangedFloor);
        let mut regions = Self { fingerprint: self.fingerprint, made_by_change: BTreeMap::new(), ..afresh };
        for (region, index) in regions.graph.node_weights_mut().zip(0..) {
            let is_same = |old: &&Region| old.outline == region.outline && old.points == region.points;
            let old = self.within(Bounds::around(region.centre, 0.0)).find(is_same);
            if let Some((old, region)) = old.zip(Arc::get_mut(region)) {
                region.number = old.number;
            }
            regions.made_by_change.insert(region.number, index);
        }
        regions
    }

    fn of(mesh: Arc<Mesh>, level: &FloorLevel, coverage: Coverage, tile_size: f32, purpose: Purpose) -> Self {
        let columns = (coverage.bounds.size().x / tile_size) as usize + 1;
        let rows = (coverage.bounds.size().y / tile_size) as usize + 1;
        let block_bits = coverage.block.map_or(0, |block| RegionNumber::from(block + 1) << BLOCK_SHIFT);
        let mut regions = Self {
            mesh,
            index_of_triangle: Vec::new(),
            graph: UnGraph::default(),
            is_replaced: Vec::new(),
            made_by_change: BTreeMap::new(),
            tiles: vec![Vec::new(); columns * rows],
            columns,
            tile_size,
            first_tile: (coverage.bounds.low / tile_size).as_ivec2(),
            shared_bits: block_bits | RegionNumber::from(level.id.0) << INDEX_BITS,
            has_drawn_regions: level.search_regions.is_some(),
            fingerprint: 0,
        };
        regions.add_regions(level, purpose);
        let mut hasher = Xxh3::new();
        for region in regions.all() {
            hasher.update(&region.centre.x.to_le_bytes());
            hasher.update(&region.centre.y.to_le_bytes());
            if regions.has_drawn_regions {
                hasher.update(&[region.points.len() as u8]);
            }
        }
        regions.fingerprint = hasher.digest();
        regions
    }

    /// These regions, but for those whose triangles a patch has replaced.
    fn patched(&self, mesh: Arc<Mesh>, level: &FloorLevel) -> Self {
        let mut regions = Self { mesh, ..self.clone() };
        for (slot, kind) in regions.index_of_triangle.iter_mut().zip(&regions.mesh.kinds) {
            if let Some(index) = slot.take_if(|_| *kind == TriangleKind::Solid) {
                regions.is_replaced[index as usize] = true;
            }
        }
        regions.add_regions(level, Purpose::SearchingChangedFloor);
        regions
    }

    /// Makes regions of the triangles that have none yet, which are the last.
    fn add_regions(&mut self, level: &FloorLevel, purpose: Purpose) {
        let mesh = self.mesh.clone();
        let first_triangle = self.index_of_triangle.len();
        let polygons = ConvexPolygons::of(&mesh, first_triangle as u32);
        let mut index_of_representative: Vec<Option<u32>> = vec![None; mesh.kinds.len()];
        for side in polygons.sides().filter(|&side| triangle_of(side) as usize >= first_triangle) {
            let representative = polygons.representatives[triangle_of(side) as usize];
            let door = match mesh.kind(representative) {
                _ if index_of_representative[representative as usize].is_some() => continue,
                TriangleKind::Solid => continue,
                TriangleKind::Free => None,
                TriangleKind::Doorway(door) => Some(door),
            };
            index_of_representative[representative as usize] =
                self.add_region(level, polygons.outline(&mesh, side), door, purpose);
        }
        let representatives = &polygons.representatives[first_triangle..];
        self.index_of_triangle.extend(representatives.iter().map(|&it| index_of_representative[it as usize]));
        self.join_neighbors(first_triangle as u32);
    }

    /// Gives its index, unless it is beyond the seam of a torus.
    fn add_region(
        &mut self,
        level: &FloorLevel,
        outline: Vec<Vec2>,
        door: Option<DoorId>,
        purpose: Purpose,
    ) -> Option<u32> {
        let centre = outline.iter().sum::<Vec2>() / outline.len() as f32;
        if !level.space.contains(centre) {
            return None;
        }
        let is_searched = door.is_none() && purpose != Purpose::LayingRoadmap;
        let mut points = if is_searched { sample_points(&outline, centre) } else { Vec::new() };
        points.retain(|&point| !self.has_drawn_regions || drawn_region_at(level, point).is_some());
        let index = self.graph.node_count() as u32;
        let mut number = self.shared_bits | RegionNumber::from(index);
        if purpose == Purpose::SearchingChangedFloor {
            let numbers =
                (hash_of(&outline, &points)..).map(|hash| MADE_BY_CHANGE | self.shared_bits | hash & INDEX_MASK);
            number = { numbers }.find(|number| !self.made_by_change.contains_key(number))?;
            self.made_by_change.insert(number, index);
        }
        let area = convex_area(&outline, centre);
        let reach = outline.iter().map(|corner| corner.distance(centre)).fold(0.0, f32::max);
        self.graph.add_node(Arc::new(Region { number, centre, reach, outline, area, points, door }));
        self.is_replaced.push(false);
        let tile = self.tile_at(centre);
        self.tiles[tile.y as usize * self.columns + tile.x as usize].push(index);
        Some(index)
    }

    fn join_neighbors(&mut self, first_triangle: u32) {
        let triangulation = &self.mesh.triangulation;
        for edge in triangulation.edges().skip(3 * first_triangle as usize) {
            if let Some(twin) = triangulation.twin_of(edge)
                && let Some(near) = self.index_of_triangle[triangle_of(edge) as usize]
                && let Some(far) = self.index_of_triangle[triangle_of(twin) as usize]
                && (near < far || triangle_of(twin) < first_triangle)
            {
                let portal = from_lattice(triangulation.start(edge).midpoint(triangulation.start(twin)));
                let length = self.at_index(near).centre.distance(portal) + portal.distance(self.at_index(far).centre);
                self.graph.update_edge(near.into(), far.into(), length);
            }
        }
    }

    pub(super) fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    #[inline]
    fn at_index(&self, index: u32) -> &Region {
        &self.graph[NodeIndex::from(index)]
    }

    /// Its column and row among the `tiles`. A point beyond them belongs to the nearest.
    #[inline]
    fn tile_at(&self, point: Vec2) -> IVec2 {
        let last = IVec2::new(self.columns as i32, (self.tiles.len() / self.columns) as i32) - 1;
        (point / self.tile_size).as_ivec2().saturating_sub(self.first_tile).clamp(IVec2::ZERO, last)
    }

    fn index_of(&self, number: RegionNumber) -> Option<u32> {
        let index = self.made_by_change.get(&number).copied().unwrap_or((number & INDEX_MASK) as u32);
        let is_there = self.is_replaced.get(index as usize) == Some(&false) && self.at_index(index).number == number;
        is_there.then_some(index)
    }

    #[inline]
    pub(super) fn of_triangle(&self, triangle: u32) -> Option<RegionNumber> {
        self.index_of_triangle[triangle as usize].map(|index| self.at_index(index).number)
    }

    /// With any that a change has done away with.
    pub fn count(&self) -> usize {
        self.graph.node_count()
    }

    pub fn all(&self) -> impl Iterator<Item = &Region> {
        self.graph
            .node_weights()
            .zip(&self.is_replaced)
            .filter(|(_, is_replaced)| !**is_replaced)
            .map(|(region, _)| &**region)
    }

    /// `None` for the number of a region that is no more.
    pub fn get(&self, number: RegionNumber) -> Option<&Region> {
        self.index_of(number).map(|index| self.at_index(index))
    }

    /// Whether a region is only a way between the search regions that the scenario draws. Every searcher knows those.
    #[inline]
    pub fn is_thoroughfare(&self, number: RegionNumber) -> bool {
        self.has_drawn_regions && self.get(number).is_some_and(|region| region.points.is_empty())
    }

    /// The regions that share a side with this one, each with the metres from centre to centre.
    pub fn neighbors(&self, number: RegionNumber) -> impl Iterator<Item = (&Region, f32)> {
        let edges = self.index_of(number).into_iter().flat_map(|index| self.graph.edges(index.into()));
        edges
            .filter(|edge| !self.is_replaced[edge.target().index()])
            .map(|edge| (&*self.graph[edge.target()], *edge.weight()))
    }

    /// Each pair of regions that share a side, once.
    pub(super) fn neighboring_pairs(&self) -> impl Iterator<Item = [&Region; 2]> {
        self.graph.edge_references().map(|edge| [edge.source(), edge.target()].map(|end| &*self.graph[end]))
    }

    /// The region that a body at `point` is in, or is pressed up against.
    pub fn at(&self, level: &FloorLevel, point: Vec2, radius: f32) -> Option<RegionNumber> {
        let free = self.mesh.nearest_free(level, point, radius, 0.0)?;
        self.holding(to_lattice(free))
    }

    /// The region that a lattice point lies in.
    pub(super) fn holding(&self, point: DVec2) -> Option<RegionNumber> {
        self.mesh.locate(point).iter().find_map(|&triangle| self.of_triangle(triangle))
    }

    /// At least the regions that overlap a box.
    #[inline]
    pub fn within(&self, bounds: Bounds) -> impl Iterator<Item = &Region> {
        self.indices_within(bounds).map(|index| self.at_index(index))
    }

    pub(super) fn indices_within(&self, bounds: Bounds) -> impl Iterator<Item = u32> {
        let first = self.tile_at(bounds.low);
        let last = self.tile_at(bounds.high);
        let columns = first.x as usize..last.x as usize + 1;
        let rows = first.y as usize..last.y as usize + 1;
        let indices =
            rows.flat_map(move |row| columns.clone().flat_map(move |column| &self.tiles[row * self.columns + column]));
        indices.copied().filter(|&index| !self.is_replaced[index as usize])
    }
}

impl Region {
    /// Its index among the regions of its floor. It must be one of the floor as that is written.
    pub(super) fn written_index(&self) -> usize {
        (self.number & INDEX_MASK) as usize
    }
}

/// The last of the search regions that the scenario draws at a point.
pub fn drawn_region_at(level: &FloorLevel, point: Vec2) -> Option<PlaceId> {
    level.search_regions.iter().flatten().rfind(|zone| zone.place.shape.contains(point)).map(|zone| zone.id)
}

fn convex_area(outline: &[Vec2], centre: Vec2) -> f32 {
    let wedge_area = |side: Segment| (side.a - centre).perp_dot(side.vector()).abs() / 2.0;
    Segment::around(outline).map(wedge_area).sum()
}

/// It has `INDEX_BITS` bits.
fn hash_of(outline: &[Vec2], points: &[Vec2]) -> RegionNumber {
    let mut hasher = Xxh3::new();
    for coordinate in outline.iter().chain(points).flat_map(|point| point.to_array()) {
        hasher.update(&coordinate.to_le_bytes());
    }
    hasher.digest() & INDEX_MASK
}
