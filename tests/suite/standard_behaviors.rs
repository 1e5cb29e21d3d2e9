//! The standard behaviors for repertoires, from Tables 2 and 3 of the 2005 paper.

use zaroff_engine::{Entry, Sim, Vec2};

use crate::pack::{Drive, GAITS, Pack};

const ALL: &str =
    "return repertoire { behaviors = { 'evade.*', 'hide.*', 'wait.*', 'pursue.*', 'search.*', 'follow', 'attack' } }";

/// An agent at (20, 20) that runs `call` for as long as it lasts, in a field of 60 by 40.
fn field(call: &str, more: &str) -> Sim {
    let scenario =
        format!("[world]\nsize = [60, 40]\n[groups.hero]\nat = [[20, 20]]\nrun = 'main'\ncolor = 'green'\n{more}");
    let main = format!(
        "return machine {{ start = 's', states = {{ s = {{ run = {call}, transitions = {{ {{ on = 'failed', to = 'done' }} }} }} }} }}"
    );
    Pack::new(&scenario).script("main", if call.is_empty() { ALL } else { &main }).sim()
}

fn trail(sim: &mut Sim, ticks: usize) -> Vec<Vec2> {
    (0..ticks).map(|_| (sim.run(1), sim.at(0)).1).collect()
}

const WOLF: &str = "[groups.wolf]\nat = [[17, 20]]\nprey = ['hero']\n";

#[test]
fn each_applies_when_the_paper_says() {
    let applicable = |more: &str| {
        let mut sim = field("", more);
        sim.run(1);
        let choices = crate::reports::root_activity(&sim, 0).repertoire().unwrap().choices.clone();
        assert_eq!(choices.len(), 14);
        choices
            .into_iter()
            .filter(|choice| choice.chance.is_some())
            .map(|choice| choice.behavior)
            .collect::<Vec<_>>()
            .join(" ")
    };
    let quiet = "wait.node wait.patrol search.least_visited search.random";
    let evading = "evade.circle evade.random evade.straight evade.zigzag";
    assert_eq!(applicable(""), quiet);
    assert_eq!(applicable("[groups.pal]\nat = [[22, 20]]"), format!("{quiet} follow"));
    assert_eq!(
        applicable("prey = ['hare']\n[groups.hare]\nat = [[22, 20]]"),
        "pursue.predictive pursue.straight attack"
    );
    assert_eq!(applicable(WOLF), evading);
    assert_eq!(applicable(&format!("{WOLF}[walls.w]\ncircle = [24, 20, 1]")), format!("{evading} hide.near"));
    assert_eq!(
        applicable(&format!("{WOLF}[walls.w]\ncircle = [24, 20, 1]\ncolor = 'green'")),
        format!("{evading} hide.near hide.same_color")
    );
}

#[test]
fn the_four_evasions_take_their_own_shapes() {
    for gait in GAITS {
        let run = |name: &str| {
            trail(
                &mut field(&format!("'evade.{name}'"), &format!("gait = '{gait}'\nsight = {{ range = 30 }}\n{WOLF}")),
                200,
            )
        };
        let swerves = |trail: &[Vec2]| {
            let sideways: Vec<f32> =
                trail.windows(2).map(|pair| pair[1].y - pair[0].y).filter(|step| step.abs() > 0.01).collect();
            sideways.windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count()
        };
        let [straight, zigzag, circle, random] = ["straight", "zigzag", "circle", "random"].map(run);
        assert!(straight[199].x > 32.0 && (straight[199].y - 20.0).abs() < 1.0, "{gait}");
        assert!(zigzag[199].x > 27.0 && swerves(&zigzag) >= 8, "{gait}");
        assert!(circle[199].x < 17.0 && circle[199].distance(Vec2::new(17.0, 20.0)) > 4.0, "{gait}: {}", circle[199]);
        assert!(random[199].x < straight[199].x - 3.0 && swerves(&random) >= 3, "{gait}");
    }
}

#[test]
fn evasion_slides_along_a_wall_rather_than_pressing_into_it() {
    let mut sim = field("'evade.straight'", &format!("{WOLF}[walls.w]\nrect = [22, 5, 1, 30]"));
    assert!((trail(&mut sim, 120)[119].y - 20.0).abs() > 5.0);
}

