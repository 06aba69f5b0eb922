use std::fs;
use std::path::Path;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rocada::chess::{Color, GameInstance, Piece, Position, Setup, Variant};
use rocada::engine::{Engine, Task, Value};
use rocada::internal::{Notes, Tablebases, Wdl};

use crate::support::*;

const ROOK_UP: &str = "8/8/8/3k4/8/8/8/KR6 w - - 0 1";
const TABLEBASE_WIN: Value = Value::Centipawns(Value::TABLEBASE_WIN);

/// `plies` lead to the next capture, pawn move or mate.
fn win_in(plies: i32) -> Value {
    Value::Centipawns(Value::TABLEBASE_WIN - plies)
}

fn write_drawn_table(folder: &Path) {
    write_table(folder, Wdl::Draw);
}

/// Writes a well-formed KRvK table that gives the rook one result everywhere, true or not, so that
/// its use is plain to see.
fn write_table(folder: &Path, for_the_rook: Wdl) {
    write_table_of_code(folder, 2 * for_the_rook as u8);
}

/// The odd codes are the results that the fifty-move rule spoils.
fn write_table_of_code(folder: &Path, code: u8) {
    let magic = [0x71, 0xe8, 0x23, 0x5d];
    let both_sides_and_piece_order = [0x31, 0x00, 0x66, 0x44, 0xee, 0x00];
    let always = [0x80, code, 0x80, 4 - code];
    let mut table = [&magic[..], &both_sides_and_piece_order, &always].concat();
    table.resize(80, 0);
    fs::write(folder.join("KRvK.rtbw"), table).unwrap();
}

fn with_tables(fen: &str, folders: &Path) -> Engine {
    engine(fen, &[("SyzygyPath", folders.to_str().unwrap())])
}

fn real_tables() -> Tablebases {
    Tablebases::open(test_data("syzygy/tables").to_str().unwrap(), Notes::default()).unwrap()
}

#[test]
fn tables_decide_the_score_at_the_root_up_to_the_probe_limit() {
    let folder = tempfile::tempdir().unwrap();
    write_drawn_table(folder.path());
    let mut engine = with_tables(ROOK_UP, folder.path());
    let probed = think(&mut engine, Task::analyse(depth(3)));
    assert_eq!(probed.best().value, Value::Centipawns(0));
    assert!(probed.tablebase_hits > 0);

    engine.set_option("SyzygyProbeLimit", "2").unwrap();
    let unprobed = think(&mut engine, Task::analyse(depth(3)));
    assert!(unprobed.best().value.centipawns() > 200);
    assert_eq!(unprobed.tablebase_hits, 0);
}

#[test]
fn a_loss_in_the_tables_is_shown_as_one_unless_the_search_sees_the_mate() {
    let folder = tempfile::tempdir().unwrap();
    write_table(folder.path(), Wdl::Win);
    let value =
        |fen| think(&mut with_tables(fen, folder.path()), Task::analyse(depth(3))).best().value;
    assert_eq!(value(ROOK_UP), TABLEBASE_WIN);
    assert_eq!(value("8/8/8/3k4/8/8/8/KR6 b - - 0 1"), -TABLEBASE_WIN);
    assert_eq!(value("k7/8/1K6/8/8/8/8/6R1 w - - 0 1"), Value::Mate(1));
    assert_eq!(value("k7/8/1K6/8/8/8/8/6R1 b - - 0 1"), Value::Mate(-1));
}

#[test]
fn the_move_that_the_tables_prefer_leads_the_lines_whatever_the_search_thinks() {
    let folder = tempfile::tempdir().unwrap();
    write_table(folder.path(), Wdl::Loss);
    let mut engine = with_tables(ROOK_UP, folder.path());
    play(&mut engine, "Rb2 Kd6 Rc2 Kd5 Rb2 Kd6 Rb1 Kd5");
    let repetition = parse(&engine, "Rb2");
    let lines = think(&mut engine, Task::analyse(depth(3)).with_lines(2)).lines;
    let [first, second] = &lines[..] else { panic!("{lines:?}") };
    assert_eq!((first.moves[0], first.value), (repetition, Value::Centipawns(0)));
    assert_eq!(second.value, -TABLEBASE_WIN);
}

