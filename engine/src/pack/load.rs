//! Everything that a run needs from its files, built aside so that a failure disturbs nothing.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::link::link;
use super::lint::lint;
use super::overall::OverallExpectation;
use super::packs::Packs;
use super::project::Project;
use super::scenario::Scenario;
use super::slots::SlotNames;
use super::sources::Sources;
use super::test_spec::Expectation;
use crate::base::{Code, Diagnostic, Name, Problems, SourceFile};
use crate::config::Findings;
use crate::files::layout::is_script;
use crate::files::{FileReader, PackFolder};
use crate::mind::Library;
use crate::script::inline::identity::InlineIdentities;
use crate::script::{Compiled, Vm, check_expression};

/// Rough sizes in bytes, for telling how much memory a loaded pack keeps in use.
const DEFINITION_BYTES: usize = 2048;
const WALL_BYTES: usize = 512;
const CORNER_BYTES: usize = 8;

/// A pack as it stood at one load. It is cheap to keep, and a run can go back to it after the files have changed.
#[derive(Clone)]
pub struct LoadedPack {
    pub(crate) scenario: Arc<Scenario>,
    pub(crate) library: Arc<Library>,
    pub(crate) compiled: Arc<Compiled>,
    /// A hash of every file that it was made from, and of the edits and overrides.
    pub(crate) digest: u64,
    /// Only a hosted pack keeps them.
    pub(crate) sources: Option<Arc<Sources>>,
}

impl LoadedPack {
    /// New VMs with the pack's scripts loaded.
    pub(crate) fn new_vms(&self, count: usize) -> Result<Vec<Vm>, Problems> {
        (0..count).map(|_| Vm::load(&self.compiled).map(|(vm, ..)| vm)).collect()
    }

    /// Roughly the bytes that it holds. Its scripts are not counted, since one load shares them with the next.
    pub(crate) fn bytes(&self) -> usize {
        let walls = &self.scenario.level.walls;
        let corners: usize = walls.iter().flat_map(|wall| wall.shape.contours()).map(|contour| contour.len()).sum();
        let files: usize = self.sources.iter().flat_map(|sources| sources.files.values()).map(|file| file.len()).sum();
        self.library.all().count() * DEFINITION_BYTES + walls.len() * WALL_BYTES + corners * CORNER_BYTES + files
    }
}

/// A loaded pack, with the VMs to run it in.
pub struct PreparedPack {
    pub pack: LoadedPack,
    /// One for each thread.
    pub vms: Vec<Vm>,
    /// What the scripts printed as they loaded.
    pub printed: Vec<String>,
}

impl PreparedPack {
    /// `slots` are those of the run that the pack is for. `running` is the pack that is being replaced, whose groups
    /// outlive their removal from the file.
    pub fn load(
        project: &Project,
        reader: &mut FileReader,
        slots: &SlotNames,
        running: Option<&LoadedPack>,
    ) -> Result<Self, Problems> {
        let inline = running.map(|old| old.compiled.inline_identities()).unwrap_or_default();
        Self::load_with(project, reader, slots, running, inline)
    }

    /// Loads a pack for the run in a save, which had these slots and these inline definitions.
    pub fn load_for_save(
        project: &Project,
        reader: &mut FileReader,
        slots: &SlotNames,
        inline: Arc<InlineIdentities>,
    ) -> Result<Self, Problems> {
        Self::load_with(project, reader, slots, None, inline)
    }

    /// The first release passed over `.luau` files, so a pack may hold some that were never meant for Zaroff. If those do
    /// not load and the pack does without them, their errors are warnings.
    fn load_with(
        project: &Project,
        reader: &mut FileReader,
        slots: &SlotNames,
        running: Option<&LoadedPack>,
        inline: Arc<InlineIdentities>,
    ) -> Result<Self, Problems> {
        let mut unread = reader.clone();
        let problems = match Self::load_scripts(project, reader, slots, running, inline.clone(), ScriptFiles::All) {
            Err(problems) if problems.0.iter().all(|problem| is_in_unused_luau(problem, running)) => problems,
            result => return result,
        };
        let without = Self::load_scripts(project, &mut unread, slots, running, inline, ScriptFiles::PlainLua);
        let Ok(mut prepared) = without else { return Err(problems) };
        for mut problem in problems.0 {
            problem.message += ". The pack runs without its .luau files";
            Arc::make_mut(&mut prepared.pack.scenario).warnings.push(problem.warning());
        }
        Ok(prepared)
    }

