//! Shortest paths across a Moving AI map.

use zaroff::{Sim, Vec2};

use crate::Outcome;
use crate::maps::{MILAN, Maps};
use crate::peers::Peer;
use crate::report::{Bar, interleaved, require, row, seconds};
use crate::workshop::draws;

const QUERIES: usize = 500;

pub fn compare() -> Outcome {
    let Some(maps) = Maps::find("paths") else { return Ok(()) };
    let peer = Peer::rust("polyanya")?;
    let map = maps.path(MILAN).canonicalize()?.display().to_string();
    let sim = Sim::new(&zaroff::project(&map)?, 1)?;
    let mut draw = draws();
    let length = |&[sx, sy, gx, gy]: &[f32; 4]| sim.path_length(Vec2::new(sx, sy), Vec2::new(gx, gy), 0.0);
    let drawn = std::iter::repeat_with(|| [0, 1, 0, 1].map(|axis| (draw() * sim.size()[axis]).floor() + 0.5));
    let mut queries: Vec<[f32; 4]> = drawn.filter(|query| length(query).is_some()).take(QUERIES).collect();
    // The peer has only the largest connected part, so only what both answer alike is timed.
    let (_, their_lengths) = peer.run([&1, &map], queries.as_flattened())?;
    let mut answers = their_lengths.into_iter();
    queries.retain(|query| length(query).zip(answers.next()).is_some_and(|(ours, it)| (it / ours - 1.0).abs() < 1e-3));
    require(queries.len() * 10 >= QUERIES * 9, format!("only {} of {QUERIES} lengths agree", queries.len()))?;
    let [ours, theirs] = interleaved(|| {
        let ours = seconds(|| assert!(queries.iter().all(|query| length(query).is_some())));
        let (theirs, _) = peer.run([&1, &map], queries.as_flattened())?;
        Ok([ours, theirs].map(|seconds| seconds / queries.len() as f64))
    })?;
    let detail = format!("{:.0} µs against {:.0}; {} of {QUERIES} agree", ours * 1e6, theirs * 1e6, queries.len());
    row("Paths, times polyanya", theirs / ours, Bar::AtLeast(1.0), &detail);
    Ok(())
}
