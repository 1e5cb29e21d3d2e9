//! The list of agents.

use eframe::egui::{Button, CollapsingHeader, RichText, ScrollArea, Ui};
use zaroff_session::{Command, ListedAgent, Roster, Run};

use super::context::PanelContext;
use super::widgets;
use crate::theme::legible;

/// A group with more agents than this starts folded.
const MOST_UNFOLDED: usize = 30;

pub fn show(ui: &mut Ui, context: &mut PanelContext, run: &Run) {
    widgets::field(ui, &mut context.request.agent_filter, "Filter agents", "Filter: group, #, activity");
    let is_filtered = !context.request.agent_filter.is_empty();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (name, roster) in &run.lists.groups {
            let title = RichText::new(format!("{name} ({})", roster.count)).color(legible(ui, roster.color));
            let header = CollapsingHeader::new(title).id_salt(name).default_open(roster.count <= MOST_UNFOLDED);
            header.open(is_filtered.then_some(true)).show(ui, |ui| show_roster(ui, context, run, roster));
        }
        if run.lists.groups.is_empty() {
            ui.weak(if is_filtered {
                "No agent matches."
            } else {
                "There are no agents. Add some with the Group tool, in Draw."
            });
        }
    });
}

fn show_roster(ui: &mut Ui, context: &PanelContext, run: &Run, roster: &Roster) {
    for ListedAgent { id, activity } in &roster.listed {
        let is_selected = run.selected.as_ref().is_some_and(|selected| selected.id == *id);
        let row = Button::selectable(is_selected, format!("#{} {}", id.number(), short_path(activity))).truncate();
        if ui.add(row).on_hover_text(activity).clicked() {
            context.link.send(Command::Select(Some(*id)));
        }
    }
    if roster.count > roster.listed.len() {
        ui.weak(format!("and {} more; filter to find one", roster.count - roster.listed.len()));
    }
}

/// An activity's path without what the whole group shares: the root's state, then the names of what that runs.
fn short_path(path: &str) -> String {
    let mut activities = path.split('/');
    let root = activities.next().unwrap_or_default();
    let root_state = root.split_once(':').map(|(_, state)| state);
    let names = activities.map(|activity| activity.split_once(':').map_or(activity, |(name, _)| name));
    let words: Vec<&str> = root_state.into_iter().chain(names).collect();
    if words.is_empty() { root.to_owned() } else { words.join(" › ") }
}
