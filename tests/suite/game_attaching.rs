//! A game that listens, and what may connect to it.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::{Duration, Instant};

use zaroff::builtins;
use zaroff_engine::inspect::{Edit, Input};
use zaroff_host::replica::{Feed, attach};
use zaroff_host::{Event, Game, Json, Problems, Sim, Vec2, json};

use crate::games::{FIRST, agent, busy_game, busy_pack, freely, play};
use crate::pack::Pack;

struct Listening {
    game: Game,
    pack: Pack,
    tokens: Pack,
    address: SocketAddr,
}

impl Listening {
    fn new() -> Self {
        let pack = busy_pack();
        let tokens = Pack::empty();
        let mut game = busy_game(&pack, 1);
        play(&mut game, 30, freely);
        let address = game.listen_with_token_in(0, &tokens.path("games")).unwrap();
        Self { game, pack, tokens, address }
    }

    fn until(&mut self, mut is_done: impl FnMut(&mut Game) -> bool) {
        let began = Instant::now();
        while !is_done(&mut self.game) {
            assert!(began.elapsed() < Duration::from_secs(30), "it never happened");
            play(&mut self.game, 1, freely);
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    fn attach(&mut self) -> Result<(Feed, Sim), Problems> {
        let folder = self.tokens.path("games");
        let window = std::thread::spawn(move || attach(None, &folder, &builtins()));
        self.until(|_| window.is_finished());
        window.join().unwrap()
    }

    fn invitation_file(&self) -> std::path::PathBuf {
        self.tokens.path("games").read_dir().unwrap().next().unwrap().unwrap().path()
    }

    fn invitation(&self) -> Json {
        serde_json::from_slice(&std::fs::read(self.invitation_file()).unwrap()).unwrap()
    }

    /// Connects as a window of some version would.
    fn greet(&self, version: &str) -> TcpStream {
        let token = self.invitation()["token"].as_str().unwrap().to_owned();
        let mut body = Vec::new();
        let greeting = rmpv::Value::Map(vec![("token".into(), token.into()), ("version".into(), version.into())]);
        rmpv::encode::write_value(&mut body, &greeting).unwrap();
        let mut socket = TcpStream::connect(self.address).unwrap();
        let checksum = xxhash_rust::xxh3::xxh3_64(&body) as u32;
        socket.write_all(&[&(body.len() as u32).to_le_bytes()[..], &checksum.to_le_bytes(), &body].concat()).unwrap();
        socket
    }

    fn expect_copy(&mut self, feed: &mut Feed, sim: &mut Sim) {
        let began = Instant::now();
        while sim.hash() != self.game.sim().hash() {
            assert!(began.elapsed() < Duration::from_secs(30) && feed.drift().is_none(), "{:?}", feed.drift());
            feed.catch_up(sim);
        }
    }
}

#[test]
fn a_window_follows_the_game_and_changes_it() {
    let mut listening = Listening::new();
    let (mut feed, mut sim) = listening.attach().unwrap();
    play(&mut listening.game, 50, freely);
    listening.expect_copy(&mut feed, &mut sim);

    feed.ask_for_edits(vec![Edit::Set(vec!["groups".into(), "hero".into(), "radius".into()], "0.4".into())]);
    feed.ask_for_input(Input::RunLua { agent: None, code: "world:move(world:agents('hero')[1], vec(2, 2))".into() });
    listening.until(|game| game.events().contains(&Event::Teleported { agent: agent(FIRST) }));
    let hero = listening.game.poses(1.0).next().unwrap();
    assert!(hero.radius == 0.4 && hero.position.distance(Vec2::splat(2.0)) < 0.5);

    let script = listening.pack.read("scripts/main.lua");
    listening.pack.write("scripts/main.lua", &script.replace("'dig'", "'dance'"));
    let is_dance = |event: &Event| matches!(event, Event::ActStarted { name, .. } if name == "dance");
    listening.until(|game| game.events().iter().any(is_dance));
    listening.expect_copy(&mut feed, &mut sim);

    let folder = listening.tokens.path("games");
    drop(listening.game);
    while feed.is_connected() {
        feed.receive();
    }
    assert_eq!((feed.ending(), folder.read_dir().unwrap().count()), (Some("the game has gone"), 0));
}

#[test]
fn a_window_gets_the_code_that_is_running_while_the_files_are_broken() {
    let mut listening = Listening::new();
    listening.pack.write("scripts/main.lua", "return (");
    listening.until(|game| game.events().iter().any(|it| matches!(it, Event::Problem(it) if it.line == 1)));
    let (mut feed, mut sim) = listening.attach().unwrap();
    play(&mut listening.game, 50, freely);
    listening.expect_copy(&mut feed, &mut sim);
}

#[test]
fn only_the_games_own_user_on_this_computer_is_let_in() {
    let mut listening = Listening::new();
    assert!(listening.address.ip().is_loopback());
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(listening.invitation_file().metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
    for token in ["", &"0".repeat(32)] {
        let forged = json!({ "port": listening.address.port(), "token": token });
        std::fs::write(listening.invitation_file(), forged.to_string()).unwrap();
        assert!(listening.attach().map(drop).unwrap_err().to_string().contains("does not know this token"));
    }
    assert_eq!(listening.game.windows(), 0);

    let refusal = |address| attach(address, &Pack::empty().path(""), &builtins()).map(drop).unwrap_err().to_string();
    assert!(refusal(None).contains("no game of yours is listening"));
    assert!(refusal(Some("elsewhere:7070")).contains("listens only here"));
}

#[test]
fn a_window_of_another_version_is_told_so() {
    let listening = Listening::new();
    let mut answer = Vec::new();
    listening.greet("99.0.0").read_to_end(&mut answer).unwrap();
    assert!(String::from_utf8_lossy(&answer).contains("and this is 99.0.0; attach with the same version"));
}

#[test]
fn clients_that_are_silent_garbled_or_deaf_are_dropped_and_the_game_goes_on() {
    let mut listening = Listening::new();
    let _silent = TcpStream::connect(listening.address).unwrap();
    TcpStream::connect(listening.address).unwrap().write_all(b"GET / HTTP/1.1\r\n\r\n").unwrap();

    let mut garbled = listening.greet(env!("CARGO_PKG_VERSION"));
    listening.until(|game| game.windows() == 1);
    garbled.write_all(&[7; 64]).unwrap();
    listening.until(|game| game.windows() == 0);

    let _deaf = listening.greet(env!("CARGO_PKG_VERSION"));
    listening.until(|game| game.windows() == 1);
    let long_name = "a".repeat(4 << 20);
    listening.until(|game| {
        game.sound(agent(FIRST), &long_name, 0.1).unwrap();
        game.windows() == 0
    });

    let (mut feed, mut sim) = listening.attach().unwrap();
    listening.expect_copy(&mut feed, &mut sim);
}
