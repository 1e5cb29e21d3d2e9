//! The overlays' switches, which are also their legend.

use std::collections::BTreeSet;

use eframe::egui::Ui;
use zaroff_engine::Overlay;

use super::context::PanelContext;
use super::widgets;
use crate::theme::legible;

pub fn show(ui: &mut Ui, context: &mut PanelContext) {
    for (title, needs_selection) in [("Everyone", false), ("The selected agent", true)] {
        ui.strong(title);
        for &overlay in Overlay::ALL.iter().filter(|overlay| overlay.needs_selection() == needs_selection) {
            ui.horizontal(|ui| switch(ui, overlay, &mut context.request.view.overlays));
        }
        ui.add_space(6.0);
    }
    ui.weak("Point at one to read what its colours mean.");
}

fn switch(ui: &mut Ui, overlay: Overlay, shown: &mut BTreeSet<Overlay>) {
    let (label, tip) = overlay.words();
    let mut is_on = shown.contains(&overlay);
    widgets::swatch(ui, legible(ui, overlay.color()));
    ui.checkbox(&mut is_on, label).on_hover_text(tip);
    if is_on {
        shown.insert(overlay);
    } else {
        shown.remove(&overlay);
    }
}
