//! The dialogue with the player.

mod commands;
mod turns;

use std::time::{Duration, Instant};

use super::clock;
use super::command::Command;
use super::scoresheet::Scoresheet;
use super::setup::Setup;
use crate::chess::{Color, Position};
use crate::cli::Failure;
use crate::cli::dialogue::board::{self, Look};
use crate::cli::dialogue::{Terminal, as_sentence};
use crate::cli::files::{Files, ReadingArgs};
use crate::engine::Engine;
use crate::formats::pgn::{GameResult, move_number};
use crate::openings::Opening;
use crate::search::Limits;

/// What holds from game to game.
pub struct Preferences {
    pub setup: Setup,
    /// Only those that the player gave.
    pub limits: Limits,
    pub has_coach: bool,
    pub files: Files,
    pub reading: ReadingArgs,
}

pub struct Session {
    engine: Engine,
    preferences: Preferences,
    sheet: Scoresheet,
    terminal: Terminal,
    look: Look,
    /// The side at the bottom of the board.
    viewer: Color,
    last_shown: Option<(String, GameResult)>,
    last_named: Option<Opening>,
    turn_began: Instant,
    is_draw_offered: bool,
    /// The hash table holds what a search at full strength found.
    has_advised: bool,
}

impl Session {
    pub fn new(
        engine: Engine,
        sheet: Scoresheet,
        terminal: Terminal,
        preferences: Preferences,
    ) -> Self {
        Self {
            engine,
            preferences,
            terminal,
            look: Look::detect(),
            viewer: sheet.player(),
            sheet,
            last_shown: None,
            last_named: None,
            turn_began: Instant::now(),
            is_draw_offered: false,
            has_advised: false,
        }
    }

    pub fn run(mut self) -> Result<(), Failure> {
        self.terminal.say(self.introduction() + " Type a move, or help.")?;
        loop {
            let Some(line) = self.next_line()? else {
                // A second Ctrl-C means it.
                if self.may_discard()?.unwrap_or(true) {
                    break;
                }
                continue;
            };
            let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
            let answer = match Command::named(word) {
                Some(Command::Quit) if self.may_discard()? == Some(true) => break,
                Some(Command::Quit) => Ok(()),
                Some(command) => self.obey(command, argument.trim()),
                None if line.is_empty() => Ok(()),
                None => self.play(&line, word),
            };
            match answer {
                Err(Failure::Refused(reason)) => self.terminal.refuse(as_sentence(&reason))?,
                other => other?,
            }
        }
        self.terminal.close()
    }

    /// Lets Rocada move, and then asks the player. `None` if the player wants to leave.
    fn next_line(&mut self) -> Result<Option<String>, Failure> {
        if self.terminal.take_interrupt() || self.reply_if_on_move()?.is_break() {
            return Ok(None);
        }
        self.sheet.check_flag(self.turn_began.elapsed());
        self.show_changes()?;
        let left = self.clock(self.sheet.player()).filter(|_| !self.sheet.is_over());
        let line = self.terminal.ask_within(&self.prompt(), left)?;
        self.sheet.check_flag(self.turn_began.elapsed());
        self.show_changes()?;
        Ok(line)
    }

    /// Asks a person whose game is unsaved. `None` if the answer was Ctrl-C.
    fn may_discard(&mut self) -> Result<Option<bool>, Failure> {
        if !self.terminal.is_keyboard() || !self.sheet.is_unsaved() {
            return Ok(Some(true));
        }
        self.terminal.confirm("This game is not saved. Discard it?", false)
    }

    fn position(&self) -> &Position {
        self.sheet.game().position()
    }

    /// The engine at the current position, and the limits for advice.
    fn adviser(&mut self, default_time: Duration) -> (&mut Engine, Limits) {
        let limits = self.limits_or(default_time);
        self.has_advised = true;
        self.engine.game_mut().clone_from(self.sheet.game());
        (&mut self.engine, limits)
    }

    fn limits_or(&self, default_time: Duration) -> Limits {
        let given = self.preferences.limits;
        if given == Limits::default() { Limits::move_time(default_time) } else { given }
    }

    fn begin_turn(&mut self) {
        (self.turn_began, self.is_draw_offered) = (Instant::now(), false);
    }

    /// What the clock of `side` shows now.
    fn clock(&self, side: Color) -> Option<Duration> {
        let is_running = !self.sheet.is_over() && side == self.position().side_to_move();
        let spent = if is_running { self.turn_began.elapsed() } else { Duration::ZERO };
        Some(self.sheet.time_left(side)?.saturating_sub(spent))
    }

    fn introduction(&self) -> String {
        let (player, strength) = (self.sheet.player(), self.preferences.setup.strength);
        format!("You play {player} against Rocada at {strength}.")
    }

    fn prompt(&self) -> String {
        if self.sheet.is_over() {
            return "> ".to_owned();
        }
        let (player, number) = (self.sheet.player(), move_number(self.position()));
        match [player, !player].map(|side| self.clock(side).map(clock::face)) {
            [Some(yours), Some(ours)] => format!("[You {yours}, Rocada {ours}] {number} "),
            _ => number + " ",
        }
    }

    fn show_changes(&mut self) -> Result<(), Failure> {
        let board = board::draw(self.sheet.game(), self.viewer, self.look);
        let now = (board, self.sheet.result());
        if self.last_shown.as_ref() == Some(&now) {
            return Ok(());
        }
        if self.last_shown.as_ref().is_none_or(|(board, _)| *board != now.0) {
            self.terminal.say_in_colour(&format!("\n{}\n", now.0))?;
        }
        self.last_shown = Some(now);
        self.name_opening()?;
        self.status().map_or(Ok(()), |status| self.terminal.say(status))
    }

    fn name_opening(&mut self) -> Result<(), Failure> {
        let opening = Opening::of_game(self.sheet.game());
        let is_new = std::mem::replace(&mut self.last_named, opening) != opening;
        opening.filter(|_| is_new).map_or(Ok(()), |it| self.terminal.say(format!("Opening: {it}")))
    }

    fn status(&self) -> Option<String> {
        let verdict = match self.sheet.result() {
            GameResult::Unfinished => return self.position().is_check().then(|| "Check.".into()),
            GameResult::Win(winner) if winner == self.sheet.player() => "You win",
            GameResult::Win(_) => "Rocada wins",
            GameResult::Draw => "The game is drawn",
            GameResult::Forfeit { .. } => "The game was forfeited",
        };
        let cause = match self.sheet.game().outcome() {
            Some(outcome) => format!("{outcome}. "),
            None if self.sheet.has_flag_fallen() => {
                format!("{} ran out of time. ", self.position().side_to_move())
            }
            None => String::new(),
        };
        let offer = "Type review to go through the game, or rematch to play again.";
        Some(format!(
            "{cause}{verdict}, {}. You can save, undo or quit.\n{offer}",
            self.sheet.result()
        ))
    }
}
