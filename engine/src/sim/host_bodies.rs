//! Bodies that a game moves. Each takes its step like any other, which gives the velocity to ask the game for. It is
//! then put back, and goes only where the game reports.

use glam::Vec2;

use super::host_inputs::{facing, living, located};
use super::input::BodyReport;
use super::state::State;
use crate::world::{Stance, World};

/// Metres a second.
const FASTEST: f32 = 10_000.0;

/// Where a body was before it took its step.
pub struct Origin {
    row: usize,
    position: Vec2,
}

/// Those that the game moves, apart from any that it holds with `place`.
pub fn origins(state: &State) -> Vec<Origin> {
    let world = &state.world;
    if !world.groups.iter().any(|group| group.is_moved_by_host) {
        return Vec::new();
    }
    let mut origins = Vec::new();
    for (row, (body, mind)) in world.state.bodies.iter().zip(&state.minds).enumerate() {
        if body.alive && world.group(body.group).is_moved_by_host && mind.data.motor.held.is_none() {
            origins.push(Origin { row, position: body.position });
        }
    }
    origins
}

pub fn put_back(world: &mut World, origins: &[Origin]) {
    let bodies = world.bodies_mut();
    for origin in origins {
        bodies[origin.row].position = origin.position;
    }
}

pub fn check_report(world: &World, report: &BodyReport) -> Result<(), String> {
    let number = report.agent.number();
    let group = world.group_of(living(world, report.agent)?);
    if !group.is_moved_by_host {
        return Err(format!("the engine moves agent #{number}; give the group `{}` `body = \"host\"`", group.name));
    }
    let of_agent = |why: String| format!("in the report of agent #{number}, {why}");
    located(world, report.position, report.floor.as_deref(), group.home_floor).map_err(of_agent)?;
    report.heading.map(facing).transpose().map_err(of_agent)?;
    if !report.velocity.is_finite() || report.velocity.abs().max_element() > FASTEST {
        return Err(of_agent(format!("{} is no velocity of up to {FASTEST} metres a second", report.velocity)));
    }
    Ok(())
}

/// The report of a body that the clock is taking across a link is passed over.
pub fn take_reports(world: &mut World, reports: &[BodyReport]) -> Result<(), String> {
    for report in reports {
        check_report(world, report)?;
    }
    for report in reports {
        let body = world.body(report.agent);
        if body.language.stance == Stance::Crossing {
            continue;
        }
        let at = located(world, report.position, report.floor.as_deref(), body.floor)?;
        let body = world.body_mut(report.agent);
        body.position = at.position;
        body.floor = at.floor;
        body.velocity = report.velocity;
        body.facing = report.heading.map_or(Ok(body.facing), facing)?;
    }
    Ok(())
}
