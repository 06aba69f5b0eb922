//! Random commands at random moments, checked against a model of the board.
//!
//! A failure names its seed. `ROCADA_SESSIONS` sets how many seeds are tried.

use std::thread::sleep;
use std::time::Duration;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rocada::chess::{GameInstance, Position};

use crate::client::{
    Client, MATE_IN_ONE, MATED, STALEMATED, after, assert_cannot_be_misread, engine, field, game_at,
};

const BURSTS: usize = 25;
const FENS: [&str; 6] = [
    Position::START_FEN,
    MATE_IN_ONE,
    MATED,
    STALEMATED,
    "4k3/7r/8/8/8/8/R7/4K3 w - - 98 80",
    "r3k2r/1P4p1/8/3pP3/8/8/6p1/R3K2R w KQkq d6 0 9",
];
/// None of these touches the board.
const CECP_NOISE: &str = "?;?;post;nopost;hard;hard;easy;force;playother;analyze;exit;.;hint;bk;draw;\
    result *;time 3;otim -1;sd 2;sd 5;st 0.01;level 2 0:00.02 0;nps 20000;exclude all;include all;\
    memory 1;memory 2;cores 2;cores 1;option MultiPV=3;option MultiPV=1;option Level=3;\
    option Level=20;option ClearHash;memory 0;time Draw;nonsense;eval";
const UCI_NOISE: &str = "stop;ponderhit;nonsense;go depth x;setoption name Hash value 1;\
    setoption name Threads value 2;setoption name MultiPV value 3;setoption name Clear Hash";
const UCI_LIMITS: &str =
    "depth 3;nodes 300;movetime 5;wtime 40 btime 0;infinite;ponder wtime 90 btime 90";

fn for_each_seed(session: fn(&mut StdRng)) {
    let seeds = std::env::var("ROCADA_SESSIONS").map_or(8, |count| count.parse().unwrap());
    for seed in 0..seeds {
        println!("seed {seed}");
        session(&mut StdRng::seed_from_u64(seed));
    }
}

fn one_of<'a>(choices: &'a str, rng: &mut StdRng) -> &'a str {
    choices.split(';').collect::<Vec<_>>().choose(rng).unwrap()
}

fn send_at_a_random_moment(client: &mut Client, line: &str, rng: &mut StdRng) {
    if rng.random_bool(0.3) {
        sleep(Duration::from_micros(rng.random_range(0..3000)));
    }
    println!("> {line}");
    client.send(line);
}

struct Model {
    /// The game that the engine should have. It has none after a bad FEN.
    game: Option<GameInstance>,
    /// How many refusals of `undo` and of `remove` have been seen ahead of their command's turn.
    /// One with nothing to take back is refused at once, even if a move is on its way.
    early_refusals: [i32; 2],
}

impl Model {
    fn obey(&mut self, command: &str) {
        match (command.split_once(' ').unwrap_or((command, "")), &mut self.game) {
            (("new", _), _) => self.game = Some(GameInstance::default()),
            (("setboard", fen), _) => self.game = FENS.contains(&fen).then(|| game_at(fen)),
            (("usermove", text), Some(game)) => _ = game.play_text(text),
            (("undo" | "remove", _), Some(game)) => {
                let plies = if command == "undo" { 1 } else { 2 };
                if self.early_refusals[plies - 1] > 0 || game.moves().len() < plies {
                    self.early_refusals[plies - 1] -= 1;
                } else {
                    (0..plies).for_each(|_| _ = game.undo());
                }
            }
            _ => {}
        }
    }

    fn see(&mut self, line: &str) {
        assert_cannot_be_misread(line);
        if let Some(text) = line.strip_prefix("move ") {
            self.game.as_mut().unwrap().play_text(text).unwrap();
        } else if let Some(command) = line.strip_prefix("Error (no move to take back): ") {
            self.early_refusals[usize::from(command == "remove")] += 1;
        } else if ["1-0 ", "0-1 ", "1/2-1/2 "].iter().any(|result| line.starts_with(result)) {
            assert!(line.starts_with(self.game.as_ref().unwrap().outcome().unwrap().result()));
        }
    }

