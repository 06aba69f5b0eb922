//! The game between the player and Rocada, with all that saving and loading it must keep.

use std::time::{Duration, SystemTime};

use super::clock::{self, TimeControl};
use super::strength::Strength;
use crate::chess::{Color, GameInstance, IllegalMove, Move, Position, Variant};
use crate::formats::pgn::{Game, GameResult, Line, Note, Ply, Tag};
use crate::review::clock_of;

const OUR_NAME: &str = "Rocada";
const LEVEL_TAG: &str = "RocadaLevel";
const ELO_TAG: &str = "RocadaElo";
const TIME_TAG: &str = "TimeControl";
const TERMINATION_TAG: &str = "Termination";
const FORFEIT: &str = "time forfeit";

pub struct Scoresheet {
    game: GameInstance,
    /// The same moves as `game`, with the tags and any notes that a loaded file had.
    record: Game,
    player: Color,
    time_control: Option<TimeControl>,
    /// The plies that were played before the clocks were set.
    untimed_plies: usize,
    /// What each undo took away, the latest last.
    undone: Vec<Game>,
    /// The moves that a file has.
    saved: Vec<Move>,
}

impl Scoresheet {
    pub fn new(
        start: Position,
        variant: Variant,
        player: Color,
        strength: Strength,
        time_control: Option<TimeControl>,
    ) -> Self {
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
        ];
        if variant == Variant::Chess960 {
            tags.push(Tag::new("Variant", "Chess960"));
        }
        if variant == Variant::Chess960 || start != Position::start() {
            tags.extend([Tag::new("SetUp", "1"), Tag::new("FEN", &start.to_fen())]);
        }
        let (main_line, result) = (Line::default(), GameResult::Unfinished);
        let mut sheet = Self::from_record(Game {
            preamble: Vec::new(),
            tags,
            start,
            variant,
            main_line,
            result,
        });
        sheet.set_strength(strength);
        if let Some(control) = time_control {
            sheet.set_clocks(control);
        }
        sheet
    }

    /// In a game that Rocada did not play in, the player takes the side to move, with no clock.
    pub fn from_record(record: Game) -> Self {
        let game = record.replay();
        let is_ours = |side: &Color| record.tag(&side.to_string()).as_deref() == Some(OUR_NAME);
        let ours = Color::ALL.into_iter().find(is_ours);
        let player = ours.map_or(game.position().side_to_move(), |side| !side);
        let time_control = record
            .tag(LEVEL_TAG)
            .and(record.tag(TIME_TAG))
            .and_then(|tag| TimeControl::from_tag(&tag));
        let (undone, saved) = (Vec::new(), game.moves().to_vec());
        let mut sheet =
            Self { game, record, player, time_control, untimed_plies: 0, undone, saved };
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

    pub fn mark_saved(&mut self) {
        self.saved = self.game.moves().to_vec();
    }

    /// Whether the player has made a move that no file has.
    pub fn is_unsaved(&self) -> bool {
        let in_file =
            self.saved.iter().zip(self.game.moves()).take_while(|(old, new)| old == new).count();
        self.last_own_ply().is_some_and(|ply| ply >= in_file)
    }

    pub fn strength(&self) -> Option<Strength> {
        let by_rating = self.record.tag(ELO_TAG).and_then(|tag| Strength::parse_elo(&tag).ok());
        by_rating.or_else(|| Strength::parse_level(&self.record.tag(LEVEL_TAG)?).ok())
    }

    pub fn set_strength(&mut self, strength: Strength) {
        self.record.set_tag(LEVEL_TAG, &strength.nearest_level().number().to_string());
        self.record.remove_tag(ELO_TAG);
        if let Strength::Elo(elo) = strength {
            self.record.set_tag(ELO_TAG, &elo.to_string());
        }
    }

    pub fn time_control(&self) -> Option<TimeControl> {
        self.time_control
    }

    /// Fills both clocks.
    pub fn set_clocks(&mut self, control: TimeControl) {
        (self.time_control, self.untimed_plies) = (Some(control), self.game.moves().len());
        self.record.set_tag(TIME_TAG, &control.to_tag());
    }

    /// What `side` had after its last move. The record keeps it, so undo and load restore it.
    pub fn time_left(&self, side: Color) -> Option<Duration> {
        let base = self.time_control?.base;
        if self.has_flag_fallen() && side == self.game.position().side_to_move() {
            return Some(Duration::ZERO);
        }
        let plies = self.game.history().zip(&self.record.main_line.plies).skip(self.untimed_plies);
        let own = plies.filter(|((position, _), _)| position.side_to_move() == side);
        Some(
            own.filter_map(|(_, ply)| clock_of(ply))
                .next_back()
                .map_or(base, |left| left.min(clock::LONGEST)),
        )
    }

    pub fn has_flag_fallen(&self) -> bool {
        self.is_over()
            && self.record.tag(TERMINATION_TAG).is_some_and(|tag| tag.eq_ignore_ascii_case(FORFEIT))
    }

    /// Ends the game if the side to move has run out of time after thinking for `spent`.
    pub fn check_flag(&mut self, spent: Duration) {
        let position = *self.game.position();
        let mover = position.side_to_move();
        if !self.is_over() && self.time_left(mover).is_some_and(|left| spent >= left) {
            let is_lost = position.has_mating_material(!mover);
            self.set_result(if is_lost { GameResult::Win(!mover) } else { GameResult::Draw });
            self.record.set_tag(TERMINATION_TAG, FORFEIT);
        }
    }

    pub fn result(&self) -> GameResult {
        self.record.result
    }

    pub fn is_over(&self) -> bool {
        self.result() != GameResult::Unfinished
    }

    /// Takes `spent` from the mover's clock.
    pub fn play(&mut self, mv: Move, spent: Duration) -> Result<(), IllegalMove> {
        if self.is_over() {
            return Err(IllegalMove::GameOver);
        }
        let before = self.time_left(self.game.position().side_to_move()).zip(self.time_control);
        let left = before.map(|(left, control)| left.saturating_sub(spent) + control.increment);
        self.game.play(mv)?;
        let notes = left.map(clock::to_command).map(Note::Comment).into_iter().collect();
        self.record.main_line.plies.push(Ply { mv, notes });
        self.undone.clear();
        self.adjudicate();
        Ok(())
    }

    pub fn resign(&mut self, side: Color) {
        self.set_result(GameResult::Win(!side));
    }

    pub fn agree_draw(&mut self) {
        self.set_result(GameResult::Draw);
    }

    /// Takes back an ending that the board does not show, such as a resignation, or else the
    /// player's last move and any reply, if there is one.
    pub fn undo(&mut self) -> bool {
        let is_ended_early = self.is_over() && self.game.outcome().is_none();
        let kept = if is_ended_early { Some(self.game.moves().len()) } else { self.last_own_ply() };
        let Some(kept) = kept else { return false };
        self.undone.push(self.record.clone());
        self.record.main_line.plies.truncate(kept);
        self.record.remove_tag(TERMINATION_TAG);
        self.untimed_plies = self.untimed_plies.min(kept);
        self.game = self.record.replay();
        self.adjudicate();
        true
    }

    /// Reverses the last undo, unless a move has been made since.
    pub fn redo(&mut self) -> bool {
        let Some(record) = self.undone.pop() else { return false };
        let strength = self.strength();
        (self.game, self.record) = (record.replay(), record);
        strength.into_iter().for_each(|strength| self.set_strength(strength));
        true
    }

    fn last_own_ply(&self) -> Option<usize> {
        self.game.history().rposition(|(position, _)| position.side_to_move() == self.player)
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
