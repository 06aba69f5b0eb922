//! Ultimate Tic-Tac-Toe: nine small boards that make up a large one.
//!
//! A move sends the opponent to the small board that matches its cell. A board that is won or full
//! is closed, and a player sent there may choose any open one.

mod codingame;
mod evaluation;
mod grid;
mod notation;
mod plain;
mod riddles;

use std::cmp::Ordering;

use crate::game::{Game, MoveList, Outcome, Score, bits, mix};
use crate::input::{InputError, invalid};
pub use codingame::serve as serve_codingame;
use grid::{FULL, Grid, has_line};
pub use riddles::serve as serve_riddles;

/// Small boards and their cells are both numbered 0 to 8, row by row from the top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Move {
    board: u8,
    cell: u8,
}

impl Move {
    /// The move at a row and column of the whole board, each 0 to 8 from the top left.
    fn at(row: u8, column: u8) -> Self {
        Self { board: row / 3 * 3 + column / 3, cell: row % 3 * 3 + column % 3 }
    }

    fn row(self) -> u8 {
        self.board / 3 * 3 + self.cell / 3
    }

    fn column(self) -> u8 {
        self.board % 3 * 3 + self.cell % 3
    }
}

/// The result when every small board is closed and nobody has three in a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TieBreak {
    Draw,
    /// CodinGame's rule.
    MostBoards,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Player {
    X,
    O,
}

impl Player {
    fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Position {
    /// The marks by small board and player.
    marks: [[Grid; 2]; 9],
    /// The small boards that each player has won.
    won: [Grid; 2],
    closed: Grid,
    /// Where the next mark may go: nowhere, once the game is over.
    playable: Grid,
    turn: Player,
    tie_break: TieBreak,
    marks_key: u64,
}

impl Default for Position {
    fn default() -> Self {
        Self {
            marks: [[0; 2]; 9],
            won: [0; 2],
            closed: 0,
            playable: FULL,
            turn: Player::X,
            tie_break: TieBreak::Draw,
            marks_key: 0,
        }
    }
}

impl Position {
    #[must_use]
    pub fn with_tie_break(self, tie_break: TieBreak) -> Self {
        Self { tie_break, ..self }
    }

    /// A position from its 81 cells, row by row, with `turn` sent to the small boards `targets`.
    fn from_cells(
        cells: &[Option<Player>],
        turn: Player,
        targets: Grid,
    ) -> Result<Self, InputError> {
        let mut position = Self { turn, ..Self::default() };
        for (index, &cell) in (0..).zip(cells) {
            if let Some(player) = cell {
                position.mark(Move::at(index / 9, index % 9), player);
            }
        }
        if let Some(board) = bits(position.won[0] & position.won[1]).next() {
            return Err(invalid!("both players have a line in small board {}", board + 1));
        }
        if position.won.into_iter().all(has_line) {
            return Err(invalid!("both players have a line on the large board"));
        }
        position.send_to(targets);
        Ok(position)
    }

    fn mark(&mut self, Move { board, cell }: Move, player: Player) {
        let marks = &mut self.marks[usize::from(board)];
        marks[player as usize] |= 1 << cell;
        if has_line(marks[player as usize]) {
            self.won[player as usize] |= 1 << board;
            self.closed |= 1 << board;
        } else if marks[0] | marks[1] == FULL {
            self.closed |= 1 << board;
        }
        self.marks_key ^= mix(u64::from(board * 9 + cell) * 2 + player as u64);
    }

    fn send_to(&mut self, targets: Grid) {
        let open = if self.won.into_iter().any(has_line) { 0 } else { FULL & !self.closed };
        self.playable = if targets & open == 0 { open } else { targets & open };
    }

    fn owner(&self, Move { board, cell }: Move) -> Option<Player> {
        let marks = self.marks[usize::from(board)];
        [Player::X, Player::O].into_iter().find(|&player| marks[player as usize] & 1 << cell != 0)
    }

    /// A pair that is indexed by player, with the entry of the side to move first.
    fn ours_first(&self, pair: [Grid; 2]) -> [Grid; 2] {
        [pair[self.turn as usize], pair[self.turn.other() as usize]]
    }
}

impl Game for Position {
    type Move = Move;

    fn generate(&self, moves: &mut MoveList<Move>) {
        for board in bits(self.playable) {
            let [x, o] = self.marks[board];
            for cell in bits(FULL & !(x | o)) {
                moves.push(Move { board: board as u8, cell: cell as u8 });
            }
        }
    }

    fn play(&self, legal_move: Move) -> Self {
        let mut next = Self { turn: self.turn.other(), ..*self };
        next.mark(legal_move, self.turn);
        next.send_to(1 << legal_move.cell);
        next
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.playable != 0 {
            return None;
        }
        let [ours, theirs] = self.ours_first(self.won);
        let boards = match self.tie_break {
            TieBreak::Draw => Ordering::Equal,
            TieBreak::MostBoards => ours.count_ones().cmp(&theirs.count_ones()),
        };
        Some(match has_line(ours).cmp(&has_line(theirs)).then(boards) {
            Ordering::Greater => Outcome::Win,
            Ordering::Equal => Outcome::Draw,
            Ordering::Less => Outcome::Loss,
        })
    }

    fn evaluate(&self) -> Score {
        evaluation::evaluate(self)
    }

    fn key(&self) -> u64 {
        let rest = u64::from(self.playable) << 2 | (self.turn as u64) << 1 | self.tie_break as u64;
        // The shift keeps these words apart from those of the marks.
        self.marks_key ^ mix(rest << 8)
    }

    fn move_slot(Move { board, cell }: Move) -> usize {
        usize::from(board * 9 + cell)
    }
}
