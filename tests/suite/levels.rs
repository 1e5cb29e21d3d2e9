//! Levels from Tiled and LDtk.

use std::io::Write;

use base64::Engine;
use zaroff::{Sim, json};

use crate::pack::{Drive, Pack, on_enter};

/// Tile 1 is plain. Tile 2 has a shape over its top half's left half, and tile 3 a class and a property.
const TILESET: &str = r#"<tileset name="t" tilewidth="10" tileheight="10">
 <image source="missing.png" width="30" height="10"/>
 <tile id="1"><objectgroup><object id="1" name="post" x="0" y="0" width="5" height="5"/></objectgroup></tile>
 <tile id="2" type="water"><properties><property name="deep" type="bool" value="true"/></properties></tile>
</tileset>"#;

/// A map of 6 by 4 tiles.
pub fn tmx(body: &str) -> String {
    format!(
        r#"<?xml version="1.0"?>
<map orientation="orthogonal" width="6" height="4" tilewidth="10" tileheight="10">
<tileset firstgid="1" source="..\tiles\t.tsx"/>
{body}
</map>"#
    )
}

pub fn objects(body: &str) -> String {
    tmx(&format!(r#"<objectgroup name="walls">{body}</objectgroup>"#))
}

pub fn level(file: &str, text: &str, more: &str) -> Pack {
    let pack = Pack::new(&format!("[world]\nmap = 'maps\\{file}'\n{more}"));
    pack.write(&format!("maps/{file}"), text);
    pack.write("tiles/t.tsx", TILESET);
    pack
}

/// Where the walls are, with two characters for each metre and the rows parted by spaces.
pub fn ground(pack: &Pack) -> String {
    let sim = pack.sim();
    let cell = |x: i32, y: i32| {
        let at = zaroff::Vec2::new(x as f32 + 0.5, y as f32 + 0.5) / 2.0;
        if sim.path_length(at, at + 0.01, 0.0).is_some() { '.' } else { '#' }
    };
    let size = (sim.size() * 2.0).round().as_ivec2();
    let rows =
        (0..size.y).map(|y| (0..size.x).map(|x| cell(x, y)).collect::<String>().trim_end_matches('.').to_owned());
    rows.collect::<Vec<_>>().join(" ").trim_end().to_owned()
}

pub fn walls_of(text: &str) -> String {
    ground(&level("a.tmx", text, "solid = ['layer:walls']"))
}

#[test]
fn every_encoding_gives_the_same_walls_and_a_tiles_own_shapes_flip_with_it() {
    let mut tiles = [0u32; 24];
    tiles[..6].copy_from_slice(&[1, 2, 2 | 1 << 31, 2 | 1 << 30, 2 | 0b111 << 29, 3 | 1 << 28]);
    let bytes: Vec<u8> = tiles.iter().flat_map(|tile| tile.to_le_bytes()).collect();
    let base64 = |bytes: &[u8]| base64::engine::general_purpose::STANDARD.encode(bytes);
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    zlib.write_all(&bytes).and(gzip.write_all(&bytes)).unwrap();
    // A frame of one block, stored as it is.
    let zstd = [&[0x28, 0xB5, 0x2F, 0xFD, 0x20, 96, 1, 3, 0], &bytes[..]].concat();
    let expected = "###..#....## ##....#..###";
    for data in [
        format!(r#"<data encoding="csv">{}</data>"#, tiles.map(|tile| tile.to_string()).join(",\n")),
        format!("<data>{}</data>", tiles.map(|tile| format!(r#"<tile gid="{tile}"/>"#)).concat()),
        format!("<data encoding=\"base64\">\n {}\n</data>", base64(&bytes)),
        format!(r#"<data encoding="base64" compression="zlib">{}</data>"#, base64(&zlib.finish().unwrap())),
        format!(r#"<data encoding="base64" compression="gzip">{}</data>"#, base64(&gzip.finish().unwrap())),
        format!(r#"<data encoding="base64" compression="zstd">{}</data>"#, base64(&zstd)),
    ] {
        assert_eq!(
            walls_of(&tmx(&format!(r#"<layer name="walls" width="6" height="4">{data}</layer>"#))),
            expected,
            "{data}"
        );
    }
    let shape = json!({ "objectgroup": { "objects": [{ "x": 0, "y": 0, "width": 5, "height": 5 }] } });
    for tileset in [
        json!({ "firstgid": 1, "source": "../tiles/t.tsx" }),
        json!({ "firstgid": 1, "tilewidth": 10, "tileheight": 10, "tiles": { "1": shape } }),
    ] {
        let layer = json!({ "type": "tilelayer", "name": "walls", "width": 6, "height": 4, "data": tiles });
        let map = json!({ "orientation": "orthogonal", "width": 6, "height": 4, "tilewidth": 10, "tileheight": 10, "tilesets": [tileset], "layers": [layer] });
        assert_eq!(ground(&level("a.json", &map.to_string(), "solid = 'layer:walls'")), expected);
    }
}

#[test]
fn objects_have_their_shapes_rotations_and_offsets() {
    for (object, expected) in [
        (r#"<object x="10" y="0" width="20" height="5"/>"#, "..####"),
        (r#"<object x="10" y="0" width="20" height="5" rotation="90"/>"#, ".# .# .# .#"),
        (r#"<object x="0" y="0" width="20" height="20"><ellipse/></object>"#, ".## #### #### .##"),
        (r#"<object x="0" y="0" width="40" height="20"><capsule/></object>"#, ".###### ######## ######## .######"),
        (r#"<object x="5" y="0"><polygon points="0,0 0,16 16,0"/></object>"#, ".### .## .#"),
        (r#"<object x="0" y="2.5"><polyline points="0,0 12.5,0 12.5,8"/></object>"#, "### ..#"),
        (
            r#"<object x="2.5" y="2.5"><point/></object><object x="0" y="0" width="9" height="9"><text>Hi</text></object>"#,
            "",
        ),
        (r#"<object gid="1" x="5" y="10" width="20" height="10"/>"#, ".#### .####"),
        (r#"<object gid="2147483650" x="0" y="20" width="20" height="20"/>"#, "..## ..##"),
        (r#"<object gid="2" x="0" y="0" width="20" height="20" rotation="90"/>"#, "..## ..##"),
        (r#"<object x="-50" y="-50" width="55" height="55"/><object x="500" y="0" width="5" height="5"/>"#, "#"),
    ] {
        assert_eq!(walls_of(&objects(object)), expected, "{object}");
    }
    let inner =
        r#"<objectgroup name="inner" offsetx="5" visible="0"><object x="0" y="0" width="5" height="5"/></objectgroup>"#;
    assert_eq!(walls_of(&tmx(&format!(r#"<group name="walls" offsetx="10" offsety="5">{inner}</group>"#))), " ...#");
}

#[test]
fn a_template_brings_its_own_tileset_class_and_properties() {
    let more = r#"<object template="../tiles/rock.tx" x="20" y="20" width="20" height="20"/>
        <object template="../tiles/rock.tx" x="50" y="10"><properties><property name="hard" type="bool" value="false"/></properties></object>"#;
    let pack = level(
        "a.tmx",
        &objects(&format!(r#"<object template="../tiles/rock.tx" x="0" y="10"/>{more}"#)),
        "solid = 'property:hard'",
    );
    let object = r#"<object type="rock" gid="8" width="10" height="10"><properties><property name="hard" type="bool" value="true"/></properties></object>"#;
    pack.write("tiles/rock.tx", &format!(r#"<template><tileset firstgid="7" source="t.tsx"/>{object}</template>"#));
    assert_eq!(ground(&pack), "#...## ....##");
    pack.edit("test.toml", "property:hard", "class:rock");
    assert_eq!(ground(&pack), "#...##....# ....##");
}

#[test]
fn selectors_choose_by_tile_and_by_shape_and_can_take_away() {
    let layer = tmx(&format!(
        r#"<layer name="all" width="6" height="4"><data encoding="csv">1,2,3{}</data></layer>"#,
        ",0".repeat(21)
    ));
    for (solid, expected) in [
        ("'class:water'", "....## ....##"),
        ("'property:deep=true'", "....## ....##"),
        ("'name:post'", "..#"),
        ("'layer:all', '!class:water'", "### ##"),
        ("", ""),
    ] {
        assert_eq!(ground(&level("a.tmx", &layer, &format!("solid = [{solid}]"))), expected, "{solid}");
    }
}

#[test]
fn an_infinite_map_is_as_large_as_what_is_in_it() {
    let chunk = |x: i32, tiles: &str| format!(r#"<chunk x="{x}" y="0" width="2" height="2">{tiles}</chunk>"#);
    let layer = format!(
        r#"<layer name="walls"><data encoding="csv">{}{}</data></layer>"#,
        chunk(-2, "0,1,0,0"),
        chunk(2, "0,0,1,0")
    );
    let pack = level("a.tmx", &tmx(&layer).replace("<map ", r#"<map infinite="1" "#), "solid = 'layer:walls'");
    assert_eq!((ground(&pack), pack.sim().size()), ("## ## ......## ......##".into(), [4.0, 2.0].into()));
}

const HOUSE: &str = r##"<object id="1" x="30" y="0" width="10" height="10"/><object id="2" x="30" y="20" width="10" height="20"/>
<object id="3" name="front" type="door" x="30" y="10" width="10" height="10"><properties><property name="locked" type="bool" value="true"/></properties></object>
<object id="4" name="bed" class="spot" x="50" y="30" width="10" height="10"><properties><property name="way" type="object" value="3"/><property name="color" type="color" value="#ff102030"/></properties></object>
<object id="5" name="round" class="spot" x="5" y="5"><polyline points="0,0 10,0 10,20"/></object>
<object id="6" name="hero" x="10" y="10"><point/></object><object id="7" name="hero" x="10" y="25" width="10" height="10"/>"##;
const CHOICES: &str = "cell = 2\nsolid = 'layer:walls'\ndoors = 'class:door'\nplaces = 'class:spot'\n[groups.heroes]\nat = 'name:hero'\nrun = 'main'\n";

#[test]
fn objects_become_doors_places_and_starting_points() {
    let report = "local bed = world:place('bed') print(agent.position, #world:places('spot'), bed.position, bed.public.way, bed.color, world:place('round').public.points[3], world:door('front').locked)";
    let pack = level("a.tmx", &objects(HOUSE), CHOICES).script("main", &on_enter(report));
    insta::assert_snapshot!(pack.prints(1).join("\n"));
    let (sim, across) = (pack.sim(), |sim: &Sim| sim.path_length([2.0, 3.0].into(), [11.0, 3.0].into(), 0.0));
    assert_eq!(
        (sim.doors().map(|door| (door.hinge, door.tip)).next(), across(&sim)),
        (Some(([7.0, 2.0].into(), [7.0, 4.0].into())), None)
    );
    pack.write("test.toml", &(pack.read("test.toml") + "[doors.front]\nlocked = false"));
    assert_eq!(across(&pack.sim()), Some(9.0));
}

#[test]
fn saving_a_map_or_its_tileset_updates_the_running_world() {
    let pack = level(
        "a.tmx",
        &objects(r#"<object gid="2" x="20" y="20" width="20" height="20"/>"#),
        "solid = 'layer:walls'\n[groups.a]\nat = [1, 3]",
    );
    let mut live = zaroff::Live::new(pack.project(), zaroff::Start::Seed(1)).unwrap();
    for (file, from, to, blocked) in
        [("tiles/t.tsx", r#"height="5""#, r#"height="20""#, true), ("maps/a.tmx", r#"y="20""#, r#"y="30""#, false)]
    {
        live.sim_mut().unwrap().run(5);
        pack.edit(file, from, to);
        assert!(
            (0..2000)
                .any(|_| live.poll().ok_or_else(|| std::thread::sleep(std::time::Duration::from_millis(10))).is_ok())
        );
        assert_eq!(live.sim().unwrap().path_length([1.0, 3.0].into(), [5.0, 3.0].into(), 0.0).is_none(), blocked);
    }
    assert_eq!(live.sim().unwrap().tick(), 10);
}

#[test]
fn an_ldtk_project_gives_its_grids_and_entities_from_the_level_that_is_named() {
    let grid = |values: [u8; 6]| json!({ "__identifier": "Ground", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 8, "__cWid": 3, "intGridCsv": values });
    let fields = json!([{ "__identifier": "home", "__value": { "cx": 2, "cy": 1 } }]);
    let entity = json!({ "__identifier": "Chest", "__pivot": [0.5, 1], "px": [12, 16], "width": 8, "height": 8, "fieldInstances": fields });
    let entities =
        json!({ "__identifier": "Things", "__type": "Entities", "__gridSize": 8, "entityInstances": [entity] });
    let project = json!({
        "defaultGridSize": 8,
        "defs": { "layers": [{ "uid": 1, "intGridValues": [{ "value": 1, "identifier": "rock" }, { "value": 2, "identifier": "mud" }] }] },
        "levels": [
            { "identifier": "One", "pxWid": 24, "pxHei": 16, "layerInstances": [grid([1, 2, 0, 0, 0, 0])] },
            { "identifier": "Two", "layerInstances": null, "externalRelPath": "a/Two.ldtkl" },
        ],
    });
    let pack = level("a.ldtk", &project.to_string(), "solid = 'layer:Ground'");
    pack.write(
        "maps/a/Two.ldtkl",
        &json!({ "pxWid": 24, "pxHei": 16, "layerInstances": [entities, grid([2, 0, 1, 0, 0, 0])] }).to_string(),
    );
    assert_eq!(ground(&pack), "#### ####");
    pack.edit(
        "test.toml",
        "'layer:Ground'",
        "['name:rock', 'class:Chest']\nlevel = 'Two'\nplaces = 'name:Chest'\n[groups.a]\nrun = 'main'",
    );
    let pack = pack.script("main", &on_enter("print(world:place('Chest').public.home.x)"));
    assert_eq!((ground(&pack), pack.prints(1)), ("....## ....## ..## ..##".into(), vec!["2.5".into()]));
}

#[test]
fn mistakes_in_levels_say_what_to_do() {
    let (house, solid) = (objects(HOUSE), "solid = 'layer:walls'");
    let layer = |data: &str| tmx(&format!(r#"<layer name="walls" width="6" height="4">{data}</layer>"#));
    let cases = [
        (house.clone(), ""),
        (house.clone(), "solid = 'layer:Walls'"),
        (house.clone(), "solid = 'walls'"),
        (house.clone(), "solid = ['name:door']"),
        (house.clone(), "solid = []\ndoors = 'name:hero'"),
        (house.clone(), "solid = []\nlevel = 'One'"),
        (house.replace("orthogonal", "oblique"), solid),
        (house.replace("</map>", ""), solid),
        (house.replace("width=\"6\"", "width=\"1e9\""), solid),
        (house.replace("t.tsx", "T.tsx"), "solid = 'class:door'"),
        (house.replace("..\\tiles", "../.."), solid),
        (layer(r#"<data encoding="csv">1,2</data>"#), solid),
        (layer(r#"<data encoding="base64" compression="lzma">AAAA</data>"#), solid),
        (layer("").replace(r#"walls" width="6""#, r#"walls" width="99999999""#), solid),
        (tmx(&"<group>".repeat(100_000)), solid),
        (TILESET.into(), solid),
    ];
    let complaints = cases.map(|(map, more)| {
        let (_, _, err) = level("a.tmx", &map, more).zaroff("check . --quiet");
        err.lines().filter(|line| !line.contains(" |")).collect::<Vec<_>>().join("\n").replace('\\', "/")
    });
    insta::assert_snapshot!(complaints.join("\n"));
}
