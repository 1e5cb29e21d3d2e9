//! Following the manifests from a project's pack to every pack that it depends on.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::manifest::{Dependency, DependencySource, Manifest};
use super::packs::{Pack, Packs};
use super::project::Project;
use crate::base::{Code, Diagnostic, Name, Problems, ROOT, Span, suggest};
use crate::files::layout::{MANIFEST, is_archive};
use crate::files::paths::{escapes, is_absolute, join, tidy};
use crate::files::{Builtins, FileReader, Folder, LARGEST_LEVEL, PackFolder, archive, on_disk, real_path};

const MOST_PACKS: usize = 64;

impl Packs {
    pub fn gather(project: &Project, reader: &mut FileReader) -> Result<Self, Problems> {
        if project.is_level_alone() {
            let folder = project.folder.clone();
            let only = Pack { folder, manifest: Manifest::default(), dependency_numbers: Vec::new() };
            return Ok(Self { by_number: vec![only] });
        }
        let root = match &project.archive {
            // The archive may have been replaced since the project was found.
            Some(file) => archive::open(file, reader)?,
            None => project.folder.clone(),
        };
        let mut gatherer = PackGatherer {
            packs: Vec::new(),
            names: BTreeMap::new(),
            chain: Vec::new(),
            builtins: &project.builtins,
            reader,
        };
        gatherer.add(root)?;
        Ok(Self { by_number: gatherer.packs })
    }
}

struct PackGatherer<'a> {
    packs: Vec<Pack>,
    /// A dependency's name means one pack throughout a run.
    names: BTreeMap<Name, NamedPack>,
    /// The numbers of the packs whose dependencies are being gathered, outermost first.
    chain: Vec<usize>,
    builtins: &'a Builtins,
    reader: &'a mut FileReader,
}

struct NamedPack {
    number: usize,
    /// Where the pack was first given the name.
    span: Span,
}

impl PackGatherer<'_> {
    /// Gives a pack the next number, and gathers its dependencies.
    fn add(&mut self, folder: Folder) -> Result<(), Problems> {
        let number = self.packs.len();
        self.reader.record_listing(&folder);
        let manifest = Manifest::read(PackFolder { number, folder: &folder }, self.reader)?;
        let dependencies = manifest.dependencies.clone();
        self.packs.push(Pack { folder, manifest, dependency_numbers: Vec::new() });
        self.chain.push(number);
        for dependency in &dependencies {
            let dependency_number = self.add_dependency(number, dependency)?;
            self.packs[number].dependency_numbers.push(dependency_number);
        }
        self.chain.pop();
        Ok(())
    }

    /// Returns the number of the pack that the dependency is, which may have been gathered already.
    fn add_dependency(&mut self, dependent: usize, dependency: &Dependency) -> Result<usize, Problems> {
        let folder = self.find_folder(dependent, dependency)?;
        let number = self.known_number(&folder, &dependency.name).unwrap_or(self.packs.len());
        self.check_no_circle(dependency, number)?;
        self.check_name_is_free(dependency, number, &folder)?;
        if number == MOST_PACKS {
            let message = format!("a run can be built on at most {MOST_PACKS} packs");
            return Err(Diagnostic::at(Code::Limit, &dependency.span, message).into());
        }
        self.names.entry(dependency.name.clone()).or_insert(NamedPack { number, span: dependency.span.clone() });
        if number == self.packs.len() {
            self.add(folder)?;
        }
        check_version(dependency, &self.packs[number])?;
        Ok(number)
    }

    /// The number of a pack that is already gathered: the same folder, or a copy of it under the same name.
    fn known_number(&self, folder: &Folder, name: &Name) -> Option<usize> {
        let wanted = identity(folder);
        if let Some(number) = self.packs.iter().position(|pack| identity(&pack.folder) == wanted) {
            return Some(number);
        }
        let namesake = self.names.get(name)?.number;
        are_copies(&self.packs[namesake].folder, folder).then_some(namesake)
    }

    fn check_no_circle(&self, dependency: &Dependency, number: usize) -> Result<(), Diagnostic> {
        let Some(start) = self.chain.iter().position(|&outer| outer == number) else { return Ok(()) };
        let circle: Vec<String> = self.chain[start..].iter().chain([&number]).map(|&pack| self.show(pack)).collect();
        let message = format!(
            "packs depend on each other in a circle: {}; move what they share into a pack of its own",
            circle.join(" -> ")
        );
        Err(refuse(dependency, message))
    }

    fn check_name_is_free(&self, dependency: &Dependency, number: usize, folder: &Folder) -> Result<(), Diagnostic> {
        let Some(other) = self.names.get(&dependency.name).filter(|other| other.number != number) else {
            return Ok(());
        };
        let message = format!(
            "`{}` is {} here, but {}:{} gives that name to {}; call one of them something else",
            dependency.name,
            without_last_slash(&folder.show("")),
            other.span.file.path,
            other.span.line,
            self.show(other.number)
        );
        Err(Diagnostic::at(Code::AmbiguousName, &dependency.span, message))
    }

    /// A pack's folder, as a message names it.
    fn show(&self, pack: usize) -> String {
        let folder = &self.packs[pack].folder;
        let is_working_folder = pack == ROOT && folder.show("").is_empty();
        let shown = folder.show(if is_working_folder { "." } else { "" });
        without_last_slash(&shown).to_owned()
    }

    fn find_folder(&mut self, dependent: usize, dependency: &Dependency) -> Result<Folder, Diagnostic> {
        let path = match (&dependency.packed_path, &dependency.source) {
            (Some(path), _) | (None, DependencySource::Path(path)) => path,
            (None, DependencySource::Builtin(name)) => return self.find_builtin(dependency, name),
        };
        let from = self.packs[dependent].folder.clone();
        let found = match &from {
            Folder::Disk(root) => self.find_on_disk(root, path)?,
            Folder::Packed { bundle, root } => {
                let inner_path = tidy(&join(root, path));
                if escapes(&inner_path) || is_absolute(path) {
                    let message = format!(
                        "`{}` is at {path}, outside this archive; make the archive with `zaroff pack`, which puts dependencies inside",
                        dependency.name
                    );
                    return Err(Diagnostic::at(Code::OutsidePack, &dependency.span, message));
                }
                let inner_archive = bundle.files.get(&inner_path);
                let folder = Folder::Packed { bundle: bundle.clone(), root: inner_path };
                match inner_archive {
                    Some(bytes) => Some(archive::unpack(bytes, folder.show(""), self.reader)?),
                    None if folder.entries("").is_empty() => None,
                    None => Some(folder),
                }
            }
        };
        found.ok_or_else(|| self.missing(dependency, &from, path))
    }

    fn find_builtin(&self, dependency: &Dependency, name: &str) -> Result<Folder, Diagnostic> {
        self.builtins.pack(name).ok_or_else(|| {
            let advice = suggest(name, self.builtins.packs(), "those come with the crate `zaroff`");
            refuse(dependency, format!("there is no built-in pack `{name}`; {advice}"))
        })
    }

    fn find_on_disk(&mut self, root: &Path, path: &str) -> Result<Option<Folder>, Diagnostic> {
        let full_path = shortened(root, on_disk(root, path));
        // The dot makes an empty path mean the working folder.
        if full_path.join(".").is_dir() {
            return Ok(Some(Folder::Disk(full_path)));
        }
        if is_archive(path) && full_path.is_file() {
            return archive::open(&full_path, self.reader).map(Some);
        }
        self.reader.record_missing(if is_archive(path) { full_path } else { full_path.join(MANIFEST) });
        Ok(None)
    }

    fn missing(&self, dependency: &Dependency, from: &Folder, path: &str) -> Diagnostic {
        let advice = match self.builtins.pack(path) {
            Some(_) => format!("for the built-in pack, write `builtin = \"{path}\"`"),
            None => "the path starts from this pack's folder".into(),
        };
        let message = format!(
            "this pack depends on `{}`, but there is no folder or .zip archive at {}; {advice}",
            dependency.name,
            from.show(path)
        );
        refuse(dependency, message)
    }
}

