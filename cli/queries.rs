//! The file of queries that `zaroff path` reads, as a person or a spreadsheet may have written it.

use std::path::Path;

use zaroff_engine::{Code, Diagnostic, Vec2};

const COLUMN_NAMES: [&str; 4] = ["sx", "sy", "gx", "gy"];
const BYTE_ORDER_MARK: char = '\u{feff}';

/// Where each of `COLUMN_NAMES` is among a line's cells.
type ColumnPositions = [usize; 4];

pub struct Query {
    pub start: Vec2,
    pub goal: Vec2,
}

/// The path `-` is standard input. A header that names the four columns says where they are; otherwise they come first.
pub fn read(path: &Path) -> Result<Vec<Query>, Diagnostic> {
    let text = read_text(path)?;
    let mut positions: ColumnPositions = [0, 1, 2, 3];
    let mut queries = Vec::new();
    for (line, line_number) in text.lines().zip(1..) {
        let cells = split_cells(line);
        if line.trim_start().starts_with('#') || cells.iter().all(|cell| cell.is_empty()) {
            continue;
        }
        if let Some(named) = positions_in_header(&cells) {
            positions = named;
            continue;
        }
        let is_other_header = queries.is_empty() && !cells.iter().any(|cell| starts_like_number(cell));
        if !is_other_header {
            let refuse = |message| Diagnostic::in_file(path.display(), line_number, message).with_code(Code::BadValue);
            queries.push(parse_query(&cells, positions).map_err(refuse)?);
        }
    }
    Ok(queries)
}

/// The file's text, with every line ending as `\n`.
fn read_text(path: &Path) -> Result<String, Diagnostic> {
    let is_standard_input = path.as_os_str() == "-";
    let text =
        if is_standard_input { std::io::read_to_string(std::io::stdin()) } else { std::fs::read_to_string(path) };
    let text = text.map_err(|error| {
        let message = format!("this file cannot be read as UTF-8 text: {error}");
        Diagnostic::in_file(path.display(), 0, message).with_code(Code::UnreadableFile)
    })?;
    Ok(text.trim_start_matches(BYTE_ORDER_MARK).replace("\r\n", "\n").replace('\r', "\n"))
}

/// Cells are parted by tabs, semicolons or spaces. Commas part them only where nothing else does, since `1,5` may be
/// a number.
fn split_cells(line: &str) -> Vec<&str> {
    let has_enough_commas = line.split(',').count() >= COLUMN_NAMES.len();
    let cells: Vec<&str> = if line.contains('\t') {
        line.split('\t').collect()
    } else if line.contains(';') {
        line.split(';').collect()
    } else if has_enough_commas && line.split(',').all(|cell| !cell.trim().contains(' ')) {
        line.split(',').collect()
    } else {
        line.split_whitespace().collect()
    };
    cells.into_iter().map(|cell| cell.trim().trim_matches('"').trim()).collect()
}

fn positions_in_header(cells: &[&str]) -> Option<ColumnPositions> {
    let [sx, sy, gx, gy] = COLUMN_NAMES.map(|name| cells.iter().position(|cell| cell.eq_ignore_ascii_case(name)));
    Some([sx?, sy?, gx?, gy?])
}

fn starts_like_number(cell: &str) -> bool {
    cell.starts_with(|first: char| first.is_ascii_digit() || first == '-' || first == '.')
}

fn parse_query(cells: &[&str], positions: ColumnPositions) -> Result<Query, String> {
    let [sx, sy, gx, gy] = std::array::from_fn(|column| {
        let name = COLUMN_NAMES[column];
        let Some(cell) = cells.get(positions[column]) else {
            return Err(format!("this line has no `{name}`; a query is four numbers, `sx sy gx gy`"));
        };
        match cell.parse::<f32>() {
            Ok(number) if number.is_finite() => Ok(number),
            _ => Err(format!("`{name}` is `{cell}`, which is not a number such as 12.5")),
        }
    });
    Ok(Query { start: Vec2::new(sx?, sy?), goal: Vec2::new(gx?, gy?) })
}
