//! The threads, and a Lua VM for each.

use std::sync::Mutex;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::base::{Code, Diagnostic};
use crate::mind::{Mind, Outbox};
use crate::script::Vm;
use crate::sense::Sightings;
use crate::world::Body;

/// Fewer agents than this are not worth waking another thread for.
const SMALLEST_SHARE: usize = 16;
/// Fewer agents than this are not worth it either, for a job that takes each only a few nanoseconds.
pub const MANY_AGENTS: usize = 10_000;
/// Bytes of stack for each thread. Activities may nest 200 deep.
const STACK_SIZE: usize = 8 << 20;
const NO_PANIC: &str = "no worker has panicked";

pub struct Workers {
    /// `None` with one thread.
    pool: Option<ThreadPool>,
    vms: Vec<Mutex<Vm>>,
}

/// Some consecutive rows of what changes as agents move.
pub struct Share<'a> {
    pub first_row: usize,
    pub minds: &'a mut [Mind],
    pub sightings: &'a mut [Sightings],
    pub moved: &'a mut [Body],
}

impl Workers {
    pub fn new(vms: Vec<Vm>) -> Result<Self, Diagnostic> {
        let threads = vms.len();
        let mut workers = Self { pool: None, vms: Vec::new() };
        workers.replace_vms(vms);
        if threads > 1 {
            let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_SIZE).build();
            let explain = |error| Diagnostic::error(format!("cannot start {threads} threads: {error}"));
            workers.pool = Some(pool.map_err(|error| explain(error).with_code(Code::Limit))?);
        }
        Ok(workers)
    }

    pub fn replace_vms(&mut self, vms: Vec<Vm>) {
        self.vms = vms.into_iter().map(Mutex::new).collect();
    }

    /// The VM for whatever is not shared out.
    pub fn first(&mut self) -> &mut Vm {
        self.vms[0].get_mut().expect(NO_PANIC)
    }

    /// `None` if one thread should do all of so many agents.
    fn pool_for(&self, agents: usize) -> Option<&ThreadPool> {
        self.pool.as_ref().filter(|_| agents > SMALLEST_SHARE)
    }

    /// Runs `work` in the pool if there is one and that is `worthwhile`, and tells it whether it is there.
    pub fn with_threads<T: Send>(&self, worthwhile: bool, work: impl FnOnce(bool) -> T + Send) -> T {
        match &self.pool {
            Some(pool) if worthwhile => pool.install(|| work(true)),
            _ => work(false),
        }
    }

    /// Runs `work` on each block of `size` minds, with the row of its first and with its own one of the `outboxes`.
    pub fn for_each_block(
        &self,
        minds: &mut [Mind],
        size: usize,
        outboxes: &mut [Outbox],
        work: impl Fn(usize, &mut [Mind], &mut Vm, &mut Outbox) + Sync,
    ) {
        let run = |worker: usize, (block, (minds, outbox)): (usize, (&mut [Mind], &mut Outbox))| {
            work(block * size, minds, &mut self.vms[worker].lock().expect(NO_PANIC), outbox);
        };
        let Some(pool) = self.pool_for(minds.len()) else {
            return minds.chunks_mut(size).zip(outboxes).enumerate().for_each(|block| run(0, block));
        };
        let worker = || rayon::current_thread_index().expect("this runs in the pool");
        let blocks = minds.par_chunks_mut(size).zip(outboxes).enumerate();
        pool.install(|| blocks.for_each(|block| run(worker(), block)));
    }

    /// Cuts `everyone` into two shares for each thread, and runs `work` on each.
    pub fn for_each_share(&self, everyone: Share, work: impl Fn(Share) + Sync) {
        let Some(pool) = self.pool_for(everyone.minds.len()) else { return work(everyone) };
        let size = everyone.minds.len().div_ceil(2 * self.vms.len()).max(SMALLEST_SHARE);
        let parts = (
            everyone.minds.par_chunks_mut(size),
            everyone.sightings.par_chunks_mut(size),
            everyone.moved.par_chunks_mut(size),
        );
        pool.install(|| {
            parts.into_par_iter().enumerate().for_each(|(number, (minds, sightings, moved))| {
                work(Share { first_row: number * size, minds, sightings, moved })
            })
        })
    }
}
