//! What an agent does to others: messages, sounds, events and doors.

use glam::Vec2;

use super::member::Member;
use super::options::OptionTable;
use crate::base::{Location, Name, Value};
use crate::script::native::Native;
use crate::script::stack::BindingResult;
use crate::world::{Command, Message, Selector, Target};

/// What sending costs of a call's budget.
const SEND_FUEL: usize = 100;
/// What it costs on top of that to send to more than one agent.
const BROADCAST_FUEL: usize = 2000;
/// How far from a door an agent can still work it, beyond its own radius, in metres.
const DOOR_REACH: f32 = 1.25;
/// In metres.
const DEFAULT_SOUND_RANGE: f32 = 10.0;
/// Loudness is a share of the range, so the range cannot be zero.
const SHORTEST_SOUND_RANGE: f32 = 1e-3;

pub const SOUND_OPTIONS: OptionTable = OptionTable { class: "SoundOptions", keys: &["range", "data"] };

pub const AGENT_MEMBERS: &[Member] = &[
    Member::method("send", 3, send_as_agent),
    Member::method("sound", 2, sound).with_options(1, &SOUND_OPTIONS),
    Member::method("emit", 2, emit),
    Member::method("open", 1, |native| swing_door(native, true)),
    Member::method("close", 1, |native| swing_door(native, false)),
];

pub const WORLD_MEMBERS: &[Member] = &[
    Member::method("send", 3, send_as_rules),
    Member::method("sound", 3, sound_as_rules).with_options(2, &SOUND_OPTIONS),
];

fn new_message(native: &mut Native, name: Name, data: Value) -> Result<Message, String> {
    if name.starts_with('@') || name == "done" || name == "failed" {
        return Err(format!("`{name}` means something else to a transition's `on`, so a message needs another name"));
    }
    native.stack.burn(SEND_FUEL)?;
    Ok(Message { name, data, sender: native.context()?.me() })
}

fn post(native: &mut Native, command: Command) -> BindingResult {
    native.context()?.outbox.commands.push(command);
    Ok(0)
}

fn send_as_agent(native: &mut Native) -> BindingResult {
    native.own_agent()?;
    send(native)
}

fn send_as_rules(native: &mut Native) -> BindingResult {
    native.as_rules()?;
    send(native)
}

fn send(native: &mut Native) -> BindingResult {
    if native.stack.is_nil(2) {
        return Err("there is nobody to send to: the first argument is nil".into());
    }
    let to = native.callers_selector(2)?;
    if !matches!(to, Selector::One(_)) {
        native.stack.burn(BROADCAST_FUEL)?;
    }
    let name = native.name(3, "a message")?;
    let data = native.value(4, "data")?;
    let message = new_message(native, name, data)?;
    post(native, Command::Send { to, message })
}

fn sound(native: &mut Native) -> BindingResult {
    let agent = native.own_agent()?;
    let source = native.world()?.body(agent).location();
    make_sound(native, source, 2)
}

fn sound_as_rules(native: &mut Native) -> BindingResult {
    let target = native.target(2)?;
    let source = native.as_rules()?.world.location_of(target, Vec2::ZERO);
    make_sound(native, source, 3)
}

/// The name is the argument `at`, and the options follow it.
fn make_sound(native: &mut Native, source: Location, at: i32) -> BindingResult {
    native.stack.burn(BROADCAST_FUEL)?;
    let options = native.options(at + 1, SOUND_OPTIONS.keys)?;
    let name = native.name(at, "a sound")?;
    let message = new_message(native, name, options.get("data").clone())?;
    let range = options.amount("range")?.unwrap_or(DEFAULT_SOUND_RANGE).max(SHORTEST_SOUND_RANGE);
    post(native, Command::Sound { source, range, message })
}

fn emit(native: &mut Native) -> BindingResult {
    let agent = native.own_agent()?;
    let name = native.name(2, "an event")?;
    let data = native.value(3, "data")?;
    native.stack.burn(SEND_FUEL)?;
    post(native, Command::Emit(Message { name, data, sender: Some(agent) }))
}

/// Gives whether the door will move and, if not, why.
fn swing_door(native: &mut Native, open: bool) -> BindingResult {
    let agent = native.own_agent()?;
    let target = native.target(2)?;
    let context = native.context()?;
    let world = context.world();
    let Target::Door(door) = target else {
        return Err(format!("{} is not a door", world.describe(&target.into())));
    };
    if !world.reached(agent, target, Some(world.radius_of(agent) + DOOR_REACH)) {
        return native.give_refusal("out of reach");
    }
    if open && context.door(door).is_barred() {
        return native.give_refusal("locked");
    }
    post(native, Command::Swing { door, open, by: Some(agent) })?;
    native.give_success()
}
