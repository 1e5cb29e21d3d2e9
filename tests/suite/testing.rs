//! `zaroff test`, and with it the tests of every built-in pack.

use crate::pack::{Pack, on_update};
use zaroff::builtins;

#[test]
fn every_built_in_pack_has_tests_and_passes_them() {
    let pack = Pack::empty();
    pack.zaroff("new garden");
    for name in builtins().packs().into_iter().chain(["garden".into()]) {
        let (status, out, err) = pack.zaroff(&format!("test {name}"));
        assert!(status == 0 && out.starts_with("ok"), "{name}: {out}{err}");
    }
}

#[test]
fn the_two_scenarios_of_each_experiment_differ_in_one_behavior() {
    for (fuller, plain, repertoire) in
        [("pursuit/least-visited", "pursuit/random", "predator"), ("laser-tag/following", "laser-tag/alone", "soldier")]
    {
        let hash = |arguments: String| Pack::empty().json(&format!("run {arguments} --ticks 600"))["hash"].clone();
        assert_eq!(hash(format!("{fuller} --set params.{repertoire}.also=[]")), hash(plain.into()));
        assert_ne!(hash(fuller.into()), hash(plain.into()));
    }
}

/// A pack whose metric `die` depends on the seed, and whose one test has these keys.
fn dice(test: &str) -> Pack {
    let rules = "return rules { start = function(self) self.die = math.random(6) end, metrics = function(self) return { die = self.die, sides = 6 } end }";
    let pack = Pack::new("rules = 'game'\nduration = 1\n[groups.idle]").script("game", rules);
    pack.write("tests/roll.toml", &format!("extends = 'test'\n[test]\n{test}"));
    pack
}

#[test]
fn a_failure_gives_the_seed_the_values_and_a_command_that_repeats_it() {
    let pack = dice("seeds = '1..12'\nexpect = [\n'sides == 6',\n'die <= 3',\n]");
    let (status, out, _) = pack.zaroff("test . --set duration=2");
    let lines: Vec<&str> = out.lines().collect();
    let seed = lines[1].split([' ', ':']).nth(3).unwrap();
    let die = lines[1].split(' ').nth_back(1).unwrap();
    assert_eq!(
        (status, lines[1]),
        (1, &*format!("  seed {seed}: `die <= 3` does not hold, with die = {die} (./tests/roll.toml:6)"))
    );
    assert_eq!(lines[2], format!("    zaroff open ./tests/roll.toml --seed {seed} --set duration=2"));
    assert_eq!(pack.json(&lines[2].replace("zaroff open", "run"))["metrics"]["die"].to_string(), die);
}

#[test]
fn at_least_excuses_an_unmet_expectation_but_never_a_script_error() {
    let pack = dice("seeds = '1..30'\nat_least = 5\nexpect = ['die <= 3']");
    assert_eq!(
        ["test .", "test test.toml", "test tests/roll.toml", "test . --set test.at_least=29"]
            .map(|command| pack.zaroff(command).0),
        [0, 0, 0, 1]
    );
    pack.write("scripts/main.lua", &on_update("assert(math.random(100) > 1)"));
    let (status, out, _) = pack.zaroff("test . --set groups.idle.run=main");
    assert!(status == 1 && out.contains("main.lua:2"), "{out}");
}

#[test]
fn a_test_that_could_never_fail_or_never_run_is_refused() {
    for (test, status, advice) in [
        ("expect = ['dei ~= 0']", 1, "there is no metric `dei`; did you mean `die`?"),
        ("expect = ['die']", 1, "must come to true or false"),
        ("expect = ['die.x == 1']", 1, "cannot be evaluated"),
        ("expect = ['die = 1']", 2, "compare with `==`"),
        ("seeds = '9..1'", 2, "write 1..9"),
        ("seeds = '1..99999999999'", 2, "take fewer"),
        ("seeds = '1..3'\nat_least = 4", 2, "only 3 seeds"),
    ] {
        let (found, out, err) = dice(test).zaroff("test .");
        assert!(found == status && (out.clone() + &err).contains(advice), "{test}: {found} {out}{err}");
    }
    let (status, _, err) = Pack::new("").zaroff("test .");
    assert!(status == 2 && err.contains("there are no tests here"), "{err}");
}
