//! What people overlook that a search never does, and what they never overlook.

use rand::{Rng, RngExt};

use crate::chess::{Move, Position, Role};
use crate::search::Request;

/// In centipawns: a loss of this much is a piece, not a pawn.
const PIECE_LOST: i32 = 200;

/// Hides the mates in one from the search, as often as people play something else. `chances` are
/// those of the model, and are only asked for if there is a mate.
pub fn overlook_mates(
    request: &mut Request,
    chances: impl FnOnce() -> Vec<(Move, f32)>,
    rng: &mut impl Rng,
) {
    let position = request.position;
    let mates = |mv| position.play(mv).is_mate();
    if request.root_moves.iter().any(|&mv| mates(mv)) {
        let seen: f32 = chances().iter().filter(|&&(mv, _)| mates(mv)).map(|it| it.1).sum();
        if rng.random::<f32>() >= seen {
            rule_out(request, mates);
        }
    }
}

/// With a queen or rook against a bare king no sacrifice is needed, though a search may like one.
pub fn keep_pieces_from_a_bare_king(request: &mut Request) {
    let position = request.position;
    let is_bare = !position.by_color(!position.side_to_move()).has_several();
    if is_bare && position.orthogonal_sliders().any() {
        rule_out(request, |mv| is_plain_gift(&position, mv));
    }
}

/// Whether `mv` lets a piece be taken by a side with only its king and pawns, which anyone sees.
pub fn is_plain_gift(position: &Position, mv: Move) -> bool {
    let pieces = position.occupied() ^ position.by_role(Role::Pawn) ^ position.by_role(Role::King);
    if (pieces & position.by_color(!position.side_to_move())).any() {
        return false;
    }
    let after = position.play(mv);
    let needed = position.victim(mv).map_or(0, Role::exchange_value) + PIECE_LOST;
    let wins_piece = |reply| after.victim(reply).is_some() && after.exchange_gains(reply, needed);
    after.legal_moves().into_iter().any(wins_piece)
}

/// Unless that would leave no move.
fn rule_out(request: &mut Request, is_unwanted: impl Fn(Move) -> bool) {
    if !request.root_moves.iter().all(|&mv| is_unwanted(mv)) {
        request.root_moves.retain(|&mv| !is_unwanted(mv));
    }
}
