//! The sight cone. Walls and closed doors block it; bodies do not.

use glam::{BVec4A, Vec2, Vec4};

use crate::base::{AgentId, DoorId, GroupId, WallId, fuel, prefetch};
use crate::geometry::{Quad, Segment, angle_between, cone_edge, direction};
use crate::world::{Neighbor, Selector, Target, World};

/// One agent's view of the world.
#[derive(Clone, Copy)]
pub struct Eye<'a> {
    world: &'a World,
    pub(super) owner: (AgentId, GroupId),
    pub position: Vec2,
    pub(super) facing: Vec2,
    pub range: f32,
    fov: f32,
    /// The cosine of half the cone's width.
    pub(super) edge: f32,
}

/// Sums over some agents.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub count: i32,
    pub offsets: Vec2,
    pub velocities: Vec2,
}

impl Tally {
    pub(super) fn add(&mut self, other: &Neighbor, offset: Vec2) {
        self.count += 1;
        self.offsets += offset;
        self.velocities += other.velocity;
    }
}

/// It keeps order, and spares a square root on the other side of a comparison.
#[inline]
pub(super) fn signed_square(number: f32) -> f32 {
    number * number.abs()
}

impl<'a> Eye<'a> {
    #[inline]
    pub fn of(world: &'a World, agent: AgentId) -> Self {
        Self::limited(world, agent, world.body(agent).sight_limit)
    }

    /// With another limit on its range than the one its body had at the last tick.
    #[inline]
    pub fn limited(world: &'a World, agent: AgentId, limit: f32) -> Self {
        let (body, group) = (world.body(agent), world.group_of(agent));
        let range = if body.alive { group.sight_range.min(limit) } else { 0.0 };
        Self::cone(world, agent, range, (group.fov, world.constants(body.group).edge))
    }

    /// Any sector in front of an agent, whatever its own sight.
    pub fn sector(world: &'a World, agent: AgentId, range: f32, fov: f32) -> Self {
        Self::cone(world, agent, range, (fov, cone_edge(fov)))
    }

    #[inline]
    fn cone(world: &'a World, agent: AgentId, range: f32, (fov, edge): (f32, f32)) -> Self {
        let body = world.body(agent);
        Self { world, owner: (agent, body.group), position: body.position, facing: body.facing, range, fov, edge }
    }

    #[inline]
    pub fn faces(&self, offset: Vec2) -> bool {
        self.edge <= -1.0
            || signed_square(self.facing.dot(offset)) >= signed_square(self.edge) * offset.length_squared()
    }

    fn covers(&self, offset: Vec2) -> bool {
        self.range > 0.0 && offset.length_squared() <= self.range * self.range && self.faces(offset)
    }

    pub fn sees_point(&self, point: Vec2) -> bool {
        self.covers(self.world.space().offset(self.position, point)) && self.world.line_of_sight(self.position, point)
    }

    /// Every reason why a point cannot be seen; none if it can.
    pub fn obstacles_to(&self, point: Vec2) -> Vec<String> {
        let offset = self.world.space().offset(self.position, point);
        let (aside, clear) = (
            angle_between(self.facing, offset).abs(),
            self.world.level.is_clear(Segment::new(self.position, self.position + offset)),
        );
        let reasons = [
            (!self.world.line_of_sight(self.position, point))
                .then(|| format!("behind a {}", if clear { "door" } else { "wall" })),
            (offset.length() > self.range).then(|| format!("beyond its {:.1} m", self.range)),
            (!self.faces(offset)).then(|| {
                format!("{:.0}° to its side, where it sees to {:.0}°", aside.to_degrees(), self.fov.to_degrees() / 2.0)
            }),
        ];
        reasons.into_iter().flatten().collect()
    }

    pub fn sees(&self, target: Target) -> bool {
        let (world, at) = (self.world, self.world.locate(target, self.position));
        world.exists(target)
            && match target {
                Target::Place(_) => {
                    self.sees_point(at) || (self.range > 0.0 && world.reached(self.owner.0, target, None))
                }
                Target::Wall(wall) => self.walls().contains(&wall),
                Target::Door(door) => self.sees_door(door, world.space().near(self.position, at)),
                Target::Point(_) | Target::Agent(_) => self.sees_point(at),
            }
    }

