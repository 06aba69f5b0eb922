//! Quick games, labelled by the teacher. It plays them too, unless a faster network is given.
//!
//! A move is the best of a few tried at random, each judged at the end of the captures that it
//! allows. So every evaluation is of a quiet position, and any of them can be kept. A student's games
//! also keep some positions from before those captures, since a search evaluates them too.

use rand::prelude::*;
use rocada::chess::{Move, Position};
use rocada::internal::network::Accumulators;

use super::Labeller;
use super::explore::INTEREST_WITH_A_WINNING_CAPTURE;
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
/// The share of level positions that is kept, at most.
const KEPT_SHARE: f32 = 0.8;
/// At this value, positions are kept half as often as level ones.
const HALF_INTEREST: f32 = 1000.0;

pub struct Distiller {
    pub player: Player,
    /// Multiplies [`KEPT_SHARE`].
    pub thinning: f32,
}

/// Who chooses the moves.
pub enum Player {
    Teacher(Teacher, Tables),
    Student(Accumulators, Queue),
}

impl Labeller for Distiller {
    fn play_game(&mut self, start: Position, random: &mut Random, samples: &mut Vec<Sample>) {
        let kept_share = KEPT_SHARE * self.thinning;
        let mut game =
            Game { player: &mut self.player, kept_share, position: start, random, samples };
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
    player: &'a mut Player,
    kept_share: f32,
    /// Where the move is being chosen.
    position: Position,
    random: &'a mut Random,
    samples: &'a mut Vec<Sample>,
}

impl Game<'_> {
    fn choose_move(&mut self, position: &Position, expected: i32) -> Option<(Move, i32)> {
        self.position = *position;
        if let Player::Student(student, _) = self.player {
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
            Some((_, mv)) if ply < LONGEST_LINE => {
                let value = -self.settle(&position.play(mv), ply + 1);
                if let Player::Student(_, queue) = self.player
                    && ply == 0
                    && !position.is_check()
                    && is_kept(
                        value,
                        self.kept_share * INTEREST_WITH_A_WINNING_CAPTURE,
                        self.random,
                    )
                {
                    queue.add(position, self.samples);
                }
                value
            }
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
            Player::Teacher(teacher, _) => teacher.evaluate(position),
            Player::Student(student, _) => {
                // Accumulators compare boards, so any position may count as the game's next.
                student.push(&self.position);
                let value = student.evaluate(position);
                student.pop();
                value * 3 / 2
            }
        };
        if is_kept(value, self.kept_share, self.random) {
            match self.player {
                Player::Teacher(_, tables) => {
                    self.samples.push(Sample::new(position, tables.label(position, value)));
                }
                Player::Student(_, queue) => queue.add(position, self.samples),
            }
        }
        value
    }
}

fn is_kept(value: i32, share_if_level: f32, random: &mut Random) -> bool {
    let interest = 1.0 / (1.0 + (value as f32 / HALF_INTEREST).powi(2));
    random.random::<f32>() < share_if_level * interest.max(0.1)
}

#[cfg(test)]
mod tests {
    use rocada::internal::Network;

    use super::*;

    #[test]
    fn thinning_takes_fewer_positions_from_the_same_games() {
        let kept = |thinning| {
            let queue = Queue::new(None, Tables::open(None).unwrap());
            let player = Player::Student(Accumulators::new(Network::built_in()), queue);
            let (mut distiller, mut samples) = (Distiller { player, thinning }, Vec::new());
            let mut random = Random::seed_from_u64(1);
            for _ in 0..20 {
                distiller.play_game(Position::start(), &mut random, &mut samples);
            }
            samples.len() as f32
        };
        let share = kept(0.4) / kept(1.0);
        assert!((0.35..0.45).contains(&share), "{share}");
    }
}
