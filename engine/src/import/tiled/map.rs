//! From a Tiled map, with its tilesets and templates, to a drawing.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{DAffine2, DVec2};
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::cells::{self, Gid};
use super::properties::labels;
use super::schema::{
    TiledLayer, TiledLayerContents, TiledMap, TiledObject, TiledTemplate, TiledTileLayer, TiledTilesetUse,
};
use super::tileset::{NumberedTileset, TileAddress, Tileset, TilesetList};
use super::xml::parse_xml_or_json;
use crate::base::{Code, Diagnostic, Name, Span};
use crate::files::{LevelFiles, Opened};
use crate::import::drawing::{Feature, FeaturePart, Labels, MapDrawing, ObjectIdentity};
use crate::import::form::Form;
use crate::import::json::read_structs;

/// A map can have this many times 2^20 cells, in all its layers together.
const MOST_MILLIONS_OF_CELLS: usize = 16;
const MOST_CELLS: usize = MOST_MILLIONS_OF_CELLS << 20;

/// `json` is the contents of `opened`.
pub fn read(json: Json, opened: &Opened, files: &mut dyn LevelFiles) -> Result<MapDrawing, Diagnostic> {
    let mut warnings = Vec::new();
    let map: TiledMap = read_structs(&opened.file, &json, &json, &mut warnings)?;
    // The tree is many times the size of the structs.
    drop(json);
    let drawing = MapDrawing { warnings, ..empty_drawing(&map, opened)? };
    let mut reader =
        TiledReader { opened, files, drawing, tilesets: TilesetList::default(), templates: BTreeMap::new(), cells: 0 };
    reader.tilesets = reader.read_tilesets(&map.tilesets, opened);
    for layer in map.layers {
        reader.add_layer(layer, &LayerContext::default())?;
    }
    Ok(reader.drawing)
}

fn empty_drawing(map: &TiledMap, opened: &Opened) -> Result<MapDrawing, Diagnostic> {
    let line_of = |key: &str| Span::new(&opened.file, 0).find(key);
    let orientation = map.orientation.as_str();
    if !matches!(orientation, "" | "orthogonal") {
        let message = format!(
            "this map is {orientation}, and Zaroff reads only orthogonal maps; draw its collision on an orthogonal one"
        );
        return Err(Diagnostic::at(Code::WrongFormat, &line_of("orientation"), message));
    }
    let tile_size = DVec2::new(map.tile_width, map.tile_height);
    let size = (!map.infinite).then(|| DVec2::new(map.width, map.height) * tile_size);
    if tile_size.min_element() <= 0.0 || size.is_some_and(|size| size.min_element() <= 0.0) {
        let message = "a map's `width`, `height`, `tilewidth` and `tileheight` must be above zero";
        return Err(Diagnostic::at(Code::BadLevel, &line_of("tilewidth"), message));
    }
    Ok(MapDrawing { size, tile_size, ..MapDrawing::default() })
}

struct TiledReader<'a> {
    /// The map's own file.
    opened: &'a Opened,
    files: &'a mut dyn LevelFiles,
    drawing: MapDrawing,
    tilesets: TilesetList,
    /// The templates that have been read, by path.
    templates: BTreeMap<Name, Rc<ObjectTemplate>>,
    /// The cells in the layers so far.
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
    /// The layer's name, after the names of its groups and slashes. `None` outside any layer.
    path: Option<Name>,
    offset: DVec2,
}

