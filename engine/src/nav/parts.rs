//! The connected parts of a mesh, which tell that there is no path before any is searched for.
//!
//! A *part* is a doorway, or some free space that hangs together without one. So whichever doors are barred, the question
//! is one about a small graph.

use smallvec::SmallVec;

use crate::base::{DoorId, fuel};
use crate::geometry::{Triangulation, edges_of, triangle_of};

/// Stands for the part of a solid triangle.
const NO_PART: u32 = u32::MAX;
const FUEL_PER_PART: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum TriangleKind {
    Solid,
    Free,
    /// Part of the thin strip that lies along a door.
    Doorway(DoorId),
}

#[derive(Debug)]
struct Part {
    door: Option<DoorId>,
    neighbors: SmallVec<[u32; 4]>,
}

#[derive(Debug, Default)]
pub(super) struct Parts {
    of_triangle: Vec<u32>,
    parts: Vec<Part>,
}

/// The end of a path that a flood has spread from.
#[derive(Clone, Copy, PartialEq)]
enum End {
    Start,
    Goal,
}

/// The parts that have been reached from one end, of which the first `examined` have been spread from.
struct Flood {
    end: End,
    reached: Vec<u32>,
    examined: usize,
}

impl Parts {
    /// `kinds` is by triangle.
    pub fn of(triangulation: &Triangulation, kinds: &[TriangleKind]) -> Self {
        let mut of_triangle = vec![NO_PART; kinds.len()];
        let mut parts: Vec<Part> = Vec::new();
        let mut pending = Vec::new();
        for (first, &kind) in kinds.iter().enumerate() {
            if kind == TriangleKind::Solid || of_triangle[first] != NO_PART {
                continue;
            }
            let part = parts.len() as u32;
            let door = if let TriangleKind::Doorway(door) = kind { Some(door) } else { None };
            let mut neighbors = SmallVec::new();
            of_triangle[first] = part;
            pending.push(first as u32);
            while let Some(triangle) = pending.pop() {
                for next in edges_of(triangle).filter_map(|edge| triangulation.twin_of(edge)).map(triangle_of) {
                    let other = of_triangle[next as usize];
                    if other == NO_PART && kinds[next as usize] == kind {
                        of_triangle[next as usize] = part;
                        pending.push(next);
                    } else if other < part && parts[other as usize].neighbors.last() != Some(&part) {
                        parts[other as usize].neighbors.push(part);
                        neighbors.push(other);
                    }
                }
            }
            parts.push(Part { door, neighbors });
        }
        Self { of_triangle, parts }
    }

    /// Whether any of the first triangles is connected to any of the second. None may be solid.
    ///
    /// It floods from the two ends by turns, so it takes as long as the smaller side of a locked door is large.
    pub fn connect(&self, starts: &[u32], goals: &[u32], barred: &dyn Fn(DoorId) -> bool) -> bool {
        let part_of = |triangle: &u32| self.of_triangle[*triangle as usize];
        if starts.iter().any(|start| goals.iter().any(|goal| part_of(start) == part_of(goal))) {
            return true;
        }
        let mut reached_from = vec![None; self.parts.len()];
        let mut floods = [(End::Start, starts), (End::Goal, goals)].map(|(end, triangles)| {
            let reached: Vec<u32> = triangles.iter().map(part_of).collect();
            for &part in &reached {
                reached_from[part as usize] = Some(end);
            }
            Flood { end, reached, examined: 0 }
        });
        loop {
            for flood in &mut floods {
                let Some(&part) = flood.reached.get(flood.examined) else { return false };
                flood.examined += 1;
                fuel::spend(FUEL_PER_PART);
                for &next in &self.parts[part as usize].neighbors {
                    match reached_from[next as usize] {
                        Some(end) if end != flood.end => return true,
                        None if !self.parts[next as usize].door.is_some_and(barred) => {
                            reached_from[next as usize] = Some(flood.end);
                            flood.reached.push(next);
                        }
                        _ => {}
                    }
                }
            }
        }
    }
}