    fn sees_door(&self, door: DoorId, at: Vec2) -> bool {
        let ray = Segment::new(self.position, at);
        let hidden =
            || self.world.shut_leaves(ray, 0.0).any(|(leaf, other)| other != door && ray.crossing(leaf).is_some());
        self.covers(ray.span()) && self.world.level.is_clear(ray) && !hidden()
    }

    /// Visits the agents in the cone, whether or not something hides them.
    #[inline]
    fn in_cone(&self, selector: &Selector, mut visit: impl FnMut(&Neighbor, Vec2)) {
        if self.range > 0.0 {
            self.world.crowd.around(self.position, self.range, |other, offset| {
                let selected = || self.world.selects(selector, self.owner, (other.id, other.group));
                if other.id != self.owner.0 && selected() && self.faces(offset) {
                    visit(other, offset);
                }
            });
        }
    }

    /// Visits each agent in sight with the vector to it, in no order that a script should see.
    #[inline]
    pub fn each(&self, selector: &Selector, mut visit: impl FnMut(&Neighbor, Vec2)) {
        let open_ground = !self.world.has_cover();
        self.in_cone(selector, |other, offset| {
            if open_ground || self.world.line_of_sight(self.position, other.position) {
                visit(other, offset);
            }
        });
    }

    /// Adds up the agents in sight.
    pub fn tally(&self, selector: &Selector) -> Tally {
        let (world, mut tally) = (self.world, Tally::default());
        if !selector.is_by_group() || world.has_cover() || self.range <= 0.0 {
            self.each(selector, |other, offset| tally.add(other, offset));
            return tally;
        }
        // In the open, whether one is seen is only arithmetic, which is several times as fast without branches.
        let only = self.only_group(selector);
        let (facing, edge) = (self.facing, signed_square(self.edge));
        let in_cone = |quad: &Quad<Neighbor>| {
            let ahead = quad.x * facing.x + quad.y * facing.y;
            quad.in_range & ((ahead * ahead.abs()).cmpge(quad.square * edge) | BVec4A::splat(edge <= -1.0))
        };
        let sums = match (only, edge <= -1.0) {
            (None, true) => self.sum(|quad| quad.in_range),
            (None, false) => self.sum(in_cone),
            (Some(group), _) => {
                let is_member = |[a, b, c, d]: &[Neighbor; 4]| {
                    BVec4A::new(a.group == group, b.group == group, c.group == group, d.group == group)
                };
                self.sum(|quad| in_cone(quad) & is_member(quad.items))
            }
        };
        // Not `element_sum`, whose order differs between processors.
        let total = |sum: Vec4| (sum.x + sum.z) + (sum.y + sum.w);
        let vector = |at: usize| Vec2::new(total(sums[at]), total(sums[at + 1]));
        let tally = Tally { count: total(sums[0]) as i32, offsets: vector(1), velocities: vector(3) };
        if only.is_none_or(|group| group == self.owner.1) {
            return Tally {
                count: tally.count - 1,
                velocities: tally.velocities - world.body(self.owner.0).velocity,
                ..tally
            };
        }
        tally
    }

    /// The group that a selector which `is_by_group` means; `None` if it means everyone.
    #[inline]
    pub(super) fn only_group(&self, selector: &Selector) -> Option<GroupId> {
        match selector {
            _ if self.world.groups.len() == 1 => None,
            Selector::Group(group) => Some(*group),
            Selector::OwnGroup => Some(self.owner.1),
            _ => None,
        }
    }

    /// The parts of a `Tally` of those that are `seen`, lane by lane.
    #[inline(always)]
    fn sum(&self, seen: impl Fn(&Quad<Neighbor>) -> BVec4A) -> [Vec4; 5] {
        let mut sums = [Vec4::ZERO; 5];
        self.world.crowd.quads(
            self.position,
            self.range,
            #[inline(always)]
            |quad| {
                let seen = seen(&quad);
                let only = |part: Vec4| Vec4::select(seen, part, Vec4::ZERO);
                let parts = [only(Vec4::ONE), only(quad.x), only(quad.y), only(quad.velocity.0), only(quad.velocity.1)];
                sums.iter_mut().zip(parts).for_each(|(sum, part)| *sum += part);
            },
        );
        sums
    }

