//! Time controls: from `level`, `st`, `sd`, `nps`, `time` and `otim` to the limits of a search.

use std::time::Duration;

use crate::chess::{Color, GameInstance};
use crate::search::{Clock, Limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// `base` for every `moves` moves, or for the whole game if that is zero.
    Level {
        moves: u32,
        base: Duration,
        increment: Duration,
    },
    PerMove(Duration),
}

impl Default for Control {
    fn default() -> Self {
        Self::Level { moves: 40, base: Duration::from_secs(5 * 60), increment: Duration::ZERO }
    }
}

/// Both players' clocks. They run by themselves for a client that sends no readings.
#[derive(Debug, Default)]
pub(super) struct Clocks {
    pub depth: Option<u32>,
    /// Nodes that count as a second.
    pub node_rate: Option<u64>,
    /// The last `time`. Whose clock that is shows only when the engine starts to think.
    pub own_reading: Option<Duration>,
    /// The last `otim`.
    pub opponent_reading: Option<Duration>,
    control: Control,
    /// By color; `None` is a clock that still shows the base time.
    remaining: [Option<Duration>; 2],
    /// The length of the game when the control began. Forced moves count, a FEN's number does not.
    first_ply: usize,
}

impl Clocks {
    /// Only the control outlives a game.
    pub fn new_game(&mut self) {
        *self = Self { control: self.control, ..Self::default() };
    }

    pub fn set_control(&mut self, control: Control, game: &GameInstance) {
        self.control = control;
        self.restart(game);
    }

    pub fn restart(&mut self, game: &GameInstance) {
        self.remaining = [None; 2];
        self.first_ply = game.moves().len();
    }

    /// The limits for the engine's move in `game`. This uses up the readings.
    pub fn start_thinking(&mut self, game: &GameInstance) -> Limits {
        let us = game.position().side_to_move();
        let reading = self.own_reading;
        self.take_readings(us);
        let limits = match self.control {
            Control::PerMove(time) => per_move(time, reading, self.node_rate),
            Control::Level { moves, base, increment } => {
                let remaining = self.remaining[us.index()].unwrap_or(base);
                let moves_to_go = self.moves_to_go(moves, game.moves().len());
                let clock = Some(Clock { remaining, increment, moves_to_go });
                Limits { clock, node_rate: self.node_rate, ..Limits::default() }
            }
        };
        Limits { depth: self.depth, ..limits }
    }

    /// Books the last move of `game`, which the engine found in `elapsed` and `nodes`.
    pub fn record_own_move(&mut self, game: &GameInstance, elapsed: Duration, nodes: u64) {
        self.take_readings(!game.position().side_to_move());
        let counted = |rate| Duration::from_millis(nodes.saturating_mul(1000) / rate);
        self.record_move(game, self.node_rate.map_or(elapsed, counted));
    }

    /// Books the last move of `game`, which took `spent`.
    pub fn record_move(&mut self, game: &GameInstance, spent: Duration) {
        let Control::Level { moves, base, increment } = self.control else { return };
        let ends_session = self.moves_to_go(moves, game.moves().len() - 1) == Some(1);
        let earned = if ends_session { increment + base } else { increment };
        let clock = &mut self.remaining[(!game.position().side_to_move()).index()];
        *clock = Some(clock.unwrap_or(base).saturating_sub(spent).saturating_add(earned));
    }

    fn take_readings(&mut self, us: Color) {
        for (color, reading) in [(us, self.own_reading.take()), (!us, self.opponent_reading.take())]
        {
            let clock = &mut self.remaining[color.index()];
            *clock = reading.or(*clock);
        }
    }

    /// For the side that moves after `ply` plies.
    fn moves_to_go(&self, session_moves: u32, ply: usize) -> Option<u32> {
        let made = (ply.saturating_sub(self.first_ply) / 2) as u32;
        made.checked_rem(session_moves).map(|made| session_moves - made)
    }
}

