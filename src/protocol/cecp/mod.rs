//! The Chess Engine Communication Protocol, version 2: XBoard's protocol.
//!
//! This file holds the session's state and hands out the commands: those that change the game go
//! to `board`, those that start or end a search to `play`, and hints and draws to `player`.

mod board;
mod clock;
pub(super) mod command;
mod edit;
mod pause;
mod play;
mod player;
mod text;

use std::time::Instant;

use super::output::Protocol;
use super::parsing::SyntaxError;
use super::queue::{Activity, Urgency};
use super::session::{Context, Effect, Session};
use crate::chess::Move;
use crate::engine::{Thinking, Update};
use crate::search::Limits;
use clock::Clocks;
use command::{Command, looks_like_move};
use edit::Editor;
use pause::Pause;
use player::DrawOffer;

#[derive(Debug, Default)]
pub(super) struct CecpSession {
    mode: Mode,
    search: Option<Search>,
    clocks: Clocks,
    posts: bool,
    editor: Option<Editor>,
    /// The best move known for the side to move: the one to ponder on, or to give as a hint.
    suggestion: Option<Move>,
    /// The moves that the client has ruled out in this position.
    excluded: Vec<Move>,
    /// The opponent's, which the engine weighs again with its next move.
    draw_offer: Option<DrawOffer>,
    /// Those of the latest search for a move.
    move_limits: Limits,
    pause: Option<Pause>,
    /// The client shows what it reads to a person. A GUI answers every feature, `ping` among them,
    /// while python-chess answers only a few, and a script none.
    is_gui: bool,
    opponent_is_computer: bool,
    /// The rating in the name that the client has.
    named_elo: Option<i32>,
}

/// What the engine does about the moves that it is sent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Mode {
    /// Only records them.
    Force,
    /// Answers the next one.
    #[default]
    Ready,
    /// Answers the next one, and may ponder until then: the opponent's clock is running.
    Waiting,
    /// Analyses the position after each.
    Analysis,
}

#[derive(Debug)]
struct Search {
    goal: Goal,
    since: Instant,
    is_stopping: bool,
    latest: Option<Thinking>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Goal {
    Move,
    Hint,
    /// With no move to expect, the engine looks at the opponent's choices instead.
    Ponder {
        expected: Option<Move>,
    },
    Analysis,
}

impl Session for CecpSession {
    fn activity(&self) -> Activity {
        match self.search {
            None => Activity::Idle,
            Some(Search { is_stopping: true, .. }) => Activity::Stopping,
            Some(Search { goal: Goal::Move | Goal::Hint, since, .. }) => {
                Activity::Thinking { since }
            }
            Some(Search { goal: Goal::Ponder { .. } | Goal::Analysis, .. }) => Activity::Endless,
        }
    }

    fn urgency(&self, line: &str, context: &Context) -> Urgency {
        use Command::*;
        // A command that is going to be refused must not cost the search.
        let Ok(command) = command::parse(line) else { return Urgency::Harmless };
        match command {
            TakeBack { plies } if plies > context.engine.game().moves().len() => Urgency::Harmless,
            Word(word) if !looks_like_move(word) => Urgency::Harmless,
            MoveNow | Pause | Resume => Urgency::Signal,
            Ping(_) => Urgency::Ping,
            Force | New | Result | SetBoard(_) | Edit | TakeBack { .. } | Quit => {
                Urgency::Interrupt
            }
            Go | Move(_) | Word(_) | Analyze | Uci => Urgency::Search,
            Ignored | FeatureAnswer(_) | Computer | Rating(_) | Post(_) | Ponder(_) | Time(_)
            | OpponentTime(_) | Draw | Dot | Book | Diagram | Eval | Help => Urgency::Harmless,
            Protover
            | Variant(_)
            | SideToMove(_)
            | PlayOther
            | Exit
            | Consider { .. }
            | Control(_)
            | Depth(_)
            | NodeRate(_)
            | SetOption { .. }
            | Hint => Urgency::InTurn,
        }
    }

