//! The run's history as a bar, with a marker for each thing that happened.

use std::cmp::Reverse;

use eframe::egui::{Align2, FontId, Painter, PointerButton, Sense, Stroke, Ui, pos2, vec2};
use zaroff_session::{Coalescing, Command, Marker, MarkerKind, Record, Run};

use super::context::PanelContext;
use super::time_scale::{Scale, Zoom};
use super::widgets;
use crate::theme::{Colored, mark_color};

/// Points within which the pointer is on a marker.
const NEAR: f32 = 4.0;
/// Points down from the top of the bar that a marker reaches. An event's is shorter.
const MARKER_LENGTH: f32 = 18.0;
const MOST_MARKERS_TOLD: usize = 8;
/// Seconds between the labels of the scale. The least is used that gives no more than `MOST_LABELS`.
const LABEL_STEPS: [f64; 12] = [0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0, 60.0, 120.0, 300.0, 600.0];
const MOST_LABELS: f64 = 16.0;
const HOUR: f64 = 3600.0;

/// The most pressing first.
fn markers_near<'a>(scale: &Scale, x: f32, record: &'a Record) -> Vec<&'a Marker> {
    let is_near = |marker: &&Marker| (scale.x_of(marker.tick) - x).abs() <= NEAR;
    let mut near: Vec<&Marker> = record.markers.iter().filter(is_near).collect();
    near.sort_by_key(|marker| Reverse(marker.kind));
    near
}

pub fn show(ui: &mut Ui, context: &PanelContext, run: &Run, zoom: &mut Zoom) {
    let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), 30.0), Sense::click_and_drag());
    widgets::name_canvas(&response, "Timeline");
    let rect = response.rect.shrink2(vec2(4.0, 0.0));
    let scale = Scale { rect, stretch: zoom.stretch(run) };
    zoom.follow_pointer(ui, run, &response, &scale);

    let visuals = ui.visuals();
    painter.rect_filled(rect, 2.0, visuals.extreme_bg_color);
    painter.rect_filled(scale.between(0, run.last_tick), 2.0, visuals.widgets.inactive.bg_fill.gamma_multiply(0.5));
    painter.rect_filled(scale.between(0, run.tick), 2.0, visuals.selection.bg_fill.gamma_multiply(0.35));
    paint_seconds(ui, &painter, &scale, run.tick_rate);
    let record = context.link.record();
    paint_markers(ui, &painter, &scale, &record);
    let now = scale.x_of(context.frame.seeking.unwrap_or(run.tick));
    painter.vline(now, rect.y_range(), Stroke::new(2.0, visuals.strong_text_color()));

    let is_panning =
        ui.input(|input| input.pointer.secondary_down() || input.pointer.button_released(PointerButton::Secondary));
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| !is_panning) {
        let may_be_on_marker = response.clicked() && pointer.y < rect.top() + MARKER_LENGTH;
        let seek = match markers_near(&scale, pointer.x, &record).first() {
            Some(marker) if may_be_on_marker => Command::Seek { tick: marker.tick, select: marker.agent },
            _ => Command::Seek { tick: scale.tick_at(pointer.x).min(run.last_tick), select: None },
        };
        context.link.send_latest(Coalescing::Scrubbing, seek);
    } else if let Some(pointer) = response.hover_pos() {
        let near = markers_near(&scale, pointer.x, &record);
        if !near.is_empty() {
            response.on_hover_ui_at_pointer(|ui| tell_markers(ui, run, &near));
        }
    }
}

fn paint_seconds(ui: &Ui, painter: &Painter, scale: &Scale, tick_rate: f64) {
    let seconds_across = scale.stretch.ticks / tick_rate;
    let usual_step = LABEL_STEPS.into_iter().find(|step| seconds_across / step <= MOST_LABELS);
    let step = usual_step.unwrap_or((seconds_across / (10.0 * HOUR)).ceil() * HOUR);
    let color = ui.visuals().weak_text_color();
    let end_tick = scale.stretch.first_tick + scale.stretch.ticks;
    let mut seconds = (scale.stretch.first_tick / tick_rate / step).ceil() * step;
    while seconds * tick_rate < end_tick {
        let foot = pos2(scale.x_of((seconds * tick_rate).round() as u64), scale.rect.bottom());
        painter.vline(foot.x, foot.y - 10.0..=foot.y, Stroke::new(1.0, color));
        let text = format!("{} s", (seconds * 100.0).round() / 100.0);
        painter.text(foot + vec2(3.0, 0.0), Align2::LEFT_BOTTOM, text, FontId::proportional(10.0), color);
        seconds += step;
    }
}

/// Paints one line for each point across, for the most pressing of the markers that fall on it.
fn paint_markers(ui: &Ui, painter: &Painter, scale: &Scale, record: &Record) {
    let rect = scale.rect;
    let mut columns: Vec<Option<MarkerKind>> = vec![None; rect.width() as usize + 2];
    for marker in record.markers.iter().filter(|marker| scale.x_of(marker.tick) >= rect.left()) {
        if let Some(most_pressing) = columns.get_mut((scale.x_of(marker.tick) - rect.left()) as usize) {
            *most_pressing = Some(marker.kind).max(*most_pressing);
        }
    }
    for (column, kind) in columns.into_iter().enumerate() {
        let Some(kind) = kind else { continue };
        let is_event = kind == MarkerKind::Event;
        let length = if is_event { 11.0 } else { MARKER_LENGTH };
        let stroke = Stroke::new(if is_event { 1.0 } else { 2.5 }, mark_color(ui, kind));
        painter.vline(rect.left() + column as f32, rect.top()..=rect.top() + length, stroke);
    }
}

fn tell_markers(ui: &mut Ui, run: &Run, markers: &[&Marker]) {
    for marker in markers.iter().take(MOST_MARKERS_TOLD) {
        let text = format!("{:.2} s  {}", run.seconds_at(marker.tick), widgets::clipped(&marker.text));
        ui.colored_label(marker.kind.color(ui), text);
    }
}
