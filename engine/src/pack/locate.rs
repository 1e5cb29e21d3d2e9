//! From a command's TARGET to a project.

use std::path::{Path, PathBuf};

use super::project::{EntryPoint, Project};
use crate::base::{Code, Diagnostic, Problems, nearest, suggest};
use crate::files::layout::{MANIFEST, is_archive, is_script, is_toml, scenario_name};
use crate::files::{Builtins, Bundle, FileReader, Folder, archive, paths, real_path};

/// Finds a scenario file, a pack's folder or archive, or a level file. Its scripts can use the standard library.
///
/// The built-in packs, such as `tag`, come with the crate `zaroff` and are not found here. To compile packs of your own
/// into a game, give [`Project::find`] the result of [`Builtins::with_standard_library`].
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("meadow.toml").display().to_string();
/// std::fs::write(&path, "world.size = [20, 20]\ngroups.sheep = { count = 3, run = 'wander' }")?;
///
/// let mut sim = zaroff_engine::Sim::new(&zaroff_engine::project(&path)?, 1)?;
/// sim.step();
/// assert_eq!(sim.poses().count(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn project(target: &str) -> Result<Project, Problems> {
    Project::find(target, &Builtins::with_standard_library([]))
}

impl Project {
    /// Finds a scenario file, a pack's folder or archive, a level file, or a built-in `pack` or `pack/scenario`. What is on
    /// disk wins over a built-in of the same name.
    pub fn find(target: &str, builtins: &Builtins) -> Result<Self, Problems> {
        let path = Path::new(target);
        if let Some(file) = path.ancestors().find(|file| is_archive(&file.to_string_lossy()) && file.is_file()) {
            return Ok(find_in_archive(file, path.strip_prefix(file).unwrap_or(path), builtins)?);
        }
        if path.is_dir() {
            return Ok(Self::new(Folder::Disk(path.to_owned()), EntryPoint::Default, builtins));
        }
        let spellings = ["", ".toml", ".TOML"].map(|extension| PathBuf::from(format!("{target}{extension}")));
        match spellings.iter().find(|file| file.is_file()) {
            Some(file) => Ok(find_file(file, builtins)?),
            None => Self::builtin(target, builtins),
        }
    }

    /// A pack from the bytes of an archive, such as `zaroff pack` writes. Messages call it `name`. It runs its default
    /// scenario, or the one that [`Project::sibling`] is then given.
    pub fn from_archive(name: &str, bytes: &[u8], builtins: &Builtins) -> Result<Self, Problems> {
        let folder = archive::unpack(bytes, name.to_owned(), &mut FileReader::default())?;
        Ok(Self::new(folder, EntryPoint::Default, builtins))
    }

    /// Like [`Project::from_archive`], from each file's path within the pack and its contents.
    pub fn from_files(name: &str, files: impl IntoIterator<Item = (String, Vec<u8>)>, builtins: &Builtins) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (paths::tidy(&path), bytes.into())).collect();
        let bundle = Bundle { files, archive: Some(name.to_owned()) };
        Self::new(Folder::Packed { bundle: bundle.into(), root: String::new() }, EntryPoint::Default, builtins)
    }

    /// A built-in `pack` or `pack/scenario`, whatever is on disk.
    pub fn builtin(name: &str, builtins: &Builtins) -> Result<Self, Problems> {
        let (pack, scenario) = name.split_once('/').unwrap_or((name, ""));
        let Some(folder) = builtins.pack(pack) else {
            return Err(unknown_target(name, builtins.packs()).into());
        };
        let Some(entry_point) = entry_point_named(&folder, scenario) else {
            let targets = scenario_names(&folder).iter().map(|scenario| format!("{pack}/{scenario}")).collect();
            return Err(unknown_target(name, targets).into());
        };
        Ok(Self::new(folder, entry_point, builtins))
    }
}

