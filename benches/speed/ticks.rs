//! Timing each tick of a workload, in the unit D: one step of dodgy_2d on CROWD.

use std::sync::LazyLock;
use std::time::Instant;

use zaroff::Sim;

use crate::peers::Peer;
use crate::report::{Bar, ROUNDS, interleaved, row, seconds};
use crate::workshop::Run;
use crate::{Outcome, crowd};

/// The seconds of each tick of a workload, from the first after loading.
///
/// Every run of a workload does the same work in the same tick. So a tick's time is its median over the runs, which
/// leaves out the moments in which the machine did something else.
pub struct Ticks {
    each: Vec<f64>,
    /// What the worst of them was spent on.
    cause: String,
}

/// The seconds of D.
pub fn unit() -> Outcome<f64> {
    let peer = Peer::rust("dodgy")?;
    let [step] = interleaved(|| Ok([crowd::dodgy(&peer)?.seconds * crowd::COUNT as f64]))?;
    println!("D is {:.2} ms", step * 1e3);
    Ok(step)
}

fn clock() -> u64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_nanos() as u64
}

fn worst_of(each: &[f64]) -> usize {
    (0..each.len()).max_by(|&a, &b| each[a].total_cmp(&each[b])).unwrap_or_default()
}

/// Steps once, and names the phase and the script that took longest.
fn cause_of_tick(sim: &mut Sim) -> String {
    sim.inspector_mut().time_with(clock);
    sim.step();
    let timings = sim.inspector_mut().take_timings();
    let whole = timings.phases.iter().map(|phase| phase.nanoseconds).sum::<u64>().max(1);
    let share = |name: &str, nanoseconds: u64| format!("{}% {name}", 100 * nanoseconds / whole);
    let phase = timings.phases.iter().max_by_key(|phase| phase.nanoseconds);
    let phase = phase.map(|phase| share(&phase.name, phase.nanoseconds));
    let script = timings.scripts.first().map(|script| share(&script.definition, script.nanoseconds));
    phase.into_iter().chain(script).collect::<Vec<_>>().join(", ")
}

impl Ticks {
    /// `watch` sees every tick of one more run, which is not timed.
    pub fn measure(start: impl Fn() -> Outcome<Run>, count: usize, mut watch: impl FnMut(&mut Sim)) -> Outcome<Self> {
        let mut times = vec![Vec::new(); count];
        for _ in 0..ROUNDS {
            let mut run = start()?;
            for tick in &mut times {
                tick.push(seconds(|| run.sim.step()));
                run.sim.take_log();
            }
            run.require_no_errors()?;
        }
        let median = |mut tick: Vec<f64>| *tick.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1;
        let each: Vec<f64> = times.into_iter().map(median).collect();

        let worst = worst_of(&each);
        let mut run = start()?;
        let mut cause = String::new();
        for tick in 0..count {
            if tick == worst {
                cause = cause_of_tick(&mut run.sim);
            } else {
                run.sim.step();
            }
            watch(&mut run.sim);
        }
        Ok(Self { each, cause })
    }

    pub fn mean(&self) -> f64 {
        self.each.iter().sum::<f64>() / self.each.len() as f64
    }

    pub fn first(&self) -> f64 {
        self.each[0]
    }

    pub fn print_worst(&self, name: &str, unit: f64, bar: Bar) {
        let worst = worst_of(&self.each);
        let (longest, mean) = (self.each[worst], self.mean());
        let detail =
            format!("{:.2} ms at tick {} ({}); the mean is {:.3} D", longest * 1e3, worst + 1, self.cause, mean / unit);
        row(&format!("{name}, worst tick in D"), longest / unit, bar, &detail);
    }
}
