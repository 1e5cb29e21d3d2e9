//! A scenario file, with its unwritten edits made, merged over the scenarios and groups that it extends.

use std::sync::Arc;

use super::packs::Packs;
use super::project::{EntryPoint, Project};
use crate::base::{Code, Diagnostic, Name, ROOT, SourceFile, Span, nearest, suggest};
use crate::config::{Data, Edit, Node, TOP_FILE_LAYER, apply_edits};
use crate::files::layout::scenario_name;
use crate::files::{FileReader, LARGEST_TEXT, PackPath};

/// Each file in a chain of `extends` takes the layer below the one before.
const LONGEST_CHAIN: usize = TOP_FILE_LAYER;
/// Files that one scenario may draw on, counting a file each time that it is drawn on.
const MOST_FILES: usize = 256;

pub struct MergedScenario {
    pub root: Node,
    /// The scenario's own file, with the edits made.
    pub file: Arc<SourceFile>,
}

/// The project's scenario, without its overrides.
pub fn merge_layers(project: &Project, packs: &Packs, reader: &mut FileReader) -> Result<MergedScenario, Diagnostic> {
    let root_pack = &packs.by_number[ROOT];
    let mut merger = LayerMerger::new(packs, reader);
    match project.settle_entry_point(&root_pack.folder, &root_pack.manifest)? {
        EntryPoint::Scenario(path) => {
            let whole_file = Span::new(&SourceFile::new(root_pack.folder.show(&path), ""), 0);
            merger.merge_named(&path, &whole_file, &project.edits)
        }
        EntryPoint::Level(path) => {
            let text = format!("[world]\nmap = {}\n", toml_edit::Value::from(&path));
            let mut merged = merger.merge_file(SourceFile::new(root_pack.folder.show(&path), text), &project.edits)?;
            merged.root.forget_lines();
            Ok(merged)
        }
        EntryPoint::Default => unreachable!("the default has been settled"),
    }
}

/// The path of a scenario, and those of the files in its pack that it draws on, as far as they can be read. Whatever is
/// wrong with them is left to be reported when one is loaded.
pub fn extended_files(project: &Project, path: &str) -> Vec<String> {
    let mut reader = FileReader::default();
    let Ok(packs) = Packs::gather(project, &mut reader) else { return vec![path.to_owned()] };
    let mut merger = LayerMerger::new(&packs, &mut reader);
    let nowhere = Span::new(&SourceFile::new("", ""), 0);
    let _ = merger.merge_named(scenario_name(path), &nowhere, &[]);
    merger.opened.into_iter().filter(|file| file.pack == ROOT).map(|file| file.path).collect()
}

/// The value of an `extends` key.
struct Extends<'a> {
    name: &'a str,
    span: &'a Span,
}

impl<'a> Extends<'a> {
    /// `what` tells in a message what the value should be the name of.
    fn of(table: &'a Node, what: &str) -> Result<Option<Self>, Diagnostic> {
        let Some(value) = table.get("extends") else { return Ok(None) };
        let Some(name) = value.as_text() else {
            let message = format!("`extends` must be the name of {what}, not {}", value.show());
            return Err(Diagnostic::at(Code::BadValue, &value.span, message));
        };
        Ok(Some(Self { name, span: &value.span }))
    }
}

/// A group of another scenario that a group of this one extends.
struct BorrowedGroup {
    /// A scenario that holds only the group, under the borrower's name, and the params that it had.
    scenario: Node,
    /// The name of the dependency that it comes from; `None` if it is not reached by such a name.
    dependency: Option<String>,
}

struct LayerMerger<'a> {
    packs: &'a Packs,
    reader: &'a mut FileReader,
    /// The files that are being read, outermost first.
    chain: Vec<PackPath>,
    opened: Vec<PackPath>,
}

impl<'a> LayerMerger<'a> {
    fn new(packs: &'a Packs, reader: &'a mut FileReader) -> Self {
        Self { packs, reader, chain: Vec::new(), opened: Vec::new() }
    }

