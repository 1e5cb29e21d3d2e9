//! Many runs at once, one to a core, for `test` and `sweep`.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};

use indicatif::{ProgressBar, ProgressStyle};
use zaroff_engine::Sim;

/// As much as a main thread has, which is what deeply nested activities are sized for.
const STACK: usize = 8 << 20;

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
        let usual = || std::thread::available_parallelism().map_or(1, usize::from);
        Self { threads: cores.threads.map_or_else(usual, usize::from), stop: crate::interrupt::interrupted() }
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

    /// Does `work` on every job, and hands each result to `done` as it comes. An error from that ends the batch.
    pub fn each<J: Sync, R: Send, E>(
        &self,
        jobs: &[J],
        work: impl Fn(&J) -> Option<R> + Sync,
        mut done: impl FnMut(&J, R) -> Result<(), E>,
    ) -> Result<(), E> {
        let style =
            ProgressStyle::with_template("{wide_bar} run {pos} of {len}, {eta} left").expect("the template is valid");
        let (bar, next) = (ProgressBar::new(jobs.len() as u64).with_style(style), AtomicUsize::new(0));
        let result = std::thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            for _ in 0..self.threads.min(jobs.len()) {
                let (sender, next, work) = (sender.clone(), &next, &work);
                let worker = move || {
                    while let Some(job) = jobs.get(next.fetch_add(1, Ordering::Relaxed)).filter(|_| !self.is_stopped())
                    {
                        // Nobody is listening once `done` has failed.
                        let _ = work(job).map(|result| sender.send((job, result)));
                    }
                };
                std::thread::Builder::new()
                    .stack_size(STACK)
                    .spawn_scoped(scope, worker)
                    .expect("a thread can be started");
            }
            drop(sender);
            let handled = results.iter().try_for_each(|(job, result)| done(job, result).map(|()| bar.inc(1)));
            handled.inspect_err(|_| self.stop.store(true, Ordering::Relaxed))
        });
        bar.finish_and_clear();
        result
    }
}
