//! A uniform grid over moving points, rebuilt every tick into one array in cell order.
//!
//! An item has a *number*, which its owner gives it, and a *place*, which is where it comes in cell order.

use std::ops::Range;

use glam::{BVec4A, Vec2, Vec4};
use rayon::prelude::*;

use super::bounds::Bounds;
use super::grid_part::GridPart;
use super::quad::{ChosenPlaces, QUAD, Quad};
use super::space::Space;
use super::squeeze::Squeeze;
use crate::base::{fuel, prefetch};

/// The grid has about this many cells for each item, and `SPARE_CELLS` more.
const CELLS_PER_ITEM: usize = 2;
const SPARE_CELLS: usize = 256;
/// The side of a square with the least area that a cell may have, in metres.
const SMALLEST_CELL: f32 = 1.0;
/// A cell is this many times as tall as a square of its area. A query pays for each row and nothing for each column,
/// so tall, thin cells are the cheapest.
const CELL_STRETCH: f32 = 2.0;
/// Items that one thread puts in place at a time.
const ITEMS_PER_JOB: usize = 2048;
/// The share of a cell by which a query across a seam is widened. It finds its cells by a sum, which rounds
/// differently from the product that put an item in its cell.
const SEAM_ALLOWANCE: f32 = 0.01;
const LANE_NUMBERS: Vec4 = Vec4::new(0.0, 1.0, 2.0, 3.0);

const FUEL_PER_ITEM_SORTED: usize = 4;
const FUEL_PER_ROW: usize = 1;
const FUEL_PER_ITEM_MET: usize = 2;

/// What a point grid can hold.
pub trait Located: Copy + Default + Send + Sync {
    fn position(&self) -> Vec2;

    fn velocity(&self) -> Vec2 {
        Vec2::ZERO
    }
}

#[derive(Clone, Debug)]
pub struct PointGrid<T> {
    space: Space,
    /// The cells are laid out as if there were this many more items than there are.
    pub absent_items: usize,
    /// If the items lie in a small part of the space, the cells are laid over the squeezed space.
    squeeze: Option<Squeeze>,
    /// On each axis.
    cells_per_metre: Vec2,
    columns: i32,
    rows: i32,
    /// For each cell, the place of its first item. A row's cells are adjacent, so a query reads a few long slices.
    starts: Vec<u32>,
    /// The items by place, padded to a whole number of quads.
    items: Vec<T>,
    /// One for each quad of `items`.
    blocks: Vec<QuadBlock>,
    /// For each place, the number of the item there.
    order: Vec<u32>,
    /// For each number, the place of that item. During a rebuild this memory holds the item's cell instead.
    places: Vec<u32>,
}

/// The positions and velocities of four items in one cache line, ready for vector instructions. Padding is infinitely
/// far away.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct QuadBlock {
    x: Vec4,
    y: Vec4,
    velocity_x: Vec4,
    velocity_y: Vec4,
}

impl QuadBlock {
    #[inline(always)]
    fn of<T: Located>([a, b, c, d]: &[T; QUAD]) -> Self {
        Self {
            x: Vec4::new(a.position().x, b.position().x, c.position().x, d.position().x),
            y: Vec4::new(a.position().y, b.position().y, c.position().y, d.position().y),
            velocity_x: Vec4::new(a.velocity().x, b.velocity().x, c.velocity().x, d.velocity().x),
            velocity_y: Vec4::new(a.velocity().y, b.velocity().y, c.velocity().y, d.velocity().y),
        }
    }
}

/// Building.
impl<T: Located> PointGrid<T> {
    pub fn new(space: Space) -> Self {
        Self {
            space,
            absent_items: 0,
            squeeze: None,
            cells_per_metre: Vec2::ZERO,
            columns: 1,
            rows: 1,
            starts: vec![0, 0],
            items: Vec::new(),
            blocks: Vec::new(),
            order: Vec::new(),
            places: Vec::new(),
        }
    }

