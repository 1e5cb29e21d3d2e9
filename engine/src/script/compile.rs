//! Source to bytecode, once for all the VMs.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use mlua::chunk::Compiler;

use super::analysis::{Analysis, Mention};
use super::{HostFunctions, explain, sandbox};
use crate::base::{Diagnostic, Name, NameTable, PackGraph, Problems, SourceFile, Span};
use crate::mind::Vocabulary;

/// The syntax tree is walked recursively, as deep as Luau allows a script to nest.
const SURVEY_STACK: usize = 256 << 20;

/// Every script of a pack, of its dependencies and of the standard library.
#[derive(Default)]
pub struct Compiled {
    /// By full name.
    pub(super) scripts: BTreeMap<Name, Arc<Script>>,
    pub(super) name_table: NameTable,
    pub(super) functions: HostFunctions,
}

pub(super) struct Script {
    pub file: Arc<SourceFile>,
    pub bytecode: Vec<u8>,
    pub analysis: Analysis,
}

impl Compiled {
    /// Scripts that are unchanged since `earlier` are not compiled again.
    pub fn new(
        files: &[(Name, Arc<SourceFile>)],
        pack_graph: &Arc<PackGraph>,
        functions: &HostFunctions,
        earlier: Option<&Self>,
    ) -> Result<Self, Problems> {
        let name_table = NameTable::new(pack_graph, files.iter().map(|(name, file)| (file.pack, name)));
        let script = |name: &Name, file: &Arc<SourceFile>| {
            let unchanged = earlier.and_then(|earlier| earlier.scripts.get(name)).filter(|script| script.file == *file);
            unchanged.cloned().map_or_else(|| compile(file).map(Arc::new), Ok)
        };
        let compile_all = || {
            files
                .iter()
                .map(|(name, file)| (name_table.full_name(file.pack, name), file))
                .map(|(name, file)| Ok((name.clone(), script(&name, file)?)))
                .collect::<Vec<Result<_, Diagnostic>>>()
        };
        let results = with_deep_stack(compile_all);
        Problems::check(results.iter().filter_map(|result| result.as_ref().err().cloned()).collect())?;
        Ok(Self { scripts: results.into_iter().flatten().collect(), name_table, functions: functions.clone() })
    }

    /// The scripts that are as they were in `earlier`, and so is all that they may require.
    pub fn unaffected_since(&self, earlier: &Self) -> BTreeSet<Name> {
        if !self.scripts.keys().eq(earlier.scripts.keys()) {
            return BTreeSet::new();
        }
        let mut same: BTreeSet<Name> = self
            .scripts
            .iter()
            .filter(|(name, it)| it.file == earlier.scripts[*name].file)
            .map(|it| it.0.clone())
            .collect();
        loop {
            let is_affected = |name: &&Name| {
                let script = &self.scripts[*name];
                let is_same = |required: &str| {
                    let found = self.name_table.find(required, script.file.pack, |_| String::new());
                    found.is_ok_and(|name| name.is_none_or(|name| same.contains(&name)))
                };
                !required(&script.file.text).all(|name| name.map_or(same.len() == self.scripts.len(), is_same))
            };
            let affected: Vec<Name> = same.iter().filter(is_affected).cloned().collect();
            if affected.is_empty() {
                return same;
            }
            same.retain(|name| !affected.contains(name));
        }
    }

    fn own(&self) -> impl Iterator<Item = (&Name, &Arc<Script>)> {
        self.scripts.iter().filter(|(_, script)| !script.file.standard)
    }

    /// Mistakes that will be errors only if their line is reached.
    pub fn suspicions(&self) -> impl Iterator<Item = Diagnostic> {
        let found =
            self.own().flat_map(|(_, script)| script.analysis.suspicions.iter().map(move |found| (script, found)));
        found.map(|(script, (line, message))| Diagnostic::at(&Span::new(&script.file, *line), message).latent())
    }

    /// The names that the pack's own scripts spell out, each with its script and place.
    pub fn mentions(&self) -> impl Iterator<Item = (&Mention, &Name, Span)> {
        self.own().flat_map(|(name, script)| {
            script.analysis.mentions.iter().map(move |(line, mention)| (mention, name, Span::new(&script.file, *line)))
        })
    }

    pub fn vocabulary(&self) -> Vocabulary {
        Vocabulary {
            tags: self.scripts.values().flat_map(|script| script.analysis.tags.iter().cloned()).collect(),
            computes_tags: self.scripts.values().any(|script| script.analysis.computes_tags),
            recalls: self.own().any(|(_, script)| script.analysis.recalls),
            counts_visits: self.own().any(|(_, script)| script.analysis.counts_visits),
        }
    }
}

/// For each use of the word `require`: the name that it is called with, or `None` if that is not plainly spelt out.
fn required(source: &str) -> impl Iterator<Item = Option<&str>> {
    source.split("require").skip(1).filter(|rest| !rest.starts_with(char::is_alphanumeric)).map(|rest| {
        let (name, after) = rest.strip_prefix('(')?.strip_prefix(['"', '\''])?.split_once(['"', '\'', '\\'])?;
        after.starts_with(')').then_some(name)
    })
}

pub(super) fn with_deep_stack<T: Send>(compiling: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(SURVEY_STACK).spawn_scoped(scope, compiling);
        thread.expect("a thread can be started").join().expect("compiling does not panic")
    })
}

pub(super) fn compile(file: &Arc<SourceFile>) -> Result<Script, Diagnostic> {
    // Level 2 would inline functions out of tracebacks. Debug level 2 keeps the names of upvalues, for `freeze`.
    let compiler = Compiler::new()
        .set_optimization_level(1)
        .set_debug_level(2)
        .set_vector_ctor("vec")
        .add_mutable_global("world")
        .set_disabled_builtins(sandbox::disabled_builtins());
    let bytecode_of = |source: &str| compiler.compile(source).map_err(|error| syntax_error(file, &error));
    // Luau goes first: its messages are better, and it refuses nesting too deep to survey.
    let bytecode = bytecode_of(&file.text)?;
    let analysis =
        Analysis::of(&file.text).map_err(|(line, message)| Diagnostic::at(&Span::new(file, line), message))?;
    let bytecode = analysis.rewrite(&file.text).map_or(Ok(bytecode), |source| bytecode_of(&source))?;
    Ok(Script { file: file.clone(), bytecode, analysis })
}

fn syntax_error(file: &Arc<SourceFile>, error: &mlua::Error) -> Diagnostic {
    let text = if let mlua::Error::SyntaxError { message, .. } = error { message.clone() } else { error.to_string() };
    let (_, line, message) = explain::split_position(&text).unwrap_or(("", 0, &text));
    let line = line.min(file.text.lines().count() as u32);
    let advice = file.line(line).and_then(explain::syntax);
    Diagnostic::at(
        &Span::new(file, line),
        advice.map_or_else(|| message.to_owned(), |advice| format!("{message}; {advice}")),
    )
}
