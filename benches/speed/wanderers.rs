//! SIZES, MARGIN and GIANT: wanderers, with something about them or their world that is out of the ordinary.

use std::fmt::Write;

use crate::maps::{BERLIN, Maps};
use crate::report::{Bar, medians, row};
use crate::ticks::{Ticks, unit};
use crate::workshop::Run;
use crate::{Outcome, town};

const SETTLING_TICKS: usize = 100;
/// Many short turns, since a shared machine's speed changes from one second to the next.
const ROUNDS: usize = 15;
const TICKS_IN_ROUND: usize = 60;

pub fn sizes() -> Outcome {
    let Some(maps) = Maps::find("SIZES") else { return Ok(()) };
    let mut scenario = "[world]\nmap = 'level.map'\n".to_string();
    for size in 0..20 {
        let radius = 0.2 + 0.05 * size as f32;
        writeln!(scenario, "[groups.size_{size}]\ncount = 5\nrun = 'wander'\nradius = {radius:.2}")?;
    }
    let unit = unit()?;
    Ticks::measure(|| maps.start(BERLIN, scenario.clone()), 1200, |_| {})?.print_worst("SIZES", unit, Bar::AtMost(0.5));
    Ok(())
}

fn compare(what: &str, unusual: String, plain: String) -> Outcome {
    let start = |scenario| Run::new(&[("wanderers.toml", scenario)], 1);
    let mut runs = [start(unusual)?, start(plain)?];
    let mut round = |ticks| -> Outcome<[f64; 2]> {
        let [unusual, plain] = runs
            .each_mut()
            .map(|run| -> Outcome<f64> { Ok(run.time(ticks, |_| {})? * run.sim.poses().count() as f64) });
        Ok([unusual?, plain?])
    };
    round(SETTLING_TICKS)?;
    let [unusual, plain] = medians(ROUNDS, || round(TICKS_IN_ROUND))?;
    row(what, unusual / plain, Bar::AtMost(1.3), &format!("{:.3} ms against {:.3}", unusual * 1e3, plain * 1e3));
    Ok(())
}

pub fn margin() -> Outcome {
    let (corner, side) = (town::CORNER, 10.0 * town::ROOM);
    let walls = town::walls(10, |_| None);
    let scenario = |size: u32| {
        format!(
            "[world]\nsize = [{size}, {size}]\n[places.town]\nrect = [{corner}, {corner}, {side}, {side}]
            [groups.townsfolk]\ncount = 300\nspawn = 'town'\nrun = 'wander'\n{walls}"
        )
    };
    compare("MARGIN, a tick in 16 km over one in 80 m", scenario(16_000), scenario(80))
}

pub fn giant() -> Outcome {
    let plain = "[world]\nsize = [200, 200]\n[groups.walkers]\ncount = 3000\nrun = 'wander'\n";
    let giant = "[groups.giant]\nat = [[100, 100]]\nradius = 10\nrun = 'wander'\nparams.wander.range = 60\n";
    compare("GIANT, a tick with it over one without", format!("{giant}{plain}"), plain.into())
}
