//! Playing a scenario as text, where there is no window.

use std::io::IsTerminal;
use std::process::ExitCode;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anstyle::{RgbColor, Style};
use zaroff_engine::{Entry, Figure, Live, Project, Sim, Start, Vec2};

use crate::console::{self, FAINT};
use crate::level_figures::LevelFigures;
use crate::{Outcome, run};

/// Characters, chosen to fit a terminal of 80 by 24.
const COLUMNS: f32 = 76.0;
const ROWS: f32 = 19.0;
/// Frames printed when the output is a file or a pipe.
const STILLS: u64 = 3;

/// On a terminal it plays in real time and reloads; into anything else it runs flat out and prints a few frames.
pub fn play(project: Project, seed: u64) -> Outcome {
    let (animated, stop) = (std::io::stdout().is_terminal(), crate::interrupt::interrupted());
    let mut live = Live::new(project, Start::Seed(seed))?;
    if let Some(problems) = live.broken() {
        return Err(problems.clone());
    }
    let (mut news, mut drawn) = (String::new(), 0);
    let mut level = LevelFigures::default();
    loop {
        let began = Instant::now();
        match live.poll().map(|update| update.result) {
            Some(Ok(notices)) => news = [vec!["reloaded".into()], notices].concat().join("; "),
            Some(Err(problems)) => news = format!("{}: {}", problems.0[0].location(), problems.0[0].message),
            None => {}
        }
        let sim = live.sim_mut().expect("it loaded");
        for entry in sim.take_log() {
            match entry {
                Entry::Event { tick, name, .. } => news = format!("{name} at {:.1} s", tick as f64 / sim.tick_rate()),
                Entry::Printed { text, .. } => news = text,
                Entry::Problem(problem) => news = format!("{}: {}", problem.location(), problem.message),
                _ => {}
            }
        }
        let over = sim.is_finished() || sim.tick() >= sim.last_tick() || stop.load(Ordering::Relaxed);
        if animated || over || sim.tick().is_multiple_of(sim.last_tick().div_ceil(STILLS - 1).max(1)) {
            let frame = frame(sim, level.of(sim), &news);
            // Back up over the last frame, leaving what was printed before it.
            if animated && drawn > 0 {
                print_raw(&format!("\x1b[{drawn}A\x1b[J"));
            }
            drawn = frame.lines().count();
            console::out(frame);
        }
        if over {
            let metrics = sim.metrics();
            sim.problems().iter().for_each(console::problem);
            run::summary(sim, &metrics, sim.errors().len());
            return Ok(ExitCode::from(u8::from(!sim.errors().is_empty())));
        }
        sim.step();
        if animated {
            std::thread::sleep(Duration::from_secs_f64(1.0 / sim.tick_rate()).saturating_sub(began.elapsed()));
        }
    }
}

/// Past the filter that strips colour, which would take cursor moves with it.
fn print_raw(text: &str) {
    let _ = std::io::Write::write_all(&mut std::io::stdout(), text.as_bytes());
}

fn frame(sim: &Sim, level: &[Figure], news: &str) -> String {
    // A character is about twice as tall as it is wide.
    let scale = (COLUMNS / sim.size().x).min(2.0 * ROWS / sim.size().y) * Vec2::new(1.0, 0.5);
    let (columns, rows) = ((sim.size().x * scale.x).ceil() as usize, (sim.size().y * scale.y).ceil() as usize);
    let mut grid = vec![vec![" ".to_owned(); columns]; rows];
    let mut put = |at: Vec2, text: String| {
        grid[((at.y * scale.y) as usize).min(rows - 1)][((at.x * scale.x) as usize).min(columns - 1)] = text
    };
    for figure in level.iter().skip(1) {
        // Walls are the opaque areas; their outlines are enough at this size.
        let Figure::Area { outlines, color: [.., 255], .. } = figure else { continue };
        for (a, b) in outlines.iter().flat_map(|outline| outline.iter().zip(outline.iter().cycle().skip(1))) {
            let steps = (a.distance(*b) * scale.x).ceil().max(1.0);
            (0..steps as u32).for_each(|step| put(a.lerp(*b, step as f32 / steps), format!("{FAINT}#{FAINT:#}")));
        }
    }
    for pose in sim.poses() {
        let style = Style::new().bold().fg_color(Some(RgbColor(pose.color[0], pose.color[1], pose.color[2]).into()));
        put(
            pose.position,
            format!("{style}{}{style:#}", pose.group.chars().find(char::is_ascii_alphanumeric).unwrap_or('o')),
        );
    }
    let edge = format!("+{}+", "-".repeat(columns));
    let status: String = format!("{:.1} s  {}", sim.time(), console::tame(news).replace(['\n', '\t'], " "))
        .chars()
        .take(COLUMNS as usize)
        .collect();
    [edge.clone()]
        .into_iter()
        .chain(grid.iter().map(|row| format!("|{}|", row.concat())))
        .chain([edge, status])
        .collect::<Vec<_>>()
        .join("\n")
}
