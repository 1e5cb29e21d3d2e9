//! CROWD: a square of walkers, each bound for its mirror image, so that the two halves pass through each other.

use zaroff::Vec2;

use crate::Outcome;
use crate::peers::Peer;
use crate::report::{Bar, both, interleaved, require, row};
use crate::workshop::{Run, close_pairs, draws};

pub const COUNT: usize = 10_000;
const STEPS: usize = 300;
const LAST_STEP: usize = 2500;

struct Square {
    /// Metres from wall to wall.
    side: f32,
    /// Where each walker starts.
    starts: Vec<[f32; 2]>,
}

/// What dodgy_2d made of the workload.
pub struct DodgyResult {
    /// For one agent's step.
    pub seconds: f64,
    /// The mean distance that its walkers had left to go.
    distance_left: f64,
}

fn square_of_walkers(count: usize) -> Square {
    let columns = (count as f64).sqrt().ceil() as usize;
    let pitch = std::f32::consts::SQRT_2;
    let mut draw = draws();
    let start = |i: usize| [i % columns, i / columns].map(|n| 10.0 + (n as f32 + 0.5) * pitch + 0.6 * (draw() - 0.5));
    Square { side: columns as f32 * pitch + 20.0, starts: (0..count).map(start).collect() }
}

pub fn start(gait: &str, count: usize, threads: usize) -> Outcome<Run> {
    let Square { side, starts } = square_of_walkers(count);
    let scenario = format!(
        "tick_rate = 10\n[world]\nsize = [{side}, {side}]\n[groups.walkers]\nrun = 'cross'\ngait = '{gait}'
        radius = 0.2\nspeed = 1.2\nat = {starts:?}"
    );
    Run::new(&[("crowd.toml", scenario)], threads)
}

pub fn dodgy(peer: &Peer) -> Outcome<DodgyResult> {
    let Square { side, starts } = square_of_walkers(COUNT);
    let (seconds, evidence) = peer.run([&side, &STEPS], starts.as_flattened())?;
    Ok(DodgyResult { seconds: seconds / (COUNT * STEPS) as f64, distance_left: evidence[0] })
}

/// Prints how well the crowd gets across, and returns the mean distance left after the steps that are timed.
fn quality() -> Outcome<f64> {
    let Square { side, starts } = square_of_walkers(COUNT);
    let mut run = start("forces", COUNT, 1)?;
    let mut arrivals = vec![None; COUNT];
    let mut deepest = 0f32;
    let mut left = 0.0;
    while arrivals.contains(&None) && run.sim.tick() < LAST_STEP as u64 {
        run.time(1, |sim| {
            close_pairs(sim, 0.4, false, |distance| deepest = deepest.max(0.4 - distance));
            for ((pose, [x, y]), arrival) in sim.poses().zip(&starts).zip(&mut arrivals) {
                let distance = pose.position.distance(Vec2::new(side - x, *y));
                *arrival = arrival.or((distance <= 0.5).then_some(sim.tick()));
                if sim.tick() == STEPS as u64 {
                    left += f64::from(distance) / COUNT as f64;
                }
            }
        })?;
    }
    let mut steps: Vec<u64> = arrivals.into_iter().flatten().collect();
    steps.sort_unstable();
    let most = steps.get(COUNT * 95 / 100 - 1).map_or(f64::INFINITY, |&step| step as f64);
    row("CROWD, deepest overlap in cm", f64::from(deepest) * 100.0, Bar::AtMost(7.0), "");
    let last = format!("the last at step {}", steps.last().unwrap_or(&0));
    row("CROWD, percent arrived", 100.0 * steps.len() as f64 / COUNT as f64, Bar::AtLeast(100.0), &last);
    row("CROWD, step when 95% had arrived", most, Bar::AtMost(1270.0), "");
    Ok(left)
}

pub fn compare() -> Outcome {
    let peer = Peer::rust("dodgy")?;
    let mut their_left = 0.0;
    let [forces, theirs, steps] = interleaved(|| {
        let ours = |gait| start(gait, COUNT, 1)?.time(STEPS, |_| {});
        let forces = ours("forces")?;
        let theirs = dodgy(&peer)?;
        their_left = theirs.distance_left;
        let steps = ours("steps")?;
        Ok([forces, theirs.seconds, steps])
    })?;
    let left = quality()?;
    let detail = format!("{}; {left:.1} m left to go against {their_left:.1}", both(forces, theirs));
    row("CROWD with go_to, times dodgy_2d", theirs / forces, Bar::AtLeast(1.8), &detail);
    row("CROWD, cost of steps over forces", steps / forces, Bar::None, &both(steps, forces));
    require((left / their_left - 1.0).abs() < 0.15, detail)
}
