//! What a person can do to a run between two ticks. Each is plain data, so that history can do it again.

use glam::Vec2;

use super::tick::thinker;
use super::{Sim, spawn};
use crate::base::{AgentId, DoorId, GroupId, Value};
use crate::geometry::direction;
use crate::mind::{self, Actor, Context, Fault, Outbox, Request};
use crate::pack::{LoadedPack, PreparedPack};
use crate::world::{Command, Placer, Target};

/// How far from a door a person can work it, in metres.
const DOOR_REACH: f32 = 1.5;

#[derive(Clone)]
#[doc(hidden)]
pub enum Act {
    /// Swaps in what a reload has loaded.
    Reload(LoadedPack),
    /// Runs a line of Lua as an agent, or as the rules.
    Lua(Option<AgentId>, String),
    Move(AgentId, Vec2),
    Remove(AgentId),
    /// Steers an agent in place of its drives, or hands it back.
    Pilot(AgentId, Option<Vec2>),
    /// Opens or closes the nearest door.
    Door(AgentId),
    /// One agent, or all, forget what they have learned.
    Forget(Option<AgentId>),
    /// Brings a group's agents into line with one of its keys that acts only at the start, such as `count`.
    Settle {
        group: String,
        key: String,
    },
}

#[doc(hidden)]
impl Sim {
    /// The act that would repeat the last reload.
    pub fn last_reload(&self) -> Act {
        Act::Reload(self.program.pack.clone())
    }

    /// Returns what a line of Lua came to, or why the act could not be done. Only Lua can fail half way.
    pub fn act(&mut self, act: &Act) -> Result<String, String> {
        match act {
            Act::Reload(edition) => {
                let vms = edition.vms(self.program.project.threads).map_err(|problems| problems.to_string())?;
                self.swap(PreparedPack { edition: edition.clone(), vms, printed: Vec::new() });
            }
            Act::Lua(agent, code) => return self.run_lua(*agent, code),
            Act::Move(agent, to) => {
                let group = self.state.world.group_of(self.living(*agent)?);
                let spot = Placer::new(&self.state.world, Some(*agent))
                    .near(*to, group.radius, group.solid)
                    .ok_or("there is no room there")?;
                let body = &mut self.state.world.bodies_mut()[agent.index()];
                (body.position, body.velocity) = (spot, Vec2::ZERO);
            }
            Act::Remove(agent) => {
                let agent = self.living(*agent)?;
                self.state.world.bodies_mut()[agent.index()].alive = false;
                self.apply(Outbox { requests: vec![Request::Remove(agent)], ..Outbox::default() });
            }
            Act::Pilot(agent, way) => {
                let agent = self.living(*agent)?;
                self.state.mind(agent).own.motor.pilot = *way;
            }
            Act::Door(agent) => self.work_door(self.living(*agent)?)?,
            Act::Forget(agent) => self.forget(*agent),
            Act::Settle { group, key } => {
                self.settle(self.state.world.group_named(group).ok_or("there is no such group")?, key)
            }
        }
        self.state.world.index();
        Ok(String::new())
    }

    pub fn is_piloted(&self, agent: AgentId) -> bool {
        self.state.minds.get(agent.index()).is_some_and(|mind| mind.own.motor.pilot.is_some())
    }

    /// Whether a Lua expression is true for an agent, or for the rules. Whatever it changes is thrown away.
    pub fn holds(&mut self, agent: Option<AgentId>, code: &str) -> Result<bool, String> {
        let (callback, stage, mut outbox) =
            (self.runtime.workers.first().adopt(code)?, stage!(self), Outbox::default());
        let values = match agent.map(|agent| self.living(agent)) {
            Some(Err(_)) => return Ok(false),
            Some(Ok(id)) => {
                let mut mind = self.state.mind(id).clone();
                let (thinker, plan) =
                    thinker(stage, &self.state.world, id, &mut mind, self.runtime.workers.first(), &mut outbox);
                thinker.evaluate_aside(plan, callback)
            }
            None => {
                let actor = Actor::Metrics { world: &self.state.world, random: self.state.rules.random.clone() };
                let (mut context, this) = (Context::new(stage, actor, &mut outbox), &mut self.state.rules.data.clone());
                context.minds = &self.state.minds;
                mind::evaluate(
                    &mut context,
                    self.runtime.workers.first(),
                    callback,
                    (stage.library.rules.unwrap_or_default(), this, 0),
                )
            }
        };
        values.map(|[value, _]| !matches!(value, Value::Nil | Value::Bool(false))).map_err(plainly)
    }

