//! The world: its level and groups, what changes in it as it runs, and an index of where everyone is.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::body::{Body, Neighbor, Profile, Stance};
use super::changes::{LevelChanges, Upheaval};
use super::claim_index::ClaimIndex;
use super::deposits::{DepositSite, Deposits, Fading};
use super::door::{Door, DoorState};
use super::floor::Floor;
use super::giants::Giants;
use super::group::{Group, GroupConstants};
use super::item::{ItemKind, Items};
use super::level::Level;
use super::link::Crossing;
use super::measures::Measures;
use super::path_queue::PathQueue;
use super::roster::{Roster, retain_rows};
use super::standing::StandingBody;
use crate::base::{AgentId, FloorId, GroupId, Location, Name, NodeId, Table};
use crate::geometry::Space;

/// Agents that can be alive at once.
pub const MOST_AGENTS: usize = 1_000_000;
/// Agents that can be spawned in one run. A serial number has 32 bits.
const MOST_SPAWNED: u32 = 4_000_000_000;
/// Agents that are too many to stay in the processor's cache from one tick to the next.
const LARGE_CROWD: usize = 1000;

/// The crowd's cells decide the order in which neighbours are summed, and so the last bit of a move. They are laid out
/// for up to so many forgotten agents too, so that forgetting changes no run of ordinary length.
const FORGOTTEN_IN_LAYOUT: usize = 1000;

/// Where bodies can meet walls or each other, a tick is cut into moves of at most this many seconds. Longer moves would
/// carry a walker past the moment at which it should turn or give way.
const LONGEST_MOVE_SECONDS: f64 = 0.1;
/// The same, where solid bodies can meet between walls. A queue needs news of its front this often.
const LONGEST_MOVE_INDOORS_SECONDS: f64 = 0.05;
/// The most moves in a tick, which bounds its cost.
const MOST_MOVES: f64 = 20.0;

/// The share of its height that a crouching body has.
pub const CROUCHING_SHARE: f32 = 0.5;

/// The part of the world that changes as it runs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct WorldState {
    pub tick: u64,
    pub roster: Roster,
    /// Oldest first: the agents removed since removed ones were last forgotten, and a few from before that.
    pub recently_removed: Vec<AgentId>,
    /// By row.
    pub bodies: Vec<Body>,
    /// By row.
    pub profiles: Vec<Profile>,
    /// By door.
    pub doors: Vec<DoorState>,
    pub deposits: Deposits,
    pub changes: LevelChanges,
    /// The agents that are on links.
    pub crossings: BTreeMap<AgentId, Crossing>,
    pub items: Items,
    /// `world.public`.
    pub public: Table,
    pub path_queue: PathQueue,
}

#[cfg(test)]
impl WorldState {
    pub fn of_bodies(bodies: Vec<Body>) -> Self {
        let count = bodies.len() as u32;
        Self { roster: Roster::new((0..count).map(AgentId).collect(), count), bodies, ..Self::default() }
    }
}

#[derive(Clone, Debug)]
pub struct World {
    /// With the rules' changes.
    pub level: Arc<Level>,
    /// As the scenario writes it.
    pub written_level: Arc<Level>,
    pub groups: Arc<[Group]>,
    pub item_kinds: Arc<[ItemKind]>,
    pub claims: ClaimIndex,
    pub tick_rate: f64,
    pub fading: Fading,
    pub measures: Measures,
    pub state: WorldState,
    /// By floor.
    pub floors: Vec<Floor>,
    space: Space,
    /// Whether the level has changes that `settle` has yet to build.
    pub(super) is_unsettled: bool,
    /// What `settle` has built since walkers last checked their paths; `None` if the level has not changed since.
    pub upheavals: Option<Vec<Upheaval>>,
    /// Whether there is more than one floor, or anything that can block a body or hide one.
    pub has_cover: bool,
    /// Whether any floor has a wall that blocks bodies.
    pub has_walls: bool,
    /// Whether a body has changed since `index`.
    is_stale: bool,
    /// The agents whose bodies have changed since `index`; `None` if that may be any of them.
    pub(super) unindexed: Option<Vec<AgentId>>,
    /// The rows of removed agents.
    removed_count: usize,
    /// The greatest radius of any group. Like the next two, it bounds searches of the crowd.
    pub largest_radius: f32,
    /// The greatest top speed of any group, on the fastest ground.
    pub top_speed: f32,
    /// The greatest sight range of any group.
    pub longest_sight: f32,
    /// By group.
    constants: Vec<GroupConstants>,
    /// Whether any group is solid.
    pub has_solid_bodies: bool,
    /// How many times the bodies move in each tick.
    pub moves_per_tick: u32,
    dt: f32,
    move_dt: f32,
}

