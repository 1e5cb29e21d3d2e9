//! `[test]`: what must hold at the end of a scenario, and on how many seeds.

use super::overall::OverallExpectation;
use super::seeds::parse_seeds;
use crate::base::{Name, Span};
use crate::config::{Data, Fields, Node};

const DEFAULT_SEED: u64 = 1;

#[derive(Clone, Debug)]
pub struct TestSpec {
    pub seeds: Vec<u64>,
    /// How many of the seeds must pass.
    pub at_least: usize,
    pub expect: Vec<Expectation>,
    pub overall: Vec<OverallExpectation>,
}

/// One item of `expect`.
#[derive(Clone, Debug)]
pub struct Expectation {
    /// In Lua, over the metrics.
    pub expression: Name,
    pub span: Span,
}

impl TestSpec {
    pub fn read(scenario: &Fields) -> Self {
        let Some(fields) = scenario.table("test") else {
            return Self { seeds: vec![DEFAULT_SEED], at_least: 1, expect: Vec::new(), overall: Vec::new() };
        };
        fields.allow(&["seeds", "at_least", "expect", "overall"]);
        let seeds = read_seeds(&fields).unwrap_or(vec![DEFAULT_SEED]);
        let at_least = fields.whole("at_least", 1, u32::MAX).map_or(seeds.len(), |count| count as usize);
        if at_least > seeds.len() {
            let message =
                format!("`at_least` is {at_least}, but there are only {} seeds; lower it or add seeds", seeds.len());
            fields.complain("at_least", message);
        }
        let overall = read_expectations(&fields, "overall").into_iter();
        let overall = overall.map(|item| OverallExpectation::parse(item.expression, item.span)).collect();
        Self { seeds, at_least, expect: read_expectations(&fields, "expect"), overall }
    }
}

fn read_expectations(test: &Fields, key: &str) -> Vec<Expectation> {
    let items = test.node.get(key).map(Node::items_or_self).unwrap_or_default();
    let expressions = test.names(key).into_iter();
    expressions.zip(items).map(|(expression, item)| Expectation { expression, span: item.span.clone() }).collect()
}

/// `seeds` may be a range in quotes, one number, or a list of numbers.
fn read_seeds(test: &Fields) -> Option<Vec<u64>> {
    let as_text = |node: &Node| match &node.data {
        Data::Text(text) => Some(text.to_string()),
        Data::Number(_) => Some(node.show()),
        Data::List(items) => Some(items.iter().map(Node::show).collect::<Vec<_>>().join(",")),
        Data::Bool(_) | Data::Table(_) => None,
    };
    let text = test.read("seeds", || "a range in quotes, such as \"1..20\"".into(), as_text)?;
    parse_seeds(&text).map_err(|message| test.complain("seeds", message)).ok()
}
