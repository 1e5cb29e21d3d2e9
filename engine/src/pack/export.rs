//! A pack and its dependencies as one archive.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use toml_edit::{DocumentMut, value};

use super::load::PreparedPack;
use super::manifest::{DependencySource, NEWEST_PACK_FORMAT};
use super::packs::{FoundDependency, Packs};
use super::project::{EntryPoint, Project};
use super::slots::SlotNames;
use crate::base::{Code, Diagnostic, PackGraph, Problems, ROOT};
use crate::files::layout::MANIFEST;
use crate::files::paths::join;
use crate::files::{
    FileReader, Folder, LARGEST_ARCHIVE, LARGEST_LEVEL, LARGEST_TEXT, MOST_ARCHIVED_FILES, PackPath, archive, megabytes,
};

/// How the names begin of the files that go along for people to read.
const NOTICE_PREFIXES: [&str; 5] = ["readme", "license", "licence", "copying", "notice"];

impl Project {
    /// A zip of the whole pack with its dependencies inside, but for those that are built in. It fails if a scenario
    /// does not load. The same files always give the same bytes.
    pub fn archive(&self) -> Result<Vec<u8>, Problems> {
        if let EntryPoint::Level(path) = &self.entry_point {
            let problem = Diagnostic::in_file(self.folder.show(path), 0, "this is a level; name a pack's folder");
            return Err(problem.with_code(Code::WrongFormat).into());
        }
        let pack = self.whole_pack();
        let packs = Packs::gather(&pack, &mut FileReader::default())?;
        let mut exporter = Exporter {
            packs: &packs,
            pack_graph: packs.pack_graph(),
            files_read: files_read_by_scenarios(&pack)?,
            files: BTreeMap::new(),
            total_bytes: 0,
        };
        exporter.add_all()?;
        Ok(archive::write(&exporter.files))
    }
}

/// Loads each scenario and test of a pack, to find every file that one of them needs.
fn files_read_by_scenarios(pack: &Project) -> Result<BTreeSet<PackPath>, Problems> {
    let mut files = BTreeSet::new();
    // A pack of scripts alone has no scenario to load.
    if pack.folder.scenario_paths().is_empty() {
        return Ok(files);
    }
    for scenario in pack.scenarios() {
        let mut reader = FileReader::default();
        PreparedPack::load(&scenario, &mut reader, &SlotNames::default(), None)?;
        files.append(&mut reader.files_read);
    }
    Ok(files)
}

struct Exporter<'a> {
    packs: &'a Packs,
    pack_graph: Arc<PackGraph>,
    files_read: BTreeSet<PackPath>,
    /// The archive's contents so far, by path.
    files: BTreeMap<String, Vec<u8>>,
    total_bytes: u64,
}

impl<'a> Exporter<'a> {
    fn add_all(&mut self) -> Result<(), Diagnostic> {
        let mut pending = vec![ROOT];
        let mut reached = BTreeSet::from([ROOT]);
        while let Some(pack) = pending.pop() {
            self.add_files(pack)?;
            self.add_manifest(pack)?;
            for found in self.packed_dependencies(pack) {
                if reached.insert(found.number) {
                    pending.push(found.number);
                }
            }
        }
        Ok(())
    }

    /// A built-in dependency is left out, since whoever opens the archive has it.
    fn packed_dependencies(&self, pack: usize) -> Vec<FoundDependency<'a>> {
        let is_on_disk = |found: &FoundDependency| matches!(found.dependency.source, DependencySource::Path(_));
        self.packs.dependencies(pack).filter(is_on_disk).collect()
    }

    fn folder_in_archive(&self, pack: usize) -> String {
        if pack == ROOT { String::new() } else { format!("dependencies/{}", self.pack_graph.label(pack)) }
    }

    fn add_files(&mut self, pack: usize) -> Result<(), Diagnostic> {
        let folder = self.packs.folder(pack);
        let mut paths = own_paths(folder);
        if pack == ROOT {
            paths.extend(folder.test_paths());
        }
        paths.extend(self.files_read.iter().filter(|file| file.pack == pack).map(|file| file.path.clone()));
        for path in paths {
            let bytes = folder.bytes(&path, LARGEST_LEVEL).map_err(|error| {
                let message = format!("this file cannot be packed: {error}");
                Diagnostic::in_file(folder.show(&path), 0, message).with_code(Code::UnreadableFile)
            })?;
            self.total_bytes += bytes.len() as u64;
            if self.total_bytes > LARGEST_ARCHIVE || self.files.len() == MOST_ARCHIVED_FILES {
                let message = format!(
                    "an archive holds at most {} MB in {MOST_ARCHIVED_FILES} files; move what no scenario needs out of maps/",
                    megabytes(LARGEST_ARCHIVE)
                );
                return Err(Diagnostic::in_file(folder.show(""), 0, message).with_code(Code::Limit));
            }
            self.files.insert(join(&self.folder_in_archive(pack), &path), bytes.into_owned());
        }
        Ok(())
    }

    /// Adds a pack's manifest, edited to state its format and where in the archive each of its dependencies is.
    fn add_manifest(&mut self, pack: usize) -> Result<(), Diagnostic> {
        let file = FileReader::default().text(self.packs.pack_folder(pack), MANIFEST, LARGEST_TEXT)?;
        let text = file.as_ref().map_or("", |file| &file.text);
        let mut manifest: DocumentMut = text.parse().expect("it has been read before");
        if !manifest.contains_key("format") {
            manifest.insert("format", value(i64::from(NEWEST_PACK_FORMAT)));
        }
        for found in self.packed_dependencies(pack) {
            let path = if pack == ROOT {
                self.folder_in_archive(found.number)
            } else {
                format!("../{}", self.pack_graph.label(found.number))
            };
            let entry = &mut manifest["dependencies"][found.dependency.name.as_str()];
            entry["packed"] = value(path);
            if let Some(table) = entry.as_inline_table_mut() {
                table.fmt();
            }
        }
        self.files.insert(join(&self.folder_in_archive(pack), MANIFEST), manifest.to_string().into_bytes());
        Ok(())
    }
}

/// What belongs to a pack whether or not a scenario reads it. Results of runs, and the like, do not.
fn own_paths(folder: &Folder) -> BTreeSet<String> {
    let is_editor_litter = |path: &String| path.ends_with('~') || path.ends_with(".tiled-session");
    let is_notice = |name: &String| NOTICE_PREFIXES.iter().any(|prefix| name.to_lowercase().starts_with(prefix));
    let top_files = folder.entries("").into_iter().filter(|entry| !entry.is_folder).map(|entry| entry.name);
    let mut paths = BTreeSet::new();
    paths.extend(folder.script_paths());
    paths.extend(folder.scenario_paths());
    paths.extend(folder.map_paths().into_iter().filter(|path| !is_editor_litter(path)));
    paths.extend(top_files.filter(is_notice));
    paths
}
