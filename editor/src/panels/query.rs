//! A query, as a small map of its points, with the reason for each rejection.

use std::collections::BTreeMap;

use eframe::egui::{Color32, Pos2, Rect, RichText, Sense, Stroke, Ui, vec2};
use zaroff_engine::Vec2;
use zaroff_engine::inspect::{PointReport, PointVerdict, QueryReport};

use crate::words;

/// In points.
const MAP_SIZE: f32 = 150.0;
const MAP_MARGIN: f32 = 6.0;

/// `agent` is where the agent is now.
pub fn show(ui: &mut Ui, query: &QueryReport, agent: Vec2) {
    ui.horizontal_top(|ui| {
        map(ui, &query.points, agent);
        ui.vertical(|ui| legend(ui, &query.points));
    });
}

fn color_of(verdict: PointVerdict) -> Color32 {
    let [red, green, blue, _] = verdict.color();
    Color32::from_rgb(red, green, blue)
}

fn map(ui: &mut Ui, points: &[PointReport], agent: Vec2) {
    let (response, painter) = ui.allocate_painter(vec2(MAP_SIZE, MAP_SIZE), Sense::hover());
    painter.rect_filled(response.rect, 3.0, ui.visuals().extreme_bg_color);
    let low = points.iter().map(|point| point.position).fold(Vec2::MAX, Vec2::min);
    let high = points.iter().map(|point| point.position).fold(Vec2::MIN, Vec2::max);
    let area: Rect = response.rect.shrink(MAP_MARGIN);
    let scale = area.width() / (high - low).max_element().max(1.0);
    let on_map = |position: Vec2| -> Pos2 {
        let offset = (position - low.midpoint(high)) * scale;
        area.center() + vec2(offset.x, offset.y)
    };
    for point in points {
        let radius = if point.verdict == PointVerdict::Chosen { 3.5 } else { 1.8 };
        painter.circle_filled(on_map(point.position), radius, color_of(point.verdict));
    }
    painter.circle_stroke(on_map(agent), 4.5, Stroke::new(1.5, ui.visuals().strong_text_color()));

    let Some(pointer) = response.hover_pos() else { return };
    let distance = |point: &&PointReport| on_map(point.position).distance(pointer);
    if let Some(point) = points.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))) {
        let score = point.score.map_or_else(String::new, |score| format!(", score {score:.2}"));
        let Vec2 { x, y } = point.position;
        response.on_hover_text_at_pointer(format!("{x:.1}, {y:.1}: {}{score}", words::verdict(point.verdict)));
    }
}

fn legend(ui: &mut Ui, points: &[PointReport]) {
    let mut counts = BTreeMap::<PointVerdict, usize>::new();
    for point in points {
        *counts.entry(point.verdict).or_default() += 1;
    }
    counts.entry(PointVerdict::Chosen).or_default();
    for (verdict, count) in counts {
        ui.horizontal(|ui| {
            ui.label(RichText::new("⏺").color(color_of(verdict)));
            ui.label(format!("{count} {}", words::verdict(verdict)));
        });
    }
}
