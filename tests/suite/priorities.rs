//! A drive with something to say silences those of lower priority.

use zaroff_engine::inspect::{DriveKindReport, History, Input};
use zaroff_engine::{Sim, Vec2};

use crate::pack::{Drive, GAITS, Pack, on_enter};
use crate::reports::root_activity;

const SHY: &str = "return drive { stress = function(self, distance) return math.max(0, 2 - distance) end }";

fn pack(body: &str, more: &str) -> Pack {
    Pack::solo(&on_enter(body), more).script("shy", SHY)
}

/// For each gait, a run in which the agent at (5, 5) has bound `body` for some ticks.
fn after(body: &str, more: &str, ticks: u64) -> [Sim; 2] {
    GAITS.map(|gait| {
        let mut sim = pack(body, &format!("gait = '{gait}'\n{more}")).sim();
        sim.run(ticks);
        sim
    })
}

/// For each of the hero's drives, the verb of the one that silences it, or "-".
fn silencers(sim: &Sim) -> Vec<String> {
    let drives = root_activity(sim, 0).drives;
    drives.iter().map(|drive| drive.silenced_by.as_ref().map_or("-", DriveKindReport::verb).into()).collect()
}

#[test]
fn priority_beats_any_weight_and_equal_priorities_blend() {
    for rivals in [
        "agent:attract(vec(1, 5), { weight = 50 }) agent:attract(vec(9, 5), { priority = 1 })",
        "agent:attract(vec(9, 5)) agent:attract(vec(1, 5), { weight = 50, priority = -0.5 })",
    ] {
        for sim in after(rivals, "", 150) {
            assert!(sim.at(0).distance(Vec2::new(9.0, 5.0)) < 0.05, "{}", sim.at(0));
        }
    }
    let blend = "agent:steer(vec(1, 0), { priority = 2 }) agent:steer(vec(0, 1), { priority = 2 })";
    let alone = after(&blend.replace("= 2", "= 0"), "", 40);
    for (sim, alone) in after(&format!("{blend} agent:steer(vec(-1, 0))"), "", 40).iter().zip(alone) {
        assert_eq!(sim.at(0), alone.at(0));
    }
}

#[test]
fn each_kind_of_drive_silences_only_while_it_has_something_to_say() {
    for drive in [
        "avoid('post', { priority = 1 })",
        "avoid_sight('post', { priority = 1 })",
        "flock { with = 'post', range = 3, priority = 1 }",
        "bind('shy', 'post', { priority = 1 })",
    ] {
        let body = format!("agent:steer(vec(0, 1)) agent:{drive}");
        let post = |x: f32| format!("[groups.post]\nat = [[{x}, 5]]\nsight.range = 3");
        for (sim, free) in after(&body, &post(11.0), 20).iter().zip(after(
            &body.replace("priority = 1", "priority = 0"),
            &post(11.0),
            20,
        )) {
            assert_eq!(silencers(sim), ["-", "-"], "{drive}");
            assert_eq!(sim.at(0), free.at(0), "{drive}");
        }
        let alone = after(&format!("agent:{drive}"), &post(6.2), 4);
        for (sim, alone) in after(&body, &post(6.2), 4).iter().zip(alone) {
            assert_ne!(silencers(sim)[0], "-", "{drive}");
            assert_eq!(sim.at(0), alone.at(0), "{drive}");
        }
    }
}

#[test]
fn a_drive_with_no_weight_or_no_target_silences_nothing() {
    let body = "agent:steer(vec(0, 1)) agent:steer(vec(1, 0), { priority = 2, weight = 0 })
        agent:attract(world:agents('post')[1], { priority = 1 })";
    let mut sim = pack(body, "[groups.post]\nat = [[15, 5]]").sim();
    sim.run(5);
    assert_eq!(silencers(&sim), ["attract", "-", "-"]);
    assert_eq!(sim.at(0).y, 5.0);
    let post = sim.poses().last().unwrap().id;
    sim.apply(&Input::Remove { agent: post }).unwrap();
    sim.run(20);
    assert!(sim.at(0).y > 5.5, "{}", sim.at(0));
}

#[test]
fn a_walker_gets_round_what_it_keeps_away_from_with_priority() {
    for drive in [
        "avoid('post', { range = 1.5, priority = 1 })",
        "avoid('post', { range = 4, priority = 1 })",
        "bind('shy', 'post', { priority = 1 })",
    ] {
        for gait in GAITS {
            let more = format!("gait = '{gait}'\n[groups.post]\nat = [[10.5, 9]]");
            let mut sim = pack(&format!("agent:attract(vec(17, 17), {{ weight = 5 }}) agent:{drive}"), &more).sim();
            for _ in 0..900 {
                sim.run(1);
                assert!(sim.at(0).distance(sim.at(1)) > 1.2, "{drive}, {gait}");
            }
            assert!(sim.at(0).distance(Vec2::new(17.0, 17.0)) < 0.1, "{drive}, {gait}: {}", sim.at(0));
        }
    }
}

