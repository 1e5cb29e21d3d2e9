//! What agents, items and the ground look like. It is only for show.

use std::sync::Arc;

use crate::base::{FloorId, Image, Sprite};

/// What an agent or an item is drawn as.
#[derive(Clone, Debug, PartialEq)]
pub enum Look {
    /// A jointed human figure.
    Person,
    /// A dog.
    Dog,
    /// A sheep.
    Sheep,
    /// A bird in flight.
    Bird,
    /// A fish.
    Fish,
    /// A small car.
    Vehicle,
    /// A plain counter.
    Disc,
    /// A picture from above, which faces to its right.
    Image(Arc<Image>),
}

impl Look {
    pub(crate) const WORDS: [&str; 7] = ["person", "dog", "sheep", "bird", "fish", "vehicle", "disc"];

    pub(crate) fn named(word: &str) -> Option<Self> {
        let looks = [Self::Person, Self::Dog, Self::Sheep, Self::Bird, Self::Fish, Self::Vehicle, Self::Disc];
        Self::WORDS.into_iter().zip(looks).find(|(known, _)| *known == word).map(|(_, look)| look)
    }
}

/// Some tiles of a map's own art that come from one image.
#[derive(Clone, Debug)]
pub struct Art {
    pub floor: FloorId,
    pub image: Arc<Image>,
    pub sprites: Arc<[Sprite]>,
    /// From 0 to 1.
    pub opacity: f32,
}
