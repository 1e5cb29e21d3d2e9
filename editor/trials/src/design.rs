//! Which runs a sweep is made of.

use zaroff_engine::{Code, Diagnostic, Project};

use crate::range::Range;

const MOST_VARIANTS: usize = 10_000;
const MOST_RUNS: usize = 10_000_000;
/// The key of `--vary` that picks among a pack's scenarios, rather than setting a value in one.
pub const SCENARIO_KEY: &str = "scenario";

/// Every run of a sweep.
pub struct Design {
    /// What is varied.
    pub keys: Vec<VariedKey>,
    /// Every combination of the keys' values, the last key changing fastest.
    pub variants: Vec<Variant>,
    /// Each variant is run on all of these.
    pub seeds: Vec<u64>,
}

/// One `--vary`.
pub struct VariedKey {
    /// With dots.
    pub name: String,
    /// As they were typed.
    pub values: Vec<String>,
}

/// One combination of values.
pub struct Variant {
    /// One for each varied key.
    pub values: Vec<String>,
    /// What to call it in a table.
    pub label: String,
    /// The scenario, with those values.
    pub project: Project,
    /// Each `dotted.key=value` that `--vary` has set in the project.
    pub assignments: Vec<String>,
}

/// One run, by its positions in a design.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Job {
    /// Among the variants.
    pub variant: usize,
    /// Among the seeds.
    pub seed: usize,
}

/// One of several equal shares of a sweep's runs.
#[derive(Clone, Copy)]
pub struct Shard {
    /// Counted from 0.
    index: usize,
    count: usize,
}

impl Shard {
    /// `0/N` is the same as `N/N`, so a job array may count from either 0 or 1.
    pub fn parse(text: &str) -> Result<Self, String> {
        let advice = "write K/N, with K from 1 to N, as in 2/8";
        let (number, count) = text.split_once('/').ok_or(advice)?;
        let number: usize = number.parse().map_err(|_| advice)?;
        let count: usize = count.parse().map_err(|_| advice)?;
        if count == 0 || number > count {
            return Err(advice.into());
        }
        Ok(Self { index: number.checked_sub(1).unwrap_or(count - 1), count })
    }
}

impl VariedKey {
    fn parse(text: &str) -> Option<Self> {
        let (name, values) = text.split_once('=')?;
        let key = Self { name: name.trim().to_owned(), values: split_values(values) };
        let is_complete = !key.name.is_empty() && !key.values.iter().any(String::is_empty);
        is_complete.then_some(key)
    }

    fn spell_out_ranges(&mut self) -> Result<(), String> {
        for value in std::mem::take(&mut self.values) {
            self.values.extend(Range::values_of(&value).unwrap_or(Ok(vec![value]))?);
        }
        Ok(())
    }

    fn repeats_a_value(&self) -> bool {
        self.values.iter().enumerate().any(|(index, value)| self.values[..index].contains(value))
    }
}

impl Design {
    /// `varied` holds the text of each `--vary`.
    pub fn new(project: &Project, varied: &[String], seeds: Vec<u64>) -> Result<Self, Diagnostic> {
        let mut keys: Vec<VariedKey> = Vec::new();
        let plain =
            Variant { values: Vec::new(), label: project.name(), project: project.clone(), assignments: Vec::new() };
        let mut variants = vec![plain];
        for text in varied {
            let refuse = |code: Code, message: &str| {
                Err(Diagnostic::in_file(format!("--vary {text}"), 0, message).with_code(code))
            };
            let Some(mut key) = VariedKey::parse(text) else {
                return refuse(Code::BadValue, "expected `dotted.key=a,b,c`, such as `groups.guards.speed=1,1.5,2`");
            };
            if let Err(why) = key.spell_out_ranges() {
                return refuse(Code::BadValue, &why);
            }
            if keys.iter().any(|other| other.name == key.name) {
                return refuse(Code::BadValue, "this key is varied twice; list all its values in one --vary");
            }
            if key.repeats_a_value() {
                return refuse(Code::BadValue, "a value is listed twice; keep one");
            }
            if variants.len() * key.values.len() > MOST_VARIANTS.min(MOST_RUNS / seeds.len()) {
                return refuse(Code::Limit, "that makes more than 10,000 combinations or 10,000,000 runs; vary less");
            }
            let mut combinations = Vec::new();
            for variant in &variants {
                combinations.extend(key.values.iter().map(|value| variant.with(&key.name, value)));
            }
            variants = combinations;
            keys.push(key);
        }
        Ok(Self { keys, variants, seeds })
    }

    /// The jobs of a shard, or with `None` all of them, in ascending order.
    pub fn jobs(&self, shard: Option<Shard>) -> impl Iterator<Item = Job> {
        let Shard { index, count } = shard.unwrap_or(Shard { index: 0, count: 1 });
        let seeds = self.seeds.len();
        let runs = self.variants.len() * seeds;
        (index..runs).step_by(count).map(move |run| Job { variant: run / seeds, seed: run % seeds })
    }

    /// How many variants in a row have the same value of the first key.
    pub fn variants_per_first_value(&self) -> usize {
        self.keys.first().map_or(1, |key| self.variants.len() / key.values.len())
    }

    /// The variant that another is compared with. It is the same but for the first key, which has its first value.
    pub fn baseline(&self, variant: usize) -> Option<usize> {
        let stride = self.variants_per_first_value();
        (variant >= stride).then_some(variant % stride)
    }
}

impl Variant {
    fn with(&self, key: &str, value: &str) -> Self {
        let project;
        let setting;
        let mut assignments = self.assignments.clone();
        if key == SCENARIO_KEY {
            project = self.project.sibling(value.trim_matches(['"', '\'']));
            setting = value.to_owned();
        } else {
            let short_key = key.trim_start_matches("params.").trim_start_matches("groups.");
            let assignment = format!("{key}={value}");
            project = self.project.clone().set(&assignment);
            assignments.push(assignment);
            setting = format!("{short_key}={value}");
        }
        let label = if self.values.is_empty() { setting } else { format!("{}, {setting}", self.label) };
        let mut values = self.values.clone();
        values.push(value.to_owned());
        Self { values, label, project, assignments }
    }

    /// The engine takes every override for a `--set`, so this blames `--vary` for those that came from there.
    pub fn blame(&self, problem: &Diagnostic) -> Diagnostic {
        let mut problem = problem.clone();
        if let Some(assignment) = problem.file.strip_prefix("--set ")
            && self.assignments.iter().any(|varied| varied == assignment)
        {
            if assignment.split_once('=').is_some_and(|(_, value)| Range::parse(value).is_some()) {
                problem.message += ". For a range, add how many values to try, as in 0.1..0.9:5";
            }
            problem.file = format!("--vary {assignment}");
        }
        problem
    }
}

/// Splits a list of TOML values at the commas that are outside brackets and quotes.
fn split_values(text: &str) -> Vec<String> {
    let mut values = Vec::new();
    let mut value_start = 0;
    let mut depth = 0;
    let mut open_quote = None;
    let mut is_escaped = false;
    for (index, character) in text.char_indices() {
        match (open_quote, character) {
            _ if is_escaped => is_escaped = false,
            (Some('"'), '\\') => is_escaped = true,
            (Some(quote), _) if character == quote => open_quote = None,
            (None, '"' | '\'') => open_quote = Some(character),
            (None, '[' | '{') => depth += 1,
            (None, ']' | '}') => depth -= 1,
            (None, ',') if depth == 0 => {
                values.push(text[value_start..index].trim().to_owned());
                value_start = index + 1;
            }
            _ => {}
        }
    }
    values.push(text[value_start..].trim().to_owned());
    values
}
