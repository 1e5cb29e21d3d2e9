//! Seeded randomness for tests that make up their input.

use rand::{RngExt, SeedableRng};

pub struct Dice(rand_pcg::Pcg32);

impl Dice {
    /// Seeds from 0, as many as `usual` times `ZAROFF_CASES`.
    pub fn cases(usual: u64) -> impl Iterator<Item = (u64, Self)> {
        let times = std::env::var("ZAROFF_CASES").map_or(1, |times| times.parse().unwrap());
        (0..usual * times).map(|seed| (seed, Self(rand_pcg::Pcg32::seed_from_u64(seed))))
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count)
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0.random_range(low..high)
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }
}
