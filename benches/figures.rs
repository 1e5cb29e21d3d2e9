//! What it costs to pose 1,000 figures and pack them for the graphics card, against one tick of `evacuation/hall`.
//!
//! A frame's figures are the animator taking in a tick, every bone being posed, and the copy that a driver makes of the
//! packed numbers. All are posed in full, however far off. Drawing is left to the graphics card.

use std::hint::black_box;
use std::time::{Duration, Instant};

use zaroff_engine::Sim;
use zaroff_stage::{Animator, Cast, Shape, Vec3, Viewpoint};

const FIGURES: usize = 1000;
const WARM_UP: u64 = 60;
const ROUNDS: u64 = 200;

fn median(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e3
}

fn timed<T>(times: &mut Vec<Duration>, work: impl FnOnce() -> T) -> T {
    let began = Instant::now();
    let result = work();
    times.push(began.elapsed());
    result
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut sim = Sim::new(&zaroff::project("evacuation/hall")?, 1)?;
    assert_eq!(sim.poses().count(), FIGURES);
    let mut animator = Animator::default();
    let viewpoint = Viewpoint { eye: Vec3::new(0.0, 20.0, 0.0), pixels_per_radian: 1e6 };
    for _ in 0..WARM_UP {
        sim.step();
        animator.follow(&sim);
    }
    let [mut ticks, mut frames] = [Vec::new(), Vec::new()];
    let mut uploaded = Vec::new();
    for _ in 0..ROUNDS {
        timed(&mut ticks, || sim.step());
        let cast = timed(&mut frames, || {
            animator.follow(&sim);
            let cast = Cast::of(&animator, 0.5, viewpoint, |_| true, |_| true);
            uploaded.clear();
            for batch in cast.batches.values() {
                uploaded.extend_from_slice(&batch.numbers);
            }
            black_box(&uploaded);
            cast
        });
        let people = cast.batches.iter().filter(|((shape, _), _)| *shape == Shape::Person);
        assert_eq!(people.map(|(_, batch)| batch.count).sum::<usize>(), sim.poses().count());
    }
    let (tick, frame) = (median(ticks), median(frames));
    println!("agents at the end: {}", sim.poses().count());
    println!("a tick on one thread: {tick:.2} ms\nthe figures: {frame:.2} ms\nfigures / tick: {:.2}", frame / tick);
    Ok(())
}
