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

/// By behavior.
pub type Estimates = LeanMap<Interned, Estimate>;

/// An `Estimate` without its spread, which counts only overall. Packed, to make 16 bytes with the behavior's name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[repr(Rust, packed(4))]
pub struct Mean {
    samples: u32,
    mean: f64,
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
    pub fn samples(self) -> u32 {
        self.samples
    }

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

    /// Past `window` samples, old ones fade, so that it can follow a world that changes.
    pub fn add(&mut self, utility: f64, window: u32) {
        self.samples = self.samples.saturating_add(1);
        let weight = f64::from(self.samples.min(window));
        self.mean += (utility - self.mean) / weight;
        self.square += (utility * utility - self.square) / weight;
    }

    /// Revises a recent sample, which has turned out to be worth more or less.
    pub fn revise(&mut self, was: f64, is: f64, window: u32) {
        let weight = f64::from(self.samples.clamp(1, window));
        self.mean += (is - was) / weight;
        self.square += (is * is - was * was) / weight;
    }
}

/// Of two agents' estimates, the one with more samples is kept. Adding them up would count twice what the two had already
/// shared.
pub fn keep_surer<T: Copy + PartialEq + Into<Mean>>(mine: &mut LeanMap<Interned, T>, theirs: &LeanMap<Interned, T>) {
    mine.merge(theirs, |&own, &other| (other.into().samples > own.into().samples).then_some(other));
}
