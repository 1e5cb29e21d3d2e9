//! A scenario's `[test]`, checked against a run.

use super::simulation::Sim;
use crate::base::{Code, Diagnostic, Table, Value};
use crate::pack::{Expectation, OverallExpectation};
use crate::script::Judgement;

/// On which seeds a scenario is to be tested.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Test {
    /// In the order written.
    pub seeds: Vec<u64>,
    /// How many of them must meet every expectation.
    pub at_least: usize,
    /// How many expectations there are, with those of `overall`.
    pub expectations: usize,
}

impl Sim {
    /// The scenario's `[test]`; with none, one seed that must only run without a script error.
    pub fn test(&self) -> Test {
        let test = &self.program.pack.scenario.test;
        Test {
            seeds: test.seeds.clone(),
            at_least: test.at_least,
            expectations: test.expect.len() + test.overall.len(),
        }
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

    /// What this run adds to the test's `overall`: a number for each `mean(...)` or the like, in order.
    pub fn overall_terms(&mut self) -> Result<Vec<f64>, Diagnostic> {
        let scenario = self.program.pack.scenario.clone();
        let metrics = if scenario.test.overall.is_empty() { Table::EMPTY } else { self.measure() };
        let mut numbers = Vec::new();
        for OverallExpectation { terms, span, .. } in &scenario.test.overall {
            for term in terms {
                let number = self.runtime.workers.first().measure(&term.expression, &metrics);
                numbers.push(number.map_err(|message| Diagnostic::at(Code::ScriptError, span, message))?);
            }
        }
        Ok(numbers)
    }

    /// The lines of the test's `overall` that do not hold, given the [`overall_terms`](Self::overall_terms) of each run.
    pub fn unmet_overall(&mut self, runs: &[Vec<f64>]) -> Vec<Diagnostic> {
        let mut columns = (0..).map(|place| Vec::from_iter(runs.iter().filter_map(|run| run.get(place).copied())));
        let mut unmet = Vec::new();
        for OverallExpectation { text, span, expression, terms } in &self.program.pack.scenario.test.overall {
            let mut variables = Table::default();
            let mut shown = Vec::new();
            for (term, values) in terms.iter().zip(&mut columns).filter(|(_, values)| !values.is_empty()) {
                let value = term.statistic.of(values);
                variables.set(&term.variable, Value::Number(value));
                shown.push(format!("{} = {}", term.text, (value * 1e6).round() / 1e6));
            }
            match self.runtime.workers.first().judge(expression, &variables) {
                Ok(Judgement { holds: true, .. }) => {}
                Ok(_) => {
                    let message = format!("`{text}` does not hold, with {}", shown.join(", "));
                    unmet.push(Diagnostic::at(Code::UnmetExpectation, span, message));
                }
                Err(message) => unmet.push(Diagnostic::at(Code::ScriptError, span, message.replace(expression, text))),
            }
        }
        unmet
    }
}
