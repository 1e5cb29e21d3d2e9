//! `find`, and an agent's own map, for the `find` activity and for those that replace it.

use super::member::Member;
use super::options::OptionTable;
use crate::base::{AgentId, Handle, Table, Value};
use crate::mind::{Actor, Context, MustWait, WANTED};
use crate::nav::{KnownRegions, Navigator, Region, RegionNumber, drawn_region_at, floor_of_region};
use crate::script::native::Native;
use crate::script::stack::BindingResult;
use crate::sense::{ExploredMap, RoutedLead, SEARCHED_HEIGHT, Shortlist, routed_leads};
use crate::world::{Target, World};

/// What ranking all the regions costs of a call's budget.
const RANKING_FUEL: usize = 20_000;
/// What looking at one region costs.
const REGION_FUEL: usize = 200;
/// What ranking them takes of the tick's budget for paths, at the least.
const RANKING_WORK: usize = 10_000;

pub const LEAD_OPTIONS: OptionTable = OptionTable { class: "LeadOptions", keys: &["margin", "momentum", "queue"] };
pub const FIND_OPTIONS: OptionTable = OptionTable { class: "FindOptions", keys: &["as", "score"] };

pub const AGENT_MEMBERS: &[Member] = &[
    Member::method("begin_search", 0, begin_search),
    Member::method("unexplored", 1, unexplored).with_options(0, &LEAD_OPTIONS),
    Member::method("region_state", 1, region_state),
    Member::method("cross_off", 1, cross_off),
];

/// Gives a table that stands, as an argument of a call, for something to be searched for.
pub fn find(native: &mut Native) -> BindingResult {
    let what = native.value(1, "what to find")?;
    let mut wanted = native.options(2, FIND_OPTIONS.keys)?.0;
    if !matches!(what, Value::Text(_) | Value::Handle(_)) {
        return Err(format!("`find` needs a selector, a tag, a name or a handle, not {}", what.kind()));
    }
    if let Some((key, _)) = wanted.fields().find(|(_, value)| value.as_text().is_none()) {
        return Err(format!("`{key}` must be a name in quotes"));
    }
    wanted.set(WANTED, what);
    native.give(Value::Table(wanted))
}

/// The thinking agent's map, with what is needed to read it.
pub struct OwnMap<'a> {
    pub map: &'a mut ExploredMap,
    navigator: &'a Navigator,
    world: &'a World,
    agent: AgentId,
}

/// Brings the thinking agent's map up to date. It is begun on first use.
pub fn own_map<'a>(context: &'a mut Context) -> Result<OwnMap<'a>, String> {
    let Actor::Agent { world, id, data: own } = &mut context.actor else {
        return Err("only an agent has a map of its own".into());
    };
    let navigator = context.tick_context.navigator;
    let eye = own.motor.eye(world, *id);
    let map = own.explored_map.get_or_insert_default();
    map.look(navigator, world, *id, &eye);
    Ok(OwnMap { map, navigator, world, agent: *id })
}

fn begin_search(native: &mut Native) -> BindingResult {
    native.own_agent()?;
    native.stack.burn(RANKING_FUEL)?;
    own_map(native.context()?)?.map.begin_search();
    Ok(0)
}

/// With `queue`, it gives false if the agent must wait.
fn unexplored(native: &mut Native) -> BindingResult {
    let agent = native.own_agent()?;
    let options = native.options_or_warning(2, LEAD_OPTIONS.keys, "unexplored");
    let may_wait = options.flag("queue")?.unwrap_or(false);
    let margin = options.amount("margin")?.unwrap_or(f32::INFINITY);
    let shortlist = Shortlist { margin, momentum: options.amount("momentum")?.unwrap_or(0.0) };
    native.stack.burn(RANKING_FUEL)?;
    let context = native.context()?;
    let OwnMap { map, navigator, world, .. } = own_map(context)?;
    map.keep_to_level(navigator, world, agent);
    let leads = if may_wait {
        context.ask_for_path(agent, Target::Agent(agent), |context, allowance| {
            allowance
                .is_none_or(|allowance| allowance.take(RANKING_WORK))
                .then(|| ranked_leads(context, agent, shortlist))
        })
    } else {
        Ok(Some(ranked_leads(context, agent, shortlist)))
    };
    native.give(match leads {
        Ok(Some(leads)) => Value::Table(leads),
        Ok(None) | Err(MustWait) => Value::Bool(false),
    })
}

/// The map that `own_map` has brought up to date.
pub fn map_of<'a>(context: &'a Context, agent: AgentId) -> Option<&'a ExploredMap> {
    context.agent_data_of(context.me().unwrap_or(agent))?.explored_map.as_deref()
}

fn ranked_leads(context: &Context, agent: AgentId, shortlist: Shortlist) -> Table {
    let Some(map) = map_of(context, agent) else { return Table::EMPTY };
    let world = context.world();
    let routed = routed_leads(map, context.tick_context.navigator, world, agent, shortlist);
    Table::list(routed.into_iter().map(|RoutedLead { lead, distance, first_corner, doorways }| {
        let level = &world.floor(lead.point.floor).level;
        let place = drawn_region_at(level, lead.point.position).map(|place| Value::Handle(Handle::Place(place)));
        Value::Table(Table::record([
            ("region", Value::Number(lead.region as f64)),
            ("position", Value::Vector(lead.point.position)),
            world.floor_field(lead.point.floor),
            ("height", Value::Number(SEARCHED_HEIGHT.into())),
            ("place", place.unwrap_or_default()),
            ("distance", Value::Number(distance)),
            ("toward", Value::Vector(first_corner)),
            ("doorways", Value::Number(doorways as f64)),
            ("unseen", Value::Number(lead.unseen as f64)),
            ("known", Value::Bool(map.knows(lead.region))),
        ]))
    }))
}

/// Calls `ask` with the region that is argument 2. A region's number outlives a change of the level, so one that is no
/// more is `None` rather than an error.
fn with_region<T>(native: &mut Native, ask: impl FnOnce(&mut ExploredMap, &Region) -> T) -> Result<Option<T>, String> {
    native.own_agent()?;
    let number = native.number(2, "a region")? as RegionNumber;
    native.stack.burn(REGION_FUEL)?;
    let OwnMap { map, navigator, world, agent } = own_map(native.context()?)?;
    let regions_of = |floor| navigator.regions(floor, world.clearance_of(agent));
    if regions_of(world.floor_of(agent)).count() == Some(0) {
        return Err("this agent is too large for any part of the level".into());
    }
    let regions = world.floors.get(floor_of_region(number).index()).map(regions_of);
    Ok(regions.and_then(|regions| regions.with_region(number, |region| ask(map, region))))
}

fn region_state(native: &mut Native) -> BindingResult {
    let state = with_region(native, |map, region| match map.unseen_points(region).next() {
        _ if !map.knows(region.number) => "unknown",
        Some(_) => "partly seen",
        None => "explored",
    })?;
    native.give(Value::text(state.unwrap_or("explored")))
}

fn cross_off(native: &mut Native) -> BindingResult {
    with_region(native, |map, region| map.cross_off(region.number))?;
    Ok(0)
}
