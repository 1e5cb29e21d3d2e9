//! Loading every script into a VM, and making a library of what they define.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::compiled::Compiled;
use super::definitions::{self, Heading};
use super::inline::identity::InlineIdentities;
use super::inline::naming::name_inline_definitions;
use super::module_state::{Declared, Modules, NameInPack};
use super::native::Engine;
use super::registry::{FUEL, Registry};
use super::spec::Spec;
use super::{explain, modules};
use crate::base::{Code, Diagnostic, Name, NameTable, Problems, Span, plain};
use crate::mind::{CallStack, Fault, INLINE_SEPARATOR, Library};

/// Loading may build large tables, so it gets more fuel than a callback.
const LOADING_FUEL: i64 = 10 * FUEL;

impl Modules {
    pub fn load_all(
        engine: &mut Engine,
        registry: &mut Registry,
        compiled: &Arc<Compiled>,
    ) -> Result<Library, Problems> {
        let mut library = Library::default();
        library.scripts = registry.modules.files();
        library.outlines = compiled.scripts.values().map(|script| script.analysis.outline.clone()).collect();
        library.vocabulary = compiled.vocabulary();
        run_scripts(engine, registry, compiled, &library)?;

        let declared = std::mem::take(&mut registry.modules.declared);
        if compiled.inline.get().is_none() {
            let named =
                engine.protect(registry, None, LOADING_FUEL, |native| Ok(name_inline_definitions(native, &declared)));
            let identities =
                named.map_err(|fault: Fault| Diagnostic::error(fault.message).with_code(Code::Runaway))??;
            compiled.inline.get_or_init(|| Arc::new(identities));
        }
        let identities = compiled.inline_identities();
        library.name_table = name_table(compiled, &declared, &identities);
        let headings = headings(compiled, &declared, &identities, &library.name_table);
        for (declared, headings) in declared.iter().zip(&headings) {
            registry.definition_names.insert(declared.identity, headings[0].name.clone());
        }

        let mut problems = Vec::new();
        for (declared, headings) in declared.iter().zip(headings) {
            problems.extend(add_definition(engine, registry, declared, headings, &mut library).err());
        }
        Problems::check(problems)?;
        library.lay_out_trees()?;
        Ok(library)
    }
}

fn run_scripts(
    engine: &mut Engine,
    registry: &mut Registry,
    compiled: &Compiled,
    library: &Library,
) -> Result<(), Problems> {
    let mut problems = Vec::new();
    for (name, script) in &compiled.scripts {
        registry.modules.loading.clear();
        let ran =
            engine.protect(registry, None, LOADING_FUEL, |native| modules::run(native, name).map_err(Fault::from));
        let Err(fault) = ran else { continue };
        let whole_script = Span::new(&script.file, 0);
        let stack = CallStack { origin: Some(&whole_script), ..CallStack::default() };
        let mut problem = library.blame(&explain::fault(fault, &library.scripts, &[]), &stack);
        let own_line = format!("at {}:{}", problem.file, problem.line);
        problem.traceback.retain(|frame| *frame != own_line);
        problems.push(problem);
    }
    Problems::check(problems)
}

fn inline_name(script: &str, suffix: &str) -> Name {
    format!("{}{INLINE_SEPARATOR}{suffix}", plain(script)).into()
}

/// An inline definition that is gone keeps its name in the table, so that the name cannot pass to a definition of the
/// script that its own overrides.
fn name_table(compiled: &Compiled, declared: &[Declared], identities: &InlineIdentities) -> NameTable {
    let mut names: Vec<NameInPack> = declared.iter().flat_map(|declared| declared.names.iter().cloned()).collect();
    for (script, own) in &identities.scripts {
        let Some(pack) = compiled.scripts.get(script).map(|script| script.file.pack) else { continue };
        names.extend(own.suffixes().map(|suffix| NameInPack { pack, name: inline_name(script, suffix) }));
    }
    NameTable::new(&compiled.name_table.pack_graph, names.iter().map(|it| (it.pack, &it.name)))
}

/// For each declared table, a heading for every name that it has. There are several if another script returns it too.
fn headings(
    compiled: &Compiled,
    declared: &[Declared],
    identities: &InlineIdentities,
    name_table: &NameTable,
) -> Vec<Vec<Heading>> {
    let mut inline_met = BTreeMap::<&Name, usize>::new();
    let mut all = Vec::with_capacity(declared.len());
    for Declared { kind, script, written, names, .. } in declared {
        let heading = |name: Name, name_in_files: Name| Heading {
            kind: *kind,
            name,
            name_in_files,
            script: script.clone(),
            written: written.clone(),
        };
        if !names.is_empty() {
            let full_names = names.iter().map(|it| name_table.full_name(it.pack, &it.name));
            all.push(full_names.map(|name| heading(name.clone(), name)).collect());
            continue;
        }
        let met = inline_met.entry(script).or_default();
        let identity = &identities.scripts[script].definitions[*met];
        *met += 1;
        let name = name_table.full_name(compiled.scripts[script].file.pack, &inline_name(script, &identity.suffix));
        let stem = name.strip_suffix(identity.suffix.as_str()).unwrap_or_default();
        let name_in_files = format!("{stem}{}", identity.suffix_in_fresh_run(*met)).into();
        all.push(vec![heading(name, name_in_files)]);
    }
    all
}

fn add_definition(
    engine: &mut Engine,
    registry: &mut Registry,
    declared: &Declared,
    headings: Vec<Heading>,
    library: &mut Library,
) -> Result<(), Diagnostic> {
    let span = declared.written.span();
    let read = engine.protect(registry, None, LOADING_FUEL, |native| {
        Spec::read(native, declared.table, library, &span).map_err(Fault::from)
    });
    let spec = read.map_err(|fault| Diagnostic::at(Code::BadDefinition, &span, fault.message))?;
    for heading in headings {
        library.add(definitions::parse(heading, &spec)?)?;
    }
    Ok(())
}
