//! A pack and its dependencies as one archive.

use std::collections::{BTreeMap, BTreeSet};

use toml_edit::{DocumentMut, value};

use super::manifest::Source;
use super::packs::Packs;
use super::project::{Entry, Project, scenario_files};
use super::{PreparedPack, Reader, SlotNames};
use crate::base::{Diagnostic, Problems, ROOT};
use crate::files::archive;
use crate::files::folder::{Folder, LARGEST_LEVEL, LARGEST_TEXT, join};

/// How the names of the files begin that go along for people to read.
const PAPERS: [&str; 5] = ["readme", "license", "licence", "copying", "notice"];

impl Project {
    /// A zip of the whole pack with its dependencies inside, but for those that are built in. It fails if a scenario
    /// does not load. The same files always give the same bytes.
    pub fn archive(&self) -> Result<Vec<u8>, Problems> {
        if let Entry::Level(file) = &self.entry {
            return Err(Diagnostic::in_file(self.folder.show(file), 0, "this is a level; name a pack's folder").into());
        }
        let (pack, mut used) = (self.pack(), BTreeSet::new());
        let packs = Packs::gather(&pack, &mut Reader::default())?;
        // A pack of scripts alone has no scenario to load.
        for scenario in pack.scenarios().iter().filter(|_| pack.has_scenarios()) {
            let mut reader = Reader::default();
            PreparedPack::load(scenario, &mut reader, &SlotNames::default(), None)?;
            used.append(&mut reader.used);
        }
        let pack_graph = packs.pack_graph();
        let home = |number: usize| {
            if number == ROOT { String::new() } else { format!("dependencies/{}", pack_graph.label(number)) }
        };
        let (mut files, mut pending, mut size) = (BTreeMap::new(), vec![ROOT], 0);
        while let Some(number) = pending.pop() {
            let folder = &packs.0[number].folder;
            let needed = used.iter().filter(|(pack, _)| *pack == number).map(|(_, path)| path.clone());
            for path in contents(folder, number == ROOT).into_iter().chain(needed).collect::<BTreeSet<_>>() {
                let bytes = folder.bytes(&path, LARGEST_LEVEL);
                let bytes = bytes.map_err(|error| {
                    Diagnostic::in_file(folder.show(&path), 0, format!("this file cannot be packed: {error}"))
                })?;
                size += bytes.len() as u64;
                if size > archive::LARGEST || files.len() == archive::MOST_FILES {
                    let message = format!(
                        "an archive holds at most {} MB in {} files; move what no scenario needs out of maps/",
                        archive::LARGEST >> 20,
                        archive::MOST_FILES
                    );
                    return Err(Diagnostic::in_file(folder.show(""), 0, message).into());
                }
                files.insert(join(&home(number), &path), bytes.into_owned());
            }
            let text = Reader::default().text(folder, "pack.toml", LARGEST_TEXT)?.map(|file| file.text.clone());
            let mut manifest: DocumentMut = text.unwrap_or_default().parse().expect("it has been read before");
            if !manifest.contains_key("format") {
                manifest.insert("format", value(1));
            }
            for (dependency, other) in packs.dependencies(number).filter(|(it, _)| matches!(it.source, Source::Path(_)))
            {
                let path = if number == ROOT { home(other) } else { format!("../{}", pack_graph.label(other)) };
                let entry = &mut manifest["dependencies"][dependency.name.as_str()];
                entry["packed"] = value(path);
                entry.as_inline_table_mut().into_iter().for_each(|table| table.fmt());
                pending.extend(
                    (!files.contains_key(&join(&home(other), "pack.toml")) && !pending.contains(&other))
                        .then_some(other),
                );
            }
            files.insert(join(&home(number), "pack.toml"), manifest.to_string().into_bytes());
        }
        Ok(archive::write(&files))
    }
}

/// What belongs to a pack whether or not a scenario reads it. Results of runs, and the like, do not.
fn contents(folder: &Folder, with_tests: bool) -> Vec<String> {
    let is_paper = |name: &String| PAPERS.iter().any(|start| name.to_lowercase().starts_with(start));
    let papers =
        folder.entries("").into_iter().filter(|(_, is_folder)| !is_folder).map(|(name, _)| name).filter(is_paper);
    let tests = if with_tests { scenario_files(folder, "tests/") } else { Vec::new() };
    let maps =
        folder.walk("maps").0.into_iter().filter(|path| !path.ends_with('~') && !path.ends_with(".tiled-session"));
    [folder.scripts(), scenario_files(folder, ""), tests].concat().into_iter().chain(maps).chain(papers).collect()
}
