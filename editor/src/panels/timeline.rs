//! The controls of time along the bottom, and the run's history with its events.

use eframe::egui::{
    Align, Align2, Button, DragValue, FontId, Layout, Rect, RichText, Role, Sense, Slider, Stroke, Ui, WidgetInfo,
    pos2, vec2,
};

use super::{Desk, widgets};
use crate::session::{HISTORY_BUDGET, Kind, Record, Run, Tone};

/// Points within which the pointer is on a mark.
const NEAR: f32 = 4.0;
/// Seconds that the bar spans, at least.
const SHORTEST: f64 = 10.0;
const SCRUBBING: u64 = 1;

pub struct Timeline {
    speed: f32,
    /// The seed, while it is being changed.
    seed: Option<u64>,
}

impl Default for Timeline {
    fn default() -> Self {
        Self { speed: 1.0, seed: None }
    }
}

pub fn show(ui: &mut Ui, desk: &mut Desk, state: &mut Timeline) {
    ui.add_space(4.0);
    ui.horizontal(|ui| controls(ui, desk, state));
    desk.frame.run.iter().for_each(|run| bar(ui, desk, run));
    ui.add_space(2.0);
}

fn controls(ui: &mut Ui, desk: &Desk, state: &mut Timeline) {
    let (link, frame) = (desk.link, desk.frame);
    let button = |ui: &mut Ui, label: &str, tip: &str| {
        ui.add(Button::new(label).min_size(vec2(48.0, 22.0))).on_hover_text(tip).clicked()
    };
    if button(ui, if frame.playing { "Pause" } else { "Play" }, "Play or pause (Space)") {
        let playing = !frame.playing;
        link.send(move |session| session.play(playing));
    }
    for (label, tip, ticks) in
        [("Back", "One tick back (,). One second: [", -1), ("Step", "One tick on (.). One second: ]", 1)]
    {
        if button(ui, label, tip) {
            link.send(move |session| session.step_by(ticks));
        }
    }
    let mut restart = button(ui, "Restart", "Start again, with the files and edits as they are now (R)");
    let (label, mut seed) = (ui.label("Seed"), state.seed.unwrap_or(frame.seed));
    let field = ui.add(DragValue::new(&mut seed).speed(0.05).update_while_editing(false)).labelled_by(label.id);
    state.seed = field.dragged().then_some(seed);
    restart |=
        !field.on_hover_text("The same seed gives the same run. Changing it restarts").dragged() && seed != frame.seed;
    if restart {
        link.send(move |session| session.restart(seed));
    }
    let label = ui.label("Speed");
    ui.spacing_mut().slider_width = 80.0;
    if ui
        .add(Slider::new(&mut state.speed, 0.1..=64.0).logarithmic(true).max_decimals(1).suffix("×"))
        .labelled_by(label.id)
        .changed()
    {
        let speed = state.speed;
        link.send(move |session| session.playback.speed = speed);
    }
    let Some(run) = &frame.run else { return };
    let (label, mut tick) = (ui.label("Tick"), frame.seeking.unwrap_or(run.tick));
    let field = ui
        .add(DragValue::new(&mut tick).update_while_editing(false))
        .labelled_by(label.id)
        .on_hover_text("Type a tick to go to it");
    // While it plays, each tick would wipe out what is being typed.
    if field.changed() || (field.has_focus() && frame.playing) {
        link.send_latest(SCRUBBING, move |session| session.seek(tick));
    }
    let kept =
        format!("History takes {:.1} of {} MB", run.history_bytes as f64 / f64::from(1 << 20), HISTORY_BUDGET >> 20);
    ui.monospace(format!("{:.2} s", run.tick as f64 / run.tick_rate)).on_hover_text(kept);
    if run.tick < run.span.1 {
        ui.colored_label(Tone::Warning.color(ui), "Replaying")
            .on_hover_text("This is the past. Any edit starts a new run from here");
        if button(
            ui,
            "Branch here",
            "Forget what came after, and go on from here with the files and edits as they are now",
        ) {
            link.send(|session| session.branch());
        }
    } else if let Some(ending) = run.ending {
        ui.colored_label(Tone::Warning.color(ui), ending)
            .on_hover_text("Play goes on past the end; Restart begins again");
    }
    if ui.available_width() > 300.0 {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (kind, name) in Kind::ALL.into_iter().rev() {
                ui.label(RichText::new(name).weak());
                widgets::swatch(ui, kind.color(ui));
            }
        });
    }
}

