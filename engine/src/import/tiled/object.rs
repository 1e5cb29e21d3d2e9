//! The shape, position and labels of a Tiled object.

use glam::{DAffine2, DVec2};

use super::properties::PropertyReader;
use super::schema::{TiledObject, TiledPoint, TiledProperties};
use crate::base::Name;
use crate::import::form::Form;
use crate::import::labels::Labels;

impl TiledObject {
    /// The object, with what it does not set taken from its template. As in Tiled, an empty name or class and a size of
    /// zero are not set, and the shape comes whole from one or the other. Properties are inherited one by one, later.
    pub fn with_template(self, template: &Self) -> Self {
        let shape = if self.has_shape() { &self } else { template };
        let class = self.class_name().or(template.class_name()).cloned();
        let is_given = |number: &f64| *number != 0.0;
        Self {
            visible: self.visible.or(template.visible),
            id: self.id,
            name: self.name.clone().filter(|name| !name.is_empty()).or_else(|| template.name.clone()),
            class,
            r#type: None,
            x: self.x.or(template.x),
            y: self.y.or(template.y),
            width: self.width.filter(is_given).or(template.width),
            height: self.height.filter(is_given).or(template.height),
            rotation: self.rotation.or(template.rotation),
            gid: self.gid.filter(is_given).or(template.gid),
            point: shape.point,
            ellipse: shape.ellipse,
            capsule: shape.capsule,
            polygon: shape.polygon.clone(),
            polyline: shape.polyline.clone(),
            text: shape.text.clone(),
            template: self.template,
            properties: self.properties,
        }
    }

    /// Whether it says that it is anything but a rectangle.
    fn has_shape(&self) -> bool {
        let has_points = [&self.polygon, &self.polyline].into_iter().flatten().any(|points| !points.is_empty());
        has_points || self.is_text() || [self.point, self.ellipse, self.capsule].contains(&Some(true))
    }

    fn is_text(&self) -> bool {
        self.text.as_ref().is_some_and(|text| text.get().is_some())
    }

    fn class_name(&self) -> Option<&Name> {
        [&self.class, &self.r#type].into_iter().flatten().find(|class| !class.is_empty())
    }

    pub fn labels(&self, reader: &mut PropertyReader) -> Labels {
        let name = self.name.as_deref().unwrap_or_default();
        let class = self.class_name().map_or("", Name::as_str);
        reader.labels(name, &[class], self.properties.as_ref().unwrap_or(&TiledProperties::Empty))
    }

    /// What an instance inherits of this template, beyond what `with_template` gives it.
    pub fn inherited_labels(&self, reader: &mut PropertyReader) -> Labels {
        Labels { names: Vec::new(), classes: Vec::new(), ..self.labels(reader) }
    }

    pub fn size(&self) -> DVec2 {
        DVec2::new(self.width.unwrap_or_default(), self.height.unwrap_or_default())
    }

    /// The transform from the object's own frame on the screen to its layer's. An object turns on the screen.
    pub fn placement(&self, objects_to_screen: DAffine2) -> DAffine2 {
        let position = DVec2::new(self.x.unwrap_or_default(), self.y.unwrap_or_default());
        let angle = self.rotation.unwrap_or_default().to_radians();
        DAffine2::from_angle_translation(angle, objects_to_screen.transform_point2(position))
    }

    /// The outline of an object that is not a tile, in its own frame. Text has none.
    pub fn form(&self) -> Option<Form> {
        if self.is_text() {
            return None;
        }
        let size = self.size();
        let form = if let Some(corners) = points(self.polygon.as_deref()) {
            Form::Area(corners)
        } else if let Some(bends) = points(self.polyline.as_deref()) {
            Form::Path(bends)
        } else if self.point == Some(true) || size == DVec2::ZERO {
            Form::Point(DVec2::ZERO)
        } else if size.x == 0.0 || size.y == 0.0 {
            Form::Path(vec![DVec2::ZERO, size])
        } else if self.ellipse == Some(true) {
            Form::rounded(size, size / 2.0)
        } else if self.capsule == Some(true) {
            Form::rounded(size, DVec2::splat(size.min_element() / 2.0))
        } else {
            Form::rectangle(size)
        };
        Some(form)
    }
}

/// `None` if the list is absent or empty.
fn points(list: Option<&[TiledPoint]>) -> Option<Vec<DVec2>> {
    let list = list.filter(|list| !list.is_empty())?;
    Some(list.iter().map(|&point| point.into()).collect())
}
