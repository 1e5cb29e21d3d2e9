//! Which scripts an agent, or the rules, can come to run.
//!
//! A script counts as a whole. From each, the calls of its definitions and its `require`s lead to others. Where a
//! function gives a call, the strings that it may return are followed through locals, fields, params and arguments.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::base::outline::ReferenceKind;
use crate::base::{GroupId, Name, Span, Table, Value, plain};
use crate::learning::BEHAVIOR_LISTS;
use crate::mind::{Call, Callback, Definition, Given, Library};
use crate::script::{Compiled, NameSource, Script};

pub struct Reachable<'a> {
    library: &'a Library,
    compiled: &'a Compiled,
    /// The groups whose root calls and params count. There are none for the rules, which start no activities.
    groups: Vec<GroupId>,
    /// By full name.
    pub scripts: BTreeSet<&'a Name>,
    /// A line where the name of an activity or a script is computed, so that any other script might run too.
    pub computed_name: Option<Span>,
}

/// The names that a value may hold.
#[derive(Default)]
pub struct Names {
    exact: BTreeSet<Name>,
    prefixes: BTreeSet<Name>,
    /// A line where it may come to be any name at all.
    computed: Option<Span>,
}

impl Names {
    pub fn may_be(&self, name: &str) -> bool {
        self.computed.is_some() || self.exact.contains(name) || self.has_prefix_of(name)
    }

    fn has_prefix_of(&self, name: &str) -> bool {
        self.prefixes.iter().any(|prefix| plain(name).starts_with(plain(prefix)))
    }

    /// A name that ends in `*` is a repertoire's pattern.
    fn add_text(&mut self, text: &Name) {
        match text.strip_suffix('*') {
            Some(prefix) => self.prefixes.insert(prefix.into()),
            None => self.exact.insert(text.clone()),
        };
    }

    /// Adds a string, or those that a list holds.
    fn add_value(&mut self, value: &Value) {
        match value {
            Value::Text(text) => self.add_text(text),
            Value::Table(list) => {
                for (_, item) in list.entries().iter().filter(|(key, _)| key.as_number().is_some()) {
                    self.add_value(item);
                }
            }
            _ => {}
        }
    }

    /// Adds what a table has under `field`, at any depth, since a param or an argument may itself be a call.
    fn add_field(&mut self, table: &Table, field: &str) {
        for (key, value) in table.entries() {
            if key.as_text().is_some_and(|key| key == field) {
                self.add_value(value);
            }
            if let Value::Table(inner) = value {
                self.add_field(inner, field);
            }
        }
    }
}

/// A source of names, and the script whose flow it is part of.
struct PendingName<'a> {
    script: &'a Script,
    source: NameSource,
}

fn leads<'a>(script: &'a Script, sources: &'a [NameSource]) -> impl Iterator<Item = PendingName<'a>> {
    sources.iter().map(move |source| PendingName { script, source: source.clone() })
}

impl<'a> Reachable<'a> {
    /// For an agent that may be in any of `groups`.
    pub fn for_agent(groups: Vec<GroupId>, library: &'a Library, compiled: &'a Compiled) -> Self {
        let mut reachable = Self { library, compiled, groups, scripts: BTreeSet::new(), computed_name: None };
        let root_names =
            Names { exact: reachable.root_calls().map(|call| call.name.clone()).collect(), ..Names::default() };
        reachable.add_activities(root_names, "");
        reachable.grow();
        reachable
    }

    pub fn for_rules(library: &'a Library, compiled: &'a Compiled) -> Self {
        let scripts = library.rules.map(|rules| &library.get(rules).script).into_iter().collect();
        let mut reachable = Self { library, compiled, groups: Vec::new(), scripts, computed_name: None };
        reachable.grow();
        reachable
    }

    /// The names that these scripts may give to `join`.
    pub fn joined_groups(&self) -> Names {
        let may_run = |name: &Name| self.computed_name.is_some() || self.scripts.contains(name);
        let scripts = self.compiled.scripts().iter().filter(|(name, _)| may_run(name));
        self.follow(scripts.flat_map(|(_, script)| leads(script, &script.analysis.name_flow.joined)).collect())
    }

    /// Whether any of these scripts calls a method of one of these names.
    pub fn calls_any(&self, methods: &[&str]) -> bool {
        let mut references =
            self.scripts.iter().flat_map(|&name| &self.compiled.scripts()[name].analysis.outline.references);
        references.any(|it| it.kind == ReferenceKind::MethodCall && methods.contains(&it.name.as_str()))
    }

    pub fn has_repertoire(&self) -> bool {
        self.library.definitions().any(|it| it.repertoire().is_some() && self.scripts.contains(&it.script))
    }

    /// The numbers that params and arguments of this name have, where that is known without running anything.
    pub fn numbers_given_as(&self, field: &str) -> Vec<f64> {
        self.params_and_arguments().into_iter().filter_map(|table| table.get(field)?.as_number()).collect()
    }

    /// A script that is added may set a field that an earlier one reads, so all are gone through until none is added.
    fn grow(&mut self) {
        loop {
            let before = self.scripts.clone();
            for name in &before {
                self.add_required_by(name);
                if !self.groups.is_empty() {
                    self.add_called_by(name);
                }
            }
            if self.scripts.len() == before.len() {
                return;
            }
        }
    }