    /// The scenario that `name` means where it is written, at `span`.
    fn merge_named(&mut self, name: &str, span: &Span, edits: &[Edit]) -> Result<MergedScenario, Diagnostic> {
        let packs = self.packs;
        let unknown = || unknown_scenario(packs, scenario_name(name), span);
        let path = packs.folder(span.file.pack).scenario_path(name);
        let mut located = packs.locate(span.file.pack, &path).ok_or_else(unknown)?;
        located.path = packs.folder(located.pack).scenario_path(&located.path);
        self.check_chain(&located, span)?;
        self.opened.push(located.clone());
        let file =
            self.reader.text(packs.pack_folder(located.pack), &located.path, LARGEST_TEXT)?.ok_or_else(unknown)?;
        self.chain.push(located);
        let merged = self.merge_file(file, edits);
        self.chain.pop();
        merged
    }

    fn check_chain(&self, next: &PackPath, span: &Span) -> Result<(), Diagnostic> {
        let how = if self.chain.contains(next) {
            "in a circle"
        } else if self.chain.len() >= LONGEST_CHAIN || self.opened.len() >= MOST_FILES {
            "too many times over"
        } else {
            return Ok(());
        };
        let paths: Vec<&str> = self.chain.iter().chain([next]).map(|file| file.path.as_str()).collect();
        let message = format!("scenarios extend each other {how}: {}", paths.join(" -> "));
        Err(Diagnostic::at(Code::Dependency, span, message))
    }

    fn merge_file(&mut self, mut file: Arc<SourceFile>, edits: &[Edit]) -> Result<MergedScenario, Diagnostic> {
        // The chain ends in this file, or is empty for the text that stands in for a level by itself.
        let files_above = self.chain.len().saturating_sub(1);
        let layer = TOP_FILE_LAYER - files_above;
        let mut own = Node::parse(&file, layer)?;
        let inherited = match Extends::of(&own, "a scenario")? {
            Some(extends) => Some(self.merge_named(extends.name, extends.span, &[])?.root),
            None => None,
        };
        if !edits.is_empty() {
            let text = apply_edits(&file.text, edits, inherited.as_ref())
                .map_err(|message| Diagnostic::in_file(&file.path, 0, message).with_code(Code::BadValue))?;
            file = SourceFile::new(&file.path, text);
            own = Node::parse(&file, layer)?;
        }
        let mut root = inherited.unwrap_or_else(|| own.table_here([]));
        root.remove_listed(&own)?;
        let mut borrowed_groups = Vec::new();
        for (name, group) in own.entries_of("groups") {
            if let Some(extends) = Extends::of(group, "a group, as \"dependency/scenario/group\"")? {
                borrowed_groups.push(self.borrow_group(name, group, &extends)?);
            }
        }
        root.merge(own);
        for mut borrowed in borrowed_groups {
            borrowed.keep_params_apart_from(&root);
            root.fill_in_from(borrowed.scenario);
        }
        Ok(MergedScenario { root, file })
    }

    /// Fetches the group that `borrower`, which is called `name`, extends.
    fn borrow_group(&mut self, name: &Name, borrower: &Node, extends: &Extends) -> Result<BorrowedGroup, Diagnostic> {
        let pack = extends.span.file.pack;
        let parts = extends.name.rsplit_once('/').filter(|(scenario, _)| !self.packs.has_dependency(pack, scenario));
        let Some((lender_name, group_name)) = parts else {
            let message = format!(
                "a group extends \"scenario/group\" or \"dependency/scenario/group\", not \"{}\"",
                extends.name
            );
            return Err(Diagnostic::at(Code::BadValue, extends.span, message));
        };
        let MergedScenario { root: mut lender, file } = self.merge_named(lender_name, extends.span, &[])?;
        let mut groups = lender.take("groups").unwrap_or_else(|| lender.table_here([]));
        let Some(mut group) = groups.take(group_name) else {
            let advice = suggest(group_name, groups.keys(), "it has none");
            let message = format!("there is no group `{group_name}` in {}; {advice}", file.path);
            return Err(Diagnostic::at(Code::UnknownName, extends.span, message));
        };
        drop_start_positions(&mut group, borrower);
        let mut entries = vec![("groups".into(), groups.table_here([(name.clone(), group)]))];
        if let Some(params) = take_params_for_agents(&mut lender) {
            entries.push(("params".into(), params));
        }
        let is_relative_path = lender_name.starts_with('.');
        let dependency = lender_name.split_once('/').filter(|_| !is_relative_path).map(|(first, _)| first.to_owned());
        Ok(BorrowedGroup { scenario: lender.table_here(entries), dependency })
    }
}

