//! A machine as a graph, with the state that it is in lit.

use std::collections::BTreeSet;

use eframe::egui::epaint::QuadraticBezierShape;
use eframe::egui::{
    Button, Color32, Painter, Pos2, Rect, Sense, Shape, Stroke, TextStyle, TextWrapMode, Ui, UiBuilder, vec2,
};
use zaroff_engine::inspect::{MachineReport, SourceQuery, TransitionReport};
use zaroff_session::Command;

use super::context::PanelContext;
use super::graph_layout::{self, ROW_HEIGHT};
use crate::words;

/// One or more transitions between two states. They are ordered so that those which can fire now are painted last.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Arrow {
    can_fire_now: bool,
    from: Option<usize>,
    to: usize,
}

pub fn show(ui: &mut Ui, context: &PanelContext, name: &str, machine: &MachineReport) {
    let widths: Vec<f32> = machine.states.iter().map(|state| button_width(ui, state)).collect();
    let rows = graph_layout::rows(machine, &widths, ui.available_width());
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), rows.len() as f32 * ROW_HEIGHT), Sense::hover());
    let boxes = graph_layout::boxes(&rows, &widths, area);
    paint_arrows(ui, machine, &boxes);

    for (index, (state, rect)) in machine.states.iter().zip(boxes).enumerate() {
        let button = Button::new(state).selected(index == machine.current).wrap_mode(TextWrapMode::Extend);
        let response = ui.new_child(UiBuilder::new().id_salt(state).max_rect(rect)).add_sized(rect.size(), button);
        if response.on_hover_ui(|ui| tell_of_state(ui, machine, index)).clicked() {
            context.link.send(Command::Reveal(SourceQuery::State { machine: name.into(), state: state.clone() }));
        }
    }
}

fn button_width(ui: &Ui, label: &str) -> f32 {
    let text = ui.painter().layout_no_wrap(label.into(), TextStyle::Button.resolve(ui.style()), Color32::WHITE);
    text.size().x + 2.0 * ui.spacing().button_padding.x + 2.0
}

fn tell_of_state(ui: &mut Ui, machine: &MachineReport, state: usize) {
    let name = &machine.states[state];
    if state == machine.current {
        ui.strong(format!("In {name} for {:.1} s", machine.seconds_in_state));
    } else {
        ui.strong(name);
    }
    for TransitionReport { from, to, cause, .. } in &machine.transitions {
        let leaves_state = from.map_or(*to != state, |from| from == state);
        if leaves_state {
            let scope = if from.is_none() { " (from any state)" } else { "" };
            ui.label(format!("to {}, {}{scope}", machine.states[*to], words::cause(cause)));
        }
    }
}

fn paint_arrows(ui: &Ui, machine: &MachineReport, boxes: &[Rect]) {
    let mut arrows = BTreeSet::new();
    for &TransitionReport { from, to, .. } in machine.transitions.iter().filter(|edge| edge.from != Some(edge.to)) {
        let can_fire_now = from.is_none_or(|from| from == machine.current) && to != machine.current;
        arrows.insert(Arrow { can_fire_now, from, to });
    }
    for Arrow { can_fire_now, from, to } in arrows {
        let stroke = if can_fire_now {
            Stroke::new(1.5, ui.visuals().selection.stroke.color)
        } else {
            Stroke::new(1.0, ui.visuals().weak_text_color())
        };
        let from = match from {
            Some(from) => boxes[from],
            // A transition that is checked in every state comes out of nowhere, at a corner.
            None => Rect::from_pos(boxes[to].left_top() - vec2(14.0, 12.0)),
        };
        paint_arrow(ui.painter(), from, boxes[to], stroke);
    }
}

/// Where a line from the middle of a box toward a point leaves the box.
fn point_on_rim(rect: Rect, toward: Pos2) -> Pos2 {
    let way = toward - rect.center();
    let half_size = rect.size() / 2.0 + vec2(1.5, 1.5);
    let share_inside = (half_size / way.abs().max(vec2(1e-3, 1e-3))).min_elem();
    rect.center() + way * share_inside.min(1.0)
}

/// An arrow bows to its left, so that the two ways between a pair of states stay apart, and so that a long one clears
/// the boxes between.
fn paint_arrow(painter: &Painter, from: Rect, to: Rect, stroke: Stroke) {
    let span = to.center() - from.center();
    let is_long_and_level = span.y.abs() < 1.0 && span.x.abs() > 150.0;
    let bow = if is_long_and_level { 40.0 } else { (span.length() * 0.1).min(12.0) };
    let bend = from.center() + span / 2.0 + span.normalized().rot90() * bow;
    let start = point_on_rim(from, bend);
    let end = point_on_rim(to, bend);
    painter.add(QuadraticBezierShape::from_points_stroke([start, bend, end], false, Color32::TRANSPARENT, stroke));

    let back = (bend - end).normalized() * 7.0;
    let aside = back.rot90() * 0.45;
    painter.add(Shape::convex_polygon(vec![end, end + back + aside, end + back - aside], stroke.color, Stroke::NONE));
}
