//! Where agents have been, and where they went in the run that the last branch left behind.

use std::collections::{BTreeMap, VecDeque};

use zaroff_engine::{AgentId, Figure, Rgba, Sim, Vec2, View};

/// Simulated seconds between points, and how many seconds of them are drawn.
const EVERY: f64 = 0.2;
const SHOWN: f64 = 12.0;
/// Seconds of the old run that are drawn ahead of the present.
const AHEAD: f64 = 20.0;
/// With more agents than this, only the selected one leaves a trail.
const FEW: usize = 100;
const MOST_POINTS: usize = 500_000;

type Sample = (u64, Vec<(AgentId, Vec2, Rgba)>);

#[derive(Default)]
pub struct Trails {
    samples: VecDeque<Sample>,
    points: usize,
    ghosts: VecDeque<Sample>,
}

impl Trails {
    pub fn sample(&mut self, sim: &Sim, selected: Option<AgentId>) {
        if self.samples.back().is_some_and(|(tick, _)| ((sim.tick() - tick) as f64) < EVERY * sim.tick_rate()) {
            return;
        }
        let few = sim.poses().nth(FEW).is_none();
        let poses = sim.poses().filter(|pose| few || Some(pose.id) == selected);
        self.samples.push_back((sim.tick(), poses.map(|pose| (pose.id, pose.position, pose.color)).collect()));
        self.points += 1 + self.samples[self.samples.len() - 1].1.len();
        while self.points > MOST_POINTS {
            self.points -= self.samples.pop_front().map_or(0, |(_, points)| 1 + points.len());
        }
    }

    /// What came after `tick` becomes the old run.
    pub fn branch(&mut self, tick: u64) {
        self.ghosts = self.samples.split_off(self.samples.partition_point(|(at, _)| *at <= tick));
        self.points -= self.ghosts.iter().map(|(_, points)| 1 + points.len()).sum::<usize>();
    }

    pub fn has_ghosts(&self) -> bool {
        !self.ghosts.is_empty()
    }

    /// Each agent's points between two times, by seconds from now.
    fn paths(samples: &VecDeque<Sample>, sim: &Sim, from: f64, to: f64) -> BTreeMap<AgentId, (Rgba, Vec<Vec2>)> {
        let index = |seconds: f64| {
            samples.partition_point(|(tick, _)| *tick as f64 <= sim.tick() as f64 + seconds * sim.tick_rate())
        };
        let mut paths = BTreeMap::<AgentId, (Rgba, Vec<Vec2>)>::new();
        for &(id, position, color) in samples.range(index(from)..index(to)).flat_map(|(_, points)| points) {
            let path = paths.entry(id).or_default();
            path.0 = color;
            path.1.push(position);
        }
        paths
    }

    pub fn figures(&self, sim: &Sim, view: &View, alone: bool) -> Vec<Figure> {
        let mut figures = Vec::new();
        // A jump is a seam of the torus or a `world:move`, and is not drawn.
        let jump = sim.size().min_element() / 4.0;
        let shown = |(id, _): &(AgentId, _)| !alone || view.selected == Some(*id);
        let ink = |id: AgentId, [r, g, b, _]: Rgba, opacity: u8| {
            let [r, g, b] = [r, g, b].map(|part| if view.light { (f32::from(part) * 0.65) as u8 } else { part });
            [r, g, b, if view.selected.is_none_or(|selected| selected == id) { opacity } else { opacity / 3 }]
        };
        for (id, (color, points)) in Self::paths(&self.samples, sim, -SHOWN, 0.0).into_iter().filter(shown) {
            let runs = points.chunk_by(|a, b| a.distance(*b) < jump);
            figures.extend(runs.map(|run| Figure::Stroke {
                points: run.to_vec(),
                width: 0.04,
                color: ink(id, color, 110),
            }));
        }
        for (id, (color, points)) in Self::paths(&self.ghosts, sim, -SHOWN, AHEAD).into_iter().filter(shown) {
            let dashes = points.windows(2).filter(|pair| pair[0].distance(pair[1]) < jump);
            figures.extend(dashes.map(|pair| Figure::Stroke {
                points: vec![pair[0], pair[0].midpoint(pair[1])],
                width: 0.05,
                color: ink(id, color, 230),
            }));
        }
        for (id, (color, points)) in Self::paths(&self.ghosts, sim, -EVERY, 0.0).into_iter().filter(shown) {
            let corners =
                [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y, Vec2::X].map(|corner| points[0] + corner * 7.0 * view.pixel);
            figures.push(Figure::Stroke { points: corners.into(), width: 0.05, color: ink(id, color, 255) });
        }
        figures
    }
}
