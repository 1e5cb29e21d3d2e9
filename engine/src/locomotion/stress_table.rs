//! A designer's control function, sampled so that using it costs no script time.

use std::f32::consts::{PI, TAU};

/// Distances are spaced as `KNEE * i / (ROWS - i)`: 3 cm apart close by, and still there at 2 km.
const ROWS: usize = 256;
const KNEE: f32 = 8.0;
const ANGLES: usize = 33;
/// An infinite stress is kept as this, so that sums and slopes stay numbers.
const GREATEST: f32 = 1e6;

#[derive(Debug, PartialEq)]
pub struct StressTable {
    columns: usize,
    values: Vec<f32>,
}

fn distance_of(row: usize) -> f32 {
    // The first row stands in for zero, where `1 / distance` has no value.
    (KNEE * row as f32 / (ROWS - row) as f32).max(0.005)
}

impl StressTable {
    /// Samples `stress(distance, angle)`; at one angle only if it does not look at the angle.
    pub fn sample<E>(uses_angle: bool, mut stress: impl FnMut(f32, f32) -> Result<f32, E>) -> Result<Self, E> {
        let columns = if uses_angle { ANGLES } else { 1 };
        let angle = |column: usize| if uses_angle { column as f32 * TAU / (ANGLES - 1) as f32 - PI } else { 0.0 };
        let values = (0..ROWS * columns)
            .map(|i| Ok(stress(distance_of(i / columns), angle(i % columns))?.clamp(-GREATEST, GREATEST)));
        Ok(Self { columns, values: values.collect::<Result<_, E>>()? })
    }

    pub fn uses_angle(&self) -> bool {
        self.columns > 1
    }

    pub fn stress(&self, distance: f32, angle: f32) -> f32 {
        let row = ((ROWS as f32 * distance / (KNEE + distance)) as usize).min(ROWS - 2);
        let across = (angle + PI) / TAU * (self.columns - 1) as f32;
        let column = (across as usize).min(self.columns - 1);
        let at = |row: usize| {
            let value = |column: usize| self.values[row * self.columns + column.min(self.columns - 1)];
            value(column) + (value(column + 1) - value(column)) * (across - column as f32)
        };
        let along = (distance - distance_of(row)) / (distance_of(row + 1) - distance_of(row));
        at(row) + (at(row + 1) - at(row)) * along
    }
}
