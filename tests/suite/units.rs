//! Agents move alike at any unit of length, tick rate and distance from the origin.

use crate::pack::{Drive, GAITS, Pack, on_enter};
use crate::trips::{Trips, walker};

/// Thirty against thirty, through an opening of 1.2 m. Every length and speed is multiplied by `scale`.
fn crossing(gait: &str, scale: f32, tick_rate: u32, has_door: bool) -> Trips {
    let scaled = |numbers: &[f32]| format!("{:?}", numbers.iter().map(|number| number * scale).collect::<Vec<_>>());
    let mut scenario = format!("duration = 200\ntick_rate = {tick_rate}\n[world]\nsize = {}\n", scaled(&[30.0, 12.0]));
    for (name, y) in [("north", 0.0), ("south", 6.6)] {
        scenario += &format!("[walls.{name}]\nrect = {}\n", scaled(&[14.9, y, 0.2, 5.4]));
    }
    if has_door {
        scenario += &format!("[doors.d]\nline = [{}, {}]\n", scaled(&[15.0, 5.4]), scaled(&[15.0, 6.6]));
    }
    for (from, x, to) in [("west", 1.0, "east"), ("east", 20.0, "west")] {
        scenario += &format!(
            "[places.{from}]\nrect = {}\n[groups.from_{from}]\ncount = 30\nspawn = '{from}'\ngait = '{gait}'\n\
             radius = {}\nspeed = {}\nrun = 'trip'\nargs.target = '{to}'\n",
            scaled(&[x, 1.0, 9.0, 10.0]),
            0.25 * scale,
            1.4 * scale,
        );
    }
    Trips::of(&scenario)
}

#[test]
fn two_crowds_cross_in_about_the_same_time_at_any_scale_and_tick_rate() {
    let mean_seconds = |scale: f32, tick_rate: u32| {
        let cases = GAITS.into_iter().flat_map(|gait| [false, true].map(|has_door| (gait, has_door)));
        let seconds = cases.map(|(gait, has_door)| {
            let trips = crossing(gait, scale, tick_rate, has_door);
            trips.assert_all_arrive_within(90.0, &format!("{gait}, {scale}, {tick_rate}, door {has_door}"));
            trips.sim.time()
        });
        seconds.sum::<f64>() / 4.0
    };
    let usual = mean_seconds(1.0, 20);
    for (scale, tick_rate) in [(0.1, 20), (20.0, 20), (1.0, 2), (1.0, 240)] {
        let seconds = mean_seconds(scale, tick_rate);
        assert!((seconds / usual - 1.0).abs() < 0.25, "{scale}, {tick_rate}: {seconds} s against {usual}");
    }
}

#[test]
fn a_slow_walker_covers_the_same_ground_far_from_the_origin() {
    for gait in GAITS {
        for (tick_rate, speed) in [(20, 1.4), (60, 0.1), (240, 0.1), (1000, 0.4)] {
            let scenario = format!(
                "tick_rate = {tick_rate}\n[world]\nsize = [16000, 16000]\n\
                 [groups.g]\nat = [[10, 10], [15000, 15000]]\nspeed = {speed}\ngait = '{gait}'\nheading_deg = 0\nrun = 'east'"
            );
            let mut sim = Pack::new(&scenario).script("east", &on_enter("agent:steer(vec(1, 0))")).sim();
            sim.run(10 * tick_rate);
            let near = sim.at(0).x - 10.0;
            let far = sim.at(1).x - 15000.0;
            assert!(near > 9.5 * speed && (near - far).abs() < 0.002, "{gait}, {tick_rate}: {near} and {far}");
        }
    }
}

#[test]
fn two_take_turns_at_a_corridor_far_from_the_origin() {
    for gait in GAITS {
        let seconds = [20.0, 15000.0].map(|at: f32| {
            let wall = |name: &str, y: f32| format!("[walls.{name}]\nrect = [{at}, {y}, 8, 9]\n");
            let level =
                "[world]\nsize = [16000, 16000]\n".to_string() + &wall("north", at - 9.3) + &wall("south", at + 0.3);
            let sentry = format!("[groups.sentry]\nat = [[{}, {at}]]\nspeed = 0\n", at - 2.0);
            let eastward = walker("eastward", [at - 5.0, at], [at + 13.0, at], gait);
            let westward = walker("westward", [at + 13.0, at], [at - 5.0, at], gait);
            let trips = Trips::of(&(level + &eastward + &westward + &sentry));
            trips.assert_all_arrive_within(30.0, gait);
            trips.sim.time()
        });
        assert!((seconds[0] - seconds[1]).abs() < 1.0, "{gait}: {seconds:?}");
    }
}
