//! What a quiet move threatens, saves or gives away, as far as the attacked squares show it.
//!
//! History knows how a move did in other positions. This knows what is different about this one.

use crate::chess::{Bitboard, Color, Move, Piece, Position, Role, attacks, fills};
use crate::search::parameters;

const NONE: Bitboard = Bitboard::EMPTY;

/// Each kind of notable square, by the role of the man that moves.
pub struct Prospects {
    /// A man that stands here can be won.
    endangered: [Bitboard; 6],
    /// A man that goes here can be won.
    losing: [Bitboard; 6],
    checking: [Bitboard; 6],
    /// From here it attacks a greater man, or one that is not defended.
    threatening: [Bitboard; 6],
    /// From here it defends a man that hangs.
    rescuing: [Bitboard; 6],
}

impl Prospects {
    #[inline(always)]
    pub fn new(position: &Position) -> Self {
        let us = position.side_to_move();
        let attacked = fills::attacked_squares(
            Role::ALL.map(|role| position.by_role(role)),
            Color::ALL.map(|color| position.by_color(color)),
        );
        let (ours, theirs) = (Reach::of(us, &attacked), Reach::of(!us, &attacked));
        let [by_pawns, by_knights, by_bishops, by_rooks, ..] = theirs.by_role;
        let by_minors = by_pawns | by_knights | by_bishops;
        let by_lesser = [NONE, by_pawns, by_pawns, by_minors, by_minors | by_rooks, NONE];

        let men = |side| position.by_color(side) & !position.by_role(Role::King);
        let hanging = men(us) & theirs.once & !ours.once;
        let (threatening, rescuing) = origins(position, men(!us) & !theirs.once, hanging);
        let (mut endangered, mut losing) = (by_lesser, by_lesser);
        for role in 0..6 {
            // A man cannot defend itself, but a pawn does not attack the square that it steps to.
            let own = if role == Role::Pawn.index() { NONE } else { ours.by_role[role] };
            endangered[role] |= hanging;
            losing[role] |= theirs.once & !(ours.twice | ours.once & !own);
        }
        Self { endangered, losing, checking: position.checking_squares(), threatening, rescuing }
    }

    /// In the units of history.
    #[inline(always)]
    pub fn of(&self, piece: Piece, mv: Move) -> i32 {
        let role = piece.role_index();
        let goes_to = |squares: &[Bitboard; 6]| i32::from(squares[role].contains(mv.to()));
        let escapes = i32::from(self.endangered[role].contains(mv.from()));
        escapes * parameters::ordering_escape_bonus()
            - goes_to(&self.losing) * parameters::ordering_loss_penalty()
            + goes_to(&self.checking) * parameters::ordering_check_bonus()
            + goes_to(&self.threatening) * parameters::ordering_threat_bonus()
            + (goes_to(&self.rescuing) & !escapes) * parameters::ordering_rescue_bonus()
    }
}

/// The squares that one side attacks.
struct Reach {
    by_role: [Bitboard; 6],
    once: Bitboard,
    /// By men of two roles.
    twice: Bitboard,
}

impl Reach {
    #[inline(always)]
    fn of(side: Color, attacked: &[Bitboard; 12]) -> Self {
        let mut reach = Self { by_role: [NONE; 6], once: NONE, twice: NONE };
        for role in Role::ALL {
            let squares = attacked[Piece::new(side, role).index()];
            reach.by_role[role.index()] = squares;
            reach.twice |= reach.once & squares;
            reach.once |= squares;
        }
        reach
    }
}

/// By role, the squares that threaten a greater or a `loose` man, and those that defend a `hanging` one.
/// They are what a man of that role would attack from the target's square.
#[inline(always)]
fn origins(
    position: &Position,
    loose: Bitboard,
    hanging: Bitboard,
) -> ([Bitboard; 6], [Bitboard; 6]) {
    let them = !position.side_to_move();
    let rook_prey = loose | position.pieces(them, Role::Queen);
    let bishop_prey = rook_prey | position.pieces(them, Role::Rook);
    let knight_prey = bishop_prey | position.pieces(them, Role::Bishop);
    let pawn_prey = knight_prey | position.pieces(them, Role::Knight);
    let [diagonal, straight] = fills::slides(
        [[bishop_prey, loose, hanging, NONE], [rook_prey, loose, hanging, NONE]],
        position.occupied(),
    );
    let threatening = [
        attacks::pawns(them, pawn_prey),
        fills::leaps(knight_prey),
        diagonal[0],
        straight[0],
        diagonal[1] | straight[1],
        fills::steps(loose),
    ];
    let rescuing = [
        attacks::pawns(them, hanging),
        fills::leaps(hanging),
        diagonal[2],
        straight[2],
        diagonal[2] | straight[2],
        fills::steps(hanging),
    ];
    (threatening, rescuing)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Variant;

    #[test]
    fn each_prospect_is_seen_for_either_side() {
        let (escape, loss) =
            (parameters::ordering_escape_bonus(), -parameters::ordering_loss_penalty());
        let (threat, rescue) =
            (parameters::ordering_threat_bonus(), parameters::ordering_rescue_bonus());
        for (fen, mv, expected) in [
            ("7k/8/8/8/8/8/8/1N5K w - -", "Nc3", 0),
            ("7k/8/8/8/8/8/8/R3K3 w - -", "Ra8", parameters::ordering_check_bonus()),
            ("7k/8/4p3/3p4/4N3/5P2/8/7K w - -", "Ng3", escape),
            ("7k/8/8/2p5/1p6/8/1P6/1N5K w - -", "Nc3", loss),
            ("2r4k/8/8/8/8/8/8/1N5K w - -", "Nc3", loss),
            ("2r4k/8/8/8/8/8/1P6/1N5K w - -", "Nc3", 0),
            ("7k/8/4p3/3r4/8/8/8/1N5K w - -", "Nc3", threat),
            ("7k/8/8/3p4/8/8/8/1N5K w - -", "Nc3", threat),
            ("7k/8/4p3/3p4/8/8/8/1N5K w - -", "Nc3", 0),
            ("2r3k1/8/8/8/2P5/8/1P6/7K w - -", "b3", rescue),
            ("7k/1p6/8/2p5/8/8/8/2R3K1 b - -", "b6", rescue),
            ("7k/3p4/8/8/2N5/1P6/8/7K b - -", "d5", threat),
        ] {
            let position = Position::from_fen(fen, Variant::Standard).unwrap();
            let mv = position.parse_move(mv).unwrap();
            assert_eq!(Prospects::new(&position).of(position.mover(mv), mv), expected, "{fen}");
        }
    }
}
