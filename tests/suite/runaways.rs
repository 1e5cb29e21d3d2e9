//! The promise: whatever a script does ends soon, says where and what to do, and leaves the other agents going. What is
//! suspended for it resumes at the next edit.

use zaroff::Sim;

use crate::pack::{Drive, Pack, on_enter, on_update};

/// Runs `bad` again whenever it fails.
const PERSISTENT: &str =
    "return machine { start = 's', states = { s = { run = 'bad', transitions = { { on = 'failed', to = 's' } } } } }";

/// One bystander that walks east, and then `count` agents that keep running `bad`.
fn crowd(count: usize, bad: &str) -> Pack {
    let groups = format!(
        "[groups.walker]\nat = [1, 1]\nsolid = false\nrun = 'walk'\n[groups.crowd]\ncount = {count}\nsolid = false\nrun = 'main'"
    );
    Pack::new(&format!("{groups}\n[world]\nsize = [200, 200]"))
        .script("main", PERSISTENT)
        .script("bad", bad)
        .script("walk", &on_enter("agent:steer(vec(1, 0))"))
}

/// The first error must say `advice`, and lie in `bad`. Returns how often it came.
fn suspended_after(sim: &mut Sim, ticks: u64, advice: &str) -> u64 {
    sim.stumble(ticks);
    let text: String = sim.problems().iter().map(ToString::to_string).collect();
    let error = sim.errors().first().cloned().unwrap_or_else(|| panic!("no error says {advice}"));
    assert!(error.message.contains(advice) && error.to_string().contains("bad.lua:"), "{text}");
    assert!(text.contains("is suspended") && !sim.is_finished(), "{text}");
    let before = sim.at(0).x;
    sim.stumble(20);
    assert!(sim.at(0).x > before + 0.5 && sim.errors()[0].count == error.count, "{text}");
    error.count
}

#[test]
fn a_loop_in_ten_thousand_agents_is_run_a_few_dozen_times_and_they_all_resume_when_it_is_mended() {
    let pack = crowd(10_000, &on_update("while true do end"));
    let mut sim = pack.sim();
    assert!(suspended_after(&mut sim, 1, "look for a loop that never ends") <= 64);
    pack.edit("scripts/bad.lua", "while true do end", "print('back')");
    sim.reload().unwrap();
    sim.run(1);
    assert_eq!(sim.run(1).len(), 10_000);
}

#[test]
fn who_is_suspended_depends_neither_on_the_threads_nor_on_a_save() {
    let pack = crowd(100, &on_update("agent.memory.n = math.random(40) while agent.memory.n == 1 do end"));
    let hash = |flags: &str| pack.json(&format!("run . --ticks 30 {flags}"))["hash"].clone();
    pack.json("run . --ticks 3 --save early.save");
    assert_eq!(["--threads 3", "--threads 8", "--load early.save"].map(hash), ["--threads 1"; 3].map(hash));
}

#[test]
fn what_keeps_failing_is_suspended_only_for_the_agents_that_it_fails_for() {
    let pack = crowd(2, &on_update("assert(agent.id == 2, 'not for me') print('fine')"));
    let mut sim = pack.sim();
    assert_eq!(suspended_after(&mut sim, 60, "not for me"), 20);
    assert_eq!(sim.stumble(1), ["fine"]);

    let save = sim.save();
    assert_eq!(Sim::load(&pack.project(), &save).unwrap().run(3).len(), 3);
    pack.edit("scripts/bad.lua", "== 2", "> 1");
    sim.reload().unwrap();
    for mut mended in [Sim::load(&pack.project(), &save).unwrap(), sim] {
        mended.run(1);
        assert_eq!(mended.run(1), ["fine"; 2]);
    }
}

