//! Captures and trades that are the wrong choice, though the lines end much alike in material.

use super::comparison::{Comparison, MOST_FOR_A_SMALL_GAIN, WON};
use super::{Reason, Stance, Theme};
use crate::chess::{Position, Role};
use crate::review::board;
use crate::review::path::Path;

/// A trade belongs to a move if it is over within this many plies.
const PLIES_OF_A_TRADE: usize = 3;
/// What the other line keeps for this many plies, it keeps.
const LASTING_PLIES: usize = 8;

impl Comparison {
    /// The best move takes the same man with another.
    pub fn better_capture(&self) -> Option<Reason> {
        let square = self.played.victim_square(0)?;
        let claim = format!("It misses a better way to take on {square}");
        (self.best.victim_square(0) == Some(square)
            && self.best.moves[0].from() != self.played.moves[0].from())
        .then(|| Reason::new(Theme::BetterCapture, Stance::Misses, claim, &self.best, 1))
    }

    /// A man can simply be taken in one line and lives in the other, though more changes hands.
    pub fn loose_man(&self) -> Option<Reason> {
        let count = |path: &Path| path.counts(self.us, 2..=2).next();
        let costs_material = count(&self.played) < count(&self.best);
        let loose = |path: &Path, ply: usize, other: &Path| {
            let square = path.victim_square(ply)?;
            let role = path.positions[ply].piece_at(square)?.role();
            let is_free =
                board::exchange(&path.positions[ply], path.moves[ply]) >= board::worth(role).min(2);
            let matters =
                role != Role::Pawn || costs_material && self.loss() <= MOST_FOR_A_SMALL_GAIN;
            let theme = if role == Role::Pawn { Theme::HangingPawn } else { Theme::HangingPiece };
            (is_free && matters && !other.loses_idly(path.trace(square, ply, 0), LASTING_PLIES))
                .then(|| (theme, format!("the {role} on {square}")))
        };
        let left = loose(&self.played, 1, &self.best)
            .filter(|_| costs_material && self.played.taken(0) == 0);
        if let Some((theme, man)) = left {
            return Some(self.concession(theme, format!("It leaves {man} to be taken"), 1));
        }
        let (theme, man) = loose(&self.best, 0, &self.played)?;
        let claim = format!("It misses the chance to take {man}");
        Some(Reason::new(theme, Stance::Misses, claim, &self.best, 1))
    }

    pub fn queen_trade(&self) -> Option<Reason> {
        let (us, start) = (self.us, &self.played.positions[0]);
        let are_off = |position: &Position| position.by_role(Role::Queen).is_empty();
        if [us, !us].iter().any(|&side| start.pieces(side, Role::Queen).is_empty()) {
            return None;
        }
        if let Some(plies) = only_in(&self.played, &self.best, are_off) {
            let is_even = self.played.counts(us, plies..=plies).all(|count| count >= 0);
            let claim = "It trades queens, which are better kept on".to_owned();
            return is_even.then(|| self.concession(Theme::QueenTrade, claim, plies - 1));
        }
        let plies = only_in(&self.best, &self.played, are_off)
            .filter(|_| self.before.chances(us) >= WON)?;
        let claim = "It misses a good trade of queens".to_owned();
        Some(Reason::new(Theme::QueenTrade, Stance::Misses, claim, &self.best, plies))
    }

    pub fn bishop_pair(&self) -> Option<Reason> {
        let count = |position: &Position, side, role| position.pieces(side, role).count();
        let (us, start) = (self.us, &self.played.positions[0]);
        let is_traded = |position: &Position| {
            count(position, us, Role::Bishop) == 1
                && count(position, !us, Role::Knight) < count(start, !us, Role::Knight)
                && count(position, !us, Role::Bishop) == count(start, !us, Role::Bishop)
                && board::balance(position, us) == board::balance(start, us)
        };
        let plies = only_in(&self.played, &self.best, is_traded)?;
        let keeps_both = |position| count(position, us, Role::Bishop) == 2;
        let claim = "It gives up the pair of bishops".to_owned();
        (self.best.positions.iter().take(LASTING_PLIES).all(keeps_both))
            .then(|| self.concession(Theme::BishopPair, claim, plies - 1))
    }

    fn concession(&self, theme: Theme, claim: String, plies: usize) -> Reason {
        Reason::new(theme, Stance::Allows, claim, &self.refutation, plies)
    }
}

/// The plies after which `path` has come to a state that `other` stays clear of.
fn only_in(path: &Path, other: &Path, is_so: impl Fn(&Position) -> bool) -> Option<usize> {
    let plies = path.positions.iter().take(PLIES_OF_A_TRADE + 1).position(&is_so)?;
    (!other.positions.iter().take(LASTING_PLIES + 1).any(is_so)).then_some(plies)
}
