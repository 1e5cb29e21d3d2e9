//! Maps from Tiled, in XML or JSON.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{DAffine2, DVec2};
use serde_json::Value as Json;

use super::drawing::{Drawing, Feature, Form, Identity, Labels, MOST_CELLS, Part};
use super::json::Lenient;
use super::tileset::{self, FLAGS, Tileset};
use super::{cells, parse};
use crate::base::{Diagnostic, Name, Span};
use crate::files::{LevelFiles, Opened};

/// Each with the number of its first tile, in the order of those.
type Tilesets = Vec<(u32, Rc<Tileset>)>;

struct Reading<'a> {
    map: &'a Opened,
    files: &'a mut dyn LevelFiles,
    drawing: Drawing,
    tilesets: Tilesets,
    /// By path: its object, and its tileset.
    templates: BTreeMap<Name, Rc<(Json, Tilesets)>>,
    cells: usize,
}

pub fn read(json: &Json, map: &Opened, files: &mut dyn LevelFiles) -> Result<Drawing, Diagnostic> {
    let error = |word: &str, message: String| Diagnostic::at(&Span::new(&map.file, 0).find(word), message);
    let (orientation, tile) = (json.text("orientation"), json.pair("tilewidth", "tileheight"));
    if !["", "orthogonal"].contains(&orientation.as_str()) {
        let message = format!(
            "this map is {orientation}, and Zaroff reads only orthogonal maps; draw its collision on an orthogonal one"
        );
        return Err(error("orientation", message));
    }
    let size = (!json.flag("infinite")).then(|| json.pair("width", "height") * tile);
    if tile.min_element() <= 0.0 || size.is_some_and(|size| size.min_element() <= 0.0) {
        return Err(error(
            "tilewidth",
            "a map's `width`, `height`, `tilewidth` and `tileheight` must be above zero".into(),
        ));
    }
    let drawing = Drawing { size, tile, ..Drawing::default() };
    let mut reading = Reading { map, files, drawing, tilesets: Vec::new(), templates: BTreeMap::new(), cells: 0 };
    reading.tilesets = json.list("tilesets").iter().map(|tileset| reading.tileset(tileset, map)).collect();
    reading.tilesets.sort_by_key(|(first, _)| *first);
    json.list("layers").iter().try_for_each(|layer| reading.layer(layer, &Labels::default(), DVec2::ZERO))?;
    Ok(reading.drawing)
}

/// A tile's tileset, and its number in that.
fn look_up(tilesets: &Tilesets, number: u32) -> (Rc<Tileset>, u32) {
    let (before, number) = (tilesets.partition_point(|(first, _)| *first <= number & !FLAGS), number & !FLAGS);
    tilesets[..before].last().map_or_else(Default::default, |(first, tileset)| (tileset.clone(), number - first))
}

