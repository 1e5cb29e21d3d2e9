//! Gathering the looks of agents that flock, so that `flock_lanes.rs` can answer eight at once.

use fearless_simd::Level as SimdLevel;
use smallvec::SmallVec;

use super::flock_lanes::{LANES, LaneQueries, LaneSums};
use super::flockmates::{FlockQuery, Flockmates};
use super::occluders::Occluders;
use crate::geometry::Bounds;
use crate::world::World;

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
        self.queries.set(lane, self.world, &query);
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

#[cfg(test)]
mod tests {
    use std::f32::consts::TAU;

    use glam::Vec2;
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
