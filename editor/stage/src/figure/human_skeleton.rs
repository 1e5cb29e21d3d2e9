//! The joints of a person 1.7 m tall, standing with the arms down. Each pair is the left and then the right.

use super::limbs::{Joint, Limb, joint};

pub const HEIGHT: f32 = 1.7;
pub const EYE_HEIGHT: f32 = 1.59;
pub const ANKLE_HEIGHT: f32 = 0.075;
/// How far the ball of the foot is ahead of the ankle, and how high.
pub const BALL_AHEAD: f32 = 0.115;
pub const BALL_HEIGHT: f32 = 0.025;
/// From the middle of the body to a hip joint, and to a shoulder.
pub const HIP_OUT: f32 = 0.088;
pub const SHOULDER_OUT: f32 = 0.19;
/// How far the hip joints are below `Hips`.
pub const HIP_DROP: f32 = 0.04;

pub const LEG: Limb = Limb { upper: 0.405, lower: 0.41, jut: 1.0 };
pub const ARM: Limb = Limb { upper: 0.28, lower: 0.24, jut: -1.0 };

pub const HIPS: usize = 0;
pub const SPINE: usize = 1;
pub const CHEST: usize = 2;
pub const NECK: usize = 3;
pub const HEAD: usize = 4;
pub const UPPER_ARM: [usize; 2] = [5, 8];
pub const LOWER_ARM: [usize; 2] = [6, 9];
pub const HAND: [usize; 2] = [7, 10];
pub const UPPER_LEG: [usize; 2] = [11, 15];
pub const LOWER_LEG: [usize; 2] = [12, 16];
pub const FOOT: [usize; 2] = [13, 17];
pub const TOES: [usize; 2] = [14, 18];
/// The sign of x on each side.
pub const OUTWARD: [f32; 2] = [1.0, -1.0];

const KNEE: f32 = ANKLE_HEIGHT + LEG.lower;
const HIP: f32 = KNEE + LEG.upper;
const SHOULDER: f32 = 1.375;
const ELBOW: f32 = SHOULDER - ARM.upper;
const WRIST: f32 = ELBOW - ARM.lower;

pub const JOINTS: [Joint; 19] = [
    joint("Hips", None, [0.0, HIP + HIP_DROP, 0.0]),
    joint("Spine", Some(HIPS), [0.0, 1.04, 0.0]),
    joint("Chest", Some(SPINE), [0.0, 1.2, 0.0]),
    joint("Neck", Some(CHEST), [0.0, 1.42, 0.0]),
    joint("Head", Some(NECK), [0.0, 1.5, 0.0]),
    joint("LeftUpperArm", Some(CHEST), [SHOULDER_OUT, SHOULDER, 0.0]),
    joint("LeftLowerArm", Some(UPPER_ARM[0]), [SHOULDER_OUT, ELBOW, 0.0]),
    joint("LeftHand", Some(LOWER_ARM[0]), [SHOULDER_OUT, WRIST, 0.0]),
    joint("RightUpperArm", Some(CHEST), [-SHOULDER_OUT, SHOULDER, 0.0]),
    joint("RightLowerArm", Some(UPPER_ARM[1]), [-SHOULDER_OUT, ELBOW, 0.0]),
    joint("RightHand", Some(LOWER_ARM[1]), [-SHOULDER_OUT, WRIST, 0.0]),
    joint("LeftUpperLeg", Some(HIPS), [HIP_OUT, HIP, 0.0]),
    joint("LeftLowerLeg", Some(UPPER_LEG[0]), [HIP_OUT, KNEE, 0.0]),
    joint("LeftFoot", Some(LOWER_LEG[0]), [HIP_OUT, ANKLE_HEIGHT, 0.0]),
    joint("LeftToes", Some(FOOT[0]), [HIP_OUT, BALL_HEIGHT, BALL_AHEAD]),
    joint("RightUpperLeg", Some(HIPS), [-HIP_OUT, HIP, 0.0]),
    joint("RightLowerLeg", Some(UPPER_LEG[1]), [-HIP_OUT, KNEE, 0.0]),
    joint("RightFoot", Some(LOWER_LEG[1]), [-HIP_OUT, ANKLE_HEIGHT, 0.0]),
    joint("RightToes", Some(FOOT[1]), [-HIP_OUT, BALL_HEIGHT, BALL_AHEAD]),
];