    /// Fills the grid with those of the items numbered below `count` that have a `position`. It is a stable counting
    /// sort, so the order depends on nothing else. If `parallel`, it uses the threads of the pool that it is called in.
    pub fn rebuild(
        &mut self,
        space: Space,
        count: usize,
        parallel: bool,
        position: impl Fn(usize) -> Option<Vec2> + Sync,
        item: impl Fn(usize) -> T + Sync,
    ) {
        fuel::spend(FUEL_PER_ITEM_SORTED * count);
        let wanted_cells = CELLS_PER_ITEM * (count + self.absent_items) + SPARE_CELLS;
        self.space = space;
        self.squeeze = Squeeze::fitting(space.size, wanted_cells, count, &position);
        self.lay_out_cells(wanted_cells);
        let mut cells = std::mem::take(&mut self.places);
        cells.resize(count, 0);
        self.find_cells(&mut cells, parallel, position);
        self.sort(&mut cells);
        self.places = cells;
        self.copy_items(parallel, item);
    }

    fn lay_out_cells(&mut self, wanted_cells: usize) {
        let size = self.squeeze.as_ref().map_or(self.space.size, |squeeze| squeeze.size);
        let square_side = (size.x * size.y / wanted_cells as f32).sqrt().max(SMALLEST_CELL);
        self.columns = ((size.x / square_side * CELL_STRETCH) as i32).max(1);
        self.rows = ((size.y / square_side / CELL_STRETCH) as i32).max(1);
        self.cells_per_metre = Vec2::new(self.columns as f32, self.rows as f32) / size;
    }

    /// The cell past the last, in which the items with no position are sorted out of the way.
    #[inline]
    fn spare_cell(&self) -> u32 {
        (self.columns * self.rows) as u32
    }

    /// Writes the cell of each item into `cells`, by number.
    fn find_cells(&self, cells: &mut [u32], parallel: bool, position: impl Fn(usize) -> Option<Vec2> + Sync) {
        let spare_cell = self.spare_cell();
        let find_from = |first_number: usize, cells: &mut [u32]| {
            for (cell, number) in cells.iter_mut().zip(first_number..) {
                *cell = match position(number).map(|point| self.squeeze.as_ref().map_or(point, |it| it.point(point))) {
                    Some(point) => (self.row(point.y) * self.columns + self.column(point.x)) as u32,
                    None => spare_cell,
                };
            }
        };
        if parallel {
            let jobs = cells.par_chunks_mut(ITEMS_PER_JOB).enumerate();
            jobs.for_each(|(job, cells)| find_from(job * ITEMS_PER_JOB, cells));
        } else {
            find_from(0, cells);
        }
    }

    /// Fills `starts` and `order`, and replaces each item's cell by its place.
    fn sort(&mut self, cells: &mut [u32]) {
        let spare_cell = self.spare_cell() as usize;
        // A cell is counted two entries along. Summing then leaves its start one entry along, where that serves as the
        // cell's cursor. The cursor ends at the start of the next cell, which is what belongs in that entry.
        self.starts.clear();
        self.starts.resize(spare_cell + 3, 0);
        for &cell in cells.iter() {
            self.starts[cell as usize + 2] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.order.resize(cells.len(), 0);
        for (cell, number) in cells.iter_mut().zip(0..) {
            let cursor = &mut self.starts[*cell as usize + 1];
            let place = *cursor;
            self.order[place as usize] = number;
            *cell = place;
            *cursor = place + 1;
        }
        self.order.truncate(self.starts[spare_cell] as usize);
    }

    /// Fills `items` and `blocks` in the `order`.
    fn copy_items(&mut self, parallel: bool, item: impl Fn(usize) -> T + Sync) {
        const BLOCKS_PER_JOB: usize = ITEMS_PER_JOB / QUAD;
        let block_count = self.order.len().div_ceil(QUAD);
        self.items.resize(QUAD * block_count, T::default());
        self.blocks.resize(block_count, QuadBlock::of(&[T::default(); QUAD]));
        let copy = |items: &mut [T], blocks: &mut [QuadBlock], numbers: &[u32]| {
            for (slot, &number) in items.iter_mut().zip(numbers) {
                *slot = item(number as usize);
            }
            for (block, quad) in blocks.iter_mut().zip(in_quads(items)) {
                *block = QuadBlock::of(quad);
            }
            for padding in numbers.len()..items.len() {
                blocks[padding / QUAD].x[padding % QUAD] = f32::INFINITY;
            }
        };
        if parallel {
            let targets = self.items.par_chunks_mut(ITEMS_PER_JOB).zip(self.blocks.par_chunks_mut(BLOCKS_PER_JOB));
            let jobs = targets.zip(self.order.par_chunks(ITEMS_PER_JOB));
            jobs.for_each(|((items, blocks), numbers)| copy(items, blocks, numbers));
        } else {
            // One thread goes job by job too, so that the items are still in the cache when their blocks are made.
            let targets = self.items.chunks_mut(ITEMS_PER_JOB).zip(self.blocks.chunks_mut(BLOCKS_PER_JOB));
            for ((items, blocks), numbers) in targets.zip(self.order.chunks(ITEMS_PER_JOB)) {
                copy(items, blocks, numbers);
            }
        }
    }
}

/// Queries.
impl<T: Located> PointGrid<T> {
    /// The numbers of the items, in cell order.
    pub fn order(&self) -> &[u32] {
        &self.order
    }

