//! No run loses its results: not to a signal, to another output, or to a sweep with other settings.

use crate::pack::{Pack, on_enter};

fn walker() -> Pack {
    Pack::solo(&on_enter("print('off') agent:steer(vec(1, 0))"), "")
}

#[cfg(unix)]
mod signals {
    use std::io::{BufRead, BufReader};
    use std::process::{Child, Command, Stdio};

    use super::*;

    /// Starts a command, and waits until its run has begun.
    fn started(mut command: Command) -> Child {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        child
    }

    fn send(signal: &str, child: &Child) {
        assert!(
            Command::new("sh").args(["-c", &format!("kill -s {signal} {}", child.id())]).status().unwrap().success()
        );
    }

    #[test]
    fn sigterm_and_sighup_act_as_ctrl_c_does_even_if_they_come_twice() {
        for signal in ["INT", "TERM", "HUP"] {
            let pack = walker();
            let mut child = started(pack.command("run . --watch --ticks 99999 --save a.save --picture a.png"));
            send(signal, &child);
            send(signal, &child);
            assert_eq!(child.wait().unwrap().code(), Some(130), "{signal}");
            let mut names: Vec<_> = pack.path("").read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
            names.sort();
            assert_eq!(names, ["a.png", "a.save", "scripts", "test.toml"], "{signal}");
            assert_eq!(pack.zaroff("run . --load a.save --ticks 200").0, 0);
        }
    }

    #[test]
    fn under_nohup_a_hangup_is_still_ignored() {
        let pack = walker();
        let mut command = Command::new("nohup");
        command.args([env!("CARGO_BIN_EXE_zaroff"), "run", ".", "--watch", "--ticks", "30"]).current_dir(pack.path(""));
        let mut child = started(command);
        send("HUP", &child);
        assert_eq!(child.wait().unwrap().code(), Some(0));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_output_that_fails_costs_no_other() {
    let whole = walker().json("run . --ticks 900")["hash"].clone();
    for failing in ["--trace", "--save", "--save-roadmap"] {
        let pack = walker();
        let (status, out, err) =
            pack.zaroff(&format!("run . --ticks 900 --json {failing} /dev/full --picture a.png --save-learned a.txt"));
        assert!(status == 2 && err.contains("--> /dev/full") && out.contains(whole.as_str().unwrap()), "{out}{err}");
        assert!(pack.path("a.png").is_file() && pack.path("a.txt").is_file(), "{failing}");
    }
    let pack = scored();
    let (status, out, _) = pack.zaroff("sweep . --seeds 1..2 --ticks 2 --out /dev/full --plot a.png");
    assert!(status == 2 && out.contains("score") && pack.path("a.png").is_file(), "{out}");
}

#[test]
fn two_flags_cannot_name_one_file() {
    let pack = walker();
    assert_eq!(pack.zaroff("run . --ticks 1 --save x").0, 0);
    let save = std::fs::read(pack.path("x")).unwrap();
    for flags in ["--trace x --save x", "--events scripts/../y --trace ./y", "--watch --load x --trace x"] {
        let (status, _, err) = pack.zaroff(&format!("run . --ticks 2 {flags}"));
        assert!(status == 2 && err.contains("both name this file"), "{flags}: {err}");
    }
    assert_eq!(std::fs::read(pack.path("x")).unwrap(), save);
    assert_eq!(pack.zaroff("run . --ticks 2 --load x --save x").0, 0);
}

#[test]
fn a_save_says_which_settings_it_was_made_with() {
    let pack = walker();
    pack.zaroff("run . --ticks 5 --set groups.hero.speed=0.5 --save a.save");
    let warnings = |flags: &str| pack.zaroff(&format!("run . --ticks 9 --load a.save {flags}")).2;
    assert!(warnings("").contains("the save was made with `--set groups.hero.speed=0.5`"));
    assert_eq!(["--set groups.hero.speed=0.5", "--set groups.hero.speed=2"].map(warnings), ["", ""]);
}

#[test]
fn a_save_that_is_of_another_level_is_questioned() {
    let pack = Pack::new("[groups.hero]\n[places.gate]\npoint = [1, 1]");
    pack.zaroff("run . --ticks 5 --save a.save");
    pack.edit("test.toml", "places.gate", "places.well");
    assert!(pack.zaroff("run . --ticks 9 --load a.save").2.contains("such as `gate`; is the save of another one?"));
}

fn scored() -> Pack {
    Pack::new("rules = 'game'\n[groups.hero]")
        .script("game", "return rules { metrics = function() return { score = math.random() } end }")
}

#[test]
#[cfg(unix)]
fn a_sweep_with_other_settings_keeps_an_unfinished_sweeps_runs() {
    let pack = scored();
    // A plot that cannot be written leaves the sweep unfinished, with all its runs in the ledger.
    std::os::unix::fs::symlink("missing/a.png", pack.path("a.png")).unwrap();
    assert_eq!(pack.zaroff("sweep . --seeds 1..3 --ticks 2 --out a.csv --plot a.png").0, 2);
    let (status, _, err) = pack.zaroff("sweep . --seeds 1..3 --ticks 5 --out a.csv");
    assert!(status == 0 && err.contains("a.csv.partial keeps 3 runs"), "{err}");
    let (status, _, err) = pack.zaroff("sweep . --seeds 1..4 --ticks 2 --out a.csv");
    assert!(status == 0 && err.contains("resuming with 3 of 4 runs done"), "{err}");
    assert!(!pack.path("a.csv.partial").exists());
}

#[test]
fn a_mistake_in_vary_is_blamed_on_vary() {
    let (status, _, err) = scored().zaroff("sweep . --set duration=1 --vary groups.hero.sped=1,2");
    assert!(status == 2 && err.contains("--> --vary groups.hero.sped=1") && !err.contains("--set"), "{err}");
}

#[test]
fn list_keeps_tests_apart_from_scenarios() {
    let pack = scored();
    pack.write("tests/quick.toml", "extends = 'test'");
    let (_, out, err) = pack.zaroff("list .");
    assert!(out.lines().count() == 1 && out.ends_with("/test\n") && err.contains("and 1 test"), "{out}{err}");
    assert!(!pack.zaroff("list").1.contains("tests/"));
}

#[test]
fn an_archive_may_have_other_files_beside_its_pack() {
    let archive = |names: &[&str]| {
        let pack = Pack::empty();
        let mut zip = zip::ZipWriter::new(std::fs::File::create(pack.path("a.zip")).unwrap());
        for name in names {
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            std::io::Write::write_all(&mut zip, b"world.size = [9, 9]").unwrap();
        }
        zip.finish().unwrap();
        pack
    };
    let pack = archive(&["yard/s.toml", "README.txt", "pictures/yard.png"]);
    assert_eq!(
        ["a.zip", "a.zip/yard/s", "a.zip/s"].map(|target| pack.zaroff(&format!("run {target} --ticks 1")).0),
        [0; 3]
    );
    assert!(archive(&["yard/s.toml", "shed/s.toml"]).zaroff("run a.zip").2.contains("zip one pack's folder"));
}
