//! Arguments that are tables of named options.

use super::arguments::{optional_amount, optional_number};
use crate::base::{Code, Table, Value, suggest};
use crate::script::native::Native;

/// The options that a call takes.
pub struct OptionTable {
    /// Its name in the LuaLS definitions.
    pub class: &'static str,
    pub keys: &'static [&'static str],
}

/// What to say of a key that is not among the `known`; `None` if it is.
pub fn unknown_option(key: &str, known: &[&str]) -> Option<String> {
    (!known.contains(&key)).then(|| format!("there is no option `{key}`; {}", suggest(key, known, "")))
}

/// The options that a script gave, all of them known.
pub struct Options(pub Table);

impl Options {
    /// Nil if it was left out.
    pub fn get(&self, key: &str) -> &Value {
        self.0.get(key).unwrap_or(&Value::Nil)
    }

    pub fn number(&self, key: &str) -> Result<Option<f32>, String> {
        optional_number(self.get(key), key)
    }

    /// A number that cannot be negative.
    pub fn amount(&self, key: &str) -> Result<Option<f32>, String> {
        optional_amount(self.get(key), key)
    }

    /// Empty if it was left out.
    pub fn table(&self, key: &str) -> Result<Table, String> {
        match self.get(key) {
            Value::Nil => Ok(Table::EMPTY),
            Value::Table(table) => Ok(table.clone()),
            other => Err(format!("`{key}` must be a table, not {}", other.kind())),
        }
    }

    pub fn flag(&self, key: &str) -> Result<Option<bool>, String> {
        match self.get(key) {
            Value::Nil => Ok(None),
            Value::Bool(flag) => Ok(Some(*flag)),
            other => Err(format!("`{key}` must be true or false, not {}", other.kind())),
        }
    }
}

impl Native<'_, '_> {
    /// An argument that may be left out, and may have only the `known` keys.
    pub fn options(&self, at: i32, known: &[&str]) -> Result<Options, String> {
        Options::checked(self.value(at, "options")?, known)
    }

    /// For a `method` that ignored this argument in the first release. One that is not options is ignored still, with a
    /// warning.
    pub fn options_or_warning(&mut self, at: i32, known: &[&str], method: &str) -> Options {
        self.options(at, known).unwrap_or_else(|complaint| {
            self.warn(Code::BadCall, format!("the options of `{method}` are ignored, since {complaint}"));
            Options(Table::EMPTY)
        })
    }
}

impl Options {
    /// Nil counts as no options.
    pub fn checked(value: Value, known: &[&str]) -> Result<Self, String> {
        let table = match value {
            Value::Nil => return Ok(Self(Table::EMPTY)),
            Value::Table(table) => table,
            other => {
                let example = known[0];
                return Err(format!(
                    "the options must be a table, such as `{{ {example} = ... }}`, not {}",
                    other.kind()
                ));
            }
        };
        for (key, _) in table.entries() {
            let Some(key) = key.as_text() else {
                return Err(format!("every option needs a name, one of: {}", known.join(", ")));
            };
            if let Some(complaint) = unknown_option(key, known) {
                return Err(complaint);
            }
        }
        Ok(Self(table))
    }
}
