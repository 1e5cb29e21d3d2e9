//! Bars, speech, flashes, scores and the banner.

use glam::Vec2;

use super::bodies::drawn_radius;
use super::canvas::Canvas;
use super::color::{faded, ink};
use super::shapes::circle;
use crate::base::Rgba;
use crate::inspect::snapshot::{AgentHudSnapshot, HudSnapshot, Scoreboard};

/// In pixels.
const BAR_SIZE: Vec2 = Vec2::new(26.0, 3.0);
const BAR_SPACING: f32 = 5.0;
/// By the kind of a bar.
const BAR_COLORS: [Rgba; 4] = [[96, 200, 110, 255], [90, 170, 250, 255], [250, 190, 70, 255], [220, 120, 230, 255]];
const BANNER_COLOR: Rgba = [255, 215, 90, 255];
/// Metres that a flash spreads to.
const FLASH_RADIUS: f32 = 0.8;

pub fn draw_flashes(canvas: &mut Canvas, hud: &HudSnapshot) {
    for flash in &hud.flashes {
        let spread = circle(flash.position, FLASH_RADIUS * (0.5 + flash.age / 2.0));
        canvas.convex(spread, faded(canvas.legible(flash.color), 0.7 * (1.0 - flash.age)));
    }
}

pub fn draw_scoreboard(canvas: &mut Canvas, hud: &HudSnapshot) {
    let Scoreboard { scores, banner } = &hud.scoreboard;
    if !scores.is_empty() {
        canvas.label(hud.top, 1.0, scores.join("    "), ink(canvas.light));
    }
    if let Some(banner) = banner {
        canvas.label(hud.top, 2.5, banner.clone(), canvas.legible(BANNER_COLOR));
    }
}

pub fn bar_color(kind: usize) -> Rgba {
    BAR_COLORS[kind % BAR_COLORS.len()]
}

pub fn draw_bars_and_speech(canvas: &mut Canvas, AgentHudSnapshot { body, bars, speech }: &AgentHudSnapshot) {
    let size = BAR_SIZE * canvas.pixel;
    let mut top = body.position - Vec2::Y * drawn_radius(canvas, body);
    for bar in bars {
        top.y -= BAR_SPACING * canvas.pixel;
        let left = top - Vec2::X * size.x / 2.0;
        let filled = |share: f32| {
            [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]
                .map(|corner| left + corner * size * Vec2::new(share, 1.0))
                .to_vec()
        };
        canvas.convex(filled(1.0), faded(ink(canvas.light), 0.25));
        canvas.convex(filled(bar.share), canvas.legible(bar_color(bar.kind)));
    }
    if let Some(speech) = speech {
        canvas.label(top, -0.7, speech.clone(), ink(canvas.light));
    }
}
