//! `formation`, `interpose` and `dodge`.

use zaroff_engine::{Sim, Vec2};

use crate::building::lua;
use crate::pack::{Drive, GAITS, Pack, assert_repeatable, reporting};

/// A leader that walks east along y = 10, and four followers that are no faster.
fn march(shape: &str, gait: &str, more: &str) -> Pack {
    Pack::new(&format!(
        "[world]\nsize = [60, 20]\n[groups.leader]\nat = [[8, 10]]\ngait = '{gait}'\nrun = 'go_to'\nargs = {{ target = [50, 10] }}
        [groups.men]\nat = [[5, 8], [5, 12], [3, 7], [3, 13]]\ngait = '{gait}'\nrun = 'formation'\nargs = {{ leader = 'leader', shape = {shape}, spacing = 2 }}\n{more}"
    ))
}

/// The metres by which the worst follower is off its station.
fn worst_error(sim: &Sim, stations: &[[f32; 2]]) -> f32 {
    let errors = stations.iter().zip(1..).map(|(&station, index)| (sim.at(index) - sim.at(0)).distance(station.into()));
    errors.fold(0.0, f32::max)
}

const WEDGE: [[f32; 2]; 4] = [[-1.41, -1.41], [-1.41, 1.41], [-2.83, -2.83], [-2.83, 2.83]];

#[test]
fn every_shape_is_held_on_the_march_and_at_rest() {
    for gait in GAITS {
        for (shape, stations) in [
            ("'wedge'", WEDGE),
            ("'line'", [[0.0, -2.0], [0.0, 2.0], [0.0, -4.0], [0.0, 4.0]]),
            ("'column'", [[-2.0, 0.0], [-4.0, 0.0], [-6.0, 0.0], [-8.0, 0.0]]),
            ("'circle'", [[-2.0, 0.0], [0.0, -2.0], [2.0, 0.0], [0.0, 2.0]]),
            ("[[1, -3], [-1, 1]]", [[1.0, -3.0], [-1.0, 1.0], [-3.0, 1.0], [-5.0, 1.0]]),
        ] {
            let mut sim = march(shape, gait, "").sim();
            sim.run(400);
            for _ in 0..10 {
                sim.run(15);
                assert!(worst_error(&sim, &stations) < 0.8, "{shape} {gait} {}", worst_error(&sim, &stations));
            }
            sim.run(450);
            assert!(
                sim.at(0).x > 49.5 && worst_error(&sim, &stations) < 0.6,
                "{shape} {gait} {}",
                worst_error(&sim, &stations)
            );
            assert!(sim.troubles().is_empty());
        }
    }
}

#[test]
fn the_leader_waits_for_a_straggler_but_not_for_one_who_cannot_come() {
    let pack = march("'wedge'", "forces", "speed = { min = 0.5, max = 1.4 }");
    let mut sim = pack.sim();
    for _ in 0..200 {
        sim.run(10);
        assert!(worst_error(&sim, &WEDGE) < 4.0);
    }
    assert!(sim.at(0).x > 49.5);
    assert_repeatable(&pack, 200, 11);
    let mut sim = march("'wedge'", "forces", "[walls.pen]\nline = [[2, 6], [4, 6], [4, 7.6], [2, 7.6], [2, 6]]").sim();
    sim.run(1200);
    assert!(sim.at(0).x > 49.5);
}

#[test]
fn it_closes_ranks_after_a_loss_and_fails_without_its_leader() {
    let mut sim = march("'wedge'", "forces", "").sim();
    sim.run(100);
    lua(&mut sim, "world:remove(world:agents()[2])");
    sim.run(300);
    assert!(worst_error(&sim, &WEDGE[..3]) < 0.8);
    lua(&mut sim, "world:remove(world:agents()[1])");
    sim.stumble(3);
    assert!(sim.problems()[0].message.contains("the leader is gone"));
}

#[test]
fn it_files_through_a_door_and_forms_up_again() {
    let door = "[walls.a]\nline = [[22, 0], [22, 9.5]]\n[walls.b]\nline = [[22, 10.5], [22, 20]]\n[doors.d]\nline = [[22, 9.5], [22, 10.5]]";
    for gait in GAITS {
        for (shape, stations) in [("'wedge'", WEDGE), ("'line'", [[0.0, -2.0], [0.0, 2.0], [0.0, -4.0], [0.0, 4.0]])] {
            let mut sim = march(shape, gait, door).sim();
            sim.run(1300);
            assert!(sim.at(0).x > 49.5 && worst_error(&sim, &stations) < 0.6, "{shape} {gait}");
            assert!(sim.troubles().is_empty(), "{shape} {gait} {}", sim.troubles()[0]);
        }
    }
}

#[test]
fn it_follows_its_leader_up_a_ladder() {
    let roof =
        "[floors.roof]\n[links.ladder]\nfrom = [20, 10]\nto = [21, 10]\nto_floor = 'roof'\nseconds = 2\ncapacity = 1";
    let pack = march("'wedge'", "forces", roof);
    pack.edit("test.toml", "target = [50, 10]", "target = { position = [50, 10], floor = 'roof' }");
    let mut sim = pack.sim();
    sim.run(1500);
    assert!(sim.at(0).x > 49.5 && worst_error(&sim, &WEDGE) < 0.6);
    assert_eq!(lua(&mut sim, "world:agents()[5].floor"), "\"roof\"");
}

#[test]
fn interpose_stands_between_two_as_they_move() {
    let others = "[groups.ward]\nat = [[10, 10]]\n[groups.threat]\nat = [[16, 10]]\nspeed = 0.6\nrun = 'go_to'\nargs = { target = [10, 18] }";
    let mut sim = Pack::solo(&reporting("{ 'interpose', target = 'ward', from = 'threat' }"), others).sim();
    sim.run(420);
    assert!(sim.at(0).distance(Vec2::new(10.0, 14.0)) < 0.4);
    lua(&mut sim, "world:remove('threat')");
    assert_eq!(sim.run(3), ["failed the target is gone"]);
}

#[test]
fn dodge_flees_from_where_the_pursuer_will_be() {
    // The pursuer is due west and heading north-east, so straight away would be due east.
    let pursuer = "[groups.wolf]\nat = [[0.5, 5]]\nrun = 'attract'\nargs = { target = [5, 0.5] }\nheading_deg = -45\nmin_speed = 1.4";
    let mut sim = Pack::solo(&reporting("{ 'dodge', target = 'wolf', distance = 9 }"), pursuer).sim();
    sim.run(12);
    let way = sim.at(0) - Vec2::splat(5.0);
    assert!(way.x > 0.0 && way.y > 0.35 * way.x, "{way}");
    assert_eq!(sim.stumble(200), ["done safe"]);
}
