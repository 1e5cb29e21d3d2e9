//! From a Tiled map, with its tilesets and templates, to a drawing.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use glam::{DAffine2, DVec2};
use serde_json::Value as Json;

use super::cells::{self, Gid};
use super::custom_types::CustomTypes;
use super::grid::Grid;
use super::linked_files::LinkedFiles;
use super::placing::{add_tile_art, image_to_cell, image_to_object, tile_object_parts, transformed};
use super::project::read_custom_types;
use super::properties::{PropertyReader, UntypedNumber};
use super::schema::{
    TiledLayer, TiledLayerContents, TiledMap, TiledObject, TiledTemplate, TiledTileLayer, TiledTileset, TiledTilesetUse,
};
use super::tileset::{NumberedTileset, TileAddress, Tileset, TilesetList};
use crate::base::{Code, Diagnostic, Name, Span};
use crate::files::{LevelFiles, Opened};
use crate::import::art::{ArtLayer, Cutout};
use crate::import::drawing::{Feature, FeaturePart, MapDrawing, ObjectIdentity};
use crate::import::json::read_structs;
use crate::import::labels::Labels;

/// A level can have this many times 2^20 cells, in all its layers together.
const MOST_MILLIONS_OF_CELLS: usize = 16;
const MOST_CELLS: usize = MOST_MILLIONS_OF_CELLS << 20;

/// `json` is the contents of `opened`.
pub fn read(json: Json, opened: &Opened, source: &mut dyn LevelFiles) -> Result<MapDrawing, Diagnostic> {
    let mut files = LinkedFiles::new(source);
    let map: TiledMap = read_structs(&opened.file, &json, &json, &mut files.warnings)?;
    // The tree is many times the size of the structs.
    drop(json);
    let types = read_custom_types(opened, &mut files);
    let drawn = draw_map(map, opened, &mut files, &types, 0)?;
    Ok(MapDrawing { warnings: files.warnings, ..drawn.drawing })
}

pub struct DrawnMap {
    /// Its warnings are left with the files.
    pub drawing: MapDrawing,
    pub grid: Grid,
    /// The cells in the level so far.
    pub cells: usize,
}

/// `earlier_cells` are those of the other maps of a world.
pub fn draw_map(
    map: TiledMap,
    opened: &Opened,
    files: &mut LinkedFiles,
    types: &CustomTypes,
    earlier_cells: usize,
) -> Result<DrawnMap, Diagnostic> {
    let grid = checked_grid(&map, opened)?;
    let size = (!map.infinite).then(|| grid.ground_size(DVec2::new(map.width, map.height)));
    let mut reader = TiledReader {
        opened,
        files,
        properties: PropertyReader::new(types),
        grid,
        drawing: MapDrawing { size, tile_size: grid.ground_tile_size(), ..MapDrawing::default() },
        tilesets: TilesetList::default(),
        templates: BTreeMap::new(),
        layers: 0,
        cells: earlier_cells,
    };
    reader.tilesets = reader.read_tilesets(&map.tilesets, opened);
    for layer in map.layers {
        reader.add_layer(layer, &LayerContext::default())?;
    }
    reader.warn_of_classes();
    Ok(DrawnMap { drawing: reader.drawing, grid, cells: reader.cells })
}

fn checked_grid(map: &TiledMap, opened: &Opened) -> Result<Grid, Diagnostic> {
    let line_of = |key: &str| Span::new(&opened.file, 0).find(key);
    let Some(grid) = Grid::of(map) else {
        let message = format!(
            "this map is {}, and Zaroff reads orthogonal, isometric, staggered and hexagonal maps; change its \
             orientation in Map Properties",
            map.orientation
        );
        return Err(Diagnostic::at(Code::WrongFormat, &line_of("orientation"), message));
    };
    if map.tile_width.min(map.tile_height) <= 0.0 || (!map.infinite && map.width.min(map.height) <= 0.0) {
        let message = "a map's `width`, `height`, `tilewidth` and `tileheight` must be above zero";
        return Err(Diagnostic::at(Code::BadLevel, &line_of("tilewidth"), message));
    }
    Ok(grid)
}

