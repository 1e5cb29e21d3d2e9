//! The mistakes that one pass over a pack finds, so that they can all be reported together.

use std::cell::RefCell;

use crate::base::{Code, Diagnostic, Problems, Severity, Span};

/// It is added to through a shared reference, since every table that is being read holds one.
#[derive(Default)]
pub struct Findings(RefCell<Vec<Diagnostic>>);

impl Findings {
    pub fn add(&self, finding: Diagnostic) {
        self.0.borrow_mut().push(finding);
    }

    pub fn add_error(&self, code: Code, span: &Span, message: impl Into<String>) {
        self.add(Diagnostic::at(code, span, message));
    }

    pub fn count(&self) -> usize {
        self.0.borrow().len()
    }

    /// The errors if there are any, else the warnings.
    pub fn into_result(self) -> Result<Vec<Diagnostic>, Problems> {
        let findings = self.0.into_inner();
        let (errors, warnings) = findings.into_iter().partition(|finding| finding.severity == Severity::Error);
        Problems::check(errors)?;
        Ok(warnings)
    }
}
