//! Slots, queues, meetings and claims.

use zaroff_engine::inspect::{ActivityReport, ClaimReport, DriveKindReport};
use zaroff_engine::{Code, Pose, Sim, Vec2};

use crate::building::lua;
use crate::pack::{Drive, GAITS, Pack, assert_repeatable, on_enter, on_update, reporting};

const BENCH: &str = "[places.bench]\nrect = [9, 9, 2, 2]\nslots = [{ at = [10, 10], heading_deg = 90 }]\n";
const QUEUE: &str = "queue = [[8, 10], [2, 10]]\n";

/// Agents at these points that each make one call, and print how it ended.
fn callers(at: &str, call: &str, more: &str) -> Pack {
    let script =
        reporting(call).replace("print(word, result)", "print(word, result, agent.id)").replace("(_, _,", "(_, agent,");
    Pack::new(&format!("[groups.people]\nat = {at}\nrun = 'main'\n{more}")).script("main", &script)
}

fn sit(seconds: u32) -> String {
    format!("{{ 'use', target = 'bench', run = {{ 'wait', seconds = {seconds} }} }}")
}

fn ids(sim: &mut Sim, list: &str) -> String {
    lua(
        sim,
        &format!("local ids = {{}} for i, it in ipairs({list}) do ids[i] = it.id end return table.concat(ids, ' ')"),
    )
    .replace('"', "")
}

#[test]
fn the_cafe_example_passes_its_tests() {
    let (status, out, err) = Pack::sample("cafe").zaroff("test .");
    assert_eq!((status, err.as_str()), (0, ""), "{out}");
}

#[test]
fn a_user_sits_on_its_slot_facing_its_way_and_nothing_moves_it() {
    for gait in GAITS {
        let pushers =
            "[groups.pushers]\ncount = 6\nrun = 'attract'\nargs = { target = [10, 10], patience = 99 }\nspawn = 'far'";
        let more = format!("gait = '{gait}'\n{BENCH}[places.far]\nrect = [0, 17, 3, 3]\n{pushers}");
        let mut sim = callers("[[8, 8]]", &sit(60), &more).sim();
        sim.stumble(80);
        let Pose { position, heading, .. } = sim.poses().next().unwrap();
        assert!(position.distance(Vec2::splat(10.0)) < 0.1, "{gait} {position}");
        assert!((heading.to_degrees() - 90.0).abs() < 2.0, "{gait}");
        sim.stumble(400);
        assert_eq!(sim.at(0), position);
    }
}

#[test]
fn those_who_wait_stand_along_the_line_and_are_served_in_order() {
    let pack = callers("[[15, 3], [3, 15], [15, 15], [8, 8]]", &sit(20), &format!("{BENCH}{QUEUE}"));
    let mut sim = pack.sim();
    sim.run(380);
    assert_eq!(
        [ids(&mut sim, "world:place('bench').users"), ids(&mut sim, "world:place('bench').waiting")],
        ["1", "2 3 4"]
    );
    for (index, x) in [(1, 8.0), (2, 7.2), (3, 6.4)] {
        assert!(sim.at(index).distance(Vec2::new(x, 10.0)) < 0.3, "{index} {}", sim.at(index));
    }
    assert_eq!(sim.run(1700), ["done nil 1", "done nil 2", "done nil 3", "done nil 4"]);
    assert_eq!(ids(&mut sim, "world:place('bench').users"), "");
    assert_repeatable(&pack, 700, 7);
}

#[test]
fn one_who_uses_a_place_again_and_again_goes_to_the_back_of_the_queue() {
    let script = "return tree.loop(math.huge, { 'use', target = 'bench', run = behavior {
        update = function(_, agent) print(agent.id) return 'done' end } })";
    let pack = Pack::new(&format!("[groups.a]\nat = [[8, 8], [12, 8], [12, 12]]\nrun = 'main'\n{BENCH}{QUEUE}"));
    assert_eq!(pack.script("main", script).prints(900)[..7], ["1", "2", "3", "1", "2", "3", "1"]);
}

#[test]
fn patience_runs_out_with_full() {
    for (patience, ticks) in [(0, 4), (2, 45)] {
        let call = format!("{{ 'use', target = 'bench', patience = {patience}, run = {{ 'wait', seconds = 60 }} }}");
        let mut sim = callers("[[5, 5], [15, 5]]", &call, BENCH).sim();
        assert_eq!(sim.run(ticks), ["failed full 2"]);
        assert_eq!(ids(&mut sim, "world:place('bench').waiting"), "");
    }
}

