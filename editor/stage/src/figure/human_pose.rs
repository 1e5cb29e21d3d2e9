//! A person's bones at one moment. The trunk is placed first, and then each limb is solved to where it should end.
//!
//! A pose only moves those ends and the trunk, by its weight, so any pose blends with any other. The numbers are
//! lengths on the 1.7 m figure and amounts for `turn`, and were chosen by eye.

use glam::{Affine3A, FloatExt, Mat3A, Vec3A};

use super::human_skeleton::{
    ANKLE_HEIGHT, ARM, BALL_AHEAD, BALL_HEIGHT, CHEST, FOOT, HAND, HEAD, HIP_DROP, HIP_OUT, HIPS, JOINTS, LEG,
    LOWER_ARM, LOWER_LEG, NECK, OUTWARD, SPINE, TOES, UPPER_ARM, UPPER_LEG,
};
use super::limbs::{attach, bone, ease, facing, place_of, swing, turn};
use super::moment::{Moment, Weights};

const LEG_LENGTH: f32 = LEG.upper + LEG.lower;
/// The most that the hips sink to keep a foot flat. Beyond that its heel comes up.
const DEEPEST_STRIDE: f32 = 0.1;
/// The hips hang back from a planted foot that is further behind than this, as in a first step, by at most so much.
const LONGEST_TRAIL: f32 = 0.32;
const MOST_LAG: f32 = 0.12;
/// Metres between the holds of one hand or foot on a ladder.
const RUNGS: f32 = 0.6;

/// A foot, in the figure's own space.
#[derive(Clone, Copy)]
struct Foot {
    /// Beneath the ankle, if the foot were flat.
    sole: Vec3A,
    ahead: Vec3A,
    lift: f32,
    heel: f32,
}

struct Poser<'a> {
    moment: &'a Moment,
    weights: Weights,
    feet: [Foot; 2],
    /// How far the left foot is ahead of the right.
    stride: f32,
    /// How far it must bend down to what it reaches for, from 0 to 1.
    stoop: f32,
    /// From -1 to 1, with the left hand and the right foot highest at 1.
    rung: f32,
}

pub fn pose(moment: &Moment, bones: &mut [Affine3A]) {
    let poser = Poser::new(moment);
    poser.pose_trunk(bones);
    for side in 0..2 {
        poser.pose_leg(side, bones);
        poser.pose_arm(side, bones);
    }
}

impl<'a> Poser<'a> {
    fn new(moment: &'a Moment) -> Self {
        let weights = moment.weights.zip(&moment.weights, |weight, _, _| ease(weight));
        let feet = moment.feet.map(|foot| Foot {
            sole: moment.own_point(foot.position) + Vec3A::Y * foot.lift,
            ahead: moment.own_way(foot.facing),
            lift: foot.lift,
            heel: foot.heel,
        });
        let reach_height = (moment.reach_for.y - moment.position.y) / moment.scale;
        Self {
            moment,
            weights,
            feet,
            stride: (feet[0].sole.z - feet[1].sole.z).clamp(-0.68, 0.68),
            stoop: weights.reach * (1.0 - reach_height / 0.9).clamp(0.0, 1.0) * (1.0 - weights.sit),
            rung: if weights.climb > 0.0 { swing(moment.position.y / (RUNGS * moment.scale)) } else { 0.0 },
        }
    }

    /// The hips vault over a nearly straight leg, so they are lowest when the feet are furthest apart.
    fn walking_hip_height(&self, lag: f32) -> f32 {
        let Weights { moving, run, .. } = self.weights;
        let leg = LEG_LENGTH * (0.998 - 0.004 * moving - 0.05 * run);
        let half_stride = self.stride / 2.0 * (1.0 - 0.6 * run);
        let flight = run * 0.6 * self.feet[0].lift.min(self.feet[1].lift);
        let mut height = (leg * leg - half_stride * half_stride).sqrt() + flight;
        for (foot, outward) in self.feet.iter().zip(OUTWARD) {
            let across = Vec3A::new(foot.sole.x - outward * HIP_OUT, 0.0, foot.sole.z + lag).length_squared();
            let longest = 0.998 * LEG_LENGTH;
            height = height.min(
                foot.sole.y
                    + 2.0 * foot.lift
                    + 0.15 * foot.heel.max(0.0)
                    + (longest * longest - across).max(0.0).sqrt(),
            );
        }
        ANKLE_HEIGHT + HIP_DROP + height.max(LEG_LENGTH - DEEPEST_STRIDE)
    }

