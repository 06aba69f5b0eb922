//! The `edit` mode of protocol version 1, which sets up a position man by man.

use crate::chess::{
    Bitboard, Color, IllegalPosition, Piece, Position, Role, Setup, Square, Variant,
};
use crate::protocol::parsing::SyntaxError;

#[derive(Debug)]
pub(super) struct Editor {
    setup: Setup,
    color: Color,
}

impl Editor {
    /// Only the men and the side to move carry over from `position`.
    pub fn new(position: &Position) -> Self {
        let Setup { board, side_to_move, .. } = position.to_setup();
        Self { setup: Setup { board, side_to_move, ..Setup::EMPTY }, color: Color::White }
    }

    /// `#` clears the board, `c` changes color, `Pa4` places a man and `xa4` removes one.
    pub fn apply(&mut self, word: &str) -> Result<(), SyntaxError> {
        match word.to_ascii_lowercase().as_str() {
            "#" => self.setup.board = Setup::EMPTY.board,
            "c" => self.color = !self.color,
            placement => {
                self.place(placement).ok_or(SyntaxError::Expected("#, c, Pa4, xa4 or ."))?
            }
        }
        Ok(())
    }

    fn place(&mut self, placement: &str) -> Option<()> {
        let mut letters = placement.chars();
        let man = match letters.next()? {
            'x' => None,
            letter => Some(Piece::new(self.color, Role::from_letter(letter)?)),
        };
        self.setup.board[Square::from_name(letters.as_str())?.index()] = man;
        Some(())
    }

    /// A king and rook that stand where they could castle are taken to have the right.
    pub fn finish(mut self, variant: Variant) -> Result<Position, IllegalPosition> {
        self.setup.castling_rooks = Bitboard::rank(0) | Bitboard::rank(7);
        self.setup.validate(variant).map(|(position, _)| position)
    }
}
