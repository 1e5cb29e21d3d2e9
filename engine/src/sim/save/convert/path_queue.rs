//! The agents that wait for a path, and how far the searches for those have got.

use glam::Vec2;

use super::saved::{Damage, Saved};
use crate::base::AgentId;
use crate::sim::save::schema::path_queue as schema;
use crate::world::limits::FURTHEST;
use crate::world::{ChoosingWork, PathLeg, PathQueue, PathRequest, PathStage, SearchGoal, SearchRecord, Serial};

const SENSELESS: Damage = Damage("a search for a path makes no sense");

impl Saved for PathQueue {
    type Schema = schema::PathQueue;

    fn save(&self) -> Self::Schema {
        let save_request = |(agent, request): (&AgentId, &PathRequest)| schema::PathRequest {
            agent: agent.save(),
            serial: request.serial,
            since: request.since,
            target: request.target.save(),
            leg: request.leg.save(),
            searches: request.searches.clone(),
            tries: request.tries,
            stage: request.stage.save(),
        };
        let requests = self.requests.iter().map(save_request).collect();
        schema::PathQueue {
            requests,
            searches: self.searches.save(),
            last_serial: self.last_serial.0,
            choosing_tick: self.choosing.tick,
            choosing_fuel: self.choosing.fuel,
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        let mut queue = Self {
            searches: Saved::restore(saved.searches)?,
            last_serial: Serial(saved.last_serial),
            choosing: ChoosingWork { tick: saved.choosing_tick, fuel: saved.choosing_fuel },
            ..Self::default()
        };
        for saved in saved.requests {
            let request = PathRequest {
                serial: saved.serial,
                since: saved.since,
                target: Saved::restore(saved.target)?,
                leg: Saved::restore(saved.leg)?,
                searches: saved.searches,
                tries: saved.tries,
                stage: Saved::restore(saved.stage)?,
            };
            queue.requests.insert(Saved::restore(saved.agent)?, request);
        }
        Ok(queue)
    }
}

impl Saved for PathStage {
    type Schema = schema::PathStage;

    fn save(&self) -> Self::Schema {
        match *self {
            Self::Queued => schema::PathStage::Queued,
            Self::Searching { due } => schema::PathStage::Searching { due },
            Self::Ready { work } => schema::PathStage::Ready { work },
            Self::Turn { given, work } => schema::PathStage::Turn { given, work },
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(match saved {
            schema::PathStage::Queued => Self::Queued,
            schema::PathStage::Searching { due } => Self::Searching { due },
            schema::PathStage::Ready { work } => Self::Ready { work },
            schema::PathStage::Turn { given, work } => Self::Turn { given, work },
        })
    }
}

impl Saved for PathLeg {
    type Schema = schema::PathLeg;

    fn save(&self) -> Self::Schema {
        schema::PathLeg { start: self.start.save(), goal: self.goal.save() }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(Self { start: restore_point(saved.start)?, goal: Saved::restore(saved.goal)? })
    }
}

impl Saved for SearchGoal {
    type Schema = schema::SearchGoal;

    fn save(&self) -> Self::Schema {
        schema::SearchGoal {
            floor: self.floor.save(),
            position: self.position.save(),
            clearance: self.clearance,
            barred: self.barred.save(),
            costs_of: self.costs_of.save(),
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(Self {
            floor: Saved::restore(saved.floor)?,
            position: restore_point(saved.position)?,
            clearance: Some(saved.clearance).filter(|metres| (0.0..=FURTHEST).contains(metres)).ok_or(SENSELESS)?,
            barred: Saved::restore(saved.barred)?,
            costs_of: Saved::restore(saved.costs_of)?,
        })
    }
}

impl Saved for SearchRecord {
    type Schema = schema::Search;

    fn save(&self) -> Self::Schema {
        let Self { serial, steps, last_wanted, .. } = *self;
        schema::Search { serial, goal: self.goal.save(), aim: self.aim.save(), steps, last_wanted }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        let schema::Search { serial, goal, aim, steps, last_wanted } = saved;
        Ok(Self { serial, goal: Saved::restore(goal)?, aim: aim.map(restore_point).transpose()?, steps, last_wanted })
    }
}

/// On a torus, a goal may be a copy that lies beyond a seam.
fn restore_point(saved: [f32; 2]) -> Result<Vec2, Damage> {
    Some(Vec2::from(saved)).filter(|point| point.abs().cmple(Vec2::splat(2.0 * FURTHEST)).all()).ok_or(SENSELESS)
}
