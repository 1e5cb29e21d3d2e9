//! One frame of the 3D view, as plain data for a renderer.

use std::collections::BTreeMap;
use std::sync::Arc;

use zaroff_engine::inspect::LevelIdentity;
use zaroff_engine::{AgentId, Figure, Overlay, Sim, Tag, View};

use crate::animator::{Animator, Identity, Instance};
use crate::camera::Projection;
use crate::captions::{Caption, Layout};
use crate::cast::{Cast, Standing, Viewpoint};
use crate::decals::{Decal, Decals, Label};
use crate::scenery::Scenery;

/// The least width of an overlay's lines, in pixels.
const THINNEST_LINE: f32 = 1.4;
/// A figure that is this many metres below its floor is on its way down from it.
const DESCENDING: f32 = 0.3;

/// What the 3D view asks for, besides a [`View`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StageView {
    /// Where it is seen from.
    pub viewpoint: Viewpoint,
    /// Whether the floors above the view's own are there, rather than cut away.
    pub shows_floors_above: bool,
    /// Whether the camera is in the selected agent's head, which is then not drawn.
    pub is_through_eyes: bool,
}

/// What is kept from one frame to the next.
#[derive(Default)]
pub struct Stage {
    /// Whoever steps the run must have this follow it.
    pub animator: Animator,
    scenery: Option<(LevelIdentity, Arc<Scenery>)>,
}

/// Everything that a frame shows.
pub struct Scene {
    /// It is the same one for as long as the level is.
    pub scenery: Arc<Scenery>,
    /// Whether each of its storeys is shown.
    pub shown: Vec<bool>,
    /// Of the view's own floor.
    pub elevation: f32,
    /// The overlays.
    pub decals: Vec<Decal>,
    /// The agents, the items and the doors.
    pub cast: Cast,
    floor: usize,
    labels: Vec<Label>,
    tags: BTreeMap<AgentId, Tag>,
}

impl Stage {
    /// `trails` are laid beneath the other overlays.
    pub fn scene(&mut self, sim: &Sim, view: &View, stage_view: StageView, trails: &[Figure]) -> Scene {
        let inspector = sim.inspector();
        let level = inspector.level_identity();
        self.scenery.take_if(|(drawn, _)| *drawn != level);
        let scenery = self.scenery.get_or_insert_with(|| (level, Arc::new(Scenery::of(sim)))).1.clone();
        let storeys = &scenery.storeys;
        let floor = storeys.iter().position(|storey| Some(&storey.name) == view.floor.as_ref()).unwrap_or(0);
        let elevation = storeys[floor].elevation;
        // Floors at one height would be drawn through one another, so only one of them is shown.
        let is_shown = |index: usize| {
            let rise = storeys[index].elevation - elevation;
            index == floor || rise < 0.0 || (rise > 0.0 && stage_view.shows_floors_above)
        };
        let shown: Vec<bool> = (0..storeys.len()).map(is_shown).collect();

        let watcher = view.selected.filter(|_| view.overlays.contains(&Overlay::Blinkers));
        let is_placed = |instance: &Instance| {
            let Some(storey) = storeys.get(instance.floor) else { return false };
            let is_on_show = shown[instance.floor] || instance.root.translation.y < storey.elevation - DESCENDING;
            let is_seen = |watcher: AgentId| match instance.identity {
                Identity::Agent(agent) | Identity::Seat(agent) => agent == watcher || inspector.can_see(watcher, agent),
                Identity::Item(number) => inspector.can_see_item(watcher, number),
                Identity::Door(_) => true,
            };
            is_on_show && watcher.is_none_or(is_seen)
        };
        let unseen = view.selected.filter(|_| stage_view.is_through_eyes).map(Identity::Agent);
        let is_drawn = |instance: &Instance| Some(instance.identity) != unseen;
        let cast = Cast::of(&self.animator, view.blend, stage_view.viewpoint, is_placed, is_drawn);

        let ground = inspector.ground_scene(view);
        let mut overlays = Decals::default();
        for figure in trails.iter().chain(&ground.figures) {
            overlays.add(figure, elevation, THINNEST_LINE * view.pixel);
        }
        for (floor, sprite) in &cast.sprites {
            overlays.add(sprite, storeys[*floor].elevation, 0.0);
        }
        let Decals { decals, labels } = overlays;
        Scene { scenery, shown, elevation, decals, cast, floor, labels, tags: ground.tags }
    }
}

impl Scene {
    /// `None` if the agent is not on show.
    pub fn standing(&self, agent: AgentId) -> Option<&Standing> {
        let standing = &self.cast.standing;
        standing.binary_search_by_key(&agent, |it| it.agent).ok().map(|index| &standing[index])
    }

    /// What to write over it. Where there is not room for all, speech comes first and the names of places last.
    pub fn captions(&self, projection: &Projection, has_labels: bool) -> Vec<Caption> {
        let mut layout = Layout::new(projection, &self.cast.standing);
        let tagged = || self.tags.iter().filter_map(|(&agent, tag)| Some((self.standing(agent)?, tag)));
        for (standing, tag) in tagged() {
            layout.add_bars_and_speech(standing, tag);
        }
        if has_labels {
            for (standing, name) in tagged().filter_map(|(standing, tag)| Some((standing, tag.name.as_ref()?))) {
                layout.add_name(standing, name);
            }
            for label in self.labels.iter().chain(&self.scenery.storeys[self.floor].labels) {
                layout.add_label(label);
            }
        }
        layout.finish()
    }
}
