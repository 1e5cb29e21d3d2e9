//! What the C functions and listening add to a tick of 1,000 agents that a game moves, as ratios to plain Rust.

#![allow(unsafe_code, reason = "it calls the functions that C does")]

use std::ffi::CString;
use std::hint::black_box;
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant};

use zaroff_c::changes::{ZaroffReport, zaroff_report};
use zaroff_c::events::{ZaroffEvent, zaroff_events};
use zaroff_c::game::{ZaroffGame, zaroff_game_free, zaroff_game_new, zaroff_step};
use zaroff_c::project::{zaroff_project_free, zaroff_project_open};
use zaroff_c::queries::zaroff_hash;
use zaroff_c::readings::{ZaroffPose, zaroff_poses};
use zaroff_c::status::ZaroffStatus;
use zaroff_host::{Game, Report, Start};

const SCENARIO: &str = "world.size = [120, 120]\ngroups.crowd = { count = 1000, body = 'host', run = 'wander' }";
const TICK_SECONDS: f32 = 0.05;
const TICKS: usize = 3000;

fn tick_from_rust(game: &mut Game) {
    game.step();
    let reports =
        game.poses(1.0).map(|it| Report::new(it.agent, it.position + it.velocity * TICK_SECONDS, it.velocity));
    game.report(reports.collect()).expect("the engine asks for no step out of the world");
    black_box(game.events());
}

fn check(status: ZaroffStatus) {
    assert_eq!(status, ZaroffStatus::Ok);
}

unsafe fn tick_through_c(game: *mut ZaroffGame) {
    let mut poses = null();
    let mut count = 0;
    let report = |pose: &ZaroffPose| ZaroffReport {
        agent: pose.agent,
        x: pose.x + pose.velocity_x * TICK_SECONDS,
        y: pose.y + pose.velocity_y * TICK_SECONDS,
        velocity_x: pose.velocity_x,
        velocity_y: pose.velocity_y,
        heading: 0.0,
        has_heading: false,
        floor: null(),
    };
    unsafe {
        check(zaroff_step(game));
        check(zaroff_poses(game, 1.0, size_of::<ZaroffPose>(), &mut poses, &mut count));
        let reports: Vec<ZaroffReport> = std::slice::from_raw_parts(poses, count).iter().map(report).collect();
        check(zaroff_report(game, reports.as_ptr(), reports.len(), size_of::<ZaroffReport>()));
        check(zaroff_events(game, size_of::<ZaroffEvent>(), &mut null(), &mut count));
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("crowd.toml").display().to_string();
    std::fs::write(&path, SCENARIO)?;
    let start = || Game::new(zaroff_host::project(&path)?, Start::Seed(1));
    let mut plain = start()?;
    let mut listening = start()?;
    listening.listen_with_token_in(0, &folder.path().join("games"))?;
    let mut project = null_mut();
    let mut through_c = null_mut();
    unsafe {
        check(zaroff_project_open(CString::new(path)?.as_ptr(), &mut project));
        check(zaroff_game_new(project, 1, &mut through_c));
        zaroff_project_free(project);
    }

    // The three take each tick in turn, with another going first each time, so that noise falls on all alike.
    let mut totals = [Duration::ZERO; 3];
    for tick in 0..TICKS {
        for turn in (tick..tick + totals.len()).map(|turn| turn % 3) {
            let began = Instant::now();
            match turn {
                0 => tick_from_rust(&mut plain),
                1 => unsafe { tick_through_c(through_c) },
                _ => tick_from_rust(&mut listening),
            }
            totals[turn] += began.elapsed();
        }
    }
    let mut hash_through_c = 0;
    unsafe {
        check(zaroff_hash(through_c, &mut hash_through_c));
        zaroff_game_free(through_c);
    }
    assert_eq!([hash_through_c, listening.sim().hash()], [plain.sim().hash(); 2], "all three did the same work");

    let [rust, c, listener] = totals.map(|total| total.as_secs_f64() * 1e3 / TICKS as f64);
    println!("from Rust                  {rust:.3} ms a tick");
    println!("through C                  {c:.3} ms, {:.3} times Rust's", c / rust);
    println!("listening, with no window  {listener:.3} ms, {:.3} times Rust's", listener / rust);
    Ok(())
}
