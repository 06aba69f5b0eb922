//! The starting positions of Chess960, by Scharnagl's numbers.

use super::{Color, Piece, Position, Role, Setup, Square, Variant};

impl Position {
    /// The start with these two back ranks. Numbers wrap round at 960, and 518 is standard chess.
    ///
    /// ```
    /// use rocada::chess::Position;
    ///
    /// assert_eq!(Position::chess960(518, 518), Position::start());
    /// ```
    pub fn chess960(white_index: u32, black_index: u32) -> Self {
        let mut setup = Setup::EMPTY;
        for color in Color::ALL {
            for (file, role) in (0..).zip(back_rank(color.pick(white_index, black_index))) {
                let [home, ahead] = [0, 1].map(|rank| Square::new(file, color.rank(rank)));
                setup.board[home.index()] = Some(Piece::new(color, role));
                setup.board[ahead.index()] = Some(Piece::new(color, Role::Pawn));
            }
            setup.castling_rooks |= setup.squares_of(color, Role::Rook);
        }
        setup.validate(Variant::Chess960).expect("every start is valid").0
    }
}

/// The number's digits, in bases 4, 4, 6 and 10, place the bishops, the queen and the knights.
fn back_rank(index: u32) -> Vec<Role> {
    const KNIGHT_FILES: [[usize; 2]; 10] =
        [[0, 1], [0, 2], [0, 3], [0, 4], [1, 2], [1, 3], [1, 4], [2, 3], [2, 4], [3, 4]];
    let index = index as usize % 960;
    let (light, dark) = (index % 4 * 2 + 1, index / 4 % 4 * 2);

    let mut roles = vec![Role::Rook, Role::King, Role::Rook];
    for file in KNIGHT_FILES[index / 96] {
        roles.insert(file, Role::Knight);
    }
    roles.insert(index / 16 % 6, Role::Queen);
    roles.insert(light.min(dark), Role::Bishop);
    roles.insert(light.max(dark), Role::Bishop);
    roles
}
