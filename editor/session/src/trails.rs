//! Where agents have been, and where they went in the run that the last branch left behind.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use zaroff_engine::{AgentId, Figure, Overlay, Rgba, Sim, Vec2, View};

/// Simulated seconds between the points of a trail.
const SAMPLE_EVERY: f64 = 0.2;
/// Seconds of a trail that are drawn behind the present.
const SECONDS_BEHIND: f64 = 12.0;
/// Seconds of the old run that are drawn ahead of the present.
const SECONDS_AHEAD: f64 = 20.0;
/// With more agents than this, only the selected one leaves a trail.
const MOST_TRAILS: usize = 100;
/// More trails than this are faint, or they would outshine the agents.
const MOST_BOLD_TRAILS: usize = 20;
const MOST_POINTS: usize = 500_000;

/// Widths, in metres.
const TRAIL_WIDTH: f32 = 0.04;
const OLD_RUN_WIDTH: f32 = 0.05;
const TRAIL_OPACITY: u8 = 110;
const DASH_OPACITY: u8 = 230;
/// From the middle of the diamond that shows an agent of the old run to its corners.
const DIAMOND_PIXELS: f32 = 7.0;
/// What a colour is multiplied by, to show on a light ground.
const DARKENING: f32 = 0.65;

struct TrailPoint {
    agent: AgentId,
    position: Vec2,
    /// Its place among the run's floors.
    floor: Option<usize>,
    color: Rgba,
}

/// Where the agents were at one tick.
struct Moment {
    tick: u64,
    points: Vec<TrailPoint>,
}

impl Moment {
    /// A moment with no agents counts too, or there would be no limit to those.
    fn size(&self) -> usize {
        1 + self.points.len()
    }
}

#[derive(Default)]
struct Trail {
    /// The agent's latest.
    color: Rgba,
    points: Vec<Vec2>,
}

#[derive(Default)]
pub struct Trails {
    this_run: VecDeque<Moment>,
    /// The sum of the sizes of `this_run`.
    size: usize,
    old_run: VecDeque<Moment>,
}

impl Trails {
    pub fn sample(&mut self, sim: &Sim, selected: Option<AgentId>) {
        let is_recent = |moment: &Moment| ((sim.tick() - moment.tick) as f64) < SAMPLE_EVERY * sim.tick_rate();
        if self.this_run.back().is_some_and(is_recent) {
            return;
        }
        let is_crowd = sim.poses().nth(MOST_TRAILS).is_some();
        let poses = sim.poses().filter(|pose| !is_crowd || Some(pose.id) == selected);
        let points = poses.map(|pose| TrailPoint {
            agent: pose.id,
            position: pose.position,
            floor: floor_number(sim, pose.floor),
            color: pose.color,
        });
        let moment = Moment { tick: sim.tick(), points: points.collect() };
        self.size += moment.size();
        self.this_run.push_back(moment);
        while self.size > MOST_POINTS
            && let Some(oldest) = self.this_run.pop_front()
        {
            self.size -= oldest.size();
        }
    }

    /// What came after `tick` becomes the old run.
    pub fn branch(&mut self, tick: u64) {
        let kept = self.this_run.partition_point(|moment| moment.tick <= tick);
        self.old_run = self.this_run.split_off(kept);
        self.size -= self.old_run.iter().map(Moment::size).sum::<usize>();
    }

    pub fn has_old_run(&self) -> bool {
        !self.old_run.is_empty()
    }

    /// This run is drawn as lines. The old run is drawn as dashes, with a diamond where each agent would be now.
    pub fn figures(&self, sim: &Sim, view: &View) -> Vec<Figure> {
        let mut figures = Vec::new();
        // A longer step than this is a seam of the torus or a `world:move`, and is not drawn.
        let longest_step = sim.size().min_element() / 4.0;
        let is_step = |from: &Vec2, to: &Vec2| from.distance(*to) < longest_step;

        let trails = trails_within(&self.this_run, -SECONDS_BEHIND..0.0, sim, view);
        let opacity = if trails.len() > MOST_BOLD_TRAILS { TRAIL_OPACITY / 3 } else { TRAIL_OPACITY };
        for (agent, trail) in trails {
            let color = trail_color(view, agent, trail.color, opacity);
            for stretch in trail.points.chunk_by(is_step) {
                figures.push(Figure::Stroke { points: stretch.to_vec(), width: TRAIL_WIDTH, color });
            }
        }
        for (agent, trail) in trails_within(&self.old_run, -SECONDS_BEHIND..SECONDS_AHEAD, sim, view) {
            let color = trail_color(view, agent, trail.color, DASH_OPACITY);
            for step in trail.points.windows(2).filter(|step| is_step(&step[0], &step[1])) {
                let first_half = vec![step[0], step[0].midpoint(step[1])];
                figures.push(Figure::Stroke { points: first_half, width: OLD_RUN_WIDTH, color });
            }
        }
        for (agent, trail) in trails_within(&self.old_run, -SAMPLE_EVERY..0.0, sim, view) {
            let color = trail_color(view, agent, trail.color, u8::MAX);
            let corners = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y, Vec2::X];
            let diamond = corners.map(|corner| trail.points[0] + corner * DIAMOND_PIXELS * view.pixel);
            figures.push(Figure::Stroke { points: diamond.into(), width: OLD_RUN_WIDTH, color });
        }
        figures
    }
}

fn floor_number(sim: &Sim, name: &str) -> Option<usize> {
    sim.floors().position(|floor| floor == name)
}

/// The trail of each agent that the view shows, between two times that are counted in seconds from now.
fn trails_within(moments: &VecDeque<Moment>, seconds: Range<f64>, sim: &Sim, view: &View) -> BTreeMap<AgentId, Trail> {
    let count_until = |seconds: f64| {
        let tick = sim.tick() as f64 + seconds * sim.tick_rate();
        moments.partition_point(|moment| moment.tick as f64 <= tick)
    };
    let only = view.selected.filter(|_| view.overlays.contains(&Overlay::Blinkers));
    let floor = view.floor.as_deref().map_or(Some(0), |name| floor_number(sim, name));
    let mut trails = BTreeMap::<AgentId, Trail>::new();
    for moment in moments.range(count_until(seconds.start)..count_until(seconds.end)) {
        for point in
            moment.points.iter().filter(|point| point.floor == floor && only.is_none_or(|only| only == point.agent))
        {
            let trail = trails.entry(point.agent).or_default();
            trail.color = point.color;
            trail.points.push(point.position);
        }
    }
    trails
}

/// While an agent is selected, the trails of the others are faint.
fn trail_color(view: &View, agent: AgentId, [red, green, blue, _]: Rgba, opacity: u8) -> Rgba {
    let legible = |channel: u8| if view.light { (f32::from(channel) * DARKENING) as u8 } else { channel };
    let is_faint = view.selected.is_some_and(|selected| selected != agent);
    [legible(red), legible(green), legible(blue), if is_faint { opacity / 3 } else { opacity }]
}
