//! Links. An end that can be got on at has an arrow: up or down for another floor, and else toward the other end.

use glam::Vec2;

use super::canvas::Canvas;
use super::color::faded;
use super::hatching::dashes_along;
use crate::base::Rgba;
use crate::geometry::Segment;
use crate::inspect::snapshot::LinkSnapshot;

const LINK_COLOR: Rgba = [255, 196, 90, 255];
const DISABLED_COLOR: Rgba = [205, 70, 70, 255];
/// The radius of the ring at an end: in metres, and the least in pixels.
const END_RADIUS: f32 = 0.35;
const END_PIXELS: f32 = 6.0;

pub(super) fn draw_links(canvas: &mut Canvas, links: &[LinkSnapshot]) {
    for link in links {
        let color = canvas.legible(if link.enabled { LINK_COLOR } else { DISABLED_COLOR });
        let radius = END_RADIUS.max(END_PIXELS * canvas.pixel);
        canvas.ring(link.here, radius, color);
        if link.is_first_end || link.other_floor.is_some() {
            dashes_along(Segment::new(link.here, link.other_end), faded(color, 0.6)).for_each(|dash| canvas.add(dash));
            let text =
                link.other_floor.as_ref().map_or(link.name.clone(), |floor| format!("{} ({})", link.name, floor.name));
            canvas.label(link.here + Vec2::Y * radius, 0.7, text, color);
        }
        if link.can_get_on {
            let way = match &link.other_floor {
                Some(floor) if floor.is_above => Vec2::NEG_Y,
                Some(_) => Vec2::Y,
                None => (link.other_end - link.here).normalize_or(Vec2::X),
            };
            let corners = [Vec2::new(0.75, 0.0), Vec2::new(-0.4, 0.55), Vec2::new(-0.4, -0.55)];
            canvas.convex(corners.map(|corner| link.here + way.rotate(corner) * radius).into(), color);
        }
    }
}
