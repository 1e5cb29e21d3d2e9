//! What a scenario makes of a drawing: its walls, doors, places and starting points.

use std::collections::BTreeMap;

use glam::{DVec2, Vec2};

use super::catalogue::catalogue;
use super::drawing::{Feature, MapDrawing};
use super::fixtures;
use super::links::{DrawnLink, links};
use super::scale::MapScale;
use super::selection::{ChosenFeature, IfNothingMatches, LayerSelectors, MapSelection};
use crate::base::{Code, Name, suggest};
use crate::config::{Fields, NamedTable};
use crate::geometry::Shape;
use crate::world::limits::{FURTHEST, SMALLEST_WORLD, TANGLED};
use crate::world::{Art, LevelDef};

#[derive(Debug)]
pub struct ImportedLevel {
    pub level: LevelDef,
    /// The pixel of the map that is at (0, 0).
    pub origin: DVec2,
    /// By group: the points that the selectors of its `at` chose.
    pub starts: BTreeMap<Name, Vec<Vec2>>,
    pub links: Vec<DrawnLink>,
    pub art: Vec<Art>,
}

impl ImportedLevel {
    /// A level that is all that its map has.
    pub fn of(level: LevelDef) -> Self {
        Self { level, origin: DVec2::ZERO, starts: BTreeMap::new(), links: Vec::new(), art: Vec::new() }
    }
}

/// `cell` is the metres for each tile. If the result is `None`, what is wrong has been noted in `world`.
pub fn from_drawing(
    mut drawing: MapDrawing,
    cell: f32,
    world: &Fields,
    inherited: &[&str],
    groups: &[NamedTable],
) -> Option<ImportedLevel> {
    for warning in drawing.warnings.drain(..) {
        world.findings.add(warning);
    }
    drawing.name_objects();
    let extent = drawing.extent();
    let scale = MapScale { origin: extent.origin, metres_per_pixel: f64::from(cell) / drawing.tile_size.x };
    let size = (extent.size * scale.metres_per_pixel).as_vec2();
    if !is_usable(&drawing, scale, size, world) {
        return None;
    }

    keep_to_layer(&mut drawing, world)?;
    let selections = LevelSelections::read(&drawing, world, inherited, groups);
    let needs_tilesets =
        selections.others().chain([&selections.solid]).any(|it| it.depends_on_unread_tilesets(&drawing));
    for problem in drawing.unread_tilesets.iter().cloned() {
        world.findings.add(if needs_tilesets { problem } else { problem.warning() });
    }

    let mut level = LevelDef::empty(size);
    level.walls = fixtures::walls(selections.choose_walls(&drawing), scale, size, world);
    level.walls.extend(fixtures::wall_between_maps(&drawing.map_outlines, scale, size));
    level.doors = fixtures::doors(selections.doors.choose_from(&drawing), scale, &level.walls, world);
    level.places = fixtures::places(selections.places.choose_from(&drawing), scale, world);
    let links = links(selections.links.choose_from(&drawing), scale, world);
    let mut starts = BTreeMap::new();
    for (group, selection) in &selections.starts {
        starts.insert(group.clone(), starting_points(&selection.choose_from(&drawing), scale));
    }
    let art = drawing.art.in_metres(|pixel| scale.point(pixel));
    Some(ImportedLevel { level, origin: extent.origin, starts, links, art })
}

/// Leaves only what is in the layer, or the group of layers, that `layer` names.
fn keep_to_layer(drawing: &mut MapDrawing, world: &Fields) -> Option<()> {
    let Some(layer) = world.text("layer") else { return Some(()) };
    if !drawing.layer_names.contains(&layer) {
        let advice = suggest(&layer, &drawing.layer_names, "it has no layers");
        world.complain_as(Code::UnknownName, "layer", format!("this level has no layer `{layer}`; {advice}"));
        return None;
    }
    drawing.features.retain(|feature| feature.labels.layers.contains(&layer));
    drawing.art.keep_to_layer(&layer);
    Some(())
}

