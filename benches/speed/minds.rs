//! MINDS: the pursuit pack's meadow, with its predator and four grazers, repeated side by side.

use zaroff::{Json, json};
use zaroff_engine::inspect::History;

use crate::Outcome;
use crate::peers::Peer;
use crate::report::{Bar, both, interleaved, require, row, seconds};
use crate::workshop::Run;

const COUNT: usize = 10_000;
const MEADOW: [usize; 2] = [44, 28];
/// The walls of `pursuit/random`.
const WALLS: [&[[usize; 2]]; 3] = [
    &[[26, 0], [28, 0], [28, 11], [38, 11], [38, 13], [34, 13], [34, 17], [28, 17], [28, 22], [26, 22]],
    &[[40, 11], [44, 11], [44, 17], [36, 17], [36, 15], [40, 15]],
    &[[12, 28], [12, 11], [14, 9], [16, 16], [16, 28]],
];
const STARTS: [(&str, [usize; 2]); 5] =
    [("predator", [20, 6]), ("grazer", [33, 3]), ("grazer", [35, 3]), ("grazer", [33, 5]), ("grazer", [35, 5])];

/// A Tiled map with so many `meadows`, fenced off from one another, of which the first `peopled` have agents.
fn level(meadows: usize, peopled: usize) -> Json {
    let [width, height] = MEADOW;
    let columns = (meadows as f64).sqrt().ceil() as usize;
    let outline = |points: &[[usize; 2]]| points.iter().map(|[x, y]| json!({ "x": x, "y": y })).collect::<Json>();
    let mut walls = Vec::new();
    let mut starts = Vec::new();
    for meadow in 0..meadows {
        let (x, y) = (meadow % columns * width, meadow / columns * height);
        walls.extend(WALLS.map(|wall| json!({ "x": x, "y": y, "polygon": outline(wall) })));
        walls.push(json!({ "x": x, "y": y, "polyline": outline(&[[0, height], [width, height], [width, 0]]) }));
        let start =
            |(class, [dx, dy]): (&str, [usize; 2])| json!({ "type": class, "x": x + dx, "y": y + dy, "point": true });
        if meadow < peopled {
            starts.extend(STARTS.map(start));
        }
    }
    for (object, id) in walls.iter_mut().chain(&mut starts).zip(1..) {
        object["id"] = json!(id);
    }
    let layers = [("walls", walls), ("starts", starts)];
    json!({
        "orientation": "orthogonal", "tilewidth": 1, "tileheight": 1, "tilesets": [],
        "width": columns * width, "height": meadows.div_ceil(columns) * height,
        "layers": layers.map(|(name, objects)| json!({ "type": "objectgroup", "name": name, "objects": objects })),
    })
}

/// With the finest roadmap that the level for 100,000 is allowed.
pub fn start_coarse(count: usize, threads: usize) -> Outcome<Run> {
    start(count, count, 10, threads)
}

/// The level for `room` agents, with only `count` in it. The pursuit pack's roadmap has a `spacing` of 4.
pub fn start(room: usize, count: usize, spacing: u32, threads: usize) -> Outcome<Run> {
    let scenario = format!(
        "rules = 'endless'\nroadmap.spacing = {spacing}\n[world]\nmap = 'meadows.tmj'\nsolid = 'layer:walls'
        [groups.predator]\nextends = 'pursuit/least-visited/predator'\nat = 'class:predator'\nthink_rate = 5
        [groups.grazers]\nextends = 'pursuit/least-visited/grazers'\nat = 'class:grazer'\nthink_rate = 5"
    );
    let level = level(room / STARTS.len(), count / STARTS.len());
    Run::new(&[("minds.toml", scenario), ("meadows.tmj", level.to_string())], threads)
}

pub fn compare() -> Outcome {
    let peer = Peer::rust("dodgy")?;
    let mut run = start(COUNT, COUNT, 4, 1)?;
    // A minute, in which the predators find their prey.
    run.time(1200, |_| {})?;
    let [ours, theirs, keyframe, reload] = interleaved(|| {
        let ours = run.time(200, |_| {})?;
        let theirs = crate::crowd::dodgy(&peer)?.seconds;
        let keyframe = seconds(|| drop(History::new(&mut run.sim, usize::MAX)));
        // The grazers' patrol requires this script.
        let script = run.folder.path().join("scripts/meadow.lua");
        std::fs::write(&script, std::fs::read_to_string(&script)? + "-- edited\n")?;
        let mut reloaded = Ok(Vec::new());
        let reload = seconds(|| reloaded = run.sim.reload());
        reloaded?;
        Ok([ours, theirs, keyframe, reload])
    })?;
    let catches = run.sim.metrics()["catches"].as_f64().unwrap_or_default();
    let tick = ours * COUNT as f64;
    require(catches > 0.0 && run.sim.poses().count() == COUNT, "nobody was hunting".into())?;
    row(
        "MINDS, cost over dodgy_2d's",
        ours / theirs,
        Bar::AtMost(2.0),
        &format!("{}; {catches} catches", both(ours, theirs)),
    );
    row("MINDS, a reload in ticks", reload / tick, Bar::AtMost(10.0), &format!("{:.0} ms", reload * 1e3));
    row("MINDS, a keyframe in ticks", keyframe / tick, Bar::AtMost(10.0), &format!("{:.0} ms", keyframe * 1e3));
    Ok(())
}
