//! What an agent does to others: messages, sounds, events and doors.

use super::Access::Call;
use super::Member;
use crate::base::{Name, Value};
use crate::script::stack::{Native, Type};
use crate::world::{Command, Message, Selector, Target};

/// What sending costs of a call's budget, to one agent and to many.
const SEND_FUEL: usize = 100;
const BROADCAST_FUEL: usize = 2000;
/// How far from a door an agent can still work it, beyond its own radius, in metres.
const DOOR_REACH: f32 = 1.25;

const SOUND: &[&str] = &["range", "data"];
pub const OPTIONS: &[(&str, &[&str])] = &[("SoundOptions", SOUND)];

pub const MEMBERS: &[Member] = &[
    ("send", Call, |native| native.own_agent().and_then(|_| send(native))),
    ("sound", Call, sound),
    ("emit", Call, emit),
    ("open", Call, |native| swing(native, true)),
    ("close", Call, |native| swing(native, false)),
];

fn message(native: &mut Native, name: Name, data: Value) -> Result<Message, String> {
    if name.starts_with('@') || name == "done" || name == "failed" {
        return Err(format!("`{name}` means something else to a transition's `on`, so a message needs another name"));
    }
    native.stack.burn(SEND_FUEL)?;
    Ok(Message { name, data, sender: native.context()?.me() })
}

fn post(native: &mut Native, command: Command) -> Result<usize, String> {
    native.context()?.outbox.commands.push(command);
    Ok(0)
}

/// `agent:send` and `world:send`.
pub fn send(native: &mut Native) -> Result<usize, String> {
    if native.stack.type_of(2) == Type::Nil {
        return Err("there is nobody to send to: the first argument is nil".into());
    }
    let to = super::world::listed(native)?;
    if !matches!(to, Selector::One(_)) {
        native.stack.burn(BROADCAST_FUEL)?;
    }
    let message = message(native, native.name(3, "a message")?, native.value(4, "data")?)?;
    post(native, Command::Send { to, message })
}

fn sound(native: &mut Native) -> Result<usize, String> {
    native.own_agent()?;
    native.stack.burn(BROADCAST_FUEL)?;
    let options = native.options(3, SOUND)?;
    let message = message(native, native.name(2, "a sound")?, options.get("data").clone())?;
    post(native, Command::Sound { range: options.amount("range")?.unwrap_or(10.0).max(1e-3), message })
}

fn emit(native: &mut Native) -> Result<usize, String> {
    let (sender, name, data) = (Some(native.own_agent()?), native.name(2, "an event")?, native.value(3, "data")?);
    native.stack.burn(SEND_FUEL)?;
    post(native, Command::Emit(Message { name, data, sender }))
}

/// Returns whether the door will move and, if not, why.
fn swing(native: &mut Native, open: bool) -> Result<usize, String> {
    let (agent, target) = (native.own_agent()?, native.target(2)?);
    let Target::Door(door) = target else {
        return Err(format!("{} is not a door", native.world()?.describe(&target.into())));
    };
    let (barred, world) = (native.context()?.door(door).is_barred(), native.world()?);
    let refusal = match () {
        () if !world.reached(agent, target, Some(world.group_of(agent).radius + DOOR_REACH)) => {
            Value::text("out of reach")
        }
        () if open && barred => Value::text("locked"),
        () => post(native, Command::Swing { door, open, by: Some(agent) }).map(|_| Value::Nil)?,
    };
    native.stack.push_bool(refusal.is_nil());
    native.give(refusal).map(|_| 2)
}
