//! A pack written out from strings, and ways of running it.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;
use zaroff_engine::{Entry, Project, Sim, Vec2};

use zaroff::{builtins, files};

pub const GAITS: [&str; 2] = ["forces", "steps"];

pub struct Pack(TempDir);

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

impl Pack {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A scenario in a world of 20 by 20, unless it has a `[world]` of its own.
    pub fn new(scenario: &str) -> Self {
        let world = if scenario.contains("[world]") { "" } else { "\n[world]\nsize = [20, 20]\n" };
        let pack = Self::empty();
        pack.write("test.toml", &format!("{scenario}{world}"));
        pack
    }

    /// One agent at (5, 5) that runs `main`, and whatever else `more` adds to its group and to the scenario.
    pub fn solo(main: &str, more: &str) -> Self {
        Self::new(&format!("[groups.hero]\nat = [[5, 5]]\nrun = \"main\"\n{more}\n")).script("main", main)
    }

    /// A copy of one of the packs in `tests/data/packs`.
    pub fn sample(name: &str) -> Self {
        static PACKS: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/tests/data/packs");
        let pack = Self::empty();
        for (path, bytes) in files(PACKS.get_dir(name).unwrap()) {
            pack.write(&path[name.len() + 1..], str::from_utf8(bytes).unwrap());
        }
        pack
    }

    pub fn script(self, name: &str, source: &str) -> Self {
        self.write(&format!("scripts/{name}.lua"), source);
        self
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.path(file)).unwrap()
    }

    pub fn write(&self, file: &str, text: &str) {
        std::fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        std::fs::write(self.path(file), text).unwrap();
    }

    pub fn edit(&self, file: &str, from: &str, to: &str) {
        let text = self.read(file);
        assert!(text.contains(from), "{file} has no {from}");
        self.write(file, &text.replacen(from, to, 1));
    }

    pub fn project(&self) -> Project {
        Project::find(self.0.path().to_str().unwrap(), &builtins()).unwrap()
    }

    pub fn sim(&self) -> Sim {
        Sim::new(&self.project(), 1).unwrap_or_else(|problems| panic!("{problems}"))
    }

    /// What it prints in some ticks, during which no script may fail.
    pub fn prints(&self, ticks: u64) -> Vec<String> {
        self.sim().run(ticks)
    }

    /// Every problem that loading and some ticks turn up, as a designer would read them.
    pub fn complaints(&self, ticks: u64) -> String {
        let problems = Sim::new(&self.project(), 1).map_or_else(
            |problems| problems.0,
            |mut sim| {
                for _ in 0..ticks {
                    sim.step();
                }
                sim.problems().to_vec()
            },
        );
        let text = problems.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n\n");
        text.replace(self.path("").to_str().unwrap(), "").replace('\\', "/")
    }

    /// The program, started in the pack's folder with no display.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_zaroff"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "CLICOLOR_FORCE"] {
            command.env_remove(name);
        }
        command
    }

    /// The exit status, standard output and standard error.
    pub fn zaroff(&self, arguments: &str) -> (i32, String, String) {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        (status.code().unwrap(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
    }

    pub fn json(&self, arguments: &str) -> serde_json::Value {
        let (_, out, err) = self.zaroff(&format!("{arguments} --json"));
        serde_json::from_str(&out).unwrap_or_else(|_| panic!("{out}{err}"))
    }
}

pub trait Drive {
    /// Steps, and returns what was printed, whether or not a script failed.
    fn stumble(&mut self, ticks: u64) -> Vec<String>;
    /// The same, where no script may fail.
    fn run(&mut self, ticks: u64) -> Vec<String>;
    /// The position of the living agent at this index.
    fn at(&self, index: usize) -> Vec2;
    fn doing(&self, index: usize) -> String;
}

impl Drive for Sim {
    fn stumble(&mut self, ticks: u64) -> Vec<String> {
        for _ in 0..ticks {
            self.step();
        }
        self.take_log()
            .into_iter()
            .filter_map(
                |entry| if let Entry::Printed { text, .. } = entry { Some(text.replace('\t', " ")) } else { None },
            )
            .collect()
    }

    fn run(&mut self, ticks: u64) -> Vec<String> {
        let printed = self.stumble(ticks);
        assert!(self.problems().is_empty(), "{}", self.problems()[0]);
        printed
    }

    fn at(&self, index: usize) -> Vec2 {
        self.poses().nth(index).unwrap().position
    }

    fn doing(&self, index: usize) -> String {
        self.activity(self.poses().nth(index).unwrap().id)
    }
}

/// A script that runs `call` and prints how it ended.
pub fn reporting(call: &str) -> String {
    format!(
        r#"local function say(word) return function(_, _, result) print(word, result) end end
        return machine {{ start = "s", states = {{ s = {{ run = function(self, agent) return {call} end, transitions = {{
          {{ on = "done", action = say("done"), to = "done" }}, {{ on = "failed", action = say("failed"), to = "done" }} }} }} }} }}"#
    )
}

/// A script whose `enter` is `body`.
pub fn on_enter(body: &str) -> String {
    format!("return behavior {{ enter = function(self, agent)\n{body}\nend }}")
}

/// A scenario whose rules run `body` once, in their first `update`.
pub fn with_rules(scenario: &str, body: &str) -> Pack {
    let rules = format!("return rules {{ update = function(self) if world.tick == 1 then\n{body}\nend end }}");
    Pack::new(&format!("rules = 'game'\n{scenario}")).script("game", &rules)
}

/// Checks that a run goes on alike after a save at every `stride` ticks, and on several threads.
pub fn assert_repeatable(pack: &Pack, ticks: u64, stride: u64) {
    let mut straight = pack.sim();
    straight.stumble(ticks);
    let project = pack.project().threads(3);
    let mut resumed = Sim::new(&project, 1).unwrap();
    while resumed.tick() < ticks {
        resumed.stumble(stride.min(ticks - resumed.tick()));
        resumed = Sim::load(&project, &resumed.save()).unwrap();
    }
    assert_eq!(resumed.hash(), straight.hash());
}

/// A script whose `update` is `body`.
pub fn on_update(body: &str) -> String {
    format!("return behavior {{ update = function(self, agent, dt)\n{body}\nend }}")
}

/// All of a save but its header.
pub fn saved_state(save: &[u8]) -> rmpv::Value {
    const HEADER_LENGTH: usize = 24;
    rmpv::decode::read_value(&mut &save[HEADER_LENGTH..]).unwrap()
}

/// The first table in a save that has this key.
pub fn saved_table_with(save: &[u8], key: &str) -> rmpv::Value {
    fn find<'a>(value: &'a rmpv::Value, key: &str) -> Option<&'a rmpv::Value> {
        match value {
            rmpv::Value::Map(entries) if entries.iter().any(|(name, _)| name.as_str() == Some(key)) => Some(value),
            rmpv::Value::Map(entries) => entries.iter().find_map(|(_, inner)| find(inner, key)),
            rmpv::Value::Array(items) => items.iter().find_map(|inner| find(inner, key)),
            _ => None,
        }
    }
    find(&saved_state(save), key).unwrap().clone()
}
