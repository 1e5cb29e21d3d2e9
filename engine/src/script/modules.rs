//! Running a script, and the functions that it calls as it loads: `require`, `param`, `behavior` and its kin.

use super::compiled::Script;
use super::definition_fields::{DefinitionKind, PARAM_DEFAULT, PARAM_FIELDS};
use super::freezing::freeze;
use super::module_state::{Declared, Modules, NameInPack};
use super::native::{LibraryFunction, Native};
use super::stack::Type;
use crate::base::outline::{Constructor, Written};
use crate::base::{Name, ROOT, plain, suggest};

pub const FUNCTIONS: &[LibraryFunction] = &[
    LibraryFunction::new("require", require),
    LibraryFunction::new("behavior", |native| declare(native, DefinitionKind::Behavior)),
    LibraryFunction::new("machine", |native| declare(native, DefinitionKind::Machine)),
    LibraryFunction::new("operator", |native| declare(native, DefinitionKind::Operator)),
    LibraryFunction::new("task", |native| declare(native, DefinitionKind::Task)),
    LibraryFunction::new("repertoire", |native| declare(native, DefinitionKind::Repertoire)),
    LibraryFunction::new("choice", |native| declare(native, DefinitionKind::Choice)),
    LibraryFunction::new("drive", |native| declare(native, DefinitionKind::Drive)),
    LibraryFunction::new("rules", |native| declare(native, DefinitionKind::Rules)),
    LibraryFunction::new("param", param),
];

/// How far up the call stack the script that called a binding is looked for. `pcall` and the like may be in between.
const CALLER_LEVELS: std::ops::Range<i32> = 1..4;

/// Pushes what a script returns, running it first if need be.
pub(super) fn run(native: &mut Native, name: &Name) -> Result<(), String> {
    let stack = native.stack;
    let modules = &mut native.registry.modules;
    if let Some(&module) = modules.loaded.get(name) {
        stack.push_ref(module);
        return Ok(());
    }
    check_for_circle(modules, name)?;
    let script = modules.compiled.scripts[name].clone();
    modules.loading.push(name.clone());
    if !native.load_chunk(name, &script.bytecode) {
        return Err(format!("`{name}` could not be loaded: {}", native.display(stack.top())));
    }
    native.call(0, 1);
    native.registry.modules.loading.pop();
    let module = stack.top();
    if stack.type_of(module) == Type::Nil && !script.analysis.is_blank {
        return Err(returns_nothing(&native.registry.modules, name, &script));
    }
    name_what_is_returned(native, name, script.file.pack);

    stack.push_copy(module);
    let kept = stack.keep();
    let declared = native.registry.modules.declared.iter().filter(|declared| declared.script == *name);
    let roots = declared.map(|declared| declared.table).chain([kept]).collect();
    freeze(native, roots)?;
    native.registry.modules.loaded.insert(name.clone(), kept);
    Ok(())
}

fn check_for_circle(modules: &Modules, name: &Name) -> Result<(), String> {
    let Some(first) = modules.loading.iter().position(|loading| loading == name) else { return Ok(()) };
    let circle = modules.loading[first..].join(" -> ");
    let versions = modules.compiled.name_table.versions(name, ROOT);
    let advice = match versions.iter().find(|other| *other != name) {
        Some(original) if circle == *name => format!("the script that this one overrides is `{original}`"),
        _ => "move what they share into a script of its own".into(),
    };
    Err(format!("scripts require each other in a circle: {circle} -> {name}; {advice}"))
}

fn returns_nothing(modules: &Modules, name: &Name, script: &Script) -> String {
    let line = match modules.declared.iter().rfind(|declared| declared.script == *name) {
        Some(last) => last.written.span().line,
        None => script.file.text.lines().count() as u32,
    };
    format!("{name}:{line}: this script returns nothing; write `return` before its definition, or return a table")
}

