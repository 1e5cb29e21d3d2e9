//! The rules' metrics as a flat list.

use std::collections::VecDeque;

use serde_json::Value as Json;
use zaroff_engine::Sim;

/// One value that the rules' `metrics` returns.
#[derive(Clone, Debug)]
pub struct Metric {
    /// With dots, if it is inside a table.
    pub name: String,
    /// Anything but a table with names for keys.
    pub value: Json,
}

/// The metrics, with tables opened up. The shallowest come first.
pub fn flat_metrics(sim: &mut Sim) -> Vec<Metric> {
    let mut pending: VecDeque<Metric> = sim.metrics().into_iter().map(|(name, value)| Metric { name, value }).collect();
    let mut flat = Vec::new();
    while let Some(Metric { name, value }) = pending.pop_front() {
        match value {
            Json::Object(fields) => {
                pending.extend(fields.into_iter().map(|(key, value)| Metric { name: format!("{name}.{key}"), value }));
            }
            Json::Array(items) if items.is_empty() => {}
            value => flat.push(Metric { name, value }),
        }
    }
    flat
}
