//! The agents: their bodies, feet, sight and names.

use glam::Vec2;

use super::canvas::{Canvas, LETTER_WIDTH, LINE_HEIGHT, THIN_LINE};
use super::color::{faded, ink, mixed};
use super::figure::{Dart, Figure};
use super::looks::{Stamp, draw_look};
use super::shapes::{closed_line, ellipse, fan_area};
use crate::base::Rgba;
use crate::inspect::snapshot::{
    BodiesInView, BodySnapshot, DetailedBody, FootSnapshot, Footprints, NameTag, SightArea,
};
use crate::world::Look;

/// In radii ahead of a body's middle and to its side.
const DART: [Vec2; 3] = [Vec2::new(1.5, 0.0), Vec2::new(-0.9, 0.8), Vec2::new(-0.9, -0.8)];
/// The radii of an ellipse, as shares of a body's radius, along the way that it faces and across.
const FOOT: Vec2 = Vec2::new(0.55, 0.24);
/// A body that crouches is drawn at this share of its size, inside a ring of its real size.
const CROUCHING_SIZE: f32 = 0.7;
/// The opacity that all the sight cones share, so that a heap of them is no darker than one.
const SIGHT_OPACITY: f32 = 0.14;

/// The least radius at which a body is drawn, in pixels. The fewer there are, the more room each has.
pub fn least_radius(bodies: &BodiesInView) -> f32 {
    match bodies {
        BodiesInView::Crowd(_) => 1.5,
        BodiesInView::Detailed(bodies) if bodies.len() > 40 => 4.0,
        BodiesInView::Detailed(_) => 7.0,
    }
}

#[inline]
pub fn drawn_radius(canvas: &Canvas, body: &BodySnapshot) -> f32 {
    body.radius.max(canvas.least_radius * canvas.pixel)
}

#[inline]
fn dart(body: &BodySnapshot, radius: f32) -> [Vec2; 3] {
    let forward = body.facing * radius;
    DART.map(|corner| body.position + forward.rotate(corner))
}

pub fn draw_bodies(canvas: &mut Canvas, bodies: &BodiesInView) {
    match bodies {
        BodiesInView::Crowd(crowd) => {
            let of_body = |body: &BodySnapshot| Dart {
                points: dart(body, drawn_radius(canvas, body)),
                color: canvas.legible(body.color),
            };
            let darts = crowd.iter().map(of_body).collect();
            canvas.add(Figure::Darts(darts));
        }
        BodiesInView::Detailed(bodies) => {
            for detailed in bodies {
                draw_body(canvas, detailed);
            }
        }
    }
}

fn draw_body(canvas: &mut Canvas, DetailedBody { body, look, is_solid, feet }: &DetailedBody) {
    let BodySnapshot { position, facing, .. } = *body;
    let color = canvas.legible(body.color);
    let mut radius = drawn_radius(canvas, body);
    if body.crouching {
        canvas.ring(position, radius, color);
        radius *= CROUCHING_SIZE;
    }
    for foot in feet.iter().filter(|_| *look == Look::Person) {
        draw_foot(canvas, foot, body.radius, mixed(color, ink(canvas.light), 0.55));
    }
    if *look == Look::Disc && !is_solid {
        canvas.convex(dart(body, radius).into(), color);
    } else {
        draw_look(canvas, look, Stamp { position, facing, radius, color });
    }
}

fn draw_foot(canvas: &mut Canvas, foot: &FootSnapshot, body_radius: f32, color: Rgba) {
    let middle = foot.position + foot.facing * body_radius * 0.25;
    canvas.convex(ellipse(middle, foot.facing, FOOT * body_radius), color);
}

pub fn draw_selection(canvas: &mut Canvas, selected: &BodySnapshot) {
    let radius = drawn_radius(canvas, selected) * 1.4 + 4.0 * canvas.pixel;
    canvas.ring(selected.position, radius, ink(canvas.light));
}

/// Each cone is told from the others by its edge. While one is selected, only that one is filled.
pub fn draw_sight(canvas: &mut Canvas, areas: Vec<SightArea>) {
    let has_selected = areas.iter().any(|area| area.selected);
    let count = areas.len() as f32;
    for area in areas {
        let color = canvas.legible(area.color);
        let edge_opacity = if area.selected { 0.7 } else { 0.5 / count.sqrt() };
        if area.selected || !has_selected {
            let opacity = if area.selected { SIGHT_OPACITY } else { SIGHT_OPACITY / count.min(8.0) };
            canvas.add(fan_area(area.outline.clone(), faded(color, opacity)));
        }
        canvas.add(closed_line(area.outline, THIN_LINE / 2.0, faded(color, edge_opacity)));
    }
}

pub fn draw_footprints(canvas: &mut Canvas, trails: &[Footprints]) {
    for trail in trails {
        let color = canvas.legible(trail.body.color);
        for (print, age) in trail.newest_first.iter().zip(0u8..) {
            draw_foot(canvas, print, trail.body.radius, faded(color, 0.5 - 0.04 * f32::from(age)));
        }
    }
}

/// A name is left out if another body stands where it would go.
pub fn draw_names(canvas: &mut Canvas, tags: &[NameTag]) {
    for tag @ NameTag { body, .. } in tags {
        let text = tag.text();
        let half = Vec2::new(LETTER_WIDTH * text.chars().count() as f32, LINE_HEIGHT) * canvas.pixel / 2.0;
        let middle = body.position + Vec2::Y * (drawn_radius(canvas, body) + 1.8 * half.y);
        let is_beneath = |other: &NameTag| {
            (other.body.position - middle).abs().cmplt(half + drawn_radius(canvas, &other.body) / 2.0).all()
        };
        if !tags.iter().any(is_beneath) {
            canvas.label(middle, 0.0, text, mixed(canvas.legible(body.color), ink(canvas.light), 0.3));
        }
    }
}
