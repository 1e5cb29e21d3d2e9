//! Made-up levels of two rooms and one passage, with walkers bound both ways. It is worked out from the geometry alone
//! which of them have a way.

use std::fmt::Write;

use zaroff_engine::Vec2;

use crate::dice::Dice;

const TICK_RATES: [u32; 10] = [2, 3, 5, 10, 20, 20, 30, 60, 120, 240];
/// Every length and speed is multiplied by one of these, which gives radii from 0.025 to 5 m.
const SCALES: [f32; 8] = [0.17, 0.4, 1.0, 1.0, 1.0, 1.0, 3.0, 12.5];
/// Every speed is also multiplied by one of these.
const PACES: [f32; 6] = [0.3, 1.0, 1.0, 1.0, 2.5, 6.0];
const ROOM: Vec2 = Vec2::new(12.0, 12.0);
/// Walkers start and end at least this far from the passage, and standing bodies are nearer to it.
const FORECOURT: f32 = 4.0;

/// The walker's script. It prints its id, how it ended and why.
pub const TRIP: &str = r#"
local function say(word) return function(_, agent, result) print(agent.id, word, result) end end
return machine { start = "going", states = { going = {
  run = function(self) return { "go_to", target = self.target } end,
  transitions = { { on = "done", action = say("done"), to = "done" }, { on = "failed", action = say("failed"), to = "done" } },
} } }"#;

pub struct Passage {
    pub scenario: String,
    /// For each walker, in the order of their ids.
    pub has_way: Vec<bool>,
    pub targets: Vec<Vec2>,
}

#[derive(Clone, Copy)]
struct Disc {
    centre: Vec2,
    radius: f32,
}

/// The two walls, each as the line of its edge along the passage.
struct Walls {
    north: Vec<Vec2>,
    south: Vec<Vec2>,
    length: f32,
    /// The least gap between them.
    width: f32,
}

impl Passage {
    pub fn draw(dice: &mut Dice) -> Self {
        let scale = dice.pick(&SCALES);
        let pace = dice.pick(&PACES);
        let radii: Vec<f32> = match dice.below(3) {
            0 => vec![0.25],
            more => (0..=more).map(|_| dice.between(0.15, 0.4)).collect(),
        };
        let largest = radii.iter().copied().fold(0.0, f32::max);
        // Half of the passages are too narrow for two.
        let bodies_wide = if dice.below(2) == 0 { dice.between(1.02, 2.0) } else { dice.between(2.0, 4.0) };
        let walls = Walls::draw(dice, bodies_wide * 2.0 * largest);
        let standing = standing_bodies(dice, &walls, &radii);

        let point = |point: Vec2| format!("[{}, {}]", point.x * scale, point.y * scale);
        let size = Vec2::new(2.0 * ROOM.x + walls.length, ROOM.y);
        let mut scenario = format!("duration = 1800\ntick_rate = {}\n", dice.pick(&TICK_RATES));
        writeln!(scenario, "[world]\nsize = {}", point(size)).unwrap();
        for (name, edge, y) in [("north", &walls.north, 0.0), ("south", &walls.south, ROOM.y)] {
            let outline: Vec<String> = closed(edge, y).into_iter().map(point).collect();
            writeln!(scenario, "[walls.{name}]\npolygon = [{}]", outline.join(", ")).unwrap();
        }

        if standing.is_empty() && walls.is_doorway() && dice.below(2) == 0 {
            let ends = [&walls.north, &walls.south].map(|edge| point(edge[0].midpoint(edge[1])));
            writeln!(scenario, "[doors.door]\nline = [{}]", ends.join(", ")).unwrap();
        }

        let gaits = dice.pick(&[["forces", "forces"], ["steps", "steps"], ["forces", "steps"]]);
        let mut starts = Vec::new();
        let mut has_way = Vec::new();
        let mut targets = Vec::new();
        for walker in 0..2 + dice.below(39) {
            let radius = dice.pick(&radii);
            let starts_west = if walker < 2 { walker == 0 } else { dice.below(2) == 0 };
            let start = loop {
                let start = Disc { centre: point_in_room(dice, &walls, starts_west), radius };
                if starts.iter().all(|&other| gap_between(start, other) > 0.0) {
                    break start;
                }
            };
            starts.push(start);
            let speed = dice.between(1.0, 2.0) * scale * pace;
            let gait = dice.pick(&gaits);
            let target = point_in_room(dice, &walls, !starts_west);
            targets.push(target * scale);
            has_way.push(!is_plugged(&walls, &standing, radius));
            writeln!(
                scenario,
                "[groups.walker_{walker}]\nat = [{}]\nradius = {}\nspeed = {speed}\ngait = \"{gait}\"\nrun = \"trip\"\nargs.target = {}",
                point(start.centre),
                radius * scale,
                point(target),
            )
            .unwrap();
        }
        for (index, body) in standing.iter().enumerate() {
            let (at, radius) = (point(body.centre), body.radius * scale);
            writeln!(scenario, "[groups.standing_{index}]\nat = [{at}]\nradius = {radius}\nspeed = 0").unwrap();
        }
        Self { scenario, has_way, targets }
    }
}

