//! What walls and doors block, and what can be seen over.

use zaroff_engine::inspect::NotSeen;

use crate::pack::{Drive, Pack, on_enter, on_update, reporting, with_rules};

/// Two agents ten metres apart, with a wall right across between them.
fn parted_by(wall: &str, more: &str) -> String {
    format!(
        "[walls.thing]\nrect = [12, 0, 0.5, 20]\n{wall}\n[groups.a]\nat = [[4, 5]]\nsight.range = 20\n[groups.b]\nat = [[14, 5]]\n{more}"
    )
}

#[test]
fn a_wall_blocks_each_thing_separately() {
    let body = "local a, b = world:agents()[1], world:agents()[2]
        print(a:path_to(b) == nil, not a:sees(b), world:cast(a, b).wall ~= nil, world:cast(a, b, { blocks = 'sound' }) ~= nil)";
    for (blocks, expected) in [
        ("", "true true true false"),
        ("blocks = ['bodies']", "true false false false"),
        ("blocks = 'sight'", "false true false false"),
        ("blocks = ['shots']", "false false true false"),
        ("blocks = ['sound']", "false false false true"),
        ("blocks = []", "false false false false"),
        ("height = 1.1", "true false false false"),
        ("height = 1.8", "true true true false"),
    ] {
        assert_eq!(with_rules(&parted_by(blocks, ""), body).prints(1), [expected], "{blocks}");
    }
}

#[test]
fn a_door_blocks_what_it_says_until_it_is_open() {
    let scenario = "[doors.glass]\nline = [[9, 4], [9, 6]]\nblocks = ['bodies', 'sound']\n[groups.a]\nat = [[4, 5]]\n[groups.b]\nat = [[12, 5]]";
    let body = "local a, b = world:agents()[1], world:agents()[2]
        print(a:sees(b), a:clear_to(b), world:cast(a, b, { blocks = 'sound' }).door, world:cast(a, b).agent)";
    assert_eq!(with_rules(scenario, body).prints(1), ["b #2 false door glass b #2"]);
    let open = scenario.replace("blocks", "open = true\nblocks");
    assert_eq!(with_rules(&open, "print(world:cast(vec(4, 5), vec(11, 5), { blocks = 'sound' }))").prints(1), ["nil"]);
}

#[test]
fn a_wall_that_blocks_sound_keeps_it_from_those_behind() {
    let listener = "return behavior { update = function() end, on = { bang = function() print('heard') end } }";
    for (blocks, heard) in [("", 1), ("blocks = ['bodies', 'sound']", 0)] {
        let pack = with_rules(&parted_by(blocks, "run = 'listen'"), "world:sound(vec(8, 5), 'bang')");
        assert_eq!(pack.script("listen", listener).prints(3).len(), heard, "{blocks}");
    }
}

#[test]
fn crouching_hides_behind_a_low_wall_and_why_says_so() {
    let crouch = on_update("if world.tick < 5 then agent:crouch() end");
    let pack = Pack::new(&parted_by("height = 1.1", "run = 'crouch'")).script("crouch", &crouch);
    let mut sim = pack.sim();
    let reasons = |sim: &zaroff::Sim, index: usize| {
        let agent = sim.poses().nth(index).unwrap().id;
        sim.inspector().agent(agent).unwrap().sight[0].not_seen.clone()
    };
    sim.run(2);
    let behind =
        |crouching: bool| NotSeen::BehindLowWall { wall: "thing".into(), crouching, looker_crouching: !crouching };
    assert_eq!(reasons(&sim, 0), [behind(true)]);
    assert_eq!(reasons(&sim, 1), [behind(false)]);
    sim.run(5);
    assert_eq!(reasons(&sim, 0), []);
}

#[test]
fn a_tall_agent_sees_over_what_a_short_one_cannot() {
    let body = "local a, b = world:agents()[1], world:agents()[2] print(a:sees(b) ~= nil, world:line_of_sight(b, a))";
    assert_eq!(with_rules(&parted_by("height = 2", "height = 2.5"), body).prints(1), ["true true"]);
    assert_eq!(with_rules(&parted_by("height = 2", "height = 2"), body).prints(1), ["false false"]);
}

#[test]
fn a_cast_stops_at_the_first_body_unless_that_is_too_short() {
    let scenario =
        "[groups.a]\nat = [[2, 5], [12, 5]]\n[groups.dog]\nat = [[5, 5]]\nheight = 0.5\n[groups.c]\nat = [[8, 5.1]]";
    let body = "local a, b = world:agents()[1], world:agents()[2]
        print(world:cast(a, b).agent, world:cast(a, b, { blocks = 'bodies' }).position, world:cast(a, b, { agents = false }))";
    assert_eq!(with_rules(scenario, body).prints(1), ["c #4 vec(4.75, 5) nil"]);
}

