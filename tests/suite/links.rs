//! Ladders, vaults and teleports.

use zaroff_engine::{Sim, Vec2};

use crate::building::lua;
use crate::pack::{Drive, GAITS, Pack, assert_repeatable, reporting};

/// A wall right across the world, with a link over it.
const VAULT: &str =
    "[walls.fence]\nrect = [9.9, 0, 0.2, 20]\nheight = 1\n[links.vault]\nfrom = [9, 10]\nto = [11, 10]\n";

fn crosser(link: &str) -> Pack {
    Pack::solo(&reporting("{ 'go_to', target = vec(15, 5) }"), &format!("{VAULT}{link}"))
}

fn ticks_on_link(sim: &mut Sim) -> usize {
    (0..500).filter(|_| sim.run(1).is_empty() && lua(sim, "world:agents()[1].link") != "nil").count()
}

#[test]
fn a_link_takes_its_seconds_or_else_its_length_at_the_agents_speed() {
    for (link, ticks) in [("seconds = 3", 60), ("", 29), ("seconds = 0", 1)] {
        let mut sim = crosser(link).sim();
        assert_eq!(ticks_on_link(&mut sim), ticks, "{link}");
        assert!(sim.at(0).distance(Vec2::new(15.0, 5.0)) < 0.5 && sim.troubles().is_empty());
    }
}

#[test]
fn a_link_is_taken_only_if_it_is_cheaper_than_walking() {
    let length = |seconds: f32| {
        let link = format!("[links.portal]\nfrom = [2, 3]\nto = [18, 3]\nseconds = {seconds}");
        Pack::new(&link).sim().path_length(Vec2::splat(2.0), Vec2::new(18.0, 2.0), 0.25).unwrap()
    };
    assert_eq!([length(1.0), length(30.0)], [18.0, 16.0]);
}

#[test]
fn a_link_that_is_shut_to_an_agent_gives_no_path_and_says_why() {
    let backward = VAULT.replace("from = [9, 10]\nto = [11, 10]", "from = [11, 10]\nto = [9, 10]\none_way = true");
    for (scenario, change, why) in [
        (backward, "", "link vault leads only the other way"),
        (format!("{VAULT}groups = ['cats']\n[groups.cats]\ncount = 0"), "", "link vault is not for its group"),
        (VAULT.into(), "world:link('vault').enabled = false", "link vault is switched off"),
    ] {
        let mut sim = Pack::new(&format!("[groups.a]\nat = [[5, 5]]\n{scenario}")).sim();
        assert_eq!(
            lua(&mut sim, &format!("{change} return world:agents()[1]:why_no_path(vec(15, 5))")),
            format!("{why:?}")
        );
    }
}

#[test]
fn a_walker_takes_another_link_when_its_own_is_switched_off() {
    let mut sim = crosser("[links.stile]\nfrom = [9, 18]\nto = [11, 18]").sim();
    sim.run(40);
    lua(&mut sim, "world:link('vault').enabled = false");
    while sim.at(0).x < 10.0 {
        assert!(sim.run(1).is_empty() && sim.tick() < 600);
    }
    assert!(sim.at(0).y > 17.0);
}

#[test]
fn a_crowd_gets_over_both_ways_and_never_more_at_once_than_the_capacity() {
    for (gait, capacity) in GAITS.into_iter().zip([1, 2]) {
        let side = |name: &str, x: u32, goal: &str| {
            format!(
                "[places.{name}]\nrect = [{x}, 2, 5, 16]\n[groups.{name}ers]\ncount = 8\nspawn = '{name}'\ngait = '{gait}'\nrun = 'go_to'\nargs.target = '{goal}'\n"
            )
        };
        let pack = Pack::new(&format!(
            "{VAULT}seconds = 2\ncapacity = {capacity}\n{}{}",
            side("west", 1, "east"),
            side("east", 14, "west")
        ));
        let mut sim = pack.sim();
        let mut most = 0;
        for _ in 0..150 {
            sim.run(10);
            most = most.max(
                lua(&mut sim, "local n = 0 for _, a in ipairs(world:agents()) do n += a.link and 1 or 0 end return n")
                    .parse()
                    .unwrap(),
            );
        }
        assert_eq!(most, capacity);
        assert!(
            sim.poses()
                .all(|pose| (pose.position.x > 10.0) == (pose.group == "westers") && sim.activity(pose.id) == "idle"),
            "{gait}"
        );
        assert_repeatable(&pack, 300, 13);
    }
}

const CLIMB: &str = "return behavior { args = { 'link' }, update = function(self, agent)
    if self.elapsed >= 1 then print(self.link.name, agent.position.x < 10) return 'done' end end }";

#[test]
fn a_links_own_activity_takes_the_agent_across() {
    let pack = crosser("run = 'climb'\ncapacity = 1").script("climb", CLIMB);
    assert_eq!(pack.prints(400), ["vault true", "done arrived"]);
    assert_repeatable(&pack, 200, 7);
}

#[test]
fn an_activity_that_ends_early_frees_the_link_and_the_clock_does_not_stop() {
    for (link, ends_across) in [("run = 'climb'", false), ("seconds = 1", true)] {
        let pack = crosser(&format!("{link}\ncapacity = 1")).script("climb", CLIMB);
        let mut sim = pack.sim();
        while lua(&mut sim, "world:agents()[1].link") == "nil" {
            sim.run(1);
        }
        pack.write("scripts/main.lua", "return behavior {}");
        sim.reload().unwrap();
        sim.run(40);
        assert_eq!(
            (lua(&mut sim, "world:agents()[1].link"), sim.at(0).x > 10.0),
            ("nil".into(), ends_across),
            "{link}"
        );
    }
}

#[test]
fn a_climb_that_keeps_failing_ends_the_walk() {
    let pack = crosser("run = 'climb'")
        .script("climb", "return behavior { update = function() return 'failed', 'too high' end }");
    assert_eq!(pack.sim().stumble(400), ["failed stuck"]);
}

#[test]
fn a_wrong_link_is_an_error_at_its_line() {
    for (link, advice) in [
        ("to = [10, 5]", "inside the wall `fence`"),
        ("to = [25, 5]", "outside the floor `ground`"),
        ("to = [2, 2]", "ends where it starts"),
        ("to_floor = 'rooof'\nto = [3, 3]\n[floors.roof]", "did you mean `roof`?"),
        ("groups = ['cats']\nto = [3, 3]", "there is no group `cats`"),
        ("run = 'clmib'\nto = [3, 3]", "clmib"),
        ("capacity = 0\nto = [3, 3]", "a whole number from 1"),
    ] {
        let complaints = Pack::new(&format!("[links.l]\nfrom = [2, 2]\n{link}\n{VAULT}")).complaints(0);
        assert!(complaints.contains(advice) && complaints.contains("test.toml:3"), "{complaints}");
    }
}
