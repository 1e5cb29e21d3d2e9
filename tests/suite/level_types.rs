//! Values of the wrong type in Tiled and LDtk files. Each gives a warning, and the level loads as it always has.

use zaroff::{Code, Json, Severity, Vec2, json};

use crate::pack::Pack;

const ADVICE: &str = "; correct it, or save the file again from its editor";

/// A pack whose one agent starts at the middle of the object called `guard`.
fn pack_with(file: &str, text: &str) -> Pack {
    let pack = Pack::new(&format!("[world]\nmap = 'maps/{file}'\nsolid = []\n[groups.guards]\nat = 'name:guard'"));
    pack.write(&format!("maps/{file}"), text);
    pack
}

/// Each warning as `file: message`, without the advice that they all end in.
fn warnings(pack: &Pack) -> Vec<String> {
    let sim = pack.sim();
    let describe = |problem: &zaroff::Diagnostic| {
        assert_eq!((problem.severity, problem.code), (Severity::Warning, Code::BadValue), "{problem}");
        let file = problem.file.rsplit(['/', '\\']).next().unwrap();
        format!("{file}: {}", problem.message.trim_end_matches(ADVICE))
    };
    sim.problems().iter().map(describe).collect()
}

fn guard_position(pack: &Pack) -> Vec2 {
    pack.sim().poses().next().unwrap().position
}

/// A map of 8 by 8 metres, whose guard is at (4, 3).
fn tiled_map() -> Json {
    let guard = json!({ "id": 7, "name": "guard", "x": 30, "y": 20, "width": 20, "height": 20 });
    let people = json!({ "type": "objectgroup", "name": "People", "objects": [guard] });
    json!({
        "type": "map", "orientation": "orthogonal", "width": 8, "height": 8, "tilewidth": 10, "tileheight": 10,
        "layers": [{ "type": "group", "name": "Upstairs", "layers": [people] }],
    })
}

fn tiled_guard(map: &mut Json) -> &mut Json {
    &mut map["layers"][0]["layers"][0]["objects"][0]
}

/// The same as an LDtk project, with every null that the format allows.
fn ldtk_project() -> Json {
    let fields = json!([
        { "__identifier": "rank", "__value": null },
        { "__identifier": "route", "__value": [{ "cx": 1, "cy": 2 }, null] },
    ]);
    let guard = json!({
        "__identifier": "guard", "iid": "a1", "px": [30, 20], "__pivot": [0, 0], "width": 20, "height": 20,
        "__tags": [], "__tile": null, "fieldInstances": fields,
    });
    let layers = json!([
        {
            "__identifier": "People", "__type": "Entities", "__gridSize": 10, "__tilesetDefUid": null,
            "entityInstances": [guard],
        },
        { "__identifier": "Rock", "__type": "IntGrid", "__gridSize": 10, "__cWid": 2, "layerDefUid": 1, "intGridCsv": [0, 1] },
    ]);
    let rock = json!({
        "uid": 1,
        "intGridValues": [{ "value": 1, "identifier": null, "groupUid": 1 }],
        "intGridValuesGroups": [{ "uid": 1, "identifier": null }],
    });
    json!({
        "defaultGridSize": 10, "defs": { "layers": [rock], "tilesets": [] }, "worlds": [],
        "levels": [{ "identifier": "Yard", "pxWid": 80, "pxHei": 80, "externalRelPath": null, "layerInstances": layers }],
    })
}

#[test]
fn a_null_position_in_a_tiled_map_is_reported_with_its_layer_and_object_and_reads_as_zero() {
    let mut map = tiled_map();
    tiled_guard(&mut map)["x"] = Json::Null;
    let pack = pack_with("a.tmj", &map.to_string());
    let expected = "a.tmj: in layer `Upstairs`, layer `People`, object `guard` (ID 7): `x` should be a number, but is \
                    null, so it is read as 0";
    assert_eq!(warnings(&pack), [expected]);
    assert_eq!(guard_position(&pack), Vec2::new(1.0, 3.0));

    let (status, out, err) = pack.zaroff("check . --quiet");
    assert_eq!((status, out.as_str()), (0, "ok: 1 warning in 1 scenario\n"));
    assert!(err.contains(ADVICE), "{err}");
}

#[test]
fn each_kind_of_wrong_value_is_reported() {
    let cases = [
        ("type", json!(5), "`type` should be text, but is 5, so it is read as empty"),
        ("point", json!("yes"), "`point` should be true or false, but is \"yes\", so it is read as false"),
        ("rotation", json!("NaN"), "`rotation` should be a number, but is \"NaN\""),
        ("polygon", json!({}), "`polygon` should be a list, but is an object"),
        ("polyline", json!([[1, 2]]), "item 1 of `polyline` should be an object, but is a list of 2"),
        ("template", json!(false), "`template` should be text, but is false"),
        ("properties", json!(3), "`properties` should be a list, but is 3"),
        ("properties", json!([{ "name": "hp", "type": "int", "value": "many" }]), "property `hp`: `value` should be a"),
        ("properties", json!([{ "name": "open", "type": "bool", "value": 1 }]), "should be true or false, but is 1"),
    ];
    for (key, value, expected) in cases {
        let mut map = tiled_map();
        tiled_guard(&mut map)[key] = value;
        let found = warnings(&pack_with("a.tmj", &map.to_string()));
        assert!(found.len() == 1 && found[0].contains(expected), "{key}: {found:?}");
    }
}

