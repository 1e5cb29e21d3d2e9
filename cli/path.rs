//! `zaroff path`.

use std::path::PathBuf;

use zaroff_engine::{Diagnostic, Severity, Sim, Vec2};

use crate::console;
use crate::outcome::{Outcome, Status};
use crate::queries::QueryFile;
use crate::target::{DEFAULT_SEED, Target};

/// Metres.
const WIDEST_CLEARANCE: f32 = 1000.0;

#[derive(clap::Args)]
pub struct Path {
    #[command(flatten)]
    target: Target,
    /// A query a line, as `sx sy gx gy` in metres, or a Moving AI .scen file; a header is optional, and `-` is standard input
    #[arg(long, value_name = "FILE.tsv")]
    queries: PathBuf,
    /// Metres to keep from every wall
    #[arg(long, default_value_t = 0.0, value_name = "R", value_parser = parse_clearance, allow_negative_numbers = true)]
    clearance: f32,
    /// Use the `costs` of this group, and the links that it may take
    #[arg(long, value_name = "GROUP")]
    group: Option<String>,
}

fn parse_clearance(text: &str) -> Result<f32, String> {
    match text.parse() {
        Ok(metres) if (0.0..=WIDEST_CLEARANCE).contains(&metres) => Ok(metres),
        _ => Err(format!("expected a number of metres from 0 to {WIDEST_CLEARANCE}")),
    }
}

impl Path {
    pub fn execute(self) -> Outcome {
        let QueryFile { queries, warnings } = QueryFile::read(&self.queries)?;
        let sim = Sim::new(&self.target.project()?, DEFAULT_SEED)?;
        console::problems(sim.problems());
        console::problems(&warnings);
        let is_outside = |point: &Vec2| point.min_element() < 0.0 || point.cmpgt(sim.size()).any();
        if let Some(point) = queries.iter().flat_map(|query| query.in_metres(sim.size())).find(is_outside) {
            let Vec2 { x: width, y: height } = sim.size();
            let message = format!("{point} is outside the world, which is {width} by {height}; queries are in metres");
            let mut warning = Diagnostic::in_file(self.queries.display(), 0, message);
            warning.severity = Severity::Warning;
            console::problem(&warning);
        }
        for query in queries {
            let [start, goal] = query.in_metres(sim.size());
            let length = match &self.group {
                Some(group) => sim.path_length_for(group, start, goal, self.clearance)?,
                None => sim.path_length(start, goal, self.clearance),
            };
            match length {
                Some(length) => console::out(format!("{length:.5}")),
                None => console::out("inf"),
            }
        }
        Ok(Status::Success)
    }
}