    pub fn count(&self, selector: &Selector) -> usize {
        let mut count = 0;
        self.each(selector, |_, _| count += 1);
        count
    }

    /// Nearest first; at equal distance, the lower id.
    pub fn visible(&self, selector: &Selector) -> Vec<AgentId> {
        // The bits of a distance sort as the distance does.
        let mut found: Vec<u64> = Vec::with_capacity(32);
        self.each(selector, |other, offset| {
            // Whoever asks is about to look at them.
            prefetch(&self.world.body(other.id).position);
            found.push(u64::from(offset.length_squared().to_bits()) << 32 | u64::from(other.id.0))
        });
        found.sort_unstable();
        found.into_iter().map(|key| AgentId(key as u32)).collect()
    }

    pub fn nearest(&self, selector: &Selector) -> Option<AgentId> {
        let mut best = None;
        self.in_cone(selector, |other, offset| {
            let key = (offset.length_squared(), other.id);
            if best.is_none_or(|best| key < best) && self.world.line_of_sight(self.position, other.position) {
                best = Some(key);
            }
        });
        best.map(|(_, id)| id)
    }

    /// Visits the eye of each selected agent whose sight reaches to within `margin` of this one.
    pub fn observers(&self, selector: &Selector, margin: f32, mut visit: impl FnMut(AgentId, Eye<'a>)) {
        self.world.crowd.around(self.position, self.world.keenest + margin, |other, offset| {
            if other.id != self.owner.0 && self.world.selects(selector, self.owner, (other.id, other.group)) {
                let eye = Self::of(self.world, other.id);
                if offset.length() <= eye.range + margin {
                    visit(other.id, eye);
                }
            }
        });
    }

    /// The nearest selected agent that sees this one.
    pub fn seen_by(&self, selector: &Selector) -> Option<AgentId> {
        let mut best = None;
        self.observers(selector, 0.0, |id, eye| {
            let key = (self.world.space().distance(self.position, eye.position), id);
            if best.is_none_or(|best| key < best) && eye.sees_point(self.position) {
                best = Some(key);
            }
        });
        best.map(|(_, id)| id).filter(|_| self.world.body(self.owner.0).alive)
    }

    /// The walls that some ray of the cone lands on, nearest first.
    pub fn walls(&self) -> Vec<WallId> {
        let mut hits: Vec<(f32, WallId)> =
            self.rays().filter_map(|(end, wall)| Some((end.distance(self.position), wall?))).collect();
        hits.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let mut seen = std::collections::BTreeSet::new();
        hits.into_iter().map(|(_, wall)| wall).filter(|&wall| seen.insert(wall)).collect()
    }

    /// Where rays across the whole cone end, in order, and on which wall. They include one on each side of every
    /// corner, so together they trace the outline of what is in sight.
    pub fn rays(&self) -> impl Iterator<Item = (Vec2, Option<WallId>)> {
        let (from, range) = (self.position, self.range.min(self.world.space().size.length()));
        let mut sides = self.world.level.sides.distinct(from, range);
        sides.retain(|(side, _)| side.outward().dot(side.a - from) <= 0.0);
        sides.extend(self.world.shut_leaves(Segment::new(from, from), range).map(|(leaf, _)| (leaf, None)));
        let steps = (self.fov * 10.0).ceil().max(2.0);
        let mut angles: Vec<f32> = (0..=steps as u32).map(|i| (i as f32 / steps - 0.5) * self.fov).collect();
        for corner in
            sides.iter().flat_map(|(side, _)| [side.a, side.b]).filter(|corner| corner.distance(from) <= range)
        {
            let angle = angle_between(self.facing, corner - from);
            angles.extend([angle - 1e-3, angle + 1e-3].into_iter().filter(|angle| angle.abs() < self.fov / 2.0));
        }
        angles.sort_by(f32::total_cmp);
        angles.dedup();
        fuel::spend(angles.len() * (10 + sides.len()));
        let facing = self.facing;
        angles.into_iter().map(move |angle| {
            let ray = Segment::new(from, from + direction(angle).rotate(facing) * range);
            let hits = sides.iter().filter_map(|&(side, wall)| Some((ray.crossing(side)?, wall)));
            let (along, wall) = hits.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((1.0, None));
            (from + ray.span() * along, wall)
        })
    }
}
