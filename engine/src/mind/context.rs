//! What a callback can see and touch.

use super::activity::UNUSED_SCOPE;
use super::agent::{AgentData, Mind};
use super::decision::ObserverSettings;
use super::definition::{Callback, DefKey};
use super::fault::Fault;
use super::library::Library;
use super::outbox::Outbox;
use super::path_usage::PathService;
use super::quotas::Allowance;
use super::suspensions::{Offender, Suspensions};
use crate::base::{AgentId, DoorId, GroupId, Handle, ItemId, NodeId, Random, Value};
use crate::locomotion::{Drive, DriveKind, Life, Signal};
use crate::nav::Navigator;
use crate::sense::{Eye, Sightings};
use crate::world::{Command, DoorState, Launch, Missile, Profile, World};

/// The drives that one agent may have bound at once.
const MOST_DRIVES: usize = 256;
/// How many of a think's latest commands are searched for a lock that it has turned, or an item that it has let go.
const COMMANDS_SEARCHED: usize = 64;

/// The options that a script can bind any drive with.
#[derive(Clone, Copy)]
pub struct DriveOptions {
    pub weight: f32,
    pub priority: f32,
    /// Whether the drive outlives whatever binds it.
    pub lasting: bool,
}

/// What is the same for everyone during a phase of the tick.
#[derive(Clone, Copy)]
pub struct TickContext<'a> {
    pub library: &'a Library,
    pub navigator: &'a Navigator,
    /// `None` outside the think phase, where nobody waits for a path.
    pub paths: Option<&'a PathService<'a>>,
    /// What each agent remembers having seen.
    pub sightings: &'a [Sightings],
    pub observer_settings: ObserverSettings,
    /// The suspensions as they stood before this phase.
    pub suspensions: &'a Suspensions,
    pub allowance: Allowance,
    /// Whether a game is there to carry out acts.
    pub is_hosted: bool,
}

/// Who a callback is called for, with what that allows it to change.
pub enum Actor<'a> {
    /// Agents think at the same time, so each changes only itself.
    Agent { world: &'a World, id: AgentId, data: &'a mut AgentData },
    /// The rules run alone, so what they do takes effect at once.
    Rules { world: &'a mut World, random: &'a mut Random },
    /// The rules' `metrics`, which must not change the run that they measure.
    Metrics { world: &'a World, random: Random },
}

/// What a drive that is bound now belongs to.
#[derive(Clone, Copy)]
pub(super) struct DriveOwner {
    pub scope: u32,
    /// How long the drive lasts, unless it is bound to last for good.
    pub life: Life,
    /// Whether an `enter` is running, so that an edit to that `enter` should reach the drive.
    pub entering: bool,
}

pub struct Context<'a> {
    pub tick_context: TickContext<'a>,
    pub actor: Actor<'a>,
    pub outbox: &'a mut Outbox,
    /// Every agent's mind. It is empty while agents are thinking.
    pub minds: &'a [Mind],
    /// The definition whose callback is running.
    pub def: DefKey,
    pub(super) drive_owner: DriveOwner,
    /// Where in the outbox this actor's own commands begin.
    first_command: usize,
}

impl<'a> Context<'a> {
    #[inline(always)]
    pub fn new(stage: TickContext<'a>, actor: Actor<'a>, outbox: &'a mut Outbox) -> Self {
        Self {
            tick_context: stage,
            actor,
            first_command: outbox.commands.len(),
            outbox,
            minds: &[],
            def: DefKey::default(),
            drive_owner: DriveOwner { scope: UNUSED_SCOPE, life: Life::Think, entering: false },
        }
    }

    /// Lets callbacks read the agents' minds, which is possible only while no agent is thinking.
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

    /// The caller must know that the rules are acting.
    pub fn world_of_rules(&mut self) -> &mut World {
        let Actor::Rules { world, .. } = &mut self.actor else { unreachable!("only the rules change the world") };
        world
    }

