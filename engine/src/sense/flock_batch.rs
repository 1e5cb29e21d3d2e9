//! What eight agents see of their flockmates, in a single pass over those around them.
//!
//! Each query has a lane of the vector instructions to itself, and meets the crowd in cell order. So its sums have the
//! bits of [`FlockQuery::flockmates`], whatever it is batched with and whichever instructions the processor has.

use fearless_simd::prelude::*;
use fearless_simd::{Level as SimdLevel, dispatch, f32x8, mask32x8, u32x8};
use glam::Vec2;
use smallvec::SmallVec;

use super::eye::signed_square;
use super::flockmates::{FlockQuery, Flockmates, STRONGEST_PUSH};
use super::occluders::Occluders;
use super::tally::Tally;
use crate::base::set_bits;
use crate::geometry::{Bounds, Segment};
use crate::world::{Neighbor, World};

const LANES: usize = 8;
/// Stands for a group's number in a lane whose query is about everyone.
const ANY_GROUP: u32 = u32::MAX;

/// Queries that wait to be answered together, each with a `T` that tells whose it is. The eyes must be on the ground, and
/// the selectors must go by group. Batching pays if queries that follow one another are near one another.
pub struct FlockBatch<'a, T> {
    world: &'a World,
    simd_level: SimdLevel,
    owners: [Option<T>; LANES],
    waiting: usize,
    queries: LaneQueries,
    /// The waiting queries whose eyes may have something to see round, by lane.
    near_cover: SmallVec<[(usize, FlockQuery<'a>); LANES]>,
    occluders: Occluders,
}

/// The parts of eight queries, by lane.
#[derive(Default)]
struct LaneQueries {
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
struct LaneSums<Lanes> {
    count: Lanes,
    offset_x: Lanes,
    offset_y: Lanes,
    velocity_x: Lanes,
    velocity_y: Lanes,
    crowding_x: Lanes,
    crowding_y: Lanes,
}

impl<'a, T> FlockBatch<'a, T> {
    pub fn new(world: &'a World) -> Self {
        let simd_level = SimdLevel::new();
        Self {
            world,
            simd_level,
            owners: Default::default(),
            waiting: 0,
            queries: LaneQueries::default(),
            near_cover: SmallVec::new(),
            occluders: Occluders::default(),
        }
    }

    /// If this query fills the batch, `answer` is called for each query in it, in the order of their adding.
    #[inline(always)]
    pub fn add(&mut self, query: FlockQuery<'a>, owner: T, mut answer: impl FnMut(T, Flockmates)) {
        let is_near_cover = self.world.has_cover && !query.eye.is_in_the_open();
        // The lanes know only the middles of bodies.
        if !query.eye.goes_by_middles() || (is_near_cover && query.eye.partial) {
            return self.answer_alone(query, owner, &mut answer);
        }
        // The remainder changes nothing, but it lets the compiler drop the bounds checks.
        let lane = self.waiting % LANES;
        let eye = query.eye;
        let position = self.world.space().wrapped(eye.position);
        let queries = &mut self.queries;
        queries.x[lane] = position.x;
        queries.y[lane] = position.y;
        queries.range[lane] = eye.range;
        queries.spacing[lane] = query.spacing;
        queries.facing_x[lane] = eye.facing.x;
        queries.facing_y[lane] = eye.facing.y;
        queries.edge_squared[lane] = signed_square(eye.edge);
        queries.asker[lane] = eye.owner.0;
        queries.group[lane] = eye.only_group(query.selector).map_or(ANY_GROUP, |group| group.0);
        queries.linear[lane] = query.linear.into();
        if is_near_cover {
            self.near_cover.push((lane, query));
        }
        self.owners[lane] = Some(owner);
        self.waiting += 1;
        if self.waiting == LANES {
            self.finish(answer);
        }
    }

    /// Answers a query that cannot wait in a lane, after those that were added before it.
    #[cold]
    fn answer_alone(&mut self, query: FlockQuery, owner: T, answer: &mut impl FnMut(T, Flockmates)) {
        self.finish(&mut *answer);
        answer(owner, query.flockmates());
    }

    /// Answers the queries that are still waiting.
    #[inline(always)]
    pub fn finish(&mut self, mut answer: impl FnMut(T, Flockmates)) {
        if self.waiting == 0 {
            return;
        }
        let sums = if self.near_cover.is_empty() {
            self.queries.sums(self.simd_level, self.world, self.waiting, None)
        } else {
            self.sums_near_cover()
        };
        self.waiting = 0;
        for (lane, owner) in self.owners.iter_mut().enumerate() {
            if let Some(owner) = owner.take() {
                answer(owner, sums.flockmates(lane));
            }
        }
    }

    #[inline(never)]
    fn sums_near_cover(&mut self) -> LaneSums<[f32; LANES]> {
        let near_cover = std::mem::take(&mut self.near_cover);
        let seen_by = |(_, query): &(usize, FlockQuery)| Bounds::around(query.eye.position, query.eye.range);
        let bounds = near_cover.iter().map(seen_by).reduce(Bounds::union).expect("there are some");
        if self.occluders.gather(&self.world.ground().level, bounds) {
            let occluders = Some(&self.occluders).filter(|occluders| !occluders.walls.is_empty());
            return self.queries.sums(self.simd_level, self.world, self.waiting, occluders);
        }
        let has_others = near_cover.len() < self.waiting;
        let of_others = has_others.then(|| self.queries.sums(self.simd_level, self.world, self.waiting, None));
        let mut sums = of_others.unwrap_or_default();
        for (lane, query) in near_cover {
            sums.set(lane, query.flockmates());
        }
        sums
    }
}

impl LaneSums<[f32; LANES]> {
    fn set(&mut self, lane: usize, Flockmates { tally, crowding }: Flockmates) {
        self.count[lane] = tally.count as f32;
        self.offset_x[lane] = tally.offsets.x;
        self.offset_y[lane] = tally.offsets.y;
        self.velocity_x[lane] = tally.velocities.x;
        self.velocity_y[lane] = tally.velocities.y;
        self.crowding_x[lane] = crowding.x;
        self.crowding_y[lane] = crowding.y;
    }

    #[inline(always)]
    fn flockmates(&self, lane: usize) -> Flockmates {
        let tally = Tally {
            count: self.count[lane] as i32,
            offsets: Vec2::new(self.offset_x[lane], self.offset_y[lane]),
            velocities: Vec2::new(self.velocity_x[lane], self.velocity_y[lane]),
        };
        Flockmates { tally, crowding: Vec2::new(self.crowding_x[lane], self.crowding_y[lane]) }
    }
}

impl LaneQueries {
    /// Only the first `used_lanes` lanes mean anything, in the queries and in the sums.
    fn sums(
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

#[cfg(test)]
mod tests {
    use std::f32::consts::TAU;

    use proptest::prelude::*;

    use super::*;
    use crate::base::{Color, FloorId, GroupId, Table};
    use crate::geometry::{Shape, Space, direction};
    use crate::sense::eye::Eye;
    use crate::world::{Attributes, Body, Fading, Fixture, Gait, Group, LevelDef, Minimums, Selector, WorldState};

    #[derive(Clone, Copy, Debug)]
    struct Bird {
        column: u8,
        y: f32,
        heading: f32,
        group: usize,
        selector: usize,
        range: u8,
        linear: bool,
    }

    prop_compose! {
        fn bird()(
            column in 0u8..80,
            y in 0.0f32..25.0,
            heading in 0.0..TAU,
            group in 0usize..2,
            selector in 0usize..3,
            range in 0u8..8,
            linear in any::<bool>(),
        ) -> Bird {
            Bird { column, y, heading, group, selector, range, linear }
        }
    }

    /// Some birds share a position when they are huddled.
    fn body(bird: &Bird, huddled: bool) -> Body {
        let position = if huddled {
            Vec2::new(f32::from(bird.column % 5), bird.y.floor() / 8.0) + 15.0
        } else {
            Vec2::new(f32::from(bird.column) / 2.0, bird.y)
        };
        Body::new(GroupId::at(bird.group), FloorId::at(0).point(position), direction(bird.heading), 1.0)
    }

    fn group(fov: f32) -> Group {
        Group {
            look: crate::world::Look::Disc,
            name: "birds".into(),
            attributes: Attributes { color: Color::named("gray"), tags: Vec::new(), public: Table::default() },
            gait: Gait::Forces,
            is_moved_by_host: false,
            radius: 0.2,
            height: 0.2,
            solid: false,
            speed: 1.0,
            minimums: Minimums { speed: 1.0, radius: 0.2, height: 0.2 },
            min_speed: 0.0,
            acceleration: f32::INFINITY,
            turn_rate: 1.0,
            sight_range: 10.0,
            fov,
            partial_sight: false,
            hearing_range: 0.0,
            prey_groups: Vec::new(),
            prey_tags: Vec::new(),
            knows_roadmap: false,
            think_rate: 1.0,
            costs: Default::default(),
            home_floor: FloorId::at(0),
        }
    }

    /// The narrowest vector instructions, and all others that this processor has.
    fn simd_levels() -> Vec<SimdLevel> {
        let mut levels = vec![SimdLevel::baseline(), SimdLevel::new()];
        #[cfg(target_arch = "x86_64")]
        {
            levels.extend(SimdLevel::new().as_sse4_2().map(SimdLevel::Sse4_2));
            levels.extend(SimdLevel::new().as_avx2().map(SimdLevel::Avx2));
        }
        levels
    }

    proptest! {
        #[test]
        fn agents_see_together_exactly_what_each_sees_alone(
            birds in prop::collection::vec(bird(), 1..60),
            reach in prop_oneof![0.0f32..1.0, 0.0f32..8.0],
            [wrap, all_round, all_linear, huddled, partial_sight] in any::<[bool; 5]>(),
            rocks in prop::collection::vec((0.0f32..40.0, 0.0f32..25.0, 0.1f32..3.0), 0..9),
        ) {
            let space = Space { size: Vec2::new(40.0, 25.0), wrap };
            let rock = |&(x, y, radius): &(f32, f32, f32)| {
                let corners = (0..5).map(|corner| Vec2::new(x, y) + direction(corner as f32 * TAU / 5.0) * radius);
                Fixture { present: true, shape: Shape::polygon(corners.collect()), ..Fixture::absent("rock".into(), Vec2::ZERO) }
            };
            let level = LevelDef { space, walls: rocks.iter().map(rock).collect(), ..LevelDef::empty(space.size) }.build();
            let state = WorldState::of_bodies(birds.iter().map(|bird| body(bird, huddled)).collect());
            let groups = [group(TAU), Group { partial_sight, ..group(if all_round { TAU } else { 2.0 }) }];
            let world = World::new(level.into(), groups.into(), 1.0, Fading::default(), 0, state);
            let selectors = [Selector::Anyone, Selector::OwnGroup, Selector::Group(GroupId::at(1))];
            let mut queries = Vec::new();
            for (row, bird) in birds.iter().enumerate() {
                let mut eye = Eye::of(&world, world.id_at(row));
                eye.range = f32::from(bird.range) * reach;
                let selector = &selectors[if all_round { 0 } else { bird.selector }];
                queries.push(FlockQuery { eye, selector, spacing: 2.0 * reach, linear: bird.linear || all_linear });
            }
            let alone: Vec<_> = queries.iter().map(FlockQuery::flockmates).enumerate().collect();
            for simd_level in simd_levels() {
                let mut together = Vec::new();
                let mut batch = FlockBatch { simd_level, ..FlockBatch::new(&world) };
                for (row, query) in queries.iter().enumerate() {
                    batch.add(*query, row, |row, flockmates| together.push((row, flockmates)));
                }
                batch.finish(|row, flockmates| together.push((row, flockmates)));
                prop_assert_eq!(&together, &alone);
            }
        }
    }
}
