//! Adding and removing a small wall in a Moving AI map, against building its navigation.

use zaroff::{Sim, Vec2};

use crate::Outcome;
use crate::maps::{BERLIN, Maps};
use crate::report::{Bar, medians, row, seconds};

const CLEARANCE: f32 = 0.25;
const ROUNDS: usize = 5;
/// The walls that are added, and then removed, in each round.
const CHANGES: usize = 50;

const MUD: &str = "[places.mud]\nrect = [20, 20, 90, 90]\ncost = 3";

/// A level's mesh is built, or brought up to date, when a path is next asked for. This path is next to no search.
fn ask_for_path(sim: &Sim) {
    std::hint::black_box(sim.path_length(sim.size() / 2.0, sim.size() / 2.0 + Vec2::X, CLEARANCE));
}

/// The seconds that building takes, and the mean seconds of an addition and of a removal.
fn round(maps: &Maps, standing_walls: usize, places: &str) -> Outcome<[f64; 3]> {
    let scenario =
        format!("rules = 'mason'\nparams.mason.standing = {standing_walls}\n[world]\nmap = 'level.map'\n{places}");
    let mut run = maps.start(BERLIN, scenario)?;
    let sim = &mut run.sim;
    let building = seconds(|| ask_for_path(sim));
    let mut change = || {
        seconds(|| {
            sim.step();
            ask_for_path(sim);
        })
    };
    change();
    let changes: Vec<[f64; 2]> = (0..CHANGES).map(|_| [change(), change()]).collect();
    run.require_no_errors()?;
    let [adding, removing] = [0, 1].map(|kind| changes.iter().map(|pair| pair[kind]).sum::<f64>() / CHANGES as f64);
    Ok([building, adding, removing])
}

pub fn compare() -> Outcome {
    let Some(maps) = Maps::find("walls") else { return Ok(()) };
    for (standing_walls, places) in [(0, ""), (20, ""), (200, ""), (20, MUD)] {
        let [building, adding, removing] = medians(ROUNDS, || round(&maps, standing_walls, places))?;
        let mud = if places.is_empty() { "" } else { ", with mud" };
        for (change, time) in [("Adding", adding), ("Removing", removing)] {
            let what = format!("{change} a wall beside {standing_walls} added{mud}, % of building the mesh");
            let detail = format!("{:.2} ms against {:.1}", time * 1e3, building * 1e3);
            let bar = if standing_walls == 0 { Bar::AtMost(5.0) } else { Bar::None };
            row(&what, 100.0 * time / building, bar, &detail);
        }
    }
    Ok(())
}
