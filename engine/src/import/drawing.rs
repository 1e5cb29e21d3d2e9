//! A level as its editor drew it, before anything has been said about what is a wall. Lengths are in pixels.

use std::collections::BTreeMap;

use glam::{DAffine2, DVec2};

use crate::base::{Diagnostic, Name, Table, Value};

/// Cells in all the layers of one level.
pub const MOST_CELLS: usize = 16 << 20;
/// The key of a table that stands for another object, until that has its name.
const LINK: &str = "@object";

#[derive(Default)]
pub struct Drawing {
    /// `None` if it is as large as what is in it.
    pub size: Option<DVec2>,
    pub tile: DVec2,
    pub features: Vec<Feature>,
    /// Each by itself and with the groups that it is in, empty or not.
    pub layers: Vec<Name>,
    /// Why each tileset could not be read that could not.
    pub unread: Vec<Diagnostic>,
}

/// An object, or every copy of one tile in one layer.
pub struct Feature {
    pub labels: Labels,
    pub object: Option<Identity>,
    pub parts: Vec<Part>,
    /// Where each copy is, as an offset of its parts.
    pub copies: Vec<DVec2>,
    /// Whether it is of a tileset that could not be read.
    pub doubtful: bool,
}

pub struct Identity {
    /// What other objects refer to it by.
    pub key: Name,
    /// What tells it from others of the same name.
    pub number: u64,
    /// Unique in the level, once `name_objects` has run.
    pub name: Name,
}

/// One of a tile's own shapes, or the whole of an object.
#[derive(Clone)]
pub struct Part {
    pub labels: Labels,
    pub form: Form,
}

#[derive(Clone)]
pub enum Form {
    Point(DVec2),
    Path(Vec<DVec2>),
    Area(Vec<DVec2>),
    /// From the origin to this corner. Neighbours merge cheaply.
    Cell(DVec2),
}

/// What selectors match, the most particular first.
#[derive(Clone, Default)]
pub struct Labels {
    pub layers: Vec<Name>,
    pub names: Vec<Name>,
    pub classes: Vec<Name>,
    pub properties: Table,
}

impl Labels {
    /// With what it inherits. Its own properties win.
    pub fn within(mut self, outer: &Self) -> Self {
        for (own, more) in
            [(&mut self.layers, &outer.layers), (&mut self.names, &outer.names), (&mut self.classes, &outer.classes)]
        {
            own.extend(more.iter().cloned());
            own.retain(|word| !word.is_empty());
        }
        for (key, value) in
            outer.properties.fields().filter(|(key, _)| self.properties.get(key).is_none()).collect::<Vec<_>>()
        {
            self.properties.set(key, value.clone());
        }
        self
    }
}

impl From<Form> for Part {
    fn from(form: Form) -> Self {
        Self { labels: Labels::default(), form }
    }
}

impl Form {
    pub fn rectangle(size: DVec2) -> Self {
        Self::Area(vec![DVec2::ZERO, DVec2::new(size.x, 0.0), size, DVec2::new(0.0, size.y)])
    }

    /// A rectangle whose corners are quarters of an ellipse with these radii.
    pub fn rounded(size: DVec2, radii: DVec2) -> Self {
        const STEPS: u32 = 8;
        let corners = [DVec2::ONE, DVec2::new(-1.0, 1.0), DVec2::NEG_ONE, DVec2::new(1.0, -1.0)];
        let arc = |(corner, quarter): (DVec2, u32)| {
            let centre = size / 2.0 + corner * (size / 2.0 - radii);
            let turn = |step: u32| DVec2::from_angle(std::f64::consts::FRAC_PI_2 * f64::from(step) / f64::from(STEPS));
            (quarter * STEPS..=(quarter + 1) * STEPS).map(move |step| centre + turn(step) * radii)
        };
        Self::Area(corners.into_iter().zip(0..).flat_map(arc).collect())
    }

    pub fn points(&self) -> Vec<DVec2> {
        match self {
            Self::Point(point) => vec![*point],
            Self::Path(points) | Self::Area(points) => points.clone(),
            Self::Cell(size) => Self::rectangle(*size).points(),
        }
    }

    pub fn moved(&self, by: DAffine2) -> Self {
        let points = self.points().into_iter().map(|point| by.transform_point2(point)).collect();
        match self {
            Self::Point(point) => Self::Point(by.transform_point2(*point)),
            Self::Path(_) => Self::Path(points),
            Self::Area(_) | Self::Cell(_) => Self::Area(points),
        }
    }
}

/// A property that refers to the object with this key.
pub fn link(key: impl AsRef<str>) -> Value {
    Value::Table(Table::record([(LINK, Value::text(key))]))
}

fn follow_links(value: &Value, names: &BTreeMap<Name, Name>) -> Value {
    let Some(table) = value.as_table() else { return value.clone() };
    match table.get(LINK).and_then(Value::as_text) {
        Some(key) => names.get(key).map_or(Value::Nil, Value::text),
        None => Value::Table(Table::new(
            table.entries().iter().map(|(key, value)| (key.clone(), follow_links(value, names))).collect(),
        )),
    }
}

impl Feature {
    /// Its name, else its class, else its layer.
    pub fn title(&self) -> Name {
        let Labels { names, classes, layers, .. } = &self.labels;
        names.iter().chain(classes).chain(layers).next().cloned().unwrap_or("object".into())
    }
}

impl Drawing {
    /// Calls each object by its title, with its number after that unless it is the only one.
    pub fn name_objects(&mut self) {
        let (mut uses, mut names) = (BTreeMap::<Name, usize>::new(), BTreeMap::new());
        self.features.iter().filter(|it| it.object.is_some()).for_each(|it| *uses.entry(it.title()).or_default() += 1);
        for feature in &mut self.features {
            let title = feature.title();
            let Some(object) = &mut feature.object else { continue };
            object.name = title.clone();
            if uses[&title] > 1 {
                let free = (object.number..)
                    .map(|number| Name::from(format!("{title}_{number}")))
                    .find(|name| !uses.contains_key(name));
                object.name = free.expect("numbers do not run out");
                uses.insert(object.name.clone(), 1);
            }
            names.insert(object.key.clone(), object.name.clone());
        }
        for properties in self.features.iter_mut().map(|feature| &mut feature.labels.properties) {
            *properties =
                follow_links(&Value::Table(properties.clone()), &names).as_table().cloned().unwrap_or_default();
        }
    }

    /// The top left corner and the size. An infinite map starts at its own origin unless something lies beyond that.
    pub fn extent(&self) -> (DVec2, DVec2) {
        let (mut low, mut high) = (DVec2::ZERO, self.size.unwrap_or(self.tile));
        for feature in self.features.iter().filter(|_| self.size.is_none()) {
            let bounds = |points: &mut dyn Iterator<Item = DVec2>| {
                points.fold((DVec2::MAX, DVec2::MIN), |(low, high), it| (low.min(it), high.max(it)))
            };
            let (own, copies) = (
                bounds(&mut feature.parts.iter().flat_map(|part| part.form.points())),
                bounds(&mut feature.copies.iter().copied()),
            );
            (low, high) = (low.min(own.0 + copies.0), high.max(own.1 + copies.1));
        }
        let low = (low / self.tile).floor() * self.tile;
        (low, self.size.unwrap_or((high / self.tile).ceil() * self.tile - low))
    }
}
