//! `zaroff path`.

use std::path::PathBuf;

use zaroff_engine::Sim;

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
        for query in queries {
            let [start, goal] = query.in_metres(sim.size());
            match sim.path_length(start, goal, self.clearance) {
                Some(length) => console::out(format!("{length:.5}")),
                None => console::out("inf"),
            }
        }
        Ok(Status::Success)
    }
}
