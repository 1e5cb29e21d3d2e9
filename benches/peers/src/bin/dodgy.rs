//! `dodgy SIDE STEPS`, with `x y` for each walker. Prints the seconds, and the mean distance still to go.
//!
//! The settings are RVO2's usual ones. dodgy_2d leaves finding neighbours to its caller, so that is timed too.

use std::borrow::Cow;
use std::time::Instant;

use dodgy_2d::{Agent, AvoidanceOptions, Vec2};

const DT: f32 = 0.1;
const SPEED: f32 = 1.2;
const RANGE: f32 = 3.0;
const NEIGHBORS: usize = 10;
const OPTIONS: AvoidanceOptions =
    AvoidanceOptions { obstacle_margin: 0.2, time_horizon: 2.0, obstacle_time_horizon: 2.0 };

fn main() {
    let side = peers::argument(1);
    let steps = peers::argument(2) as usize;
    let starts = peers::records();
    let walker = |&at| Agent {
        position: Vec2::from_array(at),
        velocity: Vec2::ZERO,
        radius: 0.2,
        avoidance_responsibility: 1.0,
    };
    let mut walkers: Vec<Agent> = starts.iter().map(walker).collect();
    let goals: Vec<Vec2> = starts.iter().map(|&[x, y]| Vec2::new(side - x, y)).collect();
    // With a rim of empty cells, every walker's cell has eight around it.
    let across = (side / RANGE) as usize + 3;
    let cell_of = |at: Vec2| {
        let [column, row] = at.to_array().map(|part| ((part / RANGE) as usize + 1).min(across - 2));
        row * across + column
    };
    let mut cells: Vec<Vec<(u32, Vec2)>> = vec![Vec::new(); across * across];
    let mut near = Vec::<u64>::new();
    let mut velocities = Vec::new();

    let began = Instant::now();
    for _ in 0..steps {
        cells.iter_mut().for_each(Vec::clear);
        walkers.iter().zip(0..).for_each(|(it, number)| cells[cell_of(it.position)].push((number, it.position)));
        let mut chosen = Vec::new();
        for ((walker, goal), own) in walkers.iter().zip(&goals).zip(0..) {
            let middle = cell_of(walker.position);
            for cell in [middle - across, middle, middle + across].into_iter().flat_map(|at| &cells[at - 1..=at + 1]) {
                for &(number, position) in cell {
                    let square = position.distance_squared(walker.position);
                    if square < RANGE * RANGE && number != own {
                        near.push(u64::from(square.to_bits()) << 32 | u64::from(number));
                    }
                }
            }
            if near.len() > NEIGHBORS {
                near.select_nth_unstable(NEIGHBORS);
                near.truncate(NEIGHBORS);
            }
            near.sort_unstable();
            chosen.clear();
            chosen.extend(near.drain(..).map(|key| Cow::Borrowed(&walkers[key as u32 as usize])));
            let wish = ((*goal - walker.position) / DT).clamp_length_max(SPEED);
            velocities.push(walker.compute_avoiding_velocity(&chosen, &[], wish, SPEED, DT, &OPTIONS));
        }
        for (walker, velocity) in walkers.iter_mut().zip(velocities.drain(..)) {
            (walker.velocity, walker.position) = (velocity, walker.position + velocity * DT);
        }
    }
    let seconds = began.elapsed().as_secs_f64();
    let left: f64 = walkers.iter().zip(&goals).map(|(it, goal)| f64::from(it.position.distance(*goal))).sum();
    println!("{seconds} {}", left / walkers.len() as f64);
}
