//! The threads, and a Lua VM for each.

use std::sync::Mutex;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::base::Diagnostic;
use crate::mind::Outbox;
use crate::script::Vm;

/// Fewer agents than this are not worth waking another thread for.
const SMALLEST_SHARE: usize = 16;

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

    /// The pool, and how many items to hand a thread at a time; `None` if one thread should do them all.
    fn split(&self, count: usize) -> Option<(&ThreadPool, usize)> {
        let pool = self.pool.as_ref().filter(|_| count > SMALLEST_SHARE)?;
        Some((pool, count.div_ceil(4 * self.vms.len()).max(SMALLEST_SHARE)))
    }

    /// Runs `work` on every item. There is an outbox for each block of them, in order, on any number of threads.
    pub fn think<T: Send>(
        &self,
        items: &mut [T],
        work: impl Fn(usize, &mut T, &mut Vm, &mut Outbox) + Sync,
    ) -> Vec<Outbox> {
        let run = |worker: usize, first: usize, items: &mut [T]| {
            let (mut vm, mut outbox) = (self.vms[worker].lock().expect("no worker has panicked"), Outbox::default());
            items.iter_mut().zip(first..).for_each(|(item, index)| work(index, item, &mut vm, &mut outbox));
            outbox
        };
        let share = super::limits::block_size(items.len());
        let Some((pool, _)) = self.split(items.len()) else {
            return items.chunks_mut(share).enumerate().map(|(block, items)| run(0, block * share, items)).collect();
        };
        let worker = || rayon::current_thread_index().expect("this runs in the pool");
        pool.install(|| {
            items.par_chunks_mut(share).enumerate().map(|(chunk, items)| run(worker(), chunk * share, items)).collect()
        })
    }

    /// Runs `work` on the items of three slices in step.
    pub fn each<A: Send, B: Send, C: Send>(
        &self,
        (a, b, c): (&mut [A], &mut [B], &mut [C]),
        work: impl Fn(usize, &mut A, &mut B, &mut C) + Sync,
    ) {
        let work = |(index, ((a, b), c))| work(index, a, b, c);
        match self.split(a.len()) {
            None => a.iter_mut().zip(b).zip(c).enumerate().for_each(work),
            Some((pool, share)) => {
                pool.install(|| a.par_iter_mut().zip(b).zip(c).enumerate().with_min_len(share).for_each(work))
            }
        }
    }
}
