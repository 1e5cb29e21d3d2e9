//! The form of the selected parts of the scenario.

use eframe::egui::{Align, Label, Layout, RichText, ScrollArea, Ui, vec2};
use zaroff_session::{Coalescing, Command, Field, Part, Run};

use super::context::PanelContext;
use super::fields::{self, Entered};
use super::widgets;

/// Points across for a key, and for the button that unsets it.
const LABEL_WIDTH: f32 = 88.0;
const UNSET_WIDTH: f32 = 34.0;
/// Tweak numbers its own gestures from 0, and one of ours must never be taken for one of those.
const FIRST_GESTURE: u64 = 1 << 32;

#[derive(Default)]
pub struct Properties {
    /// Goes up with each press of a button of the mouse.
    presses: u64,
}

impl Properties {
    pub fn show(&mut self, ui: &mut Ui, context: &PanelContext, run: &Run) {
        self.presses += u64::from(ui.input(|input| input.pointer.any_pressed()));
        let parts = &run.selection.parts;
        if parts.is_empty() {
            ui.label("Click something in the world or in Level to set its properties, or draw something with a tool.");
            ui.weak("Shift+click selects several things, and so does Ctrl+drag.");
            if ui.button("Set the world's size and rules").clicked() {
                context.link.send(Command::SelectPart { part: Some(Part::World), adding: false });
            }
            return;
        }
        ui.push_id(parts, |ui| {
            header(ui, context, parts);
            ui.separator();
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                for field in &run.selection.fields {
                    ui.push_id(&field.keys, |ui| self.row(ui, context, parts, field));
                }
            });
        });
    }

    fn row(&self, ui: &mut Ui, context: &PanelContext, parts: &[Part], field: &Field) {
        let name = field.keys.join(".").trim_start_matches("world.").to_owned();
        let is_set = field.value.is_some() || field.is_mixed;
        let mut entered = None;
        ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(vec2(LABEL_WIDTH, 20.0), Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_width(LABEL_WIDTH);
                let label = if is_set { RichText::new(&name).strong() } else { RichText::new(&name).weak() };
                ui.add(Label::new(label).wrap()).on_hover_text(&field.help);
            });
            let width = ui.available_width() - UNSET_WIDTH;
            ui.allocate_ui_with_layout(vec2(width, 20.0), Layout::top_down(Align::Min), |ui| {
                ui.set_width(width);
                entered = fields::show(ui, field, &format!("Set {name}"));
            });
            let unset = || ui.small_button("×").on_hover_text("Take it out, so that its default holds");
            if is_set.then(unset).is_some_and(|button| widgets::named(button, &format!("Unset {name}")).clicked()) {
                entered = Some(Entered::default());
            }
        });
        let Some(Entered { inner_key, value, is_dragged }) = entered else { return };
        let keys = field.keys.iter().cloned().chain(inner_key).collect();
        let gesture = is_dragged.then_some(FIRST_GESTURE + self.presses);
        let command = match value.transpose() {
            Ok(value) => Command::SetField { parts: parts.to_vec(), keys, value, gesture },
            Err(why) => Command::ShowError(format!("Not changed: {why}")),
        };
        match gesture {
            Some(gesture) => drop(context.link.send_latest(Coalescing::Slider(gesture), command)),
            None => context.link.send(command),
        }
    }
}

fn header(ui: &mut Ui, context: &PanelContext, parts: &[Part]) {
    ui.horizontal(|ui| match parts {
        [part @ Part::Table { name, .. }] => {
            ui.heading(part.noun());
            if let Some(name) = widgets::typed(ui, "Rename to", name, "its name", f32::INFINITY) {
                context.link.send(Command::Rename { part: part.clone(), name });
            }
        }
        [only] => drop(ui.heading(only.title())),
        _ => drop(ui.heading(format!("{} things", parts.len()))),
    });
    if parts != [Part::World] {
        ui.horizontal(|ui| {
            if ui.button("Duplicate").on_hover_text("Ctrl+D").clicked() {
                context.link.send(Command::DuplicateSelection);
            }
            if ui.button("Delete").on_hover_text("The Delete key does this too").clicked() {
                context.link.send(Command::DeleteSelection);
            }
        });
    }
}
