//! The referee, and the built-in packs.

use zaroff_engine::{Project, Sim};

use crate::pack::{Drive, GAITS, Pack, on_enter};
use zaroff::builtins;

fn refereed(scenario: &str, rules: &str) -> Pack {
    Pack::new(&format!("rules = \"game\"\n{scenario}")).script("game", rules)
}

#[test]
fn what_the_rules_do_takes_effect_at_once() {
    let rules = r#"return rules { start = function()
      local old, new = world:agents()[1], world:spawn("g", vec(9, 5))
      print(old:sees("g").id, #world:agents("g"))
      world:move(new, vec(18, 18))
      world:remove(old)
      new.public.score = 3
      print(old.alive, old.position, new.position, #world:agents("g"), world:agents()[1].public.score, new:sees("g"))
    end }"#;
    assert_eq!(refereed("[groups.g]\nat = [[5, 5]]", rules).prints(1), ["2 2", "false vec(5, 5) vec(18, 18) 1 3 nil"]);
}

#[test]
fn removal_and_restart_each_give_one_exit() {
    let main = "return behavior { enter = function(_, a) a.memory.runs = (a.memory.runs or 0) + 1 print('enter', a.memory.runs) end, exit = function(_, _, why) print('exit', why) end }";
    let rules = "return rules { update = function() local a = world:agents()[1]
      if world.tick == 2 then world:restart(a) elseif world.tick == 4 then world:remove(a) world:remove(a) end end }";
    let pack = refereed("[groups.g]\nrun = \"main\"", rules).script("main", main);
    assert_eq!(pack.prints(6), ["enter 1", "exit cancelled", "enter 2", "exit cancelled"]);
}

#[test]
fn joining_a_group_takes_on_its_body_tags_and_relations() {
    let scenario = "[groups.a]\nat = [[5, 5]]\nrun = \"main\"\ntags = [\"old\"]\n[groups.b]\ncount = 0\nradius = 0.5\ncolor = \"red\"\ntags = [\"new\"]\nprey = [\"c\"]\n[groups.c]\nat = [[8, 5]]";
    let main = "return behavior { enter = function(_, a) a:join('b') end, update = function(_, a)
      if world.tick == 2 then print(a.group, a.radius, a.color, a:has_tag('old'), a:has_tag('new'), a:sees('prey')) end end }";
    assert_eq!(Pack::new(scenario).script("main", main).prints(2), ["b 0.5 red false true c #2"]);
}

#[test]
fn asking_for_metrics_leaves_the_run_alone() {
    let rules = "return rules { metrics = function(self) self.asked = true return { roll = math.random() } end }";
    let mut sim = refereed("[groups.g]\nrun = \"main\"", rules).script("main", &on_enter("debug.point(agent)")).sim();
    sim.run(2);
    let before = (sim.hash(), sim.metrics());
    assert_eq!((sim.hash(), sim.metrics()), before);
}

#[test]
fn the_guard_makes_its_arrest_in_both_gaits() {
    for gait in GAITS {
        let result = Pack::sample("guard").json(&format!("run . --set groups.guards.gait={gait}"));
        assert_eq!((&result["metrics"]["arrests"], &result["errors"]), (&1.into(), &serde_json::json!([])));
    }
}

fn builtin(name: &str) -> Sim {
    Sim::new(&Project::builtin(name, &builtins()).unwrap(), 1).unwrap()
}

#[test]
fn in_tag_it_changes_hands_again_and_again() {
    let mut sim = builtin("tag");
    sim.run(sim.last_tick());
    assert!(sim.metrics()["tags"].as_u64().unwrap() >= 5, "{:?}", sim.metrics());
    assert_eq!(sim.poses().filter(|pose| pose.group == "it").count(), 1);
}

#[test]
fn the_starlings_form_flocks() {
    let mut sim = builtin("flocking");
    assert!(sim.metrics()["alignment"].as_f64().unwrap().abs() < 0.1);
    sim.run(300);
    assert!(sim.metrics()["alignment"].as_f64().unwrap() > 0.7, "{:?}", sim.metrics());
}
