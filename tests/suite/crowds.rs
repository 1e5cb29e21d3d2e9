//! Solid bodies get past each other, barely overlap while they do, and never cross a wall. `.ci/crowd_checks.py` has
//! the crowds that take too long for here.

use zaroff::{Project, Sim, Vec2};

use crate::pack::{Drive, GAITS, Pack, on_update, reporting};

/// A group that starts in one place and goes to another.
struct Crossing {
    count: u32,
    from: &'static str,
    to: &'static str,
}

/// Two rooms joined by a gap.
fn all_get_through(gap: f32, groups: &[Crossing], ticks: u64) {
    for gait in GAITS {
        let mut scenario = format!(
            "[world]\nsize = [21, 10]\n[walls.a]\nrect = [10, 0, 1, 4]\n[walls.b]\nrect = [10, {}, 1, 6]\n[places.west]\nrect = [0, 0, 7, 10]\n[places.east]\nrect = [14, 0, 7, 10]\n",
            4.0 + gap
        );
        for Crossing { count, from, to } in groups {
            scenario += &format!(
                "[groups.from_{from}]\ncount = {count}\nspawn = \"{from}\"\ngait = \"{gait}\"\nrun = \"main\"\nargs.to = \"{to}\"\n"
            );
        }
        let mut sim = Pack::new(&scenario).script("main", &reporting("{ 'go_to', target = self.to }")).sim();
        let mut endings = Vec::new();
        for _ in 0..ticks / 10 {
            endings.extend(sim.run(10));
            let positions: Vec<_> = sim.poses().map(|pose| pose.position).collect();
            assert!(positions.iter().enumerate().all(|(i, a)| positions[..i].iter().all(|b| a.distance(*b) > 0.488)));
        }
        assert_eq!(endings, vec!["done arrived"; sim.poses().count()], "{gait}");
    }
}

#[test]
fn a_crowd_does_not_arch_over_a_gap_exactly_two_bodies_wide() {
    all_get_through(1.0, &[Crossing { count: 60, from: "west", to: "east" }], 1600);
}

#[test]
fn two_crowds_cross_in_one_gap() {
    all_get_through(
        1.4,
        &[Crossing { count: 25, from: "west", to: "east" }, Crossing { count: 25, from: "east", to: "west" }],
        2000,
    );
}

#[test]
fn two_agents_take_turns_at_a_gap_too_narrow_for_both() {
    all_get_through(
        0.7,
        &[Crossing { count: 2, from: "west", to: "east" }, Crossing { count: 2, from: "east", to: "west" }],
        800,
    );
}

fn evacuation(scenario: &str, gait: &str) -> Project {
    zaroff::project(&format!("evacuation/{scenario}")).unwrap().set(format!("groups.people.gait={gait}"))
}

#[test]
fn one_walker_takes_the_same_time_down_a_corridor_at_any_angle() {
    for (gait, degrees) in GAITS
        .into_iter()
        .flat_map(|gait| [0.0f32, 17.0, 45.0, 90.0, 133.0, 180.0, 301.0].map(|degrees| (gait, degrees)))
    {
        let at =
            |x: f32, y: f32| (Vec2::from_angle(degrees.to_radians()).rotate(Vec2::new(x - 20.0, y)) + 30.0).to_array();
        let side = |y: f32| format!("{{ line = {:?} }}", [at(-1.0, y), at(43.0, y)]);
        let end = [at(40.0, -1.0), at(40.5, -1.0), at(40.5, 1.0), at(40.0, 1.0)];
        let project = evacuation("corridor", gait).set("world.size=[60, 60]").set(format!(
            "walls={{ a = {}, b = {} }}",
            side(-1.1),
            side(1.1)
        ));
        let project =
            project.set(format!("places.end.polygon={end:?}")).set(format!("groups.people.at=[{:?}]", at(0.0, 0.0)));
        let mut sim = Sim::new(&project, 1).unwrap();
        sim.run(700);
        let seconds = sim.metrics()["seconds"].as_f64().unwrap();
        assert!((26.0..=34.0).contains(&seconds) && (seconds - 30.3).abs() < 1.0, "{gait} at {degrees}: {seconds}");
    }
}

