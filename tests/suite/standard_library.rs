//! The standard activities, in both gaits.

use std::f32::consts::{PI, TAU};

use zaroff_engine::{Sim, Vec2};

use crate::pack::{Drive, GAITS, Pack, on_enter, on_update, reporting};

const DOORWAY: &str = "[walls.a]\nline = [[10, 0], [10, 9]]\n[walls.b]\nline = [[10, 10], [10, 20]]\n[doors.d]\nline = [[10, 9], [10, 10]]\n";

fn each_gait(call: &str, more: &str) -> [Sim; 2] {
    GAITS.map(|gait| Pack::solo(&reporting(call), &format!("gait = \"{gait}\"\n{more}")).sim())
}

/// Checks how `call` ends, and returns where the agent then is in each gait.
fn ends(call: &str, more: &str, ending: &str) -> [Vec2; 2] {
    each_gait(call, more).map(|mut sim| {
        assert_eq!(sim.run(1200), [ending], "{call}, at {}", sim.at(0));
        sim.at(0)
    })
}

#[test]
fn paths_lead_out_of_a_trap_that_holds_plain_attraction() {
    let trap = "[walls.cup]\nline = [[3, 2], [8, 2], [8, 8], [3, 8]]";
    ends("{ 'attract', target = vec(15, 5) }", trap, "failed stuck");
    for activity in ["go_to", "follow_path"] {
        for at in ends(&format!("{{ '{activity}', target = vec(15, 5) }}"), trap, "done arrived") {
            assert!(at.distance(Vec2::new(15.0, 5.0)) < 0.4, "{at}");
        }
    }
}

#[test]
fn go_to_opens_a_door_that_stops_follow_path_and_fails_at_a_locked_one() {
    ends("{ 'go_to', target = vec(15, 5) }", DOORWAY, "done arrived");
    ends("{ 'follow_path', target = vec(15, 5) }", DOORWAY, "failed no path");
    ends("{ 'go_to', target = vec(15, 5) }", &format!("{DOORWAY}locked = true"), "failed no path");
    ends("{ 'open_door', target = 'd' }", &format!("{DOORWAY}locked = true"), "failed locked");
}

#[test]
fn go_to_gets_past_an_idler_behind_a_door_and_gives_up_on_one_that_cannot_move() {
    ends("{ 'go_to', target = vec(15, 5) }", &format!("{DOORWAY}[groups.idler]\nat = [[10.5, 9.5]]"), "done arrived");
    ends(
        "{ 'go_to', target = vec(15, 5) }",
        &format!("{DOORWAY}open = true\n[groups.statue]\nat = [[10, 9.5]]\nspeed = 0"),
        "failed no path",
    );
}

#[test]
fn go_to_reaches_a_corner_a_moving_agent_and_across_a_seam() {
    ends("{ 'go_to', target = vec(20, 20) }", "", "done arrived");
    ends(
        "{ 'go_to', target = 'other' }",
        "[walls.w]\nrect = [8, 0, 1, 15]\n[groups.other]\nat = [[12, 16]]\nspeed = 0.7\nrun = \"go_to\"\nargs.target = [12, 2]",
        "done arrived",
    );
    ends(
        "{ 'go_to', target = vec(12, 5) }",
        "[walls.w]\nrect = [8, 0, 1, 20]\n[world]\nsize = [20, 20]\nwrap = true",
        "done arrived",
    );
}

