//! Walls, doors, places and bodies, and the commands that change them. Knows nothing of why agents act.

mod body;
mod command;
mod deposits;
mod describe;
mod door;
mod group;
mod json;
mod level;
mod placement;
mod roster;
mod selector;
mod target;

use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::base::{AgentId, DoorId, GroupId};
use crate::geometry::{PointGrid, Segment, Space};

pub use body::{Body, BodyLanguage, Neighbor, Profile};
pub use command::{Command, Message};
pub use deposits::{DepositSite, Deposits, Fading};
pub use describe::describe;
pub use door::{Door, DoorState};
pub use group::{Gait, Group, GroupConstants, Remember};
pub use level::{Attributes, Fixture, Level};
pub use placement::Placer;
pub use roster::{Roster, retain_rows};
pub use selector::Selector;
pub use target::Target;

/// Agents in one run, the removed included.
pub const MOST_AGENTS: usize = 1_000_000;

/// The part of the world that changes as it runs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct WorldState {
    pub tick: u64,
    pub roster: Roster,
    /// Removed agents, oldest first, since those that nothing refers to were last forgotten.
    pub recently_removed: Vec<AgentId>,
    /// By row.
    pub bodies: Vec<Body>,
    /// By row.
    pub profiles: Vec<Profile>,
    /// By door.
    pub doors: Vec<DoorState>,
    #[serde(default)]
    pub traces: Deposits,
}

#[derive(Clone, Debug)]
pub struct World {
    pub level: Arc<Level>,
    pub groups: Arc<[Group]>,
    pub tick_rate: f64,
    pub fading: Fading,
    pub state: WorldState,
    /// The living, in cell order. Derived from `state` by `index`.
    pub crowd: PointGrid<Neighbor>,
    /// Whether a body has changed since `index`.
    stale: bool,
    /// Those that have, if all of them went through `body_mut`.
    unindexed: Option<Vec<AgentId>>,
    /// The greatest radius, speed and sight range of any group, which bound every search of the crowd.
    pub widest: f32,
    pub fastest: f32,
    pub keenest: f32,
    /// By group.
    constants: Vec<GroupConstants>,
    dt: f32,
}

#[cfg(test)]
impl WorldState {
    pub fn of_bodies(bodies: Vec<Body>) -> Self {
        let count = bodies.len() as u32;
        Self { roster: Roster::new((0..count).map(AgentId).collect(), count), bodies, ..Self::default() }
    }
}

impl World {
    pub fn new(level: Arc<Level>, groups: Arc<[Group]>, tick_rate: f64, fading: Fading, mut state: WorldState) -> Self {
        state.roster.reindex();
        let known = state.doors.len();
        state.doors.extend(level.doors.iter().skip(known).map(Door::initial_state));
        let crowd = PointGrid::new(level.space);
        let most = |measure: fn(&Group) -> f32| groups.iter().map(measure).fold(0.0, f32::max);
        let (widest, fastest, keenest) = (most(|g| g.radius), most(|g| g.speed), most(|g| g.sight_range));
        let mut world = Self {
            constants: groups.iter().map(|group| GroupConstants::of(group, tick_rate)).collect(),
            dt: (1.0 / tick_rate) as f32,
            level,
            groups,
            tick_rate,
            fading,
            state,
            crowd,
            stale: true,
            unindexed: None,
            widest,
            fastest,
            keenest,
        };
        world.index();
        world
    }

    pub fn space(&self) -> Space {
        self.level.space
    }

    pub fn dt(&self) -> f32 {
        self.dt
    }

    #[inline]
    pub fn constants(&self, group: GroupId) -> &GroupConstants {
        &self.constants[group.index()]
    }

    pub fn time(&self) -> f64 {
        self.seconds_since(0)
    }

    pub fn seconds_since(&self, tick: u64) -> f64 {
        (self.state.tick - tick) as f64 / self.tick_rate
    }

    #[inline]
    pub fn body(&self, agent: AgentId) -> &Body {
        &self.state.bodies[self.row(agent)]
    }

    pub fn find_body(&self, agent: AgentId) -> Option<&Body> {
        self.state.bodies.get(self.row(agent))
    }

    /// Whether an agent is alive, or removed and still on record. Only then has it a body and a profile.
    pub fn knows(&self, agent: AgentId) -> bool {
        self.find_body(agent).is_some()
    }

    #[inline(always)]
    pub fn row(&self, agent: AgentId) -> usize {
        self.state.roster.row(agent)
    }

