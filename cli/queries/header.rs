//! The line that says which column of a table of queries is which.

use super::cells::NUMBERS;

pub const COLUMN_NAMES: [&str; NUMBERS] = ["sx", "sy", "gx", "gy"];
/// The ways of naming the four columns, without case, spaces or punctuation.
const NAMINGS: [[&str; NUMBERS]; 7] = [
    COLUMN_NAMES,
    ["startx", "starty", "goalx", "goaly"],
    ["startx", "starty", "endx", "endy"],
    ["startx", "starty", "targetx", "targety"],
    ["fromx", "fromy", "tox", "toy"],
    ["x1", "y1", "x2", "y2"],
    ["x0", "y0", "x1", "y1"],
];

pub struct Header {
    /// Where each of `COLUMN_NAMES` is among a line's cells.
    pub positions: [usize; NUMBERS],
    /// Up to the last that has a name.
    pub columns: usize,
}

/// A cell as it is compared, without any unit in brackets.
fn plain(cell: &str) -> String {
    let name = cell.split(['(', '[']).next().unwrap_or_default();
    name.chars().filter(|letter| letter.is_alphanumeric()).collect::<String>().to_lowercase()
}

/// `None` if the cells do not name all four columns. It is an error if they name one twice.
pub fn read(cells: &[String]) -> Result<Option<Header>, String> {
    let names: Vec<String> = cells.iter().map(|cell| plain(cell)).collect();
    let Some(naming) = NAMINGS.into_iter().find(|naming| naming.iter().all(|name| names.iter().any(|it| it == name)))
    else {
        return Ok(None);
    };
    let mut positions = [0; NUMBERS];
    for (position, name) in positions.iter_mut().zip(naming) {
        match (0..names.len()).filter(|&index| names[index] == name).collect::<Vec<_>>()[..] {
            [only] => *position = only,
            _ => return Err(format!("two columns are called `{name}`; rename one")),
        }
    }
    let columns = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
    Ok(Some(Header { positions, columns }))
}

/// Whether a cell is the name of one of the four columns.
pub fn is_column_name(cell: &str) -> bool {
    NAMINGS.as_flattened().contains(&plain(cell).as_str())
}

/// For a header that names only some of the columns: a name that is not where the first four would have it.
pub fn misplaced_name(cells: &[String]) -> Option<&String> {
    let is_misplaced = |&(index, cell): &(usize, &String)| {
        is_column_name(cell) && !NAMINGS.iter().any(|naming| naming.get(index) == Some(&plain(cell).as_str()))
    };
    cells.iter().enumerate().find(is_misplaced).map(|(_, cell)| cell)
}
