//! What eight agents see of their flockmates, in a single pass over those around them.
//!
//! Each query has a lane of the vector instructions to itself, and meets the crowd in cell order. So its sums have the
//! bits of [`FlockQuery::flockmates`], whatever it is batched with and whichever instructions the processor has.

use fearless_simd::prelude::*;
use fearless_simd::{Level as SimdLevel, dispatch, f32x8, mask32x8, u32x8};
use glam::Vec2;

use super::eye::signed_square;
use super::flockmates::{FlockQuery, Flockmates, STRONGEST_PUSH};
use super::occluders::Occluders;
use super::tally::Tally;
use crate::base::set_bits;
use crate::geometry::{Bounds, Segment};
use crate::world::{Neighbor, World};

pub(super) const LANES: usize = 8;
/// Stands for a group's number in a lane whose query is about everyone.
const ANY_GROUP: u32 = u32::MAX;

/// The parts of eight queries, by lane.
#[derive(Default)]
pub(super) struct LaneQueries {
    x: [f32; LANES],
    y: [f32; LANES],
    range: [f32; LANES],
    spacing: [f32; LANES],
    facing_x: [f32; LANES],
    facing_y: [f32; LANES],
    /// The signed square of the cosine of half the cone's width.
    edge_squared: [f32; LANES],
    /// The id of the agent that asks.
    asker: [u32; LANES],
    /// The group that it asks about, or `ANY_GROUP`.
    group: [u32; LANES],
    /// 1 if the query is linear, and otherwise 0.
    linear: [u32; LANES],
}

/// The parts of eight `Flockmates`, by lane.
#[derive(Default)]
pub(super) struct LaneSums<Lanes> {
    count: Lanes,
    offset_x: Lanes,
    offset_y: Lanes,
    velocity_x: Lanes,
    velocity_y: Lanes,
    crowding_x: Lanes,
    crowding_y: Lanes,
}

impl LaneSums<[f32; LANES]> {
    pub fn set(&mut self, lane: usize, Flockmates { tally, crowding }: Flockmates) {
        self.count[lane] = tally.count as f32;
        self.offset_x[lane] = tally.offsets.x;
        self.offset_y[lane] = tally.offsets.y;
        self.velocity_x[lane] = tally.velocities.x;
        self.velocity_y[lane] = tally.velocities.y;
        self.crowding_x[lane] = crowding.x;
        self.crowding_y[lane] = crowding.y;
    }

    #[inline(always)]
    pub fn flockmates(&self, lane: usize) -> Flockmates {
        let tally = Tally {
            count: self.count[lane] as i32,
            offsets: Vec2::new(self.offset_x[lane], self.offset_y[lane]),
            velocities: Vec2::new(self.velocity_x[lane], self.velocity_y[lane]),
        };
        Flockmates { tally, crowding: Vec2::new(self.crowding_x[lane], self.crowding_y[lane]) }
    }
}

impl LaneQueries {
    #[inline(always)]
    pub fn set(&mut self, lane: usize, world: &World, query: &FlockQuery) {
        let eye = query.eye;
        let position = world.space().wrapped(eye.position);
        self.x[lane] = position.x;
        self.y[lane] = position.y;
        self.range[lane] = eye.range;
        self.spacing[lane] = query.spacing;
        self.facing_x[lane] = eye.facing.x;
        self.facing_y[lane] = eye.facing.y;
        self.edge_squared[lane] = signed_square(eye.edge);
        self.asker[lane] = eye.owner.0;
        self.group[lane] = eye.only_group(query.selector).map_or(ANY_GROUP, |group| group.0);
        self.linear[lane] = query.linear.into();
    }

    /// Only the first `used_lanes` lanes mean anything, in the queries and in the sums.
    pub fn sums(
        &self,
        simd_level: SimdLevel,
        world: &World,
        used_lanes: usize,
        occluders: Option<&Occluders>,
    ) -> LaneSums<[f32; LANES]> {
        dispatch!(simd_level, simd => self.sums_with(simd, world, used_lanes, occluders))
    }

