//! The numbers round the network that a tuner may change.

crate::tunable::parameters! {
    /// The network's value counts this many 1024ths, and more with each piece on the board.
    material_scale_base = 800 in 560..=1100 step 34;
    material_scale_per_piece = 16 in 0..=40 step 3;
}
