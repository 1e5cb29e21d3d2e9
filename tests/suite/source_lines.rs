//! A mistake is traced to its own line, whatever else in the script has the same words.

use crate::pack::Pack;

/// Checks that the first complaint is about the line that is marked `-- here`.
fn assert_blamed(main: &str) {
    let line = 1 + main.lines().position(|line| line.ends_with("-- here")).unwrap();
    let complaints = Pack::solo(main, "").complaints(3);
    let location = complaints.lines().find(|line| line.starts_with("  -->"));
    assert_eq!(location, Some(&*format!("  --> scripts/main.lua:{line}")), "{complaints}");
}

#[test]
fn a_field_is_not_taken_for_an_earlier_one_of_its_name() {
    assert_blamed(
        "return machine { start = 'a', states = {
          a = { update = function() end },
          b = { transitions = { { to = 'a', after = 1 },
            { to = 'a', after = -1 } } }, -- here
        } }",
    );
    assert_blamed(
        "return task { methods = {
          { steps = { { 'wait', seconds = 1 } } },
          { steps = { { 'wait', seconds = 1 },
            { 'wait', second = 1 } } }, -- here
        } }",
    );
}

#[test]
fn locals_and_functions_are_followed_to_their_tables() {
    assert_blamed(
        "local LOST = { on = '@lost',
          to = 'serch' } -- here
        return machine { start = 'search', states = { search = { transitions = { LOST } } } }",
    );
    assert_blamed(
        "local states = {}
        states.idle = {
          updat = function() end } -- here
        return machine { start = 'idle', states = states }",
    );
    assert_blamed(
        "local function state()
          return { run = 'wandre' } -- here
        end
        return machine { start = 'idle', states = { idle = state() } }",
    );
}

#[test]
fn a_table_that_code_builds_is_blamed_where_it_is_used() {
    assert_blamed(
        "local states = {}
        for _, name in { 'a', 'b' } do states[name] = { run = 'wandre' } end
        return machine { start = 'a',
          states = states } -- here",
    );
}

#[test]
fn a_bad_result_is_traced_to_the_functions_own_return() {
    assert_blamed(
        "return behavior { run = function()
          local function helper() return 1 end
          print('nothing to return yet')
          return helper() -- here
        end }",
    );
}

#[test]
fn an_error_in_a_step_is_blamed_on_that_step_and_not_on_another_that_calls_the_same_activity() {
    for mistake in ["{ 'go_to', target = vec(6, 5), within = 'near' }", "function() return { 'go_to' } end"] {
        let main = format!(
            "return task {{ methods = {{
              {{ applicable = function() return false end, steps = {{ {{ 'go_to', target = vec(1, 1) }} }} }},
              {{ steps = {{
                {{ 'go_to', target = vec(5, 5) }},
                {mistake},
              }} }} }} }}"
        );
        let mut sim = Pack::solo(&main, "").sim();
        for _ in 0..40 {
            sim.step();
        }
        assert_eq!(sim.errors()[0].line, 5, "{}", sim.errors()[0]);
    }
}

#[test]
fn a_missing_comma_between_steps_is_suggested() {
    let main = "return task { methods = { { steps = {\n behavior {}\n { 'wander' } } } } }";
    let complaints = Pack::solo(main, "").complaints(0);
    assert!(complaints.contains("missing comma"), "{complaints}");
}

#[test]
fn a_misspelt_group_in_a_spawn_or_a_join_that_has_not_run_is_found() {
    let main = "return behavior { on = { never = function(_, agent)\n agent:join('heor')\n world:spawn('hreo') end } }";
    let complaints = Pack::solo(main, "").complaints(0);
    assert_eq!(complaints.matches("did you mean `hero`?").count(), 2, "{complaints}");
}
