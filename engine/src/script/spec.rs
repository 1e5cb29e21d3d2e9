//! A definition's table, copied out of Lua with its functions numbered.

use super::stack::{Native, Type};
use super::vm::Function;
use crate::base::{Span, Table, Value};
use crate::mind::{Callback, Library};

const DEEPEST: usize = 40;

#[derive(Debug)]
pub enum Spec {
    Scalar(Value),
    Function(Callback),
    /// In key order.
    Table(Vec<(Value, Spec)>),
}

impl Spec {
    /// Reads the table on top. Its functions are numbered in key order, so every VM numbers them alike.
    pub fn read(native: &mut Native, library: &mut Library, span: &Span) -> Result<Self, String> {
        Self::table(native, library, span, 0)
    }

    fn table(native: &mut Native, library: &mut Library, span: &Span, depth: usize) -> Result<Self, String> {
        let stack = native.stack;
        if depth > DEEPEST {
            return Err("this definition holds a table that holds itself".into());
        }
        stack.reserve(6);
        let (at, mut cursor, mut values, mut keys) = (stack.top(), 0, Vec::new(), Vec::new());
        while stack.next_pair(at, &mut cursor) {
            stack.burn(10)?;
            keys.push((
                stack.scalar(at + 1).map_err(|bad| bad.explain("this definition"))?,
                Value::Number(values.len() as f64),
            ));
            values.push(stack.keep());
            stack.pop(1);
        }
        let mut entries = Vec::new();
        for (key, position) in Table::new(keys).entries() {
            let kept = values[position.as_number().unwrap_or_default() as usize];
            stack.push_ref(kept);
            let spec = match stack.type_of(at + 1) {
                Type::Function => {
                    let info = stack.function_info();
                    let written = info
                        .as_ref()
                        .and_then(|info| Some(Span::new(library.scripts.get(info.script.as_str())?, info.line)));
                    library.callbacks.push(written.unwrap_or_else(|| span.clone()));
                    let arity = info.as_ref().map_or(usize::MAX, |info| info.arity);
                    let scripts = &native.registry.modules.compiled.scripts;
                    let used =
                        info.and_then(|info| scripts.get(info.script.as_str())?.analysis.wants_self.get(&info.line));
                    let wants_self = arity > 0 && used != Some(&false);
                    native.registry.functions.push(Function { kept, arity, wants_self });
                    Self::Function(Callback(library.callbacks.len() as u32 - 1))
                }
                Type::Table => match native.registry.definition_names.get(&stack.identity(at + 1)) {
                    Some(name) => Self::Scalar(Value::Text(name.clone())),
                    None => Self::table(native, library, span, depth + 1)?,
                },
                _ => Self::Scalar(stack.scalar(at + 1).map_err(|bad| bad.explain("a field of this definition"))?),
            };
            stack.pop(1);
            entries.push((key.clone(), spec));
        }
        Ok(Self::Table(entries))
    }

    pub fn get(&self, field: &str) -> Option<&Self> {
        let Self::Table(entries) = self else { return None };
        entries.iter().find(|(key, _)| key.as_text().is_some_and(|key| key == field)).map(|(_, spec)| spec)
    }

    /// `None` if there is a function anywhere in it.
    pub fn plain(&self) -> Option<Value> {
        match self {
            Self::Scalar(value) => Some(value.clone()),
            Self::Function(_) => None,
            Self::Table(entries) => entries
                .iter()
                .map(|(key, spec)| Some((key.clone(), spec.plain()?)))
                .collect::<Option<_>>()
                .map(Table::new)
                .map(Value::Table),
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
