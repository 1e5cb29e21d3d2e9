//! The counts by which a function that keeps failing, or running away, is suspended.

use std::collections::BTreeMap;

use super::saved::{Damage, Saved};
use crate::mind::{FailureStreak, Failures, Offender, Suspensions};
use crate::sim::save::schema::activities as schema;

impl Saved for Failures {
    type Schema = Vec<schema::FailureStreak>;

    fn save(&self) -> Self::Schema {
        self.streaks.iter().map(|streak| schema::FailureStreak(streak.callback, streak.length)).collect()
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        let mut streaks = Vec::new();
        for schema::FailureStreak(callback, length) in saved {
            if length > Self::LONGEST_STREAK {
                return Err(Damage("a function has gone on failing after it was suspended"));
            }
            streaks.push(FailureStreak { callback, length });
        }
        Ok(Self { streaks: streaks.into() })
    }
}

impl Saved for Suspensions {
    type Schema = schema::Suspensions;

    fn save(&self) -> Self::Schema {
        schema::Suspensions(self.strikes.iter().map(|(offender, &count)| (offender.save(), count)).collect())
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        let mut strikes = BTreeMap::new();
        for (offender, count) in saved.0 {
            if count > Self::MOST_STRIKES {
                return Err(Damage("a function has gone on running away after it was suspended"));
            }
            strikes.insert(Offender::restore(offender)?, count);
        }
        Ok(Self { strikes })
    }
}

impl Saved for Offender {
    type Schema = schema::Offender;

    fn save(&self) -> Self::Schema {
        match self {
            Self::Callback(number) => schema::Offender::Callback(*number),
            Self::Definition(name) => schema::Offender::Definition(name.clone()),
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(match saved {
            schema::Offender::Callback(number) => Self::Callback(number),
            schema::Offender::Definition(name) => Self::Definition(name),
        })
    }
}
