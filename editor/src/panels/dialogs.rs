//! The questions that must be answered before going on.

use eframe::egui::{Context, Id, Key, Modal, Ui, ViewportCommand};
use zaroff_engine::Project;

use super::{Desk, Panels, menus, widgets};
use crate::session::{Question, Tone};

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
            ("There are unsaved edits", "They are lost unless you save them.".into(), &["Discard them", "Save them"])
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
    // Once everything is saved, nothing stands in the way of leaving.
    let mut answer = (matches!(dialog, Dialog::Leave(_)) && !desk.unsaved).then_some(0);
    let mut taken = false;
    if let Dialog::SaveAs(name) = dialog {
        let field = widgets::field(ui, name, "Name", "a name, such as night");
        answer = (field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))).then_some(0);
        field.request_focus();
        let file = format!("{}.toml", name.trim().trim_end_matches(".toml"));
        taken = desk.frame.project.as_ref().is_some_and(|project| project.read(&file).is_ok_and(|text| text.is_some()));
        if taken {
            ui.colored_label(Tone::Bad.color(ui), format!("There is already a {file}; choose another name."));
        }
    }
    ui.add_space(6.0);
    let buttons = ui.horizontal(|ui| {
        answers.iter().chain(&["Cancel"]).map(|label| ui.button(*label).clicked()).collect::<Vec<_>>()
    });
    let Some(answer) = answer.or(buttons.inner.iter().position(|&clicked| clicked)) else { return false };
    if matches!(dialog, Dialog::Leave(_)) && answer == 1 {
        menus::act(menus::Action::Save, desk, panels);
        return false;
    } else if taken && answer == 0 {
        return false;
    }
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
