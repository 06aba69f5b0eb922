//! The commands for the model of people's moves, on a few games.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use rocada::chess::GameInstance;
use rocada::internal::human::{Inputs, Model, softmax};
use rocada::internal::{Evaluator, Network, Searcher};

const RATED: &str = "[WhiteElo \"1500\"]\n[BlackElo \"1450\"]\n\n";
const ITALIAN: &str = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. d3 Nf6 5. O-O O-O 6. Nc3 d6 7. Bg5 h6 \
    8. Bxf6 Qxf6 9. Nd5 Qd8 10. c3 Be6 *\n\n";

fn human(folder: &Path, games: &str, arguments: &str) -> assert_cmd::assert::Assert {
    fs::write(folder.join("games.pgn"), games).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_rocada-trainer"));
    command.current_dir(folder).arg("human").args(arguments.split(' ')).arg("games.pgn").assert()
}

fn output(games: &str, arguments: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let run = human(folder.path(), games, arguments).success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

#[test]
fn the_fit_learns_a_habit_but_not_that_of_the_held_out_game() {
    let folder = tempfile::tempdir().unwrap();
    let games = format!("{RATED}1. a4 *\n\n").repeat(9) + RATED + "1. h4 *\n\n1. g4 *";
    human(folder.path(), &games, "fit --epochs 100 --rate 0.01 --output model").success();

    let model = Model::from_bytes(&fs::read(folder.path().join("model")).unwrap());
    let (game, evaluator) = (GameInstance::default(), Evaluator::Network(Network::built_in()));
    let inputs = Inputs::new(&mut Searcher::new(), &game, &evaluator, 1500);
    let chances = softmax(&model.run(&inputs));
    let habit = game.position().parse_move("a4").unwrap();
    let index = game.position().legal_moves().iter().position(|&mv| mv == habit).unwrap();
    assert!(chances[index] > 0.95, "{chances:?}");
}

#[test]
fn games_without_ratings_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let run = human(folder.path(), "[WhiteElo \"?\"]\n1. e4 *", "fit --output model").failure();
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("WhiteElo and BlackElo"));
    assert!(!folder.path().join("model").exists());
}

#[test]
fn matching_counts_only_held_out_moves_after_the_fifth() {
    let table = output(&format!("{RATED}{ITALIAN}").repeat(10), "matching");
    assert!(table.contains("| 1400 to 1699 | 10 |") && table.contains("| All | 10 |"), "{table}");
}

#[test]
fn missed_mates_are_counted_by_rating() {
    let games = format!("{RATED}1. f3 e5 2. g4 Qh4# 0-1\n\n{RATED}1. f3 e5 2. g4 a6 *");
    let table = output(&games, "mates");
    assert!(table.contains("| 1500 | 2 | 50% |") && table.lines().count() == 3, "{table}");
}

#[test]
fn the_scale_of_ratings_is_fitted_to_held_out_games_and_replaces_only_a_scale() {
    let game = "[WhiteElo \"1900\"]\n[BlackElo \"1100\"]\n\n1. d4 h5 2. c4 a5 3. Nc3 Rh6 4. Bxh6 Ra6 \
        5. Bf4 Rg6 6. e3 Na6 7. Nf3 f6 8. Bd3 Kf7 9. Qc2 Nh6 10. Bxg6+ Kg8 *\n\n";
    let folder = tempfile::tempdir().unwrap();
    let rating = |games, arguments| human(folder.path(), &game.repeat(games), arguments);
    rating(19, "rating --output scale.rs").failure();
    assert!(!folder.path().join("scale.rs").exists());

    for _ in 0..2 {
        let run = rating(20, "rating --output scale.rs").success();
        let table = String::from_utf8_lossy(&run.get_output().stdout);
        assert!(table.contains("| 1100 | 2 |") && table.contains("| 1900 | 100% |"), "{table}");
    }
    assert!(fs::read_to_string(folder.path().join("scale.rs")).unwrap().contains("gain: 0."));
    fs::write(folder.path().join("notes.txt"), "mine").unwrap();
    rating(20, "rating --output notes.txt").failure();
}

#[test]
fn mistakes_are_counted_for_people_and_for_the_level() {
    let careless = ITALIAN.replace("Be6", "Qg5");
    let table = output(&format!("{RATED}{careless}"), "mistakes --ratings 1500 --games 1");
    assert!(table.contains("| 1500 | People | 1 | 0.5 |"), "{table}");
    assert!(table.contains("| 1500 | Rocada | 1 |"), "{table}");
}
