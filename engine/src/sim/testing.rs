//! A scenario's `[test]`, checked against a run.

use super::simulation::Sim;
use crate::base::{Code, Diagnostic, Value};
use crate::pack::Expectation;
use crate::script::Judgement;

/// On which seeds a scenario is to be tested.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Test {
    /// In the order written.
    pub seeds: Vec<u64>,
    /// How many of them must meet every expectation.
    pub at_least: usize,
    /// How many expectations there are.
    pub expectations: usize,
}

impl Sim {
    /// The scenario's `[test]`; with none, one seed that must only run without a script error.
    pub fn test(&self) -> Test {
        let test = &self.program.pack.scenario.test;
        Test { seeds: test.seeds.clone(), at_least: test.at_least, expectations: test.expect.len() }
    }

    /// The lines of the test's `expect` that do not hold now, or cannot be evaluated.
    pub fn unmet(&mut self) -> Vec<Diagnostic> {
        let metrics = self.measure();
        let show =
            |name: &str| format!("{name} = {}", self.state.world.describe(metrics.get(name).unwrap_or(&Value::Nil)));
        let mut unmet = Vec::new();
        for Expectation { expression, span } in &self.program.pack.scenario.test.expect {
            match self.runtime.workers.first().judge(expression, &metrics) {
                Ok(Judgement { holds: true, .. }) => {}
                Ok(Judgement { holds: false, metrics_read }) => {
                    let values: Vec<String> = metrics_read.iter().map(|name| show(name)).collect();
                    let with = if values.is_empty() { String::new() } else { format!(", with {}", values.join(", ")) };
                    let message = format!("`{expression}` does not hold{with}");
                    unmet.push(Diagnostic::at(Code::UnmetExpectation, span, message));
                }
                Err(message) => unmet.push(Diagnostic::at(Code::ScriptError, span, message)),
            }
        }
        unmet
    }
}
