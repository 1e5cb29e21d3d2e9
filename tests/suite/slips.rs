//! Slips that change a run without stopping it, or that lie on a line which has not run. Each is reported.

use crate::pack::{Drive, Pack, on_enter};

const LEVEL: &str = "[places.c1]\npoint = [4, 4]\ntags = ['chair']\npublic = { taken = false }\n[doors.front]\nline = [[15, 1], [15, 2]]";

/// What loading says of code that never runs.
fn checked(body: &str) -> String {
    Pack::solo(&on_enter(&format!("if world.tick < 0 then {body} end")), LEVEL).complaints(0)
}

fn assert_says(complaints: String, expected: &str) {
    assert!(complaints.contains(expected), "no `{expected}` in: {complaints}");
}

#[test]
fn nearest_and_visible_take_a_range() {
    let body =
        "print(agent:nearest('men', 1), agent:nearest('men', 3), #agent:visible('men', 3), #agent:visible('men', nil))";
    assert_eq!(Pack::solo(&on_enter(body), "[groups.men]\nat = [[7, 5], [9, 5]]").prints(1), ["nil men #2 1 2"]);
}

#[test]
fn a_surplus_argument_is_ignored_with_a_warning() {
    assert_says(checked("world:line_of_sight(vec(1, 1), vec(2, 2), { ignore = 'low' })"), "takes 2 arguments");
    assert_says(checked("print(vec(1, 2, 3))"), "`vec` takes 2 arguments");
    assert_eq!(checked("agent:sees('c1', nil)"), "");
    for (call, warning) in
        [("me:sees('c1', 5)", "`sees` takes 1 argument"), ("me:nearest('hero', {})", "`within` must be")]
    {
        let pack = Pack::solo(&on_enter(&format!("local me = agent {call} print('went on')")), LEVEL);
        assert_says(pack.complaints(1), &format!("warning: {warning}"));
        assert_eq!(pack.sim().stumble(1), ["went on"]);
    }
}

#[test]
fn check_finds_misspelt_options() {
    for call in [
        "agent:attract('c1', { priorty = 1 })",
        "agent:flock { priorty = 1 }",
        "local me = agent me:hold({ priorty = 1 })",
        "agent:bind('spring', 'c1', { metres = 1, priorty = 1 })",
    ] {
        let pack = Pack::solo(&on_enter(&format!("if world.tick < 0 then {call} end")), LEVEL)
            .script("spring", "return drive { params = { metres = 3 }, stress = function() return 0 end }");
        assert_says(pack.complaints(0), "there is no option `priorty`; did you mean `priority`?");
    }
    assert_eq!(checked("self.own:avoid('x', { anything = 1 })"), "");
}

#[test]
fn check_finds_missing_places_and_doors_in_scripts_that_can_run() {
    assert_says(checked("world:place('cellar')"), "there is no place `cellar`");
    assert_says(checked("world:door('c1')"), "there is no door `c1`");
    assert_says(checked("agent:attract('cellar')"), "there is no place, door or wall `cellar`");
    assert_says(checked("self.next = { 'open_door', target = 'vault' }"), "there is no place, door or wall `vault`");
    assert_eq!(checked("world:places('cellar') agent:open('front') agent:attract('hero')"), "");
    let unused = Pack::solo("return behavior {}", LEVEL).script("elsewhere", &on_enter("world:place('cellar')"));
    assert_eq!(unused.complaints(0), "");
}

#[test]
fn a_message_names_the_cause() {
    let to_a_tag = Pack::solo("return behavior { run = { 'go_to', target = 'chair' } }", LEVEL);
    for ticks in [0, 1] {
        assert_says(
            to_a_tag.complaints(ticks),
            "`chair` is a tag, and not the name of a place; name one, such as `c1`",
        );
    }
    let write = Pack::solo(&on_enter("world:place('c1').public.taken = true"), LEVEL);
    assert_says(write.complaints(1), "; the `public` of a place, a door, a wall or another agent cannot be changed");
}

#[test]
fn misspelt_marks_and_fades_are_warned_of() {
    let complaints = |body: &str, fade: &str| {
        let main = on_enter(&format!("local node = agent:node() {body}"));
        Pack::solo(&main, &format!("[roadmap]\nfade = {{ {fade} }}")).complaints(0)
    };
    let both = "agent:mark(node, 'scent') print(node:marks('scent'))";
    assert_eq!(complaints(both, "scent = 5"), "");
    assert_says(
        complaints(both, "scnet = 5"),
        "no script leaves a mark `scnet`, so this fades nothing; did you mean `scent`?",
    );
    assert_says(
        complaints(&format!("{both} node:marks('sent')"), ""),
        "no script leaves a mark `sent`, so this is always 0",
    );
    assert_says(complaints(&format!("{both} agent:mark(node, 'sent')"), ""), "no script reads a mark `sent`");
    assert_eq!(complaints("agent:mark(node, agent.group) print(node:marks('hero'))", "hero = 5"), "");
}

#[test]
fn an_override_that_adds_a_public_key_which_no_script_names_is_warned_of() {
    let pack = Pack::solo(&on_enter("print(agent.public.boost)"), "public = { health = 3, kit = { ammo = 1 } }");
    let warnings = |command: &str| pack.zaroff(&format!("{command} --ticks 1")).2;
    assert_says(warnings("run . --set groups.hero.public.helth=5"), "did you mean `health`?");
    assert_says(warnings("run . --set groups.hero.public.kit.amo=5"), "did you mean `ammo`?");
    assert_says(
        warnings("sweep . --seeds 1..1 --vary groups.hero.public.bost=1,2"),
        "--> --vary groups.hero.public.bost=1",
    );
    assert_eq!(warnings("run . --set groups.hero.public.health=5 --set groups.hero.public.boost=2"), "");
}

#[test]
fn preset_and_pinned_find_the_names_that_behaviors_does() {
    let script = "return {
        eat = behavior { enter = function() print('eat') end },
        nap = behavior { enter = function() print('nap') end },
        life = repertoire { behaviors = { 'eat', 'nap' }, selection = 'greedy', explore = 0, SETTING },
    }";
    for (setting, expected) in [
        ("pinned = { eat = 1, nap = 2 }", "nap"),
        ("pinned = { ['main.eat'] = 2, nap = 1 }", "eat"),
        ("preset = { eat = 1, nap = 2 }", "nap"),
        ("preset = { eat = 2, nap = 1 }", "eat"),
    ] {
        let pack =
            Pack::new("[groups.a]\ncount = 8\nrun = 'main.life'").script("main", &script.replace("SETTING", setting));
        assert_eq!(pack.prints(1), [expected; 8], "{setting}");
    }
}
