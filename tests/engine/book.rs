use std::collections::BTreeSet;
use std::fs;

use rocada::chess::{GameInstance, Position};
use rocada::engine::{Engine, Task, Value};
use rocada::internal::polyglot_key;
use rocada::openings::Opening;
use tempfile::NamedTempFile;

use crate::support::*;

/// The key of the starting position, from the description of the format.
const START_KEY: u64 = 0x463b_9618_1691_fc9c;

/// An entry for a move in coordinates, with the promotion as Polyglot numbers it.
fn entry(key: u64, squares: &str, promotion: u16, weight: u16) -> Vec<u8> {
    let index = |name: &[u8]| u16::from(name[0] - b'a') + 8 * u16::from(name[1] - b'1');
    let (from, to) = squares.as_bytes().split_at(2);
    let code = promotion << 12 | index(from) << 6 | index(to);
    [&key.to_be_bytes()[..], &code.to_be_bytes(), &weight.to_be_bytes(), &[0; 4]].concat()
}

fn with_book(fen: &str, bytes: &[u8], options: &[(&str, &str)]) -> (Engine, NamedTempFile) {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    let book = [("OwnBook", "true"), ("BookFile", file.path().to_str().unwrap())];
    (engine(fen, &[&book, options].concat()), file)
}

/// Moves that no search would choose.
fn odd_openings() -> Vec<u8> {
    let start = |squares, weight| entry(START_KEY, squares, 0, weight);
    let others = [entry(1, "e2e4", 0, 9), entry(u64::MAX, "d2d4", 0, 9)];
    [others[0].clone(), start("f2f3", 10), start("g2g4", 30), start("h2h4", 0), others[1].clone()]
        .concat()
}

fn plays_from_book(engine: &mut Engine, task: Task) -> bool {
    engine.search(task).thinking.is_none()
}

#[test]
fn book_moves_are_played_in_proportion_to_their_weights() {
    let (mut engine, _file) = with_book(Position::START_FEN, &odd_openings(), &[]);
    let choices: Vec<String> = (0..400).map(|_| choice(&mut engine, depth(1))).collect();
    let count = |san: &str| choices.iter().filter(|choice| *choice == san).count();
    assert_eq!(count("g4") + count("f3"), 400);
    assert!((260..340).contains(&count("g4")));

    engine.set_option("Book Choice", "Best").unwrap();
    assert!((0..30).all(|_| choice(&mut engine, depth(1)) == "g4"));
    let listed: Vec<_> = engine.book_moves().iter().map(|entry| (entry.mv, entry.weight)).collect();
    assert_eq!(listed, [(parse(&engine, "g4"), 30), (parse(&engine, "f3"), 10)]);
}

#[test]
fn own_book_without_a_file_varies_among_sound_openings() {
    let mut engine = engine(Position::START_FEN, &[("OwnBook", "true")]);
    let mut names = BTreeSet::new();
    for _ in 0..30 {
        *engine.game_mut() = GameInstance::default();
        while !engine.book_moves().is_empty() {
            let decision = engine.search(Task::play(depth(1)));
            assert!(decision.thinking.is_none());
            engine.game_mut().play(decision.best_move.unwrap()).unwrap();
        }
        names.insert(Opening::of_game(engine.game()).unwrap());
        let value = think(&mut engine, Task::analyse(nodes(10_000))).best().value;
        assert!(matches!(value, Value::Centipawns(-150..150)), "{:?}", engine.game().moves());
    }
    assert!(names.len() >= 12, "{names:?}");
}

#[test]
fn the_built_in_book_stands_in_for_no_file_and_is_off_by_default() {
    assert!(!plays_from_book(&mut engine(Position::START_FEN, &[]), Task::play(depth(1))));
    let (mut engine, _file) = with_book(Position::START_FEN, b"damaged", &[]);
    assert!(!plays_from_book(&mut engine, Task::play(depth(1))));
    engine.set_option("BookFile", "").unwrap();
    assert!(plays_from_book(&mut engine, Task::play(depth(1))));
}

#[test]
fn the_book_is_used_only_where_it_is_wanted() {
    let at_move_five = Position::START_FEN.replace("0 1", "0 5");
    let (mut engine, _file) = with_book(&at_move_five, &odd_openings(), &[("Book Depth", "5")]);
    assert!(plays_from_book(&mut engine, Task::play(depth(1))));
    assert!(!plays_from_book(&mut engine, Task::analyse(depth(1))));
    let other_move = parse(&engine, "e4");
    assert!(!plays_from_book(&mut engine, Task::play(depth(1)).among([other_move])));

    engine.set_option("Book Depth", "4").unwrap();
    assert!(!plays_from_book(&mut engine, Task::play(depth(1))));
    engine.new_game(GameInstance::default());
    engine.set_option("OwnBook", "false").unwrap();
    assert!(!plays_from_book(&mut engine, Task::play(depth(1))));
}

