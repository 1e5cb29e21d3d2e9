//! The promise: the same pack and seed give the same run, however it is computed.

use zaroff_engine::{Sim, View};

use crate::pack::{Drive, Pack, repository};

#[test]
fn the_hash_is_the_same_on_any_number_of_threads_and_differs_by_seed() {
    let pack = Pack::sample("gossip");
    let [one, others @ ..] = [1, 2, 3, 8].map(|threads| pack.json(&format!("run . --ticks 200 --threads {threads}")));
    assert!(one["metrics"]["calls"].as_u64().unwrap() > 30 && one["errors"] == serde_json::json!([]), "{one}");
    others.iter().for_each(|other| assert_eq!(other["hash"], one["hash"]));
    assert_ne!(pack.json("run . --ticks 200 --seed 2")["metrics"], one["metrics"]);
}

#[test]
fn saving_and_loading_in_another_process_changes_nothing() {
    let pack = Pack::sample("gossip");
    pack.json("run . --ticks 77 --seed 5 --threads 3 --save half.save");
    assert_eq!(
        pack.json("run . --ticks 200 --threads 2 --load half.save")["hash"],
        pack.json("run . --ticks 200 --seed 5 --threads 1")["hash"]
    );
}

#[test]
fn neither_fresh_vms_nor_an_idle_reload_nor_an_observer_changes_a_tick() {
    let pack = Pack::sample("gossip");
    let (mut plain, mut disturbed) = (pack.sim(), pack.sim());
    for round in 0..24 {
        plain.run(5);
        disturbed.run(5);
        if round % 2 == 0 {
            disturbed = Sim::load(&pack.project(), &disturbed.save()).unwrap();
        } else {
            assert_eq!(disturbed.reload().unwrap(), [""; 0]);
        }
        let mut view = View::default();
        view.selected = disturbed.poses().next().map(|pose| pose.id);
        let _ = (disturbed.figures(&view), disturbed.inspect(view.selected.unwrap()), disturbed.metrics());
        assert_eq!(disturbed.hash(), plain.hash(), "at tick {}", plain.tick());
    }
}

#[test]
fn a_save_in_format_1_opens_and_goes_on() {
    let save = std::fs::read(repository().join("tests/data/format-1.save")).unwrap();
    let mut sim = Sim::load(&Pack::sample("guard").project(), &save).unwrap();
    assert_eq!((sim.tick(), sim.doing(0).as_str()), (200, "guard:pursue/chase:run"));
    sim.run(200);
    assert_eq!(sim.metrics()["arrests"], 1);
}

#[test]
fn a_damaged_or_foreign_save_is_refused() {
    let pack = Pack::sample("guard");
    let save = pack.sim().save();
    let changed = |at: usize| [&save[..at], &[save[at] ^ 2], &save[at + 1..]].concat();
    let cases = [
        (changed(0), "not a Zaroff save"),
        (changed(12), "format 3"),
        (changed(200), "damaged"),
        (save[..save.len() - 1].to_vec(), "damaged"),
        (Pack::sample("gossip").sim().save(), "another scenario"),
    ];
    for (bytes, complaint) in cases {
        let problems = Sim::load(&pack.project(), &bytes).err().unwrap().to_string();
        assert!(problems.contains(complaint), "{problems}");
    }
}

#[test]
fn a_save_from_an_edited_pack_is_matched_up_by_name() {
    let pack = Pack::sample("guard");
    let mut sim = pack.sim();
    sim.run(200);
    pack.edit("yard.toml", "[places.gate]", "[places.first]\npoint = [1, 1]\n[groups.cats]\ncount = 0\n[places.gate]");
    pack.edit("scripts/guard.lua", "    patrol = {", "    added = {},\n    patrol = {");
    let mut loaded = Sim::load(&pack.project(), &sim.save()).unwrap();
    sim.run(60);
    loaded.run(60);
    assert_eq!((loaded.at(0), loaded.doing(0)), (sim.at(0), sim.doing(0)));
}
