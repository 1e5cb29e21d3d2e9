//! The dockable panels, and where they start out.

use eframe::egui::Id;
use egui_tiles::{Linear, LinearDir, Tile, Tiles, Tree};
use serde::{Deserialize, Serialize};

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
    let mut tabs = |panes: &[Pane]| {
        let panes = panes.iter().map(|&pane| tiles.insert_pane(pane)).collect();
        tiles.insert_tab_tile(panes)
    };
    let left = tabs(&LEFT);
    let world = tabs(&[Pane::World]);
    let below = tabs(&BELOW);
    let right = tabs(&RIGHT);
    let middle = tiles.insert_container(Linear::new_binary(LinearDir::Vertical, [world, below], 0.72));
    let mut across = Linear::new(LinearDir::Horizontal, vec![left, middle, right]);
    across.shares.set_share(left, 0.5);
    across.shares.set_share(middle, 2.1);
    across.shares.set_share(right, 0.9);
    let root = tiles.insert_container(across);
    Tree::new(Id::unique("panels"), root, tiles)
}

/// Whether a stored layout has every panel, which one from another version may not.
pub fn is_whole(tree: &Tree<Pane>) -> bool {
    [&LEFT[..], &[Pane::World], &BELOW, &RIGHT].concat().iter().all(|pane| tree.tiles.find_pane(pane).is_some())
}

pub fn bring_forward(tree: &mut Tree<Pane>, pane: Pane) {
    tree.make_active(|_, tile| *tile == Tile::Pane(pane));
}