    /// Where in the `order` an item is.
    #[inline]
    pub fn place_of(&self, number: usize) -> usize {
        self.places[number] as usize
    }

    pub fn row_count(&self) -> usize {
        self.rows as usize
    }

    /// The places of the items in one row of cells, from left to right.
    pub fn in_row(&self, row: usize) -> Range<usize> {
        self.places_in(row as i32, 0..self.columns)
    }

    /// Visits every item within `range` of `centre` once, in cell order, with the shortest vector to it.
    #[inline]
    pub fn around(&self, centre: Vec2, range: f32, mut visit: impl FnMut(&T, Vec2)) {
        self.quads(
            centre,
            range,
            #[inline(always)]
            |quad| quad.each(quad.in_range, &mut visit),
        );
    }

    /// Like `around`, for those items that `choose` picks from their quad, apart from the one with the number `except`.
    /// It chooses first and visits afterwards, which spares the processor a branch that it cannot predict for every quad.
    #[inline(always)]
    pub fn chosen_around(
        &self,
        centre: Vec2,
        range: f32,
        except: usize,
        choose: impl Fn(&Quad<T>) -> BVec4A,
        mut visit: impl FnMut(&T, Vec2),
    ) {
        let excepted_place = self.places.get(except).copied().unwrap_or(u32::MAX);
        if self.space.crosses_seam(Bounds::around(centre, range)) {
            let excepted = self.items.get(excepted_place as usize).map(std::ptr::from_ref);
            return self.quads(centre, range, |quad| {
                quad.each(choose(&quad), |item, offset| {
                    if Some(std::ptr::from_ref(item)) != excepted {
                        visit(item, offset);
                    }
                });
            });
        }
        let mut visit_all = |places: &[u32]| {
            for &place in places {
                let item = &self.items[place as usize];
                visit(item, item.position() - centre);
            }
        };
        let mut chosen = ChosenPlaces::new();
        self.quads_within_seams(
            centre,
            range,
            #[inline(always)]
            |first_place, quad| {
                let excepted_bit = 1 << excepted_place.wrapping_sub(first_place).min(QUAD as u32);
                chosen.add(first_place, choose(&quad).bitmask() & !excepted_bit);
                if chosen.is_full() {
                    visit_all(chosen.take());
                }
            },
        );
        visit_all(chosen.take());
    }

    /// Visits, four at a time, items that include every one within `range` of `centre` once. Whatever is worked out
    /// lane by lane comes to the same bits with any processor's vector instructions, or with none.
    #[inline(always)]
    pub fn quads(&self, centre: Vec2, range: f32, mut visit: impl FnMut(Quad<T>)) {
        if self.space.crosses_seam(Bounds::around(centre, range)) {
            return self.quads_across_seams(self.space.wrapped(centre), range, visit);
        }
        self.quads_within_seams(
            centre,
            range,
            #[inline(always)]
            |_, quad| visit(quad),
        );
    }

    /// `visit` is also given the place of the quad's first item.
    #[inline(always)]
    fn quads_within_seams(&self, centre: Vec2, range: f32, mut visit: impl FnMut(u32, Quad<T>)) {
        let bounds = self.squeezed(Bounds::around(centre, range));
        // The limit stays finite, so that padding is out of range however great the range is.
        let range_squared = Vec4::splat((range * range).min(f32::MAX));
        let columns = self.columns_of(bounds);
        let mut first_unvisited_block = 0;
        let mut fuel_used = 0;
        for row in self.rows_of(bounds) {
            let places = self.places_in(row, columns.clone());
            fuel_used += FUEL_PER_ROW + FUEL_PER_ITEM_MET * places.len();
            if places.is_empty() {
                continue;
            }
            // Whatever else is in the blocks at the two ends does no harm, so long as no block is visited twice.
            let mut blocks = blocks_holding(&places);
            blocks.start = blocks.start.max(first_unvisited_block);
            first_unvisited_block = blocks.end;
            let mut first_place = (blocks.start * QUAD) as u32;
            for (block, items) in self.blocks[blocks.clone()].iter().zip(&in_quads(&self.items)[blocks]) {
                let offset_x = block.x - centre.x;
                let offset_y = block.y - centre.y;
                let distance_squared = offset_x * offset_x + offset_y * offset_y;
                let in_range = distance_squared.cmple(range_squared);
                let QuadBlock { velocity_x, velocity_y, .. } = *block;
                let quad = Quad { items, offset_x, offset_y, velocity_x, velocity_y, distance_squared, in_range };
                visit(first_place, quad);
                first_place += QUAD as u32;
            }
        }
        fuel::spend(fuel_used);
    }

