//! What a search is for, and what it may change.

use zaroff_engine::{Code, Diagnostic, Problems, Project, Sim};

use crate::design::Variant;
use crate::range::Range;

const MOST_SETTINGS: usize = 12;
/// For each setting. With fewer runs, a survey would not have two seeds.
pub const FEWEST_RUNS: usize = 100;
/// The runs that a search takes unless it is told: some for any, and more for each setting.
const USUAL_RUNS: usize = 800;
const USUAL_RUNS_FOR_SETTING: usize = 200;

/// What the mean of the metric is to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// This value.
    Target(f64),
    /// As high as can be.
    Most,
    /// As low as can be.
    Least,
}

/// One key of the scenario, and the values that it may take.
#[derive(Clone, Debug)]
pub struct Setting {
    /// With dots.
    pub key: String,
    range: Range,
    /// Whether the scenario takes only whole numbers for it.
    is_whole: bool,
}

/// All that decides a search.
#[derive(Clone)]
pub struct Question {
    /// The scenario.
    pub project: Project,
    /// What to vary.
    pub settings: Vec<Setting>,
    /// The name of a metric that is a number.
    pub metric: String,
    /// What its mean is to be.
    pub goal: Goal,
    /// The most that may be done in all, with those that confirm the answer.
    pub runs: usize,
    /// The digest of the scenario's files.
    pub digest: u64,
}

fn variant(project: &Project, assignments: Vec<String>) -> Variant {
    let project = assignments.iter().fold(project.clone(), Project::set);
    Variant { values: Vec::new(), label: assignments.join(", "), project, assignments }
}

impl Setting {
    fn parse(text: &str, project: &Project) -> Result<Self, Problems> {
        let refuse =
            |message: &str| Diagnostic::in_file(format!("--vary {text}"), 0, message).with_code(Code::BadValue);
        let form = || refuse("expected `dotted.key=low..high`, such as `groups.guards.speed=1..3`");
        let (key, range) = text.split_once('=').ok_or_else(form)?;
        let range = Range::parse(range).ok_or_else(form)?.map_err(|why| refuse(&why))?;
        let key = key.trim().to_owned();
        let load = |value: f64| {
            let variant = variant(project, vec![format!("{key}={value}")]);
            let blamed = |problems: Problems| Problems(problems.0.iter().map(|it| variant.blame(it)).collect());
            Sim::new(&variant.project, 1).map_err(blamed)
        };
        load(range.low)?;
        load(range.high)?;
        let has_whole_ends = range.low.fract() == 0.0 && range.high.fract() == 0.0;
        let is_whole = has_whole_ends && load(range.low + 0.5).is_err();
        Ok(Self { key, range, is_whole })
    }

    /// The value that is a share of the way up its range.
    pub(super) fn at(&self, share: f64) -> f64 {
        if self.is_whole { self.range.at(share).round() + 0.0 } else { self.range.tidy_at(share) }
    }
}

impl Question {
    /// `varied` holds the text of each `--vary`. With no number of `runs`, it depends on how many those are.
    pub fn new(
        project: &Project,
        varied: &[String],
        metric: &str,
        goal: Goal,
        runs: Option<usize>,
    ) -> Result<Self, Problems> {
        let refuse = |message: String| Err(Diagnostic::error(message).with_code(Code::BadValue).into());
        if !(1..=MOST_SETTINGS).contains(&varied.len()) {
            return refuse(format!("vary from 1 to {MOST_SETTINGS} settings, each as `dotted.key=low..high`"));
        }
        let digest = Sim::new(project, 1)?.digest();
        let mut settings: Vec<Setting> = Vec::new();
        for text in varied {
            let setting = Setting::parse(text, project)?;
            if settings.iter().any(|other| other.key == setting.key) {
                return refuse(format!("`{}` is varied twice; give it one range", setting.key));
            }
            settings.push(setting);
        }
        let runs = runs.unwrap_or(USUAL_RUNS + USUAL_RUNS_FOR_SETTING * settings.len());
        if runs < FEWEST_RUNS * settings.len() {
            return refuse(format!("a search needs {FEWEST_RUNS} runs for each setting; allow it more"));
        }
        Ok(Self { project: project.clone(), settings, metric: metric.trim().to_owned(), goal, runs, digest })
    }

    /// The scenario at a point, which has a share from 0 to 1 for each setting.
    pub(super) fn variant_at(&self, point: &[f64]) -> Variant {
        let assignment = |(setting, &share): (&Setting, &f64)| format!("{}={}", setting.key, setting.at(share));
        variant(&self.project, self.settings.iter().zip(point).map(assignment).collect())
    }
}