    #[inline(always)]
    fn sums_with<S: Simd>(
        &self,
        simd: S,
        world: &World,
        used_lanes: usize,
        occluders: Option<&Occluders>,
    ) -> LaneSums<[f32; LANES]> {
        let used = mask32x8::from_bitmask(simd, (1 << used_lanes) - 1);
        let x = f32x8::load_array(simd, self.x);
        let y = f32x8::load_array(simd, self.y);
        let range = f32x8::load_array(simd, self.range);
        let huge = f32x8::splat(simd, f32::MAX);
        let bounds = Bounds {
            low: Vec2::new(used.select(x - range, huge).reduce_min(), used.select(y - range, huge).reduce_min()),
            high: Vec2::new(used.select(x + range, -huge).reduce_max(), used.select(y + range, -huge).reduce_max()),
        };
        let spacing = f32x8::load_array(simd, self.spacing);
        let edge_squared = f32x8::load_array(simd, self.edge_squared);
        let group = u32x8::load_array(simd, self.group);
        let queries = LoadedQueries {
            x,
            y,
            range_squared: (used & range.simd_gt(0.0)).select(range * range, -huge),
            spacing_squared: spacing * spacing,
            inverse_spacing: spacing.recip(),
            facing_x: f32x8::load_array(simd, self.facing_x),
            facing_y: f32x8::load_array(simd, self.facing_y),
            edge_squared,
            asker: u32x8::load_array(simd, self.asker),
            group,
            all_round: edge_squared.simd_le(-1.0),
            any_group: group.simd_eq(ANY_GROUP),
            linear: u32x8::load_array(simd, self.linear).simd_eq(1),
        };

        // The common cases each get a loop without the tests that they do not need.
        let selective = (used & !(queries.all_round & queries.any_group)).any_true();
        let all_of_them = |_, _, _, seen| seen;
        let sums = match (occluders, world.space().crosses_seam(bounds), selective) {
            (None, false, false) => queries.sum_over::<false, false>(simd, world, bounds, all_of_them),
            (None, false, true) => queries.sum_over::<false, true>(simd, world, bounds, all_of_them),
            (None, true, _) => queries.sum_over::<true, true>(simd, world, bounds, all_of_them),
            (Some(occluders), false, _) => queries.sum_past::<false>(simd, world, bounds, occluders),
            (Some(occluders), true, _) => queries.sum_past::<true>(simd, world, bounds, occluders),
        };
        LaneSums {
            count: sums.count.to_array(),
            offset_x: sums.offset_x.to_array(),
            offset_y: sums.offset_y.to_array(),
            velocity_x: sums.velocity_x.to_array(),
            velocity_y: sums.velocity_y.to_array(),
            crowding_x: sums.crowding_x.to_array(),
            crowding_y: sums.crowding_y.to_array(),
        }
    }
}

/// `LaneQueries`, ready for vector instructions.
struct LoadedQueries<S: Simd> {
    x: f32x8<S>,
    y: f32x8<S>,
    /// Negative for an eye that sees nothing.
    range_squared: f32x8<S>,
    spacing_squared: f32x8<S>,
    inverse_spacing: f32x8<S>,
    facing_x: f32x8<S>,
    facing_y: f32x8<S>,
    edge_squared: f32x8<S>,
    asker: u32x8<S>,
    group: u32x8<S>,
    all_round: mask32x8<S>,
    any_group: mask32x8<S>,
    linear: mask32x8<S>,
}

