//! The `tavern` and `squad` packs, with their own scripts and many more agents.

use std::fmt::Write;

use zaroff::{Json, Sim};

use crate::Outcome;
use crate::report::{Bar, require};
use crate::ticks::{Ticks, unit};
use crate::workshop::Run;

/// The village of the pack has 24 villagers. This one has so many times as much of everything.
const VILLAGES: usize = 42;
/// A day and a night.
const TAVERN_TICKS: usize = 4800;
const SQUAD_TICKS: usize = 1200;

const VILLAGE: &str = "rules = 'innkeeper'\nthink_budget = 1
    [world]\nsize = [236, 156]
    [groups.villagers]\nextends = 'tavern/village/villagers'\ncount = 1000
    [items.mug]\ncount = 336\nspawn = 'shelf'\nradius = 0.08
    [walls.counter]\nrect = [14, 4.4, 108, 0.6]\nheight = 1.05
    [places.shelf]\nrect = [14, 1.3, 108, 1]
    [places.field]\nrect = [155, 6, 71, 39]\ncapacity = 588
    [places.green]\nrect = [136, 62, 84, 32]\n";

fn slots(points: impl IntoIterator<Item = [f32; 2]>, heading: i32) -> Vec<String> {
    points.into_iter().map(|at| format!("{{ at = {at:?}, heading_deg = {heading} }}")).collect()
}

/// A hall with a door every 12 m in its south and east walls, and one long bar.
fn hall(scenario: &mut String) -> std::fmt::Result {
    writeln!(scenario, "[walls.north]\nline = [[1, 85], [1, 1], [124, 1], [124, 8]]")?;
    for piece in 0..10 {
        let x = 1 + 12 * piece;
        writeln!(scenario, "[walls.south_{piece}]\nline = [[{x}, 85], [{}.6, 85]]", x + 9)?;
    }
    for piece in 0..6 {
        let y = 11 + 12 * piece;
        writeln!(scenario, "[walls.east_{piece}]\nline = [[124, {y}], [124, {}.6]]", y + 9)?;
    }
    let along = |count: usize, y: f32| (0..count).map(move |at| [15.0 + at as f32 * 105.0 / count as f32, y]);
    let waiters: Vec<[f32; 2]> = along(VILLAGES, 3.0).collect();
    writeln!(scenario, "[groups.waiters]\nextends = 'tavern/village/waiters'\nat = {waiters:?}")?;
    let taps = slots(along(VILLAGES, 4.0), 90).join(", ");
    writeln!(scenario, "[places.tap]\nrect = [14, 3.3, 108, 1]\nslots = [{taps}]")?;
    let stools = slots(along(2 * VILLAGES, 5.45), -90).join(", ");
    writeln!(scenario, "[places.bar]\nrect = [14, 5.1, 108, 0.8]\nslots = [{stools}]")?;
    writeln!(scenario, "queue = [[70, 7.5], [70, 9.5], [230, 9.5]]")
}

fn village() -> Outcome<String> {
    let mut scenario = VILLAGE.to_string();
    hall(&mut scenario)?;
    for table in 0..4 * VILLAGES {
        let (x, y) = (6.0 + 8.0 * (table % 14) as f32, 14.0 + 5.8 * (table / 14) as f32);
        let side = |down: f32, heading| slots([[x + 0.45, y + down], [x + 1.55, y + down]], heading);
        let seats = [side(-0.38, 90), side(1.28, -90)].concat().join(", ");
        writeln!(scenario, "[walls.table_{table}]\nrect = [{x}, {y}, 2, 0.9]\nheight = 0.75")?;
        writeln!(scenario, "[places.seats_{table}]\nrect = {:?}", [x - 0.1, y - 0.7, 2.2, 2.3])?;
        writeln!(scenario, "tags = ['table']\nslots = [{seats}]")?;
    }
    for cottage in 0..3 * VILLAGES {
        let (x, y) = (1.0 + 13.0 * (cottage % 18) as f32, 97.0 + 8.4 * (cottage / 18) as f32);
        let outline = [[4.2, 0.0], [0.0, 0.0], [0.0, 6.0], [10.4, 6.0], [10.4, 0.0], [6.2, 0.0]];
        let beds = slots((0..8).map(|bed| [x + 1.0 + 1.2 * bed as f32, y + 4.7]), -90).join(", ");
        writeln!(scenario, "[walls.cottage_{cottage}]\nline = {:?}", outline.map(|[dx, dy]| [x + dx, y + dy]))?;
        writeln!(scenario, "[places.beds_{cottage}]\nrect = {:?}", [x + 0.3, y + 3.6, 9.8, 2.1])?;
        writeln!(scenario, "tags = ['bed']\nslots = [{beds}]")?;
    }
    Ok(scenario)
}

/// The pack's own level, with so many in the squad and so many riflemen.
fn outpost(squad: usize, riflemen: usize) -> String {
    format!(
        "extends = 'squad/outpost'
        [places.west]\nrect = [1, 6, 16, 25]\n[groups.squad]\ncount = {squad}\nspawn = 'west'
        [places.lines]\nrect = [39, 1, 5, 30]\n[groups.riflemen]\ncount = {riflemen}\nspawn = 'lines'"
    )
}

/// Requires that some metric is above 0 in the end, which shows that the game was played.
fn measure(name: &str, pack: &str, scenario: &str, ticks: usize, unit: f64, evidence: &str) -> Outcome {
    let manifest = format!("[dependencies]\n{pack} = {{ builtin = '{pack}' }}");
    let start = || Run::new(&[("game.toml", scenario.into()), ("pack.toml", manifest.clone())], 1);
    let mut metrics = Json::Null;
    let note_metrics = |sim: &mut Sim| {
        if sim.tick() == ticks as u64 {
            metrics = sim.metrics().into();
        }
    };
    Ticks::measure(start, ticks, note_metrics)?.print_worst(name, unit, Bar::AtMost(1.0));
    println!("    {metrics}");
    require(metrics[evidence].as_f64() > Some(0.0), format!("in {name}, `{evidence}` is not above 0"))
}

pub fn tavern() -> Outcome {
    measure("tavern with 1,000 villagers", "tavern", &village()?, TAVERN_TICKS, unit()?, "meals")
}

pub fn squad() -> Outcome {
    let unit = unit()?;
    measure("squad of 200", "squad", &outpost(200, 3), SQUAD_TICKS, unit, "smokes")?;
    measure("squad of 100 against 100", "squad", &outpost(100, 99), SQUAD_TICKS, unit, "smokes")
}
