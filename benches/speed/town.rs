//! A square of rooms, with a doorway in the middle of every inner wall.

use std::fmt::Write;

/// Metres from wall to wall.
pub const ROOM: f32 = 7.0;
const DOORWAY: f32 = 1.4;
/// Metres from the world's corner to the town's.
pub const CORNER: f32 = 5.0;

/// The middle of a room.
pub fn middle_of(column: usize, row: usize) -> [f32; 2] {
    [column, row].map(|index| CORNER + (index as f32 + 0.5) * ROOM)
}

/// The walls of `side` by `side` rooms, as tables of a scenario. `door` gives the keys of the door that leads into a
/// room from its left or from above, or nothing for an empty doorway.
pub fn walls(side: usize, door: impl Fn([usize; 2]) -> Option<&'static str>) -> String {
    let mut tables = String::new();
    let mut line = |kind: &str, from: [f32; 2], to: [f32; 2], keys: &str| {
        let name = tables.len();
        writeln!(tables, "[{kind}.at_{name}]\nline = [{from:?}, {to:?}]\n{keys}").expect("a string takes any text");
    };
    for is_upright in [true, false] {
        for across in 0..=side {
            for along in 0..side {
                let point = |metres: f32| {
                    let (across, along) = (CORNER + across as f32 * ROOM, CORNER + along as f32 * ROOM + metres);
                    if is_upright { [across, along] } else { [along, across] }
                };
                if across == 0 || across == side {
                    line("walls", point(0.0), point(ROOM), "");
                    continue;
                }
                let (near_jamb, far_jamb) = (point((ROOM - DOORWAY) / 2.0), point((ROOM + DOORWAY) / 2.0));
                line("walls", point(0.0), near_jamb, "");
                line("walls", far_jamb, point(ROOM), "");
                if let Some(keys) = door(if is_upright { [across, along] } else { [along, across] }) {
                    line("doors", near_jamb, far_jamb, keys);
                }
            }
        }
    }
    tables
}
