//! The dockable panels, and where they start out.

use eframe::egui::{self, Ui, WidgetText};
use egui_tiles::{Behavior, Linear, LinearDir, SimplificationOptions, Tile, TileId, Tiles, Tree, UiResponse};
use serde::{Deserialize, Serialize};

use crate::panels::{Desk, Panels};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pane {
    World,
    Agents,
    Overlays,
    Packs,
    Why,
    Tweak,
    Log,
    Source,
    Console,
    Plots,
    Profile,
    Breaks,
}

const LEFT: [Pane; 3] = [Pane::Agents, Pane::Overlays, Pane::Packs];
const BELOW: [Pane; 6] = [Pane::Log, Pane::Source, Pane::Console, Pane::Plots, Pane::Profile, Pane::Breaks];
const RIGHT: [Pane; 2] = [Pane::Why, Pane::Tweak];

pub fn usual() -> Tree<Pane> {
    let mut tiles = Tiles::default();
    let [left, world, below, right] = [&LEFT[..], &[Pane::World], &BELOW, &RIGHT].map(|panes| {
        let panes = panes.iter().map(|&pane| tiles.insert_pane(pane)).collect();
        tiles.insert_tab_tile(panes)
    });
    let middle = tiles.insert_container(Linear::new_binary(LinearDir::Vertical, [world, below], 0.64));
    let mut across = Linear::new(LinearDir::Horizontal, vec![left, middle, right]);
    [(left, 0.5), (middle, 1.6), (right, 0.9)]
        .into_iter()
        .for_each(|(tile, share)| across.shares.set_share(tile, share));
    let root = tiles.insert_container(across);
    Tree::new(egui::Id::unique("panels"), root, tiles)
}

/// Whether a stored layout has every panel, which one from another version may not.
pub fn is_whole(tree: &Tree<Pane>) -> bool {
    [&LEFT[..], &[Pane::World], &BELOW, &RIGHT].concat().iter().all(|pane| tree.tiles.find_pane(pane).is_some())
}

pub fn bring_forward(tree: &mut Tree<Pane>, pane: Pane) {
    tree.make_active(|_, tile| *tile == Tile::Pane(pane));
}

pub struct Dock<'a, 'd> {
    pub panels: &'a mut Panels,
    pub desk: &'a mut Desk<'d>,
}

impl Behavior<Pane> for Dock<'_, '_> {
    fn pane_ui(&mut self, ui: &mut Ui, _: TileId, pane: &mut Pane) -> UiResponse {
        let margin = if *pane == Pane::World { 0 } else { 6 };
        egui::Frame::NONE.inner_margin(margin).show(ui, |ui| self.panels.show(ui, *pane, self.desk));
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
