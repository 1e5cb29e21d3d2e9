//! Drives and feet.

pub type Motor = crate::locomotion::Motor;
