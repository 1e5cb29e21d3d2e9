//! `zaroff path`.

use std::path::PathBuf;
use std::process::ExitCode;

use zaroff_engine::{Diagnostic, Sim, Vec2};

use crate::target::Target;
use crate::{Outcome, console};

const COLUMNS: [&str; 4] = ["sx", "sy", "gx", "gy"];

#[derive(clap::Args)]
pub struct Path {
    #[command(flatten)]
    target: Target,
    /// A query a line, as `sx sy gx gy` in metres; a header is optional, and `-` is standard input
    #[arg(long, value_name = "FILE.tsv")]
    queries: PathBuf,
    /// Metres to keep from every wall
    #[arg(long, default_value_t = 0.0, value_name = "R", value_parser = clearance, allow_negative_numbers = true)]
    clearance: f32,
}

fn clearance(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|metres| (0.0..=1000.0).contains(metres))
        .ok_or("expected a number of metres from 0 to 1000")
}

impl Path {
    pub fn execute(self) -> Outcome {
        let complain = |line: u32, message: String| Diagnostic::in_file(self.queries.display(), line, message);
        let text = if self.queries.as_os_str() == "-" {
            std::io::read_to_string(std::io::stdin())
        } else {
            std::fs::read_to_string(&self.queries)
        };
        let text = text.map_err(|error| complain(0, format!("this file cannot be read as UTF-8 text: {error}")))?;
        let queries = parse(&text).map_err(|(line, message)| complain(line, message))?;
        let sim = Sim::new(&self.target.project()?, 1)?;
        for [sx, sy, gx, gy] in queries {
            console::out(
                sim.path_length(Vec2::new(sx, sy), Vec2::new(gx, gy), self.clearance)
                    .map_or("inf".into(), |length| format!("{length:.5}")),
            );
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// Cells are parted by tabs, semicolons or spaces; by commas only where nothing else parts them, since `1,5` may be
/// a number.
fn cells(line: &str) -> Vec<&str> {
    let separator = ['\t', ';']
        .into_iter()
        .find(|&separator| line.contains(separator))
        .or((line.matches(',').count() >= 3 && line.split(',').all(|cell| !cell.trim().contains(' '))).then_some(','));
    let cells: Vec<&str> =
        separator.map_or_else(|| line.split_whitespace().collect(), |separator| line.split(separator).collect());
    cells.into_iter().map(|cell| cell.trim().trim_matches('"').trim()).collect()
}

/// A header that names the four columns says where they are; otherwise they come first.
fn parse(text: &str) -> Result<Vec<[f32; 4]>, (u32, String)> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let rows = text
        .lines()
        .zip(1..)
        .filter(|(line, _)| !line.trim_start().starts_with('#'))
        .map(|(line, number)| (cells(line), number));
    let (mut columns, mut queries) = ([0, 1, 2, 3], Vec::new());
    for (row, line) in rows.filter(|(row, _)| row.iter().any(|cell| !cell.is_empty())) {
        let named = COLUMNS.map(|name| row.iter().position(|cell| cell.eq_ignore_ascii_case(name)));
        if let [Some(sx), Some(sy), Some(gx), Some(gy)] = named {
            columns = [sx, sy, gx, gy];
        } else if !queries.is_empty()
            || row.iter().any(|cell| cell.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '.'))
        {
            let mut query = [0.0; 4];
            for ((value, column), name) in query.iter_mut().zip(columns).zip(COLUMNS) {
                let cell = row
                    .get(column)
                    .ok_or((line, format!("this line has no `{name}`; a query is four numbers, `sx sy gx gy`")))?;
                let number = cell.parse().ok().filter(|number: &f32| number.is_finite());
                *value = number.ok_or((line, format!("`{name}` is `{cell}`, which is not a number such as 12.5")))?;
            }
            queries.push(query);
        }
    }
    Ok(queries)
}
