//! Describing a script's inline definitions: what each holds, and where it is used.

use std::collections::{BTreeMap, BTreeSet};

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::heap::{Heap, HeapObject, HeapValue};
use super::identity::{InlineIdentity, ScriptIdentities, UseEntry, UseList, UseOwner};
use crate::base::outline::{FunctionOutline, Outline, Written};
use crate::base::{Name, Value};
use crate::script::compiled::Compiled;
use crate::script::definition_fields::DefinitionKind;
use crate::script::module_state::Declared;

/// Bounds on the walk from one definition, since what its functions capture may be large, or lead back to itself.
const DEEPEST: usize = 40;
const MOST_VALUES: usize = 20_000;

/// Words that nearly every definition has, and so tell none from another.
const COMMON_WORDS: [&str; 16] = [
    "agent", "and", "do", "else", "end", "false", "function", "if", "local", "nil", "not", "or", "return", "self",
    "then", "true",
];

/// Describes the inline definitions of `script`, which returns `module`. Their suffixes are left empty.
pub fn describe(
    script: &Name,
    module: Option<&HeapValue>,
    declared: &[Declared],
    heap: &Heap,
    compiled: &Compiled,
) -> ScriptIdentities {
    let own = || declared.iter().filter(|declared| declared.script == *script);
    let inline: Vec<&Declared> = own().filter(|declared| declared.names.is_empty()).collect();
    let mut describer = Describer {
        heap,
        compiled,
        declared: declared.iter().map(|declared| (declared.identity, declared)).collect(),
        inline_positions: inline.iter().map(|declared| declared.identity).zip(0..).collect(),
        definitions: vec![InlineIdentity::default(); inline.len()],
        uses: BTreeMap::new(),
    };
    // A definition is made after those that it holds, so they are described before it.
    for (position, declared) in inline.iter().enumerate() {
        let walk = describer.walk_definition(UseOwner::Inline(position), declared);
        let identity = &mut describer.definitions[position];
        // A running behavior can go on as an operator, and the other way round.
        let kind = if declared.kind == DefinitionKind::Operator { DefinitionKind::Behavior } else { declared.kind };
        identity.kind = kind.name().into();
        identity.given_name = entries_of(heap, declared.identity).and_then(name_field).cloned();
        identity.code = walk.code;
        identity.words = walk.words.into_iter().collect();
    }
    for declared in own() {
        if let Some(returned_as) = declared.names.first() {
            describer.walk_definition(UseOwner::Named(returned_as.name.clone()), declared);
        }
    }
    if let Some(module) = module {
        describer.walk_value(&mut Walk::new(UseOwner::Script), module, &Location::root(None));
    }
    describer.finish()
}

struct Describer<'a> {
    heap: &'a Heap,
    compiled: &'a Compiled,
    /// The definitions of every script, by the identity of their tables.
    declared: BTreeMap<usize, &'a Declared>,
    /// This script's inline definitions, by the identity of their tables.
    inline_positions: BTreeMap<usize, usize>,
    definitions: Vec<InlineIdentity>,
    uses: BTreeMap<(UseOwner, Name), Vec<UseEntry>>,
}

/// What has been gathered from one definition so far.
struct Walk {
    owner: UseOwner,
    code: u64,
    words: BTreeSet<u32>,
    functions_met: BTreeSet<usize>,
    values_met: usize,
}

/// Where a value is, within the definition that is being walked.
struct Location {
    path: Name,
    depth: usize,
    written: Option<Written>,
    spelling: Option<Name>,
}

impl Walk {
    fn new(owner: UseOwner) -> Self {
        Self { owner, code: 0, words: BTreeSet::new(), functions_met: BTreeSet::new(), values_met: 0 }
    }

    /// Spacing is left out, so that indenting a definition does not change it.
    fn add_text(&mut self, text: &str) {
        let compact: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
        self.code = xxh3_64_with_seed(&compact, self.code);
        let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let telling = words.filter(|word| !word.is_empty() && !COMMON_WORDS.contains(word));
        self.words.extend(telling.map(|word| xxh3_64(word.as_bytes()) as u32));
    }

    fn add_functions<'f>(&mut self, outline: &Outline, functions: impl Iterator<Item = &'f FunctionOutline>) {
        for function in functions {
            self.add_text(&outline.code(&function.bytes));
        }
    }
}

impl Location {
    fn root(written: Option<Written>) -> Self {
        Self { path: Name::default(), depth: 0, written, spelling: None }
    }

    /// `step` is added to the path, unless the entry is only an item of a list.
    fn entry(&self, key: &Value, step: Option<&Name>) -> Self {
        let written = self.written.as_ref().map(|written| written.under(key));
        Self {
            path: step.map_or_else(|| self.path.clone(), |step| format!("{}.{step}", self.path).into()),
            depth: self.depth + 1,
            spelling: written.as_ref().and_then(|written| written.spelling().cloned()),
            written,
        }
    }

    fn capture(&self, variable: &Name) -> Self {
        let path = format!("{}^{variable}", self.path).into();
        Self { path, depth: self.depth + 1, written: None, spelling: Some(variable.clone()) }
    }
}

