//! Many runs at once, one to a core.

use indicatif::ProgressBar;
use zaroff_trials::Workers;

use crate::{console, interrupt};

#[derive(clap::Args)]
pub struct Cores {
    /// Runs to do at once; the results do not depend on it [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Cores {
    /// Ctrl-C stops them.
    pub fn workers(&self) -> Workers {
        Workers::new(self.threads.map(usize::from), interrupt::stop_flag())
    }
}

/// [`Workers::run_jobs`], with a progress bar.
pub fn run_with_progress<J: Sync, R: Send, E>(
    workers: &Workers,
    jobs: &[J],
    work: impl Fn(&J) -> Option<R> + Sync,
    mut done: impl FnMut(&J, R) -> Result<(), E>,
) -> Result<(), E> {
    let bar = ProgressBar::new(jobs.len() as u64).with_style(console::progress_style("run"));
    let outcome = workers.run_jobs(jobs, work, |job, result| done(job, result).inspect(|()| bar.inc(1)));
    bar.finish_and_clear();
    outcome
}
