//! A designer's control function, sampled so that using it costs no script time.

use std::f32::consts::{PI, TAU};

/// Row `i` is sampled at `MIDDLE_DISTANCE * i / (ROWS - i)` metres. So the rows are 3 cm apart close by, and the last
/// is at 2 km.
const ROWS: usize = 256;
const MIDDLE_DISTANCE: f32 = 8.0;
/// The first row is sampled at this many metres in place of zero, where `1 / distance` has no value.
const LEAST_DISTANCE: f32 = 0.005;
/// The columns of a function that looks at the angle. They run from -π to π, both included.
const ANGLES: usize = 33;
/// An infinite stress is kept as this, so that sums and slopes stay numbers.
const GREATEST_STRESS: f32 = 1e6;

/// A row for each distance, and a column for each angle.
#[derive(Debug, PartialEq)]
pub struct StressTable {
    columns: usize,
    /// Row by row.
    samples: Vec<f32>,
}

fn distance_of(row: usize) -> f32 {
    (MIDDLE_DISTANCE * row as f32 / (ROWS - row) as f32).max(LEAST_DISTANCE)
}

impl StressTable {
    /// Samples `stress(distance, angle)`. A function that does not look at the angle is sampled at one angle only.
    pub fn sample<E>(uses_angle: bool, mut stress: impl FnMut(f32, f32) -> Result<f32, E>) -> Result<Self, E> {
        let columns = if uses_angle { ANGLES } else { 1 };
        let mut samples = Vec::with_capacity(ROWS * columns);
        for row in 0..ROWS {
            for column in 0..columns {
                let angle = if uses_angle { column as f32 * TAU / (ANGLES - 1) as f32 - PI } else { 0.0 };
                samples.push(stress(distance_of(row), angle)?.clamp(-GREATEST_STRESS, GREATEST_STRESS));
            }
        }
        Ok(Self { columns, samples })
    }

    pub fn uses_angle(&self) -> bool {
        self.columns > 1
    }

    /// The stress between the four nearest samples. Beyond the last row, it carries on at the last slope.
    pub fn stress(&self, distance: f32, angle: f32) -> f32 {
        let last_column = self.columns - 1;
        let exact_column = (angle + PI) / TAU * last_column as f32;
        let column = (exact_column as usize).min(last_column);
        let in_row = |row: usize| {
            let sample = |column: usize| self.samples[row * self.columns + column.min(last_column)];
            sample(column) + (sample(column + 1) - sample(column)) * (exact_column - column as f32)
        };
        let row = ((ROWS as f32 * distance / (MIDDLE_DISTANCE + distance)) as usize).min(ROWS - 2);
        let toward_next_row = (distance - distance_of(row)) / (distance_of(row + 1) - distance_of(row));
        in_row(row) + (in_row(row + 1) - in_row(row)) * toward_next_row
    }
}
