//! A uniform grid over moving points, rebuilt every tick into one array in cell order.

use glam::Vec2;

use super::Space;

pub trait Located: Copy + Default {
    fn position(&self) -> Vec2;
}

#[derive(Clone, Debug)]
pub struct PointGrid<T> {
    space: Space,
    /// Cells a metre, on each axis.
    scale: Vec2,
    columns: i32,
    rows: i32,
    /// Where each cell's run of `items` starts. A row's cells are adjacent, so a query reads a few long slices.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Located> PointGrid<T> {
    pub fn new(space: Space) -> Self {
        Self { space, scale: Vec2::ZERO, columns: 1, rows: 1, starts: vec![0, 0], items: Vec::new() }
    }

    /// A stable counting sort, so the order depends on nothing but the items and the order they come in.
    pub fn rebuild(&mut self, space: Space, items: impl ExactSizeIterator<Item = T> + Clone) {
        let count = items.len();
        let cell = (space.size.x * space.size.y / (2 * count + 256) as f32).sqrt().max(1.0);
        self.space = space;
        self.columns = ((space.size.x / cell) as i32).max(1);
        self.rows = ((space.size.y / cell) as i32).max(1);
        self.scale = Vec2::new(self.columns as f32, self.rows as f32) / space.size;
        self.starts.clear();
        self.starts.resize((self.columns * self.rows) as usize + 2, 0);
        for item in items.clone() {
            let cell = self.cell(item.position());
            self.starts[cell + 2] += 1;
        }
        (1..self.starts.len()).for_each(|cell| self.starts[cell] += self.starts[cell - 1]);
        self.items.resize(count, T::default());
        for item in items {
            let cursor = self.cell(item.position()) + 1;
            self.items[self.starts[cursor] as usize] = item;
            self.starts[cursor] += 1;
        }
    }

    #[inline]
    fn cell(&self, point: Vec2) -> usize {
        let at = point * self.scale;
        ((at.y as i32).clamp(0, self.rows - 1) * self.columns + (at.x as i32).clamp(0, self.columns - 1)) as usize
    }

    /// Visits every item within `range` of `centre` once, with the shortest vector to it.
    #[inline]
    pub fn around(&self, centre: Vec2, range: f32, mut visit: impl FnMut(&T, Vec2)) {
        let limit = range * range;
        let reach = range.min(self.space.size.length());
        let (low, high) = (centre - reach, centre + reach);
        let crosses_seam = self.space.wrap && !(self.space.contains(low) && self.space.contains(high));
        let mut scan = |row: i32, first: i32, last: i32| {
            let (start, end) = ((row * self.columns + first) as usize, (row * self.columns + last + 1) as usize);
            for item in &self.items[self.starts[start] as usize..self.starts[end] as usize] {
                let offset =
                    if crosses_seam { self.space.offset(centre, item.position()) } else { item.position() - centre };
                if offset.length_squared() <= limit {
                    visit(item, offset);
                }
            }
        };
        let (low, high) = (low * self.scale, high * self.scale);
        if !crosses_seam {
            let (first, last) = ((low.x as i32).clamp(0, self.columns - 1), (high.x as i32).clamp(0, self.columns - 1));
            for row in (low.y as i32).clamp(0, self.rows - 1)..(high.y as i32).clamp(0, self.rows - 1) + 1 {
                scan(row, first, last);
            }
            return;
        }
        let (low, high) = (low.floor().as_ivec2(), high.floor().as_ivec2());
        let first = low.x.rem_euclid(self.columns);
        let last = first + (high.x - low.x).min(self.columns - 1);
        for row in low.y..=high.y.min(low.y + self.rows - 1) {
            let row = row.rem_euclid(self.rows);
            scan(row, first, last.min(self.columns - 1));
            if last >= self.columns {
                scan(row, 0, last - self.columns);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    impl Located for (usize, Vec2) {
        fn position(&self) -> Vec2 {
            self.1
        }
    }

    proptest! {
        #[test]
        fn agrees_with_looking_at_every_point(
            points in prop::collection::vec((0.0f32..40.0, 0.0f32..25.0), 1..80),
            range in 0.0f32..60.0,
            wrap: bool,
        ) {
            let space = Space { size: Vec2::new(40.0, 25.0), wrap };
            let points: Vec<(usize, Vec2)> = points.into_iter().map(Vec2::from).enumerate().collect();
            let mut grid = PointGrid::new(space);
            grid.rebuild(space, points.iter().copied());
            let centre = points[0].1;
            let mut found = Vec::new();
            grid.around(centre, range, |item, _| found.push(item.0));
            found.sort_unstable();
            let near = |point: &&(usize, Vec2)| space.offset(centre, point.1).length_squared() <= range * range;
            prop_assert_eq!(found, points.iter().filter(near).map(|point| point.0).collect::<Vec<_>>());
        }
    }
}
