//! The errors and warnings of a run, each once, with a count.

use crate::base::{Diagnostic, Severity};

/// A warning can quote a value, and so be new every time.
const MOST_WARNINGS: usize = 100;

#[derive(Clone, Default)]
pub struct ProblemList {
    /// Of the code that is running now.
    current: Vec<Diagnostic>,
    /// Of code that has since been reloaded.
    earlier_errors: Vec<Diagnostic>,
    /// Whether Lua has run out of memory, after which the run cannot go on repeatably.
    pub is_fatal: bool,
}

/// The messages of errors on one line often differ only in a value, so those count as one.
fn is_same(a: &Diagnostic, b: &Diagnostic) -> bool {
    a.severity == b.severity
        && a.line == b.line
        && a.file == b.file
        && (a.severity == Severity::Error || a.message == b.message)
}

impl ProblemList {
    pub fn current(&self) -> &[Diagnostic] {
        &self.current
    }

    pub fn count(&self) -> usize {
        self.current.len() + self.earlier_errors.len()
    }

    pub fn has(&self, problem: &Diagnostic) -> bool {
        self.current.iter().any(|known| is_same(known, problem))
    }

    /// Returns whether it is listed now and was not before.
    pub fn add(&mut self, problem: &Diagnostic) -> bool {
        if let Some(known) = self.current.iter_mut().find(|known| is_same(known, problem)) {
            known.count += 1;
            return false;
        }
        if problem.severity == Severity::Warning && self.current.len() >= MOST_WARNINGS {
            return false;
        }
        // A warning that a line will fail has served its purpose once the line has failed.
        if problem.severity == Severity::Error {
            self.current.retain(|known| known.severity == Severity::Error || known.location() != problem.location());
        }
        self.current.push(problem.clone());
        true
    }

    /// Starts afresh for newly loaded code, and keeps only the errors of the old.
    pub fn code_replaced(&mut self) {
        *self = Self { earlier_errors: self.errors_of_whole_run(), ..Self::default() };
    }

    pub fn errors_of_whole_run(&self) -> Vec<Diagnostic> {
        let mut errors = self.earlier_errors.clone();
        for error in self.current.iter().filter(|problem| problem.severity == Severity::Error) {
            match errors.iter_mut().find(|known| is_same(known, error) && known.message == error.message) {
                Some(known) => known.count += error.count,
                None => errors.push(error.clone()),
            }
        }
        errors
    }
}
