//! The state of the rules.

use super::saved::{Damage, Saved};
use crate::mind::RulesState;
use crate::sim::save::schema::activities as schema;

impl Saved for RulesState {
    type Schema = schema::RulesState;

    fn save(&self) -> Self::Schema {
        schema::RulesState {
            data: self.data.save(),
            random: self.random.save(),
            started: self.started,
            inbox: self.inbox.save(),
            finished: self.finished,
            failures: self.failures.save(),
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(Self {
            data: Saved::restore(saved.data)?,
            random: Saved::restore(saved.random)?,
            started: saved.started,
            inbox: Saved::restore(saved.inbox)?,
            finished: saved.finished,
            failures: Saved::restore(saved.failures)?,
        })
    }
}