impl World {
    pub fn new(
        level: Arc<Level>,
        groups: Arc<[Group]>,
        tick_rate: f64,
        fading: Fading,
        seed: u64,
        mut state: WorldState,
    ) -> Self {
        state.roster.reindex();
        let known_doors = state.doors.len();
        state.doors.extend(level.doors.iter().skip(known_doors).map(Door::initial_state));
        let greatest = |measure: fn(&Group) -> f32| groups.iter().map(measure).fold(0.0, f32::max);
        let mut world = Self {
            floors: level.floor_levels.iter().cloned().map(Floor::new).collect(),
            space: level.space,
            is_unsettled: false,
            upheavals: None,
            has_solid_bodies: groups.iter().any(|group| group.solid),
            is_stale: true,
            unindexed: None,
            removed_count: state.bodies.iter().filter(|body| !body.alive).count(),
            largest_radius: greatest(|group| group.radius),
            longest_sight: greatest(|group| group.sight_range),
            measures: Measures::new(seed),
            dt: (1.0 / tick_rate) as f32,
            written_level: level.clone(),
            level,
            groups,
            item_kinds: Arc::default(),
            claims: ClaimIndex::default(),
            tick_rate,
            fading,
            state,
            // `use_changed_level` works out the rest.
            has_cover: false,
            has_walls: false,
            top_speed: 0.0,
            moves_per_tick: 1,
            move_dt: 0.0,
            constants: Vec::new(),
        };
        world.use_changed_level();
        world.index();
        world
    }

    /// Builds the level that the state's changes come to, and works out all that follows from it.
    pub(super) fn use_changed_level(&mut self) {
        let changes = &self.state.changes;
        let written = &self.written_level;
        self.level = if changes.leave_level_alone() { written.clone() } else { Arc::new(written.changed(changes)) };
        for (floor, level) in self.floors.iter_mut().zip(&self.level.floor_levels) {
            floor.level = level.clone();
        }
        let levels = || self.level.floor_levels.iter();
        self.has_walls = levels().any(|level| level.has_walls);
        self.has_cover = self.floors.len() > 1 || levels().any(|level| level.has_cover());
        let fastest_ground = levels().filter_map(|level| level.terrain.greatest_speed).fold(1.0, f32::max);
        self.top_speed = self.groups.iter().map(|group| group.speed).fold(0.0, f32::max) * fastest_ground;

        let can_collide = self.has_solid_bodies || self.has_walls || levels().any(|level| level.longest_door > 0.0);
        let is_indoors = self.has_solid_bodies && self.has_walls;
        let longest_move = if is_indoors { LONGEST_MOVE_INDOORS_SECONDS } else { LONGEST_MOVE_SECONDS };
        let moves = if can_collide { (1.0 / longest_move / self.tick_rate).ceil().min(MOST_MOVES) } else { 1.0 };
        self.moves_per_tick = moves as u32;
        self.move_dt = (1.0 / self.tick_rate / moves) as f32;
        self.constants =
            self.groups.iter().map(|group| GroupConstants::of(group, self.tick_rate, self.move_dt)).collect();
    }

    #[inline(always)]
    pub fn space(&self) -> Space {
        self.space
    }

    #[inline(always)]
    pub fn floor(&self, floor: FloorId) -> &Floor {
        &self.floors[floor.index()]
    }

    /// The floor that an agent is on.
    #[inline(always)]
    pub fn floor_of(&self, agent: AgentId) -> &Floor {
        self.floor(self.body(agent).floor)
    }

    pub fn ground(&self) -> &Floor {
        self.floor(FloorId::GROUND)
    }

    /// The seconds in a tick.
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// The seconds in a move, which is a tick or an equal part of one.
    #[inline]
    pub fn move_dt(&self) -> f32 {
        self.move_dt
    }

    pub fn time(&self) -> f64 {
        self.seconds_since(0)
    }

    pub fn seconds_since(&self, tick: u64) -> f64 {
        (self.state.tick - tick) as f64 / self.tick_rate
    }

    #[inline]
    pub fn group(&self, group: GroupId) -> &Group {
        &self.groups[group.index()]
    }

    #[inline]
    pub fn constants(&self, group: GroupId) -> &GroupConstants {
        &self.constants[group.index()]
    }

    pub fn group_named(&self, name: &str) -> Option<GroupId> {
        self.groups.iter().position(|group| group.name == name).map(GroupId::at)
    }
}

/// The agents.
impl World {
    /// Where an agent is in the arrays of the state. For one that has been forgotten, that is beyond their end.
    #[inline(always)]
    pub fn row(&self, agent: AgentId) -> usize {
        self.state.roster.row(agent)
    }

    #[inline(always)]
    pub fn id_at(&self, row: usize) -> AgentId {
        self.state.roster.ids()[row]
    }

