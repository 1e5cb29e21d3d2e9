//! Which agents a view shows, and where.

use glam::Vec2;

use super::overlay::Overlay;
use super::view::View;
use crate::base::{AgentId, FloorId, Rgba};
use crate::mind::Mind;
use crate::sense::Eye;
use crate::sim::Sim;
use crate::world::{Crossing, Floor, Target, World};

/// With more agents than this in view, only the selected one shows its sight, its path and its name.
const MOST_FEATURED: usize = 40;

/// A living agent's body.
#[derive(Clone, Copy, Debug)]
pub struct BodySnapshot {
    pub agent: AgentId,
    /// Between the last tick and this one, as the view's `blend` asks. On a link, it is as far across as its time.
    pub position: Vec2,
    /// A unit vector.
    pub facing: Vec2,
    pub radius: f32,
    pub crouching: bool,
    pub color: Rgba,
}

impl BodySnapshot {
    #[inline]
    fn of(world: &World, agent: AgentId, view: &View) -> Self {
        let body = world.body(agent);
        let mut position = body.position + body.velocity * world.dt() * (view.blend - 1.0);
        if let Some(Crossing { passage, since, until: Some(until) }) = world.crossing_of(agent) {
            let share = ((world.state.tick - since) as f32 + view.blend) / (until - since).max(1) as f32;
            position += world.space().offset(position, world.exit_of(passage).position) * share.min(1.0);
        }
        Self {
            agent,
            position,
            crouching: body.crouching,
            facing: body.facing,
            radius: world.radius_of(agent),
            color: world.profile(agent).color(&world.groups).rgba,
        }
    }
}

pub fn floor_to_show(world: &World, name: Option<&str>) -> FloorId {
    name.and_then(|name| world.level.floor_named(name).ok()).unwrap_or(FloorId::GROUND)
}

/// A run and a view of it, from which each part of a snapshot is taken.
pub struct Framing<'a> {
    pub sim: &'a Sim,
    pub world: &'a World,
    pub view: &'a View,
    /// The floor that is shown.
    pub floor: &'a Floor,
    /// The selected agent, if it is alive and on that floor.
    pub selected: Option<BodySnapshot>,
    /// In the order of their numbers. The selected agent always counts as in view.
    pub in_view: Vec<BodySnapshot>,
}

impl<'a> Framing<'a> {
    pub fn new(sim: &'a Sim, view: &'a View) -> Self {
        let world = &sim.state.world;
        let floor = world.floor(floor_to_show(world, view.floor.as_deref()));
        let is_here =
            |agent: AgentId| world.find_body(agent).is_some_and(|body| body.alive && body.floor == floor.id());
        let selected = view.selected.filter(|&agent| is_here(agent));
        let only_seen_by = selected.filter(|_| view.shows(Overlay::Blinkers)).map(|agent| Eye::of(world, agent));
        let is_in_view = |agent: AgentId| {
            is_here(agent)
                && view.covers(world.body(agent).position, 2.0 * world.largest_radius)
                && only_seen_by.as_ref().is_none_or(|eye| eye.sees(Target::Agent(agent)))
        };
        let mut in_view = Vec::with_capacity(floor.crowd.order().len());
        for agent in world.living().filter(|&agent| Some(agent) == selected || is_in_view(agent)) {
            in_view.push(BodySnapshot::of(world, agent, view));
        }
        Self { sim, world, view, floor, selected: selected.map(|agent| BodySnapshot::of(world, agent, view)), in_view }
    }

    /// Everyone in view if they are few, else only the selected agent.
    pub fn featured(&self) -> &[BodySnapshot] {
        if self.in_view.len() <= MOST_FEATURED { &self.in_view } else { self.selected.as_slice() }
    }

    pub fn is_selected(&self, body: &BodySnapshot) -> bool {
        self.selected.is_some_and(|selected| selected.agent == body.agent)
    }

    pub fn mind(&self, body: &BodySnapshot) -> &'a Mind {
        self.sim.state.mind(body.agent)
    }

    /// What an overlay shows, or nothing if it is off.
    pub fn overlay<T: Default>(&self, overlay: Overlay, take: impl FnOnce(&Self) -> T) -> T {
        if self.view.shows(overlay) { take(self) } else { T::default() }
    }

    /// What an overlay shows of the selected agent, or nothing if it is off or nobody is selected.
    pub fn overlay_of_selected<T: Default>(&self, overlay: Overlay, take: impl FnOnce(&Self, &BodySnapshot) -> T) -> T {
        let selected = self.selected.filter(|_| self.view.shows(overlay));
        selected.map(|selected| take(self, &selected)).unwrap_or_default()
    }

    /// A line from `start` through some points. On a torus, it goes the short way to each.
    pub fn line_through(&self, start: Vec2, points: impl IntoIterator<Item = Vec2>) -> Vec<Vec2> {
        let mut line = vec![start];
        let mut last = start;
        for point in points {
            last = self.world.space().near(last, point);
            line.push(last);
        }
        line
    }
}
