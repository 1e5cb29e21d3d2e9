//! What agents see of their flockmates: one alone, or eight near one another in a single pass over those around them.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, mask32x8, u32x8};
use glam::Vec2;

use super::eye::signed_square;
use super::{Eye, Tally};
use crate::world::{Neighbor, Selector, World};

/// The push from a flockmate on the same spot, at a separation of 1, in metres a second squared.
const SEPARATION: f32 = 10.0;
const LANES: usize = 8;
/// In place of a group's number.
const EVERYONE: u32 = u32::MAX;

/// One agent's look at some others.
#[derive(Clone, Copy)]
pub struct FlockQuery<'a> {
    pub eye: Eye<'a>,
    pub at: &'a Selector,
    /// Those nearer than this crowd it.
    pub spacing: f32,
    /// Whether they all weigh 1, rather than more as they close in.
    pub linear: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Flockmates {
    pub tally: Tally,
    /// The sum of the offsets to those that crowd it, each with its weight.
    pub crowding: Vec2,
}

impl FlockQuery<'_> {
    pub fn flockmates(&self) -> Flockmates {
        let mut mates = Flockmates::default();
        self.eye.each(self.at, |other, offset| {
            let square = offset.length_squared();
            mates.tally.add(other, offset);
            if square > 0.0 && square < self.spacing * self.spacing {
                let weight = if self.linear { 1.0 } else { (1.0 / square.sqrt() - 1.0 / self.spacing) * SEPARATION };
                mates.crowding += offset * weight;
            }
        });
        mates
    }
}

/// Glances that wait to be taken together, each with a `T` to tell whose it is. They must be in a level with no cover, and
/// at selectors that go by group. It pays if those that follow one another are near one another.
///
/// Each has a lane to itself, and meets the others in cell order, so its sums have the bits of [`FlockQuery::flockmates`],
/// whoever it is taken with and whichever vector instructions the processor has.
pub struct FlockQueries<'a, T> {
    world: &'a World,
    level: Level,
    owners: [Option<T>; LANES],
    count: usize,
    lanes: Lanes,
}

#[derive(Default)]
struct Lanes {
    x: [f32; LANES],
    y: [f32; LANES],
    range: [f32; LANES],
    spacing: [f32; LANES],
    facing: [[f32; LANES]; 2],
    /// The signed square of the cosine of half the cone's width.
    edge: [f32; LANES],
    id: [u32; LANES],
    group: [u32; LANES],
    linear: [u32; LANES],
}

impl<'a, T> FlockQueries<'a, T> {
    pub fn new(world: &'a World) -> Self {
        Self { world, level: Level::new(), owners: Default::default(), count: 0, lanes: Lanes::default() }
    }

    /// `answer` may be called, for this and earlier glances, in the order of their adding.
    #[inline(always)]
    pub fn add(
        &mut self,
        FlockQuery { eye, at, spacing, linear }: FlockQuery,
        owner: T,
        answer: impl FnMut(T, Flockmates),
    ) {
        let (lane, lanes, position) = (self.count % LANES, &mut self.lanes, self.world.space().wrapped(eye.position));
        (lanes.x[lane], lanes.y[lane], lanes.range[lane]) = (position.x, position.y, eye.range);
        (lanes.facing[0][lane], lanes.facing[1][lane]) = eye.facing.into();
        (lanes.edge[lane], lanes.spacing[lane], lanes.linear[lane]) = (signed_square(eye.edge), spacing, linear.into());
        (lanes.id[lane], lanes.group[lane]) = (eye.owner.0.0, eye.only_group(at).map_or(EVERYONE, |group| group.0));
        self.owners[lane] = Some(owner);
        self.count += 1;
        if self.count == LANES {
            self.finish(answer);
        }
    }

    /// Answers those that are still waiting.
    #[inline(always)]
    pub fn finish(&mut self, mut answer: impl FnMut(T, Flockmates)) {
        if self.count == 0 {
            return;
        }
        let sums = self.lanes.sums(self.level, self.world, std::mem::take(&mut self.count));
        for (lane, owner) in self.owners.iter_mut().enumerate().filter_map(|(lane, it)| Some((lane, it.take()?))) {
            let vector = |at: usize| Vec2::new(sums[at][lane], sums[at + 1][lane]);
            let tally = Tally { count: sums[0][lane] as i32, offsets: vector(1), velocities: vector(3) };
            answer(owner, Flockmates { tally, crowding: vector(5) });
        }
    }
}

/// The count, and the x and y of each vector of a `Flockmates`.
type Sums<Lane> = [Lane; 7];