    fn pose_trunk(&self, bones: &mut [Affine3A]) {
        let Weights { moving, run, crouch, climb, sit, lie, aim, cover_eyes, .. } = self.weights;
        let upright = (1.0 - sit) * (1.0 - lie);
        // From -1 with all the weight on the right foot to 1 on the left.
        let on_left = ((self.feet[1].lift - self.feet[0].lift) * 14.0).clamp(-1.0, 1.0) * (1.0 - 0.6 * run);
        let breath = swing(self.moment.clock / 3.6);

        let trail = -self.feet[0].sole.z.min(self.feet[1].sole.z);
        let lag = (0.5 * (trail - LONGEST_TRAIL)).clamp(0.0, MOST_LAG) * (1.0 - run);
        let mut hips = Vec3A::new(0.02 * on_left, self.walking_hip_height(lag), -lag);
        hips = hips.lerp(Vec3A::new(hips.x, 0.56, -0.2), self.stoop);
        hips = hips.lerp(Vec3A::new(hips.x, 0.36 + 0.16 * moving, -0.2 + 0.08 * moving), crouch);
        hips = hips.lerp(Vec3A::new(0.0, 0.85, -0.08), climb);
        hips = hips.lerp(Vec3A::new(0.0, 0.53, -0.32), sit);
        hips = hips.lerp(Vec3A::new(0.0, 0.11, -1.4 * lie * (1.0 - lie)), ease(1.5 * self.moment.weights.lie));

        // To sit down or get up, it leans over its feet.
        let rising = 4.0 * sit * (1.0 - sit) + 2.0 * lie * (1.0 - lie);
        let lean = upright * (0.05 * moving + 0.2 * run + (0.95 * crouch).max(1.1 * self.stoop)) + 0.6 * rising;
        let reclining = ease(2.0 * self.moment.weights.lie - 1.0);
        let feet_turned = (self.feet[0].ahead.x + self.feet[1].ahead.x) / 2.0;
        let twist = -0.22 * self.stride * upright;
        let banking = (-0.04 * self.moment.turning * run).clamp(-0.2, 0.2);
        let hip_yaw = twist + 0.5 * feet_turned;
        let hip_pitch = (0.6 * lean).lerp(-2.0, reclining);
        bones[HIPS] = bone(turn(hip_pitch, hip_yaw, 0.04 * on_left + banking), hips);

        let gaze = self.moment.gaze * (1.0 - lie) * (1.0 - cover_eyes);
        let chest_yaw = -twist * (0.8 + run) * (1.0 - aim) + 0.3 * gaze.x;
        let bend =
            turn(0.22 * lean + 0.06 * cover_eyes + 0.008 * breath, (chest_yaw - hip_yaw) / 2.0, -0.025 * on_left);
        attach(&JOINTS, bones, SPINE, bend);
        attach(&JOINTS, bones, CHEST, bend);
        let nod = gaze.y - 0.8 * lean + 0.3 * cover_eyes + 0.25 * lie - 0.3 * climb;
        let look = turn(nod / 2.0, (gaze.x - chest_yaw) / 2.0, 0.0);
        attach(&JOINTS, bones, NECK, look);
        attach(&JOINTS, bones, HEAD, look);
    }

