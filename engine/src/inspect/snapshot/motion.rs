//! Why an agent moves as it does: its path, its drives and its stress.

use glam::Vec2;

use super::framing::{BodySnapshot, Framing};
use super::overlay::Overlay;
use crate::inspect::drives::DriveKindReport;
use crate::locomotion::{DriveKind, Life};
use crate::mind::Slot;

/// Squares from the agent to the edge of the stress map. Each is as wide as the agent's radius.
const STRESS_MAP_REACH: i32 = 12;
/// The map is round, and reaches this share of a square further so that no lone square sticks out of each side.
const STRESS_MAP_ROUNDING: f32 = 0.4;
/// A weaker pull than this share of top speed is left out.
const WEAKEST_PULL: f32 = 0.02;

/// All but the paths are of the selected agent.
pub struct MotionSnapshot {
    pub paths: Vec<PathSnapshot>,
    pub pulls: Vec<Pull>,
    /// Where each step that it could take now would bring it.
    pub step_fan: Vec<StressSample>,
    pub stress_map: StressMap,
}

/// The way that an agent means to go.
pub struct PathSnapshot {
    pub points: Vec<Vec2>,
    pub selected: bool,
}

/// What one drive would do by itself.
pub struct Pull {
    /// As a share of top speed.
    pub vector: Vec2,
    pub drive: DriveKindReport,
    /// The activity that bound it; `None` if it is kept for life.
    pub owner: Option<String>,
}

pub struct StressSample {
    pub position: Vec2,
    pub stress: f32,
}

#[derive(Default)]
pub struct StressMap {
    /// The middle of each square that is not inside a wall.
    pub squares: Vec<StressSample>,
    pub square_side: f32,
}

impl MotionSnapshot {
    pub fn of(framing: &Framing) -> Self {
        Self {
            paths: framing.overlay(Overlay::Paths, paths),
            pulls: framing.overlay_of_selected(Overlay::Drives, pulls),
            step_fan: framing.overlay_of_selected(Overlay::Fan, step_fan),
            stress_map: framing.overlay_of_selected(Overlay::Heat, stress_map),
        }
    }
}

fn paths(framing: &Framing) -> Vec<PathSnapshot> {
    let mut paths = Vec::new();
    for body in framing.featured() {
        for drive in &framing.mind(body).data.motor.drives {
            let DriveKind::Seek(seek) = &drive.kind else { continue };
            // The path's last point is where the target was, and the target may have moved since.
            let corners = seek.ahead().split_last().map_or(&[][..], |(_, corners)| corners);
            let target = framing.world.locate(seek.target, body.position);
            let points = framing.line_through(body.position, corners.iter().copied().chain([target]));
            paths.push(PathSnapshot { points, selected: framing.is_selected(body) });
        }
    }
    paths
}

fn pulls(framing: &Framing, body: &BodySnapshot) -> Vec<Pull> {
    let mind = framing.mind(body);
    let root = mind.tree.root.as_ref().and_then(Slot::running);
    let mut pulls = Vec::new();
    for pulling in mind.data.motor.drive_pulls(framing.world, body.agent) {
        let drive = pulling.drive;
        if pulling.pull.length() > WEAKEST_PULL {
            let owner =
                root.filter(|_| drive.life != Life::Lasting).and_then(|root| root.line_to_scope(drive.scope)?.pop());
            pulls.push(Pull {
                vector: pulling.pull,
                drive: DriveKindReport::of(framing.world, &drive.kind),
                owner: owner.map(|activity| activity.name.to_string()),
            });
        }
    }
    pulls
}

fn step_fan(framing: &Framing, body: &BodySnapshot) -> Vec<StressSample> {
    let candidates = framing.mind(body).data.motor.step_candidates(framing.world, body.agent);
    candidates
        .iter()
        .map(|candidate| StressSample { position: body.position + candidate.step, stress: candidate.stress })
        .collect()
}

fn stress_map(framing: &Framing, body: &BodySnapshot) -> StressMap {
    let world = framing.world;
    let square_side = body.radius;
    let reach = (STRESS_MAP_REACH as f32 + STRESS_MAP_ROUNDING) * square_side;
    let mut offsets = Vec::new();
    for column in -STRESS_MAP_REACH..=STRESS_MAP_REACH {
        for row in -STRESS_MAP_REACH..=STRESS_MAP_REACH {
            let offset = Vec2::new(column as f32, row as f32) * square_side;
            if offset.length() <= reach && !framing.floor.level.is_solid(world.body(body.agent).position + offset) {
                offsets.push(offset);
            }
        }
    }
    let stresses = framing.mind(body).data.motor.stresses(world, body.agent, &offsets);
    let squares =
        offsets.iter().zip(stresses).map(|(&offset, stress)| StressSample { position: body.position + offset, stress });
    StressMap { squares: squares.collect(), square_side }
}
