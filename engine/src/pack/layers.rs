//! A scenario file, with what it extends, the edits that are not yet saved, and what overrides it.

use std::sync::Arc;

use super::packs::Packs;
use super::project::{Entry, Project, scenario_files, stem};
use crate::base::{Diagnostic, Name, Problems, ROOT, SourceFile, Span, nearest, suggest};
use crate::config::document::{Data, Node};
use crate::config::edits::{self, Edit};
use crate::files::folder::{LARGEST_TEXT, tidy};
use crate::files::reader::Reader;

/// How long a chain of `extends` may be. Layers are numbered down from here, and `--set` up.
pub const LAYERS: usize = 32;
/// Files that one scenario may draw on, counting each time that it does.
const MOST_FILES: usize = 256;

/// A scenario file, by its pack and its path there.
type Place = (usize, String);

struct Layering<'a> {
    packs: &'a Packs,
    reader: &'a mut Reader,
    /// The files that are being read, outermost first.
    chain: Vec<Place>,
    opened: Vec<Place>,
}

pub fn resolve(project: &Project, packs: &Packs, reader: &mut Reader) -> Result<Node, Problems> {
    let (mut root, _) = edited(project, packs, reader)?;
    for (index, assignment) in project.overrides.iter().enumerate() {
        let assignment = Node::assignment(assignment, LAYERS + 1 + index)?;
        check_names(&root, &assignment)?;
        root.remove_listed(&assignment)?;
        root.merge(assignment);
    }
    Ok(root)
}

/// The scenario without its overrides, and the text of its own file with the edits made.
pub fn edited(project: &Project, packs: &Packs, reader: &mut Reader) -> Result<(Node, Arc<SourceFile>), Problems> {
    let (root, mut layering) = (&packs.0[ROOT], Layering { packs, reader, chain: Vec::new(), opened: Vec::new() });
    Ok(match project.entry_in(&root.folder, &root.manifest)? {
        Entry::Scenario(path) => {
            let nowhere = Span::new(&SourceFile::new(root.folder.show(&path), ""), 0);
            layering.scenario(stem(&path), &nowhere, &project.edits)?
        }
        Entry::Level(path) => {
            let text = format!("[world]\nmap = {}\n", toml_edit::Value::from(&path));
            let (mut node, file) = layering.layered(SourceFile::new(root.folder.show(&path), text), &project.edits)?;
            node.forget_lines();
            (node, file)
        }
        Entry::Default => unreachable!("`entry_in` settles the default"),
    })
}

/// A scenario's file, and those of its pack that it draws on, as far as they can be read.
pub fn lineage(project: &Project, path: &str) -> Vec<String> {
    let reader = &mut Reader::default();
    // Whatever is wrong with them is reported when one is loaded.
    let Ok(packs) = &Packs::gather(project, reader) else { return vec![path.to_owned()] };
    let mut layering = Layering { packs, reader, chain: Vec::new(), opened: Vec::new() };
    let _ = layering.scenario(stem(path), &Span::new(&SourceFile::new("", ""), 0), &[]);
    layering.opened.into_iter().filter(|(pack, _)| *pack == ROOT).map(|(_, path)| path).collect()
}

