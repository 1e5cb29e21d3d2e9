//! The window, driven by the labels of its widgets. Each test asserts on the run and on the files.

mod commands;
mod compose;
mod draw;
mod faults;
mod games;
mod recover;
mod rewind;
mod see;
mod showing;
mod start;
mod trials;
mod tutorial;
mod tweak;
mod understand;
mod why;
mod write;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use tempfile::TempDir;
use zaroff_engine::{AgentId, Builtins, Project, Sim, Vec2};
use zaroff_session::{Command, Session};

use crate::app::Editor;
use crate::camera::FloorOnScreen;

const YARD: &str = r#"# The yard.
rules = "game"

[world]
size = [20, 20]

# Keep this comment.
[walls.shed]
rect = [12, 2, 3, 3]

[places.gate]
circle = [17, 10, 1]

[groups.guards]
at = [[3, 10]]
run = "guard"
speed = 1.0 # brisk
sight = { range = 4, fov_deg = 90 }

[groups.thieves]
at = [[12, 10]]
"#;

const GUARD: &str = r#"return machine {
  params = { pace = param(0.5, { min = 0, max = 1 }) },
  start = "march",
  states = {
    march = {
      update = function(self, agent)
        agent.memory.steps = (agent.memory.steps or 0) + 1
        agent:steer(vec(self.pace, 0))
        debug.watch("east", agent.position.x)
      end,
      transitions = { { when = function(_, agent) return agent:sees("thieves") end, to = "stare" } },
    },
    stare = {
      enter = function(_, agent) agent:emit("spotted") end,
      transitions = { { on = "dismissed", to = "march" } },
    },
  },
}
"#;

const GAME: &str = r#"return rules {
  start = function(self) self.sightings = 0 end,
  on = { spotted = function(self, _, guard) self.sightings = self.sightings + 1 world:send(guard, "praise") end },
  metrics = function(self) return { sightings = self.sightings } end,
}
"#;

const PACK: [(&str, &str); 3] = [("yard.toml", YARD), ("scripts/guard.lua", GUARD), ("scripts/game.lua", GAME)];

/// The same pack, built in, and a standard library of one script.
fn builtins() -> Builtins {
    let pack = PACK.map(|(path, text)| (format!("scenarios/patrol/{path}"), text.as_bytes()));
    Builtins::new(pack.into_iter().chain([("scripts/idle.lua".into(), b"return behavior {}".as_slice())]))
}

/// The pack above, with these files added or replaced.
fn write_pack(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (path, text) in PACK.iter().chain(files) {
        std::fs::create_dir_all(folder.path().join(path).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(path), text).unwrap();
    }
    folder
}

struct Window {
    harness: Harness<'static, Editor>,
    folder: TempDir,
}

impl Window {
    /// The pack above, with these files added or replaced, paused at tick 0.
    fn open(files: &[(&str, &str)]) -> Self {
        let folder = write_pack(files);
        Self::of(Project::find(folder.path().join("yard.toml").to_str().unwrap(), &builtins()).unwrap(), folder)
    }

    /// A new pack of a template, with the real standard library, in a folder that was empty.
    fn new_pack(name: &str, template: &str) -> Self {
        let files = PACK.map(|(path, text)| (format!("scenarios/patrol/{path}"), text.as_bytes()));
        let patrol = Project::builtin("patrol", &Builtins::with_standard_library(files)).unwrap();
        let mut window = Self::of(patrol, TempDir::new().unwrap());
        window.click(&["File", "New pack…", template]);
        window.enter("Name", name);
        window.click(&["Pause", "Restart"]);
        window
    }

    fn of(project: Project, folder: TempDir) -> Self {
        let editor = Editor::new(project, 1, folder.path().to_owned()).unwrap();
        // As one job, so that no tick is run between the two.
        editor.link.visit(|session| {
            session.carry_out(Command::Pause);
            session.carry_out(Command::Restart { seed: 1 });
        });
        Self::showing(editor, folder)
    }

    fn showing(editor: Editor, folder: TempDir) -> Self {
        let harness = Harness::builder().with_size([1280.0, 800.0]).with_step_dt(0.05);
        let mut window =
            Self { harness: harness.build_ui_state(|ui, editor: &mut Editor| editor.show(ui), editor), folder };
        window.settle();
        window
    }

    /// Runs frames until the window shows the effect of all that has been done.
    fn settle(&mut self) {
        for _ in 0..4 {
            self.harness.step();
            // The answer to this shows that a frame has been made for what the window wants now.
            self.harness.state().link.visit(|_| {});
            self.until(|window| window.harness.state().link.is_answered_by(&window.harness.state().link.frame()));
        }
        self.harness.step();
    }

    fn until(&mut self, holds: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        while !holds(self) {
            assert!(
                began.elapsed() < Duration::from_secs(60),
                "it never happened; the window shows {:#?}",
                self.labels()
            );
            std::thread::sleep(Duration::from_millis(1));
            self.harness.step();
        }
    }

    fn labels(&self) -> Vec<String> {
        let nodes = self.harness.root().children_recursive().map(|node| node.accesskit_node());
        nodes.filter_map(|node| node.label().or(node.value().filter(|_| node.role() == Role::Label))).collect()
    }

    fn shows(&self, text: &str) -> bool {
        self.labels().iter().any(|label| label.contains(text))
    }

    #[track_caller]
    fn expect(&self, texts: &[&str]) {
        for text in texts {
            assert!(self.shows(text), "no {text:?} in {:#?}", self.labels());
        }
    }

