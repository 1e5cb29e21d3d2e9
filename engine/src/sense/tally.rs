//! Sums over the agents in sight, from which their mean position and velocity follow.

use glam::{BVec4A, Vec2, Vec4};

use super::eye::{Eye, signed_square};
use crate::geometry::Quad;
use crate::world::{Neighbor, Selector};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub count: i32,
    /// The sum of the vectors to the agents.
    pub offsets: Vec2,
    /// The sum of their velocities.
    pub velocities: Vec2,
}

impl Tally {
    pub(super) fn add(&mut self, other: &Neighbor, offset: Vec2) {
        self.count += 1;
        self.offsets += offset;
        self.velocities += other.velocity;
    }
}

/// A `Tally` in each of four lanes.
#[derive(Default)]
struct QuadTally {
    count: Vec4,
    offset_x: Vec4,
    offset_y: Vec4,
    velocity_x: Vec4,
    velocity_y: Vec4,
}

impl QuadTally {
    #[inline(always)]
    fn add(&mut self, quad: &Quad<Neighbor>, seen: BVec4A) {
        let where_seen = |part: Vec4| Vec4::select(seen, part, Vec4::ZERO);
        self.count += where_seen(Vec4::ONE);
        self.offset_x += where_seen(quad.offset_x);
        self.offset_y += where_seen(quad.offset_y);
        self.velocity_x += where_seen(quad.velocity_x);
        self.velocity_y += where_seen(quad.velocity_y);
    }

    #[inline(always)]
    fn total(&self) -> Tally {
        // This is not `element_sum`, whose order of adding differs between processors.
        let total = |lanes: Vec4| (lanes.x + lanes.z) + (lanes.y + lanes.w);
        Tally {
            count: total(self.count) as i32,
            offsets: Vec2::new(total(self.offset_x), total(self.offset_y)),
            velocities: Vec2::new(total(self.velocity_x), total(self.velocity_y)),
        }
    }
}

impl Eye<'_> {
    /// Adds up the selected agents in sight.
    pub fn tally(&self, selector: &Selector) -> Tally {
        if !selector.is_by_group() || !self.goes_by_middles() || self.range <= 0.0 || !self.is_in_the_open() {
            let mut tally = Tally::default();
            self.each(selector, |other, offset| tally.add(other, offset));
            return tally;
        }
        self.tally_in_the_open(selector)
    }

    /// In the open, whether an agent is seen is only arithmetic, which is several times as fast without branches.
    #[inline(always)]
    fn tally_in_the_open(&self, selector: &Selector) -> Tally {
        let only_group = self.only_group(selector);
        let facing = self.facing;
        let edge_squared = signed_square(self.edge);
        let all_round = edge_squared <= -1.0;
        let in_cone = |quad: &Quad<Neighbor>| {
            let ahead = quad.offset_x * facing.x + quad.offset_y * facing.y;
            let faced = (ahead * ahead.abs()).cmpge(quad.distance_squared * edge_squared);
            quad.in_range & (faced | BVec4A::splat(all_round))
        };
        // Each case gets a loop of its own, with only the tests that it needs.
        let lanes = match only_group {
            None if all_round => self.tally_lanes(|quad| quad.in_range),
            None => self.tally_lanes(in_cone),
            Some(group) => {
                let is_member = |[a, b, c, d]: &[Neighbor; 4]| {
                    BVec4A::new(a.group == group, b.group == group, c.group == group, d.group == group)
                };
                self.tally_lanes(|quad| in_cone(quad) & is_member(quad.items))
            }
        };
        // The owner was counted with the rest, at no offset, since taking it out once is cheaper than testing for it.
        let mut tally = lanes.total();
        if only_group.is_none_or(|group| group == self.owner_group) {
            tally.count -= 1;
            tally.velocities -= self.world.body(self.owner).velocity;
        }
        tally
    }

    #[inline(always)]
    fn tally_lanes(&self, seen: impl Fn(&Quad<Neighbor>) -> BVec4A) -> QuadTally {
        let mut lanes = QuadTally::default();
        self.floor.crowd.quads(
            self.position,
            self.range,
            #[inline(always)]
            |quad| lanes.add(&quad, seen(&quad)),
        );
        lanes
    }
}
