//! What a person can do to a run between two ticks. Each is plain data, so that history can do it again.

use glam::Vec2;

use super::tick::thinker;
use super::{Sim, spawn};
use crate::base::{AgentId, DoorId, GroupId, Value};
use crate::geometry::direction;
use crate::mind::{self, Actor, Context, Fault, Outbox, Request};
use crate::pack::{Edition, Program};
use crate::world::{Command, Placer, Target};

/// How far from a door a person can work it, in metres.
const DOOR_REACH: f32 = 1.5;

#[derive(Clone)]
#[doc(hidden)]
pub enum Act {
    /// Swaps in what a reload has loaded.
    Reload(Edition),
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
        Act::Reload(self.edition.clone())
    }

    /// Returns what a line of Lua came to, or why the act could not be done. Only Lua can fail half way.
    pub fn act(&mut self, act: &Act) -> Result<String, String> {
        match act {
            Act::Reload(edition) => {
                let vms = edition.vms(self.project.threads).map_err(|problems| problems.to_string())?;
                self.swap(Program { edition: edition.clone(), vms, printed: Vec::new() });
            }
            Act::Lua(agent, code) => return self.run_lua(*agent, code),
            Act::Move(agent, to) => {
                let group = self.world.group_of(self.living(*agent)?);
                let spot = Placer::new(&self.world, Some(*agent))
                    .near(*to, group.radius, group.solid)
                    .ok_or("there is no room there")?;
                let body = &mut self.world.bodies_mut()[agent.index()];
                (body.position, body.velocity) = (spot, Vec2::ZERO);
            }
            Act::Remove(agent) => {
                let agent = self.living(*agent)?;
                self.world.bodies_mut()[agent.index()].alive = false;
                self.apply(Outbox { requests: vec![Request::Remove(agent)], ..Outbox::default() });
            }
            Act::Pilot(agent, way) => {
                let agent = self.living(*agent)?;
                self.minds[agent.index()].own.motor.pilot = *way;
            }
            Act::Door(agent) => self.work_door(self.living(*agent)?)?,
            Act::Forget(agent) => self.forget(*agent),
            Act::Settle { group, key } => {
                self.settle(self.world.group_named(group).ok_or("there is no such group")?, key)
            }
        }
        self.world.index();
        Ok(String::new())
    }

    pub fn is_piloted(&self, agent: AgentId) -> bool {
        self.minds.get(agent.index()).is_some_and(|mind| mind.own.motor.pilot.is_some())
    }

    /// Whether a Lua expression is true for an agent, or for the rules. Whatever it changes is thrown away.
    pub fn holds(&mut self, agent: Option<AgentId>, code: &str) -> Result<bool, String> {
        let (callback, stage, mut outbox) = (self.workers.first().adopt(code)?, stage!(self), Outbox::default());
        let values = match agent.map(|agent| self.living(agent)) {
            Some(Err(_)) => return Ok(false),
            Some(Ok(id)) => {
                let mut mind = self.minds[id.index()].clone();
                let (thinker, plan) = thinker(stage, &self.world, id, &mut mind, self.workers.first(), &mut outbox);
                thinker.evaluate_aside(plan, callback)
            }
            None => {
                let actor = Actor::Observer { world: &self.world, random: self.referee.random.clone() };
                let (mut context, this) = (Context::new(stage, actor, &mut outbox), &mut self.referee.data.clone());
                context.minds = &self.minds;
                mind::evaluate(
                    &mut context,
                    self.workers.first(),
                    callback,
                    (stage.library.rules.unwrap_or_default(), this, 0),
                )
            }
        };
        values.map(|[value, _]| !matches!(value, Value::Nil | Value::Bool(false))).map_err(plainly)
    }

    pub(super) fn living(&self, agent: AgentId) -> Result<AgentId, String> {
        let alive = self.world.state.bodies.get(agent.index()).is_some_and(|body| body.alive);
        alive.then_some(agent).ok_or_else(|| format!("agent #{} is not in the world now", agent.number()))
    }

    fn run_lua(&mut self, agent: Option<AgentId>, code: &str) -> Result<String, String> {
        let (agent, callback) = (agent.map(|agent| self.living(agent)).transpose()?, self.workers.first().adopt(code)?);
        let (stage, mut outbox) = (stage!(self), Outbox::default());
        let values = match agent {
            Some(id) => {
                let (thinker, plan) =
                    thinker(stage, &self.world, id, &mut self.minds[id.index()], self.workers.first(), &mut outbox);
                thinker.evaluate_aside(plan, callback)
            }
            None => {
                let actor = Actor::Rules { world: &mut self.world, random: &mut self.referee.random };
                let (mut context, rules) =
                    (Context::new(stage, actor, &mut outbox), stage.library.rules.unwrap_or_default());
                context.minds = &self.minds;
                mind::evaluate(&mut context, self.workers.first(), callback, (rules, &mut self.referee.data, 0))
            }
        };
        if values.is_err() {
            outbox.commands.clear();
        }
        self.apply(outbox);
        values.map_err(plainly).map(|values| match values {
            [first, Value::Nil] => self.world.describe(&first),
            both => both.map(|value| self.world.describe(&value)).join(", "),
        })
    }

    fn work_door(&mut self, agent: AgentId) -> Result<(), String> {
        let (world, from) = (&self.world, self.world.body(agent).position);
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
        self.world.apply(Command::Swing { door, open, by: Some(agent) }, |_, _| {});
        Ok(())
    }

    /// The living agents that were put into the world as one of a group, whatever they have joined since.
    pub(super) fn cast_of(&self, group: GroupId) -> Vec<AgentId> {
        self.world.living().filter(|id| self.minds[id.index()].plan.cast_as == group).collect()
    }

    fn settle(&mut self, group: GroupId, key: &str) {
        let (scenario, mut cast) = (self.edition.scenario.clone(), self.cast_of(group));
        let spec = &scenario.groups[group.index()];
        let (wanted, mut outbox) = (if spec.removed { 0 } else { spec.entrance.count }, Outbox::default());
        match key {
            "heading_deg" => {
                let facing = direction(spec.entrance.heading.unwrap_or_default());
                cast.iter().for_each(|id| self.world.bodies_mut()[id.index()].facing = facing);
            }
            "public" => {
                for (id, (name, value)) in
                    cast.iter().flat_map(|id| spec.group.look.public.fields().map(move |field| (id, field)))
                {
                    self.world.state.profiles[id.index()].public.set(name, value.clone());
                }
            }
            _ => {
                for id in cast.split_off(wanted.min(cast.len())) {
                    self.world.bodies_mut()[id.index()].alive = false;
                    outbox.requests.push(Request::Remove(id));
                }
                let staying = if key == "count" { cast.len() } else { 0 };
                let placed = if spec.removed {
                    Ok(())
                } else {
                    spawn::regroup(&mut self.world, (group, spec), &cast, staying, self.seed)
                };
                self.apply(outbox);
                // Not an error, since the rest of it has been done.
                placed.unwrap_or_else(|no_room| self.journal.note(no_room.warning()));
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
