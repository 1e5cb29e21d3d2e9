//! Packs that build on other packs.

use std::time::{Duration, Instant};

use zaroff::{Live, Start};

use crate::pack::{Drive, Pack, on_enter};

/// A pack with a folder of its own for each dependency. Scenario `x/yard` has one agent, who runs `main`.
fn family(dependencies: &[&str], scenario: &str) -> Pack {
    let pack = Pack::empty();
    let lines = dependencies.iter().map(|name| format!("{name} = {{ path = 'libs/{name}' }}\n"));
    pack.write("pack.toml", &format!("[dependencies]\n{}", lines.collect::<String>()));
    pack.write("test.toml", scenario);
    for name in dependencies {
        let group = format!("[groups.{name}s]\nat = [[5, 5], [7, 5]]\nrun = 'main'\nspeed = 3");
        pack.write(
            &format!("libs/{name}/yard.toml"),
            &format!(
                "[world]\nsize = [20, 20]\n[walls.shed]\nrect = [9, 9, 2, 2]\n{group}\n[params.main]\nword = '{name}'"
            ),
        );
        pack.write(&format!("libs/{name}/scripts/main.lua"), "return behavior { params = { word = '' }, enter = function(self) print(self.word, require('tool')()) end, run = 'helper' }");
        pack.write(&format!("libs/{name}/scripts/tool.lua"), &format!("return function() return 'tool of {name}' end"));
        pack.write(&format!("libs/{name}/scripts/helper.lua"), &on_enter(&format!("print('helper of {name}')")));
    }
    pack
}

fn said(pack: &Pack) -> String {
    let mut lines = pack.prints(2);
    lines.sort();
    lines.dedup();
    lines.join("; ")
}

#[test]
fn a_scenario_extends_one_of_a_dependency_and_runs_as_that_does() {
    let pack = family(&["cat"], "extends = 'cat/yard'");
    assert_eq!(pack.json("run . --ticks 20")["hash"], pack.json("run libs/cat --ticks 20")["hash"]);
    pack.write("test.toml", "extends = 'cat/yard'\nremove = ['walls.shed']\n[params.main]\nword = 'mine'");
    assert_eq!(said(&pack), "helper of cat; mine tool of cat");
    assert_eq!(pack.sim().path_length([8.0, 10.0].into(), [12.0, 10.0].into(), 0.0), Some(4.0));
}

#[test]
fn an_override_reaches_into_the_dependency_and_can_call_the_original() {
    let pack = family(&["cat"], "extends = 'cat/yard'")
        .script(
            "tool",
            "local original = require('cat/tool')\nreturn function() return original() .. ', sharpened' end",
        )
        .script("helper", "return behavior { enter = function() print('my helper') end, run = 'cat/helper' }")
        .script("main", "return behavior { run = 'cat/main' }");
    assert_eq!(said(&pack), "cat tool of cat, sharpened; helper of cat; my helper");
    let mut sim = pack.sim();
    sim.run(2);
    assert_eq!(sim.doing(0), "main/cat/main/helper/cat/helper");
    let (_, out, _) = pack.zaroff("check . --set groups.cats.speed=2");
    insta::assert_snapshot!(out.replace('\\', "/"));

    let pack = family(&["cat"], "extends = 'cat/yard'").script("moves/purr", &on_enter("print('my purr')"));
    pack.write("libs/cat/scripts/helper.lua", "return behavior { run = 'moves.greet' }");
    pack.write("libs/cat/scripts/moves.lua", "return { greet = behavior { run = 'purr' }, purr = behavior {} }");
    assert_eq!(said(&pack), "cat tool of cat; my purr");

    let pack = Pack::solo("return behavior { run = { 'wait', seconds = 1 } }", "").script(
        "wait",
        "return behavior { run = function(self) print('waiting') return { 'std/wait', seconds = self.seconds } end }",
    );
    let mut sim = pack.sim();
    sim.run(25);
    assert_eq!((pack.prints(1), sim.doing(0)), (vec!["waiting".into()], "idle".into()));
}