#[test]
fn a_pondered_book_move_waits_for_the_hit() {
    let (mut engine, _file) = with_book(Position::START_FEN, &odd_openings(), &[]);
    let events = Events::start(&mut engine, Task::ponder(None));
    events.assert_undecided(&mut engine);
    engine.ponder_hit(depth(1));
    assert!(events.decision(&mut engine).best_move.is_some());
}

#[test]
fn castling_and_underpromotion_are_read() {
    let fen = "6k1/P7/8/8/8/8/8/4K2R w K - 0 1";
    let key = polyglot_key(&position(fen)).unwrap();
    let book = [entry(key, "e1h1", 0, 2), entry(key, "a7a8", 1, 1)].concat();
    let (engine, _file) = with_book(fen, &book, &[]);
    let moves: Vec<_> = engine.book_moves().iter().map(|entry| entry.mv).collect();
    assert_eq!(moves, [parse(&engine, "O-O"), parse(&engine, "a8=N")]);
}

#[test]
fn an_illegal_book_move_is_skipped_with_a_note() {
    let book = [entry(START_KEY, "e2e5", 0, 900), entry(START_KEY, "a2a3", 0, 1)].concat();
    let (mut engine, _file) = with_book(Position::START_FEN, &book, &[("Book Choice", "Best")]);
    assert_eq!(choice(&mut engine, depth(1)), "a3");
    assert_eq!(engine.take_notes().len(), 1);
}

#[test]
fn a_damaged_book_is_skipped_with_a_note() {
    let whole = odd_openings();
    let text = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 * 1. d4 d5 2. c4 *";
    for bytes in [&whole[..whole.len() - 3], &[], text.as_bytes()] {
        let (mut engine, _file) = with_book(Position::START_FEN, bytes, &[]);
        assert_eq!(engine.take_notes().len(), 1);
        assert!(!plays_from_book(&mut engine, Task::play(depth(1))));
    }

    let (mut engine, file) = with_book(Position::START_FEN, &whole, &[]);
    fs::write(&file, "").unwrap();
    assert!(!plays_from_book(&mut engine, Task::play(depth(1))));
    assert_eq!(engine.take_notes().len(), 1);
}

#[test]
#[ignore = "needs the public test data"]
fn keys_match_the_published_ones() {
    let table = fs::read_to_string(test_data("books/polyglot-keys.csv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|row| row.split(',').collect()).collect();
    assert_eq!(rows.len(), 100);
    for row in rows {
        let mut game = GameInstance::default();
        row[1].split_whitespace().for_each(|text| _ = game.play_text(text).unwrap());
        let key = u128::from_str_radix(&row[2][2..], 16).unwrap() as u64;
        assert_eq!(polyglot_key(game.position()), Some(key), "{}", row[1]);
    }
}

#[test]
#[ignore = "needs the public test data"]
fn real_books_are_followed() {
    let path = |name| test_data(name).to_str().unwrap().to_owned();
    let options = [("OwnBook", "true"), ("BookFile", &path("books/lasker-trap.bin"))];
    let mut engine = engine(Position::START_FEN, &options);
    let mut replies = Vec::new();
    for white in ["d4", "c4", "dxe5", "e3", "Bd2", "Bxb4", "Ke2"] {
        play(&mut engine, white);
        let reply = choice(&mut engine, depth(1));
        play(&mut engine, &reply);
        replies.push(reply);
    }
    assert_eq!(replies.join(" "), "d5 e5 d4 Bb4+ dxe3 exf2+ fxg1=N+");

    engine.set_option("BookFile", &path("books/gnuchess.bin")).unwrap();
    engine.new_game(GameInstance::default());
    assert!(engine.book_moves().iter().any(|entry| entry.mv == parse(&engine, "e4")));
    assert_eq!(engine.take_notes(), [""; 0]);
}

#[test]
fn a_book_move_comes_with_the_favourite_reply() {
    let after_e4 = 0x823c_9b50_fd11_4196;
    let book = [
        entry(START_KEY, "e2e4", 0, 1),
        entry(after_e4, "a7a5", 0, 1),
        entry(after_e4, "h7h5", 0, 2),
    ];
    let (mut engine, _file) = with_book(Position::START_FEN, &book.concat(), &[]);
    let ponder_move = engine.search(Task::play(depth(1))).ponder_move;
    play(&mut engine, "e4");
    assert_eq!(ponder_move, Some(parse(&engine, "h5")));
    assert_eq!(engine.search(Task::play(depth(1))).ponder_move, None);
}

/// The keys are python-chess's.
#[test]
fn the_key_counts_an_en_passant_capture_that_is_illegal() {
    let before = position("8/2p5/8/KP5r/8/8/8/7k b - - 0 1");
    let played = before.play(before.parse_move("c5").unwrap());
    let [with_square, without] =
        ["c6", "-"].map(|it| position(&format!("8/8/8/KPp4r/8/8/8/7k w - {it} 0 2")));
    assert_eq!([played, with_square].map(|it| polyglot_key(&it)), [Some(0xf008_b0d4_b67d_65ee); 2]);
    assert_eq!((polyglot_key(&without), without), (Some(0xf032_230c_04fd_0c8c), played));
}
