//! What `agent:pose` can ask for. It is only for show.

use serde::{Deserialize, Serialize};

use crate::base::suggest;

/// How an agent holds its body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Posture {
    /// On a seat.
    Sit,
    /// On its back.
    Lie,
    /// With a hand out.
    Reach,
    /// With both arms out ahead.
    Aim,
    /// With a hand waving.
    Wave,
    /// With both hands over its eyes.
    CoverEyes,
}

impl Posture {
    /// Every one, in order.
    pub const ALL: [Self; 6] = [Self::Sit, Self::Lie, Self::Reach, Self::Aim, Self::Wave, Self::CoverEyes];

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Sit => "sit",
            Self::Lie => "lie",
            Self::Reach => "reach",
            Self::Aim => "aim",
            Self::Wave => "wave",
            Self::CoverEyes => "cover_eyes",
        }
    }

    pub(crate) fn named(word: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|posture| posture.word() == word);
        found.ok_or_else(|| format!("there is no pose `{word}`; {}", suggest(word, Self::ALL.map(Self::word), "")))
    }
}
