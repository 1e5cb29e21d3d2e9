//! Who goes first, of walkers whose lanes are opposed.

use std::cmp::Reverse;

use glam::Vec2;

use super::cross_section::turn_taking_width;
use super::lane::{Lane, LanePoint};
use crate::base::AgentId;
use crate::geometry::{Located, PointGrid, Space};
use crate::locomotion::turn::Turn;

/// After waiting this many seconds, a walker goes before all who have not yet entered. Until then, those who follow the
/// one in the way go first, since a stream gets through faster than walkers who alternate.
const LONGEST_WAIT: f32 = 15.0;
/// Two lanes are opposed where the cosine between their ways is below this.
const OPPOSED_COSINE: f32 = -0.3;

/// A walker's standing. The least goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    /// It could not get out of another's way.
    Cornered {
        times: Reverse<u8>,
    },
    Inside {
        since: u64,
    },
    LongWaiting {
        milliseconds: Reverse<u32>,
    },
    Approaching {
        since: u64,
    },
    New {
        millimetres_away: u32,
    },
}

impl Precedence {
    pub fn of(lane: &Lane, turn: &Turn, now: u64) -> Self {
        let thousandths = |amount: f32| (amount * 1000.0) as u32;
        if turn.times_cornered > 0 {
            Self::Cornered { times: Reverse(turn.times_cornered) }
        } else if lane.is_entered() && turn.giving_way.is_none() {
            Self::Inside { since: turn.granted_since.unwrap_or(now) }
        } else if turn.seconds_waited > LONGEST_WAIT {
            Self::LongWaiting { milliseconds: Reverse(thousandths(turn.seconds_waited)) }
        } else if let Some(since) = turn.granted_since {
            Self::Approaching { since }
        } else {
            Self::New { millimetres_away: thousandths(lane.entry) }
        }
    }
}

pub(super) struct Request {
    pub lane: Lane,
    pub precedence: Precedence,
    /// Whether its walker has lately got nearer to its goal.
    pub is_progressing: bool,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    Undecided,
    /// The lane is the walker's for this many metres.
    Granted {
        length: f32,
    },
    Refused {
        for_walker: AgentId,
        is_worth_it: bool,
    },
}

/// A point of a lane, as the index holds it.
#[derive(Clone, Copy, Default)]
struct Listing {
    position: Vec2,
    request: u32,
    point: u32,
}

impl Located for Listing {
    fn position(&self) -> Vec2 {
        self.position
    }

    fn velocity(&self) -> Vec2 {
        Vec2::ZERO
    }
}

/// Every lane that is asked for, in order of precedence.
pub(super) struct Lanes {
    pub requests: Vec<Request>,
    points: PointGrid<Listing>,
    largest_radius: f32,
}

impl Lanes {
    pub fn grant(mut requests: Vec<Request>, space: Space) -> Self {
        requests.sort_by_key(|request| (request.precedence, request.lane.walker));
        let mut listings = Vec::new();
        for (request, Request { lane, .. }) in (0..).zip(&requests) {
            listings.extend((0..).zip(&lane.points).map(|(point, at)| Listing {
                position: at.position,
                request,
                point,
            }));
        }
        let mut points = PointGrid::new(space);
        points.rebuild(space, listings.len(), false, |index| Some(listings[index].position), |index| listings[index]);
        let largest_radius = requests.iter().map(|request| request.lane.radius).fold(0.0, f32::max);
        let mut lanes = Self { requests, points, largest_radius };
        for index in 0..lanes.requests.len() {
            lanes.requests[index].verdict = lanes.verdict_on(&lanes.requests[index]);
        }
        lanes
    }

    /// Visits the points of all lanes whose walkers would touch a body of this radius at a position.
    pub fn touching(&self, position: Vec2, radius: f32, mut visit: impl FnMut(&Request, &LanePoint, f32)) {
        self.points.around(position, radius + self.largest_radius, |listing, offset| {
            let request = &self.requests[listing.request as usize];
            let overlap = radius + request.lane.radius - offset.length();
            if overlap > 0.0 {
                visit(request, &request.lane.points[listing.point as usize], overlap);
            }
        });
    }

    /// A walker may go as far as the first narrow point at which it would meet one who goes before it. If that point
    /// is near, it waits.
    fn verdict_on(&self, request: &Request) -> Verdict {
        let lane = &request.lane;
        let widest_conflict = turn_taking_width(lane.radius, self.largest_radius, true);
        for point in lane.points.iter().filter(|point| point.width < widest_conflict) {
            let mut first: Option<(Precedence, AgentId)> = None;
            let mut is_worth_it = false;
            self.touching(point.position, lane.radius, |other, their_point, _| {
                if other.bars(request, their_point) && are_opposed(lane, point, &other.lane, their_point) {
                    let rank = (other.precedence, other.lane.walker);
                    first = Some(first.map_or(rank, |first| first.min(rank)));
                    is_worth_it |= other.is_progressing;
                }
            });
            let Some((_, for_walker)) = first else { continue };
            return if point.distance <= lane.notice {
                Verdict::Refused { for_walker, is_worth_it }
            } else {
                Verdict::Granted { length: point.distance - lane.notice }
            };
        }
        Verdict::Granted { length: f32::INFINITY }
    }
}

impl Request {
    pub fn is_granted_at(&self, point: &LanePoint) -> bool {
        matches!(self.verdict, Verdict::Granted { length } if point.distance <= length)
    }

    /// Whether this lane keeps a later one from a point. One who has waited long keeps newcomers out even while it is
    /// refused, or a steady stream would never let it in.
    fn bars(&self, later: &Request, point: &LanePoint) -> bool {
        let is_next = matches!(self.verdict, Verdict::Refused { .. })
            && matches!(self.precedence, Precedence::LongWaiting { .. })
            && !matches!(later.precedence, Precedence::LongWaiting { .. });
        is_next || self.is_granted_at(point)
    }
}

fn are_opposed(lane: &Lane, point: &LanePoint, other: &Lane, their_point: &LanePoint) -> bool {
    let is_pursuit = lane.quarry == Some(other.walker) || other.quarry == Some(lane.walker);
    let too_narrow = lane.turn_taking_width(other.radius).max(other.turn_taking_width(lane.radius));
    !is_pursuit && point.width < too_narrow && point.way.dot(their_point.way) < OPPOSED_COSINE
}