    fn execute(&mut self, line: &str, context: &mut Context) -> Option<Effect> {
        let effect = match command::parse(line) {
            Ok(command) => {
                // XBoard sends no `resume` when the user does something else instead.
                if matches!(self.urgency(line, context), Urgency::Interrupt | Urgency::Search) {
                    self.pause = None;
                }
                self.carry_out(command, line, context)
            }
            Err(error) => {
                context.output.error(error, line);
                None
            }
        };
        if effect.is_none() {
            self.update_name(context);
            self.use_idle_time(context);
        }
        effect
    }

    fn interrupt(&mut self, context: &mut Context) {
        self.cancel_search(context);
    }

    fn wind_up(&mut self, context: &mut Context) {
        match self.goal() {
            Some(Goal::Ponder { .. }) => self.cancel_search(context),
            _ => self.stop_search(context),
        }
    }

    fn update(&mut self, update: Update, context: &mut Context) {
        match update {
            Update::Progress(thinking) => self.show_progress(thinking, context),
            Update::Finished(decision) => self.finish_search(&decision, context),
        }
    }
}

impl CecpSession {
    fn carry_out(&mut self, command: Command, line: &str, context: &mut Context) -> Option<Effect> {
        match command {
            Command::Ignored => {}
            Command::Protover => {
                self.named_elo = context.engine.elo();
                text::declare_features(context);
            }
            Command::FeatureAnswer(feature) => {
                self.is_gui |= feature == "ping";
                return Some(Effect::ClientIsLive);
            }
            Command::Uci => return Some(Effect::Switch(Protocol::Uci)),
            Command::Quit => return Some(Effect::Quit),
            Command::Ping(number) => context.output.send(format!("pong {number}").trim_end()),

            Command::New => self.new_game(context),
            Command::Variant(variant) => self.set_variant(variant, context),
            Command::SetBoard(fen) => self.set_board(fen, context),
            Command::Edit => self.start_editing(context),
            Command::Word(word) if self.editor.is_some() => self.edit(word, context),
            Command::Dot if self.editor.is_some() => self.finish_editing(context),
            Command::Word("#") => {}
            Command::Word(word) if !looks_like_move(word) => {
                context.output.error(SyntaxError::UnknownCommand, line);
            }
            Command::Move(text) | Command::Word(text) => self.take_move(text, context),
            Command::TakeBack { plies } => self.take_back(plies, line, context),
            Command::SideToMove(color) => self.give_turn_to(color, line, context),
            Command::Consider { wanted, mv } => self.consider(wanted, mv, line, context),

            Command::Force | Command::Result => self.enter(Mode::Force, context),
            Command::Go => self.go(line, context),
            Command::PlayOther => self.enter(Mode::Waiting, context),
            Command::MoveNow => self.move_now(context),
            Command::Pause => self.pause(context),
            Command::Resume => self.resume(context),
            Command::Draw => self.weigh_draw_offer(context),
            Command::Analyze => self.analyze(line, context),
            Command::Exit => self.exit_analysis(context),
            Command::Dot => self.show_status(context),

            Command::Control(control) => self.clocks.set_control(control, context.engine.game()),
            Command::Depth(depth) => self.clocks.depth = Some(depth),
            // A rate of zero asks for processor time, which real time stands in for.
            Command::NodeRate(rate) => self.clocks.node_rate = (rate > 0).then_some(rate),
            Command::Time(reading) => self.clocks.own_reading = Some(reading),
            Command::OpponentTime(reading) => self.clocks.opponent_reading = Some(reading),

            Command::Rating(rating) => context.engine.set_opponent_rating(rating),
            Command::Computer => self.opponent_is_computer = true,
            Command::Ponder(on) => self.allow_pondering(on, context),
            Command::Post(on) => self.posts = on,
            Command::SetOption { name, value } => self.set_option(name, value, line, context),

            Command::Hint => self.hint(line, context),
            Command::Book => text::list_book_moves(context),
            Command::Diagram => context.show_diagram(line),
            Command::Eval => context.show_evaluation(line),
            Command::Help => context.output.note(include_str!("help.txt")),
        }
        None
    }

    fn set_option(&mut self, name: &str, value: &str, line: &str, context: &mut Context) {
        // Any pondering or analysis starts again afterwards, under the new value.
        self.cancel_search(context);
        match context.set_option(name, value) {
            Ok(()) => self.follow_strength_option(name, context),
            Err(error) => context.output.error(error, line),
        }
    }
}