    fn add_required_by(&mut self, name: &Name) {
        let compiled = self.compiled;
        let script = &compiled.scripts()[name];
        let names = self.follow(leads(script, &script.analysis.name_flow.required).collect());
        let required: Vec<Name> =
            names.exact.iter().filter_map(|name| compiled.required_script(name, script.file.pack).ok()?).collect();
        let all = compiled.scripts().keys();
        self.scripts.extend(all.filter(|name| required.contains(name) || names.has_prefix_of(name)));
        self.computed_name = self.computed_name.take().or(names.computed);
    }

    fn add_called_by(&mut self, name: &Name) {
        let script = &*self.compiled.scripts()[name];
        let flow = &script.analysis.name_flow;
        let text = |text: &Name| PendingName { script, source: NameSource::Text(text.clone()) };
        let mut leads = Vec::new();
        // All that the standard library calls can be followed, and its other strings would only mislead.
        if !script.file.standard {
            leads.extend(flow.loose_texts.iter().map(text));
        }
        for definition in self.library.definitions().filter(|definition| definition.script == *name) {
            for site in definition.call_sites() {
                match site.call {
                    Given::Fixed(call) => leads.push(text(&call.name)),
                    // The one call that it computes is a link's `run`.
                    Given::Computed(_) if script.file.standard && plain(name) == "use_link" => {
                        leads.extend(self.library.link_activities.iter().flatten().map(text));
                    }
                    Given::Computed(callback) => leads.extend(self.results_of(callback)),
                }
            }
            if definition.repertoire().is_some() {
                leads.extend(BEHAVIOR_LISTS.map(|list| PendingName { script, source: NameSource::Field(list.into()) }));
                leads.push(text(&"flock".into()));
            }
        }
        self.add_activities(self.follow(leads), name);
        if flow.calls_find {
            self.add_activities(self.follow(vec![text(&"find".into())]), "");
        }
    }

    /// Adds the scripts that define what `caller` means by these names.
    fn add_activities(&mut self, names: Names, caller: &str) {
        let library = self.library;
        let named =
            names.exact.iter().filter_map(|name| library.look_up(name, caller).ok()?).map(|key| library.get(key));
        let by_prefix = library.definitions().filter(|it| !it.is_inline() && names.has_prefix_of(&it.name));
        self.scripts.extend(named.chain(by_prefix).filter(|it| it.is_activity()).map(|it| &it.script));
        self.computed_name = self.computed_name.take().or(names.computed);
    }

    fn results_of(&self, callback: Callback) -> Vec<PendingName<'a>> {
        let span = self.library.span_of(callback);
        let mut scripts = self.compiled.scripts().values();
        let Some(script) = scripts.find(|script| Arc::ptr_eq(&script.file, &span.file)) else {
            return Vec::new();
        };
        let functions = script.analysis.outline.functions_on(span.line);
        functions.map(|(&offset, _)| PendingName { script, source: NameSource::ResultOf(offset) }).collect()
    }

    fn follow(&self, mut pending: Vec<PendingName<'a>>) -> Names {
        let mut names = Names::default();
        let mut followed = BTreeSet::new();
        while let Some(PendingName { script, source }) = pending.pop() {
            if !followed.insert((&script.file.path, source.clone())) {
                continue;
            }
            let flow = &script.analysis.name_flow;
            match source {
                NameSource::Text(text) => names.add_text(&text),
                NameSource::Prefix(prefix) => drop(names.prefixes.insert(prefix)),
                NameSource::Computed { line } => drop(names.computed.get_or_insert(Span::new(&script.file, line))),
                NameSource::Variable(variable) => pending.extend(leads(script, &flow.variables[variable])),
                NameSource::ResultOf(function) => {
                    pending.extend(flow.results.get(&function).into_iter().flat_map(|results| leads(script, results)));
                }
                NameSource::Field(field) => {
                    pending.extend(self.stored_in(&field));
                    for table in self.params_and_arguments() {
                        names.add_field(table, &field);
                    }
                }
            }
        }
        names
    }

    /// What any of these scripts puts in a field of that name.
    fn stored_in(&self, field: &Name) -> Vec<PendingName<'a>> {
        let mut stored = Vec::new();
        for &name in &self.scripts {
            let script = &self.compiled.scripts()[name];
            let flow = &script.analysis.name_flow;
            stored.extend(flow.fields.get(field).into_iter().flat_map(|sources| leads(script, sources)));
            stored.extend(leads(script, &flow.any_field));
        }
        stored
    }

    /// The values that are known without running anything, and may show through `self`.
    fn params_and_arguments(&self) -> Vec<&'a Table> {
        let library = self.library;
        let mut tables: Vec<&Table> = self.root_calls().map(|call| &call.args).collect();
        for (key, definition) in library.all().filter(|(_, definition)| self.scripts.contains(&definition.script)) {
            if self.groups.is_empty() {
                tables.push(library.params(key, None));
            }
            tables.extend(self.groups.iter().map(|&group| library.params(key, Some(group))));
            tables.extend(fixed_arguments(definition));
        }
        tables
    }

    fn root_calls(&self) -> impl Iterator<Item = &'a Call> {
        let library = self.library;
        self.groups.iter().flat_map(move |group| &library.root_calls[group.index()].call)
    }
}

fn fixed_arguments(definition: &Definition) -> impl Iterator<Item = &Table> {
    definition.call_sites().into_iter().filter_map(|site| match site.call {
        Given::Fixed(call) => Some(&call.args),
        Given::Computed(_) => None,
    })
}
