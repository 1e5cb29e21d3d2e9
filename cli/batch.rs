//! Many runs at once, one to a core, for `test` and `sweep`.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};

use indicatif::ProgressBar;
use zaroff_engine::Sim;

use crate::{console, interrupt};

/// A worker has as much stack as a main thread has, which is what deeply nested activities are sized for.
const STACK_BYTES: usize = 8 << 20;

#[derive(clap::Args)]
pub struct Cores {
    /// Runs to do at once; the results do not depend on it [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

pub struct Batch {
    threads: usize,
    stop: Arc<AtomicBool>,
}

impl Batch {
    pub fn new(cores: &Cores) -> Self {
        let one_per_core = || std::thread::available_parallelism().map_or(1, usize::from);
        Self { threads: cores.threads.map_or_else(one_per_core, usize::from), stop: interrupt::stop_flag() }
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// Steps to the end, or to the tick given. Returns false if Ctrl-C came first.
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
    /// interrupted. An error from `done` ends the batch.
    pub fn run_jobs<J: Sync, R: Send, E>(
        &self,
        jobs: &[J],
        work: impl Fn(&J) -> Option<R> + Sync,
        mut done: impl FnMut(&J, R) -> Result<(), E>,
    ) -> Result<(), E> {
        let bar = ProgressBar::new(jobs.len() as u64).with_style(console::progress_style("run"));
        let next_index = AtomicUsize::new(0);
        let next_job = || jobs.get(next_index.fetch_add(1, Ordering::Relaxed)).filter(|_| !self.is_stopped());
        let outcome = std::thread::scope(|scope| {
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
                if let Err(error) = done(job, result) {
                    self.stop.store(true, Ordering::Relaxed);
                    return Err(error);
                }
                bar.inc(1);
            }
            Ok(())
        });
        bar.finish_and_clear();
        outcome
    }
}