struct TiledReader<'a, 'f> {
    /// The map's own file.
    opened: &'a Opened,
    files: &'a mut LinkedFiles<'f>,
    properties: PropertyReader<'a>,
    grid: Grid,
    drawing: MapDrawing,
    tilesets: TilesetList,
    /// The templates that have been read, by path.
    templates: BTreeMap<Name, Rc<ObjectTemplate>>,
    /// The layers so far, and the cells in them.
    layers: usize,
    cells: usize,
}

#[derive(Default)]
struct ObjectTemplate {
    object: TiledObject,
    /// The object's properties alone. An instance inherits these one by one, and its other fields whole.
    inherited: Labels,
    tilesets: TilesetList,
}

/// What a layer, with the groups that it is in, passes on to its contents.
#[derive(Default)]
struct LayerContext {
    labels: Labels,
    number: usize,
    /// The layer's name, after the names of its groups and slashes. `None` outside any layer.
    path: Option<Name>,
    /// On the screen.
    offset: DVec2,
    /// From 0 if it is opaque to 1 if it is hidden.
    transparency: f64,
}

impl LayerContext {
    fn art_layer(&self) -> ArtLayer {
        ArtLayer { names: self.labels.layers.clone(), opacity: 1.0 - self.transparency }
    }
}

impl TiledReader<'_, '_> {
    fn read_tilesets(&mut self, uses: &[TiledTilesetUse], from: &Opened) -> TilesetList {
        let numbered = uses.iter().map(|used| NumberedTileset {
            first_gid: used.first_gid as u32,
            tileset: Rc::new(self.read_tileset(used, from)),
        });
        TilesetList::new(numbered.collect())
    }

    fn read_tileset(&mut self, used: &TiledTilesetUse, from: &Opened) -> Tileset {
        let is_part_of_tiled = used.source.starts_with(":/") || used.source.starts_with("qrc:");
        if used.source.is_empty() || is_part_of_tiled {
            return self.build_tileset(&used.embedded, from);
        }
        match self.files.read(from, &used.source) {
            Ok((tileset, opened)) => self.build_tileset(&tileset, &opened),
            Err(problem) => {
                self.drawing.unread_tilesets.push(problem);
                Tileset::unread(self.grid.cell_size)
            }
        }
    }

    /// `file` is the one that the tileset is written in. A collision shape whose template is missing is warned of.
    fn build_tileset(&mut self, tileset: &TiledTileset, file: &Opened) -> Tileset {
        let mut templates = BTreeMap::new();
        let files = &mut *self.files;
        let mut template_at = |path: &str| {
            let read = || {
                let result = files.read::<TiledTemplate>(file, path).map(|(template, _)| Rc::new(template));
                result.map_err(|problem| files.warnings.push(problem.warning())).ok()
            };
            templates.entry(path.to_owned()).or_insert_with(read).clone()
        };
        let mut built = Tileset::new(tileset, &mut self.properties, &mut template_at);
        built.file = Some(file.clone());
        built
    }

    fn read_template(&mut self, path: &Name) -> Result<Rc<ObjectTemplate>, Diagnostic> {
        if let Some(template) = self.templates.get(path) {
            return Ok(template.clone());
        }
        let (TiledTemplate { tileset, object }, opened) = self.files.read(self.opened, path)?;
        let template = Rc::new(ObjectTemplate {
            inherited: object.inherited_labels(&mut self.properties),
            tilesets: self.read_tilesets(tileset.as_slice(), &opened),
            object,
        });
        self.templates.insert(path.clone(), template.clone());
        Ok(template)
    }

