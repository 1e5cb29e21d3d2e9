//! The small levels in `tests/data/packs/levels`. Each uses one feature of Tiled's or LDtk's format.

use zaroff::{Sim, Vec2};

use crate::pack::{Drive, Pack};

fn open(sample: &str, scenario: &str) -> Sim {
    let pack = Pack::sample(&format!("levels/{sample}"));
    let project = zaroff::project(pack.path(scenario).to_str().unwrap()).unwrap();
    Sim::new(&project, 1).unwrap_or_else(|problems| panic!("{sample}: {problems}"))
}

#[test]
fn scripts_find_what_the_editor_shows() {
    let duty = r##"{ duty = { target = "gate", tint = "#0000ff", waits = { 3 } } }"##;
    let tags = r#"{ tags = { "dark", "quiet" } } has_tag dark: true"#;
    let cases: [(&str, &str, &[&str]); 14] = [
        ("ldtk-array-holes", "s", &[r#"{ "Gate" } # 1 ipairs 1"#]),
        ("ldtk-empty-array", "s", &["Walker vec(1.5, 1.5) { patrol = { vec(3.5, 1.5) } }"]),
        (
            "ldtk-field-case",
            "s",
            &[r##"vault locked true #ff0000 { Color = "#ff0000", Locked = true, Name = "vault" }"##],
        ),
        ("list-tags", "tiled", &[tags]),
        ("list-tags", "ldtk", &[tags]),
        ("tile-order", "s", &["1 vec(1.5, 0.5)", "2 vec(3.5, 0.5)", "3 vec(5.5, 0.5)"]),
        (
            "tile-patch-properties",
            "s",
            &["door.1 vec(1.5, 1.5) locked false {}", "door.2 vec(5.5, 1.5) locked true { locked = true }"],
        ),
        ("tiled-class-defaults", "s", &["walls 2 locked true"]),
        ("tiled-flags-enum", "s", &["fence", "wall"]),
        ("tiled-grid-offset", "s", &["vec(2, 1.5)"]),
        (
            "tiled-template-override",
            "s",
            &[
                "a is captain true a is guard false",
                "b points { vec(5, 1), vec(5, 3), vec(7, 3) } b contains (5.8, 1.2) false",
            ],
        ),
        ("tileset-class-lost", "s", &["plain", "chest"]),
        ("tmj-class-members", "xml", &[duty]),
        ("tmx-list-multiline", "s", &[r#"sign vec(1, 1) { lines = { "one", "two\nlines" } }"#]),
    ];
    for (sample, scenario, expected) in cases {
        assert_eq!(open(sample, scenario).run(1), expected, "{sample}");
    }
}

#[test]
fn walls_are_where_the_editor_shows_them() {
    let across = |y: f32| [Vec2::new(0.5, y), Vec2::new(7.5, y)];
    let cases = [
        ("ldtk-float-zero", across(2.5), Some(7.0)),
        ("ldtk-old-intgrid", across(2.5), None),
        ("tiled-collision-template", across(1.75), Some(7.0)),
        ("tiled-fillmode", [Vec2::new(1.5, 0.2), Vec2::new(1.5, 3.8)], Some(3.6)),
    ];
    for (sample, [from, to], expected) in cases {
        let length = open(sample, "s").path_length(from, to, 0.0);
        assert_eq!(length.map(|metres| (metres * 100.0).round() / 100.0), expected, "{sample}");
    }
    let walled = [
        ("ldtk-float-zero", "s", [1.5, 0.5]),
        ("ldtk-intgrid-enum-tags", "s", [1.5, 0.5]),
        ("layer-name-space", "s", [1.5, 1.5]),
        ("level-rooted-tileset", "main", [0.5, 0.5]),
        ("tiled-collision-template", "s", [3.5, 1.1]),
        ("tiled-fillmode", "s", [4.0, 2.0]),
    ];
    for (sample, scenario, point) in walled {
        let sim = open(sample, scenario);
        assert_eq!(sim.problems(), [], "{sample}");
        assert_eq!(sim.path_length(point.into(), Vec2::from(point) + 0.01, 0.0), None, "{sample}");
    }
}

#[test]
fn a_class_in_json_reads_as_in_xml_with_its_project_and_says_what_is_unsure_without() {
    let pack = Pack::sample("levels/tmj-class-members");
    let (_, out, err) = pack.zaroff("run json.toml --ticks 1");
    assert!(out.contains(r##"{ target = 2, tint = "#0000ff", waits = { 3 } }"##), "{out}");
    assert!(err.contains("the member `target` of the class `Duty`") && err.contains(".tiled-project"), "{err}");

    let members =
        r#"[{ "name": "target", "type": "object", "value": 0 }, { "name": "pace", "type": "float", "value": 1.5 }]"#;
    pack.write(
        "game.tiled-project",
        &format!(r#"{{ "propertyTypes": [{{ "name": "Duty", "members": {members} }}] }}"#),
    );
    for scenario in ["xml", "json"] {
        let (_, out, err) = pack.zaroff(&format!("run {scenario}.toml --ticks 1"));
        assert!(out.contains(r##"{ pace = 1.5, target = "gate", tint = "#0000ff", waits = { 3 } }"##), "{out}");
        assert_eq!(err, "");
    }
}

#[test]
fn a_level_name_that_two_worlds_have_is_warned_of() {
    let pack = Pack::sample("levels/ldtk-multi-world");
    assert!(pack.complaints(0).contains("write `Town/Level_0` or `Caves/Level_0`"));
    assert!(pack.zaroff("run . --ticks 1 --set world.level=Caves").2.contains("as in `Caves/Level_0`"));
    pack.edit("s.toml", "Level_0", "Caves/Level_0");
    assert_eq!(pack.prints(1), ["vec(16, 4)"]);
}
