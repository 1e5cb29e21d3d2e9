//! Why an agent moves as it does: its path, its drives and its stress.

use super::canvas::{Canvas, THIN_LINE};
use super::color::{faded, heat, shares};
use super::shapes::fan_area;
use crate::geometry::Shape;
use crate::inspect::drives::{DriveKindReport, SubjectReport};
use crate::inspect::snapshot::{BodySnapshot, Overlay, PathSnapshot, Pull, StressMap, StressSample};
use crate::inspect::values::ValueReport;

/// The length of the arrow for a pull at top speed: this many pixels or this many body radii, whichever is longer.
const FULL_PULL_PIXELS: f32 = 60.0;
const FULL_PULL_RADII: f32 = 4.0;
/// The shortest and the longest arrow, as shares of that length.
const SHORTEST_ARROW: f32 = 0.15;
const LONGEST_ARROW: f32 = 2.0;
const ARROWHEAD_PIXELS: f32 = 7.0;

pub fn draw_paths(canvas: &mut Canvas, paths: Vec<PathSnapshot>) {
    let color = canvas.color_of(Overlay::Paths);
    for path in paths {
        let opacity = if path.selected { 0.7 } else { 0.2 };
        canvas.line(path.points, THIN_LINE, faded(color, opacity));
    }
}

pub fn draw_pulls(canvas: &mut Canvas, body: &BodySnapshot, pulls: &[Pull]) {
    let color = canvas.color_of(Overlay::Drives);
    let full_length = (FULL_PULL_PIXELS * canvas.pixel).max(FULL_PULL_RADII * body.radius);
    for (pull, line) in pulls.iter().zip(1u32..) {
        let tip = body.position + pull.vector.clamp_length(SHORTEST_ARROW, LONGEST_ARROW) * full_length;
        canvas.line(vec![body.position, tip], 1.5 * canvas.pixel, color);

        let back = pull.vector.normalize() * -ARROWHEAD_PIXELS * canvas.pixel;
        let aside = back.perp() / 2.0;
        canvas.convex(vec![tip - back / 2.0, tip + back + aside, tip + back - aside], color);

        // Each label is a line further out than the last, since arrows often point the same way.
        let outward = if pull.vector.y < 0.0 { -0.9 } else { 0.9 };
        let owner = pull.owner.as_deref().unwrap_or("for life");
        canvas.label(tip, line as f32 * outward, format!("{owner}: {}", short_name(&pull.drive)), color);
    }
}

/// A word or two for a drive. An agent often avoids several things at once, so those drives say what.
fn short_name(drive: &DriveKindReport) -> String {
    let avoided = match drive {
        DriveKindReport::AvoidWalls => "walls",
        DriveKindReport::AvoidDoors => "doors",
        DriveKindReport::AvoidSight { .. } => "sight",
        DriveKindReport::Avoid { subject } => match subject {
            SubjectReport::Anyone => "anyone",
            SubjectReport::Selector(name) => name,
            SubjectReport::One(ValueReport::Agent(agent)) => agent.group.as_deref().unwrap_or("agent"),
            SubjectReport::One(ValueReport::Place(_)) => "place",
            SubjectReport::One(ValueReport::Door(_)) => "door",
            SubjectReport::One(ValueReport::Wall(_)) => "wall",
            SubjectReport::One(_) => "point",
        },
        other => return other.verb().to_owned(),
    };
    format!("avoid {avoided}")
}

/// Each sample's place between the least stress and the most. It is empty if the stress is the same everywhere.
fn stress_shares(samples: &[StressSample]) -> Vec<f32> {
    shares(samples.iter().map(|sample| sample.stress)).unwrap_or_default()
}

pub fn draw_step_fan(canvas: &mut Canvas, steps: &[StressSample]) {
    for (step, share) in steps.iter().zip(stress_shares(steps)) {
        let is_best = share == 0.0;
        canvas.dot(step.position, if is_best { 4.0 } else { 2.0 }, heat(share));
    }
}

pub fn draw_stress_map(canvas: &mut Canvas, map: &StressMap) {
    let half_side = map.square_side / 2.0;
    for (sample, share) in map.squares.iter().zip(stress_shares(&map.squares)) {
        let square = Shape::rectangle(sample.position - half_side, sample.position + half_side);
        canvas.add(fan_area(square, faded(heat(share), 0.4)));
    }
}