    /// Whether an agent is alive, or removed and not yet forgotten. That holds for every id that a script can reach.
    pub fn knows(&self, agent: AgentId) -> bool {
        self.find_body(agent).is_some()
    }

    #[inline]
    pub fn body(&self, agent: AgentId) -> &Body {
        &self.state.bodies[self.row(agent)]
    }

    pub fn find_body(&self, agent: AgentId) -> Option<&Body> {
        self.state.bodies.get(self.row(agent))
    }

    pub fn body_mut(&mut self, agent: AgentId) -> &mut Body {
        self.mark_unindexed(agent);
        let row = self.row(agent);
        &mut self.state.bodies[row]
    }

    pub fn bodies_mut(&mut self) -> &mut Vec<Body> {
        self.is_stale = true;
        self.unindexed = None;
        &mut self.state.bodies
    }

    pub fn profile(&self, agent: AgentId) -> &Profile {
        &self.state.profiles[self.row(agent)]
    }

    /// Its group must stay as it is; `set_profile` changes that.
    pub fn profile_mut(&mut self, agent: AgentId) -> &mut Profile {
        let row = self.row(agent);
        &mut self.state.profiles[row]
    }

    pub fn set_profile(&mut self, agent: AgentId, profile: Profile) {
        if self.body(agent).group != profile.group {
            let row = self.row(agent);
            self.bodies_mut()[row].group = profile.group;
        }
        *self.profile_mut(agent) = profile;
    }

    #[inline]
    pub fn group_of(&self, agent: AgentId) -> &Group {
        self.group(self.body(agent).group)
    }

    /// In metres.
    #[inline(always)]
    pub fn radius_of(&self, agent: AgentId) -> f32 {
        self.measures.radius(self.group_of(agent), agent)
    }

    /// The radius that an agent's paths and regions are for. It is at least the agent's own, and a group has only a
    /// few.
    #[inline]
    pub fn clearance_of(&self, agent: AgentId) -> f32 {
        self.measures.clearance(self.group_of(agent), agent)
    }

    /// In metres.
    #[inline]
    pub fn height_of(&self, agent: AgentId) -> f32 {
        self.measures.height(self.group_of(agent), agent)
    }

    /// How high an agent sees from and is seen at, in metres.
    #[inline]
    pub fn eye_height_of(&self, agent: AgentId) -> f32 {
        self.height_of(agent) * if self.body(agent).crouching { CROUCHING_SHARE } else { 1.0 }
    }

    /// An agent's top speed before any limit, in metres a second.
    #[inline(always)]
    pub fn speed_of(&self, agent: AgentId) -> f32 {
        self.measures.speed(self.group_of(agent), agent)
    }

    /// Whether an agent is a solid body that will not move out of the way.
    #[inline]
    pub fn is_standing(&self, agent: AgentId) -> bool {
        let body = self.body(agent);
        self.group(body.group).solid && (body.language.stance == Stance::Fixed || self.speed_of(agent) == 0.0)
    }

    /// In order.
    pub fn living(&self) -> impl Iterator<Item = AgentId> + '_ {
        let rows = self.state.bodies.iter().zip(self.state.roster.ids());
        rows.filter(|(body, _)| body.alive).map(|(_, &id)| id)
    }

    /// The removed agents that still have a row.
    pub fn removed_count(&self) -> usize {
        self.removed_count
    }

    /// Whether its agents are too many to stay in the processor's cache from one tick to the next.
    #[inline]
    pub fn is_large(&self) -> bool {
        self.state.bodies.len() >= LARGE_CROWD
    }

    pub fn check_room_for_agent(&self) -> Result<(), String> {
        if self.state.bodies.len() - self.removed_count >= MOST_AGENTS {
            return Err("a run can have 1,000,000 agents at once; remove some before you spawn more".into());
        }
        if self.state.roster.spawned() >= MOST_SPAWNED {
            return Err("a run can spawn 4,000,000,000 agents in all; start a new one".into());
        }
        Ok(())
    }

    /// The ids that the next agents to be added will get, in order.
    pub fn coming_ids(&self) -> impl Iterator<Item = AgentId> + use<> {
        (self.state.roster.spawned()..u32::MAX).map(AgentId)
    }

    pub fn add_agent(&mut self, group: GroupId, at: Location, facing: Vec2) -> AgentId {
        let settings = &self.groups[group.index()];
        self.state.bodies.push(Body::new(group, at, facing, settings.min_speed));
        self.state.profiles.push(Profile::new(group, settings));
        let agent = self.state.roster.add();
        self.mark_unindexed(agent);
        agent
    }

    pub(super) fn mark_removed(&mut self, agent: AgentId) {
        self.body_mut(agent).alive = false;
        self.state.recently_removed.push(agent);
        self.removed_count += 1;
    }

    /// Forgets the agents in the rows that are not `kept`, which must all have been removed.
    pub fn retain_agents(&mut self, kept: &[bool]) {
        self.removed_count -= kept.iter().filter(|is_kept| !**is_kept).count();
        self.state.roster.retain(kept);
        retain_rows(self.bodies_mut(), kept);
        retain_rows(&mut self.state.profiles, kept);
        self.index();
    }

    /// Makes `next` as long as the bodies, and copies into it those that are removed, since nothing will move them.
    pub fn copy_removed_bodies(&self, next: &mut Vec<Body>) {
        let bodies = &self.state.bodies;
        next.truncate(bodies.len());
        next.extend_from_slice(&bodies[next.len()..]);
        if self.removed_count > 0 {
            for (body, next) in bodies.iter().zip(next).filter(|(body, _)| !body.alive) {
                *next = *body;
            }
        }
    }
}