/// The limits under `st`.
fn per_move(time: Duration, reading: Option<Duration>, node_rate: Option<u64>) -> Limits {
    let quota = node_rate.map(|rate| (time.as_secs_f64() * rate as f64).round() as u64);
    let (nodes, move_time) = match (quota, reading) {
        (None, None) => (None, Some(time)),
        // cutechess-cli cuts `st` to whole seconds and leaves the exact figure to `time`.
        (None, Some(exact)) if Duration::from_secs(exact.as_secs()) == time => (None, reading),
        (None, Some(reading)) => (None, Some(reading.min(time))),
        // XBoard runs this clock on our node count, and calls the flag when it reaches the quota.
        (Some(quota), Some(same)) if same == time => (Some(quota - quota.div_ceil(20)), reading),
        // cutechess-cli sends a node limit this way, beside a real clock that must not run out.
        (Some(_), _) => (quota, reading.map(|remaining| remaining / 2)),
    };
    Limits { nodes, move_time, ..Limits::default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn millis(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    fn level(moves: u32, base: u64, increment: u64) -> Control {
        Control::Level { moves, base: millis(base), increment: millis(increment) }
    }

    fn clocks(control: Control) -> Clocks {
        Clocks { control, ..Clocks::default() }
    }

    fn game_after(moves: &str) -> GameInstance {
        let mut game = GameInstance::default();
        for text in moves.split_whitespace() {
            game.play_text(text).unwrap();
        }
        game
    }

    fn clock_after(clocks: &mut Clocks, moves: &str) -> (Duration, Option<u32>) {
        let clock = clocks.start_thinking(&game_after(moves)).clock.unwrap();
        (clock.remaining, clock.moves_to_go)
    }

    #[test]
    fn the_default_is_forty_moves_in_five_minutes() {
        assert_eq!(clock_after(&mut Clocks::default(), ""), (millis(300_000), Some(40)));
    }

    #[test]
    fn a_reading_outranks_the_base_whichever_comes_first() {
        let mut clocks = Clocks { own_reading: Some(millis(2520)), ..Clocks::default() };
        clocks.set_control(level(0, 2000, 25), &GameInstance::default());
        assert_eq!(clock_after(&mut clocks, ""), (millis(2520), None));
    }

    #[test]
    fn without_readings_each_color_keeps_its_own_clock() {
        let mut clocks = clocks(level(2, 1000, 10));
        clocks.record_own_move(&game_after("e4"), millis(300), 0);
        assert_eq!(clock_after(&mut clocks, "e4"), (millis(1000), Some(2)));
        assert_eq!(clock_after(&mut clocks, "e4 e5"), (millis(710), Some(1)));
        clocks.record_own_move(&game_after("e4 e5 d4"), millis(700), 0);
        assert_eq!(clock_after(&mut clocks, "e4 e5 d4 d5"), (millis(1020), Some(2)));
    }

    #[test]
    fn blacks_clock_is_filled_after_its_own_last_move_of_the_session() {
        let mut clocks = clocks(level(2, 1000, 0));
        clocks.record_move(&game_after("e4 e5"), millis(300));
        assert_eq!(clock_after(&mut clocks, "e4 e5 d4"), (millis(700), Some(1)));
        clocks.record_move(&game_after("e4 e5 d4 d5"), millis(300));
        assert_eq!(clock_after(&mut clocks, "e4 e5 d4 d5 c4"), (millis(1400), Some(2)));
    }

    #[test]
    fn a_session_is_counted_from_its_level_command() {
        let mut clocks = Clocks::default();
        clocks.set_control(level(12, 1000, 0), &game_after("e4 e5 d4"));
        assert_eq!(clock_after(&mut clocks, "e4 e5 d4").1, Some(12));
        assert_eq!(clock_after(&mut clocks, "e4 e5 d4 d5 c4").1, Some(11));
        assert_eq!(clock_after(&mut clocks, "e4").1, Some(12));
    }

    #[test]
    fn a_reading_refines_st_or_shortens_it() {
        let cases = [(0, 100, 100), (1000, 1500, 1500), (10_000, 60_000, 10_000), (5000, 900, 900)];
        for (st, reading, expected) in cases {
            let mut clocks = clocks(Control::PerMove(millis(st)));
            clocks.own_reading = Some(millis(reading));
            assert_eq!(clocks.start_thinking(&game_after("")).move_time, Some(millis(expected)));
            assert_eq!(clocks.start_thinking(&game_after("")).move_time, Some(millis(st)));
        }
    }

    #[test]
    fn st_with_a_node_rate_is_a_node_limit() {
        let mut clocks = Clocks { node_rate: Some(5000), ..clocks(Control::PerMove(millis(1000))) };
        let nodes_alone = Limits { nodes: Some(5000), ..Limits::default() };
        assert_eq!(clocks.start_thinking(&game_after("")), nodes_alone);
        clocks.own_reading = Some(millis(10_000));
        let on_a_real_clock = Limits { move_time: Some(millis(5000)), ..nodes_alone };
        assert_eq!(clocks.start_thinking(&game_after("")), on_a_real_clock);
        clocks.own_reading = Some(millis(1000));
        assert_eq!(clocks.start_thinking(&game_after("")).nodes, Some(4750));
    }

    #[test]
    fn a_node_rate_charges_the_clock_by_nodes() {
        let mut clocks = Clocks { node_rate: Some(1000), ..clocks(level(0, 5000, 0)) };
        clocks.record_own_move(&game_after("e4"), millis(1), 2000);
        assert_eq!(clock_after(&mut clocks, "e4 e5").0, millis(3000));
    }

    #[test]
    fn a_new_game_keeps_only_the_control() {
        let mut clocks = Clocks { depth: Some(3), node_rate: Some(1), ..clocks(level(0, 900, 0)) };
        clocks.record_move(&game_after("e4"), millis(500));
        clocks.own_reading = Some(millis(10));
        clocks.new_game();
        let clock = Some(Clock { remaining: millis(900), ..Clock::default() });
        assert_eq!(clocks.start_thinking(&game_after("")), Limits { clock, ..Limits::default() });
    }
}
