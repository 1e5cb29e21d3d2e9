//! Judging the points round a centre as places to stand: for cover, to flank or to fire from.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::hiding_spots::{Viewpoint, is_hidden, is_in_doorway, spots_by_walls};
use crate::base::{AgentId, Location, Rgba};
use crate::world::{CROUCHING_SHARE, Heights, LastCover, World};

/// The points that one query can judge.
pub const MOST_POINTS: f32 = 10_000.0;

pub struct PointQuery {
    pub around: Location,
    /// In metres.
    pub within: f32,
    pub spacing: f32,
    pub hidden_from: Vec<Viewpoint>,
    /// At least one of these must be in sight, if they are given.
    pub sees: Option<Vec<Viewpoint>>,
    pub unclaimed: bool,
}

/// One point of a query, and what came of it.
#[derive(Clone, Copy, Debug)]
pub struct JudgedPoint {
    pub at: Location,
    pub verdict: PointVerdict,
    /// Whether the agent is hidden there only if it crouches.
    pub must_crouch: bool,
    /// `None` if it was rejected before it was scored.
    pub score: Option<f64>,
}

/// What a query made of a point. The rejections are in the order in which they are tested.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum PointVerdict {
    /// It is among the results.
    Chosen,
    /// Nothing was found wrong with it, but enough others scored more.
    Outscored,
    /// The body does not fit there, or would block a doorway.
    NoRoom,
    /// Another agent has claimed it.
    Claimed,
    /// It is not hidden from all of `hidden_from`.
    Exposed,
    /// It has none of `sees` in sight.
    NoView,
    /// The `score` function returned nil or false.
    Unscored,
    /// There is no path to it.
    Unreachable,
}

impl PointVerdict {
    /// The colour that a point is drawn in.
    pub fn color(self) -> Rgba {
        match self {
            Self::Chosen => [90, 220, 120, 255],
            Self::Outscored => [70, 140, 100, 255],
            Self::NoRoom => [130, 130, 130, 255],
            Self::Claimed => [200, 140, 255, 255],
            Self::Exposed => [220, 90, 70, 255],
            Self::NoView => [86, 150, 233, 255],
            Self::Unscored => [190, 170, 110, 255],
            Self::Unreachable => [240, 160, 40, 255],
        }
    }
}

impl PointQuery {
    /// Roughly how many points it has.
    pub fn size(&self) -> f32 {
        std::f32::consts::PI * (self.within / self.spacing) * (self.within / self.spacing)
    }

    /// Those that pass every test so far count as `Outscored`.
    pub fn judge(&self, world: &World, agent: AgentId) -> Vec<JudgedPoint> {
        let cover = LastCover::default();
        self.points(world, agent).into_iter().map(|point| self.judge_point(world, &cover, agent, point)).collect()
    }

    /// A grid about the centre. A query for cover also has the points along the walls, which a grid could miss.
    fn points(&self, world: &World, agent: AgentId) -> Vec<Vec2> {
        let centre = self.around.position;
        let reach = (self.within / self.spacing) as i32;
        let mut points = Vec::new();
        for row in -reach..=reach {
            points.extend((-reach..=reach).map(|column| centre + Vec2::new(column as f32, row as f32) * self.spacing));
        }
        if !self.hidden_from.is_empty() {
            let floor = world.floor(self.around.floor);
            points.extend(spots_by_walls(world, floor, agent, centre, self.within).map(|(spot, _)| spot));
        }
        let space = world.space();
        points.retain(|&point| point.distance(centre) <= self.within && (space.wrap || space.contains(point)));
        points.into_iter().map(|point| space.wrapped(point)).collect()
    }

    fn judge_point(&self, world: &World, cover: &LastCover, agent: AgentId, point: Vec2) -> JudgedPoint {
        let floor = world.floor(self.around.floor);
        let at = floor.id().point(point);
        let radius = world.clearance_of(agent);
        let standing = world.height_of(agent);
        let is_hidden_at = |height: f32| {
            let mut watchers = self.hidden_from.iter().filter(|watcher| watcher.at.floor == at.floor);
            watchers.all(|watcher| is_hidden(world, cover, point, radius, height, watcher))
        };
        let is_in_sight = |seen: &Viewpoint| {
            seen.at.floor == at.floor
                && world.space().distance(point, seen.at.position) <= world.group_of(agent).sight_range
                && world.line_of_sight(floor, point, seen.at.position, || Heights { from: standing, to: seen.height })
        };
        let verdict = if !floor.level.has_room(point, radius) || is_in_doorway(floor, point, radius) {
            PointVerdict::NoRoom
        } else if self.unclaimed && world.claimant_near(at, agent).is_some() {
            PointVerdict::Claimed
        } else if !is_hidden_at(standing * CROUCHING_SHARE) {
            PointVerdict::Exposed
        } else if self.sees.as_ref().is_some_and(|sees| !sees.iter().any(is_in_sight)) {
            PointVerdict::NoView
        } else {
            PointVerdict::Outscored
        };
        let must_crouch = verdict == PointVerdict::Outscored && !is_hidden_at(standing);
        JudgedPoint { at, verdict, must_crouch, score: None }
    }
}
