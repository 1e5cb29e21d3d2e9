//! Drives and feet.

use super::saved::{Damage, Saved};
use crate::sim::save::schema::locomotion as schema;

impl Saved for crate::locomotion::Motor {
    type Schema = schema::Motor;

    fn save(&self) -> Self::Schema {
        self.clone()
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(saved)
    }
}
