//! The plugin in an app with no window.

use std::time::{Duration, Instant};

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_time::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use bevy_zaroff::host::{Game, Start, json, project};
use bevy_zaroff::*;
use tempfile::TempDir;

const SCENARIO: &str = "world.size = [20, 20]
groups.dogs = { at = [[2, 2]], run = 'main' }
groups.guards = { count = 0, body = 'host', run = 'main' }
groups.players = { count = 0 }";
const MAIN: &str = "return machine { start = 'walk', states = {
  walk = { run = function(_, agent) return { 'go_to', target = agent.position + vec(4, 0) } end,
    transitions = { { on = 'done', to = 'wave' } } },
  wave = { run = { 'act', name = 'wave', hand = 'left' },
    transitions = { { on = 'done', action = function(_, agent, result) agent:emit('waved', result) end, to = 'rest' } } },
  rest = {} } }";

#[derive(Resource)]
struct Heard<M>(Vec<M>);

fn hear<M: Message + Clone>(app: &mut App) {
    app.insert_resource(Heard::<M>(Vec::new()));
    app.add_systems(Update, |mut reader: MessageReader<M>, mut heard: ResMut<Heard<M>>| {
        heard.0.extend(reader.read().cloned())
    });
}

fn heard<M: Message + Clone>(app: &App) -> Vec<M> {
    app.world().resource::<Heard<M>>().0.clone()
}

fn start(pack: &TempDir) -> Zaroff {
    let mut game = Game::new(project(pack.path().to_str().unwrap()).unwrap(), Start::Seed(1)).unwrap();
    game.watch_files();
    Zaroff::new(game)
}

/// It has 100 frames a second.
fn app() -> (App, TempDir) {
    let pack = TempDir::new().unwrap();
    std::fs::create_dir(pack.path().join("scripts")).unwrap();
    std::fs::write(pack.path().join("yard.toml"), SCENARIO).unwrap();
    std::fs::write(pack.path().join("scripts/main.lua"), MAIN).unwrap();
    let mut app = App::new();
    app.add_plugins((TimePlugin, ZaroffPlugin));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(10)));
    app.update();
    app.insert_resource(start(&pack));
    hear::<ActStarted>(&mut app);
    hear::<ActCancelled>(&mut app);
    hear::<Emitted>(&mut app);
    hear::<Problem>(&mut app);
    hear::<Reloaded>(&mut app);
    (app, pack)
}

fn play(app: &mut App, frames: u32) {
    for _ in 0..frames {
        app.update();
    }
}

fn agents(app: &mut App) -> Vec<Entity> {
    app.world_mut().query_filtered::<Entity, With<Agent>>().iter(app.world()).collect()
}

fn transform(app: &App, entity: Entity) -> Transform {
    *app.world().get::<Transform>(entity).unwrap()
}

fn ask<T>(app: &mut App, ask: impl FnOnce(&mut Game) -> T) -> T {
    ask(app.world_mut().resource_mut::<Zaroff>().game())
}

#[test]
fn an_agent_has_an_entity_that_moves_in_every_frame_and_faces_its_way() {
    let (mut app, _pack) = app();
    play(&mut app, 100);
    assert_eq!(ask(&mut app, |game| game.sim().tick()), 20);
    let [dog] = agents(&mut app)[..] else { panic!("there is one dog") };
    for _ in 0..10 {
        let before = transform(&app, dog).translation;
        app.update();
        assert!((transform(&app, dog).translation - before).distance(Vec3::X * 0.014) < 0.002);
    }
    assert!(transform(&app, dog).forward().distance(Vec3::X) < 0.01);
}

#[test]
fn the_game_moves_its_own_bodies_and_ends_their_acts() {
    let (mut app, _pack) = app();
    let guard = app.world_mut().spawn((SpawnAgent::of("guards"), Transform::from_xyz(2.0, 0.0, 9.0))).id();
    play(&mut app, 100);
    assert_eq!(transform(&app, guard).translation, Vec3::new(2.0, 0.0, 9.0), "nothing has moved it");

    let physics = |time: Res<Time>, mut bodies: Query<(&MovedByGame, &mut Transform)>| {
        for (body, mut transform) in &mut bodies {
            transform.translation += body.velocity * time.delta_secs();
        }
    };
    app.add_systems(FixedUpdate, physics.in_set(ZaroffSystems::Move));
    play(&mut app, 500);
    assert!(transform(&app, guard).translation.distance(Vec3::new(6.0, 0.0, 9.0)) < 0.6);
    let started = heard::<ActStarted>(&app).into_iter().find(|started| started.entity == guard).unwrap();
    assert_eq!((started.name.as_str(), &started.arguments), ("wave", &json!({ "hand": "left" })));

    app.world_mut().write_message(EndAct { act: started.act, outcome: Ok(json!(3)) });
    play(&mut app, 20);
    let emitted: Vec<_> = heard::<Emitted>(&app).into_iter().map(|it| (it.entity, it.name, it.data)).collect();
    assert_eq!(emitted, [(Some(guard), "waved".into(), json!(3))]);
}

#[test]
fn entities_and_agents_go_together() {
    let (mut app, pack) = app();
    play(&mut app, 500);
    let dog = agents(&mut app)[0];
    app.world_mut().despawn(dog);
    play(&mut app, 10);
    assert_eq!(ask(&mut app, |game| game.poses(1.0).count()), 0);
    assert_eq!(heard::<ActCancelled>(&app)[0].entity, dog);

    let player = app.world_mut().spawn((SpawnAgent::of("players"), Piloted, Transform::from_xyz(5.0, 1.0, 5.0))).id();
    play(&mut app, 10);
    app.world_mut().get_mut::<Transform>(player).unwrap().translation.z = 8.0;
    play(&mut app, 10);
    assert_eq!(ask(&mut app, |game| game.poses(1.0).next().unwrap().position.to_array()), [5.0, 8.0]);
    let id = app.world().get::<Agent>(player).unwrap().id;
    ask(&mut app, |game| game.remove(id)).unwrap();
    play(&mut app, 10);
    assert_eq!(agents(&mut app), []);

    for _ in 0..2 {
        app.insert_resource(start(&pack));
        play(&mut app, 10);
        assert_eq!(agents(&mut app).len(), 1);
    }
}

#[test]
fn edits_reload_and_mistakes_are_messages() {
    let (mut app, pack) = app();
    app.world_mut().spawn(SpawnAgent::of("gaurds"));
    std::fs::write(pack.path().join("scripts/main.lua"), MAIN.replace("name = 'wave'", "name = 'bow'")).unwrap();
    let began = Instant::now();
    while heard::<Reloaded>(&app).is_empty() {
        assert!(began.elapsed() < Duration::from_secs(30), "it never reloaded");
        app.update();
    }
    play(&mut app, 500);
    assert_eq!(heard::<ActStarted>(&app).last().unwrap().name, "bow");
    assert!(heard::<Problem>(&app)[0].0.message.contains("did you mean `guards`?"));
}
