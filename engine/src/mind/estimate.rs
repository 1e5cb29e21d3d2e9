//! What a behavior's episodes have earned.

use serde::{Deserialize, Serialize};

use crate::base::{Interned, LeanMap};

/// Running means of what a behavior's episodes have earned. Packed, to make 24 bytes with the behavior's name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[repr(Rust, packed(4))]
pub struct Estimate {
    pub samples: u32,
    pub mean: f64,
    /// The mean of the squares.
    pub square: f64,
}

/// By behavior.
pub type Estimates = LeanMap<Interned, Estimate>;

impl Estimate {
    pub fn new(samples: u32, mean: f64, spread: f64) -> Self {
        Self { samples, mean, square: mean * mean + spread * spread }
    }

    /// The standard deviation.
    pub fn spread(&self) -> f64 {
        (self.square - self.mean * self.mean).max(0.0).sqrt()
    }

    /// Of two agents' estimates, the one with more samples is kept. Adding them up would count twice what the two had
    /// already shared.
    pub fn is_surer_than(&self, other: &Self) -> bool {
        self.samples > other.samples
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

pub fn keep_surer(mine: &mut Estimates, theirs: &Estimates) {
    mine.merge(theirs, |own, other| other.is_surer_than(own).then_some(*other));
}
