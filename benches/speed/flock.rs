//! FLOCK: birds on a torus, each steering by some thirty neighbours.

use zaroff::{AgentId, Vec2};

use crate::Outcome;
use crate::peers::Peer;
use crate::report::{Bar, both, interleaved, medians, require, row};
use crate::workshop::{Run, close_pairs, draws};

const COUNT: usize = 10_000;
const STEPS: usize = 100;

struct Torus {
    side: f32,
    /// `x y vx vy` for each bird, which is how the peers read them.
    birds: Vec<[f32; 4]>,
}

#[derive(Clone, Copy)]
struct Rocks {
    count: usize,
    radius: f32,
}

const NO_ROCKS: Rocks = Rocks { count: 0, radius: 0.0 };

impl Rocks {
    /// Tables of a scenario, for rocks that are spread evenly in rows.
    fn as_walls(self, side: f32) -> String {
        let columns = self.count.isqrt();
        let wall = |rock: usize| {
            let [x, y] = [rock % columns, rock / columns].map(|index| (index as f32 + 0.5) * side / columns as f32);
            format!("[walls.rock_{rock}]\ncircle = [{x}, {y}, {}]\n", self.radius)
        };
        (0..self.count).map(wall).collect()
    }
}

fn torus_of_birds(count: usize) -> Torus {
    let side = 150.0 * (count as f32 / 400.0).sqrt();
    let mut draw = draws();
    let birds = (0..count).map(|_| [draw() * side, draw() * side, 2.0 * draw() - 1.0, 2.0 * draw() - 1.0]).collect();
    Torus { side, birds }
}

/// `rule` is one of those in `scripts/birds.lua`.
pub fn start(rule: &str, count: usize, threads: usize) -> Outcome<Run> {
    start_among(NO_ROCKS, rule, count, threads)
}

fn start_among(rocks: Rocks, rule: &str, count: usize, threads: usize) -> Outcome<Run> {
    let Torus { side, birds } = torus_of_birds(count);
    let scenario = format!(
        "tick_rate = 1\n[world]\nsize = [{side}, {side}]\nwrap = true\n[groups.birds]\ncount = {count}\nrun = 'birds.{rule}'
        solid = false\nspeed = 1\nmin_speed = 1\nsight.range = 15\n{}",
        rocks.as_walls(side)
    );
    let mut run = Run::new(&[("flock.toml", scenario)], threads)?;
    // Holding a body at two points in turn gives it both a position and a velocity.
    let ids: Vec<AgentId> = run.sim.poses().map(|pose| pose.id).collect();
    for back in [1.0, 0.0] {
        for (&id, &[x, y, vx, vy]) in ids.iter().zip(&birds) {
            run.sim.place(id, Vec2::new(x - back * vx, y - back * vy), 0.0)?;
        }
        run.sim.step();
    }
    for id in ids {
        run.sim.release(id);
    }
    Ok(run)
}

/// The mean number of neighbours that a bird had as it stepped.
fn neighbors(rule: &str) -> Outcome<f64> {
    let mut run = start(rule, COUNT, 1)?;
    let mut pairs = 0u64;
    close_pairs(&run.sim, 15.0, true, |_| pairs += 1);
    run.time(STEPS - 1, |sim| close_pairs(sim, 15.0, true, |_| pairs += 1))?;
    Ok(2.0 * pairs as f64 / (COUNT * STEPS) as f64)
}

/// What a peer made of the workload.
#[derive(Clone, Copy, Default)]
struct PeerResult {
    /// For one bird's step.
    seconds: f64,
    neighbors: f64,
}

fn run_peer(peer: &Peer) -> Outcome<PeerResult> {
    let Torus { side, birds } = torus_of_birds(COUNT);
    let (seconds, evidence) = peer.run([&side, &STEPS], birds.as_flattened())?;
    Ok(PeerResult { seconds: seconds / (COUNT * STEPS) as f64, neighbors: evidence[0] })
}

fn time(rocks: Rocks, rule: &str) -> Outcome<f64> {
    start_among(rocks, rule, COUNT, 1)?.time(STEPS, |_| {})
}

/// Prints a ratio, provided that the birds had as many neighbours as the peer's, to within a share.
fn row_of(what: &str, rule: &str, ours: f64, theirs: PeerResult, within: f64, bar: Bar) -> Outcome {
    let count = neighbors(rule)?;
    let detail = format!("{}; {count:.2} neighbours against {:.2}", both(ours, theirs.seconds), theirs.neighbors);
    require((count / theirs.neighbors - 1.0).abs() < within, format!("{what}: {detail}"))?;
    row(what, theirs.seconds / ours, bar, &detail);
    Ok(())
}

pub fn compare() -> Outcome {
    let krabmaga = Peer::rust("krabmaga")?;
    let mut theirs = PeerResult::default();
    let [default, seconds, linear, summed] = interleaved(|| {
        let default = time(NO_ROCKS, "default")?;
        theirs = run_peer(&krabmaga)?;
        Ok([default, theirs.seconds, time(NO_ROCKS, "linear")?, time(NO_ROCKS, "summed")?])
    })?;
    let theirs = PeerResult { seconds, ..theirs };
    // It is another rule than the peer's, so its birds gather differently.
    row_of("FLOCK with the default agent:flock, times krABMaga", "default", default, theirs, 0.1, Bar::AtLeast(6.0))?;
    row_of("FLOCK with a linear agent:flock, times krABMaga", "linear", linear, theirs, 0.005, Bar::AtLeast(6.0))?;
    row_of("FLOCK in Lua with agent:crowd, times krABMaga", "summed", summed, theirs, 0.005, Bar::None)
}

pub fn compare_scripts() -> Outcome {
    let yuka = Peer::yuka()?;
    let mut theirs = PeerResult::default();
    let [plain, seconds, summed] = interleaved(|| {
        let plain = time(NO_ROCKS, "plain")?;
        theirs = run_peer(&yuka)?;
        Ok([plain, theirs.seconds, time(NO_ROCKS, "summed")?])
    })?;
    // Yuka moves each bird before the next one looks, so its flock drifts. Ours must keep to krABMaga's.
    let neighbors = run_peer(&Peer::rust("krabmaga")?)?.neighbors;
    let complaint = format!("the peers' birds had {:.2} and {neighbors:.2} neighbours", theirs.neighbors);
    require((theirs.neighbors / neighbors - 1.0).abs() < 0.05, complaint)?;
    let theirs = PeerResult { seconds, neighbors };
    row_of("FLOCK in plain Lua, times Yuka", "plain", plain, theirs, 0.005, Bar::AtLeast(2.0))?;
    row_of("FLOCK in Lua with agent:crowd, times Yuka", "summed", summed, theirs, 0.005, Bar::AtLeast(2.0))
}

/// ROCKS. The peer has no rocks.
pub fn compare_among_rocks() -> Outcome {
    let krabmaga = Peer::rust("krabmaga")?;
    let [none, one, hundred, theirs] = medians(7, || {
        let none = time(NO_ROCKS, "linear")?;
        let one = time(Rocks { count: 1, radius: 1.0 }, "linear")?;
        let hundred = time(Rocks { count: 100, radius: 3.0 }, "linear")?;
        Ok([none, one, hundred, run_peer(&krabmaga)?.seconds])
    })?;
    row("ROCKS with one, over FLOCK's time", one / none, Bar::AtMost(1.15), &both(one, none));
    row("ROCKS with 100, times krABMaga", theirs / hundred, Bar::AtLeast(2.5), &both(hundred, theirs));
    Ok(())
}
