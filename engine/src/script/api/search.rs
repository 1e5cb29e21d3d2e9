//! `find`, and an agent's own map, for the `find` activity and for those that replace it.

use std::sync::Arc;

use glam::Vec2;

use super::member::Member;
use super::options::OptionTable;
use crate::base::{AgentId, DoorId, Table, Value};
use crate::mind::{Actor, Context, WANTED};
use crate::nav::{PathQuery, Regions};
use crate::script::native::Native;
use crate::script::stack::BindingResult;
use crate::sense::ExploredMap;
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
    regions: Arc<Regions>,
    world: &'a World,
    agent: AgentId,
}

/// Brings the thinking agent's map up to date. It is begun on first use.
pub fn own_map<'a>(context: &'a mut Context) -> Result<OwnMap<'a>, String> {
    let Actor::Agent { world, id, data: own } = &mut context.actor else {
        return Err("only an agent has a map of its own".into());
    };
    let regions = context.tick_context.navigator.regions(world.clearance_of(*id));
    let eye = own.motor.eye(world, *id);
    let map = own.explored_map.get_or_insert_default();
    map.look(&regions, world, *id, &eye);
    Ok(OwnMap { map, regions, world, agent: *id })
}

fn begin_search(native: &mut Native) -> BindingResult {
    native.own_agent()?;
    native.stack.burn(RANKING_FUEL)?;
    own_map(native.context()?)?.map.begin_search();
    Ok(0)
}

/// Somewhere left to look, and the known route to it.
struct RoutedLead {
    region: u32,
    position: Vec2,
    distance: f64,
    first_corner: Vec2,
    /// The doors on the route that the agent has already walked through.
    doorways: usize,
}

fn unexplored(native: &mut Native) -> BindingResult {
    native.own_agent()?;
    native.stack.burn(RANKING_FUEL)?;
    let context = native.context()?;
    let navigator = context.tick_context.navigator;
    let OwnMap { map, regions, world, agent } = own_map(context)?;
    let from = world.body(agent).position;
    let clearance = world.clearance_of(agent);
    let is_barred = |door: DoorId| world.is_barred(door);
    let is_known = |region: u32| map.knows(region);
    let routed = map.leads(&regions, world, agent).into_iter().filter_map(|lead| {
        let anywhere = PathQuery::new(from, lead.point, clearance);
        let path =
            navigator.find_path(&PathQuery { barred: &is_barred, known_regions: Some(&is_known), ..anywhere })?;
        Some(RoutedLead {
            region: lead.region,
            position: lead.point,
            distance: path.length,
            first_corner: path.points[0],
            doorways: map.doors_back(world, &path.points),
        })
    });
    let mut routed: Vec<RoutedLead> = routed.take(MOST_LEADS).collect();
    routed.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    let leads = Table::list(routed.into_iter().map(|lead| {
        Value::Table(Table::record([
            ("region", Value::Number(lead.region.into())),
            ("position", Value::Vector(lead.position)),
            ("distance", Value::Number(lead.distance)),
            ("toward", Value::Vector(lead.first_corner)),
            ("doorways", Value::Number(lead.doorways as f64)),
            ("unseen", Value::Number(map.unseen_points(&regions, lead.region).count() as f64)),
            ("known", Value::Bool(map.knows(lead.region))),
        ]))
    }));
    native.give(Value::Table(leads))
}

/// Argument 2. A region's number outlives a reload of the level, so one that is out of range is `None` rather than an
/// error.
fn region_argument(native: &mut Native) -> Result<Option<u32>, String> {
    let agent = native.own_agent()?;
    let region = native.number(2, "a region")? as u32;
    native.stack.burn(REGION_FUEL)?;
    let context = native.context()?;
    let clearance = context.world().clearance_of(agent);
    let count = context.tick_context.navigator.regions(clearance).count();
    if count == 0 {
        return Err("this agent is too large for any part of the level".into());
    }
    Ok((region < count).then_some(region))
}

fn region_state(native: &mut Native) -> BindingResult {
    let region = region_argument(native)?;
    let OwnMap { map, regions, .. } = own_map(native.context()?)?;
    let state = match region {
        Some(region) if !map.knows(region) => "unknown",
        Some(region) if map.unseen_points(&regions, region).next().is_some() => "partly seen",
        _ => "explored",
    };
    native.give(Value::text(state))
}

fn cross_off(native: &mut Native) -> BindingResult {
    let region = region_argument(native)?;
    let map = own_map(native.context()?)?.map;
    if let Some(region) = region {
        map.cross_off(region);
    }
    Ok(0)
}
