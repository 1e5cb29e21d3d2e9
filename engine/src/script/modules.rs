//! Running the scripts: `require`, collecting what they define, and freezing what they leave behind.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::spec::Spec;
use super::stack::{Binding, Engine, Native, Ref, Type};
use super::vm::{FUEL, Registry};
use super::{Compiled, definitions, explain};
use crate::base::{Diagnostic, Name, NameTable, Problems, ROOT, SourceFile, Span, plain, suggest};
use crate::mind::{CallStack, Fault, Library};

/// The key under which `param` leaves its default. No Lua name can clash with it.
pub const PARAM_DEFAULT: &str = "@default";

pub const FUNCTIONS: &[(&str, Binding)] = &[
    ("require", require),
    ("behavior", |native| declare(native, "behavior")),
    ("machine", |native| declare(native, "machine")),
    ("operator", |native| declare(native, "operator")),
    ("task", |native| declare(native, "task")),
    ("repertoire", |native| declare(native, "repertoire")),
    ("drive", |native| declare(native, "drive")),
    ("rules", |native| declare(native, "rules")),
    ("param", param),
];

#[derive(Default)]
pub struct Modules {
    pub compiled: Arc<Compiled>,
    loaded: BTreeMap<Name, Ref>,
    /// The chain of scripts that are running now, outermost first.
    loading: Vec<Name>,
    declared: Vec<Declared>,
    /// The identities of the tables and functions that `freeze` has been through.
    frozen: BTreeSet<usize>,
    /// What scripts printed as they loaded.
    pub printed: Vec<String>,
}

/// A table that was passed to `behavior` or one of its kin.
struct Declared {
    kind: &'static str,
    table: Ref,
    identity: usize,
    script: Name,
    span: Span,
    /// Plain, each with its pack. There are more than one if another script returns it too.
    names: Vec<(usize, Name)>,
}

impl Modules {
    pub fn files(&self) -> BTreeMap<Name, Arc<SourceFile>> {
        self.compiled.scripts.iter().map(|(name, script)| (name.clone(), script.file.clone())).collect()
    }

    pub fn load_all(
        engine: &mut Engine,
        registry: &mut Registry,
        compiled: &Arc<Compiled>,
    ) -> Result<Library, Problems> {
        let mut library = Library::default();
        library.scripts = registry.modules.files();
        library.vocabulary = compiled.vocabulary();
        let mut problems = Vec::new();
        for (name, script) in &compiled.scripts {
            registry.modules.loading.clear();
            let ran = engine.protect(registry, None, 10 * FUEL, |native| run(native, name).map_err(Fault::from));
            if let Err(fault) = ran {
                let origin = Span::new(&script.file, 0);
                let at = CallStack { chain: &[], origin: Some(&origin), callback: None, starting: None };
                let mut problem = library.blame(&explain::fault(fault, &library.scripts, &[]), &at);
                problem.traceback.retain(|frame| *frame != format!("at {}:{}", problem.file, problem.line));
                problems.push(problem);
            }
        }
        Problems::check(problems)?;

        // What no script returns can still be used through the variable that holds it.
        let mut declared = std::mem::take(&mut registry.modules.declared);
        let mut unnamed = BTreeMap::<Name, u32>::new();
        for one in &mut declared {
            if one.names.is_empty() {
                let count = unnamed.entry(one.script.clone()).and_modify(|count| *count += 1).or_insert(1);
                one.names
                    .push((compiled.scripts[&one.script].file.pack, format!("{}#{count}", plain(&one.script)).into()));
            }
        }
        let names = declared.iter().flat_map(|one| &one.names).map(|(pack, name)| (*pack, name));
        library.name_table = NameTable::new(&compiled.name_table.pack_graph, names);
        for one in &mut declared {
            one.names.iter_mut().for_each(|(pack, name)| *name = library.name_table.full_name(*pack, name));
            registry.definition_names.insert(one.identity, one.names[0].1.clone());
        }
        let mut problems = Vec::new();
        for Declared { kind, table, script, span, names, .. } in declared {
            let spec = engine.protect(registry, None, 10 * FUEL, |native| {
                native.stack.push_ref(table);
                Spec::read(native, &mut library, &span).map_err(Fault::from)
            });
            let spec = spec.map_err(|fault| Diagnostic::at(&span, fault.message));
            let added = spec.and_then(|spec| {
                names
                    .into_iter()
                    .try_for_each(|(_, name)| library.add(definitions::parse(kind, name, &script, &span, &spec)?))
            });
            problems.extend(added.err());
        }
        Problems::check(problems).map(|()| library)
    }
}

