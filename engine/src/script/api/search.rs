//! `find`, and an agent's own map, for the `find` activity and for those that replace it.

use glam::Vec2;

use super::member::Member;
use super::options::OptionTable;
use crate::base::{AgentId, DoorId, Handle, Table, Value};
use crate::mind::{Actor, Context, WANTED};
use crate::nav::{Navigator, PathQuery, Region, Trip, drawn_region_at, floor_of_region};
use crate::script::native::Native;
use crate::script::stack::BindingResult;
use crate::sense::{ExploredMap, Lead, SEARCHED_HEIGHT};
use crate::world::World;

/// What ranking all the regions costs of a call's budget.
const RANKING_FUEL: usize = 20_000;
/// What looking at one region costs.
const REGION_FUEL: usize = 200;
/// The regions whose routes are measured exactly.
const MOST_LEADS: usize = 24;

pub const FIND_OPTIONS: OptionTable = OptionTable { class: "FindOptions", keys: &["as", "score"] };

pub const AGENT_MEMBERS: &[Member] = &[
    Member::method("begin_search", 0, begin_search),
    Member::method("unexplored", 0, unexplored),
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

/// Somewhere left to look, and the known route to it.
struct RoutedLead {
    lead: Lead,
    distance: f64,
    first_corner: Vec2,
    /// The links on the route, and the doors before the first of those that the agent has already walked through.
    doorways: usize,
}

fn unexplored(native: &mut Native) -> BindingResult {
    native.own_agent()?;
    native.stack.burn(RANKING_FUEL)?;
    let OwnMap { map, navigator, world, agent } = own_map(native.context()?)?;
    let leads = map.leads(navigator, world, agent);
    let from = world.origin_of(agent);
    let group = world.group_of(agent);
    let is_barred = |door: DoorId| world.is_barred(door);
    let is_known = |region: u32| map.knows(region);
    let routed = leads.into_iter().filter_map(|lead| {
        let anywhere = PathQuery::new(from.position, lead.point.position, world.clearance_of(agent));
        let path = PathQuery { barred: &is_barred, known_regions: Some(&is_known), costs: &group.costs, ..anywhere };
        let trip =
            Trip { path, from_floor: from.floor, to_floor: lead.point.floor, group: Some(group), nearest: false };
        let itinerary = navigator.find_itinerary(world, &trip)?;
        let first_walk = &itinerary.stages.first().map(|stage| &stage.walk).or(itinerary.last_walk.as_ref())?.points;
        let doorways = map.doors_back(world, first_walk) + itinerary.stages.len();
        Some(RoutedLead { lead, distance: itinerary.length(world), first_corner: first_walk[0], doorways })
    });
    let mut routed: Vec<RoutedLead> = routed.take(MOST_LEADS).collect();
    routed.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    let leads = Table::list(routed.into_iter().map(|RoutedLead { lead, distance, first_corner, doorways }| {
        let level = &world.floor(lead.point.floor).level;
        let place = drawn_region_at(level, lead.point.position).map(|place| Value::Handle(Handle::Place(place)));
        Value::Table(Table::record([
            ("region", Value::Number(lead.region.into())),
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
    }));
    native.give(Value::Table(leads))
}

/// Calls `ask` with the region that is argument 2. A region's number outlives a change of the level, so one that is no
/// more is `None` rather than an error.
fn with_region<T>(native: &mut Native, ask: impl FnOnce(&mut ExploredMap, Option<&Region>) -> T) -> Result<T, String> {
    native.own_agent()?;
    let number = native.number(2, "a region")? as u32;
    native.stack.burn(REGION_FUEL)?;
    let OwnMap { map, navigator, world, agent } = own_map(native.context()?)?;
    let regions_of = |floor| navigator.regions(floor, world.clearance_of(agent));
    if regions_of(world.floor_of(agent)).count() == 0 {
        return Err("this agent is too large for any part of the level".into());
    }
    let regions = world.floors.get(floor_of_region(number).index()).map(regions_of);
    Ok(ask(map, regions.as_ref().and_then(|regions| regions.get(number))))
}

fn region_state(native: &mut Native) -> BindingResult {
    let state = with_region(native, |map, region| match region {
        Some(region) if !map.knows(region.number) => "unknown",
        Some(region) if map.unseen_points(region).next().is_some() => "partly seen",
        _ => "explored",
    })?;
    native.give(Value::text(state))
}

fn cross_off(native: &mut Native) -> BindingResult {
    with_region(native, |map, region| {
        if let Some(region) = region {
            map.cross_off(region.number);
        }
    })?;
    Ok(0)
}
