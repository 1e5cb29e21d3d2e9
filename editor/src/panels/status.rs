//! The status line.

use eframe::egui::{Label, RichText, Ui};
use zaroff_engine::{Project, Severity};
use zaroff_session::Tone;

use super::context::PanelContext;
use super::widgets;
use crate::layout::Pane;
use crate::theme::Colored;
use crate::words;

/// The run `is_busy` if a command has gone unanswered for a while.
pub fn show(ui: &mut Ui, context: &mut PanelContext, is_busy: bool) {
    let frame = context.frame;
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.y = 0.0;
        ui.set_min_height(18.0);
        problem_count(ui, context);
        ui.vertical(|ui| {
            let status = context.link.record().status.clone();
            let first_error = frame.problems().find(|problem| problem.severity == Severity::Error);
            if let Some(error) = first_error {
                let consequence = match (frame.broken.is_empty(), &frame.run) {
                    (true, _) => "",
                    (false, Some(_)) => "The saved files do not load, so the old code is still running. ",
                    (false, None) => "The files do not load. ",
                };
                let text = RichText::new(format!("{consequence}{}", words::problem(error, frame)));
                if widgets::row(ui, text.color(Tone::Bad.color(ui))).on_hover_text("Go to its line").clicked() {
                    context.show_line_of(error);
                }
            }
            let (tone, news) = match &status {
                _ if is_busy && frame.seeking.is_some() => (Tone::Warning, "Going there…"),
                _ if is_busy => (Tone::Warning, "Waiting for a slow tick…"),
                Some(status) if first_error.is_none() || matches!(status.tone, Tone::Bad | Tone::Warning) => {
                    (status.tone, status.text.as_str())
                }
                _ if first_error.is_some() => return,
                _ if context.unsaved => (Tone::Plain, "There are edits that are not saved"),
                _ if frame.project.as_ref().is_some_and(Project::is_builtin) => {
                    (Tone::Faint, "This pack is built in. Saving copies it to a folder")
                }
                _ => (Tone::Faint, "Watching for changes to the files"),
            };
            ui.add(Label::new(RichText::new(widgets::clipped(news)).color(tone.color(ui))).wrap());
        });
    });
}

fn problem_count(ui: &mut Ui, context: &mut PanelContext) {
    for (severity, noun) in [(Severity::Error, "error"), (Severity::Warning, "warning")] {
        let count = context.frame.problems().filter(|problem| problem.severity == severity).count();
        let text = RichText::new(words::counted(count, noun)).color(severity.color(ui));
        if count > 0 && ui.small_button(text).on_hover_text("Show them in Log").clicked() {
            context.bring_forward = Some(Pane::Log);
        }
    }
}