    #[inline(always)]
    fn quads_across_seams(&self, centre: Vec2, range: f32, mut visit: impl FnMut(Quad<T>)) {
        let size = self.space.size;
        let range_squared = Vec4::splat(range * range);
        self.places_across_seams(
            Bounds::around(centre, range),
            #[inline(always)]
            |places| {
                fuel::spend(FUEL_PER_ROW + FUEL_PER_ITEM_MET * places.len());
                for index in blocks_holding(&places) {
                    let block = &self.blocks[index];
                    let items = &in_quads(&self.items)[index];
                    let offset_x = short_way_round(block.x - centre.x, size.x);
                    let offset_y = short_way_round(block.y - centre.y, size.y);
                    let distance_squared = offset_x * offset_x + offset_y * offset_y;
                    // Two runs may share a block here, so each takes only its own lanes.
                    let lane_of = |place: usize| Vec4::splat((place as i32 - QUAD as i32 * index as i32) as f32);
                    let in_range = distance_squared.cmple(range_squared)
                        & LANE_NUMBERS.cmpge(lane_of(places.start))
                        & LANE_NUMBERS.cmplt(lane_of(places.end));
                    let QuadBlock { velocity_x, velocity_y, .. } = *block;
                    visit(Quad { items, offset_x, offset_y, velocity_x, velocity_y, distance_squared, in_range });
                }
            },
        );
    }

    /// Visits, in cell order, runs of items that include every one in a box once.
    #[inline(always)]
    pub fn runs(&self, bounds: Bounds, mut visit: impl FnMut(&[T])) {
        if self.space.crosses_seam(bounds) {
            return self.places_across_seams(
                bounds,
                #[inline(always)]
                |places| visit(&self.items[places]),
            );
        }
        let bounds = self.squeezed(bounds);
        let columns = self.columns_of(bounds);
        for row in self.rows_of(bounds) {
            visit(&self.items[self.places_in(row, columns.clone())]);
        }
    }

    /// Asks for one part of the memory that a query will read.
    #[inline]
    pub fn prefetch(&self, centre: Vec2, range: f32, part: GridPart) {
        let bounds = self.squeezed(Bounds::around(centre, range));
        let columns = self.columns_of(bounds);
        for row in self.rows_of(bounds) {
            match part {
                GridPart::Index => prefetch(&self.starts[(row * self.columns + columns.start) as usize]),
                GridPart::Items => {
                    let places = self.places_in(row, columns.clone());
                    prefetch(&self.blocks[blocks_holding(&places)]);
                    prefetch(&self.items[places]);
                }
            }
        }
    }

    #[inline(always)]
    fn squeezed(&self, bounds: Bounds) -> Bounds {
        self.squeeze.as_ref().map_or(bounds, |squeeze| squeeze.bounds(bounds))
    }

    #[inline]
    fn column(&self, x: f32) -> i32 {
        ((x * self.cells_per_metre.x) as i32).min(self.columns - 1).max(0)
    }

    #[inline]
    fn row(&self, y: f32) -> i32 {
        ((y * self.cells_per_metre.y) as i32).min(self.rows - 1).max(0)
    }

    #[inline(always)]
    fn columns_of(&self, bounds: Bounds) -> Range<i32> {
        self.column(bounds.low.x)..self.column(bounds.high.x) + 1
    }

    #[inline(always)]
    fn rows_of(&self, bounds: Bounds) -> Range<i32> {
        self.row(bounds.low.y)..self.row(bounds.high.y) + 1
    }

    /// The places of the items in some cells of a row.
    #[inline(always)]
    fn places_in(&self, row: i32, columns: Range<i32>) -> Range<usize> {
        let start_of = |column: i32| self.starts[(row * self.columns + column) as usize] as usize;
        start_of(columns.start)..start_of(columns.end)
    }

