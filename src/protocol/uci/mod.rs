//! The Universal Chess Interface. Every `go` that is understood gets exactly one `bestmove`.

pub(super) mod command;
mod pulse;
mod stockfish;
mod text;

use std::time::{Duration, Instant};

use super::output::Protocol;
use super::queue::{Activity, Urgency};
use super::session::{Context, Effect, Session};
use crate::chess::{GameInstance, Move, Position};
use crate::engine::{Decision, ELO, LIMIT_STRENGTH, Task, Update};
use crate::search::Limits;
use command::{Command, Go};
use pulse::Pulse;

const NULL_MOVE: &str = "0000";

#[derive(Debug, Default)]
pub(super) struct UciSession {
    state: State,
    pulse: Pulse,
    has_mentioned_rating: bool,
}

#[derive(Clone, Copy, Debug, Default)]
enum State {
    #[default]
    Idle,
    Thinking {
        since: Instant,
    },
    /// The limits come into force with `ponderhit`.
    Pondering(Limits),
    Analysing,
    Stopping,
}

impl Session for UciSession {
    fn activity(&self) -> Activity {
        match self.state {
            State::Idle => Activity::Idle,
            State::Thinking { since } => Activity::Thinking { since },
            State::Pondering(_) | State::Analysing => Activity::Endless,
            State::Stopping => Activity::Stopping,
        }
    }

    fn urgency(&self, line: &str, _: &Context) -> Urgency {
        use Command::*;
        let Ok(command) = command::parse(line) else { return Urgency::Harmless };
        match command {
            Stop | PonderHit => Urgency::Signal,
            IsReady => Urgency::Probe,
            NewGame | Position { .. } | MalformedPosition | Quit => Urgency::Interrupt,
            // These could wait for ever behind an endless search.
            Go(_) | XBoard if self.activity() == Activity::Endless => Urgency::Interrupt,
            Go(_) | XBoard => Urgency::Search,
            Ignored | Diagram | Eval | Help => Urgency::Harmless,
            Uci | SetOption { .. } | Perft(_) => Urgency::InTurn,
        }
    }

    fn execute(&mut self, line: &str, context: &mut Context) -> Option<Effect> {
        match command::parse(line) {
            Err(error) => context.output.error(error, line),
            Ok(Command::Ignored) => {}
            Ok(Command::Uci) => text::identify(context),
            Ok(Command::XBoard) => return Some(Effect::Switch(Protocol::Cecp)),
            Ok(Command::Quit) => return Some(Effect::Quit),
            Ok(Command::IsReady) => context.output.send("readyok"),
            Ok(Command::SetOption { name, value }) => {
                if let Err(error) = stockfish::set_option(name, value, context) {
                    context.output.error(error, line);
                }
            }
            Ok(Command::NewGame) => {
                context.engine.new_game(GameInstance::default());
                context.has_position = true;
            }
            Ok(Command::Position { fen, moves }) => {
                let game = read_game(fen, moves, context);
                context.has_position = game.map(|game| *context.engine.game_mut() = game).is_some();
            }
            Ok(Command::MalformedPosition) => {
                context.output.illegal_position("expected startpos or fen FEN, then any moves");
                context.has_position = false;
            }
            Ok(Command::Go(go)) => self.go(&go, line, context),
            Ok(Command::Stop) => self.wind_up(context),
            Ok(Command::PonderHit) => self.ponder_hit(context),
            Ok(Command::Perft(depth)) => stockfish::perft(depth, line, context),
            Ok(Command::Diagram) if context.mimics_stockfish => stockfish::diagram(context),
            Ok(Command::Eval) if context.mimics_stockfish => stockfish::evaluation(context),
            Ok(Command::Diagram) => context.show_diagram(line),
            Ok(Command::Eval) => context.show_evaluation(line),
            Ok(Command::Help) => context.output.note(include_str!("help.txt")),
        }
        None
    }

    /// UCI has no silent way out of a search.
    fn interrupt(&mut self, context: &mut Context) {
        self.wind_up(context);
    }

