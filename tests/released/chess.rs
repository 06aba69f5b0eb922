use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use rocada::chess::{
    Bitboard, Color, FenError, GameInstance, IllegalMove, IllegalPosition, Move, MoveList, Outcome,
    Piece, Position, Repair, Role, Setup, Square, Variant,
};
use smallvec::SmallVec;

const _: fn(u64) -> Bitboard = Bitboard;
implements! { Bitboard:
    BitAnd<Output = Bitboard>, BitAndAssign, BitOr<Output = Bitboard>, BitOrAssign,
    BitXor<Output = Bitboard>, BitXorAssign, Copy, Debug, Default, Eq, FromIterator<Square>, Hash,
    IntoIterator<Item = Square>, Not<Output = Bitboard>, Send, Sync,
}
const _: Bitboard = Bitboard::EMPTY;
const _: Bitboard = Bitboard::FULL;
const _: Bitboard = Bitboard::DARK_SQUARES;
functions! { Bitboard:
    fn first(this: Bitboard) -> Option<Square>;
    fn last(this: Bitboard) -> Option<Square>;
}
const_functions! { Bitboard:
    fn file(file: u8) -> Bitboard;
    fn rank(rank: u8) -> Bitboard;
    fn is_empty(this: Bitboard) -> bool;
    fn any(this: Bitboard) -> bool;
    fn has_several(this: Bitboard) -> bool;
    fn has_both_shades(this: Bitboard) -> bool;
    fn count(this: Bitboard) -> u32;
    fn contains(this: Bitboard, square: Square) -> bool;
    fn forward(this: Bitboard, color: Color) -> Bitboard;
    fn east(this: Bitboard) -> Bitboard;
    fn west(this: Bitboard) -> Bitboard;
}

variants! { Color: White, Black }
implements! { Color: Copy, Debug, Display, Eq, Hash, Not<Output = Color>, Send, Sync }
const _: [Color; 2] = Color::ALL;
functions! { Color:
    fn pick(this: Color, white: char, black: char) -> char;
}
const_functions! { Color:
    fn index(this: Color) -> usize;
    fn rank(this: Color, rank: u8) -> u8;
}

variants! { FenError:
    Empty, TooManyFields, RankCount(usize), RankLength(u8), Piece(char), SideToMove, Castling(char),
    EnPassant, Counter, Illegal(IllegalPosition),
}
implements! { FenError: Copy, Eq, Error, From<IllegalPosition>, Send, Sync }

implements! { GameInstance: Clone, Debug, Default, Eq, Send, Sync }
functions! { GameInstance:
    fn new(start: Position, variant: Variant) -> GameInstance;
    fn variant(this: &GameInstance) -> Variant;
    fn start(this: &GameInstance) -> &Position;
    fn position(this: &GameInstance) -> &Position;
    fn moves(this: &GameInstance) -> &[Move];
    fn history(
        this: &GameInstance
    ) -> impl DoubleEndedIterator<Item = (&Position, Move)> + ExactSizeIterator;
    fn play(this: &mut GameInstance, mv: Move) -> Result<(), IllegalMove>;
    fn play_text(this: &mut GameInstance, text: &str) -> Result<Move, IllegalMove>;
    fn pass(this: &mut GameInstance) -> Result<(), IllegalMove>;
    fn undo(this: &mut GameInstance) -> Option<Move>;
    fn outcome(this: &GameInstance) -> Option<Outcome>;
    fn earlier_keys(this: &GameInstance) -> Vec<u64>;
}

variants! { IllegalMove:
    Malformed, GameOver, NoPiece(Square), OpponentsPiece(Square), WrongPiece(Square, Role),
    OwnPieceOnTarget(Square), NoneCanReach(Role, Square), CannotReach(Role, Square, Square),
    Blocked(Square), Pinned(Role), StillInCheck, IntoCheck, Ambiguous(Square, Square),
    PromotionMissing, PromotionTo(Role), NotAPromotion, NoCastlingRight, CastlingOutOfCheck,
    CastlingThroughCheck(Square), Foreign,
}
implements! { IllegalMove: Copy, Eq, Error, Send, Sync }

variants! { IllegalPosition:
    NoKing(Color), SeveralKings(Color), PawnOnBackRank(Square), WaitingSideInCheck, TooManyMen(u32),
}
implements! { IllegalPosition: Copy, Eq, Error, Send, Sync }

implements! { Move: Copy, Debug, Eq, Hash, Send, Sync }
const _: Move = Move::NULL;
functions! { Move:
    fn promotion(this: Move) -> Option<Role>;
    fn coordinates(this: Move, variant: Variant) -> String;
}
const_functions! { Move:
    fn from(this: Move) -> Square;
    fn to(this: Move) -> Square;
    fn is_castling(this: Move) -> bool;
    fn is_en_passant(this: Move) -> bool;
}

const _: fn(MoveList) -> SmallVec<[Move; 256]> = |it| it;

variants! { Outcome:
    Checkmate { winner: Color }, Stalemate, InsufficientMaterial, FiftyMoves, Repetition,
}
implements! { Outcome: Copy, Debug, Display, Eq, Send, Sync }
functions! { Outcome:
    fn is_final(this: Outcome) -> bool;
    fn winner(this: Outcome) -> Option<Color>;
    fn result(this: Outcome) -> &'static str;
}

