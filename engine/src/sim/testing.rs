//! A scenario's `[test]`, checked against a run.

use super::Sim;
use crate::base::{Diagnostic, Value};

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
        let expectations = self.program.pack.scenario.test.expect.iter();
        let verdicts = expectations.filter_map(|(expression, span)| {
            match self.runtime.workers.first().judge(expression, &metrics) {
                Ok((true, _)) => None,
                Ok((false, names)) => {
                    let value = |name| self.state.world.describe(metrics.get(name).unwrap_or(&Value::Nil));
                    let values: Vec<String> = names.iter().map(|name| format!("{name} = {}", value(name))).collect();
                    let with = if values.is_empty() { String::new() } else { format!(", with {}", values.join(", ")) };
                    Some(Diagnostic::at(span, format!("`{expression}` does not hold{with}")))
                }
                Err(message) => Some(Diagnostic::at(span, message)),
            }
        });
        verdicts.collect()
    }
}