impl Lanes {
    /// Only the first `count` lanes mean anything.
    fn sums(&self, level: Level, world: &World, count: usize) -> Sums<[f32; LANES]> {
        dispatch!(level, simd => self.sums_with(simd, world, count))
    }

    #[inline(always)]
    fn sums_with<S: Simd>(&self, simd: S, world: &World, count: usize) -> Sums<[f32; LANES]> {
        let (x, y) = (f32x8::load_array(simd, self.x), f32x8::load_array(simd, self.y));
        let (used, range) = (mask32x8::from_bitmask(simd, (1 << count) - 1), f32x8::load_array(simd, self.range));
        let far = f32x8::splat(simd, f32::MAX);
        let low = Vec2::new(used.select(x - range, far).reduce_min(), used.select(y - range, far).reduce_min());
        let high = Vec2::new(used.select(x + range, -far).reduce_max(), used.select(y + range, -far).reduce_max());
        let spacing = f32x8::load_array(simd, self.spacing);
        let (edge, group) = (f32x8::load_array(simd, self.edge), u32x8::load_array(simd, self.group));
        let (all_round, anyone) = (edge.simd_le(-1.0), group.simd_eq(EVERYONE));
        let pass = Pass {
            position: [x, y],
            limit: range.simd_gt(0.0).select(range * range, -far),
            near: spacing * spacing,
            least: spacing.recip(),
            facing: [f32x8::load_array(simd, self.facing[0]), f32x8::load_array(simd, self.facing[1])],
            edge,
            id: u32x8::load_array(simd, self.id),
            group,
            all_round,
            anyone,
            linear: u32x8::load_array(simd, self.linear).simd_eq(1),
        };
        let (choosy, curved) = ((used & !(all_round & anyone)).any_true(), (used & !pass.linear).any_true());
        let sums = match (world.space().crosses_seam(low, high), choosy, curved) {
            (false, false, false) => pass.over::<false, false, false>(simd, world, low, high),
            (false, true, false) => pass.over::<false, true, false>(simd, world, low, high),
            (false, _, true) => pass.over::<false, true, true>(simd, world, low, high),
            (true, false, false) => pass.over::<true, false, false>(simd, world, low, high),
            (true, ..) => pass.over::<true, true, true>(simd, world, low, high),
        };
        sums.map(SimdBase::to_array)
    }
}

/// `Lanes`, ready for vector instructions.
struct Pass<S: Simd> {
    position: [f32x8<S>; 2],
    /// The squares of the range and of the spacing.
    limit: f32x8<S>,
    near: f32x8<S>,
    /// One over the spacing.
    least: f32x8<S>,
    facing: [f32x8<S>; 2],
    edge: f32x8<S>,
    id: u32x8<S>,
    group: u32x8<S>,
    all_round: mask32x8<S>,
    anyone: mask32x8<S>,
    linear: mask32x8<S>,
}

impl<S: Simd> Pass<S> {
    /// Over everyone in a box. The flags may be false if it crosses no seam, if all look at everyone all round, and if all
    /// are linear.
    #[inline(always)]
    fn over<const SEAM: bool, const CHOOSY: bool, const CURVED: bool>(
        &self,
        simd: S,
        world: &World,
        low: Vec2,
        high: Vec2,
    ) -> Sums<f32x8<S>> {
        let (zero, one, size) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0), world.space().size);
        let mut sums = [zero; 7];
        world.crowd.runs(
            low,
            high,
            #[inline(always)]
            |run| {
                for Neighbor { position, velocity, id, group, .. } in run {
                    let mut x = f32x8::splat(simd, position.x) - self.position[0];
                    let mut y = f32x8::splat(simd, position.y) - self.position[1];
                    if SEAM {
                        (x, y) = (short_way(simd, x, size.x), short_way(simd, y, size.y));
                    }
                    let square = x * x + y * y;
                    let mut seen = square.simd_le(self.limit) & !self.id.simd_eq(id.0);
                    if CHOOSY {
                        let ahead = self.facing[0] * x + self.facing[1] * y;
                        seen &= self.all_round | (ahead * ahead.abs()).simd_ge(self.edge * square);
                        seen &= self.anyone | self.group.simd_eq(group.0);
                    }
                    let (near, mut push) = (seen & square.simd_lt(self.near) & square.simd_gt(zero), [x, y]);
                    if CURVED {
                        let weight = self.linear.select(one, (square.sqrt().recip() - self.least) * SEPARATION);
                        push = [x * weight, y * weight];
                    }
                    sums[0] += only(seen, one);
                    sums[1] += only(seen, x);
                    sums[2] += only(seen, y);
                    sums[3] += only(seen, f32x8::splat(simd, velocity.x));
                    sums[4] += only(seen, f32x8::splat(simd, velocity.y));
                    sums[5] += only(near, push[0]);
                    sums[6] += only(near, push[1]);
                }
            },
        );
        sums
    }
}

