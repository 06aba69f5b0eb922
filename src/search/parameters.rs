//! Every margin and weight of the search.
//!
//! Scores are in the evaluation's units, depths in plies, reductions in 1024ths of a ply.
//!
//! They are constants, except in a build with the `tuning` feature, where each is an option.

use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// A parameter of a tuning build. Its value is shared by the whole process.
pub struct Tunable {
    pub name: &'static str,
    pub default: i32,
    pub min: i32,
    pub max: i32,
    value: &'static AtomicI32,
}

impl Tunable {
    pub fn set(&self, value: i32) {
        self.value.store(value, Relaxed);
    }
}

const IS_TUNING: bool = cfg!(feature = "tuning");

macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident = $value:literal in $min:literal..=$max:literal;)*) => {
        struct Values {
            $($name: AtomicI32,)*
        }

        static VALUES: Values = Values { $($name: AtomicI32::new($value),)* };

        /// Empty in an ordinary build.
        pub static TUNABLES: &[Tunable] = if IS_TUNING {
            &[$(Tunable {
                name: stringify!($name),
                default: $value,
                min: $min,
                max: $max,
                value: &VALUES.$name,
            },)*]
        } else {
            &[]
        };

        $(
            $(#[$doc])*
            #[inline(always)]
            pub fn $name() -> i32 {
                if IS_TUNING { VALUES.$name.load(Relaxed) } else { $value }
            }
        )*
    };
}

parameters! {
    aspiration_window = 14 in 5..=50;
    /// In percent, after each miss.
    aspiration_growth = 140 in 110..=250;

    reverse_futility_depth = 10 in 4..=14;
    reverse_futility_per_ply = 70 in 30..=150;
    reverse_futility_improving = 65 in 0..=150;
    razoring_base = 280 in 0..=600;
    razoring_per_ply_squared = 220 in 50..=500;

    null_move_margin = 170 in 0..=400;
    null_move_margin_per_ply = 18 in 0..=50;
    null_move_reduction = 4 in 2..=6;
    null_move_depth_divisor = 3 in 2..=6;
    null_move_surplus_divisor = 200 in 80..=400;
    null_move_verification_depth = 14 in 8..=24;

    probcut_depth = 5 in 4..=8;
    probcut_margin = 230 in 100..=400;
    probcut_improving = 50 in 0..=150;
    probcut_reduction = 4 in 3..=5;

    no_hash_move_depth = 4 in 2..=8;
    new_best_depth = 12 in 4..=20;
    hindsight_extension_reduction = 3 in 2..=5;
    hindsight_reduction_margin = 110 in 0..=300;

    late_move_base = 3 in 1..=8;
    futility_depth = 9 in 4..=14;
    futility_base = 130 in 30..=300;
    futility_per_ply = 100 in 40..=200;
    futility_history_divisor = 128 in 40..=400;
    capture_futility_base = 150 in 30..=400;
    capture_futility_per_ply = 150 in 40..=300;
    history_pruning_depth = 5 in 2..=8;
    history_pruning_per_ply = 3500 in 1000..=8000;
    quiet_exchange_per_ply_squared = 20 in 5..=60;
    noisy_exchange_per_ply = 90 in 30..=200;
    noisy_exchange_history_divisor = 64 in 20..=200;

    singular_depth = 6 in 4..=10;
    /// In sixteenths, for each ply of depth.
    singular_margin = 16 in 6..=48;
    shallow_singular_margin = 30 in 0..=120;
    double_extension_margin = 14 in 0..=60;
    triple_extension_margin = 90 in 30..=250;

    reduction_quiet_base = 800 in 0..=2000;
    reduction_noisy_base = -200 in -1500..=1000;
    /// Times the logarithms of the depth and of the move's place in the order.
    reduction_growth = 420 in 250..=650;
    reduction_was_pv = 900 in 0..=2048;
    reduction_pv = 500 in 0..=2048;
    reduction_cut_node = 1600 in 0..=3072;
    reduction_not_improving = 700 in 0..=2048;
    reduction_check = 900 in 0..=2048;
    reduction_noisy_hash_move = 900 in 0..=2048;
    reduction_many_cutoffs = 800 in 0..=2048;
    reduction_per_correction = 6 in 0..=16;
    reduction_history_divisor = 10 in 4..=32;
    deeper_margin = 45 in 10..=120;
    shallower_margin = 9 in 0..=30;

    quiescence_futility = 170 in 50..=400;
    quiescence_exchange = -40 in -150..=50;

    history_bonus_per_ply = 220 in 80..=400;
    history_bonus_limit = 1900 in 800..=3000;
    history_penalty_per_ply = 260 in 80..=600;
    history_penalty_limit = 1600 in 800..=3000;
    history_clear_margin = 90 in 30..=250;
    /// For each unit by which a quiet move changed the static evaluation.
    history_per_evaluation = 6 in 0..=16;
    ordering_victim_weight = 16 in 4..=32;
    ordering_exchange_divisor = 64 in 16..=256;
    ordering_check_bonus = 8000 in 0..=20_000;
    ordering_threat_bonus = 8000 in 0..=20_000;

    /// Each table's share of the correction, in 1024ths.
    correction_pawns = 70 in 20..=160;
    correction_pieces = 56 in 20..=160;
    correction_moves = 64 in 20..=160;

    /// The moves over which a clock is spread, with an increment and without.
    time_horizon = 20 in 10..=40;
    time_horizon_sudden_death = 30 in 15..=60;
    /// The rest are in percent.
    time_increment_share = 80 in 40..=100;
    time_soft_share = 66 in 30..=120;
    time_hard_share = 450 in 200..=800;
    time_ponder_share = 125 in 100..=160;
    time_effort_base = 240 in 150..=320;
    time_effort_weight = 165 in 80..=220;
    time_unstable = 145 in 100..=220;
    time_stable = 82 in 50..=100;
    /// The fall in score that doubles the time.
    time_doubling_fall = 130 in 50..=400;
}
