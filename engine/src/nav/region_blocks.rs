//! The regions of a vast floor. They are made one square block at a time, and only where a searcher has been.
//!
//! A block's regions follow from the level alone, so it does not matter when they are made, or how often. A path that keeps
//! to known regions is searched in a *window*, which is one mesh of several blocks.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use glam::{IVec2, Vec2};
use xxhash_rust::xxh3::Xxh3;

use super::caches::InUse;
use super::cavity::changes_of_walls;
use super::free_space::Outlines;
use super::mesh::Mesh;
use super::mesh_key::MeshKey;
use super::path_query::{KnownRegions, RegionNumber};
use super::regions::{Coverage, Region, Regions, block_of_region, floor_of_region};
use super::sample_points::SEARCH_TILE_SIZE;
use crate::geometry::{Bounds, LATTICE, Segment, to_lattice};
use crate::world::FloorLevel;

/// A floor of more square metres than this is cut into blocks.
const VAST_AREA: f32 = 1e6;
/// In metres.
const BLOCK_SIZE: f32 = 8.0 * SEARCH_TILE_SIZE;
/// Regions of two blocks are neighbours if they share more than this many metres of a side. Less may be only rounding.
const LEAST_SHARED_SIDE: f32 = 4.0 / LATTICE as f32;

pub(super) fn is_vast(level: &FloorLevel) -> bool {
    level.space.size.element_product() > VAST_AREA
}

/// How much of a vast floor a path that keeps to known regions is searched in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    /// The block that it starts in, and the eight around that.
    Near,
    /// Every block in which the searcher knows a region.
    Everywhere,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct WindowKey {
    blocks: Vec<u32>,
    /// The bits of the numbers in its `MeshKey`.
    mesh: Vec<u32>,
}

#[derive(Debug)]
pub(super) struct Window {
    pub mesh: Mesh,
    /// By triangle. Each is looked up when it is first needed, so that no block is made for nothing.
    regions: Vec<OnceLock<Option<RegionNumber>>>,
}

#[derive(Debug)]
pub struct RegionBlocks {
    level: Arc<FloorLevel>,
    clearance: f32,
    /// How many blocks there are across and down. They are numbered row by row.
    grid: IVec2,
    /// If the rules have changed the floor, the blocks of the floor as it is written.
    written: Option<Arc<RegionBlocks>>,
    /// The boxes in which those may be out of date.
    changed: Vec<Bounds>,
    blocks: InUse<u32, Regions>,
    windows: InUse<WindowKey, Window>,
    pub(super) fingerprint: u64,
}

impl RegionBlocks {
    /// For a floor as it is written.
    pub(super) fn new(level: Arc<FloorLevel>, clearance: f32) -> Self {
        Self {
            grid: (level.space.size / BLOCK_SIZE).ceil().as_ivec2(),
            fingerprint: fingerprint_of(&level, clearance),
            written: None,
            changed: Vec::new(),
            blocks: InUse::new(),
            windows: InUse::new(),
            level,
            clearance,
        }
    }

    /// For the same floor, with or without changes.
    pub(super) fn changed_to(self: Arc<Self>, level: &Arc<FloorLevel>) -> Arc<Self> {
        if level.written.is_none() {
            return self;
        }
        let changed = if level.search_regions != self.level.search_regions || level.space.wrap {
            vec![level.space.extent()]
        } else {
            changes_of_walls(&self.level, level, self.clearance)
        };
        let Self { clearance, grid, fingerprint, .. } = *self;
        let level = level.clone();
        let written = Some(self);
        Arc::new(Self {
            level,
            clearance,
            grid,
            written,
            changed,
            blocks: InUse::new(),
            windows: InUse::new(),
            fingerprint,
        })
    }

    pub(super) fn forget_unused(&self) {
        self.blocks.forget_unused();
        self.windows.forget_unused();
    }

    pub(super) fn has_drawn_regions(&self) -> bool {
        self.level.search_regions.is_some()
    }

    fn cell_at(&self, point: Vec2) -> IVec2 {
        (point / BLOCK_SIZE).as_ivec2().clamp(IVec2::ZERO, self.grid - 1)
    }

    fn block_at(&self, point: Vec2) -> u32 {
        let cell = self.cell_at(point);
        (cell.y * self.grid.x + cell.x) as u32
    }

    /// In order.
    fn blocks_in(&self, bounds: Bounds) -> impl Iterator<Item = u32> {
        let first = self.cell_at(bounds.low);
        let last = self.cell_at(bounds.high);
        (first.y..=last.y)
            .flat_map(move |row| (first.x..=last.x).map(move |column| (row * self.grid.x + column) as u32))
    }

    fn bounds_of(&self, block: u32) -> Bounds {
        let low = IVec2::new(block as i32 % self.grid.x, block as i32 / self.grid.x).as_vec2() * BLOCK_SIZE;
        Bounds { low, high: (low + BLOCK_SIZE).min(self.level.space.size) }
    }

    /// The blocks of the floor as it is written, if the rules have changed nothing in any of these.
    fn written_for(&self, blocks: &[u32]) -> Option<&Self> {
        let is_changed = |&block: &u32| self.changed.iter().any(|changed| changed.overlaps(self.bounds_of(block)));
        self.written.as_deref().filter(|_| !blocks.iter().any(is_changed))
    }

    fn block(&self, block: u32) -> Arc<Regions> {
        self.written_for(&[block]).unwrap_or(self).own_block(block)
    }

    fn own_block(&self, block: u32) -> Arc<Regions> {
        self.blocks.get_or_build(block, |_| {
            let written = self.written.as_ref().map(|written| written.own_block(block));
            let coverage = Coverage { bounds: self.bounds_of(block), block: Some(block) };
            Regions::of_block(&self.level, self.clearance, coverage, written.as_deref())
        })
    }

