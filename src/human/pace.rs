//! How long a person takes over a move.

use std::time::Duration;

use rand::{Rng, RngExt};

use crate::chess::{Move, Position};
use crate::search::Limits;

/// The time for an ordinary move when there is no clock.
const CASUAL: Duration = Duration::from_secs(2);
/// Nobody wants to wait longer than this for an ordinary move, however long the game.
const LEISURELY: Duration = Duration::from_secs(12);
/// This much of a clock is never spent on show.
const RESERVE: Duration = Duration::from_secs(5);
const MOVES_AHEAD: u32 = 50;
/// People know their first moves by heart.
const OPENING_MOVES: u32 = 8;

/// The time that a move deserves, where an ordinary one has 1. It follows the entropy of the
/// `ideas`: a recapture has almost none, and a quiet position with many plans the most.
pub(super) fn effort(position: &Position, ideas: &[(Move, f32)], rng: &mut impl Rng) -> f64 {
    let surprise = |chance: f32| if chance > 0.0 { -chance * chance.ln() } else { 0.0 };
    let entropy = f64::from(ideas.iter().map(|&(_, chance)| surprise(chance)).sum::<f32>());
    let novelty =
        f64::from(position.fullmove_number().min(OPENING_MOVES)) / f64::from(OPENING_MOVES);
    (0.2 + 0.7 * entropy * novelty) * rng.random_range(-0.4..0.4_f64).exp()
}

pub(super) fn thinking_time(effort: f64, limits: Limits) -> Duration {
    // A clock that counts nodes does not see time pass.
    if limits.node_rate.is_some() {
        return Duration::ZERO;
    }
    let time = limits.clock.map_or(CASUAL.mul_f64(effort), |clock| {
        let spare = clock.remaining.saturating_sub(RESERVE);
        let ordinary = (spare / MOVES_AHEAD).saturating_add(clock.increment / 2).min(LEISURELY);
        ordinary.mul_f64(effort).min(spare / 10)
    });
    limits.move_time.map_or(time, |limit| time.min(limit / 4 * 3))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::search::Clock;

    proptest! {
        #[test]
        fn the_pace_never_comes_near_the_flag(
            effort in 0.0..10.0,
            remaining in prop_oneof![0..20_000_u64, any::<u64>()],
            increment in prop_oneof![0..60_000_u64, any::<u64>()],
        ) {
            let [remaining, increment] = [remaining, increment].map(Duration::from_millis);
            let clock = Some(Clock { remaining, increment, moves_to_go: None });
            let time = thinking_time(effort, Limits { clock, ..Limits::default() });
            prop_assert!(time.is_zero() || remaining - time >= RESERVE && time <= remaining / 10);
            prop_assert!(thinking_time(effort, Limits::move_time(remaining)) <= remaining);
        }
    }
}
