//! A definition's table, copied out of Lua with its functions numbered.

use super::native::Native;
use super::registry::Function;
use super::stack::{Ref, Type};
use crate::base::{Span, Table, Value};
use crate::mind::{Callback, Library};

const DEEPEST: usize = 40;
const FUEL_PER_ENTRY: usize = 10;

#[derive(Debug)]
pub enum Spec {
    Scalar(Value),
    Function(Callback),
    /// In key order.
    Table(Vec<SpecEntry>),
}

#[derive(Debug)]
pub struct SpecEntry {
    pub key: Value,
    pub spec: Spec,
}

impl Spec {
    /// Reads a definition's table. Its functions are numbered in key order, so every VM numbers them alike.
    pub fn read(native: &mut Native, table: Ref, library: &mut Library, span: &Span) -> Result<Self, String> {
        native.stack.push_ref(table);
        SpecReader { library, span }.table(native, 0)
    }

    pub fn get(&self, field: &str) -> Option<&Self> {
        let Self::Table(entries) = self else { return None };
        let entry = entries.iter().find(|entry| entry.key.as_text().is_some_and(|key| key == field))?;
        Some(&entry.spec)
    }

    /// `None` if there is a function anywhere in it.
    pub fn plain(&self) -> Option<Value> {
        match self {
            Self::Scalar(value) => Some(value.clone()),
            Self::Function(_) => None,
            Self::Table(entries) => {
                let entries = entries.iter().map(|entry| Some((entry.key.clone(), entry.spec.plain()?)));
                Some(Value::Table(Table::new(entries.collect::<Option<_>>()?)))
            }
        }
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Self::Scalar(value) => value.kind(),
            Self::Function(_) => "a function",
            Self::Table(_) => "a table",
        }
    }
}

/// Sorts a Lua table's entries as a `Table` is sorted, since the order in which Lua gives them depends on history.
pub fn in_key_order<T: Clone>(entries: &[(Value, T)]) -> Vec<(Value, T)> {
    let positions = entries.iter().enumerate().map(|(index, (key, _))| (key.clone(), Value::Number(index as f64)));
    let sorted = Table::new(positions.collect());
    let positions = sorted.entries().iter().filter_map(|(_, index)| index.as_number());
    positions.map(|index| entries[index as usize].clone()).collect()
}

struct SpecReader<'a> {
    library: &'a mut Library,
    /// The definition's line, which stands for that of a function that no script holds.
    span: &'a Span,
}

impl SpecReader<'_> {
    /// Reads the table on top of the stack.
    fn table(&mut self, native: &mut Native, depth: usize) -> Result<Spec, String> {
        if depth > DEEPEST {
            return Err("this definition holds a table that holds itself".into());
        }
        let stack = native.stack;
        let table = stack.top();
        let key_slot = table + 1;
        let mut unordered = Vec::new();
        let mut cursor = 0;
        while stack.next_pair(table, &mut cursor) {
            stack.burn(FUEL_PER_ENTRY)?;
            let key = stack.scalar(key_slot).map_err(|bad| bad.explain("this definition"))?;
            unordered.push((key, stack.keep()));
            stack.pop(1);
        }
        let mut entries = Vec::with_capacity(unordered.len());
        for (key, value) in in_key_order(&unordered) {
            entries.push(SpecEntry { key, spec: self.value(native, value, depth)? });
        }
        Ok(Spec::Table(entries))
    }

    fn value(&mut self, native: &mut Native, value: Ref, depth: usize) -> Result<Spec, String> {
        let stack = native.stack;
        stack.push_ref(value);
        let slot = stack.top();
        let spec = match stack.type_of(slot) {
            Type::Function => Spec::Function(self.number_function(native, value)),
            Type::Table => match native.registry.definition_names.get(&stack.identity(slot)) {
                Some(name) => Spec::Scalar(Value::Text(name.clone())),
                None => self.table(native, depth + 1)?,
            },
            _ => Spec::Scalar(stack.scalar(slot).map_err(|bad| bad.explain("a field of this definition"))?),
        };
        stack.pop(1);
        Ok(spec)
    }

    /// Makes a callback of the function on top of the stack, which `kept` also refers to.
    fn number_function(&mut self, native: &mut Native, kept: Ref) -> Callback {
        // A function that no script holds, such as `print`, may take any number of arguments.
        let mut function = Function { kept, arity: usize::MAX, wants_self: true };
        let mut span = self.span.clone();
        if let Some(info) = native.stack.function_info() {
            function.arity = info.arity;
            function.wants_self = info.arity > 0;
            if let Some(script) = native.registry.modules.compiled.scripts.get(info.script.as_str()) {
                function.wants_self &= script.analysis.wants_self.get(&info.line) != Some(&false);
                span = Span::new(&script.file, info.line);
            }
        }
        let callback = Callback(self.library.callbacks.len() as u32);
        self.library.callbacks.push(span);
        native.registry.functions.push(function);
        callback
    }
}
