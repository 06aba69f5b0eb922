//! Levels of strength: seeing less far, and choosing loosely among the moves that look good.

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::search::{Limits, Line};

/// How a level below full strength plays. Nothing here depends on the speed of the machine.
struct Handicap {
    depth: u32,
    nodes: u64,
    /// How many of the best moves get a real score, and so a chance to be played.
    candidates: usize,
    /// A move that looks this many centipawns worse is played e times less often.
    looseness: f64,
}

const fn handicap(depth: u32, nodes: u64, candidates: usize, looseness: f64) -> Handicap {
    Handicap { depth, nodes, candidates, looseness }
}

const LIMITED_LEVELS: usize = 19;

const HANDICAPS: [Handicap; LIMITED_LEVELS] = [
    handicap(1, 500, 32, 400.0),
    handicap(1, 500, 24, 280.0),
    handicap(1, 500, 18, 200.0),
    handicap(1, 500, 14, 150.0),
    handicap(1, 500, 10, 110.0),
    handicap(2, 600, 8, 90.0),
    handicap(2, 700, 7, 70.0),
    handicap(2, 800, 6, 55.0),
    handicap(3, 900, 5, 45.0),
    handicap(3, 1000, 4, 36.0),
    handicap(4, 1200, 4, 28.0),
    handicap(5, 1500, 3, 22.0),
    handicap(6, 2000, 3, 17.0),
    handicap(7, 2600, 3, 13.0),
    handicap(8, 3300, 2, 10.0),
    handicap(10, 4500, 2, 7.0),
    handicap(12, 6000, 2, 4.0),
    handicap(16, 7000, 1, 1.0),
    handicap(20, 14_000, 1, 1.0),
];

// `scripts/level_ladder.py` prints this table.
const ELO: [i32; LIMITED_LEVELS] = [
    90, 310, 530, 730, 930, 1130, 1320, 1500, 1660, 1760, 1820, 1880, 1990, 2140, 2310, 2480, 2630,
    2800, 2960,
];

/// A move that looks worse than the best by more than this many times the looseness is never played.
const PLAUSIBLE_LOSS: f64 = 3.0;

/// A strength from 1 to 20, where 20 is full strength.
#[doc(alias = "skill")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(usize);

impl Level {
    /// Level 20, with no handicap.
    pub const FULL: Self = Self(LIMITED_LEVELS);
    pub(super) const LOWEST_ELO: i32 = ELO[0];
    pub(super) const HIGHEST_ELO: i32 = ELO[LIMITED_LEVELS - 1];

    /// The level with this number, or the nearest that exists.
    pub fn new(number: i32) -> Self {
        Self(number.clamp(1, Self::FULL.number()) as usize - 1)
    }

    /// The limited level whose rating is closest to `elo`.
    pub fn nearest_to(elo: i32) -> Self {
        Self((0..LIMITED_LEVELS).min_by_key(|&index| ELO[index].abs_diff(elo)).unwrap_or(0))
    }

    /// From 1 to 20.
    pub const fn number(self) -> i32 {
        self.0 as i32 + 1
    }

    /// The rating on the scale of `UCI_Elo`. Full strength has none: it depends on the machine.
    pub fn elo(self) -> Option<i32> {
        ELO.get(self.0).copied()
    }

    /// Tightens `limits` to this level's. Any clock stays, so that a slow machine still moves in time.
    pub(super) fn restrict(self, limits: Limits) -> Limits {
        let Some(&Handicap { depth, nodes, .. }) = self.handicap() else { return limits };
        Limits {
            depth: Some(limits.depth.map_or(depth, |asked| asked.min(depth))),
            nodes: Some(limits.nodes.map_or(nodes, |asked| asked.min(nodes))),
            ..limits
        }
    }

    /// How many lines [`choose`](Self::choose) wants.
    pub(super) fn candidates(self) -> usize {
        self.handicap().map_or(1, |handicap| handicap.candidates)
    }

    /// The index of the line to play, of `lines` with the best first.
    pub(super) fn choose(self, lines: &[Line], rng: &mut impl Rng) -> usize {
        let Some(handicap) = self.handicap() else { return 0 };
        // A mate that is in sight is never put off, or won games would not end.
        if lines.first().is_none_or(|best| best.score.is_win()) {
            return 0;
        }
        let weight = |&index: &usize| {
            let loss = f64::from(lines[0].score - lines[index].score) / handicap.looseness;
            if loss > PLAUSIBLE_LOSS { 0.0 } else { (-loss.max(0.0)).exp() }
        };
        let indices: Vec<usize> = (0..lines.len().min(handicap.candidates)).collect();
        indices.choose_weighted(rng, weight).map_or(0, |&index| index)
    }

    fn handicap(self) -> Option<&'static Handicap> {
        HANDICAPS.get(self.0)
    }
}

impl Default for Level {
    fn default() -> Self {
        Self::FULL
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::StdRng;

    use super::*;
    use crate::chess::Position;
    use crate::search::{Bound, Score};

    /// How often each of these scores is chosen in a thousand tries.
    fn picks<const N: usize>(level: i32, scores: [Score; N]) -> [u32; N] {
        let moves = vec![Position::start().legal_moves()[0]];
        let lines = scores.map(|score| Line { score, bound: Bound::Exact, moves: moves.clone() });
        let mut rng = StdRng::seed_from_u64(1);
        let mut picks = [0; N];
        (0..1000).for_each(|_| picks[Level::new(level).choose(&lines, &mut rng)] += 1);
        picks
    }

    #[test]
    fn no_level_is_better_off_than_the_next() {
        assert!(ELO.is_sorted_by(|lower, higher| lower < higher));
        assert!(HANDICAPS.is_sorted_by(|lower, higher| {
            lower.depth <= higher.depth
                && lower.nodes <= higher.nodes
                && lower.candidates >= higher.candidates
                && lower.looseness >= higher.looseness
        }));
    }

    #[test]
    fn small_errors_are_common_and_implausible_ones_never_happen() {
        let scores = [0, -20, -100, -900].map(Score::from_centipawns);
        let [best, close, poor, blunder] = picks(7, scores);
        assert!(best > close && close > poor && poor > 0, "{best} {close} {poor}");
        assert_eq!(blunder, 0);
        assert_eq!(picks(20, scores), [1000, 0, 0, 0]);
    }

    #[test]
    fn the_fastest_mate_in_sight_is_played() {
        assert_eq!(picks(1, [Score::mate_in(1), Score::mate_in(3)]), [1000, 0]);
    }
}
