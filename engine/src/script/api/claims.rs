//! `agent:claim`, and reading who has claimed what.

use super::arguments::optional_amount;
use super::drives::bind;
use super::member::{Member, NEW_VALUE};
use super::options::OptionTable;
use crate::base::{AgentId, Handle, Name, PlaceId, Value, suggest};
use crate::locomotion::{Claim, Claimed, DriveKind};
use crate::mind::Context;
use crate::script::native::Native;
use crate::script::stack::BindingResult;
use crate::world::{ClaimIndex, Fixture, Target, World};

pub const OPTIONS: OptionTable = OptionTable { class: "ClaimOptions", keys: &["as", "wait", "lasting"] };
/// The words of the option `as`.
const KINDS: [&str; 5] = ["slot", "item", "point", "rank", "partner"];

pub const AGENT_MEMBERS: &[Member] = &[Member::method("claim", 2, claim).with_options(1, &OPTIONS)];

pub const PLACE_MEMBERS: &[Member] = &[
    Member::getter("users", |native| agents_at_place(native, ClaimIndex::users_of)),
    Member::getter("waiting", |native| agents_at_place(native, ClaimIndex::waiting_for)),
];

pub const DRIVE_MEMBERS: &[Member] = &[
    Member::getter("granted", |native| data_if(native, |claim| claim.grant().is_some())),
    Member::getter("refused", |native| data_if(native, |claim| claim.refusal().is_some())),
    Member::getter("pace", pace),
    Member::setter("pace", set_pace),
];

fn claim(native: &mut Native) -> BindingResult {
    native.own_agent()?;
    let given = native.value(2, "the target")?;
    let options = native.options(3, OPTIONS.keys)?;
    let what = match options.get("as") {
        Value::Nil => claimed(native, &given)?,
        Value::Text(kind) => claimed_as(native, &given, kind)?,
        other => return Err(format!("`as` must be one of {}, in quotes, not {}", KINDS.join(", "), other.kind())),
    };
    let waits = options.flag("wait")?.unwrap_or(waits_by_default(native.world()?, &what));
    bind(native, DriveKind::Claim(Box::new(Claim::new(what, waits))), &options)
}

fn waits_by_default(world: &World, what: &Claimed) -> bool {
    let has_queue = |place: &Fixture| !place.seating.queue.is_empty();
    match what {
        Claimed::Place(place) => has_queue(&world.level.places[place.index()]),
        Claimed::AnyPlace(word) => world.level.places.iter().any(|place| place.is_called(word) && has_queue(place)),
        Claimed::Partner(_) => true,
        Claimed::Item(_) | Claimed::AnyItem(_) | Claimed::Point(_) | Claimed::Rank(_) => false,
    }
}

/// Whether a place has this name or tag, has had it, or may be given it by the rules.
pub(super) fn names_places(context: &Context, word: &Name) -> bool {
    let world = context.world();
    world.level.places.iter().chain(world.written_level.places.iter()).any(|place| place.is_called(word))
        || context.tick_context.library.vocabulary.added_words.contains(word)
}

/// What a claim is for, going by the target alone.
fn claimed(native: &mut Native, given: &Value) -> Result<Claimed, String> {
    if let Value::Text(word) = given {
        if names_places(native.context()?, word) {
            return Ok(Claimed::AnyPlace(word.clone()));
        } else if native.world()?.names_items(word) {
            return Ok(Claimed::AnyItem(word.clone()));
        }
    }
    match native.target_of(given)? {
        Target::Place(place) => Ok(Claimed::Place(place)),
        Target::Item(item) => Ok(Claimed::Item(item)),
        Target::Point { point, floor } => Ok(Claimed::Point(floor.point(point))),
        Target::Agent(leader) => Ok(Claimed::Rank(leader)),
        other => Err(format!("a {} cannot be claimed; draw a place beside it, and claim that", other.noun())),
    }
}

fn claimed_as(native: &mut Native, given: &Value, kind: &str) -> Result<Claimed, String> {
    match (kind, given) {
        ("slot", Value::Handle(Handle::Place(place))) => Ok(Claimed::Place(*place)),
        ("slot", Value::Text(word)) if names_places(native.context()?, word) => Ok(Claimed::AnyPlace(word.clone())),
        ("slot", Value::Text(word)) => {
            let places = native.world()?.level.places.iter();
            let known = places.flat_map(|place| place.attributes.tags.iter().chain([&place.name]));
            let advice = suggest(word, known, &format!("add [places.{word}] to the scenario"));
            Err(format!("no place has the name or tag `{word}`; {advice}"))
        }
        ("slot", other) => Err(format!("only a place has slots, and this is {}", other.kind())),
        ("item", Value::Handle(Handle::Item(item))) => Ok(Claimed::Item(*item)),
        ("item", Value::Text(word)) => native.check_names_items(word).map(|()| Claimed::AnyItem(word.clone())),
        ("item", other) => Err(format!("expected an item, or the kind or tag of one, not {}", other.kind())),
        ("point", _) => {
            let target = native.target_of(given)?;
            let agent = native.agent(1)?;
            let world = native.world()?;
            Ok(Claimed::Point(world.location_of(target, world.body(agent).position)))
        }
        ("rank", _) => match native.target_of(given)? {
            Target::Agent(leader) => Ok(Claimed::Rank(leader)),
            other => Err(format!("only an agent can lead, and this is {}", Value::from(other).kind())),
        },
        ("partner", _) => native.selector_of(given).map(Claimed::Partner),
        _ => Err(format!("`as` cannot be \"{kind}\"; {}", suggest(kind, KINDS, ""))),
    }
}

/// The rules may have removed an agent since the claims were last settled.
fn agents_at_place(native: &mut Native, list: fn(&ClaimIndex, PlaceId) -> &[AgentId]) -> BindingResult {
    let Some(Handle::Place(place)) = native.stack.handle_at(1) else { unreachable!("only places have these members") };
    let world = native.world()?;
    let living = list(&world.claims, place).iter().filter(|&&agent| world.body(agent).alive);
    let agents: Vec<Handle> = living.map(|&agent| Handle::Agent(agent)).collect();
    native.give_list(agents.into_iter())
}

/// The claim whose handle is argument 1. It is `None` if that drive has ended, or is of another kind.
fn own_claim<'a>(native: &'a mut Native) -> Result<Option<&'a mut Claim>, String> {
    let handle = native.stack.handle_at(1);
    let context = native.context()?;
    let me = context.me();
    match (handle, context.agent_data()) {
        (Some(Handle::Drive(owner, serial)), Some(own)) if me == Some(owner) => Ok(own.motor.claim_mut(serial)),
        _ => Err("a claim can be read or changed only by the agent that bound it".into()),
    }
}

fn data_if(native: &mut Native, holds: fn(&Claim) -> bool) -> BindingResult {
    let claim = own_claim(native)?.filter(|claim| holds(claim)).cloned();
    let world = native.world()?;
    let data = claim.map_or(Value::Nil, |claim| claim.data(world));
    native.give(data)
}

fn pace(native: &mut Native) -> BindingResult {
    let pace = own_claim(native)?.and_then(|claim| claim.pace);
    native.give(pace.map_or(Value::Nil, Value::decimal))
}

fn set_pace(native: &mut Native) -> BindingResult {
    let pace = optional_amount(&native.value(NEW_VALUE, "the pace")?, "pace")?;
    let claim = own_claim(native)?.filter(|claim| matches!(claim.what, Claimed::Rank(_)));
    claim.ok_or("only a claim on a leader, while it is bound, has a `pace`")?.pace = pace;
    Ok(0)
}
