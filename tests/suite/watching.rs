//! Noticing edits. The waits here are deadlines for things that take milliseconds, not measurements.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use zaroff_engine::{Live, Start, Update};

use crate::pack::{Drive, Pack, on_update};

const DEADLINE: Duration = Duration::from_secs(60);
const MAIN: &str = "scripts/main.lua";

fn next_update(live: &mut Live, within: Duration) -> Option<Update> {
    let began = Instant::now();
    std::iter::repeat_with(|| (std::thread::sleep(Duration::from_millis(5)), live.poll()).1)
        .take_while(|_| began.elapsed() < within)
        .flatten()
        .next()
}

/// Waits for a reload that succeeds, and returns what the next tick prints.
fn reloaded(live: &mut Live) -> Vec<String> {
    while next_update(live, DEADLINE).expect("the edit is noticed").result.is_err() {}
    live.sim_mut().unwrap().run(1)
}

fn saying(word: &str) -> String {
    on_update(&format!("print('{word}')"))
}

#[test]
fn every_way_of_editing_is_noticed_and_nothing_else_is() {
    let pack = Pack::solo(&saying("first"), "");
    let mut live = Live::new(pack.project(), Start::Seed(1)).unwrap();
    pack.write(MAIN, &saying("in place"));
    assert_eq!(reloaded(&mut live), ["in place"]);

    pack.write(MAIN, "");
    assert!(next_update(&mut live, DEADLINE).unwrap().result.is_err());
    pack.write(MAIN, &saying("after truncating"));
    assert_eq!(reloaded(&mut live), ["after truncating"]);

    for word in ["renamed", "renamed again"] {
        pack.write("scripts/main.lua.tmp", &saying(word));
        std::fs::rename(pack.path("scripts/main.lua.tmp"), pack.path(MAIN)).unwrap();
        assert_eq!(reloaded(&mut live), [word]);
    }

    for litter in ["scripts/.main.lua.swp", "scripts/main.lua~", "scripts/.#main.lua", "scripts/4913", "notes.txt"] {
        pack.write(litter, "not Lua");
    }
    pack.write(MAIN, &pack.read(MAIN));
    assert!(next_update(&mut live, Duration::from_millis(500)).is_none());
}

#[test]
fn new_and_deleted_files_count_even_in_new_folders() {
    let pack = Pack::new("[groups.g]\nrun = \"wander\"");
    let mut live = Live::new(pack.project(), Start::Seed(1)).unwrap();
    pack.write("scripts/wander.lua", &format!("local lib = require('deep.lib')\n{}", on_update("print(lib.word)")));
    pack.write("scripts/deep/lib.lua", "return { word = 'ours' }");
    assert_eq!(reloaded(&mut live), ["ours"]);
    pack.edit("scripts/deep/lib.lua", "ours", "edited");
    assert_eq!(reloaded(&mut live), ["edited"]);
    std::fs::remove_file(pack.path("scripts/wander.lua")).unwrap();
    assert_eq!(reloaded(&mut live), [""; 0]);
    assert!(live.sim().unwrap().doing(0).starts_with("wander:"));
}

#[test]
fn a_pack_that_is_broken_from_the_start_begins_when_it_is_mended() {
    for (file, good, bad) in [(MAIN, "return", "retrun"), ("test.toml", "[world]", "[world")] {
        let pack = Pack::solo(&saying("at last"), "");
        pack.edit(file, good, bad);
        let mut live = Live::new(pack.project(), Start::Seed(1)).unwrap();
        assert!(live.sim().is_none() && live.broken().is_some());
        pack.edit(file, bad, good);
        assert_eq!(reloaded(&mut live), ["at last"]);
    }
}

/// The program, with its standard error a line at a time.
struct Running(Child, Receiver<String>);

