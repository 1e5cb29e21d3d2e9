//! Colours as a designer writes them.

use serde::{Deserialize, Serialize};

use super::{Name, suggest};

/// Red, green, blue and opacity, not premultiplied.
pub type Rgba = [u8; 4];

/// A CSS colour. Scripts compare the name; only drawing uses the channels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Color {
    pub name: Name,
    pub rgba: Rgba,
}

impl Color {
    pub fn parse(name: &str) -> Result<Self, String> {
        Self::of(name).ok_or_else(|| {
            let known = csscolorparser::NAMED_COLORS.keys().map(|key| key.as_str());
            let advice = suggest(name, known, "use a CSS name such as \"tomato\", or \"#rrggbb\"");
            format!("`{name}` is not a colour; {advice}")
        })
    }

    /// Without the cost of advice.
    pub fn of(name: &str) -> Option<Self> {
        csscolorparser::parse(name).ok().map(|color| Self { name: name.into(), rgba: color.to_rgba8() })
    }

    /// One of our own defaults.
    pub fn named(name: &str) -> Self {
        Self::parse(name).expect("a built-in colour is valid")
    }
}