    pub(crate) fn living(&self, agent: AgentId) -> Result<AgentId, String> {
        let alive = self.state.world.state.bodies.get(agent.index()).is_some_and(|body| body.alive);
        alive.then_some(agent).ok_or_else(|| format!("agent #{} is not in the world now", agent.number()))
    }

    fn run_lua(&mut self, agent: Option<AgentId>, code: &str) -> Result<String, String> {
        let (agent, callback) =
            (agent.map(|agent| self.living(agent)).transpose()?, self.runtime.workers.first().adopt(code)?);
        let (stage, mut outbox) = (stage!(self), Outbox::default());
        let values = match agent {
            Some(id) => {
                let (thinker, plan) = thinker(
                    stage,
                    &self.state.world,
                    id,
                    &mut self.state.mind(id),
                    self.runtime.workers.first(),
                    &mut outbox,
                );
                thinker.evaluate_aside(plan, callback)
            }
            None => {
                let actor = Actor::Rules { world: &mut self.state.world, random: &mut self.state.rules.random };
                let (mut context, rules) =
                    (Context::new(stage, actor, &mut outbox), stage.library.rules.unwrap_or_default());
                context.minds = &self.state.minds;
                mind::evaluate(
                    &mut context,
                    self.runtime.workers.first(),
                    callback,
                    (rules, &mut self.state.rules.data, 0),
                )
            }
        };
        if values.is_err() {
            outbox.commands.clear();
        }
        self.apply(outbox);
        values.map_err(plainly).map(|values| match values {
            [first, Value::Nil] => self.state.world.describe(&first),
            both => both.map(|value| self.state.world.describe(&value)).join(", "),
        })
    }

    fn work_door(&mut self, agent: AgentId) -> Result<(), String> {
        let (world, from) = (&self.state.world, self.state.world.body(agent).position);
        let doors = (0..world.level.doors.len()).map(DoorId::at).map(|door| (door, Target::Door(door)));
        let near = doors.filter(|&(_, door)| {
            world.exists(door) && world.reached(agent, door, Some(world.group_of(agent).radius + DOOR_REACH))
        });
        let distance = |door: Target| world.space().distance(from, world.locate(door, from));
        let (door, _) =
            near.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1))).ok_or("there is no door within reach")?;
        if world.is_barred(door) {
            return Err("that door is locked".into());
        }
        let open = !world.state.doors[door.index()].is_open();
        self.state.world.apply(Command::Swing { door, open, by: Some(agent) }, |_, _| {});
        Ok(())
    }

    /// The living agents that were put into the world as one of a group, whatever they have joined since.
    pub(crate) fn cast_of(&self, group: GroupId) -> Vec<AgentId> {
        self.state.world.living().filter(|id| self.state.mind(id).plan.cast_as == group).collect()
    }

    fn settle(&mut self, group: GroupId, key: &str) {
        let (scenario, mut cast) = (self.program.pack.scenario.clone(), self.cast_of(group));
        let spec = &scenario.groups[group.index()];
        let (wanted, mut outbox) = (if spec.removed { 0 } else { spec.placement.count }, Outbox::default());
        match key {
            "heading_deg" => {
                let facing = direction(spec.placement.heading.unwrap_or_default());
                cast.iter().for_each(|id| self.state.world.bodies_mut()[id.index()].facing = facing);
            }
            "public" => {
                for (id, (name, value)) in
                    cast.iter().flat_map(|id| spec.group.look.public.fields().map(move |field| (id, field)))
                {
                    self.state.world.state.profiles[id.index()].public.set(name, value.clone());
                }
            }
            _ => {
                for id in cast.split_off(wanted.min(cast.len())) {
                    self.state.world.bodies_mut()[id.index()].alive = false;
                    outbox.requests.push(Request::Remove(id));
                }
                let staying = if key == "count" { cast.len() } else { 0 };
                let placed = if spec.removed {
                    Ok(())
                } else {
                    spawn::regroup(&mut self.state.world, (group, spec), &cast, staying, self.state.seed)
                };
                self.apply(outbox);
                // Not an error, since the rest of it has been done.
                placed.unwrap_or_else(|no_room| self.observer.note(no_room.warning()));
            }
        }
    }
}

/// Without the position, which in a line by itself says nothing.
fn plainly(fault: Fault) -> String {
    fault
        .message
        .strip_prefix("console:")
        .and_then(|rest| rest.split_once(": "))
        .map_or(&*fault.message, |(_, rest)| rest)
        .to_owned()
}