/// The index of the crowd.
impl World {
    fn mark_unindexed(&mut self, agent: AgentId) {
        self.is_stale = true;
        if let Some(changed) = &mut self.unindexed {
            changed.push(agent);
        }
    }

    /// Brings the level up to date with its changes, and each floor's `crowd` with the bodies.
    pub fn index(&mut self) {
        self.settle();
        self.index_on(false);
    }

    /// If `threaded`, it uses the threads of the pool that it is called in.
    pub fn index_on(&mut self, threaded: bool) {
        if !self.is_stale {
            return;
        }
        self.is_stale = false;
        self.unindexed = Some(Vec::new());
        let bodies = &self.state.bodies[..];
        let ids = &self.state.roster.ids()[..bodies.len()];
        let groups = &self.groups[..];
        let measures = self.measures;
        let neighbor = |row: usize| Neighbor::new(ids[row], &bodies[row], &groups[bodies[row].group.index()], measures);
        let forgotten = self.state.roster.spawned() as usize - bodies.len();
        let usual_radius = Giants::usual_radius(bodies, groups, self.largest_radius);
        for floor in &mut self.floors {
            let id = floor.id();
            let has_giants = usual_radius < self.largest_radius;
            floor.giants =
                if has_giants { Giants::on(id, bodies, groups, usual_radius) } else { Giants::none(usual_radius) };
            let position = |row: usize| (bodies[row].alive & (bodies[row].floor == id)).then_some(bodies[row].position);
            floor.crowd.absent_items = forgotten.min(FORGOTTEN_IN_LAYOUT);
            floor.crowd.rebuild(self.space, bodies.len(), threaded, position, neighbor);
        }
        if self.has_solid_bodies {
            self.index_standing_bodies();
        }
    }

    fn index_standing_bodies(&mut self) {
        let may_stand =
            |body: &Body| body.language.stance == Stance::Fixed || self.group(body.group).minimums.speed == 0.0;
        let rows = self.state.bodies.iter().zip(self.state.roster.ids());
        let mut by_floor = vec![Vec::new(); self.floors.len()];
        for (body, &id) in rows.filter(|(body, id)| body.alive && may_stand(body) && self.is_standing(**id)) {
            by_floor[body.floor.index()].push(StandingBody { id, position: body.position, radius: self.radius_of(id) });
        }
        for (floor, bodies) in self.floors.iter_mut().zip(by_floor) {
            floor.standing.replace(bodies, self.space);
        }
    }

    /// Makes the index fit for a `Placer`, which looks at a few changed bodies one by one. So the rules can spawn or
    /// move thousands without the crowd being sorted again for each.
    pub fn index_for_placing(&mut self) {
        let cost_of_sorting = self.state.bodies.len().max(1024);
        if self.unindexed.as_ref().is_none_or(|changed| changed.len() * changed.len() > cost_of_sorting) {
            self.index();
        }
    }
}

/// What has been left on the roadmap, as it has faded by now.
impl World {
    pub fn deposit_at(&self, site: &DepositSite) -> f64 {
        self.state.deposits.amount(site, self.fading.at(self.state.tick, self.tick_rate))
    }

    /// The marks on a node, by key.
    pub fn marks(&self, node: NodeId) -> impl Iterator<Item = (&Name, f64)> {
        self.state.deposits.marks(node, self.fading.at(self.state.tick, self.tick_rate))
    }

    pub fn deposit(&mut self, site: DepositSite, amount: f64) {
        self.state.deposits.add(site, amount, self.fading.at(self.state.tick, self.tick_rate));
    }

    pub fn relocate_deposits(&mut self, successor: impl Fn(NodeId) -> NodeId) {
        self.state.deposits.relocate(successor, self.fading.at(self.state.tick, self.tick_rate));
    }
}
