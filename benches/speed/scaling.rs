//! How time and memory grow with agents, threads and the level.

use crate::memory::{measure_alone, print_footprint};
use crate::report::{Bar, both, interleaved, medians, row, seconds};
use crate::workshop::Run;
use crate::{Outcome, minds};

/// Many short turns, since a shared machine's speed changes from one second to the next.
const ROUNDS: usize = 15;

/// Each round times the next `ticks` of every run, after as many that are not timed.
pub fn compare(name: &str, start: fn(usize, usize) -> Outcome<Run>, ticks: usize) -> Outcome {
    let mut runs = [start(10_000, 1)?, start(100_000, 1)?, start(100_000, 2)?];
    let mut twins = [start(100_000, 1)?, start(100_000, 1)?];
    let mut round = || -> Outcome<[f64; 4]> {
        let [small, large, shared] = runs.each_mut().map(|run| run.time(ticks, |_| {}));
        Ok([small?, large?, shared?, side_by_side(&mut twins, ticks)?])
    };
    round()?;
    let [small, large, shared, apart] = medians(ROUNDS, round)?;
    row(
        &format!("{name}, cost of an agent at 100,000 over 10,000"),
        large / small,
        Bar::AtMost(1.5),
        &both(large, small),
    );
    row(&format!("{name} at 100,000, two threads over one"), large / shared, Bar::AtLeast(1.6), &both(shared, large));
    row(&format!("{name} at 100,000, two separate runs over one"), large / apart, Bar::None, &both(apart, large));
    Ok(())
}

/// The seconds for each agent's step, of runs that share nothing but the machine: what its second core is worth.
fn side_by_side(runs: &mut [Run; 2], ticks: usize) -> Outcome<f64> {
    let [first, second] = std::thread::scope(|scope| {
        let turns =
            runs.each_mut().map(|run| scope.spawn(move || run.time(ticks, |_| {}).map_err(|it| it.to_string())));
        turns.map(|turn| turn.join().expect("a run does not panic"))
    });
    Ok(1.0 / (1.0 / first? + 1.0 / second?))
}

/// Runs MINDS in a level with `room` for so many, and prints its footprint. Loading counts up to the end of the first
/// 20 ticks, by when everything has been built.
pub fn minds_alone(room: usize, count: usize, ticks: usize) -> Outcome {
    let mut run = Err("not started".into());
    let loading =
        seconds(|| run = minds::start(room, count, 4, 1).and_then(|mut run| run.time(20, |_| {}).map(|_| run)));
    let mut run = run?;
    run.time(ticks, |_| {})?;
    print_footprint(loading)
}

pub fn memory() -> Outcome {
    let [small_loading, small_peak, large_loading, large_peak, large_resident] = interleaved(|| {
        let small = measure_alone("minds", &[1000, 5, 1])?;
        let large = measure_alone("minds", &[10_000, 5, 1])?;
        Ok([small.loading_seconds, small.peak, large.loading_seconds, large.peak, large.resident])
    })?;
    let bare = measure_alone("minds", &[5, 5, 1])?;
    let peopled = measure_alone("minds", &[10_000, 10_000, 12_000])?;
    let level = format!("and {:.1} KB for its share of the level", (large_resident - bare.resident) / 10_000.0);
    row(
        "MINDS, KB for an agent after 10 minutes",
        (peopled.resident - large_resident) / 9995.0,
        Bar::AtMost(8.0),
        &level,
    );
    let times = format!("{large_loading:.2} s against {small_loading:.2}");
    row("A level ten times the size, time to load", large_loading / small_loading, Bar::AtMost(10.0), &times);
    let sizes = format!("{:.0} MB against {:.0}", large_peak / 1024.0, small_peak / 1024.0);
    row("A level ten times the size, peak memory", large_peak / small_peak, Bar::AtMost(10.0), &sizes);
    Ok(())
}
