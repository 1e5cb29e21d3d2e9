//! One hosted session, which `session.c`, `session.lua` and `Session.cs` play too. All four must print the same line.
//!
//! It takes the folder of the pack and, if it is to be recorded, a file.

use zaroff_host::{AgentId, Event, Game, Json, Problems, Report, Spawn, Start, Vec2, json};

/// The game has a fence here that the engine does not know of.
const FENCE_X: f64 = 21.0;
const TICK_SECONDS: f64 = 0.05;

fn change_the_world(game: &mut Game, tick: u32) -> Result<(), Problems> {
    match tick {
        50 => game.add_wall("crate", json!({ "rect": [15, 10, 2, 2] })),
        100 => game.spawn(Spawn::new("workers", Vec2::new(2.0, 14.0)).heading(0.5).args(json!({ "tool": "axe" }))).map(drop),
        150 => game.move_wall("crate", Vec2::new(8.0, 13.0)),
        200 => game.set("params.worker.patience=2").map(drop),
        250 => game.spawn_item("coin", Vec2::new(20.0, 14.0)).map(drop),
        300 => game.set_level(json!({"world": {"size": [24, 16]}, "walls": {"barn": {"rect": [4, 4, 2, 6]}}, "floors": {"loft": {"elevation": 3}}, "doors": {"gate": {"line": [[18, 2], [19, 2]]}}})),
        350 => game.open_door("gate", true),
        400 => game.remove(AgentId::from_number(2)),
        450 => game.remove_wall("crate"),
        _ => Ok(()),
    }
}

fn move_bodies(game: &mut Game) -> Result<(), Problems> {
    let mut reports = Vec::new();
    for pose in game.poses(1.0).filter(|pose| pose.is_moved_by_game) {
        let moved = pose.position.as_dvec2() + pose.velocity.as_dvec2() * TICK_SECONDS;
        reports.push(Report::new(pose.agent, moved.with_x(moved.x.min(FENCE_X)).as_vec2(), pose.velocity));
    }
    game.report(reports)
}

fn main() -> Result<(), Problems> {
    let mut arguments = std::env::args().skip(1);
    let project = zaroff_host::project(&arguments.next().expect("the folder of the pack is given"))?
        .level(json!({"world": {"size": [24, 16]}, "walls": {"shed": {"rect": [10, 6, 3, 3]}}}))
        .function("strength", |arguments| Ok(json!(arguments[0].as_u64().unwrap_or(0) * 10)));
    let mut game = Game::new(project, Start::Seed(7))?;
    if let Some(file) = arguments.next() {
        game.record(file)?;
    }

    let mut cancelled = 0;
    for tick in 1..=600 {
        change_the_world(&mut game, tick)?;
        game.step();
        move_bodies(&mut game)?;
        for event in game.events() {
            match event {
                // A third of the agents succeed, a third fail, and a third are left waiting.
                Event::ActStarted { act, .. } => match act.agent.number() % 3 {
                    0 => game.end_act(act, Ok(json!(tick)))?,
                    1 => game.end_act(act, Err(Json::Null))?,
                    _ => {}
                },
                Event::ActCancelled { .. } => cancelled += 1,
                _ => {}
            }
        }
    }
    assert_eq!(game.sim().errors(), []);
    let corners = game.path("workers", Vec2::new(2.0, 7.0), Vec2::new(8.0, 7.0))?.map_or(0, |path| path.len());
    let zaroff_host::HudItem::Score { text: swings, .. } = game.hud()[0] else { panic!("the rules show a score") };
    let swings = swings.to_owned();
    let doors = game.sim().doors().filter(|door| door.open).count();
    let counts = [game.poses(1.0).count(), game.items().len(), doors, game.bones(1.0).len(), corners];
    println!("{:016x} swings {swings} cancelled {cancelled} counts {counts:?}", game.sim().hash());
    Ok(())
}
