//! A list of all that the scenario has in it.

use eframe::egui::{Button, CollapsingHeader, ScrollArea, TextWrapMode, Ui};
use zaroff_session::{Command, Part, Run, Section};

use super::context::PanelContext;
use super::widgets;

/// A section with more things than this starts folded.
const MOST_UNFOLDED: usize = 25;

pub fn show(ui: &mut Ui, context: &PanelContext, run: &Run) {
    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        ui.spacing_mut().item_spacing.y = 1.0;
        row(ui, context, run, Part::World, "World");
        for section in Section::ALL {
            let tables = section.tables(&run.loaded.scenario);
            if tables.is_empty() {
                continue;
            }
            CollapsingHeader::new(format!("{section:?}")).default_open(tables.len() <= MOST_UNFOLDED).show(ui, |ui| {
                for (name, table) in tables {
                    row(ui, context, run, Part::named(section, name), name);
                    for number in 0..table.get("slots").map_or(0, |slots| slots.items().len()) {
                        let slot = Part::Slot { place: name.clone(), number };
                        row(ui, context, run, slot, &format!("   slot {}", number + 1));
                    }
                }
            });
        }
        ui.add_space(8.0);
        if ui.button("Add a floor").on_hover_text("Above the others. Draw a link to reach it").clicked() {
            context.link.send(Command::AddFloor);
        }
    });
}

fn row(ui: &mut Ui, context: &PanelContext, run: &Run, part: Part, label: &str) {
    let row = ui.add(Button::selectable(run.selection.parts.contains(&part), label));
    if widgets::named(row, &format!("Select {}", part.title())).clicked() {
        let adding = ui.input(|input| input.modifiers.shift || input.modifiers.command);
        context.link.send(Command::SelectPart { part: Some(part), adding });
    }
}
