//! What to pause on.

use eframe::egui::{Grid, Ui};
use zaroff_session::{Command, Run, Tone};

use super::context::PanelContext;
use super::widgets;
use crate::theme::Colored;
use crate::words;

pub fn show(ui: &mut Ui, context: &PanelContext, run: &Run) {
    let mut breaks = context.frame.breaks.clone();
    ui.horizontal_wrapped(|ui| {
        ui.radio_value(&mut breaks.only, None, "Any agent");
        let selected = run.selected.as_ref().map(|selected| selected.id);
        for agent in
            context.frame.breaks.only.into_iter().chain(selected.filter(|_| selected != context.frame.breaks.only))
        {
            ui.radio_value(&mut breaks.only, Some(agent), format!("Only #{}", agent.number()));
        }
    });
    Grid::new("breaks").num_columns(2).show(ui, |ui| {
        let example = if breaks.only.is_some() { "agent:sees(\"prey\")" } else { "#world:agents() < 3" };
        text_row(ui, "Entering a state", &mut breaks.state, "such as pursue");
        text_row(ui, "A message or event", &mut breaks.message, "its name");
        text_row(ui, "A Lua condition", &mut breaks.condition, example);
    });
    for mistake in &run.break_mistakes {
        ui.colored_label(Tone::Bad.color(ui), format!("This will never pause: {mistake}"));
    }
    ui.checkbox(&mut breaks.error, "A new script error");
    ui.checkbox(&mut breaks.trouble, "An agent that is stuck, dithers or keeps failing");
    breaks.points.retain(|point| {
        let mut is_set = true;
        ui.checkbox(&mut is_set, words::breakpoint(point));
        is_set
    });
    if breaks != context.frame.breaks {
        context.link.send(Command::SetBreaks(breaks));
    }
}

/// The text changes only once the field is left. Any sooner, half a condition would pause the run with its error.
fn text_row(ui: &mut Ui, label: &str, text: &mut String, hint: &str) {
    ui.label(format!("{label}:"));
    if let Some(typed) = widgets::typed(ui, label, text, hint, f32::INFINITY) {
        *text = typed;
    }
    ui.end_row();
}
