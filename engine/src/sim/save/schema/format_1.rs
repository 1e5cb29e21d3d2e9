//! Format 1. It holds every agent that there has ever been, each at the position of its serial number.

use serde::Deserialize;

use super::activities::{Mind, RulesState, Suspensions};
use super::senses::Sightings;
use super::world::{SlotNames, World};

#[derive(Deserialize)]
pub struct Save {
    pub seed: u64,
    pub tick_rate: f64,
    pub layout: SlotNames,
    pub world: World,
    pub minds: Vec<Mind>,
    pub sightings: Vec<Sightings>,
    pub referee: RulesState,
    #[serde(default)]
    pub strikes: Suspensions,
    #[serde(default)]
    pub digest: Option<u64>,
}
