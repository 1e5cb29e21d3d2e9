//! The agents: their bodies, feet, sight and names.

use std::f32::consts::TAU;

use glam::Vec2;

use super::{Dart, Figure, Overlay, Rgba, Scene, ellipse, faded, ground, ink, mixed};
use crate::base::AgentId;
use crate::locomotion::Foot;
use crate::sense::Eye;
use crate::world::{Gait, Target};

/// With more agents than this in view, only the selected one shows its sight, its path and its name.
pub const FEW: usize = 40;
/// With more than this, each is only a triangle.
const CROWD: usize = 400;
const DART: [(f32, f32); 3] = [(1.5, 0.0), (-0.9, 0.8), (-0.9, -0.8)];

impl Scene<'_> {
    pub(super) fn in_view(&self) -> Vec<AgentId> {
        let world = &self.sim.state.world;
        let eye =
            self.selected.filter(|_| self.view.overlays.contains(&Overlay::Blinkers)).map(|id| Eye::of(world, id));
        let seen = |id: AgentId| {
            eye.is_none_or(|eye| eye.sees(Target::Agent(id)))
                && self.is_in_view(world.body(id).position, 2.0 * world.widest)
        };
        world.living().filter(|&id| Some(id) == self.selected || seen(id)).collect()
    }

    /// Everyone in view if they are few, else only the selected agent.
    pub(super) fn featured(&self) -> Vec<AgentId> {
        if self.shown.len() <= FEW { self.shown.clone() } else { self.selected.into_iter().collect() }
    }

    pub(super) fn cones(&mut self) {
        for id in self.featured() {
            let (selected, eye) = (self.selected == Some(id), Eye::of(&self.sim.state.world, id));
            // Sight all round says little and covers much.
            if selected || self.sim.state.world.group_of(id).fov < TAU - 0.01 {
                let points: Vec<Vec2> = [self.at(id)].into_iter().chain(eye.rays().map(|(end, _)| end)).collect();
                let triangles = points[1..].windows(2).map(|pair| [points[0], pair[0], pair[1]]).collect();
                let color = faded(self.color_of(id), if selected { 0.18 } else { 0.07 });
                self.figures.push(Figure::Area { triangles, outlines: vec![points], color });
            }
        }
    }

    pub(super) fn footprints(&mut self) {
        for id in if self.shown.len() <= CROWD { self.shown.clone() } else { self.featured() } {
            let prints = self.sim.state.mind(id).own.motor.feet.iter().flat_map(|feet| feet.prints.iter().rev());
            for (print, age) in prints.zip(0u8..) {
                self.foot(id, print, faded(self.color_of(id), 0.5 - 0.04 * f32::from(age)));
            }
        }
    }

    fn foot(&mut self, id: AgentId, foot: &Foot, color: Rgba) {
        let radius = self.sim.state.world.group_of(id).radius;
        let points = ellipse(foot.position + foot.facing * radius * 0.25, foot.facing, Vec2::new(0.55, 0.24) * radius);
        self.figures.push(Figure::Convex { points, color });
    }

    pub(super) fn bodies(&mut self) {
        if self.shown.len() > CROWD {
            let darts =
                self.shown.iter().map(|&id| Dart { points: self.dart(id, DART), color: self.color_of(id) }).collect();
            self.figures.push(Figure::Darts(darts));
        } else {
            self.shown.clone().into_iter().for_each(|id| self.body(id));
        }
        if let Some(id) = self.selected {
            self.ring(self.at(id), self.radius(id) * 1.4 + 4.0 * self.view.pixel, ink(self.view.light));
        }
    }

    fn radius(&self, id: AgentId) -> f32 {
        self.sim.state.world.group_of(id).radius.max(if self.shown.len() > CROWD { 1.5 } else { 3.0 } * self.view.pixel)
    }

    fn dart(&self, id: AgentId, corners: [(f32, f32); 3]) -> [Vec2; 3] {
        let (at, forward) = (self.at(id), self.sim.state.world.body(id).facing * self.radius(id));
        corners.map(|corner| at + forward.rotate(corner.into()))
    }

    fn body(&mut self, id: AgentId) {
        let (group, color, light) = (self.sim.state.world.group_of(id), self.color_of(id), self.view.light);
        let (at, facing, radius) = (self.at(id), self.sim.state.world.body(id).facing, self.radius(id));
        let convex = |points: Vec<Vec2>, color: Rgba| Figure::Convex { points, color };
        if group.gait == Gait::Steps {
            for foot in self.sim.state.mind(id).own.motor.feet.iter().flat_map(|feet| &feet.feet) {
                self.foot(id, foot, mixed(color, ink(light), 0.55));
            }
            let head = ellipse(at + facing * radius * 0.12, facing, Vec2::splat(0.44 * radius));
            self.figures.extend([
                convex(ellipse(at, facing, Vec2::new(0.55, 1.0) * radius), color),
                convex(head, mixed(color, ground(light), 0.55)),
            ]);
        } else if group.solid && group.radius > 3.0 * self.view.pixel {
            let nose = self.dart(id, [(0.9, 0.0), (0.0, 0.45), (0.0, -0.45)]).into();
            self.figures.extend([
                convex(ellipse(at, facing, Vec2::splat(radius)), color),
                convex(nose, mixed(color, ground(light), 0.6)),
            ]);
        } else {
            self.figures.push(convex(self.dart(id, DART).into(), color));
        }
    }

    pub(super) fn names(&mut self) {
        for id in self.featured() {
            let path = self.sim.activity(id);
            let mut parts = path.split('/');
            let root = parts.next().unwrap_or_default();
            // A root's own name is the same for the whole group; its state or its child is what tells them apart.
            let doing = root
                .split_once(':')
                .map(|(_, state)| state)
                .or_else(|| parts.next()?.split(':').next())
                .unwrap_or(root);
            let color = mixed(self.color_of(id), ink(self.view.light), 0.5);
            self.label(self.at(id) + Vec2::Y * self.radius(id), 0.9, format!("{} {doing}", id.number()), color);
        }
    }
}
