//! `agent:spots`: places to hide against a wall.

use super::member::Member;
use super::options::OptionTable;
use crate::base::{AgentId, Handle, Table, Value};
use crate::locomotion::Subject;
use crate::mind::DebugItem;
use crate::script::native::Native;
use crate::script::stack::BindingResult;
use crate::sense::{self, SpotQuery, Viewpoint};
use crate::world::{Target, USUAL_EYE_HEIGHT};

/// What looking for spots costs of a call's budget, besides the work of the search.
const SPOTS_FUEL: usize = 2000;
/// In metres.
const DEFAULT_WITHIN: f32 = 15.0;
const DEFAULT_LIMIT: usize = 8;
const LARGEST_LIMIT: usize = 500;

pub const OPTIONS: OptionTable =
    OptionTable { class: "SpotOptions", keys: &["hidden_from", "near", "within", "limit"] };

pub const AGENT_MEMBERS: &[Member] = &[Member::method("spots", 1, spots).with_options(0, &OPTIONS)];

fn spots(native: &mut Native) -> BindingResult {
    let agent = native.perceiving_agent()?;
    let options = native.options(2, OPTIONS.keys)?;
    native.stack.burn(SPOTS_FUEL)?;
    let from = native.world()?.body(agent).position;
    let hidden_from = viewpoints(native, agent, options.get("hidden_from"))?;
    let near = match options.get("near") {
        Value::Nil => None,
        near => {
            let target = native.target_of(near)?;
            Some(native.world()?.location_of(target, from))
        }
    };
    let query = SpotQuery {
        hidden_from,
        near: near.map_or(from, |near| near.position),
        floor: near.map(|near| near.floor),
        within: options.amount("within")?.unwrap_or(DEFAULT_WITHIN),
        limit: options.amount("limit")?.map_or(DEFAULT_LIMIT, |limit| (limit as usize).clamp(1, LARGEST_LIMIT)),
    };
    let context = native.context()?;
    let found = sense::find_hiding_spots(context.world(), context.tick_context.navigator, agent, &query);
    if context.tick_context.observer_settings.recording {
        for spot in &found {
            let candidate = DebugItem::Candidate { at: spot.at, value: spot.distance, scored: false };
            context.outbox.draw(Some(agent), candidate);
        }
    }
    let records = found.into_iter().map(|spot| {
        Value::Table(Table::record([
            ("position", Value::Vector(spot.at.position)),
            context.world().floor_field(spot.at.floor),
            ("crouch", if spot.must_crouch { Value::Bool(true) } else { Value::Nil }),
            ("distance", Value::Number(spot.distance.into())),
            ("wall", Value::Handle(Handle::Wall(spot.wall))),
        ]))
    });
    let spots = Table::list(records);
    native.give(Value::Table(spots))
}

/// The eyes from which a spot must not be seen. A selector means those that the agent sees, or is seen by.
pub(super) fn viewpoints(native: &mut Native, agent: AgentId, hidden_from: &Value) -> Result<Vec<Viewpoint>, String> {
    let mut targets = Vec::new();
    for watcher in watchers(hidden_from) {
        match native.subject_of(watcher, &[])? {
            Subject::Target(target) => targets.push(target),
            Subject::Agents(selector) => {
                let eye = native.context()?.eye(agent);
                eye.each(&selector, |other, _| targets.push(Target::Agent(other.id)));
                eye.observers(&selector, 0.0, |other, their_eye| {
                    targets.extend(their_eye.sees_body(agent).then_some(Target::Agent(other)));
                });
            }
        }
    }
    let world = native.world()?;
    let viewpoint = |target: Target| Viewpoint {
        at: world.location_of(target, world.body(agent).position),
        height: if let Target::Agent(watcher) = target { world.height_of(watcher) } else { USUAL_EYE_HEIGHT },
    };
    Ok(targets.into_iter().map(viewpoint).collect())
}

/// `hidden_from` is one target or selector, or a list of them. A list of numbers is the one target `{ x, y }`.
fn watchers(hidden_from: &Value) -> Vec<&Value> {
    let is_listed_watcher = |(key, value): &(Value, Value)| key.as_number().is_some() && value.as_number().is_none();
    match hidden_from {
        Value::Nil => Vec::new(),
        Value::Table(list) if list.entries().iter().all(is_listed_watcher) => {
            list.entries().iter().map(|(_, value)| value).collect()
        }
        one => vec![one],
    }
}
