//! CHURN: a hundred wanderers, after very many others have come and gone. The peer is a fresh run of the same pack.

use crate::Outcome;
use crate::memory::{Footprint, measure_alone};
use crate::report::{Bar, both, medians, require, row};
use crate::workshop::Run;

const ALIVE: usize = 100;
const REMOVALS: usize = 200_000;
/// Ticks in which every walker is replaced twice over, and so the run is as it will stay.
const SETTLING_TICKS: usize = 200;
const ROUNDS: usize = 15;
const TICKS_IN_ROUND: usize = 200;

/// A run in which `removals` walkers have been replaced, and `each_tick` more go on being.
pub fn start(removals: usize, each_tick: usize) -> Outcome<Run> {
    let scenario = format!(
        "rules = 'turnover'\n[world]\nsize = [60, 60]\n[groups.walkers]\ncount = {ALIVE}\nrun = 'wander'
        [params.turnover]\nat_first = {removals}\neach_tick = {each_tick}"
    );
    let mut run = Run::new(&[("churn.toml", scenario)], 1)?;
    while run.sim.metrics()["removed"].as_u64() < Some(removals as u64) {
        run.time(100, |_| {})?;
    }
    run.time(SETTLING_TICKS, |_| {})?;
    require(run.sim.poses().count() == ALIVE, "the walkers were not replaced".into())?;
    Ok(run)
}

pub fn compare() -> Outcome {
    compare_at("still replacing 20 a second", 1)?;
    compare_at("then replacing none", 0)
}

fn compare_at(pace: &str, each_tick: usize) -> Outcome {
    let mut churned = start(REMOVALS, each_tick)?;
    let mut fresh = start(0, each_tick)?;
    let churned_save = churned.sim.save().len() as f64;
    let fresh_save = fresh.sim.save().len() as f64;
    let [churned_tick, fresh_tick] =
        medians(ROUNDS, || Ok([churned.time(TICKS_IN_ROUND, |_| {})?, fresh.time(TICKS_IN_ROUND, |_| {})?]))?;
    let Footprint { resident: churned_memory, .. } = measure_alone("churn", &[REMOVALS, each_tick])?;
    let Footprint { resident: fresh_memory, .. } = measure_alone("churn", &[0, each_tick])?;

    let against = |what: &str, ratio: f64, detail: String| {
        row(&format!("CHURN, {pace}: {what} over a fresh run's"), ratio, Bar::AtMost(1.5), &detail)
    };
    against("tick", churned_tick / fresh_tick, both(churned_tick, fresh_tick));
    against("memory", churned_memory / fresh_memory, format!("{churned_memory} KB against {fresh_memory}"));
    against("save", churned_save / fresh_save, format!("{churned_save} bytes against {fresh_save}"));
    Ok(())
}
