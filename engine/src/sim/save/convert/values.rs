//! Plain data, and the ids in it.

use glam::Vec2;

use super::saved::{Damage, Saved};
use crate::base::{
    AgentId, DoorId, FloorId, GroupId, Handle, ItemId, LinkId, NodeId, PlaceId, Random, Table, Value, WallId,
};
use crate::sim::save::schema::values as schema;
use crate::world::{Message, Selector, Target};

macro_rules! saved_as_number {
    ($($id:ident),*) => {$(
        impl Saved for $id {
            type Schema = u32;

            fn save(&self) -> u32 {
                self.0
            }

            fn restore(saved: u32) -> Result<Self, Damage> {
                Ok(Self(saved))
            }
        }
    )*};
}

saved_as_number!(AgentId, GroupId, WallId, DoorId, PlaceId, LinkId, ItemId);

impl Saved for Vec2 {
    type Schema = schema::Vector;

    fn save(&self) -> Self::Schema {
        self.to_array()
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(saved.into())
    }
}

impl Saved for NodeId {
    type Schema = schema::NodeId;

    fn save(&self) -> Self::Schema {
        [self.0, self.1]
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(Self(saved[0], saved[1]))
    }
}

impl Saved for Value {
    type Schema = schema::Value;

    fn save(&self) -> Self::Schema {
        match self {
            Self::Nil => schema::Value::Nil,
            Self::Number(number) => schema::Value::Number(*number),
            Self::Text(text) => schema::Value::Text(text.clone()),
            Self::Bool(flag) => schema::Value::Bool(*flag),
            Self::Vector(vector) => schema::Value::Vector(vector.save()),
            Self::Handle(handle) => schema::Value::Handle(handle.save()),
            Self::Table(table) => schema::Value::Table(table.save()),
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(match saved {
            schema::Value::Nil => Self::Nil,
            schema::Value::Number(number) => Self::Number(number),
            schema::Value::Text(text) => Self::Text(text),
            schema::Value::Bool(flag) => Self::Bool(flag),
            schema::Value::Vector(vector) => Self::Vector(Saved::restore(vector)?),
            schema::Value::Handle(handle) => Self::Handle(Saved::restore(handle)?),
            schema::Value::Table(table) => Self::Table(Saved::restore(table)?),
        })
    }
}

impl Saved for Table {
    type Schema = schema::Table;

    fn save(&self) -> Self::Schema {
        let entries = self.entries().iter().map(|(key, value)| (key.save(), value.save()));
        schema::Table((!self.is_empty()).then(|| entries.collect()))
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        let mut entries = Vec::new();
        for (key, value) in saved.0.unwrap_or_default() {
            entries.push((Value::restore(key)?, Value::restore(value)?));
        }
        Ok(Self::new(entries))
    }
}

impl Saved for Handle {
    type Schema = schema::Handle;

    fn save(&self) -> Self::Schema {
        match self {
            Self::Agent(agent) => schema::Handle::Agent(agent.save()),
            Self::Wall(wall) => schema::Handle::Wall(wall.save()),
            Self::Door(door) => schema::Handle::Door(door.save()),
            Self::Place(place) => schema::Handle::Place(place.save()),
            Self::Drive(agent, serial) => schema::Handle::Drive(agent.save(), *serial),
            Self::Link(link) => schema::Handle::Link(link.save()),
            Self::Item(item) => schema::Handle::Item(item.save()),
            Self::Node(node) => schema::Handle::Node(node.save()),
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(match saved {
            schema::Handle::Agent(agent) => Self::Agent(Saved::restore(agent)?),
            schema::Handle::Wall(wall) => Self::Wall(Saved::restore(wall)?),
            schema::Handle::Door(door) => Self::Door(Saved::restore(door)?),
            schema::Handle::Place(place) => Self::Place(Saved::restore(place)?),
            schema::Handle::Drive(agent, serial) => Self::Drive(Saved::restore(agent)?, serial),
            schema::Handle::Link(link) => Self::Link(Saved::restore(link)?),
            schema::Handle::Item(item) => Self::Item(Saved::restore(item)?),
            schema::Handle::Node(node) => Self::Node(Saved::restore(node)?),
        })
    }
}

impl Saved for Target {
    type Schema = schema::Target;

    fn save(&self) -> Self::Schema {
        match self {
            Self::Point { point, floor: FloorId::GROUND } => schema::Target::Point(point.save()),
            Self::Point { point, floor } => schema::Target::PointOnFloor(point.save(), floor.save()),
            Self::Agent(agent) => schema::Target::Agent(agent.save()),
            Self::Place(place) => schema::Target::Place(place.save()),
            Self::Door(door) => schema::Target::Door(door.save()),
            Self::Wall(wall) => schema::Target::Wall(wall.save()),
            Self::Item(item) => schema::Target::Item(item.save()),
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(match saved {
            schema::Target::Point(point) => Self::Point { point: point.into(), floor: FloorId::GROUND },
            schema::Target::PointOnFloor(point, floor) => {
                Self::Point { point: point.into(), floor: Saved::restore(floor)? }
            }
            schema::Target::Agent(agent) => Self::Agent(Saved::restore(agent)?),
            schema::Target::Place(place) => Self::Place(Saved::restore(place)?),
            schema::Target::Door(door) => Self::Door(Saved::restore(door)?),
            schema::Target::Item(item) => Self::Item(Saved::restore(item)?),
            schema::Target::Wall(wall) => Self::Wall(Saved::restore(wall)?),
        })
    }
}

impl Saved for Selector {
    type Schema = schema::Selector;

    fn save(&self) -> Self::Schema {
        match self {
            Self::Anyone => schema::Selector::Anyone,
            Self::Prey => schema::Selector::Prey,
            Self::Predator => schema::Selector::Predator,
            Self::Friend => schema::Selector::Friend,
            Self::OwnGroup => schema::Selector::OwnGroup,
            Self::Group(group) => schema::Selector::Group(group.save()),
            Self::Tag(tag) => schema::Selector::Tag(tag.clone()),
            Self::One(agent) => schema::Selector::One(agent.save()),
        }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(match saved {
            schema::Selector::Anyone => Self::Anyone,
            schema::Selector::Prey => Self::Prey,
            schema::Selector::Predator => Self::Predator,
            schema::Selector::Friend => Self::Friend,
            schema::Selector::OwnGroup => Self::OwnGroup,
            schema::Selector::Group(group) => Self::Group(Saved::restore(group)?),
            schema::Selector::Tag(tag) => Self::Tag(tag),
            schema::Selector::One(agent) => Self::One(Saved::restore(agent)?),
        })
    }
}

impl Saved for Message {
    type Schema = schema::Message;

    fn save(&self) -> Self::Schema {
        schema::Message { name: self.name.clone(), data: self.data.save(), sender: self.sender.save() }
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        Ok(Self { name: saved.name, data: Saved::restore(saved.data)?, sender: Saved::restore(saved.sender)? })
    }
}

impl Saved for Random {
    type Schema = schema::Random;

    fn save(&self) -> Self::Schema {
        // The generator shows its state only to serde.
        let bytes = rmp_serde::to_vec_named(self).expect("a stream is two numbers");
        rmp_serde::from_slice(&bytes).expect("the generator has the fields of the schema")
    }

    fn restore(saved: Self::Schema) -> Result<Self, Damage> {
        let bytes = rmp_serde::to_vec_named(&saved).expect("a stream is two numbers");
        Ok(rmp_serde::from_slice(&bytes).expect("the generator has the fields of the schema"))
    }
}
