//! Why a move was worse than the best: what one line has that the other lacks.

use super::comparison::Comparison;
use super::material::Swing;
use super::{Reason, Stance, Theme, ending, positional};
use crate::chess::{Color, GameInstance, Move, Position, Role};
use crate::review::path::Path;
use crate::review::{Finding, board};

/// Winning chances, in percent, at which a game is taken to be won.
const WON: f64 = 65.0;
/// A longer mate is told only after a piece that falls at a glance.
const PLIES_OF_A_SHORT_MATE: usize = 9;
/// A check that comes later than this is no answer to one move.
const FURTHEST_CHECK: usize = 5;

impl Reason {
    /// Why `played` is worse than the first move of `before`. `game` has it as its last move.
    pub(in crate::review) fn for_error(
        game: &GameInstance,
        before: &Finding,
        after: &Finding,
    ) -> Option<Self> {
        let (position, played) = game.history().next_back()?;
        let lines = Comparison::new(position, played, before, after);
        let (swing, mate) = (Swing::find(&lines), lines.mate());
        let material_if = |matters: fn(&Swing) -> bool| {
            swing.as_ref().filter(|it| matters(it)).map(Swing::reason)
        };
        let left =
            swing.as_ref().filter(|it| it.stance == Stance::Allows).and_then(Swing::plain_piece);
        let short_mate = mate.clone().filter(|mate| mate.line.len() <= PLIES_OF_A_SHORT_MATE);
        short_mate
            .map(|mate| match left.filter(|_| mate.stance == Stance::Misses) {
                Some(role) => {
                    Self { claim: format!("{} (and loses the {role})", mate.claim), ..mate }
                }
                None => mate,
            })
            .or_else(|| material_if(|swing| swing.plain_piece().is_some()))
            .or(mate)
            .or_else(|| lines.draw(game))
            .or_else(|| material_if(|swing| swing.gain.amount > 1))
            .or_else(|| lines.pawn_ending())
            .or_else(|| material_if(|swing| swing.plies() <= 3))
            .or_else(|| lines.promotion())
            .or_else(|| lines.lost_castling())
            .or_else(|| material_if(|_| true))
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
    let swing = Swing::find(&lines).filter(|swing| swing.gain.amount >= 3)?;
    Some((swing.stance, swing.plain_piece()?))
}

impl Comparison {
    fn mate(&self) -> Option<Reason> {
        let allowed = ending::mate(Stance::Allows, &self.refutation, self.after);
        allowed.or_else(|| {
            ending::mate(Stance::Misses, &self.best, self.before)
                .filter(|_| self.refutation.positions[0].has_moves())
        })
    }

    fn draw(&self, game: &GameInstance) -> Option<Reason> {
        let mut earlier = game.clone();
        earlier.undo();
        ending::draw(Stance::Allows, game, &self.refutation, self.after).or_else(|| {
            let is_lost = self.after.chances(!self.us) >= WON;
            ending::draw(Stance::Misses, &earlier, &self.best, self.before).filter(|_| is_lost)
        })
    }

    /// A check that the king has to step out of before it has castled, in one line only.
    fn lost_castling(&self) -> Option<Reason> {
        let (us, them) = (self.us, !self.us);
        let forced = |path: &Path| {
            let attacker = path.mover(0);
            let ply = displacing_check(path, attacker).filter(|&ply| ply < FURTHEST_CHECK)?;
            (0..ply).step_by(2).all(|ply| path.is_forcing(ply)).then_some(ply + 2)
        };
        let allowed =
            forced(&self.refutation).filter(|_| displacing_check(&self.best, them).is_none());
        let missed = forced(&self.best).filter(|_| displacing_check(&self.played, us).is_none());
        let (stance, claim, path) = match allowed {
            Some(_) => (
                Stance::Allows,
                "It allows a check that costs the right to castle",
                &self.refutation,
            ),
            None => (
                Stance::Misses,
                "It misses a check that stops the enemy king from castling",
                &self.best,
            ),
        };
        Some(Reason::new(Theme::LostCastling, stance, claim.to_owned(), path, allowed.or(missed)?))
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

/// The ply at which `attacker` gives a check whose answer gives up castling.
fn displacing_check(path: &Path, attacker: Color) -> Option<usize> {
    let can_castle =
        |position: &Position| (position.castling_rooks() & position.by_color(!attacker)).any();
    path.positions.windows(2).skip(1).position(|pair| {
        pair[0].is_check()
            && pair[0].side_to_move() != attacker
            && can_castle(&pair[0])
            && !can_castle(&pair[1])
    })
}
