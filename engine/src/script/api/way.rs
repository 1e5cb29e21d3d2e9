//! The way that an agent should take to a target, for the options that a script has given.

use glam::Vec2;

use super::search::map_of;
use crate::base::{AgentId, DoorId};
use crate::mind::Context;
use crate::nav::{BodiesInTheWay, Itinerary, Navigator, PathAllowance, PathQuery, RouteQuery, Trip};
use crate::world::{Target, World};

/// Walls alone are searched round for up to this many times a `limit`. A way may be a little shorter than that path,
/// since it stops short of bodies that stand on its end.
const SEARCHED_LIMITS: f32 = 2.0;

#[derive(Clone, Copy)]
pub(super) struct WayRequest {
    pub agent: AgentId,
    pub target: Target,
    /// In metres, as are the next two.
    pub clearance: f32,
    pub slack: f32,
    pub limit: f32,
    pub opens_doors: bool,
    pub keeps_to_own_map: bool,
    pub nearest: bool,
    pub jam: Option<Target>,
}

pub(super) struct Way {
    /// Its first walk goes round the bodies that stand on it.
    pub itinerary: Itinerary,
    /// If standing bodies plug every way, the first of them.
    pub blocker: Option<AgentId>,
}

impl WayRequest {
    /// If it keeps to the agent's own map, that must be up to date.
    pub fn find(&self, context: &Context, allowance: Option<&PathAllowance>) -> Option<Way> {
        let Self { agent, nearest, .. } = *self;
        let world = context.world();
        let group = world.group_of(agent);
        let from = world.origin_of(agent);
        let radius = world.radius_of(agent);
        let class_clearance = world.clearance_of(agent);
        let is_barred = |door: DoorId| {
            let state = context.door(door);
            if self.opens_doors { state.is_barred() } else { !state.is_open() }
        };
        let navigator = context.tick_context.navigator;
        let to = world.location_of(self.target, from.position);
        let query = PathQuery {
            slack: self.slack,
            barred: &is_barred,
            costs: &group.costs,
            longest: SEARCHED_LIMITS * self.limit,
            allowance,
            ..PathQuery::new(from.position, to.position, self.clearance.max(class_clearance))
        };
        let target = if let Target::Agent(other) = self.target { Some(other) } else { None };
        let standing = &world.floor(from.floor).standing;
        let bodies = group.solid.then_some(BodiesInTheWay { standing, walker: agent, walker_radius: radius, target });
        let jam: Option<Vec2> = self.jam.map(|jam| world.locate(jam, from.position));
        let way_along = |path: PathQuery| {
            let trip = Trip { path, from_floor: from.floor, to_floor: to.floor, group: Some(group), nearest };
            way_round_bodies(world, navigator, &trip, RouteQuery { path, bodies, jam, nearest })
        };

        let way = if self.keeps_to_own_map {
            // The agent's map is of the regions for its own radius, so a greater clearance cannot be kept.
            way_along(PathQuery { clearance: class_clearance, known_regions: Some(map_of(context, agent)?), ..query })
        } else {
            // A body that is thinner than its class may fit where the class does not. Its own mesh is built only if
            // the thinnest of its class gets further, or bodies are in the way.
            let way = way_along(query);
            let own_clearance = self.clearance.max(radius);
            let thinnest = self.clearance.max(world.measures.least_of_class(group, agent));
            let does_better = || match &way {
                Some(way) if way.blocker.is_some() => true,
                Some(_) if !nearest => false,
                _ => way_along(PathQuery { clearance: thinnest, ..query }).is_some_and(|thin| {
                    let shortfall = |way: &Way| world.space().distance(way.end().unwrap_or(from.position), to.position);
                    way.as_ref()
                        .is_none_or(|way| shortfall(way) - shortfall(&thin) > 2.0 * (query.clearance - thinnest))
                }),
            };
            if own_clearance < query.clearance && does_better() {
                way_along(PathQuery { clearance: own_clearance, ..query })
            } else {
                way
            }
        };
        way.filter(|way| self.limit == f32::INFINITY || way.itinerary.length(world) <= f64::from(self.limit))
    }
}

impl Way {
    fn end(&self) -> Option<Vec2> {
        self.itinerary.last_walk.as_ref()?.points.last().copied()
    }
}

/// The links are chosen as if no body stood anywhere. `route` is the whole trip as one walk.
fn way_round_bodies(world: &World, navigator: &Navigator, trip: &Trip, route: RouteQuery) -> Option<Way> {
    let floor = world.floor(trip.from_floor);
    let may_take_links = !world.level.links.is_empty() || trip.from_floor != trip.to_floor;
    let mut itinerary = if may_take_links { navigator.find_itinerary(world, trip)? } else { Itinerary::default() };
    let Some(first) = itinerary.stages.first_mut() else {
        let route = navigator.find_route(floor, &route)?;
        return Some(Way { itinerary: Itinerary { last_walk: Some(route.path), ..itinerary }, blocker: route.blocker });
    };
    let to_link = PathQuery { to: world.entry_of(first.passage).position, slack: 0.0, ..route.path };
    let walk = navigator.find_route(floor, &RouteQuery { path: to_link, nearest: false, ..route })?;
    first.walk = walk.path;
    Some(Way { itinerary, blocker: walk.blocker })
}
