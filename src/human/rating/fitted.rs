//! Written by `rocada-trainer human rating`.

use super::Scale;

pub const SCALE: Scale = Scale { offset: -0.0359, gain: 0.0882, noise: 0.1152 };