#[test]
fn a_door_swings_over_several_ticks_and_can_be_closed_again() {
    let watcher = on_update("local d = world:door('d') local now = d.open and 'open' or d.closed and 'closed' or 'moving'
        if now ~= self.was then print(now, self.was == 'moving' and self.elapsed - self.since > 0.4) self.was, self.since = now, self.elapsed end");
    let main = "return machine { start = 'a', states = { a = { run = { 'open_door', target = 'd' }, transitions = { { on = 'done', to = 'b' } } },
        b = { run = { 'close_door', target = 'd' }, transitions = { { on = 'done', to = 'done' } } } } }";
    for gait in GAITS {
        let mut sim =
            Pack::solo(main, &format!("gait = \"{gait}\"\n{DOORWAY}[groups.w]\nat = [[1, 1]]\nrun = \"watcher\""))
                .script("watcher", &watcher)
                .sim();
        assert_eq!(sim.run(400), ["closed false", "moving false", "open true", "moving false", "closed true"]);
        assert!(sim.doing(0) == "idle" && sim.at(0).x < 10.0);
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Turning {
    /// The whole change of heading, unwound.
    degrees: f32,
    /// How often the agent entered `turn`'s first step.
    cycles: usize,
}

/// How an agent turns in each gait.
fn turning(call: &str) -> [Turning; 2] {
    each_gait(call, "").map(|mut sim| {
        let mut total = 0.0;
        let mut heading = 0.0;
        let mut cycles = 0;
        let mut leading = false;
        for _ in 0..100 {
            sim.run(1);
            let now = sim.poses().next().unwrap().heading;
            total += (now - heading + PI).rem_euclid(TAU) - PI;
            let leads = sim.doing(0).ends_with("turn:lead");
            cycles += usize::from(leads && !leading);
            heading = now;
            leading = leads;
        }
        assert_eq!((sim.at(0), sim.doing(0).as_str()), (Vec2::new(5.0, 5.0), "idle"));
        Turning { degrees: total.to_degrees().round(), cycles }
    })
}

#[test]
fn turn_goes_the_short_way_or_the_way_it_is_told_in_quarter_turns() {
    assert_eq!(turning("{ 'turn', target = vec(4, 4) }"), [Turning { degrees: -135.0, cycles: 2 }; 2]);
    assert_eq!(
        turning("{ 'turn', target = vec(4, 4), direction = 'clockwise' }"),
        [Turning { degrees: 225.0, cycles: 3 }; 2]
    );
    assert_eq!(turning("{ 'turn', target = agent.heading + 1 }"), [Turning { degrees: 57.0, cycles: 1 }; 2]);
}

#[test]
fn an_unfinished_turn_skips_the_last_footstep() {
    let ticks = |finish: bool| {
        let [_, mut sim] = each_gait(&format!("{{ 'turn', target = vec(5, 9), finish = {finish} }}"), "");
        (1..100).find(|_| !sim.run(1).is_empty()).unwrap()
    };
    assert_eq!(ticks(true) - ticks(false), 4);
}

#[derive(Debug, PartialEq)]
struct Chase {
    /// The states that `chase` went through.
    states: Vec<String>,
    printed: Vec<String>,
}

/// Chases a runner that dodges behind a wall.
fn chase(extrapolate: u32, gait: &str, speed: f32) -> Chase {
    let more = format!(
        "gait = \"{gait}\"\nsight = {{ range = 5, fov_deg = 170 }}\n[walls.w]\nrect = [0, 6, 9, 14]
         [groups.runner]\nat = [[9.4, 5.5]]\nspeed = {speed}\nrun = \"attract\"\nargs.target = [9.4, 12.5]"
    );
    let mut sim =
        Pack::solo(&reporting(&format!("{{ 'chase', target = 'runner', extrapolate = {extrapolate} }}")), &more).sim();
    let mut states = Vec::new();
    let mut printed = Vec::new();
    for _ in 0..400 {
        printed.extend(sim.run(1));
        states.extend(sim.doing(0).split('/').find_map(|step| step.strip_prefix("chase:")).map(str::to_owned));
    }
    states.dedup();
    Chase { states, printed }
}

#[test]
fn chase_goes_to_the_last_sighting_and_then_on_the_way_its_target_went() {
    for gait in GAITS {
        assert_eq!(chase(0, gait, 3.0).printed, ["failed lost"]);
        assert_eq!(
            chase(3, gait, 3.0),
            Chase {
                states: ["run", "recall", "guess", "run"].map(String::from).into(),
                printed: vec!["done caught".into()]
            }
        );
    }
    ends("{ 'chase', target = 'far' }", "[groups.far]\nat = [[19, 19]]", "failed not in sight");
}

#[test]
fn chase_catches_a_fast_runner_that_is_only_a_little_slower() {
    let more = "speed = 6\n[groups.runner]\nat = [[9, 5]]\nspeed = 5\nrun = \"attract\"\nargs.target = [400, 5]\n[world]\nsize = [400, 10]";
    for at in ends("{ 'chase', target = 'runner' }", more, "done caught") {
        assert!(at.x < 60.0, "{at}");
    }
}

#[test]
fn avoid_outlasts_its_machine_and_wander_keeps_to_its_place() {
    for at in ends("'avoid'", "[walls.w]\nrect = [5.3, 0, 0.7, 20]", "done nil") {
        assert!(at.x < 4.7, "{at}");
    }
    for mut sim in each_gait("{ 'wander', place = 'pen' }", "[places.pen]\nrect = [3, 3, 6, 6]") {
        let mut positions = Vec::new();
        for _ in 0..60 {
            sim.run(20);
            positions.push(sim.at(0));
        }
        assert!(positions.iter().all(|at| at.min_element() > 2.5 && at.max_element() < 9.5));
        assert!(positions.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f32>() > 30.0);
    }
}

#[test]
fn a_removed_target_fails_the_walk() {
    let pack = Pack::new(
        "rules = \"game\"\n[groups.a]\nat = [[1, 1]]\nrun = \"main\"\n[groups.b]\nat = [[19, 19]]\nrun = \"idle\"",
    )
    .script("main", &reporting("{ 'go_to', target = 'b' }"))
    .script("idle", &on_enter(""))
    .script(
        "game",
        "return rules { update = function() if world.tick == 20 then world:remove(world:agents('b')[1]) end end }",
    );
    assert_eq!(pack.prints(30), ["failed the target is gone"]);
}
