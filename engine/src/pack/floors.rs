//! `[world]` and `[floors.*]`: the ground that there is, and what maps draw on it.

use std::collections::BTreeMap;

use glam::{DVec2, Vec2};

use super::fixtures::read_shape_under;
use super::groups::groups_placed_by_map;
use crate::base::{Code, FloorId, Name};
use crate::config::{Fields, NamedTable};
use crate::files::LevelFiles;
use crate::geometry::{Bounds, Shape, subtract};
use crate::import::{self, DrawnLink, ImportedLevel};
use crate::world::limits::{FURTHEST, SMALLEST_WORLD, WALL_COLOR};
use crate::world::{Art, Attributes, Barrier, Fixture, FloorDef, GROUND, LevelDef, Medium, Role};

const WORLD_KEYS: &[&str] = &["size", "wrap", "weld", "map", "preview", "cell"];
const FLOOR_KEYS: &[&str] = &["elevation", "rect", "polygon", "map", "cell"];
/// The keys that choose from a map, and so mean nothing without one.
pub const MAP_KEYS: [&str; 6] = ["solid", "doors", "places", "links", "level", "layer"];

/// Every floor, with what its map draws.
pub struct Floors {
    pub level: LevelDef,
    /// The pixel of the ground's map that is at (0, 0).
    pub origin: DVec2,
    /// By group: the points that the selectors of its `at` chose in its floor's map.
    pub starts: BTreeMap<Name, Vec<Vec2>>,
    /// Their ends are on the floor that draws them.
    pub links: Vec<DrawnLink>,
    pub art: Vec<Art>,
    /// Whether there is a map that could not be read. Nothing that may depend on a map is then complained of.
    pub map_is_unreadable: bool,
}

impl Floors {
    /// `slots` are the names of the floors that the run has had.
    pub fn read(scenario: &Fields, groups: &[NamedTable], slots: &[Name], files: &mut dyn LevelFiles) -> Self {
        let placed_on = |floor: &str| {
            let is_here = |group: &NamedTable| {
                group.fields.node.get("floor").and_then(|it| it.as_text()).map_or(GROUND, Name::as_str) == floor
            };
            groups_placed_by_map(groups).into_iter().filter(is_here).collect::<Vec<_>>()
        };
        let world = scenario.table("world");
        let drawn = read_world(scenario, &placed_on(GROUND), files);
        let map_is_unreadable = drawn.is_none() && world.as_ref().is_some_and(|world| world.has("map"));
        // The largest world stands in for one that is wrong, so that nothing is also reported as being outside it.
        let ImportedLevel { mut level, origin, starts, links, art } =
            drawn.unwrap_or_else(|| blank(Vec2::splat(FURTHEST)));
        level.space.wrap = world.as_ref().and_then(|world| world.flag("wrap")).unwrap_or(false);
        let gone = |name: &Name| FloorDef { name: name.clone(), elevation: 0.0, outlines: Vec::new(), present: false };
        level.floors.extend(slots.iter().skip(1).map(gone));
        let mut floors = Self { level, origin, starts, links, art, map_is_unreadable };
        for table in scenario.named_tables("floors") {
            floors.read_floor(&table, world.as_ref(), &placed_on(&table.name), files);
        }
        floors
    }

    fn read_floor(
        &mut self,
        table: &NamedTable,
        world: Option<&Fields>,
        groups: &[NamedTable],
        files: &mut dyn LevelFiles,
    ) {
        let NamedTable { name, fields } = table;
        fields.allow(&[FLOOR_KEYS, &MAP_KEYS].concat());
        let floors = &self.level.floors;
        let slot = floors.iter().position(|floor| floor.name == *name).unwrap_or(floors.len());
        if name == GROUND {
            return fields
                .complain_of_table(Code::AmbiguousName, "[world] is the floor `ground`; give this one another name");
        } else if slot >= FloorId::MOST {
            return fields
                .complain_of_table(Code::Limit, format!("a run can have {} floors; use fewer", FloorId::MOST));
        }
        let has_map = fields.has("map") || MAP_KEYS.iter().any(|key| fields.has(key));
        let drawn = if has_map { read_map_of_floor(table, world, groups, files) } else { None };
        self.map_is_unreadable |= has_map && drawn.is_none();
        let size = drawn.as_ref().map_or(self.level.space.size, |drawn| drawn.level.space.size);
        let outlines = read_outlines(table).unwrap_or_else(|| vec![Shape::rectangle(Vec2::ZERO, size)]);
        let far_corner = Bounds::of_points(outlines.iter().flatten().copied()).high;
        self.level.space.size = self.level.space.size.max(far_corner).min(Vec2::splat(FURTHEST));
        let elevation = fields.float("elevation", (-FURTHEST).into(), FURTHEST).unwrap_or(0.0);
        let floor = FloorDef { name: name.clone(), elevation, outlines, present: true };
        match self.level.floors.get_mut(slot) {
            Some(gone) => *gone = floor,
            None => self.level.floors.push(floor),
        }
        if let Some(drawn) = drawn {
            self.add_drawn(drawn, FloorId::at(slot));
        }
    }

