//! The search for a cheapest path crosses a border between costs only at certain points. This takes out the bends that
//! come of that, and slides each true bend along its border to where the path costs least.

use glam::Vec2;

use crate::base::fuel;
use crate::geometry::Segment;
use crate::world::Terrain;

/// Each bend moves in turn, and so moves the best place for its neighbours.
const PASSES: usize = 3;
/// Metres that a bend is first slid by, and last slid by. The step halves whenever neither way is cheaper.
const LONGEST_STEP: f32 = 0.32;
const SHORTEST_STEP: f32 = 0.005;
const MOST_STEPS: usize = 16;
/// A bend is on a border, or on the edge of its verge, if it is within this many clearances and `SHORTEST_STEP`.
const BORDER_CLEARANCES: f32 = 1.1;
/// A slide must save more than rounding could seem to.
const LEAST_SAVING: f32 = 1e-4;
const FUEL_PER_STEP: usize = 100;

pub(super) struct Polisher<'a> {
    pub terrain: &'a Terrain,
    pub zone_costs: &'a [Option<f32>],
    pub clearance: f32,
    pub is_passable: &'a dyn Fn(Segment) -> bool,
}

/// A corner of a path, with those on either side.
#[derive(Clone, Copy)]
struct Bend {
    from: Vec2,
    at: Vec2,
    to: Vec2,
}

impl Bend {
    fn of(start: Vec2, corners: &[Vec2], index: usize) -> Self {
        let from = if index == 0 { start } else { corners[index - 1] };
        Self { from, at: corners[index], to: corners[index + 1] }
    }

    fn legs(self) -> [Segment; 2] {
        [Segment::new(self.from, self.at), Segment::new(self.at, self.to)]
    }
}

impl Polisher<'_> {
    /// `corners` are those after `start`. The last is the goal, which stays.
    pub fn polish(&self, start: Vec2, mut corners: Vec<Vec2>) -> Vec<Vec2> {
        self.straighten(start, &mut corners);
        for _ in 0..PASSES {
            let mut any_moved = false;
            for index in 0..corners.len() - 1 {
                let slid = self.slide(Bend::of(start, &corners, index));
                any_moved |= std::mem::replace(&mut corners[index], slid) != slid;
            }
            if !any_moved {
                break;
            }
            self.straighten(start, &mut corners);
        }
        corners
    }

    fn straighten(&self, start: Vec2, corners: &mut Vec<Vec2>) {
        let mut index = 0;
        while index + 1 < corners.len() {
            let Bend { from, at, to } = Bend::of(start, corners, index);
            if (self.is_passable)(Segment::new(from, to))
                && self.terrain.is_no_dearer_straight([from, at, to], self.clearance, self.zone_costs)
            {
                corners.remove(index);
            } else {
                index += 1;
            }
        }
    }

    /// The best place found for a bend. It costs less there for the body's middle, and no more for its shoulders.
    fn slide(&self, mut bend: Bend) -> Vec2 {
        let Some(mut along) = self.border_direction(bend.at) else { return bend.at };
        let cost =
            |bend: Bend| bend.legs().map(|leg| self.terrain.cost_along(leg, self.zone_costs)).iter().sum::<f32>();
        let cost_for_body = |bend: Bend| {
            bend.legs().map(|leg| self.terrain.cost_for_body(leg, self.clearance, self.zone_costs)).iter().sum::<f32>()
        };
        let mut step = LONGEST_STEP;
        for _ in 0..MOST_STEPS {
            fuel::spend(FUEL_PER_STEP);
            let cost_to_beat = cost(bend) - LEAST_SAVING;
            let slid = |way: Vec2| Bend { at: bend.at + way * step, ..bend };
            let is_better = |&way: &Vec2| {
                cost(slid(way)) < cost_to_beat
                    && slid(way).legs().into_iter().all(self.is_passable)
                    && cost_for_body(slid(way)) <= cost_for_body(bend)
            };
            if let Some(way) = [along, -along].into_iter().find(is_better) {
                bend = slid(way);
                along = way;
            } else if step > SHORTEST_STEP {
                step /= 2.0;
            } else {
                break;
            }
        }
        bend.at
    }

    /// The way that the border nearest to a point runs; `None` if the point is on none.
    fn border_direction(&self, point: Vec2) -> Option<Vec2> {
        let reach = BORDER_CLEARANCES * self.clearance + SHORTEST_STEP;
        let sides =
            self.terrain.sides.around(point, reach).filter(|(_, zone)| self.zone_costs[*zone as usize].is_some());
        let near = sides.map(|(side, _)| side).filter(|side| side.distance_to(point) <= reach);
        near.min_by(|a, b| a.distance_to(point).total_cmp(&b.distance_to(point)))?.vector().try_normalize()
    }
}
