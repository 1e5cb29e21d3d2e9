//! Items.

use super::saved::{Damage, Saved};
use crate::base::ItemId;
use crate::sim::save::schema::items as schema;
use crate::world::{Flight, Item, ItemState, Items};

impl Saved for Items {
    type Schema = schema::Items;

    fn save(&self) -> Self::Schema {
        let loose = self.present().filter(|(_, item)| item.holder().is_none()).map(|(id, _)| id);
        let ids = loose.chain(self.carried.values().flatten().copied()).chain(self.removed.iter().copied());
        let save_item = |id: ItemId| {
            let Item { kind, at, state, public } = self.get(id);
            schema::Item {
                id: id.save(),
                kind: kind.clone(),
                at: at.save(),
                state: state.save(),
                public: public.save(),
            }
        };
        schema::Items { all: ids.map(save_item).collect(), spawned: self.spawned }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        let mut items = Self { spawned: saved.spawned, ..Self::default() };
        for schema::Item { id, kind, at, state, public } in saved.all {
            let at = Saved::restore(at)?;
            let item = Item { kind, at, state: ItemState::Lying, public: Saved::restore(public)? };
            if id >= saved.spawned || items.all.insert(ItemId(id), item).is_some() {
                return Err(Damage("its items are misnumbered"));
            }
            items.put(ItemId(id), at, Saved::restore(state)?);
        }
        Ok(items)
    }
}

impl Saved for ItemState {
    type Schema = schema::ItemState;

    fn save(&self) -> Self::Schema {
        match *self {
            Self::Lying => schema::ItemState::Lying,
            Self::Carried(holder) => schema::ItemState::Carried(holder.save()),
            Self::Flying(flight) => schema::ItemState::Flying(flight.save()),
            Self::Removed => schema::ItemState::Removed,
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(match saved {
            schema::ItemState::Lying => Self::Lying,
            schema::ItemState::Carried(holder) => Self::Carried(Saved::restore(holder)?),
            schema::ItemState::Flying(flight) => Self::Flying(Saved::restore(flight)?),
            schema::ItemState::Removed => Self::Removed,
        })
    }
}

impl Saved for Flight {
    type Schema = schema::Flight;

    fn save(&self) -> Self::Schema {
        let Self { thrower, from, to, from_height, to_height, arc, speed, flown } = *self;
        let thrower = thrower.save();
        schema::Flight { thrower, from: from.save(), to: to.save(), from_height, to_height, arc, speed, flown }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        let schema::Flight { thrower, from, to, from_height, to_height, arc, speed, flown } = saved;
        let thrower = Saved::restore(thrower)?;
        let flight = Self { thrower, from: from.into(), to: to.into(), from_height, to_height, arc, speed, flown };
        let is_usable = flight.length().is_finite() && (0.0..=flight.length()).contains(&flown);
        if is_usable { Ok(flight) } else { Err(Damage("an item is beyond the end of its flight")) }
    }
}
