//! `run` warns of agents that are getting nowhere, and not of those that are.

use crate::pack::{Pack, on_enter};

fn warnings(main: &str, more: &str) -> String {
    let (status, _, err) = Pack::solo(main, more).zaroff("run .");
    assert_eq!(status, 0);
    err
}

#[test]
fn stuck_dithering_and_endlessly_failing_agents_are_warned_of_once_with_their_line() {
    let wall = "[walls.w]\nrect = [7, 0, 1, 20]";
    let flipping = |more: &str| {
        let state = |to: &str, test: &str| {
            format!(
                "{{ transitions = {{ {{ when = function() return world.tick % 4 {test} 2 end, to = '{to}', {more} }} }} }}"
            )
        };
        format!("return machine {{ start = 'a', states = {{\na = {},\nb = {} }} }}", state("b", "<"), state("a", ">="))
    };
    let trying = "return machine { start = 'walk', states = {\nwalk = { run = { 'go_to', target = { 15, 5 } }, transitions = { { on = 'failed', after = 1, to = 'walk' } } } } }";
    let planning = "return task { retries = 1000, methods = { { steps = {\n{ 'go_to', target = { 15, 5 } } } } } }";
    let all = [
        warnings(&on_enter("agent:attract(vec(15, 5))"), wall),
        warnings(&flipping(""), ""),
        warnings(trying, wall),
        warnings(planning, wall),
    ];
    insta::assert_snapshot!(all.concat().replace('\\', "/"));
    assert_eq!(
        warnings(&flipping("after = 0.1"), "")
            + &warnings(&on_enter("agent:attract(vec(15, 5))"), "")
            + &warnings(trying, ""),
        ""
    );
}
