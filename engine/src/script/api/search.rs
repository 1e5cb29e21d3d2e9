//! An agent's own map, for the `find` activity and for those that replace it.

use std::sync::Arc;

use super::Access::Call;
use super::Member;
use crate::base::{AgentId, DoorId, Table, Value};
use crate::mind::{Actor, Context, WANTED};
use crate::nav::Regions;
use crate::script::stack::Native;
use crate::sense::{ExploredMap, Eye};
use crate::world::World;

/// What ranking the regions costs of a call's budget.
const RANKING_FUEL: usize = 20_000;
/// Regions whose routes are measured exactly.
const LEADS: usize = 24;

pub const FIND_OPTIONS: &[&str] = &["as", "score"];

pub const MEMBERS: &[Member] = &[
    ("begin_search", Call, begin_search),
    ("unexplored", Call, unexplored),
    ("region_state", Call, region_state),
    ("cross_off", Call, |native| {
        let (region, chart) = (region(native)?, chart(native.context()?)?);
        region.into_iter().for_each(|region| chart.atlas.cross_off(region));
        Ok(0)
    }),
];

pub fn find(native: &mut Native) -> Result<usize, String> {
    let (what, options) = (native.value(1, "what to find")?, native.options(2, FIND_OPTIONS)?);
    if !matches!(what, Value::Text(_) | Value::Handle(_)) {
        return Err(format!("`find` needs a selector, a tag, a name or a handle, not {}", what.kind()));
    } else if let Some((key, _)) = options.0.fields().find(|(_, value)| value.as_text().is_none()) {
        return Err(format!("`{key}` must be a name in quotes"));
    }
    let mut wanted = options.0;
    wanted.set(WANTED, what);
    native.give(Value::Table(wanted))
}

pub struct Chart<'a> {
    pub atlas: &'a mut ExploredMap,
    pub regions: Arc<Regions>,
    world: &'a World,
    agent: AgentId,
}

/// The thinking agent's map, brought up to date. It is begun on first use.
pub fn chart<'a>(context: &'a mut Context) -> Result<Chart<'a>, String> {
    let Actor::Agent { world, id, own } = &mut context.actor else {
        return Err("only an agent has a map of its own".into());
    };
    let (regions, eye) =
        (context.stage.navigator.regions(world.group_of(*id).radius), Eye::limited(world, *id, own.motor.limits().1));
    let atlas = own.atlas.get_or_insert_default();
    atlas.look(&regions, world, *id, &eye);
    Ok(Chart { atlas, regions, world, agent: *id })
}

fn begin_search(native: &mut Native) -> Result<usize, String> {
    native.own_agent()?;
    native.stack.burn(RANKING_FUEL)?;
    chart(native.context()?)?.atlas.begin_search();
    Ok(0)
}

fn unexplored(native: &mut Native) -> Result<usize, String> {
    native.own_agent()?;
    native.stack.burn(RANKING_FUEL)?;
    let context = native.context()?;
    let navigator = context.stage.navigator;
    let Chart { atlas, regions, world, agent } = chart(context)?;
    let (from, radius) = (world.body(agent).position, world.group_of(agent).radius);
    let barred = |door: DoorId| world.is_barred(door);
    let routed = atlas.leads(&regions, world, agent).into_iter().filter_map(|lead| {
        let path = navigator.known_path(from, lead.point, (radius, 0.0), &barred, &|region| atlas.knows(region))?;
        Some((path.length, path.points[0], atlas.doors_back(world, &path.points), lead))
    });
    let mut routed: Vec<_> = routed.take(LEADS).collect();
    routed.sort_by(|a, b| a.0.total_cmp(&b.0));
    let leads = Table::list(routed.into_iter().map(|(distance, toward, doorways, lead)| {
        Value::Table(Table::record([
            ("region", Value::Number(lead.region.into())),
            ("position", Value::Vector(lead.point)),
            ("distance", Value::Number(distance)),
            ("toward", Value::Vector(toward)),
            ("doorways", Value::Number(doorways as f64)),
            ("unseen", Value::Number(atlas.unseen(&regions, lead.region).count() as f64)),
            ("known", Value::Bool(atlas.knows(lead.region))),
        ]))
    }));
    native.give(Value::Table(leads))
}

/// A region's number outlives a reload of the level, so one that is out of range is `None` rather than an error.
fn region(native: &mut Native) -> Result<Option<u32>, String> {
    let (agent, number) = (native.own_agent()?, native.number(2, "a region")? as u32);
    native.stack.burn(RANKING_FUEL / 100)?;
    let context = native.context()?;
    let count = context.stage.navigator.regions(context.world().group_of(agent).radius).graph.node_count() as u32;
    if count == 0 {
        Err("this agent is too large for any part of the level".into())
    } else {
        Ok(Some(number).filter(|&number| number < count))
    }
}

fn region_state(native: &mut Native) -> Result<usize, String> {
    let (region, chart) = (region(native)?, chart(native.context()?)?);
    let state = match region {
        Some(region) if !chart.atlas.knows(region) => "unknown",
        Some(region) if chart.atlas.unseen(&chart.regions, region).next().is_some() => "partly seen",
        _ => "explored",
    };
    native.give(Value::text(state))
}
