//! The game between the player and Rocada, with all that saving and loading it must keep.

use std::time::SystemTime;

use crate::chess::{Color, GameInstance, IllegalMove, Move, Position, Variant};
use crate::engine::Level;
use crate::formats::pgn::{Game, GameResult, Line, Ply, Tag};

const OUR_NAME: &str = "Rocada";
const LEVEL_TAG: &str = "RocadaLevel";

pub struct Scoresheet {
    game: GameInstance,
    /// The same moves as `game`, with the tags and any notes that a loaded file had.
    record: Game,
    player: Color,
}

impl Scoresheet {
    pub fn new(start: Position, variant: Variant, player: Color, level: Level) -> Self {
        let today =
            humantime::format_rfc3339(SystemTime::now()).to_string()[..10].replace('-', ".");
        let mut tags = vec![
            Tag::new("Event", "Casual game"),
            Tag::new("Site", "?"),
            Tag::new("Date", &today),
            Tag::new("Round", "-"),
            Tag::new("White", player.pick("Player", OUR_NAME)),
            Tag::new("Black", player.pick(OUR_NAME, "Player")),
            Tag::new("Result", "*"),
            Tag::new(LEVEL_TAG, &level.number().to_string()),
        ];
        if variant == Variant::Chess960 {
            tags.push(Tag::new("Variant", "Chess960"));
        }
        if variant == Variant::Chess960 || start != Position::start() {
            tags.extend([Tag::new("SetUp", "1"), Tag::new("FEN", &start.to_fen())]);
        }
        let (main_line, result) = (Line::default(), GameResult::Unfinished);
        Self::from_record(Game { preamble: Vec::new(), tags, start, variant, main_line, result })
    }

    /// In a game that Rocada did not play in, the player takes the side to move.
    pub fn from_record(record: Game) -> Self {
        let game = record.replay();
        let is_ours = |side: &Color| record.tag(&side.to_string()).as_deref() == Some(OUR_NAME);
        let ours = Color::ALL.into_iter().find(is_ours);
        let player = ours.map_or(game.position().side_to_move(), |side| !side);
        let mut sheet = Self { game, record, player };
        if sheet.result() == GameResult::Unfinished {
            sheet.adjudicate();
        }
        sheet
    }

    pub fn to_pgn(&self) -> String {
        let mut record = self.record.clone();
        record.join_comments();
        record.to_string()
    }

    pub fn game(&self) -> &GameInstance {
        &self.game
    }

    pub fn player(&self) -> Color {
        self.player
    }

    pub fn level(&self) -> Option<Level> {
        self.record.tag(LEVEL_TAG)?.parse().ok().map(Level::new)
    }

    pub fn result(&self) -> GameResult {
        self.record.result
    }

    pub fn is_over(&self) -> bool {
        self.result() != GameResult::Unfinished
    }

    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        if self.is_over() {
            return Err(IllegalMove::GameOver);
        }
        self.game.play(mv)?;
        self.record.main_line.plies.push(Ply { mv, notes: Vec::new() });
        self.adjudicate();
        Ok(())
    }

    pub fn resign(&mut self, side: Color) {
        self.set_result(GameResult::Win(!side));
    }

    /// Takes back a resignation, or else the player's last move and any reply, if there is one.
    pub fn undo(&mut self) -> bool {
        let is_resigned = self.is_over() && self.game.outcome().is_none();
        if !is_resigned {
            let mut movers = self.game.history().map(|(position, _)| position.side_to_move());
            let Some(plies_kept) = movers.rposition(|mover| mover == self.player) else {
                return false;
            };
            drop(movers);
            self.record.main_line.plies.truncate(plies_kept);
            self.game = self.record.replay();
        }
        self.adjudicate();
        true
    }

    /// With no arbiter to claim from, every draw that could be claimed ends the game.
    fn adjudicate(&mut self) {
        self.set_result(match self.game.outcome() {
            Some(outcome) => outcome.winner().map_or(GameResult::Draw, GameResult::Win),
            None => GameResult::Unfinished,
        });
    }

    fn set_result(&mut self, result: GameResult) {
        self.record.result = result;
        self.record.set_tag("Result", &result.to_string());
    }
}
