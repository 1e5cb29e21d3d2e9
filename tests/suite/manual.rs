//! The manual, the LuaLS definitions and the code say the same.

use zaroff::files;

use crate::pack::{Drive, Pack, repository};

static SCRIPTS: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/scripts");

fn page(path: &str) -> String {
    std::fs::read_to_string(repository().join(path)).unwrap().replace("\r\n", "\n")
}

#[test]
fn the_manual_lists_every_standard_script() {
    let library = page("docs/standard-library.md");
    for script in
        files(&SCRIPTS).iter().map(|(path, _)| path).filter(|path| path.ends_with(".lua") && !path.starts_with("types"))
    {
        let name = script.trim_end_matches(".lua").replace('/', ".");
        assert!(library.contains(&format!("| `{name}` |")), "{name}");
    }
}

/// The fenced blocks of some text, each with its language.
fn blocks(text: &str) -> Vec<(&str, &str)> {
    text.split("\n```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()).collect()
}

#[test]
fn the_examples_of_the_other_pages_load() {
    for name in ["README.md", "docs/activities.md", "docs/lua.md", "docs/scenarios.md"] {
        for (language, code) in blocks(&page(name)) {
            let pack = Pack::sample("guard");
            match language {
                "lua" => pack.write("scripts/example.lua", code),
                "toml" if code.contains("[world]") => pack.write("yard.toml", code),
                "toml" => pack.write("yard.toml", &(pack.read("yard.toml") + code)),
                _ => continue,
            }
            assert_eq!(pack.complaints(0), "", "{name}");
        }
    }
}

#[test]
fn the_examples_of_learning_and_of_the_roadmap_run() {
    let (learning, roadmap) = (page("docs/learning.md"), page("docs/roadmap.md"));
    let [(_, rabbit), (_, freeze), (_, params), _, (_, trained)] = blocks(&learning)[..] else { panic!() };
    let groups = "[groups.rabbits]\ncount = 30\nrun = 'rabbit'\n[groups.fox]\nrun = 'scent'\nprey = ['rabbits']";
    let pack = Pack::new(&format!("learned = 'trained.toml'\n{groups}\n{params}")).script("rabbit", rabbit);
    pack.write("trained.toml", trained);
    let pack = pack.script("evade/freeze", freeze).script("scent", blocks(&roadmap)[0].1);
    let mut sim = zaroff_engine::Sim::new(&pack.project().set("params.rabbit.explore=1"), 1).unwrap();
    sim.run(300);
    assert!(sim.learned().contains("evade.freeze"));
}

/// Each recipe is a scenario and a script, and ends with a comment that says what its run must print.
#[test]
fn the_recipes_of_the_cookbook_do_what_they_say() {
    let cookbook = page("docs/cookbook.md");
    let recipes: Vec<&str> = cookbook.split("\n## ").skip(1).collect();
    assert!(recipes.len() >= 6);
    for recipe in recipes {
        let title = recipe.lines().next().unwrap();
        let [("toml", scenario), ("lua", script)] = blocks(recipe)[..] else { panic!("{title}") };
        let expected = recipe.split_once("It prints `").unwrap().1.split_once('`').unwrap().0;
        let pack = Pack::new(&format!("{scenario}\n")).script("recipe", script);
        let mut sim = pack.sim();
        assert_eq!(sim.run(1200).join(", "), expected, "{title}");
        assert!(sim.troubles().is_empty(), "{title}: {}", sim.troubles()[0]);
    }
}

#[test]
fn the_examples_of_using_things_run() {
    let using = page("docs/using.md");
    let of_language =
        |wanted: &'static str| blocks(&using).into_iter().filter(move |(language, _)| *language == wanted);
    let level: Vec<&str> = of_language("toml").map(|(_, code)| code).collect();
    let groups = "[groups.sergeant]\n[groups.guards]\n[groups.people]\ncount = 2\nrun = 'example'\nprey = ['guards']";
    for (_, script) in of_language("lua") {
        Pack::new(&format!("{}\n{groups}", level.join("\n"))).script("example", script).sim().run(300);
    }
}

#[test]
fn the_tavern_has_at_most_150_lines_of_lua() {
    let scripts = repository().join("scenarios/tavern/scripts").read_dir().unwrap();
    let lines: usize = scripts.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap().lines().count()).sum();
    assert!(lines <= 150, "{lines}");
}

#[test]
fn the_schemas_have_the_keys_that_are_read() {
    let pack = Pack::empty();
    pack.zaroff("new .");
    let schema = |name: &str| {
        serde_json::from_str::<serde_json::Value>(&pack.read(&format!(".zaroff/{name}.schema.json"))).unwrap()
    };
    let (scenario, manifest) = (schema("scenario"), schema("pack"));
    let group = "/definitions/group";
    for (file, table, schema, pointer) in [
        ("garden.toml", "", &scenario, ""),
        ("garden.toml", "[world]", &scenario, "/properties/world"),
        ("garden.toml", "[roadmap]", &scenario, "/properties/roadmap"),
        ("garden.toml", "[test]", &scenario, "/properties/test"),
        ("garden.toml", "[walls.a]", &scenario, "/definitions/wall"),
        ("garden.toml", "[places.a]", &scenario, "/definitions/place"),
        ("garden.toml", "[items.a]", &scenario, "/definitions/item"),
        ("garden.toml", "[places.a]\npoint = [1, 1]\n[[places.a.slots]]", &scenario, "/definitions/slot"),
        ("garden.toml", "[floors.a]", &scenario, "/definitions/floor"),
        ("garden.toml", "[links.a]", &scenario, "/definitions/link"),
        ("garden.toml", "[doors.a]", &scenario, "/definitions/door"),
        ("garden.toml", "[groups.a]", &scenario, group),
        ("garden.toml", "[groups.a.sight]", &scenario, &format!("{group}/properties/sight")),
        ("garden.toml", "[groups.a.hearing]", &scenario, &format!("{group}/properties/hearing")),
        ("pack.toml", "", &manifest, ""),
        ("pack.toml", "[dependencies.a]", &manifest, "/properties/dependencies/additionalProperties"),
    ] {
        pack.write(file, &format!("{table}\nqqqqqqqqq = 1"));
        let keys: Vec<&str> =
            schema.pointer(pointer).unwrap()["properties"].as_object().unwrap().keys().map(String::as_str).collect();
        let complaints = pack.complaints(0);
        assert!(complaints.contains(&format!("expected one of: {}\n", keys.join(", "))), "{table}: {complaints}");
    }
}
