//! A level as its editor drew it, before anything has been said about what is a wall. Lengths are in pixels.

use std::collections::BTreeMap;

use glam::DVec2;

use super::art::DrawnArt;
use super::form::{Form, PixelBox};
use super::labels::Labels;
use crate::base::{Diagnostic, Name, Value};

#[derive(Default)]
pub struct MapDrawing {
    /// `None` if the level is as large as what is in it.
    pub size: Option<DVec2>,
    pub tile_size: DVec2,
    pub features: Vec<Feature>,
    pub art: DrawnArt,
    /// The outline of each map, if the level is a Tiled world. There is no ground between them.
    pub map_outlines: Vec<Form>,
    /// The name of every layer, empty or not, both by itself and after the groups that it is in.
    pub layer_names: Vec<Name>,
    /// For each tileset that could not be read, why. That is an error only if the scenario's selectors depend on it.
    pub unread_tilesets: Vec<Diagnostic>,
    /// The warnings about values of the wrong type.
    pub warnings: Vec<Diagnostic>,
}

/// An object, or every copy of one tile in one layer.
pub struct Feature {
    pub labels: Labels,
    /// The position of its layer in the file.
    pub layer_number: usize,
    /// Whether it is only the looks of another feature, so that choosing its layer does not choose it.
    pub is_decoration: bool,
    /// `None` for a tile.
    pub object: Option<ObjectIdentity>,
    pub parts: Vec<FeaturePart>,
    /// Where each copy is, as an offset of the parts.
    pub copies: Vec<DVec2>,
    /// Whether its tile is in a tileset that could not be read, so that its shape is a guess.
    pub has_unread_tileset: bool,
}

pub struct ObjectIdentity {
    /// What other objects refer to it by.
    pub key: Name,
    /// What tells it from other objects of the same title.
    number: u64,
    /// Unique in the level, once `name_objects` has run.
    pub name: Name,
    /// The key of the object that its property `to` refers to, which may be in another level.
    pub leads_to: Option<Name>,
}

impl ObjectIdentity {
    pub fn new(key: Name, number: u32) -> Self {
        Self { key, number: number.into(), name: Name::default(), leads_to: None }
    }
}

/// One of a tile's own shapes, or the whole of an object.
#[derive(Clone)]
pub struct FeaturePart {
    pub labels: Labels,
    pub form: Form,
}

impl From<Form> for FeaturePart {
    fn from(form: Form) -> Self {
        Self { labels: Labels::default(), form }
    }
}

impl Feature {
    /// Its name, else its class, else its layer.
    pub fn title(&self) -> Name {
        let Labels { names, classes, layers, .. } = &self.labels;
        names.iter().chain(classes).chain(layers).next().cloned().unwrap_or("object".into())
    }

    /// The labels of each part, and then the feature's own.
    pub fn all_labels(&self) -> impl Iterator<Item = &Labels> {
        self.parts.iter().map(|part| &part.labels).chain([&self.labels])
    }
}

impl MapDrawing {
    /// Calls each object by its title, with its number after that unless it is the only one. Properties that refer to
    /// an object become that object's name.
    pub fn name_objects(&mut self) {
        let mut uses = BTreeMap::<Name, usize>::new();
        for feature in self.features.iter().filter(|feature| feature.object.is_some()) {
            *uses.entry(feature.title()).or_default() += 1;
        }
        let mut names_by_key = BTreeMap::new();
        let mut next_numbers = BTreeMap::new();
        for feature in &mut self.features {
            let title = feature.title();
            let Some(object) = &mut feature.object else { continue };
            if uses[&title] > 1 {
                // Counting on from the last gives the same names as counting afresh, and is quick for thousands.
                let numbered = |number: u64| Name::from(format!("{title}_{number}"));
                let next = next_numbers.entry((title.clone(), object.number)).or_insert(object.number);
                while uses.contains_key(&numbered(*next)) {
                    *next += 1;
                }
                object.name = numbered(*next);
                uses.insert(object.name.clone(), 1);
            } else {
                object.name = title;
            }
            object.leads_to = feature.labels.linked_key("to").cloned();
            names_by_key.insert(object.key.clone(), object.name.clone());
        }
        for feature in &mut self.features {
            // A link to an object that is not in the level becomes nil.
            feature.labels.replace_links(&|key| names_by_key.get(key).map_or(Value::Nil, Value::text));
        }
    }

    /// The level's rectangle. An infinite map or a world starts at its own origin, unless something lies beyond that.
    pub fn extent(&self) -> MapExtent {
        if let Some(size) = self.size {
            return MapExtent { origin: DVec2::ZERO, size };
        }
        let mut low = DVec2::ZERO;
        let mut high = self.tile_size;
        if !self.map_outlines.is_empty() {
            let maps = PixelBox::around(self.map_outlines.iter().flat_map(Form::points));
            let origin = low.min(maps.low);
            return MapExtent { origin, size: maps.high - origin };
        }
        for feature in &self.features {
            let one_copy = PixelBox::around(feature.parts.iter().flat_map(|part| part.form.points()));
            let offsets = PixelBox::around(feature.copies.iter().copied());
            low = low.min(one_copy.low + offsets.low);
            high = high.max(one_copy.high + offsets.high);
        }
        let origin = (low / self.tile_size).floor() * self.tile_size;
        MapExtent { origin, size: (high / self.tile_size).ceil() * self.tile_size - origin }
    }
}

pub struct MapExtent {
    /// The top left corner.
    pub origin: DVec2,
    pub size: DVec2,
}
