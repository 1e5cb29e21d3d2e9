//! A Tiled world: several maps side by side, read as one level.

use std::path::Path;

use glam::{DAffine2, DVec2};
use regex_lite::Regex;
use serde::Deserialize;
use serde_json::Value as Json;

use super::grid::Grid;
use super::linked_files::LinkedFiles;
use super::map::{DrawnMap, draw_map};
use super::project::read_custom_types;
use super::schema::TiledMap;
use crate::base::{Code, Diagnostic, Name, Span};
use crate::files::paths::tidy;
use crate::files::{LevelFiles, Opened};
use crate::import::drawing::MapDrawing;
use crate::import::form::Form;
use crate::import::json::read_structs;
use crate::import::labels::link_to_object;

const MAP_EXTENSIONS: &[&str] = &["tmx", "tmj", "json", "xml"];
const MOST_MAPS: usize = 1000;

#[derive(Default, Deserialize)]
#[serde(default)]
struct TiledWorld {
    maps: Vec<PlacedMap>,
    patterns: Vec<MapPattern>,
}

/// The position is of the map's top left corner, in pixels on the screen.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PlacedMap {
    file_name: Name,
    x: f64,
    y: f64,
}

/// Stands for every map beside the world whose name matches, and has its column and row in it.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct MapPattern {
    regexp: Name,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    offset_x: f64,
    offset_y: f64,
}

/// `json` is the contents of `opened`.
pub fn read_world(json: &Json, opened: &Opened, source: &mut dyn LevelFiles) -> Result<MapDrawing, Diagnostic> {
    let mut files = LinkedFiles::new(source);
    let placed_maps = list_maps(read_structs(&opened.file, json, json, &mut files.warnings)?, opened, &mut files)?;
    let types = read_custom_types(opened, &mut files);
    let mut world = MapDrawing::default();
    let mut first_grid = None;
    let mut cells = 0;
    for (number, placed) in placed_maps.iter().enumerate() {
        let (map, map_file): (TiledMap, _) = files.read(opened, &placed.file_name)?;
        let rows = map.height;
        let DrawnMap { mut drawing, grid, cells: cells_so_far } = draw_map(map, &map_file, &mut files, &types, cells)?;
        cells = cells_so_far;
        check_fits(grid, *first_grid.get_or_insert(grid), &map_file)?;
        put_in_world(&mut drawing, &placed.file_name, number);
        let origin = grid.on_ground(DVec2::new(placed.x, placed.y) + grid.screen_origin(rows));
        add_map(&mut world, drawing, origin);
    }
    Ok(MapDrawing { warnings: files.warnings, ..world })
}

fn list_maps(world: TiledWorld, opened: &Opened, files: &mut LinkedFiles) -> Result<Vec<PlacedMap>, Diagnostic> {
    let refuse =
        |key: &str, message: String| Diagnostic::at(Code::BadLevel, &Span::new(&opened.file, 0).find(key), message);
    let mut maps = world.maps;
    for pattern in &world.patterns {
        let regex = Regex::new(&pattern.regexp)
            .map_err(|why| refuse("regexp", format!("the pattern `{}` cannot be read: {why}", pattern.regexp)))?;
        if regex.captures_len() != 3 {
            let message = format!("the pattern `{}` must have two groups in brackets, for x and y", pattern.regexp);
            return Err(refuse("regexp", message));
        }
        let names = files.source.list_beside(opened, "", MAP_EXTENSIONS);
        maps.extend(names.iter().filter_map(|name| pattern.place(&regex, name)));
    }
    match maps.len() {
        0 => Err(refuse("maps", "this world lists no maps, and none beside it matches a pattern; add one".into())),
        1..=MOST_MAPS => Ok(maps),
        _ => Err(refuse("maps", format!("a world can have {MOST_MAPS} maps; split it"))),
    }
}

impl MapPattern {
    fn place(&self, regex: &Regex, file_name: &str) -> Option<PlacedMap> {
        let groups = regex.captures(file_name)?;
        let number = |group: usize| groups.get(group)?.as_str().parse::<i32>().ok().map(f64::from);
        Some(PlacedMap {
            file_name: file_name.into(),
            x: number(1)? * self.multiplier_x.unwrap_or(1.0) + self.offset_x,
            y: number(2)? * self.multiplier_y.unwrap_or(1.0) + self.offset_y,
        })
    }
}

/// Maps that are seen from above share their pixels, whatever their tiles. Others need the same grid.
fn check_fits(grid: Grid, first: Grid, map: &Opened) -> Result<(), Diagnostic> {
    if grid == first || (grid.is_orthogonal() && first.is_orthogonal()) {
        return Ok(());
    }
    let message = "this map has another orientation or tile size than the first of its world; make them alike";
    Err(Diagnostic::at(Code::BadLevel, &Span::new(&map.file, 0).find("orientation"), message))
}

/// Makes the map a layer group with the name of its file, and keeps its objects' IDs apart from those of other maps.
fn put_in_world(drawing: &mut MapDrawing, file_name: &str, number: usize) {
    let path = tidy(file_name);
    let group = Name::from(Path::new(&path).file_stem().unwrap_or_default().to_string_lossy());
    let add_paths = |layers: &mut Vec<Name>| {
        let paths: Vec<Name> = layers.iter().map(|layer| format!("{group}/{layer}").into()).collect();
        layers.extend(paths);
        layers.push(group.clone());
    };
    let key_in_world = |key: &Name| Name::from(format!("{number}/{key}"));
    add_paths(&mut drawing.layer_names);
    drawing.art.layer_names_mut().for_each(add_paths);
    for feature in &mut drawing.features {
        add_paths(&mut feature.labels.layers);
        feature.labels.replace_links(&|key| link_to_object(key_in_world(key)));
        if let Some(object) = &mut feature.object {
            object.key = key_in_world(&object.key);
        }
    }
}

fn add_map(world: &mut MapDrawing, map: MapDrawing, origin: DVec2) {
    if world.map_outlines.is_empty() {
        world.tile_size = map.tile_size;
    }
    let extent = map.extent();
    let outline = Form::rectangle(extent.size).transformed(DAffine2::from_translation(origin + extent.origin));
    world.map_outlines.push(outline);
    let earlier_layers = world.features.last().map_or(0, |feature| feature.layer_number);
    for mut feature in map.features {
        feature.layer_number += earlier_layers;
        if feature.object.is_some() {
            for part in &mut feature.parts {
                part.form = part.form.transformed(DAffine2::from_translation(origin));
            }
        } else {
            for copy in &mut feature.copies {
                *copy += origin;
            }
        }
        world.features.push(feature);
    }
    world.art.append(map.art, origin);
    world.layer_names.extend(map.layer_names);
    world.unread_tilesets.extend(map.unread_tilesets);
}
