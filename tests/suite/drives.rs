//! Every drive works in both gaits, and no body passes through a wall.

use zaroff_engine::{Figure, Sim, Vec2, View};

use crate::pack::{Drive, GAITS, Pack, on_enter, on_update};

/// For each gait, a run in which the agent at (5, 5) has bound `body` for some ticks.
fn after(body: &str, more: &str, ticks: u64) -> [Sim; 2] {
    let orbit = "return drive { params = { metres = 2 }, stress = function(self, distance) return math.abs(distance - self.metres) end }";
    GAITS.map(|gait| {
        let mut sim = Pack::solo(&on_enter(body), &format!("gait = \"{gait}\"\n{more}")).script("orbit", orbit).sim();
        sim.run(ticks);
        sim
    })
}

#[test]
fn attraction_stops_on_its_goal() {
    for sim in after("agent:attract(vec(12, 9))", "", 200) {
        assert!(sim.at(0).distance(Vec2::new(12.0, 9.0)) < 0.05, "{}", sim.at(0));
    }
}

#[test]
fn the_heavier_attraction_wins() {
    for sim in after("agent:attract(vec(1, 5)) agent:attract(vec(12, 5), { weight = 3 })", "", 300) {
        assert!(sim.at(0).x > 11.5, "{}", sim.at(0));
    }
}

#[test]
fn steering_is_a_share_of_top_speed_and_a_limit_caps_it() {
    for (body, metres) in [
        ("agent:steer(vec(1, 0))", 7.0),
        ("agent:steer(vec(0.5, 0))", 3.5),
        ("agent:steer(vec(9, 0)) agent:limit { speed = 0.4 }", 2.0),
    ] {
        for sim in after(body, "", 100) {
            assert!((sim.at(0).x - 5.0 - metres).abs() < 0.3, "{body}: {}", sim.at(0));
        }
    }
}

#[test]
fn avoidance_senses_only_its_sector() {
    for sim in after("agent:avoid('post', { range = 3 })", "[groups.post]\nat = [[4, 5]]", 200) {
        assert!(sim.at(0).distance(sim.at(1)) > 3.0, "{}", sim.at(0));
    }
    for sim in after("agent:avoid('post', { range = 3, fov = 2 })", "[groups.post]\nat = [[4, 5]]", 40) {
        assert_eq!(sim.at(0), Vec2::new(5.0, 5.0));
    }
    for sim in after("agent:avoid('walls', { range = 2 })", "[walls.w]\nrect = [3, 0, 1.5, 20]", 200) {
        assert!(sim.at(0).x > 6.3, "{}", sim.at(0));
    }
}

#[test]
fn avoiding_sight_leads_out_of_the_cone() {
    for sim in
        after("agent:avoid_sight('guard')", "[groups.guard]\nat = [[2, 4.5]]\nsight = { range = 8, fov_deg = 30 }", 200)
    {
        let offset = sim.at(0) - sim.at(1);
        assert!(offset.length() > 8.0 || (offset.y / offset.x).abs() > 0.268, "{offset}");
    }
}

#[test]
fn a_designers_own_stress_function_is_followed_downhill() {
    for (options, metres) in [("nil", 2.0), ("{ metres = 6 }", 6.0)] {
        for sim in after(&format!("agent:bind('orbit', vec(9, 5), {options})"), "", 200) {
            assert!((sim.at(0).distance(Vec2::new(9.0, 5.0)) - metres).abs() < 0.2, "{}", sim.at(0));
        }
    }
}

#[test]
fn a_flock_lines_up() {
    for gait in GAITS {
        let scenario = format!(
            "[world]\nsize = [14, 14]\nwrap = true\n[groups.g]\ncount = 40\nrun = \"main\"\nmin_speed = 0.7\ngait = \"{gait}\""
        );
        let mut sim = Pack::new(&scenario).script("main", &on_enter("agent:flock { range = 4, cohesion = 0.1 }")).sim();
        sim.run(600);
        let order = sim.poses().map(|pose| pose.velocity.normalize_or_zero()).sum::<Vec2>().length() / 40.0;
        assert!(order > 0.85, "{gait}: {order}");
    }
}

