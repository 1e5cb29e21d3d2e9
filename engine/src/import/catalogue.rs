//! The map selectors that a level offers, for messages that help a designer to write one.

use std::collections::{BTreeMap, BTreeSet};

use super::drawing::MapDrawing;
use super::labels::Labels;
use super::selector::{MapSelectorKind, matchable_values, spelling};
use crate::base::nearest;

/// A message lists this many selectors of each kind.
const MOST_LISTED: usize = 40;
/// Bytes. A property with a longer value is listed without it.
const LONGEST_LISTED_VALUE: usize = 24;

#[derive(Default)]
struct MatchCounts {
    objects: usize,
    tiles: usize,
}

impl MatchCounts {
    fn describe(&self) -> String {
        let mut phrases = Vec::new();
        for (count, noun) in [(self.objects, "object"), (self.tiles, "tile")] {
            match count {
                0 => {}
                1 => phrases.push(format!("1 {noun}")),
                _ => phrases.push(format!("{count} {noun}s")),
            }
        }
        phrases.join(" and ")
    }
}

/// Every selector that finds something, with how much it finds.
fn offered_selectors(drawing: &MapDrawing) -> BTreeMap<String, MatchCounts> {
    let mut offered = BTreeMap::<String, MatchCounts>::new();
    for feature in &drawing.features {
        let mut selectors: BTreeSet<String> = feature.all_labels().flat_map(selectors_matching).collect();
        selectors.retain(|selector| !(feature.is_decoration && selector.starts_with("layer:")));
        for selector in selectors {
            let counts = offered.entry(selector).or_default();
            let count = if feature.object.is_some() { &mut counts.objects } else { &mut counts.tiles };
            *count += feature.copies.len();
        }
    }
    offered
}

fn selectors_matching(labels: &Labels) -> Vec<String> {
    let mut selectors = Vec::new();
    // A layer's path through its groups is left out, since its name is listed. A name may itself have a slash.
    let layers = labels.layers.iter().filter(|&layer| !layer.contains('/') || *layer == labels.layers[0]);
    selectors.extend(layers.map(|layer| format!("layer:{layer}")));
    selectors.extend(labels.names.iter().map(|name| format!("name:{name}")));
    selectors.extend(labels.classes.iter().map(|class| format!("class:{class}")));
    for (key, _) in labels.properties.fields().filter(|(key, _)| labels.has_set(key)) {
        for value in matchable_values(labels, key) {
            selectors.push(match spelling(&value) {
                Some(text) if text != "true" && text.len() <= LONGEST_LISTED_VALUE => format!("property:{key}={text}"),
                _ => format!("property:{key}"),
            });
        }
    }
    selectors
}

/// The selector that was probably meant, if `text` is misspelt or of the wrong kind.
pub fn likely_meant(text: &str, drawing: &MapDrawing) -> Option<String> {
    let text = text.trim_start_matches('!');
    let offered = offered_selectors(drawing);
    let words = || offered.keys().map(|selector| word_of(selector).to_owned());
    let exact_word = words().find(|word| word == word_of(text));
    let word = exact_word.or_else(|| nearest(word_of(text), words().filter(|word| !word.contains('='))))?;
    let with_that_word = offered.keys().filter(|selector| word_of(selector) == word);
    let is_of_another_kind = |selector: &&String| selector.split(':').next() != text.split(':').next();
    with_that_word.min_by_key(is_of_another_kind).cloned()
}

/// What follows the colon.
fn word_of(selector: &str) -> &str {
    selector.split_once(':').map_or(selector, |(_, word)| word)
}

/// The level's selectors, as lines that can be pasted into a TOML list.
pub fn catalogue(drawing: &MapDrawing) -> String {
    let offered = offered_selectors(drawing);
    let mut lines = Vec::new();
    for prefix in MapSelectorKind::ALL.map(MapSelectorKind::prefix) {
        let of_kind: Vec<_> = offered.iter().filter(|(selector, _)| selector.starts_with(prefix)).collect();
        for &(selector, counts) in of_kind.iter().take(MOST_LISTED) {
            let item = format!("{},", toml_edit::Value::from(selector));
            lines.push(format!("    {item:32} # {}", counts.describe()));
        }
        if of_kind.len() > MOST_LISTED {
            lines.push(format!("    # and {} more by {prefix}", of_kind.len() - MOST_LISTED));
        }
    }
    if lines.is_empty() { "    # nothing at all".into() } else { lines.join("\n") }
}
