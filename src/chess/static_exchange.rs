//! Static exchange evaluation (SEE): who wins the fight for one square, without searching.

use super::{Move, Position, Role, attacks};

impl Role {
    /// The textbook value in centipawns. A king is never traded, so it has none.
    #[inline]
    pub const fn exchange_value(self) -> i32 {
        // An array by value would be built anew for each call.
        const VALUES: &[i32; 6] = &[100, 310, 320, 500, 950, 0];
        VALUES[self.index()]
    }
}

impl Position {
    /// The centipawns that a legal move wins before any reply.
    #[inline]
    pub fn immediate_gain(&self, mv: Move) -> i32 {
        let promotion = |role: Role| role.exchange_value() - Role::Pawn.exchange_value();
        self.victim(mv).map_or(0, Role::exchange_value) + mv.promotion().map_or(0, promotion)
    }

    /// Whether a legal move gains at least `threshold` centipawns when both sides then capture on
    /// its square, cheapest man first, for as long as it pays. Pins are ignored.
    #[doc(alias("SEE", "static exchange evaluation"))]
    #[inline(always)]
    pub fn exchange_gains(&self, mv: Move, threshold: i32) -> bool {
        if mv.is_castling() {
            return threshold <= 0;
        }
        let (us, square) = (self.side_to_move(), mv.to());
        let mut surplus = self.immediate_gain(mv) - threshold;
        if surplus < 0 {
            return false;
        }
        surplus -= mv.promotion().unwrap_or(self.mover(mv).role()).exchange_value();
        if surplus >= 0 {
            return true;
        }

        let mut occupied = self.occupied() ^ mv.from().bitboard();
        if mv.is_en_passant() {
            occupied ^= square.offset(-us.pawn_step()).bitboard();
        }
        let mut attackers =
            self.attackers(square, us, occupied) | self.attackers(square, !us, occupied);

        // `side` is losing the fight as it stands, and must capture to turn it.
        let mut side = !us;
        loop {
            attackers &= occupied;
            let own = attackers & self.by_color(side);
            let cheapest = |role| Some((role, (own & self.by_role(role)).first()?));
            let Some((role, from)) = Role::ALL.into_iter().find_map(cheapest) else {
                return side != us;
            };
            if role == Role::King {
                return (attackers == own) == (side == us);
            }
            surplus = -surplus - 1 - role.exchange_value();
            if surplus >= 0 {
                return side == us;
            }
            occupied ^= from.bitboard();
            attackers |= attacks::bishop(square, occupied) & self.diagonal_sliders()
                | attacks::rook(square, occupied) & self.orthogonal_sliders();
            side = !side;
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::chess::{Position, Variant};

    #[test]
    fn exchanges_have_their_exact_value() {
        for (fen, coordinates, value) in [
            ("4k3/8/8/3p4/8/8/8/3RK3 w", "d1d5", 100),
            ("4k3/8/4p3/3p4/8/8/8/3RK3 w", "d1d5", -400),
            ("3rk3/8/8/3p4/8/8/3R4/3RK3 w", "d2d5", 100),
            ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w", "d2d5", -400),
            ("8/8/4k3/3p4/8/8/3R4/3RK3 w", "d2d5", 100),
            ("8/8/4k3/3p4/8/8/3R4/4K3 w", "d2d5", -400),
            ("4k3/8/4p3/8/8/2N5/8/4K3 w", "c3d5", -310),
            ("4k3/2p5/8/3pP3/8/8/8/4K3 w - d6", "e5d6", 0),
            ("r3k3/1P6/8/8/8/8/8/4K3 w", "b7b8q", -100),
        ] {
            let position = Position::from_fen(fen, Variant::Standard).unwrap();
            let moves = position.legal_moves();
            let mv = *moves.iter().find(|mv| format!("{mv:?}") == coordinates).unwrap();
            assert!(position.exchange_gains(mv, value), "{fen}");
            assert!(!position.exchange_gains(mv, value + 1), "{fen}");
        }
    }
}