#[test]
fn hiding_ends_out_of_sight_behind_the_right_obstacle() {
    let walls = "[walls.near]\ncircle = [22, 22, 1]\n[walls.green]\ncircle = [25, 16, 1]\ncolor = 'green'";
    for (name, wall) in [("near", Vec2::new(22.0, 22.0)), ("same_color", Vec2::new(25.0, 16.0))] {
        let end = trail(&mut field(&format!("'hide.{name}'"), &format!("{WOLF}{walls}")), 200)[199];
        let wolf = Vec2::new(17.0, 20.0);
        let sight = end - Vec2::new(17.0, 20.0);
        assert!(
            end.distance(wall) < 2.0
                && sight.normalize().perp_dot(wall - wolf).abs() < 1.0
                && sight.length() > wolf.distance(wall),
            "{name}: {end}"
        );
    }
}

#[test]
fn waiting_stays_at_a_node_and_patrolling_goes_between_two() {
    let roadmap = "[roadmap]\nnodes = [[22, 20], [27, 20]]";
    assert!(
        trail(&mut field("'wait.node'", roadmap), 120)[60..].iter().all(|at| at.distance(Vec2::new(22.0, 20.0)) < 0.8)
    );
    let patrol = trail(&mut field("'wait.patrol'", roadmap), 600);
    assert!(patrol.windows(2).filter(|pair| (pair[0].x < 24.5) != (pair[1].x < 24.5)).count() >= 6);
}

#[test]
fn prediction_catches_a_crossing_prey_sooner() {
    let ticks_to_catch = |name: &str| {
        let hare = "prey = ['hare']\nsight = { range = 30 }\n[groups.hare]\nat = [[26, 14]]\nheading_deg = 90\nspeed = 1.1\nrun = 'attract'\nargs = { target = [26, 39] }";
        let mut sim = field(&format!("'pursue.{name}'"), hare);
        (1..500)
            .find(|_| {
                (
                    sim.step(),
                    sim.take_log().iter().any(|entry| matches!(entry, Entry::Event { name, .. } if name == "caught")),
                )
                    .1
            })
            .unwrap()
    };
    assert!(ticks_to_catch("predictive") + 10 < ticks_to_catch("straight"));
}

#[test]
fn least_visited_search_covers_far_more_than_a_random_walk() {
    let covered = |name: &str| {
        let trail = trail(&mut field(&format!("'search.{name}'"), "roadmap = 'explored'"), 6000);
        trail.iter().map(|at| ((at.x / 4.0) as u8, (at.y / 4.0) as u8)).collect::<std::collections::BTreeSet<_>>().len()
    };
    assert!(covered("least_visited") * 2 > covered("random") * 3, "{} {}", covered("least_visited"), covered("random"));
}

#[test]
fn a_follower_keeps_up_with_a_friend() {
    let mut sim =
        field("'follow'", "[groups.pal]\nat = [[24, 20]]\nspeed = 1\nrun = 'go_to'\nargs = { target = [50, 30] }");
    sim.run(400);
    assert!(sim.at(0).x > 38.0 && sim.at(0).distance(sim.at(1)) < 2.0);
}

#[test]
fn an_attacker_closes_in_for_a_better_shot_and_hits_as_often_as_its_chance_says() {
    let shots = |speed: f32, at: &str, good_enough: f32| {
        let more = format!(
            "speed = {speed}\nprey = ['post']\nsight = {{ range = 10, fov_deg = 90 }}\nturn_rate_deg = 1\n[groups.post]\nat = [{at}]"
        );
        let mut sim = field(&format!("{{ 'attack', reload = 0.05, good_enough = {good_enough} }}"), &more);
        for _ in 0..1000 {
            sim.step();
        }
        let data = sim
            .take_log()
            .into_iter()
            .filter_map(|entry| if let Entry::Event { data, .. } = entry { Some(data) } else { None });
        data.map(|shot| (shot["chance"].as_f64().unwrap(), f64::from(shot["hit"] == true))).collect::<Vec<_>>()
    };
    let [near, far, aside] = ["[22, 20]", "[29, 20]", "[21.6, 21.2]"].map(|at| shots(0.0, at, 0.0));
    assert!(near[0].0 > 0.8 && far[0].0 < 0.2 && aside[0].0 < 0.4, "{:?}", [near[0], far[0], aside[0]]);
    for shots in [near, far] {
        assert!((shots.iter().map(|(chance, hit)| hit - chance).sum::<f64>() / shots.len() as f64).abs() < 0.05);
    }
    assert!(shots(1.4, "[29, 20]", 0.7).iter().map(|(chance, _)| *chance).reduce(f64::min).unwrap() > 0.55);
}
