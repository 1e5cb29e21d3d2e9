//! How far a task has got, and the methods that it has rejected.

use super::saved::{Damage, Saved};
use crate::mind::{Rejection, TaskState};
use crate::sim::save::schema::activities as schema;

impl Saved for TaskState {
    type Schema = schema::TaskState;

    fn save(&self) -> Self::Schema {
        schema::TaskState {
            method: self.method.clone(),
            steps: self.steps.save(),
            next: self.next,
            rejected: self.rejected.save(),
            result: self.result.save(),
            replans: self.replans,
            spins: self.spins,
            resting_until: self.resting_until,
            planned_from: self.planned_from.save(),
            broken: self.broken,
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(Self {
            method: saved.method,
            steps: Saved::restore(saved.steps)?,
            next: saved.next,
            rejected: Saved::restore(saved.rejected)?,
            result: Saved::restore(saved.result)?,
            replans: saved.replans,
            spins: saved.spins,
            resting_until: saved.resting_until,
            planned_from: Saved::restore(saved.planned_from)?,
            broken: saved.broken,
        })
    }
}

impl Saved for Rejection {
    type Schema = schema::Rejection;

    fn save(&self) -> Self::Schema {
        schema::Rejection { method: self.method.clone(), why: self.why.clone(), tried: self.tried }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(Self { method: saved.method, why: saved.why, tried: saved.tried })
    }
}