impl Layering<'_> {
    /// The scenario that is called `name` at `span`, and its own file.
    fn scenario(&mut self, name: &str, span: &Span, edits: &[Edit]) -> Result<(Node, Arc<SourceFile>), Diagnostic> {
        let (from, packs) = (span.file.pack, self.packs);
        let unknown = || {
            let of = |prefix: String, pack: usize| {
                let files = scenario_files(&packs.0[pack].folder, "").into_iter();
                files.map(move |file| format!("{prefix}{}", stem(&file)))
            };
            let theirs =
                packs.dependencies(from).flat_map(|(dependency, pack)| of(format!("{}/", dependency.name), pack));
            let advice = match name.trim_start_matches("../").split_once('/') {
                Some((pack, _))
                    if packs.dependencies(from).all(|(dependency, _)| {
                        dependency.name != pack && nearest(pack, [&dependency.name]).is_none()
                    }) =>
                {
                    format!("to build on another pack, add `{pack}` to [dependencies] in pack.toml")
                }
                _ => suggest(name, of(String::new(), from).chain(theirs), "create it"),
            };
            let within = if packs.0[from].numbers.is_empty() { "this pack" } else { "this pack or its dependencies" };
            Diagnostic::at(span, format!("there is no scenario `{name}` in {within}; {advice}"))
        };
        let place = packs.locate(from, &format!("{}.toml", stem(&tidy(name)))).ok_or_else(unknown)?;
        if self.chain.contains(&place) || self.chain.len() >= LAYERS || self.opened.len() >= MOST_FILES {
            let chain: Vec<&str> = self.chain.iter().chain([&place]).map(|(_, path)| path.as_str()).collect();
            let what = if self.chain.contains(&place) { "in a circle" } else { "too many times over" };
            return Err(Diagnostic::at(span, format!("scenarios extend each other {what}: {}", chain.join(" -> "))));
        }
        self.opened.push(place.clone());
        let file = self.reader.text_in(packs.at(place.0), &place.1, LARGEST_TEXT)?.ok_or_else(unknown)?;
        self.chain.push(place);
        let layered = self.layered(file, edits);
        self.chain.pop();
        layered
    }

    /// A file merged over the ones it extends.
    fn layered(&mut self, mut file: Arc<SourceFile>, edits: &[Edit]) -> Result<(Node, Arc<SourceFile>), Diagnostic> {
        let layer = LAYERS + 1 - self.chain.len().max(1);
        let mut node = Node::parse(&file, layer)?;
        let base = extended(&node, "a scenario")?.map(|(name, span)| self.scenario(name, span, &[])).transpose()?;
        let base = base.map(|(base, _)| base);
        if !edits.is_empty() {
            let text = edits::apply(&file.text, edits, base.as_ref())
                .map_err(|why| Diagnostic::in_file(&file.path, 0, why))?;
            file = SourceFile::new(&file.path, text);
            node = Node::parse(&file, layer)?;
        }
        let mut base = base.unwrap_or_else(|| node.holding([]));
        base.remove_listed(&node)?;
        let mut lent = Vec::new();
        for (name, group) in node.get("groups").map_or(&[][..], Node::entries) {
            if let Some((wanted, span)) = extended(group, "a group, as \"dependency/scenario/group\"")? {
                lent.push((self.borrowed_group((name, group), wanted, span)?, wanted.to_owned()));
            }
        }
        base.merge(node);
        for (mut group, wanted) in lent {
            keep_params_apart(&mut group, &base, &wanted);
            base.underlay(group);
        }
        Ok((base, file))
    }

    /// A scenario of one group from another, called `name`, with the params that it had there and no place to stand.
    fn borrowed_group(&mut self, (name, own): (&Name, &Node), wanted: &str, span: &Span) -> Result<Node, Diagnostic> {
        let (scenario, theirs) = wanted
            .rsplit_once('/')
            .filter(|(first, _)| self.packs.dependencies(span.file.pack).all(|(it, _)| it.name != *first))
            .ok_or_else(|| {
                Diagnostic::at(
                    span,
                    format!("a group extends \"scenario/group\" or \"dependency/scenario/group\", not \"{wanted}\""),
                )
            })?;
        let (mut other, file) = self.scenario(scenario, span, &[])?;
        let mut groups = other.take("groups").unwrap_or_else(|| other.holding([]));
        let Some(mut group) = groups.take(theirs) else {
            let advice = suggest(theirs, groups.entries().iter().map(|(name, _)| name), "it has none");
            return Err(Diagnostic::at(span, format!("there is no group `{theirs}` in {}; {advice}", file.path)));
        };
        let (at, _) = (group.take("at"), group.take("spawn"));
        if own.get("at").is_some() {
            group.take("count");
        } else if let Some(at) = at.filter(|at| at.items().iter().any(|item| !item.items().is_empty())) {
            let count = Node { data: Data::Number(at.items().len() as f64), ..at };
            group.underlay(group.holding([("count".into(), count)]));
        }
        let mut params = other.take("params");
        if let Some((params, Node { data: Data::Text(rules), .. })) = params.as_mut().zip(other.get("rules")) {
            params.take(rules);
        }
        let groups = ("groups".into(), groups.holding([(name.clone(), group)]));
        Ok(other.holding([groups].into_iter().chain(params.map(|params| ("params".into(), params)))))
    }
}

/// Two packs can each have a script of one name. Where both set its params, a borrowed group's are for its own pack's.
fn keep_params_apart(borrowed: &mut Node, scenario: &Node, wanted: &str) {
    let (Some(mut params), Some((dependency, _))) = (borrowed.take("params"), wanted.split_once('/')) else { return };
    if let Data::Table(entries) = &mut params.data {
        for (name, node) in entries.iter_mut().filter(|(name, _)| !name.contains('/')) {
            let rival = scenario.get("params").and_then(|params| params.get(name));
            let is_foreign = wanted.matches('/').count() > 1 && !wanted.starts_with('.');
            if is_foreign && rival.is_some_and(|rival| rival.span.file.pack != node.span.file.pack) {
                *name = format!("{dependency}/{name}").into();
            }
        }
    }
    borrowed.underlay(borrowed.holding([("params".into(), params)]));
}

/// A table's `extends`, which should be the name of `what`.
fn extended<'a>(node: &'a Node, what: &str) -> Result<Option<(&'a str, &'a Span)>, Diagnostic> {
    let name = |extends: &'a Node| match &extends.data {
        Data::Text(name) => Ok((name.as_str(), &extends.span)),
        _ => {
            Err(Diagnostic::at(&extends.span, format!("`extends` must be the name of {what}, not {}", extends.show())))
        }
    };
    node.get("extends").map(name).transpose()
}

/// A slip in `--set groups.gaurds.speed=2` would otherwise quietly make a new group.
fn check_names<'a>(root: &'a Node, assignment: &'a Node) -> Result<(), Diagnostic> {
    let groups = assignment.get("groups").map_or(&[][..], Node::entries).iter().map(|(_, group)| group);
    if let Some(extends) = groups.chain([assignment]).find_map(|table| table.get("extends")) {
        return Err(Diagnostic::at(&extends.span, "`extends` can only be set in the scenario file"));
    }
    for noun in ["group", "door", "place", "wall"] {
        let entries = |node: &'a Node| node.get(&format!("{noun}s")).map_or(&[][..], Node::entries);
        let existing: Vec<&Name> = entries(root).iter().map(|(name, _)| name).collect();
        for (name, node) in entries(assignment).iter().filter(|(name, _)| !existing.contains(&name)) {
            if let Some(meant) = nearest(name, &existing) {
                return Err(Diagnostic::at(
                    &node.span,
                    format!("there is no {noun} `{name}`; did you mean `{meant}`?"),
                ));
            }
        }
    }
    Ok(())
}
