//! What agents have learned.

use super::saved::{Damage, Saved};
use crate::sim::save::schema::learning as schema;

impl Saved for crate::learning::Experience {
    type Schema = schema::Experience;

    fn save(&self) -> Self::Schema {
        self.clone()
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(saved)
    }
}

impl Saved for crate::learning::Situation {
    type Schema = schema::Situation;

    fn save(&self) -> Self::Schema {
        self.clone()
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(saved)
    }
}
