//! A `.scen` file of the Moving AI benchmarks. After the line `version 1`, each line has a bucket, a map's name, its
//! width and height, the cells of the start and the goal, and a length.

use zaroff_engine::Vec2;

use super::query::{Query, Remark};

pub fn is_scenario(text: &str) -> bool {
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    let heading = lines.next().unwrap_or_default().to_ascii_lowercase();
    let is_version = matches!(heading.split_whitespace().collect::<Vec<_>>()[..], ["version", "1" | "1.0"]);
    // A table of queries may happen to have that title.
    is_version && lines.next().is_none_or(|line| line.split_whitespace().nth(8).is_some())
}

/// Each query runs between the middles of two cells.
pub fn read(text: &str) -> Result<Vec<Query>, Remark> {
    let mut queries = Vec::new();
    for (text, line) in text.lines().zip(1..).filter(|(text, _)| !text.trim().is_empty()).skip(1) {
        let message = || "expected `bucket map width height sx sy gx gy length`, as in a Moving AI .scen file".into();
        queries.push(parse_line(text).ok_or_else(|| Remark { line, message: message() })?);
    }
    Ok(queries)
}

/// The numbers are counted from the end, since a map's name may have spaces.
fn parse_line(text: &str) -> Option<Query> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let [_bucket, _map, .., width, height, sx, sy, gx, gy, _length] = words[..] else { return None };
    let cell = |x: &str, y: &str| Some(Vec2::new(x.parse::<u32>().ok()? as f32, y.parse::<u32>().ok()? as f32));
    let map_size = cell(width, height).filter(|size| size.min_element() > 0.0)?;
    Some(Query { start: cell(sx, sy)? + 0.5, goal: cell(gx, gy)? + 0.5, map_size: Some(map_size) })
}
