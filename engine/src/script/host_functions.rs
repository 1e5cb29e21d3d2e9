//! The functions that a game which embeds Zaroff gives to its scripts.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value as Json;

use crate::base::{AgentId, Name};

/// One call of a host function.
#[derive(Clone, Copy, Debug)]
pub struct HostCall<'a> {
    /// When it is made.
    pub tick: u64,
    /// `None` for the rules.
    pub caller: Option<AgentId>,
    /// What the script has passed.
    pub arguments: &'a [Json],
}

/// A function that scripts call as `host.name(...)`.
pub type HostFunction = Arc<dyn Fn(HostCall) -> Result<Json, String> + Send + Sync>;

#[derive(Clone, Default)]
pub struct HostFunctions(BTreeMap<Name, HostFunction>);

impl HostFunctions {
    pub fn add(&mut self, name: &str, function: HostFunction) {
        self.0.insert(name.into(), function);
    }

    /// In order of name.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Name, &HostFunction)> {
        self.0.iter()
    }
}

impl std::fmt::Debug for HostFunctions {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}
