//! A pack and its dependencies as one archive.

use std::collections::{BTreeMap, BTreeSet};

use super::archive_layout::ArchiveLayout;
use super::load::PreparedPack;
use super::packs::Packs;
use super::project::{EntryPoint, Project};
use super::slots::SlotNames;
use crate::base::{Code, Diagnostic, Problems, ROOT};
use crate::files::layout::MANIFEST;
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
            layout: ArchiveLayout::of(&packs),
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
    layout: ArchiveLayout<'a>,
    files_read: BTreeSet<PackPath>,
    /// The archive's contents so far, by path.
    files: BTreeMap<String, Vec<u8>>,
    total_bytes: u64,
}

impl Exporter<'_> {
    fn add_all(&mut self) -> Result<(), Diagnostic> {
        for pack in self.layout.packs() {
            self.add_files(pack)?;
            let manifest = FileReader::default().text(self.packs.pack_folder(pack), MANIFEST, LARGEST_TEXT)?;
            let text = self.layout.manifest(pack, manifest.as_ref().map_or("", |file| &file.text));
            self.files.insert(self.layout.path(pack, MANIFEST), text.into_bytes());
        }
        Ok(())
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
            self.files.insert(self.layout.path(pack, &path), bytes.into_owned());
        }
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
