//! A pack and all that it depends on, which are the only places that it may read from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Builtins;
use super::manifest::{Dependency, Manifest, Source};
use super::project::{Entry, Project, scenario_files};
use crate::base::{Diagnostic, Name, PackGraph, Problems, ROOT, Span, suggest};
use crate::files::archive;
use crate::files::folder::{Folder, LARGEST_LEVEL, escapes, is_absolute, join, on_disk, tidy};
use crate::files::reader::Reader;

const MOST_PACKS: usize = 64;

pub struct Pack {
    pub folder: Folder,
    pub manifest: Manifest,
    /// The number of each of the manifest's dependencies.
    pub numbers: Vec<usize>,
}

/// By number, with the root first.
pub struct Packs(pub Vec<Pack>);

struct Gathering<'a> {
    packs: Vec<Pack>,
    /// Each name that is in use, its pack, and where it was first given.
    names: BTreeMap<Name, (usize, Span)>,
    /// The packs that are being gathered, outermost first.
    chain: Vec<usize>,
    builtins: &'a Builtins,
    reader: &'a mut Reader,
}

impl Packs {
    pub fn gather(project: &Project, reader: &mut Reader) -> Result<Self, Problems> {
        if let Entry::Level(_) = project.entry {
            return Ok(Self(vec![Pack {
                folder: project.folder.clone(),
                manifest: Manifest::default(),
                numbers: Vec::new(),
            }]));
        }
        // An archive may have been replaced since the project was found.
        let root = project.archive.as_ref().map_or(Ok(project.folder.clone()), |file| archive::open(file, reader))?;
        let mut gathering = Gathering {
            packs: Vec::new(),
            names: BTreeMap::new(),
            chain: Vec::new(),
            builtins: &project.builtins,
            reader,
        };
        gathering.add(root)?;
        Ok(Self(gathering.packs))
    }

    /// A pack's number and folder, as a `Reader` takes them.
    pub fn at(&self, pack: usize) -> (usize, &Folder) {
        (pack, &self.0[pack].folder)
    }

    pub fn dependencies(&self, pack: usize) -> impl Iterator<Item = (&Dependency, usize)> {
        self.0[pack].manifest.dependencies.iter().zip(self.0[pack].numbers.iter().copied())
    }

    pub fn pack_graph(&self) -> Arc<PackGraph> {
        let named =
            |pack| self.dependencies(pack).map(|(dependency, number)| (dependency.name.clone(), number)).collect();
        Arc::new(PackGraph::new(&(0..self.0.len()).map(named).collect::<Vec<_>>()))
    }

    /// The pack that a tidy path leads into from the folder of `pack`, and the path from there; `None` if it leads
    /// elsewhere. A dependency is reached by its name, or by its own `path`.
    pub fn locate(&self, pack: usize, path: &str) -> Option<(usize, String)> {
        let inside = |(dependency, number): (&Dependency, usize)| {
            let by_path = if let Source::Path(folder) = &dependency.source { Some(folder.as_str()) } else { None };
            let rest = |start: &str| path.strip_prefix(start)?.strip_prefix('/').filter(|rest| !escapes(rest));
            Some((number, by_path.and_then(rest).or_else(|| rest(&dependency.name))?.to_owned()))
        };
        let own = (!escapes(path)).then(|| (pack, path.to_owned()));
        match own {
            Some(_) if self.0[pack].folder.has(path) => own,
            _ => self.dependencies(pack).find_map(inside).or(own),
        }
    }
}

/// What tells one pack from another, by however many paths it is reached.
fn identity(folder: &Folder) -> PathBuf {
    let real = |path: &Path| Path::new(".").join(path).canonicalize().unwrap_or(path.to_owned());
    match folder {
        Folder::Disk(root) => real(root),
        Folder::Packed(bundle, root) => real(bundle.archive.as_deref().unwrap_or("/built-in:").as_ref()).join(root),
    }
}

/// Whether two folders are copies of one pack, as when two archives each hold it.
fn are_alike(a: &Folder, b: &Folder) -> bool {
    let contents = |folder: &Folder| {
        let paths = [folder.scripts(), scenario_files(folder, ""), folder.walk("maps").0].concat().into_iter();
        paths
            .map(|path| (folder.bytes(&path, LARGEST_LEVEL).ok().map(|bytes| bytes.into_owned()), path))
            .collect::<Vec<_>>()
    };
    !contents(a).is_empty() && contents(a) == contents(b)
}

