//! A list of map selectors, as `solid`, `doors`, `places` and `at` have, and what it chooses from a drawing.

use super::catalogue::{catalogue, likely_meant};
use super::drawing::{Feature, FeaturePart, MapDrawing};
use super::selector::{MapSelector, MapSelectorKind, Spaces};
use crate::base::{Code, Diagnostic};
use crate::config::Fields;

pub struct MapSelection(Vec<MapSelector>);

/// A feature, and those of its parts that a selection chose. There is at least one.
pub struct ChosenFeature<'a> {
    pub feature: &'a Feature,
    pub parts: Vec<&'a FeaturePart>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum IfNothingMatches {
    Refuse,
    /// The level may simply have none of what is asked for.
    Warn,
    /// The selectors were written for another floor, which has them checked.
    Accept,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LayerSelectors {
    Suffice,
    /// Being in a layer is not enough: a selector of another kind must match.
    DoNotSuffice,
}

impl MapSelection {
    /// Reads the selectors under `key`. A selector that finds nothing is an error if it is like one that would find
    /// something. Otherwise it is a warning, unless none finds anything and `if_nothing` refuses that.
    pub fn read(fields: &Fields, key: &str, drawing: &MapDrawing, if_nothing: IfNothingMatches) -> Self {
        let did_you_mean = |text: &str| Some(format!("did you mean `{}`?", likely_meant(text, drawing)?));
        let all_on_offer = || format!("it has:\n{}", catalogue(drawing));
        let mut selectors = Vec::new();
        let mut unmatched = Vec::new();
        for text in fields.names(key) {
            let Some(mut selector) = MapSelector::parse(&text) else {
                let advice = did_you_mean(&text).unwrap_or_else(all_on_offer);
                let rule = "which begins with `layer:`, `name:`, `class:` or `property:`";
                fields.complain(key, format!("`{text}` is not a selector, {rule}; {advice}"));
                continue;
            };
            if !settle_spaces(&mut selector, drawing) && if_nothing != IfNothingMatches::Accept {
                unmatched.push(text);
            }
            selectors.push(selector);
        }
        let is_refused = if_nothing == IfNothingMatches::Refuse && unmatched.len() == selectors.len();
        for text in &unmatched {
            let problem = |advice: String| {
                let message = format!("nothing in this level matches `{text}`; {advice}");
                Diagnostic::at(Code::UnknownName, fields.span(key), message)
            };
            fields.findings.add(match did_you_mean(text) {
                Some(advice) => problem(advice),
                None if is_refused => problem(all_on_offer()),
                None => problem(format!("take it out of `{key}`, or draw one")).warning(),
            });
        }
        Self(selectors)
    }

    pub fn choose_parts<'a>(&self, feature: &'a Feature, layers: LayerSelectors) -> Option<ChosenFeature<'a>> {
        let parts: Vec<_> = feature.parts.iter().filter(|part| self.chooses_part(feature, part, layers)).collect();
        (!parts.is_empty()).then_some(ChosenFeature { feature, parts })
    }

    pub fn chooses_any_of(&self, feature: &Feature) -> bool {
        feature.parts.iter().any(|part| self.chooses_part(feature, part, LayerSelectors::Suffice))
    }

    pub fn choose_from<'a>(&self, drawing: &'a MapDrawing) -> Vec<ChosenFeature<'a>> {
        drawing.features.iter().filter_map(|feature| self.choose_parts(feature, LayerSelectors::Suffice)).collect()
    }

    fn chooses_part(&self, feature: &Feature, part: &FeaturePart, layers: LayerSelectors) -> bool {
        let layer_suffices = layers == LayerSelectors::Suffice && !feature.is_decoration;
        let mut is_chosen = false;
        for selector in &self.0 {
            if selector.matches(&feature.labels) || selector.matches(&part.labels) {
                if selector.is_negated {
                    return false;
                }
                is_chosen |= layer_suffices || selector.kind != MapSelectorKind::Layer;
            }
        }
        is_chosen
    }

    /// Whether a tileset that could not be read might have changed what is chosen, or its shape.
    pub fn depends_on_unread_tilesets(&self, drawing: &MapDrawing) -> bool {
        let asks_tilesets = |it: &MapSelector| matches!(it.kind, MapSelectorKind::Class | MapSelectorKind::Property);
        self.0.iter().any(asks_tilesets)
            || drawing.features.iter().any(|feature| feature.has_unread_tileset && self.chooses_any_of(feature))
    }
}

/// Makes the selector as strict about spaces as it can be and still find something. Returns whether it does.
fn settle_spaces(selector: &mut MapSelector, drawing: &MapDrawing) -> bool {
    for spaces in Spaces::STRICTEST_FIRST {
        selector.spaces = spaces;
        if finds_anything(selector, drawing) {
            return true;
        }
    }
    false
}

/// A layer counts as found even if it is empty.
fn finds_anything(selector: &MapSelector, drawing: &MapDrawing) -> bool {
    let names_a_layer = selector.kind == MapSelectorKind::Layer && selector.names_one_of(&drawing.layer_names);
    names_a_layer || drawing.features.iter().flat_map(Feature::all_labels).any(|labels| selector.matches(labels))
}
