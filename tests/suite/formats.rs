//! The promise: what was stored with one release opens whole in every later one. The files in `tests/data/format-*`
//! are never rewritten; a new format adds its own.

use std::path::Path;

use insta::assert_snapshot;
use rmpv::Value;
use zaroff::{Sim, Vec2};

use crate::checksum::Checksum;
use crate::pack::{Drive, repository, saved_state};
use crate::recording::{ActivityPaths, record};

/// Every sample, as a checksum and a path from `tests/data`. Add lines, and never change one.
const PINNED_SAMPLES: &str = "
652bd26f89dc9455 format-1.everything.save
9c491fe1bdff08ca format-1.learned.toml
0b3c547f0ca6c50b format-1.roadmap.toml
b650034ccefb2e75 format-1.save
f70f26da2673e6af format-1.zip
053b013a6b958f3f format-1.zrec
9299f0654385346a format-1/churn.save
253b11a3ed7582f6 format-1/churn.zip
c419105a66bab831 format-1/evacuation.save
79753e7574321786 format-1/evacuation.zip
4a5bfc9c64e3ef04 format-1/hide-and-seek.save
c5cb146b5dfc5cc4 format-1/hide-and-seek.zip
d47f2df34ab86aa0 format-1/inline.save
2feb6cd6a73d815a format-1/inline.zip
f15dce669dd05e31 format-1/laser-tag.save
a502a6d2c47eec46 format-1/laser-tag.zip
e9e36dd165592b4d format-1/pursuit.save
b4011af4d308a834 format-1/pursuit.zip
5db3ba3ee7e5ec05 format-1/shepherd.save
8474c810986b1597 format-1/shepherd.zip
d672ddf124be4ae4 format-1/stealth.save
32f0eb2d7dfcf93b format-1/stealth.zip
838c3e48f0ba6b7e format-2/alarm.save
f715d080536a577e format-2/alarm.zip
b3bf09a5799ed64a format-2/churn.save
d58807a8773371bd format-2/hide-and-seek.save
0cdf8e1a3e31cb0b format-2/hide-and-seek.zip
e6a51440990e12f7 format-2/inline.save
ae8c27a938c9507d format-2/squad.save
ca15c25722ef749a format-2/squad.zip
ce4398a76d1e0c0d format-2/tavern.save
a9c08c762ddce08f format-2/tavern.zip
ff7f30697a8ccd35 format-2/vast.save
";

fn sample(name: &str) -> String {
    repository().join("tests/data").join(name).display().to_string()
}

/// The way to a value of `old` that `new` has lost or changed.
fn loss(old: &Value, new: &Value) -> Option<String> {
    match (old, new) {
        (Value::Map(old), Value::Map(new)) => {
            old.iter().filter(|(key, _)| key.as_str() != Some("digest")).find_map(|(key, old)| {
                let new = new.iter().find(|(other, _)| other == key).map_or(&Value::Nil, |(_, new)| new);
                // A state of a built-in machine may have been given another timed transition, after those that it had.
                let is_extended = key.as_str() == Some("waits")
                    && old.as_array().zip(new.as_array()).is_some_and(|(old, new)| new.starts_with(old));
                if is_extended { None } else { loss(old, new).map(|way| format!("{key}/{way}")) }
            })
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).find_map(|(old, new)| loss(old, new))
        }
        _ => (old != new).then(|| format!("{old}, now {new}")),
    }
}

/// Asserts that saving the loaded run again keeps every value of the save that it was loaded from.
fn assert_nothing_lost(save: &[u8], loaded: &Sim) {
    assert_eq!(loss(&saved_state(save), &saved_state(&loaded.save())), None);
}

/// Loads a save, which must lose nothing and raise no warning.
fn open_whole(save_file: &str, target: &str) -> Sim {
    let save = std::fs::read(sample(save_file)).unwrap();
    let project = zaroff::project(&sample(target)).unwrap();
    let sim = Sim::load(&project, &save).unwrap_or_else(|problems| panic!("{problems}"));
    assert_eq!(sim.problems(), []);
    assert_nothing_lost(&save, &sim);
    sim
}

/// Loads `format-1/PACK.save` under a scenario of the archive beside it.
fn open_format_1(pack: &str, scenario: &str) -> Sim {
    open_whole(&format!("format-1/{pack}.save"), &format!("format-1/{pack}.zip/{scenario}"))
}

/// Loads `format-2/PACK.save` under a scenario of the archive beside it.
fn open_format_2(pack: &str, scenario: &str) -> Sim {
    open_whole(&format!("format-2/{pack}.save"), &format!("format-2/{pack}.zip/{scenario}"))
}

/// A line for each sample at or below `name`, as in `PINNED_SAMPLES`.
fn checksum_lines(name: &str) -> Vec<String> {
    let path = sample(name);
    if Path::new(&path).is_dir() {
        return names_in(&path).iter().flat_map(|inner| checksum_lines(&format!("{name}/{inner}"))).collect();
    }
    let mut checksum = Checksum::default();
    checksum.add_bytes(&std::fs::read(path).unwrap());
    vec![format!("{checksum} {name}")]
}