#[test]
fn a_capture_into_the_tables_has_their_result_for_either_side() {
    let folder = tempfile::tempdir().unwrap();
    write_table(folder.path(), Wdl::Win);
    let value = |fen, capture| {
        let mut engine = with_tables(fen, folder.path());
        let task = Task::analyse(depth(3)).among([parse(&engine, capture)]);
        think(&mut engine, task).best().value
    };
    assert_eq!(value("8/8/8/3k4/8/8/8/KR5n w - - 0 1", "Rxh1"), win_in(1));
    assert_eq!(value("8/8/4N3/3k4/8/8/8/KR6 b - - 0 1", "Kxe6"), -win_in(1));
}

#[test]
fn below_the_root_the_tables_are_asked_only_with_a_fresh_fifty_move_counter() {
    let folder = tempfile::tempdir().unwrap();
    write_table(folder.path(), Wdl::Win);
    let thinking = think(&mut with_tables(ROOK_UP, folder.path()), Task::analyse(depth(4)));
    assert_eq!(thinking.tablebase_hits, u64::from(thinking.position.count_moves()));
}

#[test]
fn the_search_probes_but_a_limited_level_does_not() {
    let folder = tempfile::tempdir().unwrap();
    write_drawn_table(folder.path());
    let mut engine = with_tables("8/8/8/3k4/8/8/8/KR5n w - - 0 1", folder.path());
    assert!(think(&mut engine, Task::play(depth(6))).tablebase_hits > 0);
    engine.set_option("Level", "19").unwrap();
    engine.clear_hash();
    assert_eq!(think(&mut engine, Task::play(depth(6))).tablebase_hits, 0);
}

#[test]
fn the_largest_tables_are_probed_only_from_the_probe_depth() {
    let folder = tempfile::tempdir().unwrap();
    write_drawn_table(folder.path());
    let hits = |plies| {
        let mut engine = with_tables("8/8/8/3k4/8/8/8/KR5n w - - 0 1", folder.path());
        engine.set_option("SyzygyProbeDepth", plies).unwrap();
        think(&mut engine, Task::analyse(depth(6))).tablebase_hits
    };
    assert!(hits("1") > 0 && hits("100") == 0);
}

#[test]
fn without_the_fifty_move_rule_a_cursed_win_counts() {
    let folder = tempfile::tempdir().unwrap();
    write_table_of_code(folder.path(), 3);
    let value = |has_rule| {
        let mut engine = with_tables(ROOK_UP, folder.path());
        engine.set_option("Syzygy50MoveRule", has_rule).unwrap();
        think(&mut engine, Task::analyse(depth(2))).best().value
    };
    assert_eq!(["true", "false"].map(value), [Value::Centipawns(0), TABLEBASE_WIN]);
}

#[test]
fn a_draw_that_the_tables_prove_is_accepted_at_any_move() {
    let accepts = |result| {
        let folder = tempfile::tempdir().unwrap();
        write_table(folder.path(), result);
        let mut engine = with_tables(ROOK_UP, folder.path());
        let for_either_side = engine.accepts_draw();
        engine.search(Task::play(depth(1)));
        (for_either_side, engine.accepts_draw())
    };
    assert_eq!([Wdl::Win, Wdl::Draw].map(accepts), [(false, false), (true, true)]);
}

#[test]
#[ignore = "needs the public test data"]
fn no_ending_is_given_up_for_its_material_that_the_tables_win() {
    let (tables, mut rng) = (real_tables(), StdRng::seed_from_u64(3));
    let mut engine = Engine::new();
    for material in materials() {
        for position in (0..2000).map(|_| random_position(&material, &mut rng)) {
            *engine.game_mut() = GameInstance::new(position, Variant::Standard);
            let wins = position.has_moves() && tables.probe_wdl(&position) != Some(Wdl::Draw);
            assert!(!(wins && engine.accepts_draw()), "{}", position.to_fen());
        }
    }
}

