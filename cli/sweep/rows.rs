//! The result of each run, and the CSV file that holds them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde_json::{Map, Value};
use zaroff_engine::Diagnostic;

use super::design::{Design, Job};
use crate::output::{Output, as_text, cannot_write};

/// The column that marks a failed run. It is there only if one has failed.
const ERROR: &str = "error";

#[derive(Clone)]
pub struct Row {
    /// Each as its cell reads.
    pub metrics: BTreeMap<String, String>,
    pub error: Option<String>,
}

impl Row {
    pub fn new(metrics: Map<String, Value>, error: Option<&Diagnostic>) -> Self {
        let error =
            error.map(|error| format!("{}: {}", error.location(), error.message).trim_start_matches(": ").to_owned());
        let mut row = Self { metrics: BTreeMap::new(), error: error.as_deref().map(as_text) };
        for (name, value) in metrics {
            let taken = ["seed", "scenario", ERROR].contains(&name.as_str());
            row.add(if taken { format!("metric.{name}") } else { as_text(&name) }, value);
        }
        row
    }

    /// A table of named values becomes a column for each.
    fn add(&mut self, name: String, value: Value) {
        match value {
            Value::Object(fields) => {
                fields.into_iter().for_each(|(key, value)| self.add(format!("{name}.{key}"), value))
            }
            Value::Null => {}
            Value::Array(items) if items.is_empty() => {}
            Value::String(text) => drop(self.metrics.insert(name, as_text(&text))),
            other => drop(self.metrics.insert(name, other.to_string())),
        }
    }

    /// A metric on which the two disagree, by more than a spreadsheet would have rounded it.
    pub fn differs_from<'a>(&'a self, other: &'a Self) -> Option<&'a String> {
        self.metrics.keys().chain(other.metrics.keys()).find(|name| match (self.number(name), other.number(name)) {
            (Some(a), Some(b)) => (a - b).abs() > 1e-6 * a.abs().max(b.abs()),
            _ => self.metrics.get(*name) != other.metrics.get(*name),
        })
    }

    /// True and false count as 1 and 0. A failed run has no numbers.
    pub fn number(&self, metric: &str) -> Option<f64> {
        match self.metrics.get(metric).filter(|_| self.error.is_none())?.to_ascii_lowercase().as_str() {
            "true" => Some(1.0),
            "false" => Some(0.0),
            cell => cell.parse().ok().filter(|number: &f64| number.is_finite()),
        }
    }
}

pub fn metric_names(rows: &BTreeMap<Job, Row>) -> BTreeSet<&String> {
    rows.values().flat_map(|row| row.metrics.keys()).collect()
}

fn leading_columns(design: &Design) -> Vec<&str> {
    ["seed"].into_iter().chain(design.keys.iter().map(|(key, _)| key.as_str())).collect()
}

pub fn write(path: &Path, design: &Design, rows: &BTreeMap<Job, Row>) -> Result<(), Diagnostic> {
    let (metrics, failures) = (metric_names(rows), rows.values().any(|row| row.error.is_some()));
    let mut file = csv::Writer::from_writer(Output::create(path, false)?);
    let header = leading_columns(design).into_iter().chain(metrics.iter().map(|name| name.as_str()));
    file.write_record(header.chain(failures.then_some(ERROR))).map_err(|error| cannot_write(path, error))?;
    for (job, row) in rows {
        let seed = design.seeds[job.seed].to_string();
        let settings = [&seed].into_iter().chain(&design.variants[job.variant].values).map(Some);
        let results = metrics.iter().map(|name| row.metrics.get(*name)).chain(failures.then_some(row.error.as_ref()));
        let cells = settings.chain(results).map(|cell| cell.map_or("", String::as_str));
        file.write_record(cells).map_err(|error| cannot_write(path, error))?;
    }
    file.into_inner().map_err(|error| cannot_write(path, error))?.finish()
}

/// The rows of a file that are runs of this design.
pub fn read(path: &Path, design: &Design) -> Result<Vec<(Job, Row)>, Diagnostic> {
    let refuse = |line: u64, message: String| Diagnostic::in_file(path.display(), line as u32, message);
    let unreadable = |error: csv::Error| {
        refuse(error.position().map_or(0, csv::Position::line), format!("this file cannot be read: {error}"))
    };
    let mut file = csv::ReaderBuilder::new().trim(csv::Trim::Headers).from_path(path).map_err(unreadable)?;
    let (header, leading) = (file.headers().map_err(unreadable)?.clone(), leading_columns(design));
    let column = |name: &&str| header.iter().position(|other| other == *name);
    let columns: Vec<usize> = leading.iter().map(column).collect::<Option<_>>().ok_or_else(|| {
        refuse(
            1,
            format!(
                "it must have the columns {}, parted by commas; give the same --vary as when it was written",
                leading.join(",")
            ),
        )
    })?;
    let seeds: BTreeMap<u64, usize> = design.seeds.iter().copied().zip(0..).collect();
    let (mut rows, mut seen) = (Vec::new(), BTreeSet::new());
    for record in file.records() {
        let record = record.map_err(unreadable)?;
        // Files that were joined with `cat` repeat their header, and a spreadsheet may leave empty rows.
        if record == header || record.iter().all(|cell| cell.trim().is_empty()) {
            continue;
        }
        let line = record.position().map_or(0, csv::Position::line);
        let seed: u64 = record[columns[0]]
            .trim()
            .parse()
            .map_err(|_| refuse(line, format!("`{}` is not a seed", &record[columns[0]])))?;
        let same = |(value, cell): (&String, &str)| {
            value.eq_ignore_ascii_case(cell.trim()) || value.parse::<f64>().is_ok_and(|n| cell.trim().parse() == Ok(n))
        };
        let variant = design
            .variants
            .iter()
            .position(|variant| variant.values.iter().zip(columns[1..].iter().map(|&at| &record[at])).all(same));
        let Some(job) = variant.zip(seeds.get(&seed)).map(|(variant, &seed)| Job { variant, seed }) else { continue };
        if !seen.insert(job) {
            return Err(refuse(
                line,
                format!("seed {seed} has two rows for the same settings; give every --vary that it was written with"),
            ));
        }
        let cells =
            header.iter().zip(&record).filter(|(name, cell)| !leading.contains(name) && !cell.trim().is_empty());
        let mut metrics: BTreeMap<String, String> =
            cells.map(|(name, cell)| (name.into(), cell.trim().into())).collect();
        rows.push((job, Row { error: metrics.remove(ERROR), metrics }));
    }
    Ok(rows)
}