    /// Visits, in cell order, the runs of places in a box that lies across a seam of a torus.
    #[inline(always)]
    fn places_across_seams(&self, bounds: Bounds, mut visit: impl FnMut(Range<usize>)) {
        let Bounds { low, high } = self.squeeze.as_ref().map_or(bounds, |squeeze| {
            let squeezed = |point: Vec2| {
                let laps = (point / self.space.size).floor();
                squeeze.point(point - laps * self.space.size) + laps * squeeze.size
            };
            Bounds { low: squeezed(bounds.low), high: squeezed(bounds.high) }
        });
        let column_runs = wrapped_runs(low.x, high.x, self.cells_per_metre.x, self.columns);
        for rows in wrapped_runs(low.y, high.y, self.cells_per_metre.y, self.rows) {
            for row in rows {
                for columns in &column_runs {
                    if !columns.is_empty() {
                        visit(self.places_in(row, columns.clone()));
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn in_quads<T>(items: &[T]) -> &[[T; QUAD]] {
    let (quads, _) = items.as_chunks();
    quads
}

#[inline(always)]
fn blocks_holding(places: &Range<usize>) -> Range<usize> {
    places.start / QUAD..places.end.div_ceil(QUAD)
}

/// The cells from `low` to `high` along one axis of a torus, in order and each at most once. They make two runs, of
/// which the first is empty unless they wrap round.
fn wrapped_runs(low: f32, high: f32, cells_per_metre: f32, cells: i32) -> [Range<i32>; 2] {
    // Counting from the copy of the torus before this one keeps the numbers positive.
    let in_cells = |metres: f32| (metres * cells_per_metre + cells as f32).clamp(0.0, 3.0 * cells as f32);
    let first = (in_cells(low) - SEAM_ALLOWANCE) as i32;
    let last = (in_cells(high) + SEAM_ALLOWANCE) as i32;
    let start = first % cells;
    let end = start + (last - first + 1).min(cells);
    [0..end - cells, start..end.min(cells)]
}

/// Offsets along one axis of a torus, each taken the shorter way round.
#[inline(always)]
fn short_way_round(offset: Vec4, size: f32) -> Vec4 {
    let whole = Vec4::splat(size);
    let half = Vec4::splat(size * 0.5);
    offset - Vec4::select(offset.cmpgt(half), whole, Vec4::ZERO) + Vec4::select(offset.cmplt(-half), whole, Vec4::ZERO)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[derive(Clone, Copy, Debug, Default)]
    struct NumberedPoint {
        number: usize,
        position: Vec2,
    }

    impl Located for NumberedPoint {
        fn position(&self) -> Vec2 {
            self.position
        }
    }

    proptest! {
        #[test]
        fn agrees_with_looking_at_every_point(
            positions in prop::collection::vec((0.0f32..40.0, 0.0f32..25.0).prop_map(Vec2::from), 1..80),
            range in prop_oneof![0.0f32..8.0, 0.0f32..60.0],
            [wrap, parallel, is_vast] in any::<[bool; 3]>(),
        ) {
            let space = Space { size: Vec2::new(40.0, 25.0) * if is_vast { 100.0 } else { 1.0 }, wrap };
            // In a vast space they lie in its four corners, which meet if it wraps.
            let to_corner = |point: Vec2| Vec2::select(point.cmpgt(Vec2::new(20.0, 12.0)), point + space.size - Vec2::new(40.0, 25.0), point);
            let positions: Vec<Vec2> = positions.into_iter().map(to_corner).collect();
            let mut grid = PointGrid::new(space);
            let item = |number: usize| NumberedPoint { number, position: positions[number] };
            grid.rebuild(space, positions.len(), parallel, |number| Some(positions[number]), item);
            let centre = positions[0];
            let mut found = Vec::new();
            grid.around(centre, range, |item, _| found.push(item.number));
            let mut chosen = Vec::new();
            grid.chosen_around(centre, range, 0, |quad| quad.in_range, |item, _| chosen.push(item.number));
            prop_assert_eq!(chosen, found.iter().copied().filter(|&number| number != 0).collect::<Vec<_>>());
            found.sort_unstable();
            let is_near = |&number: &usize| space.offset(centre, positions[number]).length_squared() <= range * range;
            prop_assert_eq!(found, (0..positions.len()).filter(is_near).collect::<Vec<_>>());
        }
    }
}
