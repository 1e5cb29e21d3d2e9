//! LOCKED: a path from one corner of 24 by 24 rooms with doors to the other, where the last room is locked or is not.

use crate::report::{Bar, interleaved, require, row};
use crate::workshop::Run;
use crate::{Outcome, town};

const SIDE: usize = 24;
const TICKS: usize = 50;

/// The seconds of one `agent:path_to`, and of the first.
fn ask(is_locked: bool) -> Outcome<[f64; 2]> {
    let last_room = [SIDE - 1; 2];
    let walls = town::walls(SIDE, |room| Some(if is_locked && room == last_room { "locked = true" } else { "" }));
    let size = SIDE as f32 * town::ROOM + 2.0 * town::CORNER;
    let (from, to) = (town::middle_of(0, 0), town::middle_of(SIDE - 1, SIDE - 1));
    let scenario = format!(
        "[world]\nsize = [{size}, {size}]\n[groups.askers]\nat = [{from:?}]\nrun = 'locksmith'\nargs.target = {to:?}\n{walls}"
    );
    let mut run = Run::new(&[("locked.toml", scenario)], 1)?;
    let first = run.time(1, |_| {})?;
    let later = run.time(TICKS, |_| {})?;
    let asker = run.sim.poses().next().ok_or("nobody asked")?.id;
    require(run.sim.public(asker)["has_path"] == !is_locked, "the answer was wrong".into())?;
    Ok([later, first])
}

pub fn compare() -> Outcome {
    let [locked, first_locked, open, first_open] = interleaved(|| {
        let ([locked, first_locked], [open, first_open]) = (ask(true)?, ask(false)?);
        Ok([locked, first_locked, open, first_open])
    })?;
    let both = |locked: f64, open: f64| format!("{:.0} µs against {:.0}", locked * 1e6, open * 1e6);
    row("LOCKED, no path over a path", locked / open, Bar::AtMost(1.0), &both(locked, open));
    row("LOCKED, the same for the first time", first_locked / first_open, Bar::None, &both(first_locked, first_open));
    Ok(())
}