/// Pushes what a script returns, running it first if need be.
fn run(native: &mut Native, name: &Name) -> Result<(), String> {
    let (stack, modules) = (native.stack, &mut native.registry.modules);
    if let Some(&module) = modules.loaded.get(name) {
        stack.push_ref(module);
        return Ok(());
    } else if let Some(first) = modules.loading.iter().position(|loading| loading == name) {
        let circle = modules.loading[first..].join(" -> ");
        let advice = match modules.compiled.name_table.versions(name, ROOT).iter().find(|other| *other != name) {
            Some(original) if circle == *name => format!("the script that this one overrides is `{original}`"),
            _ => "move what they share into a script of its own".into(),
        };
        return Err(format!("scripts require each other in a circle: {circle} -> {name}; {advice}"));
    }
    let compiled = modules.compiled.clone();
    let script = &compiled.scripts[name];
    modules.loading.push(name.clone());
    if !native.load(name, &script.bytecode) {
        return Err(format!("`{name}` could not be loaded: {}", native.display(stack.top())));
    }
    native.call(0, 1);
    let (module, modules) = (stack.top(), &mut native.registry.modules);
    modules.loading.pop();
    if stack.type_of(module) == Type::Nil && !script.analysis.blank {
        let line = modules
            .declared
            .iter()
            .rfind(|one| one.script == *name)
            .map_or(script.file.text.lines().count() as u32, |one| one.span.line);
        return Err(format!(
            "{name}:{line}: this script returns nothing; write `return` before its definition, or return a table"
        ));
    }

    let mut call_it = |identity: usize, name: Name| {
        modules
            .declared
            .iter_mut()
            .find(|one| one.identity == identity)
            .map(|one| one.names.push((script.file.pack, name)))
            .is_some()
    };
    if stack.type_of(module) == Type::Table && !call_it(stack.identity(module), plain(name).into()) {
        let mut cursor = 0;
        while stack.next_pair(module, &mut cursor) {
            if let Some(field) = stack.bytes(-2).filter(|_| stack.type_of(-1) == Type::Table) {
                call_it(stack.identity(-1), format!("{}.{}", plain(name), String::from_utf8_lossy(field)).into());
            }
            stack.pop(2);
        }
    }
    stack.push_copy(module);
    let kept = stack.keep();
    let roots = modules.declared.iter().filter(|one| one.script == *name).map(|one| one.table).chain([kept]).collect();
    freeze(native, roots)?;
    native.registry.modules.loaded.insert(name.clone(), kept);
    Ok(())
}

/// Makes everything reachable from `roots` read-only, and refuses a function that assigns to a local which
/// outlives it. Either would be state that no save, reload or second thread knows about.
fn freeze(native: &mut Native, roots: Vec<Ref>) -> Result<(), String> {
    let (stack, modules) = (native.stack, &mut native.registry.modules);
    let at = stack.top() + 1;
    stack.reserve(6);
    let mut pending = roots;
    // What is queued stays referenced, so that no later table can take its address and pass as frozen.
    let mut queue = |pending: &mut Vec<Ref>| {
        if matches!(stack.type_of(-1), Type::Table | Type::Function) && modules.frozen.insert(stack.identity(-1)) {
            pending.push(stack.keep());
        } else {
            stack.pop(1);
        }
    };
    let compiled = modules.compiled.clone();
    while let Some(value) = pending.pop() {
        stack.push_ref(value);
        if stack.type_of(at) == Type::Table {
            stack.freeze(at);
            let mut cursor = 0;
            while stack.next_pair(at, &mut cursor) {
                queue(&mut pending);
                queue(&mut pending);
            }
            if stack.push_metatable(at) {
                queue(&mut pending);
            }
        } else if let Some(info) = (stack.type_of(at) == Type::Function).then(|| stack.function_info()).flatten() {
            let writes =
                compiled.scripts.get(info.script.as_str()).map_or(&[][..], |script| &script.analysis.outer_writes);
            for upvalue in (1..).map_while(|number| stack.push_upvalue(at, number)) {
                if let Some(write) =
                    writes.iter().find(|write| write.function_line == info.line && write.name == upvalue)
                {
                    return Err(format!(
                        "{}:{}: `{upvalue}` belongs to the script, which all agents share and a reload replaces, so it cannot change; keep the value in `self.{upvalue}` or `agent.memory.{upvalue}`",
                        info.script, write.line
                    ));
                }
                queue(&mut pending);
            }
        }
        stack.pop(1);
    }
    Ok(())
}

fn require(native: &mut Native) -> Result<usize, String> {
    let name = native.name(1, "the script")?;
    let (compiled, stack) = (&native.registry.modules.compiled, native.stack);
    let caller = (1..4).find_map(|level| compiled.scripts.get(&stack.frame(level)?.script));
    let file_of = |name: &str| compiled.scripts[name].file.path.clone();
    let Some(name) = compiled.name_table.find(&name, caller.map_or(ROOT, |caller| caller.file.pack), file_of)? else {
        let create = format!("create scripts/{}.lua", name.replace('.', "/"));
        return Err(format!("there is no script `{name}`; {}", suggest(&name, compiled.scripts.keys(), &create)));
    };
    run(native, &name).map(|()| 1)
}

fn declare(native: &mut Native, kind: &'static str) -> Result<usize, String> {
    let stack = native.stack;
    let Some(script) = native.registry.modules.loading.last().cloned() else {
        return Err(format!("`{kind} {{}}` can only be used while a script loads; move it out of this callback"));
    };
    if stack.type_of(1) != Type::Table {
        return Err(format!("`{kind}` takes a table, as in `{kind} {{ ... }}`, not {}", native.kind(1)));
    }
    let modules = &mut native.registry.modules;
    let written = (1..4)
        .find_map(|level| stack.frame(level))
        .and_then(|frame| Some(Span::new(&modules.compiled.scripts.get(&frame.script)?.file, frame.line)));
    let span = written.unwrap_or_else(|| Span::new(&modules.compiled.scripts[&script].file, 1));
    stack.set_top(1);
    stack.push_copy(1);
    modules.declared.push(Declared {
        kind,
        identity: stack.identity(1),
        table: stack.keep(),
        script,
        span,
        names: Vec::new(),
    });
    Ok(1)
}

fn param(native: &mut Native) -> Result<usize, String> {
    let default = native.value(1, "the default")?;
    if default.is_nil() {
        return Err("`param` needs a default value, as in `param(3, { min = 0, max = 10 })`".into());
    }
    let mut spec = native.options(2, definitions::PARAM_FIELDS)?.0;
    spec.set(PARAM_DEFAULT, default);
    native.stack.push_entries(&spec, 0, false);
    Ok(1)
}
