//! Bodies, doors, and what has been left on the roadmap.

use std::collections::BTreeMap;

use super::saved::{Damage, Saved};
use crate::base::{AgentId, Color, FloorId};
use crate::pack::SlotNames;
use crate::sim::save::schema::values::Color as SavedColor;
use crate::sim::save::schema::world as schema;
use crate::world::{Body, BodyLanguage, Deposit, DepositSite, Deposits, DoorState, Profile, Stance};

impl Saved for SlotNames {
    type Schema = schema::SlotNames;

    fn save(&self) -> Self::Schema {
        let Self { walls, doors, places, groups, links, floors } = self.clone();
        schema::SlotNames { walls, doors, places, groups, links, floors }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        let schema::SlotNames { walls, doors, places, groups, links, floors } = saved;
        if floors.len() > FloorId::MOST {
            return Err(Damage("it has too many floors"));
        }
        Ok(Self { walls, doors, places, groups, links, floors })
    }
}

impl Saved for Body {
    type Schema = schema::Body;

    fn save(&self) -> Self::Schema {
        schema::Body {
            position: self.position.save(),
            velocity: self.velocity.save(),
            facing: self.facing.save(),
            signals: self.language.save(),
            sight_limit: self.sight_limit,
            group: self.group.save(),
            alive: self.alive,
            floor: self.floor.save(),
            crouching: self.crouching,
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(Self {
            position: saved.position.into(),
            velocity: saved.velocity.into(),
            facing: saved.facing.into(),
            language: Saved::restore(saved.signals)?,
            sight_limit: saved.sight_limit,
            group: Saved::restore(saved.group)?,
            alive: saved.alive,
            floor: Saved::restore(saved.floor)?,
            crouching: saved.crouching,
        })
    }
}

impl Saved for Stance {
    type Schema = schema::Stance;

    fn save(&self) -> Self::Schema {
        match self {
            Self::Idle => schema::Stance::Idle,
            Self::Walking => schema::Stance::Walking,
            Self::GivingWay => schema::Stance::GivingWay,
            Self::Settled => schema::Stance::Settled,
            Self::Fixed => schema::Stance::Fixed,
            Self::Crossing => schema::Stance::Crossing,
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(match saved {
            schema::Stance::Idle => Self::Idle,
            schema::Stance::Walking => Self::Walking,
            schema::Stance::GivingWay => Self::GivingWay,
            schema::Stance::Settled => Self::Settled,
            schema::Stance::Fixed => Self::Fixed,
            schema::Stance::Crossing => Self::Crossing,
        })
    }
}

impl Saved for BodyLanguage {
    type Schema = schema::BodyLanguage;

    fn save(&self) -> Self::Schema {
        schema::BodyLanguage {
            wish: self.wish.save(),
            way: self.way.save(),
            claim: self.right_of_way,
            quarry: Option::<AgentId>::from(self.pursued).save(),
            hemmed: self.queue_depth,
            stance: self.stance.save(),
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(Self {
            wish: saved.wish.into(),
            way: saved.way.into(),
            right_of_way: saved.claim,
            pursued: Option::<AgentId>::restore(saved.quarry)?.into(),
            queue_depth: saved.hemmed,
            stance: Saved::restore(saved.stance)?,
        })
    }
}

impl Saved for Profile {
    type Schema = schema::Profile;

    fn save(&self) -> Self::Schema {
        schema::Profile {
            group: self.group.save(),
            tags: self.tags.clone(),
            color: self.color.as_ref().map(|color| SavedColor { name: color.name.clone(), rgba: color.rgba }),
            public: self.public.save(),
            args: self.args.save(),
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(Self {
            group: Saved::restore(saved.group)?,
            tags: saved.tags,
            color: saved.color.map(|color| Color { name: color.name, rgba: color.rgba }),
            public: Saved::restore(saved.public)?,
            args: Saved::restore(saved.args)?,
        })
    }
}

impl Saved for DoorState {
    type Schema = schema::Door;

    fn save(&self) -> Self::Schema {
        schema::Door { angle: self.angle, goal: self.goal, locked: self.locked, held: self.seconds_held_up }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(Self { angle: saved.angle, goal: saved.goal, locked: saved.locked, seconds_held_up: saved.held })
    }
}

impl Saved for Deposits {
    type Schema = BTreeMap<schema::DepositSite, schema::Deposit>;

    fn save(&self) -> Self::Schema {
        let mut saved = BTreeMap::new();
        for (site, deposit) in &self.0 {
            let site = match site {
                DepositSite::Mark(node, key) => schema::DepositSite::Mark(node.save(), key.clone()),
                DepositSite::Edge(from, to) => schema::DepositSite::Edge(from.save(), to.save()),
            };
            saved.insert(site, schema::Deposit(deposit.amount, deposit.tick));
        }
        saved
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        let mut deposits = Self::default();
        for (site, schema::Deposit(amount, tick)) in saved {
            let site = match site {
                schema::DepositSite::Mark(node, key) => DepositSite::Mark(Saved::restore(node)?, key),
                schema::DepositSite::Edge(from, to) => DepositSite::Edge(Saved::restore(from)?, Saved::restore(to)?),
            };
            deposits.0.insert(site, Deposit { amount, tick });
        }
        Ok(deposits)
    }
}
