//! Inline definitions keep running, with their own `self`, through edits around them and of them.

use zaroff_engine::Sim;

use crate::pack::{Drive, Pack};

const MAIN: &str = "scripts/main.lua";

/// Makes a behavior that prints its name, the name in its `self`, and how many thinks it has had.
const NODE: &str = "local function node(name) return behavior {
  enter = function(self) self.who, self.thinks = name, 0 end,
  update = function(self) self.thinks += 1 print(name, self.who, self.thinks) end,
} end\n";

/// The same behavior, written out.
fn written(name: &str) -> String {
    format!(
        "behavior {{
          enter = function(self) self.who, self.thinks = '{name}', 0 end,
          update = function(self) self.thinks += 1 print('{name}', self.who, self.thinks) end,
        }}"
    )
}

/// Expands `<name>` to a behavior that is written out.
fn script(short: &str) -> String {
    let mut parts = short.split(['<', '>']);
    let mut source = format!("{NODE}{}", parts.next().unwrap());
    while let (Some(name), Some(rest)) = (parts.next(), parts.next()) {
        source += &(written(name) + rest);
    }
    source
}

fn task(steps: &str) -> String {
    script(&format!("return task {{ methods = {{ {{ steps = {{ {steps} }} }} }} }}"))
}

fn machine(states: &str) -> String {
    script(&format!("return machine {{ start = 'work', states = {{ {states} }} }}"))
}

/// Makes each think print one more thing, as an edit of the running code would.
fn with_edited_code(source: &str) -> String {
    source.replace("self.thinks) end", "self.thinks, 'edited') end")
}

/// Runs `before` for five thinks.
fn started(before: &str) -> (Pack, Sim) {
    let pack = Pack::solo(before, "");
    let mut sim = pack.sim();
    sim.run(5);
    (pack, sim)
}

/// What the sixth think prints, if the script is edited after the fifth.
fn after_reload(before: &str, after: &str) -> Vec<String> {
    let (pack, mut sim) = started(before);
    pack.write(MAIN, after);
    sim.reload().unwrap();
    sim.run(1)
}

/// The same, if the run is saved and then opened under the edited script.
fn after_opening_save(before: &str, after: &str) -> Vec<String> {
    let (pack, sim) = started(before);
    pack.write(MAIN, after);
    Sim::load(&pack.project(), &sim.save()).unwrap().stumble(1)
}

/// Checks that `a` goes on, whether or not its own code is edited too, in a live run and in a save.
fn assert_goes_on(before: &str, after: &str) {
    assert_eq!(after_reload(before, after), ["a a 6"], "{after}");
    assert_eq!(after_opening_save(before, after), ["a a 6"], "{after}");
    let edited = with_edited_code(after);
    assert_eq!(after_reload(before, &edited), ["a a 6 edited"], "{edited}");
    assert_eq!(after_opening_save(before, &edited), ["a a 6 edited"], "{edited}");
}

#[test]
fn states_can_come_go_and_move_around_the_running_one() {
    let before = machine("rest = { run = <b> }, work = { run = <a> }");
    for states in [
        "dance = { run = <c> }, rest = { run = <b> }, work = { run = <a> }",
        "work = { run = <a> }",
        "work = { run = <a> }, rest = { run = <b> }",
    ] {
        assert_goes_on(&before, &machine(states));
    }
}

#[test]
fn steps_can_come_go_and_move_around_the_running_one() {
    for spell in [|name: &str| format!("<{name}>"), |name: &str| format!("node('{name}')")] {
        let steps = |names: &str| task(&names.split(' ').map(spell).collect::<Vec<_>>().join(", "));
        for after in ["c a b", "a", "b a", "c b d a e"] {
            assert_goes_on(&steps("a b"), &steps(after));
        }
    }
}

#[test]
fn a_task_goes_on_from_where_its_running_step_has_moved() {
    let say = "local function say(word) return operator { enter = function() print(word) end } end\n";
    let steps = |steps: &str| format!("{say}return task {{ methods = {{ {{ steps = {{ {steps} }} }} }} }}");
    let (pack, mut sim) = started(&steps("say('one'), { 'wait', seconds = 1 }, say('two')"));
    pack.write(
        MAIN,
        &steps("say('zero'), say('one'), say('half'), { 'wait', seconds = 0.5 }, say('three'), say('two')"),
    );
    sim.reload().unwrap();
    assert_eq!(sim.run(10), ["three", "two"]);
}

#[test]
fn a_deleted_step_hands_its_self_to_nobody() {
    assert_eq!(after_reload(&task("<a>, <b>"), &task("<b>")), ["b b 1"]);
    assert_eq!(after_reload(&task("<a>, <b>"), &task("<b>, <c>")), ["b b 1"]);
    assert_eq!(after_reload(&task("node('a')"), &task("node('c')")), ["c c 1"]);
}