    fn pose_leg(&self, side: usize, bones: &mut [Affine3A]) {
        let Weights { climb, lie, crouch, .. } = self.weights;
        let outward = OUTWARD[side];
        let Foot { mut sole, mut ahead, mut heel, .. } = self.feet[side];
        if climb + lie > 0.0 {
            sole = sole.lerp(Vec3A::new(0.1 * outward, 0.2 - 0.15 * outward * self.rung, 0.1), climb);
            let stretching = ease(2.0 * self.moment.weights.lie - 0.8);
            let raised = 0.3 * stretching * (1.0 - stretching);
            sole = sole.lerp(Vec3A::new(0.11 * outward, 0.13, 0.745), stretching) + Vec3A::Y * raised;
            heel = heel.lerp(-0.9, stretching);
            ahead = ahead.lerp(Vec3A::Z, stretching.max(climb)).normalize_or(Vec3A::Z);
        }
        let hip = place_of(&JOINTS, bones, UPPER_LEG[side]);
        let flat_ankle = sole + Vec3A::Y * ANKLE_HEIGHT;
        if (hip - flat_ankle).dot(ahead) > 0.0 {
            // A foot that is left behind rolls onto its ball.
            heel = heel.max((hip.distance(flat_ankle) - LEG_LENGTH) / BALL_AHEAD).min(0.9);
        }
        let level = (1.0 - heel * heel).sqrt();
        let flat = facing(ahead);
        let tilted = Mat3A::from_cols(flat.x_axis, Vec3A::Y * level + ahead * heel, ahead * level - Vec3A::Y * heel);
        let ball = sole + ahead * BALL_AHEAD + Vec3A::Y * BALL_HEIGHT;
        let ankle = ball + tilted * Vec3A::new(0.0, ANKLE_HEIGHT - BALL_HEIGHT, -BALL_AHEAD);

        // The knee goes the way that the toes point. Crossing the leg with the hinge keeps that so as the thigh rises.
        let hinge = (flat.x_axis + bones[HIPS].matrix3.x_axis) / 2.0;
        let hint = hinge.cross(hip - ankle).normalize_or(ahead) + hinge * outward * (0.05 + 0.25 * crouch);
        let leg = LEG.solve(hip, ankle, hint);
        bones[UPPER_LEG[side]] = leg.upper;
        bones[LOWER_LEG[side]] = leg.lower;
        bones[FOOT[side]] = bone(tilted, leg.end);
        let is_on_toes = heel > 0.0 && self.feet[side].lift < BALL_HEIGHT;
        bones[TOES[side]] = bone(if is_on_toes { flat } else { tilted }, place_of(&JOINTS, bones, TOES[side]));
    }

    fn pose_arm(&self, side: usize, bones: &mut [Affine3A]) {
        let Weights { run, crouch, climb, sit, lie, reach, aim, wave, cover_eyes, carry, .. } = self.weights;
        let outward = OUTWARD[side];
        let is_right = side == 1;
        let chest = bones[CHEST].matrix3;
        let shoulder = place_of(&JOINTS, bones, UPPER_ARM[side]);
        let from_shoulder = |out: f32, up: f32, ahead: f32| shoulder + chest * Vec3A::new(out * outward, up, ahead);

        // Each arm swings against the leg on its own side, and bends more on its way forward.
        let forward = -outward * self.stride;
        let bent = 0.11 * forward * forward + 0.11 * forward.max(0.0);
        let walking = from_shoulder(0.04, -0.512 + bent, 0.04 + 0.33 * forward);
        let running = from_shoulder(0.02 - 0.08 * forward, -0.29 + 0.2 * forward, 0.15 + 0.26 * forward);
        let mut hand = walking.lerp(running, run);
        let mut elbow = chest * Vec3A::new(0.25 * outward, -0.2, -1.0);
        let mut blend = |weight: f32, target: &dyn Fn() -> Vec3A, out: f32| {
            if weight > 0.0 {
                hand = hand.lerp(target(), weight);
                elbow = elbow.lerp(chest * Vec3A::new(out * outward, -1.0, -0.6), weight);
            }
        };
        let knee = bones[LOWER_LEG[side]].translation;
        blend(crouch.max(self.stoop), &|| knee + Vec3A::new(0.03 * outward, 0.03, 0.07), 0.9);
        blend(sit, &|| knee + Vec3A::new(0.02 * outward, 0.11, -0.17), 0.5);
        blend(lie, &|| from_shoulder(0.07, -0.5, -0.03), 0.6);
        blend(carry[side], &|| from_shoulder(-0.02, -0.25, 0.26), 0.4);
        blend(aim, &|| shoulder + Vec3A::new(-0.165 * outward, -0.03, 0.45), 0.6);
        let head = bones[HEAD];
        blend(cover_eyes, &|| head.transform_point3a(Vec3A::new(0.058 * outward, -0.01, 0.135)), 0.7);
        blend(climb, &|| Vec3A::new(0.19 * outward, 1.5 + 0.15 * outward * self.rung, 0.24), 0.7);
        if is_right {
            blend(wave, &|| from_shoulder(0.2 + 0.09 * swing(2.0 * self.moment.clock), 0.3, 0.12), 1.2);
            let toward = || {
                let way = self.moment.own_point(self.moment.reach_for) - shoulder;
                shoulder + way.with_z(way.z.max(0.15)).clamp_length_max(0.49)
            };
            blend(reach, &toward, 0.5);
        }

        let arm = ARM.solve(shoulder, hand, elbow);
        bones[UPPER_ARM[side]] = arm.upper;
        bones[LOWER_ARM[side]] = arm.lower;
        bones[HAND[side]] = bone(arm.lower.matrix3, arm.end);
    }
}
