//! The cheapest way from one location to another, by any links.
//!
//! It is A* over the links. A walk between two of them is taken to be straight until it is the best in hand, and only
//! then is its path searched for. So links that lead the wrong way cost next to nothing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::navigator::Navigator;
use super::path::Path;
use super::path_query::PathQuery;
use super::route::RouteQuery;
use crate::base::{FloorId, Location, fuel};
use crate::world::{Group, Passage, World};

/// The speed by which links are weighed for nobody in particular, in metres a second. It is that of a default body.
const USUAL_SPEED: f32 = 1.4;

#[derive(Clone, Copy)]
pub struct Trip<'a> {
    /// Its `from` and `to` are the ends of the whole trip, and its `slack` is for those alone.
    pub path: PathQuery<'a>,
    pub from_floor: FloorId,
    pub to_floor: FloorId,
    /// Whose trip it is. With none, it takes only links that are open to all.
    pub group: Option<&'a Group>,
    /// Whether a trip to a goal that cannot be reached ends as near to it as it can, on the goal's floor.
    pub nearest: bool,
}

#[derive(Default)]
pub struct Itinerary {
    /// In order. Each is a walk to a link, and that link.
    pub stages: Vec<Stage>,
    /// The walk from the last link, or from the start.
    pub last_walk: Option<Path>,
}

pub struct Stage {
    pub walk: Path,
    pub passage: Passage,
}

impl Itinerary {
    /// In metres.
    pub fn length(&self, world: &World) -> f64 {
        let stages =
            self.stages.iter().map(|stage| stage.walk.length + f64::from(world.link(stage.passage.link).length));
        stages.sum::<f64>() + self.last_walk.as_ref().map_or(0.0, |walk| walk.length)
    }
}

/// The start, or the far end of a link, once the cheapest way to it is known.
struct Stop {
    at: Location,
    cost: f64,
    /// The index of the stop before, and the stage from there.
    reached_by: Option<(usize, Stage)>,
}

/// A walk from a stop to a link or to the goal, which has not yet been taken.
struct Candidate {
    stop: usize,
    /// The index of the passage; `None` for the goal.
    passage: Option<usize>,
    /// `None` until it has been searched for.
    walk: Option<Path>,
}

struct TripSearch<'a> {
    navigator: &'a Navigator,
    world: &'a World,
    trip: &'a Trip<'a>,
    passages: Vec<Passage>,
    /// By passage: the least that it and the rest of the trip could cost. It is infinite once the passage is taken.
    least_onward: Vec<f64>,
    /// By floor: the least that a metre costs.
    cheapest_ground: Vec<f32>,
    stops: Vec<Stop>,
    candidates: Vec<Candidate>,
    /// The bits of the least that a trip by way of a candidate could cost, which sort as the cost does, and its index.
    open: BinaryHeap<Reverse<(u64, usize)>>,
}

impl Navigator {
    pub fn find_itinerary(&self, world: &World, trip: &Trip) -> Option<Itinerary> {
        self.search_trip(
            world,
            trip,
            world.passages().filter(|&passage| world.is_open_to(passage, trip.group)).collect(),
        )
    }

    /// The first passage that is not open to a trip, of those that it would take if all were.
    pub fn find_shut_passage(&self, world: &World, trip: &Trip) -> Option<Passage> {
        let passages = world.passages().filter(|passage| world.link(passage.link).present).collect();
        let stages = self.search_trip(world, trip, passages)?.stages;
        stages.into_iter().map(|stage| stage.passage).find(|&passage| !world.is_open_to(passage, trip.group))
    }

    fn search_trip(&self, world: &World, trip: &Trip, passages: Vec<Passage>) -> Option<Itinerary> {
        fuel::spend(passages.len() * passages.len());
        let cheapest_on = |floor| {
            let costs = world.floor(floor).level.terrain.costs_for(trip.path.costs).unwrap_or_default();
            costs.into_iter().flatten().fold(1.0, f32::min)
        };
        let mut search = TripSearch {
            navigator: self,
            world,
            trip,
            passages,
            least_onward: Vec::new(),
            cheapest_ground: world.level.floor_ids().map(cheapest_on).collect(),
            stops: Vec::new(),
            candidates: Vec::new(),
            open: BinaryHeap::new(),
        };
        search.find_least_onward();
        search.run()
    }
}

