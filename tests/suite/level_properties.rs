//! Which properties a thing in a level has, and what they do.

use zaroff::{Json, json};

use crate::levels::{ground, level, objects, tmx};
use crate::pack::Pack;

/// What the rules print of a level as they start.
fn printed(pack: Pack, code: &str) -> Vec<String> {
    pack.write("test.toml", &format!("rules = 'game'\n{}", pack.read("test.toml")));
    pack.script("game", &format!("return rules {{ start = function()\n{code}\nend }}")).prints(1)
}

fn properties(list: &[(&str, &str, &str)]) -> String {
    let one = |(name, kind, value): &(&str, &str, &str)| format!(r#"<property name="{name}" {kind} value="{value}"/>"#);
    format!("<properties>{}</properties>", list.iter().map(one).collect::<String>())
}

fn class(name: &str, uses: &[&str], members: Json) -> Json {
    json!({ "type": "class", "name": name, "useAs": uses, "members": members })
}

fn write_project(pack: &Pack, path: &str, types: &[Json]) {
    pack.write(path, &json!({ "propertyTypes": types }).to_string());
}

#[test]
fn an_objects_own_property_comes_first_then_its_templates_its_tiles_its_classs_and_its_layers() {
    let from = |source: &str, keys: &str| {
        let list: Vec<_> = keys.split(' ').map(|key| (key, "", source)).collect();
        properties(&list)
    };
    let map = format!(
        r#"<objectgroup name="P">{}<object name="it" template="a.tx" x="10" y="10">{}</object></objectgroup>"#,
        from("layer", "a b c d e f"),
        from("own", "a")
    );
    let pack = level("a.tmx", &tmx(&map), "solid = []\nplaces = 'name:it'");
    let template =
        format!(r#"<object type="Crate" gid="1" width="10" height="10">{}</object>"#, from("template", "a b"));
    pack.write("maps/a.tx", &format!(r#"<template><tileset firstgid="1" source="b.tsx"/>{template}</template>"#));
    let tile = format!(r#"<tile id="0" type="Rock">{}</tile>"#, from("tile", "a b c"));
    pack.write(
        "maps/b.tsx",
        &format!(r#"<tileset tilewidth="10" tileheight="10">{}{tile}</tileset>"#, from("tileset", "d e")),
    );
    let members = |value: &str, keys: &str| {
        keys.split(' ').map(|key| json!({ "name": key, "type": "string", "value": value })).collect()
    };
    write_project(
        &pack,
        "game.tiled-project",
        &[class("Crate", &["object"], members("class", "a b c d")), class("Rock", &["tile"], members("rock", "d g"))],
    );
    let expected = r#"{ a = "own", b = "template", c = "tile", d = "class", e = "tileset", f = "layer" }"#;
    assert_eq!(printed(pack, "print(world:place('it').public)"), [expected]);
}

#[test]
fn tiles_and_layers_have_their_classs_defaults_if_the_class_is_for_them() {
    let solid = || json!([{ "name": "solid", "type": "bool", "value": true }]);
    let tiles = format!(
        r#"<layer name="all" width="6" height="4"><data encoding="csv">1,0,3{}</data></layer>"#,
        ",0".repeat(21)
    );
    let things =
        r#"<objectgroup name="things" class="Fences"><object x="50" y="0" width="10" height="5"/></objectgroup>"#;
    let pack = level("a.tmx", &tmx(&format!("{tiles}{things}")), "solid = 'property:solid'");
    write_project(
        &pack,
        "maps/a.tiled-project",
        &[class("water", &["tile"], solid()), class("Fences", &["layer"], solid())],
    );
    assert_eq!(ground(&pack), "....##....## ....##");
    write_project(
        &pack,
        "maps/a.tiled-project",
        &[class("water", &["tile"], solid()), class("Fences", &["property"], solid())],
    );
    assert_eq!(ground(&pack), "....## ....##");
}

#[test]
fn a_class_inside_a_class_keeps_the_defaults_of_both_and_one_that_holds_itself_ends() {
    let inner = |name: &str, class: &str, value: Json| json!({ "name": name, "type": "class", "propertyType": class, "value": value });
    let number = |name: &str, value: u32| json!({ "name": name, "type": "int", "value": value });
    let written = r#"<property name="kit" type="class" propertytype="Kit"><properties><property name="gun" type="class" propertytype="Gun"><properties><property name="a" type="int" value="9"/></properties></property></properties></property>"#;
    let object = format!(r#"<object name="it" x="10" y="10"><properties>{written}</properties></object>"#);
    let pack = level("a.tmx", &objects(&object), "solid = []\nplaces = 'property:kit=Kit'");
    let types = [
        class("Gun", &["property"], json!([number("a", 1), number("b", 1), number("c", 1)])),
        class("Kit", &["property"], json!([inner("gun", "Gun", json!({ "b": 2 })), inner("spare", "Kit", json!({}))])),
    ];
    write_project(&pack, "a.tiled-project", &types);
    assert_eq!(printed(pack, "print(world:place('it').public.kit.gun)"), ["{ a = 9, b = 2, c = 1 }"]);
}

#[test]
fn an_older_projects_object_types_are_read_and_a_broken_project_is_only_a_warning() {
    let pack = level(
        "a.tmx",
        &objects(r#"<object type="Crate" x="0" y="0" width="5" height="5"/>"#),
        "solid = 'property:solid'",
    );
    pack.write("a.tiled-project", r#"{ "objectTypesFile": "types.xml" }"#);
    pack.write("types.xml", r#"<objecttypes><objecttype name="Crate"><property name="solid" type="bool" default="true"/></objecttype></objecttypes>"#);
    assert_eq!(ground(&pack), "#");
    pack.write("a.tiled-project", "{ oops");
    pack.edit("test.toml", "property:solid", "class:Crate");
    assert_eq!(ground(&pack), "#");
    assert!(pack.complaints(0).starts_with("warning: this is not valid JSON"), "{}", pack.complaints(0));
}

#[test]
fn a_project_that_appears_is_a_change_to_the_running_level() {
    let crate_and_post = format!(
        r#"<object type="Crate" x="20" y="0" width="5" height="40"/><object x="0" y="0" width="2" height="2">{}</object>"#,
        properties(&[("solid", "", "yes")])
    );
    let pack = level("a.tmx", &objects(&crate_and_post), "solid = 'property:solid'");
    let mut live = zaroff::Live::new(pack.project(), zaroff::Start::Seed(1)).unwrap();
    let is_open =
        |live: &zaroff::Live| live.sim().unwrap().path_length([1.0, 3.0].into(), [5.0, 3.0].into(), 0.0).is_some();
    assert!(is_open(&live));
    write_project(
        &pack,
        "a.tiled-project",
        &[class("Crate", &["object"], json!([{ "name": "solid", "type": "bool", "value": true }]))],
    );
    crate::watching::awaited_update(&mut live).result.unwrap();
    assert!(!is_open(&live));
}

#[test]
fn a_selector_matches_each_flag_of_an_enum_and_each_item_of_a_list_but_no_word_of_a_text() {
    let cell =
        |x: u32, properties: &str| format!(r#"<object x="{x}" y="0" width="5" height="5">{properties}</object>"#);
    let map = [
        cell(0, &properties(&[("blocks", r#"propertytype="Blocks""#, "Sight,Walk")])),
        cell(10, &properties(&[("blocks", r#"type="int" propertytype="Blocks""#, "3")])),
        cell(20, &properties(&[("blocks", r#"type="int" propertytype="Blocks""#, "1")])),
        cell(30, r#"<properties><property name="blocks" type="list"><item value="Walk"/></property></properties>"#),
        cell(40, &properties(&[("blocks", "", "Sight,Walk")])),
    ];
    let pack = level("a.tmx", &objects(&map.concat()), "solid = 'property:blocks=Walk'");
    let flags = json!({ "type": "enum", "name": "Blocks", "values": ["Sight", "Walk"], "valuesAsFlags": true });
    write_project(&pack, "a.tiled-project", &[flags]);
    assert_eq!(ground(&pack), "#.#...#");
}

#[test]
fn spaces_at_the_ends_of_a_name_count_only_where_they_tell_two_apart() {
    let layer = |name: &str, x: u32| {
        format!(r#"<objectgroup name="{name}"><object x="{x}" y="0" width="5" height="5"/></objectgroup>"#)
    };
    let map = tmx(&[layer("a", 0), layer("a ", 5), layer(" b ", 10)].concat());
    for (selector, expected) in [("layer:a", "#"), ("layer:a ", ".#"), ("layer: a", "#"), ("layer:b", "..#")] {
        assert_eq!(ground(&level("a.tmx", &map, &format!("solid = '{selector}'"))), expected, "{selector:?}");
    }
}

#[test]
fn a_door_of_two_tiles_is_locked_if_either_is_and_settings_may_be_capitalised_or_text() {
    let tiles = format!(
        r#"<tileset tilewidth="10" tileheight="10"><tile id="0" type="door">{}</tile><tile id="1" type="door">{}</tile></tileset>"#,
        properties(&[("Locked", r#"type="bool""#, "false")]),
        properties(&[("Locked", r#"type="bool""#, "true"), ("Tags", "", "iron, old")]),
    );
    let layer = format!(
        r#"<layer name="all" width="6" height="4"><data encoding="csv">1,2,0,0,1{}</data></layer>"#,
        ",0".repeat(19)
    );
    let line = format!(
        r#"<objectgroup name="w"><object x="0" y="30">{}<polyline points="0,0 10,0"/></object></objectgroup>"#,
        properties(&[("Thickness", "", "1")])
    );
    let pack = level("a.tmx", &tmx(&format!("{layer}{line}")), "solid = 'layer:w'\ndoors = 'class:door'");
    pack.write("tiles/t.tsx", &tiles);
    assert!(pack.sim().path_length([0.5, 2.6].into(), [0.5, 2.61].into(), 0.0).is_none());
    let report = "for _, door in world:doors() do print(door.position.x, door.locked, door:has_tag('iron')) end";
    let mut doors = printed(pack, report);
    doors.sort();
    assert_eq!(doors, ["1 true true", "4.5 false false"]);
}

#[test]
fn an_instance_that_leaves_a_field_empty_has_its_templates() {
    let instance = json!({ "id": 1, "template": "a.tx", "name": "", "type": "", "x": 10, "y": 0, "width": 0, "height": 0, "ellipse": false });
    let layers = json!([{ "type": "objectgroup", "name": "w", "objects": [instance] }]);
    let map = json!({ "orientation": "orthogonal", "width": 6, "height": 4, "tilewidth": 10, "tileheight": 10, "layers": layers });
    let pack = level("a.tmj", &map.to_string(), "solid = ['name:pond']\nplaces = 'class:water'");
    pack.write(
        "maps/a.tx",
        r#"<template><object name="pond" type="water" width="20" height="20"><ellipse/></object></template>"#,
    );
    assert_eq!(ground(&pack), "...## ..#### ..#### ...##");
}

fn ldtk(layer: Json, definitions: Json, more: &str) -> Pack {
    let levels = json!([{ "identifier": "One", "pxWid": 32, "pxHei": 8, "layerInstances": [layer] }]);
    level("a.ldtk", &json!({ "defaultGridSize": 8, "defs": definitions, "levels": levels }).to_string(), more)
}

#[test]
fn tiles_that_rules_paint_over_an_int_grid_are_chosen_by_their_tags_and_never_by_their_layer() {
    let layer = json!({
        "__identifier": "Ground", "__type": "IntGrid", "__gridSize": 8, "__cWid": 4, "__tilesetDefUid": 7.0,
        "intGridCsv": [1, 1, 0, 0], "autoLayerTiles": [{ "px": [8, 0], "t": 5 }, { "px": [24, 0], "t": 5 }],
    });
    let definitions = json!({ "tilesets": [{ "uid": 7, "enumTags": [{ "enumValueId": "Rock", "tileIds": [5.0] }] }] });
    for (solid, expected) in
        [("'layer:Ground'", "####"), ("'class:Rock'", "..##..##"), ("'layer:Ground', '!class:Rock'", "##")]
    {
        let pack = ldtk(layer.clone(), definitions.clone(), &format!("solid = [{solid}]"));
        assert_eq!(ground(&pack), format!("{expected} {expected}"), "{solid}");
    }
}

#[test]
fn an_old_ldtk_project_numbers_its_values_by_order_and_leaves_sizes_to_definitions() {
    let layer = json!({
        "__identifier": "All", "__type": "IntGrid", "__gridSize": 8, "__cWid": 4, "layerDefUid": 1,
        "intGrid": [{ "coordId": 0, "v": 0 }, { "coordId": 1, "v": 1 }],
        "entityInstances": [{ "__identifier": "Box", "defUid": 3, "px": [28, 8] }],
    });
    let definitions = json!({
        "layers": [{ "uid": 1, "intGridValues": [{ "identifier": "mud" }, { "identifier": "rock" }] }],
        "entities": [{ "uid": 3, "width": 8, "height": 4, "pivotX": 0.5, "pivotY": 1 }],
    });
    assert_eq!(ground(&ldtk(layer, definitions, "solid = ['name:rock', 'name:Box']")), "..## ..##..##");
}
