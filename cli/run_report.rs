//! What is printed at the end of a run.

use std::time::Duration;

use serde_json::{Map, Value, json};
use zaroff_engine::{Diagnostic, Sim};

use crate::console::{self, STRONG, count, escape};

/// The real time that was spent on ticks.
#[derive(Clone, Copy, Default)]
pub struct StepTime {
    total: Duration,
    worst: Duration,
}

impl StepTime {
    pub fn add(&mut self, tick: Duration) {
        self.total += tick;
        self.worst = self.worst.max(tick);
    }
}

pub fn print_summary(sim: &Sim, metrics: &Map<String, Value>, error_count: usize) {
    let ending = if sim.is_finished() { "finished" } else { "stopped" };
    let errors =
        if error_count == 0 { String::new() } else { format!(", with {}", count(error_count, "script error")) };
    let when = format!("tick {} ({:.2} s)", sim.tick(), sim.time());
    console::out(format!("{STRONG}{ending}{STRONG:#} at {when}{errors}; seed {}, hash {}", sim.seed(), hash_text(sim)));
    for (name, value) in metrics {
        console::out(format!("  {} = {}", escape(name), escape(&metric_text(value))));
    }
}

pub fn print_json(sim: &Sim, metrics: &Map<String, Value>, errors: &[Diagnostic], step_time: StepTime) {
    let errors: Vec<Value> = errors.iter().map(error_json).collect();
    console::out(json!({
        "ticks": sim.tick(),
        "hash": hash_text(sim),
        "metrics": metrics,
        "errors": errors,
        "step_seconds": step_time.total.as_secs_f64(),
        "worst_tick_seconds": step_time.worst.as_secs_f64(),
    }));
}

fn error_json(error: &Diagnostic) -> Value {
    json!({
        "code": error.code,
        "file": error.file,
        "line": error.line,
        "message": error.message,
        "count": error.count,
        "traceback": error.traceback,
    })
}

fn hash_text(sim: &Sim) -> String {
    format!("{:016x}", sim.hash())
}

/// A number that is not whole is rounded to six significant figures.
fn metric_text(value: &Value) -> String {
    match value.as_f64() {
        Some(number) if value.is_f64() => format!("{number:.5e}").parse().unwrap_or(number).to_string(),
        _ => value.to_string(),
    }
}