impl TripSearch<'_> {
    fn goal(&self) -> Location {
        self.trip.to_floor.point(self.trip.path.to)
    }

    fn link_cost(&self, passage: Passage) -> f64 {
        self.world.link(passage.link).cost(self.trip.group.map_or(USUAL_SPEED, |group| group.speed)).into()
    }

    /// The least that a walk could cost. It is infinite between floors.
    fn least_walk(&self, from: Location, to: Location) -> f64 {
        if from.floor != to.floor {
            return f64::INFINITY;
        }
        (self.world.space().distance(from.position, to.position) * self.cheapest_ground[from.floor.index()]).into()
    }

    /// Dijkstra's method, back from the goal, as if there were no walls.
    fn find_least_onward(&mut self) {
        let by_way_of = |passage: Passage, next: Location, onward: f64| {
            self.link_cost(passage) + self.least_walk(self.world.exit_of(passage), next) + onward
        };
        let mut least: Vec<f64> = self.passages.iter().map(|&passage| by_way_of(passage, self.goal(), 0.0)).collect();
        let mut unsettled: Vec<usize> = (0..least.len()).collect();
        while let Some(at) = (0..unsettled.len()).min_by(|&a, &b| least[unsettled[a]].total_cmp(&least[unsettled[b]])) {
            let settled = unsettled.remove(at);
            let entry = self.world.entry_of(self.passages[settled]);
            for &other in &unsettled {
                least[other] = least[other].min(by_way_of(self.passages[other], entry, least[settled]));
            }
        }
        self.least_onward = least;
    }

    fn run(mut self) -> Option<Itinerary> {
        self.add_stop(Stop { at: self.trip.from_floor.point(self.trip.path.from), cost: 0.0, reached_by: None });
        while let Some(Reverse((_, index))) = self.open.pop() {
            let Candidate { stop, passage, .. } = self.candidates[index];
            if passage.is_some_and(|passage| self.least_onward[passage].is_infinite()) {
                continue;
            }
            match (self.candidates[index].walk.take(), passage) {
                (None, _) => self.search_walk(index),
                (Some(walk), None) => return Some(self.itinerary_to(stop, walk)),
                (Some(walk), Some(taken)) => {
                    self.least_onward[taken] = f64::INFINITY;
                    let passage = self.passages[taken];
                    let cost = self.stops[stop].cost + walk.cost + self.link_cost(passage);
                    let reached_by = Some((stop, Stage { walk, passage }));
                    self.add_stop(Stop { at: self.world.exit_of(passage), cost, reached_by });
                }
            }
        }
        let (stop, walk) = self.trip.nearest.then(|| self.walk_that_gets_nearest()).flatten()?;
        Some(self.itinerary_to(stop, walk))
    }

    /// Where a candidate's walk ends, and the least that the trip could cost from there.
    fn end_of(&self, passage: Option<usize>) -> (Location, f64) {
        passage
            .map_or((self.goal(), 0.0), |index| (self.world.entry_of(self.passages[index]), self.least_onward[index]))
    }

    fn add_stop(&mut self, stop: Stop) {
        for passage in std::iter::once(None).chain((0..self.passages.len()).map(Some)) {
            let (end, onward) = self.end_of(passage);
            let estimate = stop.cost + self.least_walk(stop.at, end) + onward;
            if estimate.is_finite() {
                self.open.push(Reverse((estimate.to_bits(), self.candidates.len())));
                self.candidates.push(Candidate { stop: self.stops.len(), passage, walk: None });
            }
        }
        self.stops.push(stop);
    }

    fn search_walk(&mut self, index: usize) {
        let Candidate { stop, passage, .. } = self.candidates[index];
        let Stop { at, cost, .. } = self.stops[stop];
        let (end, onward) = self.end_of(passage);
        let slack = if passage.is_none() { self.trip.path.slack } else { 0.0 };
        let query = PathQuery { from: at.position, to: end.position, slack, ..self.trip.path };
        if let Some(walk) = self.navigator.find_path(self.world.floor(at.floor), &query) {
            self.open.push(Reverse(((cost + walk.cost + onward).to_bits(), index)));
            self.candidates[index].walk = Some(walk);
        }
    }

    /// Of the stops on the goal's floor, the cheapest of those from which a walk gets nearest to the goal, and that walk.
    fn walk_that_gets_nearest(&self) -> Option<(usize, Path)> {
        /// Metres nearer that are not worth another link.
        const NEGLIGIBLE: f32 = 0.01;
        let floor = self.world.floor(self.trip.to_floor);
        let mut best = None;
        let mut least_gap = f32::INFINITY;
        for (index, stop) in self.stops.iter().enumerate().filter(|(_, stop)| stop.at.floor == floor.id()) {
            let path = PathQuery { from: stop.at.position, ..self.trip.path };
            let route = self.navigator.find_route(floor, &RouteQuery { path, bodies: None, jam: None, nearest: true });
            let Some(walk) = route.map(|route| route.path) else { continue };
            let gap = self.world.space().distance(walk.points.last().copied().unwrap_or(path.from), path.to);
            if gap + NEGLIGIBLE < least_gap {
                least_gap = gap;
                best = Some((index, walk));
            }
        }
        best
    }

    fn itinerary_to(&mut self, mut stop: usize, last_walk: Path) -> Itinerary {
        let mut stages = Vec::new();
        while let Some((before, stage)) = self.stops[stop].reached_by.take() {
            stages.push(stage);
            stop = before;
        }
        stages.reverse();
        Itinerary { stages, last_walk: Some(last_walk) }
    }
}
