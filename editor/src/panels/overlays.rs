//! The overlays' switches, which are also their legend.

use eframe::egui::Ui;
use zaroff_engine::Overlay;

use super::{Desk, widgets};
use crate::theme::legible;

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    let shown = &mut desk.wants.view.overlays;
    for (title, personal) in [("Everyone", false), ("The selected agent", true)] {
        ui.strong(title);
        for &overlay in Overlay::ALL.iter().filter(|overlay| overlay.needs_selection() == personal) {
            let ((label, tip), mut on) = (overlay.words(), shown.contains(&overlay));
            ui.horizontal(|ui| {
                widgets::swatch(ui, legible(ui, overlay.color()));
                if ui.checkbox(&mut on, label).on_hover_text(tip).changed() && !shown.remove(&overlay) {
                    shown.insert(overlay);
                }
            });
        }
        ui.add_space(6.0);
    }
    ui.weak("Point at one to read what its colours mean.");
}
