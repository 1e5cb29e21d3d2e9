//! Copying values out of Lua, as plain data.

use smallvec::SmallVec;

use super::native::Native;
use super::stack::{Stack, Type};
use crate::base::{Name, Table, Value};

/// The values in one stored table, counting those in the tables inside it.
const MOST_VALUES: usize = 100_000;
const DEEPEST_NESTING: usize = 32;
const MOST_BYTES_IN_A_STRING: usize = 1 << 16;
/// The bytes in all the strings of one stored table.
const MOST_STRING_BYTES: usize = 4 << 20;
/// A lone string that is no longer than this is copied free of charge.
const FREE_STRING_BYTES: usize = 64;
const STRING_BYTES_PER_FUEL: usize = 16;
/// The keys of a path that a message shows.
const KEYS_SHOWN: usize = 6;

/// Why a value is not plain data.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flaw {
    Function,
    Buffer,
    FunctionAsKey,
    TableAsKey,
    World,
    LongString,
    NotUtf8,
    Metatable,
    Cycle,
    TooDeep,
    TooManyValues,
    TooManyStringBytes,
}

impl Flaw {
    fn words(self) -> &'static str {
        match self {
            Self::Function => "is a function",
            Self::Buffer => "is or holds a buffer",
            Self::FunctionAsKey => "has a function as a key",
            Self::TableAsKey => "has a table as a key",
            Self::World => "is `world`, which is always there",
            Self::LongString => "is a string of more than 65,536 bytes",
            Self::NotUtf8 => "is a string that is not valid UTF-8",
            Self::Metatable => "has a metatable, which would be lost",
            Self::Cycle => "leads back to a table that holds it",
            Self::TooDeep => "is nested more than 32 tables deep",
            Self::TooManyValues => "holds more than 100,000 values; drop old entries as you add new ones",
            Self::TooManyStringBytes => "holds more than 4 MB of strings; drop old entries as you add new ones",
        }
    }
}

/// Something that is not plain data, and the way to it.
pub struct Unstorable {
    flaw: Flaw,
    /// Innermost first.
    keys: Vec<Value>,
}

impl Unstorable {
    /// `root` names the value that was being read.
    pub fn explain(&self, root: &str) -> String {
        let step = |key: &Value| match key {
            Value::Text(name) => format!(".{name}"),
            Value::Number(number) => format!("[{number}]"),
            _ => "[...]".into(),
        };
        let path: String = self.keys.iter().rev().take(KEYS_SHOWN).map(step).collect();
        if self.flaw == Flaw::Function && self.keys.first().and_then(Value::as_text).is_some_and(|key| key == "run") {
            return format!(
                "`{root}{path}` is a function, which cannot be kept or given as an argument; to compute a call, put \
                 `behavior {{ run = function(self, agent) ... end }}` in a local, and give that"
            );
        }
        format!(
            "`{root}{path}` {}; only booleans, numbers, strings, vectors, handles and tables of those can be kept or sent",
            self.flaw.words()
        )
    }

    /// The field that is most likely to be named on the line that stored it.
    pub fn innermost_field(&self) -> Option<Name> {
        self.keys.iter().find_map(|key| key.as_text().cloned())
    }
}

fn refuse<T>(flaw: Flaw) -> Result<T, Unstorable> {
    Err(Unstorable { flaw, keys: Vec::new() })
}

fn text_value(bytes: &[u8]) -> Result<Value, Unstorable> {
    match str::from_utf8(bytes) {
        Ok(text) if text.len() <= MOST_BYTES_IN_A_STRING => Ok(Value::text(text)),
        Ok(_) => refuse(Flaw::LongString),
        Err(_) => refuse(Flaw::NotUtf8),
    }
}

impl Stack<'_> {
    /// Copies anything but a table. NaNs come with different bits on different CPUs, so every one is made the same.
    #[inline]
    pub fn scalar(self, at: i32) -> Result<Value, Unstorable> {
        match self.type_of(at) {
            Type::Nil => Ok(Value::Nil),
            Type::Bool => Ok(Value::Bool(self.truth(at))),
            Type::Number => Ok(Value::Number(self.number(at).filter(|number| !number.is_nan()).unwrap_or(f64::NAN))),
            Type::Vector => {
                let vector = self.vector(at).unwrap_or_default();
                Ok(Value::Vector(vector.map(|part| if part.is_nan() { f32::NAN } else { part })))
            }
            Type::Text => self.with_bytes(at, text_value).expect("it is a string"),
            Type::Handle => match self.handle_at(at) {
                Some(handle) => Ok(Value::Handle(handle)),
                None => refuse(Flaw::World),
            },
            Type::Function => refuse(Flaw::Function),
            Type::Buffer => refuse(Flaw::Buffer),
            Type::Table | Type::Other => refuse(Flaw::TableAsKey),
        }
    }
}

