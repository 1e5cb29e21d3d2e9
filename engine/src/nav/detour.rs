//! Bending a path round the standing bodies on it.
//!
//! Bodies stand and move on too often to be cut from the mesh of the whole level. So each stretch of a path that meets
//! one is searched again in a *patch*: a small mesh of the free space around it, with the bodies there cut out.

use glam::Vec2;

use super::disc::Disc;
use super::mesh::Mesh;
use super::passability::Passability;
use super::search::shortest_path;
use super::search_area::SearchArea;
use super::search_step::SearchLimits;
use crate::base::{AgentId, fuel};
use crate::geometry::{Bounds, Contour, LATTICE, Polyline, Segment, Shape, intersect, subtract};
use crate::world::StandingBodies;

/// How far before and after a body its detour leaves and joins the path, in the radii of its disc.
const LEAD_RADII: f32 = 4.0;
/// How far a patch reaches beyond that stretch, in the same radii.
const PATCH_RADII: f32 = 5.0;
/// A path that needs more patches than this is treated as plugged, since one large mesh is then cheaper.
const MOST_PATCHES: usize = 32;
const FUEL_PER_DISC: usize = 200;
/// What a patch takes of the tick's budget for paths, and what each disc in it takes.
const WORK_PER_PATCH: usize = 8000;
const WORK_PER_DISC: usize = 8000;
/// Metres by which a path may cut into a disc, from rounding.
const ROUNDING: f32 = 1.5 / LATTICE as f32;

/// The standing bodies, as one walker meets them.
#[derive(Clone, Copy)]
pub struct BodiesInTheWay<'a> {
    pub standing: &'a StandingBodies,
    pub walker: AgentId,
    pub walker_radius: f32,
    /// The agent that the walker is making for, which is not in its way.
    pub target: Option<AgentId>,
}

/// Bodies that a path cannot get round within a patch.
pub(super) struct Plug {
    /// The one that the path meets.
    pub met: AgentId,
    pub discs: Vec<Disc>,
    /// The patch, if the walker cannot even get to its edge.
    pub shut_in: Option<Bounds>,
}

enum PatchFailure {
    ShutIn,
    NoWayThrough,
}

impl BodiesInTheWay<'_> {
    /// At least the discs within `margin` metres of a leg.
    fn discs_along(&self, leg: Segment, margin: f32) -> impl Iterator<Item = Disc> {
        let bodies = self.standing.along(leg, Disc::reach(self.walker_radius) + margin);
        let in_the_way = bodies.filter(|body| body.id != self.walker && Some(body.id) != self.target);
        in_the_way.map(|body| Disc::of(body, self.walker_radius))
    }

    pub(super) fn discs_within(&self, bounds: Bounds) -> Vec<Disc> {
        let centre = Segment::at(bounds.middle());
        let touches =
            |disc: &Disc| disc.centre.clamp(bounds.low, bounds.high).distance(disc.centre) < 2.0 * disc.radius;
        self.discs_along(centre, bounds.size().length() / 2.0).filter(touches).collect()
    }

    /// Whether the walker would be within `margin` metres of a body, if it stood at a point.
    fn cover(&self, point: Vec2, margin: f32) -> bool {
        self.discs_along(Segment::at(point), margin).any(|disc| disc.centre.distance(point) < disc.radius + margin)
    }

    /// If bodies stand on the end of a line, the last point of it that is clear of them. The gaps within a huddle of
    /// bodies do not count as clear.
    pub(super) fn end_short_of_bodies(&self, line: &Polyline) -> Option<Vec2> {
        if !self.cover(line.end(), 0.0) {
            return None;
        }
        let stride = self.walker_radius / 2.0;
        let mut distance = line.length();
        while distance > 0.0 && self.cover(line.at(distance), stride) {
            distance -= stride;
        }
        Some(line.at(distance))
    }

    /// The first disc that a line cuts into. A line that starts or ends inside a disc may do so, if it goes no deeper.
    fn first_met(&self, line: &Polyline) -> Option<Meeting> {
        let mut walked = 0.0;
        for leg in line.legs() {
            let is_cut = |disc: &Disc| {
                let nearer_end = disc.centre.distance(line.start()).min(disc.centre.distance(line.end()));
                leg.distance_to(disc.centre) < disc.radius.min(nearer_end) - ROUNDING
            };
            let meeting = |disc: Disc| Meeting {
                disc,
                along: walked + leg.a.distance(disc.centre + leg.offset_from(disc.centre)),
            };
            let first =
                self.discs_along(leg, 0.0).filter(is_cut).map(meeting).min_by(|a, b| a.along.total_cmp(&b.along));
            if first.is_some() {
                return first;
            }
            walked += leg.vector().length();
        }
        None
    }

    /// The line, bent round every body that it meets.
    pub(super) fn walk_round(&self, area: SearchArea, mut line: Polyline) -> Result<Polyline, Plug> {
        let mut patches = 0;
        while let Some(Meeting { disc, along }) = self.first_met(&line) {
            let length = line.length();
            let leaves_at = (along - LEAD_RADII * disc.radius).max(0.0);
            let mut joins_at = along + LEAD_RADII * disc.radius;
            while joins_at < length && self.cover(line.at(joins_at), self.walker_radius) {
                joins_at += disc.radius;
            }
            let stretch = line.between(leaves_at, joins_at);
            patches += 1;
            let patched = if patches <= MOST_PATCHES { &stretch } else { &line };
            let bounds = padded_bounds(&patched.0, PATCH_RADII * disc.radius);
            let discs = self.discs_within(bounds);
            fuel::spend(FUEL_PER_DISC * discs.len());
            if !area.query.takes(WORK_PER_PATCH + WORK_PER_DISC * discs.len()) {
                return Ok(line);
            }
            let detour = (patches <= MOST_PATCHES).then(|| way_through_patch(area, &stretch, bounds, &discs));
            let detour = match detour {
                Some(Ok(detour)) => detour,
                Some(Err(PatchFailure::ShutIn)) => return Err(Plug { met: disc.body, discs, shut_in: Some(bounds) }),
                _ => return Err(Plug { met: disc.body, discs, shut_in: None }),
            };

            let before =
                if leaves_at > 0.0 { line.between(0.0, leaves_at) } else { Polyline::new(detour.start(), &[]) };
            let mut mended = before.followed_by(&detour);
            if joins_at < length {
                mended = mended.followed_by(&line.between(joins_at, length));
            }
            line = mended;
        }
        Ok(line)
    }
}

