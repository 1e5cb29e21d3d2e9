//! Reading a binding's arguments, and saying what was expected when they are wrong.

use glam::Vec2;

use crate::base::{AgentId, GroupId, Name, Value, suggest};
use crate::script::native::Native;
use crate::script::stack::Type;
use crate::world::describe;

/// No number that places or moves anything is larger, which keeps sums and squares of them finite.
const LARGEST_NUMBER: f64 = 1e9;

/// A value that is nil or a usable number. Errors call it `name`.
#[inline]
pub fn optional_number(value: &Value, name: &str) -> Result<Option<f32>, String> {
    match value {
        Value::Nil => Ok(None),
        Value::Number(number) if number.is_nan() => Err(format!("`{name}` is NaN; look for 0 / 0")),
        Value::Number(number) => Ok(Some(number.clamp(-LARGEST_NUMBER, LARGEST_NUMBER) as f32)),
        other => Err(format!("`{name}` must be a number, not {}", other.kind())),
    }
}

/// A value that is nil or a number that is not negative.
#[inline]
pub fn optional_amount(value: &Value, name: &str) -> Result<Option<f32>, String> {
    match optional_number(value, name)? {
        Some(number) if number < 0.0 => Err(format!("`{name}` must be 0 or more, not {number}")),
        number => Ok(number),
    }
}

pub fn finite(vector: Vec2) -> Result<Vec2, String> {
    if vector.abs().cmple(Vec2::splat(LARGEST_NUMBER as f32)).all() {
        return Ok(vector);
    }
    Err(format!("vec({}, {}) is not a usable vector; look for a division by zero", vector.x, vector.y))
}

// In each of these, `at` is the argument's position and `what` is how an error speaks of it.
impl Native<'_, '_> {
    /// What sort of thing an argument is.
    pub fn kind(&self, at: i32) -> &'static str {
        match self.stack.type_of(at) {
            Type::Table => "a table",
            Type::Function => "a function",
            Type::Text => "a string",
            Type::Buffer => "a buffer",
            _ => self.stack.scalar(at).map_or("`world`", |value| value.kind()),
        }
    }

    /// An argument as `print` and `tostring` show it, which a table's `__tostring` may decide.
    pub fn show(&mut self, at: i32) -> Result<String, String> {
        let stack = self.stack;
        if !stack.push_metamethod(at, "__tostring") {
            return Ok(self.display(at));
        }
        stack.push_copy(at);
        self.call(1, 1);
        let result = stack.top();
        if stack.coerced_number(result).is_none() && stack.type_of(result) != Type::Text {
            return Err(format!("`__tostring` must return a string, not {}", self.kind(result)));
        }
        let text = self.display(result);
        stack.pop(1);
        Ok(text)
    }

    /// An argument in words, without running any script.
    pub fn display(&self, at: i32) -> String {
        if let Some(text) = self.stack.text(at) {
            return text;
        }
        let top = self.stack.top();
        let value = self.read(at);
        // A table that could not be read leaves some of its entries behind.
        self.stack.set_top(top);
        match value {
            Ok(Value::Number(number)) => self.stack.spell_number(number),
            Ok(value) => describe(self.context.as_ref().map(|context| context.world()), &value),
            Err(_) => match self.stack.type_of(at) {
                Type::Table => "table".into(),
                Type::Function => "function".into(),
                Type::Buffer => "buffer".into(),
                _ => "world".into(),
            },
        }
    }

    #[inline]
    pub fn value(&self, at: i32, what: &str) -> Result<Value, String> {
        self.read(at).map_err(|bad| bad.explain(what))
    }

    #[inline]
    pub fn number(&self, at: i32, what: &str) -> Result<f64, String> {
        self.stack.number(at).ok_or_else(|| format!("{what} must be a number, not {}", self.kind(at)))
    }

    /// An argument of a function of Lua's own, which takes a string of digits for a number.
    #[inline]
    pub fn lua_number(&self, at: i32, what: &str) -> Result<f64, String> {
        self.stack.coerced_number(at).ok_or_else(|| format!("{what} must be a number, not {}", self.kind(at)))
    }

    /// An argument that may be left out, and cannot be negative.
    pub fn amount(&self, at: i32, name: &str) -> Result<Option<f32>, String> {
        optional_amount(&self.value(at, name)?, name)
    }

    #[inline]
    pub fn vector(&self, at: i32) -> Result<Vec2, String> {
        self.stack.vector(at).ok_or_else(|| self.mismatch(at, "a vector"))
    }

    pub fn name(&self, at: i32, what: &str) -> Result<Name, String> {
        match self.stack.scalar(at) {
            Ok(Value::Text(name)) => Ok(name),
            _ => Err(format!("{what} must be given by name, in quotes, not as {}", self.kind(at))),
        }
    }

    pub fn optional_name(&self, at: i32, what: &str) -> Result<Option<Name>, String> {
        if self.stack.is_nil(at) { Ok(None) } else { self.name(at, what).map(Some) }
    }

    #[inline]
    pub fn agent(&self, at: i32) -> Result<AgentId, String> {
        let expected = "an agent, such as `agent:nearest` or `world:agents` gives";
        self.stack.agent_at(at).ok_or_else(|| self.mismatch(at, expected))
    }

    /// The group that an argument names.
    pub fn group(&mut self, at: i32) -> Result<GroupId, String> {
        let name = self.name(at, "a group")?;
        let world = self.world()?;
        world.group_named(&name).ok_or_else(|| {
            let known = world.groups.iter().map(|group| &group.name);
            let advice = suggest(&name, known, "add it to the scenario, with `count = 0` if it starts empty");
            format!("there is no group `{name}`; {advice}")
        })
    }

    #[cold]
    fn mismatch(&self, at: i32, expected: &str) -> String {
        format!("expected {expected}, not {}", self.kind(at))
    }
}