fn refuse(dependency: &Dependency, message: String) -> Diagnostic {
    Diagnostic::at(Code::Dependency, &dependency.span, message)
}

fn check_version(dependency: &Dependency, pack: &Pack) -> Result<(), Diagnostic> {
    let Some(wanted) = dependency.wanted_version.as_ref().filter(|wanted| !pack.manifest.satisfies(wanted)) else {
        return Ok(());
    };
    let found = match &pack.manifest.version {
        Some(stated) => format!("{}:{} says that it is {}", stated.span.file.path, stated.span.line, stated.text),
        None => format!("{} states no `version`", pack.folder.show(MANIFEST)),
    };
    let message = format!("this pack needs version {wanted} of `{}`, but {found}; change one of them", dependency.name);
    Err(refuse(dependency, message))
}

fn without_last_slash(shown_path: &str) -> &str {
    shown_path.trim_end_matches(['/', '\\'])
}

/// What tells one pack from another, by however many paths it is reached.
fn identity(folder: &Folder) -> PathBuf {
    let real = |path: &Path| real_path(path).unwrap_or(path.to_owned());
    match folder {
        Folder::Disk(root) => real(root),
        Folder::Packed { bundle, root } => {
            let container = bundle.archive.as_deref().unwrap_or("/built-in:");
            real(Path::new(container)).join(root)
        }
    }
}

/// Whether two folders hold the same scripts, scenarios and maps, as when two archives each have one pack inside.
fn are_copies(first: &Folder, second: &Folder) -> bool {
    let paths_in = |folder: &Folder| [folder.script_paths(), folder.scenario_paths(), folder.map_paths()].concat();
    let is_same = |path: &String| first.bytes(path, LARGEST_LEVEL).ok() == second.bytes(path, LARGEST_LEVEL).ok();
    let paths = paths_in(first);
    !paths.is_empty() && paths == paths_in(second) && paths.iter().all(is_same)
}

/// `b` for `a/../b`, unless a link makes them differ.
fn shortened(root: &Path, path: PathBuf) -> PathBuf {
    let short = PathBuf::from(tidy(&path.to_string_lossy()));
    let is_same_file = root.as_os_str().is_empty() || real_path(&short).ok() == real_path(&path).ok();
    if is_same_file { short } else { path }
}