    /// Makes the level show whatever the rules have just done to it.
    #[inline(always)]
    pub fn settle(&mut self) {
        if let Actor::Rules { world, .. } = &mut self.actor {
            world.settle();
        }
    }

    /// The agent that is thinking, or `None` for the rules.
    #[inline]
    pub fn me(&self) -> Option<AgentId> {
        if let Actor::Agent { id, .. } = self.actor { Some(id) } else { None }
    }

    /// The private state of the agent that is thinking.
    pub fn agent_data(&mut self) -> Option<&mut AgentData> {
        if let Actor::Agent { data: own, .. } = &mut self.actor { Some(own) } else { None }
    }

    /// The private state of an agent. An agent may read only its own, and the rules may read anyone's.
    pub fn agent_data_of(&self, agent: AgentId) -> Option<&AgentData> {
        match &self.actor {
            Actor::Agent { id, data: own, .. } if *id == agent => Some(own),
            _ => self.minds.get(self.world().row(agent)).map(|mind| &mind.data),
        }
    }

    /// The node that the thinking agent is at. From now on the agent counts its visits.
    pub fn visit(&mut self) -> NodeId {
        let Actor::Agent { world, id, data: own } = &mut self.actor else { unreachable!("only an agent visits") };
        let node = self.tick_context.navigator.node_at(world.body(*id).location());
        own.visits.get_or_insert_default().record(world, node);
        node
    }

