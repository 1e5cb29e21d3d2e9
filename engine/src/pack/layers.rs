//! A scenario file, with what it extends, the edits that are not yet saved, and what overrides it.

use std::sync::Arc;

use super::document::{Data, Node};
use super::edits::{self, Edit};
use super::folder::{Folder, LARGEST_TEXT, Reader};
use super::project::{Entry, Project, scenario_files};
use crate::base::{Diagnostic, Name, Problems, SourceFile, Spot, nearest, suggest};

/// How long a chain of `extends` may be. Layers are numbered down from here, and `--set` up.
const LAYERS: usize = 32;

pub fn resolve(project: &Project, reader: &mut Reader) -> Result<Node, Problems> {
    let (mut root, _) = edited(project, reader)?;
    for (index, assignment) in project.overrides.iter().enumerate() {
        let assignment = Node::assignment(assignment, LAYERS + 1 + index)?;
        check_names(&root, &assignment)?;
        root.remove_listed(&assignment)?;
        root.merge(assignment);
    }
    Ok(root)
}

/// The scenario without its overrides, and the text of its own file with the edits made.
pub fn edited(project: &Project, reader: &mut Reader) -> Result<(Node, Arc<SourceFile>), Problems> {
    let (folder, mut chain) = (&project.folder, Vec::new());
    let file = match project.entry(reader)? {
        Entry::Scenario(path) => open(folder, &path, None, &mut chain, reader)?,
        Entry::Level(path) => {
            SourceFile::new(folder.show(&path), format!("[world]\nmap = {}\n", toml_edit::Value::from(path)))
        }
        Entry::Default => unreachable!("`entry` settles the default"),
    };
    Ok(layered(folder, file, &project.edits, &mut chain, reader)?)
}

/// Reads a scenario file. `chain` holds the files that extend it, and it is added.
fn open(
    folder: &Folder,
    path: &str,
    named_at: Option<&Spot>,
    chain: &mut Vec<String>,
    reader: &mut Reader,
) -> Result<Arc<SourceFile>, Diagnostic> {
    let error = |message: String| {
        named_at
            .map_or_else(|| Diagnostic::in_file(folder.show(path), 0, &message), |spot| Diagnostic::at(spot, &message))
    };
    if chain.iter().any(|other| other == path) || chain.len() >= LAYERS {
        return Err(error(format!("scenarios extend each other in a circle: {} -> {path}", chain.join(" -> "))));
    }
    chain.push(path.to_owned());
    reader.text(folder, path, LARGEST_TEXT)?.ok_or_else(|| {
        let (name, files) = (path.trim_end_matches(".toml"), scenario_files(folder, ""));
        let advice = suggest(name, files.iter().map(|file| file.trim_end_matches(".toml")), "create it");
        error(format!("there is no scenario `{name}` in this pack; {advice}"))
    })
}

/// A file merged over the ones it extends.
fn layered(
    folder: &Folder,
    mut file: Arc<SourceFile>,
    edits: &[Edit],
    chain: &mut Vec<String>,
    reader: &mut Reader,
) -> Result<(Node, Arc<SourceFile>), Diagnostic> {
    let layer = LAYERS + 1 - chain.len().max(1);
    let mut node = Node::parse(&file, layer)?;
    let base = node.get("extends").map(|extends| {
        let Data::Text(name) = &extends.data else {
            let message = format!("`extends` must be the name of a scenario, not {}", extends.show());
            return Err(Diagnostic::at(&extends.spot, message));
        };
        let file =
            open(folder, &format!("{}.toml", name.trim_end_matches(".toml")), Some(&extends.spot), chain, reader)?;
        layered(folder, file, &[], chain, reader).map(|(base, _)| base)
    });
    let base = base.transpose()?;
    if !edits.is_empty() {
        let text =
            edits::apply(&file.text, edits, base.as_ref()).map_err(|why| Diagnostic::in_file(&file.path, 0, why))?;
        file = SourceFile::new(&file.path, text);
        node = Node::parse(&file, layer)?;
    }
    let mut base = base.unwrap_or_else(|| Node { data: Data::Table(Vec::new()), ..node.clone() });
    base.remove_listed(&node)?;
    base.merge(node);
    Ok((base, file))
}

/// A scenario's file, and those that it extends as far as they can be read.
pub fn lineage(folder: &Folder, path: &str) -> Vec<String> {
    let (mut chain, reader) = (Vec::new(), &mut Reader::default());
    // Whatever is wrong with them is reported when one is loaded.
    let _ =
        open(folder, path, None, &mut chain, reader).and_then(|file| layered(folder, file, &[], &mut chain, reader));
    chain
}

/// A slip in `--set groups.gaurds.speed=2` would otherwise quietly make a new group.
fn check_names<'a>(root: &'a Node, assignment: &'a Node) -> Result<(), Diagnostic> {
    if let Some(extends) = assignment.get("extends") {
        return Err(Diagnostic::at(&extends.spot, "`extends` can only be set in the scenario file"));
    }
    for noun in ["group", "door", "place", "wall"] {
        let entries = |node: &'a Node| node.get(&format!("{noun}s")).map_or(&[][..], Node::entries);
        let existing: Vec<&Name> = entries(root).iter().map(|(name, _)| name).collect();
        for (name, node) in entries(assignment).iter().filter(|(name, _)| !existing.contains(&name)) {
            if let Some(meant) = nearest(name, &existing) {
                return Err(Diagnostic::at(
                    &node.spot,
                    format!("there is no {noun} `{name}`; did you mean `{meant}`?"),
                ));
            }
        }
    }
    Ok(())
}
