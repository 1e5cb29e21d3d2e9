//! The manual, compiled in for the window's Help.

use zaroff_editor::Page;

macro_rules! pages {
    ($($name:literal),*) => {
        vec![$(Page { file: concat!($name, ".md").into(), text: include_str!(concat!("../docs/", $name, ".md")) }),*]
    };
}

/// In the order in which the README lists them.
pub fn pages() -> Vec<Page> {
    pages![
        "tutorial",
        "glossary",
        "window",
        "drawing",
        "writing",
        "showing",
        "activities",
        "trees",
        "using",
        "cookbook",
        "planning",
        "learning",
        "roadmap",
        "movement",
        "ground",
        "reloading",
        "experiments",
        "tuning",
        "levels",
        "packs",
        "lua",
        "standard-library",
        "scenarios",
        "commands",
        "limits",
        "performance",
        "papers",
        "embedding",
        "games",
        "c",
        "bevy",
        "love",
        "csharp",
        "architecture"
    ]
}

#[cfg(test)]
mod tests {
    #[test]
    fn help_has_every_page_of_the_manual() {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
        let names = folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        for name in names.filter(|name| name.ends_with(".md")) {
            assert!(super::pages().iter().any(|page| page.file == name), "{name}");
        }
    }
}