    /// The script of the definition whose callback is running, by which short names are looked up.
    pub fn script(&self) -> &'a str {
        self.tick_context.library.find(self.def).map_or("", |definition| &definition.script)
    }

    /// The group of the agent that is thinking, even if it has only just joined that.
    pub fn group(&self) -> Option<GroupId> {
        self.me().map(|me| self.profile(me).group)
    }

    pub fn random(&mut self) -> &mut Random {
        match &mut self.actor {
            Actor::Agent { data: own, .. } => &mut own.random,
            Actor::Rules { random, .. } => random,
            Actor::Metrics { random, .. } => random,
        }
    }

    /// An agent's sight. That of the thinking agent is under the limits that it has bound by now.
    pub fn eye(&mut self, agent: AgentId) -> Eye<'_> {
        self.indexed();
        match &self.actor {
            Actor::Agent { world, id, data: own } if *id == agent => own.motor.eye(world, agent),
            _ => Eye::of(self.world(), agent),
        }
    }

    /// The data of a signal, if a drive of the thinking agent raises it in one of the `scopes`.
    pub(super) fn raised(&self, signal: Signal, scopes: [u32; 2]) -> Option<Value> {
        let Actor::Agent { world, id, data: own } = &self.actor else { return None };
        // The world learns only after this think that the agent is waiting.
        if signal == Signal::Planned && self.outbox.paths.just_asked_by(*id).is_some() {
            return None;
        }
        own.motor.raised(signal, scopes, world, *id)
    }

    /// A door as this actor has left it. Others see a lock turn only in the next tick.
    pub fn door(&self, door: DoorId) -> DoorState {
        let state = self.world().state.doors[door.index()];
        let own_commands = self.outbox.commands.get(self.first_command..).unwrap_or_default();
        for command in own_commands.iter().rev().take(COMMANDS_SEARCHED) {
            if let Command::Lock { door: turned, locked } = *command
                && turned == door
            {
                return DoorState { locked, ..state };
            }
        }
        state
    }

    /// Whether this actor has given, dropped or launched an item in this think. The world shows that only in the next tick.
    pub fn has_parted_with(&self, item: ItemId) -> bool {
        let own_commands = self.outbox.commands.get(self.first_command..).unwrap_or_default();
        own_commands.iter().rev().take(COMMANDS_SEARCHED).any(|command| match command {
            Command::Hand { item: parted, from: Some(_), .. }
            | Command::Drop { item: parted, .. }
            | Command::Launch(Launch { missile: Missile::Carried(parted), .. }) => *parted == item,
            _ => false,
        })
    }

    /// An agent's profile. That of the thinking agent has the changes that it has made in this think.
    pub fn profile(&self, agent: AgentId) -> &Profile {
        match &self.actor {
            Actor::Agent { id, data: AgentData { profile: Some(changed), .. }, .. } if *id == agent => changed,
            _ => self.world().profile(agent),
        }
    }

    pub fn may_change(&self, agent: AgentId) -> bool {
        matches!(self.actor, Actor::Rules { .. }) || self.me() == Some(agent)
    }

    /// Changes an agent's profile. The caller must have checked `may_change`.
    pub fn set_profile(&mut self, agent: AgentId, profile: Profile) {
        match &mut self.actor {
            Actor::Agent { data: own, .. } => own.profile = Some(Box::new(profile)),
            Actor::Rules { world, .. } => world.set_profile(agent, profile),
            Actor::Metrics { .. } => {}
        }
    }

    /// Binds a drive to the agent that is thinking, and returns its handle.
    pub fn bind(&mut self, kind: DriveKind, options: DriveOptions) -> Result<Handle, String> {
        let DriveOptions { weight, priority, lasting } = options;
        let Actor::Agent { id, data: own, .. } = &mut self.actor else {
            return Err("only an agent can bind a drive".into());
        };
        let owner = self.drive_owner;
        let life = if lasting { Life::Lasting } else { owner.life };
        // Running `avoid` a second time must not make an agent twice as shy.
        let is_twin = |drive: &&Drive| {
            drive.life == life && drive.weight == weight && drive.priority == priority && drive.kind.same_as(&kind)
        };
        if lasting && let Some(twin) = own.motor.drives.iter().find(is_twin) {
            return Ok(Handle::Drive(*id, twin.serial));
        }
        if let DriveKind::Claim(_) = kind {
            self.outbox.claimants.push(*id);
            // A claim that is bound again at every think keeps its turn.
            let is_renewed = |drive: &&mut Drive| {
                let is_refused = matches!(&drive.kind, DriveKind::Claim(claim) if claim.refusal().is_some());
                drive.life == Life::Expiring && drive.scope == owner.scope && drive.kind.same_as(&kind) && !is_refused
            };
            if life == Life::Think
                && let Some(renewed) = own.motor.drives.iter_mut().find(is_renewed)
            {
                renewed.life = Life::Think;
                return Ok(Handle::Drive(*id, renewed.serial));
            }
        }
        let bound = own.motor.drives.iter().filter(|drive| drive.life != Life::Expiring).count();
        if bound >= MOST_DRIVES {
            return Err(format!(
                "this agent already has {MOST_DRIVES} drives bound; bind in `update` for one think, or `:stop()` the old ones"
            ));
        }
        let serial = own.next_serial();
        own.motor.drives.push(Drive {
            serial,
            scope: owner.scope,
            life,
            entered: owner.entering,
            weight,
            priority,
            kind,
        });
        Ok(Handle::Drive(*id, serial))
    }

    /// Whether something is suspended for everyone, as far as this block can know.
    #[inline]
    pub(super) fn is_suspended(&self, offender: impl FnOnce() -> Offender) -> bool {
        self.tick_context.suspensions.suspends(&self.outbox.usage.strikes, offender)
    }

    /// Counts the call that has just left the commands from `first_command` on. If its callback has now handed over
    /// more than its allowance, this suspends the callback and fails.
    #[inline]
    pub(super) fn check_quota(&mut self, callback: Callback, first_command: usize) -> Result<(), Fault> {
        let end_of_commands = self.outbox.commands.len();
        let Some(bytes) = self.outbox.usage.count_call(callback, first_command, end_of_commands) else { return Ok(()) };
        let allowance = if self.me().is_some() {
            self.tick_context.allowance.per_block
        } else {
            self.tick_context.allowance.for_rules
        };
        if bytes <= allowance || self.tick_context.library.get(self.def).span.file.standard {
            return Ok(());
        }
        self.outbox.usage.strikes.suspend(callback.into());
        let message = "over all its calls, this stores, sends or prints more than one tick can hold; look for a table that keeps growing, or do less in each think";
        Err(message.to_owned().into())
    }
}