impl Native<'_, '_> {
    /// Copies a value. Its position must be counted from the bottom.
    #[inline]
    pub fn read(&self, at: i32) -> Result<Value, Unstorable> {
        let stack = self.stack;
        match stack.type_of(at) {
            Type::Table => return self.read_back(at, None, &Table::EMPTY),
            Type::Text => {
                let bytes = stack.text_length(at);
                if bytes > FREE_STRING_BYTES {
                    stack.burn_on_credit(bytes / STRING_BYTES_PER_FUEL);
                    stack.hand_over(bytes);
                }
            }
            _ => {}
        }
        stack.scalar(at)
    }

    /// Copies the table at `at`, leaving out one of its fields, and sharing whatever is as it was `before`.
    pub fn read_back(&self, at: i32, skipped_field: Option<&str>, before: &Table) -> Result<Value, Unstorable> {
        let mut reader = TableReader { native: self, ancestors: SmallVec::new(), values: 0, string_bytes: 0 };
        let value = reader.table(at, skipped_field, before);
        self.stack.burn_on_credit(reader.values + reader.string_bytes / STRING_BYTES_PER_FUEL);
        self.stack.hand_over(reader.values * size_of::<(Value, Value)>() + reader.string_bytes);
        value
    }
}

/// Copies one table, with all the tables inside it.
struct TableReader<'n, 'a, 'c> {
    native: &'n Native<'a, 'c>,
    /// The identities of the tables that are being copied, outermost first.
    ancestors: SmallVec<[usize; 8]>,
    values: usize,
    string_bytes: usize,
}

impl TableReader<'_, '_, '_> {
    fn table(&mut self, at: i32, skipped_field: Option<&str>, before: &Table) -> Result<Value, Unstorable> {
        let stack = self.native.stack;
        let identity = stack.identity(at);
        if let Some(name) = self.native.registry.definition_names.get(&identity) {
            return Ok(Value::Text(name.clone()));
        }
        if self.ancestors.contains(&identity) {
            return refuse(Flaw::Cycle);
        }
        if self.ancestors.len() >= DEEPEST_NESTING {
            return refuse(Flaw::TooDeep);
        }
        // Only `self` has a field to skip, and its metatable is made afresh for each call.
        if skipped_field.is_none() && self.has_own_metatable(at) {
            return refuse(Flaw::Metatable);
        }

        self.ancestors.push(identity);
        let top = stack.top();
        let key_at = top + 1;
        let mut entries = SmallVec::<[_; 8]>::new();
        let mut cursor = 0;
        while stack.next_pair(at, &mut cursor) {
            if !skipped_field.is_some_and(|field| stack.is_text(key_at, field)) {
                entries.push(self.entry(key_at, before)?);
            }
            stack.set_top(top);
        }
        self.ancestors.pop();
        Ok(Value::Table(Table::taking(&mut entries, before)))
    }

    /// Whether the table has a metatable that a script gave it.
    fn has_own_metatable(&self, at: i32) -> bool {
        let stack = self.native.stack;
        if !stack.push_metatable(at) {
            return false;
        }
        let metatable = stack.identity(-1);
        stack.pop(1);
        !self.native.registry.param_metatable_identities.contains(&metatable)
    }

    /// The key at `key_at` and the value above it.
    #[inline(always)]
    fn entry(&mut self, key_at: i32, before: &Table) -> Result<(Value, Value), Unstorable> {
        let stack = self.native.stack;
        let value_at = key_at + 1;
        self.values += 1;
        self.string_bytes += stack.text_length(key_at) + stack.text_length(value_at);
        let key = match stack.scalar(key_at) {
            Err(bad) if bad.flaw == Flaw::Function => return refuse(Flaw::FunctionAsKey),
            key => key?,
        };
        if self.values > MOST_VALUES {
            return refuse(Flaw::TooManyValues);
        }
        if self.string_bytes > MOST_STRING_BYTES {
            return refuse(Flaw::TooManyStringBytes);
        }
        let value = match stack.type_of(value_at) {
            Type::Table => self.table(value_at, None, before.inner(&key)),
            _ => stack.scalar(value_at),
        };
        match value {
            Ok(value) => Ok((key, value)),
            Err(mut bad) => {
                bad.keys.push(key);
                Err(bad)
            }
        }
    }
}
