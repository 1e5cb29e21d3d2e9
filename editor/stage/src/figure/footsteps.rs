//! Footsteps for a body that has none of its own, from the way that it moves; and how a foot lifts during a step.

use glam::{FloatExt, Vec3};
use zaroff_engine::inspect::{Actor, ActorFoot};

use super::limbs::ease;
use super::moment::FootMoment;

/// In the figure's own units: from its middle to where each foot rests, and how far off that a foot may stay.
const STANCE: f32 = 0.1;
const SLACK: f32 = 0.07;
/// Below this many of its own units a second, a body is standing.
pub const SLOWEST_WALK: f32 = 0.12;
/// A step is this long, plus this much for each unit of speed.
const SHORTEST_STEP: f32 = 0.42;
const STEP_PER_SPEED: f32 = 0.15;
/// The least and the most seconds that a step takes, and the least when it must hurry.
const STEP_SECONDS: [f32; 2] = [0.24, 0.5];
const STANDING_STEP_SECONDS: f32 = 0.28;
const HURRIED_STEP_SECONDS: f32 = 0.18;
/// The share of a step by which a foot lands ahead of the body, in a walk and in a run.
const LEAD: [f32; 2] = [0.5, 0.34];
/// The share of its time on the ground by which a runner's foot leaves early.
const EARLY_LIFT: f32 = 0.55;
/// The height of a step, in a walk and in a run.
const LIFT: [f32; 2] = [0.06, 0.26];

#[derive(Clone, Copy, Debug)]
pub struct Footsteps {
    pub feet: [ActorFoot; 2],
    step: Option<Step>,
    /// The foot that has just landed, if the body is walking on.
    landed: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
struct Step {
    side: usize,
    lifted: ActorFoot,
    seconds_so_far: f32,
}

fn at_rest(actor: &Actor, side: usize, scale: f32) -> ActorFoot {
    let left = Vec3::new(actor.facing.y, 0.0, -actor.facing.x) * STANCE * scale;
    ActorFoot { position: actor.position + if side == 0 { left } else { -left }, facing: actor.facing, swing: 0.0 }
}

impl Footsteps {
    pub fn beneath(actor: &Actor, scale: f32) -> Self {
        Self::of([0, 1].map(|side| at_rest(actor, side, scale)))
    }

    pub fn of(feet: [ActorFoot; 2]) -> Self {
        Self { feet, step: None, landed: None }
    }

    pub fn shift(&mut self, by: Vec3) {
        for foot in self.feet.iter_mut().chain(self.step.as_mut().map(|step| &mut step.lifted)) {
            foot.position += by;
        }
    }

    /// `actor` is the body after `dt` more seconds.
    pub fn follow(&mut self, actor: &Actor, scale: f32, run: f32, dt: f32) {
        if actor.velocity.y == 0.0 {
            for foot in &mut self.feet {
                foot.position.y = actor.position.y;
            }
        }
        let speed = actor.velocity.length();
        let is_walking = speed > SLOWEST_WALK * scale;
        let Some(mut step) = self.step.or_else(|| self.next_step(actor, scale, is_walking)) else { return };
        let lead = LEAD[0].lerp(LEAD[1], run);
        let mut seconds = STANDING_STEP_SECONDS;
        let mut seconds_left = seconds - step.seconds_so_far;
        if is_walking {
            seconds = (SHORTEST_STEP * scale / speed + STEP_PER_SPEED).clamp(STEP_SECONDS[0], STEP_SECONDS[1]);
            // The step must be over before the body has left the other foot too far behind.
            let seconds_behind =
                (actor.position - self.feet[1 - step.side].position).dot(actor.velocity) / (speed * speed);
            let until_too_far = (1.0 - lead) * seconds - seconds_behind + dt;
            seconds_left =
                (seconds - step.seconds_so_far).min(until_too_far.max(HURRIED_STEP_SECONDS - step.seconds_so_far));
        }
        let lands = seconds_left < 1.5 * dt;
        let foot = &mut self.feet[step.side];
        let swing = if lands { 1.0 } else { foot.swing + (1.0 - foot.swing) * dt / seconds_left };
        let seconds_ahead = if lands { 0.0 } else { seconds_left - dt } + lead * seconds;
        let landing = at_rest(actor, step.side, scale).position + actor.velocity * seconds_ahead;
        *foot = ActorFoot {
            position: step.lifted.position.lerp(landing, ease(swing)),
            facing: step.lifted.facing.lerp(actor.facing, ease(swing)).normalize_or(actor.facing),
            swing: swing.fract(),
        };
        step.seconds_so_far += dt;
        self.step = (!lands).then_some(step);
        self.landed = (lands && is_walking).then_some(step.side);
    }

    fn next_step(&self, actor: &Actor, scale: f32, is_walking: bool) -> Option<Step> {
        let misplacement = |side: usize| {
            let foot = self.feet[side];
            let soon = at_rest(actor, side, scale).position + actor.velocity * STANDING_STEP_SECONDS;
            foot.position.distance(soon) / scale + STANCE * foot.facing.distance(actor.facing)
        };
        let worse = usize::from(misplacement(1) > misplacement(0));
        let side = self.landed.filter(|_| is_walking).map_or(worse, |landed| 1 - landed);
        let lifted = self.feet[side];
        (is_walking || misplacement(side) > SLACK).then_some(Step { side, lifted, seconds_so_far: 0.0 })
    }
}

/// The feet, raised as their steps ask. `moving` and `run` are the figure's weights.
pub fn lifted(feet: &[ActorFoot; 2], velocity: Vec3, moving: f32, run: f32) -> [FootMoment; 2] {
    let arc = |share: f32| 4.0 * share * (1.0 - share) * (1.35 - 0.7 * share);
    // The toes point down as the foot leaves, and up just before it lands.
    let tilt = |share: f32| 6.5 * share * (1.0 - share) * (0.65 - share);
    let size = 0.5 + 0.5 * moving;
    [0, 1].map(|side| {
        let (foot, other) = (feet[side], feet[1 - side]);
        let is_next = other.swing == 0.0 && (other.position - foot.position).dot(velocity) > 0.0;
        let since_leaving = if foot.swing > 0.0 || is_next { foot.swing } else { other.swing - 1.0 } + EARLY_LIFT;
        let flight = since_leaving.max(0.0) / (1.0 + EARLY_LIFT);
        FootMoment {
            position: foot.position.into(),
            facing: Vec3::new(foot.facing.x, 0.0, foot.facing.y).into(),
            lift: (LIFT[0] * size * arc(foot.swing)).lerp(LIFT[1] * arc(flight), run),
            heel: (moving * tilt(foot.swing)).lerp(1.6 * tilt(flight).max(-0.1), run),
        }
    })
}