    fn random_command(&self, hint: &str, rng: &mut StdRng) -> String {
        let moves =
            self.game.as_ref().map(|game| game.position().legal_moves()).unwrap_or_default();
        match (rng.random_range(0..12), moves.choose(rng)) {
            (0..=2, Some(mv)) => format!("usermove {mv:?}"),
            (3..=4, _) => format!("usermove {hint}"),
            (5, _) => format!("setboard {}", FENS.choose(rng).unwrap()),
            _ => one_of("go;go;go;go;undo;remove;new;new;setboard 8/8 w", rng).to_owned(),
        }
    }
}

/// A ping follows each command that can change the board, which shows where any move belongs.
fn cecp_session(rng: &mut StdRng) {
    let mut client = if rng.random() { Client::cecp() } else { Client::spawn(&mut engine()) };
    client.send("st 0.01");
    let mut model = Model { game: Some(GameInstance::default()), early_refusals: [0; 2] };
    let mut hint = "e2e4".to_owned();
    for _ in 0..BURSTS {
        let commands: Vec<_> =
            (0..rng.random_range(1..4)).map(|_| model.random_command(&hint, rng)).collect();
        for (number, command) in commands.iter().enumerate() {
            let mut lines = vec![command.clone(), format!("ping {number}")];
            for _ in 0..rng.random_range(0..4) {
                lines.insert(rng.random_range(0..lines.len()), one_of(CECP_NOISE, rng).to_owned());
            }
            lines.iter().for_each(|line| send_at_a_random_moment(&mut client, line, rng));
        }
        for (number, command) in commands.iter().enumerate() {
            model.obey(command);
            let output = client.through("pong");
            assert_eq!(after("pong ", &output), [number.to_string()]);
            output.iter().for_each(|line| model.see(line));
            after("Hint: ", &output).last().inspect(|&&text| text.clone_into(&mut hint));
        }
        assert_eq!(model.early_refusals, [0; 2]);
        assert_eq!(
            client.fen(),
            model.game.as_ref().map_or(String::new(), |game| game.position().to_fen())
        );
    }
    assert_eq!(after("move ", &client.rest()), [""; 0]);
}

fn uci_session(rng: &mut StdRng) {
    let mut client = Client::uci();
    let (mut searched, mut probes) = (Vec::new(), 0);
    let mut fen = Position::START_FEN;
    for _ in 0..4 * BURSTS {
        let line = match rng.random_range(0..6) {
            0 => {
                fen = FENS.choose(rng).unwrap();
                format!("position fen {fen}")
            }
            1 | 2 => {
                searched.push(game_at(fen));
                format!("go {}", one_of(UCI_LIMITS, rng))
            }
            3 => {
                probes += 1;
                "isready".to_owned()
            }
            _ => one_of(UCI_NOISE, rng).to_owned(),
        };
        send_at_a_random_moment(&mut client, &line, rng);
    }
    let mut output = client.rest();
    assert_eq!(after("readyok", &output).len(), probes);
    assert_eq!(after("bestmove ", &output).len(), searched.len());
    output.retain(|line| line.starts_with("bestmove ") || line.contains(" pv "));
    for (lines, game) in output.split_inclusive(|line| line.starts_with("bestmove ")).zip(searched)
    {
        let (best, thinking) = lines.split_last().unwrap();
        for line in thinking {
            let mut game = game.clone();
            let mut moves = line.split_once(" pv ").unwrap().1.split(' ');
            assert!(moves.all(|text| game.play_text(text).is_ok()), "{line}");
        }
        match field(best, "bestmove") {
            "0000" => assert!(!game.position().has_moves()),
            text => assert!(game.position().parse_move(text).is_ok(), "{best}"),
        }
    }
}

#[test]
fn cecp_answers_every_ping_in_order_and_keeps_the_models_board() {
    for_each_seed(cecp_session);
}

#[test]
fn uci_answers_every_go_with_one_legal_move() {
    for_each_seed(uci_session);
}
