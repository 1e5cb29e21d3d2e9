//! The promise: a file that we write appears whole or not at all, whatever happens to the disk or the program.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use crate::pack::{Pack, on_update};

const OLD: &str = "what was here before";
const OUTPUTS: [&str; 7] = [
    "run . --save old",
    "run . --trace old",
    "run . --events old",
    "run . --picture old.png",
    "run . --save-roadmap old",
    "run . --save-learned old",
    "pack . --out old.zip",
];

fn chatty() -> Pack {
    let pack = Pack::solo(&on_update("print('tick') agent:emit('tick')"), "");
    for file in ["old", "old.png", "old.zip"] {
        pack.write(file, OLD);
    }
    pack
}

fn is_untouched(pack: &Pack) -> bool {
    ["old", "old.png", "old.zip"].iter().all(|file| pack.read(file) == OLD)
}

fn has_drafts(pack: &Pack) -> bool {
    std::fs::read_dir(pack.path("")).unwrap().any(|file| file.unwrap().file_name().to_string_lossy().starts_with('.'))
}

/// A run that would go on for hours, once it has printed many lines.
fn under_way(pack: &Pack, flags: &str) -> Child {
    let mut child = pack
        .command(&format!("run . --ticks 1000000000 {flags}"))
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    assert_eq!(BufReader::new(child.stdout.as_mut().unwrap()).lines().take(2000).count(), 2000);
    child
}

#[test]
fn a_full_disk_leaves_the_old_file_and_says_so() {
    let pack = chatty();
    for command in OUTPUTS {
        // With no room allowed, and the signal ignored, every write to a file fails.
        let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {command}");
        let mut shell = Command::new("sh");
        let done =
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_zaroff")]).current_dir(pack.path("")).output().unwrap();
        let err = String::from_utf8_lossy(&done.stderr);
        assert!(done.status.code() == Some(2) && err.contains("cannot be written"), "{command}: {err}");
        assert!(is_untouched(&pack) && !has_drafts(&pack), "{command}");
    }
    let full = std::fs::File::create("/dev/full").unwrap();
    assert_eq!(pack.command("run . --json").stdout(full).output().unwrap().status.code(), Some(2));
}

#[test]
fn a_bad_path_is_refused_before_the_first_tick() {
    let pack = chatty();
    for command in OUTPUTS.into_iter().chain(["sweep . --seeds 1..2 --out old"]) {
        let (status, out, err) = pack.zaroff(&command.replace(" old", " missing/old"));
        assert!(status == 2 && err.contains("there is no folder missing") && !out.contains("tick"), "{command}: {err}");
    }
}

#[test]
fn a_kill_in_mid_write_leaves_the_old_file() {
    let pack = chatty();
    let mut child = under_way(&pack, "--trace old --picture old.png");
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(is_untouched(&pack));
    assert_eq!(pack.zaroff("run . --trace old").0, 0);
}

#[test]
fn ctrl_c_stops_a_run_which_still_writes_its_files() {
    let pack = chatty();
    let child = under_way(&pack, "--save old");
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
    assert!(pack.json("run . --load old --ticks 1")["ticks"].as_u64().unwrap() >= 2000 && !has_drafts(&pack));
}

#[test]
fn a_closed_pipe_costs_neither_a_panic_nor_the_files() {
    let pack = chatty();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let done = pack.command("run . --ticks 5000 --save old").stdout(writer).output().unwrap();
    assert_eq!((done.status.code(), &*String::from_utf8_lossy(&done.stderr)), (Some(0), ""));
    assert_eq!(pack.json("run . --load old --ticks 1")["ticks"], 5000);
}

#[test]
fn a_link_stays_a_link() {
    let pack = chatty();
    std::os::unix::fs::symlink("old", pack.path("link")).unwrap();
    pack.zaroff("run . --ticks 1 --trace link");
    assert!(pack.path("link").is_symlink() && pack.read("old").starts_with("tick,agent"));
}

#[test]
fn text_from_scripts_stays_text() {
    let nasty = r#"'=cmd()\27]0;title\7\r\u{202e}", x'"#;
    let pack = Pack::new("rules = 'game'\nduration = 0.1\n[groups.g]\nrun = 'main'")
        .script("game", &format!("return rules {{ metrics = function() return {{ word = {nasty} }} end }}"))
        .script("main", &format!("return machine {{ start = {nasty}, states = {{ [{nasty}] = {{ update = function() print({nasty}) end }} }} }}"));
    pack.write("scripts/broken.lua", &on_update(&format!("error({nasty})")));
    for command in
        ["run . --trace trace.csv", "sweep . --seeds 1..2 --out sweep.csv", "run . --set groups.g.run=broken"]
    {
        let (_, out, err) = pack.zaroff(command);
        assert!(!(out + &err).contains(['\u{1b}', '\u{7}', '\r', '\u{202e}']), "{command}");
    }
    for file in ["trace.csv", "sweep.csv"] {
        let rows: Vec<_> = csv::Reader::from_path(pack.path(file)).unwrap().records().map(Result::unwrap).collect();
        let cells = || rows.iter().flatten();
        assert!(cells().any(|cell| cell.contains("=cmd()")) && !cells().any(|cell| cell.starts_with('=')), "{file}");
    }
}
