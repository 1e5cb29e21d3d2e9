//! `krabmaga SIDE STEPS`, with `x y vx vy` for each bird. Prints the seconds and the mean number of neighbours.

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::time::Instant;

use krabmaga::engine::agent::Agent;
use krabmaga::engine::fields::field::Field;
use krabmaga::engine::fields::field_2d::{Field2D, Location2D, toroidal_distance, toroidal_transform};
use krabmaga::engine::location::Real2D;
use krabmaga::engine::schedule::Schedule;
use krabmaga::engine::state::State;

const VISION: f32 = 15.0;

#[derive(Clone, Copy)]
struct Bird {
    number: u32,
    place: Real2D,
    velocity: [f32; 2],
}

struct Torus {
    birds: Field2D<Bird>,
    side: f32,
    sightings: u64,
}

impl Agent for Bird {
    fn step(&mut self, state: &mut dyn State) {
        let torus: &mut Torus = state.as_any_mut().downcast_mut().expect("it is the only state");
        let mut change = [0.0; 2];
        let mut count = 0;
        for other in torus.birds.get_neighbors_within_relax_distance(self.place, torus.birds.discretization) {
            let offset = [(other.place.x, self.place.x), (other.place.y, self.place.y)];
            let [x, y] = offset.map(|(to, from)| toroidal_distance(to, from, torus.side));
            if x * x + y * y <= VISION * VISION && other != *self {
                let pull = if x * x + y * y < 1.0 { 0.015 } else { 0.03 };
                change[0] += pull * x + 0.05 * other.velocity[0];
                change[1] += pull * y + 0.05 * other.velocity[1];
                count += 1;
            }
        }
        let [x, y] = [0, 1].map(|axis| self.velocity[axis] + change[axis] / count.max(1) as f32);
        self.velocity = [x, y].map(|part| part / (x * x + y * y).sqrt());
        self.place.x = toroidal_transform(self.place.x + self.velocity[0], torus.side);
        self.place.y = toroidal_transform(self.place.y + self.velocity[1], torus.side);
        torus.birds.set_object_location(*self, self.place);
        torus.sightings += count;
    }
}

fn main() {
    let side = peers::argument(1);
    let steps = peers::argument(2) as usize;
    let starts = peers::records();
    // Only the relaxed query of a field that is not toroidal looks across the seam, and it needs whole cells.
    let cell = (side / (side / VISION).floor()) * (1.0 + 1e-6);
    let mut torus = Torus { birds: Field2D::new(side, side, cell, false), side, sightings: 0 };
    let mut schedule = Schedule::new();
    for (&[x, y, vx, vy], number) in starts.iter().zip(0..) {
        let bird = Bird { number, place: Real2D { x, y }, velocity: [vx, vy] };
        torus.birds.set_object_location(bird, bird.place);
        schedule.schedule_repeating(Box::new(bird), 0.0, 0);
    }
    let began = Instant::now();
    (0..steps).for_each(|_| schedule.step(&mut torus));
    println!("{} {}", began.elapsed().as_secs_f64(), torus.sightings as f64 / (steps * starts.len()) as f64);
}

impl PartialEq for Bird {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl Eq for Bird {}

impl Hash for Bird {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.number.hash(hasher);
    }
}

impl fmt::Display for Bird {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.number.fmt(f)
    }
}

impl Location2D<Real2D> for Bird {
    fn get_location(self) -> Real2D {
        self.place
    }

    fn set_location(&mut self, place: Real2D) {
        self.place = place;
    }
}

impl State for Torus {
    fn update(&mut self, _: u64) {
        self.birds.lazy_update();
    }

    fn init(&mut self, _: &mut Schedule) {}

    fn reset(&mut self) {}

    fn as_any(&self) -> &dyn Any {
        self
    }

    fn as_any_mut(&mut self) -> &mut dyn Any {
        self
    }

    fn as_state(&self) -> &dyn State {
        self
    }

    fn as_state_mut(&mut self) -> &mut dyn State {
        self
    }
}
