//! Levels in the Moving AI `.map` format: a four-line header, then a character for each cell.

use std::sync::Arc;

use glam::Vec2;

use crate::base::{Diagnostic, SourceFile, Span};
use crate::config::limits::FURTHEST;
use crate::geometry::{Contour, Shape, separate};

const FREE: &[u8] = b".GS";
const BLOCKED: &[u8] = b"@OTW";

/// The size of the level, and each connected block of it as a shape. `cell` is metres a cell.
pub fn parse(file: &Arc<SourceFile>, cell: f32) -> Result<(Vec2, Vec<Shape>), Diagnostic> {
    let error = |line: u32, message: String| Diagnostic::at(&Span::new(file, line), message);
    let mut lines = file.text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty());
    let (mut width, mut height) = (None, None);
    for (line, number) in lines.by_ref().take_while(|(line, _)| !line.eq_ignore_ascii_case("map")) {
        let size = |word: &str| {
            word.parse::<usize>()
                .ok()
                .filter(|&size| size > 0)
                .ok_or_else(|| error(number, format!("`{word}` is not a number of cells")))
        };
        match line.to_ascii_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["type", _] => {}
            ["width", cells] => width = Some(size(cells)?),
            ["height", cells] => height = Some(size(cells)?),
            _ => return Err(error(number, "expected `type octile`, `height N`, `width N` or `map`".into())),
        }
    }
    let (width, height) = width
        .zip(height)
        .ok_or_else(|| error(1, "a map starts with the lines `type octile`, `height N`, `width N` and `map`".into()))?;
    let size = Vec2::new(width as f32, height as f32) * cell;
    if size.max_element() > FURTHEST {
        return Err(error(1, format!("this level is more than {FURTHEST} metres across; lower `cell`")));
    }

    let (mut runs, mut rows): (Vec<Contour>, usize) = (Vec::new(), 0);
    for (line, number) in lines {
        if let Some(odd) =
            line.chars().find(|&c| !c.is_ascii() || !(FREE.contains(&(c as u8)) || BLOCKED.contains(&(c as u8))))
        {
            return Err(error(
                number,
                format!("`{odd}` is not a kind of cell; use `.` for free ground and `@` for a wall"),
            ));
        } else if line.len() != width {
            return Err(error(number, format!("this row has {} cells, but `width` is {width}", line.len())));
        }
        let mut column = 0;
        for run in line.as_bytes().chunk_by(|a, b| BLOCKED.contains(a) == BLOCKED.contains(b)) {
            if BLOCKED.contains(&run[0]) {
                let corner = |x: usize, y: usize| Vec2::new(x as f32, y as f32) * cell;
                runs.push(Shape::rectangle(corner(column, rows), corner(column + run.len(), rows + 1)));
            }
            column += run.len();
        }
        rows += 1;
    }
    if rows != height {
        return Err(Diagnostic::at(
            &Span::new(file, 1).find("height"),
            format!("`height` is {height}, but the map has {rows} rows"),
        ));
    }
    Ok((size, separate(&runs).into_iter().map(Shape::Area).collect()))
}