#[test]
fn groups_of_two_packs_meet_each_with_its_own_scripts_and_params() {
    let groups = "[groups.a]\nextends = 'cat/yard/cats'\n[groups.b]\nextends = 'dog/yard/dogs'\ncount = 3";
    let pack = family(&["cat", "dog"], &format!("[world]\nsize = [30, 30]\n{groups}"));
    assert_eq!(said(&pack), "cat tool of cat; dog tool of dog; helper of cat; helper of dog");
    let mut sim = pack.sim();
    assert_eq!(sim.poses().map(|pose| pose.group).collect::<String>(), "aabbb");
    sim.run(5);
    assert_eq!(zaroff::Sim::load(&pack.project(), &sim.save()).unwrap().hash(), sim.hash());
}

#[test]
fn a_repertoire_of_a_dependency_takes_up_a_behavior_dropped_into_the_pack() {
    let pack =
        family(&["cat", "dog"], "extends = 'cat/yard'\nremove = ['params']").script("play/mine", "return operator {}");
    pack.write(
        "libs/cat/scripts/main.lua",
        "return repertoire { behaviors = { 'play.*' }, utility = function() return 1 end }",
    );
    for name in ["cat", "dog"] {
        pack.write(&format!("libs/{name}/scripts/play/{name}.lua"), "return operator {}");
    }
    let mut sim = pack.sim();
    sim.run(200);
    assert_eq!(["play.mine", "play.cat", "play.dog"].map(|name| sim.learned().contains(name)), [true, true, false]);
}

#[test]
fn an_edit_to_a_dependency_reloads() {
    let pack = family(&["cat"], "extends = 'cat/yard'");
    let mut live = Live::new(pack.project(), Start::Seed(1)).unwrap();
    pack.edit("libs/cat/yard.toml", "speed = 3", "radius = 0.5");
    let began = Instant::now();
    while live.poll().is_none() {
        assert!(began.elapsed() < Duration::from_secs(20));
        std::thread::sleep(Duration::from_millis(10));
    }
    assert_eq!(live.sim().unwrap().poses().next().unwrap().radius, 0.5);
}

#[test]
fn mistakes_between_packs_name_both_sides() {
    let cases: [&[(&str, &str)]; 12] = [
        &[
            ("libs/cat/pack.toml", "[dependencies]\ndog = { path = '../dog' }"),
            ("libs/dog/pack.toml", "[dependencies]\ncat = { path = '../cat' }"),
        ],
        &[
            ("libs/cat/pack.toml", "[dependencies]\ndog = { path = '../wolf' }"),
            ("libs/wolf/scripts/howl.lua", "return {}"),
        ],
        &[
            ("libs/cat/pack.toml", "[dependencies]\ndog = { path = '../dog', version = '2.1' }"),
            ("libs/dog/pack.toml", "version = '1.4'"),
        ],
        &[("libs/cat/pack.toml", "[dependencies]\nmouse = { path = '../mouse' }")],
        &[("pack.toml", "[dependencies]\ntag = { builtin = 'tga' }")],
        &[("pack.toml", "[dependencies]\ntag = '1.0'")],
        &[("test.toml", "extends = 'cat/yard'\n[groups.cats]\nrun = 'helper'")],
        &[("scripts/mine.lua", "return require('tool')")],
        &[("scripts/tool.lua", "return require('tool')")],
        &[("test.toml", "extends = 'cat/yrad'")],
        &[("test.toml", "extends = 'hide-and-seek/village'")],
        &[("test.toml", "extends = 'cat/yard'\n[groups.b]\nextends = 'dog/yard/dgos'")],
    ];
    let complaints = cases.map(|files| {
        let pack = family(&["cat", "dog"], "extends = 'cat/yard'");
        for (path, text) in files {
            pack.write(path, text);
        }
        let (status, _, err) = pack.zaroff("check .");
        assert_eq!(status, 2, "{files:?}");
        err.lines().take(2).collect::<Vec<_>>().join("\n").replace('\\', "/")
    });
    insta::assert_snapshot!(complaints.join("\n"));
}
