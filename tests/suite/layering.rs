//! The engine's folders depend one way, as `docs/architecture.md` lists them, and its files form no circle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::pack::repository;

/// The names from the crate's root down.
type ModulePath = Vec<String>;

struct Module {
    /// Without comments, and without its unit tests.
    code: String,
    is_folder: bool,
}

struct Engine(BTreeMap<ModulePath, Module>);

impl Engine {
    fn read() -> Self {
        let mut engine = Self(BTreeMap::new());
        engine.add_folder(&repository().join("engine/src"), &[]);
        engine
    }

    fn add_folder(&mut self, folder: &Path, parent: &[String]) {
        for entry in folder.read_dir().unwrap() {
            let file = entry.unwrap().path();
            let name = file.file_stem().unwrap().to_str().unwrap();
            let child = [parent, &[name.to_owned()]].concat();
            if file.is_dir() {
                self.add_folder(&file, &child);
            } else if file.extension().is_some_and(|it| it == "rs") && name != "lib" && name != "tests" {
                let is_folder = name == "mod";
                let path = if is_folder { parent.to_vec() } else { child };
                self.add(path, &std::fs::read_to_string(&file).unwrap(), is_folder);
            }
        }
    }

    fn add(&mut self, path: ModulePath, text: &str, is_folder: bool) {
        let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let lines: Vec<&str> = before_tests.lines().map(|line| line.split("//").next().unwrap()).collect();
        self.0.insert(path, Module { code: lines.join("\n"), is_folder });
    }

    /// Every path into the crate that a module writes, in a `use` or in its code, from the root.
    fn paths_in(&self, module: &ModulePath) -> Vec<ModulePath> {
        let tokens = tokens(&self.0[module].code);
        let is_child = |name: &str| self.0.contains_key(&[&module[..], &[name.to_owned()]].concat());
        let mut paths = Vec::new();
        let mut at = 1;
        while at + 1 < tokens.len() {
            let starts_path = tokens[at + 1] == "::" && tokens[at - 1] != "::" && tokens[at - 1] != "in";
            if starts_path && (tokens[at] == "crate" || tokens[at] == "super" || is_child(tokens[at])) {
                at = read_tree(&tokens, at, module.clone(), &mut paths);
            } else {
                at += 1;
            }
        }
        paths
    }

    /// The module that defines what a path names, following a folder's `pub use`.
    fn definer(&self, path: &[String]) -> Option<ModulePath> {
        let depth = (1..=path.len()).take_while(|&depth| self.0.contains_key(&path[..depth])).last()?;
        let module = path[..depth].to_vec();
        if !self.0[&module].is_folder {
            return Some(module);
        }
        let name = path.get(depth)?;
        match self.paths_in(&module).iter().find(|export| export.last() == Some(name) && export[..] != *path) {
            Some(export) => self.definer(export),
            None => Some(module),
        }
    }

    fn imports(&self) -> BTreeMap<&ModulePath, BTreeSet<ModulePath>> {
        let imports_of = |module| {
            let definers = self.paths_in(module).into_iter().filter_map(|path| self.definer(&path));
            (module, definers.filter(|definer| definer != module).collect())
        };
        self.0.keys().map(imports_of).collect()
    }

    /// The modules that are in a circle of imports, or lead from one circle to another.
    fn circles(&self) -> Vec<String> {
        let mut imports = self.imports();
        loop {
            let remaining = imports.clone();
            imports.retain(|module, imported| {
                let imports_any = imported.iter().any(|other| remaining.contains_key(other));
                imports_any && remaining.values().any(|others| others.contains(*module))
            });
            if imports.len() == remaining.len() {
                return imports.keys().map(|module| module.join("::")).collect();
            }
        }
    }
}

/// Words, `::`, and single marks of punctuation.
fn tokens(code: &str) -> Vec<&str> {
    let mut tokens = vec![";"];
    let mut rest = code.trim_start();
    while let Some(first) = rest.chars().next() {
        let word_length = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        let length = if rest.starts_with("::") { 2 } else { word_length.max(first.len_utf8()) };
        tokens.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    tokens
}

/// Reads a path, or a tree of them in braces, that goes on from `prefix`. Returns where it ends.
fn read_tree(tokens: &[&str], mut at: usize, mut prefix: ModulePath, paths: &mut Vec<ModulePath>) -> usize {
    match tokens[at] {
        "{" => {
            at += 1;
            while tokens[at] != "}" {
                at = read_tree(tokens, at, prefix.clone(), paths);
                at += if tokens[at] == "as" { 2 } else { 0 };
                at += usize::from(tokens[at] == ",");
            }
            return at + 1;
        }
        "crate" => prefix.clear(),
        "super" => drop(prefix.pop()),
        "self" => {}
        name => prefix.push(name.to_owned()),
    }
    if tokens[at + 1] == "::" {
        return read_tree(tokens, at + 2, prefix, paths);
    }
    paths.push(prefix);
    at + 1
}

#[test]
fn each_folder_uses_only_those_listed_above_it() {
    let page = std::fs::read_to_string(repository().join("docs/architecture.md")).unwrap();
    let section = page.split("\n## ").find(|section| section.starts_with("The engine's folders")).unwrap();
    let listed: Vec<&str> =
        section.lines().filter_map(|line| Some(line.strip_prefix("| `")?.split_once('`')?.0)).collect();
    let rank = |module: &ModulePath| {
        listed.iter().position(|folder| *folder == module[0]).unwrap_or_else(|| panic!("`{}` is not listed", module[0]))
    };
    let engine = Engine::read();
    for (module, imported) in engine.imports() {
        for other in imported {
            assert!(rank(&other) <= rank(module), "{} uses {}", module.join("::"), other.join("::"));
        }
        assert!(module[0] == "script" || !engine.0[module].code.contains("mlua"), "{}", module.join("::"));
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    assert_eq!(Engine::read().circles(), [""; 0]);
}

#[test]
fn a_circle_is_found_by_way_of_a_folders_exports() {
    let path = |names: &str| names.split("::").map(String::from).collect();
    let mut engine = Engine(BTreeMap::new());
    engine.add(path("farm"), "mod egg; mod hen; mod fox; pub use hen::{Hen as Bird, Hen};", true);
    engine.add(path("farm::hen"), "use super::egg::Egg;", false);
    engine.add(path("farm::fox"), "use crate::farm::{Hen, egg};", false);
    engine.add(path("farm::egg"), "// use super::Hen;", false);
    assert_eq!(engine.circles(), [""; 0]);
    engine.add(path("farm::egg"), "fn hatch() -> super::Hen { todo!() }", false);
    assert_eq!(engine.circles(), ["farm::egg", "farm::hen"]);
}

#[test]
fn the_architecture_names_only_files_that_are_there() {
    let page = std::fs::read_to_string(repository().join("docs/architecture.md")).unwrap();
    let quoted = page.split('`').skip(1).step_by(2);
    let is_path = |text: &&str| !text.contains([' ', '*', '{']) && (text.ends_with(".rs") || text.ends_with('/'));
    let paths: Vec<&str> = quoted.filter(is_path).filter(|text| *text != "mod.rs").collect();
    assert!(paths.len() > 20);
    for path in paths {
        let roots = ["", "engine/src"];
        assert!(roots.iter().any(|root| repository().join(root).join(path).exists()), "there is no {path}");
    }
}
