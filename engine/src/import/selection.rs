//! The selectors of `solid`, `doors`, `places` and `at`.

use std::collections::BTreeMap;

use super::drawing::{Drawing, Feature, Labels, Part};
use crate::base::{Diagnostic, Name, Value, nearest};
use crate::config::Fields;

const KINDS: [&str; 4] = ["layer", "name", "class", "property"];
/// Selectors listed of each kind.
const LISTED: usize = 40;

#[derive(Default)]
pub struct Selection(Vec<Selector>);

struct Selector {
    /// Whether it takes away from what the others choose.
    negated: bool,
    kind: &'static str,
    word: Name,
    /// What a property must be. With none, anything but false, 0 or empty.
    value: Option<Name>,
}

fn spelled(value: &Value) -> Option<String> {
    match value {
        Value::Bool(flag) => Some(flag.to_string()),
        Value::Number(number) => Some(number.to_string()),
        Value::Text(text) => Some(text.to_string()),
        _ => None,
    }
}

pub fn is_set(value: &Value) -> bool {
    spelled(value).is_none_or(|text| !["", "false", "0"].contains(&text.as_str()))
}

impl Selector {
    fn parse(text: &str) -> Option<Self> {
        let (kind, word) = text.trim_start_matches('!').split_once(':')?;
        let (kind, word) = (KINDS.into_iter().find(|known| *known == kind.trim())?, word.trim());
        let (word, value) = word
            .split_once('=')
            .filter(|_| kind == "property")
            .map_or((word, None), |(key, value)| (key.trim(), Some(value.trim().into())));
        Some(Self { negated: text.starts_with('!'), kind, word: word.into(), value })
    }

    fn matches(&self, labels: &Labels) -> bool {
        match self.kind {
            "layer" => labels.layers.contains(&self.word),
            "name" => labels.names.contains(&self.word),
            "class" => labels.classes.contains(&self.word),
            _ => labels.properties.get(&self.word).is_some_and(|found| match (&self.value, found) {
                (Some(wanted), Value::Number(number)) => wanted.parse() == Ok(*number),
                (Some(wanted), _) => spelled(found).is_some_and(|found| found == *wanted),
                (None, _) => is_set(found),
            }),
        }
    }
}

impl Selection {
    /// Reads the selectors under `key`. One that finds nothing is a mistake if it is like one that would, or if
    /// something is `needed` and none does; otherwise the level may just have none of those.
    pub fn read(fields: &Fields, key: &str, drawing: &Drawing, needed: bool) -> Self {
        let (mut selectors, mut idle) = (Vec::new(), Vec::new());
        for text in fields.names(key) {
            let Some(selector) = Selector::parse(&text) else {
                let advice = meant(&text, drawing).unwrap_or(format!("it has:\n{}", catalogue(drawing)));
                fields.complain(key, format!("`{text}` is not a selector, which begins with `layer:`, `name:`, `class:` or `property:`; {advice}"));
                continue;
            };
            let labels =
                drawing.features.iter().flat_map(|it| it.parts.iter().map(|part| &part.labels).chain([&it.labels]));
            let is_layer = selector.kind == "layer" && drawing.layers.contains(&selector.word);
            idle.extend(
                (!is_layer && !labels.into_iter().any(|labels| selector.matches(labels))).then(|| text.clone()),
            );
            selectors.push(selector);
        }
        for text in &idle {
            let problem = |advice: String| {
                Diagnostic::at(fields.span(key), format!("nothing in this level matches `{text}`; {advice}"))
            };
            fields.findings.add(match meant(text, drawing) {
                Some(advice) => problem(advice),
                None if needed && idle.len() == selectors.len() => problem(format!("it has:\n{}", catalogue(drawing))),
                None => problem(format!("take it out of `{key}`, or draw one")).warning(),
            });
        }
        Self(selectors)
    }

    /// The parts of a feature that it chooses. With `by_layer` false, being in a layer is not enough.
    pub fn parts<'a>(&self, feature: &'a Feature, by_layer: bool) -> Vec<&'a Part> {
        let chosen = |part: &&Part| {
            let hits = self.0.iter().filter(|it| it.matches(&feature.labels) || it.matches(&part.labels));
            hits.clone().any(|it| by_layer || it.kind != "layer") && hits.clone().all(|it| !it.negated)
        };
        feature.parts.iter().filter(chosen).collect()
    }

    /// Whether what it chooses depends on what tilesets say.
    pub fn asks_tilesets(&self) -> bool {
        self.0.iter().any(|selector| ["class", "property"].contains(&selector.kind))
    }
}

/// Every selector that finds something, with how many objects and tiles.
fn census(drawing: &Drawing) -> BTreeMap<String, [usize; 2]> {
    let mut found: BTreeMap<String, [usize; 2]> = BTreeMap::new();
    for feature in &drawing.features {
        let mut selectors = std::collections::BTreeSet::new();
        for Labels { layers, names, classes, properties } in
            feature.parts.iter().map(|part| &part.labels).chain([&feature.labels])
        {
            for (kind, words) in KINDS.into_iter().zip([layers, names, classes]) {
                selectors.extend(
                    words
                        .iter()
                        .filter(|word| kind != "layer" || !word.contains('/') || layers[0] == **word)
                        .map(|word| format!("{kind}:{word}")),
                );
            }
            selectors.extend(properties.fields().filter(|(_, value)| is_set(value)).map(|(key, value)| match spelled(
                value,
            ) {
                Some(text) if text != "true" && text.len() <= 24 => format!("property:{key}={text}"),
                _ => format!("property:{key}"),
            }));
        }
        selectors.into_iter().for_each(|selector| {
            found.entry(selector).or_default()[usize::from(feature.object.is_none())] += feature.copies.len()
        });
    }
    found
}

/// Advice, if a selector is misspelt or of the wrong kind.
fn meant(text: &str, drawing: &Drawing) -> Option<String> {
    let word = |selector: &str| selector.split_once(':').map_or(selector, |(_, word)| word).to_owned();
    let (known, text) = (census(drawing).into_keys().collect::<Vec<_>>(), text.trim_start_matches('!'));
    let words = || known.iter().map(|it| word(it));
    let near = words()
        .find(|other| *other == word(text))
        .or_else(|| nearest(&word(text), words().filter(|it| !it.contains('='))))?;
    let alike = known.iter().filter(|it| word(it) == near);
    alike
        .min_by_key(|it| it.split(':').next() != text.split(':').next())
        .map(|meant| format!("did you mean `{meant}`?"))
}

/// Lines that can be pasted into a list.
pub fn catalogue(drawing: &Drawing) -> String {
    let (found, mut lines) = (census(drawing), Vec::new());
    for kind in KINDS {
        let all: Vec<_> = found.iter().filter(|(selector, _)| selector.starts_with(kind)).collect();
        for (selector, counts) in all.iter().take(LISTED) {
            let counts = counts.iter().zip(["object", "tile"]).filter(|(count, _)| **count > 0);
            let counts: Vec<String> =
                counts.map(|(count, noun)| format!("{count} {noun}{}", if *count == 1 { "" } else { "s" })).collect();
            lines.push(format!(
                "    {:32} # {}",
                format!("{},", toml_edit::Value::from(*selector)),
                counts.join(" and ")
            ));
        }
        lines.extend((all.len() > LISTED).then(|| format!("    # and {} more by {kind}", all.len() - LISTED)));
    }
    if lines.is_empty() { "    # nothing at all".into() } else { lines.join("\n") }
}
