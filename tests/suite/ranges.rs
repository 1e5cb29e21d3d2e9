//! A group's `speed`, `radius` and `height` as ranges, within which each agent has its own.

use zaroff_engine::inspect::{Edit, History, Input, SettingValue};
use zaroff_engine::{Sim, Vec2};

use crate::pack::{Drive, Pack, on_enter, reporting};

const RANGES: &str =
    "speed = { min = 1, max = 2 }\nradius = { min = 0.2, max = 0.6 }\nheight = { min = 1.5, max = 1.9 }";

fn villagers(count: u32, more: &str) -> Pack {
    Pack::new(&format!("[groups.villagers]\ncount = {count}\n{RANGES}\n{more}\n"))
}

fn lua(sim: &mut Sim, code: &str) -> String {
    sim.apply(&Input::RunLua { agent: None, code: code.into() }).unwrap().shown
}

/// A field of each living agent, as a script reads it.
fn each(sim: &mut Sim, field: &str) -> Vec<f32> {
    let count = sim.poses().count();
    (1..=count).map(|number| lua(sim, &format!("world:agents()[{number}].{field}")).parse().unwrap()).collect()
}

fn assert_close(found: &[f32], expected: impl IntoIterator<Item = f32>) {
    let expected: Vec<f32> = expected.into_iter().collect();
    assert_eq!(found.len(), expected.len());
    assert!(found.iter().zip(&expected).all(|(a, b)| (a - b).abs() < 0.02), "{found:?} is not {expected:?}");
}

fn assert_no_overlap(sim: &Sim) {
    let poses: Vec<_> = sim.poses().collect();
    for (index, pose) in poses.iter().enumerate() {
        for other in &poses[..index] {
            assert!(pose.position.distance(other.position) > pose.radius + other.radius - 0.002, "{pose:?} {other:?}");
        }
    }
}

#[test]
fn each_agent_has_its_own_values_spread_evenly_and_drawn_separately() {
    let mut sim = villagers(120, "").sim();
    let mut shares = Vec::new();
    for (field, min, max) in [("speed", 1.0, 2.0), ("radius", 0.2, 0.6), ("height", 1.5, 1.9)] {
        let values = each(&mut sim, field);
        assert!(values.iter().all(|value| (min..=max).contains(value)), "{field}");
        let of_field: Vec<f32> = values.iter().map(|value| (value - min) / (max - min)).collect();
        for third in 0..3 {
            let count = of_field.iter().filter(|share| (**share * 3.0) as u32 == third).count();
            assert!((25..=55).contains(&count), "{field}: {count}");
        }
        shares.push(of_field);
    }
    let fast_and_wide = shares[0].iter().zip(&shares[1]).filter(|(speed, radius)| speed.min(**radius) > 0.5).count();
    assert!((15..=45).contains(&fast_and_wide), "{fast_and_wide}");
    assert_close(&each(&mut sim, "radius"), sim.poses().map(|pose| pose.radius));
}

#[test]
fn a_plain_group_has_exactly_what_it_writes() {
    let main = on_enter("print(agent.speed, agent.radius, agent.height)");
    assert_eq!(Pack::solo(&main, "").prints(1), ["1.4 0.25 1.7"]);
    assert_eq!(Pack::solo(&main, "height = 0.6\nspeed = { min = 2, max = 2 }").prints(1), ["2 0.25 0.6"]);
}

#[test]
fn the_values_follow_from_the_seed_and_disturb_no_random_stream() {
    let pack = villagers(5, "");
    let speeds = |seed: u64| each(&mut Sim::new(&pack.project(), seed).unwrap(), "speed");
    assert_eq!(speeds(1), speeds(1));
    assert_ne!(speeds(1), speeds(2));

    let start = |setting: &str| {
        let pack = Pack::new(&format!("[groups.g]\ncount = 5\nrun = 'main'\n{setting}"));
        let mut sim = pack.script("main", &on_enter("print(math.random())")).sim();
        (sim.run(1), sim.at(4))
    };
    assert_eq!(start(""), start("speed = { min = 1, max = 2 }"));
}