#[test]
fn a_drive_lasts_as_long_as_whatever_bound_it() {
    let machine = |bind: &str| {
        format!(
            "return machine {{ start = 'a', states = {{ a = {{ enter = function(self, agent) {bind} end, transitions = {{ {{ after = 1, to = 'b' }} }} }}, b = {{}} }} }}"
        )
    };
    let stopped = "return behavior { enter = function(self, agent) self.d = agent:steer(vec(1, 0)) end, update = function(self) if self.elapsed >= 1 then self.d:stop() end end }";
    let cases = [
        (on_update("if self.elapsed < 1 then agent:steer(vec(1, 0)) end"), 1.4),
        (machine("agent:steer(vec(1, 0))"), 1.4),
        (stopped.to_owned(), 1.4),
        (machine("agent:steer(vec(1, 0), { lasting = true })"), 6.8),
    ];
    for (main, metres) in cases {
        let mut sim = Pack::solo(&main, "").sim();
        sim.run(100);
        assert!((sim.at(0).x - 5.0 - metres).abs() < 0.1, "{main}: {}", sim.at(0));
    }
}

#[test]
fn feet_alternate_and_the_body_glides_between_them() {
    let mut sim = Pack::solo(&on_enter("agent:steer(vec(1, 0))"), "gait = \"steps\"").sim();
    sim.run(20);
    for _ in 0..100 {
        let before = sim.at(0);
        sim.step();
        assert!((sim.at(0).x - before.x - 0.07).abs() < 0.001);
    }
    let middle = |figure: &Figure| match figure {
        Figure::Convex { points, color } if color[3] < 255 => Some(points.iter().sum::<Vec2>() / points.len() as f32),
        _ => None,
    };
    let prints: Vec<Vec2> = sim.figures(&View::default()).iter().filter_map(middle).collect();
    assert_eq!(prints.len(), 12);
    for pair in prints.windows(2) {
        assert!(
            (pair[0].y - 5.0) * (pair[1].y - 5.0) < 0.0 && (0.5..0.7).contains(&(pair[0].x - pair[1].x)),
            "{pair:?}"
        );
    }
}

#[test]
fn no_speed_or_crowd_carries_a_body_through_a_thin_wall_or_a_closed_door() {
    let charge = on_update("agent:steer(vec(1, 0):rotate(math.sin(world.tick / 3 + agent.id) * 1.4))");
    for gait in GAITS {
        for speed in [1.4, 20.0, 1000.0] {
            let scenario = format!(
                "[walls.a]\nline = [[10, 0], [10, 9]]\nthickness = 0.01\n[doors.d]\nline = [[10, 9], [10, 11]]\n[walls.b]\nline = [[10, 11], [10, 20]]\nthickness = 0.05
                 [walls.spike]\npolygon = [[4, 8], [9, 10], [4, 8.2]]\n[places.p]\nrect = [1, 1, 8, 18]\n[groups.g]\ncount = 40\nspawn = \"p\"\nrun = \"main\"\ngait = \"{gait}\"\nspeed = {speed}"
            );
            let mut sim = Pack::new(&scenario).script("main", &charge).sim();
            for _ in 0..200 {
                sim.run(1);
                let inside = |at: Vec2| at.cmpge(Vec2::splat(0.245)).all() && at.cmple(Vec2::new(9.755, 19.755)).all();
                assert!(sim.poses().all(|pose| inside(pose.position)), "{gait} at {speed}, tick {}", sim.tick());
            }
            assert!(sim.poses().any(|pose| pose.position.x > 9.0));
        }
    }
}

#[test]
fn a_group_settles_on_a_ring_of_equal_stress() {
    let ring = "return drive { stress = function(_, distance) return math.abs(distance - 1.5) end }";
    for gait in GAITS {
        let pack = Pack::new(&format!("[groups.g]\ncount = 8\nrun = \"main\"\ngait = \"{gait}\""));
        let mut sim = pack.script("main", &on_enter("agent:bind('ring', vec(10, 10))")).script("ring", ring).sim();
        sim.run(600);
        assert!(
            sim.poses()
                .all(|pose| pose.velocity.length() < 0.1
                    && (pose.position.distance(Vec2::splat(10.0)) - 1.5).abs() < 0.7),
            "{gait}"
        );
    }
}
