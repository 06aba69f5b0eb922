//! Why a move was worse than the best: what one line has that the other lacks.

use super::comparison::{Comparison, MOST_FOR_A_SMALL_GAIN, WON};
use super::initiative::{DOUBLED_PAWNS, KING_HUNT, LOST_CASTLING, PASSED_PAWN, SACRIFICE, TEMPO};
use super::material::Swing;
use super::{Reason, Stance, Theme, ending, positional};
use crate::chess::{GameInstance, Move, Position, Role};
use crate::review::{Finding, board};

/// A longer mate is told only after a piece that falls at a glance.
const PLIES_OF_A_SHORT_MATE: usize = 9;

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
            .or_else(|| LOST_CASTLING.find(&lines))
            .or_else(|| material_if(|_| true))
            .or_else(|| lines.pawn_race())
            .or_else(|| lines.better_capture())
            .or_else(|| [KING_HUNT, SACRIFICE].iter().find_map(|motif| motif.find(&lines)))
            .or_else(|| lines.loose_man())
            .or_else(|| lines.queen_trade())
            .or_else(|| PASSED_PAWN.find(&lines))
            .or_else(|| {
                let reason = TEMPO
                    .find(&lines)
                    .or_else(|| lines.bishop_pair())
                    .or_else(|| DOUBLED_PAWNS.find(&lines));
                reason.filter(|_| lines.loss() <= MOST_FOR_A_SMALL_GAIN)
            })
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

    /// The move is too slow: in the best line its side promotes first, or in time.
    fn pawn_race(&self) -> Option<Reason> {
        let [ours, theirs] = [self.us, !self.us]
            .map(|side| [&self.best, &self.played].map(|path| ending::promotion_ply(path, side)));
        let (plies, is_pawn_ending) =
            (ours[0]? + 1, board::officers(&self.best.positions[0]).is_empty());
        let is_slower = ours[1].is_none() || theirs[0].is_none() && theirs[1].is_some();
        let claim = "It misses the way to promote in time".to_owned();
        (is_pawn_ending && is_slower)
            .then(|| Reason::new(Theme::Promotion, Stance::Misses, claim, &self.best, plies))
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
