//! The questions that must be answered before going on.

use eframe::egui::{Context, Id, Key, Modal, Ui, ViewportCommand};
use zaroff_engine::Project;

use super::{Desk, Panels, widgets};
use crate::session::Question;

pub enum Dialog {
    /// The name so far.
    SaveAs(String),
    /// For another scenario or, with `None`, to close the window, while there are unsaved edits.
    Leave(Option<Box<Project>>),
    /// Leaving has been agreed to.
    Closing,
    Asked(Question),
}

pub fn show(context: &Context, desk: &mut Desk, panels: &mut Panels) {
    let asked = desk.link.record().question.take();
    let Some(mut dialog) = asked.map(Dialog::Asked).or(desk.dialog.take()) else { return };
    if matches!(dialog, Dialog::Closing) {
        *desk.dialog = Some(dialog);
        return;
    }
    let shown = Modal::new(Id::unique("dialog")).show(context, |ui| {
        ui.set_width(380.0);
        ask(ui, &mut dialog, desk, panels)
    });
    if !shown.inner && !shown.should_close() {
        *desk.dialog = Some(dialog);
    }
}

/// Returns whether it has been answered.
fn ask(ui: &mut Ui, dialog: &mut Dialog, desk: &mut Desk, panels: &mut Panels) -> bool {
    let (title, text, answers): (&str, String, &[&str]) = match &*dialog {
        Dialog::SaveAs(_) => ("Save as a new scenario", "It goes in this pack's folder.".into(), &["Create"]),
        Dialog::Leave(_) | Dialog::Closing => {
            ("There are unsaved edits", "To keep them, cancel and save.".into(), &["Discard them"])
        }
        Dialog::Asked(Question::Replace(path)) => {
            ("Replace what was learned before?", format!("There is already a {path}."), &["Replace it"])
        }
        Dialog::Asked(Question::ChangedOnDisk(path)) => (
            "The file has also changed on disk",
            format!(
                "{path} was changed by something else after your first edit here. Saving makes your edits in the new version and keeps the rest of it."
            ),
            &["Add my edits to it", "Save as…"],
        ),
    };
    ui.heading(title);
    ui.label(text);
    let mut answer = None;
    if let Dialog::SaveAs(name) = dialog {
        let field = widgets::field(ui, name, "Name", "a name, such as night");
        answer = (field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))).then_some(0);
        field.request_focus();
    }
    ui.add_space(6.0);
    let buttons = ui.horizontal(|ui| {
        answers.iter().chain(&["Cancel"]).map(|label| ui.button(*label).clicked()).collect::<Vec<_>>()
    });
    let Some(answer) = answer.or(buttons.inner.iter().position(|&clicked| clicked)) else { return false };
    match (std::mem::replace(dialog, Dialog::Closing), answer) {
        (Dialog::SaveAs(name), 0) => drop(desk.link.send(move |session| session.save_as(&name))),
        (Dialog::Asked(Question::Replace(_)), 0) => drop(desk.link.send(|session| session.save_learned(true))),
        (Dialog::Asked(Question::ChangedOnDisk(_)), 0) => drop(desk.link.send(|session| session.save(true))),
        (Dialog::Asked(Question::ChangedOnDisk(_)), 1) => *desk.dialog = Some(Dialog::SaveAs(String::new())),
        (Dialog::Leave(Some(project)), 0) => {
            panels.source = Default::default();
            desk.link.send(|session| session.open(*project));
        }
        (Dialog::Leave(None), 0) => {
            *desk.dialog = Some(Dialog::Closing);
            ui.ctx().send_viewport_cmd(ViewportCommand::Close);
        }
        _ => {}
    }
    true
}
