//! Doing runs on several threads, one to a thread.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};

use zaroff_engine::Sim;

/// A worker has as much stack as a main thread has, which is what deeply nested activities are sized for.
const STACK_BYTES: usize = 8 << 20;

/// Some threads, and the flag that stops them.
#[derive(Clone)]
pub struct Workers {
    threads: usize,
    stop: Arc<AtomicBool>,
}

impl Workers {
    /// With no number of threads, there is one for each core.
    pub fn new(threads: Option<usize>, stop: Arc<AtomicBool>) -> Self {
        let one_per_core = || std::thread::available_parallelism().map_or(1, usize::from);
        Self { threads: threads.unwrap_or_else(one_per_core), stop }
    }

    /// Has every run give up at its next tick.
    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    /// Whether they have been told to give up.
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// Steps to the end, or to the tick given. Returns false if they were stopped first.
    pub fn play(&self, sim: &mut Sim, ticks: Option<u64>) -> bool {
        while !sim.is_finished() && sim.tick() < ticks.unwrap_or(sim.last_tick()) {
            if self.is_stopped() {
                return false;
            }
            sim.step();
            sim.take_log();
        }
        true
    }

    /// Does `work` on every job, and hands each result to `done` as it comes. `work` returns `None` if it was
    /// interrupted. An error from `done` stops them all.
    pub fn run_jobs<J: Sync, R: Send, E>(
        &self,
        jobs: &[J],
        work: impl Fn(&J) -> Option<R> + Sync,
        mut done: impl FnMut(&J, R) -> Result<(), E>,
    ) -> Result<(), E> {
        let next_index = AtomicUsize::new(0);
        let next_job = || jobs.get(next_index.fetch_add(1, Ordering::Relaxed)).filter(|_| !self.is_stopped());
        std::thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            for _ in 0..self.threads.min(jobs.len()) {
                let sender = sender.clone();
                let next_job = &next_job;
                let work = &work;
                let worker = move || {
                    while let Some(job) = next_job() {
                        if let Some(result) = work(job) {
                            // Nobody is listening once `done` has failed.
                            let _ = sender.send((job, result));
                        }
                    }
                };
                let builder = std::thread::Builder::new().stack_size(STACK_BYTES);
                builder.spawn_scoped(scope, worker).expect("a thread can be started");
            }
            drop(sender);
            for (job, result) in results {
                done(job, result).inspect_err(|_| self.stop())?;
            }
            Ok(())
        })
    }
}
