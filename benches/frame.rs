//! What one frame of the window costs with 10,000 agents in view, against one tick of the same run.
//!
//! A frame is the run's thread describing it, the window laying it out, and tessellation. Painting is left to the GPU.

use std::time::{Duration, Instant};

use zaroff_editor::Editor;
use zaroff_engine::{Project, Sim};

const SCENARIO: &str = "[world]\nsize = [300, 200]\n[groups.crowd]\ncount = 10000\nrun = \"wander\"";
const WARM_UP: u64 = 40;
const ROUNDS: u64 = 100;

fn median(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e3
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("crowd.toml"), SCENARIO)?;
    let project = Project::find(&folder.path().to_string_lossy(), &zaroff::builtins())?;
    let mut sim = Sim::new(&project, 1)?;
    let mut editor = Editor::new(project, 1, folder.path().into())?;
    let context = egui::Context::default();
    let screen = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1280.0, 800.0));
    let mut ticks = Vec::new();
    let mut frames = Vec::new();
    for tick in 1..=WARM_UP + ROUNDS {
        let began = Instant::now();
        sim.step();
        let ticking = began.elapsed();
        let describing = editor.redraw_at(tick);
        let began = Instant::now();
        let mut output =
            context.run_ui(egui::RawInput { screen_rect: Some(screen), ..Default::default() }, |ui| editor.show(ui));
        let meshes = context.tessellate(std::mem::take(&mut output.shapes), 1.0);
        let drawing = began.elapsed();
        output.drop_without_applying_deltas();
        if tick > WARM_UP {
            let vertex_count = |it: &egui::ClippedPrimitive| {
                if let egui::epaint::Primitive::Mesh(mesh) = &it.primitive { mesh.vertices.len() } else { 0 }
            };
            assert!(meshes.iter().map(vertex_count).sum::<usize>() > 30_000, "the frame must show every agent");
            ticks.push(ticking);
            frames.push(describing + drawing);
        }
    }
    let tick = median(ticks);
    let frame = median(frames);
    println!("a tick on one thread: {tick:.2} ms\na frame: {frame:.2} ms\nframe / tick: {:.2}", frame / tick);
    Ok(())
}
