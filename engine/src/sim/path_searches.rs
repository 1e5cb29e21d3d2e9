//! Starting searches for the agents that wait, and sharing one tick's work among them.

use glam::Vec2;

use crate::base::fuel;
use crate::nav::{Navigator, SharedSearch, goal_tolerance};
use crate::world::{PathLeg, PathRequest, PathStage, SearchGoal, SearchRecord, Serial, World};

/// So many requests for one goal are cheaper to serve by one search that spreads evenly than by one for each.
const LEAST_SHARERS: usize = 4;
/// Goals that are within this many metres count as one. A target may have moved so far between two agents' thinks.
const SAME_GOAL_METRES: f64 = 2.0;
/// No search is begun while so many are under way, since each holds memory and slows the others.
const MOST_UNDER_WAY: usize = 6;
/// A search is given at least this much fuel at a time.
const LEAST_SLICE: usize = 10_000;
/// What beginning a search costs, and what looking whether it has got to an agent costs besides the sweep.
const BEGINNING_FUEL: usize = 1000;
const READING_FUEL: usize = 100;
/// An agent that a search has not got near to looks again when the frontier is this share, and this many metres, further.
const LATER_SHARE: f64 = 0.1;
const LATER_METRES: f64 = 2.0;

pub struct Searches<'a, 'r> {
    pub world: &'a World,
    pub navigator: &'a Navigator,
    /// In the order in which they are served.
    pub requests: &'a mut [&'r mut PathRequest],
    pub records: &'a mut Vec<SearchRecord>,
    /// One for each of the `records`.
    pub searches: &'a mut Vec<SharedSearch>,
    pub last_serial: &'a mut Serial,
}

impl Searches<'_, '_> {
    /// Each search gets half of what is left, so a long one cannot keep short ones waiting. The oldest gets the rest.
    pub fn serve(mut self, mut work: usize) {
        let mut under_way = Vec::new();
        for at in 0..self.requests.len() {
            if self.requests[at].stage == PathStage::Queued && self.requests[at].is_unlimited() {
                self.requests[at].stage = PathStage::Ready { work: u64::MAX };
            }
            if work == 0 {
                continue;
            }
            if self.requests[at].stage == PathStage::Queued && !self.join_search(at) && under_way.len() < MOST_UNDER_WAY
            {
                self.begin_search(at);
                work = work.saturating_sub(BEGINNING_FUEL);
            }
            let Some(index) = self.search_of(at).filter(|index| !under_way.contains(index)) else { continue };
            work = work.saturating_sub(self.advance(index, (work / 2).max(LEAST_SLICE)));
            if self.waiting_for(index).next().is_some() {
                under_way.push(index);
            }
        }
        for index in under_way {
            work = work.saturating_sub(self.advance(index, work));
        }
    }

    /// The index of the search that a request waits for. If there is none, as in a damaged save, it asks again.
    fn search_of(&mut self, at: usize) -> Option<usize> {
        let request = &mut self.requests[at];
        let PathStage::Searching { .. } = request.stage else { return None };
        let index = self.records.iter().position(|record| Some(&record.serial) == request.searches.last());
        if index.is_none() {
            request.stage = PathStage::Queued;
        }
        index
    }

    /// The positions of the requests that wait for a search.
    fn waiting_for(&self, index: usize) -> impl Iterator<Item = usize> {
        let serial = self.records[index].serial;
        (0..self.requests.len()).filter(move |&at| {
            let request = &self.requests[at];
            matches!(request.stage, PathStage::Searching { .. }) && request.searches.last() == Some(&serial)
        })
    }

    /// Has a request wait for a search that spreads from its goal already, if there is one.
    fn join_search(&mut self, at: usize) -> bool {
        let request = &mut self.requests[at];
        let Some(leg) = &request.leg else { return false };
        let is_of_use = |(record, search): &(&SearchRecord, &SharedSearch)| {
            let furthest = f64::from(self.world.space().size.element_sum());
            let tolerance = goal_tolerance(search.progress.frontier.min(furthest));
            record.aim.is_none() && is_near(&record.goal, leg, tolerance) && !request.searches.contains(&record.serial)
        };
        let found = self.records.iter().zip(self.searches.iter()).rfind(is_of_use);
        found.inspect(|(_, search)| wait_for(request, search)).is_some()
    }

