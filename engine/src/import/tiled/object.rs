//! The shape, position and labels of a Tiled object.

use glam::{DAffine2, DVec2};

use super::properties::labels;
use super::schema::{TiledObject, TiledPoint, TiledProperties};
use crate::import::drawing::Labels;
use crate::import::form::Form;

impl TiledObject {
    /// The object, with each field that it lacks taken from its template.
    pub fn with_template(self, template: &Self) -> Self {
        Self {
            id: self.id,
            template: self.template,
            name: self.name.or_else(|| template.name.clone()),
            class: self.class.or_else(|| template.class.clone()),
            r#type: self.r#type.or_else(|| template.r#type.clone()),
            properties: self.properties.or_else(|| template.properties.clone()),
            x: self.x.or(template.x),
            y: self.y.or(template.y),
            width: self.width.or(template.width),
            height: self.height.or(template.height),
            rotation: self.rotation.or(template.rotation),
            gid: self.gid.or(template.gid),
            point: self.point.or(template.point),
            ellipse: self.ellipse.or(template.ellipse),
            capsule: self.capsule.or(template.capsule),
            polygon: self.polygon.or_else(|| template.polygon.clone()),
            polyline: self.polyline.or_else(|| template.polyline.clone()),
            text: self.text.or_else(|| template.text.clone()),
        }
    }

    pub fn labels(&self) -> Labels {
        let name = self.name.as_deref().unwrap_or_default();
        let classes = [&self.class, &self.r#type].map(|class| class.as_deref().unwrap_or_default());
        labels(name, &classes, self.properties.as_ref().unwrap_or(&TiledProperties::Empty))
    }

    pub fn size(&self) -> DVec2 {
        DVec2::new(self.width.unwrap_or_default(), self.height.unwrap_or_default())
    }

    /// The transform from the object's own frame to its layer's.
    pub fn placement(&self) -> DAffine2 {
        let position = DVec2::new(self.x.unwrap_or_default(), self.y.unwrap_or_default());
        DAffine2::from_angle_translation(self.rotation.unwrap_or_default().to_radians(), position)
    }

    /// The outline of an object that is not a tile, in its own frame. Text has none.
    pub fn form(&self) -> Option<Form> {
        if self.text.as_ref().is_some_and(|text| text.get().is_some()) {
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