fn bar(ui: &mut Ui, desk: &Desk, run: &Run) {
    let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), 30.0), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Timeline"));
    let (rect, (first, last)) = (response.rect.shrink2(vec2(4.0, 0.0)), run.span);
    let ticks = ((last - first) as f64).max(SHORTEST * run.tick_rate);
    let x = |tick: u64| rect.left() + rect.width() * (tick.saturating_sub(first) as f64 / ticks) as f32;
    let until = |tick: u64| Rect::from_min_max(rect.min, pos2(x(tick), rect.bottom()));
    painter.rect_filled(rect, 2.0, ui.visuals().extreme_bg_color);
    painter.rect_filled(until(last), 2.0, ui.visuals().widgets.inactive.bg_fill.gamma_multiply(0.5));
    painter.rect_filled(until(run.tick), 2.0, ui.visuals().selection.bg_fill.gamma_multiply(0.35));
    let seconds = ticks / run.tick_rate;
    let step = [1.0, 2.0, 5.0, 10.0, 30.0, 60.0, 120.0, 300.0, 600.0]
        .into_iter()
        .find(|step| seconds / step <= 16.0)
        .unwrap_or((seconds / 36_000.0).ceil() * 3600.0);
    let start = (first as f64 / run.tick_rate / step).ceil();
    for time in (0..)
        .map(|index| (start + f64::from(index)) * step)
        .take_while(|time| time * run.tick_rate < first as f64 + ticks)
    {
        let at = pos2(x((time * run.tick_rate) as u64), rect.bottom());
        painter.vline(at.x, at.y - 10.0..=at.y, Stroke::new(1.0, ui.visuals().weak_text_color()));
        painter.text(
            at + vec2(3.0, 0.0),
            Align2::LEFT_BOTTOM,
            format!("{time} s"),
            FontId::proportional(10.0),
            ui.visuals().weak_text_color(),
        );
    }

    let record = desk.link.record();
    // One line for each point across, for the most pressing of the marks that fall on it.
    let mut columns = vec![None; rect.width() as usize + 2];
    for mark in &record.marks {
        columns
            .get_mut((x(mark.tick) - rect.left()) as usize)
            .into_iter()
            .for_each(|column| *column = Some(mark.kind).max(*column));
    }
    for (column, kind) in columns.into_iter().enumerate().filter_map(|(column, kind)| Some((column, kind?))) {
        let (width, length) = if kind == Kind::Event { (1.0, 11.0) } else { (2.5, 18.0) };
        painter.vline(
            rect.left() + column as f32,
            rect.top()..=rect.top() + length,
            Stroke::new(width, kind.color(ui)),
        );
    }
    painter.vline(
        x(desk.frame.seeking.unwrap_or(run.tick)),
        rect.y_range(),
        Stroke::new(2.0, ui.visuals().strong_text_color()),
    );

    let near = |pointer: f32, record: &Record| {
        let mut near: Vec<usize> =
            (0..record.marks.len()).filter(|&at| (x(record.marks[at].tick) - pointer).abs() <= NEAR).collect();
        near.sort_by_key(|&at| std::cmp::Reverse(record.marks[at].kind));
        near
    };
    if let Some(pointer) = response.interact_pointer_pos() {
        let mark = near(pointer.x, &record)
            .first()
            .map(|&at| &record.marks[at])
            .filter(|_| response.clicked() && pointer.y < rect.top() + 18.0);
        let under = (first + (f64::from((pointer.x - rect.left()) / rect.width()) * ticks).round() as u64).min(last);
        let (tick, agent) = mark.map_or((under, None), |mark| (mark.tick, mark.agent));
        desk.link.send_latest(SCRUBBING, move |session| {
            session.seek(tick);
            session.selected = agent.or(session.selected);
        });
    } else if let Some(near) =
        response.hover_pos().map(|pointer| near(pointer.x, &record)).filter(|near| !near.is_empty())
    {
        response.on_hover_ui_at_pointer(|ui| {
            for mark in near.iter().take(8).map(|&at| &record.marks[at]) {
                ui.colored_label(
                    mark.kind.color(ui),
                    format!("{:.2} s  {}", mark.tick as f64 / run.tick_rate, widgets::clipped(&mark.text)),
                );
            }
        });
    }
}
