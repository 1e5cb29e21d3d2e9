//! How a command ends.

use std::process::ExitCode;

use zaroff_engine::{Diagnostic, Problems};

/// `Err` is input that could not be loaded, or output that could not be written.
pub type Outcome = Result<Status, Problems>;

/// The program's exit status.
#[derive(Clone, Copy)]
pub enum Status {
    Success = 0,
    /// A script failed, or a test did not hold.
    Failure = 1,
    /// The input could not be loaded, an output could not be written, or `check` found an error.
    BadInput = 2,
    /// What a shell reports for a program that Ctrl-C has ended.
    Interrupted = 130,
}

impl Status {
    pub fn failure_if(has_failed: bool) -> Self {
        if has_failed { Self::Failure } else { Self::Success }
    }
}

/// Adds those of `problems` that an earlier scenario has not had. Scenarios share scripts, and so their mistakes.
pub fn add_new_problems(found: &mut Vec<Diagnostic>, mut problems: Vec<Diagnostic>) {
    problems.retain(|problem| !found.contains(problem));
    found.extend(problems);
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}