#[test]
fn limits_watches_and_faces_are_not_silenced_by_movers() {
    let body = "agent:limit { speed = 0.4 } agent:watch('own_group') agent:face(math.pi / 2)
        agent:steer(vec(1, 0), { priority = 1 })";
    for sim in after(body, "", 100) {
        assert_eq!(silencers(&sim), ["-"; 4]);
        assert!((sim.at(0).x - 7.0).abs() < 0.3, "{}", sim.at(0));
        assert!((sim.poses().next().unwrap().heading - 1.57).abs() < 0.02);
    }
}

#[test]
fn a_face_silences_only_other_faces() {
    for sim in after("agent:face(1, { priority = 1 }) agent:face(-1) agent:steer(vec(1, 0))", "", 40) {
        assert_eq!(silencers(&sim), ["-", "face", "-"]);
        assert!((sim.poses().next().unwrap().heading - 1.0).abs() < 0.02);
        assert!(sim.at(0).x > 6.0);
    }
}

#[test]
fn one_flock_drive_silences_another() {
    let mates = "[groups.near]\nat = [[9, 5]]\n[groups.far]\nat = [[5, 12]]";
    let near = "agent:flock { with = 'near', priority = 1 }";
    let both = after(&format!("agent:flock {{ with = 'far' }} {near}"), mates, 20);
    for (sim, alone) in both.iter().zip(after(near, mates, 20)) {
        assert!(sim.at(0).x > 5.2);
        assert_eq!(sim.at(0), alone.at(0));
    }
}

#[test]
fn an_agent_whose_goal_is_silenced_is_not_reported_as_stuck() {
    let mut sim = pack("agent:attract(vec(15, 5)) agent:steer(vec(0, 0), { priority = 1 })", "").sim();
    sim.run(300);
    assert_eq!(sim.at(0), Vec2::new(5.0, 5.0));
    assert_eq!(sim.troubles(), []);
}

#[test]
fn a_priority_is_saved_rewound_and_reloaded() {
    let pack = pack("agent:steer(vec(1, 0), { priority = 1 }) agent:steer(vec(0, 1))", "");
    let mut sim = pack.sim();
    let mut history = History::new(&mut sim, usize::MAX);
    for _ in 0..10 {
        history.step(&mut sim);
    }
    let mut loaded = Sim::load(&pack.project(), &sim.save()).unwrap();
    loaded.run(10);
    history.seek(&mut sim, 5);
    sim.run(15);
    assert_eq!(sim.hash(), loaded.hash());
    assert_eq!(silencers(&loaded), ["-", "steer"]);

    pack.edit("scripts/main.lua", "priority = 1", "priority = -1");
    sim.reload().unwrap();
    assert_eq!(silencers(&sim), ["steer", "-"]);
    assert_eq!(root_activity(&sim, 0).drives[0].priority, -1.0);
}

#[test]
fn a_param_called_priority_is_still_a_param() {
    let orbit = "return drive { params = { priority = 1 },
        stress = function(self, distance) return math.abs(distance - self.priority) end }";
    let mut sim = pack("agent:bind('orbit', vec(10, 5), { priority = 3 })", "").script("orbit", orbit).sim();
    sim.run(200);
    assert!((sim.at(0).x - 7.0).abs() < 0.2, "{}", sim.at(0));
    assert_eq!(root_activity(&sim, 0).drives[0].priority, 0.0);
}

#[test]
fn a_priority_must_be_a_number() {
    let complaints = pack("agent:steer(vec(1, 0), { priority = 'high' })", "").complaints(1);
    assert!(complaints.contains("`priority` must be a number, not a string"), "{complaints}");
}

#[test]
fn a_guard_waits_at_the_edge_of_what_keeps_him_from_his_post_and_then_returns() {
    for gait in GAITS {
        let body = "agent:attract(vec(5, 5)) agent:avoid('post', { range = 3, priority = 1 })";
        let mut sim = pack(body, &format!("gait = '{gait}'\n[groups.post]\nat = [[6, 5.3]]")).sim();
        sim.run(400);
        let waiting = sim.at(0);
        sim.run(100);
        assert!(sim.at(0).distance(waiting) < 0.05 && (3.0..3.8).contains(&waiting.distance(sim.at(1))), "{gait}");
        let post = sim.poses().last().unwrap().id;
        sim.apply(&Input::Remove { agent: post }).unwrap();
        sim.run(100);
        assert!(sim.at(0).distance(Vec2::splat(5.0)) < 0.1, "{gait}");
    }
}