#[test]
fn a_tag_means_the_place_with_room_that_is_nearest_on_foot() {
    let place = |name: &str, x: u32, y: u32| {
        format!("[places.{name}]\ncircle = [{x}, {y}, 0.6]\ncapacity = 1\ntags = ['seat']\n")
    };
    let walls = "[walls.long]\nline = [[0, 7], [16, 7]]\n[walls.cell]\nline = [[0, 3], [3, 3], [3, 0]]\n";
    let more = [place("behind", 5, 8), place("locked_in", 2, 2), place("open", 12, 5), walls.into()].concat();
    let mut sim = callers("[[5, 5], [5, 4], [5, 3]]", "{ 'use', target = 'seat' }", &more).sim();
    sim.run(2);
    let users = ["open", "behind", "locked_in"].map(|name| ids(&mut sim, &format!("world:place('{name}').users")));
    assert_eq!(users, ["1", "2", ""]);
    lua(&mut sim, "world:remove(world:agents()[1])");
    assert_eq!(ids(&mut sim, "world:place('open').users"), "3");
}

#[test]
fn a_capacity_lets_so_many_in_and_spreads_them_out() {
    let more = "count = 8\n[places.bench]\nrect = [8, 8, 5, 4]\ncapacity = 6";
    let mut sim = callers("[[3, 3]]", &sit(600), more).sim();
    sim.run(400);
    assert_eq!(ids(&mut sim, "world:place('bench').users"), "1 2 3 4 5 6");
    for one in 0..6 {
        assert_eq!(lua(&mut sim, &format!("world:place('bench'):contains(world:agents()[{}])", one + 1)), "true");
        assert!((0..one).all(|other| sim.at(one).distance(sim.at(other)) > 1.0));
    }
}

#[test]
fn a_run_may_be_a_sibling_and_gets_the_place_if_it_takes_it() {
    let script = "return {
        day = behavior { run = { 'use', target = 'bench', run = 'wait' } },
        wait = behavior { args = { 'place' }, enter = function(self) print(self.place) end },
    }";
    let pack = Pack::new(&format!("[groups.a]\nat = [[8, 8]]\nrun = 'main.day'\n{BENCH}")).script("main", script);
    assert_eq!(pack.prints(100), ["place bench"]);
}

#[test]
fn a_user_that_waits_or_sits_calls_no_script() {
    let pack = callers("[[8, 8], [5, 10]]", &sit(600), &format!("{BENCH}{QUEUE}"));
    let mut sim = pack.sim();
    sim.inspector_mut().time_with(|| 0);
    sim.run(200);
    assert!(!sim.inspector_mut().take_timings().scripts.is_empty());
    sim.run(800);
    assert!(sim.inspector_mut().take_timings().scripts.is_empty());
}

#[test]
fn edits_keep_a_seat_and_reach_the_slot_and_the_run() {
    let pack = callers("[[8, 8], [5, 10]]", &sit(600), &format!("{BENCH}{QUEUE}"));
    let mut sim = pack.sim();
    sim.run(100);
    pack.edit("test.toml", "at = [10, 10]", "at = [10.8, 9.2]");
    sim.reload().unwrap();
    sim.run(100);
    assert!(sim.at(0).distance(Vec2::new(10.8, 9.2)) < 0.1);
    pack.edit("scripts/main.lua", "seconds = 600", "seconds = 8");
    sim.reload().unwrap();
    assert_eq!(ids(&mut sim, "world:place('bench').users"), "1");
    assert_eq!(sim.run(110), ["done nil 1"]);
}

#[test]
fn a_place_that_the_rules_add_move_and_remove_takes_its_users_along() {
    let pack = callers("[[8, 8], [5, 10]]", "{ 'use', target = 'fire' }", "");
    let mut sim = pack.sim();
    lua(
        &mut sim,
        "world:add_place { name = 'fire', circle = { 10, 10, 1 }, slots = { { at = vec(10, 11) } }, queue = { vec(7, 7) } }",
    );
    sim.run(100);
    lua(&mut sim, "world:move('fire', vec(14, 10))");
    sim = Sim::load(&pack.project(), &sim.save()).unwrap();
    sim.run(120);
    assert!(sim.at(0).distance(Vec2::new(14.0, 11.0)) < 0.1 && sim.at(1).distance(Vec2::new(11.0, 7.0)) < 0.3);
    lua(&mut sim, "world:remove('fire')");
    assert_eq!(sim.run(3), ["failed gone 1", "failed gone 2"]);
}