/// Where a borrowed group stood means nothing in another level. It keeps its number of agents, unless the borrower's
/// own `at` gives one.
fn drop_start_positions(group: &mut Node, borrower: &Node) {
    let at = group.take("at");
    group.take("spawn");
    let is_list_of_points = |at: &Node| at.items().iter().any(|item| !item.items().is_empty());
    if borrower.has("at") {
        group.take("count");
    } else if let Some(at) = at.filter(is_list_of_points) {
        let count = Node { data: Data::Number(at.items().len() as f64), ..at };
        group.fill_in_from(group.table_here([("count".into(), count)]));
    }
}

/// A scenario's `[params]`, without those of its rules, which are not borrowed with a group.
fn take_params_for_agents(scenario: &mut Node) -> Option<Node> {
    let mut params = scenario.take("params")?;
    if let Some(rules) = scenario.get("rules").and_then(Node::as_text) {
        params.take(rules);
    }
    Some(params)
}

impl BorrowedGroup {
    /// Two packs can each have a script of one name. Where both set its params, the borrowed params are given the
    /// script's full name, so that they go to the script of their own pack.
    fn keep_params_apart_from(&mut self, borrower: &Node) {
        let Some(dependency) = &self.dependency else { return };
        let Some(mut params) = self.scenario.take("params") else { return };
        if let Data::Table(entries) = &mut params.data {
            for (script, table) in entries.iter_mut().filter(|(script, _)| !script.contains('/')) {
                let rival = borrower.get_nested(["params", script.as_str()]);
                if rival.is_some_and(|rival| rival.span.file.pack != table.span.file.pack) {
                    *script = format!("{dependency}/{script}").into();
                }
            }
        }
        self.scenario.fill_in_from(self.scenario.table_here([("params".into(), params)]));
    }
}

fn unknown_scenario(packs: &Packs, name: &str, span: &Span) -> Diagnostic {
    let pack = span.file.pack;
    let dependency_names: Vec<&Name> = packs.dependencies(pack).map(|found| &found.dependency.name).collect();
    let is_like_a_dependency =
        |word: &str| packs.has_dependency(pack, word) || nearest(word, &dependency_names).is_some();
    let advice = match name.trim_start_matches("../").split_once('/') {
        Some((other_pack, _)) if !is_like_a_dependency(other_pack) => {
            format!("to build on another pack, add `{other_pack}` to [dependencies] in pack.toml")
        }
        _ => suggest(name, reachable_scenarios(packs, pack), "create it"),
    };
    let within = if dependency_names.is_empty() { "this pack" } else { "this pack or its dependencies" };
    Diagnostic::at(Code::MissingFile, span, format!("there is no scenario `{name}` in {within}; {advice}"))
}

/// The names that a scenario of a pack can extend.
fn reachable_scenarios(packs: &Packs, pack: usize) -> Vec<String> {
    let mut names = Vec::new();
    for path in packs.folder(pack).scenario_paths() {
        names.push(scenario_name(&path).to_owned());
    }
    for found in packs.dependencies(pack) {
        for path in packs.folder(found.number).scenario_paths() {
            names.push(format!("{}/{}", found.dependency.name, scenario_name(&path)));
        }
    }
    names
}
