//! Why the best move is good: what it wins, the threat that it meets, or the one that it makes.

use super::{Gain, Reason, Stance, ending, positional};
use crate::chess::{GameInstance, Position};
use crate::review::path::Path;
use crate::review::{Finding, board};

/// A hint looks further ahead than the first only for more than a pawn, and by checks and trades.
const PLIES_AT_A_GLANCE: usize = 3;
const FURTHEST_GAIN: usize = 7;

/// The best move, and the threats on both sides of it.
pub struct Prospects {
    pub best: Finding,
    /// What the opponent would do after a pass in place of the move.
    pub theirs: Option<Finding>,
    /// What would follow if the opponent passed after the move.
    pub ours: Option<Finding>,
}

impl Reason {
    pub(in crate::review) fn for_best_move(
        game: &GameInstance,
        prospects: &Prospects,
    ) -> Option<Self> {
        let (position, best) = (game.position(), &prospects.best);
        let (us, path) = (position.side_to_move(), Path::new(position, best.best_line.clone()));
        let is_behind = board::balance(position, us) < 0;
        let gain = || {
            let gain = near_gain(&path).filter(|gain| !takes_back(game, &path, gain))?;
            Some(Self::for_gain(Stance::Achieves, &path, &gain))
        };
        let parry = || {
            let is_met = |gain: &Gain| {
                let falls = |origin| Gain::along(&path, !us).iter().any(|it| it.takes(origin));
                !gain.won.first().is_some_and(|victim| falls(victim.origin))
            };
            let threat =
                prospects.theirs.as_ref().filter(|_| best.evaluation.mate_for(!us).is_none());
            Self::for_threat(Stance::Prevents, position, threat?, is_met)
        };
        let threat = || {
            // After a capture, the opponent is about to take back.
            let threat = prospects.ours.as_ref().filter(|_| path.victim_square(0).is_none());
            Self::for_threat(Stance::Threatens, &path.positions[1], threat?, |_| true)
        };
        let is_recapture = path
            .victim_square(0)
            .is_some_and(|it| game.moves().last().is_some_and(|mv| mv.to() == it));
        ending::mate(Stance::Achieves, &path, best.evaluation)
            .or_else(|| {
                ending::draw(Stance::Achieves, game, &path, best.evaluation).filter(|_| is_behind)
            })
            .or_else(gain)
            .or_else(|| parry().filter(|_| !is_recapture))
            .or_else(threat)
            .or_else(|| positional::improvement(&path))
    }

    /// `threat` is what would follow a pass in `position`.
    fn for_threat(
        stance: Stance,
        position: &Position,
        threat: &Finding,
        counts: impl Fn(&Gain) -> bool,
    ) -> Option<Self> {
        let path = Path::new(&position.pass()?, threat.best_line.clone());
        ending::mate(stance, &path, threat.evaluation)
            .or_else(|| Some(Self::for_gain(stance, &path, &near_gain(&path).filter(counts)?)))
    }
}

/// Whether `gain` is no more than what the last move of `game` took.
fn takes_back(game: &GameInstance, path: &Path, gain: &Gain) -> bool {
    game.history().next_back().is_some_and(|(before, mv)| {
        let lost =
            board::balance(before, gain.winner) - board::balance(game.position(), gain.winner);
        path.victim_square(0) == Some(mv.to()) && gain.amount <= lost
    })
}

/// The first piece that `path` soon wins by force, or else a pawn.
fn near_gain(path: &Path) -> Option<Gain> {
    let is_near = |gain: &Gain| {
        let plies = gain.plies_to_collect();
        let has_no_choice = |ply: usize| path.positions[ply].is_check() || path.takes_back(ply);
        let is_forced = plies <= FURTHEST_GAIN && (1..plies).step_by(2).all(has_no_choice);
        (plies <= PLIES_AT_A_GLANCE || gain.amount > 1 && is_forced)
            && !gain.is_offered(path)
            && gain.quiet_moves(path) == 0
    };
    let gains = Gain::along(path, path.mover(0)).into_iter().filter(is_near);
    gains.reduce(|first, later| if first.amount == 1 && later.amount > 2 { later } else { first })
}
