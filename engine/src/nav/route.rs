//! The path for one walker as things stand: round standing bodies, by another way than a jam, or as near as it can get.
//!
//! The search starts from the shortest path among the walls, and bends it round each body on it. Bodies that it cannot
//! get round nearby are a *plug*. They are cut from a mesh of the whole level, and the search starts again on that.

use glam::Vec2;

use super::detour::{BodiesInTheWay, Plug};
use super::disc::Disc;
use super::parts::TriangleKind;
use super::passability::Passability;
use super::path::Path;
use super::path_query::PathQuery;
use super::pathfinder::Pathfinder;
use super::region_blocks::Reach;
use super::search_area::SearchArea;
use crate::base::AgentId;
use crate::geometry::{Bounds, Polyline, Segment, to_lattice};

/// After meeting this many plugs, a search takes every standing body for one.
const MOST_PLUGS: usize = 4;
/// A path goes by way of a jam if it comes within this many clearances of it.
const NEAR_JAM: f32 = 8.0;
/// The passage that is jammed lies within this many clearances beyond the jam, since a crowd gathers in front of it.
const DEPTH_OF_JAM: f32 = 16.0;
/// Under an allowance, a way round a jam is searched for with this much fuel. If that does not get to the goal, the way
/// must join the path again within this many clearances of the jam.
const WORK_FOR_JAM: usize = 100_000;
const REJOINING_CLEARANCES: f32 = 200.0;
/// What each triangle of a mesh takes of the tick's budget, when the mesh is built again or gone through.
const WORK_PER_BUILT_TRIANGLE: usize = 500;
const WORK_PER_FLOODED_TRIANGLE: usize = 15;

#[derive(Clone, Copy)]
pub struct RouteQuery<'a> {
    pub path: PathQuery<'a>,
    /// `None` for a walker that is not solid.
    pub bodies: Option<BodiesInTheWay<'a>>,
    /// A point in or before a passage that the path keeps out of, if there is another way.
    pub jam: Option<Vec2>,
    /// Whether a path to a goal that cannot be reached ends as near to it as it can.
    pub nearest: bool,
}

pub struct Route {
    /// Its `cost` is not worked out.
    pub path: Path,
    /// If standing bodies plug every way, the first of them. The path is then the one to take if they were gone.
    pub blocker: Option<AgentId>,
}

impl Pathfinder {
    pub fn find_route(&self, query: &RouteQuery) -> Option<Route> {
        let bodies = query.bodies.filter(|bodies| !bodies.standing.is_empty());
        if bodies.is_none() && query.jam.is_none() && !query.nearest {
            return self.find_path(&query.path).map(|path| Route { path, blocker: None });
        }
        self.reaches_for(&query.path).find_map(|reach| self.route_within(query, bodies, reach))
    }

    fn route_within(&self, query: &RouteQuery, bodies: Option<BodiesInTheWay>, reach: Reach) -> Option<Route> {
        let space = self.level().space;
        let mut goal = space.wrapped(query.path.to);
        let among_walls = self.in_area(&query.path, &[], reach, |area| shortest_line(area, query, goal, false))?;
        let Some(bodies) = bodies else { return Some(self.route(query, &among_walls, None)) };

        let mut line = among_walls.clone();
        if let Some(end) = bodies.end_short_of_bodies(&line) {
            line = line.between(0.0, line.distance_along(end));
            goal = space.wrapped(end);
        }
        let mut plugs: Vec<Disc> = Vec::new();
        let mut blocker = None;
        for plugs_met in 1..=MOST_PLUGS + 1 {
            let Plug { met, discs, shut_in } =
                match self.in_area(&query.path, &plugs, reach, |area| bodies.walk_round(area, line)) {
                    Ok(line) => return Some(self.route(query, &line, None)),
                    Err(plug) => plug,
                };
            blocker.get_or_insert(met);
            // A mesh of the whole level would show no other way, unless getting near is enough.
            let is_near_goal = |patch: Bounds| {
                let goal = space.near(patch.middle(), goal);
                goal.clamp(patch.low, patch.high).distance(goal) <= query.path.slack
            };
            if !query.nearest && shut_in.is_some_and(|patch| !is_near_goal(patch)) {
                break;
            }
            let discs = if plugs_met < MOST_PLUGS { discs } else { bodies.discs_within(space.extent()) };
            add_plugs(&mut plugs, discs);
            let triangles = self.in_area(&query.path, &[], reach, |area| area.mesh.kinds.len());
            if !query.path.takes(WORK_PER_BUILT_TRIANGLE * triangles) {
                return None;
            }
            match self.in_area(&query.path, &plugs, reach, |area| shortest_line(area, query, goal, true)) {
                Some(other_way) => line = other_way,
                None => break,
            }
        }
        Some(self.route(query, &among_walls, blocker))
    }

