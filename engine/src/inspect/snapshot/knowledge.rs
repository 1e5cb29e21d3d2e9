//! What agents know: the roadmap, and the selected agent's map, sightings, hiding spots and experience.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;

use super::framing::{BodySnapshot, Framing};
use super::overlay::Overlay;
use crate::base::{AgentId, Name, NodeId, Rgba};
use crate::geometry::Bounds;
use crate::learning::{EstimateRow, Situation};
use crate::mind::DebugItem;
use crate::nav::KnownRegions;
use crate::sense::Eye;
use crate::sense::JudgedPoint;
use crate::sim::Sim;
use crate::world::Target;

const BEHAVIOR_COLORS: [Rgba; 6] = [
    [200, 140, 255, 255],
    [86, 180, 233, 255],
    [230, 159, 0, 255],
    [0, 190, 140, 255],
    [240, 228, 66, 255],
    [240, 110, 150, 255],
];
/// With points closer together on screen than this many pixels, a roadmap or a map would be a blur, and dear to draw.
const FINEST_PIXELS: f32 = 5.0;
/// Roughly the metres between the points of a region.
const REGION_POINT_SPACING: f32 = 0.6;
/// A region whose centre is further out of view than this many metres is left out.
const REGION_MARGIN: f32 = 3.0;
/// On a vast floor, regions are shown only within this many metres of the searcher.
const REGIONS_SHOWN_WITHIN: f32 = 60.0;
/// A mark on the roadmap that has faded below this is left out.
const FAINTEST_MARK: f64 = 0.05;

/// All but the roadmap are of the selected agent.
pub struct KnowledgeSnapshot {
    pub roadmap: RoadmapSnapshot,
    pub regions: Vec<RegionSnapshot>,
    /// Only of those who are now out of its sight.
    pub sightings: Vec<SightingSnapshot>,
    pub hiding_spots: HidingSpots,
    /// Those of the selected agent's last queries.
    pub judged_points: Vec<JudgedPoint>,
    pub best_behaviors: Vec<BestBehavior>,
}

#[derive(Default)]
pub struct RoadmapSnapshot {
    /// Each is a line from one node, by way of any corners, to another.
    pub edges: Vec<Vec<Vec2>>,
    pub nodes: Vec<NodeSnapshot>,
}

pub struct NodeSnapshot {
    pub position: Vec2,
    pub marks: Vec<MarkSnapshot>,
}

pub struct MarkSnapshot {
    pub name: String,
    pub amount: f64,
}

/// One region of an agent's own map.
pub enum RegionSnapshot {
    Unknown { outline: Vec<Vec2> },
    PartlySearched { unseen_points: Vec<Vec2> },
    Searched { outline: Vec<Vec2> },
}

pub struct SightingSnapshot {
    pub agent: AgentId,
    pub position: Vec2,
    pub velocity: Vec2,
    pub radius: f32,
    pub color: Rgba,
    pub seconds_ago: f64,
}

/// The spots that an agent last considered.
#[derive(Default)]
pub struct HidingSpots {
    pub spots: Vec<ConsideredSpot>,
    /// Whether each value is a script's score, rather than the length of the walk there.
    pub scored: bool,
}

pub struct ConsideredSpot {
    pub position: Vec2,
    pub value: f32,
}

/// What an agent has learned to be best at one node.
pub struct BestBehavior {
    pub position: Vec2,
    pub behavior: String,
    pub color: Rgba,
}

impl KnowledgeSnapshot {
    pub fn of(framing: &Framing) -> Self {
        Self {
            roadmap: framing.overlay(Overlay::Roadmap, roadmap),
            regions: framing.overlay_of_selected(Overlay::Regions, regions),
            sightings: framing.overlay_of_selected(Overlay::LastSeen, sightings),
            hiding_spots: framing.overlay_of_selected(Overlay::Spots, hiding_spots),
            judged_points: framing.overlay_of_selected(Overlay::Spots, judged_points),
            best_behaviors: framing.overlay_of_selected(Overlay::Learned, best_behaviors),
        }
    }
}

fn roadmap(framing: &Framing) -> RoadmapSnapshot {
    let Framing { world, view, .. } = *framing;
    let navigator = &framing.sim.runtime.navigator;
    let spacing = navigator.plan.spacing;
    let mut snapshot = RoadmapSnapshot::default();
    if spacing < FINEST_PIXELS * view.pixel {
        return snapshot;
    }
    let roadmap = navigator.roadmap();
    let floor = framing.floor.id();
    for link in roadmap.links().filter(|link| link.from.floor() == floor && link.to.floor() == floor) {
        let from = link.from.position();
        let to = link.to.position();
        if view.covers(from, 2.0 * spacing) || view.covers(to, 0.0) {
            snapshot.edges.push(framing.line_through(from, link.corners.iter().copied().chain([to])));
        }
    }
    for node in roadmap.nodes().filter(|node| node.floor() == floor && view.covers(node.position(), 0.0)) {
        let marks = world.marks(node).filter(|(_, amount)| amount.abs() >= FAINTEST_MARK);
        let marks = marks.map(|(name, amount)| MarkSnapshot { name: name.to_string(), amount }).collect();
        snapshot.nodes.push(NodeSnapshot { position: node.position(), marks });
    }
    snapshot
}