#[test]
fn spots_are_behind_hedges_crouching_and_never_behind_windows() {
    let main = on_enter(
        "for _, spot in ipairs(agent:spots { hidden_from = vec(1, 5), limit = 1 }) do print(spot.position.x > 8, spot.crouch) end",
    );
    let spots = |wall: &str| Pack::solo(&main, &format!("[walls.w]\nrect = [8, 2, 0.5, 6]\n{wall}")).prints(1);
    assert_eq!(spots("height = 1.2"), ["true true"]);
    assert_eq!(spots(""), ["true nil"]);
    assert!(spots("blocks = ['bodies']").is_empty() && spots("height = 0.4").is_empty());
}

#[test]
fn a_searcher_looks_behind_a_hedge_for_one_who_crouches() {
    let more = "sight.range = 30\n[walls.hedge]\nrect = [12, 2, 0.5, 14]\nheight = 1.2\n[groups.hider]\nat = [[13, 9]]\nrun = 'crouch'";
    let pack =
        Pack::solo(&reporting("{ 'find', what = 'hider' }"), more).script("crouch", &on_update("agent:crouch()"));
    pack.edit(
        "scripts/main.lua",
        "start = \"s\", states = {",
        "start = \"count\", states = { count = { transitions = { { after = 1, to = 's' } } },",
    );
    let mut sim = pack.sim();
    assert!(sim.run(40).is_empty());
    assert_eq!(sim.run(1200), ["done hider #2"]);
}

#[test]
fn attack_does_not_shoot_through_glass_and_goes_round_it() {
    let scenario = "[walls.glass]\nrect = [7, 3, 0.1, 4]\nblocks = ['bodies', 'shots']
        [groups.a]\nat = [[5, 5]]\nrun = 'attack'\nprey = 'b'\n[groups.b]\nat = [[9, 5]]";
    let rules =
        "return rules { on = { shot = function(_, shot, from) print(world:cast(from, shot.target).agent) end } }";
    let shots = Pack::new(&format!("rules = 'game'\n{scenario}")).script("game", rules).prints(160);
    assert!(!shots.is_empty() && shots.iter().all(|hit| hit == "b #2"), "{shots:?}");
}

#[test]
fn weld_closes_gaps_up_to_its_width() {
    let sees_through = |weld: &str, gap: f32| {
        let walls = format!("[walls.a]\nrect = [9, 0, 1, 10]\n[walls.b]\nrect = [9, {}, 1, 9]", 10.0 + gap);
        let body = format!("print(world:line_of_sight(vec(2, {0}), vec(18, {0})))", 10.0 + gap / 2.0);
        with_rules(&format!("[world]\nsize = [20, 20]\n{weld}\n{walls}"), &body).prints(1) == ["true"]
    };
    assert!(sees_through("", 0.1) && sees_through("weld = 0.15", 0.2) && sees_through("weld = 0", 0.008));
    assert!(!sees_through("weld = 0.15", 0.15) && !sees_through("weld = 0.15", 0.05) && !sees_through("", 0.008));
}

#[test]
fn a_wrong_barrier_is_an_error_at_its_line() {
    for (wall, advice) in [("blocks = ['sihgt']", "did you mean `sight`?"), ("height = -1", "0 or more")] {
        let complaints = Pack::new(&parted_by(wall, "")).complaints(0);
        assert!(complaints.contains(advice) && complaints.contains("test.toml:3"), "{complaints}");
    }
}

#[test]
fn a_pursuer_goes_round_what_it_can_see_over_but_not_cross() {
    let hindrances = [
        "[walls.a]\nrect = [7, 0, 0.2, 16]\nblocks = 'bodies'",
        "[walls.a]\nrect = [7, 0, 1, 16]\nheight = 1",
        "[places.a]\nrect = [6.5, 0, 1.5, 16]\ncost = 100",
    ];
    for call in ["{ 'chase', target = 'cat' }", "'pursue.straight'"] {
        for hindrance in hindrances {
            let more = format!(
                "prey = 'cat'\nsight = {{ range = 30, fov_deg = 360 }}\n[groups.cat]\nat = [[10, 5]]\n{hindrance}"
            );
            let mut sim = Pack::solo(&reporting(call), &more).sim();
            let mut furthest_south = 0f32;
            let mut said = Vec::new();
            while said.is_empty() && sim.tick() < 600 {
                said = sim.run(1);
                furthest_south = furthest_south.max(sim.at(0).y);
            }
            assert!(said.concat().starts_with("done") && furthest_south > 16.0, "{call}, {hindrance}: {said:?}");
        }
    }
}

#[test]
fn inside_smoke_an_agent_sees_only_what_is_very_near() {
    for (wall, other, expected) in [("", 9.0, "false"), ("", 5.8, "true"), ("height = 1", 9.0, "true")] {
        let scenario = format!(
            "[walls.smoke]\ncircle = [7, 5, 4]\nblocks = 'sight'\n{wall}\n[groups.a]\nat = [[5, 5], [{other}, 5]]\nsight.fov_deg = 360"
        );
        let body = "print(world:agents()[1]:sees(world:agents()[2]) ~= nil)";
        assert_eq!(with_rules(&scenario, body).prints(1), [expected], "{wall} {other}");
    }
}
