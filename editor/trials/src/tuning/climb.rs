//! The search for the best: fit a surface, move to its peak, and narrow the region while its shape shows above the noise.

use rand_pcg::Pcg32;

use super::runs::{Round, Runs, Stopped};
use super::sampling::{Point, Region};
use super::surface::{Surface, fewest_candidates};

const ROUNDS: usize = 6;
const NARROWING: f64 = 0.75;
/// The region narrows only if the surface is at least this significant. A narrower one would show nothing but noise.
const CLEAR_SHAPE: f64 = 30.0;
/// Each round has at least this many candidates, if it has as many runs.
const USUAL_CANDIDATES: usize = 8;

/// Shares some runs out as candidates over a region, on as many seeds as that leaves.
pub fn try_region(runs: &mut Runs, region: &Region, run_count: usize, random: &mut Pcg32) -> Result<Round, Stopped> {
    let wanted = (2 * fewest_candidates(region.middle.len())).max(USUAL_CANDIDATES);
    let seeds = (run_count / wanted).max(1);
    runs.round(region.spread(run_count / seeds, random), seeds)
}

/// Returns the highest point or, with a `sign` of -1, the lowest.
pub fn climb(
    runs: &mut Runs,
    survey: Round,
    sign: f64,
    run_count: usize,
    random: &mut Pcg32,
) -> Result<Point, Stopped> {
    let mut region = Region::whole(survey.points[0].len());
    let mut rounds = vec![survey];
    for _ in 0..ROUNDS {
        let surface = Surface::fit(&rounds, &region);
        let narrowing = if surface.significance() > CLEAR_SHAPE { NARROWING } else { 1.0 };
        region = Region::around(&surface.peak(sign), region.reach * narrowing);
        rounds.push(try_region(runs, &region, run_count / ROUNDS, random)?);
    }
    Ok(Surface::fit(&rounds, &region).peak(sign))
}