fn regions(framing: &Framing, body: &BodySnapshot) -> Vec<RegionSnapshot> {
    let Some(explored) = &framing.mind(body).data.explored_map else { return Vec::new() };
    let regions = framing.sim.runtime.navigator.regions(framing.floor, framing.world.clearance_of(body.agent));
    if !explored.is_of(framing.floor.id(), &regions) {
        return Vec::new();
    }
    let shows_points = FINEST_PIXELS * framing.view.pixel < REGION_POINT_SPACING;
    let mut snapshots = Vec::new();
    // On a vast floor, showing all that is in view would make regions that nobody needs.
    let range = if regions.is_in_blocks() { REGIONS_SHOWN_WITHIN } else { f32::MAX };
    regions.each_within(Bounds::around(explored.last_location.position, range), |region| {
        if region.points.is_empty() || !framing.view.covers(region.centre, REGION_MARGIN) {
            return;
        }
        let unseen_points: Vec<Vec2> = explored.unseen_points(region).collect();
        if !explored.knows(region.number) {
            snapshots.push(RegionSnapshot::Unknown { outline: region.outline.clone() });
        } else if unseen_points.is_empty() {
            snapshots.push(RegionSnapshot::Searched { outline: region.outline.clone() });
        } else if shows_points && unseen_points.len() < region.points.len() {
            snapshots.push(RegionSnapshot::PartlySearched { unseen_points });
        }
    });
    snapshots
}

fn sightings(framing: &Framing, body: &BodySnapshot) -> Vec<SightingSnapshot> {
    let world = framing.world;
    let eye = Eye::of(world, body.agent);
    let mut snapshots = Vec::new();
    for sighting in framing.sim.state.sightings_of(body.agent).all() {
        // A removed agent may have been forgotten, and then has no size or colour to be drawn in.
        if sighting.floor == framing.floor.id()
            && world.knows(sighting.agent)
            && !eye.sees(Target::Agent(sighting.agent))
        {
            snapshots.push(SightingSnapshot {
                agent: sighting.agent,
                position: sighting.position,
                velocity: sighting.velocity,
                radius: world.radius_of(sighting.agent),
                color: world.profile(sighting.agent).color(&world.groups).rgba,
                seconds_ago: world.seconds_since(sighting.tick),
            });
        }
    }
    snapshots
}

/// If the script scored any spots, only those are shown.
fn hiding_spots(framing: &Framing, body: &BodySnapshot) -> HidingSpots {
    let Some(considered) = framing.sim.observer.spots.get(&body.agent) else { return HidingSpots::default() };
    let any_scored = considered.items.iter().any(|mark| matches!(mark, DebugItem::Candidate { scored: true, .. }));
    let spots = considered.items.iter().filter_map(|mark| match *mark {
        DebugItem::Candidate { at, value, scored } if scored == any_scored && at.floor == framing.floor.id() => {
            Some(ConsideredSpot { position: at.position, value })
        }
        _ => None,
    });
    HidingSpots { spots: spots.collect(), scored: any_scored }
}

fn judged_points(framing: &Framing, body: &BodySnapshot) -> Vec<JudgedPoint> {
    let mut judged = Vec::new();
    for item in framing.sim.observer.spots.get(&body.agent).iter().flat_map(|considered| &considered.items) {
        if let DebugItem::Query(points) = item {
            judged.extend(points.iter().filter(|point| point.at.floor == framing.floor.id()));
        }
    }
    judged
}

fn best_behaviors(framing: &Framing, body: &BodySnapshot) -> Vec<BestBehavior> {
    let mut best_at = BTreeMap::<NodeId, EstimateRow>::new();
    for row in framing.mind(body).data.experience.values().flat_map(|experience| experience.estimates()) {
        if let Some(Situation::At(node, _)) = row.situation
            && node.floor() == framing.floor.id()
            && best_at.get(&node).is_none_or(|best| row.estimate.mean > best.estimate.mean)
        {
            best_at.insert(node, row);
        }
    }
    let colors = behavior_colors(framing.sim, body.agent);
    let snapshot = |(node, best): (NodeId, EstimateRow)| BestBehavior {
        position: node.position(),
        behavior: best.behavior.to_string(),
        color: colors.get(best.behavior.as_str()).copied().unwrap_or(BEHAVIOR_COLORS[0]),
    };
    best_at.into_iter().map(snapshot).collect()
}

/// A colour for each behavior of every repertoire that an agent has experience of. It does not change as more of those
/// are tried.
pub fn behavior_colors(sim: &Sim, agent: AgentId) -> BTreeMap<String, Rgba> {
    let library = &sim.program.pack.library;
    let group = sim.state.world.body(agent).group;
    let mut behaviors = BTreeSet::new();
    for key in sim.state.mind(agent).data.experience.keys().filter_map(|repertoire| library.named(repertoire)) {
        behaviors.extend(library.policy(key, Some(group)).behaviors(library, library.get(key)));
    }
    behaviors.iter().map(Name::to_string).zip(BEHAVIOR_COLORS.into_iter().cycle()).collect()
}
