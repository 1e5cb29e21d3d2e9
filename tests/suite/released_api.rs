//! The promise: a game that was written against the release still compiles, and still works. Every documented item of
//! `zaroff` and `zaroff_engine` is used here, with its types spelled out. Add to this file, and change nothing in it.

use std::collections::BTreeSet;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use zaroff::{
    AgentId, Builtins, Diagnostic, DoorPose, Entry, Json, Live, Pose, Problems, Project, Severity, Sim, Start, Update,
    Vec2, json,
};
use zaroff_engine::{Dart, Figure, Overlay, Rgba, Test, Trouble, View, parse_seeds};

use crate::pack::Pack;

type JsonMap = serde_json::Map<String, Json>;

const SCENARIO: &str = r##"# A porter and a visitor.
rules = "game"
duration = 10

[world]
size = [20, 10]

[walls.north]
line = [[10, 0], [10, 4]]

[walls.south]
line = [[10, 6], [10, 10]]

[doors.gate]
line = [[10, 4], [10, 6]]

[groups.porters]
at = [[2, 5]]
run = "porter"
radius = 0.5
color = "#102030"
public = { mood = "calm" }

[groups.visitors]
at = [[5, 5]]
"##;

const PORTER: &str = r#"return behavior { on = {
  greet = function(_, agent, data)
    print("hello " .. data.name)
    agent:emit("greeted", { times = 1 })
  end,
  knock = function(_, agent) agent.public.mood = "alert" end,
  ask = function(_, agent) agent.public.answer = host.double(21) end,
  trip = function() error("tripped") end,
} }"#;

const GAME: &str = r#"return rules {
  start = function(self) self.bells = 0 end,
  on = { bell = function(self, data) self.bells = self.bells + data end },
  finished = function(self) return self.bells >= 2 end,
  metrics = function(self) return { bells = self.bells } end,
}"#;

const TEST: &str = "extends = 'test'\n[test]\nseeds = '3..5'\nat_least = 2\nexpect = ['bells == 2']";

fn gatehouse() -> Pack {
    let pack = Pack::new(SCENARIO).script("porter", PORTER).script("game", GAME);
    pack.write("tests/rung.toml", TEST);
    pack
}

fn member_of(sim: &Sim, group: &str) -> AgentId {
    sim.poses().find(|pose| pose.group == group).unwrap().id
}

fn step_for(sim: &mut Sim, ticks: u64) {
    for _ in 0..ticks {
        sim.step();
    }
}

/// Compiles only if each type has all of the traits.
macro_rules! assert_traits {
    ([$($type:ty),+]: $($traits:tt)+) => {{
        fn has_traits<T: $($traits)+>() {}
        $(has_traits::<$type>();)+
    }};
}

