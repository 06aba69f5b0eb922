//! What a rating means for one move. Nothing here depends on the speed of the machine.

use crate::knowledge::solved_endings;
use crate::search::{Limits, Request};

/// The weak end of the scale.
pub const LOWEST_ELO: i32 = ANCHORS[0].elo;
/// The strong end, which is still short of full strength.
pub const HIGHEST_ELO: i32 = ANCHORS[ANCHORS.len() - 1].elo;

/// Ratings in between are interpolated. `docs/calibration.md` says how these were set.
const ANCHORS: [Handicap; 8] = [
    anchor(90, 1.0, 2.8, 30.0, 9000.0),
    anchor(550, 0.94, 2.05, 30.0, 8000.0),
    anchor(1000, 0.824, 1.71, 48.9, 5740.0),
    anchor(1250, 0.715, 1.57, 72.8, 4330.0),
    anchor(1500, 0.472, 1.49, 153.0, 2260.0),
    anchor(2000, 0.274, 1.44, 348.0, 761.0),
    anchor(2600, 0.02, 1.3, 3500.0, 25.0),
    anchor(2960, 0.0001, 1.2, 14_000.0, 4.0),
];

/// The evaluation from which a game counts as won: about a piece.
const WON: i32 = 500;
/// From this rating a player knows how to mate a bare king.
const SCHOOLED_ELO: i32 = 1000;
/// From this one, how to go about bishop and knight, or queen against rook.
const MASTER_ELO: i32 = 2300;
/// Up to the first rating mates are missed as people miss them, and from the second never.
const MATE_BLINDNESS: (i32, i32) = (2000, 2600);
/// After this many plies without a capture or pawn move no mate is missed, so that won games end.
const URGENCY: u16 = 50;
/// The plies without a capture or pawn move after which a player who has won gets on with it.
const PATIENCE: u16 = 16;
const UNSCHOOLED_PATIENCE: u16 = 30;
/// Enough to mate with a rook in the moves that patience leaves.
const TECHNIQUE_NODES: f64 = 8000.0;
/// In the first moves every rating puts up with this much, or the best would know one opening.
const OPENING_TOLERANCE: f64 = 60.0;
const OPENING_MOVES: u32 = 4;

/// How a player of some rating goes about one move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handicap {
    pub(super) elo: i32,
    /// The share of moves that are made on impulse, with no check.
    pub(super) haste: f64,
    /// The temperature of an impulse. At one, moves come as often as the model says.
    pub(super) wildness: f64,
    /// For the search that the drawn move is held against.
    nodes: f64,
    /// A move that the search finds this many centipawns worse is played e times less often.
    pub(super) tolerance: f64,
    /// The share of moves on which a mate has to come to mind, like any other move.
    pub(super) mate_blindness: f64,
    pub(super) is_opening: bool,
    pub(super) is_winning: bool,
    /// Plays the search's move, whatever people would.
    pub(super) uses_technique: bool,
}

const fn anchor(elo: i32, haste: f64, wildness: f64, nodes: f64, tolerance: f64) -> Handicap {
    Handicap {
        elo,
        haste,
        wildness,
        nodes,
        tolerance,
        mate_blindness: 0.0,
        is_opening: false,
        is_winning: false,
        uses_technique: false,
    }
}

impl Handicap {
    /// For the position of `request`. A rating beyond the scale counts as its end.
    pub fn new(elo: i32, request: &Request) -> Self {
        let (mut handicap, position) = (Self::interpolated(elo), &request.position);
        handicap.is_opening =
            position.fullmove_number() <= OPENING_MOVES && position.occupied().count() >= 28;
        if handicap.is_opening {
            handicap.tolerance = handicap.tolerance.max(OPENING_TOLERANCE);
        }
        if position.halfmove_clock() < URGENCY {
            let (blind, sharp) = MATE_BLINDNESS;
            handicap.mate_blindness =
                f64::from(sharp - elo.clamp(blind, sharp)) / f64::from(sharp - blind);
        }
        let is_hard_ending =
            position.occupied().count() == 4 && solved_endings::stronger_side(position).is_some();
        let patience = match elo {
            ..MASTER_ELO if is_hard_ending => u16::MAX,
            ..SCHOOLED_ELO => UNSCHOOLED_PATIENCE,
            _ if position.by_color(!position.side_to_move()).has_several() => PATIENCE,
            _ => 0,
        };
        handicap.is_winning = request.evaluator.evaluate(position).value() >= WON;
        handicap.uses_technique = handicap.is_winning && position.halfmove_clock() >= patience;
        if handicap.uses_technique {
            handicap.nodes = handicap.nodes.max(TECHNIQUE_NODES);
            // A player who is out to mate is looking for one.
            handicap.mate_blindness /= 2.0;
        }
        handicap
    }

    /// Tightens `limits`. Any clock stays, so that a slow machine still moves in time.
    pub fn restrict(self, limits: Limits) -> Limits {
        let nodes = self.nodes.round() as u64;
        Limits { nodes: Some(limits.nodes.map_or(nodes, |asked| asked.min(nodes))), ..limits }
    }

    fn interpolated(elo: i32) -> Self {
        let elo = elo.clamp(LOWEST_ELO, HIGHEST_ELO);
        let above = ANCHORS.partition_point(|anchor| anchor.elo < elo).max(1);
        let (low, high) = (ANCHORS[above - 1], ANCHORS[above]);
        let share = f64::from(elo - low.elo) / f64::from(high.elo - low.elo);
        let blend = |of: fn(Self) -> f64| of(low) * (of(high) / of(low)).powf(share);
        anchor(
            elo,
            blend(|at| at.haste),
            blend(|at| at.wildness),
            blend(|at| at.nodes),
            blend(|at| at.tolerance),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_point_of_rating_helps() {
        let all: Vec<_> = (LOWEST_ELO..=HIGHEST_ELO).map(Handicap::interpolated).collect();
        assert!(all.is_sorted_by(|lower, higher| {
            lower.haste > higher.haste
                && lower.wildness > higher.wildness
                && lower.nodes <= higher.nodes
                && lower.tolerance > higher.tolerance
        }));
        assert_eq!(Handicap::interpolated(i32::MIN), all[0]);
        assert_eq!(Handicap::interpolated(i32::MAX), all[all.len() - 1]);
    }
}
