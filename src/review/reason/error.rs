//! Why a move was worse than the best: what one line has that the other lacks.

use std::cmp::Reverse;

use super::{Gain, Reason, Stance, Theme, ending, positional};
use crate::chess::{Color, GameInstance, Move, Outcome, Position, Role};
use crate::review::path::Path;
use crate::review::{Evaluation, Finding, board};

/// Winning chances, in percent, at which a game is taken to be won.
const WON: f64 = 65.0;
/// A pawn that falls later than this is a sign of the trouble, and not its cause.
const FURTHEST_PAWN: usize = 6;
/// Nor does a pawn explain a loss of more centipawns than this, unless it falls at once.
const MOST_THAT_A_PAWN_EXPLAINS: i32 = 450;
/// A gain that takes more plies than this may rest on a poor defence.
const PLIES_AT_A_GLANCE: usize = 3;
/// So the score must bear it out, with this many centipawns for each pawn's worth. It takes
/// twice as many if the line is longer still, or the loser gives a man away.
const LEAST_LOSS_FOR_A_PAWN: i32 = 60;
const PLIES_OF_A_COMBINATION: usize = 8;

impl Reason {
    /// Why `played` is worse than the first move of `before`. `game` has it as its last move.
    pub(in crate::review) fn for_error(
        game: &GameInstance,
        before: &Finding,
        after: &Finding,
    ) -> Option<Self> {
        let (position, played) = game.history().next_back()?;
        let lines = Comparison::new(position, played, before, after);
        let material = lines.material();
        let material_if = |matters: fn(&Gain) -> bool| {
            let (stance, path, gain) = material.as_ref().filter(|(.., gain)| matters(gain))?;
            Some(Self::for_gain(*stance, path, gain))
        };
        lines
            .mate()
            .or_else(|| material_if(is_plain))
            .or_else(|| lines.draw(game.outcome()))
            .or_else(|| material_if(|gain| gain.amount > 1))
            .or_else(|| lines.pawn_ending())
            .or_else(|| material_if(|_| true))
            .or_else(|| lines.promotion())
            .or_else(|| positional::concession(&lines.played, &lines.best))
    }
}

/// The piece that `played` leaves or misses, if that is seen at a glance.
pub fn plain_swing(
    position: &Position,
    played: Move,
    before: &Finding,
    after: &Finding,
) -> Option<(Stance, Role)> {
    let lines = Comparison::new(position, played, before, after);
    let (stance, _, gain) = lines.material().filter(|(.., gain)| is_plain(gain))?;
    Some((stance, gain.won.first().filter(|_| gain.amount >= 3)?.role))
}

/// More than a pawn, and seen at a glance.
fn is_plain(gain: &Gain) -> bool {
    gain.amount > 1 && gain.plies <= PLIES_AT_A_GLANCE
}

/// Two futures of one position.
struct Comparison {
    us: Color,
    best: Path,
    played: Path,
    /// `played` from the opponent's reply on.
    refutation: Path,
    before: Evaluation,
    after: Evaluation,
}

impl Comparison {
    fn new(position: &Position, played: Move, before: &Finding, after: &Finding) -> Self {
        let played = Path::new(position, [played].into_iter().chain(after.best_line.clone()));
        Self {
            us: position.side_to_move(),
            best: Path::new(position, before.best_line.clone()),
            refutation: played.without_first(),
            played,
            before: before.evaluation,
            after: after.evaluation,
        }
    }

    fn mate(&self) -> Option<Reason> {
        let allowed = ending::mate(Stance::Allows, &self.refutation, self.after);
        allowed.or_else(|| {
            ending::mate(Stance::Misses, &self.best, self.before)
                .filter(|_| self.refutation.positions[0].has_moves())
        })
    }

    fn draw(&self, outcome: Option<Outcome>) -> Option<Reason> {
        if self.before.chances(self.us) < WON {
            let is_lost = self.after.chances(!self.us) >= WON;
            return ending::draw(Stance::Misses, &self.best, self.before).filter(|_| is_lost);
        }
        let rule = match outcome {
            Some(Outcome::Repetition) => "repetition",
            Some(Outcome::FiftyMoves) => "the fifty-move rule",
            _ => return ending::draw(Stance::Allows, &self.refutation, self.after),
        };
        let claim = format!("It allows a draw by {rule}");
        Some(Reason::new(Theme::Draw, Stance::Allows, claim, &self.refutation, 0))
    }

