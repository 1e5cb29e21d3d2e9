//! The threads, and a Lua VM for each.

use std::sync::Mutex;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::base::Diagnostic;
use crate::mind::Outbox;
use crate::script::Vm;

/// Fewer agents than this are not worth waking another thread for.
const SMALLEST_SHARE: usize = 16;
/// Nor are fewer than this, for a job that takes each only a few nanoseconds.
pub const MANY: usize = 10_000;

pub struct Workers {
    /// `None` with one thread.
    pool: Option<ThreadPool>,
    vms: Vec<Mutex<Vm>>,
}

impl Workers {
    pub fn new(vms: Vec<Vm>) -> Result<Self, Diagnostic> {
        let build = || ThreadPoolBuilder::new().num_threads(vms.len()).stack_size(8 << 20).build();
        let pool = (vms.len() > 1)
            .then(build)
            .transpose()
            .map_err(|error| Diagnostic::error(format!("cannot start {} threads: {error}", vms.len())))?;
        Ok(Self { pool, vms: vms.into_iter().map(Mutex::new).collect() })
    }

    pub fn replace(&mut self, vms: Vec<Vm>) {
        self.vms = vms.into_iter().map(Mutex::new).collect();
    }

    pub fn first(&mut self) -> &mut Vm {
        self.vms[0].get_mut().expect("no worker has panicked")
    }

    /// `None` if one thread should do all of so many items.
    fn pool_for(&self, count: usize) -> Option<&ThreadPool> {
        self.pool.as_ref().filter(|_| count > SMALLEST_SHARE)
    }

    /// Runs `work` where it can share itself out among the threads, if that is `worthwhile`.
    pub fn with_threads<T: Send>(&self, worthwhile: bool, work: impl FnOnce(bool) -> T + Send) -> T {
        match self.pool.as_ref().filter(|_| worthwhile) {
            Some(pool) => pool.install(|| work(true)),
            None => work(false),
        }
    }

    /// Runs `work` on each block of items, with the index of its first. The blocks, and their outboxes, are the same on
    /// any number of threads.
    pub fn think<T: Send>(
        &self,
        items: &mut [T],
        work: impl Fn(usize, &mut [T], &mut Vm, &mut Outbox) + Sync,
    ) -> Vec<Outbox> {
        let run = |worker: usize, first: usize, items: &mut [T]| {
            let (mut vm, mut outbox) = (self.vms[worker].lock().expect("no worker has panicked"), Outbox::default());
            work(first, items, &mut vm, &mut outbox);
            outbox
        };
        let share = super::limits::block_size(items.len());
        let Some(pool) = self.pool_for(items.len()) else {
            return items.chunks_mut(share).enumerate().map(|(block, items)| run(0, block * share, items)).collect();
        };
        let worker = || rayon::current_thread_index().expect("this runs in the pool");
        pool.install(|| {
            items.par_chunks_mut(share).enumerate().map(|(chunk, items)| run(worker(), chunk * share, items)).collect()
        })
    }

    /// Runs `work` on a few large shares of three slices in step, with the index of the first item.
    pub fn share<A: Send, B: Send, C: Send>(
        &self,
        (a, b, c): (&mut [A], &mut [B], &mut [C]),
        work: impl Fn(usize, &mut [A], &mut [B], &mut [C]) + Sync,
    ) {
        let Some(pool) = self.pool_for(a.len()) else { return work(0, a, b, c) };
        let share = a.len().div_ceil(2 * self.vms.len()).max(SMALLEST_SHARE);
        let shares = a.par_chunks_mut(share).zip(b.par_chunks_mut(share)).zip(c.par_chunks_mut(share));
        pool.install(|| shares.enumerate().for_each(|(number, ((a, b), c))| work(number * share, a, b, c)))
    }
}
