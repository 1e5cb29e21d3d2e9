//! The promise: a pack behaves as it did in the release. These snapshots hold what agents do, and nothing of how the
//! engine stores it, so a restructuring must leave every one of them as it is.

use insta::assert_snapshot;
use zaroff::{Project, Sim};

use crate::pack::repository;
use crate::recording::{ActivityPaths, record};

const SEED: u64 = 1;

/// One scenario of a pack, and how long to run it.
struct Run {
    scenario: &'static str,
    ticks: u64,
}

fn built_in(pack: &str) -> Project {
    Project::builtin(pack, &zaroff::builtins()).unwrap()
}

fn sample(pack: &str) -> Project {
    let folder = repository().join("tests/data/packs").join(pack);
    zaroff::project(folder.to_str().unwrap()).unwrap()
}

fn start(project: &Project) -> Sim {
    Sim::new(project, SEED).unwrap_or_else(|problems| panic!("{problems}"))
}

/// Records each run. They must cover every scenario of the pack, apart from its tests.
fn record_pack(pack: &Project, runs: &[Run]) -> String {
    let mut covered: Vec<String> = pack.tests().iter().map(Project::name).collect();
    let mut text = String::new();
    for run in runs {
        let project = pack.sibling(run.scenario);
        text += &format!("== {}\n", run.scenario);
        text += &record(&mut start(&project), run.ticks, ActivityPaths::Hashed);
        covered.push(project.name());
    }
    for scenario in pack.scenarios() {
        assert!(covered.contains(&scenario.name()), "{} has no golden; add a run of it", scenario.name());
    }
    text
}

#[test]
fn every_built_in_pack_has_a_golden() {
    for pack in zaroff::builtins().packs() {
        let snapshot = format!("tests/suite/snapshots/suite__goldens__{}.snap", pack.replace('-', "_"));
        assert!(repository().join(snapshot).exists(), "{pack} has no golden; add a test that is named after it");
    }
}

/// `.ci/cross` cannot build this suite for other platforms in good time, so it has a list of the runs.
#[test]
fn every_built_in_scenario_is_compared_across_platforms() {
    let listed = std::fs::read_to_string(repository().join(".ci/cross-runs.txt")).unwrap();
    for scenario in zaroff::builtins().packs().iter().flat_map(|pack| built_in(pack).scenarios()) {
        let name = scenario.name();
        assert!(name.contains("/tests/") || listed.contains(&format!("{name} ")), "add {name} to .ci/cross-runs.txt");
    }
}

#[test]
fn evacuation() {
    let runs = [
        Run { scenario: "corner", ticks: 400 },
        Run { scenario: "corridor", ticks: 640 },
        Run { scenario: "counterflow", ticks: 200 },
        Run { scenario: "door", ticks: 300 },
        Run { scenario: "gap", ticks: 500 },
        Run { scenario: "hall", ticks: 60 },
        Run { scenario: "two-exits", ticks: 60 },
    ];
    assert_snapshot!(record_pack(&built_in("evacuation"), &runs));
}

#[test]
fn flocking() {
    let runs = [Run { scenario: "starlings", ticks: 120 }];
    assert_snapshot!(record_pack(&built_in("flocking"), &runs));
}

#[test]
fn hide_and_seek() {
    let runs = [
        Run { scenario: "manor", ticks: 1600 },
        Run { scenario: "mansion", ticks: 1600 },
        Run { scenario: "paper", ticks: 1600 },
        Run { scenario: "village", ticks: 2800 },
    ];
    assert_snapshot!(record_pack(&built_in("hide-and-seek"), &runs));
}

#[test]
fn laser_tag() {
    let runs = [Run { scenario: "alone", ticks: 1000 }, Run { scenario: "following", ticks: 1000 }];
    assert_snapshot!(record_pack(&built_in("laser-tag"), &runs));
}

#[test]
fn pursuit() {
    let runs = [Run { scenario: "least-visited", ticks: 2200 }, Run { scenario: "random", ticks: 4000 }];
    assert_snapshot!(record_pack(&built_in("pursuit"), &runs));
}

#[test]
fn shepherd() {
    let runs = [Run { scenario: "pasture", ticks: 1600 }];
    assert_snapshot!(record_pack(&built_in("shepherd"), &runs));
}

#[test]
fn squad() {
    let runs = [Run { scenario: "outpost", ticks: 1600 }];
    assert_snapshot!(record_pack(&built_in("squad"), &runs));
}

#[test]
fn tavern() {
    let runs = [Run { scenario: "village", ticks: 2400 }];
    assert_snapshot!(record_pack(&built_in("tavern"), &runs));
}

#[test]
fn stealth() {
    let runs = [Run { scenario: "museum", ticks: 1600 }];
    assert_snapshot!(record_pack(&built_in("stealth"), &runs));
}

#[test]
fn tag() {
    let runs = [Run { scenario: "playground", ticks: 1200 }];
    assert_snapshot!(record_pack(&built_in("tag"), &runs));
}

#[test]
fn churn() {
    let mut sim = start(&sample("churn").sibling("small"));
    assert_snapshot!("churn", record(&mut sim, 600, ActivityPaths::Hashed));
    // `learned` writes 6 significant digits, so the order in which agents are pooled does not show.
    assert_snapshot!("churn_learned", sim.learned());
}

#[test]
fn foragers() {
    let runs = [Run { scenario: "meadow", ticks: 800 }];
    assert_snapshot!(record_pack(&sample("foragers"), &runs));
}

#[test]
fn formats() {
    let runs = [
        Run { scenario: "drawn", ticks: 200 },
        Run { scenario: "everything", ticks: 400 },
        Run { scenario: "grid", ticks: 100 },
        Run { scenario: "ldtk", ticks: 100 },
        Run { scenario: "tmj", ticks: 100 },
        Run { scenario: "tmx", ticks: 100 },
    ];
    assert_snapshot!(record_pack(&sample("formats"), &runs));
}

#[test]
fn gossip() {
    let runs = [Run { scenario: "market", ticks: 200 }];
    assert_snapshot!(record_pack(&sample("gossip"), &runs));
}

#[test]
fn guard() {
    let runs = [Run { scenario: "yard", ticks: 400 }];
    assert_snapshot!(record_pack(&sample("guard"), &runs));
}

#[test]
fn inline() {
    let mut sim = start(&sample("inline"));
    assert_snapshot!(record(&mut sim, 200, ActivityPaths::LeftOut));
}
