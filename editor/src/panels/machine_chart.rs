//! A machine as a column of cards. Each card is a state, and lists the transitions out of it. An arrow leads from each
//! of those to its state: down the right side, or up the left, in a lane that it shares only with arrows to the same state.

use eframe::egui::{Frame, Rangef, Rect, RichText, Shape, Stroke, Ui, pos2, vec2};
use zaroff_engine::inspect::{MachineReport, SourceQuery, TransitionReport};
use zaroff_session::Breakpoint;

use super::context::PanelContext;
use super::{graph_layout, widgets};
use crate::words;

/// All in points.
const WIDEST_CARD: f32 = 420.0;
const BETWEEN_CARDS: f32 = 14.0;
const FIRST_LANE: f32 = 22.0;
const BETWEEN_LANES: f32 = 13.0;

struct Arrow {
    /// The height of its transition's row.
    from_y: f32,
    to: usize,
    can_fire_now: bool,
}

struct Cards<'a, 'context> {
    context: &'a PanelContext<'context>,
    name: &'a str,
    machine: &'a MachineReport,
    dot: &'a dyn Fn(&mut Ui, Breakpoint),
    /// The first row of each state's card, from edge to edge.
    titles: Vec<Rect>,
    arrows: Vec<Arrow>,
}

pub fn show(
    ui: &mut Ui,
    context: &PanelContext,
    name: &str,
    machine: &MachineReport,
    dot: &dyn Fn(&mut Ui, Breakpoint),
) {
    let width = (ui.available_width() * 0.58).min(WIDEST_CARD);
    let margin = (ui.available_width() - width) / 2.0;
    let titles = vec![Rect::NOTHING; machine.states.len()];
    let mut cards = Cards { context, name, machine, dot, titles, arrows: Vec::new() };
    let has_general_transitions = machine.transitions.iter().any(|transition| transition.from.is_none());
    let states = graph_layout::layers(machine).into_iter().flatten().map(Some);
    for state in has_general_transitions.then_some(None).into_iter().chain(states) {
        ui.add_space(BETWEEN_CARDS);
        ui.horizontal(|ui| {
            ui.add_space(margin);
            ui.vertical(|ui| cards.card(ui, state, width));
        });
    }
    paint_arrows(ui, &cards.titles, cards.arrows);
}

impl Cards<'_, '_> {
    /// With no state, it is the card of the transitions that are checked in every state.
    fn card(&mut self, ui: &mut Ui, state: Option<usize>, width: f32) {
        let machine = self.machine;
        let is_current = state == Some(machine.current);
        let visuals = ui.visuals();
        let edge = if is_current {
            Stroke::new(2.0, visuals.selection.stroke.color)
        } else {
            Stroke::new(2.0, visuals.widgets.inactive.bg_stroke.color)
        };
        let fill = if is_current { visuals.selection.bg_fill.gamma_multiply(0.45) } else { visuals.faint_bg_color };
        let card = Frame::NONE.fill(fill).stroke(edge).corner_radius(6).inner_margin(6).show(ui, |ui| {
            ui.set_width(width);
            let title = ui.horizontal(|ui| self.title(ui, state)).response.rect;
            for transition in machine.transitions.iter().filter(|transition| transition.from == state) {
                let row = ui.horizontal_top(|ui| self.transition(ui, transition)).response.rect;
                let can_fire_now = is_current || (state.is_none() && transition.to != machine.current);
                self.arrows.push(Arrow { from_y: row.top() + 8.0, to: transition.to, can_fire_now });
            }
            title
        });
        if let Some(state) = state {
            self.titles[state] = Rect::from_x_y_ranges(card.response.rect.x_range(), card.inner.y_range());
        }
    }

    fn title(&self, ui: &mut Ui, state: Option<usize>) {
        let Some(index) = state else {
            ui.label(RichText::new("In any state").italics());
            return;
        };
        let name = &self.machine.states[index];
        (self.dot)(ui, Breakpoint::State { machine: self.name.into(), state: name.clone() });
        let query = || SourceQuery::State { machine: self.name.into(), state: name.clone() };
        widgets::source_row(ui, self.context, RichText::new(name).strong().size(16.0), query);
        if index == self.machine.current {
            ui.label(format!("for {:.1} s", self.machine.seconds_in_state));
        } else if index == self.machine.start {
            ui.weak("the start");
        }
    }

    fn transition(&self, ui: &mut Ui, transition: &TransitionReport) {
        let states = &self.machine.states;
        let from = transition.from.map(|from| states[from].clone());
        let to = &states[transition.to];
        ui.add_space(14.0);
        (self.dot)(ui, Breakpoint::Transition { machine: self.name.into(), from, to: to.clone() });
        let text = RichText::new(format!("to {to}, {}", words::cause(&transition.cause)));
        widgets::source_row(ui, self.context, text, || transition.source.clone());
    }
}

fn paint_arrows(ui: &Ui, titles: &[Rect], mut arrows: Vec<Arrow>) {
    let span = |arrow: &Arrow| {
        let to_y = titles[arrow.to].center().y;
        Rangef::new(arrow.from_y.min(to_y), arrow.from_y.max(to_y))
    };
    // The short ones get the inner lanes, so that few cross.
    arrows.sort_by(|a, b| span(a).span().total_cmp(&span(b).span()));
    let mut taken: [Vec<Vec<&Arrow>>; 2] = Default::default();
    let mut shapes: [Vec<Shape>; 2] = Default::default();
    for arrow in &arrows {
        let title = titles[arrow.to];
        let goes_down = title.center().y > arrow.from_y;
        let lanes = &mut taken[usize::from(goes_down)];
        let is_free =
            |lane: &Vec<&Arrow>| lane.iter().all(|other| other.to == arrow.to || !span(other).intersects(span(arrow)));
        let lane = lanes.iter().position(is_free).unwrap_or(lanes.len());
        lanes.resize_with(lanes.len().max(lane + 1), Vec::new);
        lanes[lane].push(arrow);

        let outward = if goes_down { 1.0 } else { -1.0 };
        let edge = if goes_down { title.right() } else { title.left() };
        let lane_x = edge + outward * (FIRST_LANE + BETWEEN_LANES * lane as f32);
        let color =
            if arrow.can_fire_now { ui.visuals().selection.stroke.color } else { ui.visuals().weak_text_color() };
        let start = pos2(edge, arrow.from_y);
        let tip = pos2(edge, title.center().y);
        let head = vec![tip, tip + vec2(outward * 10.0, -5.0), tip + vec2(outward * 10.0, 5.0)];
        // Those that can fire are painted last.
        shapes[usize::from(arrow.can_fire_now)].extend([
            Shape::line(vec![start, pos2(lane_x, start.y), pos2(lane_x, tip.y), tip], Stroke::new(1.6, color)),
            Shape::circle_filled(start, 3.5, color),
            Shape::convex_polygon(head, color, Stroke::NONE),
        ]);
    }
    ui.painter().extend(shapes.into_iter().flatten());
}
