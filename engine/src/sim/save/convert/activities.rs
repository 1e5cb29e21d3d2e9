//! Minds, their activities, and the rules.

use super::saved::{Damage, Saved};
use crate::sim::save::schema::activities as schema;

impl Saved for crate::mind::Mind {
    type Schema = schema::Mind;

    fn save(&self) -> Self::Schema {
        self.clone()
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(saved)
    }
}

impl Saved for crate::mind::RulesState {
    type Schema = schema::RulesState;

    fn save(&self) -> Self::Schema {
        self.clone()
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(saved)
    }
}

impl Saved for crate::mind::Suspensions {
    type Schema = schema::Suspensions;

    fn save(&self) -> Self::Schema {
        self.clone()
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(saved)
    }
}
