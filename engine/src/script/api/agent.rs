//! An agent's fields, its stores and its tags.

use super::member::{Member, NEW_VALUE};
use crate::base::{AgentId, Color, Handle, Value};
use crate::geometry::heading_of;
use crate::script::native::Native;
use crate::script::registry::Store;
use crate::script::stack::BindingResult;
use crate::world::{Body, Gait, Group, Measures, Profile};

/// The tags that one agent may have.
const MOST_TAGS: usize = 64;

pub const MEMBERS: &[Member] = &[
    Member::getter("id", |native| native.give(Value::Number(native.agent(1)?.number().into()))),
    Member::getter("position", |native| of_body(native, |body| Value::Vector(body.position))),
    Member::getter("floor", floor),
    Member::getter("crouching", |native| of_body(native, |body| Value::Bool(body.crouching))),
    Member::getter("velocity", |native| of_body(native, |body| Value::Vector(body.velocity))),
    Member::getter("heading", |native| of_body(native, |body| Value::Number(heading_of(body.facing).into()))),
    Member::getter("alive", |native| of_body(native, |body| Value::Bool(body.alive))),
    Member::getter("group", |native| of_group(native, |group| Value::Text(group.name.clone()))),
    Member::getter("radius", |native| measure(native, Measures::radius)),
    Member::getter("height", |native| measure(native, Measures::height)),
    Member::getter("speed", |native| measure(native, Measures::speed)),
    Member::getter("sight_range", |native| of_group(native, |group| Value::decimal(group.sight_range))),
    Member::getter("fov", |native| of_group(native, |group| Value::Number(group.fov.into()))),
    Member::getter("gait", |native| of_group(native, gait)),
    Member::getter("color", color),
    Member::setter("color", set_color),
    Member::getter("public", public),
    Member::setter("public", set_public),
    Member::getter("memory", memory),
    Member::setter("memory", set_memory),
    Member::method("has_tag", 1, has_tag),
    Member::method("add_tag", 1, add_tag),
    Member::method("remove_tag", 1, remove_tag),
    Member::method("join", 1, join),
];

#[inline(always)]
fn of_body(native: &mut Native, field: impl FnOnce(&Body) -> Value) -> BindingResult {
    let agent = native.agent(1)?;
    let value = field(native.world()?.body(agent));
    native.give(value)
}

fn floor(native: &mut Native) -> BindingResult {
    let agent = native.agent(1)?;
    let world = native.world()?;
    let name = world.floor_value(world.body(agent).floor);
    native.give(name)
}

fn of_group(native: &mut Native, field: impl FnOnce(&Group) -> Value) -> BindingResult {
    let agent = native.agent(1)?;
    let context = native.context()?;
    let value = field(context.world().group(context.profile(agent).group));
    native.give(value)
}

/// An agent that has joined a group in this think already has the measures of that group.
fn measure(native: &mut Native, read: impl FnOnce(Measures, &Group, AgentId) -> f32) -> BindingResult {
    let agent = native.agent(1)?;
    let measures = native.world()?.measures;
    of_group(native, |group| Value::decimal(read(measures, group, agent)))
}

fn gait(group: &Group) -> Value {
    Value::text(if group.gait == Gait::Steps { "steps" } else { "forces" })
}

/// Changes a copy of the agent's profile, and keeps it unless `change` fails.
fn change_profile(
    native: &mut Native,
    change: impl FnOnce(&mut Profile, &[Group]) -> Result<(), String>,
) -> BindingResult {
    let agent = native.changeable_agent()?;
    let context = native.context()?;
    let mut profile = context.profile(agent).clone();
    change(&mut profile, &context.world().groups)?;
    context.set_profile(agent, profile);
    Ok(0)
}

fn color(native: &mut Native) -> BindingResult {
    let agent = native.agent(1)?;
    let context = native.context()?;
    let name = context.profile(agent).color(&context.world().groups).name.clone();
    native.give(Value::Text(name))
}

/// Nil gives the agent its group's colour again.
fn set_color(native: &mut Native) -> BindingResult {
    let name = native.optional_name(NEW_VALUE, "a colour")?;
    let color = name.map(|name| Color::parse(&name)).transpose()?;
    change_profile(native, |profile, _| {
        profile.color = color;
        Ok(())
    })
}

fn public(native: &mut Native) -> BindingResult {
    let agent = native.agent(1)?;
    let context = native.context()?;
    let store = if context.may_change(agent) {
        Store::Public(agent)
    } else {
        Store::ReadOnlyPublic(Some(Handle::Agent(agent)))
    };
    let contents = context.profile(agent).public.clone();
    native.give_store(store, &contents)
}

fn set_public(native: &mut Native) -> BindingResult {
    let agent = native.changeable_agent()?;
    replace_store(native, Store::Public(agent))
}

fn memory(native: &mut Native) -> BindingResult {
    let agent = native.agent(1)?;
    let context = native.context()?;
    let is_mine = context.me() == Some(agent);
    let contents = match context.agent_data() {
        Some(own) if is_mine => own.memory.clone(),
        _ => return Err("an agent's `memory` is private to it; have it put the value in `public`".into()),
    };
    native.give_store(Store::Memory, &contents)
}

fn set_memory(native: &mut Native) -> BindingResult {
    // Only an agent that may read a memory may replace it.
    memory(native)?;
    replace_store(native, Store::Memory)
}

pub(super) fn replace_store(native: &mut Native, store: Store) -> BindingResult {
    let Value::Table(contents) = native.value(NEW_VALUE, "the new table")? else {
        let kind = native.kind(NEW_VALUE);
        return Err(format!("`memory` and `public` are tables, so neither can be set to {kind}"));
    };
    if let Some(old) = native.registry.open_stores.remove(&store) {
        native.stack.release(old);
    }
    native.give_store(store, &contents)?;
    Ok(0)
}

fn has_tag(native: &mut Native) -> BindingResult {
    let agent = native.agent(1)?;
    let tag = native.name(2, "a tag")?;
    let has_tag = native.context()?.profile(agent).has_tag(&tag);
    if !has_tag {
        native.check_tag_is_given(&tag)?;
    }
    native.give(Value::Bool(has_tag))
}

fn add_tag(native: &mut Native) -> BindingResult {
    let tag = native.name(2, "a tag")?;
    change_profile(native, |profile, _| {
        profile.add_tag(tag);
        if profile.tags.len() > MOST_TAGS {
            return Err(format!("an agent can have {MOST_TAGS} tags at most; keep other facts in `public`"));
        }
        Ok(())
    })
}

fn remove_tag(native: &mut Native) -> BindingResult {
    let tag = native.name(2, "a tag")?;
    change_profile(native, |profile, _| {
        profile.tags.retain(|other| *other != tag);
        Ok(())
    })
}

fn join(native: &mut Native) -> BindingResult {
    let group = native.group(2)?;
    change_profile(native, |profile, groups| {
        profile.join(group, groups);
        Ok(())
    })
}
