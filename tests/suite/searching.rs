//! `find`, and the agent's own map.

use zaroff_engine::Sim;

use crate::pack::{Drive, GAITS, Pack, on_enter, reporting, repository};

/// Three rooms in a row, with a closed door between each two.
const ROOMS: &str = "sight = { range = 8, fov_deg = 100 }
[walls.a1]\nline = [[7, 0], [7, 2]]\n[walls.a2]\nline = [[7, 3], [7, 10]]\n[doors.first]\nline = [[7, 2], [7, 3]]
[walls.b1]\nline = [[14, 0], [14, 7]]\n[walls.b2]\nline = [[14, 8], [14, 10]]\n[world]\nsize = [21, 10]\n[doors.second]\nline = [[14, 7], [14, 8]]\n";

fn search(call: &str, more: &str, gait: &str) -> Vec<String> {
    Pack::solo(&reporting(call), &format!("gait = \"{gait}\"\n{ROOMS}{more}")).prints(1600)
}

#[test]
fn a_hider_is_found_in_the_corner_behind_the_last_door() {
    for gait in GAITS {
        assert_eq!(
            search("{ 'go_to', target = find('hider') }", "[groups.hider]\nat = [[14.35, 9.75]]", gait),
            ["done arrived"]
        );
    }
}

#[test]
fn a_search_fails_when_a_locked_door_keeps_it_from_the_rest() {
    let ending =
        search("{ 'go_to', target = find('hider') }", "locked = true\n[groups.hider]\nat = [[20, 1]]", "steps");
    assert_eq!(ending, ["failed nowhere left to look"]);
}

#[test]
fn places_and_objects_are_found_by_name_and_by_tag() {
    let things = "[places.well]\ncircle = [19, 2, 0.5]\n[walls.chest]\nrect = [12, 1, 1, 1]\ntags = [\"treasure\"]";
    for wanted in ["well", "treasure", "second"] {
        assert_eq!(
            search(&format!("{{ 'go_to', target = find('{wanted}') }}"), things, "forces"),
            ["done arrived"],
            "{wanted}"
        );
    }
}

#[test]
fn the_match_is_given_to_the_caller_and_to_the_call() {
    let main = "return task { methods = { { steps = { { 'greet', who = find('hider', { as = 'quarry' }) }, function(self) print('caller', self.quarry) return 'avoid' end } } } }";
    let pack = Pack::solo(main, "[groups.hider]\nat = [[8, 5]]")
        .script("greet", "return operator { enter = function(self) print(self.who, self.quarry) end }");
    assert_eq!(pack.prints(5), ["hider #2 hider #2", "caller hider #2"]);
}

#[test]
fn a_known_route_does_not_leak_a_room_that_has_not_been_seen() {
    let body = "agent:begin_search() print(agent:path_length(vec(18, 5)) < 30, agent:path_length(vec(18, 5), { known = true }))
        for _, lead in ipairs(agent:unexplored()) do assert(lead.position.x < 10 and (lead.position.x < 7 or not lead.known)) end";
    assert_eq!(Pack::solo(&on_enter(body), ROOMS).prints(1), ["true inf"]);
}

#[test]
fn a_pack_can_rescore_leads_and_replace_explore() {
    let pack = Pack::solo(
        &reporting("{ 'go_to', target = find('hider', { score = 'southward' }) }"),
        "sight.range = 2\n[groups.hider]\ncount = 0",
    )
    .script("southward", "return function(_, lead) return -lead.position.y end")
    .script("explore", &on_enter("print(self.target.y > 6.5)"));
    assert_eq!(pack.prints(1), ["true"]);
}

#[test]
fn a_search_goes_on_alike_after_a_save_and_a_reload() {
    let pack = Pack::solo(
        &reporting("{ 'go_to', target = find('hider') }"),
        &format!("{ROOMS}[groups.hider]\nat = [[20, 1]]"),
    );
    let mut plain = pack.sim();
    let mut disturbed = pack.sim();
    for _ in 0..6 {
        plain.run(50);
        disturbed.run(50);
        disturbed = Sim::load(&pack.project(), &disturbed.save()).unwrap();
        disturbed.reload().unwrap();
        assert_eq!(disturbed.hash(), plain.hash());
    }
}

#[test]
fn the_burglar_of_the_manual_fetches_the_key_and_steals_the_loot() {
    let page = std::fs::read_to_string(repository().join("docs/planning.md")).unwrap();
    let house = ROOMS.replace("doors.second", "doors.vault")
        + "locked = true\n[places.loot]\npoint = [19, 5]\n[places.drawer]\npoint = [8, 9]\ntags = [\"key\"]";
    let pack = Pack::solo(&reporting("'burglar.steal'"), &house)
        .script("burglar", page.split("```").nth(1).unwrap().trim_start_matches("lua"));
    let mut sim = pack.sim();
    assert_eq!(sim.run(1200), ["done nil"]);
    assert!(sim.at(0).x > 18.0);
}

#[test]
fn a_stray_argument_of_unexplored_is_ignored_with_a_warning() {
    for argument in ["{ far = true }", "self.missing or 5"] {
        let body = format!("print(#agent:unexplored({argument}) == #agent:unexplored())");
        let (status, out, err) = Pack::solo(&on_enter(&body), "").zaroff("run . --ticks 1");
        assert!(status == 0 && out.contains("true"), "{out} {err}");
        assert!(err.contains("the options of `unexplored` are ignored"), "{err}");
    }
}
