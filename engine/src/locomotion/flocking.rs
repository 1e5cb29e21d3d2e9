//! Reynolds's three rules, for one agent or for a whole crowd at once.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use glam::Vec2;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{DriveKind, Motor};
use crate::base::{AgentId, prefetch};
use crate::sense::{Eye, FlockQueries, FlockQuery, Flockmates};
use crate::world::{Gait, Selector, World};

/// Agents between asking for some memory and reading it.
const AHEAD: usize = 8;
/// In place of the bits of a push that was not worked out.
const UNKNOWN: u64 = u64::MAX;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flock {
    pub with: Selector,
    pub range: f32,
    /// Neighbours nearer than this push it away.
    pub spacing: f32,
    /// Whether separation is the mean offset to those neighbours, as in many published models, rather than a push
    /// that grows as they close in.
    pub linear: bool,
    pub separation: f32,
    pub alignment: f32,
    pub cohesion: f32,
}

impl Flock {
    #[inline(always)]
    fn glance<'a>(&'a self, world: &'a World, id: AgentId) -> FlockQuery<'a> {
        let mut eye = Eye::of(world, id);
        eye.range = self.range.min(world.body(id).sight_limit);
        FlockQuery { eye, at: &self.with, spacing: self.spacing, linear: self.linear }
    }

    /// An acceleration, averaged over the flockmates in sight.
    pub(super) fn push(&self, world: &World, id: AgentId) -> Vec2 {
        self.push_of(self.glance(world, id).flockmates())
    }

    #[inline(always)]
    fn push_of(&self, Flockmates { tally, crowding }: Flockmates) -> Vec2 {
        let share = 1.0 / tally.count.max(1) as f32;
        let crowding = if self.linear { crowding * share } else { crowding };
        (tally.offsets * self.cohesion + tally.velocities * self.alignment) * share - crowding * self.separation
    }
}

impl Motor {
    /// Each with its weight.
    #[inline(always)]
    fn flocks(&self) -> impl Iterator<Item = (&Flock, f32)> {
        self.drives.iter().filter_map(|drive| match &drive.kind {
            DriveKind::Flock(flock) if drive.weight != 0.0 => Some((flock, drive.weight)),
            _ => None,
        })
    }

    /// Whether it flocks at every tick, and only in ways that `FlockQueries` can follow.
    #[inline(always)]
    fn flocks_plainly(&self, world: &World, id: AgentId) -> bool {
        let mut kinds = self.flocks().map(|(flock, _)| flock.with.is_by_group());
        kinds.next() == Some(true) && kinds.all(|plain| plain) && world.group_of(id).gait == Gait::Forces
    }
}

/// The pushes on those who flock in the open, worked out for neighbours together before anyone moves. Each has the same
/// bits as the agent would find alone, so this spares time and never changes a run.
#[derive(Default)]
pub struct Flocking {
    /// In cell order, so that no two threads write side by side; empty if nobody had a use for them.
    pushes: Vec<AtomicU64>,
    /// Whether anyone has had a use for one since `prepare`.
    wanted: AtomicBool,
}

impl Flocking {
    /// With `threads`, it uses those of the pool that it is called in.
    pub fn prepare<'a>(&mut self, world: &'a World, threads: bool, motor: impl Fn(AgentId) -> &'a Motor + Sync) {
        if !std::mem::take(self.wanted.get_mut()) || world.has_cover() {
            return self.pushes.clear();
        }
        self.pushes.resize_with(world.crowd.order().len(), AtomicU64::default);
        let (rows, work) = (0..world.crowd.row_count(), |row| self.prepare_row(world, row, &motor));
        match threads {
            true => rows.into_par_iter().for_each(work),
            false => rows.for_each(work),
        }
    }

    fn prepare_row<'a>(&self, world: &'a World, row: usize, motor: &impl Fn(AgentId) -> &'a Motor) {
        let (places, order, mut glances) = (world.crowd.in_row(row), world.crowd.order(), FlockQueries::new(world));
        let add = |(slot, flock, weight): (&AtomicU64, &Flock, f32), mates: Flockmates| {
            let sum = from_bits(slot.load(Relaxed)) + flock.push_of(mates) * weight;
            slot.store(u64::from(sum.x.to_bits()) | u64::from(sum.y.to_bits()) << 32, Relaxed);
        };
        for (at, id) in places.map(|at| (at, world.id_at(order[at] as usize))) {
            if let Some(later) = order.get(at + AHEAD).map(|&row| world.id_at(row as usize)) {
                prefetch(&motor(later).drives);
                prefetch(world.body(later));
            }
            let (motor, slot) = (motor(id), &self.pushes[at]);
            if !motor.flocks_plainly(world, id) {
                slot.store(UNKNOWN, Relaxed);
                continue;
            }
            slot.store(0, Relaxed);
            for (flock, weight) in motor.flocks() {
                glances.add(flock.glance(world, id), (slot, flock, weight), add);
            }
        }
        glances.finish(add);
    }

    #[inline(always)]
    fn slot(&self, world: &World, id: AgentId) -> Option<&AtomicU64> {
        (!self.pushes.is_empty()).then(|| &self.pushes[world.crowd.place_of(world.row(id))])
    }

    #[inline(always)]
    pub fn prefetch(&self, world: &World, id: AgentId) {
        self.slot(world, id).into_iter().for_each(prefetch);
    }

    /// The sum of the pushes of a living agent's flock drives, if it is known.
    #[inline(always)]
    pub fn push_on(&self, world: &World, id: AgentId, motor: &Motor) -> Option<Vec2> {
        let bits = self.slot(world, id).map(|slot| slot.load(Relaxed)).filter(|&bits| bits != UNKNOWN);
        if !self.wanted.load(Relaxed) && motor.flocks_plainly(world, id) {
            self.wanted.store(true, Relaxed);
        }
        bits.map(from_bits)
    }
}

#[inline(always)]
fn from_bits(bits: u64) -> Vec2 {
    Vec2::new(f32::from_bits(bits as u32), f32::from_bits((bits >> 32) as u32))
}
