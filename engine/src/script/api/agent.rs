//! An agent's fields, its stores and its tags.

use super::Access::{Call, Get, Set};
use super::Member;
use crate::base::{AgentId, Color, Handle, Value, suggest};
use crate::geometry::heading_of;
use crate::script::stack::{Native, Type};
use crate::script::vm::Store;
use crate::world::{Body, Gait, Group, Profile};

/// Tags that one agent may have.
const MOST_TAGS: usize = 64;

pub const MEMBERS: &[Member] = &[
    ("id", Get, |native| native.give(Value::Number(native.agent(1)?.number().into()))),
    ("position", Get, |native| of_body(native, |body| Value::Vector(body.position))),
    ("velocity", Get, |native| of_body(native, |body| Value::Vector(body.velocity))),
    ("heading", Get, |native| of_body(native, |body| Value::Number(heading_of(body.facing).into()))),
    ("alive", Get, |native| of_body(native, |body| Value::Bool(body.alive))),
    ("group", Get, |native| of_group(native, |group| Value::Text(group.name.clone()))),
    ("radius", Get, |native| of_group(native, |group| Value::decimal(group.radius))),
    ("speed", Get, |native| of_group(native, |group| Value::decimal(group.speed))),
    ("sight_range", Get, |native| of_group(native, |group| Value::decimal(group.sight_range))),
    ("fov", Get, |native| of_group(native, |group| Value::Number(group.fov.into()))),
    ("gait", Get, |native| {
        of_group(native, |group| Value::text(if group.gait == Gait::Steps { "steps" } else { "forces" }))
    }),
    ("color", Get, color),
    ("color", Set, set_color),
    ("public", Get, public),
    ("public", Set, |native| changeable(native).and_then(|agent| replace(native, Store::Public(agent)))),
    ("memory", Get, memory),
    ("memory", Set, |native| memory(native).and_then(|_| replace(native, Store::Memory))),
    ("has_tag", Call, has_tag),
    ("add_tag", Call, add_tag),
    ("remove_tag", Call, remove_tag),
    ("join", Call, join),
];

#[inline(always)]
fn of_body(native: &mut Native, field: impl FnOnce(&Body) -> Value) -> Result<usize, String> {
    let agent = native.agent(1)?;
    let value = field(native.world()?.body(agent));
    native.give(value)
}

fn of_group(native: &mut Native, field: impl FnOnce(&Group) -> Value) -> Result<usize, String> {
    let (agent, context) = (native.agent(1)?, native.context()?);
    let value = field(context.world().group(context.profile(agent).group));
    native.give(value)
}

pub fn changeable(native: &mut Native) -> Result<AgentId, String> {
    let agent = native.agent(1)?;
    if native.context()?.may_change(agent) {
        return Ok(agent);
    }
    Err("an agent can be changed only by itself and by the rules, and not from `metrics`; send it a message instead"
        .into())
}

fn change(
    native: &mut Native,
    edit: impl FnOnce(&mut Profile, &[Group]) -> Result<(), String>,
) -> Result<usize, String> {
    let (agent, context) = (changeable(native)?, native.context()?);
    let mut profile = context.profile(agent).clone();
    edit(&mut profile, &context.world().groups)?;
    context.set_profile(agent, profile);
    Ok(0)
}

fn color(native: &mut Native) -> Result<usize, String> {
    let (agent, context) = (native.agent(1)?, native.context()?);
    let name = context.profile(agent).color(&context.world().groups).name.clone();
    native.give(Value::Text(name))
}

fn set_color(native: &mut Native) -> Result<usize, String> {
    let color =
        (native.stack.type_of(3) != Type::Nil).then(|| Color::parse(&native.name(3, "a colour")?)).transpose()?;
    change(native, |profile, _| {
        profile.color = color;
        Ok(())
    })
}

fn public(native: &mut Native) -> Result<usize, String> {
    let (agent, context) = (native.agent(1)?, native.context()?);
    let store = if context.may_change(agent) { Store::Public(agent) } else { Store::Borrowed(Handle::Agent(agent)) };
    let contents = context.profile(agent).public.clone();
    native.give_store(store, &contents)
}

fn memory(native: &mut Native) -> Result<usize, String> {
    let (agent, context) = (native.agent(1)?, native.context()?);
    let mine = context.me() == Some(agent);
    let contents = context.own().filter(|_| mine).map(|own| own.memory.clone());
    native.give_store(
        Store::Memory,
        &contents.ok_or("an agent's `memory` is private to it; have it put the value in `public`")?,
    )
}

fn replace(native: &mut Native, store: Store) -> Result<usize, String> {
    let Value::Table(contents) = native.value(3, "the new table")? else {
        return Err(format!("`memory` and `public` are tables, so neither can be set to {}", native.kind(3)));
    };
    if let Some(old) = native.registry.touched.remove(&store) {
        native.stack.release(old);
    }
    native.give_store(store, &contents).map(|_| 0)
}

fn has_tag(native: &mut Native) -> Result<usize, String> {
    let (agent, tag) = (native.agent(1)?, native.name(2, "a tag")?);
    let has = native.context()?.profile(agent).has_tag(&tag);
    if !has {
        native.doubt_tag(&tag)?;
    }
    native.give(Value::Bool(has))
}

fn add_tag(native: &mut Native) -> Result<usize, String> {
    let tag = native.name(2, "a tag")?;
    change(native, |profile, _| {
        profile.add_tag(tag);
        if profile.tags.len() > MOST_TAGS {
            Err(format!("an agent can have {MOST_TAGS} tags at most; keep other facts in `public`"))
        } else {
            Ok(())
        }
    })
}

fn remove_tag(native: &mut Native) -> Result<usize, String> {
    let tag = native.name(2, "a tag")?;
    change(native, |profile, _| {
        profile.tags.retain(|other| *other != tag);
        Ok(())
    })
}

pub fn group_named(native: &mut Native, at: i32) -> Result<crate::base::GroupId, String> {
    let (name, world) = (native.name(at, "a group")?, native.world()?);
    let advice = || {
        suggest(
            &name,
            world.groups.iter().map(|group| &group.name),
            "add it to the scenario, with `count = 0` if it starts empty",
        )
    };
    world.group_named(&name).ok_or_else(|| format!("there is no group `{name}`; {}", advice()))
}

fn join(native: &mut Native) -> Result<usize, String> {
    let group = group_named(native, 2)?;
    change(native, |profile, groups| {
        profile.join(group, groups);
        Ok(())
    })
}
