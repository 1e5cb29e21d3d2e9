//! Isometric, staggered and hexagonal maps, and worlds of several maps.

use zaroff::{Sim, Vec2, json};

use crate::levels::{ground, level, tmx};
use crate::pack::{Pack, on_enter};

/// A map of 6 by 4 tiles, each 20 by 10 pixels on the screen.
fn slanted(attributes: &str, body: &str) -> String {
    tmx(body).replace(r#"orientation="orthogonal""#, attributes).replace(r#"tilewidth="10""#, r#"tilewidth="20""#)
}

fn tiles(name: &str, cells: &[(usize, usize, u32)]) -> String {
    let mut gids = [0; 24];
    for &(column, row, gid) in cells {
        gids[row * 6 + column] = gid;
    }
    let data = gids.map(|gid| gid.to_string()).join(",");
    format!(r#"<layer name="{name}" width="6" height="4"><data encoding="csv">{data}</data></layer>"#)
}

fn is_wall(sim: &Sim, point: Vec2) -> bool {
    sim.path_length(point, point + 0.001, 0.0).is_none()
}

fn assert_near(found: Vec2, expected: Vec2) {
    assert!(found.distance(expected) < 1e-3, "{found} is not {expected}");
}

const ISOMETRIC: &str = r#"orientation="isometric""#;

#[test]
fn an_isometric_map_is_the_ground_that_it_pictures() {
    let walls = |body: &str| ground(&level("a.tmx", &slanted(ISOMETRIC, body), "solid = 'layer:walls'"));
    let object = |text: &str| walls(&format!(r#"<objectgroup name="walls">{text}</objectgroup>"#));
    assert_eq!(walls(&tiles("walls", &[(2, 0, 1), (0, 1, 1)])), "....## ....## ## ##");
    // Objects are measured along the grid, in tile heights.
    assert_eq!(object(r#"<object x="10" y="0" width="20" height="5"/>"#), "..####");
    // Half a tile right and half down on the screen is one column on.
    assert_eq!(
        walls(&tiles("walls", &[(0, 0, 1)]).replace("<layer ", r#"<layer offsetx="10" offsety="5" "#)),
        "..## ..##"
    );
    // A tile object stands on the bottom corner of its cell, however tall its picture.
    assert_eq!(object(r#"<object gid="1" x="20" y="10" width="20" height="20"/>"#), "..## ..##");
    assert_eq!(level("a.tmx", &slanted(ISOMETRIC, ""), "solid = []\ncell = 2").sim().size(), Vec2::new(12.0, 8.0));
}

#[test]
fn collision_shapes_of_a_tall_isometric_tile_lie_on_its_cell_whichever_grid_they_were_drawn_on() {
    let on_picture = r#"<object x="10" y="20"><polygon points="0,0 10,5 5,7.5 -5,2.5"/></object>"#;
    let on_cell = r#"<object x="0" y="0" width="10" height="5"/>"#;
    for (grid, shape) in [("", on_picture), (r#"<grid orientation="isometric" width="20" height="10"/>"#, on_cell)] {
        let pack = level("a.tmx", &slanted(ISOMETRIC, &tiles("walls", &[(1, 1, 1)])), "solid = 'layer:walls'");
        let tile = format!(r#"<tile id="0"><objectgroup>{shape}</objectgroup></tile>"#);
        pack.write("tiles/t.tsx", &format!(r#"<tileset tilewidth="20" tileheight="30">{grid}{tile}</tileset>"#));
        assert_eq!(ground(&pack), "  ..##", "{shape}");
    }
}

#[test]
fn a_staggered_tile_is_a_square_on_its_corner_in_each_way_of_staggering() {
    let half_diagonal = std::f32::consts::FRAC_1_SQRT_2;
    for (axis, index, middle, size) in [
        ("y", "odd", [4.0, 2.0], [13.0, 5.0]),
        ("y", "even", [3.0, 2.0], [13.0, 5.0]),
        ("x", "odd", [2.0, 4.0], [7.0, 9.0]),
        ("x", "even", [2.0, 3.0], [7.0, 9.0]),
    ] {
        let attributes = format!(r#"orientation="staggered" staggeraxis="{axis}" staggerindex="{index}""#);
        let sim = level("a.tmx", &slanted(&attributes, &tiles("walls", &[(1, 1, 1)])), "solid = 'layer:walls'").sim();
        assert_near(sim.size(), Vec2::from(size) * half_diagonal);
        let middle = Vec2::from(middle) * half_diagonal;
        for way in [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y] {
            let diagonal = (way + way.perp()).normalize();
            assert!(is_wall(&sim, middle + way * 0.68) && is_wall(&sim, middle + diagonal * 0.48), "{attributes}");
            assert!(!is_wall(&sim, middle + diagonal * 0.52), "{attributes}");
        }
    }
}

#[test]
fn staggered_and_hexagonal_tiles_that_touch_leave_no_gap_and_objects_lie_on_their_tiles() {
    let column: Vec<_> = (0..4).map(|row| (2, row, 1)).collect();
    let marker = r#"<objectgroup name="o"><object name="hero" x="10" y="5"><point/></object></objectgroup>"#;
    let body = [tiles("walls", &column), tiles("start", &[(0, 0, 1)]), marker.into()].concat();
    let groups = "[groups.a]\nat = ['layer:start', 'name:hero']\nsolid = false\nradius = 0.05";
    for attributes in [r#"orientation="staggered""#, r#"orientation="hexagonal" hexsidelength="4""#] {
        let sim = level("a.tmx", &slanted(attributes, &body), &format!("solid = 'layer:walls'\n{groups}")).sim();
        let starts: Vec<Vec2> = sim.poses().map(|pose| pose.position).collect();
        assert_near(starts[0], starts[1]);
        let far_side = Vec2::new(sim.size().x - starts[0].x, starts[0].y);
        assert_eq!(sim.path_length(starts[0], far_side, 0.01), None, "{attributes}");
    }
}

/// Two maps of 6 by 4. Each has a wall in its first cell, and a sign that points at its own object 2.
fn two_maps(world: serde_json::Value, more: &str) -> Pack {
    let pack = level("all.world", &world.to_string(), more);
    for (file, goal) in [("m_0_0.tmx", "west"), ("m_1_1.tmx", "east")] {
        let link = r#"<properties><property name="to" type="object" value="2"/></properties>"#;
        let signs = format!(
            r#"<object id="1" name="sign" x="15" y="15">{link}</object><object id="2" name="{goal}" x="25" y="15"/>"#
        );
        let body = format!(r#"{}<objectgroup name="marks">{signs}</objectgroup>"#, tiles("walls", &[(0, 0, 1)]));
        pack.write(&format!("maps/{file}"), &tmx(&body));
    }
    pack
}

#[test]
fn a_world_is_one_level_whose_maps_keep_their_own_links() {
    let maps = json!([{ "fileName": "m_0_0.tmx", "x": -60, "y": 0 }, { "fileName": "m_1_1.tmx", "x": 0, "y": 0 }]);
    let more = "solid = 'layer:m_1_1/walls'\nplaces = 'layer:marks'\n[groups.a]\nrun = 'main'";
    let report =
        "for _, sign in world:places('sign') do print(sign.position, world:place(sign.public.to).position) end";
    let pack = two_maps(json!({ "type": "world", "maps": maps }), more).script("main", &on_enter(report));
    assert_eq!(ground(&pack), "............## ............##");
    assert_eq!(pack.prints(1), ["vec(1.5, 1.5) vec(2.5, 1.5)", "vec(7.5, 1.5) vec(8.5, 1.5)"]);
    assert_eq!(pack.zaroff("pack . --out all.zip").0, 0);
    assert_eq!(pack.json("run all.zip --ticks 3")["hash"], pack.json("run . --ticks 3")["hash"]);
}

#[test]
fn a_pattern_places_maps_by_their_names_and_nobody_walks_between_them() {
    let pattern = json!({ "regexp": r"m_(\d+)_(\d+)\.tmx", "multiplierX": 60, "multiplierY": 20 });
    let pack = two_maps(json!({ "patterns": [pattern] }), "solid = 'layer:walls'");
    let sim = pack.sim();
    assert_eq!(sim.size(), Vec2::new(12.0, 6.0));
    let walls = [[0.5, 0.5], [6.5, 2.5], [9.0, 1.0], [3.0, 5.0]].map(|point| is_wall(&sim, point.into()));
    assert_eq!(walls, [true; 4]);
    assert_eq!(sim.path_length([1.0, 3.5].into(), [11.0, 3.5].into(), 0.0), Some(10.0));
}

#[test]
fn mistakes_in_a_world_say_what_to_do() {
    for (world, advice) in [
        (json!({ "maps": [{ "fileName": "m_0_1.tmx" }] }), "there is no file `maps/m_0_1.tmx`; did you mean"),
        (json!({ "maps": [{ "fileName": "all.world" }] }), "must be above zero"),
        (json!({ "patterns": [{ "regexp": "m_(.*)" }] }), "must have two groups"),
        (json!({ "patterns": [{ "regexp": "(" }] }), "cannot be read"),
        (json!({ "maps": [] }), "lists no maps"),
    ] {
        let complaints = two_maps(world, "solid = []").complaints(0);
        assert!(complaints.contains(advice) && complaints.contains("--> maps/all.world"), "{complaints}");
    }
}
