//! Why an agent moves as it does: its path, its drives and its stress.

use glam::Vec2;

use super::{Figure, Rgba, Scene, faded, mixed};
use crate::base::AgentId;
use crate::geometry::Shape;
use crate::locomotion::{DriveKind, Life};
use crate::mind::{Activity, Slot};

/// Squares from the agent to the edge of the stress map. Each is as wide as its radius.
const HEAT_REACH: i32 = 12;

/// From blue at 0, through yellow, to red at 1.
fn heat(share: f32) -> Rgba {
    const STOPS: [Rgba; 3] = [[60, 130, 255, 255], [250, 220, 90, 255], [235, 70, 60, 255]];
    if share < 0.5 { mixed(STOPS[0], STOPS[1], share * 2.0) } else { mixed(STOPS[1], STOPS[2], share * 2.0 - 1.0) }
}

/// Each value's place between the least and the most, or `None` if they are all alike.
pub fn shares(values: impl Iterator<Item = f32> + Clone) -> Option<Vec<f32>> {
    let (least, most) =
        values.clone().fold((f32::MAX, f32::MIN), |(least, most), value| (least.min(value), most.max(value)));
    (most - least > 1e-6).then(|| values.map(|value| (value - least) / (most - least)).collect())
}

fn owner(activity: &Activity, scope: u32) -> Option<&Activity> {
    let below = || activity.slots().filter_map(Slot::running).find_map(|child| owner(child, scope));
    activity.scopes().contains(&scope).then_some(activity).or_else(below)
}

impl Scene<'_> {
    pub(super) fn paths(&mut self, color: Rgba) {
        let world = &self.sim.state.world;
        for id in self.featured() {
            for drive in &self.sim.state.mind(id).own.motor.drives {
                let DriveKind::Seek(seek) = &drive.kind else { continue };
                let (mut points, corners) =
                    (vec![self.at(id)], seek.ahead().split_last().map_or(&[][..], |(_, corners)| corners));
                for point in corners.iter().copied().chain([world.locate(seek.target, points[0])]) {
                    points.push(world.space().near(points[points.len() - 1], point));
                }
                self.line(points, 0.03, faded(color, if self.selected == Some(id) { 0.7 } else { 0.2 }));
            }
        }
    }

    pub(super) fn drives(&mut self, id: AgentId, color: Rgba) {
        let (mind, at, mut lines) = (&self.sim.state.mind(id), self.at(id), 0.0);
        let full = (60.0 * self.view.pixel).max(4.0 * self.sim.state.world.group_of(id).radius);
        for (drive, pull) in mind.own.motor.pulls(&self.sim.state.world, id).filter(|(_, pull)| pull.length() > 0.02) {
            let (tip, barb) = (at + pull.clamp_length(0.15, 2.0) * full, pull.normalize() * -7.0 * self.view.pixel);
            self.line(vec![at, tip], 1.5 * self.view.pixel, color);
            self.figures.push(Figure::Convex {
                points: vec![tip - barb / 2.0, tip + barb + barb.perp() / 2.0, tip + barb - barb.perp() / 2.0],
                color,
            });
            let owner = mind.plan.root.as_ref().and_then(Slot::running).and_then(|root| owner(root, drive.scope));
            let owner = owner.filter(|_| drive.life != Life::Lasting).map_or("for life", |activity| &activity.name);
            let text = self.sim.report_drive(drive);
            let verb: Vec<&str> = text.split([' ', ',']).take(if text.starts_with("avoid") { 2 } else { 1 }).collect();
            lines += 1.0;
            self.label(
                tip,
                lines * if pull.y < 0.0 { -0.9 } else { 0.9 },
                format!("{owner}: {}", verb.join(" ")),
                color,
            );
        }
    }

    pub(super) fn fan(&mut self, id: AgentId) {
        let (fan, at) = (self.sim.state.mind(id).own.motor.fan(&self.sim.state.world, id), self.at(id));
        for ((step, _), share) in fan.iter().zip(shares(fan.iter().map(|(_, stress)| *stress)).unwrap_or_default()) {
            self.dot(at + *step, if share == 0.0 { 4.0 } else { 2.0 }, heat(share));
        }
    }

    pub(super) fn heat(&mut self, id: AgentId) {
        let (world, side) = (&self.sim.state.world, self.sim.state.world.group_of(id).radius);
        let squares = (-HEAT_REACH..=HEAT_REACH)
            .flat_map(|x| (-HEAT_REACH..=HEAT_REACH).map(move |y| Vec2::new(x as f32, y as f32)));
        let open = |offset: &Vec2| {
            offset.length() <= (HEAT_REACH as f32 + 0.4) * side
                && !world.level.is_solid(world.body(id).position + *offset)
        };
        let offsets: Vec<Vec2> = squares.map(|square| square * side).filter(open).collect();
        let stresses = self.sim.state.mind(id).own.motor.stresses(world, id, &offsets);
        for (offset, share) in offsets.iter().zip(shares(stresses.iter().copied()).unwrap_or_default()) {
            let middle = self.at(id) + *offset;
            self.patch(Shape::rectangle(middle - side / 2.0, middle + side / 2.0), faded(heat(share), 0.4));
        }
    }

    /// A convex area with hard edges, so that no seam shows between it and the next.
    pub(super) fn patch(&mut self, points: Vec<Vec2>, color: Rgba) {
        let triangles = points[1..].windows(2).map(|pair| [points[0], pair[0], pair[1]]).collect();
        self.figures.push(Figure::Area { outlines: vec![points], triangles, color });
    }
}
