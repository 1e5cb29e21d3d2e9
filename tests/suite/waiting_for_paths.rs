//! A tick has a budget for paths. Those who wait get good paths, soon, and alike however the run is computed.

use std::collections::BTreeSet;

use zaroff_engine::inspect::{DelayReport, History};
use zaroff_engine::{Sim, Vec2};

use crate::pack::{Drive, Pack, assert_repeatable, on_enter, on_update, reporting, saved_table_with};

const GUARDS: usize = 20;

/// Ten by ten pillars in a world of 64 m, which make a long path dear to find.
fn pillars() -> String {
    let pillar = |at: usize| {
        let (x, y) = (5.0 + 5.5 * (at % 10) as f32 + (at / 10 % 2) as f32 * 2.0, 5.0 + 5.5 * (at / 10) as f32);
        format!("[walls.pillar_{at}]\nrect = [{x}, {y}, 3.6, 2.9]\n")
    };
    format!("[world]\nsize = [64, 64]\n{}", (0..100).map(pillar).collect::<String>())
}

/// Guards in one corner, who all go to a player in the other.
fn alarm(top_keys: &str, more: &str) -> Pack {
    let scenario = format!(
        "{top_keys}\n{}[places.barracks]\nrect = [1, 1, 20, 3]\n[groups.player]\nat = [[61, 61]]\nsolid = false
        [groups.guards]\ncount = {GUARDS}\nspawn = 'barracks'\nrun = 'guard'\nspeed = 4\nsolid = false\n{more}",
        pillars()
    );
    Pack::new(&scenario).script("guard", &reporting("{ 'go_to', target = 'player' }"))
}

fn waiting(sim: &Sim) -> usize {
    let delay = |agent| sim.inspector().agent(agent).unwrap().delay;
    sim.poses().filter(|pose| matches!(delay(pose.id), Some(DelayReport::WaitingForPath { .. }))).count()
}

/// The metres that each guard has walked when all have arrived, and the most that waited at once.
fn walk(pack: &Pack) -> (Vec<f32>, usize) {
    let mut sim = pack.sim();
    let (mut metres, mut most_waiting, mut ends) = (vec![0.0; GUARDS], 0, Vec::new());
    while ends.len() < GUARDS && sim.tick() < 2000 {
        ends.extend(sim.run(1));
        most_waiting = most_waiting.max(waiting(&sim));
        for (metres, pose) in metres.iter_mut().zip(sim.poses().filter(|pose| pose.group == "guards")) {
            *metres += pose.velocity.length() / 20.0;
        }
    }
    assert_eq!(ends, vec!["done arrived"; GUARDS]);
    (metres, most_waiting)
}

#[test]
fn those_who_wait_walk_no_further_than_with_an_infinite_budget() {
    let mud = "[places.mud]\nrect = [20, 20, 30, 25]\ncost = 3";
    let link = "[links.tunnel]\nfrom = [30, 31.2]\nto = [40, 36.7]\nseconds = 1";
    let wanderer = "[groups.other]\nrun = 'wander'\nsolid = false";
    for more in ["", mud, link, wanderer] {
        let (at_once, nobody) = walk(&alarm("path_budget = inf", more));
        let (queued, most_waiting) = walk(&alarm("path_budget = 0.03", more));
        assert!(nobody == 0 && most_waiting > GUARDS / 2, "{most_waiting} waited with {more}");
        for (queued, at_once) in queued.into_iter().zip(at_once) {
            assert!(queued < at_once * 1.03, "{queued} m against {at_once} with {more}");
        }
    }
}

#[test]
fn agents_with_one_goal_share_a_search() {
    let searches_begun = |pack: Pack| {
        let mut sim = pack.sim();
        let mut serials = BTreeSet::new();
        while sim.tick() == 0 || waiting(&sim) > 0 {
            sim.run(1);
            let queue = saved_table_with(&sim.save(), "searches");
            serials.extend(queue["searches"].as_array().unwrap().iter().map(|search| search["serial"].as_u64()));
        }
        serials.len()
    };
    let own_goal = reporting("{ 'go_to', target = vec(3 * agent.id - 3, 62) }");
    assert!(searches_begun(alarm("path_budget = 0.03", "").script("guard", &own_goal)) > GUARDS / 2);
    assert_eq!(searches_begun(alarm("path_budget = 0.03", "")), 1);
}

