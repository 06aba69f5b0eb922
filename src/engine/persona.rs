//! The engine below full strength, where it plays like a person.

use super::control::Control;
use super::{Engine, Task};
use crate::chess::GameInstance;
use crate::human::{Handicap, Turn};
use crate::search::{Report, Request, Searcher};

/// What one such move takes beyond its request.
pub(super) struct Persona {
    pub handicap: Handicap,
    game: GameInstance,
    keeps_pace: bool,
}

impl Engine {
    /// `None` at full strength.
    pub(super) fn persona(&self, task: &Task, request: &Request) -> Option<Persona> {
        let handicap = Handicap::new(self.elo()?, request);
        let mut game = self.game.clone();
        if let Some(mv) = task.expected_move.filter(|&mv| game.position().is_legal(mv)) {
            game.play(mv).expect("the move is legal");
        }
        Some(Persona { handicap, game, keeps_pace: self.settings.human_pace })
    }
}

impl Persona {
    pub fn think(
        self,
        request: Request,
        control: &Control,
        searcher: &mut Searcher,
        on_progress: &mut dyn FnMut(&Report),
    ) -> Option<Report> {
        // Pondering would see further than the level allows.
        control.wait_for_release();
        let (limits, signals, overhead) =
            (control.limits(), &control.signals, request.move_overhead);
        let turn = Turn { game: &self.game, request, handicap: self.handicap, limits, signals };
        let choice = turn.choose(searcher, on_progress)?;
        if self.keeps_pace {
            control.hold_back(choice.thinking_time(limits), overhead);
        }
        Some(choice.report)
    }
}