impl Running {
    fn wait_for(&self, text: &str) -> String {
        std::iter::from_fn(|| self.1.recv_timeout(DEADLINE).ok())
            .find(|line| line.contains(text))
            .unwrap_or_else(|| panic!("it never said {text}"))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

#[test]
fn the_guard_is_edited_broken_and_mended_in_mid_chase_and_never_loses_its_state() {
    let pack = Pack::sample("guard");
    let guard = "scripts/guard.lua";
    let counting = "pursue = {\n update = function(self, agent) agent.memory.n = (agent.memory.n or 0) + 1 print('first', agent.memory.n) end,";
    pack.edit(guard, "pursue = {", counting);
    // It cannot end the chase until the last edit lets it walk, however slow this machine is.
    pack.edit(
        guard,
        "self.thief = agent:nearest(\"prey\")",
        "self.thief = agent:nearest(\"prey\") agent:limit { speed = 0.2 }",
    );
    let arguments =
        "run . --watch --json --trace trace.csv --set groups.guards.at=[[23,10]] --set groups.guards.speed=4";
    let mut child = pack
        .command(&format!("{arguments} --set groups.guards.sight.fov_deg=360 --set groups.thieves.speed=0"))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (sender, lines) = mpsc::channel();
    let stderr = BufReader::new(child.stderr.take().unwrap());
    std::thread::spawn(move || stderr.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
    let mut running = Running(child, lines);

    running.wait_for("first\t5");
    pack.edit(guard, "'first'", "'edited'");
    running.wait_for("edited");
    pack.edit(guard, "states = {", "states = {{");
    running.wait_for("guard.lua:");
    running.wait_for("the old code keeps running");
    running.wait_for("edited");
    pack.write(
        guard,
        &pack.read(guard).replace("{{", "{").replace("edited", "mended").replace("speed = 0.2", "speed = 4"),
    );
    let line = running.wait_for("mended");

    // `[1.25 s, #1] mended 25`: it has counted every tick since the first.
    let numbers: Vec<f64> = line.split(['[', ' ', '\t']).filter_map(|word| word.parse().ok()).collect();
    assert!(matches!(numbers[..], [seconds, count] if (seconds * 20.0).round() == count), "{line}");
    let result: serde_json::Value = serde_json::from_reader(running.0.stdout.take().unwrap()).unwrap();
    assert!(running.0.wait().unwrap().success());
    assert_eq!(result["metrics"]["arrests"], 1);
    let trace = pack.read("trace.csv");
    let mut states: Vec<&str> =
        trace.lines().filter_map(|row| row.split_once(",guard:")?.1.split('/').next()).collect();
    states.dedup();
    assert_eq!(states, ["pursue", "arrest"]);
}

/// Waits for a run to notice a change to its files.
pub fn awaited_update(live: &mut Live) -> Update {
    next_update(live, DEADLINE).expect("the change is noticed")
}

#[test]
#[cfg(unix)]
fn changes_that_send_no_event_are_noticed_again_and_again() {
    let script = |word: &str| format!("return rules {{ update = function() print('{word}') end }}");
    let write_pack = |disk: &Pack, folder: &str, word: &str| {
        disk.write(&format!("{folder}/s.toml"), "rules = 'game'\nworld.size = [9, 9]");
        disk.write(&format!("{folder}/scripts/game.lua"), &script(word));
    };
    let replace_folder = |disk: &Pack, word: &str| {
        write_pack(disk, "new", word);
        std::fs::rename(disk.path("game-1.0"), disk.path(&format!("before-{word}"))).unwrap();
        std::fs::rename(disk.path("new"), disk.path("game-1.0")).unwrap();
    };
    let relink = |disk: &Pack, word: &str| {
        write_pack(disk, word, word);
        std::os::unix::fs::symlink(word, disk.path("link")).unwrap();
        std::fs::rename(disk.path("link"), disk.path("current")).unwrap();
    };
    let write_through_hard_link = |disk: &Pack, word: &str| disk.write("elsewhere/game.lua", &script(word));
    type Change<'a> = &'a dyn Fn(&Pack, &str);
    let changes: [Change; 3] = [&replace_folder, &relink, &write_through_hard_link];
    for change in changes {
        let disk = Pack::empty();
        write_pack(&disk, "game-1.0", "v1");
        std::os::unix::fs::symlink("game-1.0", disk.path("current")).unwrap();
        std::fs::create_dir(disk.path("elsewhere")).unwrap();
        std::fs::hard_link(disk.path("game-1.0/scripts/game.lua"), disk.path("elsewhere/game.lua")).unwrap();
        let project = zaroff::project(disk.path("current").to_str().unwrap()).unwrap();
        let mut live = zaroff::Live::new(project, zaroff::Start::Seed(1)).unwrap();
        for word in ["v2", "v3"] {
            change(&disk, word);
            awaited_update(&mut live).result.unwrap();
            assert_eq!(crate::pack::Drive::run(live.sim_mut().unwrap(), 1), [word]);
        }
    }
}