#[test]
fn twenty_round_a_corner_without_touching_a_wall() {
    for (gait, seed) in GAITS.into_iter().flat_map(|gait| (1..=10).map(move |seed| (gait, seed))) {
        let mut sim = Sim::new(&evacuation("corner", gait), seed).unwrap();
        while !sim.is_finished() {
            assert!(sim.run(1).is_empty() && sim.time() < 60.0);
            for at in sim.poses().map(|pose| pose.position) {
                let room = at.min(12.0 - at).min_element().min((at - 10.0).max(Vec2::ZERO).length());
                assert!(room > 0.251, "{gait}, seed {seed}: {at}");
            }
        }
    }
}

const ROOMS: &str = "[walls.a]\nrect = [10, 0, 0.2, 4.5]\n[walls.b]\nrect = [10, 5.5, 0.2, 15]";

#[test]
fn two_exactly_head_on_pass_in_the_open_and_at_a_door() {
    let door = format!("{ROOMS}\n[doors.d]\nline = [[10.1, 4.5], [10.1, 5.5]]");
    for (gait, level) in GAITS.into_iter().flat_map(|gait| ["", ROOMS, &door].map(|level| (gait, level))) {
        let other = format!(
            "[groups.other]\nat = [15.2, 5]\nheading_deg = 180\ngait = '{gait}'\nrun = 'main'\nargs.to = [3, 5]"
        );
        let pack = Pack::solo(
            &reporting("{ 'go_to', target = self.to }"),
            &format!("gait = '{gait}'\nargs.to = [17.2, 5]\n{other}\n{level}"),
        );
        assert_eq!(pack.prints(400), ["done arrived"; 2], "{gait} {level}");
    }
}

#[test]
fn a_queue_gets_through_a_gap_barely_wider_than_a_body() {
    all_get_through(0.53, &[Crossing { count: 6, from: "west", to: "east" }], 1600);
}

#[test]
fn an_agent_pushed_off_its_route_recovers_and_an_unreachable_goal_fails_with_a_reason() {
    for gait in GAITS {
        let pocket = "[walls.pocket]\nline = [[3, 12], [8, 12], [8, 17], [3, 17]]";
        let pack =
            Pack::solo(&reporting("{ 'go_to', target = vec(15, 15) }"), &format!("gait = '{gait}'\n{ROOMS}\n{pocket}"));
        let mut sim = pack.sim();
        sim.run(40);
        let agent = sim.poses().next().unwrap().id;
        sim.place(agent, Vec2::new(7.0, 14.0), 0.0).unwrap();
        sim.step();
        sim.release(agent);
        assert_eq!(sim.run(800), ["done arrived"]);
        pack.edit("test.toml", "5.5, 0.2, 15", "4.9, 0.2, 16");
        assert_eq!(pack.prints(10), ["failed no path"]);
    }
}

#[test]
fn nobody_crosses_a_thin_wall_at_speed_or_is_pushed_through_one_by_a_crowd_or_a_door() {
    for gait in GAITS {
        let level = "[walls.thin]\nrect = [10, 0, 0.05, 20]\n[doors.d]\nline = [[9.9, 4], [7.9, 4]]\nswing_seconds = 0.05\n[places.west]\nrect = [0, 0, 9, 20]";
        let crowd = format!("[groups.crowd]\ncount = 150\nspawn = 'west'\nrun = 'main'\nspeed = 20\ngait = '{gait}'");
        let main = on_update(
            "agent:attract(vec(15, 5), { weight = 100 }) if agent.id == 1 then world:door('d').open = world.tick % 40 < 20 end",
        );
        let mut sim = Pack::solo(&main, &format!("speed = 20\ngait = '{gait}'\n{crowd}\n{level}")).sim();
        for _ in 0..300 {
            sim.run(1);
            assert!(sim.poses().all(|pose| pose.position.x < 9.751));
        }
    }
}

#[test]
fn two_streams_take_turns_at_a_long_gate_too_narrow_to_pass_in() {
    for (gait, (seed, width)) in GAITS.into_iter().flat_map(|gait| (1..).zip([0.6, 0.7, 0.8]).map(move |it| (gait, it)))
    {
        let walls = format!("{{ a = {{ rect = [14, 0, 2, 4.6] }}, b = {{ rect = [14, {}, 2, 5] }} }}", 4.6 + width);
        let project = evacuation("gap", gait).set(format!("groups.opposing.gait={gait}")).set(format!("walls={walls}"));
        let mut sim = Sim::new(&project, seed).unwrap();
        while !sim.is_finished() && sim.time() < 200.0 {
            sim.step();
        }
        assert_eq!(sim.metrics()["inside"], 0.0, "{gait}, {width} m");
    }
}
