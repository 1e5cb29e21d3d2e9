//! A game that is running, and its recording.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tempfile::TempDir;
use zaroff_engine::{Project, Sim, Start};
use zaroff_host::Game;
use zaroff_host::replica::{Feed, attach, open_recording};
use zaroff_session::Session;

use super::{Window, builtins, write_pack};
use crate::app::Editor;

/// A game that serves windows on a thread of its own, and steps only when it is told to.
struct Running {
    game: Arc<Mutex<Game>>,
    has_ended: Arc<AtomicBool>,
}

impl Running {
    fn start(folder: &TempDir) -> Self {
        let project = Project::find(folder.path().join("yard.toml").to_str().unwrap(), &builtins()).unwrap();
        let mut game = Game::new(project, Start::Seed(1)).unwrap();
        game.listen_with_token_in(0, &folder.path().join(".games")).unwrap();
        let running = Self { game: Arc::new(Mutex::new(game)), has_ended: Arc::default() };
        let (game, has_ended) = (running.game.clone(), running.has_ended.clone());
        std::thread::spawn(move || {
            while !has_ended.load(Relaxed) {
                game.lock().unwrap().poll();
                std::thread::sleep(Duration::from_millis(2));
            }
        });
        running
    }

    fn play(&self, ticks: u32) {
        for _ in 0..ticks {
            self.game.lock().unwrap().step();
        }
    }

    fn sim<T>(&self, ask: impl FnOnce(&Sim) -> T) -> T {
        ask(self.game.lock().unwrap().sim())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.has_ended.store(true, Relaxed);
    }
}

fn window_on((feed, sim): (Feed, Sim), folder: TempDir) -> Window {
    let session = Session::following(feed, sim, folder.path().to_owned());
    Window::showing(Editor::of(session, folder.path()), folder)
}

fn attached() -> (Running, Window) {
    let folder = write_pack(&[]);
    let running = Running::start(&folder);
    running.play(10);
    let window = window_on(attach(None, &folder.path().join(".games"), &builtins()).unwrap(), folder);
    (running, window)
}

fn catch_up(window: &mut Window, running: &Running) {
    window.until(|window| window.sim(|sim| sim.hash()) == running.sim(Sim::hash));
    window.settle();
}

#[test]
fn an_attached_window_asks_why_and_changes_the_game() {
    let (running, mut window) = attached();
    running.play(30);
    catch_up(&mut window, &running);
    window.select(1);
    window.expect(&["Live", "steps = 40"]);

    let digest = running.sim(Sim::digest);
    window.slide("guards speed", 2.0);
    window.until(|window| window.shows("The game reloaded") && running.sim(Sim::digest) != digest);
    running.play(20);
    assert!((running.sim(|sim| sim.poses().next().unwrap().velocity.x) - 1.0).abs() < 0.05);

    window.panel("Console");
    window.enter("Lua", "agent.public.rank = 7 print('promoted')");
    window.until(|window| window.labels().contains(&"promoted".to_owned()));
    assert_eq!(running.sim(|sim| sim.public(sim.poses().next().unwrap().id)["rank"].clone()), 7);

    window.click(&["Write", "guard.lua"]);
    window.enter("Source text", &super::GUARD.replace("vec(self.pace, 0)", "vec(0, self.pace)"));
    window.click(&["Save"]);
    window.until(|_| {
        running.play(1);
        running.sim(|sim| sim.poses().next().unwrap().velocity.y) > 0.9
    });
    catch_up(&mut window, &running);
    assert!(window.read("yard.toml").contains("speed = 2") && !window.shows("not exactly"));

    drop(running);
    window.until(|window| window.shows("the game has gone"));
    let again = Running::start(&window.folder);
    again.play(3);
    window.click(&["Attach again"]);
    assert!(window.shows("Live") && window.sim(|sim| sim.hash()) == again.sim(Sim::hash));
}

#[test]
fn an_attached_window_pauses_and_looks_back_while_the_game_goes_on() {
    let (running, mut window) = attached();
    window.select(1);
    window.click(&["Study", "Pause on guard: entering stare", "Watch"]);
    running.play(300);
    window.until(|window| window.shows("Paused: "));
    window.settle();
    assert!(window.shows("Looking back") && window.doing() == "guard:stare" && window.sim(|sim| sim.tick()) < 300);

    window.go_to(20);
    window.panel("Console");
    window.enter("Lua", "agent.memory.steps * 100");
    window.expect(&["2000  (at this tick; nothing is changed)"]);
    window.click(&["Watch"]);
    window.slide("guards speed", 2.0);
    window.expect(&["That has changed the game as it is now"]);
    running.play(50);
    window.click(&["Back to the game"]);
    catch_up(&mut window, &running);
    window.expect(&["Live"]);
    assert_eq!(window.sim(|sim| sim.tick()), 360);
}

#[test]
fn a_recording_opens_at_its_end_rewinds_and_cannot_be_changed() {
    let folder = write_pack(&[]);
    let file = folder.path().join("bug.zrec");
    let running = Running::start(&folder);
    running.game.lock().unwrap().record(&file).unwrap();
    running.play(100);
    let early = running.sim(Sim::hash);
    running.play(200);
    let late = running.sim(Sim::hash);
    drop(running);

    let mut window = window_on(open_recording(&file, &builtins()).unwrap(), folder);
    assert_eq!(window.sim(|sim| sim.hash()), late);
    window.select(1);
    window.expect(&["Recording", "stare"]);
    window.go_to(100);
    window.slide("guards speed", 2.0);
    window.expect(&["steps = 100", "there is no game here to change"]);
    assert_eq!(window.sim(|sim| sim.hash()), early);
    window.slide("Tick", 9999.0);
    assert_eq!(window.sim(|sim| sim.hash()), late);
}
