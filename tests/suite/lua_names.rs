//! The Lua API's tables, the LuaLS definitions in `scripts/types` and the manual have the same names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use zaroff_engine::inspect::lua_surface;

use crate::pack::{Pack, repository};

/// Names by class. A method's name begins with a colon.
type Names = BTreeMap<String, BTreeSet<String>>;

/// The pages that describe the API.
const REFERENCE_PAGES: [&str; 7] = ["lua", "activities", "trees", "using", "planning", "learning", "roadmap"];

/// The definitions of Luau's own library, which Luau's manual describes.
const LUAU_DEFINITIONS: &str = "luau.d.lua";

/// Tables of plain data. No list in the engine has their fields, so they are compared with what a script is given.
const DATA_CLASSES: [&str; 13] = [
    "Self", "Sighting", "Spot", "Lead", "Episode", "Sound", "Stuck", "Hit", "Location", "Stand", "Rank", "Point",
    "Landing",
];

/// Classes that only hold what others have in common.
const ABSTRACT_CLASSES: [&str; 2] = ["Fixture", "ActivitySpec"];

fn files_in(folder: &str) -> Vec<PathBuf> {
    repository().join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// What `scripts/types` declares.
#[derive(Default)]
struct Declarations {
    /// Without those that a class inherits.
    own: Names,
    parents: BTreeMap<String, String>,
    /// For each class of options, the calls that take it.
    calls_taking: Names,
}

impl Declarations {
    /// Zaroff's own.
    fn read() -> Self {
        Self::of_files(files_in("scripts/types").into_iter().filter(|path| !path.ends_with(LUAU_DEFINITIONS)))
    }

    fn of_files(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        let mut declarations = Self::default();
        for path in paths {
            declarations.add_file(&std::fs::read_to_string(path).unwrap());
        }
        declarations
    }

    fn add_file(&mut self, text: &str) {
        let mut class = "";
        let mut options = None;
        for line in text.lines() {
            let words: Vec<&str> = line.split([' ', '(', '?', '|']).filter(|word| !word.is_empty()).collect();
            match words[..] {
                ["---@class", name, ref parent @ ..] => {
                    class = name.trim_end_matches(':').trim_end_matches("lib");
                    self.own.entry(class.into()).or_default();
                    if let [parent] = parent {
                        self.parents.insert(class.into(), parent.to_string());
                    }
                }
                ["---@field", "[string]" | "[integer]", ..] => {}
                ["---@field", name, ..] => self.add(class, name),
                ["---@param", "options", class, ..] => options = Some(class),
                ["function", path, ..] => {
                    let (owner, name) = match path.find([':', '.']) {
                        Some(at) => (&path[..at], path[at..].trim_start_matches('.')),
                        None => ("globals", path),
                    };
                    self.add(owner, name);
                    if let Some(options) = options.take() {
                        self.calls_taking.entry(options.into()).or_default().insert(name.into());
                    }
                }
                [name, "=", ..] => self.add("globals", name),
                _ => {}
            }
        }
    }

    fn add(&mut self, class: &str, name: &str) {
        self.own.entry(class.into()).or_default().insert(name.into());
    }

    /// With those that it inherits.
    fn names_of(&self, class: &str) -> BTreeSet<String> {
        let mut names = self.own[class].clone();
        if let Some(parent) = self.parents.get(class) {
            names.extend(self.names_of(parent));
        }
        names
    }

    fn all(&self) -> Names {
        self.own.keys().map(|class| (class.clone(), self.names_of(class))).collect()
    }
}

/// The fields of each of the `DATA_CLASSES`, as a script finds them.
fn fields_given_to_scripts() -> Names {
    let script = r#"
        local function show(class, fields)
          for name in pairs(fields) do print(class, name) end
        end
        return {
          learn = repertoire {
            behaviors = { "main.look" },
            on = { shout = function(_, _, sound) show("Sound", sound) end },
            utility = function(_, _, episode) show("Episode", episode) end,
          },
          pushing = machine { start = "s", states = { s = {
            enter = function(_, agent) agent:attract(vec(9, 9)) end,
            transitions = { { on = "@stuck", action = function(_, _, stuck) show("Stuck", stuck) end, to = "done" } },
          } } },
          claim = behavior {
            enter = function(self, agent)
              self.slot, self.rank = agent:claim("seat", { wait = true }), agent:claim("hero")
              show("Point", agent:query { around = vec(0.5, 5), within = 1, hidden_from = vec(5, 5), limit = 1 }[1])
              for _, to in ipairs { vec(9, 9), vec(5, 10), "waiter" } do agent:launch("rock", to, { speed = 50 }) end
            end,
            update = function(self)
              show("Stand", self.slot.granted or {})
              show("Rank", self.rank.granted or {})
            end,
          },
          queue = machine { start = "s", states = { s = {
            enter = function(_, agent) agent:claim("seat", { wait = true }) end,
            transitions = { { on = "@queued", action = function(_, _, stand) show("Stand", stand) end, to = "done" } },
          } } },
          rules = rules { on = { landed = function(_, landing) show("Landing", landing) end } },
          shout = behavior {
            update = function(_, agent) agent:sound("shout", { data = "hello" }) end,
          },
          look = behavior {
            update = function(self, agent)
              show("Self", self)
              show("Sighting", agent:last_seen(world:agents("other")[1]))
              for _, spot in ipairs(agent:spots { hidden_from = vec(5, 5) }) do show("Spot", spot) end
              show("Lead", agent:unexplored()[1])
              for _, to in ipairs { vec(12, 12), vec(5, 15), vec(7, 5) } do show("Hit", world:cast(agent, to)) end
              show("Location", world:link("ladder").to)
              return "done", "a result"
            end,
          },
        }"#;
    let scenario = "rules = 'main.rules'\n[groups.hero]\nat = [[5, 5]]\nrun = 'main.learn'\nsight = { range = 3, fov_deg = 360 }
        [groups.other]\nat = [[6, 5]]\nrun = 'main.shout'\n[groups.pusher]\nat = [[7.7, 9]]\nrun = 'main.pushing'\n[walls.block]\nrect = [8, 8, 2, 2]
        [walls.hedge]\nrect = [1, 3, 0.5, 4]\nheight = 1.3\n[doors.gate]\nline = [[4, 12], [6, 12]]
        [places.yard]\nrect = [12, 12, 4, 4]\nregion = true
        [groups.user]\nat = [[5, 14]]\nrun = 'main.claim'\n[groups.waiter]\nat = [[18, 18]]\nrun = 'main.queue'\n[items.rock]\ncount = 0
        [places.seat]\npoint = [3, 18]\nslots = [{ at = [3, 18], heading_deg = 0 }]
        [floors.roof]\n[links.ladder]\nfrom = [18, 2]\nto = [18, 3]\nto_floor = 'roof'";
    let mut names = Names::new();
    for line in Pack::new(scenario).script("main", script).prints(60) {
        let (class, name) = line.split_once(' ').unwrap();
        names.entry(class.into()).or_default().insert(name.into());
    }
    assert!(names.keys().all(|class| DATA_CLASSES.contains(&class.as_str())));
    names
}

/// Each name that is in `names` and not in `others`.
fn missing_from(others: &Names, names: &Names) -> Vec<String> {
    let mut missing = Vec::new();
    for (class, names) in names {
        let Some(others) = others.get(class) else {
            missing.push(class.clone());
            continue;
        };
        missing.extend(names.difference(others).map(|name| format!("{class} {name}")));
    }
    missing
}

#[test]
fn the_luals_definitions_have_exactly_the_names_that_are_bound() {
    let mut declared = Declarations::of_files(files_in("scripts/types")).all();
    declared.retain(|class, _| !ABSTRACT_CLASSES.contains(&class.as_str()));
    let mut bound = lua_surface();
    bound.extend(fields_given_to_scripts());
    assert_eq!(missing_from(&declared, &bound), [""; 0], "scripts/types lacks these");
    assert_eq!(missing_from(&bound, &declared), [""; 0], "scripts/types has these, and the engine does not");
}

/// A name in a piece of code.
#[derive(Debug)]
struct Mention {
    /// What is before its dot or colon. It is empty if nothing is, as in `:length()`.
    receiver: String,
    /// With the colon of a method.
    name: String,
    is_called: bool,
    /// It is an argument or a parameter, as `dt` is in `update(self, dt)` and `seconds` in `{ "wait", seconds = 1 }`.
    is_argument: bool,
}

/// The names in some code, apart from those in its strings and comments.
fn mentions(code: &str) -> Vec<Mention> {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let mut found = Vec::new();
    let unquoted = code.lines().flat_map(|line| line.split("--").next().unwrap().split('"').step_by(2));
    let has_activity_call = code.contains("{ \"");
    for text in unquoted {
        let mut start = 0;
        for word in text.split(|c| !is_in_name(c)) {
            let before = &text[..start];
            let after = &text[start + word.len()..];
            start += word.len() + after.chars().next().map_or(0, char::len_utf8);
            if word.is_empty() {
                continue;
            }
            let receiver = before.strip_suffix([':', '.']).map_or("", |path| {
                let last = path.rsplit(|c| !is_in_name(c)).next().unwrap();
                if path.ends_with([')', ']']) { "a result" } else { last }
            });
            found.push(Mention {
                receiver: receiver.into(),
                name: if before.ends_with(':') { format!(":{word}") } else { word.into() },
                is_called: after.starts_with('(') || after.starts_with(" {"),
                is_argument: has_activity_call || before.rfind('(') > before.rfind(['{', ')']),
            });
        }
    }
    found
}

/// What is in backticks.
fn quoted(prose: &str) -> impl Iterator<Item = &str> {
    prose.split('`').skip(1).step_by(2)
}

/// A page, from one heading to the next.
#[derive(Default)]
struct Section {
    page: String,
    /// Its heading, with those that it is under.
    headings: Vec<String>,
    prose: String,
    lua_examples: String,
}

impl Section {
    fn of_page(page: &str) -> Vec<Self> {
        let text = std::fs::read_to_string(repository().join(format!("docs/{page}.md"))).unwrap();
        let mut sections = vec![Self::default()];
        let mut fenced_language = None;
        for line in text.lines() {
            let section = sections.last_mut().unwrap();
            if let Some(language) = line.trim_start().strip_prefix("```") {
                fenced_language = if fenced_language.is_some() { None } else { Some(language) };
            } else if let Some(language) = fenced_language {
                if language == "lua" {
                    section.lua_examples += &format!("{line}\n");
                }
            } else if line.starts_with('#') {
                let depth = line.find(' ').unwrap();
                let mut headings: Vec<String> = section.headings.iter().take(depth - 1).cloned().collect();
                headings.push(line[depth + 1..].into());
                sections.push(Self { page: page.into(), headings, ..Self::default() });
            } else {
                section.prose += &format!("{line}\n");
            }
        }
        sections
    }

    fn of_reference() -> Vec<Self> {
        REFERENCE_PAGES.into_iter().flat_map(Self::of_page).collect()
    }

    fn title(&self) -> String {
        format!("{}.md, {}", self.page, self.headings.last().unwrap())
    }

    fn quoted_mentions(&self) -> Vec<Mention> {
        quoted(&self.prose).flat_map(mentions).collect()
    }

    /// Whether a name that stands alone here can be taken for one of this class. A section is about a class if it uses
    /// the word for it, and about a class of options if it shows a call that takes them.
    fn is_about(&self, class: &str, declarations: &Declarations) -> bool {
        if let Some(calls) = declarations.calls_taking.get(class) {
            return self.quoted_mentions().iter().any(|mention| calls.contains(&mention.name));
        }
        let word = match class {
            "globals" => return true,
            "Fixture" => "place".into(),
            "Sighting" => "last_seen".into(),
            _ => class.trim_end_matches("Spec").to_lowercase(),
        };
        self.headings.iter().chain([&self.prose]).any(|text| text.to_lowercase().contains(&word))
    }

    /// The names of this class that an example shows, as `return drive { params = ... }` shows a global and a field.
    fn names_in_examples(&self, class: &str) -> Vec<String> {
        if class == "globals" {
            let calls = mentions(&self.lua_examples).into_iter().filter(|mention| mention.is_called);
            return calls.filter(|call| call.receiver.is_empty()).map(|call| call.name).collect();
        }
        let Some(kind) = class.strip_suffix("Spec") else { return Vec::new() };
        let opening = format!("return {} {{\n", kind.to_lowercase());
        let definitions = self.lua_examples.split(&opening).skip(1);
        let lines = definitions.flat_map(|rest| rest.lines().take_while(|line| *line != "}"));
        // A field of a table inside it is indented further, and so begins with spaces here.
        lines.filter_map(|line| Some(line.strip_prefix("  ")?.split_once(" = ")?.0.to_owned())).collect()
    }

    /// The names that head the rows of a table of fields, options or settings.
    fn listed_names(&self) -> Vec<Mention> {
        let mut names = Vec::new();
        let mut header: Option<String> = None;
        for line in self.prose.lines() {
            let Some(first_cell) = line.strip_prefix('|').and_then(|row| row.split('|').next()) else {
                header = None;
                continue;
            };
            match &header {
                None => header = Some(first_cell.to_lowercase()),
                Some(header) if ["field", "option", "setting", "member"].iter().any(|word| header.contains(word)) => {
                    names.extend(quoted(first_cell).filter_map(|code| mentions(code).into_iter().next()));
                }
                Some(_) => {}
            }
        }
        names
    }
}

/// The class of what the manual holds in a variable of this name.
fn class_of_variable(variable: &str) -> Option<&str> {
    Some(match variable {
        "agent" => "Agent",
        "world" => "World",
        "wall" => "Wall",
        "door" => "Door",
        "place" => "Place",
        "link" => "Link",
        "item" => "Item",
        "claim" => "Drive",
        "drive" => "Drive",
        "node" => "Node",
        "v" => "Vector",
        "sighting" => "Sighting",
        "spot" => "Spot",
        "lead" => "Lead",
        "episode" => "Episode",
        "sound" => "Sound",
        "debug" | "tree" | "curve" | "hud" | "math" | "string" | "table" => variable,
        _ => return None,
    })
}

#[test]
fn the_manual_describes_every_name_with_its_class() {
    let declarations = Declarations::read();
    let sections = Section::of_reference();
    let mut described = Names::new();
    for class in declarations.own.keys() {
        let names = described.entry(class.clone()).or_default();
        for section in &sections {
            names.extend(section.names_in_examples(class));
            let is_about_class = section.is_about(class, &declarations);
            for Mention { receiver, name, is_argument, .. } in section.quoted_mentions() {
                let is_of_class = match class_of_variable(&receiver) {
                    Some(owner) => owner == class || declarations.parents.get(owner) == Some(class),
                    None => is_about_class && !is_argument,
                };
                if is_of_class {
                    names.insert(name);
                }
            }
        }
    }
    assert_eq!(missing_from(&described, &declarations.own), [""; 0], "the manual lacks these");
}

#[test]
fn the_manual_has_no_name_that_the_api_lacks() {
    let declarations = Declarations::read();
    let mut known = declarations.all();
    known.extend(lua_surface());
    let is_anywhere = |name: &str| known.values().any(|names| names.contains(name));
    let is_member = |mention: &Mention| match class_of_variable(&mention.receiver) {
        Some(class) => known[class].contains(&mention.name),
        None => mention
            .name
            .strip_prefix(':')
            .is_none_or(|bare| is_anywhere(&mention.name) || known["string"].contains(bare)),
    };

    let mut unknown = Vec::new();
    for section in Section::of_reference() {
        let mut wrong = Vec::new();
        wrong.extend(mentions(&section.lua_examples).into_iter().filter(|mention| !is_member(mention)));
        for mention in section.quoted_mentions() {
            // A callback is shown as a call too, as in `update(self, agent, dt)`.
            let is_keyword = ["function", "return", "and", "or", "not"].contains(&mention.name.as_str());
            let is_plain_call = mention.is_called && mention.receiver.is_empty() && !is_keyword;
            if !is_member(&mention) || (is_plain_call && !is_anywhere(&mention.name)) {
                wrong.push(mention);
            }
        }
        for mention in section.listed_names() {
            let has_it = |(class, names): (&String, &BTreeSet<String>)| {
                names.contains(&mention.name) && section.is_about(class, &declarations)
            };
            if class_of_variable(&mention.name).is_none() && !known.iter().any(has_it) {
                wrong.push(mention);
            }
        }
        unknown.extend(wrong.iter().map(|mention| format!("{}: {mention:?}", section.title())));
    }
    assert_eq!(unknown, [""; 0]);
}