#[test]
fn every_way_of_running_away_is_suspended() {
    let big = "local text, list = string.rep('x', 1e6), {} for i = 1, 1e5 do list[i] = i end";
    let slow = ["text:upper()", "text:split('y')", "table.clone(list)", "table.sort(list)", "table.remove(list, 1)"];
    let slow = slow.map(|call| format!("{big} while true do list[#list + 1] = 1 local _ = {call} end"));
    for body in slow.iter().map(String::as_str).chain([
        "while true do pcall(error) end",
        "while true do world:agents() end",
        "while true do agent:visible() end",
        "while true do world:line_of_sight(vec(1, 1), vec(199, 199)) end",
        "while true do print('more') end",
        "local all = {} while true do all[#all + 1] = {} end",
    ]) {
        suspended_after(&mut crowd(3, &on_update(body)).sim(), 4, " and was stopped");
    }
    for (body, advice) in [
        ("local s = 'x' while true do s = s .. s end", "table.concat"),
        ("local function f() f() end f()", "calls itself"),
    ] {
        suspended_after(&mut crowd(3, &on_update(body)).sim(), 4, advice);
    }
    suspended_after(&mut crowd(3, "return behavior { run = 'bad' }").sim(), 4, "does it run itself?");
}

#[test]
fn a_storm_of_messages_is_stopped_at_its_source() {
    let echo = "return behavior { enter = function(_, agent) agent:send('crowd', 'hey') end,
        on = { hey = function(_, agent) agent:send('crowd', 'hey') end } }";
    suspended_after(&mut crowd(30, echo).sim(), 10, "a storm of messages");
}

#[test]
fn a_memory_that_keeps_growing_is_stopped() {
    let body = "for _ = 1, 20 do table.insert(agent.memory, string.rep('x', 60000)) end";
    suspended_after(&mut crowd(1, &on_update(body)).sim(), 80, "drop old entries");
}

#[test]
fn spawning_without_end_is_stopped_and_a_large_wave_is_not() {
    let wave = Pack::new("rules = 'game'\n[groups.people]\n[world]\nsize = [200, 200]")
        .script("game", "return rules { start = function() for _ = 1, 9999 do world:spawn('people') end end }");
    assert_eq!((wave.complaints(1), wave.sim().poses().count()), (String::new(), 10_000));
    for (update, advice) in [
        ("while true do world:spawn('ghosts') end", "can spawn 20,000 agents in one tick"),
        ("for _ in world:agents() do world:spawn('people') end", "no room"),
    ] {
        let pack = Pack::new("rules = 'game'\n[groups.ghosts]\nsolid = false\n[groups.people]\nradius = 1")
            .script("game", &format!("return rules {{ update = function()\n{update}\nend }}"));
        let complaints = pack.complaints(40);
        assert!([advice, "game.lua:2", "is suspended"].iter().all(|it| complaints.contains(it)), "{complaints}");
    }
}

#[test]
fn an_exit_that_fails_still_frees_the_drives_and_lets_the_parent_exit() {
    for exit in ["error('no')", "while true do end"] {
        let bad = format!(
            "return behavior {{ enter = function(_, agent) agent:steer(vec(1, 0)) end,\nexit = function() {exit} end }}"
        );
        let main = "return machine { start = 'a', states = { b = {},
            a = { run = 'bad', exit = function() print('left') end, transitions = { { after = 0.5, to = 'b' } } } } }";
        let mut sim = Pack::solo(main, "").script("bad", &bad).sim();
        assert_eq!(sim.stumble(60), ["left"]);
        let rest = sim.at(0);
        sim.stumble(10);
        assert!(rest.x > 5.2 && sim.at(0) == rest && sim.doing(0) == "main:b");
        assert!(sim.errors()[0].to_string().contains("bad.lua:2"));
    }
}

#[test]
fn scripts_that_require_each_other_are_named() {
    let pack = Pack::solo("return require('other')", "").script("other", "return require('main')");
    let complaints = pack.complaints(0);
    assert!(complaints.contains("main -> other -> main") && complaints.contains(".lua:1"), "{complaints}");
}

#[test]
fn a_table_that_grows_slowly_is_warned_of_and_a_large_steady_one_is_not() {
    let complaints = |slot: &str| {
        let main = format!(
            "return behavior {{ enter = function(self) self.trail = {{}} for at = 1, 3000 do self.trail[at] = 0 end end,\nupdate = function(self) self.trail[{slot}] = 1 end }}"
        );
        let mut sim = Pack::solo(&main, "").sim();
        sim.stumble(100);
        format!("{:?}", sim.problems())
    };
    assert!(complaints("#self.trail + 1").contains("keeps growing"));
    assert_eq!(complaints("world.tick"), "[]");
}
