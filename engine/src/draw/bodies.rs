//! The agents: their bodies, feet, sight and names.

use glam::Vec2;

use super::canvas::Canvas;
use super::color::{faded, ground, ink, mixed};
use super::figure::{Dart, Figure};
use super::shapes::{ellipse, fan_area};
use crate::base::Rgba;
use crate::inspect::snapshot::{BodiesInView, BodySnapshot, Build, FootSnapshot, Footprints, NameTag, SightArea};

/// The corners of two triangles, in radii ahead of a body's middle and to its side.
const DART: [Vec2; 3] = [Vec2::new(1.5, 0.0), Vec2::new(-0.9, 0.8), Vec2::new(-0.9, -0.8)];
const NOSE: [Vec2; 3] = [Vec2::new(0.9, 0.0), Vec2::new(0.0, 0.45), Vec2::new(0.0, -0.45)];
/// The radii of two ellipses, as shares of a body's radius, along the way that it faces and across.
const FOOT: Vec2 = Vec2::new(0.55, 0.24);
const SHOULDERS: Vec2 = Vec2::new(0.55, 1.0);
/// A body that crouches is drawn at this share of its size, inside a ring of its real size.
const CROUCHING_SIZE: f32 = 0.6;
/// The least radius at which a body is drawn, in pixels.
const SMALLEST_BODY: f32 = 3.0;
const SMALLEST_BODY_IN_CROWD: f32 = 1.5;

#[inline]
pub fn drawn_radius(canvas: &Canvas, body: &BodySnapshot, is_crowd: bool) -> f32 {
    let least_pixels = if is_crowd { SMALLEST_BODY_IN_CROWD } else { SMALLEST_BODY };
    body.radius.max(least_pixels * canvas.pixel)
}

#[inline]
fn triangle(body: &BodySnapshot, radius: f32, corners: [Vec2; 3]) -> [Vec2; 3] {
    let forward = body.facing * radius;
    corners.map(|corner| body.position + forward.rotate(corner))
}

pub fn draw_bodies(canvas: &mut Canvas, bodies: &BodiesInView) {
    match bodies {
        BodiesInView::Crowd(crowd) => {
            let dart = |body: &BodySnapshot| Dart {
                points: triangle(body, drawn_radius(canvas, body, true), DART),
                color: canvas.legible(body.color),
            };
            let darts = crowd.iter().map(dart).collect();
            canvas.add(Figure::Darts(darts));
        }
        BodiesInView::Detailed(bodies) => {
            for detailed in bodies {
                draw_body(canvas, &detailed.body, &detailed.build);
            }
        }
    }
}

fn draw_body(canvas: &mut Canvas, body: &BodySnapshot, build: &Build) {
    let BodySnapshot { position, facing, .. } = *body;
    let color = canvas.legible(body.color);
    let mut radius = drawn_radius(canvas, body, false);
    if body.crouching {
        canvas.ring(position, radius, color);
        radius *= CROUCHING_SIZE;
    }
    match build {
        Build::Walker { feet } => {
            for foot in feet {
                draw_foot(canvas, foot, body.radius, mixed(color, ink(canvas.light), 0.55));
            }
            canvas.convex(ellipse(position, facing, SHOULDERS * radius), color);
            let head = ellipse(position + facing * radius * 0.12, facing, Vec2::splat(0.44 * radius));
            canvas.convex(head, mixed(color, ground(canvas.light), 0.55));
        }
        Build::Solid if body.radius > SMALLEST_BODY * canvas.pixel => {
            canvas.convex(ellipse(position, facing, Vec2::splat(radius)), color);
            canvas.convex(triangle(body, radius, NOSE).into(), mixed(color, ground(canvas.light), 0.6));
        }
        Build::Solid | Build::Insubstantial => canvas.convex(triangle(body, radius, DART).into(), color),
    }
}

fn draw_foot(canvas: &mut Canvas, foot: &FootSnapshot, body_radius: f32, color: Rgba) {
    let middle = foot.position + foot.facing * body_radius * 0.25;
    canvas.convex(ellipse(middle, foot.facing, FOOT * body_radius), color);
}

pub fn draw_selection(canvas: &mut Canvas, selected: &BodySnapshot, is_crowd: bool) {
    let radius = drawn_radius(canvas, selected, is_crowd) * 1.4 + 4.0 * canvas.pixel;
    canvas.ring(selected.position, radius, ink(canvas.light));
}

pub fn draw_sight(canvas: &mut Canvas, areas: Vec<SightArea>) {
    for area in areas {
        let opacity = if area.selected { 0.18 } else { 0.07 };
        canvas.add(fan_area(area.outline, faded(canvas.legible(area.color), opacity)));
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

pub fn draw_names(canvas: &mut Canvas, tags: &[NameTag], is_crowd: bool) {
    for NameTag { body, doing } in tags {
        let below = body.position + Vec2::Y * drawn_radius(canvas, body, is_crowd);
        let color = mixed(canvas.legible(body.color), ink(canvas.light), 0.5);
        canvas.label(below, 0.9, format!("{} {doing}", body.agent.number()), color);
    }
}
