//! Barriers, costs, links and floors that Tiled and LDtk draw.

use zaroff::json;

use crate::building::lua;
use crate::levels::{level, objects, tmx};
use crate::pack::Pack;

fn object(id: u32, name: &str, rest: &str, properties: &[(&str, &str, &str)]) -> String {
    let properties = properties
        .iter()
        .map(|(name, kind, value)| format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#));
    let (geometry, shape) = rest.split_once('|').unwrap_or((rest, ""));
    format!(
        r#"<object id="{id}" name="{name}" {geometry}><properties>{}</properties>{shape}</object>"#,
        properties.collect::<String>()
    )
}

const BLOCK: &str = r#"x="20" y="0" width="10" height="30""#;

#[test]
fn properties_say_what_a_wall_blocks_and_what_ground_costs() {
    let window = object(1, "window", BLOCK, &[("blocks", "string", "Bodies, sound"), ("Height", "float", "1.5")]);
    let mut sim = level("a.tmx", &objects(&window), "solid = 'name:window'").sim();
    let asked =
        "local w = world:wall('window') return { w:blocks('bodies'), w:blocks('sight'), w:blocks('sound'), w.height }";
    assert_eq!(lua(&mut sim, asked), "{ true, false, true, 1.5 }");

    for (kind, cost, is_avoided) in [("float", "9", true), ("string", "inf", true), ("float", "0", false)] {
        let mud = object(1, "mud", BLOCK, &[("cost", kind, cost)]);
        let sim = level("a.tmx", &objects(&mud), "solid = []\nplaces = 'name:mud'").sim();
        assert_eq!(sim.path_length([1.0, 1.0].into(), [4.0, 1.0].into(), 0.0).unwrap() > 5.0, is_avoided, "{cost}");
    }
}

#[test]
fn a_property_that_means_something_else_only_gets_a_warning() {
    let wall = object(1, "w", BLOCK, &[("height", "string", "tall"), ("blocks", "bool", "true")]);
    let complaints = level("a.tmx", &objects(&wall), "solid = 'property:blocks'").complaints(0);
    assert!(
        complaints.starts_with("warning: the property `height` of `w`") && !complaints.contains("`blocks`"),
        "{complaints}"
    );
}

#[test]
fn a_misspelt_lock_or_door_is_pointed_out() {
    let door = object(1, "vault", r#"x="20" y="0" width="2" height="10""#, &[("lokced", "bool", "true")]);
    let complaints = |more: &str| {
        level("a.tmx", &objects(&door), &format!("solid = []\ndoors = 'name:vault'\n{more}")).complaints(0)
    };
    assert!(complaints("").contains("did you mean `locked`?"));
    assert!(complaints("[doors.vualt]\nlocked = true").contains("did you mean `vault`?"));
}

#[test]
fn a_group_of_layers_is_a_floor_and_objects_are_links() {
    let point = |x: u32| format!(r#"x="{x}" y="35"|<point/>"#);
    let group = |name: &str, body: String| {
        format!(r#"<group name="{name}"><objectgroup name="things">{body}</objectgroup></group>"#)
    };
    let down = [
        object(1, "wall", BLOCK, &[]),
        object(2, "stairs", &point(5), &[("to", "object", "5"), ("seconds", "float", "2")]),
        object(3, "slide", r#"x="5" y="5"|<polyline points="0,0 40,0"/>"#, &[("one_way", "bool", "true")]),
    ];
    let up = [
        object(4, "wall", r#"x="40" y="0" width="5" height="10""#, &[]),
        object(5, "stairs", &point(15), &[("to", "object", "2")]),
        object(6, "guard", &point(50), &[]),
    ];
    let map = tmx(&(group("Down", down.concat()) + &group("Up", up.concat())));
    let scenario = "layer = 'Down'\nsolid = 'name:wall'\nlinks = ['name:stairs', 'name:slide']
        [floors.up]\nlayer = 'Up'\nlinks = 'name:stairs'\n[groups.guards]\nfloor = 'up'\nat = 'name:guard'";
    let mut sim = level("a.tmx", &map, scenario).sim();
    assert!(sim.problems().is_empty() && sim.poses().next().unwrap().floor == "up");
    assert_eq!(lua(&mut sim, "world:walls()[1].floor, world:walls()[2].floor"), "\"ground\", \"up\"");
    let links = "local all = {} for _, link in ipairs(world:links()) do table.insert(all, { link.to.position, link.to.floor, link.one_way }) end return all";
    assert_eq!(lua(&mut sim, links), "{ { vec(1.5, 3.5), \"up\", false }, { vec(4.5, 0.5), \"ground\", true } }");
}

#[test]
fn ldtk_levels_are_floors_which_entities_link() {
    let ldtk_level = |name: &str, width: u32, iid: &str, fields: serde_json::Value| {
        let stairs = json!({ "__identifier": "Stairs", "iid": iid, "px": [10, 10], "__pivot": [0, 0], "width": 10, "height": 10, "fieldInstances": fields });
        let layer =
            json!({ "__identifier": "Entities", "__type": "Entities", "__gridSize": 10, "entityInstances": [stairs] });
        json!({ "identifier": name, "pxWid": width, "pxHei": 40, "layerInstances": [layer] })
    };
    let to = json!([{ "__identifier": "To", "__type": "EntityRef", "__value": { "entityIid": "b" } }]);
    let project = json!({ "defs": {}, "defaultGridSize": 10, "levels": [ldtk_level("Hall", 40, "a", to), ldtk_level("Cellar", 60, "b", json!([]))] });
    let pack = Pack::new(
        "[world]\nmap = 'h.ldtk'\nsolid = []\nlinks = 'name:Stairs'\n[floors.cellar]\nlevel = 'Cellar'\nelevation = -4\n[groups.a]\nat = [[0.5, 1.5]]",
    );
    pack.write("h.ldtk", &project.to_string());
    let mut sim = pack.sim();
    let lengths = "local a = world:agents()[1] return a:path_length { position = vec(5.5, 1.5), floor = 'cellar' }, a:path_length(vec(5.5, 1.5))";
    assert_eq!(lua(&mut sim, lengths), "9, inf");
}

#[test]
fn a_misspelt_property_is_pointed_out() {
    let line = r#"x="5" y="5"|<polyline points="0,0 40,0"/>"#;
    for (selects, shape, slip, meant) in [
        ("solid = 'name:x'", BLOCK, "block", "blocks"),
        ("solid = []\nlinks = 'name:x'", line, "capacty", "capacity"),
        ("solid = []\nlinks = 'name:x'", line, "to_flor", "to_floor"),
        ("solid = []\nlinks = 'name:x'", line, "one-way", "one_way"),
    ] {
        let complaints =
            level("a.tmx", &objects(&object(1, "x", shape, &[(slip, "string", "1")])), selects).complaints(0);
        assert!(complaints.contains(&format!("did you mean `{meant}`?")), "{slip}: {complaints}");
    }
}

#[test]
fn a_floor_need_have_nothing_that_the_worlds_selectors_choose() {
    let group = |name: &str, object: String| {
        format!(r#"<group name="{name}"><objectgroup name="o">{object}</objectgroup></group>"#)
    };
    let map = tmx(&(group("Down", object(1, "wall", BLOCK, &[])) + &group("Up", object(2, "rug", BLOCK, &[]))));
    let pack = level("a.tmx", &map, "layer = 'Down'\nsolid = 'name:wall'\n[floors.roof]\nlayer = 'Up'");
    assert!(pack.sim().errors().is_empty() && pack.zaroff("check .").1.contains("no mistakes"));
}
