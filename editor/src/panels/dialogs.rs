//! The questions that must be answered before going on.

use eframe::egui::{Context, Id, Modal, Ui, ViewportCommand};
use zaroff_session::{Command, Question, ScenarioLocation, Tone};

use super::context::{Dialog, PanelContext};
use super::export::Export;
use super::source::Source;
use super::state::Panels;
use super::{menus, widgets};
use crate::layout::Pane;
use crate::theme::Colored;

/// What comes of showing a dialog for one frame.
enum Outcome {
    StillAsking,
    Done,
    GoOnTo(Dialog),
}

pub fn show(window: &Context, context: &mut PanelContext, panels: &mut Panels) {
    let asked = context.link.record().question.take();
    let Some(mut dialog) = asked.map(Dialog::Asked).or(context.dialog.take()) else { return };
    if matches!(dialog, Dialog::Closing) {
        *context.dialog = Some(dialog);
        return;
    }
    let shown = Modal::new(Id::unique("dialog")).show(window, |ui| {
        ui.set_width(380.0);
        match &mut dialog {
            Dialog::SaveAs(name) => ask_for_name(ui, context, name),
            Dialog::Leave(next) => ask_to_leave(ui, context, panels, next.as_ref()),
            Dialog::Asked(Question::Replace(path)) => ask_to_replace(ui, context, path),
            Dialog::Asked(Question::ChangedOnDisk(path)) => ask_about_change_on_disk(ui, context, path),
            Dialog::Export(export) => ask_what_to_export(ui, context, panels, export),
            Dialog::Closing => Outcome::StillAsking,
        }
    });
    let is_dismissed = matches!(shown.inner, Outcome::StillAsking) && shown.should_close();
    *context.dialog = match shown.inner {
        Outcome::StillAsking if !is_dismissed => Some(dialog),
        Outcome::StillAsking | Outcome::Done => None,
        Outcome::GoOnTo(next) => Some(next),
    };
}

/// Which of a dialog's buttons have been clicked.
struct Answers<const COUNT: usize> {
    clicked: [bool; COUNT],
    /// What comes of it if none of those has: Cancel has been clicked, or nothing.
    otherwise: Outcome,
}

/// A row of buttons, and Cancel after them.
fn answers<const COUNT: usize>(ui: &mut Ui, labels: [&str; COUNT]) -> Answers<COUNT> {
    ui.add_space(6.0);
    let row = ui.horizontal(|ui| {
        let clicked = labels.map(|label| ui.button(label).clicked());
        let otherwise = if ui.button("Cancel").clicked() { Outcome::Done } else { Outcome::StillAsking };
        Answers { clicked, otherwise }
    });
    row.inner
}

fn ask_for_name(ui: &mut Ui, context: &PanelContext, name: &mut String) -> Outcome {
    ui.heading("Save as a new scenario");
    ui.label("It goes in this pack's folder.");
    let field = widgets::field(ui, name, "Name", "a name, such as night");
    let was_entered = widgets::was_entered(ui, &field);
    field.request_focus();

    let file = format!("{}.toml", name.trim().trim_end_matches(".toml"));
    let project = context.frame.project.as_ref();
    let is_taken = project.is_some_and(|project| matches!(project.editing().read(&file), Ok(Some(_))));
    if is_taken {
        ui.colored_label(Tone::Bad.color(ui), format!("There is already a {file}; choose another name."));
    }
    let Answers { clicked: [create], otherwise } = answers(ui, ["Create"]);
    if (create || was_entered) && !is_taken {
        context.link.send(Command::SaveAs(name.clone()));
        return Outcome::Done;
    }
    otherwise
}

fn ask_what_to_export(ui: &mut Ui, context: &mut PanelContext, panels: &mut Panels, export: &mut Export) -> Outcome {
    let Some(run) = &context.frame.run else { return Outcome::Done };
    export.show_form(ui, run);
    let Answers { clicked: [write], otherwise } =
        answers(ui, [if export.would_replace() { "Replace it" } else { "Write it" }]);
    if write && export.has_name() {
        panels.world.filming = export.begin(run, context.link);
        context.bring_forward = Some(Pane::World);
        return Outcome::Done;
    }
    otherwise
}

fn ask_to_leave(ui: &mut Ui, context: &PanelContext, panels: &mut Panels, next: Option<&ScenarioLocation>) -> Outcome {
    ui.heading("There are unsaved edits");
    ui.label("They are lost unless you save them.");
    let Answers { clicked: [discard, save], otherwise } = answers(ui, ["Discard them", "Save them"]);
    // Once everything is saved, nothing stands in the way of leaving.
    if discard || !context.unsaved {
        let Some(next) = next else {
            ui.ctx().send_viewport_cmd(ViewportCommand::Close);
            return Outcome::GoOnTo(Dialog::Closing);
        };
        panels.source = Source::default();
        context.link.send(Command::Open(next.clone()));
        return Outcome::Done;
    }
    if save {
        menus::save_all(context, panels);
    }
    otherwise
}

fn ask_to_replace(ui: &mut Ui, context: &PanelContext, path: &str) -> Outcome {
    ui.heading("Replace what was learned before?");
    ui.label(format!("There is already a {path}."));
    let Answers { clicked: [replace], otherwise } = answers(ui, ["Replace it"]);
    if replace {
        context.link.send(Command::SaveLearned { confirmed: true });
        return Outcome::Done;
    }
    otherwise
}

fn ask_about_change_on_disk(ui: &mut Ui, context: &PanelContext, path: &str) -> Outcome {
    ui.heading("The file has also changed on disk");
    ui.label(format!(
        "{path} was changed by something else after your first edit here. \
         Saving makes your edits in the new version and keeps the rest of it."
    ));
    let Answers { clicked: [add_edits, save_as], otherwise } = answers(ui, ["Add my edits to it", "Save as…"]);
    if add_edits {
        context.link.send(Command::Save { confirmed: true });
        Outcome::Done
    } else if save_as {
        Outcome::GoOnTo(Dialog::SaveAs(String::new()))
    } else {
        otherwise
    }
}