const CLAIMER: &str = "local function say(word) return function(_, agent, data) print(word, agent.id, type(data) == 'string' and data or '') end end
    return machine { start = 's', enter = function(_, agent) agent:claim(WHAT) end, states = { has = {}, s = { transitions = {
      { on = '@granted', action = say('granted'), to = 'has' }, { on = '@refused', action = say('refused'), to = 'done' } } } } }";

#[test]
fn a_bare_claim_is_refused_unless_there_is_a_queue_to_wait_in() {
    for (what, more, second) in [
        ("'bench'", BENCH.to_owned(), Some("refused 2 full")),
        ("'bench'", format!("{BENCH}{QUEUE}"), None),
        ("vec(10, 10 + agent.id / 2)", String::new(), Some("refused 2 taken")),
        ("vec(10, 10 + agent.id)", String::new(), Some("granted 2 ")),
        ("'mug'", "[items.mug]".into(), Some("refused 2 none")),
    ] {
        let pack = Pack::new(&format!("[groups.a]\ncount = 2\nrun = 'main'\n{more}"));
        let printed = pack.script("main", &CLAIMER.replace("WHAT", what)).prints(10);
        assert_eq!(printed, ["granted 1 "].into_iter().chain(second).collect::<Vec<_>>(), "{what}");
    }
}

#[test]
fn a_claim_that_is_bound_at_every_think_keeps_its_turn() {
    let script = on_update(
        "if self.elapsed > 1 and agent.id == 1 then return 'done' end
        if agent:claim('bench').granted and not self.said then self.said = true print(agent.id) end",
    );
    let pack = Pack::new(&format!("[groups.a]\ncount = 3\nrun = 'main'\n{BENCH}{QUEUE}")).script("main", &script);
    assert_eq!(pack.prints(60), ["1", "2"]);
}

#[test]
fn why_says_who_is_ahead() {
    let mut sim = callers("[[8, 8], [5, 10], [3, 10]]", &sit(600), &format!("{BENCH}{QUEUE}")).sim();
    sim.run(5);
    let third = sim.poses().nth(2).unwrap().id;
    let Some(ActivityReport::Running(root)) = sim.inspector().agent(third).unwrap().activity else { panic!() };
    let ActivityReport::Running(using) = &root.children[0] else { panic!() };
    let DriveKindReport::Claim { status: ClaimReport::Queued { place, ahead, users }, .. } = &using.drives[0].kind
    else {
        panic!()
    };
    assert_eq!(format!("{place}: {}, {}", users[0], ahead[0]), "bench: people #1, people #2");
}

#[test]
fn two_who_meet_walk_together_face_each_other_and_get_their_partner() {
    let script = "local talk = behavior { run = { 'wait', seconds = 2 }, enter = function(self, agent) print(agent.id, self.partner.id) end }\n";
    for gait in GAITS {
        let pack = callers(
            "[[3, 3], [17, 17], [9, 3]]",
            "{ 'meet', with = 'people', run = talk, patience = 15 }",
            &format!("gait = '{gait}'"),
        );
        pack.write("scripts/main.lua", &format!("{script}{}", pack.read("scripts/main.lua")));
        let mut sim = pack.sim();
        assert_eq!(sim.run(85), ["1 3", "3 1"]);
        let [first, _, third] = sim.poses().collect::<Vec<_>>()[..] else { panic!() };
        assert!((0.8..1.5).contains(&first.position.distance(third.position)) && first.position.x > 5.0);
        assert!(first.heading.abs() < 0.3 && third.heading.abs() > 2.8);
        assert_eq!(sim.run(300), ["done nil 1", "done nil 3", "failed nobody 2"]);
        assert_repeatable(&pack, 120, 5);
    }
}

#[test]
fn if_one_leaves_a_meeting_the_other_fails_with_left() {
    for (ticks, leave) in [(10, "remove"), (100, "remove"), (100, "restart")] {
        let mut sim =
            callers("[[3, 3], [9, 3]]", "{ 'meet', with = 'people', run = { 'wait', seconds = 60 } }", "").sim();
        sim.run(ticks);
        lua(&mut sim, &format!("world:{leave}(world:agents()[1])"));
        assert_eq!(sim.run(12), ["failed left 2"]);
    }
}

