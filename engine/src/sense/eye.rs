//! The sight cone, and the agents in it. Walls and closed doors block sight; bodies do not. Sight keeps to one floor.

use glam::Vec2;

use crate::base::{AgentId, GroupId, prefetch};
use crate::geometry::{Quad, cone_edge};
use crate::world::{Floor, GroupMember, Heights, Neighbor, Selector, World};

/// Room for the agents in sight, enough that the list seldom has to grow.
const USUALLY_VISIBLE: usize = 64;

/// One agent's view of the world.
#[derive(Clone, Copy)]
pub struct Eye<'a> {
    pub(super) world: &'a World,
    pub floor: &'a Floor,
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
    /// Whether it sees a body of which only an edge shows.
    pub(super) partial: bool,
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
            floor: world.floor(body.floor),
            owner: agent,
            owner_group: body.group,
            position: body.position,
            facing: body.facing,
            range: if body.alive { group.sight_range.min(limit) } else { 0.0 },
            fov: group.fov,
            edge: world.constants(body.group).cone_edge,
            partial: group.partial_sight,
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

    /// Whether an offset lies in the cone, hidden or not. That is too hard to foresee for a branch to pay.
    #[inline(always)]
    pub(super) fn covers(&self, offset: Vec2) -> bool {
        let squared = offset.length_squared();
        let is_faced = signed_square(self.facing.dot(offset)) >= signed_square(self.edge) * squared;
        (self.range > 0.0) & (squared <= self.range * self.range) & (self.sees_all_round() | is_faced)
    }

    fn reaches(&self, offset: Vec2) -> bool {
        self.range > 0.0 && offset.length_squared() <= self.range * self.range
    }

    /// In metres above the floor.
    #[inline]
    pub fn height(&self) -> f32 {
        self.world.eye_height_of(self.owner)
    }

    /// Whether nothing hides a point of its floor that is so many metres up.
    #[inline]
    pub(super) fn has_line_to(&self, point: Vec2, height: impl FnOnce() -> f32) -> bool {
        self.world.line_of_sight(self.floor, self.position, point, || Heights { from: self.height(), to: height() })
    }

    /// For a point of its floor that is level with the eye.
    pub fn sees_point(&self, point: Vec2) -> bool {
        self.sees_point_at(point, || self.height())
    }

    /// For a point of its floor that is so many metres up.
    #[inline]
    pub fn sees_point_at(&self, point: Vec2, height: impl FnOnce() -> f32) -> bool {
        self.covers(self.world.space().offset(self.position, point)) && self.has_line_to(point, height)
    }

    /// Whether it sees an agent's body where that is, even if it has been removed.
    pub fn sees_body(&self, agent: AgentId) -> bool {
        let body = self.world.body(agent);
        body.floor == self.floor.id()
            && (self.sees_middle_of(agent) || (self.partial && self.sees_edge_of(agent, body.position)))
    }

    /// For an agent on its floor.
    pub fn sees_middle_of(&self, agent: AgentId) -> bool {
        self.sees_point_at(self.world.body(agent).position, || self.world.eye_height_of(agent))
    }

    /// The range is measured to the middle of the body, as it is without partial sight.
    #[inline(never)]
    fn sees_edge_of(&self, agent: AgentId, middle: Vec2) -> bool {
        let space = self.world.space();
        let shows = |edge: Vec2| {
            self.faces(space.offset(self.position, edge))
                && self.has_line_to(edge, || self.world.eye_height_of(agent))
                && self.is_edge_beside(middle, edge)
        };
        self.reaches(space.offset(self.position, middle))
            && self.edges_of(middle, self.world.radius_of(agent)).into_iter().any(shows)
    }

    /// The two sides of a body, square to the line from this eye to its middle.
    pub(super) fn edges_of(&self, middle: Vec2, radius: f32) -> [Vec2; 2] {
        let aside = self.world.space().offset(self.position, middle).perp().normalize_or_zero() * radius;
        [middle + aside, middle - aside]
    }

    /// A body can be pressed a little way into a door or a thin wall, and must not be seen through it for that.
    pub(super) fn is_edge_beside(&self, middle: Vec2, edge: Vec2) -> bool {
        self.world.is_open_between(self.floor, middle, edge)
    }

    /// False unless it is certain that nothing in its range is hidden.
    #[inline(always)]
    pub(super) fn is_in_the_open(&self) -> bool {
        self.floor.level.hides_nothing_from(self.position, self.range)
    }

    /// Whether, with nothing to hide behind, a body is seen exactly when its middle is in the cone.
    #[inline]
    pub(super) fn goes_by_middles(&self) -> bool {
        !self.partial || self.sees_all_round()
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

    /// Visits the selected agents that are in sight unless something hides them. With partial sight, that is all those
    /// in range, since an edge may be in the cone when the middle is not.
    #[inline]
    fn each_candidate(&self, selector: &Selector, mut visit: impl FnMut(&Neighbor, Vec2)) {
        if self.range > 0.0 {
            let in_range = |quad: &Quad<Neighbor>| quad.in_range;
            self.floor.crowd.chosen_around(
                self.position,
                self.range,
                self.world.row(self.owner),
                in_range,
                |other, offset| {
                    if self.selects(selector, other) && (self.faces(offset) || self.partial) {
                        visit(other, offset);
                    }
                },
            );
        }
    }

    /// Whether one of those that `each_candidate` visits is in sight.
    #[inline]
    fn sees_candidate(&self, other: &Neighbor, offset: Vec2) -> bool {
        let is_middle_clear = || self.has_line_to(other.position, || self.world.eye_height_of(other.id));
        if self.partial {
            return (self.faces(offset) && is_middle_clear()) || self.sees_edge_of(other.id, other.position);
        }
        is_middle_clear()
    }

    /// Visits each selected agent in sight with the vector to it, in no order that a script should see.
    #[inline]
    pub fn each(&self, selector: &Selector, mut visit: impl FnMut(&Neighbor, Vec2)) {
        let nothing_hides = self.goes_by_middles() && self.is_in_the_open();
        self.each_candidate(selector, |other, offset| {
            if nothing_hides || self.sees_candidate(other, offset) {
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
        self.each_candidate(selector, |other, offset| {
            let candidate = AgentByDistance { distance: offset.length_squared(), agent: other.id };
            if candidate.beats(nearest) && self.sees_candidate(other, offset) {
                nearest = Some(candidate);
            }
        });
        nearest.map(|nearest| nearest.agent)
    }

    /// Visits the eye of each selected agent whose sight reaches to within `margin` metres of this eye.
    pub fn observers(&self, selector: &Selector, margin: f32, mut visit: impl FnMut(AgentId, Eye<'a>)) {
        self.floor.crowd.around(self.position, self.world.longest_sight + margin, |other, offset| {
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
            if candidate.beats(nearest) && eye.sees_body(self.owner) {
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