impl TiledReader<'_> {
    /// Reads a file that the file `from` names.
    fn read_file<T: DeserializeOwned>(&mut self, from: &Opened, path: &str) -> Result<(T, Opened), Diagnostic> {
        // JSON escapes the slashes of a path, so only its last part can be searched for.
        let file_name = path.rsplit(['/', '\\']).next().unwrap_or(path);
        let span = Span::new(&from.file, 0).find(file_name);
        let opened = self.files.beside(from, path, &span)?;
        let json = parse_xml_or_json(&opened.file)?;
        let contents = read_structs(&opened.file, &json, &json, &mut self.drawing.warnings)?;
        Ok((contents, opened))
    }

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
            return Tileset::new(&used.embedded);
        }
        match self.read_file(from, &used.source) {
            Ok((tileset, _)) => Tileset::new(&tileset),
            Err(problem) => {
                self.drawing.unread_tilesets.push(problem);
                Tileset::unread(self.drawing.tile_size)
            }
        }
    }

    fn read_template(&mut self, path: &Name) -> Result<Rc<ObjectTemplate>, Diagnostic> {
        if let Some(template) = self.templates.get(path) {
            return Ok(template.clone());
        }
        let (TiledTemplate { tileset, object }, opened) = self.read_file(self.opened, path)?;
        let template = Rc::new(ObjectTemplate {
            inherited: Labels { properties: object.labels().properties, ..Labels::default() },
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
        let own = Labels { layers: vec![name.clone(), path], ..labels("", &[&layer.class], &layer.properties) };
        let labels = own.within(&group.labels);
        // The first two are the name and the path. A layer with no name has lost one or both, and its group's stand in.
        self.drawing.layer_names.extend(labels.layers.iter().take(2).cloned());
        let context = LayerContext {
            path: labels.layers.get(1).cloned(),
            labels,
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
                for (gid, copies) in positions {
                    self.add_tile(gid, copies, &context);
                }
            }
            TiledLayerContents::Other => {}
        }
        Ok(())
    }

    /// For each tile that a layer uses, the top left corners of the cells that it is in.
    fn tile_positions(&mut self, layer: &TiledTileLayer, offset: DVec2) -> Result<BTreeMap<Gid, Vec<DVec2>>, String> {
        let is_chunked = self.drawing.size.is_none() || !layer.chunks.is_empty();
        let chunks = if is_chunked { &layer.chunks[..] } else { std::slice::from_ref(&layer.whole) };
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
                    positions.entry(gid).or_default().push(offset + cell * self.drawing.tile_size);
                }
            }
        }
        Ok(positions)
    }

    fn add_tile(&mut self, gid: Gid, copies: Vec<DVec2>, layer: &LayerContext) {
        let cell_size = self.drawing.tile_size;
        let TileAddress { tileset, id } = self.tilesets.look_up(gid);
        let tile = tileset.tile(id);
        let size = if tileset.fits_grid {
            cell_size
        } else if gid.is_transposed() {
            DVec2::new(tile.size.y, tile.size.x)
        } else {
            tile.size
        };
        // A tile of another size than the grid's stands on the bottom left corner of its cell.
        let to_cell = DAffine2::from_translation(tileset.offset + DVec2::new(0.0, cell_size.y - size.y));
        let mut parts = transformed(tile.fitted_shapes(gid, size), to_cell);
        if parts.is_empty() {
            parts.push(Form::Cell(cell_size).into());
        }
        self.drawing.features.push(Feature {
            labels: tile.labels.clone().within(&layer.labels),
            object: None,
            parts,
            copies,
            has_unread_tileset: tileset.is_unread,
        });
    }

    fn add_object(&mut self, own: TiledObject, layer: &LayerContext) -> Result<(), Diagnostic> {
        let template = if own.template.is_empty() { Rc::default() } else { self.read_template(&own.template)? };
        let tilesets = if own.gid.is_some() { &self.tilesets } else { &template.tilesets };
        let object = own.with_template(&template.object);
        let gid = Gid::from_number(object.gid.unwrap_or_default());

        let mut labels = object.labels().within(&template.inherited);
        let mut to_map = DAffine2::from_translation(layer.offset) * object.placement();
        let mut has_unread_tileset = false;
        let mut parts = Vec::new();
        if gid == Gid(0) {
            parts.extend(object.form().map(FeaturePart::from));
        } else {
            let TileAddress { tileset, id } = tilesets.look_up(gid);
            let tile = tileset.tile(id);
            let size = if object.size().min_element() > 0.0 { object.size() } else { tile.size };
            let stretched_offset = tileset.offset * size / tile.size.max(DVec2::ONE);
            to_map *= DAffine2::from_translation(stretched_offset - tileset.anchor * size);
            // An object's own class replaces its tile's.
            let classes = if labels.classes.is_empty() { tile.labels.classes.clone() } else { Vec::new() };
            labels = labels.within(&Labels { classes, ..tile.labels.clone() });
            has_unread_tileset = tileset.is_unread;
            parts = tile.fitted_shapes(gid, size);
            if parts.is_empty() {
                parts.push(Form::rectangle(size).into());
            }
        }
        if !parts.is_empty() {
            self.drawing.features.push(Feature {
                labels: labels.within(&layer.labels),
                object: Some(ObjectIdentity::new(object.id.to_string().into(), object.id as u32)),
                parts: transformed(parts, to_map),
                copies: vec![DVec2::ZERO],
                has_unread_tileset,
            });
        }
        Ok(())
    }
}

fn transformed(mut parts: Vec<FeaturePart>, transform: DAffine2) -> Vec<FeaturePart> {
    for part in &mut parts {
        part.form = part.form.transformed(transform);
    }
    parts
}
