//! Getting to a target: among others who are bound for it too, at speed, and when it is gone.

use crate::pack::{Drive, GAITS, Pack, on_enter, reporting};
use crate::passages::TRIP;
use crate::trips::{Trips, walker};

const CAMP: &str = "duration = 120\n[world]\nsize = [40, 30]\n[places.camp]\nrect = [1, 10, 8, 10]\n";
const WAYS_OF_GOING: [&str; 3] = ["'go_to'", "'follow_path'", "'attract'"];

fn squad(count: u32, gait: &str, run: &str) -> String {
    format!("{CAMP}[groups.squad]\ncount = {count}\nspawn = 'camp'\ngait = '{gait}'\nrun = '{run}'\n")
}

#[test]
fn all_who_are_bound_for_one_point_finish_and_come_to_rest() {
    for gait in GAITS {
        for call in WAYS_OF_GOING {
            for (count, point) in [(10, "[39.5, 29.5]"), (40, "[39.5, 29.5]"), (40, "[30, 15]"), (20, "[39.7, 15]")] {
                let case = format!("{count} to {point} by {call} with {gait}");
                let mut trips = Trips::by(call, &(squad(count, gait, "trip") + "args.target = " + point));
                trips.assert_all_arrive_within(50.0, &case);
                trips.sim.run(120);
                assert!(trips.sim.poses().all(|pose| pose.velocity.length() < 0.01), "{case}");
            }
        }
    }
}

#[test]
fn a_crowd_under_one_attract_comes_to_rest_around_its_point() {
    for gait in GAITS {
        let mut sim =
            Pack::new(&squad(30, gait, "gather")).script("gather", &on_enter("agent:attract(vec(30, 15))")).sim();
        sim.run(900);
        for _ in 0..200 {
            sim.run(1);
            assert!(sim.poses().all(|pose| pose.velocity.length() < 0.05), "{gait}, at {} s", sim.time());
        }
        assert!(sim.poses().all(|pose| pose.position.distance([30.0, 15.0].into()) < 3.5), "{gait}");
        assert!(sim.troubles().is_empty(), "{}", sim.troubles()[0]);
    }
}

#[test]
fn a_body_that_cannot_stop_swings_out_and_comes_back_to_a_target_beside_it() {
    for gait in GAITS {
        for call in WAYS_OF_GOING {
            for more in ["min_speed = 3", "min_speed = 6", "min_speed = 3\nacceleration = 4"] {
                for target in [[50.0, 51.0], [50.5, 49.5], [49.0, 50.0], [50.0, 53.0]] {
                    let flier = walker("flier", [50.0, 50.0], target, gait);
                    let scenario = format!("[world]\nsize = [100, 100]\n{flier}heading_deg = 0\nspeed = 6\n{more}");
                    let case = format!("{call} to {target:?} with {gait}, {more}");
                    Trips::by(call, &scenario).assert_all_arrive_within(20.0, &case);
                }
            }
        }
    }
}

#[test]
fn a_fast_runner_takes_its_corners_at_any_tick_rate() {
    let level =
        "[world]\nsize = [60, 40]\n[walls.first]\nrect = [15, 0, 1, 30]\n[walls.second]\nrect = [30, 10, 1, 30]\n";
    for gait in GAITS {
        for call in ["'go_to'", "'follow_path'"] {
            for (tick_rate, speed) in [(20, 20.0), (2, 3.0), (2, 20.0), (240, 20.0)] {
                let runner = walker("runner", [3.0, 3.0], [45.0, 30.0], gait);
                let trips = Trips::by(call, &format!("tick_rate = {tick_rate}\n{level}{runner}speed = {speed}"));
                trips.assert_all_arrive_within(3.5 + 85.0 / speed, &format!("{call}, {gait}, {tick_rate}, {speed}"));
            }
        }
    }
}

#[test]
fn acceleration_bounds_every_change_of_velocity_and_the_agent_still_stops_on_its_target() {
    for gait in GAITS {
        let cart = walker("cart", [2.0, 2.0], [18.0, 2.0], gait) + "speed = 4\nacceleration = 1\n";
        let mut sim = Pack::new(&cart).script("trip", TRIP).sim();
        let mut velocity = sim.poses().next().unwrap().velocity;
        let mut printed = Vec::new();
        for _ in 0..300 {
            printed.extend(sim.run(1));
            let before = std::mem::replace(&mut velocity, sim.poses().next().unwrap().velocity);
            assert!(before.distance(velocity) <= 0.0501, "{gait}");
        }
        assert_eq!(printed, ["1 done arrived"]);
        assert!(sim.at(0).distance([18.0, 2.0].into()) < 0.3, "{gait}: {}", sim.at(0));
    }
}

#[test]
fn every_way_of_going_fails_alike_when_its_target_is_gone() {
    let hidden = "[walls.w]\nrect = [10, 0, 1, 20]\n";
    for call in ["'go_to'", "'follow_path'", "'attract'", "'chase'"] {
        for (seconds, level) in [(0.0, ""), (0.2, ""), (2.0, ""), (0.0, hidden)] {
            let rules = format!(
                "local function remove() if world.time >= {seconds} and world:agents('prey')[1] then
                   world:remove(world:agents('prey')[1]) end end
                 return rules {{ start = function() world:agents()[1].public.prey = world:agents('prey')[1] remove() end,
                   update = remove }}"
            );
            let trip = TRIP
                .replace("\"go_to\"", call)
                .replace("(self)", "(_, agent)")
                .replace("self.target", "agent.public.prey");
            let groups =
                "[groups.hunter]\nat = [[5, 5]]\nheading_deg = 180\nrun = 'trip'\n[groups.prey]\nat = [[14, 5]]\n";
            let pack =
                Pack::new(&format!("rules = 'game'\n{groups}{level}")).script("trip", &trip).script("game", &rules);
            let case = format!("{call} after {seconds} s {level}");
            Trips::of_pack(&pack).assert_all_end_within("failed the target is gone", seconds + 1.0, &case);
        }
    }
}

#[test]
fn a_walker_that_swerves_into_a_corner_for_a_bystander_gets_round_in_the_end() {
    let pack = Pack::new(
        "[world]\nsize = [32, 32]\n[walls.east]\nrect = [21, 18, 7, 3]\n[walls.west]\nrect = [15, 18, 4, 1]
        [groups.walker]\nat = [[21.05, 17.71]]\nheading_deg = 51\ngait = 'steps'\nrun = 'main'
        [groups.bystanders]\ngait = 'steps'\nat = [[20.156626, 17.64202], [20.64023, 19.163528]]",
    )
    .script("main", &reporting("{ 'go_to', target = vec(20.5437, 18.5163) }"));
    assert_eq!(pack.prints(600), ["done arrived"]);
}