#[test]
fn two_who_each_wait_for_what_the_other_holds_are_warned_of_at_their_line() {
    let script = "return behavior { run = function(_, agent)
        local own, other = agent.id == 1 and 'a' or 'b', agent.id == 1 and 'b' or 'a'
        return { 'use', target = own, run = { 'use', target = other } } end }";
    let places = "[places.a]\ncircle = [5, 5, 1]\ncapacity = 1\n[places.b]\ncircle = [9, 5, 1]\ncapacity = CAPACITY";
    for capacity in ["1", "2"] {
        let scenario =
            format!("[groups.g]\nat = [[5, 6], [9, 6]]\nrun = 'main'\n{}", places.replace("CAPACITY", capacity));
        let mut sim = Pack::new(&scenario).script("main", script).sim();
        sim.run(200);
        let warnings: Vec<_> = sim.troubles().iter().filter(|warning| warning.code == Code::Deadlock).collect();
        assert_eq!(warnings.len(), usize::from(capacity == "1"));
        for warning in warnings {
            let circle = "g #1 waits for place b, which is held by g #2, who waits for place a, which is held by g #1";
            assert!(
                warning.message.contains(circle) && warning.file.ends_with("main.lua") && warning.line > 0,
                "{warning}"
            );
        }
    }
}

#[test]
fn mistakes_in_places_and_claims_say_where_and_what_to_do() {
    let place = "[places.p]\nrect = [1, 1, 4, 4]\n";
    let wall = "[walls.w]\nrect = [2, 2, 1, 1]\n";
    let scenarios = [
        format!("{wall}{place}slots = [\n{{ at = [4, 4] }},\n{{ at = [2.5, 2.5] }},\n{{ at = [40, 4] }}]"),
        format!("{wall}{place}queue = [[1, 2.5], [5, 2.5]]"),
        format!("{place}slots = [[1, 2]]"),
        format!("{place}slots = [{{ heading = 9 }}]"),
        format!("{place}slots = [{{ at = [2, 2] }}]\ncapacity = 2"),
        format!("{place}capacity = 1.5"),
        format!("{place}queue = [[6, 2]]"),
        "[groups.mug]\n[items.mug]\nspeed = 2".into(),
        format!("{wall}[items.mug]\nat = [[2.2, 2.5]]"),
        "[items.mug]\nspawn = 'shelf'".into(),
    ];
    let scripts = [
        "return behavior { run = { 'use', target = 'bench', run = 'waitt' } }".into(),
        "return behavior { run = { 'use', target = 'bench', run = { 'wait', secs = 1 } } }".into(),
        "return behavior { run = { 'use', target = 'bench', run = function() end } }".into(),
        "return behavior { run = { 'use', target = 'tables' } }".into(),
        "return behavior { run = { 'take', target = 'bench' } }".into(),
        "return behavior { run = { 'formation', leader = 'hero', shape = 'vee' } }".into(),
        on_enter("agent:claim('bench', { as = 'slots' })"),
        on_enter("agent:pose('sat')"),
        on_enter("agent:attract(agent:query())"),
        "local function tag(agent, word) agent:add_tag(word) end\nreturn behavior { enter = function() return tag end, run = { 'go_to', target = 'bensh' } }".into(),
        on_enter("agent:avoid('mug')"),
        on_enter("agent:launch('mug', vec(1, 1), { speed = 0 })"),
    ];
    let in_scenarios = scenarios.iter().map(|scenario| Pack::new(scenario).complaints(1));
    let in_scripts = scripts.iter().map(|script| Pack::solo(script, &format!("{BENCH}[items.mug]")).complaints(3));
    insta::assert_snapshot!(in_scenarios.chain(in_scripts).collect::<Vec<_>>().join("\n\n"));
}

#[test]
fn hundreds_who_use_one_place_spread_out_over_it() {
    let pack = Pack::new(
        "[world]\nsize = [60, 60]\n[places.field]\nrect = [10, 10, 40, 30]\ncapacity = 200
        [groups.farmers]\ncount = 150\nrun = 'use'\nargs.target = 'field'\nspeed = 3",
    );
    let mut sim = pack.sim();
    sim.run(600);
    let positions: Vec<_> = sim.poses().map(|pose| pose.position).collect();
    let is_crowded =
        |at: &&zaroff_engine::Vec2| positions.iter().filter(|other| other.distance(**at) < 1.0).count() > 1;
    assert!(positions.iter().filter(is_crowded).count() < 5);
    assert!(positions.iter().all(|at| (9.5..50.5).contains(&at.x) && (9.5..40.5).contains(&at.y)));
}
