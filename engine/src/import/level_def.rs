//! What a scenario makes of a drawing: its walls, doors, places and starting points.

use std::collections::BTreeMap;

use glam::{DVec2, Vec2};

use super::drawing::{Drawing, Feature, Form};
use super::outline::{Chosen, Scale, leaf};
use super::selection::{Selection, catalogue, is_set};
use crate::base::{Color, Name, Table, Value};
use crate::config::limits::{DOOR_COLOR, DOOR_LENGTHS, FURTHEST, PLACE_COLOR, SWING_SECONDS, TANGLED, WALL_COLOR};
use crate::config::{Fields, NamedTable};
use crate::geometry::{Segment, Shape, intersect};
use crate::world::{Attributes, Door, Fixture, LevelDef};

#[derive(Debug)]
pub struct ImportedLevel {
    pub level: LevelDef,
    /// The pixel of the map that is at (0, 0).
    pub origin: DVec2,
    /// By group: the points that the selectors of its `at` chose.
    pub starts: BTreeMap<Name, Vec<Vec2>>,
}

/// Nameless walls, called `map.1`, `map.2` and so on.
pub fn blocks(shapes: impl Iterator<Item = (Shape, Color)>) -> impl Iterator<Item = Fixture> {
    let look = |color| Attributes { color, tags: Vec::new(), public: Table::default() };
    shapes
        .zip(1..)
        .map(move |((shape, color), number)| Fixture::new(format!("map.{number}").into(), look(color), shape))
}

impl ImportedLevel {
    /// `cell` is metres a tile.
    pub fn new(mut drawing: Drawing, cell: f32, world: &Fields, groups: &[NamedTable]) -> Option<Self> {
        drawing.name_objects();
        let ((origin, size), drawing) = (drawing.extent(), &drawing);
        let scale = Scale { origin, metres: f64::from(cell) / drawing.tile.x };
        let size = (size * scale.metres).as_vec2();
        if !(size.is_finite() && size.min_element() >= 0.1 && size.max_element() <= FURTHEST) {
            world.complain(
                "map",
                format!(
                    "this level is {} by {} metres, and a world is from 0.1 to {FURTHEST}; change `cell`",
                    size.x, size.y
                ),
            );
            return None;
        } else if world.node.get("solid").is_none() {
            let list = catalogue(drawing);
            world.complain("map", format!(
                "say what blocks in this level, by keeping the right ones of these in [world], or with `--set world.solid=SELECTOR`:\n  solid = [\n{list}\n  ]"
            ));
            return None;
        }
        let is_tangled =
            |it: &&Feature| it.parts.iter().any(|part| Shape::is_tangled(&scale.points(&part.form, DVec2::ZERO)));
        if let Some(feature) = drawing.features.iter().find(is_tangled) {
            world.complain(
                "map",
                format!(
                    "the shape of `{}` in this level {TANGLED}",
                    feature.object.as_ref().map_or(feature.title(), |it| it.name.clone())
                ),
            );
            return None;
        }
        let [solid, doors, places] =
            ["solid", "doors", "places"].map(|key| Selection::read(world, key, drawing, key == "solid"));
        let starts: Vec<(&Name, Selection)> =
            groups.iter().map(|group| (&group.name, Selection::read(&group.fields, "at", drawing, true))).collect();
        let others = || [&doors, &places].into_iter().chain(starts.iter().map(|(_, selection)| selection));
        // What is chosen as something else is not a wall merely for sharing the walls' layer, and a door never is.
        let walls = drawing.features.iter().filter(|feature| doors.parts(feature, true).is_empty());
        let walls = walls.map(|feature| {
            (feature, solid.parts(feature, others().all(|other| other.parts(feature, true).is_empty())))
        });
        let walls: Vec<Chosen> = walls.filter(|(_, parts)| !parts.is_empty()).collect();
        let chosen = |selection: &Selection| -> Vec<Chosen> {
            drawing
                .features
                .iter()
                .map(|it| (it, selection.parts(it, true)))
                .filter(|(_, parts)| !parts.is_empty())
                .collect()
        };

        let matters =
            |selection: &Selection| selection.asks_tilesets() || chosen(selection).iter().any(|(it, _)| it.doubtful);
        let needs_tilesets = others().chain([&solid]).any(matters);
        for problem in drawing.unread.iter().cloned() {
            world.findings.add(if needs_tilesets { problem } else { problem.warning() });
        }
        let mut chart = Self { level: LevelDef::empty(size), origin, starts: BTreeMap::new() };
        chart.add_walls(walls, scale);
        things(chosen(&doors), scale).for_each(|thing| chart.add_door(thing, scale, world));
        chart.level.places.extend(things(chosen(&places), scale).map(|thing| place(thing, scale)));
        for (name, selection) in &starts {
            chart.starts.insert((*name).clone(), chosen(selection).iter().flat_map(|it| scale.middles(it)).collect());
        }
        Some(chart)
    }

