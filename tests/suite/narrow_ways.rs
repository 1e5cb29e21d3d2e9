//! Where two cannot pass, one gives way, and whoever has a way gets there.

use zaroff::{Sim, Vec2};

use crate::dice::Dice;
use crate::pack::{Drive, GAITS, Pack, on_update};
use crate::passages::{Passage, TRIP};
use crate::trips::{Trips, walker};

/// Two rooms, joined by a corridor that is 8 m long.
fn corridor(width: f32) -> String {
    let side = 5.0 - width / 2.0;
    let south = 5.0 + width / 2.0;
    format!(
        "[world]\nsize = [24, 10]\n[walls.north]\nrect = [8, 0, 8, {side}]\n[walls.south]\nrect = [8, {south}, 8, {side}]\n"
    )
}

#[test]
fn two_who_meet_in_a_corridor_of_any_width_both_arrive() {
    for gait in GAITS {
        for width in [0.5, 0.55, 0.8, 0.99, 1.0, 1.05, 1.3] {
            let eastward = walker("eastward", [3.0, 3.0], [21.0, 5.0], gait);
            let westward = walker("westward", [21.0, 7.0], [3.0, 5.0], gait);
            let trips = Trips::of(&(corridor(width) + &eastward + &westward));
            trips.assert_all_arrive_within(35.0, &format!("{gait}, {width} m"));
        }
    }
}

#[test]
fn of_two_who_start_inside_a_corridor_one_backs_out() {
    for gait in GAITS {
        let eastward = walker("eastward", [11.0, 5.0], [21.0, 5.0], gait);
        let westward = walker("westward", [13.0, 5.0], [3.0, 5.0], gait);
        Trips::of(&(corridor(0.6) + &eastward + &westward)).assert_all_arrive_within(25.0, gait);
    }
}

#[test]
fn one_steps_into_a_bay_rather_than_back_out_of_a_long_corridor() {
    let level = "[world]\nsize = [60, 3]\n[walls.north]\nrect = [0, 0, 60, 1]\n\
                 [walls.before]\nrect = [0, 1.7, 31, 1.3]\n[walls.after]\nrect = [31.8, 1.7, 28.2, 1.3]\n";
    for gait in GAITS {
        let eastward = walker("eastward", [5.0, 1.35], [55.0, 1.35], gait);
        let westward = walker("westward", [50.0, 1.35], [8.0, 1.35], gait);
        Trips::of(&format!("{level}{eastward}{westward}")).assert_all_arrive_within(55.0, gait);
    }
}

#[test]
fn the_one_in_a_dead_end_is_let_out() {
    let end = "[walls.end]\nrect = [15.5, 4, 0.5, 2]\n";
    for gait in GAITS {
        let inward = walker("inward", [9.0, 5.0], [15.0, 5.0], gait);
        let outward = walker("outward", [14.0, 5.0], [3.0, 2.0], gait);
        Trips::of(&(corridor(0.7) + end + &inward + &outward)).assert_all_arrive_within(40.0, gait);
    }
}

#[test]
fn an_idle_agent_leaves_a_corridor_to_let_a_walker_through() {
    for gait in GAITS {
        let idler = format!("[groups.idler]\nat = [[12, 5]]\ngait = '{gait}'\n");
        let level = corridor(0.7) + &walker("walker", [3.0, 5.0], [21.0, 2.0], gait) + &idler;
        Trips::of(&level).assert_all_arrive_within(25.0, gait);
    }
}

#[test]
fn an_idle_agent_comes_out_of_a_dead_end_that_a_walker_is_bound_for() {
    let end = "[walls.end]\nrect = [15.5, 4, 0.5, 2]\n[places.till]\nrect = [15.1, 4.65, 0.4, 0.7]\n";
    for gait in GAITS {
        let walker = format!("[groups.walker]\nat = [[3, 5]]\ngait = '{gait}'\nrun = 'trip'\nargs.target = 'till'\n");
        let idler = format!("[groups.idler]\nat = [[13, 5]]\ngait = '{gait}'\n");
        Trips::of(&(corridor(0.7) + end + &walker + &idler)).assert_all_arrive_within(40.0, gait);
    }
}