#[test]
fn waiting_is_alike_across_saves_and_threads() {
    let mason = "return rules { update = function()
      if world.tick % 9 == 0 then world:add_wall { rect = { vec(30, 62), 1, 1 }, seconds = 0.2 } end
    end }";
    let mud = "[places.mud]\nrect = [20, 20, 30, 25]\ncost = 3";
    for (rules, more) in [("", ""), ("", mud), ("rules = 'mason'", "")] {
        let pack = alarm(&format!("path_budget = 0.03\n{rules}"), more).script("mason", mason);
        pack.edit("test.toml", "at = [[61, 61]]", "at = [[61, 61]]\nrun = 'wander'");
        assert_repeatable(&pack, 60, 3);
    }
}

#[test]
fn a_run_can_be_rewound_and_reloaded_while_agents_wait() {
    let pack = alarm("path_budget = 0.02", "");
    let mut sim = pack.sim();
    let mut history = History::new(&mut sim, usize::MAX);
    let mut hashes = vec![sim.hash()];
    for _ in 0..30 {
        history.step(&mut sim);
        hashes.push(sim.hash());
    }
    for tick in [7, 2, 29, 4] {
        history.seek(&mut sim, tick);
        assert_eq!(sim.hash(), hashes[tick as usize]);
    }
    assert!(waiting(&sim) > 0);
    pack.edit("test.toml", "[walls.pillar_0]", "[walls.crate]\nrect = [30, 61, 1, 1]\n[walls.pillar_0]");
    sim.reload().unwrap();
    assert_eq!(sim.run(1500), vec!["done arrived"; GUARDS]);
}

#[test]
fn all_get_a_path_although_the_level_changes_at_every_tick() {
    let mason =
        "return rules { update = function() world:add_wall { rect = { vec(2, 62), 1, 1 }, seconds = 0.05 } end }";
    let mut sim = alarm("path_budget = 0.02\nrules = 'mason'", "").script("mason", mason).sim();
    let starts: Vec<Vec2> = (1..=GUARDS).map(|guard| sim.at(guard)).collect();
    sim.run(80);
    for (guard, start) in (1..).zip(starts) {
        assert!(sim.at(guard).distance(start) > 1.0, "guard {guard} has not set out");
    }
}

#[test]
fn path_to_answers_at_once_unless_it_may_queue() {
    let asker = "return machine { start = 'ask', states = { ask = {
      enter = function(self, agent)
        local length = agent:path_length(vec(61, 61), { queue = true })
        self.must_wait = length == false
        print(length and math.round(length), math.round(agent:path_length(vec(61, 61))))
      end,
      transitions = { { on = '@planned', when = function(self) return self.must_wait end, to = 'ask' } },
    } } }";
    let scenario = format!("path_budget = 0.01\n{}[groups.hero]\nat = [[2, 2]]\nrun = 'main'", pillars());
    let prints = Pack::new(&scenario).script("main", asker).prints(100);
    let length = prints[0].strip_prefix("false ").expect("it waits at first");
    assert_eq!(prints[1..], [format!("{length} {length}")]);
}

#[test]
fn a_path_with_more_corners_than_a_tick_can_pay_for_is_searched_for_only_once() {
    let bar = |at: usize| format!("[walls.bar_{at}]\nrect = [{}, {}, 0.5, 6]\n", 2 + 2 * at, 2 * (at % 2));
    let scenario = format!(
        "path_budget = 0.01\n[world]\nsize = [130, 8]\n{}[groups.hero]\nat = [[1, 1]]\nrun = 'go_to'\nargs.target = [128, 4]",
        (0..60).map(bar).collect::<String>()
    );
    let mut sim = Pack::new(&scenario).sim();
    sim.run(1);
    assert_eq!(waiting(&sim), 1);
    while waiting(&sim) > 0 {
        sim.run(1);
    }
    // One number goes to the request, and one to its search.
    assert_eq!(saved_table_with(&sim.save(), "last_serial")["last_serial"].as_u64(), Some(2));
}

