//! What a behavior's episodes have earned.

use serde::{Deserialize, Serialize};

use crate::base::{Interned, LeanMap};

/// Running means of what a behavior's episodes have earned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub samples: u32,
    pub mean: f64,
    /// The mean of the squares.
    pub square: f64,
}

/// An `Estimate` without its spread, which is needed only overall and not in each situation. It is packed, so that it
/// makes 16 bytes together with the behavior's name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[repr(Rust, packed(4))]
pub struct Mean {
    pub samples: u32,
    pub mean: f64,
}

impl From<Estimate> for Mean {
    fn from(Estimate { samples, mean, .. }: Estimate) -> Self {
        Self { samples, mean }
    }
}

impl From<Mean> for Estimate {
    fn from(Mean { samples, mean }: Mean) -> Self {
        Self::new(samples, mean, 0.0)
    }
}

impl Mean {
    /// The mean as it is after a `change` that is written for a whole `Estimate`.
    pub fn changed(self, change: impl FnOnce(&mut Estimate)) -> Self {
        let mut estimate = self.into();
        change(&mut estimate);
        estimate.into()
    }
}

impl Estimate {
    pub fn new(samples: u32, mean: f64, spread: f64) -> Self {
        Self { samples, mean, square: mean * mean + spread * spread }
    }

    /// The standard deviation.
    pub fn spread(&self) -> f64 {
        (self.square - self.mean * self.mean).max(0.0).sqrt()
    }

    /// Adds a sample. Past `window` samples, old ones fade, so that the estimate can follow a world that changes.
    pub fn add(&mut self, utility: f64, window: u32) {
        self.samples = self.samples.saturating_add(1);
        let counted = f64::from(self.samples.min(window));
        self.mean += (utility - self.mean) / counted;
        self.square += (utility * utility - self.square) / counted;
    }

    /// Revises a recent sample, which has turned out to be worth more or less.
    pub fn revise(&mut self, old_utility: f64, new_utility: f64, window: u32) {
        let counted = f64::from(self.samples.clamp(1, window));
        self.mean += (new_utility - old_utility) / counted;
        self.square += (new_utility * new_utility - old_utility * old_utility) / counted;
    }
}

/// Merges two agents' estimates, keeping for each behavior the one with more samples. Adding them up would count twice
/// what the two agents had already shared.
pub fn keep_surer<T: Copy + PartialEq + Into<Mean>>(mine: &mut LeanMap<Interned, T>, theirs: &LeanMap<Interned, T>) {
    mine.merge(theirs, |&own, &other| (other.into().samples > own.into().samples).then_some(other));
}
