//! Which runs a sweep is made of.

use zaroff_engine::{Diagnostic, Project};

const MOST_VARIANTS: usize = 10_000;
const MOST_RUNS: usize = 10_000_000;

pub struct Design {
    /// Each varied key, with its values as they were typed.
    pub keys: Vec<(String, Vec<String>)>,
    /// Every combination, the last key changing fastest.
    pub variants: Vec<Variant>,
    pub seeds: Vec<u64>,
}

pub struct Variant {
    /// By key.
    pub values: Vec<String>,
    pub label: String,
    pub project: Project,
}

/// One run, by its positions in a design.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Job {
    pub variant: usize,
    pub seed: usize,
}

#[derive(Clone, Copy)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    /// `0/N` is the same as `N/N`, so a job array may count from either 0 or 1.
    pub fn parse(text: &str) -> Result<Self, String> {
        match text.split_once('/').map(|(index, count)| (index.parse::<usize>(), count.parse::<usize>())) {
            Some((Ok(index), Ok(count @ 1..))) if index <= count => {
                Ok(Self { index: index.checked_sub(1).unwrap_or(count - 1), count })
            }
            _ => Err("write K/N, with K from 1 to N, as in 2/8".into()),
        }
    }
}

impl Design {
    pub fn new(project: &Project, varied: &[String], seeds: Vec<u64>) -> Result<Self, Diagnostic> {
        let mut keys: Vec<(String, Vec<String>)> = Vec::new();
        let mut variants = vec![Variant { values: Vec::new(), label: project.name(), project: project.clone() }];
        for text in varied {
            let refuse = |message: &str| Diagnostic::in_file(format!("--vary {text}"), 0, message);
            let parts = text.split_once('=').map(|(key, values)| (key.trim().to_owned(), split(values)));
            let Some((key, values)) = parts.filter(|(key, values)| !key.is_empty() && !values.contains(&String::new()))
            else {
                return Err(refuse("expected `dotted.key=a,b,c`, such as `groups.guards.speed=1,1.5,2`"));
            };
            if keys.iter().any(|(other, _)| *other == key) {
                return Err(refuse("this key is varied twice; list all its values in one --vary"));
            } else if values.iter().enumerate().any(|(index, value)| values[..index].contains(value)) {
                return Err(refuse("a value is listed twice; keep one"));
            } else if variants.len() * values.len() > MOST_VARIANTS.min(MOST_RUNS / seeds.len()) {
                return Err(refuse("that makes more than 10,000 combinations or 10,000,000 runs; vary less"));
            }
            variants =
                variants.iter().flat_map(|variant| values.iter().map(|value| variant.with(&key, value))).collect();
            keys.push((key, values));
        }
        Ok(Self { keys, variants, seeds })
    }

    /// In order.
    pub fn jobs(&self, shard: Option<Shard>) -> impl Iterator<Item = Job> {
        let Shard { index, count } = shard.unwrap_or(Shard { index: 0, count: 1 });
        let (runs, seeds) = (self.variants.len() * self.seeds.len(), self.seeds.len());
        (index..runs).step_by(count).map(move |run| Job { variant: run / seeds, seed: run % seeds })
    }

    /// What a variant is compared with: the same but for the first key, which has its first value.
    pub fn baseline(&self, variant: usize) -> Option<usize> {
        let stride = self.variants.len() / self.keys.first()?.1.len();
        (variant >= stride).then_some(variant % stride)
    }
}

impl Variant {
    fn with(&self, key: &str, value: &str) -> Self {
        let project = match key {
            "scenario" => self.project.sibling(value.trim_matches(['"', '\''])),
            _ => self.project.clone().set(format!("{key}={value}")),
        };
        let setting = if key == "scenario" {
            value.into()
        } else {
            format!("{}={value}", key.trim_start_matches("params.").trim_start_matches("groups."))
        };
        let label = if self.values.is_empty() { setting } else { format!("{}, {setting}", self.label) };
        Self { values: [&self.values[..], &[value.to_owned()]].concat(), label, project }
    }
}

/// At the commas that are outside brackets and quotes.
fn split(values: &str) -> Vec<String> {
    let (mut parts, mut depth, mut quote, mut escaped) = (vec![String::new()], 0, None, false);
    for c in values.chars() {
        match (c, quote) {
            _ if std::mem::take(&mut escaped) => {}
            ('\\', Some('"')) => escaped = true,
            (_, Some(open)) if c == open => quote = None,
            (_, Some(_)) => {}
            ('"' | '\'', None) => quote = Some(c),
            ('[' | '{', None) => depth += 1,
            (']' | '}', None) => depth -= 1,
            (',', None) if depth == 0 => {
                parts.push(String::new());
                continue;
            }
            _ => {}
        }
        parts.last_mut().expect("there is always one").push(c);
    }
    parts.iter().map(|part| part.trim().to_owned()).collect()
}
