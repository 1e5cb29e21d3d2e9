//! The Graph panel: a machine or a tree of the selected agent, drawn large, with its breakpoints.

use eframe::egui::{Color32, Role, ScrollArea, Sense, Stroke, Ui, WidgetInfo, vec2};
use zaroff_engine::inspect::{ActivityKindReport, ActivityReport, RunningActivity};
use zaroff_session::{Breakpoint, Command, Run, Tone};

use super::context::PanelContext;
use super::{machine_chart, tree_chart, widgets};
use crate::theme::Colored;
use crate::words;

#[derive(Default)]
pub struct Chart {
    /// The definition to show, for as long as the agent runs it. Otherwise it is the outermost.
    chosen: String,
}

impl Chart {
    pub fn show(&mut self, ui: &mut Ui, context: &PanelContext, run: &Run) {
        let root = run.selected.as_ref().and_then(|selected| selected.report.activity.as_ref());
        let mut activities = root.map(ActivityReport::all_running).unwrap_or_default();
        activities.retain(|it| matches!(it.kind, ActivityKindReport::Machine(_) | ActivityKindReport::Tree(_)));
        let is_chosen = |activity: &&&RunningActivity| activity.definition == self.chosen;
        let Some(&shown) = activities.iter().find(is_chosen).or(activities.first()) else {
            ui.weak("Select an agent that runs a machine or a tree, to see its graph.");
            return;
        };
        ui.horizontal(|ui| {
            for name in activities.iter().map(|activity| &activity.definition) {
                if widgets::toggle(ui, *name == shown.definition, name).clicked() {
                    self.chosen = name.clone();
                }
            }
        });
        ui.weak("Click a ring to pause whenever an agent gets there. Click a name to see its line.");
        let name = &shown.definition;
        let dot = |ui: &mut Ui, point: Breakpoint| breakpoint_dot(ui, context, point);
        ScrollArea::both().id_salt(name).auto_shrink(false).show(ui, |ui| match &shown.kind {
            ActivityKindReport::Machine(machine) => machine_chart::show(ui, context, name, machine, &dot),
            ActivityKindReport::Tree(nodes) => tree_chart::show(ui, context, name, nodes, &dot),
            _ => {}
        });
    }
}

fn breakpoint_dot(ui: &mut Ui, context: &PanelContext, point: Breakpoint) {
    let is_set = context.frame.breaks.points.contains(&point);
    let (rect, response) = ui.allocate_exact_size(vec2(16.0, 16.0), Sense::click());
    let name = format!("Pause on {}", words::breakpoint(&point));
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, true, is_set, &name));
    let red = Tone::Bad.color(ui);
    let rim = if is_set || response.hovered() { red } else { ui.visuals().weak_text_color() };
    ui.painter().circle(rect.center(), 5.0, if is_set { red } else { Color32::TRANSPARENT }, Stroke::new(1.3, rim));
    if response.on_hover_text(name).clicked() {
        context.link.send(Command::ToggleBreakpoint(point));
    }
}
