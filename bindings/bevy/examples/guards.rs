//! A whole Bevy program, with no window: it moves Zaroff's guard with its own physics, and carries out its acts.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use bevy_zaroff::host::{Builtins, Game, Json, Problems, Project, Start, json};
use bevy_zaroff::{ActStarted, EndAct, MovedByGame, SpawnAgent, Zaroff, ZaroffPlugin, ZaroffSystems};

const SCENARIO: &str = "world.map = 'host'\ngroups.guards = { count = 0, body = 'host', run = 'guard' }";
const GUARD: &str = "return tree.sequence { { 'go_to', target = 'gate' }, { 'act', name = 'salute' } }";

fn move_bodies(time: Res<Time>, mut bodies: Query<(&MovedByGame, &mut Transform)>) {
    for (body, mut transform) in &mut bodies {
        transform.translation += body.velocity * time.delta_secs();
    }
}

fn carry_out_acts(
    mut started: MessageReader<ActStarted>,
    mut endings: MessageWriter<EndAct>,
    bodies: Query<&Transform>,
) -> Result {
    for ActStarted { entity, act, name, .. } in started.read() {
        println!("{name} at {:.1}", bodies.get(*entity)?.translation);
        endings.write(EndAct { act: *act, outcome: Ok(Json::Null) });
    }
    Ok(())
}

fn main() -> Result<(), Problems> {
    let files = [("yard.toml", SCENARIO), ("scripts/guard.lua", GUARD)].map(|(path, text)| (path.into(), text.into()));
    let level = json!({
        "world": { "size": [20, 10] },
        "walls": { "hedge": { "rect": [9, 0, 1, 7] } },
        "places": { "gate": { "circle": [17, 2, 0.5] } },
    });
    let project = Project::from_files("castle", files, &Builtins::with_standard_library([])).level(level);

    let mut app = App::new();
    app.add_plugins((TimePlugin, ZaroffPlugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(16)))
        .insert_resource(Zaroff::new(Game::new(project, Start::Seed(1))?))
        .add_systems(FixedUpdate, move_bodies.in_set(ZaroffSystems::Move))
        .add_systems(Update, carry_out_acts);
    app.world_mut().spawn((SpawnAgent::of("guards"), Transform::from_xyz(2.0, 0.0, 2.0)));
    for _ in 0..1200 {
        app.update();
    }
    Ok(())
}
