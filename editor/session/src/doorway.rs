//! Cutting the opening for a door out of the walls that it is drawn on.

use zaroff_engine::Vec2;
use zaroff_engine::inspect::TomlValue;

use crate::parts::{Part, Section};
use crate::rewrite::Rewrite;
use crate::shapes::{Shape, is_loop};

/// Metres by which the ends of a door may miss the face of a wall.
const SLACK: f32 = 0.3;
const USUAL_THICKNESS: f64 = 0.2;
/// A rectangle that is thicker than this many metres is a building, and not a wall to put a door in.
const THICKEST_BLOCK: f32 = 1.5;
/// What is left of a wall is dropped if it is shorter than this many metres.
const SHORTEST_PIECE: f32 = 0.01;

/// A door's hinge, and its tip.
pub type DoorLine = [Vec2; 2];

/// Where a door lies on a straight wall.
struct Overlap {
    /// The door, moved onto the wall's middle line.
    door: DoorLine,
    /// Where the opening begins and ends, in the wall's direction.
    opens_at: Vec2,
    closes_at: Vec2,
}

/// What is left of a wall.
struct Cut {
    key: &'static str,
    pieces: Vec<Shape>,
    door: DoorLine,
}

/// Cuts each wall of a floor that the door lies along. Returns the door, in line with those walls.
pub fn cut_opening(rewrite: &mut Rewrite, floor: &str, mut door: DoorLine) -> DoorLine {
    for (name, table) in Section::Walls.tables(&rewrite.scenario).to_vec() {
        let wall = Part::named(Section::Walls, &name);
        let Some(cut) = cut_wall(&table, door).filter(|_| wall.is_on(floor, &rewrite.scenario)) else { continue };
        door = cut.door;
        let Some((first, others)) = cut.pieces.split_first() else {
            rewrite.delete(&wall);
            continue;
        };
        rewrite.set(&wall, &[cut.key], Some(first.to_toml()));
        for piece in others {
            let rest = rewrite.add(Section::Walls, &name, table.entries());
            rewrite.set(&rest, &[cut.key], Some(piece.to_toml()));
        }
    }
    door
}

fn cut_wall(table: &TomlValue, door: DoorLine) -> Option<Cut> {
    match Shape::read(table.get("line").or(table.get("rect"))?)? {
        Shape::Points(points) => {
            let thickness = table.get("thickness").and_then(TomlValue::as_number).unwrap_or(USUAL_THICKNESS);
            cut_line(&points, thickness as f32, door)
        }
        Shape::Rect { corner, size } if size.min_element() <= THICKEST_BLOCK => cut_block(corner, size, door),
        _ => None,
    }
}

fn overlap(from: Vec2, to: Vec2, thickness: f32, door: DoorLine) -> Option<Overlap> {
    let direction = (to - from).try_normalize()?;
    if door.iter().any(|&end| direction.perp_dot(end - from).abs() > thickness / 2.0 + SLACK) {
        return None;
    }
    let [hinge, tip] = door.map(|end| direction.dot(end - from));
    let opens = hinge.min(tip).max(0.0);
    let closes = hinge.max(tip).min(from.distance(to));
    let point_at = |metres: f32| from + direction * metres;
    (closes - opens > SHORTEST_PIECE).then(|| Overlap {
        door: [hinge, tip].map(point_at),
        opens_at: point_at(opens),
        closes_at: point_at(closes),
    })
}

fn cut_line(points: &[Vec2], thickness: f32, door: DoorLine) -> Option<Cut> {
    let mut legs = points.windows(2).enumerate();
    let (leg, overlap) = legs.find_map(|(index, leg)| Some((index, overlap(leg[0], leg[1], thickness, door)?)))?;
    let before = [&points[..=leg], &[overlap.opens_at]].concat();
    let after = [&[overlap.closes_at], &points[leg + 1..]].concat();
    let mut lines = if is_loop(points) { vec![[after, before].concat()] } else { vec![before, after] };
    for line in &mut lines {
        line.dedup_by(|a, b| a.distance(*b) < SHORTEST_PIECE);
    }
    let pieces = lines.into_iter().filter(|line| line.len() > 1).map(Shape::Points).collect();
    Some(Cut { key: "line", pieces, door: overlap.door })
}

fn cut_block(corner: Vec2, size: Vec2, door: DoorLine) -> Option<Cut> {
    let half_across = if size.x >= size.y { Vec2::Y } else { Vec2::X } * size / 2.0;
    let from = corner + half_across;
    let to = corner + size - half_across;
    let overlap = overlap(from, to, size.min_element(), door)?;
    let stretches = [[from, overlap.opens_at], [overlap.closes_at, to]];
    let left = stretches.into_iter().filter(|[start, end]| start.distance(*end) >= SHORTEST_PIECE);
    let pieces = left.map(|[start, end]| Shape::rect_between(start - half_across, end + half_across)).collect();
    Some(Cut { key: "rect", pieces, door: overlap.door })
}
