//! Sending walkers somewhere, and learning how each trip ended.

use zaroff::{Sim, Vec2};

use crate::pack::{Drive, Pack};
use crate::passages::TRIP;

pub struct Trips {
    /// In the order in which they came.
    pub endings: Vec<Ending>,
    pub walkers: usize,
    /// As it was when the last trip ended.
    pub sim: Sim,
}

#[derive(Debug)]
pub struct Ending {
    /// The agent's id.
    pub walker: usize,
    /// Such as `done arrived` or `failed no path`.
    pub words: String,
    pub seconds: f64,
    /// Where it was as the activity ended, which is a tick before its caller learns of that.
    pub position: Vec2,
    pub radius: f32,
}

/// A group of one that runs `trip`. More settings may follow it.
pub fn walker(name: &str, from: [f32; 2], to: [f32; 2], gait: &str) -> String {
    format!("[groups.{name}]\nat = [{from:?}]\ngait = '{gait}'\nrun = 'trip'\nargs.target = {to:?}\n")
}

impl Trips {
    pub fn of(scenario: &str) -> Self {
        Self::of_pack(&Pack::new(scenario).script("trip", TRIP))
    }

    /// Trips by another activity than `go_to`. `call` is the start of the call, such as `"go_to", nearest = true`.
    pub fn by(call: &str, scenario: &str) -> Self {
        Self::of_pack(&Pack::new(scenario).script("trip", &TRIP.replace("\"go_to\"", call)))
    }

    /// Runs until every agent that runs `trip` has ended it, or the scenario's `duration` is over.
    pub fn of_pack(pack: &Pack) -> Self {
        let mut sim = pack.sim();
        let walkers = sim.poses().filter(|pose| sim.activity(pose.id).starts_with("trip")).count();
        let mut endings = Vec::new();
        let mut last_positions: Vec<Vec2> = sim.poses().map(|pose| pose.position).collect();
        while endings.len() < walkers && sim.tick() < sim.last_tick() {
            let positions = std::mem::replace(&mut last_positions, sim.poses().map(|pose| pose.position).collect());
            for line in sim.run(1) {
                let (id, words) = line.split_once(' ').unwrap();
                let walker: usize = id.parse().unwrap();
                let position = positions[walker - 1];
                let radius = sim.poses().nth(walker - 1).unwrap().radius;
                endings.push(Ending { walker, words: words.into(), seconds: sim.time(), position, radius });
            }
        }
        Self { endings, walkers, sim }
    }

    #[track_caller]
    pub fn assert_all_end_within(&self, words: &str, seconds: f64, case: &str) {
        let unlike: Vec<_> = self.endings.iter().filter(|it| it.words != words || it.seconds >= seconds).collect();
        assert!(unlike.is_empty(), "{case}: {unlike:?}");
        assert!(self.walkers > 0 && self.endings.len() == self.walkers, "{case}: {} ended", self.endings.len());
    }

    #[track_caller]
    pub fn assert_all_arrive_within(&self, seconds: f64, case: &str) {
        self.assert_all_end_within("done arrived", seconds, case);
    }
}