    #[inline(always)]
    pub fn id_at(&self, row: usize) -> AgentId {
        self.state.roster.ids()[row]
    }

    pub fn check_room_for_agent(&self) -> Result<(), String> {
        Ok(())
    }

    pub fn remove_agent(&mut self, agent: AgentId) {
        if std::mem::replace(&mut self.body_mut(agent).alive, false) {
            self.state.recently_removed.push(agent);
        }
    }

    #[allow(dead_code)]
    pub fn retain_agents(&mut self, kept: &[bool]) {
        self.state.roster.retain(kept);
        retain_rows(self.bodies_mut(), kept);
        retain_rows(&mut self.state.profiles, kept);
    }

    pub fn bodies_mut(&mut self) -> &mut Vec<Body> {
        (self.stale, self.unindexed) = (true, None);
        &mut self.state.bodies
    }

    pub fn body_mut(&mut self, agent: AgentId) -> &mut Body {
        self.stale = true;
        self.unindexed.iter_mut().for_each(|changed| changed.push(agent));
        let row = self.row(agent);
        &mut self.state.bodies[row]
    }

    /// Makes it fit for a `Placer`, which looks at a few changed bodies one by one. So the rules can spawn or move
    /// thousands without the crowd being sorted again for each.
    pub fn index_for_placing(&mut self) {
        if self
            .unindexed
            .as_ref()
            .is_none_or(|changed| changed.len() * changed.len() > 1024.max(self.state.bodies.len()))
        {
            self.index();
        }
    }

    pub fn profile(&self, agent: AgentId) -> &Profile {
        &self.state.profiles[self.row(agent)]
    }

    #[inline]
    pub fn group(&self, group: GroupId) -> &Group {
        &self.groups[group.index()]
    }

    #[inline]
    pub fn group_of(&self, agent: AgentId) -> &Group {
        self.group(self.body(agent).group)
    }

    pub fn group_named(&self, name: &str) -> Option<GroupId> {
        self.groups.iter().position(|group| group.name == name).map(GroupId::at)
    }

    pub fn living(&self) -> impl Iterator<Item = AgentId> + '_ {
        self.state.bodies.iter().enumerate().filter(|(_, body)| body.alive).map(|(i, _)| self.id_at(i))
    }

    /// Brings `crowd` up to date with the bodies.
    pub fn index(&mut self) {
        self.index_on(false);
    }

    /// With `threads`, it uses those of the pool that it is called in.
    pub fn index_on(&mut self, threads: bool) {
        if !std::mem::take(&mut self.stale) {
            return;
        }
        self.unindexed = Some(Vec::new());
        let (bodies, groups) = (&self.state.bodies[..], &self.groups[..]);
        let ids = self.state.roster.ids();
        let position = |at: usize| bodies[at].alive.then_some(bodies[at].position);
        let neighbor = |at: usize| Neighbor::new(ids[at], &bodies[at], &groups[bodies[at].group.index()]);
        self.crowd.rebuild(self.level.space, bodies.len(), threads, position, neighbor);
    }

    /// Whether its agents are too many to stay in the processor's cache from one tick to the next.
    #[inline]
    pub fn is_large(&self) -> bool {
        self.state.bodies.len() >= 1000
    }

    /// Whether a door is locked and not standing open.
    pub fn is_barred(&self, door: DoorId) -> bool {
        self.state.doors[door.index()].is_barred()
    }

    /// The leaves that block bodies and sight, of the doors within `pad` of `path`.
    #[inline]
    pub fn shut_leaves(&self, path: Segment, pad: f32) -> impl Iterator<Item = (Segment, DoorId)> {
        let reach = self.level.longest_door;
        let near = (reach > 0.0).then(|| self.level.doorways.along(path, pad + reach));
        near.into_iter().flatten().filter_map(|(doorway, id)| {
            let state = &self.state.doors[id.index()];
            (!state.is_open()).then(|| (state.leaf(doorway), id))
        })
    }

    /// Whether no wall or closed door lies between two points.
    pub fn line_of_sight(&self, from: Vec2, to: Vec2) -> bool {
        let ray = Segment::new(from, self.space().near(from, to));
        self.level.is_clear(ray) && !self.shut_leaves(ray, 0.0).any(|(leaf, _)| ray.crossing(leaf).is_some())
    }

    /// Whether anything in the level can block sight.
    pub fn has_cover(&self) -> bool {
        self.level.has_walls || self.level.longest_door > 0.0
    }
}
