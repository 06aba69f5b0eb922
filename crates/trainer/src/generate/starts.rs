//! The positions that training games start from.

use std::fs::File;
use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rand::prelude::*;
use rocada::chess::{Bitboard, Color, Piece, Position, Role, Setup, Square, Variant};
use rocada::formats::epd::{Entry, Reader};

use crate::Random;

pub struct Starts {
    openings: Vec<Position>,
    are_endings: bool,
}

impl Starts {
    /// Four or five men anywhere, so that most positions are in the smallest tablebases.
    pub const ENDINGS: Self = Self { openings: Vec::new(), are_endings: true };

    /// Reads files of FEN or EPD lines. With no file, games start from random moves instead.
    pub fn load(files: &[PathBuf]) -> Result<Self> {
        let mut openings = Vec::new();
        for file in files {
            let unreadable = || format!("cannot read {}", file.display());
            let source = File::open(file).with_context(unreadable)?;
            let known = openings.len();
            for entry in Reader::new(source, Variant::Chess960) {
                let Entry { line_number, record } = entry.with_context(unreadable)?;
                let place = || format!("{}, line {line_number}", file.display());
                openings.push(record.with_context(place)?.position);
            }
            ensure!(openings.len() > known, "{} holds no position", file.display());
        }
        Ok(Self { openings, are_endings: false })
    }

    pub fn choose(&self, random: &mut Random) -> Position {
        if self.are_endings {
            return scattered_ending(4..6, random);
        }
        let opening = match self.openings.choose(random) {
            Some(&opening) => opening,
            None => wander(Position::start(), 6, random),
        };
        match random.random_range(0..100) {
            0..55 => opening,
            55..63 => wander(Position::start(), random.random_range(2..9), random),
            63..70 => wander(double_chess960(random), 2, random),
            70..77 => without_some_men(&opening, random.random_range(1..4), random),
            77..88 => without_equal_men(&opening, random),
            _ => scattered_ending(3..10, random),
        }
    }
}

fn wander(mut position: Position, plies: usize, random: &mut Random) -> Position {
    for _ in 0..plies {
        if let Some(&mv) = position.legal_moves().choose(random) {
            position = position.play(mv);
        }
    }
    position
}

fn double_chess960(random: &mut Random) -> Position {
    Position::chess960(random.random_range(0..960), random.random_range(0..960))
}

fn validated(setup: Setup) -> Option<Position> {
    setup.validate(Variant::Chess960).ok().map(|(position, _)| position)
}

/// Unbalanced material: the sides take turns to lose a man at random.
fn without_some_men(position: &Position, count: usize, random: &mut Random) -> Position {
    let mut setup = position.to_setup();
    let mut side = if random.random() { Color::White } else { Color::Black };
    for _ in 0..count {
        let men = position.by_color(side) & !position.by_role(Role::King);
        if let Some(square) = men.into_iter().choose(random) {
            setup.board[square.index()] = None;
        }
        side = !side;
    }
    validated(setup).unwrap_or(*position)
}

/// A later stage of the same game: both sides lose the same kinds of piece.
fn without_equal_men(position: &Position, random: &mut Random) -> Position {
    let mut setup = position.to_setup();
    for (piece, square) in position.men().filter(|(piece, _)| piece.color() == Color::White) {
        let twin = position.pieces(Color::Black, piece.role()).into_iter();
        let twin = twin.filter(|twin| setup.board[twin.index()].is_some()).choose(random);
        let chance = if piece.role() == Role::Pawn { 0.2 } else { 0.6 };
        if let Some(twin) = twin
            && piece.role() != Role::King
            && random.random_bool(chance)
        {
            setup.board[square.index()] = None;
            setup.board[twin.index()] = None;
        }
    }
    validated(setup).unwrap_or(*position)
}

/// A few men anywhere: the endings that games seldom reach.
fn scattered_ending(men: Range<usize>, random: &mut Random) -> Position {
    use Role::*;
    const MEN: [Role; 8] = [Pawn, Pawn, Pawn, Pawn, Knight, Bishop, Rook, Queen];
    loop {
        let mut setup = Setup::EMPTY;
        let mut squares: Vec<Square> = Bitboard::FULL.into_iter().collect();
        squares.shuffle(random);
        for (place, square) in squares[..random.random_range(men.clone())].iter().enumerate() {
            let role = if place < 2 { King } else { MEN[random.random_range(0..MEN.len())] };
            setup.board[square.index()] = Some(Piece::new(Color::ALL[place % 2], role));
        }
        if let Some(position) = validated(setup) {
            return position;
        }
    }
}
