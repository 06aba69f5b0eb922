//! Every margin and weight of the search.
//!
//! Scores are in the evaluation's units, depths in plies, reductions in 1024ths of a ply.
//!
//! They are constants, except in a build with the `tuning` feature, where each is an option.

crate::tunable::parameters! {
    aspiration_window = 20 in 5..=50 step 3;
    /// In percent, after each miss.
    aspiration_growth = 159 in 110..=250 step 9;
    /// The square of the score over this widens the first window.
    aspiration_score_divisor = 14_941 in 4096..=40_000 step 2200;

    reverse_futility_depth = 10 in 4..=14 step 1;
    reverse_futility_per_ply = 68 in 30..=150 step 8;
    reverse_futility_improving = 46 in 0..=150 step 9;
    reverse_futility_was_pv = 66 in 0..=200 step 16;
    reverse_futility_threat = 40 in 0..=200 step 14;
    /// In 128ths of the improvement.
    reverse_futility_improvement = 26 in 0..=96 step 10;
    /// For each place of the opponent's move in its order.
    reverse_futility_per_move = 6 in 0..=20 step 2;
    /// In 128ths of the correction's size.
    reverse_futility_correction = 85 in 0..=192 step 12;
    razoring_base = 176 in 0..=600 step 38;
    razoring_per_ply_squared = 170 in 50..=500 step 28;

    null_move_margin = 47 in 0..=400 step 25;
    null_move_margin_per_ply = 24 in 0..=50 step 3;
    null_move_base_reduction = 4819 in 2048..=6144 step 260;
    /// The depth, in 64ths, that adds a ply to the reduction.
    null_move_depth_per_ply = 196 in 128..=384 step 16;
    null_move_surplus_divisor = 174 in 80..=400 step 20;
    null_move_surplus_plies = 3 in 1..=7 step 1;
    /// The surplus that it takes to pass while a piece is under attack.
    null_move_threat = 150 in 0..=400 step 35;
    null_move_verification_depth = 14 in 8..=24 step 1;

    /// Up to this ply, checks and what follows them are pruned with more care.
    sacrifice_plies = 5 in 0..=12 step 1;

    probcut_depth = 5 in 4..=8 step 1;
    probcut_margin = 202 in 100..=400 step 19;
    probcut_improving = 41 in 0..=150 step 9;
    probcut_reduction = 4 in 3..=5 step 1;

    no_hash_move_depth = 4 in 2..=8 step 1;
    new_best_depth = 12 in 4..=20 step 1;
    hindsight_extension_reduction = 3 in 2..=5 step 1;
    hindsight_reduction_margin = 114 in 0..=300 step 19;

    /// A node this far above beta counts as improving, once its moves are searched.
    improving_surplus = 1 in 0..=200 step 20;
    /// The moves worth trying, in 256ths.
    late_move_count = 1100 in 256..=2048 step 110;
    late_move_count_per_ply_squared = 261 in 128..=512 step 24;
    /// In 128ths of that count.
    late_move_share_not_improving = 76 in 32..=112 step 5;
    /// What a lead of 128 over alpha adds, in the same unit.
    late_move_lead_weight = 87 in 0..=160 step 16;
    /// The history that makes a move likely to be searched a ply deeper.
    likely_depth_history_divisor = 7299 in 3000..=16_000 step 810;
    futility_depth = 9 in 4..=14 step 1;
    futility_base = 48 in 30..=300 step 17;
    futility_per_ply = 46 in 40..=200 step 10;
    futility_history_divisor = 136 in 40..=400 step 22;
    capture_futility_base = 154 in 30..=400 step 23;
    capture_futility_per_ply = 150 in 40..=300 step 16;
    history_pruning_depth = 5 in 2..=8 step 1;
    history_pruning_per_ply = 4604 in 1000..=8000 step 440;
    quiet_exchange_per_ply_squared = 26 in 5..=60 step 3;
    noisy_exchange_per_ply = 96 in 30..=200 step 11;
    noisy_exchange_history_divisor = 78 in 20..=200 step 11;

    singular_depth = 6 in 4..=10 step 1;
    /// In sixteenths, for each ply of depth.
    singular_margin = 17 in 6..=48 step 3;
    shallow_singular_margin = 29 in 0..=120 step 8;
    double_extension_margin = 17 in 0..=60 step 4;
    triple_extension_margin = 90 in 30..=250 step 14;
    /// Added to both those margins on the principal variation.
    extension_pv_margin = 145 in 0..=400 step 25;
    /// In 128ths of the correction's size, off both those margins.
    extension_correction = 64 in 0..=192 step 16;
    /// From this iteration on, a principal variation follows the hash table beyond the horizon.
    known_line_root_depth = 9 in 4..=16 step 1;

    reduction_quiet_base = 451 in 0..=2000 step 120;
    reduction_noisy_base = -81 in -1500..=1000 step 160;
    /// Times the logarithms of the depth and of the move's place in the order.
    reduction_growth = 379 in 250..=650 step 25;
    reduction_was_pv = 1391 in 0..=2048 step 130;
    reduction_pv = 941 in 0..=2048 step 130;
    reduction_cut_node = 1648 in 0..=3072 step 190;
    /// At a cut node only.
    reduction_no_hash_move = 822 in 0..=2048 step 130;
    reduction_not_improving = 941 in 0..=2048 step 130;
    reduction_check = 1100 in 0..=2048 step 130;
    reduction_evasion = 500 in 0..=2048 step 130;
    /// Taken off for each place in the order, so that the last moves are not buried.
    reduction_per_move = 30 in 0..=100 step 10;
    reduction_noisy_hash_move = 877 in 0..=2048 step 130;
    reduction_many_cutoffs = 690 in 0..=2048 step 130;
    /// In sixteenths.
    reduction_correction_weight = 128 in 0..=256 step 16;
    /// The history that takes a ply off the reduction.
    reduction_history_per_ply = 14_091 in 4096..=32_768 step 1800;
    deeper_margin = 47 in 10..=120 step 7;
    /// In sixteenths.
    deeper_margin_per_ply = 32 in 0..=96 step 6;
    shallower_margin = 8 in 0..=30 step 2;

    quiescence_futility = 151 in 50..=400 step 22;
    quiescence_exchange = -46 in -150..=50 step 12;
    /// In 128ths of what is lacking to alpha: the material that a capture must then win.
    quiescence_shortfall = 30 in 0..=96 step 8;

    /// An evaluation fades by one part in this many with each ply towards the fifty moves.
    fifty_move_fade_divisor = 220 in 120..=400 step 18;

    history_bonus_per_ply = 281 in 80..=400 step 20;
    history_bonus_limit = 1702 in 800..=3000 step 140;
    history_bonus_offset = 109 in 0..=200 step 12;
    history_penalty_per_ply = 425 in 80..=600 step 32;
    history_penalty_limit = 1865 in 800..=3000 step 140;
    history_penalty_offset = 146 in 0..=250 step 16;
    /// In 128ths of the penalty of the move tried before.
    history_next_penalty = 121 in 80..=128 step 5;
    /// Up to this depth, a quiet move earns nothing by reaching beta at the first try.
    history_routine_depth = 2 in 0..=4 step 1;
    /// In 128ths of the bonus or penalty.
    history_continuation_share = 208 in 64..=256 step 18;
    /// In 128ths: the butterfly history that one search leaves to the next.
    history_kept = 79 in 0..=128 step 14;
    history_clear_margin = 40 in 30..=250 step 14;
    /// In sixteenths, for each unit by which a quiet move changed the static evaluation.
    history_evaluation_weight = 99 in 0..=256 step 16;
    history_evaluation_limit = 137 in 40..=300 step 16;
    /// In percent of the bonus, for each surprise, to the move that made a node fail low.
    history_fail_low_share = 58 in 10..=100 step 6;
    /// In 128ths of the bonus and the penalty, for a cutoff by the hash table.
    history_hash_share = 64 in 0..=192 step 16;
    /// Such a cutoff counts against a move that was among this many in its order.
    history_early_moves = 3 in 1..=6 step 1;
    history_surprise_bonus = 1000 in 0..=2500 step 200;
    /// In 128ths of the nearer moves' weight.
    history_pawn_weight = 106 in 0..=256 step 20;
    /// In the same unit.
    history_fourth_ply_weight = 65 in 0..=160 step 10;
    /// In 128ths of a quiet move's history, for pruning and reducing.
    history_noisy_weight = 117 in 0..=256 step 22;
    ordering_victim_weight = 16 in 4..=32 step 2;
    ordering_exchange_divisor = 72 in 16..=256 step 15;
    ordering_check_bonus = 9919 in 0..=20_000 step 1200;
    ordering_threat_bonus = 7000 in 0..=20_000 step 1200;
    ordering_escape_bonus = 10_000 in 0..=20_000 step 1200;
    ordering_rescue_bonus = 6000 in 0..=20_000 step 1200;
    ordering_loss_penalty = 12_000 in 0..=25_000 step 1500;
    ordering_killer_bonus = 7000 in 0..=20_000 step 1200;
    /// Up to this depth the killer is tried before the quiet moves are listed.
    ordering_killer_depth = 2 in 0..=6 step 1;
    /// Quiet moves of less merit come after the captures that lose material.
    ordering_bad_quiet = -12_000 in -30_000..=0 step 2000;

    /// Each table's share of the correction, in 1024ths.
    correction_pawns = 42 in 20..=160 step 9;
    correction_pieces = 58 in 20..=160 step 9;
    correction_moves = 75 in 20..=160 step 9;
    correction_last_move = 33 in 0..=160 step 9;
    /// In 128ths of the error, for each ply of depth.
    correction_bonus_per_ply = 22 in 4..=48 step 3;
    correction_bonus_limit = 250 in 96..=512 step 26;

    /// The moves over which a clock is spread, with an increment and without.
    time_horizon = 20 in 10..=40 step 2;
    time_horizon_sudden_death = 30 in 15..=60 step 3;
    /// The rest are in percent.
    time_increment_share = 74 in 40..=100 step 4;
    time_soft_share = 64 in 30..=120 step 6;
    time_hard_share = 459 in 200..=800 step 38;
    time_most_of_the_clock = 56 in 35..=80 step 3;
    time_ponder_share = 125 in 100..=160 step 4;
    time_effort_base = 241 in 150..=320 step 11;
    time_effort_weight = 177 in 80..=220 step 9;
    time_unstable = 157 in 100..=220 step 8;
    time_stable = 75 in 50..=100 step 3;
    /// What is left of the instability after each iteration with the same best move.
    time_instability_kept = 65 in 40..=90 step 3;
    time_least_worry = 83 in 60..=100 step 2;
    time_most_worry = 175 in 110..=250 step 9;
    /// The fall in score that doubles the time.
    time_doubling_fall = 125 in 50..=400 step 22;
}
