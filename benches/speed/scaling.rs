//! How time and memory grow with agents, threads and the level.

use std::process::Command;

use crate::report::{Bar, both, interleaved, medians, row, seconds};
use crate::workshop::Run;
use crate::{Outcome, minds};

/// The flag with which the benchmark runs itself, to measure memory in a process that has done nothing else.
pub const ALONE: &str = "--alone";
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

/// Runs MINDS, given the room, the count and the ticks. Prints the seconds to the end of the first 20 ticks, by when
/// everything has been built, and then its resident and its peak kilobytes.
pub fn alone(arguments: &[String]) -> Outcome {
    let numbers = arguments.iter().map(|word| word.parse()).collect::<Result<Vec<usize>, _>>()?;
    let mut run = Err("not started".into());
    let loading = seconds(|| {
        run = minds::start(numbers[0], numbers[1], 4, 1).and_then(|mut run| run.time(20, |_| {}).map(|_| run));
    });
    let mut run = run?;
    run.time(numbers[2], |_| {})?;
    let status = std::fs::read_to_string("/proc/self/status")?;
    let field = |name| status.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().next());
    println!("{loading} {} {}", field("VmRSS:").unwrap_or_default(), field("VmHWM:").unwrap_or_default());
    Ok(())
}

pub fn memory() -> Outcome {
    let measure = |numbers: [usize; 3]| -> Outcome<Vec<f64>> {
        let mut command = Command::new(std::env::current_exe()?);
        // Otherwise what was freed after loading stays resident for a while, and the agents would seem to take none.
        command.env("MIMALLOC_PURGE_DELAY", "0");
        let output = command.arg(ALONE).args(numbers.map(|it| it.to_string())).output()?;
        let figures =
            String::from_utf8(output.stdout)?.split_whitespace().map(str::parse).collect::<Result<Vec<_>, _>>()?;
        if figures.len() == 3 { Ok(figures) } else { Err(String::from_utf8(output.stderr)?.into()) }
    };
    let medians: [f64; 6] = interleaved(|| {
        Ok([measure([1000, 5, 1])?, measure([10_000, 5, 1])?].concat().try_into().expect("each has three"))
    })?;
    let ((small, large), bare, peopled) =
        (medians.split_at(3), measure([5, 5, 1])?, measure([10_000, 10_000, 12_000])?);
    let level = format!("and {:.1} KB for its share of the level", (large[1] - bare[1]) / 10_000.0);
    row("MINDS, KB for an agent after 10 minutes", (peopled[1] - large[1]) / 9995.0, Bar::AtMost(8.0), &level);
    let times = format!("{:.2} s against {:.2}", large[0], small[0]);
    row("A level ten times the size, time to load", large[0] / small[0], Bar::AtMost(10.0), &times);
    let sizes = format!("{:.0} MB against {:.0}", large[2] / 1024.0, small[2] / 1024.0);
    row("A level ten times the size, peak memory", large[2] / small[2], Bar::AtMost(10.0), &sizes);
    Ok(())
}
