//! The list of agents.

use eframe::egui::{Button, CollapsingHeader, RichText, ScrollArea, Ui};

use super::{Desk, widgets};
use crate::session::Run;
use crate::theme::legible;

/// A group with more agents than this starts folded.
const FOLDED: usize = 30;

pub fn show(ui: &mut Ui, desk: &mut Desk, run: &Run) {
    widgets::field(ui, &mut desk.wants.filter, "Filter agents", "Filter: group, #, activity");
    let selected = run.selected.as_ref().map(|selected| selected.id);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (name, roster) in &run.lists.groups {
            let title = RichText::new(format!("{name} ({})", roster.count)).color(legible(ui, roster.color));
            let header = CollapsingHeader::new(title).id_salt(name).default_open(roster.count <= FOLDED);
            header.open((!desk.wants.filter.is_empty()).then_some(true)).show(ui, |ui| {
                for &(id, ref doing) in &roster.listed {
                    let row = Button::selectable(selected == Some(id), format!("#{} {}", id.number(), gist(doing)))
                        .truncate();
                    if ui.add(row).on_hover_text(doing).clicked() {
                        desk.link.send(move |session| session.select(Some(id)));
                    }
                }
                if roster.count > roster.listed.len() {
                    ui.weak(format!("and {} more; filter to find one", roster.count - roster.listed.len()));
                }
            });
        }
        if run.lists.groups.is_empty() {
            ui.weak(if desk.wants.filter.is_empty() {
                "There are no agents. Add some with the Group tool."
            } else {
                "No agent matches."
            });
        }
    });
}

/// An activity's path without what the whole group shares: the root's state, then the names of what that runs.
fn gist(path: &str) -> String {
    let parts = path.split('/').enumerate().filter(|(index, part)| *index > 0 || part.contains(':') || *part == path);
    let words = parts.map(|(index, part)| match part.split_once(':') {
        Some((_, state)) if index == 0 => state,
        Some((name, _)) => name,
        None => part,
    });
    words.collect::<Vec<_>>().join(" › ")
}
