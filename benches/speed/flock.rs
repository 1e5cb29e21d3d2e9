//! FLOCK: birds on a torus, each steering by some thirty neighbours.

use zaroff::{AgentId, Vec2};

use crate::Outcome;
use crate::peers::Peer;
use crate::report::{Bar, both, interleaved, require, row};
use crate::workshop::{Run, close_pairs, draws};

const COUNT: usize = 10_000;
const STEPS: usize = 100;

struct Torus {
    side: f32,
    /// `x y vx vy` for each bird, which is how the peers read them.
    birds: Vec<[f32; 4]>,
}

fn torus_of_birds(count: usize) -> Torus {
    let side = 150.0 * (count as f32 / 400.0).sqrt();
    let mut draw = draws();
    let birds = (0..count).map(|_| [draw() * side, draw() * side, 2.0 * draw() - 1.0, 2.0 * draw() - 1.0]).collect();
    Torus { side, birds }
}

/// `rule` is one of those in `scripts/birds.lua`.
pub fn start(rule: &str, count: usize, threads: usize) -> Outcome<Run> {
    let Torus { side, birds } = torus_of_birds(count);
    let scenario = format!(
        "tick_rate = 1\n[world]\nsize = [{side}, {side}]\nwrap = true\n[groups.birds]\ncount = {count}\nrun = 'birds.{rule}'
        solid = false\nspeed = 1\nmin_speed = 1\nsight.range = 15"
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

pub fn compare() -> Outcome {
    let krabmaga = Peer::rust("krabmaga")?;
    let yuka = Peer::yuka()?;
    let Torus { side, birds } = torus_of_birds(COUNT);
    let mut counts = [0.0; 2];
    let [bound, rust, plain, javascript, summed] = interleaved(|| {
        let ours = |rule| start(rule, COUNT, 1)?.time(STEPS, |_| {});
        let mut theirs = |peer: &Peer, at: usize| -> Outcome<f64> {
            let (seconds, evidence) = peer.run([&side, &STEPS], birds.as_flattened())?;
            counts[at] = evidence[0];
            Ok(seconds / (COUNT * STEPS) as f64)
        };
        Ok([ours("bound")?, theirs(&krabmaga, 0)?, ours("plain")?, theirs(&yuka, 1)?, ours("summed")?])
    })?;
    // Yuka moves each bird before the next one looks, so its flock drifts from the others'.
    require((counts[1] / counts[0] - 1.0).abs() < 0.05, format!("the peers' birds had {counts:?} neighbours"))?;
    for (what, rule, ours, theirs, least) in [
        ("FLOCK with agent:flock, times krABMaga", "bound", bound, rust, 6.0),
        ("FLOCK in plain Lua, times Yuka", "plain", plain, javascript, 1.0),
        ("FLOCK in Lua with agent:crowd, times Yuka", "summed", summed, javascript, 2.0),
    ] {
        let count = neighbors(rule)?;
        let detail = format!("{}; {count:.2} neighbours against {counts:.2?}", both(ours, theirs));
        require((count / counts[0] - 1.0).abs() < 0.005, format!("{what}: {detail}"))?;
        row(what, theirs / ours, Bar::AtLeast(least), &detail);
    }
    row("FLOCK in Lua with agent:crowd, times krABMaga", rust / summed, Bar::None, &both(summed, rust));
    Ok(())
}
