//! The ends of links that a map draws. They are joined up once every floor has been read.

use glam::{DVec2, Vec2};

use super::form::Form;
use super::labels::{Labels, is_set};
use super::properties;
use super::scale::MapScale;
use super::selection::ChosenFeature;
use crate::base::{Location, Name, Value};
use crate::config::Fields;
use crate::world::Link;
use crate::world::limits::LONGEST_LINK_SECONDS;

/// An object that `links` has chosen.
#[derive(Clone, Debug)]
pub struct DrawnLink {
    /// With its settings, and its two ends as if they were on the ground.
    pub link: Link,
    /// What other objects refer to it by.
    pub key: Name,
    pub far_end: FarEnd,
    /// Its property `to_floor`.
    pub to_floor: Option<Name>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FarEnd {
    /// The last point of its line, or a point that its property `to` gives.
    Drawn,
    /// Its property `to` refers to the object with this key or name.
    Object(Name),
    /// It has only one point. It leads straight up or down, or it is the far end of another.
    Unsaid,
}

pub fn links(chosen: Vec<ChosenFeature>, scale: MapScale, world: &Fields) -> Vec<DrawnLink> {
    let mut links = Vec::new();
    for one in &chosen {
        let Some(object) = &one.feature.object else { continue };
        let labels = &one.feature.labels;
        let form = &one.parts[0].form;
        let path = if matches!(form, Form::Path(_)) { scale.points(form, DVec2::ZERO) } else { Vec::new() };
        let from = path.first().copied().or_else(|| scale.middles(one).next()).unwrap_or_default();
        let (to, far_end) = match (&object.leads_to, labels.setting("to"), path.last()) {
            (Some(key), ..) => (from, FarEnd::Object(key.clone())),
            (_, Some(Value::Text(name)), _) if !name.is_empty() => (from, FarEnd::Object(name.clone())),
            (_, Some(Value::Vector(pixels)), _) => (scale.point(pixels.as_dvec2()), FarEnd::Drawn),
            (.., Some(&last)) => (last, FarEnd::Drawn),
            _ => (from, FarEnd::Unsaid),
        };
        let link = with_settings(object.name.clone(), [from, to], labels, world);
        links.push(DrawnLink { link, key: object.key.clone(), far_end, to_floor: text(labels, "to_floor") });
    }
    links
}

fn text(labels: &Labels, key: &str) -> Option<Name> {
    labels.setting(key)?.as_text().map(|text| text.trim().into()).filter(|text: &Name| !text.is_empty())
}

fn with_settings(name: Name, ends: [Vec2; 2], labels: &Labels, world: &Fields) -> Link {
    for setting in ["to_floor", "seconds", "one_way", "groups", "capacity"] {
        properties::warn_of_misspelt(labels, &name, setting, world);
    }
    let is_duration = |seconds: f64| (0.0..=LONGEST_LINK_SECONDS).contains(&seconds);
    let seconds = properties::number(labels, &name, "seconds", "a number of seconds", is_duration, world);
    let is_count = |count: f64| count >= 0.0 && count.fract() == 0.0;
    let capacity = properties::number(labels, &name, "capacity", "a whole number", is_count, world);
    let [from, to] = ends.map(|position| Location { position, ..Location::default() });
    Link {
        seconds,
        run: text(labels, "run"),
        one_way: labels.setting("one_way").is_some_and(is_set),
        groups: labels.listed_words("groups"),
        capacity: capacity.map(|count| count as u32).filter(|&count| count > 0),
        ..Link::new(name, from, to)
    }
}
