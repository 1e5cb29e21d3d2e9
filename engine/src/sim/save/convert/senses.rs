//! What agents remember of what they have seen.

use super::saved::{Damage, Saved};
use crate::sim::save::schema::senses as schema;

impl Saved for crate::sense::Sightings {
    type Schema = schema::Sightings;

    fn save(&self) -> Self::Schema {
        self.clone()
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(saved)
    }
}

impl Saved for crate::sense::ExploredMap {
    type Schema = schema::ExploredMap;

    fn save(&self) -> Self::Schema {
        self.clone()
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(saved)
    }
}

impl Saved for crate::sense::Visits {
    type Schema = schema::Visits;

    fn save(&self) -> Self::Schema {
        self.clone()
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(saved)
    }
}
