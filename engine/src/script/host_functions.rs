//! The functions that a game which embeds Zaroff gives to its scripts.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value as Json;

use crate::base::Name;

pub type HostFunction = Arc<dyn Fn(&[Json]) -> Result<Json, String> + Send + Sync>;

#[derive(Clone, Default)]
pub struct HostFunctions(BTreeMap<Name, HostFunction>);

impl HostFunctions {
    pub fn add(&mut self, name: &str, function: HostFunction) {
        self.0.insert(name.into(), function);
    }

    /// In order of name.
    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = (&Name, &HostFunction)> {
        self.0.iter()
    }
}

impl std::fmt::Debug for HostFunctions {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}
