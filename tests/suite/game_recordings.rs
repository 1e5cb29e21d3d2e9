//! Recordings of a game, which replay with no game.

use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};

use rand::SeedableRng;
use rand_pcg::Pcg32;
use zaroff::builtins;
use zaroff_engine::inspect::History;
use zaroff_host::replica::{Feed, open_recording};
use zaroff_host::{Event, Game, Sim, Start, json};

use crate::games::{agent, busy_game, busy_pack, freely, meddle, play, start};
use crate::pack::{Pack, repository};

fn replayed(path: &Path) -> (Feed, Sim) {
    let (mut feed, mut sim) = open_recording(path, &builtins()).unwrap();
    feed.catch_up(&mut sim);
    (feed, sim)
}

#[test]
fn whatever_a_game_does_replays_exactly_even_from_the_middle_and_once_its_pack_is_gone() {
    for seed in 0..6 {
        let pack = busy_pack();
        let elsewhere = Pack::empty();
        let file = elsewhere.path("bug.zrec");
        let mut game = busy_game(&pack, seed);
        let mut random = Pcg32::seed_from_u64(seed);
        for tick in 0..300 {
            if tick == 20 * seed {
                game.record(&file).unwrap();
            }
            if tick == 150 {
                pack.write("scripts/main.lua", &pack.read("scripts/main.lua").replace("after = 1", "after = 2"));
                game.reload().unwrap();
                game.set("groups.dogs.speed=3").unwrap();
            }
            meddle(&mut game, &mut random);
            game.step();
        }
        drop(pack);
        let (feed, sim) = replayed(&file);
        assert_eq!((feed.drift(), feed.ending(), sim.tick()), (None, None, 300), "seed {seed}");
        assert_eq!(sim.hash(), game.sim().hash(), "seed {seed}");
    }
}

#[test]
fn the_answers_of_host_functions_replay_and_rewind() {
    let main = "return behavior { update = function(_, agent)
      local push = host.wind('east')
      assert(push == host.wind('east') and not pcall(host.wind, 'up'))
      agent.public.sum = (agent.public.sum or 0) + push end }";
    let pack = Pack::solo(main, "count = 300\nsolid = false");
    let calls = AtomicU32::new(0);
    let wind = move |arguments: &[serde_json::Value]| match arguments[0].as_str() {
        Some("east") => Ok(json!(calls.fetch_add(1, Ordering::Relaxed))),
        _ => Err("no such wind".to_owned()),
    };
    let mut game = Game::new(pack.project().threads(2).function("wind", wind), Start::Seed(1)).unwrap();
    game.record(pack.path("wind.zrec")).unwrap();
    play(&mut game, 25, freely);
    let halfway = game.sim().hash();
    play(&mut game, 25, freely);
    assert_eq!(game.sim().errors(), []);
    assert!(game.sim().public(agent(1))["sum"].as_f64().unwrap() > 1000.0);

    let (mut feed, mut sim) = open_recording(&pack.path("wind.zrec"), &builtins()).unwrap();
    let mut history = History::new(&mut sim, 1 << 30);
    feed.catch_up(&mut sim);
    assert_eq!(sim.hash(), game.sim().hash());
    history.seek(&mut sim, 25);
    assert_eq!(sim.hash(), halfway);
}

#[test]
fn a_recording_holds_the_packs_that_it_depends_on_and_no_path_of_the_machine() {
    let library = Pack::empty().script("stroll", "return behavior { run = 'wander' }");
    let pack = Pack::new("[groups.hero]\nrun = 'stroll'");
    let name = library.path("").file_name().unwrap().to_str().unwrap().to_owned();
    pack.write("pack.toml", &format!("\u{feff}[dependencies]\r\nlibrary = {{ path = '../{name}' }}"));
    let mut game = start(&pack);
    game.record(pack.path("a.zrec")).unwrap();
    play(&mut game, 60, freely);
    drop(library);
    assert_eq!(replayed(&pack.path("a.zrec")).1.hash(), game.sim().hash());
    let bytes = std::fs::read(pack.path("a.zrec")).unwrap();
    assert!(!String::from_utf8_lossy(&bytes).contains(pack.path("").parent().unwrap().to_str().unwrap()));
}

#[test]
fn a_recording_that_is_cut_short_or_damaged_opens_up_to_there() {
    let pack = busy_pack();
    let file = pack.path("crash.zrec");
    let mut game = busy_game(&pack, 1);
    game.record(&file).unwrap();
    let size = || std::fs::metadata(&file).unwrap().len() as usize;
    let opening = size();
    play(&mut game, 30, freely);
    let (thirty_ticks, hash) = (size(), game.sim().hash());
    play(&mut game, 30, freely);
    let whole = std::fs::read(&file).unwrap();

    std::fs::write(&file, &whole[..thirty_ticks + 11]).unwrap();
    let (feed, sim) = replayed(&file);
    assert_eq!((feed.ending(), sim.hash()), (Some("the recording is cut short after tick 30"), hash));

    let mut damaged = whole.clone();
    damaged[thirty_ticks + 12] ^= 1;
    std::fs::write(&file, damaged).unwrap();
    let (feed, sim) = replayed(&file);
    assert_eq!((feed.ending(), sim.hash()), (Some("the recording is damaged after tick 30"), hash));

    let refusal = |bytes: &[u8]| {
        std::fs::write(&file, bytes).unwrap();
        open_recording(&file, &builtins()).map(drop).unwrap_err().to_string()
    };
    assert!(refusal(&whole[..opening / 2]).contains("before its first tick"));
    assert!(refusal(b"").contains("not a Zaroff recording"));
    assert!(refusal(b"zaroff recording\n\x09\0\0\0").contains("of format 9"));
}

#[test]
fn a_replay_that_goes_another_way_says_from_when() {
    let pack = Pack::solo("return behavior { run = 'wander' }", "");
    let mut game = start(&pack);
    game.record(pack.path("a.zrec")).unwrap();
    play(&mut game, 20, freely);
    let (mut feed, mut sim) = open_recording(&pack.path("a.zrec"), &builtins()).unwrap();
    sim.place(agent(1), zaroff::Vec2::ONE, 0.0).unwrap();
    feed.catch_up(&mut sim);
    assert!(feed.drift().unwrap().starts_with("from tick 1 on, this is not exactly what happened"));
}

#[test]
fn a_recording_that_cannot_be_written_is_an_error_and_the_game_goes_on() {
    let pack = busy_pack();
    let mut game = busy_game(&pack, 1);
    assert!(game.record(pack.path("no/such/folder.zrec")).unwrap_err().to_string().contains("cannot be written"));
    play(&mut game, 5, freely);
    assert!(!game.events().iter().any(|event| matches!(event, Event::Problem(_))));
}

/// It is of the session in `bindings/session`, and has every kind of entry.
#[test]
fn a_recording_of_format_1_still_replays() {
    let (feed, mut sim) = replayed(&repository().join("tests/data/format-1.zrec"));
    assert_eq!((feed.drift(), feed.ending(), sim.tick(), sim.errors()), (None, None, 600, Vec::new()));
    assert!(sim.metrics()["swings"].as_u64().unwrap() > 0);
}
