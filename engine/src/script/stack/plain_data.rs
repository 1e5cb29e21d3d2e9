//! Pushing whole values. These fill tables that they have just made, so no item needs a check.

use std::ffi::c_int;

use mlua::ffi;

use super::positions::Stack;
use crate::base::{Table, Value};

impl Stack<'_> {
    /// Pushes exactly one value. If it is `frozen`, no table in it can be changed.
    #[inline]
    pub fn push(self, value: &Value, frozen: bool) {
        match value {
            Value::Nil => self.push_nil(),
            Value::Bool(value) => self.push_bool(*value),
            Value::Number(number) => self.push_number(*number),
            Value::Text(text) => self.push_text(text.as_str()),
            Value::Vector(vector) => self.push_vector(*vector),
            Value::Handle(handle) => self.push_handle(*handle),
            Value::Table(table) => self.push_entries(table, 0, frozen),
        }
    }

    /// Builds a table in key order, with `spare` room for more fields, so that it iterates alike in every VM.
    pub fn push_entries(self, table: &Table, spare: usize, frozen: bool) {
        let entries = table.entries();
        let listed = entries.iter().zip(1..).take_while(|((key, _), n)| *key == Value::Number(f64::from(*n))).count();
        let (items, fields) = entries.split_at(listed);
        self.push_table(listed, fields.len() + spare);
        for (index, (_, value)) in items.iter().enumerate() {
            self.push(value, frozen);
            // SAFETY: one value has been pushed above the new table.
            unsafe { ffi::lua_rawseti_(self.state, -2, (index + 1) as c_int) }
        }
        for (key, value) in fields {
            self.push(key, frozen);
            self.push(value, frozen);
            // SAFETY: two values have been pushed above the new table. Luau raises an error if the key is nil or NaN.
            unsafe { ffi::lua_rawset(self.state, -3) }
        }
        if frozen {
            // SAFETY: the new table is on top.
            unsafe { ffi::lua_setreadonly(self.state, -1, 1) }
        }
    }
}