    fn add_layer(&mut self, layer: TiledLayer, group: &LayerContext) -> Result<(), Diagnostic> {
        let name = layer.name;
        let path = match &group.path {
            Some(group_path) => format!("{group_path}/{name}").into(),
            None => name.clone(),
        };
        let written = self.properties.labels("", &[&layer.class], &layer.properties);
        let own = Labels { layers: vec![name.clone(), path], ..written };
        let labels = self.properties.with_class_defaults(own, &["layer"]).within(&group.labels);
        // The first two are the name and the path. A layer with no name has lost one or both, and its group's stand in.
        self.drawing.layer_names.extend(labels.layers.iter().take(2).cloned());
        self.layers += 1;
        let opacity = if layer.visible == Some(false) { 0.0 } else { layer.opacity.unwrap_or(1.0) };
        let context = LayerContext {
            transparency: 1.0 - opacity * (1.0 - group.transparency),
            path: labels.layers.get(1).cloned(),
            labels,
            number: self.layers,
            offset: group.offset + DVec2::new(layer.offset_x, layer.offset_y),
        };
        match layer.contents {
            TiledLayerContents::Group { layers } => {
                for inner in layers {
                    self.add_layer(inner, &context)?;
                }
            }
            TiledLayerContents::Objects(contents) => {
                for object in contents.objects {
                    self.add_object(object, &context)?;
                }
            }
            TiledLayerContents::Tiles(tiles) => {
                let positions = self.tile_positions(&tiles, context.offset).map_err(|why| {
                    let span = Span::new(&self.opened.file, 0).find(&format!("\"{name}\""));
                    Diagnostic::at(Code::BadLevel, &span, format!("the layer `{name}` cannot be read: {why}"))
                })?;
                add_tile_art(
                    &positions,
                    &self.tilesets,
                    self.grid,
                    &context.art_layer(),
                    &mut self.drawing.art,
                    self.files.source,
                );
                for (gid, copies) in positions {
                    self.add_tile(gid, copies, &context);
                }
            }
            TiledLayerContents::Other => {
                if let Some(image) = self.drawing.art.image(self.opened, &layer.image, self.files.source) {
                    let whole = Cutout { corner: DVec2::ZERO, size: image.size().as_dvec2(), image };
                    let placement = self.grid.screen_to_ground() * DAffine2::from_translation(context.offset);
                    self.drawing.art.add(&context.art_layer(), &whole, placement);
                }
            }
        }
        Ok(())
    }

    /// For each tile that a layer uses, the origins of the cells that it is in.
    fn tile_positions(&mut self, layer: &TiledTileLayer, offset: DVec2) -> Result<BTreeMap<Gid, Vec<DVec2>>, String> {
        let is_chunked = !layer.chunks.is_empty() || (self.drawing.size.is_none() && layer.whole.data.is_none());
        let chunks = if is_chunked { &layer.chunks[..] } else { std::slice::from_ref(&layer.whole) };
        let offset = self.grid.on_ground(offset);
        let mut positions = BTreeMap::<Gid, Vec<DVec2>>::new();
        for chunk in chunks {
            let width = chunk.width as usize;
            let count = width.saturating_mul(chunk.height as usize);
            self.cells = self.cells.saturating_add(count);
            if self.cells > MOST_CELLS {
                return Err(format!("a level can have {MOST_MILLIONS_OF_CELLS} million cells, in all its layers"));
            }
            for (index, gid) in cells::decode(chunk, layer, count)?.into_iter().enumerate() {
                if gid.without_flags() != 0 {
                    let cell =
                        DVec2::new(chunk.x, chunk.y) + DVec2::new((index % width) as f64, (index / width) as f64);
                    positions.entry(gid).or_default().push(offset + self.grid.cell_origin(cell));
                }
            }
        }
        Ok(positions)
    }

    fn add_tile(&mut self, gid: Gid, copies: Vec<DVec2>, layer: &LayerContext) {
        let grid = self.grid;
        let TileAddress { tileset, id } = self.tilesets.look_up(gid);
        let tile = tileset.tile(id);
        let mut parts = transformed(tile.shapes.clone(), image_to_cell(&tileset, tile, gid, grid));
        if parts.is_empty() {
            parts.push(grid.cell_form().into());
        }
        let labels = self.properties.with_class_defaults(tile.labels.clone(), &["tile"]);
        self.drawing.features.push(Feature {
            labels: labels.within(&tileset.labels).within(&layer.labels),
            layer_number: layer.number,
            is_decoration: false,
            object: None,
            parts,
            copies,
            has_unread_tileset: tileset.is_unread,
        });
    }

