//! What the rules have done to the level, and who is on a link.

use std::collections::BTreeMap;

use super::saved::{Damage, Saved};
use crate::base::{AgentId, Color, FloorId, Location};
use crate::geometry::Shape;
use crate::sim::save::schema::ground as schema;
use crate::sim::save::schema::values::Color as SavedColor;
use crate::world::{
    Addition, Attributes, Barrier, Crossing, Fixture, FixtureId, Going, LevelChanges, Medium, Passage, PlaceSlot, Role,
    Seating,
};

impl Saved for FloorId {
    type Schema = u32;

    fn save(&self) -> u32 {
        self.0.into()
    }

    fn restore(saved: u32) -> Result<Self, Damage> {
        u8::try_from(saved).map(Self).map_err(|_| Damage("something is on no floor"))
    }
}

impl Saved for Location {
    type Schema = schema::Location;

    fn save(&self) -> Self::Schema {
        schema::Location { position: self.position.save(), floor: self.floor.save() }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(Self { position: saved.position.into(), floor: Saved::restore(saved.floor)? })
    }
}

impl Saved for FixtureId {
    type Schema = schema::FixtureId;

    fn save(&self) -> Self::Schema {
        match self {
            Self::Wall(id) => schema::FixtureId::Wall(id.save()),
            Self::Door(id) => schema::FixtureId::Door(id.save()),
            Self::Place(id) => schema::FixtureId::Place(id.save()),
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(match saved {
            schema::FixtureId::Wall(id) => Self::Wall(Saved::restore(id)?),
            schema::FixtureId::Door(id) => Self::Door(Saved::restore(id)?),
            schema::FixtureId::Place(id) => Self::Place(Saved::restore(id)?),
        })
    }
}

impl Saved for Shape {
    type Schema = schema::Shape;

    fn save(&self) -> Self::Schema {
        match self {
            Self::Point(point) => schema::Shape::Point(point.save()),
            Self::Circle(centre, radius) => schema::Shape::Circle { centre: centre.save(), radius: *radius },
            Self::Area(contours) => schema::Shape::Area(contours.save()),
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(match saved {
            schema::Shape::Point(point) => Self::Point(point.into()),
            schema::Shape::Circle { centre, radius } => Self::Circle(centre.into(), radius),
            schema::Shape::Area(contours) => Self::Area(Saved::restore(contours)?),
        })
    }
}

impl Saved for Seating {
    type Schema = schema::Seating;

    fn save(&self) -> Self::Schema {
        let save_slot = |slot: &PlaceSlot| schema::Slot { position: slot.position.save(), heading: slot.heading };
        let slots = self.slots.iter().map(save_slot).collect();
        schema::Seating { slots, capacity: self.capacity, queue: self.queue.save() }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        let restore_slot = |slot: schema::Slot| PlaceSlot { position: slot.position.into(), heading: slot.heading };
        let slots = saved.slots.into_iter().map(restore_slot).collect();
        Ok(Self { slots, capacity: saved.capacity, queue: Saved::restore(saved.queue)? })
    }
}

impl Saved for Passage {
    type Schema = schema::Passage;

    fn save(&self) -> Self::Schema {
        schema::Passage { link: self.link.save(), is_backward: self.is_backward }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(Self { link: Saved::restore(saved.link)?, is_backward: saved.is_backward })
    }
}

impl Saved for BTreeMap<AgentId, Crossing> {
    type Schema = Vec<schema::Crossing>;

    fn save(&self) -> Self::Schema {
        let save_one = |(agent, &Crossing { passage, since, until }): (&AgentId, _)| schema::Crossing {
            agent: agent.save(),
            passage: passage.save(),
            since,
            until,
        };
        self.iter().map(save_one).collect()
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        let restore_one = |schema::Crossing { agent, passage, since, until }| {
            Ok((AgentId::restore(agent)?, Crossing { passage: Saved::restore(passage)?, since, until }))
        };
        saved.into_iter().map(restore_one).collect()
    }
}

impl Saved for LevelChanges {
    type Schema = schema::LevelChanges;

    fn save(&self) -> Self::Schema {
        let Self { added, additions, moved, removed, publics, disabled_links } = self;
        schema::LevelChanges {
            added: added.iter().map(|(id, addition)| save_addition(*id, addition)).collect(),
            additions: *additions,
            moved: moved.iter().map(|(id, to)| (id.save(), to.save())).collect(),
            removed: removed.iter().map(Saved::save).collect(),
            publics: publics.iter().map(|(id, public)| (id.save(), public.save())).collect(),
            disabled_links: disabled_links.iter().map(Saved::save).collect(),
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(Self {
            added: saved.added.into_iter().map(restore_addition).collect::<Result<_, _>>()?,
            additions: saved.additions,
            moved: restore_by_fixture(saved.moved)?,
            removed: saved.removed.into_iter().map(Saved::restore).collect::<Result<_, _>>()?,
            publics: restore_by_fixture(saved.publics)?,
            disabled_links: saved.disabled_links.into_iter().map(Saved::restore).collect::<Result<_, _>>()?,
        })
    }
}

fn restore_by_fixture<T: Saved>(saved: Vec<(schema::FixtureId, T::Schema)>) -> Result<BTreeMap<FixtureId, T>, Damage> {
    saved.into_iter().map(|(id, value)| Ok((FixtureId::restore(id)?, T::restore(value)?))).collect()
}

fn save_addition(id: FixtureId, Addition { fixture, until }: &Addition) -> schema::Addition {
    let Attributes { color, tags, public } = &fixture.attributes;
    schema::Addition {
        id: id.save(),
        name: fixture.name.clone(),
        color: SavedColor { name: color.name.clone(), rgba: color.rgba },
        tags: tags.clone(),
        public: public.save(),
        shape: fixture.shape.save(),
        location: fixture.location().save(),
        blocks: fixture.barrier.blocks.iter().map(|medium| medium.word().into()).collect(),
        height: fixture.barrier.height,
        cost: fixture.going.cost,
        speed: fixture.going.speed,
        is_search_region: fixture.role == Role::SearchRegion,
        seating: fixture.seating.save(),
        present: fixture.present,
        until: *until,
    }
}

fn restore_addition(saved: schema::Addition) -> Result<(FixtureId, Addition), Damage> {
    let (schema::FixtureId::Wall(number) | schema::FixtureId::Place(number) | schema::FixtureId::Door(number)) =
        saved.id;
    let Location { position, floor } = Saved::restore(saved.location)?;
    let blocks = saved.blocks.iter().map(|word| Medium::named(word)).collect::<Result<_, _>>();
    let color = Color { name: saved.color.name, rgba: saved.color.rgba };
    let fixture = Fixture {
        name: saved.name,
        attributes: Attributes { color, tags: saved.tags, public: Saved::restore(saved.public)? },
        shape: Saved::restore(saved.shape)?,
        position,
        floor,
        barrier: Barrier {
            blocks: blocks.map_err(|_| Damage("a wall blocks something unknown"))?,
            height: saved.height,
        },
        going: Going { cost: saved.cost, speed: saved.speed, layer: number },
        role: if saved.is_search_region { Role::SearchRegion } else { Role::Ordinary },
        seating: Saved::restore(saved.seating)?,
        present: saved.present,
    };
    Ok((Saved::restore(saved.id)?, Addition { fixture, until: saved.until }))
}