#[test]
fn types_keep_their_traits() {
    assert_traits!([Sim, Live]: Send + Sync + Unpin + 'static);
    assert_traits!([AgentId, Builtins, Diagnostic, Entry, Problems, Project]: Clone + Debug + Send + Sync + Unpin);
    assert_traits!([Severity, Start, Update, Pose<'static>, DoorPose<'static>]: Clone + Debug + Send + Sync + Unpin);
    assert_traits!([Dart, Figure, Overlay, Test, Trouble, View]: Clone + Debug + Send + Sync + Unpin);
    assert_traits!([AgentId, Dart, DoorPose<'static>, Overlay, Pose<'static>, Severity, Trouble]: Copy);
    assert_traits!([AgentId, Builtins, View]: Default);
    assert_traits!([Diagnostic, Problems, View]: PartialEq);
    assert_traits!([Severity]: Eq);
    assert_traits!([AgentId, Overlay, Trouble]: Ord);
    assert_traits!([Diagnostic, Problems]: Display);
    assert_traits!([Problems]: Error + From<Diagnostic>);
}

#[test]
fn both_crates_export_the_same_types() {
    let _: fn(zaroff_engine::AgentId) -> AgentId = |same| same;
    let _: fn(zaroff_engine::Builtins) -> Builtins = |same| same;
    let _: fn(zaroff_engine::Diagnostic) -> Diagnostic = |same| same;
    let _: fn(zaroff_engine::DoorPose<'static>) -> DoorPose<'static> = |same| same;
    let _: fn(zaroff_engine::Entry) -> Entry = |same| same;
    let _: fn(zaroff_engine::Live) -> Live = |same| same;
    let _: fn(zaroff_engine::Pose<'static>) -> Pose<'static> = |same| same;
    let _: fn(zaroff_engine::Problems) -> Problems = |same| same;
    let _: fn(zaroff_engine::Project) -> Project = |same| same;
    let _: fn(zaroff_engine::Severity) -> Severity = |same| same;
    let _: fn(zaroff_engine::Sim) -> Sim = |same| same;
    let _: fn(zaroff_engine::Start) -> Start = |same| same;
    let _: fn(zaroff_engine::Update) -> Update = |same| same;
    let _: fn(zaroff_engine::Vec2) -> Vec2 = |same| same;
    let _: fn(serde_json::Value) -> Json = |same| same;
    let _: fn([u8; 4]) -> Rgba = |same| same;
}

#[test]
#[allow(clippy::type_complexity, reason = "the signatures are what is tested")]
fn functions_keep_their_signatures() {
    let _: fn(&str) -> Result<Project, Problems> = zaroff::project;
    let _: fn() -> Builtins = zaroff::builtins;
    let _: fn(&str) -> Result<Vec<u64>, String> = parse_seeds;

    let _: fn(AgentId) -> u32 = AgentId::number;

    let _: fn(Vec<(String, &'static [u8])>) -> Builtins = Builtins::new;
    let _: fn(&Builtins) -> Vec<String> = Builtins::packs;

    let _: fn(String) -> Diagnostic = Diagnostic::error;
    let _: fn(u8, u32, String) -> Diagnostic = Diagnostic::in_file;
    let _: fn(Diagnostic) -> Diagnostic = Diagnostic::strict;
    let _: fn(&Diagnostic) -> String = Diagnostic::location;

    let _: fn(&str, &Builtins) -> Result<Project, Problems> = Project::find;
    let _: fn(&str, &Builtins) -> Result<Project, Problems> = Project::builtin;
    let _: fn(Project, String) -> Project = Project::set;
    let _: fn(Project, usize) -> Project = Project::threads;
    let _: fn(Project, &str, fn(&[Json]) -> Result<Json, String>) -> Project = Project::function;
    let _: fn(&Project) -> Vec<Project> = Project::scenarios;
    let _: fn(&Project) -> Vec<Project> = Project::tests;
    let _: fn(&Project, &str) -> Project = Project::sibling;
    let _: fn(&Project) -> String = Project::target;
    let _: fn(&Project) -> bool = Project::is_builtin;
    let _: fn(&Project) -> String = Project::name;
    let _: fn(&Project) -> String = Project::summary;
    let _: fn(&Project) -> Result<Vec<u8>, Problems> = Project::archive;

    let _: fn(&Project, u64) -> Result<Sim, Problems> = Sim::new;
    let _: fn(&Project, &[u8]) -> Result<Sim, Problems> = Sim::load;
    let _: fn(&Sim) -> Vec<u8> = Sim::save;
    let _: fn(&mut Sim) = Sim::step;
    let _: fn(&mut Sim) -> Result<Vec<String>, Problems> = Sim::reload;
    let _: fn(&Sim) -> u64 = Sim::seed;
    let _: fn(&Sim) -> u64 = Sim::digest;
    let _: fn(&Sim) -> u64 = Sim::hash;
    let _: fn(&Sim) -> u64 = Sim::tick;
    let _: fn(&Sim) -> f64 = Sim::time;
    let _: fn(&Sim) -> f64 = Sim::tick_rate;
    let _: fn(&Sim) -> u64 = Sim::last_tick;
    let _: fn(&Sim) -> bool = Sim::is_finished;
    let _: fn(&Sim) -> Vec2 = Sim::size;
    let _: fn(&Sim, AgentId) -> String = Sim::activity;
    let _: fn(&Sim, AgentId) -> JsonMap = Sim::public;
    let _: fn(&mut Sim) -> JsonMap = Sim::metrics;
    let _: fn(&Sim) -> &[Diagnostic] = Sim::problems;
    let _: fn(&Sim) -> &[Diagnostic] = Sim::troubles;
    let _: fn(&Sim) -> Vec<Diagnostic> = Sim::errors;
    let _: fn(&mut Sim) -> Vec<Entry> = Sim::take_log;
    let _: fn(&Sim, Vec2, Vec2, f32) -> Option<f64> = Sim::path_length;
    let _: fn(&mut Sim, AgentId, Vec2, f32) -> Result<(), Problems> = Sim::place;
    let _: fn(&mut Sim, AgentId) = Sim::release;
    let _: fn(&mut Sim, &str, bool) -> Result<(), Problems> = Sim::open_door;
    let _: fn(&mut Sim, &str, bool) -> Result<(), Problems> = Sim::lock_door;
    let _: fn(&mut Sim, AgentId, &str, &Json) -> Result<(), Problems> = Sim::send;
    let _: fn(&mut Sim, AgentId, &str, &Json) -> Result<(), Problems> = Sim::emit;
    let _: fn(&mut Sim, AgentId, &str, f32) -> Result<(), Problems> = Sim::sound;
    let _: fn(&Sim) -> String = Sim::learned;
    let _: fn(&Sim) -> String = Sim::roadmap;
    let _: fn(&Sim) -> Test = Sim::test;
    let _: fn(&mut Sim) -> Vec<Diagnostic> = Sim::unmet;
    let _: fn(&Sim, &View) -> Vec<Figure> = Sim::figures;
    let _: fn(&Sim, bool) -> Arc<[Figure]> = Sim::level_figures;

    let _: fn(Project, Start) -> Result<Live, Problems> = Live::new;
    let _: fn(&Live) -> &Project = Live::project;
    let _: fn(&Live) -> Option<&Sim> = Live::sim;
    let _: fn(&mut Live) -> Option<&mut Sim> = Live::sim_mut;
    let _: fn(&Live) -> Option<&Problems> = Live::broken;
    let _: fn(&mut Live, Start) -> bool = Live::restart;
    let _: fn(&mut Live) -> Option<Update> = Live::poll;

    let _: fn(Overlay) -> (&'static str, &'static str) = Overlay::words;
    let _: fn(Overlay) -> bool = Overlay::needs_selection;
    let _: fn(Overlay) -> Rgba = Overlay::color;
}

#[test]
fn seeds_are_parsed() {
    assert_eq!(parse_seeds("1..3,9"), Ok(vec![1, 2, 3, 9]));
    assert!(parse_seeds("many").is_err());
}

#[test]
fn a_game_can_bring_its_own_built_in_packs() {
    let scenario: &'static [u8] = b"[world]\nsize = [3, 4]";
    let builtins = Builtins::new([("scenarios/cell/main.toml".to_owned(), scenario)]);
    assert_eq!(builtins.packs(), ["cell"]);
    assert!(Builtins::default().packs().is_empty());

    let project = Project::builtin("cell", &builtins).unwrap();
    assert!(project.is_builtin());
    assert_eq!(project.target(), "cell/main");
    assert_eq!(Sim::new(&project, 1).unwrap().size(), Vec2::new(3.0, 4.0));

    assert!(zaroff::builtins().packs().contains(&"tag".to_owned()));
    assert_eq!(zaroff::project("tag").unwrap().name(), "tag/playground");
    assert!(Project::find("tag", &builtins).is_err());
}

#[test]
fn a_project_is_described_overridden_and_archived() {
    let pack = gatehouse();
    let project = pack.project();
    assert!(!project.is_builtin());
    assert!(project.name().ends_with("/test"));
    assert_eq!(project.summary(), "A porter and a visitor.");
    assert_eq!(project.scenarios().len(), 2);
    assert_eq!(project.tests().len(), 1);
    assert_eq!(project.sibling("tests/rung").name(), project.tests()[0].name());
    assert_eq!(zaroff::project(&project.target()).unwrap().name(), project.name());

    let shorter = project.clone().set("duration=1").threads(2);
    assert_eq!(Sim::new(&shorter, 1).unwrap().last_tick(), 20);
    assert_ne!(Sim::new(&shorter, 1).unwrap().digest(), pack.sim().digest());

    let archive = pack.path("gatehouse.zip");
    std::fs::write(&archive, project.archive().unwrap()).unwrap();
    let unpacked = Project::find(archive.to_str().unwrap(), &zaroff::builtins()).unwrap();
    assert_eq!(unpacked.summary(), project.summary());
}

#[test]
fn scripts_call_a_function_of_the_host() {
    let pack = gatehouse();
    let factor = 2.0;
    let double = move |arguments: &[Json]| -> Result<Json, String> {
        let number = arguments[0].as_f64().ok_or("expected a number")?;
        Ok(json!(number * factor))
    };
    let mut sim = Sim::new(&pack.project().function("double", double), 1).unwrap();
    let porter = member_of(&sim, "porters");
    sim.step();
    sim.send(porter, "ask", &Json::Null).unwrap();
    sim.step();
    assert_eq!(sim.public(porter)["answer"].as_f64(), Some(42.0));
}

#[test]
fn a_run_is_read() {
    let pack = gatehouse();
    let mut sim = Sim::new(&pack.project(), 7).unwrap();
    step_for(&mut sim, 10);
    assert_eq!(sim.seed(), 7);
    assert_eq!(sim.tick(), 10);
    assert_eq!(sim.time(), 0.5);
    assert_eq!(sim.tick_rate(), 20.0);
    assert_eq!(sim.last_tick(), 200);
    assert_eq!(sim.size(), Vec2::new(20.0, 10.0));
    assert_eq!(sim.path_length(Vec2::new(1.0, 1.0), Vec2::new(4.0, 1.0), 0.25), Some(3.0));
    assert!(sim.learned().contains("kind = \"learned\""));
    assert!(sim.roadmap().contains("kind = \"roadmap\""));

    let poses: Vec<Pose<'_>> = sim.poses().collect();
    let Pose { id, group, position, velocity, heading, radius, color, .. } = poses[0];
    assert_eq!(AgentId::number(id), 1);
    assert_eq!(typed::<&str>(group), "porters");
    assert_eq!(typed::<Vec2>(position), Vec2::new(2.0, 5.0));
    assert_eq!(typed::<Vec2>(velocity), Vec2::ZERO);
    assert_eq!(typed::<f32>(heading), 0.0);
    assert_eq!(typed::<f32>(radius), 0.5);
    assert_eq!(typed::<Rgba>(color), [0x10, 0x20, 0x30, 0xff]);
    assert_eq!(sim.activity(id), "porter");
    assert_eq!(sim.activity(poses[1].id), "idle");
    assert_eq!(sim.public(id)["mood"], "calm");
}

/// Pins the type of a field where its value is used.
fn typed<T>(value: T) -> T {
    value
}

#[test]
fn an_agent_id_is_ordered_and_can_be_stored() {
    let sim = gatehouse().sim();
    let porter = member_of(&sim, "porters");
    let visitor = member_of(&sim, "visitors");
    assert!(porter < visitor);
    assert_eq!(AgentId::default(), porter);
    // A game may have kept an id in a save of its own.
    assert_eq!(serde_json::to_value(visitor).unwrap(), json!(1));
    assert_eq!(serde_json::from_value::<AgentId>(json!(1)).unwrap(), visitor);
}

#[test]
fn a_game_moves_a_body() {
    let mut sim = gatehouse().sim();
    let visitor = member_of(&sim, "visitors");
    let position = |sim: &Sim| sim.poses().find(|pose| pose.id == visitor).unwrap().position;
    let against_the_porter = Vec2::new(2.1, 5.0);
    sim.place(visitor, against_the_porter, 1.0).unwrap();
    sim.step();
    assert_eq!(position(&sim), against_the_porter);
    assert!(sim.place(visitor, Vec2::NAN, 0.0).is_err());

    sim.release(visitor);
    step_for(&mut sim, 5);
    assert_ne!(position(&sim), against_the_porter);
}

#[test]
fn a_game_works_a_door() {
    let mut sim = gatehouse().sim();
    let doors: Vec<DoorPose<'_>> = sim.doors().collect();
    let DoorPose { name, hinge, tip, open, locked, .. } = doors[0];
    assert_eq!(typed::<&str>(name), "gate");
    assert_eq!(typed::<Vec2>(hinge), Vec2::new(10.0, 4.0));
    assert!(typed::<Vec2>(tip).distance(Vec2::new(10.0, 6.0)) < 1e-3);
    assert!(!typed::<bool>(open));
    assert!(!typed::<bool>(locked));

    sim.lock_door("gate", true).unwrap();
    assert_eq!(sim.path_length(Vec2::new(5.0, 5.0), Vec2::new(15.0, 5.0), 0.25), None);
    sim.open_door("gate", true).unwrap();
    step_for(&mut sim, 20);
    assert!(sim.doors().all(|door| door.open && door.locked));
    assert!(sim.open_door("hatch", true).is_err());
}

#[test]
fn a_game_talks_to_scripts_and_reads_the_log() {
    let mut sim = gatehouse().sim();
    let porter = member_of(&sim, "porters");
    let visitor = member_of(&sim, "visitors");
    sim.step();
    sim.send(porter, "greet", &json!({ "name": "Ada" })).unwrap();
    sim.step();

    let log = sim.take_log();
    let Some(Entry::Printed { tick, agent, text }) = log.iter().find(|entry| matches!(entry, Entry::Printed { .. }))
    else {
        panic!("{log:?}")
    };
    assert_eq!(typed::<u64>(*tick), 2);
    assert_eq!(typed::<Option<AgentId>>(*agent), Some(porter));
    assert_eq!(typed::<&String>(text), "hello Ada");
    let Some(Entry::Event { tick, agent, name, data }) = log.iter().find(|entry| matches!(entry, Entry::Event { .. }))
    else {
        panic!("{log:?}")
    };
    assert_eq!(typed::<u64>(*tick), 2);
    assert_eq!(typed::<Option<AgentId>>(*agent), Some(porter));
    assert_eq!(typed::<&String>(name), "greeted");
    assert_eq!(typed::<&Json>(data), &json!({ "times": 1 }));
    assert!(sim.take_log().is_empty());

    sim.sound(visitor, "knock", 5.0).unwrap();
    sim.step();
    assert_eq!(sim.public(porter)["mood"], "alert");

    assert!(!sim.is_finished());
    sim.emit(visitor, "bell", &json!(2)).unwrap();
    sim.step();
    assert_eq!(sim.metrics()["bells"], 2);
    assert!(sim.is_finished());
}

#[test]
fn a_script_error_is_a_diagnostic_and_outlasts_a_reload() {
    let pack = gatehouse();
    let mut sim = pack.sim();
    sim.step();
    sim.send(member_of(&sim, "porters"), "trip", &Json::Null).unwrap();
    sim.step();

    let error = sim.errors()[0].clone();
    assert!(sim.problems().contains(&error));
    let Diagnostic { severity, message, file, line, excerpt, traceback, count, .. } = error.clone();
    assert_eq!(typed::<Severity>(severity), Severity::Error);
    assert!(typed::<String>(message).contains("tripped"));
    assert!(typed::<String>(file).ends_with("porter.lua"));
    assert_eq!(typed::<u32>(line), 8);
    assert!(typed::<Vec<(u32, String)>>(excerpt).iter().any(|(number, text)| *number == 8 && text.contains("trip")));
    assert!(!typed::<Vec<String>>(traceback).is_empty());
    assert_eq!(typed::<u64>(count), 1);
    let log = sim.take_log();
    assert!(log.iter().any(|entry| matches!(entry, Entry::Problem(problem) if *problem == error)));

    pack.edit("scripts/porter.lua", "error(\"tripped\")", "");
    sim.reload().unwrap();
    assert!(!sim.problems().contains(&error));
    assert_eq!(sim.errors(), [error]);
}

#[test]
fn a_game_makes_diagnostics_of_its_own() {
    let plain = Diagnostic::error("no map");
    assert_eq!(plain.location(), "");
    assert_eq!(plain.to_string(), "error: no map");

    let mut located = Diagnostic::in_file("level.toml", 3, "no door");
    assert_eq!(located.location(), "level.toml:3");
    located.severity = Severity::Latent;
    assert_eq!(located.clone().strict().severity, Severity::Error);
    located.severity = Severity::Warning;
    assert_eq!(located.clone().strict().severity, Severity::Warning);

    let problems = Problems::from(plain.clone());
    assert_eq!(problems, Problems(vec![plain]));
    assert_eq!(typed::<&Vec<Diagnostic>>(&problems.0).len(), 1);
    let error: Box<dyn Error + Send + Sync> = problems.into();
    assert_eq!(error.to_string(), "error: no map");
}

#[test]
fn an_agent_that_gets_nowhere_is_in_the_log() {
    let dithering = "return machine { start = 'left', states = {
      left = { transitions = { { when = function() return true end, to = 'right' } } },
      right = { transitions = { { when = function() return true end, to = 'left' } } } } }";
    let mut sim = Pack::solo(dithering, "").sim();
    step_for(&mut sim, 100);
    assert_eq!(sim.troubles().len(), 1);

    let log = sim.take_log();
    let Some(Entry::Trouble { tick, agent, kind, text }) = log.first() else { panic!("{log:?}") };
    assert!(typed::<u64>(*tick) < 100);
    assert_eq!(typed::<AgentId>(*agent).number(), 1);
    assert_eq!(typed::<Trouble>(*kind), Trouble::Dithering);
    assert!(typed::<&String>(text).contains("left"));
    assert!([Trouble::Stuck, Trouble::Dithering, Trouble::Replanning].is_sorted());
}

#[test]
fn a_run_is_saved_and_loaded() {
    let pack = gatehouse();
    let mut sim = pack.sim();
    step_for(&mut sim, 5);
    let mut loaded = Sim::load(&pack.project(), &sim.save()).unwrap();
    assert_eq!(loaded.hash(), sim.hash());
    loaded.step();
    assert_ne!(loaded.hash(), sim.hash());
    assert!(Sim::load(&pack.project(), b"not a save").is_err());
}

#[test]
fn a_scenario_is_checked_against_its_test() {
    let pack = gatehouse();
    let mut sim = Sim::new(&pack.project().tests()[0], 3).unwrap();
    let Test { seeds, at_least, expectations, .. } = sim.test();
    assert_eq!(typed::<Vec<u64>>(seeds), [3, 4, 5]);
    assert_eq!(typed::<usize>(at_least), 2);
    assert_eq!(typed::<usize>(expectations), 1);
    assert_eq!(sim.unmet().len(), 1);
    sim.emit(member_of(&sim, "visitors"), "bell", &json!(2)).unwrap();
    sim.step();
    assert_eq!(sim.unmet(), []);
}

fn next_update(live: &mut Live) -> Update {
    let deadline = Instant::now() + Duration::from_secs(30);
    loop {
        if let Some(update) = live.poll() {
            return update;
        }
        assert!(Instant::now() < deadline, "the edit was not noticed");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn a_live_run_restarts_and_follows_its_files() {
    let pack = gatehouse();
    let mut live = Live::new(pack.project(), Start::Seed(5)).unwrap();
    assert_eq!(live.project().name(), pack.project().name());
    assert_eq!(live.broken(), None);
    live.sim_mut().unwrap().step();
    let save: Vec<u8> = live.sim().unwrap().save();

    assert!(live.restart(Start::Seed(typed::<u64>(6))));
    assert_eq!(live.sim().unwrap().seed(), 6);
    assert!(live.restart(Start::Save(save)));
    assert_eq!(live.sim().unwrap().tick(), 1);

    // A rename is one change, where a write could be noticed while the file is still empty.
    pack.write("porter.draft", "return behavior {");
    std::fs::rename(pack.path("porter.draft"), pack.path("scripts/porter.lua")).unwrap();
    let Update { files, result, .. } = next_update(&mut live);
    assert!(typed::<Vec<PathBuf>>(files).iter().any(|file| file.ends_with("porter.lua")));
    assert!(typed::<Result<Vec<String>, Problems>>(result).is_err());
    assert!(live.broken().is_some());
}

/// The name of a figure's variant, once its fields have been checked.
fn checked_variant(figure: &Figure) -> &'static str {
    match figure.clone() {
        Figure::Area { outlines, triangles, color } => {
            assert_eq!(typed::<Vec<Vec<Vec2>>>(outlines).is_empty(), typed::<Vec<[Vec2; 3]>>(triangles).is_empty());
            typed::<Rgba>(color);
            "area"
        }
        Figure::Convex { points, color } => {
            assert!(typed::<Vec<Vec2>>(points).len() >= 3);
            typed::<Rgba>(color);
            "convex"
        }
        Figure::Stroke { points, width, color } => {
            assert!(typed::<Vec<Vec2>>(points).len() >= 2);
            assert!(typed::<f32>(width) >= 0.0);
            typed::<Rgba>(color);
            "stroke"
        }
        Figure::Darts(darts) => {
            // The pattern has no `..`, since a game may build a `Dart` and so it can gain no field.
            let Dart { points, color } = typed::<Vec<Dart>>(darts)[0];
            assert!(typed::<[Vec2; 3]>(points).iter().all(|point| point.is_finite()));
            typed::<Rgba>(color);
            "darts"
        }
        Figure::Label { at, text, color } => {
            assert!(typed::<Vec2>(at).is_finite());
            assert!(!typed::<String>(text).is_empty());
            typed::<Rgba>(color);
            "label"
        }
        _ => "other",
    }
}

#[test]
fn a_run_is_drawn_as_figures() {
    let sim = gatehouse().sim();
    let mut view = View::default();
    view.overlays = BTreeSet::from([Overlay::Names]);
    view.selected = Some(member_of(&sim, "porters"));
    view.blend = 0.5_f32;
    view.pixel = 0.01_f32;
    view.bounds = (Vec2::ZERO, sim.size());
    view.light = true;
    assert_ne!(view, View::default());

    let crowd = Pack::new("[world]\nsize = [200, 200]\n[groups.crowd]\ncount = 5000").sim();
    let mut figures = sim.level_figures(view.light).to_vec();
    figures.extend(sim.figures(&view));
    figures.extend(crowd.figures(&View::default()));
    let variants: BTreeSet<&str> = figures.iter().map(checked_variant).collect();
    assert!(variants.is_superset(&["area", "convex", "darts", "label", "stroke"].into()), "{variants:?}");
}

#[test]
fn overlays_are_listed_in_the_order_of_painting() {
    let released = [
        Overlay::Regions,
        Overlay::Heat,
        Overlay::Roadmap,
        Overlay::Learned,
        Overlay::Sight,
        Overlay::Trails,
        Overlay::Footprints,
        Overlay::Paths,
        Overlay::Spots,
        Overlay::LastSeen,
        Overlay::Drives,
        Overlay::Fan,
        Overlay::Sounds,
        Overlay::Names,
        Overlay::Debug,
        Overlay::Blinkers,
    ];
    let all: &'static [Overlay] = Overlay::ALL;
    assert!(all.is_sorted());
    assert!(released.is_sorted());
    for overlay in released {
        let (name, description) = overlay.words();
        assert!(all.contains(&overlay));
        assert!(name.len() < description.len());
        assert_ne!(overlay.color(), [0; 4]);
    }
    assert!(Overlay::Heat.needs_selection());
    assert!(!Overlay::Names.needs_selection());
}
