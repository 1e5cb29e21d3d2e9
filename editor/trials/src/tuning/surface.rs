//! A quadratic that is fitted to the runs in a region. Each seed's own luck is taken out first.

use super::least_squares::{LeastSquares, dot};
use super::runs::Round;
use super::sampling::{Point, Region};

/// With more settings than this, the products of two would outnumber the candidates, and are left out.
const MOST_SETTINGS_WITH_PRODUCTS: usize = 5;
/// Runs count that lie up to this many times as far from the middle as the region's sides do.
const MARGIN: f64 = 1.5;
const POLISHING_SWEEPS: usize = 30;
/// The values that are tried across the region, for one setting in one sweep.
const POLISHING_STEPS: usize = 200;

/// One setting, or the product of two, which may be the same one.
#[derive(Clone, Copy)]
struct Term {
    first: usize,
    second: Option<usize>,
}

impl Term {
    fn all(settings: usize) -> Vec<Self> {
        let mut terms = Vec::new();
        for first in 0..settings {
            let last = if settings <= MOST_SETTINGS_WITH_PRODUCTS { settings - 1 } else { first };
            terms.push(Self { first, second: None });
            terms.extend((first..=last).map(|second| Self { first, second: Some(second) }));
        }
        terms
    }

    fn at(self, local: &[f64]) -> f64 {
        local[self.first] * self.second.map_or(1.0, |second| local[second])
    }
}

/// How many candidates it takes to fit a surface.
pub fn fewest_candidates(settings: usize) -> usize {
    Term::all(settings).len() + 3
}

pub struct Surface {
    region: Region,
    terms: Vec<Term>,
    weights: Vec<f64>,
    /// The sums of squares that it accounts for, and that it leaves.
    explained: f64,
    unexplained: f64,
    degrees_of_freedom: f64,
}

impl Surface {
    pub fn fit(rounds: &[Round], region: &Region) -> Self {
        Self::of_terms(rounds, region, Term::all(region.middle.len()))
    }

    fn of_terms(rounds: &[Round], region: &Region, terms: Vec<Term>) -> Self {
        let mut equations = LeastSquares::new(terms.len());
        let mut total = 0.0;
        let mut observations = 0;
        for round in rounds {
            let locals = round.points.iter().map(|point| region.local(point)).zip(&round.values);
            let near: Vec<_> = locals.filter(|(local, _)| local.iter().all(|it| it.abs() <= MARGIN)).collect();
            let count = near.len() as f64;
            let mean_of_term = |term: &Term| near.iter().map(|(local, _)| term.at(local)).sum::<f64>() / count;
            let mean_row: Vec<f64> = terms.iter().map(mean_of_term).collect();
            let seeds = round.values[0].len();
            let mean_of_seed = |seed: usize| near.iter().map(|(_, values)| values[seed]).sum::<f64>() / count;
            let luck: Vec<f64> = (0..seeds).map(mean_of_seed).collect();
            for (local, values) in &near {
                let row: Vec<f64> = terms.iter().zip(&mean_row).map(|(term, mean)| term.at(local) - mean).collect();
                let differences = values.iter().zip(&luck).map(|(value, luck)| value - luck);
                equations.add(&row, seeds as f64, differences.clone().sum());
                total += differences.map(|difference| difference * difference).sum::<f64>();
            }
            observations += near.len().saturating_sub(1) * seeds;
        }
        let weights = equations.solve();
        let explained = dot(&weights, &equations.sums);
        let degrees_of_freedom = observations.saturating_sub(terms.len()).max(1) as f64;
        Self {
            region: region.clone(),
            terms,
            weights,
            explained,
            unexplained: (total - explained).max(0.0),
            degrees_of_freedom,
        }
    }

    /// Fisher's F of some of its terms, which account for a sum of squares. It is about 1 if they fit only noise.
    fn significance_of(&self, explained: f64, terms: usize) -> f64 {
        // The floor is for a metric with no noise at all, where rounding is all that is left.
        let noise = self.unexplained.max(1e-9 * self.explained) / self.degrees_of_freedom;
        explained / terms as f64 / noise.max(1e-20)
    }

    pub fn significance(&self) -> f64 {
        self.significance_of(self.explained, self.terms.len())
    }

    /// That of all the terms that have one setting in them. `rounds` are those that it was fitted to.
    pub fn significance_of_setting(&self, rounds: &[Round], setting: usize) -> f64 {
        let lacks_it = |term: &Term| term.first != setting && term.second != Some(setting);
        let without = Self::of_terms(rounds, &self.region, self.terms.iter().copied().filter(lacks_it).collect());
        self.significance_of(self.explained - without.explained, self.terms.len() - without.terms.len())
    }

    fn height(&self, local: &[f64]) -> f64 {
        self.terms.iter().zip(&self.weights).map(|(term, weight)| weight * term.at(local)).sum()
    }

    /// Its highest point within the region or, with a `sign` of -1, its lowest.
    pub fn peak(&self, sign: f64) -> Point {
        let mut best = vec![0.0; self.region.middle.len()];
        for setting in (0..best.len()).cycle().take(POLISHING_SWEEPS * best.len()) {
            let mut tried = best.clone();
            let mut highest = sign * self.height(&best);
            for step in 0..=POLISHING_STEPS {
                tried[setting] = 2.0 * step as f64 / POLISHING_STEPS as f64 - 1.0;
                let height = sign * self.height(&tried);
                if height > highest {
                    highest = height;
                    best[setting] = tried[setting];
                }
            }
        }
        self.region.point_at(&best)
    }
}
