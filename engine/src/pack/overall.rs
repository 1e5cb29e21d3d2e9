//! A test's `overall`: Lua over the mean, median, least and greatest of what each seed comes to.

use crate::base::{Name, Span};

/// One item of `overall`, such as `mean(win) > 0.45`.
#[derive(Clone, Debug)]
pub struct OverallExpectation {
    /// As it was written.
    pub text: Name,
    pub span: Span,
    /// The same, with each term's `variable` in its place.
    pub expression: String,
    pub terms: Vec<Term>,
}

/// One `mean(...)` or the like.
#[derive(Clone, Debug)]
pub struct Term {
    /// As it was written.
    pub text: String,
    pub variable: String,
    pub statistic: Statistic,
    /// In Lua, over the metrics of one run.
    pub expression: String,
}

#[derive(Clone, Copy, Debug)]
pub enum Statistic {
    Mean,
    Median,
    Min,
    Max,
}

impl Statistic {
    fn named(name: &str) -> Option<Self> {
        match name {
            "mean" => Some(Self::Mean),
            "median" => Some(Self::Median),
            "min" => Some(Self::Min),
            "max" => Some(Self::Max),
            _ => None,
        }
    }

    /// There must be at least one value.
    pub fn of(self, mut values: Vec<f64>) -> f64 {
        values.sort_by(f64::total_cmp);
        let count = values.len();
        match self {
            Self::Mean => values.iter().sum::<f64>() / count as f64,
            Self::Median => values[(count - 1) / 2].midpoint(values[count / 2]),
            Self::Min => values[0],
            Self::Max => values[count - 1],
        }
    }
}

impl OverallExpectation {
    pub fn parse(text: Name, span: Span) -> Self {
        // What stands before the name shows that it is not `math.min` or the end of a longer one.
        let call = regex_lite::Regex::new(r"(?:^|[^\w.:])(mean|median|min|max)\s*\(").expect("it is a valid pattern");
        let mut expression = String::new();
        let mut terms = Vec::new();
        let mut rest = text.as_str();
        while let Some(found) = call.captures(rest)
            && let (Some(whole), Some(name)) = (found.get(0), found.get(1))
            && let Some(statistic) = Statistic::named(name.as_str())
            && let Some(length) = length_within_brackets(&rest[whole.end()..])
        {
            let closing = whole.end() + length;
            let variable = format!("term_{}", terms.len() + 1);
            expression += &format!("{}{variable}", &rest[..name.start()]);
            let inner = rest[whole.end()..closing].to_owned();
            terms.push(Term { text: rest[name.start()..=closing].to_owned(), variable, statistic, expression: inner });
            rest = &rest[closing + 1..];
        }
        expression += rest;
        Self { text, span, expression, terms }
    }
}

/// The bytes before the bracket that closes one which has just been opened.
fn length_within_brackets(text: &str) -> Option<usize> {
    let mut depth = 1;
    text.bytes().position(|byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    })
}
