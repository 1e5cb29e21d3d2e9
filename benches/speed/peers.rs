//! Building and running the other engines, which are in `benches/peers`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::Outcome;
use crate::report::require;

/// A peer that is ready to run.
pub struct Peer {
    program: PathBuf,
    first: &'static [&'static str],
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers")
}

fn prepare(program: &str, arguments: &[&str]) -> Outcome {
    let status = Command::new(program).args(arguments).current_dir(folder()).status();
    require(status.map_err(|error| format!("cannot run {program}: {error}"))?.success(), format!("{program} failed"))
}

impl Peer {
    pub fn rust(name: &str) -> Outcome<Self> {
        prepare(env!("CARGO"), &["build", "--release", "--locked", "--quiet", "--target-dir", "target"])?;
        Ok(Self { program: folder().join("target/release").join(name), first: &[] })
    }

    pub fn yuka() -> Outcome<Self> {
        prepare("npm", &["install", "--silent", "--no-package-lock"])?;
        Ok(Self { program: "node".into(), first: &["--single-threaded", "yuka.cjs"] })
    }

    /// The seconds that it worked, and the evidence of what it did.
    pub fn run(&self, arguments: [&dyn ToString; 2], input: &[f32]) -> Outcome<(f64, Vec<f64>)> {
        let mut command = Command::new(&self.program);
        command.args(self.first).args(arguments.map(ToString::to_string)).current_dir(folder());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let text: Vec<String> = input.iter().map(f32::to_string).collect();
        child.stdin.take().expect("it is piped").write_all(text.join(" ").as_bytes())?;
        let printed = String::from_utf8(child.wait_with_output()?.stdout)?;
        let numbers = printed.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
        let (seconds, evidence) = numbers.split_first().ok_or(format!("{} printed nothing", self.program.display()))?;
        Ok((*seconds, evidence.to_vec()))
    }
}