struct Meeting {
    disc: Disc,
    /// Metres along the line.
    along: f32,
}

fn padded_bounds(points: &[Vec2], padding: f32) -> Bounds {
    let Bounds { low, high } = Bounds::of_points(points.iter().copied());
    Bounds { low: low - padding, high: high + padding }
}

/// The shortest way between the ends of a stretch that stays within `bounds` and out of the discs.
fn way_through_patch(
    area: SearchArea,
    stretch: &Polyline,
    bounds: Bounds,
    discs: &[Disc],
) -> Result<Polyline, PatchFailure> {
    let overlaps_patch = |corners: [Vec2; 3]| {
        let triangle = padded_bounds(&corners, 0.0);
        triangle.low.cmple(bounds.high).all() && triangle.high.cmpge(bounds.low).all()
    };
    let triangles = area.reachable(area.freed(stretch.start()).ok_or(PatchFailure::NoWayThrough)?, overlaps_patch);
    let outline_of = |&triangle: &u32| area.mesh.triangulation.corners(triangle as usize).to_vec();
    let outlines: Vec<Contour> = triangles.iter().map(outline_of).collect();
    let ground = intersect(&outlines, &[Shape::rectangle(bounds.low, bounds.high)]);
    let free = subtract(&ground, &discs.iter().map(Disc::outline).collect::<Vec<_>>());
    let mesh = Mesh::of_patch(&free, bounds);

    let freed = |point: Vec2| mesh.nearest_free(area.level, point, area.query.clearance, 0.0);
    let start = freed(stretch.start()).ok_or(PatchFailure::NoWayThrough)?;
    let search = |end: Vec2| shortest_path(&mesh, [start, end], Passability::OPEN, SearchLimits::NONE).ok()?;
    if let Some(path) = freed(stretch.end()).and_then(search) {
        return Ok(Polyline::new(start, &path.points));
    }
    let is_within_edge = |corner: Vec2| (corner - bounds.low).min(bounds.high - corner).min_element() > ROUNDING;
    let in_patch = SearchArea { mesh: &mesh, passability: Passability::OPEN, ..area };
    let mut corners = in_patch
        .reachable(start, |_| true)
        .into_iter()
        .flat_map(|triangle| mesh.triangulation.corners(triangle as usize));
    Err(if corners.all(is_within_edge) { PatchFailure::ShutIn } else { PatchFailure::NoWayThrough })
}
