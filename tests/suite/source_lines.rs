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
