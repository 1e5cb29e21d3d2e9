//! Lists of seeds, as a command line and a `[test]` write them.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// Seeds in one list, which bounds what is allocated for it.
const MOST_SEEDS: usize = 1_000_000;

/// Reads a list of seeds such as `7`, `1..20` or `1..5,9`. A range includes both its ends.
pub fn parse_seeds(text: &str) -> Result<Vec<u64>, String> {
    let mut seeds = Vec::new();
    for part in text.split(',') {
        let Some(range) = parse_range(part) else {
            return Err(format!("`{text}` is not a list of seeds; write 7, or 1..20, or 1..5,9"));
        };
        if range.is_empty() {
            return Err(format!("the seeds `{part}` run backward; write {}..{}", range.end(), range.start()));
        }
        let room = (MOST_SEEDS - seeds.len()) as u64;
        if range.end() - range.start() >= room {
            return Err("that is more than 1,000,000 seeds; take fewer".into());
        }
        seeds.extend(range);
    }
    let mut seen = BTreeSet::new();
    seeds.retain(|&seed| seen.insert(seed));
    Ok(seeds)
}

/// `7`, `1..20`, or `1..=20` as Rust writes it.
fn parse_range(text: &str) -> Option<RangeInclusive<u64>> {
    let number = |text: &str| text.trim().parse().ok();
    match text.split_once("..") {
        Some((first, last)) => Some(number(first)?..=number(last.trim_start_matches('='))?),
        None => number(text).map(|seed| seed..=seed),
    }
}
