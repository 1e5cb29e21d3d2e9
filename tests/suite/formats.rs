//! The promise: what was stored with one release opens whole in every later one. The files in `tests/data/format-*`
//! are never rewritten; a new format adds its own.

use rmpv::Value;
use zaroff::Sim;

use crate::pack::{Drive, repository};

fn sample(name: &str) -> String {
    repository().join("tests/data").join(name).display().to_string()
}

/// The way to a value of `old` that `new` has lost or changed.
fn loss(old: &Value, new: &Value) -> Option<String> {
    match (old, new) {
        (Value::Map(old), Value::Map(new)) => {
            old.iter().filter(|(key, _)| key.as_str() != Some("digest")).find_map(|(key, old)| {
                let new = new.iter().find(|(other, _)| other == key).map_or(&Value::Nil, |(_, new)| new);
                loss(old, new).map(|way| format!("{key}/{way}"))
            })
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).find_map(|(old, new)| loss(old, new))
        }
        _ => (old != new).then(|| format!("{old}, now {new}")),
    }
}

#[test]
fn a_save_in_format_1_with_every_kind_of_activity_and_drive_opens_whole_and_goes_on() {
    let contents = |save: &[u8]| rmpv::decode::read_value(&mut &save[24..]).unwrap();
    let save = std::fs::read(sample("format-1.everything.save")).unwrap();
    let mut sim = Sim::load(&zaroff::project(&sample("format-1.zip/everything")).unwrap(), &save).unwrap();
    assert_eq!(loss(&contents(&save), &contents(&sim.save())), None);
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
