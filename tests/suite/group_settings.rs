//! The table of a group's settings, and what is made from it.

use serde_json::{Map, Value as Json, json};
use zaroff_engine::inspect::group_settings_reference;
use zaroff_engine::{Code, Sim};

use crate::pack::{Drive, Pack, on_update, repository};

/// The schema of each setting by its dotted key, as `zaroff new` writes them.
fn setting_schemas() -> Map<String, Json> {
    let pack = Pack::empty();
    pack.zaroff("new .");
    let schema: Json = serde_json::from_str(&pack.read(".zaroff/scenario.schema.json")).unwrap();
    let mut settings = Map::new();
    for (key, setting) in schema["definitions"]["group"]["properties"].as_object().unwrap() {
        let Some(inner_settings) = setting["properties"].as_object() else {
            settings.insert(key.clone(), setting.clone());
            continue;
        };
        for (inner_key, inner_setting) in inner_settings {
            settings.insert(format!("{key}.{inner_key}"), inner_setting.clone());
        }
    }
    settings
}

fn group_with(key: &str, value: &Json) -> Pack {
    Pack::new(&format!("[groups.g]\n{key} = {value}\n"))
}

/// With `ZAROFF_UPDATE=1` it rewrites the page instead.
#[test]
fn the_manual_has_the_table_of_settings() {
    let begin = "<!-- Begin: made from the table in engine/src/config/group_settings.rs. Edit that, not this. -->\n";
    let end = "<!-- End of what is made from the table. -->\n";
    let path = repository().join("docs/scenarios.md");
    let page = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let (before, rest) = page.split_once(begin).unwrap();
    let (tables, after) = rest.split_once(end).unwrap();
    let expected = group_settings_reference() + "\n";
    if std::env::var_os("ZAROFF_UPDATE").is_some() {
        std::fs::write(&path, [before, begin, &expected, end, after].concat()).unwrap();
    } else {
        assert_eq!(tables, expected, "to rewrite the page, run this test with ZAROFF_UPDATE=1");
    }
}

#[test]
fn every_setting_has_help() {
    for (key, schema) in setting_schemas() {
        assert!(schema["description"].as_str().unwrap().starts_with(char::is_uppercase), "{key}");
    }
}

/// A row that nothing reads would be accepted with any value.
#[test]
fn every_setting_is_read() {
    for (key, schema) in setting_schemas() {
        let wrong_value = if schema["type"] == "boolean" { json!(7) } else { json!(true) };
        let problems = Sim::new(&group_with(&key, &wrong_value).project(), 1).err().expect(&key);
        assert_eq!(problems.0[0].code, Code::BadValue, "{key}");
        assert_eq!(problems.0[0].line, 2, "{key}");
    }
}

#[test]
fn the_schema_has_the_ranges_that_are_enforced() {
    for (key, schema) in setting_schemas() {
        let Some(maximum) = schema["maximum"].as_f64() else { continue };
        let complaints = group_with(&key, &json!(maximum + 1.0)).complaints(0);
        let range = format!("from {} to {}, not", schema["minimum"], schema["maximum"]);
        assert!(complaints.contains(&range), "{key}: {complaints}");
    }
}

#[test]
fn the_schema_has_the_defaults_of_the_release() {
    let mut defaults = Map::new();
    for (key, schema) in setting_schemas() {
        if let Some(default) = schema.get("default") {
            defaults.insert(key, default.clone());
        }
    }
    let released = json!({
        "gait": "forces", "radius": 0.25, "solid": true, "speed": 1.4, "min_speed": 0, "turn_rate_deg": 360,
        "sight.range": 10, "sight.fov_deg": 360, "roadmap": "whole",
    });
    for (key, default) in released.as_object().unwrap() {
        assert_eq!(defaults.get(key), Some(default), "{key}");
    }
}

#[test]
fn remember_takes_only_a_list_of_its_two_words() {
    let first_line = |value: Json| {
        let complaints = group_with("remember", &value).complaints(0);
        complaints.lines().next().unwrap_or_default().to_owned()
    };
    assert_eq!(first_line(json!([])), "");
    assert_eq!(first_line(json!(["visits", "sightings"])), "");
    assert_eq!(first_line(json!(["sighting"])), "error: `remember` cannot list `sighting`; did you mean `sightings`?");
    assert_eq!(
        first_line(json!(["faces"])),
        "error: `remember` cannot list `faces`; expected one of: sightings, visits"
    );
    let expected = "error: `remember` must be a list of any of \"sightings\" and \"visits\"";
    assert_eq!(first_line(json!("visits")), format!("{expected}, not \"visits\""));
    assert_eq!(first_line(json!([1])), format!("{expected}, not [1]"));
}

/// The hero sees a walker go behind a wall, and long afterwards prints whether it remembers that.
fn watcher(setting: &str) -> Pack {
    let asks = "if world.tick == 200 then print(agent:last_seen(world:agents('walker')[1]) ~= nil) end";
    let walker = "[groups.walker]\nat = [[10, 2]]\nrun = 'attract'\nargs = { target = [10, 15] }";
    Pack::solo(&on_update(asks), &format!("{setting}\n{walker}\n[walls.w]\nrect = [7, 5, 1, 14]"))
}

#[test]
fn an_empty_remember_is_not_the_same_as_none() {
    assert_eq!(watcher("").prints(200), ["true"]);
    assert_eq!(watcher("remember = []").prints(200), ["false"]);
    assert_eq!(watcher("remember = ['visits']").prints(200), ["false"]);
    assert_eq!(watcher("remember = ['sightings']").prints(200), ["true"]);
}

#[test]
fn remember_takes_effect_on_a_reload() {
    let pack = watcher("remember = []");
    let mut sim = pack.sim();
    sim.run(2);
    pack.edit("test.toml", "remember = []", "remember = ['sightings']");
    assert_eq!(sim.reload().unwrap(), [""; 0]);
    assert_eq!(sim.run(198), ["true"]);
}

#[test]
fn exactly_the_settings_that_act_at_the_start_need_a_restart() {
    let pack = Pack::new("[groups.g]\nat = [[5, 5]]\n[places.home]\nrect = [1, 1, 5, 5]\n");
    let mut sim = pack.sim();
    pack.edit("test.toml", "[groups.g]", "[groups.g]\ncount = 1\npublic = {}\nspeed = 3\nsight.range = 2");
    assert_eq!(sim.reload().unwrap(), [""; 0]);
    pack.edit("test.toml", "count = 1\npublic = {}", "count = 2\npublic = { life = 3 }\nheading_deg = 90");
    pack.edit("test.toml", "at = [[5, 5]]", "spawn = 'home'");
    let notices = ["count", "at", "spawn", "heading_deg", "public"]
        .map(|key| format!("`groups.g.{key}` needs a restart to take effect"));
    assert_eq!(sim.reload().unwrap(), notices);
}
