//! A run that a game drove through the embedding API can be rewound, and replayed.

use zaroff::{AgentId, Sim, Vec2, json};
use zaroff_engine::inspect::{Event, History, Input};

use crate::pack::Pack;

const TICKS: u64 = 200;

fn yard() -> Pack {
    let guard = "return behavior {
      update = function(_, agent) agent:attract(agent.memory.goal or vec(15, 15)) end,
      on = {
        go = function(_, agent, data) agent.memory.goal = vec(data[1], data[2]) end,
        step = function(_, agent, data) agent.memory.goal = data.position end } }";
    let rules = "return rules { on = { reinforce = function() world:spawn('guards') end } }";
    let scenario = "rules = 'game'\n[groups.player]\nat = [[3, 3]]\n[groups.guards]\ncount = 5\nrun = 'guard'
        [doors.gate]\nline = [[10, 9], [10, 11]]";
    Pack::new(scenario).script("guard", guard).script("game", rules)
}

/// What the game does before a tick. Over a run, it calls every method of the embedding API that changes one.
fn play(sim: &mut Sim) {
    let ids: Vec<AgentId> = sim.poses().map(|pose| pose.id).collect();
    let player = ids[0];
    let tick = sim.tick();
    match tick {
        ..150 => sim.place(player, Vec2::new(3.0 + 0.05 * tick as f32, 3.0), 0.0).unwrap(),
        150 => sim.release(player),
        _ => {}
    }
    match tick {
        20 => sim.send(ids[1], "go", &json!([2, 18])).unwrap(),
        35 => sim.open_door("gate", true).unwrap(),
        40 => sim.emit(player, "reinforce", &json!(null)).unwrap(),
        61 => sim.lock_door("gate", true).unwrap(),
        90 => sim.sound(player, "step", 30.0).unwrap(),
        95 => assert!(sim.open_door("no such door", true).is_err()),
        _ => {}
    }
}

struct PlayedRun {
    sim: Sim,
    history: History,
    /// At each tick, once the game has given the inputs of that tick.
    hashes: Vec<u64>,
}

/// The game steps the run by itself, as it would with no history.
fn played(pack: &Pack, mut between_ticks: impl FnMut(&mut Sim)) -> PlayedRun {
    let mut sim = pack.sim();
    let mut history = History::new(&mut sim, usize::MAX);
    let mut hashes = Vec::new();
    for _ in 0..TICKS {
        play(&mut sim);
        between_ticks(&mut sim);
        hashes.push(sim.hash());
        sim.step();
        history.catch_up(&mut sim);
    }
    hashes.push(sim.hash());
    PlayedRun { sim, history, hashes }
}

#[test]
fn every_tick_can_be_gone_back_to_even_across_a_reload() {
    let pack = yard();
    let PlayedRun { mut sim, mut history, hashes } = played(&pack, |sim| {
        if sim.tick() == 70 {
            pack.edit("scripts/guard.lua", "vec(15, 15)", "vec(15, 5)");
            sim.reload().unwrap();
        }
    });
    for tick in (0..=TICKS).rev().chain([TICKS]) {
        history.seek(&mut sim, tick);
        assert_eq!(sim.hash(), hashes[tick as usize], "at tick {tick}");
    }
}

#[test]
fn the_inputs_replay_from_json_to_the_same_hash_and_each_of_them_matters() {
    let pack = yard();
    let run = played(&pack, |_| {});
    let recording = serde_json::to_string(&run.history.inputs().collect::<Vec<_>>()).unwrap();
    let inputs: Vec<(u64, Input)> = serde_json::from_str(&recording).unwrap();
    let replay_without = |left_out: Option<usize>| {
        let mut sim = Sim::new(&pack.project().threads(2), 1).unwrap();
        let mut hashes = Vec::new();
        for now in 0..=TICKS {
            for (index, (tick, input)) in inputs.iter().enumerate() {
                if *tick == now && Some(index) != left_out {
                    sim.apply(input).unwrap();
                }
            }
            hashes.push(sim.hash());
            sim.step();
        }
        hashes
    };
    assert_eq!(replay_without(None), run.hashes);
    let others: Vec<usize> =
        (0..inputs.len()).filter(|&index| !matches!(inputs[index].1, Input::Place { .. })).collect();
    assert_eq!(others.len(), 6);
    for index in others {
        assert_ne!(replay_without(Some(index)), run.hashes, "{:?}", inputs[index]);
    }
}

#[test]
fn an_input_in_the_past_starts_a_branch() {
    let PlayedRun { mut sim, mut history, hashes } = played(&yard(), |_| {});
    history.seek(&mut sim, 50);
    sim.open_door("gate", false).unwrap();
    for _ in 0..30 {
        sim.step();
    }
    assert!(history.catch_up(&mut sim));
    let branched = sim.hash();
    assert!(history.last_tick() == 80 && branched != hashes[80]);
    history.seek(&mut sim, 45);
    assert_eq!(sim.hash(), hashes[45]);
    history.seek(&mut sim, TICKS);
    assert_eq!(sim.hash(), branched);
}

#[test]
fn events_are_plain_data() {
    let mut sim = yard().sim();
    let player = sim.poses().next().unwrap().id;
    sim.emit(player, "won", &json!({ "score": 3 })).unwrap();
    sim.apply(&Input::RunLua { agent: None, code: "print('hello')".into() }).unwrap();
    let events = sim.take_events();
    assert!(matches!(&events[..], [Event::Emitted { name, .. }, Event::Printed { .. }] if name == "won"));
    assert_eq!(serde_json::from_str::<Vec<Event>>(&serde_json::to_string(&events).unwrap()).unwrap(), events);
}