#[test]
fn two_definitions_that_change_places_keep_their_own_selves() {
    let before = machine("work = { run = <a> }, rest = { run = <b> }");
    assert_eq!(after_reload(&before, &machine("work = { run = <b> }, rest = { run = <a> }")), ["b b 1"]);
}

#[test]
fn methods_can_come_and_go_whether_or_not_they_have_names() {
    let methods = |methods: &str| script(&format!("return task {{ methods = {{ {methods} }} }}"));
    for name in ["", "name = 'usual',"] {
        let running = format!("{{ {name} steps = {{ <a> }} }}");
        let unused = "{ applicable = function() end, steps = { <b> } }";
        assert_goes_on(&methods(&running), &methods(&format!("{unused}, {running}")));
        assert_goes_on(&methods(&format!("{unused}, {running}")), &methods(&running));
    }
}

#[test]
fn what_runs_alongside_can_come_go_and_move() {
    let shapes: [fn(&str) -> String; 2] = [
        |calls| machine(&format!("work = {{ alongside = {{ {calls} }} }}")),
        |calls| {
            script(&format!("return machine {{ start = 's', states = {{ s = {{}} }}, alongside = {{ {calls} }} }}"))
        },
    ];
    for shape in shapes {
        for carry_over in [after_reload, after_opening_save] {
            assert_eq!(carry_over(&shape("<a>, <b>"), &shape("<c>, <b>, <a>")), ["c c 1", "b b 6", "a a 6"]);
            assert_eq!(carry_over(&shape("<a>, <b>"), &shape("<b>")), ["b b 6"]);
        }
    }
}

#[test]
fn a_definition_in_a_local_is_known_by_that_local() {
    let chooser = "return behavior { run = function() return first end }";
    let before = script(&format!("local first = <a>\n{chooser}"));
    assert_goes_on(&before, &script(&format!("local unused = <b>\nlocal first = <a>\n{chooser}")));
}

#[test]
fn a_definition_inside_another_inline_one_is_followed() {
    let inner = |states: &str| task(&format!("machine {{ start = 'work', states = {{ {states} }} }}"));
    assert_goes_on(&inner("work = { run = <a> }"), &inner("rest = { run = <a> }, work = { run = <a> }"));
}

#[test]
fn a_name_follows_a_definition_that_is_rewritten_and_moved() {
    let before = task("behavior { name = 'tally', enter = function(self) self.n = 7 end }, <b>");
    let after = task("<c>, <b>, behavior { name = 'tally', update = function(self) print(self.n) end }, <d>");
    assert_eq!(started(&before).1.doing(0), "main:method 1/main#tally");
    assert_eq!(after_reload(&before, &after), ["7"]);
    let renamed = task("behavior { name = 'other', update = function(self) print(self.n) end }, <b>");
    assert_eq!(after_reload(&before, &renamed), ["nil"]);
}

#[test]
fn a_name_must_be_plain_and_used_once() {
    let complaints = |steps: &str| Pack::solo(&task(steps), "").complaints(0);
    assert!(complaints("behavior { name = '2' }").contains("`name` must start with a letter"));
    assert!(complaints("behavior { name = 'x' }, behavior { name = 'x' }").contains("two definitions of this script"));
}

#[test]
fn params_go_by_the_order_of_the_file_as_it_is_now() {
    let tuned = "behavior { params = { pace = 1 }, update = function(self) print(self.pace) end }";
    let pack = Pack::solo(&machine(&format!("work = {{ run = {tuned} }}")), "[params.\"main#1\"]\npace = 2");
    let mut sim = pack.sim();
    assert_eq!(sim.run(1), ["2"]);
    pack.write(MAIN, &machine(&format!("rest = {{ run = <b> }}, work = {{ run = {tuned} }}")));
    pack.edit("test.toml", "main#1\"]\npace = 2", "main#2\"]\npace = 3");
    sim.reload().unwrap();
    assert_eq!(sim.run(1), ["3"]);
    assert_eq!(pack.prints(1), ["3"]);
}

#[test]
fn a_save_made_after_an_edit_opens_with_the_names_of_its_run() {
    let (pack, mut sim) = started(&task("<a>"));
    pack.write(MAIN, &task("<b>, <a>"));
    sim.reload().unwrap();
    let mut opened = Sim::load(&pack.project(), &sim.save()).unwrap();
    assert_eq!(opened.hash(), sim.hash());
    assert_eq!(opened.run(1), ["a a 6"]);
}

#[test]
fn learned_utilities_are_written_under_the_names_of_a_fresh_run() {
    let brief = "behavior { update = function() return 'done' end }";
    let chooser = format!("return repertoire {{ utility = function() return 1 end, behaviors = {{ {brief} }} }}");
    let (pack, mut sim) = started(&chooser);
    sim.run(40);
    assert!(sim.learned().contains("\"main#1\""));
    pack.write(MAIN, &script(&format!("local unused = <b>\n{chooser}")));
    sim.reload().unwrap();
    assert!(sim.learned().contains("\"main#2\"") && !sim.learned().contains("\"main#1\""));
}
