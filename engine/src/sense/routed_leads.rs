//! The nearest leads, each with the route that a searcher knows to it.

use glam::Vec2;

use super::explored_map::ExploredMap;
use super::leads::Lead;
use crate::base::{AgentId, DoorId};
use crate::geometry::angle_between;
use crate::nav::{Navigator, PathQuery, Trip};
use crate::world::World;

/// The leads that are considered, not counting those that have no route.
const MOST_LEADS: usize = 24;

pub struct RoutedLead {
    pub lead: Lead,
    pub distance: f64,
    pub first_corner: Vec2,
    /// The links on the route, and the doors before the first of those that the agent has already walked through.
    pub doorways: usize,
}

/// Which leads are wanted. A lead's *effort* is its distance, and `momentum` metres for each radian that the agent must turn.
#[derive(Clone, Copy)]
pub struct Shortlist {
    /// Metres of effort beyond the least.
    pub margin: f32,
    pub momentum: f32,
}

/// Nearest first. The map must have been kept to the level.
pub fn routed_leads(
    map: &ExploredMap,
    navigator: &Navigator,
    world: &World,
    agent: AgentId,
    shortlist: Shortlist,
) -> Vec<RoutedLead> {
    let body = world.body(agent);
    let effort = |routed: &RoutedLead| {
        let turn = angle_between(body.facing, world.space().offset(body.position, routed.first_corner));
        routed.distance + f64::from(shortlist.momentum * turn.abs())
    };
    // Only a link can make a route shorter than the straight line.
    let has_links = world.passages().next().is_some();
    let least_effort = |lead: &Lead| {
        if has_links { 0.0 } else { f64::from(world.space().distance(body.position, lead.point.position)) }
    };
    let mut leads = map.leads(navigator, world, agent).enumerate();
    let mut found = Vec::new();
    let mut most_effort = f64::INFINITY;
    let mut wanted = MOST_LEADS;
    while wanted > 0 {
        let mut batch: Vec<(usize, Lead)> = leads.by_ref().take(std::mem::take(&mut wanted)).collect();
        batch.sort_by(|(_, a), (_, b)| least_effort(a).total_cmp(&least_effort(b)));
        for (order, lead) in batch {
            if least_effort(&lead) > most_effort {
                break;
            }
            match route_to(lead, map, navigator, world, agent) {
                Some(routed) => {
                    most_effort = most_effort.min(effort(&routed) + f64::from(shortlist.margin));
                    found.push((order, routed));
                }
                None => wanted += 1,
            }
        }
    }
    found.sort_by(|(a_order, a), (b_order, b)| a.distance.total_cmp(&b.distance).then(a_order.cmp(b_order)));
    found.into_iter().map(|(_, routed)| routed).filter(|routed| effort(routed) <= most_effort).collect()
}

fn route_to(lead: Lead, map: &ExploredMap, navigator: &Navigator, world: &World, agent: AgentId) -> Option<RoutedLead> {
    let from = world.origin_of(agent);
    let group = world.group_of(agent);
    let is_barred = |door: DoorId| world.is_barred(door);
    let anywhere = PathQuery::new(from.position, lead.point.position, world.clearance_of(agent));
    let path = PathQuery { barred: &is_barred, known_regions: Some(map), costs: &group.costs, ..anywhere };
    let trip = Trip { path, from_floor: from.floor, to_floor: lead.point.floor, group: Some(group), nearest: false };
    let itinerary = navigator.find_itinerary(world, &trip)?;
    let first_walk = &itinerary.stages.first().map(|stage| &stage.walk).or(itinerary.last_walk.as_ref())?.points;
    let doorways = map.doors_back(world, first_walk) + itinerary.stages.len();
    Some(RoutedLead { lead, distance: itinerary.length(world), first_corner: first_walk[0], doorways })
}
