//! Finding every agent that a part of the state refers to.
//!
//! It is a serialiser that writes nothing. So it reaches whatever a keyframe holds, and a new kind of activity or
//! drive cannot be overlooked.

use std::fmt::Error;

use serde::ser::{self, Serialize};

use crate::base::AgentId;

/// Large structs that never hold an agent, and so are not looked into.
const WITHOUT_AGENTS: [&str; 3] = ["Experience", "ExploredMap", "Visits"];

pub fn for_each_agent_in(value: &impl Serialize, visit: impl FnMut(AgentId)) {
    let mut finder = AgentFinder { visit, is_in_id: false, is_skipping: false };
    value.serialize(&mut finder).expect("state is plain data");
}

struct AgentFinder<F> {
    visit: F,
    /// Whether the next number is the inside of an `AgentId`.
    is_in_id: bool,
    /// Whether the struct in hand is one of `WITHOUT_AGENTS`.
    is_skipping: bool,
}

macro_rules! ignore {
    ($($method:ident($($argument:ty),*);)*) => {$(
        fn $method(self, $(_: $argument),*) -> Result<(), Error> {
            Ok(())
        }
    )*};
}

macro_rules! open {
    ($($method:ident($($argument:ty),*);)*) => {$(
        fn $method(self, $(_: $argument),*) -> Result<Self, Error> {
            Ok(self)
        }
    )*};
}

impl<F: FnMut(AgentId)> ser::Serializer for &mut AgentFinder<F> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    ignore! {
        serialize_bool(bool);
        serialize_i8(i8);
        serialize_i16(i16);
        serialize_i32(i32);
        serialize_i64(i64);
        serialize_u8(u8);
        serialize_u16(u16);
        serialize_u64(u64);
        serialize_f32(f32);
        serialize_f64(f64);
        serialize_char(char);
        serialize_str(&str);
        serialize_bytes(&[u8]);
        serialize_none();
        serialize_unit();
        serialize_unit_struct(&'static str);
        serialize_unit_variant(&'static str, u32, &'static str);
    }

    open! {
        serialize_seq(Option<usize>);
        serialize_tuple(usize);
        serialize_tuple_struct(&'static str, usize);
        serialize_tuple_variant(&'static str, u32, &'static str, usize);
        serialize_map(Option<usize>);
        serialize_struct_variant(&'static str, u32, &'static str, usize);
    }

    fn serialize_u32(self, number: u32) -> Result<(), Error> {
        if std::mem::take(&mut self.is_in_id) {
            (self.visit)(AgentId(number));
        }
        Ok(())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: &'static str, value: &T) -> Result<(), Error> {
        self.is_in_id = name == "AgentId";
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        _: &'static str,
        value: &T,
    ) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_struct(self, name: &'static str, _: usize) -> Result<Self, Error> {
        self.is_skipping = WITHOUT_AGENTS.contains(&name);
        Ok(self)
    }
}

macro_rules! look_into {
    ($($compound:ident { $($method:ident($($name:ty)?)),* })*) => {$(
        impl<F: FnMut(AgentId)> ser::$compound for &mut AgentFinder<F> {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $(_: $name,)? value: &T) -> Result<(), Error> {
                if self.is_skipping { Ok(()) } else { value.serialize(&mut **self) }
            })*

            fn end(self) -> Result<(), Error> {
                self.is_skipping = false;
                Ok(())
            }
        }
    )*};
}

look_into! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key(), serialize_value() }
    SerializeStruct { serialize_field(&'static str) }
    SerializeStructVariant { serialize_field(&'static str) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{GroupId, Handle, Table, Value};
    use crate::learning::Experience;
    use crate::world::{Message, Selector};

    #[test]
    fn finds_agents_in_keys_values_and_fields_and_takes_no_other_number_for_one() {
        let handle = |handle| Value::Handle(handle);
        let table = Table::new(vec![(handle(Handle::Agent(AgentId(1))), handle(Handle::Drive(AgentId(2), 7)))]);
        let message = Message { name: "hello".into(), data: Value::Table(table), sender: Some(AgentId(3)) };
        let stored = (GroupId(8), message, Experience::default(), Selector::One(AgentId(4)), 9u32);
        let mut found = Vec::new();
        for_each_agent_in(&stored, |agent| found.push(agent.0));
        assert_eq!(found, [1, 2, 3, 4]);
    }
}
