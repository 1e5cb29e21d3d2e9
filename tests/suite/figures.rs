//! The figures: how they are posed, and how they are exported.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec3, Vec3Swizzles};
use zaroff_engine::{Sim, Vec2, View};
use zaroff_stage::{Animator, Cast, Identity, Orbit, Shape, Stage, StageView, Viewpoint};

use crate::glb::Glb;
use crate::pack::{Drive, GAITS, Pack, on_enter};

/// By name, in the world's space.
type Bones = BTreeMap<String, Affine3A>;

/// It sets off, goes round a corner and through a door, stops, turns about and comes back.
const ERRAND: &str = "return tree.sequence { { 'wait', seconds = 0.5 }, { 'go_to', target = { 16, 15 } },
    behavior { enter = function(_, agent) agent:face(-1) end, run = { 'wait', seconds = 2 } },
    { 'go_to', target = { 12, 4 } }, { 'wait', seconds = 99 } }";
const HOUSE: &str = "[walls.a]\nline = [[10, 0], [10, 9]]\n[walls.b]\nline = [[10, 10.2], [10, 20]]\n[doors.d]\nline = [[10, 9], [10, 10.2]]";

fn bones_of(animator: &Animator, blend: f32) -> Bones {
    let mut bones = Bones::new();
    animator.pose(
        blend,
        |_, _| false,
        |figure| {
            if matches!(figure.identity, Identity::Agent(agent) if agent.number() == 1) {
                let joints = figure.shape.joints().iter().zip(figure.bones);
                bones.extend(joints.map(|(joint, bone)| (joint.name.to_owned(), figure.root * *bone)));
            }
        },
    );
    bones
}

fn at(bones: &Bones, name: &str) -> Vec3 {
    bones[name].translation.into()
}

/// The first agent's bones and position after each tick.
fn film(sim: &mut Sim, ticks: u64) -> Vec<(Bones, Vec2)> {
    let mut animator = Animator::default();
    animator.follow(sim);
    let frame = |_| {
        sim.run(1);
        animator.follow(sim);
        (bones_of(&animator, 1.0), sim.at(0))
    };
    (0..ticks).map(frame).collect()
}

/// Returns how many times a foot was planted.
fn assert_walks(frames: &[(Bones, Vec2)], height: f32, case: &str) -> usize {
    let scale = height / 1.7;
    let mut plantings = 0;
    for side in ["Left", "Right"] {
        // The ball of the foot is the last to leave the ground, and the ankle is still for as long as the foot is flat.
        for (bone, resting_height) in [("Toes", 0.025), ("Foot", 0.075)] {
            let track: Vec<(Vec3, f32)> = frames
                .iter()
                .map(|(bones, _)| (at(bones, &format!("{side}{bone}")), bones[&format!("{side}Foot")].matrix3.z_axis.y))
                .collect();
            let is_down = |&(point, tilt): &(Vec3, f32)| {
                (point.y - resting_height * scale).abs() < 0.0005 && (bone == "Toes" || tilt.abs() < 0.001)
            };
            for stance in track.chunk_by(|a, b| is_down(a) == is_down(b)).filter(|stance| is_down(&stance[0])) {
                let slide = stance.iter().map(|(point, _)| point.distance(stance[0].0)).fold(0.0, f32::max);
                assert!(slide < 0.01, "{case}: {side}{bone} slides {slide} m from {}", stance[0].0);
                plantings += usize::from(bone == "Toes");
            }
            assert!(track.iter().all(|(point, _)| point.y > 0.0), "{case}: {side}{bone} goes underground");
        }
        for (bones, position) in frames {
            let [hip, knee, ankle] = ["UpperLeg", "LowerLeg", "Foot"].map(|bone| at(bones, &format!("{side}{bone}")));
            let left = Vec3::from(bones["Hips"].matrix3.x_axis);
            assert!((knee - hip).cross(ankle - knee).dot(left) >= 0.0, "{case}: a knee bends backward at {position}");
            assert!((hip.distance(knee) / scale - 0.405).abs() < 0.001, "{case}: a thigh stretches");
            assert!(at(bones, "Hips").xz().distance(*position) < 0.15 * scale, "{case}: the hips leave {position}");
        }
    }
    plantings
}

