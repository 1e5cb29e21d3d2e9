//! Links, and taking one.

use super::drives::{COMMON, bind};
use super::member::{Member, NEW_VALUE};
use crate::base::{Handle, LinkId, Value, suggest};
use crate::locomotion::{Cross, CrossStage, DriveKind};
use crate::script::native::Native;
use crate::script::stack::{BindingResult, Type};
use crate::world::{Link, Passage, World};

pub const LINK_MEMBERS: &[Member] = &[
    Member::getter("name", |native| of_link(native, |_, link| Value::Text(link.name.clone()))),
    Member::getter("from", |native| of_link(native, |world, link| world.location_value(link.from))),
    Member::getter("to", |native| of_link(native, |world, link| world.location_value(link.to))),
    Member::getter("length", |native| of_link(native, |_, link| Value::decimal(link.length))),
    Member::getter("seconds", |native| of_link(native, |_, link| link.seconds.map_or(Value::Nil, Value::decimal))),
    Member::getter("one_way", |native| of_link(native, |_, link| Value::Bool(link.one_way))),
    Member::getter("run", run),
    Member::getter("enabled", enabled),
    Member::setter("enabled", set_enabled),
];

pub const WORLD_MEMBERS: &[Member] = &[Member::method("link", 1, link_by_name), Member::method("links", 0, all_links)];

pub const AGENT_MEMBERS: &[Member] = &[
    Member::getter("link", current_link),
    Member::method("cross", 2, cross).with_options(1, &COMMON),
    Member::method("land", 0, land),
];

fn receiver(native: &Native) -> LinkId {
    let Some(Handle::Link(link)) = native.stack.handle_at(1) else { unreachable!("only links have these members") };
    link
}

fn of_link(native: &mut Native, field: impl FnOnce(&World, &Link) -> Value) -> BindingResult {
    let link = receiver(native);
    let world = native.world()?;
    let value = field(world, world.link(link));
    native.give(value)
}

fn run(native: &mut Native) -> BindingResult {
    let link = receiver(native);
    let name = native.context()?.tick_context.library.link_activities[link.index()].clone();
    native.give(name.map_or(Value::Nil, Value::Text))
}

fn enabled(native: &mut Native) -> BindingResult {
    let link = receiver(native);
    let is_enabled = native.world()?.is_enabled(link);
    native.give(Value::Bool(is_enabled))
}

fn set_enabled(native: &mut Native) -> BindingResult {
    native.check_may_set("enabled")?;
    if native.stack.type_of(NEW_VALUE) != Type::Bool {
        return Err(format!("a link's `enabled` is true or false, not {}", native.kind(NEW_VALUE)));
    }
    let link = receiver(native);
    let is_enabled = native.stack.truth(NEW_VALUE);
    let disabled = &mut native.context()?.world_of_rules().state.changes.disabled_links;
    if is_enabled {
        disabled.remove(&link);
    } else {
        disabled.insert(link);
    }
    Ok(0)
}

/// A link, or the name of one.
fn link_argument(native: &mut Native, at: i32) -> Result<LinkId, String> {
    if let Some(Handle::Link(link)) = native.stack.handle_at(at) {
        return Ok(link);
    }
    let name = native.name(at, "a link")?;
    let level = &native.world()?.level;
    level.link_named(&name).ok_or_else(|| {
        let known = level.links.iter().filter(|link| link.present).map(|link| &link.name);
        format!("there is no link `{name}`; {}", suggest(&name, known, &format!("add [links.{name}] to the scenario")))
    })
}

fn link_by_name(native: &mut Native) -> BindingResult {
    let link = link_argument(native, 2)?;
    native.give(Value::Handle(Handle::Link(link)))
}

fn all_links(native: &mut Native) -> BindingResult {
    let links = native.world()?.level.links.iter().enumerate().filter(|(_, link)| link.present);
    let handles: Vec<Handle> = links.map(|(index, _)| Handle::Link(LinkId::at(index))).collect();
    native.give_list(handles.into_iter())
}

fn current_link(native: &mut Native) -> BindingResult {
    let agent = native.agent(1)?;
    let crossing = native.world()?.crossing_of(agent);
    native.give(crossing.map_or(Value::Nil, |crossing| Value::Handle(Handle::Link(crossing.passage.link))))
}

/// It goes from whichever end is nearer, of those on the agent's floor that it may get on at.
fn cross(native: &mut Native) -> BindingResult {
    let agent = native.own_agent()?;
    let link = link_argument(native, 2)?;
    let options = native.options(3, COMMON.keys)?;
    let world = native.world()?;
    let from = world.origin_of(agent);
    let distance = |passage: Passage| {
        let entry = world.entry_of(passage);
        let is_usable = entry.floor == from.floor && world.is_open_to(passage, Some(world.group_of(agent)));
        if is_usable { world.space().distance(from.position, entry.position) } else { f32::INFINITY }
    };
    let [forward, backward] = Passage::both_ways(link);
    let passage = if distance(backward) < distance(forward) { backward } else { forward };
    let cross = Cross { passage, since: world.state.tick, stage: CrossStage::Waiting };
    bind(native, DriveKind::Cross(cross), &options)
}

fn land(native: &mut Native) -> BindingResult {
    native.own_agent()?;
    let own = native.context()?.agent_data().expect("an agent is thinking");
    if let Some(cross) = own.motor.pending_cross().filter(|cross| cross.stage == CrossStage::OnLink) {
        cross.stage = CrossStage::Landing;
    }
    Ok(0)
}