    fn route(&self, query: &RouteQuery, line: &Polyline, blocker: Option<AgentId>) -> Route {
        let points = if line.0.len() > 1 { line.0[1..].to_vec() } else { line.0.clone() };
        let length = f64::from(line.length());
        let path = Path { points, length, cost: length };
        let to = if query.nearest { line.end() } else { query.path.to };
        Route { path: self.finished(&PathQuery { to, ..query.path }, line.start(), path), blocker }
    }
}

/// Keeps the plugs in one order, so that walkers who meet the same bodies share a mesh.
fn add_plugs(plugs: &mut Vec<Disc>, more: Vec<Disc>) {
    plugs.extend(more);
    plugs.sort_by_key(|disc| (disc.body, disc.centre.x.to_bits(), disc.centre.y.to_bits()));
    plugs.dedup();
}

/// The shortest line to the goal that an area allows. In an area with plugs, it is enough to get within the slack.
fn shortest_line(area: SearchArea, query: &RouteQuery, goal: Vec2, has_plugs: bool) -> Option<Polyline> {
    let space = area.level.space;
    let start = area.freed(space.wrapped(query.path.from))?;
    let line_to = |area: SearchArea, end: Vec2| Some(Polyline::new(start, &area.shortest(start, end)?.points));
    if let Some(end) = area.freed(goal)
        && let Some(line) = line_to(area, end)
    {
        return Some(query.jam.and_then(|jam| way_round_jam(area, &line, end, jam)).unwrap_or(line));
    }
    let may_end_short = query.nearest || (has_plugs && query.path.slack > 0.0);
    if !may_end_short || !query.path.takes(WORK_PER_FLOODED_TRIANGLE * area.mesh.kinds.len()) {
        return None;
    }
    let end = area.nearest_reachable(start, goal);
    let last_stretch = Segment::new(end, space.near(end, query.path.to));
    let is_near_enough = last_stretch.vector().length() < query.path.slack && area.level.is_clear(last_stretch);
    if query.nearest || is_near_enough { line_to(area, end) } else { None }
}

/// Another line to the same end, that keeps out of the passage at a jam.
fn way_round_jam(area: SearchArea, line: &Polyline, end: Vec2, jam: Vec2) -> Option<Polyline> {
    let jammed = jammed_triangle(area, line, jam)?;
    let is_allowed = |triangle: u32| triangle != jammed && area.passability.may_enter(area.mesh, triangle);
    let passability = Passability { allowed_triangles: Some(&is_allowed), ..area.passability };
    let area = SearchArea { passability, ..area };
    let start = line.start();
    if area.query.allowance.is_none() {
        return Some(Polyline::new(start, &area.shortest(start, end)?.points));
    }
    // Nobody else has a use for this search, and in a maze it would go everywhere to find nothing.
    if let Ok(path) = area.cheapest(start, line.end(), WORK_FOR_JAM) {
        return Some(Polyline::new(start, &path?.points));
    }
    let mut metres_left = REJOINING_CLEARANCES * area.query.clearance;
    let rejoining = 1 + line.legs().position(|leg| {
        metres_left -= leg.vector().length();
        metres_left < 0.0
    })?;
    let round = area.cheapest(start, line.0[rejoining], WORK_FOR_JAM).ok()??;
    Some(Polyline::new(start, &[&round.points[..], &line.0[rejoining + 1..]].concat()))
}

/// The triangle that closes the passage at a jam. Every triangle reaches from wall to wall, and the smallest on the
/// way lies in the tightest place. Those that hold the line's ends must stay open.
fn jammed_triangle(area: SearchArea, line: &Polyline, jam: Vec2) -> Option<u32> {
    let clearance = area.query.clearance;
    let jam = area.level.space.near(line.start(), jam);
    let along = line.distance_along(jam);
    if line.at(along).distance(jam) > NEAR_JAM * clearance {
        return None;
    }
    let triangles_at = |point: Vec2| area.mesh.locate(to_lattice(point));
    let ends = [line.start(), line.end()].map(triangles_at);
    let can_close = |triangle: &u32| {
        area.mesh.kind(*triangle) == TriangleKind::Free && ends.iter().all(|end| !end.contains(triangle))
    };
    let size = |triangle: &u32| {
        let [a, b, c] = area.mesh.triangulation.corners(*triangle as usize);
        a.distance(b) + b.distance(c) + c.distance(a)
    };
    let length = line.length();
    let mut found = Vec::new();
    let mut distance = along;
    while distance < length && (found.is_empty() || distance < along + DEPTH_OF_JAM * clearance) {
        found.extend(triangles_at(line.at(distance)).into_iter().filter(can_close));
        distance += clearance;
    }
    found.into_iter().min_by(|a, b| size(a).total_cmp(&size(b)))
}
