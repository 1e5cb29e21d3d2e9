//! One moment of a run, drawn with characters.

use anstyle::{RgbColor, Style};
use zaroff_engine::{Figure, Pose, Sim, Vec2};

use crate::console::{FAINT, escape};
use crate::level_figures::LevelFigures;

/// The most characters inside the border, chosen to fit a terminal of 80 by 24.
const MOST_COLUMNS: f32 = 76.0;
const MOST_ROWS: f32 = 19.0;
/// A character is about twice as tall as it is wide.
const CHARACTER_HEIGHT: f32 = 2.0;
const OPAQUE: u8 = 255;

/// Each floor's walls and agents in a border, over a line with the time and the `news`.
pub fn text_frame(sim: &Sim, level: &mut LevelFigures, news: &str) -> String {
    let mut lines: Vec<String> = sim.floors().flat_map(|floor| floor_lines(sim, floor, level.of(sim, floor))).collect();
    let status = format!("{:.1} s  {}", sim.time(), escape(news).replace(['\n', '\t'], " "));
    lines.push(status.chars().take(MOST_COLUMNS as usize).collect());
    lines.join("\n")
}

fn floor_lines(sim: &Sim, floor: &str, level: &[Figure]) -> Vec<String> {
    let mut grid = TextGrid::fitting(sim.size());
    // The first figure is the floor. Of the rest, the walls are the opaque areas.
    for figure in level.iter().skip(1) {
        if let Figure::Area { outlines, color: [.., OPAQUE], .. } = figure {
            for outline in outlines {
                grid.draw_outline(outline);
            }
        }
    }
    for pose in sim.poses().filter(|pose| pose.floor == floor) {
        grid.put(pose.position, agent_letter(&pose));
    }

    let columns = grid.columns;
    let title = if sim.floors().count() > 1 { format!(" {} ", escape(floor)) } else { String::new() };
    let mut lines = vec![format!("+{title:-^columns$}+")];
    lines.extend(grid.rows.iter().map(|row| format!("|{}|", row.concat())));
    lines.push(format!("+{}+", "-".repeat(columns)));
    lines
}

/// The first letter of the agent's group, in the agent's colour.
fn agent_letter(pose: &Pose) -> String {
    let [r, g, b, _] = pose.color;
    let style = Style::new().bold().fg_color(Some(RgbColor(r, g, b).into()));
    let letter = pose.group.chars().find(char::is_ascii_alphanumeric).unwrap_or('o');
    format!("{style}{letter}{style:#}")
}

struct TextGrid {
    /// Each cell is one character, with the codes for its style.
    rows: Vec<Vec<String>>,
    columns: usize,
    cells_per_metre: Vec2,
}

impl TextGrid {
    fn fitting(world_size: Vec2) -> Self {
        let columns_per_metre = (MOST_COLUMNS / world_size.x).min(CHARACTER_HEIGHT * MOST_ROWS / world_size.y);
        let cells_per_metre = Vec2::new(columns_per_metre, columns_per_metre / CHARACTER_HEIGHT);
        let size = (world_size * cells_per_metre).ceil();
        let columns = size.x as usize;
        Self { rows: vec![vec![" ".to_owned(); columns]; size.y as usize], columns, cells_per_metre }
    }

    fn put(&mut self, position: Vec2, character: String) {
        let cell = position * self.cells_per_metre;
        let row = (cell.y as usize).min(self.rows.len() - 1);
        let column = (cell.x as usize).min(self.columns - 1);
        self.rows[row][column] = character;
    }

    /// At this size a wall's outline is enough, so walls are not filled.
    fn draw_outline(&mut self, outline: &[Vec2]) {
        for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            let steps = (from.distance(to) * self.cells_per_metre.x).ceil().max(1.0);
            for step in 0..steps as u32 {
                self.put(from.lerp(to, step as f32 / steps), format!("{FAINT}#{FAINT:#}"));
            }
        }
    }
}