#[test]
fn a_planted_foot_stays_put_and_knees_bend_forward_and_hips_follow_the_trace() {
    for gait in GAITS {
        for (speed, height, tick_rate) in
            [(0.5, 1.7, 20), (1.4, 1.7, 20), (1.4, 1.2, 20), (2.3, 1.9, 60), (4.0, 1.7, 20)]
        {
            let pack = Pack::solo(ERRAND, &format!("gait = '{gait}'\nspeed = {speed}\nheight = {height}\n{HOUSE}"));
            pack.write("test.toml", &format!("tick_rate = {tick_rate}\n{}", pack.read("test.toml")));
            let frames = film(&mut pack.sim(), 25 * tick_rate);
            let case = format!("{gait} at {speed}");
            assert!(assert_walks(&frames, height, &case) > 20, "{case}");
        }
    }
}

#[test]
fn the_exported_figure_walks_as_well_and_the_run_has_the_same_hash() {
    for gait in GAITS {
        let pack = Pack::solo(ERRAND, &format!("gait = '{gait}'\n{HOUSE}"));
        let hash = |more: &str| pack.json(&format!("run . --ticks 160 {more}"))["hash"].clone();
        assert_eq!(hash("--animation a.glb --picture a.png"), hash(""));
        let glb = Glb::read(&std::fs::read(pack.path("a.glb")).unwrap());
        assert_eq!(glb.seconds(), 8.0);
        let mut sim = pack.sim();
        let frame = |tick: u16| {
            sim.run(1);
            (
                glb.posed(glb.node("agent_1"), f32::from(tick) / 20.0, Affine3A::IDENTITY).into_iter().collect(),
                sim.at(0),
            )
        };
        let frames: Vec<(Bones, Vec2)> = (1..=160).map(frame).collect();
        assert!(assert_walks(&frames, 1.7, gait) > 12);
        assert!(frames.iter().all(|(bones, position)| at(bones, "agent_1").xz().distance(*position) < 1e-4));
        assert_ne!(
            glb.value(glb.node("door_1"), "rotation", 0.0, &[0.0; 4]),
            glb.value(glb.node("door_1"), "rotation", 8.0, &[0.0; 4])
        );
    }
}

#[test]
fn in_the_steps_gait_the_feet_stand_where_the_run_has_planted_them() {
    let mut sim = Pack::solo(ERRAND, &format!("gait = 'steps'\n{HOUSE}")).sim();
    let mut animator = Animator::default();
    for _ in 0..400 {
        sim.run(1);
        animator.follow(&sim);
        let bones = bones_of(&animator, 1.0);
        let feet = sim.inspector().actors().next().unwrap().feet.into_iter().flatten();
        for (foot, toes) in feet.zip(["LeftToes", "RightToes"]).filter(|(foot, _)| foot.swing == 0.0) {
            assert!(at(&bones, toes).xz().distance(foot.position.xz() + 0.115 * foot.facing) < 0.01);
        }
    }
}

#[test]
fn a_walk_keeps_a_foot_down_and_a_run_leaves_the_ground() {
    for gait in GAITS {
        for (speed, flies) in [(1.4, false), (4.0, true)] {
            let pack = Pack::solo(
                "return behavior { run = { 'go_to', target = { 19, 19 } } }",
                &format!("gait = '{gait}'\nspeed = {speed}"),
            );
            let frames = film(&mut pack.sim(), 80).split_off(40);
            let is_in_the_air =
                |(bones, _): &(Bones, Vec2)| at(bones, "LeftToes").y.min(at(bones, "RightToes").y) > 0.04;
            assert_eq!(frames.iter().any(is_in_the_air), flies, "{gait} {speed}");
            let range = |of: &dyn Fn(&Bones) -> f32| {
                let values = || frames.iter().map(|(bones, _)| of(bones));
                values().fold(f32::MIN, f32::max) - values().fold(f32::MAX, f32::min)
            };
            assert!((0.02..0.14).contains(&range(&|bones| at(bones, "Hips").y)), "{gait} {speed}");
            assert!(range(&|bones| (at(bones, "LeftHand") - at(bones, "Hips")).x) > 0.15, "{gait} {speed}");
        }
    }
}