    fn wind_up(&mut self, context: &mut Context) {
        if self.activity() != Activity::Idle {
            self.state = State::Stopping;
            context.engine.stop();
        }
    }

    fn update(&mut self, update: Update, context: &mut Context) {
        let was_interrupted = std::mem::take(&mut self.pulse.had_last_word);
        match update {
            Update::Progress(thinking) => text::show_thinking(&thinking, context),
            Update::Finished(decision) => {
                self.state = State::Idle;
                decision.mate.iter().for_each(|verdict| context.output.note(verdict));
                // Scripts take the line before `bestmove` for the result.
                let is_buried = was_interrupted || decision.mate.is_some();
                if let Some(thinking) = decision.thinking.as_ref().filter(|_| is_buried) {
                    text::show_thinking(thinking, context);
                }
                text::best_move(&decision, context);
            }
        }
    }

    fn pass_time(&mut self, context: &mut Context) -> Option<Duration> {
        self.pulse.beat(context);
        context.engine.is_searching().then_some(pulse::FASTEST)
    }
}

impl UciSession {
    fn go(&mut self, go: &Go, line: &str, context: &mut Context) {
        if !go.skipped_words.is_empty() {
            context.output.note(format_args!("skipping: {}", go.skipped_words.join(" ")));
        }
        if !context.require_position(line) {
            return text::best_move(&Decision::default(), context);
        }
        if let Some(outcome) = context.engine.game().outcome().filter(|outcome| outcome.is_final())
        {
            text::game_over(outcome, context);
        }
        let (state, mut task) = match go.limits(context.position().side_to_move()) {
            None => (State::Analysing, Task::analyse_until_stopped()),
            Some(limits) if go.ponder => {
                (State::Pondering(limits), Task::ponder(None).seeking_mate(limits.mate))
            }
            Some(limits) => (State::Thinking { since: Instant::now() }, Task::play(limits)),
        };
        if !go.search_moves.is_empty() {
            task = task.among(read_search_moves(&go.search_moves, context));
        }
        (self.state, self.pulse) = (state, Pulse::default());
        self.mention_idle_rating(context);
        context.start_search(task);
    }

    /// UCI has `UCI_Elo` do nothing by itself, which is easy to overlook.
    fn mention_idle_rating(&mut self, context: &mut Context) {
        let is_idle = context.declarations.is_set(ELO)
            && !context.declarations.is_set(LIMIT_STRENGTH)
            && !context.mimics_stockfish;
        if is_idle && !std::mem::replace(&mut self.has_mentioned_rating, true) {
            context.output.note(format_args!("{ELO} has no effect until {LIMIT_STRENGTH} is true"));
        }
    }

    fn ponder_hit(&mut self, context: &mut Context) {
        if let State::Pondering(limits) = self.state {
            self.state = State::Thinking { since: Instant::now() };
            context.engine.ponder_hit(limits);
        }
    }
}

/// The game that a `position` command describes. If there is none, this tells the client why.
fn read_game(fen: Option<&str>, moves: &str, context: &mut Context) -> Option<GameInstance> {
    let variant = context.engine.variant();
    let start = fen.map_or(Some(Position::start()), |fen| context.read_fen(fen, variant))?;
    let mut game = GameInstance::new(start, variant);
    for text in moves.split_whitespace() {
        let played = if text == NULL_MOVE { game.pass() } else { game.play_text(text).map(drop) };
        if let Err(reason) = played {
            context.output.illegal_move(reason, text);
            return None;
        }
    }
    Some(game)
}

fn read_search_moves(words: &[&str], context: &mut Context) -> Vec<Move> {
    let mut moves = Vec::new();
    // python-chess writes an empty list as a null move.
    for text in words.iter().filter(|&&text| text != NULL_MOVE) {
        match context.position().parse_move(text) {
            Ok(mv) => moves.push(mv),
            Err(reason) => context.output.illegal_move(reason, text),
        }
    }
    moves
}