#[test]
fn a_walker_takes_another_way_than_a_corridor_that_others_have_jammed() {
    // Those who steer ask for no turn, and these four have nowhere to go.
    let jam = "[groups.pushers]\nat = [[11, 5], [11.6, 5], [12.4, 5], [13, 5]]\nrun = 'push'\n";
    let push = on_update("agent:steer(vec(agent.position.x < 12 and 1 or -1, 0))");
    for gait in GAITS {
        let level = corridor(0.6).replace("[8, 5.3, 8, 4.7]", "[8, 5.3, 8, 3.5]");
        let scenario = level + &walker("walker", [3.0, 5.0], [21.0, 5.0], gait) + jam;
        Trips::of_pack(&Pack::new(&scenario).script("trip", TRIP).script("push", &push))
            .assert_all_arrive_within(45.0, gait);
    }
}

#[test]
fn streams_that_cross_in_front_of_a_row_of_gates_clear() {
    for gait in GAITS {
        let pack = Pack::sample("gates");
        let (_, out, err) =
            pack.zaroff(&format!("run . --set groups.eastward.gait={gait} --set groups.westward.gait={gait}"));
        assert!(out.contains("finished") && out.contains("through = 300") && err.is_empty(), "{gait}: {out}{err}");
    }
}

#[test]
fn a_large_body_gets_through_a_stream_of_small_ones() {
    for gait in GAITS {
        let cart = walker("cart", [3.0, 5.0], [21.0, 5.0], gait) + "radius = 0.8\n";
        let mice = format!(
            "[places.east]\nrect = [17, 0, 7, 10]\n[places.west]\nrect = [0, 0, 4, 10]\n\
             [groups.mice]\ncount = 40\nspawn = 'east'\nradius = 0.15\ngait = '{gait}'\nrun = 'trip'\nargs.target = 'west'\n"
        );
        Trips::of(&(corridor(1.7) + &cart + &mice)).assert_all_arrive_within(70.0, gait);
    }
}

#[test]
fn two_who_take_turns_do_not_touch() {
    for gait in GAITS {
        let eastward = walker("eastward", [3.0, 5.0], [21.0, 5.0], gait);
        let westward = walker("westward", [21.0, 5.0], [3.0, 5.0], gait);
        let mut sim = Pack::new(&(corridor(0.8) + &eastward + &westward)).script("trip", TRIP).sim();
        for _ in 0..700 {
            sim.step();
            assert!(sim.at(0).distance(sim.at(1)) > 0.5, "{gait}, at {} s", sim.time());
        }
        assert!(sim.at(0).distance(Vec2::new(21.0, 5.0)) < 0.3 && sim.at(1).distance(Vec2::new(3.0, 5.0)) < 0.3);
    }
}

#[test]
fn a_run_that_is_saved_while_agents_give_way_goes_on_the_same() {
    let eastward = walker("eastward", [11.0, 5.0], [21.0, 5.0], "steps");
    let westward = walker("westward", [13.0, 5.0], [3.0, 5.0], "forces");
    let pack = Pack::new(&(corridor(0.6) + &eastward + &westward)).script("trip", TRIP);
    let mut sim = pack.sim();
    sim.run(30);
    assert!(sim.poses().any(|pose| sim.inspector().agent(pose.id).unwrap().delay.is_some()));
    let mut loaded = Sim::load(&pack.project(), &sim.save()).unwrap();
    assert_eq!(loaded.run(400), sim.run(400));
    assert_eq!(loaded.digest(), sim.digest());
}

/// `.ci/full` runs this with `ZAROFF_CASES=100`, which makes 2,000 draws.
#[test]
fn whoever_has_a_way_through_a_drawn_passage_arrives_and_nobody_fails_in_silence() {
    let mut with_a_way = 0;
    let mut failures = Vec::new();
    for (seed, mut dice) in Dice::cases(20) {
        let passage = Passage::draw(&mut dice);
        let trips = Trips::of(&passage.scenario);
        assert_eq!(trips.endings.len(), passage.has_way.len(), "seed {seed}: a walker neither arrived nor gave up");
        for ending in trips.endings.iter().filter(|ending| passage.has_way[ending.walker - 1]) {
            with_a_way += 1;
            let is_near = ending.position.distance(passage.targets[ending.walker - 1]) < 8.0 * ending.radius;
            if ending.words != "done arrived" || !is_near {
                failures.push(format!("seed {seed}, walker {}: {}", ending.walker, ending.words));
            }
        }
    }
    println!("{} of {with_a_way} walkers with a way arrived", with_a_way - failures.len());
    assert!(failures.len() * 1000 <= with_a_way, "{failures:#?}");
}
