//! What agents know: the roadmap, and the selected agent's map, sightings, spots and experience.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;

use super::motion::shares;
use super::{Overlay, Rgba, Scene, faded, mixed};
use crate::base::{AgentId, Name, NodeId};
use crate::learning::Situation;
use crate::mind::{DebugMark, Policy};
use crate::sense::Eye;
use crate::world::Target;

/// With nodes closer together on screen than this many pixels, a roadmap or a map would be a blur, and dear to draw.
const FINEST: f32 = 5.0;
const BEHAVIOR_COLORS: [Rgba; 6] = [
    [200, 140, 255, 255],
    [86, 180, 233, 255],
    [230, 159, 0, 255],
    [0, 190, 140, 255],
    [240, 228, 66, 255],
    [240, 110, 150, 255],
];

impl Scene<'_> {
    pub(super) fn roadmap(&mut self, color: Rgba) {
        let (roadmap, world, spacing) =
            (self.sim.runtime.navigator.roadmap(), &self.sim.state.world, self.sim.runtime.navigator.plan.spacing);
        if spacing < FINEST * self.view.pixel {
            return;
        }
        for (from, to, corners) in roadmap.edges() {
            if self.is_in_view(from.position(), 2.0 * spacing) || self.is_in_view(to.position(), 0.0) {
                let mut points = vec![from.position()];
                corners
                    .iter()
                    .copied()
                    .chain([to.position()])
                    .for_each(|point| points.push(world.space().near(points[points.len() - 1], point)));
                self.line(points, 0.02, faded(color, 0.25));
            }
        }
        for node in roadmap.nodes().filter(|node| self.is_in_view(node.position(), 0.0)).collect::<Vec<_>>() {
            self.dot(node.position(), 2.5, faded(color, 0.7));
            for ((key, amount), line) in world.marks(node).filter(|(_, amount)| amount.abs() >= 0.05).zip(1u8..) {
                self.label(
                    node.position(),
                    f32::from(line) - 0.2,
                    format!("{key} {amount:.1}"),
                    self.legible([255, 214, 102, 255]),
                );
            }
        }
    }

    pub(super) fn regions(&mut self, id: AgentId, explored: Rgba) {
        let Some(atlas) = &self.sim.state.mind(id).own.atlas else { return };
        let regions = self.sim.runtime.navigator.regions(self.sim.state.world.group_of(id).radius);
        for number in (0..regions.graph.node_count() as u32).filter(|_| atlas.is_of(&regions)) {
            let region = regions.get(number);
            if region.door.is_some() || !self.is_in_view(region.centre, 3.0) {
                continue;
            }
            let unseen: Vec<Vec2> = atlas.unseen(&regions, number).map(|(_, point)| point).collect();
            if !atlas.knows(number) {
                self.patch(region.outline.clone(), if self.view.light { [90, 92, 100, 150] } else { [0, 0, 0, 190] });
            } else if unseen.is_empty() {
                self.patch(region.outline.clone(), faded(explored, 0.18));
            } else if FINEST * self.view.pixel < 0.6 && unseen.len() < region.points.len() {
                unseen.into_iter().for_each(|point| self.dot(point, 1.0, faded(explored, 0.7)));
            }
        }
    }

    pub(super) fn last_seen(&mut self, id: AgentId) {
        let (world, eye) = (&self.sim.state.world, Eye::of(&self.sim.state.world, id));
        for sighting in self
            .sim
            .state
            .sightings_of(id)
            .all()
            .iter()
            .filter(|sighting| world.knows(sighting.agent) && !eye.sees(Target::Agent(sighting.agent)))
        {
            let (at, color) = (sighting.position, faded(self.color_of(sighting.agent), 0.8));
            self.ring(at, world.group_of(sighting.agent).radius.max(4.0 * self.view.pixel), color);
            self.line(vec![at, at + sighting.velocity * 0.5], 0.03, color);
            self.label(
                at,
                -1.0,
                format!("{}, {:.0} s ago", sighting.agent.number(), world.seconds_since(sighting.tick)),
                color,
            );
        }
    }

    /// By the script's scores if it gave any; else by the walk, the shorter the better.
    pub(super) fn spots(&mut self, id: AgentId) {
        let marks = self.sim.observer.spots.get(&id).into_iter().flat_map(|(_, marks)| marks);
        let mut spots: Vec<(Vec2, f32, bool)> = marks
            .filter_map(|mark| {
                if let DebugMark::Candidate { at, value, scored } = *mark { Some((at, value, scored)) } else { None }
            })
            .collect();
        let by_score = spots.iter().any(|(.., scored)| *scored);
        spots.retain(|(.., scored)| *scored == by_score);
        let merits = shares(spots.iter().map(|(_, value, _)| if by_score { *value } else { -value }));
        for (index, &(at, value, _)) in spots.iter().enumerate() {
            let merit = merits.as_ref().map_or(1.0, |merits| merits[index]);
            let color = self.legible(mixed([235, 90, 70, 255], Overlay::Spots.color(), merit));
            self.dot(at, if merit == 1.0 { 5.0 } else { 3.0 }, color);
            self.label(at, -0.8, if by_score { format!("{value:.2}") } else { format!("{value:.0} m") }, color);
        }
    }

    pub(super) fn learned(&mut self, id: AgentId) {
        let experience = self.sim.state.mind(id).own.experience.values();
        // All that it might choose, so that a colour does not change hands as more are tried.
        let library = &self.sim.program.pack.library;
        let members =
            self.sim.state.mind(id).own.experience.keys().filter_map(|name| library.named(name)).flat_map(|key| {
                let params = library.params(key, Some(self.sim.state.world.body(id).group));
                Policy { data: params, params }.behaviors(library, library.get(key))
            });
        let behaviors: BTreeSet<Name> = members.collect();
        let mut best = BTreeMap::<NodeId, (f64, &Name)>::new();
        for (situation, behavior, estimate) in experience.flat_map(|experience| experience.situations.iter()) {
            let Situation::At(node, _) = situation else { continue };
            let known = best.entry(node).or_insert((estimate.mean, behavior));
            *known = if estimate.mean > known.0 { (estimate.mean, behavior) } else { *known };
        }
        for (node, (_, behavior)) in best {
            let color = self.legible(
                BEHAVIOR_COLORS
                    [behaviors.iter().position(|other| other == behavior).unwrap_or(0) % BEHAVIOR_COLORS.len()],
            );
            self.dot(node.position(), 5.0, color);
            self.label(node.position(), -0.9, behavior.rsplit('.').next().unwrap_or_default().into(), color);
        }
    }
}
