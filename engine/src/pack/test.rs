//! `[test]`: what must hold at the end of a scenario, and on how many seeds.

use crate::base::{Name, Span};
use crate::config::document::{Data, Node};
use crate::config::fields::Fields;

/// Seeds in one list, which bounds what is allocated for it.
const MOST_SEEDS: usize = 1_000_000;

#[derive(Clone, Debug)]
pub struct TestSpec {
    pub seeds: Vec<u64>,
    pub at_least: usize,
    /// Lua expressions over the metrics.
    pub expect: Vec<(Name, Span)>,
}

/// Reads a list of seeds such as `7`, `1..20` or `1..5,9`. A range includes both its ends.
pub fn parse_seeds(text: &str) -> Result<Vec<u64>, String> {
    let mut seeds = Vec::new();
    for part in text.split(',') {
        let (first, last) = part.split_once("..").map_or((part, part), |(a, b)| (a, b.trim_start_matches('=')));
        let (Ok(first), Ok(last)) = (first.trim().parse::<u64>(), last.trim().parse::<u64>()) else {
            return Err(format!("`{text}` is not a list of seeds; write 7, or 1..20, or 1..5,9"));
        };
        if last < first {
            return Err(format!("the seeds `{part}` run backward; write {last}..{first}"));
        } else if last - first >= (MOST_SEEDS - seeds.len()) as u64 {
            return Err("that is more than 1,000,000 seeds; take fewer".into());
        }
        seeds.extend(first..=last);
    }
    let mut seen = std::collections::BTreeSet::new();
    seeds.retain(|&seed| seen.insert(seed));
    Ok(seeds)
}

impl TestSpec {
    pub fn parse(scenario: &Fields) -> Self {
        let Some(fields) = scenario.table("test") else { return Self::default() };
        fields.allow(&["seeds", "at_least", "expect"]);
        let written = |node: &Node| match &node.data {
            Data::Text(text) => Some(text.to_string()),
            Data::Number(_) => Some(node.show()),
            Data::List(items) => Some(items.iter().map(Node::show).collect::<Vec<_>>().join(",")),
            _ => None,
        };
        let seeds = fields.read("seeds", || "a range in quotes, such as \"1..20\"".into(), written);
        let seeds = seeds.and_then(|text| parse_seeds(&text).map_err(|message| fields.complain("seeds", message)).ok());
        let seeds = seeds.unwrap_or(vec![1]);
        let at_least = fields.whole("at_least", 1, u32::MAX).map_or(seeds.len(), |count| count as usize);
        if at_least > seeds.len() {
            let message =
                format!("`at_least` is {at_least}, but there are only {} seeds; lower it or add seeds", seeds.len());
            fields.complain("at_least", message);
        }
        let items = fields.node.get("expect").map_or(&[][..], Node::items);
        let spots = items.iter().map(|item| &item.span).chain([fields.span("expect")]).cloned();
        Self { seeds, at_least, expect: fields.names("expect").into_iter().zip(spots).collect() }
    }
}

impl Default for TestSpec {
    fn default() -> Self {
        Self { seeds: vec![1], at_least: 1, expect: Vec::new() }
    }
}
