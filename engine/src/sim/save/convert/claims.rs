//! Claims.

use super::saved::{Damage, Saved};
use crate::locomotion::{Claim, ClaimStatus, Claimed, Grant, Refusal, Stand};
use crate::sim::save::schema::claims as schema;

impl Saved for Claim {
    type Schema = schema::Claim;

    fn save(&self) -> Self::Schema {
        schema::Claim {
            what: self.what.save(),
            waits: self.waits,
            pace: self.pace,
            ticket: self.ticket,
            status: self.status.save(),
            stand: self.stand.save(),
            moved_at: self.moved_at,
            unreachable: self.unreachable.save(),
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(Self {
            what: Saved::restore(saved.what)?,
            waits: saved.waits,
            pace: saved.pace,
            ticket: saved.ticket,
            status: Saved::restore(saved.status)?,
            stand: Saved::restore(saved.stand)?,
            moved_at: saved.moved_at,
            unreachable: Saved::restore(saved.unreachable)?,
        })
    }
}

impl Saved for Claimed {
    type Schema = schema::Claimed;

    fn save(&self) -> Self::Schema {
        match self {
            Self::Place(place) => schema::Claimed::Place(place.save()),
            Self::AnyPlace(word) => schema::Claimed::AnyPlace(word.clone()),
            Self::Item(item) => schema::Claimed::Item(item.save()),
            Self::AnyItem(word) => schema::Claimed::AnyItem(word.clone()),
            Self::Point(at) => schema::Claimed::Point(at.save()),
            Self::Rank(leader) => schema::Claimed::Rank(leader.save()),
            Self::Partner(selector) => schema::Claimed::Partner(selector.save()),
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(match saved {
            schema::Claimed::Place(place) => Self::Place(Saved::restore(place)?),
            schema::Claimed::AnyPlace(word) => Self::AnyPlace(word),
            schema::Claimed::Item(item) => Self::Item(Saved::restore(item)?),
            schema::Claimed::AnyItem(word) => Self::AnyItem(word),
            schema::Claimed::Point(at) => Self::Point(Saved::restore(at)?),
            schema::Claimed::Rank(leader) => Self::Rank(Saved::restore(leader)?),
            schema::Claimed::Partner(selector) => Self::Partner(Saved::restore(selector)?),
        })
    }
}

impl Saved for ClaimStatus {
    type Schema = schema::Status;

    fn save(&self) -> Self::Schema {
        use schema::Status;
        match *self {
            Self::Asking => Status::Asking,
            Self::Waiting { place, ahead } => Status::Waiting { place: place.save(), ahead },
            Self::Granted(Grant::Slot { place, slot }) => Status::HasSlot { place: place.save(), slot },
            Self::Granted(Grant::Room { place, offset }) => {
                Status::HasRoom { place: place.save(), offset: offset.save() }
            }
            Self::Granted(Grant::Item(item)) => Status::HasItem(item.save()),
            Self::Granted(Grant::Point) => Status::HasPoint,
            Self::Granted(Grant::Rank { rank, count }) => Status::HasRank { rank, count },
            Self::Granted(Grant::Partner { agent, ticket }) => Status::HasPartner { agent: agent.save(), ticket },
            Self::Refused(refusal) => Status::Refused(refusal.word().into()),
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        use schema::Status;
        let grant = match saved {
            Status::Asking => return Ok(Self::Asking),
            Status::Waiting { place, ahead } => return Ok(Self::Waiting { place: Saved::restore(place)?, ahead }),
            Status::Refused(word) => {
                let refusal = Refusal::ALL.into_iter().find(|refusal| refusal.word() == word);
                return refusal.map(Self::Refused).ok_or(Damage("a claim was refused for an unknown reason"));
            }
            Status::HasSlot { place, slot } => Grant::Slot { place: Saved::restore(place)?, slot },
            Status::HasRoom { place, offset } => Grant::Room { place: Saved::restore(place)?, offset: offset.into() },
            Status::HasItem(item) => Grant::Item(Saved::restore(item)?),
            Status::HasPoint => Grant::Point,
            Status::HasRank { rank, count } => Grant::Rank { rank, count },
            Status::HasPartner { agent, ticket } => Grant::Partner { agent: Saved::restore(agent)?, ticket },
        };
        Ok(Self::Granted(grant))
    }
}

impl Saved for Stand {
    type Schema = schema::Stand;

    fn save(&self) -> Self::Schema {
        schema::Stand { at: self.at.save(), heading: self.heading, within: self.within }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(Self { at: Saved::restore(saved.at)?, heading: saved.heading, within: saved.within })
    }
}
