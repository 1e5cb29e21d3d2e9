//! Carrying out an input. This is the only way in which anything outside a run changes it.

use glam::Vec2;
use serde_json::Value as Json;

use super::host_inputs::{Newcomer, fixture_named, living, move_fixture, remove_item, spawn_agent, spawn_item};
use super::input::{Input, LoggedInput, Reply};
use super::item_spawn::lay_out_again;
use super::simulation::Sim;
use super::state::State;
use super::{host_bodies, shared_learning, spawn};
use crate::base::{AgentId, Code, Diagnostic, DoorId, GroupId, Problems, Value, suggest};
use crate::files::FileReader;
use crate::geometry::direction;
use crate::locomotion::HeldPose;
use crate::mind::{Fault, Outbox, Request, end_act};
use crate::pack::{PreparedPack, read_addition};
use crate::world::{Command, Message, Placer, Selector, Target, World};

/// How far from a door an agent that a person steers can work it, in metres.
const DOOR_REACH: f32 = 1.5;

impl Sim {
    /// Changes the run between two ticks. An input that is refused changes nothing, except that a line of Lua can fail
    /// half way. Like all of [`inspect`](crate::inspect), this may change in any release.
    #[cfg(feature = "inspect")]
    pub fn apply(&mut self, input: &Input) -> Result<Reply, Problems> {
        self.apply_and_log(input.clone())
    }

    pub(super) fn apply_and_log(&mut self, input: Input) -> Result<Reply, Problems> {
        if input == Input::Reload {
            let notices = self.reload_with(&mut FileReader::default())?;
            return Ok(Reply { notices, changed_state: true, ..Reply::default() });
        }
        // Only a hash can tell whether a line of Lua has changed anything.
        let hash_before = matches!(input, Input::RunLua { .. }).then(|| self.hash());
        let result = self.carry_out(&input);
        let changed_state = hash_before.map_or(result.is_ok(), |before| before != self.hash());
        if changed_state {
            self.observer.log_input(LoggedInput { tick: self.state.tick(), input, loaded: None });
        }
        match result {
            Ok(reply) => Ok(Reply { changed_state, ..reply }),
            Err(why) => Err(Diagnostic::error(why).with_code(Code::RefusedInput).into()),
        }
    }

    /// Does again what an input did at this very tick before.
    pub(crate) fn repeat(&mut self, logged: &LoggedInput) {
        if let Some(pack) = &logged.loaded {
            let vms = pack.new_vms(self.program.project.threads).expect("it loaded before");
            self.swap_pack(PreparedPack { pack: pack.clone(), vms, printed: Vec::new() });
        } else {
            // A line of Lua that failed half way does so again in the same way.
            let _ = self.carry_out(&logged.input);
        }
    }