impl<'a> Describer<'a> {
    fn walk_definition(&mut self, owner: UseOwner, declared: &Declared) -> Walk {
        let mut walk = Walk::new(owner);
        let entries = entries_of(self.heap, declared.identity).unwrap_or_default();
        self.walk_entries(&mut walk, entries, &Location::root(Some(declared.written.clone())));
        walk
    }

    fn walk_entries(&mut self, walk: &mut Walk, entries: &[(Value, HeapValue)], location: &Location) {
        for (key, value) in entries {
            let step = key.as_text().or_else(|| self.method_name(value));
            if let Some(field) = key.as_text() {
                walk.add_text(field);
            }
            self.walk_value(walk, value, &location.entry(key, step));
        }
    }

    fn walk_value(&mut self, walk: &mut Walk, value: &HeapValue, location: &Location) {
        walk.values_met += 1;
        if location.depth > DEEPEST || walk.values_met > MOST_VALUES {
            return;
        }
        let identity = match value {
            HeapValue::Scalar(scalar) => return self.add_other(walk, location, &scalar_text(scalar)),
            HeapValue::Object(identity) => *identity,
        };
        if let Some(&position) = self.inline_positions.get(&identity) {
            return self.add_inline(walk, location, position);
        }
        if let Some(declared) = self.declared.get(&identity) {
            let name = declared.names.first().map_or(&declared.script, |returned_as| &returned_as.name);
            return self.add_other(walk, location, name);
        }
        match self.heap.get(identity) {
            Some(HeapObject::Table(entries)) => self.walk_entries(walk, entries, location),
            Some(HeapObject::Function { script, line, captures }) => {
                self.add_other(walk, location, "function");
                if walk.functions_met.insert(identity) {
                    self.add_source(walk, location, script, *line);
                    for (variable, value) in captures {
                        self.walk_value(walk, value, &location.capture(variable));
                    }
                }
            }
            Some(HeapObject::Builtin) | None => {}
        }
    }

    fn add_source(&self, walk: &mut Walk, location: &Location, script: &str, line: u32) {
        let Some(script) = self.compiled.scripts.get(script) else { return };
        let outline = &*script.analysis.outline;
        // A function tells only its line, so where it is written is the surer way to it.
        let written = location.written.as_ref().filter(|written| std::ptr::eq(written.outline(), outline));
        match written.and_then(Written::function).filter(|function| *function.lines.start() == line) {
            Some(function) => walk.add_functions(outline, [function].into_iter()),
            None => walk.add_functions(outline, outline.functions_on(line).map(|(_, function)| function)),
        }
    }

    fn add_inline(&mut self, walk: &mut Walk, location: &Location, position: usize) {
        let inner = &mut self.definitions[position];
        walk.code = xxh3_64_with_seed(&inner.code.to_le_bytes(), walk.code);
        walk.words.extend(&inner.words);
        inner.spellings.extend(location.spelling.clone());
        self.add_entry(walk, location, UseEntry::Inline(position));
    }

    fn add_other(&mut self, walk: &mut Walk, location: &Location, text: &str) {
        walk.add_text(text);
        self.add_entry(walk, location, UseEntry::Other(xxh3_64(text.as_bytes())));
    }

    fn add_entry(&mut self, walk: &Walk, location: &Location, entry: UseEntry) {
        self.uses.entry((walk.owner.clone(), location.path.clone())).or_default().push(entry);
    }

    /// The `name` of an item of a list that is a table of named fields, as a method is.
    fn method_name(&self, value: &HeapValue) -> Option<&'a Name> {
        let HeapValue::Object(identity) = value else { return None };
        let entries = entries_of(self.heap, *identity).filter(|_| !self.declared.contains_key(identity))?;
        name_field(entries).filter(|_| entries.iter().all(|(key, _)| key.as_text().is_some()))
    }

    fn finish(mut self) -> ScriptIdentities {
        for definition in &mut self.definitions {
            definition.spellings.sort();
            definition.spellings.dedup();
        }
        let lists = self.uses.into_iter().map(|((owner, path), entries)| UseList { owner, path, entries });
        let uses = lists.filter(|list| list.inline_entries().next().is_some());
        ScriptIdentities { definitions: self.definitions, uses: uses.collect(), retired: Vec::new() }
    }
}

fn entries_of(heap: &Heap, table: usize) -> Option<&[(Value, HeapValue)]> {
    match heap.get(table)? {
        HeapObject::Table(entries) => Some(entries),
        _ => None,
    }
}

fn name_field(entries: &[(Value, HeapValue)]) -> Option<&Name> {
    entries.iter().find_map(|entry| match entry {
        (Value::Text(key), HeapValue::Scalar(Value::Text(name))) if key == "name" => Some(name),
        _ => None,
    })
}

fn scalar_text(scalar: &Value) -> String {
    match scalar {
        Value::Text(text) => text.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Bool(flag) => flag.to_string(),
        Value::Vector(vector) => vector.to_string(),
        other => other.kind().into(),
    }
}