impl Walls {
    /// A doorway, a straight corridor, or one that bends twice.
    fn draw(dice: &mut Dice, width: f32) -> Self {
        let kind = dice.below(3);
        let length = if kind == 0 { dice.between(0.1, 0.5) } else { dice.between(2.0, 12.0) };
        let top = dice.between(3.0, 5.0);
        let at = |share: f32, y: f32| Vec2::new(ROOM.x + share * length, y);
        let mut north = vec![at(0.0, top), at(1.0, top)];
        let mut across = vec![Vec2::Y; 2];
        if kind == 2 {
            let drop = dice.between(0.2, 0.5) * length / 2.0;
            north = vec![at(0.0, top), at(0.35, top), at(0.75, top + drop), at(1.0, top + drop)];
            // A mitred corner keeps the width the same all along.
            let slanted = (north[2] - north[1]).normalize().perp();
            let mitre = (Vec2::Y + slanted) / (1.0 + slanted.y);
            across = vec![Vec2::Y, mitre, mitre, Vec2::Y];
        }
        let kept_within = |point: Vec2| Vec2::new(point.x.max(ROOM.x), point.y);
        let south =
            north.iter().zip(across).map(|(&point, across)| kept_within(point + across * width)).collect::<Vec<_>>();
        let to_south = north.iter().map(|&point| distance_to_line(point, &south));
        let width = to_south.chain(south.iter().map(|&point| distance_to_line(point, &north))).fold(width, f32::min);
        Self { north, south, length, width }
    }

    fn is_doorway(&self) -> bool {
        self.length < 1.0
    }

    /// To the north wall, and to the south.
    fn gaps_to(&self, body: Disc) -> [f32; 2] {
        [(&self.north, 0.0), (&self.south, ROOM.y)].map(|(edge, border)| {
            distance_to_line(body.centre, &closed(edge, border)).min((body.centre.y - border).abs()) - body.radius
        })
    }
}

/// A wall's edge, with its two ends carried out to the border at `y`.
fn closed(edge: &[Vec2], y: f32) -> Vec<Vec2> {
    let to_border = |point: Vec2| [point.with_y(y)];
    [&to_border(edge[0]), edge, &to_border(edge[edge.len() - 1])].concat()
}

fn distance_to_line(point: Vec2, line: &[Vec2]) -> f32 {
    let to_leg = |leg: &[Vec2]| {
        let along = leg[1] - leg[0];
        let share = (point - leg[0]).dot(along) / along.length_squared().max(f32::MIN_POSITIVE);
        point.distance(leg[0] + along * share.clamp(0.0, 1.0))
    };
    line.windows(2).map(to_leg).fold(f32::MAX, f32::min)
}

fn gap_between(a: Disc, b: Disc) -> f32 {
    a.centre.distance(b.centre) - a.radius - b.radius
}

fn point_in_room(dice: &mut Dice, walls: &Walls, is_west: bool) -> Vec2 {
    let from_passage = dice.between(FORECOURT, ROOM.x - 0.5);
    let x = if is_west { ROOM.x - from_passage } else { ROOM.x + walls.length + from_passage };
    Vec2::new(x, dice.between(0.5, ROOM.y - 0.5))
}

/// Up to six, in the passage and before its two mouths.
fn standing_bodies(dice: &mut Dice, walls: &Walls, radii: &[f32]) -> Vec<Disc> {
    let mut bodies: Vec<Disc> = Vec::new();
    for _ in 0..dice.pick(&[0, 0, 1, 2, 4, 6]) {
        let x = dice.between(ROOM.x - 3.0, ROOM.x + walls.length + 3.0);
        let nearest_corner = walls.north.iter().min_by(|a, b| (a.x - x).abs().total_cmp(&(b.x - x).abs())).unwrap();
        let y = nearest_corner.y + dice.between(-1.0, walls.width + 1.0);
        let body = Disc { centre: Vec2::new(x, y), radius: dice.pick(radii) };
        let is_in_room = x < ROOM.x || x > ROOM.x + walls.length;
        let is_in_passage =
            [&walls.north, &walls.south].iter().all(|edge| distance_to_line(body.centre, edge) < walls.width);
        let is_clear = walls.gaps_to(body).iter().all(|&gap| gap > 0.01)
            && bodies.iter().all(|&other| gap_between(body, other) > 0.01);
        if (is_in_room || is_in_passage) && is_clear {
            bodies.push(body);
        }
    }
    bodies
}

/// Whether gaps too narrow for a walker link the north wall to the south.
fn is_plugged(walls: &Walls, standing: &[Disc], radius: f32) -> bool {
    let is_narrow = |gap: f32| gap < 2.0 * radius;
    let (mut linked, mut loose): (Vec<Disc>, Vec<Disc>) =
        standing.iter().partition(|&&body| is_narrow(walls.gaps_to(body)[0]));
    while let Some(body) = linked.pop() {
        if is_narrow(walls.gaps_to(body)[1]) {
            return true;
        }
        linked.extend(loose.extract_if(.., |&mut other| is_narrow(gap_between(body, other))));
    }
    is_narrow(walls.width)
}
