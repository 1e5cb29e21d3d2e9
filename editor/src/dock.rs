//! How the panels look and behave in their tabs.

use eframe::egui::{self, Id, Ui, UiBuilder, WidgetText};
use egui_tiles::{Behavior, SimplificationOptions, TileId, UiResponse};

use crate::layout::Pane;
use crate::panels::context::PanelContext;
use crate::panels::state::Panels;

pub struct Dock<'a, 'context> {
    pub panels: &'a mut Panels,
    pub context: &'a mut PanelContext<'context>,
}

impl Behavior<Pane> for Dock<'_, '_> {
    fn pane_ui(&mut self, ui: &mut Ui, _: TileId, pane: &mut Pane) -> UiResponse {
        let margin = if *pane == Pane::World { 0 } else { 6 };
        // What is folded, scrolled or typed in a panel is the same in every workspace that has it.
        ui.scope_builder(UiBuilder::new().scope_id(Id::unique(pane.title())), |ui| {
            egui::Frame::NONE.inner_margin(margin).show(ui, |ui| self.panels.show(ui, *pane, self.context));
        });
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, pane: &Pane) -> WidgetText {
        pane.title().into()
    }

    fn tab_title_spacing(&self, _: &egui::Visuals) -> f32 {
        9.0
    }

    fn gap_width(&self, _: &egui::Style) -> f32 {
        3.0
    }

    fn simplification_options(&self) -> SimplificationOptions {
        SimplificationOptions { all_panes_must_have_tabs: true, ..Default::default() }
    }
}
