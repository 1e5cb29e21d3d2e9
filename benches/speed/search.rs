//! SEARCH: a hundred agents `find` one that hides, in a city and in an empty world of 16 km.

use zaroff::Sim;

use crate::Outcome;
use crate::maps::{BERLIN, Maps};
use crate::memory::{measure_alone, print_footprint};
use crate::report::{Bar, require, row};
use crate::ticks::{Ticks, unit};
use crate::workshop::Run;

const SEARCHERS: usize = 100;
const TICKS: usize = 1200;
/// Metres a second.
const WALKING: f32 = 0.1;

fn scenario(world: &str) -> String {
    format!(
        "[world]\n{world}\n[groups.hider]\n[groups.searchers]\ncount = {SEARCHERS}\nrun = 'find'\nargs.what = 'hider'
        sight = {{ range = 10, fov_deg = 120 }}"
    )
}

fn start_vast() -> Outcome<Run> {
    Run::new(&[("search.toml", scenario("size = [16000, 16000]"))], 1)
}

pub fn vast_alone() -> Outcome {
    let mut run = start_vast()?;
    run.time(TICKS, |_| {})?;
    print_footprint(0.0)
}

/// A search that is quick because its agents stand and wait would be no gain, so nearly all must be walking.
fn measure(name: &str, start: impl Fn() -> Outcome<Run>, unit: f64, bar: Bar) -> Outcome<Ticks> {
    let mut walking = 0;
    let count_walking = |sim: &mut Sim| walking += sim.poses().filter(|pose| pose.velocity.length() > WALKING).count();
    let ticks = Ticks::measure(start, TICKS, count_walking)?;
    let percent_walking = 100 * walking / (TICKS * SEARCHERS);
    let detail = format!("{:.2} ms; {percent_walking}% are walking", ticks.mean() * 1e3);
    require(percent_walking >= 90, format!("{name}: {detail}"))?;
    row(&format!("{name}, mean tick in D"), ticks.mean() / unit, bar, &detail);
    ticks.print_worst(name, unit, Bar::None);
    Ok(ticks)
}

pub fn compare() -> Outcome {
    let unit = unit()?;
    if let Some(maps) = Maps::find("SEARCH in a city") {
        measure("SEARCH", || maps.start(BERLIN, scenario("map = 'level.map'")), unit, Bar::AtMost(0.3))?;
    }
    let first = measure("SEARCH in 16 km", start_vast, unit, Bar::None)?.first();
    row("SEARCH in 16 km, first tick in D", first / unit, Bar::AtMost(2.0), &format!("{:.2} ms", first * 1e3));
    let peak = measure_alone("search", &[])?.peak;
    row("SEARCH in 16 km, peak memory in MB", peak / 1024.0, Bar::AtMost(200.0), "");
    Ok(())
}
