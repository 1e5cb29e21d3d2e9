//! The CSV file of a sweep, which has a row for each run: its seed, its varied values, and then its metrics.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use csv::StringRecord;
use zaroff_engine::{Code, Diagnostic};
use zaroff_trials::{Design, ERROR_COLUMN, Job, Row, SEED_COLUMN, Variant, metric_names};

use crate::output::{Output, cannot_write};

/// The columns that say which run a row is.
fn leading_columns(design: &Design) -> Vec<&str> {
    let mut columns = vec![SEED_COLUMN];
    columns.extend(design.keys.iter().map(|key| key.name.as_str()));
    columns
}

pub fn write(path: &Path, design: &Design, rows: &BTreeMap<Job, Row>) -> Result<(), Diagnostic> {
    let metrics = metric_names(rows);
    let has_errors = rows.values().any(|row| row.error.is_some());
    let mut header = leading_columns(design);
    header.extend(metrics.iter().map(|name| name.as_str()));
    if has_errors {
        header.push(ERROR_COLUMN);
    }
    let mut file = csv::Writer::from_writer(Output::create(path)?);
    file.write_record(header).map_err(|error| cannot_write(path, error))?;
    for (job, row) in rows {
        let seed = design.seeds[job.seed].to_string();
        let mut cells = vec![seed.as_str()];
        cells.extend(design.variants[job.variant].values.iter().map(String::as_str));
        cells.extend(metrics.iter().map(|&name| row.metrics.get(name).map_or("", String::as_str)));
        if has_errors {
            cells.push(row.error.as_deref().unwrap_or_default());
        }
        file.write_record(cells).map_err(|error| cannot_write(path, error))?;
    }
    file.into_inner().map_err(|error| cannot_write(path, error))?.finish()
}

/// The rows of a file that are runs of this design, in the order of the file.
pub fn read(path: &Path, design: &Design) -> Result<Vec<(Job, Row)>, Diagnostic> {
    let problem =
        |code: Code, line: u32, message: String| Diagnostic::in_file(path.display(), line, message).with_code(code);
    let unreadable = |error: csv::Error| {
        problem(Code::UnreadableFile, line_of(error.position()), format!("this file cannot be read: {error}"))
    };
    let mut file = csv::ReaderBuilder::new().trim(csv::Trim::Headers).from_path(path).map_err(unreadable)?;
    let header = file.headers().map_err(unreadable)?.clone();
    let leading = leading_columns(design);
    let positions: Option<Vec<usize>> = leading.iter().map(|&name| header.iter().position(|it| it == name)).collect();
    let Some([seed_position, value_positions @ ..]) = positions.as_deref() else {
        let advice = "give the same --vary as when it was written";
        let message = format!("it must have the columns {}, parted by commas; {advice}", leading.join(","));
        return Err(problem(Code::MissingKey, 1, message));
    };

    let seed_indices: BTreeMap<u64, usize> = design.seeds.iter().copied().zip(0..).collect();
    let mut rows = Vec::new();
    let mut jobs_seen = BTreeSet::new();
    for record in file.records() {
        let record = record.map_err(unreadable)?;
        // Files that were joined with `cat` repeat their header, and a spreadsheet may leave empty rows.
        if record == header || record.iter().all(|cell| cell.trim().is_empty()) {
            continue;
        }
        let line = line_of(record.position());
        let seed_cell = &record[*seed_position];
        let Ok(seed) = seed_cell.trim().parse::<u64>() else {
            return Err(problem(Code::BadValue, line, format!("`{seed_cell}` is not a seed")));
        };
        let has_these_values = |variant: &Variant| {
            variant.values.iter().zip(value_positions).all(|(value, &position)| is_same_value(value, &record[position]))
        };
        let Some(variant) = design.variants.iter().position(has_these_values) else { continue };
        let Some(&seed_index) = seed_indices.get(&seed) else { continue };
        let job = Job { variant, seed: seed_index };
        if !jobs_seen.insert(job) {
            let advice = "give every --vary that it was written with";
            return Err(problem(
                Code::BadValue,
                line,
                format!("seed {seed} has two rows for the same settings; {advice}"),
            ));
        }
        rows.push((job, row_of(&record, &header, &leading)));
    }
    Ok(rows)
}

fn line_of(position: Option<&csv::Position>) -> u32 {
    position.map_or(0, |position| position.line() as u32)
}

/// A spreadsheet may have rewritten `true` as `TRUE`, or `1.0` as `1`.
fn is_same_value(value: &str, cell: &str) -> bool {
    let cell = cell.trim();
    value.eq_ignore_ascii_case(cell) || value.parse::<f64>().is_ok_and(|number| cell.parse() == Ok(number))
}

fn row_of(record: &StringRecord, header: &StringRecord, leading_columns: &[&str]) -> Row {
    let mut metrics = BTreeMap::new();
    for (column, cell) in header.iter().zip(record) {
        if !leading_columns.contains(&column) && !cell.trim().is_empty() {
            metrics.insert(column.to_owned(), cell.trim().to_owned());
        }
    }
    Row { error: metrics.remove(ERROR_COLUMN), metrics }
}