impl Reading<'_> {
    /// A file that `from` names.
    fn open(&mut self, from: &Opened, path: &str) -> Result<(Json, Opened), Diagnostic> {
        let span = Span::new(&from.file, 0).find(path.rsplit(['/', '\\']).next().unwrap_or(path));
        let opened = self.files.beside(from, path, &span)?;
        Ok((parse(&opened.file)?, opened))
    }

    fn tileset(&mut self, json: &Json, from: &Opened) -> (u32, Rc<Tileset>) {
        let tileset = match json.text("source").as_str() {
            // The second is part of Tiled itself.
            source if source.is_empty() || source.starts_with(":/") || source.starts_with("qrc:") => Tileset::new(json),
            source => self.open(from, source).map(|(json, _)| Tileset::new(&json)).unwrap_or_else(|problem| {
                self.drawing.unread.push(problem);
                Tileset::unread(self.drawing.tile)
            }),
        };
        (json.number("firstgid") as u32, Rc::new(tileset))
    }

    fn layer(&mut self, json: &Json, outer: &Labels, offset: DVec2) -> Result<(), Diagnostic> {
        let (name, offset) = (json.text("name"), offset + json.pair("offsetx", "offsety"));
        let path = outer.layers.get(1).map_or(name.clone(), |group| format!("{group}/{name}").into());
        let own = Labels { layers: vec![name.clone(), path], names: Vec::new(), ..tileset::labels(json, "class") };
        let labels = own.within(outer);
        self.drawing.layers.extend(labels.layers.iter().take(2).cloned());
        match json.text("type").as_str() {
            "group" => json.list("layers").iter().try_for_each(|layer| self.layer(layer, &labels, offset)),
            "objectgroup" => json.list("objects").iter().try_for_each(|object| self.object(object, &labels, offset)),
            "tilelayer" => self.tiles(json, &labels, offset).map_err(|why| {
                let span = Span::new(&self.map.file, 0).find(&format!("\"{name}\""));
                Diagnostic::at(&span, format!("the layer `{name}` cannot be read: {why}"))
            }),
            _ => Ok(()),
        }
    }

    fn tiles(&mut self, layer: &Json, labels: &Labels, offset: DVec2) -> Result<(), String> {
        let (grid, mut copies) = (self.drawing.tile, BTreeMap::<u32, Vec<DVec2>>::new());
        let is_chunked = self.drawing.size.is_none() || !layer.list("chunks").is_empty();
        for chunk in if is_chunked { layer.list("chunks") } else { std::slice::from_ref(layer) } {
            let (width, height) = (chunk.number("width") as usize, chunk.number("height") as usize);
            self.cells = self.cells.saturating_add(width.saturating_mul(height));
            if self.cells > MOST_CELLS {
                return Err(format!("a level can have {} million cells, in all its layers", MOST_CELLS >> 20));
            }
            for (index, number) in cells::decode(&chunk["data"], layer, width * height)?.into_iter().enumerate() {
                if number & !FLAGS != 0 {
                    let cell = chunk.pair("x", "y") + DVec2::new((index % width) as f64, (index / width) as f64);
                    copies.entry(number).or_default().push(offset + cell * grid);
                }
            }
        }
        for (number, copies) in copies {
            let (tileset, id) = look_up(&self.tilesets, number);
            let tile = tileset.tile(id);
            let size = match tileset::is_transposed(number) {
                _ if tileset.fits_grid => grid,
                true => DVec2::new(tile.size.y, tile.size.x),
                false => tile.size,
            };
            // A tile of another size than the grid's stands on the bottom left corner of its cell.
            let stand = DAffine2::from_translation(tileset.offset + DVec2::new(0.0, grid.y - size.y));
            let mut parts: Vec<Part> =
                tile.fitted(number, size).map(|part| Part { form: part.form.moved(stand), ..part }).collect();
            parts.extend(parts.is_empty().then(|| Form::Cell(grid).into()));
            let labels = tile.labels.clone().within(labels);
            self.drawing.features.push(Feature { labels, object: None, parts, copies, doubtful: tileset.doubtful });
        }
        Ok(())
    }

    fn template(&mut self, path: Name) -> Result<Rc<(Json, Tilesets)>, Diagnostic> {
        if !self.templates.contains_key(&path) {
            let (mut json, opened) = self.open(self.map, &path)?;
            let tilesets = json.get("tileset").map(|tileset| self.tileset(tileset, &opened)).into_iter().collect();
            self.templates
                .insert(path.clone(), Rc::new((json.get_mut("object").map(Json::take).unwrap_or_default(), tilesets)));
        }
        Ok(self.templates[&path].clone())
    }

    fn object(&mut self, own: &Json, layer: &Labels, offset: DVec2) -> Result<(), Diagnostic> {
        let template = own["template"].as_str().map(|path| self.template(path.into())).transpose()?.unwrap_or_default();
        let fields = [&template.0, own].into_iter().filter_map(Json::as_object).flatten();
        let json: Json = fields.map(|(key, value)| (key.clone(), value.clone())).collect();
        let inherited = Labels { properties: tileset::labels(&template.0, "type").properties, ..Labels::default() };
        let (mut labels, mut doubtful) = (tileset::labels(&json, "type").within(&inherited), false);
        let (number, mut frame) =
            (json.number("gid") as i64 as u32, DAffine2::from_translation(offset) * tileset::placement(&json));
        let parts: Vec<Part> = if number == 0 {
            tileset::form(&json).map(Part::from).into_iter().collect()
        } else {
            let (tileset, id) = look_up(if own["gid"].is_null() { &template.1 } else { &self.tilesets }, number);
            let tile = tileset.tile(id);
            let size = Some(json.pair("width", "height")).filter(|size| size.min_element() > 0.0).unwrap_or(tile.size);
            frame *=
                DAffine2::from_translation(tileset.offset * size / tile.size.max(DVec2::ONE) - tileset.anchor * size);
            // An object's own class replaces its tile's.
            let classes = if labels.classes.is_empty() { tile.labels.classes.clone() } else { Vec::new() };
            (labels, doubtful) = (labels.within(&Labels { classes, ..tile.labels.clone() }), tileset.doubtful);
            tile.fitted(number, size).chain(tile.shapes.is_empty().then(|| Form::rectangle(size).into())).collect()
        };
        if !parts.is_empty() {
            let id = own.number("id");
            self.drawing.features.push(Feature {
                labels: labels.within(layer),
                object: Some(Identity {
                    key: id.to_string().into(),
                    number: (id as u32).into(),
                    name: Name::default(),
                }),
                parts: parts.into_iter().map(|part| Part { form: part.form.moved(frame), ..part }).collect(),
                copies: vec![DVec2::ZERO],
                doubtful,
            });
        }
        Ok(())
    }
}
