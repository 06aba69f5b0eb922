//! Reading and writing Forsyth-Edwards Notation, with the castling fields of X-FEN and Shredder-FEN.

use std::fmt;

use thiserror::Error;

use super::{
    Bitboard, Color, IllegalPosition, Piece, Position, Repair, Role, Setup, Square, Variant,
};

/// Why a FEN was refused. No message repeats more than one character of the input.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum FenError {
    /// There is no text.
    #[error("the FEN is empty")]
    Empty,
    /// Something follows the move number.
    #[error("the FEN has more than six fields")]
    TooManyFields,
    /// The board has this many ranks.
    #[error("the FEN has {0} ranks instead of 8")]
    RankCount(usize),
    /// The rank of this number is too long or too short.
    #[error("rank {0} does not have 8 squares")]
    RankLength(u8),
    /// This character on the board names no piece.
    #[error("{0:?} is not a piece")]
    Piece(char),
    /// The second field is missing, or neither `w` nor `b`.
    #[error("the side to move must be w or b")]
    SideToMove,
    /// This character of the third field names no rook.
    #[error("{0:?} is not a castling right")]
    Castling(char),
    /// The fourth field is no square.
    #[error("the en passant field must be a square or -")]
    EnPassant,
    /// The fifth or sixth field is no number.
    #[error("the move counters must be whole numbers")]
    Counter,
    /// The text is sound, but no game can be played from it.
    #[error(transparent)]
    Illegal(#[from] IllegalPosition),
}

impl Position {
    /// The FEN of [`Position::start`].
    pub const START_FEN: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

    /// Reads a FEN, dropping impossible castling and en passant fields in silence.
    ///
    /// ```
    /// use rocada::chess::{Position, Variant};
    ///
    /// let position = Position::from_fen("4k3/8/8/8/8/8/8/4K2R w KQ", Variant::Standard)?;
    /// assert_eq!(position.to_fen(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
    /// # Ok::<(), rocada::chess::FenError>(())
    /// ```
    pub fn from_fen(fen: &str, variant: Variant) -> Result<Self, FenError> {
        Ok(Self::from_fen_with_repairs(fen, variant)?.0)
    }

    /// Reads a FEN and says what it dropped. The fields after the side to move are optional.
    pub fn from_fen_with_repairs(
        fen: &str,
        variant: Variant,
    ) -> Result<(Self, Vec<Repair>), FenError> {
        let mut fields = fen.split_whitespace();
        let board = read_board(fields.next().ok_or(FenError::Empty)?)?;
        let side_to_move = match fields.next() {
            Some("w" | "W") => Color::White,
            Some("b" | "B") => Color::Black,
            _ => return Err(FenError::SideToMove),
        };
        let mut setup = Setup { board, side_to_move, ..Setup::EMPTY };
        for letter in fields.next().filter(|&field| field != "-").unwrap_or("").chars() {
            setup.castling_rooks |= castling_rook(&setup, letter, variant)?.bitboard();
        }
        if let Some(name) = fields.next().filter(|&field| field != "-") {
            setup.en_passant = Some(Square::from_name(name).ok_or(FenError::EnPassant)?);
        }
        setup.halfmove_clock = read_counter(fields.next())?.try_into().unwrap_or(u16::MAX);
        setup.fullmove_number = read_counter(fields.next())?;
        if fields.next().is_some() {
            return Err(FenError::TooManyFields);
        }
        Ok(setup.validate(variant)?)
    }

    /// Writes X-FEN, which is plain FEN for every position of standard chess.
    pub fn to_fen(&self) -> String {
        let ranks: Vec<String> = (0..8).rev().map(|rank| self.rank_field(rank)).collect();
        format!(
            "{} {} {} {} {} {}",
            ranks.join("/"),
            self.side_to_move().pick('w', 'b'),
            self.castling_field(),
            self.en_passant().map_or("-".to_owned(), |square| square.to_string()),
            self.halfmove_clock(),
            self.fullmove_number(),
        )
    }

    fn rank_field(&self, rank: u8) -> String {
        let squares: Vec<_> = (0..8).map(|file| self.piece_at(Square::new(file, rank))).collect();
        squares
            .chunk_by(|left, right| left.is_none() && right.is_none())
            .map(|run| run[0].map_or(char::from(b'0' + run.len() as u8), Piece::letter))
            .collect()
    }

    fn castling_field(&self) -> String {
        let mut field = String::new();
        for color in Color::ALL {
            let rooks = self.pieces(color, Role::Rook) & Bitboard::rank(color.rank(0));
            let rights = rooks & self.castling_rooks();
            let kingside = rights.last().filter(|&rook| rook > self.king(color));
            let queenside = rights.first().filter(|&rook| rook < self.king(color));
            for (right, outermost, wing) in
                [(kingside, rooks.last(), 'k'), (queenside, rooks.first(), 'q')]
            {
                let Some(rook) = right else { continue };
                let letter = if right == outermost { wing } else { rook.file_letter() };
                field.push(color.pick(letter.to_ascii_uppercase(), letter));
            }
        }
        if field.is_empty() { "-".to_owned() } else { field }
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_fen())
    }
}

fn read_board(field: &str) -> Result<[Option<Piece>; 64], FenError> {
    let rank_count = field.split('/').count();
    if rank_count != 8 {
        return Err(FenError::RankCount(rank_count));
    }
    let mut board = [None; 64];
    for (rank, letters) in (0..8).zip(field.rsplit('/')) {
        let mut file = 0;
        for letter in letters.chars() {
            if file >= 8 {
                return Err(FenError::RankLength(rank + 1));
            } else if let '1'..='8' = letter {
                file += letter as u8 - b'0';
            } else {
                let piece = Piece::from_letter(letter).ok_or(FenError::Piece(letter))?;
                board[Square::new(file, rank).index()] = Some(piece);
                file += 1;
            }
        }
        if file != 8 {
            return Err(FenError::RankLength(rank + 1));
        }
    }
    Ok(board)
}

/// The square that a castling letter names, whether or not a rook can castle from there.
fn castling_rook(setup: &Setup, letter: char, variant: Variant) -> Result<Square, FenError> {
    let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
    let on_back_rank = |file| Square::new(file, color.rank(0));
    let king = setup.squares_of(color, Role::King).first();
    let rooks = match variant {
        Variant::Standard => Bitboard::EMPTY,
        Variant::Chess960 => setup.squares_of(color, Role::Rook) & Bitboard::rank(color.rank(0)),
    };
    match letter.to_ascii_lowercase() {
        'k' => Ok(rooks.last().filter(|&rook| Some(rook) > king).unwrap_or(on_back_rank(7))),
        'q' => Ok(rooks.first().filter(|&rook| Some(rook) < king).unwrap_or(on_back_rank(0))),
        file @ 'a'..='h' => Ok(on_back_rank(file as u8 - b'a')),
        _ => Err(FenError::Castling(letter)),
    }
}

/// A missing counter is zero, and one too large to store is the largest that fits.
fn read_counter(field: Option<&str>) -> Result<u32, FenError> {
    let digits = field.unwrap_or("0");
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(FenError::Counter);
    }
    Ok(digits.parse().unwrap_or(u32::MAX))
}