    fn begin_search(&mut self, at: usize) {
        let Some(leg) = self.requests[at].leg.clone() else { return };
        let is_sharer = |request: &PathRequest| {
            request.stage == PathStage::Queued
                && !request.is_unlimited()
                && request.leg.as_ref().is_some_and(|theirs| is_near(&leg.goal, theirs, 0.0))
        };
        let mut sharers: Vec<usize> =
            (at..self.requests.len()).filter(|&other| is_sharer(self.requests[other])).collect();
        let mut aim: Option<Vec2> = None;
        if sharers.len() < LEAST_SHARERS {
            sharers = vec![at];
            aim = Some(leg.start);
        }
        let last_wanted = self.world.state.tick;
        let record = SearchRecord { serial: self.last_serial.advance(), goal: leg.goal, aim, steps: 0, last_wanted };
        let search = self.navigator.shared_search(self.world, &record, None);
        for sharer in sharers {
            wait_for(self.requests[sharer], &search);
        }
        self.records.push(record);
        self.searches.push(search);
    }

    /// Carries a search on until nobody waits for it, or about `work` has been done. Returns what has.
    fn advance(&mut self, index: usize, work: usize) -> usize {
        let mut waiting: Vec<usize> = self.waiting_for(index).collect();
        let is_aimed = self.records[index].aim.is_some();
        let search = &mut self.searches[index];
        let mut spent = 0;
        while spent < work && !waiting.is_empty() {
            let due_at = |&at: &usize| match self.requests[at].stage {
                PathStage::Searching { due } if !is_aimed => due,
                _ => f64::INFINITY,
            };
            let first = (0..waiting.len()).min_by(|&a, &b| due_at(&waiting[a]).total_cmp(&due_at(&waiting[b])));
            let first = first.expect("somebody is waiting");
            let due = due_at(&waiting[first]);
            let before = search.progress.work;
            search.advance(|progress| progress.frontier >= due || progress.work - before >= work - spent);
            spent += search.progress.work - before;
            if search.progress.is_over || search.progress.frontier >= due {
                let request = &mut self.requests[waiting[first]];
                spent += READING_FUEL + fuel::measure(|| look_for_path(request, search)).1;
                if !matches!(request.stage, PathStage::Searching { .. }) {
                    waiting.remove(first);
                }
            }
        }
        self.records[index].steps = search.progress.steps;
        spent
    }
}

fn is_near(goal: &SearchGoal, leg: &PathLeg, more_metres: f64) -> bool {
    f64::from(goal.position.distance(leg.goal.position)) <= SAME_GOAL_METRES + more_metres && goal.is_like(&leg.goal)
}

fn wait_for(request: &mut PathRequest, search: &SharedSearch) {
    let straight = request.leg.as_ref().map_or(0.0, |leg| leg.start.distance(search.goal.position));
    request.searches.push(search.serial);
    request.stage = PathStage::Searching { due: f64::from(straight) * search.cheapest_ground() };
}

/// Makes a request ready if its search has got far enough. Otherwise it says when to look again.
fn look_for_path(request: &mut PathRequest, search: &SharedSearch) {
    let progress = search.progress;
    let (reading, work) = fuel::measure(|| request.leg.as_ref().and_then(|leg| search.read(leg.start)));
    request.stage = match (reading, &request.leg) {
        (Some(reading), Some(leg)) if reading.is_cheapest || progress.is_over => {
            if is_near(&search.goal, leg, goal_tolerance(reading.cost)) {
                PathStage::Ready { work: (work + search.work_of_taking(reading)) as u64 }
            } else {
                PathStage::Queued
            }
        }
        _ if progress.is_over => {
            request.leg = None;
            PathStage::Ready { work: u64::MAX }
        }
        (Some(reading), _) => PathStage::Searching { due: reading.cost },
        (None, _) => PathStage::Searching { due: progress.frontier * (1.0 + LATER_SHARE) + LATER_METRES },
    };
}
