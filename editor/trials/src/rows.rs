//! The result of each run of a sweep.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value};
use zaroff_engine::{Diagnostic, Sim};

use crate::design::{Design, Job, SCENARIO_KEY, Variant};
use crate::workers::Workers;

/// The column that tells a run's seed.
pub const SEED_COLUMN: &str = "seed";
/// The column that tells of a failed run. It is there only if a run has failed.
pub const ERROR_COLUMN: &str = "error";
/// The share by which a spreadsheet may have changed a number, in rounding it.
const ROUNDING: f64 = 1e-6;

/// What one run came to.
#[derive(Clone)]
pub struct Row {
    /// By column: the text of its cell.
    pub metrics: BTreeMap<String, String>,
    /// Why it failed, if it did.
    pub error: Option<String>,
}

/// A run of a sweep that has come to its end.
pub struct FinishedRun {
    /// What it came to.
    pub row: Row,
    /// The digest of the files that it ran; `None` if they did not load.
    pub digest: Option<u64>,
}

impl FinishedRun {
    /// Runs a job to its end, or to the tick given. `None` if it was interrupted.
    pub fn of_job(design: &Design, job: Job, ticks: Option<u64>, workers: &Workers) -> Option<Self> {
        Self::of_variant(&design.variants[job.variant], design.seeds[job.seed], ticks, workers)
    }

    pub(crate) fn of_variant(variant: &Variant, seed: u64, ticks: Option<u64>, workers: &Workers) -> Option<Self> {
        let mut sim = match Sim::new(&variant.project, seed) {
            Ok(sim) => sim,
            Err(problems) => {
                let error = variant.blame(&problems.0[0]);
                return Some(Self { row: Row::new(Default::default(), Some(&error)), digest: None });
            }
        };
        if !workers.play(&mut sim, ticks) {
            return None;
        }
        let metrics = sim.metrics();
        let error = sim.errors().first().map(|error| variant.blame(error));
        Some(Self { row: Row::new(metrics, error.as_ref()), digest: Some(sim.digest()) })
    }
}

impl Row {
    fn new(metrics: Map<String, Value>, error: Option<&Diagnostic>) -> Self {
        let mut row = Self { metrics: BTreeMap::new(), error: error.map(error_cell) };
        for (name, value) in metrics {
            let is_taken = [SEED_COLUMN, SCENARIO_KEY, ERROR_COLUMN].contains(&name.as_str());
            let column = if is_taken { format!("metric.{name}") } else { as_text(&name) };
            row.add_metric(column, value);
        }
        row
    }

    /// A table of named values becomes a column for each.
    fn add_metric(&mut self, column: String, value: Value) {
        match value {
            Value::Object(fields) => {
                for (key, value) in fields {
                    self.add_metric(format!("{column}.{key}"), value);
                }
            }
            Value::Null => {}
            Value::Array(items) if items.is_empty() => {}
            Value::String(text) => {
                self.metrics.insert(column, as_text(&text));
            }
            other => {
                self.metrics.insert(column, other.to_string());
            }
        }
    }

    /// A metric on which two rows disagree, by more than a spreadsheet would have rounded it.
    pub fn differing_metric<'a>(&'a self, other: &'a Self) -> Option<&'a String> {
        let mut names = self.metrics.keys().chain(other.metrics.keys());
        names.find(|name| match (self.number(name), other.number(name)) {
            (Some(a), Some(b)) => (a - b).abs() > ROUNDING * a.abs().max(b.abs()),
            _ => self.metrics.get(*name) != other.metrics.get(*name),
        })
    }

    /// True and false count as 1 and 0. A failed run has no numbers.
    pub fn number(&self, metric: &str) -> Option<f64> {
        if self.error.is_some() {
            return None;
        }
        match self.metrics.get(metric)?.to_ascii_lowercase().as_str() {
            "true" => Some(1.0),
            "false" => Some(0.0),
            cell => cell.parse().ok().filter(|number: &f64| number.is_finite()),
        }
    }
}

/// Those that any of the rows has.
pub fn metric_names(rows: &BTreeMap<Job, Row>) -> BTreeSet<&String> {
    rows.values().flat_map(|row| row.metrics.keys()).collect()
}

fn error_cell(error: &Diagnostic) -> String {
    let location = error.location();
    if location.is_empty() { as_text(&error.message) } else { as_text(&format!("{location}: {}", error.message)) }
}

/// Makes a CSV cell safe to open, since a spreadsheet would run one that starts like a formula.
pub fn as_text(cell: &str) -> String {
    if cell.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{cell}") } else { cell.to_owned() }
}