    fn add_object(&mut self, own: TiledObject, layer: &LayerContext) -> Result<(), Diagnostic> {
        let template = if own.template.is_empty() { Rc::default() } else { self.read_template(&own.template)? };
        let has_own_tile = own.gid.is_some_and(|gid| gid != 0.0);
        let tilesets = if has_own_tile { &self.tilesets } else { &template.tilesets };
        let object = own.with_template(&template.object);
        let gid = Gid::from_number(object.gid.unwrap_or_default());
        let tile = (gid != Gid(0)).then(|| tilesets.look_up(gid));

        let labels = self.object_labels(&object, &template, tile.as_ref());
        let on_screen = match &tile {
            Some(address) => tile_object_parts(&object, gid, address, self.grid),
            None => transformed(Vec::from_iter(object.form().map(FeaturePart::from)), self.grid.objects_to_screen()),
        };
        let to_layer = DAffine2::from_translation(layer.offset) * object.placement(self.grid.objects_to_screen());
        if let Some(address) = tile.as_ref().filter(|_| object.visible != Some(false))
            && let Some(cutout) = address.tileset.cutout(address.id, &mut self.drawing.art, self.files.source)
        {
            let placement = self.grid.screen_to_ground() * to_layer * image_to_object(&object, gid, address, self.grid);
            self.drawing.art.add(&layer.art_layer(), &cutout, placement);
        }
        if !on_screen.is_empty() {
            self.drawing.features.push(Feature {
                labels: labels.within(&layer.labels),
                layer_number: layer.number,
                is_decoration: false,
                object: Some(ObjectIdentity::new(object.id.to_string().into(), object.id as u32)),
                parts: transformed(on_screen, self.grid.screen_to_ground() * to_layer),
                copies: vec![DVec2::ZERO],
                has_unread_tileset: tile.is_some_and(|address| address.tileset.is_unread),
            });
        }
        Ok(())
    }

    /// As in Tiled, an object's own properties come first, and then its template's, its tile's and its class's.
    fn object_labels(&mut self, object: &TiledObject, template: &ObjectTemplate, tile: Option<&TileAddress>) -> Labels {
        let labels = object.labels(&mut self.properties).within(&template.inherited);
        let Some(TileAddress { tileset, id }) = tile else {
            return self.properties.with_class_defaults(labels, &["object"]);
        };
        let mut of_tile = tileset.tile(*id).labels.clone();
        // An object's own class replaces its tile's.
        if !labels.classes.is_empty() {
            of_tile.classes.clear();
        }
        self.properties.with_class_defaults(labels.within(&of_tile), &["object", "tile"]).within(&tileset.labels)
    }

    fn warn_of_classes(&mut self) {
        let whole_file = Span::new(&self.opened.file, 0);
        let objects = self.drawing.features.iter().filter_map(|feature| feature.object.as_ref());
        let ids: BTreeSet<&str> = objects.map(|object| object.key.as_str()).collect();
        let mut warned_classes = BTreeSet::new();
        for UntypedNumber { class, member, number } in &self.properties.untyped_numbers {
            if ids.contains(number.to_string().as_str()) && warned_classes.insert(class) {
                let message = format!(
                    "the member `{member}` of the class `{class}` is read as the number {number}, but may be the object \
                     with that ID, since JSON does not say; keep the .tiled-project with the map, or save it as .tmx"
                );
                self.files.warnings.push(Diagnostic::at(Code::BadValue, &whole_file.find(member), message).warning());
            }
        }
        for class in &self.properties.oversized_classes {
            let message = format!("the class `{class}` has over 1,000 members in all, so its defaults are not read");
            self.files.warnings.push(Diagnostic::at(Code::Limit, &whole_file, message).warning());
        }
    }
}
