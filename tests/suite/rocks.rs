//! A flock among a few walls flies as it does in the open, except where a wall hides or stops a bird.

use zaroff_engine::Vec2;

use crate::pack::{Drive, Pack, assert_repeatable, on_enter};

fn flock(drives: &str, more: &str) -> Pack {
    let scenario = format!(
        "tick_rate = 1\n[world]\nsize = [300, 300]\nwrap = true\n[places.roost]\nrect = [20, 20, 50, 50]
        [groups.birds]\ncount = 150\nspawn = 'roost'\nrun = 'main'\nsolid = false\nspeed = 1\nmin_speed = 1\nsight.range = 15\n{more}"
    );
    Pack::new(&scenario).script("main", &on_enter(drives))
}

const ROCKS: &str = "[walls.rock]\ncircle = [45, 45, 4]\n[walls.thin]\nline = [[30, 60], [60, 60]]\nthickness = 0.05";

#[test]
fn a_rock_that_no_bird_comes_near_changes_nothing() {
    let positions = |more: &str| {
        let mut sim = flock("agent:flock()", more).sim();
        sim.run(20);
        sim.poses().map(|pose| pose.position).collect::<Vec<_>>()
    };
    assert_eq!(positions("[walls.rock]\ncircle = [200, 200, 1]"), positions(""));
}

#[test]
fn no_bird_gets_into_a_rock_or_through_a_thin_wall_in_a_long_tick() {
    for drives in ["agent:flock()", "agent:flock() agent:avoid('walls', { range = 3 })"] {
        let mut sim = flock(drives, ROCKS).sim();
        for _ in 0..60 {
            let before: Vec<Vec2> = sim.poses().map(|pose| pose.position).collect();
            sim.run(1);
            for (was, pose) in before.into_iter().zip(sim.poses()) {
                let now = pose.position;
                assert!(now.distance(Vec2::splat(45.0)) > 3.9, "{now}");
                let is_by_wall = [was, now].iter().all(|it| (30.0..60.0).contains(&it.x) && (it.y - 60.0).abs() < 2.0);
                assert!(!is_by_wall || (was.y < 60.0) == (now.y < 60.0), "{was} to {now}");
            }
        }
    }
}

#[test]
fn it_is_alike_across_saves_and_threads_when_some_birds_steer_clear() {
    let drives = "agent:flock() if agent.id % 2 == 0 then agent:avoid('walls', { range = 3 }) end";
    assert_repeatable(&flock(drives, ROCKS), 12, 1);
}

#[test]
fn a_bird_that_only_flocks_flies_exactly_as_one_with_an_idle_second_drive() {
    let bounded = ["wrap = true", "wrap = false"];
    let sluggish = ["min_speed = 1", "acceleration = 0.2\nturn_rate_deg = 20"];
    for [from, to] in [["", ""], bounded, sluggish, ["tick_rate = 1", "tick_rate = 20"]] {
        for walls in ["", ROCKS] {
            let flight = |drives: &str| {
                let pack = flock(drives, walls);
                pack.edit("test.toml", from, to);
                let mut sim = pack.sim();
                sim.run(60);
                sim.poses().map(|pose| (pose.position, pose.velocity, pose.heading)).collect::<Vec<_>>()
            };
            let with_second = flight("agent:flock() agent:limit { speed = 100 }");
            assert_eq!(flight("agent:flock()"), with_second, "{to} {walls}");
        }
    }
}
