//! `look`, the art of maps, and pictures.

use serde_json::json;
use tiny_skia::{Color, Pixmap, PremultipliedColorU8};
use zaroff_engine::{Figure, Overlay, Sim, Vec2, View};
use zaroff_stage::Picture;

use crate::pack::{Drive, Pack};

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];

/// Two tiles of 10 pixels. The first is red, and the second is `left` in its left half and blue in its right.
fn write_sheet(pack: &Pack, file: &str, left: [u8; 3]) {
    let mut sheet = Pixmap::new(20, 10).unwrap();
    sheet.fill(Color::BLACK);
    for (index, pixel) in sheet.pixels_mut().iter_mut().enumerate() {
        let [red, green, blue] = [RED, RED, left, BLUE][index % 20 / 5];
        *pixel = PremultipliedColorU8::from_rgba(red, green, blue, 255).unwrap();
    }
    pack.write(file, "");
    sheet.save_png(pack.path(file)).unwrap();
}

fn colors_at<const COUNT: usize>(sim: &Sim, points: [[f32; 2]; COUNT]) -> [[u8; 3]; COUNT] {
    let mut picture = Picture::new(sim.size() * 20.0, [0, 0, 0, 255]);
    for figure in sim.level_figures(false).iter().chain(&sim.figures(&View::default())) {
        picture.paint_figure(figure, Vec2::ZERO, 20.0);
    }
    let painted = Pixmap::decode_png(&picture.png()).unwrap();
    points.map(|[x, y]| {
        painted.pixel((x * 20.0) as u32, (y * 20.0) as u32).map(|it| [it.red(), it.green(), it.blue()]).unwrap()
    })
}

fn of_map(file: &str, text: &str) -> Pack {
    let pack = Pack::empty();
    pack.write("test.toml", &format!("[world]\nmap = 'maps/{file}'\nsolid = []"));
    pack.write(&format!("maps/{file}"), text);
    pack
}

#[test]
fn a_map_shows_its_own_art_where_the_image_is_there_and_follows_edits_to_it() {
    let mirrored = 0x8000_0002_u32;
    let tmx = format!(
        r#"<map orientation="orthogonal" width="3" height="1" tilewidth="10" tileheight="10">
        <tileset firstgid="1" tilewidth="10" tileheight="10"><image source="art/s.png" width="20" height="10"/></tileset>
        <layer name="a" width="3" height="1"><data encoding="csv">1,2,{mirrored}</data></layer>
        <layer name="b" width="3" height="1" visible="0"><data encoding="csv">2,1,1</data></layer></map>"#
    );
    let tmj = json!({ "orientation": "orthogonal", "width": 3, "height": 1, "tilewidth": 10, "tileheight": 10,
        "tilesets": [{ "firstgid": 1, "tilewidth": 10, "tileheight": 10, "image": "art/s.png" }],
        "layers": [{ "type": "imagelayer", "image": "art/s.png" },
            { "type": "objectgroup", "objects": [{ "id": 1, "gid": mirrored, "x": 20, "y": 10, "width": 10, "height": 10 }] }] });
    let layer = |tiles| json!({ "__identifier": "a", "__type": "Tiles", "__gridSize": 10, "__cWid": 3, "__tilesetRelPath": "art/s.png", "gridTiles": tiles });
    let ldtk = json!({ "defaultGridSize": 10, "defs": {}, "levels": [{ "identifier": "one", "pxWid": 30, "pxHei": 10, "layerInstances": [
        layer(json!([{ "px": [10, 0], "src": [10, 0], "f": 0 }, { "px": [20, 0], "src": [10, 0], "f": 1 }])),
        layer(json!([{ "px": [0, 0], "src": [0, 0] }, { "px": [10, 0], "src": [0, 0] }]))] }] });
    let points = [[0.5, 0.5], [1.25, 0.5], [1.75, 0.5], [2.25, 0.5], [2.75, 0.5]];
    for (file, text) in [("a.tmx", tmx), ("a.tmj", tmj.to_string()), ("a.ldtk", ldtk.to_string())] {
        let pack = of_map(file, &text);
        let mut sim = pack.sim();
        let (hash, bare) = (sim.hash(), colors_at(&sim, points));
        assert!(sim.problems().is_empty() && bare.iter().all(|color| *color == bare[0]), "{file}");
        for left in [GREEN, RED] {
            let before = sim.inspector().level_identity();
            write_sheet(&pack, "maps/art/s.png", left);
            sim.reload().unwrap();
            assert_eq!(colors_at(&sim, points), [RED, left, BLUE, BLUE, left], "{file}");
            assert!(before != sim.inspector().level_identity() && pack.sim().hash() == hash);
        }
    }
}