#[test]
fn each_pose_is_blended_into_and_ends_where_it_should() {
    type Check = fn(&Bones) -> bool;
    let cases: [(&str, Check); 8] = [
        ("agent:pose('sit')", |bones| (at(bones, "Hips").y - at(bones, "LeftLowerLeg").y).abs() < 0.1),
        ("agent:pose('lie')", |bones| {
            at(bones, "Head").y < 0.25 && at(bones, "Head").distance(at(bones, "LeftFoot")) > 1.3
        }),
        ("agent:crouch()", |bones| (0.7..0.95).contains(&at(bones, "Head").y)),
        ("agent:pose('cover_eyes')", |bones| at(bones, "LeftHand").distance(at(bones, "Head")) < 0.17),
        ("agent:pose('wave')", |bones| at(bones, "RightHand").y > at(bones, "Head").y),
        ("agent:pose('aim')", |bones| at(bones, "LeftHand").x > 5.4 && at(bones, "RightHand").y > 1.3),
        ("agent:pose('reach')", |bones| at(bones, "RightHand").x > 5.35 && at(bones, "LeftHand").x < 5.2),
        ("agent:watch('other')", |bones| bones["Head"].matrix3.z_axis.z > 0.6 && bones["Hips"].matrix3.z_axis.x > 0.95),
    ];
    for (drive, holds) in cases {
        let script = format!(
            "return tree.sequence {{ {{ 'wait', seconds = 0.2 }}, behavior {{ enter = function(_, agent) {drive} end }} }}"
        );
        let frames = film(&mut Pack::solo(&script, "heading_deg = 0\n[groups.other]\nat = [[7, 8]]").sim(), 50);
        assert!(!holds(&frames[0].0) && holds(&frames[49].0), "{drive}");
        for pair in frames.windows(2) {
            let moved = |name: &String| at(&pair[0].0, name).distance(at(&pair[1].0, name));
            assert!(pair[0].0.keys().all(|name| moved(name) < 0.3), "{drive} jumps");
        }
    }
}

#[test]
fn a_figure_climbs_a_ladder_and_walks_up_stairs_without_a_jump() {
    for (top, is_ladder) in [("[8, 5.5]", true), ("[14, 5]", false)] {
        let level = format!(
            "gait = 'steps'\n[floors.up]\nelevation = 3\n[links.l]\nfrom = [8, 5]\nto = {top}\nto_floor = 'up'\n[places.goal]\npoint = [16, 8]\nfloor = 'up'"
        );
        let frames = film(&mut Pack::solo("return behavior { run = { 'go_to', target = 'goal' } }", &level).sim(), 300);
        let hips: Vec<Vec3> = frames.iter().map(|(bones, _)| at(bones, "Hips")).collect();
        assert!(hips.windows(2).all(|pair| pair[0].distance(pair[1]) < 0.35) && hips[299].y > 3.8, "{top}");
        let halfway = &frames[hips.iter().position(|hips| hips.y > 2.4).unwrap()].0;
        assert_eq!(at(halfway, "LeftHand").y > at(halfway, "Chest").y, is_ladder);
    }
}

#[test]
fn motion_between_ticks_is_smooth_even_across_the_seam_of_a_world() {
    let pack = Pack::solo(&on_enter("agent:steer(vec(1, 0))"), "gait = 'steps'");
    pack.edit("test.toml", "[world]", "[world]\nwrap = true");
    let mut sim = pack.sim();
    let mut animator = Animator::default();
    let mut last = Vec3::ZERO;
    for tick in 0..300 {
        sim.run(1);
        animator.follow(&sim);
        let [start, middle, end] = [0.0, 0.5, 1.0].map(|blend| at(&bones_of(&animator, blend), "Head"));
        assert!(middle.distance(start.midpoint(end)) < 0.03 && start.distance(end) < 0.15, "{tick}");
        assert!(tick == 0 || start.distance(last) < 1e-3 || (start.distance(last) - 20.0).abs() < 0.05, "{tick}");
        last = end;
    }
    assert!(sim.at(0).x < 10.0);
}