/// Names the definition on top of the stack after its script; or, if that is a table of them, each after its field.
fn name_what_is_returned(native: &mut Native, script: &Name, pack: usize) {
    let stack = native.stack;
    let declared = &mut native.registry.modules.declared;
    let module = stack.top();
    if stack.type_of(module) != Type::Table {
        return;
    }
    if let Some(definition) = declared.iter_mut().find(|it| it.identity == stack.identity(module)) {
        definition.names.push(NameInPack { pack, name: plain(script).into() });
        return;
    }
    let mut cursor = 0;
    while stack.next_pair(module, &mut cursor) {
        if stack.type_of(-1) == Type::Table
            && let Some(field) = stack.text(-2)
            && let Some(definition) = declared.iter_mut().find(|it| it.identity == stack.identity(-1))
        {
            definition.names.push(NameInPack { pack, name: format!("{}.{field}", plain(script)).into() });
        }
        stack.pop(2);
    }
}

fn require(native: &mut Native) -> Result<usize, String> {
    let name = native.name(1, "the script")?;
    let compiled = &native.registry.modules.compiled;
    let caller = CALLER_LEVELS.into_iter().find_map(|level| compiled.scripts.get(&native.stack.frame(level)?.script));
    let Some(full_name) = compiled.required_script(&name, caller.map_or(ROOT, |caller| caller.file.pack))? else {
        let otherwise = format!("create scripts/{}.lua", name.replace('.', "/"));
        return Err(format!("there is no script `{name}`; {}", suggest(&name, compiled.scripts.keys(), &otherwise)));
    };
    run(native, &full_name)?;
    Ok(1)
}

pub(super) fn declare(native: &mut Native, kind: DefinitionKind) -> Result<usize, String> {
    let stack = native.stack;
    let function = kind.name();
    let Some(script) = native.registry.modules.loading.last().cloned() else {
        return Err(format!("`{function} {{}}` can only be used while a script loads; move it out of this callback"));
    };
    if stack.type_of(1) != Type::Table {
        return Err(format!("`{function}` takes a table, as in `{function} {{ ... }}`, not {}", native.kind(1)));
    }
    let modules = &mut native.registry.modules;
    let caller = CALLER_LEVELS.into_iter().find_map(|level| stack.frame(level));
    let written = caller.and_then(|frame| where_declared(modules, kind, &frame.script, frame.line));
    let written = written
        .unwrap_or_else(|| Written::new(&modules.compiled.scripts[&script].analysis.outline, 1, Constructor::Other));
    stack.set_top(1);
    stack.push_copy(1);
    let identity = stack.identity(1);
    modules.declared.push(Declared { kind, table: stack.keep(), identity, script, written, names: Vec::new() });
    Ok(1)
}

/// Lua tells only the line of a call. Where one line has several, they are taken to run in turn.
fn where_declared(modules: &Modules, kind: DefinitionKind, script: &str, line: u32) -> Option<Written> {
    let analysis = &modules.compiled.scripts.get(script)?.analysis;
    let on_line = analysis.declarations.iter().filter(|call| call.line == line && call.function == kind.name());
    let tables: Vec<Constructor> = on_line.map(|call| call.table).collect();
    let table = match tables[..] {
        [] => Constructor::Other,
        [only] => only,
        _ => {
            let earlier = modules.declared.iter().filter(|it| it.kind == kind).map(|it| it.written.span());
            let runs = earlier.filter(|span| span.line == line && span.file == analysis.outline.file).count();
            tables[runs % tables.len()]
        }
    };
    Some(Written::new(&analysis.outline, line, table))
}

fn param(native: &mut Native) -> Result<usize, String> {
    let default = native.value(1, "the default")?;
    if default.is_nil() {
        return Err("`param` needs a default value, as in `param(3, { min = 0, max = 10 })`".into());
    }
    let mut described = native.options(2, PARAM_FIELDS)?.0;
    described.set(PARAM_DEFAULT, default);
    native.stack.push_entries(&described, 0, false);
    Ok(1)
}