/// `scenario` is what the target has after the archive's own path, and may be empty.
fn find_in_archive(file: &Path, scenario: &Path, builtins: &Builtins) -> Result<Project, Diagnostic> {
    let folder = archive::open(file, &mut FileReader::default())?;
    let scenario = scenario.to_string_lossy();
    let Some(entry_point) = entry_point_named(&folder, &scenario) else {
        let advice = suggest(scenario_name(&scenario), scenario_names(&folder), "it has none");
        let message = format!("there is no scenario `{scenario}` in this archive; {advice}");
        return Err(Diagnostic::in_file(file.display(), 0, message).with_code(Code::MissingFile));
    };
    Ok(Project { archive: Some(file.to_owned()), ..Project::new(folder, entry_point, builtins) })
}

/// The scenario of this name or, if the name is empty, the default. The name may start from the top of an archive,
/// rather than from the pack's folder in it.
fn entry_point_named(folder: &Folder, scenario: &str) -> Option<EntryPoint> {
    if scenario.is_empty() {
        return Some(EntryPoint::Default);
    }
    let wanted = paths::tidy(scenario_name(scenario));
    let root = if let Folder::Packed { root, .. } = folder { root } else { "" };
    let is_wanted = |path: &String| scenario_name(path) == wanted || paths::join(root, scenario_name(path)) == wanted;
    folder.scenario_and_test_paths().into_iter().find(is_wanted).map(EntryPoint::Scenario)
}

fn scenario_names(folder: &Folder) -> Vec<String> {
    folder.scenario_and_test_paths().iter().map(|path| scenario_name(path).to_owned()).collect()
}

/// The target may be a misspelling of one of the `builtin_targets`, or of something on disk.
fn unknown_target(target: &str, builtin_targets: Vec<String>) -> Diagnostic {
    let path = Path::new(target);
    let parent = path.parent().unwrap_or(path);
    let neighbors = Folder::Disk(parent.to_owned()).entries("");
    let targets_on_disk = neighbors.iter().map(|entry| parent.join(&entry.name).display().to_string());
    let has_builtins = !builtin_targets.is_empty();
    let advice = match nearest(target, builtin_targets.into_iter().chain(targets_on_disk)) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if has_builtins => "`zaroff list` shows the built-in ones".into(),
        None => "a path starts from the working folder, and the built-in packs come with the crate `zaroff`".into(),
    };
    let message = format!("there is no file, folder or built-in scenario `{target}`; {advice}");
    Diagnostic::error(message).with_code(Code::MissingFile)
}

fn find_file(file: &Path, builtins: &Builtins) -> Result<Project, Diagnostic> {
    let parent = file.parent().unwrap_or(Path::new(""));
    let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let project = |root: &Path, entry_point| Ok(Project::new(Folder::Disk(root.to_owned()), entry_point, builtins));
    if is_script(&name) {
        let message = "a script runs as part of a scenario; name its pack's folder, or a scenario's .toml file";
        return Err(Diagnostic::in_file(file.display(), 0, message).with_code(Code::WrongFormat));
    }
    if !is_toml(&name) {
        project(parent, EntryPoint::Level(name))
    } else if name == MANIFEST {
        project(parent, EntryPoint::Default)
    } else if is_tests_folder(parent) {
        project(&folder_above_tests(parent), EntryPoint::Scenario(format!("tests/{name}")))
    } else {
        project(parent, EntryPoint::Scenario(name))
    }
}

/// Whether a folder holds the tests of the pack above it, rather than being a pack that happens to be called `tests`.
fn is_tests_folder(folder: &Path) -> bool {
    let is_pack = folder.join("scripts").is_dir() || folder.join(MANIFEST).is_file();
    !is_pack && real_path(folder).is_ok_and(|real| real.ends_with("tests"))
}

/// The path may not say `tests` at all, as when the program is run from inside that folder.
fn folder_above_tests(tests: &Path) -> PathBuf {
    if tests.ends_with("tests") { tests.parent().unwrap_or(tests).to_owned() } else { tests.join("..") }
}
