//! What agents remember of what they have seen.

use std::collections::BTreeMap;

use super::saved::{Damage, Saved};
use crate::base::{DoorId, FloorId, NodeId};
use crate::sense::{ExploredMap, NodeVisits, Sighting, Sightings, Visits};
use crate::sim::save::schema::senses as schema;

impl Saved for Sightings {
    type Schema = schema::Sightings;

    fn save(&self) -> Self::Schema {
        schema::Sightings(self.all().iter().map(Sighting::save).collect())
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Self::from_sorted(Saved::restore(saved.0)?).ok_or(Damage("an agent's sightings are out of order"))
    }
}

impl Saved for Sighting {
    type Schema = schema::Sighting;

    fn save(&self) -> Self::Schema {
        schema::Sighting {
            agent: self.agent.save(),
            position: self.position.save(),
            floor: self.floor.save(),
            velocity: self.velocity.save(),
            tick: self.tick,
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(Self {
            agent: Saved::restore(saved.agent)?,
            position: Saved::restore(saved.position)?,
            floor: Saved::restore(saved.floor)?,
            velocity: Saved::restore(saved.velocity)?,
            tick: saved.tick,
        })
    }
}

impl Saved for ExploredMap {
    type Schema = schema::ExploredMap;

    fn save(&self) -> Self::Schema {
        let mut fingerprints: BTreeMap<u32, u64> =
            self.fingerprints.iter().map(|(floor, &it)| (floor.save(), it)).collect();
        schema::ExploredMap {
            fingerprint: fingerprints.remove(&FloorId::GROUND.save()).unwrap_or(0),
            floor_fingerprints: fingerprints,
            seen: self.seen_points.iter().map(|(&region, &seen)| (region, seen)).collect(),
            passed: self.doors_passed.iter().map(DoorId::save).collect(),
            position: self.last_location.position.save(),
            floor: self.last_location.floor.save(),
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        let mut fingerprints =
            BTreeMap::from_iter((saved.fingerprint != 0).then_some((FloorId::GROUND, saved.fingerprint)));
        for (floor, fingerprint) in saved.floor_fingerprints {
            fingerprints.insert(FloorId::restore(floor)?, fingerprint);
        }
        Ok(Self {
            fingerprints,
            seen_points: saved.seen.into_iter().collect(),
            doors_passed: saved.passed.into_iter().map(DoorId::restore).collect::<Result<_, _>>()?,
            last_location: FloorId::restore(saved.floor)?.point(saved.position.into()),
            last_look: None,
        })
    }
}

impl Saved for Visits {
    type Schema = schema::Visits;

    fn save(&self) -> Self::Schema {
        schema::Visits {
            nodes: self.by_node.iter().map(|(node, visits)| (node.save(), visits.save())).collect(),
            here: self.current_node.save(),
            tick: self.current_tick,
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        let mut by_node = BTreeMap::new();
        for (node, visits) in saved.nodes {
            by_node.insert(NodeId::restore(node)?, NodeVisits::restore(visits)?);
        }
        Ok(Self { by_node: by_node.into(), current_node: Saved::restore(saved.here)?, current_tick: saved.tick })
    }
}

impl Saved for NodeVisits {
    type Schema = schema::Visit;

    fn save(&self) -> Self::Schema {
        schema::Visit(self.count(), self.last_tick())
    }

    fn restore(schema::Visit(count, last_tick): Self::Schema) -> Result<Self, Damage> {
        Ok(Self::new(count, last_tick))
    }
}
