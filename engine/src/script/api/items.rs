//! Items, and taking, giving, dropping and launching them.

use glam::Vec2;

use super::agent::replace_store;
use super::member::Member;
use super::options::OptionTable;
use crate::base::{AgentId, Handle, ItemId, Value, suggest};
use crate::mind::{Actor, OUTPUT_BYTES};
use crate::script::native::Native;
use crate::script::registry::Store;
use crate::script::stack::BindingResult;
use crate::world::{Command, ItemState, Launch, Missile, Target, World};

/// The items that a script can look through for each unit of fuel.
pub const ITEMS_SCANNED_PER_FUEL: usize = 4;
/// What doing something with an item costs of a call's budget.
const HANDLING_FUEL: usize = 100;
/// The gap across which an agent can take, give or set down an item, in metres.
const REACH: f32 = 1.0;
/// In metres a second.
const DEFAULT_SPEED: f32 = 10.0;
const SLOWEST_SPEED: f32 = 0.01;
/// The height of an `arc = true`, as a share of the distance. It is that of a throw at 45°.
const USUAL_ARC_SHARE: f32 = 0.25;

pub const NO_ROOM_FOR_ITEMS: &str =
    "a run can have 100,000 items at once; have the rules remove those that are done with";

pub const LAUNCH_OPTIONS: OptionTable = OptionTable { class: "LaunchOptions", keys: &["speed", "arc"] };

pub const ITEM_MEMBERS: &[Member] = &[
    Member::getter("id", |native| of_item(native, |_, item| Value::Number(item.index() as f64 + 1.0))),
    Member::getter("kind", |native| of_item(native, |world, item| Value::Text(world.item(item).kind.clone()))),
    Member::getter("position", |native| {
        of_item(native, |world, item| Value::Vector(world.location_of_item(item).position))
    }),
    Member::getter("floor", |native| {
        of_item(native, |world, item| world.floor_value(world.location_of_item(item).floor))
    }),
    Member::getter("radius", |native| of_item(native, |world, item| Value::decimal(world.kind_of(item).radius))),
    Member::getter("alive", |native| of_item(native, |world, item| Value::Bool(!world.item(item).is_removed()))),
    Member::getter("velocity", |native| of_item(native, velocity)),
    Member::getter("holder", |native| of_item(native, holder)),
    Member::getter("flying", |native| of_item(native, flying)),
    Member::getter("public", public),
    Member::setter("public", set_public),
    Member::method("has_tag", 1, has_tag),
];

pub const WORLD_MEMBERS: &[Member] = &[Member::method("items", 1, items)];

pub const AGENT_MEMBERS: &[Member] = &[
    Member::getter("carrying", carrying),
    Member::method("carries", 1, carries),
    Member::method("take", 1, take),
    Member::method("give", 2, give),
    Member::method("drop", 1, drop_item),
    Member::method("launch", 3, launch).with_options(2, &LAUNCH_OPTIONS),
];

impl Native<'_, '_> {
    /// An error unless some kind of item has this name or tag.
    pub fn check_names_items(&mut self, word: &str) -> Result<(), String> {
        let world = self.world()?;
        if world.names_items(word) {
            return Ok(());
        }
        let known = world.item_kinds.iter().flat_map(|kind| kind.attributes.tags.iter().chain([&kind.name]));
        let advice = suggest(word, known, &format!("add [items.{word}] to the scenario"));
        Err(format!("no item has the kind or tag `{word}`; {advice}"))
    }
}

fn receiver(native: &Native) -> ItemId {
    let Some(Handle::Item(item)) = native.stack.handle_at(1) else { unreachable!("only items have these members") };
    item
}

fn of_item(native: &mut Native, field: impl FnOnce(&World, ItemId) -> Value) -> BindingResult {
    let item = receiver(native);
    let value = field(native.world()?, item);
    native.give(value)
}

fn holder(world: &World, item: ItemId) -> Value {
    world.item(item).holder().map_or(Value::Nil, |agent| Value::Handle(Handle::Agent(agent)))
}

fn velocity(world: &World, item: ItemId) -> Value {
    Value::Vector(match &world.item(item).state {
        ItemState::Carried(holder) => world.body(*holder).velocity,
        ItemState::Flying(flight) => (flight.to - flight.from).normalize_or_zero() * flight.speed,
        ItemState::Lying | ItemState::Removed => Vec2::ZERO,
    })
}

fn flying(world: &World, item: ItemId) -> Value {
    Value::Bool(matches!(world.item(item).state, ItemState::Flying(_)))
}

fn public(native: &mut Native) -> BindingResult {
    let item = receiver(native);
    let context = native.context()?;
    let is_rules = matches!(context.actor, Actor::Rules { .. });
    let store = if is_rules { Store::ItemPublic(item) } else { Store::ReadOnlyPublic(Some(Handle::Item(item))) };
    let contents = context.world().item(item).public.clone();
    native.give_store(store, &contents)
}

fn set_public(native: &mut Native) -> BindingResult {
    native.check_may_set("public")?;
    replace_store(native, Store::ItemPublic(receiver(native)))
}

fn has_tag(native: &mut Native) -> BindingResult {
    let tag = native.name(2, "a tag")?;
    of_item(native, |world, item| Value::Bool(world.kind_of(item).attributes.tags.contains(&tag)))
}

