//! Paths go round bodies that will not move, and the planner agrees with the body on what fits.

use zaroff::Vec2;

use crate::pack::{Drive, GAITS, Pack, on_enter};
use crate::passages::TRIP;
use crate::trips::{Trips, walker};

/// A wall across the level, with a corridor 1 m wide through it at y = 5.
const CORRIDOR: &str = "duration = 120\n[world]\nsize = [20, 14]\n[walls.north]\nrect = [8, 0, 4, 4.5]\n";
const WITH_A_WAY_ROUND: &str = "[walls.south]\nrect = [8, 5.5, 4, 5.5]\n";
const WITH_NO_OTHER_WAY: &str = "[walls.south]\nrect = [8, 5.5, 4, 8.5]\n";
const SENTRY: &str = "[groups.sentry]\nat = [[10, 5]]\nspeed = 0\n";

#[test]
fn a_walker_goes_round_bodies_however_they_come_to_stand_still() {
    for gait in GAITS {
        for standing in ["speed = 0", "run = 'holding'", "run = 'limited'"] {
            let cup = "[[14.2, 9.1], [15, 9.7], [15, 10.3], [14.2, 10.9], [14.7, 9.3], [14.7, 10.7]]";
            for bodies in ["[[15, 9.7], [15, 10.3]]", cup] {
                let level =
                    "[world]\nsize = [30, 20]\n".to_string() + &walker("walker", [5.0, 10.0], [25.0, 10.0], gait);
                let pack = Pack::new(&format!("{level}[groups.others]\nat = {bodies}\nradius = 0.24\n{standing}"))
                    .script("trip", TRIP)
                    .script("holding", &on_enter("agent:hold()"))
                    .script("limited", &on_enter("agent:limit { speed = 0 }"));
                let trips = Trips::of_pack(&pack);
                trips.assert_all_arrive_within(17.0, &format!("{gait}, {standing}, {bodies}"));
                assert_eq!(trips.sim.at(1), pack.sim().at(1));
            }
        }
    }
}

#[test]
fn a_waiter_goes_behind_the_chair_and_not_between_diner_and_table() {
    for gait in GAITS {
        let level = "[walls.table]\nrect = [11, 4, 3, 1]\n[groups.diner]\nat = [[11.7, 5.6]]\nspeed = 0\n";
        let waiter = walker("waiter", [7.0, 4.0], [13.2, 5.5], gait) + "speed = 2\n";
        Trips::of(&(waiter + level)).assert_all_arrive_within(6.0, gait);
    }
}

#[test]
fn a_plugged_corridor_sends_a_walker_the_other_way() {
    for gait in GAITS {
        let walker = walker("walker", [2.0, 5.0], [18.0, 5.0], gait);
        Trips::of(&[CORRIDOR, WITH_A_WAY_ROUND, &walker, SENTRY].concat()).assert_all_arrive_within(18.0, gait);
    }
}

#[test]
fn with_every_way_plugged_it_soon_says_that_there_is_no_path() {
    for gait in GAITS {
        let walker = walker("walker", [2.0, 5.0], [18.0, 5.0], gait);
        let scenario = [CORRIDOR, WITH_NO_OTHER_WAY, &walker, SENTRY].concat();
        for call in ["'go_to'", "'follow_path'"] {
            Trips::by(call, &scenario).assert_all_end_within("failed no path", 6.0, gait);
        }
    }
}

#[test]
fn a_walker_waits_for_a_body_that_holds_only_for_a_while() {
    let holding = "return machine { start = 'holding', states = { free = {},
        holding = { enter = function(_, agent) agent:hold() end, transitions = { { after = 12, to = 'free' } } } } }";
    let walker = walker("walker", [2.0, 5.0], [18.0, 5.0], "forces");
    let scenario = [CORRIDOR, WITH_NO_OTHER_WAY, &walker, "[groups.porter]\nat = [[10, 5]]\nrun = 'holding'"].concat();
    let pack = Pack::new(&scenario).script("trip", TRIP).script("holding", holding);
    Trips::of_pack(&pack).assert_all_arrive_within(28.0, "");
}

#[test]
fn path_to_names_the_body_that_plugs_every_way() {
    let asking =
        on_enter("local _, length, blocker = agent:path_to(vec(18, 5)) print(length, blocker and blocker.group)");
    let asker = "[groups.asker]\nat = [[2, 5]]\nrun = 'main'\n";
    let pack = Pack::new(&[CORRIDOR, WITH_NO_OTHER_WAY, asker, SENTRY].concat()).script("main", &asking);
    assert_eq!(pack.prints(1), ["16 sentry"]);
}

