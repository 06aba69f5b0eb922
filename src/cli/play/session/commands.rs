//! What each command does.

use std::path::Path;
use std::time::Duration;

use clap::ValueEnum;

use super::Session;
use crate::cli::Failure;
use crate::cli::play::command::{self, Command};
use crate::cli::play::scoresheet::Scoresheet;
use crate::cli::play::setup::{Setup, Side};
use crate::cli::play::strength::Strength;
use crate::cli::play::{explanation, saving};
use crate::formats::pgn::Line;

const ADVICE_TIME: Duration = Duration::from_secs(1);
/// For each position of the game.
const REVIEW_TIME: Duration = Duration::from_millis(100);

impl Session {
    pub(super) fn obey(&mut self, command: Command, argument: &str) -> Result<(), Failure> {
        let file = || command::file_name(argument).ok_or(refusal("name a file, such as game.pgn"));
        match command {
            Command::Save => self.save(&file()?)?,
            Command::Load => self.load(&file()?)?,
            Command::New => self.start_anew(argument)?,
            Command::Level => self.change_strength(argument, Strength::parse_level)?,
            Command::Elo => self.change_strength(argument, Strength::parse_elo)?,
            _ if !argument.is_empty() => {
                return Err(refusal("that command takes nothing after it"));
            }
            Command::Hint | Command::Why | Command::Draw | Command::Resign
                if self.sheet.is_over() =>
            {
                return Err(refusal("the game is over"));
            }
            Command::Hint => {
                let (engine, limits) = self.adviser(ADVICE_TIME);
                let hint = explanation::hint(engine, limits);
                self.terminal.say_wrapped(&hint)?;
            }
            Command::Why => {
                let (engine, limits) = self.adviser(ADVICE_TIME);
                let explanation = explanation::explain(engine, limits);
                self.terminal.say(explanation)?;
            }
            Command::Review => self.review()?,
            Command::Undo => {
                self.sheet.undo().then_some(()).ok_or(refusal("you have no move to undo"))?;
                self.begin_turn();
            }
            Command::Redo => {
                self.sheet.redo().then_some(()).ok_or(refusal("there is nothing to redo"))?;
                self.begin_turn();
            }
            Command::Moves => self.list_moves()?,
            Command::Board => {
                self.terminal.say(self.position().to_fen())?;
                self.last_shown = None;
            }
            Command::Flip => self.viewer = !self.viewer,
            Command::Fen => self.terminal.say(self.position().to_fen())?,
            Command::Pgn => self.terminal.say(self.sheet.to_pgn().trim_end())?,
            Command::Rematch => {
                self.replace_game(self.preferences.setup.rematch(&self.sheet), "A new game.")?;
            }
            Command::Draw if self.is_draw_offered || self.engine.accepts_draw() => {
                self.sheet.agree_draw();
            }
            Command::Draw => self.terminal.say("Rocada declines the draw.")?,
            Command::Resign => self.sheet.resign(self.sheet.player()),
            Command::Help => self.terminal.say(command::help())?,
            Command::Quit => {}
        }
        Ok(())
    }

    fn review(&mut self) -> Result<(), Failure> {
        if self.sheet.game().moves().is_empty() {
            return Err(refusal("there is no move to review"));
        }
        let player = self.sheet.player();
        let (engine, limits) = self.adviser(REVIEW_TIME);
        let lines = explanation::review(engine, limits, player);
        lines.iter().try_for_each(|line| self.terminal.say_wrapped(line))
    }

    fn list_moves(&self) -> Result<(), Failure> {
        let (game, position) = (self.sheet.game(), self.position());
        if !game.moves().is_empty() {
            let played = Line::from_moves(game.moves()).to_text(game.start());
            self.terminal.say_wrapped(&format!("So far: {played}"))?;
        }
        if !self.sheet.is_over() {
            let mut legal: Vec<_> =
                position.legal_moves().iter().map(|&mv| position.san(mv)).collect();
            legal.sort();
            self.terminal.say_wrapped(&format!("You can play: {}", legal.join(" ")))?;
        }
        Ok(())
    }

    /// With no argument it only tells.
    fn change_strength(
        &mut self,
        argument: &str,
        parse: fn(&str) -> Result<Strength, String>,
    ) -> Result<(), Failure> {
        if !argument.is_empty() {
            let strength = parse(argument).map_err(Failure::Refused)?;
            self.set_strength(strength);
            // A finished game keeps the strength that it was played at.
            if !self.sheet.is_over() {
                self.sheet.set_strength(strength);
            }
        }
        let strength = self.preferences.setup.strength;
        self.terminal.say(format!("Rocada plays at {}.", strength.on_both_scales()))
    }

    fn set_strength(&mut self, strength: Strength) {
        strength.apply(&mut self.engine);
        self.preferences.setup.strength = strength;
    }

    fn start_anew(&mut self, side: &str) -> Result<(), Failure> {
        let setup = &self.preferences.setup;
        let side = if side.is_empty() { Ok(setup.side) } else { Side::from_str(side, true) };
        let side = side.map_err(|_| refusal("a side is white, black or random"))?;
        if self.replace_game(Setup { side, ..*setup }.new_game(), "A new game.")? {
            self.preferences.setup.side = side;
        }
        Ok(())
    }

    fn save(&mut self, path: &Path) -> Result<(), Failure> {
        let (files, reading) = (&self.preferences.files, self.preferences.reading);
        if saving::save(&self.sheet.to_pgn(), path, files, reading, &mut self.terminal)? {
            self.sheet.mark_saved();
        }
        Ok(())
    }

    fn load(&mut self, path: &Path) -> Result<(), Failure> {
        let sheet = Scoresheet::from_record(saving::load(path, self.preferences.reading)?);
        self.replace_game(sheet, &format!("Loaded the first game of {}.", path.display())).map(drop)
    }

    /// Whether the player let the old game go.
    fn replace_game(&mut self, sheet: Scoresheet, news: &str) -> Result<bool, Failure> {
        if self.may_discard()? != Some(true) {
            return Ok(false);
        }
        if let Some(strength) = sheet.strength() {
            self.set_strength(strength);
        }
        self.engine.new_game(sheet.game().clone());
        (self.viewer, self.last_shown, self.sheet) = (sheet.player(), None, sheet);
        self.begin_turn();
        self.terminal.say(format!("{news} {}", self.introduction())).map(|()| true)
    }
}

fn refusal(reason: &str) -> Failure {
    Failure::Refused(reason.to_owned())
}
