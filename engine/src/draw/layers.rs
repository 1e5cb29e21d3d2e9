//! A scene in parts, for a painter that shows the scoreboard itself, or the bodies too.

use std::collections::BTreeMap;

use super::canvas::Canvas;
use super::figure::Figure;
use super::hud::bar_color;
use super::scene::{draw_ground_overlays, draw_map, draw_selected};
use crate::base::{AgentId, Rgba};
use crate::inspect::Inspector;
use crate::inspect::snapshot::{SceneSnapshot, Scoreboard, View};

/// What goes with solid figures.
pub struct GroundScene {
    /// The overlays, to lie on the floor.
    pub figures: Vec<Figure>,
    /// What goes over the agents' heads.
    pub tags: BTreeMap<AgentId, Tag>,
}

/// What is shown of one agent besides its body.
#[derive(Clone, Debug, Default)]
pub struct Tag {
    /// Its number and what it is doing, if the overlay of names is on.
    pub name: Option<String>,
    /// From the bottom up.
    pub bars: Vec<Bar>,
    /// What it has lately said.
    pub speech: Option<String>,
}

/// A `hud.bar`.
#[derive(Clone, Copy, Debug)]
pub struct Bar {
    /// From 0 to 1.
    pub share: f32,
    /// It is the same for bars of one name.
    pub color: Rgba,
}

impl Inspector<'_> {
    /// [`Sim::figures`](crate::Sim::figures), without the scoreboard.
    pub fn map_figures(self, view: &View) -> Vec<Figure> {
        let mut canvas = Canvas::new(view);
        draw_map(&mut canvas, &mut SceneSnapshot::of(self.sim, view));
        canvas.finish()
    }

    /// The scene without its bodies, items and doors, or the scoreboard.
    pub fn ground_scene(self, view: &View) -> GroundScene {
        let mut scene = SceneSnapshot::of(self.sim, view);
        let mut canvas = Canvas::new(view);
        draw_ground_overlays(&mut canvas, &mut scene);
        draw_selected(&mut canvas, &scene);
        let mut tags = BTreeMap::<AgentId, Tag>::new();
        for name in &scene.bodies.names {
            tags.entry(name.body.agent).or_default().name = Some(name.text());
        }
        for hud in scene.hud.agents {
            let tag = tags.entry(hud.body.agent).or_default();
            tag.bars = hud.bars.iter().map(|bar| Bar { share: bar.share, color: bar_color(bar.kind) }).collect();
            tag.speech = hud.speech;
        }
        GroundScene { figures: canvas.finish(), tags }
    }

    /// The scores and the banner.
    pub fn scoreboard(self) -> Scoreboard {
        Scoreboard::of(self.sim)
    }
}
