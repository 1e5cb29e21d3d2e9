//! The regions of a floor, whether they were made all at once or are made block by block.

use std::sync::Arc;

use glam::Vec2;

use super::path_query::RegionNumber;
use super::region_blocks::RegionBlocks;
use super::regions::{Region, Regions};
use crate::geometry::Bounds;
use crate::world::FloorLevel;

#[derive(Clone, Debug)]
pub enum FloorRegions {
    Whole(Arc<Regions>),
    InBlocks(Arc<RegionBlocks>),
}

impl FloorRegions {
    /// Differs whenever the regions of the written floor do, so that a map of others is not taken for a map of these.
    pub fn fingerprint(&self) -> u64 {
        match self {
            Self::Whole(regions) => regions.fingerprint,
            Self::InBlocks(blocks) => blocks.fingerprint,
        }
    }

    pub fn is_in_blocks(&self) -> bool {
        matches!(self, Self::InBlocks(_))
    }

    /// With any that a change has done away with; `None` if they are never all made.
    pub fn count(&self) -> Option<usize> {
        match self {
            Self::Whole(regions) => Some(regions.count()),
            Self::InBlocks(_) => None,
        }
    }

    /// `None` for the number of a region that is no more.
    pub fn with_region<T>(&self, number: RegionNumber, ask: impl FnOnce(&Region) -> T) -> Option<T> {
        match self {
            Self::Whole(regions) => regions.get(number).map(ask),
            Self::InBlocks(blocks) => blocks.block_of(number)?.get(number).map(ask),
        }
    }

    /// Whether a region is only a way between the search regions that the scenario draws. Every searcher knows those.
    #[inline]
    pub fn is_thoroughfare(&self, number: RegionNumber) -> bool {
        match self {
            Self::Whole(regions) => regions.is_thoroughfare(number),
            Self::InBlocks(blocks) => {
                blocks.has_drawn_regions() && blocks.block_of(number).is_some_and(|block| block.is_thoroughfare(number))
            }
        }
    }

    /// Visits the regions that share a side with this one, each with the metres from centre to centre.
    pub fn each_neighbor(&self, region: &Region, mut visit: impl FnMut(RegionNumber, f32)) {
        let mut visit_among = |regions: &Regions| {
            regions.neighbors(region.number).for_each(|(neighbor, metres)| visit(neighbor.number, metres));
        };
        match self {
            Self::Whole(regions) => visit_among(regions),
            Self::InBlocks(blocks) => {
                visit_among(&blocks.block_holding(region.centre));
                blocks.neighbors_beyond_block(region, visit);
            }
        }
    }

    /// The region that a body at `point` is in, or is pressed up against.
    pub fn at(&self, level: &FloorLevel, point: Vec2, radius: f32) -> Option<RegionNumber> {
        match self {
            Self::Whole(regions) => regions.at(level, point, radius),
            Self::InBlocks(blocks) => blocks.block_holding(point).at(level, point, radius),
        }
    }

    /// Visits at least the regions that overlap a box.
    #[inline]
    pub fn each_within(&self, bounds: Bounds, mut visit: impl FnMut(&Region)) {
        match self {
            Self::Whole(regions) => regions.within(bounds).for_each(visit),
            Self::InBlocks(blocks) => {
                for block in blocks.blocks_within(bounds) {
                    block.within(bounds).for_each(&mut visit);
                }
            }
        }
    }
}