    /// `None` for a number that is of no block.
    pub(super) fn block_of(&self, region: RegionNumber) -> Option<Arc<Regions>> {
        let block = block_of_region(region).filter(|&block| block < self.grid.element_product() as u32)?;
        Some(self.block(block))
    }

    pub(super) fn block_holding(&self, point: Vec2) -> Arc<Regions> {
        self.block(self.block_at(point))
    }

    pub(super) fn blocks_within(&self, bounds: Bounds) -> impl Iterator<Item = Arc<Regions>> {
        self.blocks_in(bounds).map(|block| self.block(block))
    }

    /// Visits the regions of other blocks that share a side with this one, each with the metres from centre to centre.
    pub(super) fn neighbors_beyond_block(&self, region: &Region, mut visit: impl FnMut(RegionNumber, f32)) {
        for side in Segment::around(&region.outline) {
            let is_between_blocks = |axis: &usize| side.a[*axis] == side.b[*axis] && side.a[*axis] % BLOCK_SIZE == 0.0;
            let Some(across) = (0..2).find(is_between_blocks) else { continue };
            let beyond = side.middle() + side.outward() * (SEARCH_TILE_SIZE / 2.0);
            if !self.level.space.contains(beyond) {
                continue;
            }
            // A tile is a whole number of metres, so the middle of a side is in the same row or column of them.
            for other in self.block_holding(beyond).within(Bounds::around(beyond, 0.0)) {
                let on_line =
                    |theirs: &Segment| theirs.a[across] == side.a[across] && theirs.b[across] == side.a[across];
                let overlaps =
                    Segment::around(&other.outline).filter(on_line).map(|it| it.bounds().intersection(side.bounds()));
                for shared in overlaps.filter(|shared| shared.size()[1 - across] > LEAST_SHARED_SIDE) {
                    visit(
                        other.number,
                        region.centre.distance(shared.middle()) + shared.middle().distance(other.centre),
                    );
                }
            }
        }
    }

    pub(super) fn is_near(&self, from: Vec2, to: Vec2) -> bool {
        (self.cell_at(from) - self.cell_at(to)).abs().max_element() <= 1
    }

    /// The blocks that a path between two points is searched in, in order.
    pub(super) fn blocks_for(&self, way: Segment, known: &dyn KnownRegions, reach: Reach) -> Vec<u32> {
        let around =
            |point: Vec2| self.blocks_in(Bounds::around(self.bounds_of(self.block_at(point)).low + 1.0, BLOCK_SIZE));
        if reach == Reach::Near {
            return around(way.a).collect();
        }
        let of_known = known.all().into_iter().filter(|&region| floor_of_region(region) == self.level.id);
        let mut blocks: BTreeSet<u32> = of_known.filter_map(block_of_region).collect();
        blocks.retain(|&block| block < self.grid.element_product() as u32);
        blocks.extend([way.a, way.b].map(|end| self.block_at(end)));
        // Every searcher knows the ground between the search regions that a scenario draws.
        if self.has_drawn_regions() {
            let way = Segment::new(way.a, way.b.clamp(Vec2::ZERO, self.level.space.size));
            let steps = (way.vector().length() / BLOCK_SIZE).ceil().max(1.0);
            blocks.extend((0..=steps as u32).flat_map(|step| around(way.a.lerp(way.b, step as f32 / steps))));
        }
        blocks.into_iter().collect()
    }

    pub(super) fn window(&self, blocks: Vec<u32>, key: &MeshKey) -> Arc<Window> {
        let owner = self.written_for(&blocks).filter(|_| key.costs.is_none()).unwrap_or(self);
        let of_plugs = key.plugs.iter().flat_map(|plug| [plug.centre.x, plug.centre.y, plug.radius]);
        let of_costs = key.costs.iter().flatten().map(|cost| cost.unwrap_or(-1.0));
        let mesh = [key.plugs.len() as f32].into_iter().chain(of_plugs).chain(of_costs).map(f32::to_bits).collect();
        owner.windows.get_or_build(WindowKey { blocks, mesh }, |WindowKey { blocks, .. }| {
            let Self { level, clearance, .. } = owner;
            let boxes: Vec<Bounds> = blocks.iter().map(|&block| self.bounds_of(block)).collect();
            let outlines = Outlines::of_boxes(level, *clearance, SEARCH_TILE_SIZE, &key.plugs, &boxes);
            let mesh = Mesh::with_costs(level, *clearance, outlines, key.costs.as_deref());
            Window { regions: mesh.kinds.iter().map(|_| OnceLock::new()).collect(), mesh }
        })
    }

    /// The region that holds the middle of a window's triangle.
    #[inline]
    pub(super) fn region_of(&self, window: &Window, triangle: u32) -> Option<RegionNumber> {
        *window.regions[triangle as usize].get_or_init(|| {
            let centroid = window.mesh.triangulation.centroid(triangle as usize);
            self.block_holding(centroid).holding(to_lattice(centroid))
        })
    }
}

/// Differs whenever the regions of a written floor do.
fn fingerprint_of(level: &FloorLevel, clearance: f32) -> u64 {
    let of_walls = level.solids.iter().flat_map(|solid| solid.contours.iter().flatten().copied());
    let of_doors = level.door_lines.iter().flat_map(|door| [door.line.a, door.line.b]);
    let of_drawn = level.search_regions.iter().flatten().flat_map(|zone| zone.place.shape.contours().concat());
    let mut hasher = Xxh3::new();
    for point in [level.space.size, Vec2::splat(clearance)].into_iter().chain(of_walls).chain(of_doors).chain(of_drawn)
    {
        hasher.update(&point.x.to_le_bytes());
        hasher.update(&point.y.to_le_bytes());
    }
    hasher.digest()
}
