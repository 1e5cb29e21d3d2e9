//! A machine as a graph: its states in layers by their distance from the start, and the live one lit.

use std::collections::{BTreeSet, VecDeque};

use eframe::egui::epaint::QuadraticBezierShape;
use eframe::egui::{Button, Color32, Painter, Pos2, Rect, Sense, Shape, Stroke, TextStyle, Ui, pos2, vec2};
use zaroff_engine::inspect::{Graph, SourceQuery};

use super::{Desk, widgets};

/// Points.
const HEIGHT: f32 = 19.0;
const PITCH: f32 = 40.0;
const GAP: f32 = 26.0;

/// The states in the order that they can be reached. A chain runs along a row, and a fork starts a new one.
fn rows(graph: &Graph, widths: &[f32], room: f32) -> Vec<Vec<usize>> {
    let (mut met, mut layers) = (BTreeSet::new(), Vec::<Vec<usize>>::new());
    for root in [graph.start].into_iter().chain(0..graph.states.len()) {
        let mut queue: VecDeque<Vec<usize>> = met.insert(root).then(|| vec![root]).into_iter().collect();
        while let Some(layer) = queue.pop_front() {
            let onward = graph.edges.iter().filter(|(from, ..)| from.is_some_and(|from| layer.contains(&from)));
            let next: Vec<usize> = onward.map(|&(_, to, _)| to).filter(|&to| met.insert(to)).collect();
            queue.extend(Some(next).filter(|next| !next.is_empty()));
            layers.push(layer);
        }
    }
    let (mut rows, mut used, mut chained) = (Vec::<Vec<usize>>::new(), f32::MAX, false);
    for layer in layers {
        let linked =
            |row: &Vec<usize>| graph.edges.iter().any(|&(from, to, _)| from == row.last().copied() && to == layer[0]);
        if !(chained && layer.len() == 1 && rows.last().is_some_and(linked)) {
            used = f32::MAX;
        }
        chained = layer.len() == 1;
        for state in layer {
            if used + widths[state] > room {
                rows.push(Vec::new());
                used = 0.0;
            }
            used += widths[state] + GAP;
            rows.last_mut().expect("there is a row").push(state);
        }
    }
    rows
}

pub fn show(ui: &mut Ui, desk: &Desk, machine: &str, graph: &Graph) {
    let width = |name: &String| {
        ui.painter().layout_no_wrap(name.clone(), TextStyle::Button.resolve(ui.style()), Color32::WHITE).size().x
            + 2.0 * ui.spacing().button_padding.x
            + 2.0
    };
    let (widths, room): (Vec<f32>, f32) = (graph.states.iter().map(width).collect(), ui.available_width() - 16.0);
    let rows = rows(graph, &widths, room);
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), rows.len() as f32 * PITCH), Sense::hover());
    let mut boxes = vec![Rect::NOTHING; widths.len()];
    for (index, row) in rows.iter().enumerate() {
        let gap = (room - row.iter().map(|&state| widths[state]).sum::<f32>()) / row.len() as f32;
        let mut left = area.left() + 8.0 + gap / 2.0;
        for &state in row {
            boxes[state] =
                Rect::from_min_size(pos2(left, area.top() + index as f32 * PITCH + 11.0), vec2(widths[state], HEIGHT));
            left += widths[state] + gap;
        }
    }
    let pairs: BTreeSet<(bool, Option<usize>, usize)> = graph
        .edges
        .iter()
        .map(|&(from, to, _)| (from.is_none_or(|from| from == graph.live) && to != graph.live, from, to))
        .collect();
    for (open, from, to) in pairs.into_iter().filter(|&(_, from, to)| from != Some(to)) {
        let stroke = if open {
            Stroke::new(1.5, ui.visuals().selection.stroke.color)
        } else {
            Stroke::new(1.0, ui.visuals().weak_text_color())
        };
        // One that is checked in every state comes out of nowhere, at a corner.
        let from = from.map_or_else(
            || Rect::from_center_size(boxes[to].left_top() - vec2(14.0, 12.0), vec2(0.0, 0.0)),
            |from| boxes[from],
        );
        arrow(ui.painter(), from, boxes[to], stroke);
    }
    for (index, (name, rect)) in graph.states.iter().zip(boxes).enumerate() {
        let button = ui.new_child(eframe::egui::UiBuilder::new().id_salt(name).max_rect(rect)).add_sized(
            rect.size(),
            Button::new(name).selected(index == graph.live).wrap_mode(eframe::egui::TextWrapMode::Extend),
        );
        let button = button.on_hover_ui(|ui| {
            ui.strong(if index == graph.live { format!("In {name} for {:.1} s", graph.seconds) } else { name.clone() });
            for (from, to, cause) in
                graph.edges.iter().filter(|&&(from, to, _)| from.map_or(to != index, |from| from == index))
            {
                ui.label(format!(
                    "to {}, {cause}{}",
                    graph.states[*to],
                    if from.is_none() { " (from any state)" } else { "" }
                ));
            }
        });
        if button.clicked() {
            widgets::reveal(desk, SourceQuery::state(machine, name));
        }
    }
}

/// Where a line from the middle of a box toward a point leaves it.
fn rim(rect: Rect, toward: Pos2) -> Pos2 {
    let way = toward - rect.center();
    rect.center() + way * ((rect.size() / 2.0 + vec2(1.5, 1.5)) / way.abs().max(vec2(1e-3, 1e-3))).min_elem().min(1.0)
}

/// It bows to its left, so that the two ways between a pair of states stay apart and a long one clears the boxes between.
fn arrow(painter: &Painter, from: Rect, to: Rect, stroke: Stroke) {
    let span = to.center() - from.center();
    let bow = if span.y.abs() < 1.0 && span.x.abs() > 150.0 { 40.0 } else { (span.length() * 0.1).min(12.0) };
    let bend = from.center() + span / 2.0 + span.normalized().rot90() * bow;
    let (start, end) = (rim(from, bend), rim(to, bend));
    painter.add(QuadraticBezierShape::from_points_stroke([start, bend, end], false, Color32::TRANSPARENT, stroke));
    let back = (bend - end).normalized() * 7.0;
    painter.add(Shape::convex_polygon(
        vec![end, end + back + back.rot90() * 0.45, end + back - back.rot90() * 0.45],
        stroke.color,
        Stroke::NONE,
    ));
}
