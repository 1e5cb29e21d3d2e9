//! The sight cone, and the agents in it. Walls and closed doors block sight; bodies do not.

use glam::Vec2;

use crate::base::{AgentId, GroupId, prefetch};
use crate::geometry::cone_edge;
use crate::world::{GroupMember, Neighbor, Selector, World};

/// Room for the agents in sight, enough that the list seldom has to grow.
const USUALLY_VISIBLE: usize = 32;

/// One agent's view of the world.
#[derive(Clone, Copy)]
pub struct Eye<'a> {
    pub(super) world: &'a World,
    pub(super) owner: AgentId,
    pub(super) owner_group: GroupId,
    pub position: Vec2,
    pub(super) facing: Vec2,
    /// In metres. An eye with a range of zero sees nothing at all.
    pub range: f32,
    /// The whole width of the cone, in radians.
    pub(super) fov: f32,
    /// The cosine of half the cone's width.
    pub(super) edge: f32,
}

/// The square of a number, with the number's sign. It keeps numbers in order, so comparing signed squares spares a
/// square root on the other side of the comparison.
#[inline]
pub(super) fn signed_square(number: f32) -> f32 {
    number * number.abs()
}

impl<'a> Eye<'a> {
    /// The agent's eye, under the limit on its range that its body had at the last tick.
    #[inline]
    pub fn of(world: &'a World, agent: AgentId) -> Self {
        Self::limited(world, agent, world.body(agent).sight_limit)
    }

    /// The agent's eye, under another limit on its range.
    #[inline]
    pub fn limited(world: &'a World, agent: AgentId, limit: f32) -> Self {
        let body = world.body(agent);
        let group = world.group(body.group);
        Self {
            world,
            owner: agent,
            owner_group: body.group,
            position: body.position,
            facing: body.facing,
            range: if body.alive { group.sight_range.min(limit) } else { 0.0 },
            fov: group.fov,
            edge: world.constants(body.group).cone_edge,
        }
    }

    /// Any sector in front of an agent, whatever the agent's own sight.
    pub fn sector(world: &'a World, agent: AgentId, range: f32, fov: f32) -> Self {
        Self { range, fov, edge: cone_edge(fov), ..Self::of(world, agent) }
    }

    #[inline]
    pub(super) fn sees_all_round(&self) -> bool {
        self.edge <= -1.0
    }

    /// Whether an offset lies within the cone's width, at any distance.
    #[inline]
    pub fn faces(&self, offset: Vec2) -> bool {
        self.sees_all_round()
            || signed_square(self.facing.dot(offset)) >= signed_square(self.edge) * offset.length_squared()
    }

    /// Whether an offset lies in the cone, hidden or not.
    pub(super) fn covers(&self, offset: Vec2) -> bool {
        self.range > 0.0 && offset.length_squared() <= self.range * self.range && self.faces(offset)
    }

    pub fn sees_point(&self, point: Vec2) -> bool {
        self.covers(self.world.space().offset(self.position, point)) && self.world.line_of_sight(self.position, point)
    }

    /// Whether a neighbour is another agent, and one of those that the selector means to this eye's owner.
    #[inline(always)]
    fn selects(&self, selector: &Selector, other: &Neighbor) -> bool {
        let owner = GroupMember { id: self.owner, group: self.owner_group };
        other.id != self.owner && self.world.selects(selector, owner, GroupMember { id: other.id, group: other.group })
    }

    /// The group that a selector which `is_by_group` means; `None` if it means everyone.
    #[inline]
    pub(super) fn only_group(&self, selector: &Selector) -> Option<GroupId> {
        if self.world.groups.len() == 1 {
            return None;
        }
        match selector {
            Selector::Group(group) => Some(*group),
            Selector::OwnGroup => Some(self.owner_group),
            _ => None,
        }
    }

    /// Visits the selected agents in the cone, whether or not something hides them.
    #[inline]
    fn each_in_cone(&self, selector: &Selector, mut visit: impl FnMut(&Neighbor, Vec2)) {
        if self.range > 0.0 {
            self.world.crowd.around(self.position, self.range, |other, offset| {
                if self.selects(selector, other) && self.faces(offset) {
                    visit(other, offset);
                }
            });
        }
    }

    /// Visits each selected agent in sight with the vector to it, in no order that a script should see.
    #[inline]
    pub fn each(&self, selector: &Selector, mut visit: impl FnMut(&Neighbor, Vec2)) {
        let nothing_hides = !self.world.has_cover();
        self.each_in_cone(selector, |other, offset| {
            if nothing_hides || self.world.line_of_sight(self.position, other.position) {
                visit(other, offset);
            }
        });
    }

    pub fn count(&self, selector: &Selector) -> usize {
        let mut count = 0;
        self.each(selector, |_, _| count += 1);
        count
    }

    /// The selected agents in sight: nearest first and, at equal distance, the lower id first.
    pub fn visible(&self, selector: &Selector) -> Vec<AgentId> {
        // Whole numbers sort fastest. A key has the bits of the squared distance, which sort as the distance does,
        // above those of the id.
        let mut keys: Vec<u64> = Vec::with_capacity(USUALLY_VISIBLE);
        self.each(selector, |other, offset| {
            // Whoever asks for these agents is about to read their bodies.
            prefetch(&self.world.body(other.id).position);
            keys.push(u64::from(offset.length_squared().to_bits()) << u32::BITS | u64::from(other.id.0));
        });
        keys.sort_unstable();
        keys.into_iter().map(|key| AgentId(key as u32)).collect()
    }

    /// The first of `visible`. It traces a line of sight only to an agent that would be the nearest so far.
    pub fn nearest(&self, selector: &Selector) -> Option<AgentId> {
        let mut nearest = None;
        self.each_in_cone(selector, |other, offset| {
            let candidate = AgentByDistance { distance: offset.length_squared(), agent: other.id };
            if candidate.beats(nearest) && self.world.line_of_sight(self.position, other.position) {
                nearest = Some(candidate);
            }
        });
        nearest.map(|nearest| nearest.agent)
    }

    /// Visits the eye of each selected agent whose sight reaches to within `margin` metres of this eye.
    pub fn observers(&self, selector: &Selector, margin: f32, mut visit: impl FnMut(AgentId, Eye<'a>)) {
        self.world.crowd.around(self.position, self.world.longest_sight + margin, |other, offset| {
            if self.selects(selector, other) {
                let eye = Self::of(self.world, other.id);
                if offset.length() <= eye.range + margin {
                    visit(other.id, eye);
                }
            }
        });
    }

    /// The nearest selected agent that sees this eye's owner.
    pub fn seen_by(&self, selector: &Selector) -> Option<AgentId> {
        let mut nearest = None;
        self.observers(selector, 0.0, |agent, eye| {
            let distance = self.world.space().distance(self.position, eye.position);
            let candidate = AgentByDistance { distance, agent };
            if candidate.beats(nearest) && eye.sees_point(self.position) {
                nearest = Some(candidate);
            }
        });
        nearest.map(|nearest| nearest.agent).filter(|_| self.world.body(self.owner).alive)
    }
}

/// Compares nearest first and, at equal distance, the lower id first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct AgentByDistance {
    /// The distance, or anything that grows with it.
    distance: f32,
    agent: AgentId,
}

impl AgentByDistance {
    #[inline]
    fn beats(self, best: Option<Self>) -> bool {
        best.is_none_or(|best| self < best)
    }
}
