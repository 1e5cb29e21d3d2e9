//! The promise: the same pack and seed give the same run, however it is computed.

use zaroff_engine::{Project, Sim, View};

use crate::pack::{Drive, Pack, repository};

#[test]
fn the_hash_is_the_same_on_any_number_of_threads_and_differs_by_seed() {
    let pack = Pack::sample("gossip");
    let [one, others @ ..] = [1, 2, 3, 8].map(|threads| pack.json(&format!("run . --ticks 200 --threads {threads}")));
    assert!(one["metrics"]["calls"].as_u64().unwrap() > 30 && one["errors"] == serde_json::json!([]), "{one}");
    others.iter().for_each(|other| assert_eq!(other["hash"], one["hash"]));
    assert_ne!(pack.json("run . --ticks 200 --seed 2")["metrics"], one["metrics"]);
}

fn built_in_scenarios() -> Vec<Project> {
    zaroff::builtins().packs().iter().flat_map(|pack| zaroff::project(pack).unwrap().scenarios()).collect()
}

/// The snapshot changes with a run, and also with any struct of the state. If `goldens` still pass, it is the struct.
#[test]
fn the_golden_hashes_hold_on_any_number_of_threads_and_without_fused_multiply_add() {
    let folder = Pack::empty();
    let line = |name: &str, ticks: u64| {
        let hash = |threads: u32, tunables: &str| {
            let mut command = folder.command(&format!("run {name} --ticks {ticks} --threads {threads} --json"));
            let out = command.env("GLIBC_TUNABLES", tunables).output().unwrap().stdout;
            serde_json::from_slice::<serde_json::Value>(&out).unwrap()["hash"].as_str().unwrap().to_owned()
        };
        let hashes = [hash(1, ""), hash(2, ""), hash(3, ""), hash(8, ""), hash(1, "glibc.cpu.hwcaps=-FMA,-FMA4,-AVX2")];
        assert!(hashes.iter().all(|hash| *hash == hashes[0]), "{name}: {hashes:?}");
        format!("{name} at {ticks}: {}\n", hashes[0])
    };
    let ticks = |pack: &str| if ["flocking", "evacuation"].contains(&pack) { 40 } else { 400 };
    insta::assert_snapshot!(zaroff::builtins().packs().iter().map(|pack| line(pack, ticks(pack))).collect::<String>());
}

/// From `first` on, one of two runs is saved and loaded into fresh VMs at every tick.
fn restored_at_every_tick(project: Project, first: u64, ticks: u64) {
    let project = project.threads(1);
    let mut plain = Sim::new(&project, 1).unwrap();
    plain.stumble(if plain.poses().count() > 300 { first.min(20) } else { first });
    let mut save = plain.save();
    for _ in 0..ticks {
        let mut restored = Sim::load(&project, &save).unwrap();
        restored.step();
        plain.step();
        assert_eq!(restored.hash(), plain.hash(), "{} at tick {}", project.name(), plain.tick());
        save = restored.save();
    }
}

#[test]
fn every_built_in_scenario_goes_on_alike_from_a_save() {
    built_in_scenarios().into_iter().for_each(|project| restored_at_every_tick(project, 150, 2));
}

#[test]
#[ignore = "takes minutes"]
fn every_built_in_scenario_goes_on_alike_from_a_save_at_every_tick() {
    for project in built_in_scenarios() {
        [0, 600].into_iter().for_each(|first| restored_at_every_tick(project.clone(), first, 100));
    }
}

/// In the tick after loading, each works out its own flocking. In others it is worked out for neighbours together.
#[test]
fn flocking_together_changes_no_run() {
    let pack = Pack::new(
        "[world]\nsize = [90, 60]\nwrap = true
        [groups.gulls]\ncount = 700\nrun = 'bird'\nsolid = false\nmin_speed = 1\nsight = { range = 6, fov_deg = 270 }
        [groups.terns]\ncount = 400\nrun = 'bird'\nsight.range = 4",
    )
    .script(
        "bird",
        "return behavior { update = function(_, agent)
          local pick = math.random(5)
          if pick > 1 then agent:flock { range = pick, linear = pick == 2, weight = pick / 3 } end
          if pick > 3 then agent:flock { with = pick == 4 and 'terns' or 'friend', cohesion = -1 } end
        end }",
    );
    restored_at_every_tick(pack.project(), 5, 5);
    let [one, three] = [1, 3].map(|threads| pack.json(&format!("run . --ticks 10 --threads {threads}")));
    assert_eq!((&one["hash"], &one["errors"]), (&three["hash"], &serde_json::json!([])));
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
        let _ = (disturbed.figures(&view), disturbed.inspector().agent(view.selected.unwrap()), disturbed.metrics());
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
        (changed(13), "format 514"),
        (changed(12), "damaged"),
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