    /// The widget with this label or, if there is none, the first whose label holds it.
    #[track_caller]
    fn widget<'a>(&'a self, label: &'a str) -> Node<'a> {
        let found = self
            .harness
            .query_all_by_label(label)
            .next()
            .or_else(|| self.harness.query_all_by_label_contains(label).next());
        found.unwrap_or_else(|| panic!("no {label:?} in {:#?}", self.labels()))
    }

    #[track_caller]
    fn click(&mut self, labels: &[&str]) {
        for label in labels {
            self.widget(label).click_accesskit();
            self.settle();
        }
    }

    /// Brings a panel to the front.
    #[track_caller]
    fn panel(&mut self, title: &str) {
        self.click(&["Panels", &format!("Show {title}")]);
    }

    /// Selects an agent in the list, and goes back to Why.
    #[track_caller]
    fn select(&mut self, number: u32) {
        self.click(&["Watch", "Agents", &format!("#{number} "), "Why"]);
    }

    /// The tests have none of the system's fonts, and otherwise fail at a character that the window's own lack.
    fn allow_any_script(&self) {
        self.harness.ctx.set_missing_glyph_policy(eframe::egui::MissingGlyphPolicy::Tofu);
    }

    fn type_text(&mut self, text: &str) {
        self.harness.event(Event::Text(text.into()));
        self.settle();
    }

    fn value_of(&self, label: &str) -> String {
        self.widget(label).value().unwrap_or_default()
    }

    fn place_in_source(&self) -> (&str, u32) {
        self.harness.state().panels.source.place()
    }

    /// Replaces the text of a field, and leaves it.
    fn enter(&mut self, label: &str, text: &str) {
        self.widget(label).focus();
        self.settle();
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Text(text.into()));
        self.harness.step();
        if self.widget(label).accesskit_node().role() != Role::MultilineTextInput {
            self.harness.key_press(Key::Enter);
        }
        self.settle();
    }

    fn slide(&mut self, label: &str, value: f64) {
        let numeric = |node: &Node| node.accesskit_node().numeric_value().is_some();
        self.harness
            .query_all_by_label(label)
            .find(numeric)
            .unwrap_or_else(|| panic!("no {label:?} in {:#?}", self.labels()))
            .set_value_accesskit(value);
        self.settle();
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    fn go_to(&mut self, tick: u64) {
        self.slide("Tick", tick as f64);
        assert_eq!(self.sim(|sim| sim.tick()), tick);
    }

    /// Presses at the first point of the screen, passes through the others and lets go.
    fn stroke(&mut self, points: &[Pos2]) {
        self.stroke_with(PointerButton::Primary, Modifiers::NONE, points);
    }

    fn stroke_with(&mut self, button: PointerButton, modifiers: Modifiers, points: &[Pos2]) {
        self.harness.event(Event::ModifiersChanged(modifiers));
        let button = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        let first = points[0];
        let last = points[points.len() - 1];
        let moves = points[1..].iter().map(|&point| Event::PointerMoved(point));
        for event in
            [Event::PointerMoved(first), button(first, true)].into_iter().chain(moves).chain([button(last, false)])
        {
            self.harness.event(event);
            self.harness.step();
        }
        self.harness.event(Event::ModifiersChanged(Modifiers::NONE));
        self.settle();
    }

    /// The same, in metres of the world.
    fn drag(&mut self, points: &[[f32; 2]]) {
        self.drag_with(PointerButton::Primary, Modifiers::NONE, points);
    }

    fn drag_with(&mut self, button: PointerButton, modifiers: Modifiers, points: &[[f32; 2]]) {
        let lens =
            self.harness.state().panels.world.camera.lens(self.widget("The world").rect(), self.sim(|sim| sim.size()));
        self.stroke_with(
            button,
            modifiers,
            &points.iter().map(|&point| lens.to_screen(point.into())).collect::<Vec<_>>(),
        );
    }

    fn session<T: Send + 'static>(&self, ask: impl FnOnce(&mut Session) -> T + Send + 'static) -> T {
        let (sender, answer) = std::sync::mpsc::channel();
        self.harness.state().link.visit(move |session| drop(sender.send(ask(session))));
        answer.recv().unwrap()
    }

    fn sim<T: Send + 'static>(&self, ask: impl FnOnce(&mut Sim) -> T + Send + 'static) -> T {
        self.session(|session| ask(session.sim_mut().unwrap()))
    }

    fn agents(&self) -> Vec<(AgentId, Vec2)> {
        self.sim(|sim| sim.poses().map(|pose| (pose.id, pose.position)).collect())
    }

    fn doing(&self) -> String {
        self.sim(|sim| sim.activity(sim.poses().next().unwrap().id))
    }

    fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.path(file)).unwrap()
    }

    /// Changes a file as another program would, and waits until the window has noticed.
    fn change(&mut self, file: &str, from: &str, to: &str) {
        let before = self.harness.state().link.frame().generation;
        let text = self.read(file);
        assert!(text.contains(from));
        std::fs::write(self.path(file), text.replacen(from, to, 1)).unwrap();
        self.until(|window| window.harness.state().link.frame().generation != before);
        self.settle();
    }

    /// The hash at a tick of a run of the files that no window has watched.
    fn headless_hash(&self, scenario: &str, tick: u64) -> u64 {
        let mut sim = Sim::new(&Project::find(self.path(scenario).to_str().unwrap(), &builtins()).unwrap(), 1).unwrap();
        for _ in 0..tick {
            sim.step();
        }
        sim.hash()
    }
}
