//! A reactive tree with two conditions, against the same logic as a machine.

use crate::Outcome;
use crate::report::{Bar, medians, require, row};
use crate::workshop::Run;

const WATCHMEN: usize = 10_000;
const ROUNDS: usize = 3;
const TICKS: usize = 200;

/// The seconds for an agent in a tick, and the share of the agents that were on the move.
fn watch(kind: &str) -> Outcome<[f64; 2]> {
    let scenario = format!(
        "[world]\nsize = [420, 400]\n[places.posts]\nrect = [0, 0, 400, 400]\n[groups.thieves]\ncount = 100\nsolid = false
         [groups.watchmen]\ncount = {WATCHMEN}\nspawn = 'posts'\nsolid = false\nsight.range = 4\nrun = 'watchman.as_{kind}'"
    );
    let mut run = Run::new(&[("watch.toml", scenario)], 1)?;
    run.time(1, |_| {})?;
    let mut moving = 0;
    let seconds = run.time(TICKS, |sim| moving += sim.poses().filter(|pose| pose.velocity.length() > 0.5).count())?;
    Ok([seconds, moving as f64 / (TICKS * WATCHMEN) as f64])
}

pub fn compare() -> Outcome {
    let [tree, tree_moving, machine, machine_moving] = medians(ROUNDS, || {
        let [tree, tree_moving] = watch("tree")?;
        let [machine, machine_moving] = watch("machine")?;
        Ok([tree, tree_moving, machine, machine_moving])
    })?;
    let moving = format!("{:.0}% on the move against {:.0}%", 100.0 * tree_moving, 100.0 * machine_moving);
    require((tree_moving - machine_moving).abs() < 0.03, format!("the two did not do the same work: {moving}"))?;
    let detail = format!("{:.0} ns against {:.0}; {moving}", tree * 1e9, machine * 1e9);
    row("A reactive tree, cost over a machine's", tree / machine, Bar::AtMost(1.3), &detail);
    Ok(())
}
