//! Taking turns, and printing what came of it.

use std::time::Instant;

use crate::Outcome;

pub const ROUNDS: usize = 3;

pub enum Bar {
    AtLeast(f64),
    AtMost(f64),
    None,
}

pub fn row(what: &str, value: f64, bar: Bar, detail: &str) {
    let (bar, met) = match bar {
        Bar::AtLeast(least) => (format!(">= {least}"), value >= least),
        Bar::AtMost(most) => (format!("<= {most}"), value <= most),
        Bar::None => (String::new(), true),
    };
    println!("{what:<64} {value:>8.2}  {bar:<8} {:<6} {detail}", if met { "" } else { "MISSED" });
}

pub fn seconds(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64()
}

/// Repeats a `round` in which each contender has one turn, and gives the median of each one's times.
pub fn interleaved<const N: usize>(round: impl FnMut() -> Outcome<[f64; N]>) -> Outcome<[f64; N]> {
    medians(ROUNDS, round)
}

/// Like `interleaved`, over an odd `count` of rounds.
pub fn medians<const N: usize>(count: usize, mut round: impl FnMut() -> Outcome<[f64; N]>) -> Outcome<[f64; N]> {
    let mut rounds = (0..count).map(|_| round()).collect::<Outcome<Vec<_>>>()?;
    Ok(std::array::from_fn(|at| {
        rounds.sort_by(|a, b| a[at].total_cmp(&b[at]));
        rounds[count / 2][at]
    }))
}

/// The times of one agent's step, for a row's detail.
pub fn both(ours: f64, theirs: f64) -> String {
    format!("{:.0} ns against {:.0}", ours * 1e9, theirs * 1e9)
}

/// A ratio means nothing unless both sides did the same work.
pub fn require(same: bool, complaint: String) -> Outcome {
    if same { Ok(()) } else { Err(complaint.into()) }
}