#[test]
fn an_agent_keeps_its_place_through_a_reload_and_a_change_of_group() {
    let pack = villagers(6, "[groups.runners]\ncount = 0\nspeed = { min = 5, max = 6 }");
    let mut sim = pack.sim();
    let before = each(&mut sim, "speed");
    pack.edit("test.toml", "min = 1, max = 2", "min = 1, max = 3");
    assert_eq!(sim.reload().unwrap(), [""; 0]);
    assert_close(&each(&mut sim, "speed"), before.iter().map(|speed| 2.0 * speed - 1.0));
    lua(&mut sim, "for _, agent in world:agents() do agent:join('runners') end");
    assert_close(&each(&mut sim, "speed"), before.iter().map(|speed| speed + 4.0));
}

#[test]
fn a_run_with_ranges_saves_and_rewinds() {
    let pack = villagers(8, "run = 'wander'");
    let mut sim = Sim::new(&pack.project(), 7).unwrap();
    let radii = each(&mut sim, "radius");
    let mut history = History::new(&mut sim, usize::MAX);
    for _ in 0..20 {
        history.step(&mut sim);
    }
    let mut loaded = Sim::load(&pack.project(), &sim.save()).unwrap();
    assert_eq!(each(&mut loaded, "radius"), radii);
    history.seek(&mut sim, 5);
    assert_eq!(each(&mut sim, "radius"), radii);
    sim.run(35);
    loaded.run(20);
    assert_eq!(sim.hash(), loaded.hash());
}

#[test]
fn agents_are_placed_and_spawned_by_their_own_radii() {
    for start in ["at = [[10, 10]]", "spawn = 'pen'"] {
        let others = "[groups.others]\ncount = 10\nat = [[9, 9]]\nradius = { min = 0.1, max = 0.7 }";
        let mut sim = villagers(30, &format!("{start}\n{others}\n[places.pen]\nrect = [6, 6, 8, 8]")).sim();
        assert_no_overlap(&sim);
        lua(&mut sim, "for _ = 1, 10 do world:spawn('villagers', vec(10, 10)) end");
        lua(&mut sim, "for _, agent in world:agents('others') do world:move(agent, vec(3, 3)) end");
        assert_eq!(sim.poses().count(), 50);
        assert_no_overlap(&sim);
    }
}

#[test]
fn a_small_agent_stands_where_the_largest_of_its_group_would_not_fit() {
    let points: Vec<String> = (0..10).map(|index| format!("[{}, 0.4]", 1 + 2 * index)).collect();
    let sim = villagers(10, &format!("at = [{}]", points.join(", "))).sim();
    let small = sim.poses().filter(|pose| pose.radius < 0.4).count();
    assert!(small > 0 && small < 10);
    for pose in sim.poses() {
        assert_eq!(pose.position.y == 0.4, pose.radius < 0.4, "{pose:?}");
    }
}

#[test]
fn raising_the_count_in_a_run_places_the_newcomers_by_their_own_radii() {
    let pack = villagers(5, "at = [[10, 10]]");
    let mut sim = pack.sim();
    pack.edit("test.toml", "count = 5", "count = 25");
    sim.reload().unwrap();
    for key in ["count", "at"] {
        sim.apply(&Input::ApplyGroupKey { group: "villagers".into(), key: key.into() }).unwrap();
        assert_eq!(sim.poses().count(), 25);
        assert_no_overlap(&sim);
    }
}

#[test]
fn an_agent_is_picked_and_reported_by_its_own_values() {
    let sim = villagers(4, "at = [[3, 3], [9, 3], [3, 9], [9, 9]]").sim();
    for pose in sim.poses() {
        let pick = |gap: f32| sim.inspector().pick_at("ground", pose.position + Vec2::X * (pose.radius + gap), 0.0);
        assert_eq!(pick(-0.01).and_then(|pick| pick.agent()), Some(pose.id));
        assert!(pick(0.01).is_none());
        let measures = sim.inspector().agent(pose.id).unwrap().measures;
        assert_eq!(measures.iter().map(|it| it.name.as_str()).collect::<Vec<_>>(), ["speed", "radius", "height"]);
        assert_eq!(measures[1].value, f64::from(pose.radius));
    }
}

