//! What a repertoire is running, and the episodes that it has still to credit.

use std::num::NonZeroU64;

use super::saved::{Damage, Saved};
use crate::mind::{CreditedEpisode, Episode, EpisodeEnding, FlockingUnderneath, Offer, RepertoireState};
use crate::sim::save::schema::activities as schema;

impl Saved for RepertoireState {
    type Schema = schema::RepertoireState;

    fn save(&self) -> Self::Schema {
        schema::RepertoireState {
            episode: self.episode.save(),
            trail: self.trail.save(),
            offer: self.offer.save(),
            broken: self.broken.clone(),
            underneath: self.flocking.save(),
            shared: self.last_shared.map_or(0, NonZeroU64::get),
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(Self {
            episode: Saved::restore(saved.episode)?,
            trail: Saved::restore(saved.trail)?,
            offer: Saved::restore(saved.offer)?,
            broken: saved.broken,
            flocking: Saved::restore(saved.underneath)?,
            last_shared: NonZeroU64::new(saved.shared),
        })
    }
}

impl Saved for Episode {
    type Schema = schema::Episode;

    fn save(&self) -> Self::Schema {
        schema::Episode {
            behavior: self.behavior.clone(),
            situation: self.situation.save(),
            started: self.started,
            messages: self.messages.iter().cloned().collect(),
            ending: self.ending.save(),
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        let ending = Option::<EpisodeEnding>::restore(saved.ending)?;
        if ending.as_ref().is_some_and(|ending| ending.tick < saved.started) {
            return Err(Damage("an episode ended before it began"));
        }
        Ok(Self {
            behavior: saved.behavior,
            situation: Saved::restore(saved.situation)?,
            started: saved.started,
            messages: saved.messages.into(),
            ending,
        })
    }
}

impl Saved for EpisodeEnding {
    type Schema = schema::EpisodeEnding;

    fn save(&self) -> Self::Schema {
        schema::EpisodeEnding(self.outcome.save(), self.tick)
    }

    fn restore(schema::EpisodeEnding(outcome, tick): Self::Schema) -> Result<Self, Damage> {
        Ok(Self { outcome: Saved::restore(outcome)?, tick })
    }
}

impl Saved for CreditedEpisode {
    type Schema = schema::CreditedEpisode;

    fn save(&self) -> Self::Schema {
        schema::CreditedEpisode(self.situation.save(), self.behavior.clone(), self.earned)
    }

    fn restore(schema::CreditedEpisode(situation, behavior, earned): Self::Schema) -> Result<Self, Damage> {
        Ok(Self { situation: Saved::restore(situation)?, behavior, earned })
    }
}

impl Saved for Offer {
    type Schema = schema::Offer;

    fn save(&self) -> Self::Schema {
        schema::Offer(self.situation.save(), self.behaviors.clone())
    }

    fn restore(schema::Offer(situation, behaviors): Self::Schema) -> Result<Self, Damage> {
        Ok(Self { situation: Saved::restore(situation)?, behaviors })
    }
}

impl Saved for FlockingUnderneath {
    type Schema = schema::Flocking;

    fn save(&self) -> Self::Schema {
        schema::Flocking(self.call.save(), self.slot.save())
    }

    fn restore(schema::Flocking(call, slot): Self::Schema) -> Result<Self, Damage> {
        Ok(Self { call: Saved::restore(call)?, slot: Saved::restore(slot)? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Value;
    use crate::learning::Situation;
    use crate::mind::{Outcome, Status};

    #[test]
    fn an_episode_that_ends_before_it_begins_is_damage() {
        let ending_at = |tick| Episode {
            behavior: "wander".into(),
            situation: Situation::named("calm"),
            started: 10,
            messages: Default::default(),
            ending: Some(EpisodeEnding { outcome: Outcome::new(Status::Done, Value::Nil), tick }),
        };
        assert!(Episode::restore(ending_at(10).save()).is_ok());
        assert!(Episode::restore(ending_at(9).save()).is_err());
    }
}
