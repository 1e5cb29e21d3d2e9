//! The normal equations of a fit with a few dozen weights at most.

/// It keeps the equations solvable when two terms cannot be told apart.
const RIDGE: f64 = 1e-6;

pub fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(one, other)| one * other).sum()
}

pub struct LeastSquares {
    /// Of each term with each other one.
    products: Vec<Vec<f64>>,
    /// Of each term with the values.
    pub sums: Vec<f64>,
}

impl LeastSquares {
    pub fn new(terms: usize) -> Self {
        let row = |index: usize| (0..terms).map(|other| if other == index { RIDGE } else { 0.0 }).collect();
        Self { products: (0..terms).map(row).collect(), sums: vec![0.0; terms] }
    }

    /// Adds so many values, by their sum, that all have these terms.
    pub fn add(&mut self, terms: &[f64], count: f64, sum_of_values: f64) {
        for ((products, sum), term) in self.products.iter_mut().zip(&mut self.sums).zip(terms) {
            *sum += term * sum_of_values;
            for (product, other) in products.iter_mut().zip(terms) {
                *product += count * term * other;
            }
        }
    }

    /// By Gauss and Jordan's elimination. The products are positive definite, so it needs no pivoting.
    pub fn solve(&self) -> Vec<f64> {
        let mut rows: Vec<Vec<f64>> =
            self.products.iter().zip(&self.sums).map(|(row, &sum)| [&row[..], &[sum]].concat()).collect();
        for index in 0..rows.len() {
            let pivot: Vec<f64> = rows[index].iter().map(|value| value / rows[index][index]).collect();
            for row in &mut rows {
                let factor = row[index];
                for (value, of_pivot) in row.iter_mut().zip(&pivot) {
                    *value -= factor * of_pivot;
                }
            }
            rows[index] = pivot;
        }
        rows.iter().map(|row| row[row.len() - 1]).collect()
    }
}