    /// An error says why the input is refused.
    fn carry_out(&mut self, input: &Input) -> Result<Reply, String> {
        let mut spawned = None;
        let world = &self.state.world;
        match input {
            &Input::Place { agent, position, heading } => self.hold_body(agent, position, heading)?,
            &Input::Release { agent } => {
                if world.knows(agent) {
                    self.state.mind_mut(agent).data.motor.held = None;
                }
            }
            Input::SwingDoor { door, open } => {
                self.command(Command::Swing { door: door_named(world, door)?, open: *open, by: None })
            }
            Input::LockDoor { door, locked } => {
                self.command(Command::Lock { door: door_named(world, door)?, locked: *locked })
            }
            Input::Send { to, name, data } => {
                let to = Selector::One(living(world, *to)?);
                self.command(Command::Send { to, message: message(name, data, None)? })
            }
            Input::Emit { from, name, data } => {
                self.command(Command::Emit(message(name, data, Some(living(world, *from)?))?))
            }
            &Input::Sound { from, ref name, range } => {
                if !(range > 0.0 && range.is_finite()) {
                    return Err(format!("a sound's range must be above 0 metres, not {range}"));
                }
                let message = message(name, &Json::Null, Some(living(world, from)?))?;
                self.command(Command::Sound { source: world.body(from).location(), range, message })
            }
            Input::RunLua { agent, code } => {
                return Ok(Reply { shown: self.run_lua(*agent, code)?, ..Reply::default() });
            }
            &Input::Move { agent, to } => move_agent(&mut self.state.world, agent, to)?,
            &Input::Remove { agent } => self.remove_agents(&[living(world, agent)?]),
            &Input::Pilot { agent, way } => {
                living(world, agent)?;
                if way.is_some_and(|way| !way.is_finite()) {
                    return Err("an agent can be steered only along a finite vector".into());
                }
                self.state.mind_mut(agent).data.motor.pilot = way;
            }
            &Input::UseDoor { agent } => self.command(use_door(world, agent)?),
            &Input::Forget { agent } => {
                if agent.is_none_or(|agent| world.knows(agent)) {
                    shared_learning::forget(&mut self.state, agent);
                }
            }
            Input::ApplyGroupKey { group, key } => {
                self.apply_group_key(world.group_named(group).ok_or("there is no such group")?, key)
            }
            Input::LayOutItems { kind } => {
                let State { world, seed, .. } = &mut self.state;
                for warning in lay_out_again(&self.program.pack.scenario, kind, world, *seed) {
                    self.observer.report(warning);
                }
            }
            Input::Report { bodies } => host_bodies::take_reports(&mut self.state.world, bodies)?,
            Input::Spawn { group, position, floor, heading, args, public } => {
                let newcomer =
                    Newcomer { group, position: *position, floor: floor.as_deref(), heading: *heading, args, public };
                spawned = Some(spawn_agent(&mut self.state.world, &self.program.pack.library, &newcomer)?.number());
                self.apply_outbox(Outbox::default());
            }
            Input::SpawnItem { kind, position, floor } => {
                spawned = Some(spawn_item(&mut self.state.world, kind, *position, floor.as_deref())?);
            }
            &Input::RemoveItem { item } => {
                remove_item(&mut self.state.world, item)?;
                self.apply_outbox(Outbox::default());
            }
            &Input::EndAct { agent, act, failed, ref result } => {
                let agent = living(world, agent)?;
                end_act(&mut self.state.mind_mut(agent).tree, act, failed, Value::from_json(result)?)?;
            }
            Input::AddFixture { kind, name, keys } => {
                let fixture = read_addition(*kind, name, keys, &world.level.floors);
                self.state.world.add_fixture(
                    *kind,
                    fixture.map_err(|problems| problems.0[0].message.clone())?,
                    None,
                )?;
                self.apply_outbox(Outbox::default());
            }
            Input::MoveFixture { kind, name, to } => {
                move_fixture(&mut self.state.world, *kind, name, *to)?;
                self.apply_outbox(Outbox::default());
            }
            Input::RemoveFixture { kind, name } => {
                let fixture = fixture_named(world, *kind, name)?;
                self.state.world.remove_fixture(fixture);
                self.apply_outbox(Outbox::default());
            }
            Input::Reload => unreachable!("a reload is logged with the pack that it loaded"),
        }
        self.state.world.index();
        Ok(Reply { spawned, ..Reply::default() })
    }

    fn command(&mut self, command: Command) {
        self.apply_outbox(Outbox { commands: vec![command], ..Outbox::default() });
    }

    fn hold_body(&mut self, agent: AgentId, position: Vec2, heading: f32) -> Result<(), String> {
        if !position.is_finite() || !heading.is_finite() {
            return Err(format!("an agent cannot be placed at {position}, with a heading of {heading}"));
        }
        living(&self.state.world, agent)?;
        self.state.world.get_off(agent);
        let space = self.state.world.space();
        let position = space.wrapped(position).clamp(Vec2::ZERO, space.size);
        self.state.mind_mut(agent).data.motor.held = Some(Box::new(HeldPose { position, facing: direction(heading) }));
        Ok(())
    }

    fn remove_agents(&mut self, agents: &[AgentId]) {
        for &agent in agents {
            self.state.world.remove_agent(agent);
        }
        self.apply_outbox(Outbox {
            requests: agents.iter().copied().map(Request::Remove).collect(),
            ..Outbox::default()
        });
    }

    fn run_lua(&mut self, agent: Option<AgentId>, code: &str) -> Result<String, String> {
        if let Some(agent) = agent {
            living(&self.state.world, agent)?;
        }
        let line = self.runtime.workers.first().adopt(code)?;
        let mut outbox = Outbox::default();
        let results = self.scripts().evaluate(agent, line, &mut outbox);
        if results.is_err() {
            outbox.commands.clear();
        }
        self.apply_outbox(outbox);
        let world = &self.state.world;
        match results.map_err(without_position)? {
            [only, Value::Nil] => Ok(world.describe(&only)),
            [first, second] => Ok(format!("{}, {}", world.describe(&first), world.describe(&second))),
        }
    }