/// With no kind or tag, all of them.
fn items(native: &mut Native) -> BindingResult {
    let word = native.optional_name(2, "a kind or tag of item")?;
    if let Some(word) = &word {
        native.check_names_items(word)?;
    }
    let world = native.world()?;
    let found: Vec<Handle> = match &word {
        Some(word) => world.items_called(word).map(|(item, _)| Handle::Item(item)).collect(),
        None => world.state.items.present().map(|(item, _)| Handle::Item(item)).collect(),
    };
    let scanned = world.state.items.all.len();
    native.stack.burn(scanned / ITEMS_SCANNED_PER_FUEL)?;
    native.give_list(found.into_iter())
}

fn carrying(native: &mut Native) -> BindingResult {
    let agent = native.agent(1)?;
    let carried = native.world()?.state.items.carried_by(agent).to_vec();
    native.give_list(carried.into_iter().map(Handle::Item))
}

/// Of what an agent carries and has not parted with in this think, the last taken that an argument means: an item, a
/// kind, a tag, or nil for any.
fn carried_item(native: &mut Native, agent: AgentId, at: i32) -> Result<Option<ItemId>, String> {
    let given = native.value(at, "the item")?;
    match &given {
        Value::Nil | Value::Handle(Handle::Item(_)) => {}
        Value::Text(word) => native.check_names_items(word)?,
        other => return Err(format!("expected an item, or the kind or tag of one, not {}", other.kind())),
    }
    let context = native.context()?;
    let world = context.world();
    let is_meant = |item: ItemId| match &given {
        Value::Text(word) => world.kind_of(item).is_called(word),
        Value::Handle(handle) => *handle == Handle::Item(item),
        _ => true,
    };
    let mut carried = world.state.items.carried_by(agent).iter().copied();
    Ok(carried.rfind(|&item| is_meant(item) && !context.has_parted_with(item)))
}

fn carries(native: &mut Native) -> BindingResult {
    let agent = native.agent(1)?;
    let item = carried_item(native, agent, 2)?;
    native.give(item.map_or(Value::Nil, |item| Value::Handle(Handle::Item(item))))
}

/// Leaves a command, and gives `true`.
fn ask(native: &mut Native, command: Command) -> BindingResult {
    native.stack.burn(HANDLING_FUEL)?;
    native.stack.hand_over(OUTPUT_BYTES);
    native.context()?.outbox.commands.push(command);
    native.give_success()
}

fn take(native: &mut Native) -> BindingResult {
    let agent = native.own_agent()?;
    let Some(Handle::Item(item)) = native.stack.handle_at(2) else {
        return Err(format!("expected an item, such as `agent:nearest` gives for a kind, not {}", native.kind(2)));
    };
    let world = native.world()?;
    let reach = world.radius_of(agent) + world.kind_of(item).radius + REACH;
    if !world.is_free_for(item, agent) {
        native.give_refusal("taken")
    } else if !world.reached(agent, Target::Item(item), Some(reach)) {
        native.give_refusal("out of reach")
    } else {
        ask(native, Command::Hand { item, from: None, to: agent })
    }
}

/// To an agent, it hands the item over. At any other target, it sets the item down.
fn give(native: &mut Native) -> BindingResult {
    let agent = native.own_agent()?;
    let target = native.target(2)?;
    let Some(item) = carried_item(native, agent, 3)? else { return native.give_refusal("none") };
    let world = native.world()?;
    let position = world.body(agent).position;
    let their_radius = if let Target::Agent(other) = target { world.radius_of(other) } else { 0.0 };
    let reach = world.radius_of(agent) + REACH;
    if !world.exists(target) || !world.reached(agent, target, Some(reach + their_radius)) {
        return native.give_refusal("out of reach");
    }
    let command = match target {
        Target::Agent(to) => Command::Hand { item, from: Some(agent), to },
        _ => {
            let offset = world.space().offset(position, world.locate(target, position));
            Command::Drop { item, holder: agent, at: Some(position + offset.clamp_length_max(reach)) }
        }
    };
    ask(native, command)
}

fn drop_item(native: &mut Native) -> BindingResult {
    let holder = native.own_agent()?;
    match carried_item(native, holder, 2)? {
        Some(item) => ask(native, Command::Drop { item, holder, at: None }),
        None => native.give_refusal("none"),
    }
}

fn launch(native: &mut Native) -> BindingResult {
    let thrower = native.own_agent()?;
    let target = native.target(3)?;
    let options = native.options(4, LAUNCH_OPTIONS.keys)?;
    let missile = match (carried_item(native, thrower, 2)?, native.value(2, "the item")?) {
        (Some(item), _) => Missile::Carried(item),
        (None, Value::Text(word)) if native.world()?.item_kind_named(&word).is_some() => Missile::New(word),
        (None, _) => return native.give_refusal("none"),
    };
    let world = native.world()?;
    if matches!(missile, Missile::New(_)) && world.state.items.is_full() {
        return Err(NO_ROOM_FOR_ITEMS.into());
    }
    let from = world.body(thrower).location();
    let to = world.location_of(target, from.position);
    if to.floor != from.floor {
        return native.give_refusal("on another floor");
    }
    let arc = match options.get("arc") {
        Value::Bool(true) => world.space().distance(from.position, to.position) * USUAL_ARC_SHARE,
        Value::Bool(false) => 0.0,
        _ => options.amount("arc")?.unwrap_or(0.0),
    };
    let speed = options.amount("speed")?.unwrap_or(DEFAULT_SPEED);
    if speed < SLOWEST_SPEED {
        return Err(format!("`speed` must be at least {SLOWEST_SPEED} metres a second, not {speed}"));
    }
    ask(native, Command::Launch(Launch { thrower, missile, target, speed, arc }))
}