#[test]
fn a_limit_gives_up_only_on_a_longer_path() {
    let body = "local length = agent:path_length(vec(40, 40))
      print(agent:path_length(vec(40, 40), { limit = length + 1 }) == length, agent:path_length(vec(40, 40), { limit = length - 1 }))";
    let scenario = format!("{}[groups.hero]\nat = [[2, 2]]\nrun = 'main'", pillars());
    assert_eq!(Pack::new(&scenario).script("main", &on_enter(body)).prints(1), ["true inf"]);
}

#[test]
fn a_locked_room_is_known_to_be_so_without_waiting_and_only_while_it_is_locked() {
    let room = "[walls.vault]\nline = [[60, 64], [60, 60], [61, 60]]\n[walls.vault_east]\nline = [[62.5, 60], [64, 60]]
        [doors.vault_door]\nline = [[61, 60], [62.5, 60]]\nlocked = true";
    let scenario =
        format!("path_budget = 0.01\nrules = 'game'\n{}{room}\n[groups.hero]\nat = [[2, 2]]\nrun = 'main'", pillars());
    let pack = Pack::new(&scenario)
        .script("main", &on_update("print(agent:path_length(vec(62, 62), { queue = true }))"))
        .script("game", "return rules { update = function() world:door('vault_door').locked = false end }");
    assert_eq!(pack.prints(2), ["inf", "false"]);
}

#[test]
fn a_crowd_that_claims_at_once_is_seated_over_a_few_ticks_in_order() {
    let bench = |at: usize| {
        let x = 2 + 3 * at;
        format!("[places.bench_{at}]\nrect = [{x}, 61, 1, 1]\ntags = ['bench']\ncapacity = 1\n")
    };
    let benches: String = (0..GUARDS).map(bench).collect();
    let sitter = "return machine { start = 'ask', enter = function(_, agent) agent:claim('bench', { as = 'slot' }) end, states = {
      ask = { transitions = { { on = '@granted', to = 'sit' } } },
      sit = { enter = function(_, agent) print(agent.id) end },
    } }";
    let pack = alarm("path_budget = 0.1", &benches).script("guard", sitter);
    let mut sim = pack.sim();
    let first = sim.run(2);
    assert!(!first.is_empty() && first.len() < GUARDS, "{first:?}");
    let in_order: Vec<String> = (2..GUARDS + 2).map(|id| id.to_string()).collect();
    assert_eq!([first, sim.run(GUARDS as u64)].concat(), in_order);
    assert_repeatable(&pack, 12, 1);
}

#[test]
fn a_profile_tells_how_long_each_budget_made_agents_wait() {
    let profile = |keys: &str| alarm(keys, "").zaroff("run . --ticks 200 --profile").2;
    let mut sim = alarm("path_budget = 0.03", "").sim();
    sim.run(1);
    while waiting(&sim) > 0 {
        sim.run(1);
    }
    let seconds = (sim.tick() - 1) as f64 / 20.0;
    let for_path = profile("path_budget = 0.03");
    assert!(for_path.contains(&format!("wait for a path was {seconds:.2} s, from tick 1.")), "{seconds} {for_path}");
    assert!(!for_path.contains("for a think"), "{for_path}");
    assert!(profile("path_budget = inf\nthink_budget = 0.01").contains("wait for a think was"));
    assert!(!profile("path_budget = inf").contains("wait for"));
}

#[test]
fn a_target_that_jumps_while_they_wait_costs_them_little_more_walking() {
    for target in ["vec(61, 45)", "vec(30, 62)", "vec(62, 20)", "vec(2, 62)"] {
        let game = format!(
            "return rules {{ update = function()
              if world.tick == 2 then world:move(world:agents('player')[1], {target}) end
            end }}"
        );
        let metres =
            |budget: &str| walk(&alarm(&format!("path_budget = {budget}\nrules = 'game'"), "").script("game", &game)).0;
        for (queued, at_once) in metres("0.03").into_iter().zip(metres("inf")) {
            assert!(queued < at_once * 1.15, "{queued} m against {at_once} to {target}");
        }
    }
}

#[test]
fn a_budget_that_is_written_under_a_table_is_sent_to_the_top() {
    let (_, _, err) = alarm("", "path_budget = 2").zaroff("run .");
    assert!(
        err.contains("[groups.guards] has no key `path_budget`") && err.contains("above the first [table]"),
        "{err}"
    );
}