    /// What the move loses or what it fails to win, with the line that shows it.
    fn material(&self) -> Option<(Stance, &Path, Gain)> {
        let (best_gain, played_gain) =
            (Gain::find(&self.best, self.us), Gain::find(&self.played, self.us));
        let (best_loss, played_loss) =
            (Gain::find(&self.best, !self.us), Gain::find(&self.played, !self.us));
        let amount = |gain: &Option<Gain>| gain.as_ref().map_or(0, |gain| gain.amount);
        let difference =
            amount(&best_gain) - amount(&best_loss) - amount(&played_gain) + amount(&played_loss);
        // What happens in both lines is no reason to prefer one.
        let tells_apart = |gain: &Gain, other_line: &Path, in_other_line: &Option<Gain>| {
            let both_promote = gain.promotion.is_some()
                && ending::promotion_ply(other_line, gain.winner).is_some();
            let is_shared = gain
                .won
                .first()
                .zip(in_other_line.as_ref())
                .is_some_and(|(victim, other)| other.takes(victim.origin));
            2 * difference >= gain.amount && !is_shared && !both_promote
        };

        // A capture that the best line makes too is no credit to the move, unless it is a trade.
        let own_capture = self.played.victim_square(0).filter(|_| !self.is_fair_trade());
        let is_owed =
            own_capture.zip(best_gain.as_ref()).is_some_and(|(square, gain)| gain.takes(square));
        let (path, lost) = match is_owed {
            true => (&self.refutation, Gain::find(&self.refutation, !self.us)),
            false => (&self.played, played_loss.clone()),
        };
        let lost = lost
            .filter(|gain| tells_apart(gain, &self.best, &best_loss))
            .filter(|gain| !self.is_incidental(gain, path));
        let missed = best_gain
            .clone()
            .filter(|gain| !is_owed && tells_apart(gain, &self.played, &played_gain))
            .filter(|gain| !self.is_incidental(gain, &self.best));
        // What is plain comes first, then the greater sum, then the one that is quicker to see.
        let weight = |gain: &Option<Gain>| {
            gain.as_ref().map(|gain| (is_plain(gain), gain.amount, Reverse(gain.plies)))
        };
        if weight(&lost) >= weight(&missed) {
            Some((Stance::Allows, path, lost?))
        } else {
            Some((Stance::Misses, &self.best, missed?))
        }
    }

    /// Whether the move gives as much as it takes, on a square where the best move does not take.
    fn is_fair_trade(&self) -> bool {
        let (played, square) = (self.played.moves[0], self.played.victim_square(0));
        square == self.played.victim_square(1)
            && square != self.best.victim_square(0)
            && board::exchange(&self.played.positions[0], played) == 0
    }

    /// Whether `gain` merely happens along `path`: it is too small or too large for the score.
    fn is_incidental(&self, gain: &Gain, path: &Path) -> bool {
        let loss = self.before.capped_centipawns(self.us) - self.after.capped_centipawns(self.us);
        let takes_a_piece_at_once = gain.won.iter().any(|it| it.role != Role::Pawn && it.ply <= 1);
        if gain.amount > 1 || takes_a_piece_at_once {
            let is_doubtful = gain.plies > PLIES_OF_A_COMBINATION || gain.is_offered(path);
            let least = gain.amount * LEAST_LOSS_FOR_A_PAWN * if is_doubtful { 2 } else { 1 };
            return (is_doubtful || gain.plies > PLIES_AT_A_GLANCE) && loss < least;
        }
        let furthest = if loss > MOST_THAT_A_PAWN_EXPLAINS { 2 } else { FURTHEST_PAWN };
        gain.plies > furthest || gain.is_offered(path)
    }

    fn promotion(&self) -> Option<Reason> {
        let promotes = |path, side| ending::promotion_ply(path, side).is_some();
        if self.after.chances(!self.us) >= WON && !promotes(&self.best, !self.us) {
            ending::promotion(Stance::Allows, &self.refutation)
        } else if self.before.chances(self.us) >= WON && !promotes(&self.played, self.us) {
            ending::promotion(Stance::Misses, &self.best)
        } else {
            None
        }
    }

    fn pawn_ending(&self) -> Option<Reason> {
        let plies = ending::plies_to_pawn_ending(&self.played)?;
        let has_pieces = board::officers(&self.played.positions[0]).any();
        if !has_pieces || ending::plies_to_pawn_ending(&self.best).is_some() {
            return None;
        }
        let result = match self.after {
            after if after.chances(!self.us) >= WON => "lost",
            after if after.is_dead_level() => "drawn",
            _ => return None,
        };
        let claim = format!("It leads to a {result} pawn ending");
        Some(Reason::new(
            Theme::PawnEnding,
            Stance::Allows,
            claim,
            &self.refutation,
            (plies - 1).max(1),
        ))
    }
}
