//! What to pause on.

use eframe::egui::{Grid, Ui};

use super::{Desk, widgets};
use crate::session::Breaks;

pub fn show(ui: &mut Ui, desk: &Desk, breaks: &mut Breaks) {
    let selected = desk.frame.run.as_ref().and_then(|run| run.selected.as_ref());
    ui.weak(selected.map_or("For any agent. Select one to watch only that.".into(), |selected| {
        format!("For {}. Select nobody to watch them all.", selected.report.title)
    }));
    let mut changed = false;
    Grid::new("breaks").num_columns(2).show(ui, |ui| {
        let condition = if selected.is_some() { "agent:sees(\"prey\")" } else { "#world:agents() < 3" };
        let fields = [
            ("Entering a state", &mut breaks.state, "a state or a behavior, such as chase"),
            ("A message or event", &mut breaks.message, "its name"),
            ("A Lua condition", &mut breaks.condition, condition),
        ];
        for (label, text, hint) in fields {
            ui.label(format!("{label}:"));
            // Only once it is whole, or half a condition would pause the run with its error.
            changed |= widgets::field(ui, text, label, hint).lost_focus();
            ui.end_row();
        }
    });
    changed |= ui.checkbox(&mut breaks.error, "A new script error").changed();
    changed |= ui.checkbox(&mut breaks.trouble, "An agent that is stuck, dithers or keeps failing").changed();
    if changed {
        let breaks = breaks.clone();
        desk.link.send(|session| session.breaks = breaks);
    }
}
