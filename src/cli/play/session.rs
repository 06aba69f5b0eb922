//! The dialogue with the player.

use std::path::PathBuf;

use super::board::{self, Look};
use super::command::{self, Command};
use super::scoresheet::Scoresheet;
use super::terminal::Terminal;
use super::{explanation, saving};
use crate::chess::{Color, IllegalMove, Position};
use crate::cli::Failure;
use crate::cli::files::{Files, ReadingArgs};
use crate::engine::{Engine, Task};
use crate::formats::excerpt;
use crate::formats::pgn::{GameResult, Line, move_number};
use crate::search::Limits;

const WIDTH: usize = 79;

pub struct Session {
    engine: Engine,
    limits: Limits,
    sheet: Scoresheet,
    files: Files,
    reading: ReadingArgs,
    terminal: Terminal,
    look: Look,
    /// The side at the bottom of the board.
    viewer: Color,
    last_shown: Option<(String, GameResult)>,
}

impl Session {
    pub fn new(
        engine: Engine,
        sheet: Scoresheet,
        limits: Limits,
        files: Files,
        reading: ReadingArgs,
    ) -> Result<Self, Failure> {
        let (terminal, look, viewer) = (Terminal::open()?, Look::detect(), sheet.player());
        Ok(Self { engine, limits, sheet, files, reading, terminal, look, viewer, last_shown: None })
    }

