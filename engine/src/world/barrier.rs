//! What a wall or a door stops.

use serde::{Deserialize, Serialize};

use crate::base::suggest;

/// Something that a wall can block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Bodies,
    Sight,
    Shots,
    Sound,
}

impl Medium {
    pub const ALL: [Self; 4] = [Self::Bodies, Self::Sight, Self::Shots, Self::Sound];

    pub fn word(self) -> &'static str {
        match self {
            Self::Bodies => "bodies",
            Self::Sight => "sight",
            Self::Shots => "shots",
            Self::Sound => "sound",
        }
    }

    pub fn named(word: &str) -> Result<Self, String> {
        Self::ALL.into_iter().find(|medium| medium.word() == word).ok_or_else(|| {
            format!("`{word}` is not something that can be blocked; {}", suggest(word, Self::ALL.map(Self::word), ""))
        })
    }

    fn passes_over_low_walls(self) -> bool {
        matches!(self, Self::Sight | Self::Shots)
    }
}

/// A set of media.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Media(u8);

impl FromIterator<Medium> for Media {
    fn from_iter<T: IntoIterator<Item = Medium>>(media: T) -> Self {
        Self(media.into_iter().fold(0, |bits, medium| bits | 1 << medium as u8))
    }
}

impl Media {
    #[inline]
    pub fn has(self, medium: Medium) -> bool {
        self.0 >> medium as u8 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Medium> {
        Medium::ALL.into_iter().filter(move |&medium| self.has(medium))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Barrier {
    pub blocks: Media,
    /// In metres. It is infinite if nobody sees over.
    pub height: f32,
}

impl Default for Barrier {
    fn default() -> Self {
        Self { blocks: [Medium::Bodies, Medium::Sight, Medium::Shots].into_iter().collect(), height: f32::INFINITY }
    }
}

impl Barrier {
    /// Whether it blocks sight and can be walked into, as smoke or tall grass can.
    pub fn is_cloud(self) -> bool {
        self.blocks.has(Medium::Sight) && !self.blocks.has(Medium::Bodies)
    }

    /// Whether it stops something that meets it so many metres above the floor.
    #[inline]
    pub fn stops(self, medium: Medium, height: f32) -> bool {
        self.blocks.has(medium) && (height <= self.height || !medium.passes_over_low_walls())
    }
}