    /// Whether a Lua expression is true for an agent, or for the rules. Whatever it changes is thrown away.
    pub(crate) fn holds(&mut self, agent: Option<AgentId>, code: &str) -> Result<bool, String> {
        let line = self.runtime.workers.first().adopt(code)?;
        if agent.is_some_and(|agent| living(&self.state.world, agent).is_err()) {
            return Ok(false);
        }
        let [value, _] = self.scripts().evaluate_without_effect(agent, line).map_err(without_position)?;
        Ok(!matches!(value, Value::Nil | Value::Bool(false)))
    }

    /// What a line of Lua comes to, as a designer would write it. Whatever it changes is thrown away.
    pub(crate) fn ask(&mut self, agent: Option<AgentId>, code: &str) -> Result<String, String> {
        if let Some(agent) = agent {
            living(&self.state.world, agent)?;
        }
        let line = self.runtime.workers.first().adopt(code)?;
        let [value, _] = self.scripts().evaluate_without_effect(agent, line).map_err(without_position)?;
        Ok(self.state.world.describe(&value))
    }

    fn apply_group_key(&mut self, group: GroupId, key: &str) {
        let scenario = self.program.pack.scenario.clone();
        let spec = &scenario.groups[group.index()];
        let mut members = self.state.agents_placed_as(group);
        let world = &mut self.state.world;
        match key {
            "heading_deg" => {
                for agent in members {
                    world.body_mut(agent).facing = direction(spec.placement.heading.unwrap_or_default());
                }
            }
            "public" => {
                for agent in members {
                    for (name, value) in spec.group.attributes.public.fields() {
                        world.profile_mut(agent).public.set(name, value.clone());
                    }
                }
            }
            _ => {
                let wanted = if spec.removed { 0 } else { spec.placement.count };
                let surplus = members.split_off(wanted.min(members.len()));
                for &agent in &surplus {
                    world.remove_agent(agent);
                }
                let staying = if key == "count" { members.len() } else { 0 };
                let mut placed = Ok(());
                if !spec.removed {
                    placed = spawn::regroup(world, group, spec, &members[staying..], staying, self.state.seed);
                }
                self.remove_agents(&surplus);
                // It is not refused, since the rest of it has been done.
                if let Err(no_room) = placed {
                    self.observer.report(no_room.warning());
                }
            }
        }
    }
}

fn door_named(world: &World, name: &str) -> Result<DoorId, String> {
    world.level.door_named(name).ok_or_else(|| {
        let names = world.level.doors.iter().filter(|door| door.frame.present).map(|door| &door.frame.name);
        format!("there is no door `{name}`; {}", suggest(name, names, "see `Sim::doors`"))
    })
}

fn message(name: &str, data: &Json, sender: Option<AgentId>) -> Result<Message, String> {
    Ok(Message { name: name.into(), data: Value::from_json(data)?, sender })
}

fn move_agent(world: &mut World, agent: AgentId, to: Vec2) -> Result<(), String> {
    let group = world.group_of(living(world, agent)?);
    let floor = world.body(agent).floor;
    let placer = Placer::new(world, floor, Some(agent));
    let position = to.is_finite().then(|| placer.near(to, world.radius_of(agent), group.solid)).flatten();
    let position = position.ok_or("there is no room there")?;
    world.put(agent, floor.point(position));
    Ok(())
}

/// The command that opens or closes the nearest door within an agent's reach.
fn use_door(world: &World, agent: AgentId) -> Result<Command, String> {
    let from = world.body(living(world, agent)?).position;
    let reach = world.radius_of(agent) + DOOR_REACH;
    let distance = |door: DoorId| world.space().distance(from, world.locate(Target::Door(door), from));
    let door = (0..world.level.doors.len())
        .map(DoorId::at)
        .filter(|&door| world.exists(Target::Door(door)) && world.reached(agent, Target::Door(door), Some(reach)))
        .min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
        .ok_or("there is no door within reach")?;
    if world.is_barred(door) {
        return Err("that door is locked".into());
    }
    Ok(Command::Swing { door, open: !world.state.doors[door.index()].is_open(), by: Some(agent) })
}

/// Luau starts a message with the chunk and the line, which for a line by itself say nothing.
fn without_position(fault: Fault) -> String {
    let positioned = fault.message.strip_prefix("console:").and_then(|rest| rest.split_once(": "));
    positioned.map_or(&*fault.message, |(_, message)| message).to_owned()
}
