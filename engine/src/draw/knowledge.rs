//! What agents know: the roadmap, and the selected agent's map, sightings, hiding spots and experience.

use super::canvas::{Canvas, THIN_LINE};
use super::color::{faded, mixed, shares};
use super::shapes::fan_area;
use crate::base::Rgba;
use crate::inspect::snapshot::{BestBehavior, HidingSpots, Overlay, RegionSnapshot, RoadmapSnapshot, SightingSnapshot};
use crate::sense::{JudgedPoint, PointVerdict};

const MARK_COLOR: Rgba = [255, 214, 102, 255];
const WORST_SPOT_COLOR: Rgba = [235, 90, 70, 255];
const LIGHT_FOG: Rgba = [90, 92, 100, 150];
const DARK_FOG: Rgba = [0, 0, 0, 190];
/// The line from a sighting reaches to where the agent would have been this many seconds later.
const SIGHTING_LEAD: f32 = 0.5;

pub fn draw_roadmap(canvas: &mut Canvas, roadmap: RoadmapSnapshot) {
    let color = canvas.color_of(Overlay::Roadmap);
    for edge in roadmap.edges {
        canvas.line(edge, 0.02, faded(color, 0.25));
    }
    for node in roadmap.nodes {
        canvas.dot(node.position, 2.5, faded(color, 0.7));
        for (mark, line) in node.marks.iter().zip(1u8..) {
            let text = format!("{} {:.1}", mark.name, mark.amount);
            canvas.label(node.position, f32::from(line) - 0.2, text, canvas.legible(MARK_COLOR));
        }
    }
}

pub fn draw_regions(canvas: &mut Canvas, regions: Vec<RegionSnapshot>) {
    let color = canvas.color_of(Overlay::Regions);
    let fog = if canvas.light { LIGHT_FOG } else { DARK_FOG };
    for region in regions {
        match region {
            RegionSnapshot::Unknown { outline } => canvas.add(fan_area(outline, fog)),
            RegionSnapshot::Searched { outline } => canvas.add(fan_area(outline, faded(color, 0.18))),
            RegionSnapshot::PartlySearched { unseen_points } => {
                for point in unseen_points {
                    canvas.dot(point, 1.0, faded(color, 0.7));
                }
            }
        }
    }
}

pub fn draw_sightings(canvas: &mut Canvas, sightings: &[SightingSnapshot]) {
    for sighting in sightings {
        let position = sighting.position;
        let color = faded(canvas.legible(sighting.color), 0.8);
        canvas.ring(position, sighting.radius.max(4.0 * canvas.pixel), color);
        canvas.line(vec![position, position + sighting.velocity * SIGHTING_LEAD], THIN_LINE, color);
        let text = format!("{}, {:.0} s ago", sighting.agent.number(), sighting.seconds_ago);
        canvas.label(position, -1.0, text, color);
    }
}

/// Spots are ranked by the script's scores if it gave any. Otherwise the shorter the walk to one, the better it is.
pub fn draw_hiding_spots(canvas: &mut Canvas, considered: &HidingSpots) {
    let HidingSpots { spots, scored } = considered;
    let merits = shares(spots.iter().map(|spot| if *scored { spot.value } else { -spot.value }));
    for (index, spot) in spots.iter().enumerate() {
        let merit = merits.as_ref().map_or(1.0, |merits| merits[index]);
        let color = canvas.legible(mixed(WORST_SPOT_COLOR, Overlay::Spots.color(), merit));
        let is_best = merit == 1.0;
        canvas.dot(spot.position, if is_best { 5.0 } else { 3.0 }, color);
        let text = if *scored { format!("{:.2}", spot.value) } else { format!("{:.0} m", spot.value) };
        canvas.label(spot.position, -0.8, text, color);
    }
}

pub fn draw_judged_points(canvas: &mut Canvas, points: &[JudgedPoint]) {
    for point in points {
        let color = canvas.legible(point.verdict.color());
        let is_chosen = point.verdict == PointVerdict::Chosen;
        canvas.dot(point.at.position, if is_chosen { 4.5 } else { 2.0 }, color);
        if let Some(score) = point.score.filter(|_| is_chosen) {
            canvas.label(point.at.position, -0.8, format!("{score:.2}"), color);
        }
    }
}

pub fn draw_best_behaviors(canvas: &mut Canvas, nodes: &[BestBehavior]) {
    for node in nodes {
        let color = canvas.legible(node.color);
        let without_folder = node.behavior.rsplit('.').next().unwrap_or_default();
        canvas.dot(node.position, 5.0, color);
        canvas.label(node.position, -0.9, without_folder.into(), color);
    }
}