#[test]
fn trouble_in_one_folder_is_noted_and_the_rest_is_used() {
    let [good, bad, empty] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    write_drawn_table(good.path());
    fs::write(bad.path().join("README.txt"), "tables").unwrap();
    fs::write(bad.path().join("KQvK.rtbw"), [0; 100]).unwrap();
    fs::write(bad.path().join("KPvK.rtbw"), [7; 80]).unwrap();
    let folders = [&bad.path().join("absent"), bad.path(), empty.path(), good.path()];
    let mut engine = with_tables(ROOK_UP, Path::new(&std::env::join_paths(folders).unwrap()));

    let notes = engine.take_notes();
    let expected =
        ["does not exist", "KQvK.rtbw: it is cut short", "README.txt", "no Syzygy tables in"];
    assert_eq!(notes.len(), expected.len(), "{notes:?}");
    assert!(notes.iter().zip(expected).all(|(note, words)| note.contains(words)), "{notes:?}");
    assert!(think(&mut engine, Task::play(depth(2))).tablebase_hits > 0);
    engine.take_notes();

    engine.new_game(game("8/8/8/3k4/8/8/P7/K7 w - - 0 1"));
    assert!(engine.search(Task::play(depth(5))).best_move.is_some());
    assert_eq!(engine.take_notes(), ["the Syzygy wdl table for KPvK is damaged"]);
}

#[test]
#[ignore = "needs the public test data"]
fn probes_match_the_published_results() {
    let tables = real_tables();
    let mut checked = 0;
    for row in fs::read_to_string(test_data("syzygy/expected.csv")).unwrap().lines().skip(1) {
        let [fen, wdl, dtz] = row.split(',').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let position = position(fen);
        if position.occupied().count() <= 4 {
            let wdl =
                [Wdl::Loss, Wdl::Draw, Wdl::Win][(wdl.parse::<i32>().unwrap() / 2 + 1) as usize];
            assert_eq!(tables.probe_wdl(&position), Some(wdl), "{row}");
            assert_eq!(tables.probe_dtz(&position), dtz.parse().ok(), "{row}");
            checked += 1;
        }
    }
    assert!(checked >= 200, "{checked}");
}

/// The men of a table such as `KRvKN`, strewn at random.
fn random_position(material: &str, rng: &mut StdRng) -> Position {
    let (white, black) = material.split_once('v').unwrap();
    let letters = format!("{white}{}", black.to_lowercase());
    loop {
        let mut setup = Setup { side_to_move: Color::ALL[rng.random_range(0..2)], ..Setup::EMPTY };
        for letter in letters.chars() {
            setup.board[rng.random_range(0..64)] = Piece::from_letter(letter);
        }
        if let Ok((position, _)) = setup.validate(Variant::Standard)
            && position.occupied().count() as usize == letters.len()
        {
            return position;
        }
    }
}

fn materials() -> Vec<String> {
    let files =
        fs::read_dir(test_data("syzygy/tables")).unwrap().map(|file| file.unwrap().file_name());
    let mut names: Vec<_> =
        files.filter_map(|name| Some(name.to_str()?.strip_suffix(".rtbw")?.to_owned())).collect();
    names.sort();
    names
}

/// Plays `start` out at 500 nodes a move, against a defence that delays as long as it can.
fn assert_wins(engine: &mut Engine, tables: &Tablebases, start: Position) {
    engine.new_game(GameInstance::new(start, Variant::Standard));
    while engine.game().outcome().is_none() {
        let position = *engine.game().position();
        let mv = if position.side_to_move() == start.side_to_move() {
            engine.search(Task::play(nodes(500))).best_move
        } else {
            position.legal_moves().into_iter().max_by_key(|&mv| {
                let after = position.play(mv);
                i32::from(after.halfmove_clock()) + tables.probe_dtz(&after).unwrap()
            })
        };
        engine.game_mut().play(mv.unwrap()).unwrap();
    }
    let end = engine.game().position();
    let is_won = end.is_check() && !end.has_moves() && end.side_to_move() != start.side_to_move();
    assert!(is_won, "{} ended as {}", start.to_fen(), end.to_fen());
}

#[test]
#[ignore = "needs the public test data"]
fn every_kind_of_won_ending_is_won_even_with_no_move_to_spare() {
    let (tables, mut rng) = (real_tables(), StdRng::seed_from_u64(1));
    let mut engine = with_tables(ROOK_UP, &test_data("syzygy/tables"));
    let mut played = 0;
    for material in materials() {
        let samples = (0..200).map(|_| random_position(&material, &mut rng));
        let with_dtz = samples.map(|position| (tables.probe_dtz(&position).unwrap(), position));
        let (dtz, slowest) = with_dtz.max_by_key(|&(dtz, _)| dtz).unwrap();
        if dtz > 0 {
            let last_chance = Setup { halfmove_clock: 99 - dtz as u16, ..slowest.to_setup() };
            assert_wins(&mut engine, &tables, slowest);
            assert_wins(&mut engine, &tables, last_chance.validate(Variant::Standard).unwrap().0);
            played += 1;
        }
    }
    assert!(played >= 28, "{played}");
    assert_eq!(engine.take_notes(), [""; 0]);
}