/// Zero in the other lanes.
#[inline(always)]
fn only<S: Simd>(lanes: mask32x8<S>, value: f32x8<S>) -> f32x8<S> {
    f32x8::from_bits(value.to_bits() & lanes.to_vector().cast_unsigned())
}

#[inline(always)]
fn short_way<S: Simd>(simd: S, offset: f32x8<S>, size: f32) -> f32x8<S> {
    let whole = f32x8::splat(simd, size);
    offset - only(offset.simd_gt(size * 0.5), whole) + only(offset.simd_lt(size * -0.5), whole)
}

#[cfg(test)]
mod tests {
    use std::f32::consts::TAU;

    use proptest::prelude::*;

    use super::*;
    use crate::base::{AgentId, Color, GroupId, Table};
    use crate::geometry::{Space, direction};
    use crate::world::{self, Attributes, Body, Fading, Gait, Group, WorldState};

    fn group(fov: f32) -> Group {
        Group {
            name: "birds".into(),
            look: Attributes { color: Color::named("gray"), tags: Vec::new(), public: Table::default() },
            gait: Gait::Forces,
            radius: 0.2,
            solid: false,
            speed: 1.0,
            min_speed: 0.0,
            turn_rate: 1.0,
            sight_range: 10.0,
            fov,
            hearing_range: 0.0,
            prey_groups: Vec::new(),
            prey_tags: Vec::new(),
            knows_roadmap: false,
            think_rate: 1.0,
        }
    }

    /// The narrowest vector instructions, and all others that this processor has.
    fn levels() -> Vec<Level> {
        let mut levels = vec![Level::baseline(), Level::new()];
        #[cfg(target_arch = "x86_64")]
        levels.extend(
            Level::new().as_sse4_2().map(Level::Sse4_2).into_iter().chain(Level::new().as_avx2().map(Level::Avx2)),
        );
        levels
    }

    proptest! {
        #[test]
        fn agents_see_together_exactly_what_each_sees_alone(
            birds in prop::collection::vec((0u8..80, 0.0f32..25.0, 0.0..TAU, 0usize..6, 0u8..8, any::<bool>()), 1..60),
            reach in prop_oneof![0.0f32..1.0, 0.0f32..8.0],
            [wrap, all_round, all_linear, huddled] in any::<[bool; 4]>(),
        ) {
            let level = world::Level::new(Space { size: Vec2::new(40.0, 25.0), wrap }, Vec::new(), Vec::new(), Vec::new());
            let bodies = birds.iter().map(|&(x, y, heading, kind, ..)| {
                // Some share a spot when they are huddled.
                let position = if huddled { Vec2::new(f32::from(x % 5), y.floor() / 8.0) + 15.0 } else { Vec2::new(f32::from(x) / 2.0, y) };
                Body::new(GroupId::at(kind % 2), position, direction(heading), 1.0)
            });
            let state = WorldState::of_bodies(bodies.collect());
            let groups = [group(TAU), group(if all_round { TAU } else { 2.0 })];
            let world = World::new(level.into(), groups.into(), 1.0, Fading::default(), state);
            let selectors = [Selector::Anyone, Selector::OwnGroup, Selector::Group(GroupId::at(1))];
            let glances: Vec<FlockQuery> = birds.iter().enumerate().map(|(at, &(.., kind, range, linear))| {
                let mut eye = Eye::of(&world, AgentId(at as u32));
                eye.range = f32::from(range) * reach;
                let at = &selectors[if all_round { 0 } else { kind / 2 }];
                FlockQuery { eye, at, spacing: 2.0 * reach, linear: linear || all_linear }
            }).collect();
            let alone: Vec<_> = glances.iter().map(FlockQuery::flockmates).enumerate().collect();
            for level in levels() {
                let (mut together, mut waiting) = (Vec::new(), FlockQueries { level, ..FlockQueries::new(&world) });
                for (at, glance) in glances.iter().enumerate() {
                    waiting.add(*glance, at, |at, mates| together.push((at, mates)));
                }
                waiting.finish(|at, mates| together.push((at, mates)));
                prop_assert_eq!(&together, &alone);
            }
        }
    }
}