#[test]
fn a_wrong_value_in_xml_is_blamed_on_the_file_that_holds_it() {
    let map = r#"<map orientation="orthogonal" width="8" height="8" tilewidth="10" tileheight="10" infinite="0">
        <tileset firstgid="1" source="t.tsx"/>
        <objectgroup name="People"><object id="7" template="guard.tx" x="30" y="2,5"/></objectgroup>
    </map>"#;
    let pack = pack_with("a.tmx", map);
    pack.write("maps/t.tsx", r#"<tileset tilewidth="10" tileheight="10"><tile id="3" width="wide"/></tileset>"#);
    let template = r#"<template>
        <tileset firstgid="1" source="t.tsx"/><object name="guard" width="20" height="20" rotation=""/>
    </template>"#;
    pack.write("maps/guard.tx", template);
    let expected = [
        r#"a.tmx: in layer `People`, the object with ID 7: `y` should be a number, but is "2,5", so it is read as 0"#,
        r#"t.tsx: in the tile with ID 3: `width` should be a number, but is "wide", so it is read as 0"#,
        r#"guard.tx: in `object`: `rotation` should be a number, but is "", so it is read as 0"#,
    ];
    assert_eq!(warnings(&pack), expected);
    assert_eq!(guard_position(&pack), Vec2::new(4.0, 1.0));
}

#[test]
fn a_mistake_in_every_object_is_listed_five_times_and_then_counted() {
    let mut map = tiled_map();
    let objects = map["layers"][0]["layers"][0]["objects"].as_array_mut().unwrap();
    objects.extend((100..400).map(|id| json!({ "id": id, "x": null })));
    let found = warnings(&pack_with("a.tmj", &map.to_string()));
    assert_eq!(found.len(), 6);
    assert!(found[5].starts_with("a.tmj: 300 values in all have the wrong type"), "{found:?}");
}

#[test]
fn a_wrong_value_in_an_ldtk_level_is_reported_only_if_that_level_is_used() {
    let mut project = ldtk_project();
    project["levels"][0]["layerInstances"][0]["entityInstances"][0]["px"][0] = Json::Null;
    let pack = pack_with("a.ldtk", &project.to_string());
    let expected = "a.ldtk: in level `Yard`, layer `People`, entity `guard` (ID a1): item 1 of `px` should be a number, \
                    but is null, so it is read as 0";
    assert_eq!(warnings(&pack), [expected]);
    assert_eq!(guard_position(&pack), Vec2::new(1.0, 3.0));

    project["levels"].as_array_mut().unwrap().insert(0, ldtk_project()["levels"][0].take());
    assert_eq!(warnings(&pack_with("a.ldtk", &project.to_string())), [""; 0]);
}

#[test]
fn a_wrong_value_in_a_separate_ldtk_level_is_blamed_on_that_file() {
    let mut project = ldtk_project();
    let mut level = project["levels"][0].clone();
    level["layerInstances"][0]["entityInstances"][0]["px"] = json!([30]);
    project["levels"][0]["layerInstances"] = Json::Null;
    project["levels"][0]["externalRelPath"] = json!("a/Yard.ldtkl");
    let pack = pack_with("a.ldtk", &project.to_string());
    pack.write("maps/a/Yard.ldtkl", &level.to_string());
    let expected = "Yard.ldtkl: in layer `People`, entity `guard` (ID a1): `px` should be a list of two numbers, but is \
                    a list of 1, so what is missing is read as 0";
    assert_eq!(warnings(&pack), [expected]);
    assert_eq!(guard_position(&pack), Vec2::new(4.0, 1.0));
}

#[test]
fn what_the_editors_write_gives_no_warning() {
    // Before Tiled 1.2, properties were kept by name and tiles by ID.
    let mut old_map = tiled_map();
    old_map["version"] = json!(1);
    old_map["tilesets"] =
        json!([{ "firstgid": 1, "tiles": { "0": {} }, "tileproperties": { "0": { "solid": "true" } } }]);
    tiled_guard(&mut old_map)["properties"] = json!({ "hp": "3" });
    let xml_map = r#"<map orientation="orthogonal" width="8" height="8" tilewidth="10" tileheight="10" infinite="0">
        <tileset firstgid="1"><tile id="0"><image source="unsized.png"/></tile></tileset>
        <imagelayer name="Sky"><image source="sky.png"/></imagelayer>
        <objectgroup name="People">
            <object id="7" name="guard" x="30" y="2e1" width="20" height="20"><properties>
                <property name="awake" type="bool" value="false"/>
                <property name="color" type="color" value=""/>
                <property name="friend" type="object" value="0"/>
                <property name="kit" type="class" propertytype="Kit"/>
                <property name="keys" type="list"/>
            </properties></object>
            <object id="8"><text>Keep out</text></object>
        </objectgroup>
    </map>"#;
    for (file, text) in
        [("a.json", old_map.to_string()), ("a.tmx", xml_map.into()), ("a.ldtk", ldtk_project().to_string())]
    {
        let pack = pack_with(file, &text);
        assert_eq!(warnings(&pack), [""; 0]);
        assert_eq!(guard_position(&pack), Vec2::new(4.0, 3.0), "{file}");
    }
}
