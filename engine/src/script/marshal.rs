//! Plain data into Lua and back.

use smallvec::SmallVec;

use super::stack::{Native, Stack, Type};
use crate::base::{AgentId, DoorId, Handle, Name, NodeId, PlaceId, Table, Value, WallId};

/// Values in one stored table, counting those in the tables inside it.
const LARGEST: usize = 100_000;
const DEEPEST: usize = 32;
/// Bytes in one stored string.
const LONGEST: usize = 1 << 16;
/// Bytes in all the strings of one stored table.
const WORDIEST: usize = 4 << 20;

/// Handles are light userdata with these tags. They cost no allocation, compare by value, and as keys they
/// iterate in the same order in every process.
pub mod tag {
    pub const AGENT: i32 = 1;
    pub const WALL: i32 = 2;
    pub const DOOR: i32 = 3;
    pub const PLACE: i32 = 4;
    pub const DRIVE: i32 = 5;
    pub const WORLD: i32 = 6;
    pub const NODE: i32 = 7;
}

/// Something that is not plain data, and the way to it.
pub struct Unstorable {
    what: &'static str,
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
        let path: String = self.keys.iter().rev().take(6).map(step).collect();
        format!(
            "`{root}{path}` {}; only booleans, numbers, strings, vectors, handles and tables of those can be kept or sent",
            self.what
        )
    }

    /// The name most likely to be on the line that stored it.
    pub fn clue(&self) -> Option<String> {
        self.keys.iter().find_map(|key| key.as_text().map(Name::to_string))
    }
}

fn refuse<T>(what: &'static str) -> Result<T, Unstorable> {
    Err(Unstorable { what, keys: Vec::new() })
}

impl Stack<'_> {
    #[inline]
    pub fn push(self, value: &Value, frozen: bool) {
        match value {
            Value::Nil => self.push_nil(),
            Value::Bool(value) => self.push_bool(*value),
            Value::Number(number) => self.push_number(*number),
            Value::Text(text) => self.push_text(text.as_str()),
            Value::Vector(vector) => self.push_vector(*vector),
            Value::Handle(handle) => self.push_handle_of(*handle),
            Value::Table(table) => self.push_entries(table, 0, frozen),
        }
    }

    #[inline(always)]
    pub fn push_handle_of(self, handle: Handle) {
        match handle {
            Handle::Agent(id) => self.push_handle(tag::AGENT, id.0 as usize),
            Handle::Wall(id) => self.push_handle(tag::WALL, id.index()),
            Handle::Door(id) => self.push_handle(tag::DOOR, id.index()),
            Handle::Place(id) => self.push_handle(tag::PLACE, id.index()),
            Handle::Drive(id, serial) => {
                self.push_handle(tag::DRIVE, (u64::from(id.0) << 32 | u64::from(serial)) as usize)
            }
            Handle::Node(NodeId(x, y)) => {
                self.push_handle(tag::NODE, (u64::from(x as u32) << 32 | u64::from(y as u32)) as usize)
            }
        }
    }

    /// Builds a table in key order, with `spare` room for more fields, so that it iterates alike in every VM.
    pub fn push_entries(self, table: &Table, spare: usize, frozen: bool) {
        let entries = table.entries();
        let listed = entries.iter().zip(1..).take_while(|((key, _), n)| *key == Value::Number(f64::from(*n))).count();
        self.reserve(4);
        self.push_table(listed, entries.len() - listed + spare);
        for (index, (key, value)) in entries.iter().enumerate() {
            if index < listed {
                self.push(value, frozen);
                self.set_item(index + 1);
            } else {
                self.push(key, frozen);
                self.push(value, frozen);
                self.set_pair();
            }
        }
        if frozen {
            self.freeze(-1);
        }
    }

    #[inline]
    pub fn handle_at(self, at: i32) -> Option<Handle> {
        let (tag, bits) = self.handle(at)?;
        Some(match tag {
            tag::AGENT => Handle::Agent(AgentId(bits as u32)),
            tag::WALL => Handle::Wall(WallId::at(bits)),
            tag::DOOR => Handle::Door(DoorId::at(bits)),
            tag::PLACE => Handle::Place(PlaceId::at(bits)),
            tag::DRIVE => Handle::Drive(AgentId((bits as u64 >> 32) as u32), bits as u32),
            tag::NODE => Handle::Node(NodeId((bits as u64 >> 32) as i32, bits as i32)),
            _ => return None,
        })
    }

    /// Anything but a table.
    #[inline]
    pub fn scalar(self, at: i32) -> Result<Value, Unstorable> {
        Ok(match self.type_of(at) {
            Type::Nil => Value::Nil,
            Type::Bool => Value::Bool(self.truth(at)),
            // NaNs come with different bits on different CPUs.
            Type::Number => Value::Number(self.number(at).filter(|number| !number.is_nan()).unwrap_or(f64::NAN)),
            Type::Vector => Value::Vector(
                self.vector(at).unwrap_or_default().map(|part| if part.is_nan() { f32::NAN } else { part }),
            ),
            Type::Text => match self.bytes(at).map(str::from_utf8) {
                Some(Ok(text)) if text.len() <= LONGEST => Value::text(text),
                Some(Ok(_)) => return refuse("is a string of more than 65,536 bytes"),
                _ => return refuse("is a string that is not valid UTF-8"),
            },
            Type::Handle => {
                return self
                    .handle_at(at)
                    .map_or_else(|| refuse("is `world`, which is always there"), |handle| Ok(Value::Handle(handle)));
            }
            Type::Function => return refuse("is a function"),
            Type::Table | Type::Other => return refuse("has a table as a key"),
        })
    }
}

