//! The items: lying, carried and in flight.

use glam::Vec2;

use super::bodies::drawn_radius;
use super::canvas::Canvas;
use super::color::{faded, ground, ink};
use super::looks::{Stamp, draw_look};
use super::shapes::circle;
use crate::inspect::snapshot::{BodiesInView, ItemSnapshot};

/// The least radius at which an item is drawn, in pixels.
const SMALLEST_ITEM: f32 = 3.0;
/// An item in flight is drawn this far up the map from its shadow, for each metre of its height.
const LIFT: f32 = 0.35;
/// Where an agent's hands are, in its radii ahead and to its right.
const HANDS: [Vec2; 2] = [Vec2::new(0.9, 0.7), Vec2::new(0.9, -0.7)];

/// An item with no look is a diamond, so that it is not taken for an agent. A crowd shows nothing of what it carries.
pub fn draw_items(canvas: &mut Canvas, items: &[ItemSnapshot], bodies: &BodiesInView) {
    for item in items {
        let radius = item.radius.max(SMALLEST_ITEM * canvas.pixel);
        let mut position = item.position;
        if let Some(held) = item.held {
            let Some(holder) = bodies.detailed(held.by) else { continue };
            let hand = HANDS[held.order % HANDS.len()] * drawn_radius(canvas, holder);
            position = holder.position + holder.facing.rotate(hand);
        } else if item.height > 0.0 {
            canvas.convex(circle(position, radius), faded(ink(canvas.light), 0.2));
            position.y -= item.height * LIFT;
        }
        if let Some(look) = &item.look {
            draw_look(canvas, look, Stamp { position, facing: Vec2::X, radius, color: canvas.legible(item.color) });
            continue;
        }
        let diamond = |radius: f32| [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|way| position + way * radius).to_vec();
        canvas.convex(diamond(1.25 * radius + canvas.pixel), ground(canvas.light));
        canvas.convex(diamond(1.25 * radius), canvas.legible(item.color));
    }
}
