//! Walls, doors and places.

use super::Access::{Call, Get, Set};
use super::Member;
use crate::base::{DoorId, Handle, Value};
use crate::mind::Actor;
use crate::script::stack::{Native, Type};
use crate::script::vm::Store;
use crate::world::{Command, Door, DoorState, Fixture, World};

pub const COMMON: &[Member] = &[
    ("name", Get, |native| of_fixture(native, |fixture| Value::Text(fixture.name.clone()))),
    ("position", Get, |native| of_fixture(native, |fixture| Value::Vector(fixture.position))),
    ("color", Get, |native| of_fixture(native, |fixture| Value::Text(fixture.look.color.name.clone()))),
    ("public", Get, public),
    ("has_tag", Call, |native| {
        native
            .name(2, "a tag")
            .and_then(|tag| of_fixture(native, |fixture| Value::Bool(fixture.look.tags.contains(&tag))))
    }),
];

pub const DOOR: &[Member] = &[
    ("open", Get, |native| of_door(native, |_, state| Value::Bool(state.is_open()))),
    ("open", Set, |native| set_door(native, |door, open| Command::Swing { door, open, by: None })),
    ("closed", Get, |native| of_door(native, |_, state| Value::Bool(state.angle == 0.0))),
    ("locked", Get, |native| of_door(native, |_, state| Value::Bool(state.locked))),
    ("locked", Set, |native| set_door(native, |door, locked| Command::Lock { door, locked })),
    ("hinge", Get, |native| of_door(native, |door, _| Value::Vector(door.line.a))),
];

pub const PLACE: &[Member] = &[("contains", Call, contains)];

fn fixture(world: &World, handle: Option<Handle>) -> &Fixture {
    match handle {
        Some(Handle::Wall(id)) => &world.level.walls[id.index()],
        Some(Handle::Door(id)) => &world.level.doors[id.index()].frame,
        Some(Handle::Place(id)) => &world.level.places[id.index()],
        _ => unreachable!("only fixtures have these members"),
    }
}

fn door(native: &Native) -> DoorId {
    let Some(Handle::Door(id)) = native.stack.handle_at(1) else { unreachable!("only doors have these members") };
    id
}

fn of_fixture(native: &mut Native, field: impl FnOnce(&Fixture) -> Value) -> Result<usize, String> {
    let handle = native.stack.handle_at(1);
    let value = field(fixture(native.world()?, handle));
    native.give(value)
}

fn of_door(native: &mut Native, field: impl FnOnce(&Door, &DoorState) -> Value) -> Result<usize, String> {
    let (id, context) = (door(native), native.context()?);
    let value = field(&context.world().level.doors[id.index()], &context.door(id));
    native.give(value)
}

fn set_door(native: &mut Native, command: impl FnOnce(DoorId, bool) -> Command) -> Result<usize, String> {
    if native.stack.type_of(3) != Type::Bool {
        return Err(format!("a door's `{}` is true or false, not {}", native.display(2), native.kind(3)));
    }
    let (command, context) = (command(door(native), native.stack.truth(3)), native.context()?);
    match &mut context.actor {
        Actor::Rules { world, .. } => world.apply(command, |_, _| {}),
        Actor::Agent { .. } => context.outbox.commands.push(command),
        Actor::Metrics { .. } => return Err(super::world::OBSERVER.into()),
    }
    Ok(0)
}

fn public(native: &mut Native) -> Result<usize, String> {
    let handle = native.stack.handle_at(1);
    let contents = fixture(native.world()?, handle).look.public.clone();
    native.give_store(Store::Borrowed(handle.expect("a fixture is a handle")), &contents)
}

fn contains(native: &mut Native) -> Result<usize, String> {
    let (handle, target, world) = (native.stack.handle_at(1), native.target(2)?, native.world()?);
    let place = fixture(world, handle);
    let point = world.locate(target, place.position);
    let inside = place.present && world.space().copies().any(|shift| place.shape.contains(point + shift));
    native.give(Value::Bool(inside))
}
