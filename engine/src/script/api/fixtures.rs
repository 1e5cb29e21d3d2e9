//! Walls, doors and places.

use super::member::{Member, NEW_VALUE};
use super::permissions::METRICS_MUST_NOT_CHANGE;
use crate::base::{DoorId, Handle, Value};
use crate::mind::Actor;
use crate::script::native::Native;
use crate::script::registry::Store;
use crate::script::stack::{BindingResult, Type};
use crate::world::{Command, Door, DoorState, Fixture, World};

pub const COMMON_MEMBERS: &[Member] = &[
    Member::getter("name", |native| of_fixture(native, |fixture| Value::Text(fixture.name.clone()))),
    Member::getter("position", |native| of_fixture(native, |fixture| Value::Vector(fixture.position))),
    Member::getter("color", |native| of_fixture(native, |fixture| Value::Text(fixture.attributes.color.name.clone()))),
    Member::getter("public", public),
    Member::method("has_tag", 1, has_tag),
];

pub const DOOR_MEMBERS: &[Member] = &[
    Member::getter("open", |native| of_door(native, |_, state| Value::Bool(state.is_open()))),
    Member::setter("open", |native| set_door(native, |door, open| Command::Swing { door, open, by: None })),
    Member::getter("closed", |native| of_door(native, |_, state| Value::Bool(state.angle == 0.0))),
    Member::getter("locked", |native| of_door(native, |_, state| Value::Bool(state.locked))),
    Member::setter("locked", |native| set_door(native, |door, locked| Command::Lock { door, locked })),
    Member::getter("hinge", |native| of_door(native, |door, _| Value::Vector(door.line.a))),
];

pub const PLACE_MEMBERS: &[Member] = &[Member::method("contains", 1, contains)];

/// The wall, door or place whose member is being used.
fn receiver(native: &Native) -> Handle {
    native.stack.handle_at(1).expect("only handles have these members")
}

fn receiving_door(native: &Native) -> DoorId {
    let Handle::Door(id) = receiver(native) else { unreachable!("only doors have these members") };
    id
}

fn fixture(world: &World, handle: Handle) -> &Fixture {
    match handle {
        Handle::Wall(id) => &world.level.walls[id.index()],
        Handle::Door(id) => &world.level.doors[id.index()].frame,
        Handle::Place(id) => &world.level.places[id.index()],
        _ => unreachable!("only fixtures have these members"),
    }
}

fn of_fixture(native: &mut Native, field: impl FnOnce(&Fixture) -> Value) -> BindingResult {
    let handle = receiver(native);
    let value = field(fixture(native.world()?, handle));
    native.give(value)
}

fn of_door(native: &mut Native, field: impl FnOnce(&Door, &DoorState) -> Value) -> BindingResult {
    let id = receiving_door(native);
    let context = native.context()?;
    let value = field(&context.world().level.doors[id.index()], &context.door(id));
    native.give(value)
}

fn set_door(native: &mut Native, command_for: impl FnOnce(DoorId, bool) -> Command) -> BindingResult {
    if native.stack.type_of(NEW_VALUE) != Type::Bool {
        return Err(format!("a door's `{}` is true or false, not {}", native.display(2), native.kind(NEW_VALUE)));
    }
    let command = command_for(receiving_door(native), native.stack.truth(NEW_VALUE));
    let context = native.context()?;
    match &mut context.actor {
        Actor::Rules { world, .. } => world.apply(command, |_, _| {}),
        Actor::Agent { .. } => context.outbox.commands.push(command),
        Actor::Metrics { .. } => return Err(METRICS_MUST_NOT_CHANGE.into()),
    }
    Ok(0)
}

fn public(native: &mut Native) -> BindingResult {
    let handle = receiver(native);
    let contents = fixture(native.world()?, handle).attributes.public.clone();
    native.give_store(Store::ReadOnlyPublic(handle), &contents)
}

fn has_tag(native: &mut Native) -> BindingResult {
    let tag = native.name(2, "a tag")?;
    of_fixture(native, |fixture| Value::Bool(fixture.attributes.tags.contains(&tag)))
}

fn contains(native: &mut Native) -> BindingResult {
    let handle = receiver(native);
    let target = native.target(2)?;
    let world = native.world()?;
    let place = fixture(world, handle);
    let point = world.locate(target, place.position);
    let is_inside = place.present && world.space().copies().any(|shift| place.shape.contains(point + shift));
    native.give(Value::Bool(is_inside))
}
