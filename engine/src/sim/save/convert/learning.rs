//! What agents have learned.

use std::collections::BTreeMap;

use super::saved::{Damage, Saved};
use crate::base::{Interned, LeanMap, Name};
use crate::learning::{Estimate, Experience, Mean, Situation, SituationEstimates};
use crate::sim::save::schema::learning as schema;

fn save_by_behavior<T: Saved>(entries: &[(Interned, T)]) -> BTreeMap<Name, T::Schema> {
    entries.iter().map(|(behavior, value)| (Name::clone(behavior), value.save())).collect()
}

fn restore_by_behavior<T: Saved>(saved: BTreeMap<Name, T::Schema>) -> Result<LeanMap<Interned, T>, Damage> {
    let mut entries = BTreeMap::new();
    for (behavior, value) in saved {
        entries.insert(Interned::from(behavior), T::restore(value)?);
    }
    Ok(entries.into())
}

impl Saved for Experience {
    type Schema = schema::Experience;

    fn save(&self) -> Self::Schema {
        let situations = self.situations.records().map(|record| {
            let estimates = schema::SituationEstimates(record.last_met(), save_by_behavior(record.means()));
            (record.situation().save(), estimates)
        });
        schema::Experience {
            overall: save_by_behavior(&self.overall),
            situations: situations.collect(),
            shared: self.shared,
            learning: self.learning,
            used: self.used,
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        let mut situations = BTreeMap::new();
        for (situation, schema::SituationEstimates(last_met, means)) in saved.situations {
            let estimates = SituationEstimates { last_met, means: restore_by_behavior(means)? };
            situations.insert(Situation::restore(situation)?, estimates);
        }
        Ok(Self {
            overall: restore_by_behavior(saved.overall)?,
            situations: situations.into(),
            shared: saved.shared,
            learning: saved.learning,
            used: saved.used,
        })
    }
}

impl Saved for Estimate {
    type Schema = schema::Estimate;

    fn save(&self) -> Self::Schema {
        schema::Estimate { samples: self.samples, mean: self.mean, square: self.square }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(Self { samples: saved.samples, mean: saved.mean, square: saved.square })
    }
}

impl Saved for Mean {
    type Schema = schema::Mean;

    fn save(&self) -> Self::Schema {
        schema::Mean { samples: self.samples, mean: self.mean }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(Self { samples: saved.samples, mean: saved.mean })
    }
}

impl Saved for Situation {
    type Schema = schema::Situation;

    fn save(&self) -> Self::Schema {
        match self {
            Self::At(node, in_sight) => schema::Situation::At(node.save(), *in_sight),
            Self::Named(name) => schema::Situation::Named(Name::clone(name)),
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(match saved {
            schema::Situation::At(node, in_sight) => Self::At(Saved::restore(node)?, in_sight),
            schema::Situation::Named(name) => Self::named(name),
        })
    }
}
