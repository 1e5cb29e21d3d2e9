//! The questions that must be answered before going on.

use eframe::egui::{Button, Context, Id, Modal, Ui, ViewportCommand};
use zaroff_session::{Command, LeftWork, Question, Tone};

use super::context::{Action, Dialog, PanelContext};
use super::export::Export;
use super::file_forms::Filled;
use super::state::Panels;
use super::widgets;
use crate::layout::Pane;
use crate::theme::Colored;
use crate::words;

/// What comes of showing a dialog for one frame.
enum Outcome {
    StillAsking,
    Done,
    GoOnTo(Box<Dialog>),
    /// Of the work that an earlier window left.
    Restore,
    Discard,
}

pub fn show(window: &Context, context: &mut PanelContext, panels: &mut Panels) {
    let asked = context.link.record().question.take();
    let Some(mut dialog) = asked.map(Dialog::Asked).or(context.dialog.take()) else { return };
    if matches!(dialog, Dialog::Closing) {
        *context.dialog = Some(dialog);
        return;
    }
    let shown = Modal::new(Id::unique("dialog")).show(window, |ui| {
        ui.set_width(430.0);
        match &mut dialog {
            Dialog::SaveAs(name) => ask_for_name(ui, context, name),
            Dialog::Leave(next) => ask_to_leave(ui, context, panels, next.as_ref()),
            Dialog::Asked(Question::Replace(path)) => ask_to_replace(ui, context, path),
            Dialog::Asked(Question::ChangedOnDisk(path)) => ask_about_change_on_disk(ui, context, path),
            Dialog::Export(export) => ask_what_to_export(ui, context, panels, export),
            Dialog::NewPack(form) => {
                let filled = form.show(ui, context.frame);
                let first_panel = if form.is_empty() { Pane::Properties } else { Pane::Why };
                ask_to_make_pack(ui, context, filled, first_panel)
            }
            Dialog::NewFile(form) => {
                let filled = form.show(ui, context.frame);
                submit(ui, "Create", filled, |command| context.link.send(command))
            }
            Dialog::RenameFile(form) => {
                let filled = form.show(ui, context.frame);
                submit(ui, "Rename it", filled, |command| {
                    panels.source.buffers.save(&form.path, context.link);
                    context.link.send(command);
                })
            }
            Dialog::DeleteFile(path) => ask_to_delete(ui, context, panels, path),
            Dialog::CloseFile(path) => ask_to_close(ui, panels, path),
            Dialog::Forget => ask_to_forget(ui, context),
            Dialog::Restore(left) => ask_to_restore(ui, left),
            Dialog::Closing => Outcome::StillAsking,
        }
    });
    let is_dismissed = matches!(shown.inner, Outcome::StillAsking) && shown.should_close();
    match (shown.inner, dialog) {
        (Outcome::StillAsking, dialog) if !is_dismissed => *context.dialog = Some(dialog),
        (Outcome::GoOnTo(next), _) => *context.dialog = Some(*next),
        (Outcome::Restore, Dialog::Restore(left)) => context.restored = Some(left),
        (Outcome::Discard, Dialog::Restore(left)) => left.discard(),
        _ => {}
    }
}

/// The buttons below a form.
fn submit(ui: &mut Ui, label: &str, filled: Filled, send: impl FnOnce(Command)) -> Outcome {
    ui.add_space(6.0);
    let row = ui.horizontal(|ui| {
        let is_clicked = ui.add_enabled(filled.command.is_some(), Button::new(label)).clicked();
        let is_cancelled = ui.button("Cancel").clicked();
        match filled.command.filter(|_| is_clicked || filled.was_entered) {
            Some(command) => send(command),
            None if !is_cancelled => return Outcome::StillAsking,
            None => {}
        }
        Outcome::Done
    });
    row.inner
}

fn ask_to_make_pack(ui: &mut Ui, context: &mut PanelContext, filled: Filled, first_panel: Pane) -> Outcome {
    submit(ui, "Create", filled, |command| {
        context.leave_for(command);
        context.bring_forward = Some(first_panel);
    })
}

/// A heading, a sentence and one button. It does `action` if that is clicked.
fn confirm(ui: &mut Ui, heading: &str, sentence: &str, label: &str, action: impl FnOnce()) -> Outcome {
    ui.heading(heading);
    ui.label(sentence);
    let Answers { clicked: [agreed], otherwise } = answers(ui, [label]);
    if agreed {
        action();
        return Outcome::Done;
    }
    otherwise
}

fn ask_to_delete(ui: &mut Ui, context: &PanelContext, panels: &mut Panels, path: &str) -> Outcome {
    confirm(ui, &format!("Delete {path}?"), "The pack keeps a copy, in its folder .zaroff/trash.", "Delete it", || {
        panels.source.buffers.save(path, context.link);
        context.link.send(Command::DeleteFile(path.into()));
        panels.source.buffers.close(path);
    })
}

fn ask_to_close(ui: &mut Ui, panels: &mut Panels, path: &str) -> Outcome {
    let sentence = "What you have typed in it is lost unless you save it first.";
    confirm(ui, &format!("Close {path}?"), sentence, "Close without saving", || panels.source.buffers.close(path))
}

fn ask_to_forget(ui: &mut Ui, context: &PanelContext) -> Outcome {
    let sentence = "Every agent starts to learn again from nothing. A saved file of utilities is left as it is.";
    confirm(ui, "Forget what has been learned?", sentence, "Forget it all", || {
        context.link.send(Command::ForgetLearned)
    })
}

fn ask_to_restore(ui: &mut Ui, left: &LeftWork) -> Outcome {
    ui.heading("There is unsaved work from before");
    ui.label(format!("Zaroff stopped while {} had changes that were not saved:", left.work.name));
    if !left.work.scenario.edits.is_empty() {
        ui.label(format!("• drawings and tweaks ({})", words::counted(left.work.scenario.edits.len(), "edit")));
    }
    for text in &left.work.texts {
        ui.label(format!("• typing in {}", text.path));
    }
    ui.weak("If you cancel, they are offered again at the next start.");
    match answers(ui, ["Restore them", "Discard them"]) {
        Answers { clicked: [true, _], .. } => Outcome::Restore,
        Answers { clicked: [_, true], .. } => Outcome::Discard,
        Answers { otherwise, .. } => otherwise,
    }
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

fn ask_to_leave(ui: &mut Ui, context: &mut PanelContext, panels: &mut Panels, next: Option<&Command>) -> Outcome {
    ui.heading("There are unsaved edits");
    ui.label("They are lost unless you save them.");
    let Answers { clicked: [discard, save], otherwise } = answers(ui, ["Discard them", "Save them"]);
    // Once everything is saved, nothing stands in the way of leaving.
    if discard || !context.unsaved {
        let Some(next) = next else {
            ui.ctx().send_viewport_cmd(ViewportCommand::Close);
            return Outcome::GoOnTo(Dialog::Closing.into());
        };
        panels.source.buffers.close_all();
        context.link.send(next.clone());
        return Outcome::Done;
    }
    if save {
        context.action = Some(Action::Save);
    }
    otherwise
}

fn ask_to_replace(ui: &mut Ui, context: &PanelContext, path: &str) -> Outcome {
    confirm(ui, "Replace what was learned before?", &format!("There is already a {path}."), "Replace it", || {
        context.link.send(Command::SaveLearned { confirmed: true });
    })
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
        Outcome::GoOnTo(Dialog::SaveAs(String::new()).into())
    } else {
        otherwise
    }
}
