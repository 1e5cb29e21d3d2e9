//! What to pause on.

use eframe::egui::{Grid, Ui};
use zaroff_session::{Breaks, Command};

use super::context::PanelContext;
use super::widgets;

pub fn show(ui: &mut Ui, context: &PanelContext, breaks: &mut Breaks) {
    let selected = context.frame.run.as_ref().and_then(|run| run.selected.as_ref());
    ui.weak(match selected {
        Some(selected) => format!("For {}. Select nobody to watch them all.", selected.report.name),
        None => "For any agent. Select one to watch only that.".into(),
    });
    let mut changed = false;
    Grid::new("breaks").num_columns(2).show(ui, |ui| {
        let example = if selected.is_some() { "agent:sees(\"prey\")" } else { "#world:agents() < 3" };
        changed |= text_row(ui, "Entering a state", &mut breaks.state, "a state or a behavior, such as chase");
        changed |= text_row(ui, "A message or event", &mut breaks.message, "its name");
        changed |= text_row(ui, "A Lua condition", &mut breaks.condition, example);
    });
    changed |= ui.checkbox(&mut breaks.error, "A new script error").changed();
    changed |= ui.checkbox(&mut breaks.trouble, "An agent that is stuck, dithers or keeps failing").changed();
    if changed {
        context.link.send(Command::SetBreaks(breaks.clone()));
    }
}

/// Returns whether the field has been left. Sent any sooner, half a condition would pause the run with its error.
fn text_row(ui: &mut Ui, label: &str, text: &mut String, hint: &str) -> bool {
    ui.label(format!("{label}:"));
    let was_left = widgets::field(ui, text, label, hint).lost_focus();
    ui.end_row();
    was_left
}
