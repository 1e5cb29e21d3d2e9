//! The agents: their bodies, feet, sight and names.

use std::f32::consts::TAU;

use glam::Vec2;

use super::framing::{BodySnapshot, Framing};
use super::overlay::Overlay;
use crate::base::{AgentId, Rgba};
use crate::locomotion::Foot;
use crate::sense::Eye;
use crate::sim::Sim;
use crate::world::Look;

/// More agents than this in view are a crowd.
const MOST_IN_DETAIL: usize = 400;
/// A field of view of at least this many radians counts as all round.
const ALL_ROUND: f32 = TAU - 0.01;

pub struct BodiesSnapshot {
    pub in_view: BodiesInView,
    pub selected: Option<BodySnapshot>,
    pub sight: Vec<SightArea>,
    pub footprints: Vec<Footprints>,
    pub names: Vec<NameTag>,
}

pub enum BodiesInView {
    Detailed(Vec<DetailedBody>),
    /// There are too many to show more of each than where it is and which way it faces.
    Crowd(Vec<BodySnapshot>),
}

pub struct DetailedBody {
    pub body: BodySnapshot,
    pub look: Look,
    /// Whether other bodies are kept out of it.
    pub is_solid: bool,
    /// Only an agent in the steps gait has any, and none until its first move.
    pub feet: Vec<FootSnapshot>,
}

pub struct FootSnapshot {
    pub position: Vec2,
    /// A unit vector.
    pub facing: Vec2,
}

pub struct Footprints {
    pub body: BodySnapshot,
    pub newest_first: Vec<FootSnapshot>,
}

/// What one agent can see.
pub struct SightArea {
    /// It begins at the agent.
    pub outline: Vec<Vec2>,
    pub color: Rgba,
    pub selected: bool,
}

pub struct NameTag {
    pub body: BodySnapshot,
    /// The name of a state, a method or an activity.
    pub doing: String,
}

impl BodiesInView {
    /// `None` if the agent is out of view, or in a crowd.
    pub fn detailed(&self, agent: AgentId) -> Option<&BodySnapshot> {
        let Self::Detailed(bodies) = self else { return None };
        Some(&bodies[bodies.binary_search_by_key(&agent, |detailed| detailed.body.agent).ok()?].body)
    }
}

impl NameTag {
    /// The sign keeps the number from being read as a count.
    pub fn text(&self) -> String {
        format!("#{} {}", self.body.agent.number(), self.doing)
    }
}

impl FootSnapshot {
    fn of(foot: &Foot) -> Self {
        Self { position: foot.position, facing: foot.facing }
    }
}

impl BodiesSnapshot {
    /// It takes the framing, so as not to copy a crowd.
    pub fn of(framing: Framing) -> Self {
        let sight = framing.overlay(Overlay::Sight, sight_areas);
        let footprints = framing.overlay(Overlay::Footprints, footprints);
        let names = framing.overlay(Overlay::Names, name_tags);
        let selected = framing.selected;
        let in_view = if is_crowd(&framing) {
            BodiesInView::Crowd(framing.in_view)
        } else {
            BodiesInView::Detailed(framing.in_view.iter().map(|body| in_detail(&framing, body)).collect())
        };
        Self { in_view, selected, sight, footprints, names }
    }
}

fn is_crowd(framing: &Framing) -> bool {
    framing.in_view.len() > MOST_IN_DETAIL
}

fn in_detail(framing: &Framing, body: &BodySnapshot) -> DetailedBody {
    let group = framing.world.group_of(body.agent);
    let feet = framing.mind(body).data.motor.feet.iter().flat_map(|feet| &feet.feet);
    DetailedBody {
        body: *body,
        look: group.look.clone(),
        is_solid: group.solid,
        feet: feet.map(FootSnapshot::of).collect(),
    }
}

fn sight_areas(framing: &Framing) -> Vec<SightArea> {
    let mut areas = Vec::new();
    for body in framing.featured() {
        let selected = framing.is_selected(body);
        // Sight all round says little and covers much.
        if selected || framing.world.group_of(body.agent).fov < ALL_ROUND {
            let mut outline = vec![body.position];
            outline.extend(Eye::of(framing.world, body.agent).sight_rays().map(|ray| ray.end));
            areas.push(SightArea { outline, color: body.color, selected });
        }
    }
    areas
}

fn footprints(framing: &Framing) -> Vec<Footprints> {
    let bodies = if is_crowd(framing) { framing.selected.as_slice() } else { &framing.in_view };
    let prints_of = |body: &BodySnapshot| {
        if framing.world.group_of(body.agent).look != Look::Person {
            return None;
        }
        let prints = &framing.mind(body).data.motor.feet.as_ref()?.prints;
        Some(Footprints { body: *body, newest_first: prints.iter().rev().map(FootSnapshot::of).collect() })
    };
    bodies.iter().filter_map(prints_of).collect()
}

fn name_tags(framing: &Framing) -> Vec<NameTag> {
    let Sim { program, state, .. } = framing.sim;
    let tag = |body: &BodySnapshot| NameTag {
        body: *body,
        doing: telling_part(&program.shown_activity(state, body.agent)).into(),
    };
    framing.featured().iter().map(tag).collect()
}

/// The part of a path such as `guard:pursue/chase:run` that tells the agents of a group apart. They all have the same
/// root, so that is the root's state or else its child.
pub fn telling_part(path: &str) -> &str {
    let mut activities = path.split('/');
    let root = activities.next().unwrap_or_default();
    if let Some((_, state)) = root.split_once(':') {
        return state;
    }
    activities.next().and_then(|child| child.split(':').next()).unwrap_or(root)
}