    fn load_scripts(
        project: &Project,
        reader: &mut FileReader,
        slots: &SlotNames,
        running: Option<&LoadedPack>,
        inline: Arc<InlineIdentities>,
        script_files: ScriptFiles,
    ) -> Result<Self, Problems> {
        reader.contents = project.is_hosted.then(Default::default);
        let packs = Packs::gather(project, reader)?;
        let running_scenario = running.map(|old| &*old.scenario);

        // The scripts are loaded even if the scenario is wrong, so that the mistakes in both are reported at once.
        let mut problems = Vec::new();
        let scenario = Scenario::load(project, &packs, reader, running_scenario, &slots.floors);
        note_problems(&scenario, &mut problems);
        let mut files = read_scripts(project, &packs, reader, &mut problems);
        files.retain(|(_, file)| script_files == ScriptFiles::All || file.path.ends_with(".lua"));
        let scripts = LoadedScripts::load(&files, project, &packs, running, inline);
        note_problems(&scripts, &mut problems);
        Problems::check(problems)?;
        let mut scenario = scenario?;
        let LoadedScripts { compiled, mut vm, mut library, printed } = scripts?;

        scenario.put_into_slots(slots, running_scenario, &library);
        let findings = Findings::default();
        link(&mut scenario, &mut library, &compiled, &mut vm, &findings);
        lint(&scenario, &library, &compiled, &findings);
        check_expectations(&scenario, &findings);
        check_case_of_paths(&packs, reader, &findings);
        scenario.warnings.extend(findings.into_result()?);

        let digest = digest(project, reader);
        let sources = reader.contents.take().map(|contents| Sources::of(project, &packs, contents).map(Arc::new));
        let sources = sources.transpose()?;
        let edition =
            LoadedPack { scenario: Arc::new(scenario), library: Arc::new(library), compiled, digest, sources };
        let mut vms = vec![vm];
        vms.extend(edition.new_vms(project.threads - 1)?);
        Ok(Self { pack: edition, vms, printed })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum ScriptFiles {
    All,
    PlainLua,
}

/// Whether a problem lies in a `.luau` file, while the running pack, if there is one, uses none.
fn is_in_unused_luau(problem: &Diagnostic, running: Option<&LoadedPack>) -> bool {
    let is_luau = |path: &str| is_script(path) && !path.ends_with(".lua");
    let uses_luau = |pack: &LoadedPack| pack.compiled.scripts().values().any(|script| is_luau(&script.file.path));
    is_luau(&problem.file) && !running.is_some_and(uses_luau)
}

/// A pack's scripts, compiled and run once in a VM to find what they define.
struct LoadedScripts {
    compiled: Arc<Compiled>,
    vm: Vm,
    library: Library,
    printed: Vec<String>,
}

impl LoadedScripts {
    fn load(
        files: &[(Name, Arc<SourceFile>)],
        project: &Project,
        packs: &Packs,
        running: Option<&LoadedPack>,
        inline: Arc<InlineIdentities>,
    ) -> Result<Self, Problems> {
        let earlier = running.map(|old| &*old.compiled);
        let compiled = Arc::new(Compiled::new(files, &packs.pack_graph(), &project.functions, earlier, inline)?);
        let (vm, library, printed) = Vm::load(&compiled)?;
        Ok(Self { compiled, vm, library, printed })
    }
}

/// The scripts of the standard library and then of each pack, with their names.
fn read_scripts(
    project: &Project,
    packs: &Packs,
    reader: &mut FileReader,
    problems: &mut Vec<Diagnostic>,
) -> Vec<(Name, Arc<SourceFile>)> {
    // The standard library has the number after the last pack's.
    let standard_library = PackFolder { number: packs.count(), folder: &project.builtins.standard_library() };
    let mut files = Vec::from_iter(reader.scripts(standard_library, problems));
    if !project.is_level_alone() {
        for pack in 0..packs.count() {
            files.extend(reader.scripts(packs.pack_folder(pack), problems));
        }
    }
    files
}

fn note_problems<T>(result: &Result<T, Problems>, problems: &mut Vec<Diagnostic>) {
    if let Err(found) = result {
        problems.extend_from_slice(&found.0);
    }
}

fn check_expectations(scenario: &Scenario, findings: &Findings) {
    for Expectation { expression, span } in &scenario.test.expect {
        if let Err(message) = check_expression(expression) {
            findings.add_error(Code::Syntax, span, message);
        }
    }
    for overall in &scenario.test.overall {
        if let Err(message) = check_overall(overall) {
            findings.add_error(Code::Syntax, &overall.span, message);
        }
    }
}

fn check_overall(OverallExpectation { text, expression, terms, .. }: &OverallExpectation) -> Result<(), String> {
    check_expression(text)?;
    for term in terms {
        check_expression(&term.expression)?;
    }
    let names = check_expression(expression)?;
    match names.iter().find(|name| terms.iter().all(|term| term.variable != **name)) {
        Some(name) => Err(format!(
            "`overall` is about all the seeds, so `{name}` must be inside `mean`, `median`, `min` or `max`, as in `mean(win) > 0.45`"
        )),
        None => Ok(()),
    }
}

/// A disk that ignores case, as most do on Windows and Macs, opens a path that Linux and an archive would not find.
fn check_case_of_paths(packs: &Packs, reader: &FileReader, findings: &Findings) {
    for file in reader.files_read.iter().filter(|file| !is_script(&file.path) && file.pack < packs.count()) {
        let folder = packs.folder(file.pack);
        let listed = folder.listed_spelling(&file.path);
        if listed != file.path {
            let message =
                format!("this file is named as `{}`, which Linux would not find; write `{listed}`", file.path);
            findings.add(Diagnostic::in_file(folder.show(&listed), 0, message).with_code(Code::MissingFile).warning());
        }
    }
}

/// A save holds this hash to tell whether its pack has been edited, so the text that is hashed must not change.
fn digest(project: &Project, reader: &FileReader) -> u64 {
    let level = project.level.as_ref().map(ToString::to_string).unwrap_or_default();
    let outside_files = format!("{:?} {:?}{level}", project.overrides, project.edits);
    xxh3_64_with_seed(outside_files.as_bytes(), reader.digest)
}
