//! The commands that change the game.

use std::time::Duration;

use super::edit::Editor;
use super::{CecpSession, Goal, Mode};
use crate::chess::{Color, GameInstance, Move, Position, Variant};
use crate::protocol::session::{Context, NO_VALID_POSITION};

impl CecpSession {
    pub(super) fn new_game(&mut self, context: &mut Context) {
        self.leave_force_mode();
        self.clocks.new_game();
        self.opponent_is_computer = false;
        context.engine.set_opponent_rating(0);
        let game = GameInstance::new(Position::start(), context.engine.variant());
        self.take_up(Some(game), context);
        context.engine.clear_hash();
    }

    pub(super) fn set_variant(&mut self, variant: Variant, context: &mut Context) {
        self.take_up(Some(GameInstance::new(Position::start(), variant)), context);
    }

    pub(super) fn set_board(&mut self, fen: &str, context: &mut Context) {
        let variant = context.engine.game().variant();
        let position = context.read_fen(fen, variant);
        self.take_up(position.map(|position| GameInstance::new(position, variant)), context);
    }

    pub(super) fn start_editing(&mut self, context: &mut Context) {
        self.take_up(None, context);
        self.editor = Some(Editor::new(context.position()));
    }

    pub(super) fn edit(&mut self, word: &str, context: &mut Context) {
        if let Some(Err(error)) = self.editor.as_mut().map(|editor| editor.apply(word)) {
            context.output.error(error, word);
        }
    }

    pub(super) fn finish_editing(&mut self, context: &mut Context) {
        let Some(editor) = self.editor.take() else { return };
        let variant = context.engine.game().variant();
        match editor.finish(variant) {
            Ok(position) => self.take_up(Some(GameInstance::new(position, variant)), context),
            Err(reason) => context.output.illegal_position(reason),
        }
    }

    /// Plays a move from the client, and answers it unless in force mode or analysis.
    pub(super) fn take_move(&mut self, text: &str, context: &mut Context) {
        if !context.has_position {
            return context.output.illegal_move(NO_VALID_POSITION, text);
        }
        let game = context.engine.game_mut();
        let played = match text {
            "@@@@" => game.pass().map(|()| Move::NULL),
            _ => game.play_text(text),
        };
        let mv = match played {
            Ok(mv) => mv,
            Err(reason) => return context.output.illegal_move(reason, text),
        };
        self.clocks.record_move(game, Duration::ZERO);
        self.forget_position();
        if self.goal() == Some(Goal::Ponder { expected: Some(mv) }) && game.position().has_moves() {
            return self.ponder_hit(context);
        }
        self.cancel_search(context);
        if matches!(self.mode, Mode::Ready | Mode::Waiting) {
            self.think(context);
        }
    }

    pub(super) fn take_back(&mut self, plies: usize, line: &str, context: &mut Context) {
        if !context.require_position(line) {
            return;
        }
        if context.engine.game().moves().len() < plies {
            return context.output.error("no move to take back", line);
        }
        for _ in 0..plies {
            context.engine.game_mut().undo();
        }
        self.leave_position(context);
    }

    pub(super) fn give_turn_to(&mut self, color: Color, line: &str, context: &mut Context) {
        if !context.require_position(line) {
            return;
        }
        let game = context.engine.game_mut();
        if game.position().side_to_move() != color {
            // XBoard turns the move over and back before `go`, which must leave no trace.
            if game.moves().last() == Some(&Move::NULL) {
                game.undo();
            } else if let Err(reason) = game.pass() {
                return context.output.error(reason, line);
            }
        }
        self.leave_force_mode();
        self.leave_position(context);
    }

    /// `include` and `exclude`. Without a move, they are about all moves.
    pub(super) fn consider(
        &mut self,
        wanted: bool,
        text: Option<&str>,
        line: &str,
        context: &mut Context,
    ) {
        if !context.require_position(line) {
            return;
        }
        let moves = match text.map(|text| context.position().parse_move(text)) {
            None => context.position().legal_moves().to_vec(),
            Some(Ok(mv)) => vec![mv],
            // After `Illegal move`, XBoard would take a move off its board.
            Some(Err(reason)) => return context.output.error(reason, line),
        };
        self.excluded.retain(|mv| !moves.contains(mv));
        if !wanted {
            self.excluded.extend(moves);
        }
        self.suggestion = None;
        self.cancel_search(context);
    }

    /// Replaces the game. Without one, moves and `go` are refused until the next.
    fn take_up(&mut self, game: Option<GameInstance>, context: &mut Context) {
        self.leave_position(context);
        self.editor = None;
        self.draw_offer = None;
        context.has_position = game.is_some();
        let Some(game) = game else { return };
        self.clocks.restart(&game);
        if self.mode == Mode::Analysis {
            // Some clients analyse a game by one `setboard` after another, so keep what is known.
            *context.engine.game_mut() = game;
        } else {
            context.engine.new_game(game);
        }
    }

    /// For a change of position that is not a move: nobody's clock runs after it.
    fn leave_position(&mut self, context: &mut Context) {
        self.cancel_search(context);
        self.forget_position();
        if self.mode == Mode::Waiting {
            self.mode = Mode::Ready;
        }
    }

    pub(super) fn forget_position(&mut self) {
        self.suggestion = None;
        self.excluded.clear();
    }

    fn leave_force_mode(&mut self) {
        if self.mode == Mode::Force {
            self.mode = Mode::Ready;
        }
    }
}