    pub fn run(mut self) -> Result<(), Failure> {
        self.terminal.say(self.introduction() + " Type a move, or help.")?;
        loop {
            self.reply_if_on_move()?;
            self.show_changes()?;
            let Some(line) = self.terminal.ask(&self.prompt())? else { break };
            let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
            let answer = match Command::named(word) {
                Some(Command::Quit) => break,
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

    fn position(&self) -> &Position {
        self.sheet.game().position()
    }

    /// The engine, at the current position.
    fn engine(&mut self) -> &mut Engine {
        self.engine.game_mut().clone_from(self.sheet.game());
        &mut self.engine
    }

    fn introduction(&self) -> String {
        let (player, level) = (self.sheet.player(), self.engine.level().number());
        format!("You play {player} against Rocada at level {level} of 20.")
    }

    fn prompt(&self) -> String {
        if self.sheet.is_over() { "> ".to_owned() } else { move_number(self.position()) + " " }
    }

    fn reply_if_on_move(&mut self) -> Result<(), Failure> {
        let position = *self.position();
        if self.sheet.is_over() || position.side_to_move() == self.sheet.player() {
            return Ok(());
        }
        let task = Task::play(self.limits);
        let decision = self.engine().search(task);
        self.engine.take_notes().iter().try_for_each(|note| self.terminal.say(note))?;
        match decision.best_move.filter(|_| !decision.resigns) {
            Some(mv) => {
                self.sheet.play(mv).expect("the engine plays legal moves");
                let text = Line::from_moves(&[mv]).to_text(&position);
                self.terminal.say(format!("Rocada plays {text}"))
            }
            None => {
                self.sheet.resign(position.side_to_move());
                self.terminal.say("Rocada resigns.")
            }
        }
    }

    fn show_changes(&mut self) -> Result<(), Failure> {
        let board = board::draw(self.sheet.game(), self.viewer, self.look);
        let now = (board, self.sheet.result());
        if self.last_shown.as_ref() == Some(&now) {
            return Ok(());
        }
        if self.last_shown.as_ref().is_none_or(|(board, _)| *board != now.0) {
            self.terminal.say(format!("\n{}\n", now.0))?;
        }
        self.last_shown = Some(now);
        self.status().map_or(Ok(()), |status| self.terminal.say(status))
    }

    fn status(&self) -> Option<String> {
        let verdict = match self.sheet.result() {
            GameResult::Unfinished => return self.position().is_check().then(|| "Check.".into()),
            GameResult::Win(winner) if winner == self.sheet.player() => "You win",
            GameResult::Win(_) => "Rocada wins",
            GameResult::Draw => "The game is drawn",
        };
        let cause = self.sheet.game().outcome().map_or(String::new(), |cause| format!("{cause}. "));
        Some(format!("{cause}{verdict}, {}. You can save, undo or quit.", self.sheet.result()))
    }

    fn play(&mut self, line: &str, first_word: &str) -> Result<(), Failure> {
        let mv = self.position().parse_move_in(line, self.reading.language);
        let played = mv.and_then(|mv| self.sheet.play(mv));
        played.map_err(|reason| {
            Failure::Refused(match (reason, command::suggestion(first_word)) {
                (IllegalMove::Malformed, Some(name)) => {
                    format!("there is no command \"{}\". Did you mean {name}?", excerpt(first_word))
                }
                (IllegalMove::Malformed, None) => format!("{reason}, nor a command: try help"),
                _ => format!("you cannot play {}: {reason}", excerpt(line)),
            })
        })
    }

    fn obey(&mut self, command: Command, argument: &str) -> Result<(), Failure> {
        let limits = self.limits;
        let file = || command::file_name(argument).ok_or(refusal("name a file, such as game.pgn"));
        match command {
            Command::Save => return self.save(file()?),
            Command::Load => return self.load(file()?),
            _ if !argument.is_empty() => {
                return Err(refusal("that command takes nothing after it"));
            }
            Command::Hint | Command::Why | Command::Resign if self.sheet.is_over() => {
                return Err(refusal("the game is over"));
            }
            Command::Hint => {
                let hint = explanation::hint(self.engine(), limits);
                self.terminal.say(hint)?;
            }
            Command::Why => {
                let explanation = explanation::explain(self.engine(), limits);
                self.terminal.say(explanation)?;
            }
            Command::Undo => {
                self.sheet.undo().then_some(()).ok_or(refusal("you have no move to undo"))?
            }
            Command::Moves => self.list_moves()?,
            Command::Board => {
                self.terminal.say(self.position().to_fen())?;
                self.last_shown = None;
            }
            Command::Flip => self.viewer = !self.viewer,
            Command::Resign => self.sheet.resign(self.sheet.player()),
            Command::Help => self.terminal.say(command::help())?,
            Command::Quit => {}
        }
        Ok(())
    }

    fn list_moves(&self) -> Result<(), Failure> {
        let (game, position) = (self.sheet.game(), self.position());
        if !game.moves().is_empty() {
            let played = Line::from_moves(game.moves()).to_text(game.start());
            self.terminal.say(wrap(&format!("So far: {played}")))?;
        }
        if !self.sheet.is_over() {
            let mut legal: Vec<_> =
                position.legal_moves().iter().map(|&mv| position.san(mv)).collect();
            legal.sort();
            self.terminal.say(wrap(&format!("You can play: {}", legal.join(" "))))?;
        }
        Ok(())
    }

    fn save(&mut self, path: PathBuf) -> Result<(), Failure> {
        saving::save(&self.sheet.to_pgn(), &path, &self.files, self.reading, &mut self.terminal)
    }

    fn load(&mut self, path: PathBuf) -> Result<(), Failure> {
        self.sheet = Scoresheet::from_record(saving::load(&path, self.reading)?);
        if let Some(level) = self.sheet.level() {
            for (name, value) in [("UCI_LimitStrength", 0), ("Level", level.number())] {
                self.engine.set_option(name, &value.to_string()).expect("every level is valid");
            }
        }
        self.engine.new_game(self.sheet.game().clone());
        (self.viewer, self.last_shown) = (self.sheet.player(), None);
        self.terminal.say(format!(
            "Loaded the first game of {}. {}",
            path.display(),
            self.introduction()
        ))
    }
}

fn refusal(reason: &str) -> Failure {
    Failure::Refused(reason.to_owned())
}

fn as_sentence(reason: &str) -> String {
    let (first, rest) = reason.split_at_checked(1).unwrap_or(("", reason));
    format!("{}{rest}{}", first.to_uppercase(), if rest.ends_with('?') { "" } else { "." })
}

fn wrap(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < WIDTH => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines.join("\n  ")
}
