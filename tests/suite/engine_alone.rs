//! A game that depends on `zaroff-engine` and nothing else of ours.

use zaroff_engine::{Builtins, Code, Project, Sim, project};

use crate::pack::{Drive, Pack, repository};

const MEADOW: &str = "[world]\nsize = [20, 20]\n[groups.sheep]\ncount = 3\nrun = 'wander'\n";

#[test]
fn the_engine_has_the_standard_library() {
    let pack = Pack::new(MEADOW);
    let mut alone = Sim::new(&project(pack.path("").to_str().unwrap()).unwrap(), 1).unwrap();
    let mut with_packs = pack.sim();
    let start = alone.at(0);
    alone.run(50);
    with_packs.run(50);
    assert_ne!(alone.at(0), start);
    assert_eq!(alone.save(), with_packs.save());
}

#[test]
fn the_engine_says_where_the_built_in_packs_are() {
    let problems = project("hide-and-seek").unwrap_err();
    assert_eq!(problems.0[0].code, Code::MissingFile);
    assert!(problems.to_string().contains("come with the crate `zaroff`"), "{problems}");
}

#[test]
fn a_game_can_compile_in_a_pack_of_its_own() {
    let builtins = Builtins::with_standard_library([("scenarios/farm/meadow.toml".to_owned(), MEADOW.as_bytes())]);
    assert_eq!(builtins.packs(), ["farm"]);
    let mut sim = Sim::new(&Project::builtin("farm", &builtins).unwrap(), 1).unwrap();
    sim.run(5);
    assert_eq!(sim.poses().count(), 3);
}

/// The library is a crate of its own, whose manifest and Rust must not be taken for a part of it.
#[test]
fn a_new_pack_gets_every_standard_script_and_nothing_else_of_their_crate() {
    let pack = Pack::empty();
    pack.zaroff("new .");
    for entry in repository().join("scripts").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let copy = pack.path(".zaroff").join(path.file_name().unwrap());
        if path.extension().is_some_and(|extension| extension == "lua") {
            assert_eq!(std::fs::read(&copy).unwrap(), std::fs::read(&path).unwrap(), "{}", path.display());
        } else if path.is_file() {
            assert!(!copy.exists(), "{}", path.display());
        }
    }
    assert!(pack.path(".zaroff/evade/zigzag.lua").exists());
}