#[test]
fn with_nearest_it_goes_as_near_as_it_can() {
    for gait in GAITS {
        let walker = walker("walker", [2.0, 9.0], [18.0, 5.0], gait);
        let plugged = [CORRIDOR, WITH_NO_OTHER_WAY, &walker, SENTRY].concat();
        let walled_off = [CORRIDOR, "[walls.south]\nrect = [8, 4.5, 4, 9.5]\n", &walker].concat();
        for (scenario, x) in [(plugged, 9.5), (walled_off, 7.75)] {
            let trips = Trips::by("'go_to', nearest = true", &scenario);
            trips.assert_all_end_within("done nearest", 10.0, gait);
            assert!(trips.sim.at(0).distance(Vec2::new(x, 5.0)) < 0.55, "{gait}: {}", trips.sim.at(0));
        }
        let open = [CORRIDOR, WITH_NO_OTHER_WAY, &walker].concat();
        Trips::by("'go_to', nearest = true", &open).assert_all_arrive_within(16.0, gait);
    }
}

#[test]
fn a_body_passes_every_gap_that_its_path_leads_through() {
    let level = "[world]\nsize = [14, 11]\n[walls.north]\nrect = [6, 0, 2, 5]\n[walls.south]\nrect = [6, 6, 2, 2.5]\n";
    for gait in GAITS {
        for radius in [0.49, 0.499, 0.4999, 0.5, 0.5004, 0.501, 0.51] {
            let walker = walker("walker", [2.0, 2.0], [12.0, 2.0], gait);
            let trips = Trips::of(&format!("{level}{walker}radius = {radius}"));
            trips.assert_all_arrive_within(if radius <= 0.5 { 12.0 } else { 17.0 }, &format!("{gait}, {radius}"));
        }
    }
}

#[test]
fn a_gap_between_two_corners_is_open_at_any_angle_if_the_body_fits() {
    for gait in GAITS {
        for degrees in [10.0f32, 15.0, 45.0, 52.0, 75.0] {
            for (gap, ending) in [(0.502, "done arrived"), (0.49, "failed no path")] {
                let corner = Vec2::splat(10.0) + Vec2::from_angle(degrees.to_radians()) * gap;
                let Vec2 { x, y } = corner;
                let level = format!("[walls.a]\nrect = [0, 0, 10, 10]\n[walls.b]\nrect = [{x}, {y}, 10, 10]\n");
                let trips = Trips::of(&(walker("walker", [5.0, 15.0], [15.0, 5.0], gait) + &level));
                trips.assert_all_end_within(ending, 13.0, &format!("{gait}, {degrees}°, {gap} m"));
            }
        }
    }
}

#[test]
fn a_path_goes_round_bodies_on_the_seam_of_a_world_that_wraps() {
    for gait in GAITS {
        let level = "[world]\nsize = [20, 20]\nwrap = true\n";
        let sentries = "[groups.sentries]\nat = [[0.1, 9.7], [19.9, 10.3]]\nspeed = 0\n";
        let walker = walker("walker", [16.0, 10.0], [4.0, 10.0], gait);
        Trips::of(&[level, &walker, sentries].concat()).assert_all_arrive_within(7.5, gait);
    }
}

#[test]
fn a_path_goes_round_a_body_that_a_game_has_placed() {
    let walker = walker("walker", [2.0, 5.0], [18.0, 5.0], "steps");
    let scenario = [CORRIDOR, WITH_A_WAY_ROUND, &walker, "[groups.player]\nat = [[2, 2]]"].concat();
    let mut sim = Pack::new(&scenario).script("trip", TRIP).sim();
    sim.run(20);
    let player = sim.poses().last().unwrap().id;
    sim.place(player, Vec2::new(10.0, 5.0), 0.0).unwrap();
    assert_eq!(sim.run(400), ["1 done arrived"]);
}

#[test]
fn both_gaits_pass_between_a_wall_and_a_standing_body() {
    for gait in GAITS {
        for gap in [0.505, 0.55, 0.7] {
            let level = format!(
                "[walls.top]\nrect = [0, 0, 20, {}]\n[walls.bottom]\nrect = [0, {}, 20, 5]\n\
                 [groups.sitter]\nat = [[10, 5.8]]\nspeed = 0\n",
                5.55 - gap,
                6.05 + gap
            );
            let walker = walker("walker", [2.0, 5.8], [18.0, 5.8], gait);
            Trips::of(&(walker + &level)).assert_all_arrive_within(14.0, &format!("{gait}, {gap}"));
        }
    }
}

#[test]
fn a_drive_of_higher_priority_moves_an_agent_that_holds() {
    let main = on_enter("agent:hold() agent:avoid(vec(4.5, 5), { range = 2, priority = 1 }) agent:attract(vec(5, 15))");
    let mut sim = Pack::solo(&main, "").sim();
    sim.run(300);
    let rested = sim.at(0);
    assert!(rested.x > 6.0 && (rested.y - 5.0).abs() < 0.1, "{rested}");
    sim.run(20);
    assert_eq!(sim.at(0), rested);
}