variants! { Piece:
    WhitePawn, BlackPawn, WhiteKnight, BlackKnight, WhiteBishop, BlackBishop, WhiteRook, BlackRook,
    WhiteQueen, BlackQueen, WhiteKing, BlackKing,
}
implements! { Piece: Copy, Debug, Eq, Hash, Send, Sync }
const _: [Piece; 12] = Piece::ALL;
functions! { Piece:
    fn letter(this: Piece) -> char;
    fn from_letter(letter: char) -> Option<Piece>;
}
const_functions! { Piece:
    fn new(color: Color, role: Role) -> Piece;
    fn index(this: Piece) -> usize;
    fn color(this: Piece) -> Color;
    fn role(this: Piece) -> Role;
}

implements! { Position: Copy, Debug, Eq, Send, Sync }
const _: &str = Position::START_FEN;
functions! { Position:
    fn chess960(white_index: u32, black_index: u32) -> Position;
    fn immediate_gain(this: &Position, mv: Move) -> i32;
    fn exchange_gains(this: &Position, mv: Move, threshold: i32) -> bool;
    fn from_fen(fen: &str, variant: Variant) -> Result<Position, FenError>;
    fn from_fen_with_repairs(
        fen: &str, variant: Variant
    ) -> Result<(Position, Vec<Repair>), FenError>;
    fn to_fen(this: &Position) -> String;
    fn legal_moves(this: &Position) -> MoveList;
    fn count_moves(this: &Position) -> u32;
    fn has_moves(this: &Position) -> bool;
    fn is_legal(this: &Position, mv: Move) -> bool;
    fn for_each_move(this: &Position, visit: impl FnMut(Move));
    fn for_each_noisy_move(this: &Position, visit: impl FnMut(Move));
    fn for_each_quiet_move(this: &Position, visit: impl FnMut(Move));
    fn parse_move(this: &Position, text: &str) -> Result<Move, IllegalMove>;
    fn san(this: &Position, mv: Move) -> String;
    fn diagram(this: &Position) -> String;
    fn play(this: &Position, mv: Move) -> Position;
    fn pass(this: &Position) -> Option<Position>;
    fn start() -> Position;
    fn to_setup(this: &Position) -> Setup;
    fn side_to_move(this: &Position) -> Color;
    fn piece_at(this: &Position, square: Square) -> Option<Piece>;
    fn by_role(this: &Position, role: Role) -> Bitboard;
    fn by_color(this: &Position, color: Color) -> Bitboard;
    fn pieces(this: &Position, color: Color, role: Role) -> Bitboard;
    fn occupied(this: &Position) -> Bitboard;
    fn men(this: &Position) -> impl Iterator<Item = (Piece, Square)> + '_;
    fn king(this: &Position, color: Color) -> Square;
    fn castling_rooks(this: &Position) -> Bitboard;
    fn en_passant(this: &Position) -> Option<Square>;
    fn halfmove_clock(this: &Position) -> u16;
    fn fullmove_number(this: &Position) -> u32;
    fn checkers(this: &Position) -> Bitboard;
    fn is_check(this: &Position) -> bool;
    fn pinned(this: &Position) -> Bitboard;
    fn key(this: &Position) -> u64;
    fn is_insufficient_material(this: &Position) -> bool;
    fn mover(this: &Position, mv: Move) -> Piece;
    fn victim(this: &Position, mv: Move) -> Option<Role>;
    fn is_noisy(this: &Position, mv: Move) -> bool;
    fn variant(this: &Position) -> Variant;
}

variants! { Repair: CastlingDropped(Square), EnPassantDropped(Square) }
implements! { Repair: Copy, Eq, Error, Send, Sync }

variants! { Role: Pawn, Knight, Bishop, Rook, Queen, King }
implements! { Role: Copy, Debug, Display, Hash, Ord, Send, Sync }
const _: [Role; 6] = Role::ALL;
functions! { Role:
    fn from_letter(letter: char) -> Option<Role>;
}
const_functions! { Role:
    fn exchange_value(this: Role) -> i32;
    fn index(this: Role) -> usize;
    fn letter(this: Role) -> char;
}

fields! { Setup:
    board: [Option<Piece>; 64], side_to_move: Color, castling_rooks: Bitboard,
    en_passant: Option<Square>, halfmove_clock: u16, fullmove_number: u32,
}
implements! { Setup: Copy, Debug, Eq, Send, Sync }
const _: Setup = Setup::EMPTY;
functions! { Setup:
    fn validate(this: Setup, variant: Variant) -> Result<(Position, Vec<Repair>), IllegalPosition>;
}

implements! { Square: Copy, Debug, Display, Hash, Ord, Send, Sync }
functions! { Square:
    fn from_name(name: &str) -> Option<Square>;
    fn distance(this: Square, other: Square) -> u8;
}
const_functions! { Square:
    fn from_index(index: usize) -> Square;
    fn new(file: u8, rank: u8) -> Square;
    fn index(this: Square) -> usize;
    fn file(this: Square) -> u8;
    fn rank(this: Square) -> u8;
    fn file_letter(this: Square) -> char;
    fn rank_digit(this: Square) -> char;
    fn bitboard(this: Square) -> Bitboard;
    fn relative_to(this: Square, color: Color) -> Square;
}

variants! { Variant: Standard, Chess960 }
implements! { Variant: Copy, Debug, Default, Eq, Send, Sync }

free_functions! { rocada::chess:
    fn perft(position: &Position, depth: u32) -> u64;
}