/// The middle of each, layer by layer: objects in the order of the file, and tiles row by row.
fn starting_points(chosen: &[ChosenFeature], scale: MapScale) -> Vec<Vec2> {
    struct Start {
        cell: DVec2,
        middle: Vec2,
    }
    let mut points = Vec::new();
    for layer in chosen.chunk_by(|a, b| a.feature.layer_number == b.feature.layer_number) {
        let mut starts = Vec::new();
        for one in layer {
            let copies = one.feature.copies.iter().zip(scale.middles(one));
            starts.extend(copies.map(|(&cell, middle)| Start { cell, middle }));
        }
        // Every object's cell is zero, and the sort is stable.
        starts.sort_by(|a, b| a.cell.y.total_cmp(&b.cell.y).then(a.cell.x.total_cmp(&b.cell.x)));
        points.extend(starts.iter().map(|start| start.middle));
    }
    points
}

/// If the level cannot be used, this notes why in `world`. `size` is in metres.
fn is_usable(drawing: &MapDrawing, scale: MapScale, size: Vec2, world: &Fields) -> bool {
    if !(size.is_finite() && size.min_element() >= SMALLEST_WORLD && size.max_element() <= FURTHEST) {
        let limits = format!("a world is from {SMALLEST_WORLD} to {FURTHEST}");
        let message = format!("this level is {} by {} metres, and {limits}; change `cell`", size.x, size.y);
        world.complain_as(Code::BadLevel, "map", message);
        return false;
    }
    if !world.has("solid") {
        let how = "by keeping the right ones of these in [world], or with `--set world.solid=SELECTOR`";
        let message = format!("say what blocks in this level, {how}:\n  solid = [\n{}\n  ]", catalogue(drawing));
        world.complain_as(Code::MissingKey, "map", message);
        return false;
    }
    let is_tangled =
        |feature: &&Feature| feature.parts.iter().any(|part| Shape::is_tangled(&scale.points(&part.form, DVec2::ZERO)));
    if let Some(feature) = drawing.features.iter().find(is_tangled) {
        let name = feature.object.as_ref().map_or(feature.title(), |object| object.name.clone());
        world.complain_as(Code::BadLevel, "map", format!("the shape of `{name}` in this level {TANGLED}"));
        return false;
    }
    true
}

/// Every list of map selectors in a scenario.
struct LevelSelections {
    solid: MapSelection,
    doors: MapSelection,
    places: MapSelection,
    links: MapSelection,
    /// By group: its `at`.
    starts: BTreeMap<Name, MapSelection>,
}

impl LevelSelections {
    fn read(drawing: &MapDrawing, world: &Fields, inherited: &[&str], groups: &[NamedTable]) -> Self {
        let read = |key: &str, if_nothing: IfNothingMatches| {
            let if_nothing = if inherited.contains(&key) { IfNothingMatches::Accept } else { if_nothing };
            MapSelection::read(world, key, drawing, if_nothing)
        };
        let read_start =
            |group: &NamedTable| MapSelection::read(&group.fields, "at", drawing, IfNothingMatches::Refuse);
        Self {
            solid: read("solid", IfNothingMatches::Refuse),
            doors: read("doors", IfNothingMatches::Warn),
            places: read("places", IfNothingMatches::Warn),
            links: read("links", IfNothingMatches::Warn),
            starts: groups.iter().map(|group| (group.name.clone(), read_start(group))).collect(),
        }
    }

    /// All but `solid`.
    fn others(&self) -> impl Iterator<Item = &MapSelection> {
        [&self.doors, &self.places, &self.links].into_iter().chain(self.starts.values())
    }

    /// A door is never a wall. What is chosen as something else is not a wall merely for sharing the walls' layer.
    fn choose_walls<'a>(&self, drawing: &'a MapDrawing) -> Vec<ChosenFeature<'a>> {
        let mut walls = Vec::new();
        for feature in drawing.features.iter().filter(|feature| !self.doors.chooses_any_of(feature)) {
            let is_something_else = self.others().any(|other| other.chooses_any_of(feature));
            let layers = if is_something_else { LayerSelectors::DoNotSuffice } else { LayerSelectors::Suffice };
            walls.extend(self.solid.choose_parts(feature, layers));
        }
        walls
    }
}
