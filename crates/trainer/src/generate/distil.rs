//! Quick games, labelled by the teacher. It plays them too, unless a faster network is given.
//!
//! A move is the best of a few tried at random, each judged at the end of the captures that it
//! allows. So every evaluation is of a quiet position, and any of them can be kept.

use rand::prelude::*;
use rocada::chess::{Move, Position};
use rocada::eval::network::training::Accumulators;

use super::Labeller;
use super::labels::{Queue, Tables};
use crate::Random;
use crate::sample::Sample;
use crate::teacher::Teacher;

// Values are in the teacher's units.
const MATE: i32 = 10_000;
/// A game ends after this many plies in a row beyond [`LOPSIDED`].
const LOPSIDED_PLIES: u32 = 6;
const LOPSIDED: i32 = 1800;
/// A game ends after this many plies without a capture or a pawn move.
const IDLE_PLIES: u16 = 24;
/// The quiet moves tried by the side that is ahead and the side behind; the gap keeps games close.
const TRIES_AHEAD: usize = 8;
const TRIES_BEHIND: usize = 12;
/// More moves are tried while the best so far loses this much, so that threats get answered.
const ALARMING_LOSS: i32 = 150;
/// The share of level positions that is kept.
const KEPT_SHARE: f32 = 0.8;
/// At this value, positions are kept half as often as level ones.
const HALF_INTEREST: f32 = 1000.0;

/// Who chooses the moves.
pub enum Distiller {
    Teacher(Teacher, Tables),
    Student(Accumulators, Queue),
}

impl Labeller for Distiller {
    fn play_game(&mut self, start: Position, random: &mut Random, samples: &mut Vec<Sample>) {
        let mut game = Game { player: self, position: start, random, samples };
        let (mut position, mut value, mut lopsided_plies) = (start, 0, 0);
        while lopsided_plies < LOPSIDED_PLIES
            && position.halfmove_clock() < IDLE_PLIES
            && !position.is_insufficient_material()
            && let Some((mv, best)) = game.choose_move(&position, value)
        {
            position = position.play(mv);
            value = -best;
            lopsided_plies = if value.abs() > LOPSIDED { lopsided_plies + 1 } else { 0 };
        }
    }
}

struct Game<'a> {
    player: &'a mut Distiller,
    /// Where the move is being chosen.
    position: Position,
    random: &'a mut Random,
    samples: &'a mut Vec<Sample>,
}

impl Game<'_> {
    fn choose_move(&mut self, position: &Position, expected: i32) -> Option<(Move, i32)> {
        self.position = *position;
        if let Distiller::Student(student, _) = self.player {
            student.begin();
        }
        let mut moves = position.legal_moves();
        moves.shuffle(self.random);
        let mut tries_left = if expected > 0 { TRIES_AHEAD } else { TRIES_BEHIND };
        let mut best = (*moves.first()?, -MATE);
        for &mv in &moves {
            let is_quiet = !position.is_noisy(mv);
            let is_content = tries_left == 0 && best.1 > expected - ALARMING_LOSS;
            // Small sacrifices are tried too; the teacher may like them.
            if is_quiet && is_content || !position.exchange_gains(mv, -100) {
                continue;
            }
            tries_left = tries_left.saturating_sub(is_quiet.into());
            let value = -self.settle(&position.play(mv), 0);
            if value > best.1 {
                best = (mv, value);
            }
        }
        Some(best)
    }

    /// The value after the biggest winning capture, again and again, and an escape from any check.
    fn settle(&mut self, position: &Position, ply: u32) -> i32 {
        const LONGEST_LINE: u32 = 12;
        let mut forcing: Option<(i32, Move)> = None;
        let mut consider = |mv: Move, threshold: i32| {
            let is_sound = position.exchange_gains(mv, threshold);
            let merit = if is_sound { position.immediate_gain(mv) } else { -1 };
            if (is_sound || position.is_check()) && forcing.is_none_or(|(best, _)| merit > best) {
                forcing = Some((merit, mv));
            }
        };
        if position.is_check() {
            position.for_each_move(|mv| consider(mv, 0));
        } else {
            // Bishop for knight is a trade, not a win.
            position.for_each_noisy_move(|mv| consider(mv, 50));
        }
        match forcing {
            Some((_, mv)) if ply < LONGEST_LINE => -self.settle(&position.play(mv), ply + 1),
            Some(_) => 0,
            None if position.is_check() => -MATE,
            None => self.evaluate(position),
        }
    }

    fn evaluate(&mut self, position: &Position) -> i32 {
        if position.is_insufficient_material() {
            return 0;
        }
        let value = match self.player {
            Distiller::Teacher(teacher, _) => teacher.evaluate(position),
            Distiller::Student(student, _) => {
                // Accumulators compare boards, so any position may count as the game's next.
                student.push(&self.position);
                let value = student.evaluate(position);
                student.pop();
                value * 3 / 2
            }
        };
        let interest = 1.0 / (1.0 + (value as f32 / HALF_INTEREST).powi(2));
        if self.random.random::<f32>() < KEPT_SHARE * interest.max(0.1) {
            match self.player {
                Distiller::Teacher(_, tables) => {
                    self.samples.push(Sample::new(position, tables.label(position, value)));
                }
                Distiller::Student(_, queue) => queue.add(position, self.samples),
            }
        }
        value
    }
}
