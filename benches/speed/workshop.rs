//! The ordinary pack that Zaroff's side runs, and what the workloads share.

use include_dir::{Dir, include_dir};
use tempfile::TempDir;
use zaroff::{Sim, Vec2};

use crate::Outcome;
use crate::report::{require, seconds};

static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/benches/speed/scripts");

pub struct Run {
    pub sim: Sim,
    pub folder: TempDir,
}

impl Run {
    /// The first of the `files` is the scenario.
    pub fn new(files: &[(&str, String)], threads: usize) -> Outcome<Self> {
        let folder = TempDir::new()?;
        std::fs::create_dir(folder.path().join("scripts"))?;
        SCRIPTS.extract(folder.path().join("scripts"))?;
        std::fs::write(folder.path().join("pack.toml"), "[dependencies]\npursuit = { builtin = 'pursuit' }")?;
        for (name, text) in files {
            std::fs::write(folder.path().join(name), text)?;
        }
        let project = zaroff::project(&folder.path().join(files[0].0).to_string_lossy())?;
        Ok(Self { sim: Sim::new(&project.threads(threads), 1)?, folder })
    }

    /// Runs some ticks, and gives the seconds for each agent in each. `watch` sees every tick, and is not timed.
    pub fn time(&mut self, ticks: usize, mut watch: impl FnMut(&Sim)) -> Outcome<f64> {
        let mut total = 0.0;
        for _ in 0..ticks {
            total += seconds(|| self.sim.step());
            self.sim.take_log();
            watch(&self.sim);
        }
        self.require_no_errors()?;
        Ok(total / (ticks * self.sim.poses().count()) as f64)
    }

    pub fn require_no_errors(&self) -> Outcome {
        require(self.sim.errors().is_empty(), format!("a script failed: {:?}", self.sim.errors()))
    }
}

/// The generator that the workloads are defined with: numbers from 0 to 1.
pub fn draws() -> impl FnMut() -> f32 {
    let mut state = 42u32;
    move || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 8) as f32 / (1 << 24) as f32
    }
}

/// Visits the distance of each pair of agents that is within `range`, by a sweep that owes nothing to the engine's grid.
pub fn close_pairs(sim: &Sim, range: f32, wrap: bool, mut visit: impl FnMut(f32)) {
    let mut points: Vec<Vec2> = sim.poses().map(|pose| pose.position).collect();
    let side = sim.size().x;
    points.sort_by(|a, b| a.x.total_cmp(&b.x));
    let count = points.len();
    points.extend(points.clone().into_iter().filter(|at| wrap && at.x <= range).map(|at| at + Vec2::X * side));
    for (index, from) in points[..count].iter().enumerate() {
        for to in points[index + 1..].iter().take_while(|to| to.x - from.x <= range) {
            let down = (to.y - from.y).abs();
            let distance = Vec2::new(to.x - from.x, if wrap { down.min(side - down) } else { down }).length();
            if distance <= range {
                visit(distance);
            }
        }
    }
}