struct Reader<'n, 'a, 'c> {
    native: &'n Native<'a, 'c>,
    ancestors: SmallVec<[usize; 8]>,
    count: usize,
    /// In its strings.
    bytes: usize,
}

impl Native<'_, '_> {
    /// Copies the value at the absolute position `at` out of Lua.
    #[inline]
    pub fn read(&self, at: i32) -> Result<Value, Unstorable> {
        if self.stack.type_of(at) == Type::Table {
            return self.read_back(at, None, &Table::EMPTY);
        }
        let long = self.stack.bytes(at).map_or(0, <[u8]>::len);
        if long > 64 {
            let _ = self.stack.burn(long / 16);
            self.stack.hand_over(long);
        }
        self.stack.scalar(at)
    }

    /// Copies the table at `at`, leaving out one of its fields, and sharing whatever is as it was `before`.
    pub fn read_back(&self, at: i32, field: Option<&str>, before: &Table) -> Result<Value, Unstorable> {
        let mut reader = Reader { native: self, ancestors: SmallVec::new(), count: 0, bytes: 0 };
        let value = reader.table(at, field, before);
        // Running dry is noticed at the next interrupt, or when the call returns.
        let _ = self.stack.burn(reader.count + reader.bytes / 16);
        self.stack.hand_over(reader.count * size_of::<(Value, Value)>() + reader.bytes);
        value
    }
}

impl Reader<'_, '_, '_> {
    fn table(&mut self, at: i32, skipped: Option<&str>, before: &Table) -> Result<Value, Unstorable> {
        let (stack, registry) = (self.native.stack, &self.native.registry);
        let identity = stack.identity(at);
        if let Some(name) = registry.definition_names.get(&identity) {
            return Ok(Value::Text(name.clone()));
        } else if self.ancestors.contains(&identity) {
            return refuse("leads back to a table that holds it");
        } else if self.ancestors.len() >= DEEPEST {
            return refuse("is nested more than 32 tables deep");
        }
        stack.reserve(4);
        if skipped.is_none() && stack.push_metatable(at) {
            let of_self = registry.self_metatables.contains(&stack.identity(-1));
            stack.pop(1);
            if !of_self {
                return refuse("has a metatable, which would be lost");
            }
        }
        self.ancestors.push(identity);
        let (top, mut cursor, mut entries) = (stack.top(), 0, SmallVec::<[_; 8]>::new());
        while stack.next_pair(at, &mut cursor) {
            if skipped.is_none_or(|field| stack.bytes(top + 1) != Some(field.as_bytes())) {
                self.count += 1;
                self.bytes += [top + 1, top + 2].map(|at| stack.bytes(at).map_or(0, <[u8]>::len)).iter().sum::<usize>();
                let key = stack.scalar(top + 1).map_err(|bad| {
                    if bad.what == "is a function" {
                        Unstorable { what: "has a function as a key", ..bad }
                    } else {
                        bad
                    }
                })?;
                let value = match stack.type_of(top + 2) {
                    _ if self.count > LARGEST => {
                        return refuse("holds more than 100,000 values; drop old entries as you add new ones");
                    }
                    _ if self.bytes > WORDIEST => {
                        return refuse("holds more than 4 MB of strings; drop old entries as you add new ones");
                    }
                    Type::Table => self.table(top + 2, None, before.inner(&key)),
                    _ => stack.scalar(top + 2),
                };
                match value {
                    Ok(value) => entries.push((key, value)),
                    Err(mut bad) => {
                        bad.keys.push(key);
                        return Err(bad);
                    }
                }
            }
            stack.set_top(top);
        }
        self.ancestors.pop();
        Ok(Value::Table(Table::taking(&mut entries, before)))
    }
}
