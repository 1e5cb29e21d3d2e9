//! `zaroff train`.

use crate::pack::Pack;

/// Each run has time for three tries of four levers, which is too few to tell which one pays.
fn levers() -> Pack {
    let lever = |worth: u32| {
        format!(
            "return behavior {{ update = function(_, agent) agent:emit('paid', {worth}) return 'done', {worth} end }}"
        )
    };
    let rules = "return rules { start = function(self) self.paid = 0 end,
      on = { paid = function(self, worth) self.paid += worth end }, metrics = function(self) return { paid = self.paid } end }";
    let main = "return repertoire { behaviors = { 'lever.*' }, dwell = 0, carry = 0,
      utility = function(_, _, episode) return episode.result or 0 end }";
    let mut pack =
        Pack::new("rules = 'game'\nduration = 0.3\n[groups.rats]\nrun = 'main'\n[groups.mice]\nrun = 'main'");
    for (name, worth) in [("a", 0), ("b", 0), ("c", 1), ("d", 0)] {
        pack = pack.script(&format!("lever/{name}"), &lever(worth));
    }
    pack.script("game", rules).script("main", main)
}

fn said(pack: &Pack, command: &str, status: i32) -> String {
    let (code, out, err) = pack.zaroff(command);
    let said = out + &err;
    assert_eq!(code, status, "{said}");
    said
}

#[test]
fn what_is_learned_over_runs_is_written_compared_plotted_and_loaded() {
    let pack = levers();
    let table = said(&pack, "train test.toml --seeds 1..20 --check 101..115 --out wise.toml --plot curve.png", 0);
    let last_line = table.lines().find(|line| line.contains("after 20 runs")).unwrap();
    assert!(table.contains("before training") && table.contains("after 5 runs") && last_line.contains("(+"), "{table}");
    assert!(tiny_skia::Pixmap::load_png(pack.path("curve.png")).is_ok() && !pack.path("wise.toml.partial").exists());

    let paid = |more: &str| {
        let summary = said(&pack, &format!("sweep test.toml --seeds 201..215 --json {more}"), 0);
        serde_json::from_str::<serde_json::Value>(&summary).unwrap()["variants"][0]["metrics"]["paid"]["mean"]
            .as_f64()
            .unwrap()
    };
    assert!(paid("--set learned=wise.toml") > 2.0 * paid(""));

    said(&pack, "train test.toml --seeds 1..3 --check 9 --groups mice --out wise.toml", 0);
    assert!(pack.read("wise.toml").contains("[groups.mice]") && !pack.read("wise.toml").contains("rats"));
}

#[test]
fn the_episode_that_the_end_of_a_run_cuts_short_is_scored_with_its_last_message() {
    let rules = "return rules { finished = function() return world.tick >= 5 end,
      update = function() if world.tick == 5 then world:send(world:agents()[1], 'caught') end end }";
    let main = "return repertoire { behaviors = { 'sit' },
      utility = function(_, _, episode) return episode.messages.caught and -5 or 1 end }";
    let pack = Pack::new("rules = 'game'\n[groups.rats]\nrun = 'main'");
    let pack = pack.script("game", rules).script("main", main).script("sit", "return behavior {}");
    said(&pack, "train test.toml --seeds 1..3 --check 9 --out wise.toml", 0);
    let learned = pack.read("wise.toml");
    assert!(learned.contains("utility = -5") && learned.contains("samples = 3"), "{learned}");
}

#[test]
fn a_run_that_fails_stops_it_and_those_before_are_kept() {
    let pack = levers();
    pack.write("scripts/game.lua", "return rules { start = function() assert(math.random() > 0.15, 'doomed') end }");
    let fails = |seed| !zaroff::Sim::new(&pack.project(), seed).unwrap().errors().is_empty();
    let first_good = (1..).find(|&seed| !fails(seed)).unwrap();
    let doomed = (first_good..).find(|&seed| fails(seed)).unwrap();
    let command = format!("train test.toml --seeds {first_good}..99 --out wise.toml");
    assert!(said(&pack, &command, 1).contains(&format!("the run of seed {doomed} failed")));
    assert!(said(&pack, &command, 1).contains(&format!("resuming with {} of", doomed - first_good)));
}

#[test]
fn mistakes_are_named_and_no_other_file_is_written_over() {
    let pack = levers();
    for (arguments, words) in [
        ("--seeds 1..5 --check 5..9 --out a.toml", "seed 5 is trained on"),
        ("--out test.toml", "something other than learned utilities"),
        ("--out a.toml --seeds 1 --groups rats --set groups.rats.run=wander", "learned by these groups"),
        ("--out a.toml --groups rast", "there are rats, mice"),
        (
            "--out a.toml --seeds 1..2 --set groups.rats.run=wander --set groups.mice.run=wander",
            "nothing has been learned",
        ),
    ] {
        let said = said(&pack, &format!("train test.toml {arguments}"), 2);
        assert!(said.contains(words), "{said}");
    }
}
