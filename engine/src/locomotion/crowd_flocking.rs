//! The flock drives of a whole crowd, worked out for neighbours together before anyone moves.
//!
//! Each push has the same bits as the agent would find alone, so this spares time and never changes a run.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use glam::Vec2;
use rayon::prelude::*;

use super::drive::DriveKind;
use super::flock::Flock;
use super::motor::Motor;
use crate::base::{AgentId, FloorId, prefetch};
use crate::sense::{FlockBatch, Flockmates};
use crate::world::{Gait, World};

/// Agents between asking for some memory and reading it.
const PREFETCH_AHEAD: usize = 8;

/// The pushes on those who flock on the ground.
#[derive(Default)]
pub struct Flocking {
    /// In cell order, so that no two threads write side by side. Empty if nobody had a use for them.
    pushes: Vec<PushCell>,
    /// Whether anyone has had a use for a push since `prepare`. So a run with no flock pays almost nothing.
    wanted: AtomicBool,
}

/// One agent's push, if it was worked out. It is atomic only so that threads can fill their own cells of one list.
#[derive(Default)]
struct PushCell(AtomicU64);

impl PushCell {
    /// The bits of a push that was not worked out. As a vector they would be two NaNs.
    const UNKNOWN: u64 = u64::MAX;

    #[inline(always)]
    fn get(&self) -> Option<Vec2> {
        let bits = self.0.load(Relaxed);
        (bits != Self::UNKNOWN).then(|| Self::unpack(bits))
    }

    #[inline(always)]
    fn set_unknown(&self) {
        self.0.store(Self::UNKNOWN, Relaxed);
    }

    #[inline(always)]
    fn set(&self, push: Vec2) {
        self.0.store(u64::from(push.x.to_bits()) | u64::from(push.y.to_bits()) << u32::BITS, Relaxed);
    }

    /// The cell must have been `set`.
    #[inline(always)]
    fn add(&self, push: Vec2) {
        self.set(Self::unpack(self.0.load(Relaxed)) + push);
    }

    #[inline(always)]
    fn unpack(bits: u64) -> Vec2 {
        Vec2::new(f32::from_bits(bits as u32), f32::from_bits((bits >> u32::BITS) as u32))
    }
}

#[derive(Clone, Copy)]
struct WeightedFlock<'a> {
    flock: &'a Flock,
    weight: f32,
}

/// A flock drive whose query is waiting in a batch, and where its push goes.
struct PendingPush<'a> {
    drive: WeightedFlock<'a>,
    cell: &'a PushCell,
}

impl PendingPush<'_> {
    #[inline(always)]
    fn settle(self, flockmates: Flockmates) {
        self.cell.add(self.drive.flock.push_from(flockmates) * self.drive.weight);
    }
}

impl Flocking {
    /// Works out the pushes for the coming move. If `parallel`, it uses the threads of the pool that it is called in.
    pub fn prepare<'a>(&mut self, world: &'a World, parallel: bool, motor_of: impl Fn(AgentId) -> &'a Motor + Sync) {
        let was_wanted = std::mem::take(self.wanted.get_mut());
        if !was_wanted {
            self.pushes.clear();
            return;
        }
        self.pushes.resize_with(world.ground().crowd.order().len(), PushCell::default);
        let grid_rows = 0..world.ground().crowd.row_count();
        if parallel {
            grid_rows.into_par_iter().for_each(|grid_row| self.prepare_grid_row(world, grid_row, &motor_of));
        } else {
            for grid_row in grid_rows {
                self.prepare_grid_row(world, grid_row, &motor_of);
            }
        }
    }

    /// Agents that follow one another along a row of the crowd's grid are near one another, so they make good batches.
    fn prepare_grid_row<'a>(&self, world: &'a World, grid_row: usize, motor_of: &impl Fn(AgentId) -> &'a Motor) {
        let order = world.ground().crowd.order();
        let mut batch = FlockBatch::new(world);
        for place in world.ground().crowd.in_row(grid_row) {
            if let Some(&later) = order.get(place + PREFETCH_AHEAD) {
                let later = world.id_at(later as usize);
                prefetch(&motor_of(later).drives);
                prefetch(world.body(later));
            }
            let id = world.id_at(order[place] as usize);
            let motor = motor_of(id);
            let cell = &self.pushes[place];
            if !can_be_batched(world, id, motor) {
                cell.set_unknown();
                continue;
            }
            cell.set(Vec2::ZERO);
            for drive in flock_drives(motor) {
                batch.add(drive.flock.query(world, id), PendingPush { drive, cell }, PendingPush::settle);
            }
        }
        batch.finish(PendingPush::settle);
    }

    #[inline(always)]
    fn cell_of(&self, world: &World, id: AgentId) -> Option<&PushCell> {
        let may_have_one =
            !self.pushes.is_empty() && (world.floors.len() == 1 || world.body(id).floor == FloorId::GROUND);
        may_have_one.then(|| &self.pushes[world.ground().crowd.place_of(world.row(id))])
    }

    /// Asks for the memory that `push_on` will read.
    #[inline(always)]
    pub fn prefetch(&self, world: &World, id: AgentId) {
        if let Some(cell) = self.cell_of(world, id) {
            prefetch(cell);
        }
    }

    /// The sum of the pushes of a living agent's flock drives, if it was worked out.
    #[inline(always)]
    pub fn push_on(&self, world: &World, id: AgentId, motor: &Motor) -> Option<Vec2> {
        let push = self.cell_of(world, id).and_then(PushCell::get);
        // Reading first keeps the threads from all writing to one cache line.
        if !self.wanted.load(Relaxed) && can_be_batched(world, id, motor) {
            self.wanted.store(true, Relaxed);
        }
        push
    }

    /// The same, worked out now if need be. `None` only if the agent does not flock in a way that can be batched.
    pub fn sure_push_on(&self, world: &World, id: AgentId, motor: &Motor) -> Option<Vec2> {
        let add = |sum: Vec2, drive: WeightedFlock| sum + drive.flock.push(world, id) * drive.weight;
        let alone = || can_be_batched(world, id, motor).then(|| flock_drives(motor).fold(Vec2::ZERO, add));
        self.push_on(world, id, motor).or_else(alone)
    }
}

#[inline(always)]
fn flock_drives(motor: &Motor) -> impl Iterator<Item = WeightedFlock<'_>> {
    motor.drives.iter().filter_map(|drive| match &drive.kind {
        DriveKind::Flock(flock) if drive.weight != 0.0 => Some(WeightedFlock { flock, weight: drive.weight }),
        _ => None,
    })
}

/// Whether the agent flocks, only in ways that a `FlockBatch` can follow, and in the gait that reads its drives at
/// every tick.
#[inline(always)]
fn can_be_batched(world: &World, id: AgentId, motor: &Motor) -> bool {
    let mut drives = flock_drives(motor);
    let is_by_group = |drive: WeightedFlock| drive.flock.with.is_by_group();
    drives.next().is_some_and(is_by_group) && drives.all(is_by_group) && world.group_of(id).gait == Gait::Forces
}
