//! Of all that changes hands in two lines, the gain that best explains why one scores worse.

use super::comparison::Comparison;
use super::gain::{Capture, Gain};
use super::{Reason, Stance, ending};
use crate::chess::Role;
use crate::review::board;
use crate::review::path::Path;

/// About what a pawn's worth of material does to the score, in centipawns.
const CENTIPAWNS_FOR_A_PAWN: f64 = 160.0;
/// A gain that explains a smaller share of the loss is a sign of the trouble, and not its cause.
const LEAST_SHARE: f64 = 0.35;
/// What a reason loses, as a share, with each ply that it takes to see, and if it rests on a
/// sacrifice that the board does not force.
const COST_OF_A_PLY: f64 = 0.04;
const COST_OF_AN_OFFER: f64 = 0.5;
/// What a move loses is told before what it misses, unless that explains clearly more.
const LEAD_OF_A_LOSS: f64 = 0.15;

/// A gain that takes more plies than this may rest on a poor defence.
const PLIES_AT_A_GLANCE: usize = 4;
/// So the score must bear it out, with this many centipawns for each pawn's worth up to a rook's.
/// It takes twice as many if the line is not forced, and three times if the loser gives a man away.
const LEAST_LOSS_FOR_A_PAWN: i32 = 50;
/// In plies.
const FURTHEST_PIECE: usize = 10;
const FURTHEST_PAWN: usize = 7;
/// The other line may take this many plies longer to come to the same.
const PLIES_OF_GRACE: usize = 4;

/// Material that a move loses or fails to win.
pub struct Swing<'a> {
    pub stance: Stance,
    pub gain: Gain,
    /// The line that shows it.
    path: &'a Path,
}

impl<'a> Swing<'a> {
    pub fn find(lines: &'a Comparison) -> Option<Self> {
        let along = |stance, path, winner| {
            Gain::along(path, winner).into_iter().map(move |gain| Self { stance, gain, path })
        };
        // A move may take what is owed to it, and still leave something behind.
        let left_behind = along(Stance::Allows, &lines.refutation, !lines.us)
            .filter(|swing| swing.is_apart_from_the_capture(lines));
        let lost = along(Stance::Allows, &lines.played, !lines.us);
        let swings = left_behind.chain(lost).chain(along(Stance::Misses, &lines.best, lines.us));
        let rated = swings.filter_map(|swing| Some((swing.rate(lines)?, swing)));
        rated.reduce(|first, other| if other.0 > first.0 { other } else { first }).map(|it| it.1)
    }

    pub fn reason(&self) -> Reason {
        Reason::for_gain(self.stance, self.path, &self.gain)
    }

    /// The piece that changes hands, if that is seen at a glance.
    pub fn plain_piece(&self) -> Option<Role> {
        let victim = self.gain.won.first().filter(|victim| victim.role != Role::Pawn)?;
        (self.gain.amount > 1 && self.plies() <= PLIES_AT_A_GLANCE).then_some(victim.role)
    }

    /// From the winner's first move on.
    pub fn plies(&self) -> usize {
        self.gain.plies - usize::from(self.path.mover(0) != self.gain.winner)
    }

    /// Whether the move captures, and this loss is not just the other half of a trade.
    fn is_apart_from_the_capture(&self, lines: &Comparison) -> bool {
        lines.played.victim_square(0).is_some_and(|square| {
            let is_owed = lines.best.loses_idly(square, 1 + PLIES_OF_GRACE);
            let is_dearer = |victim: &Capture| board::worth(victim.role) > lines.played.taken(0);
            !self.gain.takes(square) && (is_owed || self.gain.won.iter().any(is_dearer))
        })
    }

    /// How good a reason it is, or `None` if it is none.
    fn rate(&self, lines: &Comparison) -> Option<f64> {
        let gain = &self.gain;
        let least = if gain.wins_a_piece() { 2 } else { 1 };
        let pawns = self.difference(lines)?.min(gain.amount).max(least);
        let explained = f64::from(pawns) * CENTIPAWNS_FOR_A_PAWN;
        let share = (explained / f64::from(lines.loss().max(1))).min(1.0);
        let lead = if self.stance == Stance::Allows { LEAD_OF_A_LOSS } else { 0.0 };
        let doubt = if gain.is_offered(self.path) { COST_OF_AN_OFFER } else { 0.0 };
        let rating = share + lead - doubt - COST_OF_A_PLY * self.plies() as f64;
        self.is_convincing(lines.loss(), share).then_some(rating)
    }

    fn is_convincing(&self, loss: i32, share: f64) -> bool {
        let (gain, plies) = (&self.gain, self.plies());
        let (is_offered, quiet_moves) = (gain.is_offered(self.path), gain.quiet_moves(self.path));
        let is_forced = !is_offered && quiet_moves == 0;
        if gain.amount == 1 || !gain.wins_a_piece() {
            let is_pawn_ending = board::officers(&self.path.positions[0]).is_empty();
            let is_the_cause = share >= LEAST_SHARE && plies <= FURTHEST_PAWN || plies == 1;
            return is_pawn_ending && !is_offered || is_forced && is_the_cause;
        }
        let doubt = if is_offered { 3 } else { 1 + i32::from(quiet_moves > 1) };
        let is_borne_out = loss >= gain.amount.min(5) * LEAST_LOSS_FOR_A_PAWN * doubt;
        is_forced && plies <= PLIES_AT_A_GLANCE
            || is_borne_out && (plies <= FURTHEST_PIECE || gain.promotion.is_some())
    }

    /// The pawns' worth by which the winner does better here than in the other line.
    /// What happens in both lines is no reason to prefer one.
    fn difference(&self, lines: &Comparison) -> Option<i32> {
        let (own, other) = match self.stance {
            Stance::Misses => (&lines.best, &lines.played),
            _ => (&lines.played, &lines.best),
        };
        let Gain { winner, amount, .. } = self.gain;
        let skipped = own.moves.len() - self.path.moves.len();
        let plies = self.gain.plies + skipped;
        let counts = other.counts(winner, plies..=plies + PLIES_OF_GRACE);
        let difference = own.gained(winner, plies) - counts.max()?;

        let is_shared = |victim: &Capture| {
            let origin = own.trace(victim.square, victim.ply + skipped, 0);
            difference < amount && other.loses_idly(origin, plies + PLIES_OF_GRACE)
        };
        let both_promote = self.gain.promotion.is_some()
            && ending::promotion_ply(other, winner).is_some()
            && ending::promotion_ply(other, !winner).is_none();
        // Where the score bears it all out, the far end of the other line is the less reliable.
        let is_borne_out = lines.loss() >= amount.min(5) * 2 * LEAST_LOSS_FOR_A_PAWN;
        let is_clear = is_borne_out || self.plain_piece() == Some(Role::Queen);
        let is_enough = 2 * difference >= amount || is_clear && difference > 0;
        (is_enough && !self.gain.won.first().is_some_and(is_shared) && !both_promote)
            .then_some(difference)
    }
}