fn names_in(folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn every_sample_is_pinned_and_unchanged() {
    let names = names_in(&sample(""));
    let samples = names.iter().filter(|name| name.starts_with("format-"));
    let found: Vec<String> = samples.flat_map(|name| checksum_lines(name)).collect();
    let pinned: Vec<&str> = PINNED_SAMPLES.trim().lines().collect();
    for line in &pinned {
        assert!(found.iter().any(|other| other == line), "this sample is changed or missing; restore it: {line}");
    }
    for line in &found {
        assert!(pinned.contains(&line.as_str()), "this sample is new; add it to `PINNED_SAMPLES`: {line}");
    }
}

#[test]
fn churn_goes_on_with_handles_of_removed_agents() {
    let mut sim = open_format_1("churn", "small");
    assert_snapshot!("churn_goes_on", record(&mut sim, 400, ActivityPaths::Hashed));
    assert_snapshot!("churn_learned", sim.learned());
}

#[test]
fn evacuation_goes_on_from_a_queue() {
    let mut sim = open_format_1("evacuation", "door");
    assert_snapshot!(record(&mut sim, 200, ActivityPaths::Hashed));
}

#[test]
fn hide_and_seek_goes_on_from_a_search() {
    let mut sim = open_format_1("hide-and-seek", "village");
    assert_snapshot!(record(&mut sim, 1200, ActivityPaths::Hashed));
}

#[test]
fn inline_goes_on_with_the_state_of_each_definition() {
    let mut sim = open_format_1("inline", "yard");
    assert_snapshot!(record(&mut sim, 200, ActivityPaths::LeftOut));
}

#[test]
fn laser_tag_goes_on_after_removals() {
    let mut sim = open_format_1("laser-tag", "following");
    assert_snapshot!(record(&mut sim, 600, ActivityPaths::Hashed));
}

#[test]
fn pursuit_goes_on_after_removals() {
    let mut sim = open_format_1("pursuit", "least-visited");
    assert_snapshot!(record(&mut sim, 400, ActivityPaths::Hashed));
}

#[test]
fn shepherd_goes_on_from_herding() {
    let mut sim = open_format_1("shepherd", "pasture");
    assert_snapshot!(record(&mut sim, 600, ActivityPaths::Hashed));
}

#[test]
fn stealth_goes_on_from_a_plan() {
    let mut sim = open_format_1("stealth", "museum");
    assert_snapshot!(record(&mut sim, 800, ActivityPaths::Hashed));
}

#[test]
fn a_save_in_format_2_goes_on_with_forgotten_agents_and_their_learning() {
    let mut sim = open_whole("format-2/churn.save", "format-1/churn.zip/small");
    assert_eq!(sim.metrics()["removed"], 164);
    assert!(sim.learned().contains("roam.stroll"));
    let printed = sim.run(100);
    assert!(printed.iter().any(|line| line.starts_with("kept #") && line.contains("alive false")), "{printed:?}");
}

#[test]
fn a_save_in_format_2_goes_on_with_its_inline_definitions() {
    let mut sim = open_whole("format-2/inline.save", "format-1/inline.zip/yard");
    let activities = |sim: &Sim| sim.poses().map(|pose| sim.activity(pose.id)).collect::<Vec<_>>();
    assert!(activities(&sim).iter().any(|path| path.contains('#')));
    sim.run(100);
    assert_eq!(sim.tick(), 190);
}

#[test]
fn alarm_goes_on_from_a_search_that_is_half_done() {
    let mut sim = open_format_2("alarm", "pillars");
    sim.run(800);
    assert!(sim.poses().all(|pose| pose.position.distance(Vec2::splat(61.0)) < 3.0));
}

#[test]
fn tavern_goes_on_with_its_trees_claims_and_items() {
    let mut sim = open_format_2("tavern", "village");
    assert_snapshot!(record(&mut sim, 400, ActivityPaths::Hashed));
}

#[test]
fn squad_goes_on_from_a_link_after_a_breach() {
    let mut sim = open_format_2("squad", "outpost");
    assert_eq!(sim.metrics()["breached"], true);
    sim.run(600);
    assert_eq!(sim.metrics()["win"], 1);
}

#[test]
fn mansion_goes_on_from_a_search_of_two_floors() {
    let mut sim = open_format_2("hide-and-seek", "mansion");
    assert_snapshot!(record(&mut sim, 600, ActivityPaths::Hashed));
}

#[test]
fn a_save_in_format_1_with_every_kind_of_activity_and_drive_opens_whole_and_goes_on() {
    let mut sim = open_whole("format-1.everything.save", "format-1.zip/everything");
    let before: Vec<_> = sim.poses().map(|pose| pose.position).collect();
    sim.run(200);
    assert!(sim.poses().zip(before).any(|(pose, was)| pose.position.distance(was) > 2.0));
}

#[test]
fn an_archive_in_format_1_opens_with_every_kind_of_level() {
    for (scenario, size, agents) in [
        ("drawn", [20.0, 12.0], 5),
        ("tmx", [8.0, 6.0], 2),
        ("tmj", [8.0, 6.0], 2),
        ("ldtk", [4.0, 3.0], 2),
        ("grid", [6.0, 4.0], 2),
    ] {
        let mut sim = Sim::new(&zaroff::project(&sample(&format!("format-1.zip/{scenario}"))).unwrap(), 1).unwrap();
        sim.run(20);
        assert_eq!((sim.size().to_array(), sim.poses().count()), (size, agents), "{scenario}");
    }
}