    fn add_walls(&mut self, walls: Vec<Chosen>, scale: Scale) {
        let (objects, tiles): (Vec<Chosen>, Vec<Chosen>) = walls.into_iter().partition(|(it, _)| it.object.is_some());
        let border = [Shape::rectangle(Vec2::ZERO, self.level.space.size)];
        let inside =
            |shape: Shape| Some(intersect(&shape.contours(), &border)).filter(|it| !it.is_empty()).map(Shape::Area);
        for Thing { name, feature, shape, .. } in
            things(objects, scale).filter(|it| !matches!(it.shape, Shape::Point(_)))
        {
            self.level
                .walls
                .extend(inside(shape).map(|shape| Fixture::new(name, look(feature, WALL_COLOR, scale), shape)));
        }
        let mut by_color = BTreeMap::<[u8; 4], Vec<Chosen>>::new();
        tiles
            .into_iter()
            .for_each(|tile| by_color.entry(look(tile.0, WALL_COLOR, scale).color.rgba).or_default().push(tile));
        let patches = by_color.values().flat_map(|tiles| {
            let color = look(tiles[0].0, WALL_COLOR, scale).color;
            scale.pieces(tiles).into_iter().map(Shape::Area).filter_map(inside).map(move |shape| (shape, color.clone()))
        });
        self.level.walls.extend(blocks(patches));
    }

    fn add_door(&mut self, Thing { name, feature, shape, path }: Thing, scale: Scale, world: &Fields) {
        let is_wall = |end: Vec2| self.level.walls.iter().any(|wall| wall.shape.distance_to(end) < 0.1);
        let line = match (&path[..], &shape) {
            (&[hinge, .., tip], _) => Segment::new(hinge, tip),
            (_, Shape::Area(contours)) => leaf(&contours[0], is_wall),
            _ => Segment::new(Vec2::ZERO, Vec2::ZERO),
        };
        if !DOOR_LENGTHS.contains(&line.span().length()) {
            return world.complain("doors", format!("the door `{name}` must be from 0.1 to 50 metres wide; draw it as a line or a rectangle across its doorway"));
        }
        let property = |key: &str| feature.labels.properties.get(key);
        self.level.doors.push(Door {
            frame: Fixture::new(name, look(feature, DOOR_COLOR, scale), Shape::Point(line.middle())),
            line,
            starts_open: property("open").is_some_and(is_set),
            starts_locked: property("locked").is_some_and(is_set),
            swing_seconds: property("swing_seconds")
                .and_then(Value::as_number)
                .map_or(SWING_SECONDS, |it| (it as f32).clamp(0.05, 600.0)),
            limits: [0.0; 2],
        });
    }
}

/// An object, or a connected patch of tiles that have the same title.
struct Thing<'a> {
    name: Name,
    feature: &'a Feature,
    shape: Shape,
    /// Its points, if it is a line.
    path: Vec<Vec2>,
}

fn things(chosen: Vec<Chosen<'_>>, scale: Scale) -> impl Iterator<Item = Thing<'_>> {
    let (mut things, mut patches) = (Vec::new(), BTreeMap::<Name, Vec<Chosen>>::new());
    for one in chosen {
        let (feature, form) = (one.0, &one.1[0].form);
        let Some(object) = &feature.object else {
            patches.entry(feature.title()).or_default().push(one);
            continue;
        };
        let path = if let Form::Path(_) = form { scale.points(form, DVec2::ZERO) } else { Vec::new() };
        let (middle, ground) =
            (scale.middles(&one).next().unwrap_or_default(), scale.pieces(std::slice::from_ref(&one)).concat());
        let shape = if ground.is_empty() { Shape::Point(middle) } else { Shape::Area(ground) };
        things.push(Thing { name: object.name.clone(), feature, shape, path });
    }
    for (title, tiles) in patches {
        let pieces = scale.pieces(&tiles);
        let is_alone = pieces.len() == 1 && things.iter().all(|other| other.name != title);
        for (piece, number) in pieces.into_iter().zip(1..) {
            let name = if is_alone { title.clone() } else { format!("{title}.{number}").into() };
            things.push(Thing { name, feature: tiles[0].0, shape: Shape::Area(piece), path: Vec::new() });
        }
    }
    things.into_iter()
}

fn place(Thing { name, feature, shape, path }: Thing, scale: Scale) -> Fixture {
    let mut look = look(feature, PLACE_COLOR, scale);
    if !path.is_empty() {
        look.public.set("points", Value::Table(Table::list(path.into_iter().map(Value::Vector))));
    }
    Fixture::new(name, look, shape)
}

fn look(feature: &Feature, usual_color: &str, scale: Scale) -> Attributes {
    let labels = &feature.labels;
    let text = |key: &str| labels.properties.get(key).and_then(Value::as_text).map_or("", Name::as_str);
    let listed = text("tags").split(',').map(str::trim).filter(|tag| !tag.is_empty()).map(Name::from);
    let mut tags: Vec<Name> =
        labels.names.iter().chain(&labels.classes).chain(labels.layers.first()).cloned().chain(listed).collect();
    tags.sort();
    tags.dedup();
    Attributes {
        color: Color::of(text("color")).unwrap_or_else(|| Color::named(usual_color)),
        tags,
        public: scale.value(&Value::Table(labels.properties.clone())).as_table().cloned().unwrap_or_default(),
    }
}