#[test]
#[ignore = "needs the public test data"]
fn the_score_knows_the_fifty_move_counter_and_repetition() {
    let value = |fen: &str| {
        let mut engine = with_tables(fen, &test_data("syzygy/tables"));
        think(&mut engine, Task::analyse(depth(2))).best().value
    };
    assert!(value("8/8/8/3k4/8/8/8/KBB5 w - - 0 1").centipawns() > 9800);
    assert!(value("8/8/8/3k4/8/8/8/KBB5 b - - 0 1").centipawns() < -9800);
    assert_eq!(value("8/8/8/3k4/8/8/8/KBB5 w - - 85 60"), Value::Centipawns(0));
    assert_eq!(value("7k/8/6K1/8/8/8/8/R7 w - - 99 90"), Value::Mate(1));

    let mut engine = with_tables("8/8/8/3k4/8/8/8/KBB5 w - - 0 1", &test_data("syzygy/tables"));
    play(&mut engine, "Kb2 Kd4 Ka1 Kd5 Kb2 Kd4 Ka1");
    assert_eq!(choice(&mut engine, depth(2)), "Kd5");
}

#[test]
#[ignore = "needs the public test data"]
fn multi_pv_shows_the_only_win_first_and_then_the_draw() {
    let mut engine = with_tables("8/8/8/3k4/8/8/r7/K6R w - - 0 1", &test_data("syzygy/tables"));
    let lines = think(&mut engine, Task::analyse(depth(2)).with_lines(3)).lines;
    let values: Vec<_> = lines.iter().map(|line| line.value).collect();
    assert_eq!(values, [win_in(1), Value::Centipawns(0)]);
}

#[test]
#[ignore = "needs the public test data"]
fn winning_moves_are_told_apart_by_their_distance() {
    let (tables, mut engine) = (real_tables(), with_tables(ROOK_UP, &test_data("syzygy/tables")));
    let thinking = think(&mut engine, Task::analyse(depth(2)).with_lines(99));
    let values: Vec<_> = thinking.lines.iter().map(|line| line.value.centipawns()).collect();
    assert!(values.is_sorted_by(|a, b| a >= b) && values[0] > values[values.len() - 1]);
    for line in &thinking.lines {
        let their_plies = tables.probe_dtz(&thinking.position.play(line.moves[0])).unwrap();
        assert_eq!(line.value, win_in(1 - their_plies));
    }
}

#[test]
#[ignore = "needs the public test data"]
fn without_the_fifty_move_rule_a_late_win_is_a_win() {
    let mut engine = with_tables("8/8/8/3k4/8/8/8/KBB5 w - - 85 60", &test_data("syzygy/tables"));
    engine.set_option("Syzygy50MoveRule", "false").unwrap();
    assert!(think(&mut engine, Task::analyse(depth(2))).best().value.centipawns() > 9800);
}

#[test]
#[ignore = "needs the public test data"]
fn corrupt_tables_never_stop_play() {
    let mut rng = StdRng::seed_from_u64(2);
    for round in 0..120 {
        let material = ["KPvK", "KRvK", "KQvK"][round % 3];
        let folder = tempfile::tempdir().unwrap();
        for name in [format!("{material}.rtbw"), format!("{material}.rtbz")] {
            let mut bytes = fs::read(test_data("syzygy/tables").join(&name)).unwrap();
            let reach = if round % 2 == 0 { 200 } else { bytes.len() };
            (0..3).for_each(|_| bytes[rng.random_range(4..reach)] = rng.random());
            if round % 5 == 0 {
                bytes.truncate(bytes.len() / 128 * 64 + 16);
            }
            fs::write(folder.path().join(name), bytes).unwrap();
        }
        let mut engine = with_tables(ROOK_UP, folder.path());
        for _ in 0..5 {
            let position = random_position(material, &mut rng);
            *engine.game_mut() = GameInstance::new(position, Variant::Standard);
            let mv = engine.search(Task::play(depth(2))).best_move;
            assert_eq!(mv.is_some_and(|mv| position.is_legal(mv)), position.has_moves());
        }
    }
}
