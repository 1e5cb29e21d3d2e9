//! `sight.partial`: a body is seen when its middle or either edge shows.

use zaroff_engine::Sim;
use zaroff_engine::inspect::{NotSeen, SightReport};

use crate::pack::{Drive, Pack, on_enter, on_update};

/// From the hero at (5, 5), this hides the middle of a body at (10, 5), and not the edge of it that has the lower y.
const CRATE: &str = "[walls.crate]\nrect = [8, 4.9, 1, 2]";
const THIEF: &str = "[groups.thief]\nat = [[10, 5]]\nradius = 0.5";
/// The middle of this body is 50° to the side of the hero, and an edge is within 45°.
const THIEF_ASIDE: &str = "[groups.thief]\nat = [[7, 7.4]]\nradius = 0.5";

const ASKS_EVERY_SENSOR: &str = "local thief = world:agents('thief')[1]
    print(agent:sees(thief) ~= nil, agent:sees('thief') ~= nil, agent:nearest() ~= nil, #agent:visible() == 1,
      agent:crowd() == 1, agent:last_seen(thief) ~= nil)";

/// Whether the hero sees the thief, on which every sensor and the inspector must agree.
fn sees_thief(sight: &str, more: &str) -> bool {
    let mut sim = Pack::solo(&on_enter(ASKS_EVERY_SENSOR), &format!("sight = {{ {sight} }}\n{more}")).sim();
    let printed = sim.run(1);
    let is_seen = report(&sim).not_seen.is_empty();
    assert_eq!(printed, [vec![is_seen.to_string(); 6].join(" ")], "{sight}, {more}");
    is_seen
}

fn report(sim: &Sim) -> SightReport {
    sim.inspector().agent(sim.poses().next().unwrap().id).unwrap().sight.remove(0)
}

#[test]
fn an_edge_that_sticks_out_from_cover_is_seen() {
    for cover in [CRATE, "[walls.crate]\nrect = [8, 3.1, 1, 2]", "[doors.gate]\nline = [[8, 4.9], [8, 6]]"] {
        assert!(sees_thief("partial = true", &format!("{THIEF}\n{cover}")));
        assert!(!sees_thief("", &format!("{THIEF}\n{cover}")));
    }
    assert!(!sees_thief("partial = true", &format!("{THIEF}\n[walls.crate]\nrect = [8, 4, 1, 2]")));
    assert!(!sees_thief("partial = true", &format!("[groups.thief]\nat = [[10, 5]]\nradius = 0.1\n{CRATE}")));
}

#[test]
fn an_edge_that_reaches_into_the_field_of_view_is_seen() {
    assert!(sees_thief("partial = true, fov_deg = 90", THIEF_ASIDE));
    assert!(!sees_thief("fov_deg = 90", THIEF_ASIDE));
    assert!(!sees_thief("partial = true, fov_deg = 70", THIEF_ASIDE));
}

#[test]
fn the_range_is_measured_to_the_middle() {
    assert!(sees_thief("partial = true, range = 5.01", &format!("{THIEF}\n{CRATE}")));
    assert!(!sees_thief("partial = true, range = 4.99", &format!("{THIEF}\n{CRATE}")));
}

#[test]
fn a_body_that_is_pressed_into_a_door_is_not_seen_through_it() {
    let pack = Pack::solo("return behavior {}", "sight.partial = true\n[groups.thief]\nat = [[10, 5.5]]");
    let mut sim = pack.sim();
    pack.edit("test.toml", "[world]", "[doors.gate]\nline = [[2, 5.4], [14, 5.4]]\n[world]");
    sim.reload().unwrap();
    assert_eq!(report(&sim).not_seen, [NotSeen::BehindDoor]);
}

#[test]
fn the_setting_belongs_to_the_one_who_looks() {
    let asks = on_enter("print(agent:seen_by() ~= nil, agent:nearest() ~= nil)");
    let thief = "[groups.thief]\nat = [[10, 5]]";
    let near_crate = "[walls.crate]\nrect = [6, 4.9, 1, 2]";
    let prints = |more: &str| Pack::solo(&asks, &format!("radius = 0.5\n{thief}\n{more}\n{near_crate}")).prints(1);
    assert_eq!(prints("sight.partial = true"), ["true false"]);
    assert_eq!(prints(""), ["false false"]);
}

#[test]
fn a_watch_sees_an_edge_from_the_reload_that_turns_it_on() {
    let main = "return machine { start = 'calm', states = { alert = {},
        calm = { enter = function(self, agent) agent:watch('thief') end,
          transitions = { { on = '@seen', to = 'alert' } } } } }";
    let pack = Pack::solo(main, &format!("sight.partial = false\n{THIEF}\n{CRATE}"));
    let mut sim = pack.sim();
    sim.run(5);
    assert_eq!(sim.doing(0), "main:calm");
    pack.edit("test.toml", "false", "true");
    sim.reload().unwrap();
    sim.run(1);
    assert_eq!(sim.doing(0), "main:alert");
}

#[test]
fn a_sighting_of_an_edge_is_remembered() {
    let main =
        on_update("if world.tick == 3 then agent:limit { sight_range = 0 } print(agent:last_seen('thief') ~= nil) end")
            .replace("'thief'", "world:agents('thief')[1]");
    assert_eq!(Pack::solo(&main, &format!("sight.partial = true\n{THIEF}\n{CRATE}")).prints(3), ["true"]);
    assert_eq!(Pack::solo(&main, &format!("{THIEF}\n{CRATE}")).prints(3), ["false"]);
}

#[test]
fn a_flock_follows_a_mate_of_which_an_edge_shows() {
    let main = on_enter("agent:flock { with = 'thief' } agent:face(0)");
    for (sight, more) in [("fov_deg = 360", format!("{THIEF}\n{CRATE}")), ("fov_deg = 90", THIEF_ASIDE.into())] {
        let speed_after = |partial: bool, ticks: u64| {
            let mut sim = Pack::solo(&main, &format!("sight = {{ {sight}, partial = {partial} }}\n{more}")).sim();
            sim.run(ticks);
            sim.poses().next().unwrap().velocity.length()
        };
        assert_eq!(speed_after(false, 4), 0.0);
        assert!(speed_after(true, 4) > 3.5 * speed_after(true, 1) && speed_after(true, 1) > 0.0, "{sight}");
    }
}

#[test]
fn the_inspector_tells_of_an_edge_and_blames_no_wall_that_it_shows_past() {
    let report = |more: &str| report(&Pack::solo("return behavior {}", &format!("sight.partial = true\n{more}")).sim());
    assert!(report(&format!("{THIEF}\n{CRATE}")).only_edge_shows);
    assert!(!report(THIEF).only_edge_shows);
    assert_eq!(report(&format!("sight.range = 3\n{THIEF}\n{CRATE}")).not_seen, [NotSeen::OutOfRange { range: 3.0 }]);
}
