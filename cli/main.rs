//! The `zaroff` program.

mod batch;
mod canvas;
mod check;
mod console;
mod interrupt;
mod ledger;
mod level_figures;
mod list;
mod listing;
#[cfg(feature = "editor")]
mod manual;
mod new;
mod open;
mod outcome;
mod output;
mod pack;
mod path;
mod picture;
mod profile;
mod queries;
mod recorder;
mod run;
mod run_report;
mod sweep;
mod target;
mod terminal;
mod test;
mod text_frame;
mod train;
mod tune;
mod watch;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use outcome::Status;

/// This allocator asks for huge pages, which spares a large run a tenth of its time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A behavior engine for game and simulation designers: edit Lua, save, and watch the running agents change.
///
/// With no command, opens the built-in game of hide and seek.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 if all went well, 1 if a script failed or a test did not hold, 2 if the input could not be loaded."
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Open a scenario in the window, reloading its files as they are saved
    Open(open::Open),
    /// Run a scenario without a window
    Run(run::Run),
    /// Report every mistake that can be found without running, and where each value comes from
    Check(check::Check),
    /// Run a pack's tests
    Test(test::Test),
    /// Run a scenario on many seeds and settings, and compare the metrics
    Sweep(sweep::Sweep),
    /// Search settings for a target value of a metric, or for its best
    Tune(tune::Tune),
    /// Carry what agents learn from each run into the next, and write it for a scenario to load
    Train(train::Train),
    /// Start a pack of your own, with editor completion set up
    New(new::New),
    /// List the built-in scenarios, or those of a pack
    List(list::List),
    /// Write a pack and its dependencies as one zip file
    Pack(pack::Pack),
    /// Print the lengths of shortest paths across a level
    Path(path::Path),
}

fn main() -> ExitCode {
    let command = Cli::parse().command.unwrap_or_else(|| Command::Open(open::Open::default()));
    let outcome = match command {
        Command::Open(command) => command.execute(),
        Command::Run(command) => command.execute(),
        Command::Check(command) => command.execute(),
        Command::Test(command) => command.execute(),
        Command::Sweep(command) => command.execute(),
        Command::Tune(command) => command.execute(),
        Command::Train(command) => command.execute(),
        Command::New(command) => command.execute(),
        Command::List(command) => command.execute(),
        Command::Pack(command) => command.execute(),
        Command::Path(command) => command.execute(),
    };
    let problems = match (outcome, console::failure()) {
        (Ok(status), None) => return status.into(),
        (Ok(_), Some(problem)) => vec![problem],
        (Err(problems), _) => problems.0,
    };
    console::problems(&problems);
    Status::BadInput.into()
}
