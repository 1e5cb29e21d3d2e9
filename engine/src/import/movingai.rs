//! Levels in the Moving AI `.map` format: a four-line header, then a character for each cell.

use std::sync::Arc;

use glam::Vec2;

use super::fixtures::numbered_wall;
use crate::base::{Code, Color, Diagnostic, SourceFile, Span};
use crate::geometry::{Shape, separate};
use crate::world::LevelDef;
use crate::world::limits::{FURTHEST, WALL_COLOR};

struct NumberedLine<'a> {
    number: u32,
    text: &'a str,
}

/// A map's size, in cells.
struct MovingAiHeader {
    width: usize,
    height: usize,
}

/// Each connected block of cells becomes a wall. `cell` is the metres for each cell.
pub fn read(file: &Arc<SourceFile>, cell: f32) -> Result<LevelDef, Diagnostic> {
    let all_lines = file.text.lines().zip(1..).map(|(text, number)| NumberedLine { number, text: text.trim() });
    let mut lines = all_lines.filter(|line| !line.text.is_empty());
    let MovingAiHeader { width, height } = read_header(file, &mut lines)?;
    let corner = |column: usize, row: usize| Vec2::new(column as f32, row as f32) * cell;
    let size = corner(width, height);
    if size.max_element() > FURTHEST {
        return Err(error(file, 1, format!("this level is more than {FURTHEST} metres across; lower `cell`")));
    }

    let mut blocked_runs = Vec::new();
    let mut rows = 0;
    for line in lines {
        check_row(file, &line, width)?;
        let mut column = 0;
        for run in line.text.as_bytes().chunk_by(|&a, &b| is_blocked(a) == is_blocked(b)) {
            if is_blocked(run[0]) {
                blocked_runs.push(Shape::rectangle(corner(column, rows), corner(column + run.len(), rows + 1)));
            }
            column += run.len();
        }
        rows += 1;
    }
    if rows != height {
        let line = Span::new(file, 1).find("height").line;
        return Err(error(file, line, format!("`height` is {height}, but the map has {rows} rows")));
    }

    let blocks = separate(&blocked_runs).into_iter().zip(1..);
    let walls = blocks.map(|(block, number)| numbered_wall(number, Shape::Area(block), Color::named(WALL_COLOR)));
    Ok(LevelDef { walls: walls.collect(), ..LevelDef::empty(size) })
}

/// Takes the lines up to and including `map`.
fn read_header<'a>(
    file: &Arc<SourceFile>,
    lines: impl Iterator<Item = NumberedLine<'a>>,
) -> Result<MovingAiHeader, Diagnostic> {
    let mut width = None;
    let mut height = None;
    for line in lines.take_while(|line| !line.text.eq_ignore_ascii_case("map")) {
        let parse_cells = |word: &str| match word.parse::<usize>() {
            Ok(cells) if cells > 0 => Ok(cells),
            _ => Err(error(file, line.number, format!("`{word}` is not a number of cells"))),
        };
        let lowercase = line.text.to_ascii_lowercase();
        let words: Vec<&str> = lowercase.split_whitespace().collect();
        match words[..] {
            ["type", _] => {}
            ["width", cells] => width = Some(parse_cells(cells)?),
            ["height", cells] => height = Some(parse_cells(cells)?),
            _ => return Err(error(file, line.number, "expected `type octile`, `height N`, `width N` or `map`")),
        }
    }
    match (width, height) {
        (Some(width), Some(height)) => Ok(MovingAiHeader { width, height }),
        _ => Err(error(file, 1, "a map starts with the lines `type octile`, `height N`, `width N` and `map`")),
    }
}

fn check_row(file: &Arc<SourceFile>, row: &NumberedLine, width: usize) -> Result<(), Diagnostic> {
    let is_cell = |character: char| u8::try_from(character).is_ok_and(|byte| is_free(byte) || is_blocked(byte));
    if let Some(odd) = row.text.chars().find(|&character| !is_cell(character)) {
        let message = format!("`{odd}` is not a kind of cell; use `.` for free ground and `@` for a wall");
        return Err(error(file, row.number, message));
    }
    if row.text.len() != width {
        return Err(error(file, row.number, format!("this row has {} cells, but `width` is {width}", row.text.len())));
    }
    Ok(())
}

fn is_free(cell: u8) -> bool {
    matches!(cell, b'.' | b'G' | b'S')
}

fn is_blocked(cell: u8) -> bool {
    matches!(cell, b'@' | b'O' | b'T' | b'W')
}

fn error(file: &Arc<SourceFile>, line: u32, message: impl Into<String>) -> Diagnostic {
    Diagnostic::at(Code::BadLevel, &Span::new(file, line), message)
}
