//! A table of queries. The answers are matched to its rows by their order, so no row is ever passed over in silence.

use zaroff_engine::Vec2;

use super::cells::{self, NUMBERS, is_spreadsheet_error, number, stands_for_nothing, starts_like_number};
use super::header::{self, COLUMN_NAMES, Header};
use super::query::{Query, Remark};

const FIRST_COLUMNS: [usize; NUMBERS] = [0, 1, 2, 3];

struct Row {
    line: u32,
    cells: Vec<String>,
    /// `None` unless it names the four columns.
    header: Option<Header>,
}

/// A header that names the four columns says where they are; otherwise they come first.
pub fn read(text: &str, warnings: &mut Vec<Remark>) -> Result<Vec<Query>, Remark> {
    let rows = rows_of(text)?;
    let first_header = rows.iter().position(|row| row.header.is_some()).unwrap_or(0);
    let mut header = None;
    let mut queries = Vec::new();
    for (index, Row { line, cells, header: own_header }) in rows.iter().enumerate() {
        let remark = |message: String| Remark { line: *line, message };
        if own_header.is_some() {
            header = own_header.as_ref();
            continue;
        }
        let is_wordy = !cells.iter().any(|cell| starts_like_number(cell) || stands_for_nothing(cell));
        let is_above_header = index < first_header && !cells.iter().all(|cell| starts_like_number(cell));
        if queries.is_empty() && (is_wordy || is_above_header) {
            if header.is_some() {
                warnings.push(remark("this line has no numbers, so it is no query and gets no answer".into()));
            } else if let Some(name) = header::misplaced_name(cells).filter(|_| index >= first_header) {
                return Err(remark(format!("this header has `{name}`, but not all of `sx sy gx gy`; name all four")));
            }
            continue;
        }
        let query = parse_query(cells, header).map_err(remark)?;
        if header.is_none() && queries.is_empty() && has_number_from(NUMBERS, cells) {
            let advice = "to choose others, add a header that names `sx sy gx gy`";
            warnings
                .push(remark(format!("this line has more than four numbers, and the first four are taken; {advice}")));
        }
        queries.push(query);
    }
    Ok(queries)
}

/// Every line but comments and empty ones.
fn rows_of(text: &str) -> Result<Vec<Row>, Remark> {
    let mut rows = Vec::new();
    // The number of columns, if the header says that the first is not a coordinate.
    let mut label_columns = None;
    // Among rows that are labelled `7` and `8`, the row `#9` has been commented out.
    let has_bare_labels =
        text.lines().any(|line| cells::split(line).first().is_some_and(|cell| number(cell).is_some()));
    for (text, line) in text.lines().zip(1..) {
        let mut cells = cells::split(text);
        if let Some(comment) = text.trim_start().strip_prefix('#')
            && !is_row_with_hash(&cells)
            && !(label_columns == Some(cells.len()) && is_numbered_label(&cells[0]))
        {
            // Many programs write their header as a comment.
            cells = cells::split(comment.trim_start());
            let is_header = matches!(header::read(&cells), Ok(Some(_))) && header::is_column_name(&cells[0]);
            if !is_header {
                continue;
            }
        }
        if cells.iter().any(|cell| !cell.is_empty()) {
            let header = header::read(&cells).map_err(|message| Remark { line, message })?;
            if let Some(header) = &header {
                label_columns = (!header.positions.contains(&0) && !has_bare_labels).then_some(header.columns);
            }
            rows.push(Row { line, cells, header });
        }
    }
    Ok(rows)
}

/// Whether a line that starts with `#` is a spreadsheet's row, whose first cell is an error, rather than a comment.
fn is_row_with_hash(cells: &[String]) -> bool {
    let is_value = |cell: &String| starts_like_number(cell) || is_spreadsheet_error(cell);
    cells.len() >= NUMBERS
        && is_spreadsheet_error(&cells[0])
        && cells[1..].iter().filter(|it| is_value(it)).count() >= 3
}

/// Such as `#12`.
fn is_numbered_label(cell: &str) -> bool {
    cell.strip_prefix('#').is_some_and(|number| number.parse::<u64>().is_ok())
}

/// Whether there is a number at this position or after it, before any comment.
fn has_number_from(position: usize, cells: &[String]) -> bool {
    cells.iter().skip(position).take_while(|cell| !cell.starts_with('#')).any(|cell| number(cell).is_some())
}

fn parse_query(cells: &[String], header: Option<&Header>) -> Result<Query, String> {
    let positions = header.map_or(FIRST_COLUMNS, |header| header.positions);
    let [sx, sy, gx, gy] = std::array::from_fn(|column| coordinate(COLUMN_NAMES[column], cells.get(positions[column])));
    let query = Query { start: Vec2::new(sx?, sy?), goal: Vec2::new(gx?, gy?), map_size: None };
    if let Some(Header { columns, .. }) = header
        && has_number_from(*columns, cells)
    {
        let advice = "name every column, and write decimals with a point";
        return Err(format!("this line has more cells than the {columns} of its header; {advice}"));
    }
    Ok(query)
}

fn coordinate(name: &str, cell: Option<&String>) -> Result<f32, String> {
    let Some(cell) = cell.filter(|cell| !cell.is_empty()) else {
        return Err(format!("this line has no `{name}`; a query is four numbers, `sx sy gx gy`"));
    };
    number(cell).ok_or_else(|| {
        if is_spreadsheet_error(cell) {
            format!("`{name}` is `{cell}`, which is a spreadsheet's error; mend that cell, or delete its row")
        } else if cells::has_comma_in_number(cell) {
            format!("`{name}` is `{cell}`, and a comma may mark decimals or thousands; write a number such as 12.5")
        } else {
            format!("`{name}` is `{cell}`, which is not a number such as 12.5")
        }
    })
}
