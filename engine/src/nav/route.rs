//! The path for one walker as things stand: round standing bodies, by another way than a jam, or as near as it can get.
//!
//! The search starts from the shortest path among the walls, and bends it round each body on it. Bodies that it cannot
//! get round nearby are a *plug*. They are cut from a mesh of the whole level, and the search starts again on that.

use glam::Vec2;

use super::detour::{BodiesInTheWay, Plug};
use super::disc::Disc;
use super::mesh::TriangleKind;
use super::path::{Path, PathQuery};
use super::pathfinder::Pathfinder;
use super::search::Passability;
use super::search_area::SearchArea;
use crate::base::AgentId;
use crate::geometry::{Polyline, Segment, to_lattice};

/// After meeting this many plugs, a search takes every standing body for one.
const MOST_PLUGS: usize = 4;
/// A path goes by way of a jam if it comes within this many clearances of it.
const NEAR_JAM: f32 = 8.0;
/// The passage that is jammed lies within this many clearances beyond the jam, since a crowd gathers in front of it.
const DEPTH_OF_JAM: f32 = 16.0;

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
        let space = self.level().space;
        let mut goal = space.wrapped(query.path.to);
        let among_walls = self.in_area(&query.path, &[], |area| shortest_line(area, query, goal, false))?;
        let Some(bodies) = bodies else { return Some(self.route(query, &among_walls, None)) };

        let mut line = among_walls.clone();
        if let Some(end) = bodies.end_short_of_bodies(&line) {
            line = line.between(0.0, line.distance_along(end));
            goal = space.wrapped(end);
        }
        let mut plugs: Vec<Disc> = Vec::new();
        let mut blocker = None;
        for plugs_met in 1..=MOST_PLUGS + 1 {
            let Plug { met, discs } = match self.in_area(&query.path, &plugs, |area| bodies.walk_round(area, line)) {
                Ok(line) => return Some(self.route(query, &line, None)),
                Err(plug) => plug,
            };
            blocker.get_or_insert(met);
            let discs = if plugs_met < MOST_PLUGS { discs } else { bodies.discs_within(space.extent()) };
            add_plugs(&mut plugs, discs);
            match self.in_area(&query.path, &plugs, |area| shortest_line(area, query, goal, true)) {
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
        let Some(jammed) = query.jam.and_then(|jam| jammed_triangle(area, &line, jam)) else { return Some(line) };
        let is_allowed = |triangle: u32| triangle != jammed && area.passability.may_enter(area.mesh, triangle);
        let passability = Passability { allowed_triangles: Some(&is_allowed), ..area.passability };
        return line_to(SearchArea { passability, ..area }, end).or(Some(line));
    }
    let may_end_short = query.nearest || (has_plugs && query.path.slack > 0.0);
    if !may_end_short {
        return None;
    }
    let end = area.nearest_reachable(start, goal);
    let last_stretch = Segment::new(end, space.near(end, query.path.to));
    let is_near_enough = last_stretch.vector().length() < query.path.slack && area.level.is_clear(last_stretch);
    if query.nearest || is_near_enough { line_to(area, end) } else { None }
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