impl Gathering<'_> {
    fn add(&mut self, folder: Folder) -> Result<(), Problems> {
        let number = self.packs.len();
        self.reader.survey(&folder);
        let manifest = Manifest::read((number, &folder), self.reader)?;
        self.packs.push(Pack { folder, manifest: manifest.clone(), numbers: Vec::new() });
        self.chain.push(number);
        for dependency in &manifest.dependencies {
            let found = self.depend(number, dependency)?;
            self.packs[number].numbers.push(found);
        }
        self.chain.pop();
        Ok(())
    }

    fn show(&self, pack: usize) -> String {
        self.packs[pack]
            .folder
            .show(if pack == ROOT && self.packs[pack].folder.show("").is_empty() { "." } else { "" })
            .trim_end_matches(['/', '\\'])
            .to_owned()
    }

    /// Returns the dependency's number.
    fn depend(&mut self, pack: usize, dependency: &Dependency) -> Result<usize, Problems> {
        let (name, error) = (&dependency.name, |message: String| Diagnostic::at(&dependency.span, message));
        let folder = self.find(pack, dependency)?;
        let namesake = self.names.get(name).cloned();
        let known = self.packs.iter().position(|other| identity(&other.folder) == identity(&folder));
        let copy = || {
            namesake
                .as_ref()
                .map(|(number, _)| *number)
                .filter(|&number| are_alike(&self.packs[number].folder, &folder))
        };
        let number = known.or_else(copy).unwrap_or(self.packs.len());
        if let Some(first) = self.chain.iter().position(|&outer| outer == number) {
            let circle: Vec<String> =
                self.chain[first..].iter().chain([&number]).map(|&pack| self.show(pack)).collect();
            let message = format!(
                "packs depend on each other in a circle: {}; move what they share into a pack of its own",
                circle.join(" -> ")
            );
            return Err(error(message).into());
        } else if let Some((other, span)) = namesake.filter(|(other, _)| *other != number) {
            let message = format!(
                "`{name}` is {} here, but {}:{} gives that name to {}; call one of them something else",
                folder.show("").trim_end_matches(['/', '\\']),
                span.file.path,
                span.line,
                self.show(other)
            );
            return Err(error(message).into());
        } else if number == MOST_PACKS {
            return Err(error(format!("a run can be built on at most {MOST_PACKS} packs")).into());
        }
        self.names.entry(name.clone()).or_insert((number, dependency.span.clone()));
        if number == self.packs.len() {
            self.add(folder)?;
        }
        let manifest = &self.packs[number].manifest;
        match dependency.version.as_ref().filter(|wanted| !manifest.satisfies(wanted)) {
            None => Ok(number),
            Some(wanted) => {
                let found = manifest.version.as_ref().map_or_else(
                    || format!("{} states no `version`", self.packs[number].folder.show("pack.toml")),
                    |(version, span)| format!("{}:{} says that it is {version}", span.file.path, span.line),
                );
                Err(error(format!("this pack needs version {wanted} of `{name}`, but {found}; change one of them"))
                    .into())
            }
        }
    }

    fn find(&mut self, pack: usize, dependency: &Dependency) -> Result<Folder, Diagnostic> {
        let (name, from) = (&dependency.name, self.packs[pack].folder.clone());
        let error = |message: String| Diagnostic::at(&dependency.span, message);
        let path = match (&dependency.packed, &dependency.source) {
            (Some(path), _) | (None, Source::Path(path)) => path,
            (None, Source::Builtin(builtin)) => {
                let advice = || suggest(builtin, self.builtins.packs(), "");
                return self
                    .builtins
                    .pack(builtin)
                    .ok_or_else(|| error(format!("there is no built-in pack `{builtin}`; {}", advice())));
            }
        };
        let missing = || {
            let advice = match self.builtins.pack(path) {
                Some(_) => format!("for the built-in pack, write `builtin = \"{path}\"`"),
                None => "the path starts from this pack's folder".into(),
            };
            error(format!(
                "this pack depends on `{name}`, but there is no folder or .zip archive at {}; {advice}",
                from.show(path)
            ))
        };
        match &from {
            Folder::Disk(root) => match shortened(root, on_disk(root, path)) {
                folder if folder.join(".").is_dir() => Ok(Folder::Disk(folder)),
                file if file.is_file() && archive::is_archive(path) => archive::open(&file, self.reader),
                absent => {
                    // So that its coming is noticed.
                    let _ = self
                        .reader
                        .bytes(&if archive::is_archive(path) { absent } else { absent.join("pack.toml") }, 0);
                    Err(missing())
                }
            },
            Folder::Packed(bundle, root) => match tidy(&join(root, path)) {
                inside if escapes(&inside) || is_absolute(path) => Err(error(format!(
                    "`{name}` is at {path}, outside this archive; make the archive with `zaroff pack`, which puts dependencies inside"
                ))),
                inside => match (bundle.files.get(&inside), Folder::Packed(bundle.clone(), inside.clone())) {
                    (Some(bytes), folder) => archive::unpack(bytes, folder.show(""), self.reader),
                    (None, folder) if folder.entries("").is_empty() => Err(missing()),
                    (None, folder) => Ok(folder),
                },
            },
        }
    }
}

/// `b` for `a/../b`, unless a link makes them differ.
fn shortened(root: &Path, path: PathBuf) -> PathBuf {
    let short = PathBuf::from(tidy(&path.to_string_lossy()));
    let real = |path: &Path| Path::new(".").join(path).canonicalize().ok();
    if root.as_os_str().is_empty() || real(&short) == real(&path) { short } else { path }
}
