//! Below the timeline, a lane for each chosen agent, with the state that it was in at each tick.

use eframe::egui::{Align, Align2, Color32, FontId, Layout, Rect, Sense, Stroke, Ui, UiBuilder, vec2};
use zaroff_engine::inspect::AgentName;
use zaroff_session::{Coalescing, Command, Lanes, Run};

use super::context::PanelContext;
use super::plots::COLORS;
use super::time_scale::{Scale, Zoom};
use super::widgets;
use crate::theme::color;

const LANE_HEIGHT: f32 = 17.0;
/// Points across for the agent's name, to the left of the timeline and its lanes.
pub const NAME_WIDTH: f32 = 136.0;

/// A time for which an agent did one thing.
struct Span<'a> {
    from: u64,
    to: u64,
    doing: &'a str,
}

fn spans<'a>(lanes: &'a Lanes, agent: &AgentName, run: &Run) -> Vec<Span<'a>> {
    let stays = lanes.of(agent.id);
    let ends = stays.clone().skip(1).map(|next| next.tick).chain([run.last_tick]);
    stays.zip(ends).filter_map(|(stay, to)| Some(Span { from: stay.tick, to, doing: stay.doing.as_deref()? })).collect()
}

pub fn show(ui: &mut Ui, context: &PanelContext, run: &Run, zoom: &mut Zoom) {
    ui.spacing_mut().item_spacing.y = 1.0;
    let record = context.link.record();
    // A state has one colour in all the lanes, and keeps it as lanes come and go.
    let states_id = ui.scope_id().with(("states", &context.frame.file.name));
    let mut states: Vec<String> = ui.data_mut(|data| data.remove_temp(states_id)).unwrap_or_default();
    for agent in &run.watched {
        let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), LANE_HEIGHT), Sense::hover());
        let (name, lane) = row.split_left_right_at_x(row.left() + NAME_WIDTH);
        let beside =
            UiBuilder::new().id_salt(agent.id.number()).max_rect(name).layout(Layout::left_to_right(Align::Center));
        name_buttons(&mut ui.new_child(beside), context, agent);

        let scale = Scale { rect: lane.shrink2(vec2(4.0, 0.0)), stretch: zoom.stretch(run) };
        let spans = spans(&record.lanes, agent, run);
        for span in &spans {
            let number = states.iter().position(|state| state == span.doing).unwrap_or(states.len());
            if number == states.len() {
                states.push(span.doing.into());
            }
            paint_span(ui, scale.between(span.from, span.to), span.doing, color(COLORS[number % COLORS.len()]));
        }
        let now = Stroke::new(2.0, ui.visuals().strong_text_color());
        ui.painter_at(lane).vline(scale.x_of(run.tick), lane.y_range(), now);

        let response = ui.interact(lane, ui.make_persistent_id(("lane", agent.id.number())), Sense::click_and_drag());
        let doing_at = |tick: u64| spans.iter().rfind(|span| span.from <= tick && tick <= span.to);
        widgets::name_canvas(
            &response,
            &format!("Lane of {agent}: {}", doing_at(run.tick).map_or("", |span| span.doing)),
        );
        zoom.follow_pointer(ui, run, &response, &scale);
        if let Some(span) = response.hover_pos().and_then(|pointer| doing_at(scale.tick_at(pointer.x))) {
            if response.clicked() {
                context
                    .link
                    .send_latest(Coalescing::Scrubbing, Command::Seek { tick: span.from, select: Some(agent.id) });
            }
            let [from, to] = [span.from, span.to].map(|tick| run.seconds_at(tick));
            response.on_hover_text_at_pointer(format!(
                "{}, from {from:.2} s to {to:.2} s. Click to go to its start",
                span.doing
            ));
        }
    }
    ui.data_mut(|data| data.insert_temp(states_id, states));
}

fn name_buttons(ui: &mut Ui, context: &PanelContext, agent: &AgentName) {
    if widgets::named(ui.small_button("×"), &format!("Take away the lane of {agent}")).clicked() {
        context.link.send(Command::ToggleLane(agent.id));
    }
    if ui.add(eframe::egui::Label::new(agent.to_string()).truncate().sense(Sense::click())).clicked() {
        context.link.send(Command::Select(Some(agent.id)));
    }
}

fn paint_span(ui: &Ui, rect: Rect, doing: &str, fill: Color32) {
    if rect.width() <= 0.0 {
        return;
    }
    ui.painter().rect_filled(rect.with_max_x((rect.right() - 1.0).max(rect.left() + 1.0)), 2.0, fill);
    if rect.width() > 20.0 {
        let text = ui.painter().layout_no_wrap(doing.into(), FontId::proportional(11.5), Color32::BLACK);
        if text.size().x + 6.0 < rect.width() {
            let corner = Align2::LEFT_CENTER.anchor_size(rect.left_center() + vec2(3.0, 0.0), text.size()).min;
            ui.painter().galley(corner, text, Color32::BLACK);
        }
    }
}
