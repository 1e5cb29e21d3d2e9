//! How the panels look and behave in their tabs.

use eframe::egui::{self, Ui, WidgetText};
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
        egui::Frame::NONE.inner_margin(margin).show(ui, |ui| self.panels.show(ui, *pane, self.context));
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, pane: &Pane) -> WidgetText {
        if *pane == Pane::Breaks { "Pause on".into() } else { format!("{pane:?}").into() }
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