#[test]
fn an_image_is_a_look_that_turns_with_its_agent_and_goes_into_an_archive() {
    let group = |name: &str, x: u32, heading: u32| {
        format!("[groups.{name}]\nat = [[{x}, 5]]\nradius = 1\nheading_deg = {heading}\nlook = 'art/a.png'\n")
    };
    let pack = Pack::new(&format!(
        "{}{}[items.coin]\nat = [[5, 15]]\nradius = 1\nlook = 'art/a.png'",
        group("a", 5, 0),
        group("b", 15, 90)
    ));
    write_sheet(&pack, "art/a.png", GREEN);
    let points = [[4.0, 5.0], [5.5, 5.0], [6.5, 5.0], [15.0, 6.5], [6.5, 15.0]];
    assert_eq!(colors_at(&pack.sim(), points), [RED, GREEN, BLUE, BLUE, BLUE]);

    assert_eq!(pack.zaroff("pack . --out out.zip").0, 0);
    let archived = Sim::new(&zaroff::project(pack.path("out.zip").to_str().unwrap()).unwrap(), 1).unwrap();
    assert_eq!(colors_at(&archived, points), [RED, GREEN, BLUE, BLUE, BLUE]);
}

#[test]
fn every_look_has_a_shape_of_its_own_and_changes_no_hash() {
    let mut shapes = Vec::new();
    let mut hashes = Vec::new();
    for look in ["person", "dog", "sheep", "bird", "fish", "vehicle", "disc"] {
        let mut sim = Pack::new(&format!("[groups.a]\nrun = 'wander'\nlook = '{look}'")).sim();
        sim.run(20);
        let shape = format!("{:?}", sim.figures(&View::default()));
        assert!(!shapes.contains(&shape), "{look}");
        shapes.push(shape);
        hashes.push(sim.hash());
    }
    assert!(hashes.iter().all(|hash| *hash == hashes[0]));
}

#[test]
fn a_wrong_look_says_where_and_what_to_do() {
    let complaint = |look: &str| {
        let pack = Pack::new(&format!("[groups.a]\nlook = {look}"));
        write_sheet(&pack, "art/hero.png", GREEN);
        pack.write("art/photo.jpg", "JFIF");
        pack.complaints(0)
    };
    let looks = ["'dgo'", "'cat'", "3", "'art/herro.png'", "'art/photo.jpg'", "'../hero.png'"];
    insta::assert_snapshot!(looks.map(complaint).join("\n\n"));
}

#[test]
fn on_the_map_a_body_is_never_a_speck_and_no_label_covers_it() {
    let mut sim = Pack::new("[groups.a]\nat = [[5, 5]]\nrun = 'wander'").sim();
    sim.run(1);
    let mut view = View::default();
    view.pixel = 0.2;
    view.overlays = [Overlay::Names].into();
    let figures = sim.figures(&view);
    assert!(matches!(&figures[0], Figure::Label { text, .. } if text.starts_with("#1 ")));
    let corners =
        figures.iter().flat_map(|figure| if let Figure::Convex { points, .. } = figure { &points[..] } else { &[] });
    assert!(corners.map(|corner| corner.distance(sim.at(0)) / view.pixel).fold(0.0, f32::max) >= 7.0);
}

#[test]
fn a_gif_plays_in_real_time_however_early_its_run_ends() {
    for (tick_rate, frames) in [(20, 31), (5, 16), (25, 26)] {
        let pack =
            Pack::new(&format!("rules = 'r'\nduration = 3000\ntick_rate = {tick_rate}\n[groups.a]\nrun = 'wander'"))
                .script("r", "return rules { finished = function() return world.time >= 3 end }");
        pack.edit("test.toml", "[20, 20]", "[20, 2]");
        assert_eq!(pack.zaroff("run . --picture a.gif").0, 0);
        let decoder = gif::Decoder::new(std::fs::File::open(pack.path("a.gif")).unwrap()).unwrap();
        let delays: Vec<u16> = decoder.into_iter().map(|frame| frame.unwrap().delay).collect();
        assert_eq!((delays.len(), delays[..frames - 1].iter().sum()), (frames, 300), "{tick_rate}");
    }
}

#[test]
fn every_built_in_pack_shows_its_score() {
    for pack in zaroff::builtins().packs() {
        let mut sim = Sim::new(&zaroff::project(&pack).unwrap(), 1).unwrap();
        sim.run(2);
        assert!(!sim.inspector().scoreboard().scores.is_empty(), "{pack}");
    }
}
