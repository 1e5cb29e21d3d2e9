//! What a game can do with a run.

use zaroff::{AgentId, Entry, Sim, Vec2, json};

use crate::pack::{Drive, GAITS, Pack, on_enter, on_update};

fn ids(sim: &Sim) -> Vec<AgentId> {
    sim.poses().map(|pose| pose.id).collect()
}

#[test]
fn a_placed_body_goes_where_the_game_says_and_others_keep_clear_of_it() {
    for gait in GAITS {
        let more = format!("gait = '{gait}'\n[groups.crowd]\ncount = 12\nrun = 'press'");
        let pack = Pack::solo(&on_enter("agent:attract(vec(5, 15))"), &more)
            .script("press", &on_enter("agent:attract(vec(8, 5))"));
        let mut sim = pack.sim();
        let player = ids(&sim)[0];
        for step in 1..=60 {
            sim.place(player, Vec2::new(5.0 + 0.05 * step as f32, 5.0), 1.0).unwrap();
            sim.step();
        }
        assert!(sim.poses().next().unwrap().velocity.abs_diff_eq(Vec2::X, 1e-3));
        let mut sim = Sim::load(&pack.project(), &sim.save()).unwrap();
        sim.run(400);
        let poses: Vec<_> = sim.poses().collect();
        assert!(poses[0].position == Vec2::new(8.0, 5.0) && (poses[0].heading - 1.0).abs() < 1e-5);
        let nearest = poses[1..].iter().map(|pose| pose.position.distance(poses[0].position)).fold(f32::MAX, f32::min);
        assert!((0.47..1.0).contains(&nearest), "{nearest}");
        sim.release(player);
        sim.run(600);
        assert!(sim.poses().next().unwrap().position.distance(Vec2::new(5.0, 15.0)) < 1.0);
        assert!(sim.place(player, Vec2::NAN, 0.0).is_err());
    }
}

#[test]
fn messages_sounds_and_doors_reach_the_scripts() {
    let main = "return behavior { on = {
        hello = function(_, agent, data) print(data.list[2]); agent.public.mood = data.mood end,
        step = function(_, _, data, sender) print(sender.id, data.position.x, world:door('gate').locked) end } }";
    let pack = Pack::solo(main, "[groups.player]\nat = [[7, 5]]\n[doors.gate]\nline = [[12, 4], [12, 5]]");
    let mut sim = pack.sim();
    let [hero, player] = ids(&sim)[..] else { panic!() };
    sim.step();
    sim.send(hero, "hello", &json!({ "list": [1, "two"], "mood": "glad" })).unwrap();
    sim.lock_door("gate", true).unwrap();
    sim.open_door("gate", true).unwrap();
    for range in [1.0, 3.0] {
        sim.sound(player, "step", range).unwrap();
    }
    assert_eq!(sim.run(30), ["two", "2 7 true"]);
    assert_eq!(sim.public(hero)["mood"], "glad");
    let gate = sim.doors().next().unwrap();
    assert!(gate.open && gate.locked && gate.hinge == Vec2::new(12.0, 4.0) && gate.tip.y < 4.2);
    assert_eq!(sim.open_door("gaet", true).unwrap_err().0[0].message, "there is no door `gaet`; did you mean `gate`?");
    sim.emit(player, "won", &json!(3)).unwrap();
    assert!(matches!(&sim.take_log()[..], [Entry::Event { name, data, .. }] if name == "won" && *data == 3));
}

#[test]
fn scripts_call_the_games_functions_on_any_thread_and_after_a_reload() {
    let pack = Pack::solo(&on_update("print(host.echo(agent, vec(1, 2))[2][2], host.absent)"), "");
    let project = pack.project().threads(2).function("echo", |arguments| Ok(json!(arguments)));
    let project =
        project.function("refuse", |_| Err("not today".into())).function("panic", |_| panic!("a bug of the game's"));
    let mut sim = Sim::new(&project, 1).unwrap();
    assert_eq!(sim.run(1), ["2 nil"]);
    for (function, message) in [("refuse", "not today"), ("panic", "it panicked")] {
        pack.write("scripts/main.lua", &on_update(&format!("host.{function}()")));
        sim.reload().unwrap();
        sim.stumble(2);
        assert_eq!(
            (&sim.problems()[0].message, sim.problems()[0].line),
            (&format!("`host.{function}` failed: {message}"), 2)
        );
    }
}