    /// A name that an earlier floor has taken gets this floor's name in front, as in `upstairs.door`.
    fn add_drawn(&mut self, drawn: ImportedLevel, floor: FloorId) {
        let level = &mut self.level;
        let floor_name = &level.floors[floor.index()].name;
        let rename = |name: &mut Name, is_taken: bool| {
            if is_taken || name.starts_with("map.") {
                *name = format!("{floor_name}.{name}").into();
            }
        };
        for (all, more) in [(&mut level.walls, drawn.level.walls), (&mut level.places, drawn.level.places)] {
            let taken: Vec<Name> = all.iter().map(|fixture| fixture.name.clone()).collect();
            for mut fixture in more {
                let is_taken = taken.contains(&fixture.name);
                rename(&mut fixture.name, is_taken);
                all.push(Fixture { floor, ..fixture });
            }
        }
        for mut door in drawn.level.doors {
            let is_taken = level.doors.iter().any(|other| other.frame.name == door.frame.name);
            rename(&mut door.frame.name, is_taken);
            door.frame.floor = floor;
            level.doors.push(door);
        }
        for mut link in drawn.links {
            let is_taken = self.links.iter().any(|other| other.link.name == link.link.name);
            rename(&mut link.link.name, is_taken);
            link.link.from.floor = floor;
            link.link.to.floor = floor;
            self.links.push(link);
        }
        self.starts.extend(drawn.starts);
        self.art.extend(drawn.art.into_iter().map(|art| Art { floor, ..art }));
    }
}

/// For each floor that is smaller than the space, a wall that fills the rest. It stops bodies, and nothing else.
pub fn edges_of_floors(level: &LevelDef) -> Vec<Fixture> {
    let everywhere = [Shape::rectangle(Vec2::ZERO, level.space.size)];
    let barrier = Barrier { blocks: [Medium::Bodies].into_iter().collect(), ..Barrier::default() };
    let mut edges = Vec::new();
    for (index, floor) in level.floors.iter().enumerate().filter(|(_, floor)| floor.present) {
        let beyond = if floor.outlines == everywhere { Vec::new() } else { subtract(&everywhere, &floor.outlines) };
        if !beyond.is_empty() {
            let wall =
                Fixture::new(format!("{}.edge", floor.name).into(), Attributes::plain(WALL_COLOR), Shape::Area(beyond));
            edges.push(Fixture { floor: FloorId::at(index), barrier, role: Role::FloorEdge, ..wall });
        }
    }
    edges
}

/// A floor with no `map` of its own chooses from the world's, and one with no `cell` has the world's.
fn read_map_of_floor(
    table: &NamedTable,
    world: Option<&Fields>,
    groups: &[NamedTable],
    files: &mut dyn LevelFiles,
) -> Option<ImportedLevel> {
    let NamedTable { name, fields } = table;
    let mut node = fields.node.clone();
    let inherited =
        if fields.has("map") { &["cell"][..] } else { &["cell", "map", "solid", "doors", "places", "links"] };
    let entries =
        world.iter().flat_map(|world| world.node.entries()).filter(|(key, _)| inherited.contains(&key.as_str()));
    node.fill_in_from(fields.node.table_here(entries.cloned()));
    if !node.has("map") {
        fields.complain_of_table(
            Code::MissingKey,
            format!("floor `{name}` chooses from a map, so it or [world] needs a `map`"),
        );
        return None;
    }
    let taken: Vec<&str> = inherited.iter().copied().filter(|key| !fields.has(key)).collect();
    import::read(&Fields::new(&node, format!("[floors.{name}]"), fields.findings), &taken, groups, files)
}

fn read_outlines(table: &NamedTable) -> Option<Vec<Vec<Vec2>>> {
    let key = table.fields.one_of(&["rect", "polygon"])?;
    let shape = read_shape_under(table, key)?;
    if shape.bounding_box().low.min_element() < 0.0 {
        table.fields.complain(
            key,
            format!("floor `{}` reaches below x = 0 or y = 0; move it, since every floor starts there", table.name),
        );
        return None;
    }
    Some(shape.contours())
}

fn blank(size: Vec2) -> ImportedLevel {
    ImportedLevel::of(LevelDef::empty(size))
}

/// What the map of `[world]` draws or, if it has a size instead, a blank level.
fn read_world(scenario: &Fields, groups: &[NamedTable], files: &mut dyn LevelFiles) -> Option<ImportedLevel> {
    if let Some(world) = scenario.table("world") {
        world.allow(&[WORLD_KEYS, &MAP_KEYS].concat());
        match world.one_of(&["size", "map"]) {
            Some("map") => return import::read(&world, &[], groups, files),
            Some(_) => return read_size(&world).map(blank),
            None => {}
        }
    }
    let message = "a scenario needs a [world] with `size = [width, height]` or a `map`";
    scenario.complain_as(Code::MissingKey, "world", message);
    None
}

fn read_size(world: &Fields) -> Option<Vec2> {
    let size = Vec2::from(world.coordinates("size", "[width, height]")?);
    if size.min_element() < SMALLEST_WORLD {
        world.complain("size", format!("the world must be at least {SMALLEST_WORLD} metres each way"));
    }
    // A `size` that overrides an inherited `map` may leave that map's keys where they are.
    if !world.has("map") {
        for key in MAP_KEYS.into_iter().filter(|key| world.has(key)) {
            let advice = "draw with [walls.name], [doors.name] and [places.name]";
            let message = format!("`{key}` chooses from a `map`, and this world has a `size`; {advice}");
            world.complain_as(Code::UnknownKey, key, message);
        }
    }
    Some(size)
}
