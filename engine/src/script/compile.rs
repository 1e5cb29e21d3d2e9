//! Source to bytecode, once for all the VMs.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use mlua::chunk::Compiler;

use super::compiled::{Compiled, Script};
use super::host_functions::HostFunctions;
use super::inline::identity::InlineIdentities;
use super::stack::Bytecode;
use super::{explain, sandbox, syntax};
use crate::base::{Code, Diagnostic, Name, NameTable, PackGraph, Problems, SourceFile, Span};

/// The syntax tree is walked recursively, as deep as Luau allows a script to nest.
const DEEP_STACK_BYTES: usize = 256 << 20;

impl Compiled {
    /// Scripts that are unchanged since `earlier` are not compiled again. `earlier_inline` are the inline definitions of
    /// the run that these scripts are to take over.
    pub fn new(
        files: &[(Name, Arc<SourceFile>)],
        pack_graph: &Arc<PackGraph>,
        functions: &HostFunctions,
        earlier: Option<&Self>,
        earlier_inline: Arc<InlineIdentities>,
    ) -> Result<Self, Problems> {
        let name_table = NameTable::new(pack_graph, files.iter().map(|(name, file)| (file.pack, name)));
        let mut scripts = BTreeMap::new();
        let mut problems = Vec::new();
        with_deep_stack(|| {
            for (name, file) in files {
                let name = name_table.full_name(file.pack, name);
                let before = earlier.and_then(|earlier| earlier.scripts.get(&name));
                let script = match before.filter(|script| script.file == *file) {
                    Some(unchanged) => Ok(unchanged.clone()),
                    None => compile(file).map(Arc::new),
                };
                match script {
                    Ok(script) => drop(scripts.insert(name, script)),
                    Err(problem) => problems.push(problem),
                }
            }
        });
        Problems::check(problems)?;
        Ok(Self { scripts, name_table, functions: functions.clone(), earlier_inline, inline: OnceLock::new() })
    }
}

pub(super) fn with_deep_stack<T: Send>(compiling: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(DEEP_STACK_BYTES).spawn_scoped(scope, compiling);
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
    let bytecode_of = |source: &str| Bytecode::compile(&compiler, source).map_err(|error| syntax_error(file, &error));
    // Luau goes first: its messages are better, and it refuses nesting that is too deep to walk.
    let mut bytecode = bytecode_of(&file.text)?;
    let analysed = syntax::analyse(file)?;
    if let Some(source) = &analysed.rewritten {
        bytecode = bytecode_of(source)?;
    }
    Ok(Script { file: file.clone(), bytecode, analysis: analysed.analysis })
}

fn syntax_error(file: &Arc<SourceFile>, error: &mlua::Error) -> Diagnostic {
    let text = match error {
        mlua::Error::SyntaxError { message, .. } => message.clone(),
        other => other.to_string(),
    };
    let Some(located) = explain::split_position(&text) else {
        return Diagnostic::at(Code::Syntax, &Span::new(file, 0), text);
    };
    // Luau puts an unexpected end of the file on the line after the last.
    let line = located.line.min(file.text.lines().count() as u32);
    let message = match file.line(line).and_then(explain::syntax) {
        Some(advice) => format!("{}; {advice}", located.message),
        None => located.message.to_owned(),
    };
    Diagnostic::at(Code::Syntax, &Span::new(file, line), message)
}
