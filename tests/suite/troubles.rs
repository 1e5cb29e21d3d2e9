//! `run` warns of agents that are getting nowhere, and not of those that are.

use crate::pack::{Pack, on_enter, on_update};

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

#[test]
fn two_that_shove_to_and_fro_are_warned_of_with_what_is_in_their_way() {
    // Steering takes no turns, so the stronger pushes the other back, and then the other has waited longer.
    let corridor = "[walls.north]\nrect = [0, 0, 20, 4.7]\n[walls.south]\nrect = [0, 5.3, 20, 5]\n";
    let other = "[groups.other]\nat = [[8, 5]]\nrun = 'main'\n";
    let main = "return behavior { enter = function(_, agent)
        local way = agent.group == 'hero' and 1 or -1
        agent:steer(vec(way, 0))
    end }";
    let (_, _, err) = Pack::solo(main, &format!("{other}{corridor}")).zaroff("run . --set duration=120");
    assert!(err.contains("is stuck at") && err.contains("is in its way") && err.contains("main.lua:3"), "{err}");
}

#[test]
fn a_stuck_standard_activity_is_blamed_on_the_line_that_called_it() {
    let main = "return machine { start = 'rest', states = {
        rest = { transitions = { { after = 1, to = 'walk' } } },
        walk = {
          run = { 'attract', target = { 15, 5 }, patience = 600 } } } }";
    let warning = warnings(main, "[walls.w]\nrect = [7, 0, 1, 20]");
    assert!(warning.contains("wall w is in its way") && warning.contains("main.lua:4"), "{warning}");
    let direct = "[groups.g]\nat = [[5, 5]]\nrun = 'attract'\nargs = { target = [15, 5], patience = 600 }\n";
    let (_, _, err) = Pack::new(&format!("{direct}[walls.w]\nrect = [7, 0, 1, 20]")).zaroff("run .");
    assert!(err.contains("test.toml:3"), "{err}");
}

#[test]
fn pacing_and_waiting_in_a_moving_queue_are_not_warned_of() {
    let pacing = on_update("agent:attract(vec(world.time % 3 < 1.5 and 6.5 or 5, 5))");
    let steering = on_update("agent:steer(vec(world.time % 4 < 2 and 1 or -1, 0))");
    assert_eq!(warnings(&pacing, "") + &warnings(&steering, ""), "");
    let queue = "duration = 300\n[world]\nsize = [40, 20]\n[walls.a]\nrect = [14, 0, 1, 9.7]\n[walls.b]\nrect = [14, 10.3, 1, 9.7]
        [places.hall]\nrect = [0, 0, 14, 20]\n[places.out]\nrect = [20, 0, 20, 20]
        [groups.g]\ncount = 150\nspawn = 'hall'\nrun = 'go_to'\nargs.target = 'out'";
    assert_eq!(Pack::new(queue).zaroff("run .").2, "");
}

#[test]
fn a_warning_about_a_walk_that_failed_says_why() {
    let wall = |gap: f32| format!("[walls.a]\nrect = [10, 0, 1, 5]\n[walls.b]\nrect = [10, {}, 1, 15]\n", 5.0 + gap);
    let door = "[doors.vault]\nline = [[10.5, 5], [10.5, 6]]\n";
    let cases = [
        ("go_to", wall(0.4), "because walls, or gaps narrower than 0.5 m, shut the target off"),
        ("go_to", "[walls.rock]\ncircle = [15, 5, 2]".into(), "because the target is inside a wall"),
        ("go_to", wall(1.0) + door + "locked = true", "because door vault is locked"),
        ("follow_path", wall(1.0) + door, "because door vault is closed"),
        ("go_to", wall(1.0) + "[groups.statue]\nat = [[10.5, 5.5]]\nspeed = 0", "because statue #2 stands in the way"),
        ("attract", wall(0.0), "because wall"),
        ("go_to", "speed = 0".into(), "because it cannot move"),
    ];
    for (activity, more, reason) in cases {
        let walker = format!("[groups.walker]\nat = [[5, 4]]\nrun = '{activity}'\nargs.target = [15, 5]\n{more}");
        let (_, _, err) = Pack::new(&walker).zaroff("run .");
        assert!(err.contains(reason), "{activity}, {more}: {err}");
    }
}
