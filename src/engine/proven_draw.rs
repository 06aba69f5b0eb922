//! Answering the offer of a draw, which needs no weighing if there is no win to be had.

use super::Engine;
use crate::chess::{Color, Position, Role};
use crate::knowledge::Wdl;

impl Engine {
    /// Whether to agree to a draw that the opponent offers now.
    pub fn accepts_draw(&self) -> bool {
        let (judge, position) = (&self.resign_and_draw, self.game.position());
        let Some(side) = judge.side(position) else { return self.accepts_draw_for_either_side() };
        let is_limited = self.elo().is_some();
        judge.may_accept_draw
            && (judge.accepts_draw(position, self.settings.contempt, is_limited)
                || self.cannot_win(side))
    }

    /// For when it is not known which side the engine will play.
    pub(crate) fn accepts_draw_for_either_side(&self) -> bool {
        self.resign_and_draw.may_accept_draw
            && Color::ALL.into_iter().all(|side| self.cannot_win(side))
    }

    /// Whether the material or the tablebases prove that `side` cannot force mate.
    fn cannot_win(&self, side: Color) -> bool {
        let position = self.game.position();
        let by_the_tables = || {
            let ranking = self.tablebases()?.rank(
                position,
                &self.game.earlier_keys(),
                &position.legal_moves(),
            )?;
            let win = if side == position.side_to_move() { Wdl::Win } else { Wdl::Loss };
            Some(ranking.moves[0].result != win)
        };
        !position.has_mating_material(side)
            || has_two_minors_at_most(position) && !position.has_mate_in_one()
            || by_the_tables() == Some(true)
    }
}

/// One against one, or two knights. No mate can be forced with these, unless it is there already.
fn has_two_minors_at_most(position: &Position) -> bool {
    let knights = position.by_role(Role::Knight);
    let men = position.occupied() ^ position.by_role(Role::King);
    let is_shared = Color::ALL.iter().all(|&side| (men & position.by_color(side)).any());
    men.count() <= 2
        && (men == knights || is_shared && men == knights | position.by_role(Role::Bishop))
}