impl<S: Simd> LoadedQueries<S> {
    /// Sums over everyone in a box. `SEAM` says whether it crosses one. `SELECTIVE` may be false if every query
    /// looks at everyone all round. `unhidden` is given a neighbour's position, the offsets to it, and the lanes that
    /// would see it in the open.
    #[inline(always)]
    fn sum_over<const SEAM: bool, const SELECTIVE: bool>(
        &self,
        simd: S,
        world: &World,
        bounds: Bounds,
        unhidden: impl Fn(Vec2, f32x8<S>, f32x8<S>, mask32x8<S>) -> mask32x8<S>,
    ) -> LaneSums<f32x8<S>> {
        let zero = f32x8::splat(simd, 0.0);
        let one = f32x8::splat(simd, 1.0);
        let size = world.space().size;
        let mut sums = LaneSums {
            count: zero,
            offset_x: zero,
            offset_y: zero,
            velocity_x: zero,
            velocity_y: zero,
            crowding_x: zero,
            crowding_y: zero,
        };
        world.ground().crowd.runs(
            bounds,
            #[inline(always)]
            |run| {
                for Neighbor { position, velocity, id, group, .. } in run {
                    let mut offset_x = f32x8::splat(simd, position.x) - self.x;
                    let mut offset_y = f32x8::splat(simd, position.y) - self.y;
                    if SEAM {
                        offset_x = short_way_round(simd, offset_x, size.x);
                        offset_y = short_way_round(simd, offset_y, size.y);
                    }
                    let distance_squared = offset_x * offset_x + offset_y * offset_y;
                    let mut seen = distance_squared.simd_le(self.range_squared) & !self.asker.simd_eq(id.0);
                    if SELECTIVE {
                        let ahead = self.facing_x * offset_x + self.facing_y * offset_y;
                        seen &= self.all_round | (ahead * ahead.abs()).simd_ge(self.edge_squared * distance_squared);
                        seen &= self.any_group | self.group.simd_eq(group.0);
                    }
                    let seen = unhidden(*position, offset_x, offset_y, seen);
                    sums.count += only(seen, one);
                    sums.offset_x += only(seen, offset_x);
                    sums.offset_y += only(seen, offset_y);
                    sums.velocity_x += only(seen, f32x8::splat(simd, velocity.x));
                    sums.velocity_y += only(seen, f32x8::splat(simd, velocity.y));
                    // Few neighbours crowd anyone, and the push needs a root and a division.
                    let crowds = seen & distance_squared.simd_lt(self.spacing_squared);
                    if crowds.any_true() {
                        let crowds = crowds & distance_squared.simd_gt(zero);
                        let push = (distance_squared.sqrt().recip() - self.inverse_spacing) * STRONGEST_PUSH;
                        let scale = self.linear.select(one, push);
                        sums.crowding_x += only(crowds, offset_x * scale);
                        sums.crowding_y += only(crowds, offset_y * scale);
                    }
                }
            },
        );
        sums
    }

    /// The same, leaving out whom the `occluders` hide.
    #[inline(always)]
    fn sum_past<const SEAM: bool>(
        &self,
        simd: S,
        world: &World,
        bounds: Bounds,
        occluders: &Occluders,
    ) -> LaneSums<f32x8<S>> {
        self.sum_over::<SEAM, true>(
            simd,
            world,
            bounds,
            #[inline(always)]
            |position, offset_x, offset_y, seen| {
                self.unhidden(simd, world, occluders, position, [offset_x, offset_y], seen)
            },
        )
    }

    /// Those of the lanes that have `seen` a neighbour from which no wall hides it.
    #[inline(always)]
    fn unhidden(
        &self,
        simd: S,
        world: &World,
        occluders: &Occluders,
        position: Vec2,
        [offset_x, offset_y]: [f32x8<S>; 2],
        mut seen: mask32x8<S>,
    ) -> mask32x8<S> {
        let distance_squared = offset_x * offset_x + offset_y * offset_y;
        for wall in &occluders.walls {
            let to_x = f32x8::splat(simd, wall.centre.x) - self.x;
            let to_y = f32x8::splat(simd, wall.centre.y) - self.y;
            // Both are times the ray's length, which spares a root.
            let ahead = to_x * offset_x + to_y * offset_y;
            let aside = to_x * offset_y - to_y * offset_x;
            let beyond_ends = (-ahead).max(ahead - distance_squared).max(0.0);
            let reach_squared = distance_squared * (wall.radius * wall.radius);
            let may_meet = seen & (aside * aside + beyond_ends * beyond_ends).simd_le(reach_squared);
            if may_meet.any_true() {
                let mut hidden = 0;
                for lane in set_bits(may_meet.to_bitmask()) {
                    let from = Vec2::new(self.x.to_array()[lane], self.y.to_array()[lane]);
                    let ray = Segment::new(from, world.space().near(from, position));
                    hidden |= u64::from(occluders.blocks(wall, ray)) << lane;
                }
                seen &= !mask32x8::from_bitmask(simd, hidden);
            }
        }
        seen
    }
}

/// The value in the chosen lanes, and zero in the others.
#[inline(always)]
fn only<S: Simd>(chosen: mask32x8<S>, value: f32x8<S>) -> f32x8<S> {
    f32x8::from_bits(value.to_bits() & chosen.to_vector().cast_unsigned())
}

/// Offsets along one axis of a torus, each taken the shorter way round.
#[inline(always)]
fn short_way_round<S: Simd>(simd: S, offset: f32x8<S>, size: f32) -> f32x8<S> {
    let whole = f32x8::splat(simd, size);
    offset - only(offset.simd_gt(size * 0.5), whole) + only(offset.simd_lt(size * -0.5), whole)
}
