//! Seeded random streams.

use rand::RngExt;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// One stream of random numbers. Every agent has its own, so that no agent's draws disturb another's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Random(Pcg32);

impl Random {
    /// The stream for one `purpose` and `index` within a run.
    pub fn new(seed: u64, purpose: &str, index: u64) -> Self {
        // PCG streams that differ only in their increment are correlated, so the state is scrambled too.
        let stream = xxh3_64_with_seed(purpose.as_bytes(), index);
        Self(Pcg32::new(xxh3_64_with_seed(&stream.to_le_bytes(), seed), stream))
    }

    /// A number in `0.0..1.0`.
    pub fn unit(&mut self) -> f64 {
        self.0.random()
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.random::<f32>()
    }

    /// A whole number in `low..=high`.
    pub fn whole(&mut self, low: i64, high: i64) -> i64 {
        self.0.random_range(low..=high)
    }
}
