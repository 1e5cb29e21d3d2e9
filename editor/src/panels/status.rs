//! The status line.

use eframe::egui::{Label, RichText, Ui};
use zaroff_engine::{Project, Severity};
use zaroff_session::Tone;

use super::context::PanelContext;
use crate::layout::Pane;
use crate::theme::Colored;

/// The run `is_busy` if a command has gone unanswered for a while.
pub fn show(ui: &mut Ui, context: &mut PanelContext, is_busy: bool) {
    let problems = context.frame.run.iter().flat_map(|run| &run.problems);
    let errors = problems.filter(|problem| problem.severity == Severity::Error).count();
    if errors > 0 {
        let text = RichText::new(format!("{errors} script error{}", if errors == 1 { "" } else { "s" }));
        if ui.button(text.color(Tone::Bad.color(ui))).clicked() {
            context.bring_forward = Some(Pane::Log);
        }
    }
    ui.add(Label::new(most_pressing_news(ui, context, is_busy)).truncate());
}

fn most_pressing_news(ui: &Ui, context: &PanelContext, is_busy: bool) -> RichText {
    let frame = context.frame;
    let news = |tone: Tone, text: &str| RichText::new(text).color(tone.color(ui));
    if is_busy && frame.seeking.is_some() {
        news(Tone::Warning, "Going there…")
    } else if is_busy {
        news(Tone::Warning, "Waiting for a slow tick…")
    } else if !frame.broken.is_empty() && frame.run.is_some() {
        news(Tone::Bad, "The saved files do not load, so the old code is still running")
    } else if !frame.broken.is_empty() {
        news(Tone::Bad, "The files do not load")
    } else if let Some(status) = &context.link.record().status {
        news(status.tone, &status.text)
    } else if frame.unsaved {
        news(Tone::Plain, "The scenario has edits that are not saved")
    } else if frame.project.as_ref().is_some_and(Project::is_builtin) {
        news(Tone::Faint, "This pack is built in. Saving copies it to a folder")
    } else {
        news(Tone::Faint, "Watching for changes to the files")
    }
}