#[test]
fn agents_of_many_sizes_search_a_level() {
    let level = "[places.well]\ncircle = [17, 17, 1]\n[walls.screen]\nrect = [10, 6, 1, 14]";
    let group = "[groups.g]\ncount = 3\nat = [[3, 3]]\nsolid = false\nradius = { min = 0.2, max = 0.5 }\nrun = 'main'";
    let pack = Pack::new(&format!("{group}\n{level}"));
    let printed = pack.script("main", &reporting("{ 'go_to', target = find('well') }")).prints(1500);
    assert!(printed.len() == 3 && printed.iter().all(|line| line.starts_with("done")), "{printed:?}");
}

#[test]
fn a_bad_range_is_explained() {
    for (setting, message) in [
        ("speed = { min = 2, max = 1 }", "`speed.min` is 2, above `speed.max` of 1; lower `min` or raise `max`"),
        ("speed = { min = 2 }", "the range of `speed` has no `max`; write `speed = { min = a, max = b }`"),
        ("height = {}", "the range of `height` has no `min`; write `height = { min = a, max = b }`"),
        ("radius = { min = 0, max = 1 }", "`radius.min` must be a number from 0.01 to 100, not 0"),
        ("radius = { min = 1, max = 'big' }", "`radius.max` must be a number from 0.01 to 100, not \"big\""),
        ("speed = { min = 1, maxx = 2 }", "[groups.g.speed] has no key `maxx`; did you mean `max`?"),
        ("speed = [1, 2]", "`speed` must be a number or a range, `{ min = a, max = b }`, not [1, 2]"),
        (
            "min_speed = 1.5\nspeed = { min = 1, max = 2 }",
            "`min_speed` is 1.5, above the top `speed.min` of 1; lower it or raise `speed.min`",
        ),
        ("acceleration = 0", "`acceleration` must be a number from 0.01 to 1000000, not 0"),
    ] {
        let problems = Sim::new(&Pack::new(&format!("[groups.g]\n{setting}")).project(), 1).err().expect(setting);
        assert_eq!(problems.0.len(), 1, "{problems}");
        assert_eq!(problems.0[0].message, message);
        assert_eq!(problems.0[0].line, 2);
    }
}

#[test]
fn set_changes_one_end_or_the_whole_setting() {
    let pack = villagers(6, "");
    let before = each(&mut pack.sim(), "speed");
    let speeds = |assignment: &str| each(&mut Sim::new(&pack.project().set(assignment), 1).unwrap(), "speed");
    assert_close(&speeds("groups.villagers.speed.max=3"), before.iter().map(|speed| 2.0 * speed - 1.0));
    assert_close(&speeds("groups.villagers.speed={ min = 2, max = 3 }"), before.iter().map(|speed| speed + 1.0));
    assert_eq!(speeds("groups.villagers.speed=3"), [3.0; 6]);

    assert_eq!(pack.zaroff("check .").0, 0);
    let (status, out, err) = pack.zaroff("check . --set groups.villagers.speed.max=0.5");
    let said = out + &err;
    assert!(status != 0 && said.contains("above `speed.max` of 0.5") && said.contains("--set groups"), "{said}");
}

#[test]
fn a_range_has_a_slider_for_each_end() {
    let pack = villagers(1, "min_speed = 0.5");
    let settings = pack.sim().inspector().settings(None).remove(0).settings;
    let setting = |label: &str| settings.iter().find(|setting| setting.label == label).unwrap();
    let slider = |value, low, high| SettingValue::Number { value, low, high, whole: false };
    assert_eq!(setting("speed.min").value, slider(1.0, 0.0, 2.0));
    assert_eq!(setting("speed.max").value, slider(2.0, 1.0, 10.0));
    assert_eq!(setting("min_speed").value, slider(0.5, 0.0, 1.0));
    assert!(settings.iter().all(|setting| setting.label != "speed"));

    let edited = pack.project().editing().with_edits(vec![Edit::Set(setting("speed.max").path.clone(), "4".into())]);
    assert_eq!(edited.editing().draft().unwrap(), pack.read("test.toml").replace("max = 2", "max = 4"));
}
