//! What a callback can see and touch.

use std::collections::BTreeMap;

use glam::Vec2;

use super::{AgentData, DecisionKind, DefKey, Library, Mind, ObserverSettings, Suspensions, Usage};
use crate::base::{AgentId, Color, Diagnostic, DoorId, GroupId, Handle, Name, NodeId, Random, Value};
use crate::locomotion::{Drive, DriveKind, Life, Signal};
use crate::nav::Navigator;
use crate::sense::{Eye, Sightings};
use crate::world::{Command, DoorState, Profile, World};

/// Drives that one agent may have bound at once.
const MOST_DRIVES: usize = 256;
/// Commands of one think that are searched for a lock that it has turned.
const LOOK_BACK: usize = 64;

/// What is the same for everyone during a phase of the tick.
#[derive(Clone, Copy)]
pub struct TickContext<'a> {
    pub library: &'a Library,
    pub navigator: &'a Navigator,
    /// By row.
    pub sightings: &'a [Sightings],
    pub probe: ObserverSettings,
    /// As they stood before this phase.
    pub strikes: &'a Suspensions,
    /// The bytes that one callback may hand over in a tick: for a block of agents, and for the rules.
    pub allowance: [usize; 2],
}

pub enum Actor<'a> {
    /// Agents think at the same time, so each changes only itself.
    Agent { world: &'a World, id: AgentId, own: &'a mut AgentData },
    /// The rules run alone, so what they do takes effect at once.
    Rules { world: &'a mut World, random: &'a mut Random },
    /// The rules' `metrics`, which must not change the run they measure.
    Metrics { world: &'a World, random: Random },
}

pub struct Context<'a> {
    pub stage: TickContext<'a>,
    pub actor: Actor<'a>,
    pub outbox: &'a mut Outbox,
    /// By row; empty while agents are thinking.
    pub minds: &'a [Mind],
    /// The definition whose callback is running.
    pub def: DefKey,
    /// Who owns a drive that is bound now, and for how long.
    pub(super) scope: u32,
    pub(super) life: Life,
    pub(super) entering: bool,
    /// Where in the outbox its own commands begin.
    first_command: usize,
}

/// What callbacks leave for the simulation to act on.
#[derive(Default)]
pub struct Outbox {
    pub commands: Vec<Command>,
    pub requests: Vec<Request>,
    pub problems: Vec<Diagnostic>,
    pub fatal: bool,
    pub usage: Usage,
    /// By agent, or the rules.
    pub prints: Vec<(Option<AgentId>, String)>,
    pub marks: Vec<(Option<AgentId>, DebugMark)>,
    pub notes: Vec<(AgentId, DecisionKind)>,
    /// By definition: calls, and the nanoseconds that they took. Only with a clock.
    pub timings: BTreeMap<DefKey, (u64, u64)>,
}

/// What is to be done to an agent's mind once nobody is thinking.
#[derive(Clone, Debug)]
pub enum Request {
    Remove(AgentId),
    Restart(AgentId),
    /// What it has learned of one repertoire, or of all.
    Forget(AgentId, Option<Name>),
    /// What a neighbour has learned of this repertoire.
    Learn(AgentId, Name),
}

/// A `debug.*` call.
#[derive(Clone, Debug)]
pub enum DebugMark {
    Watch(Name, Value),
    Point(Vec2, Color),
    Line(Vec2, Vec2, Color),
    Text(Vec2, String, Color),
    /// A spot that was considered: by `spots`, with its distance, or by a script, with its score.
    Candidate {
        at: Vec2,
        value: f32,
        scored: bool,
    },
}

impl<'a> Context<'a> {
    #[inline(always)]
    pub fn new(stage: TickContext<'a>, actor: Actor<'a>, outbox: &'a mut Outbox) -> Self {
        Self {
            stage,
            actor,
            first_command: outbox.commands.len(),
            outbox,
            minds: &[],
            def: DefKey::default(),
            scope: 0,
            life: Life::Think,
            entering: false,
        }
    }

    pub fn among(self, minds: &'a [Mind]) -> Self {
        Self { minds, ..self }
    }

    #[inline]
    pub fn world(&self) -> &World {
        match &self.actor {
            Actor::Agent { world, .. } | Actor::Metrics { world, .. } => world,
            Actor::Rules { world, .. } => world,
        }
    }

    /// The world, with its crowd fit to search after whatever the rules have just done to it.
    #[inline]
    pub fn indexed(&mut self) -> &World {
        if let Actor::Rules { world, .. } = &mut self.actor {
            world.index();
        }
        self.world()
    }

    #[inline]
    pub fn me(&self) -> Option<AgentId> {
        if let Actor::Agent { id, .. } = self.actor { Some(id) } else { None }
    }

