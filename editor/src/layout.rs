//! The dockable panels, and the layouts that they start out in.

use std::collections::BTreeMap;

use eframe::egui::Id;
use egui_tiles::{Linear, LinearDir, Tile, TileId, Tiles, Tree};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pane {
    World,
    Gallery,
    Packs,
    Why,
    Tweak,
    Agents,
    Overlays,
    Breaks,
    Log,
    Level,
    Properties,
    Source,
    Console,
    Graph,
    Plots,
    Learned,
    Compare,
    Profile,
    Tests,
    Sweep,
    Tune,
}

impl Pane {
    pub fn title(self) -> String {
        match self {
            Self::Breaks => "Pause on".into(),
            Self::Packs => "Open".into(),
            other => format!("{other:?}"),
        }
    }
}

/// A layout for one kind of work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Workspace {
    Start,
    #[default]
    Watch,
    Draw,
    Write,
    Study,
    Test,
}

/// Some rows of tabs, one above another.
struct Column {
    /// Of the window's width.
    share: f32,
    rows: &'static [&'static [Pane]],
}

impl Workspace {
    pub const ALL: [Self; 6] = [Self::Start, Self::Watch, Self::Draw, Self::Write, Self::Study, Self::Test];

    pub fn tip(self) -> &'static str {
        match self {
            Self::Start => "Open a pack, or make one",
            Self::Watch => "Ask an agent why, and tweak it",
            Self::Draw => "Draw the level, and set what is in it",
            Self::Write => "Edit the scripts",
            Self::Study => "Graphs, plots, what was learned, and the run before a change",
            Self::Test => "Run the tests, or compare and tune settings over many seeds",
        }
    }

    fn columns(self) -> &'static [Column] {
        use Pane::*;
        match self {
            Self::Start => {
                &[Column { share: 0.36, rows: &[&[Gallery, Packs]] }, Column { share: 0.64, rows: &[&[World]] }]
            }
            Self::Watch => &[
                Column { share: 0.71, rows: &[&[World]] },
                Column { share: 0.29, rows: &[&[Why, Agents], &[Tweak, Overlays, Breaks, Log]] },
            ],
            Self::Draw => &[
                Column { share: 0.13, rows: &[&[Level]] },
                Column { share: 0.62, rows: &[&[World]] },
                Column { share: 0.25, rows: &[&[Properties]] },
            ],
            Self::Write => &[
                Column { share: 0.62, rows: &[&[Source]] },
                Column { share: 0.38, rows: &[&[World], &[Why, Console, Log, Tweak]] },
            ],
            Self::Study => &[
                Column { share: 0.58, rows: &[&[Graph, Plots, Learned, Compare, Profile]] },
                Column { share: 0.42, rows: &[&[World], &[Why, Agents, Tweak, Breaks, Log]] },
            ],
            Self::Test => &[
                Column { share: 0.58, rows: &[&[Tests, Sweep, Tune]] },
                Column { share: 0.42, rows: &[&[World], &[Why, Log]] },
            ],
        }
    }

    pub fn panes(self) -> impl Iterator<Item = Pane> {
        self.columns().iter().flat_map(|column| column.rows).flat_map(|row| row.iter().copied())
    }

    fn usual_tree(self) -> Tree<Pane> {
        /// Of a column's height, for the upper of two rows.
        const UPPER_SHARE: f32 = 0.62;
        /// The same where that is the world, which is there only to be glanced at.
        const SMALL_WORLD_SHARE: f32 = 0.46;
        let mut tiles = Tiles::default();
        let mut across = Linear::new(LinearDir::Horizontal, Vec::new());
        for column in self.columns() {
            let mut tabs = |panes: &&[Pane]| {
                let panes = panes.iter().map(|&pane| tiles.insert_pane(pane)).collect();
                tiles.insert_tab_tile(panes)
            };
            let rows: Vec<TileId> = column.rows.iter().map(&mut tabs).collect();
            let share = if column.rows[0] == [Pane::World] { SMALL_WORLD_SHARE } else { UPPER_SHARE };
            let tile = match rows[..] {
                [upper, lower] => {
                    tiles.insert_container(Linear::new_binary(LinearDir::Vertical, [upper, lower], share))
                }
                _ => rows[0],
            };
            across.add_child(tile);
            across.shares.set_share(tile, column.share);
        }
        let root = tiles.insert_container(across);
        Tree::new(Id::unique(self), root, tiles)
    }
}

/// How the panels are docked in each workspace that has been used.
#[derive(Default, Serialize, Deserialize)]
pub struct Layouts {
    #[serde(skip)]
    pub current: Workspace,
    trees: BTreeMap<Workspace, Tree<Pane>>,
}

impl Layouts {
    pub fn tree(&mut self) -> &mut Tree<Pane> {
        self.trees.entry(self.current).or_insert_with(|| self.current.usual_tree())
    }

    /// A stored layout from another version may lack a panel, and is then not used.
    pub fn recall(&mut self, stored: Self) {
        self.trees = stored.trees;
        self.trees.retain(|workspace, tree| workspace.panes().all(|pane| tree.tiles.find_pane(&pane).is_some()));
    }

    pub fn reset(&mut self) {
        self.trees.remove(&self.current);
    }

    pub fn is_showing(&mut self, pane: Pane) -> bool {
        let tree = self.tree();
        tree.tiles.find_pane(&pane).is_some_and(|tile| tree.active_tiles().contains(&tile))
    }

    /// It goes to another workspace if this one does not have the panel.
    pub fn bring_forward(&mut self, pane: Pane) {
        let mut workspaces = std::iter::once(self.current).chain(Workspace::ALL);
        self.current = workspaces.find(|it| it.panes().any(|other| other == pane)).expect("every panel has a place");
        self.tree().make_active(|_, tile| *tile == Tile::Pane(pane));
    }
}
