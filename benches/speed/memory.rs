//! Measuring memory. The benchmark runs itself for that, so that the process has done nothing else.

use std::process::Command;

use crate::Outcome;

/// The flag with which the benchmark runs itself. The name of a workload and that workload's numbers follow.
pub const ALONE: &str = "--alone";

#[derive(Clone, Copy)]
pub struct Footprint {
    pub loading_seconds: f64,
    /// Kilobytes.
    pub resident: f64,
    /// Kilobytes.
    pub peak: f64,
}

pub fn measure_alone(workload: &str, numbers: &[usize]) -> Outcome<Footprint> {
    let mut command = Command::new(std::env::current_exe()?);
    // Otherwise what was freed after loading stays resident for a while, and the agents would seem to take none.
    command.env("MIMALLOC_PURGE_DELAY", "0");
    let output = command.args([ALONE, workload]).args(numbers.iter().map(usize::to_string)).output()?;
    let printed = String::from_utf8(output.stdout)?;
    match printed.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>()?[..] {
        [loading_seconds, resident, peak] => Ok(Footprint { loading_seconds, resident, peak }),
        _ => Err(String::from_utf8(output.stderr)?.into()),
    }
}

/// Prints this process's footprint, for `measure_alone` to read.
pub fn print_footprint(loading_seconds: f64) -> Outcome {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let field = |name| status.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().next());
    println!("{loading_seconds} {} {}", field("VmRSS:").unwrap_or_default(), field("VmHWM:").unwrap_or_default());
    Ok(())
}
