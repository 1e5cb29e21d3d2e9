//! Where to try.

use rand::seq::SliceRandom;
use rand_pcg::Pcg32;

/// For each setting, how far up its range it is, from 0 to 1.
pub type Point = Vec<f64>;

/// A box of points, which lies wholly within the ranges.
#[derive(Clone)]
pub struct Region {
    pub middle: Point,
    /// From its middle to each side.
    pub reach: f64,
}

impl Region {
    pub fn whole(settings: usize) -> Self {
        Self { middle: vec![0.5; settings], reach: 0.5 }
    }

    /// As nearly centred on a point as the ranges allow.
    pub fn around(point: &[f64], reach: f64) -> Self {
        Self { middle: point.iter().map(|share| share.clamp(reach, 1.0 - reach)).collect(), reach }
    }

    /// A point as from -1 to 1 across it.
    pub fn local(&self, point: &[f64]) -> Vec<f64> {
        point.iter().zip(&self.middle).map(|(share, middle)| (share - middle) / self.reach).collect()
    }

    pub fn point_at(&self, local: &[f64]) -> Point {
        local.iter().zip(&self.middle).map(|(across, middle)| middle + across * self.reach).collect()
    }

    /// A Latin hypercube: each setting takes `count` evenly spaced values, in an order of its own.
    pub fn spread(&self, count: usize, random: &mut Pcg32) -> Vec<Point> {
        let mut locals = vec![Vec::new(); count];
        for _ in &self.middle {
            let mut steps: Vec<usize> = (0..count).collect();
            steps.shuffle(random);
            for (local, step) in locals.iter_mut().zip(steps) {
                local.push(2.0 * step as f64 / (count - 1) as f64 - 1.0);
            }
        }
        locals.iter().map(|local| self.point_at(local)).collect()
    }
}