    pub fn own(&mut self) -> Option<&mut AgentData> {
        if let Actor::Agent { own, .. } = &mut self.actor { Some(own) } else { None }
    }

    /// The private state of the thinking agent or, for the rules, of any.
    pub fn own_of(&self, agent: AgentId) -> Option<&AgentData> {
        match &self.actor {
            Actor::Agent { id, own, .. } if *id == agent => Some(own),
            _ => self.minds.get(self.world().row(agent)).map(|mind| &mind.own),
        }
    }

    /// The node that the thinking agent is at. From now on it counts its visits.
    pub fn visit(&mut self) -> NodeId {
        let Actor::Agent { world, id, own } = &mut self.actor else { unreachable!("only an agent visits") };
        let node = self.stage.navigator.node_at(world.body(*id).position);
        own.visits.get_or_insert_default().record(world, node);
        node
    }

    /// The script of the definition whose callback is running, by which short names are looked up.
    pub fn script(&self) -> &'a str {
        self.stage.library.find(self.def).map_or("", |definition| &definition.script)
    }

    pub fn group(&self) -> Option<GroupId> {
        self.me().map(|me| self.profile(me).group)
    }

    pub fn random(&mut self) -> &mut Random {
        match &mut self.actor {
            Actor::Agent { own, .. } => &mut own.random,
            Actor::Rules { random, .. } => random,
            Actor::Metrics { random, .. } => random,
        }
    }

    /// An agent's sight, under the limits it has bound by now if it is the one thinking.
    pub fn eye(&mut self, agent: AgentId) -> Eye<'_> {
        self.indexed();
        match &self.actor {
            Actor::Agent { world, id, own } if *id == agent => Eye::limited(world, agent, own.motor.limits().1),
            _ => Eye::of(self.world(), agent),
        }
    }

    /// Whether a drive of the thinking agent, in one of the `scopes`, raises `signal`, and with what data.
    pub(super) fn raised(&self, signal: Signal, scopes: [u32; 2]) -> Option<Value> {
        let Actor::Agent { world, id, own } = &self.actor else { return None };
        own.motor.raised(signal, scopes, world, *id)
    }

    /// As the caller has left it. Others see a lock turn only in the next tick.
    pub fn door(&self, door: DoorId) -> DoorState {
        let own = self.outbox.commands.get(self.first_command..).unwrap_or_default().iter().rev().take(LOOK_BACK);
        let mut turns = own.filter_map(|command| match *command {
            Command::Lock { door: turned, locked } if turned == door => Some(locked),
            _ => None,
        });
        let state = self.world().state.doors[door.index()];
        DoorState { locked: turns.next().unwrap_or(state.locked), ..state }
    }

    pub fn profile(&self, agent: AgentId) -> &Profile {
        match &self.actor {
            Actor::Agent { id, own: AgentData { profile: Some(changed), .. }, .. } if *id == agent => changed,
            _ => self.world().profile(agent),
        }
    }

    pub fn may_change(&self, agent: AgentId) -> bool {
        matches!(self.actor, Actor::Rules { .. }) || self.me() == Some(agent)
    }

    /// The caller must have checked `may_change`.
    pub fn set_profile(&mut self, agent: AgentId, profile: Profile) {
        match &mut self.actor {
            Actor::Agent { own, .. } => own.profile = Some(Box::new(profile)),
            Actor::Rules { world, .. } => world.set_profile(agent, profile),
            Actor::Metrics { .. } => {}
        }
    }

    /// Binds a drive to the agent that is thinking, and returns its handle.
    pub fn bind(&mut self, kind: DriveKind, weight: f32, lasting: bool) -> Result<Handle, String> {
        let Actor::Agent { id, own, .. } = &mut self.actor else { return Err("only an agent can bind a drive".into()) };
        let life = if lasting { Life::Lasting } else { self.life };
        // Running `avoid` a second time must not make an agent twice as shy.
        let twin =
            |drive: &&Drive| lasting && drive.life == life && drive.weight == weight && drive.kind.same_as(&kind);
        if let Some(twin) = own.motor.drives.iter().find(twin) {
            return Ok(Handle::Drive(*id, twin.serial));
        }
        if own.motor.drives.iter().filter(|drive| drive.life != Life::Expiring).count() >= MOST_DRIVES {
            return Err(format!(
                "this agent already has {MOST_DRIVES} drives bound; bind in `update` for one think, or `:stop()` the old ones"
            ));
        }
        let serial = own.next_serial();
        own.motor.drives.push(Drive { serial, scope: self.scope, life, entered: self.entering, weight, kind });
        Ok(Handle::Drive(*id, serial))
    }
}