#[test]
fn what_comes_and_goes_is_in_an_animation_only_while_it_is_there() {
    let rules = "return rules { update = function()
        if world.tick == 10 then world:spawn('dogs') world:add_wall { name = 'new', rect = { 1, 1, 1, 1 } } end
        if world.tick == 20 then world:remove(world:agents()[1]) world:remove('new') end end }";
    let pack = Pack::new("rules = 'r'\n[groups.dogs]\nlook = 'dog'\nradius = 0.3\n[items.ball]").script("r", rules);
    assert_eq!(pack.zaroff("run . --ticks 30 --animation a.glb").0, 0);
    let glb = Glb::read(&std::fs::read(pack.path("a.glb")).unwrap());
    let sizes = |name: &str| [0.2, 0.7, 1.2].map(|time| glb.value(glb.node(name), "scale", time, &[1.0; 3])[0]);
    assert_eq!(
        [sizes("agent_1"), sizes("agent_2"), sizes("ground_wall_1")],
        [[1.0, 1.0, 0.0], [0.0, 1.0, 1.0], [0.0, 1.0, 0.0]]
    );
    assert!(sizes("item_1").iter().all(|size| *size > 0.0));

    let (status, _, complaint) = pack.zaroff("run . --animation a.gif");
    assert!(status == 2 && complaint.contains("must end in .glb"), "{complaint}");
}

#[test]
fn a_distant_crowd_is_not_posed() {
    let sim = Pack::new("[groups.a]\ncount = 300").sim();
    let mut animator = Animator::default();
    animator.follow(&sim);
    for (height, shape) in [(30.0, Shape::Person), (300.0, Shape::Pawn)] {
        let viewpoint = Viewpoint { eye: Vec3::new(10.0, height, 10.0), pixels_per_radian: 800.0 };
        let cast = Cast::of(&animator, 1.0, viewpoint, |_| true, |_| true);
        assert_eq!(cast.batches.iter().map(|(key, batch)| (key.0, batch.count)).collect::<Vec<_>>(), [(shape, 300)]);
    }
}

#[test]
fn floors_above_are_cut_away_and_a_figure_is_picked_where_it_is_seen() {
    let sim =
        Pack::new("[floors.up]\nelevation = 3\n[groups.a]\nat = [[5, 5]]\n[groups.b]\nat = [[12, 9]]\nfloor = 'up'")
            .sim();
    let projection = Orbit::fitting(sim.size(), 0.0, Vec2::new(800.0, 600.0)).projection(Vec2::new(800.0, 600.0));
    for corner in [Vec2::ZERO, sim.size()] {
        let seen = projection.to_view(Vec3::new(corner.x, 0.0, corner.y)).unwrap();
        assert!(seen.min_element() > 0.0 && seen.cmplt(projection.size).all());
        assert!(projection.to_floor(seen, 0.0).distance(corner) < 0.01);
    }
    let mut stage = Stage::default();
    stage.animator.follow(&sim);
    for (shows_floors_above, shown) in [(false, 1), (true, 2)] {
        let view = StageView { viewpoint: projection.viewpoint(), shows_floors_above, is_through_eyes: false };
        let standing = stage.scene(&sim, &View::default(), view, &[]).cast.standing;
        assert_eq!(standing.len(), shown);
        for figure in &standing {
            let picked = projection.pick(&standing, projection.to_view(figure.eyes).unwrap(), 2.0);
            assert_eq!(picked.unwrap().agent, figure.agent);
        }
        assert!(projection.pick(&standing, Vec2::ONE, 12.0).is_none());
    }
}
