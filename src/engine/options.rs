//! The one table of options.

use std::sync::LazyLock;
use std::time::Duration;

use super::option_spec::{check, combo, option, resource, spin, tunable};
use super::{ELO, Engine, LEVEL, LIMIT_STRENGTH, Level, OptionKind, OptionSpec, Scope};
use crate::human::{HIGHEST_ELO, LOWEST_ELO};
use crate::knowledge::BookChoice;
use crate::tunable::Tunable;
use crate::{eval, search};

pub(crate) const DEBUG_LOG_FILE: &str = "Debug Log File";
const MOST_MEGABYTES: i32 = if cfg!(target_family = "wasm") { 1 << 10 } else { 1 << 20 };
const MOST_THREADS: i32 = if cfg!(target_family = "wasm") { 1 } else { 1024 };

/// Every option, in the order that front ends list them.
pub static OPTIONS: LazyLock<Vec<OptionSpec>> =
    LazyLock::new(|| TABLE.iter().copied().chain(tunables().map(tunable)).collect());

/// None, but in a tuning build.
pub(crate) fn tunables() -> impl Iterator<Item = &'static Tunable> {
    search::parameters::TUNABLES.iter().chain(eval::parameters::TUNABLES)
}

/// The options of every build. `docs/options.md` describes them.
const TABLE: &[OptionSpec] = &[
    spin(LEVEL, Level::FULL.number(), 1, Level::FULL.number(), |engine, to| {
        engine.settings.strength.level = Level::new(to.number);
    }),
    check("Human Pace", false, |engine, to| engine.settings.human_pace = to.is_on()),
    resource("Hash", 16, MOST_MEGABYTES, Engine::set_hash).only(Scope::Uci),
    resource("Threads", 1, MOST_THREADS, Engine::set_threads).only(Scope::Uci),
    option("Clear Hash", OptionKind::Button, |engine, _| engine.clear_hash()),
    check("Ponder", false, |engine, to| engine.settings.ponder = to.is_on()).only(Scope::Uci),
    spin("MultiPV", 1, 1, 256, |engine, to| engine.settings.multi_pv = to.number as usize),
    spin("Move Overhead", 10, 0, 10_000, |engine, to| {
        engine.settings.move_overhead = Duration::from_millis(to.number as u64);
    }),
    spin("Minimum Thinking Time", 0, 0, 60_000, |engine, to| {
        engine.settings.minimum_time = Duration::from_millis(to.number as u64);
    }),
    spin("Contempt", 0, -100, 100, |engine, to| engine.settings.contempt = to.number),
    spin("Seed", 0, 0, i32::MAX, |engine, to| engine.set_seed(to.number as u64)),
    combo("Evaluation", &["Network", "Classical"], |engine, to| {
        engine.set_classical(to.text == "Classical");
    }),
    option("EvalFile", OptionKind::File, |engine, to| engine.load_network(to.text)),
    check("UCI_ShowWDL", false, |engine, to| engine.settings.show_wdl = to.is_on()),
    check("UCI_Chess960", false, |engine, to| engine.settings.chess960 = to.is_on())
        .only(Scope::Uci),
    check("UCI_AnalyseMode", false, |engine, to| engine.settings.analyse_mode = to.is_on())
        .only(Scope::Uci),
    check("OwnBook", false, |engine, to| engine.settings.own_book = to.is_on()),
    option("BookFile", OptionKind::File, |engine, to| engine.open_book(to.text)),
    combo("Book Choice", &["Weighted", "Best"], |engine, to| {
        engine.settings.book_choice =
            if to.text == "Best" { BookChoice::Best } else { BookChoice::Weighted };
    }),
    spin("Book Depth", 100, 1, 1000, |engine, to| engine.settings.book_depth = to.number as u32),
    option("SyzygyPath", OptionKind::Folders, |engine, to| engine.open_tablebases(to.text))
        .only(Scope::Uci),
    spin("SyzygyProbeLimit", 7, 0, 7, |engine, to| engine.settings.probe_limit = to.number as u32),
    spin("SyzygyProbeDepth", 1, 1, 100, |engine, to| engine.settings.probe_depth = to.number),
    check("Syzygy50MoveRule", true, |engine, to| engine.settings.has_fifty_move_rule = to.is_on()),
    check("Resign", false, |engine, to| engine.resign_and_draw.may_resign = to.is_on()),
    spin("Resign Score", 600, 100, 9900, |engine, to| {
        engine.resign_and_draw.resign_score = to.number
    }),
    spin("Resign Moves", 3, 1, 100, |engine, to| {
        engine.resign_and_draw.resign_moves = to.number as usize;
    }),
    check("Offer Draws", false, |engine, to| engine.resign_and_draw.may_offer_draw = to.is_on()),
    check("Accept Draws", true, |engine, to| engine.resign_and_draw.may_accept_draw = to.is_on())
        .only(Scope::Cecp),
    spin("Draw Score", 10, 0, 1000, |engine, to| engine.resign_and_draw.draw_score = to.number),
    spin("Draw Moves", 10, 1, 100, |engine, to| {
        engine.resign_and_draw.draw_moves = to.number as usize
    }),
    check("Match Opponent", false, |engine, to| {
        engine.settings.strength.matches_opponent = to.is_on()
    }),
    option("UCI_Opponent", OptionKind::Text, |engine, to| engine.set_opponent(to.text))
        .only(Scope::Uci),
    // Other ways to set what `Level` sets. They stand last, since a person needs only that one.
    check(LIMIT_STRENGTH, false, |engine, to| engine.settings.strength.is_limited = to.is_on()),
    spin(ELO, 1500, LOWEST_ELO, HIGHEST_ELO, |engine, to| engine.settings.strength.elo = to.number),
    spin("Skill Level", Level::FULL.number(), 0, Level::FULL.number(), |engine, to| {
        engine.settings.strength.skill_level = Level::new(to.number);
    })
    .only(Scope::Uci),
    // The protocols keep this file, since the engine sees no lines.
    option(DEBUG_LOG_FILE, OptionKind::File, |_, _| {}),
];
