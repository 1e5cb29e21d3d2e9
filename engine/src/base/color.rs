//! Colours as a designer writes them.

use serde::{Deserialize, Serialize};

use super::{Name, suggest};

/// A CSS colour. Scripts compare the name; only drawing uses the channels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Color {
    pub name: Name,
    pub rgba: [u8; 4],
}

impl Color {
    pub fn parse(name: &str) -> Result<Self, String> {
        match csscolorparser::parse(name) {
            Ok(color) => Ok(Self { name: name.into(), rgba: color.to_rgba8() }),
            Err(_) => {
                let known = csscolorparser::NAMED_COLORS.keys().map(|key| key.as_str());
                let advice = suggest(name, known, "use a CSS name such as \"tomato\", or \"#rrggbb\"");
                Err(format!("`{name}` is not a colour; {advice}"))
            }
        }
    }

    /// One of our own defaults.
    pub fn named(name: &str) -> Self {
        Self::parse(name).expect("a built-in colour is valid")
    }
}
