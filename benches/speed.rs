//! The speed of the parts that a search spends its time in. Run with `cargo bench --bench speed`.

use std::hint::black_box;
use std::sync::Arc;
use std::thread;

use criterion::{Criterion, Throughput};
use rocada::chess::{GameInstance, Position, Variant};
use rocada::internal::{Evaluator, Network, Request, STACK_BYTES, Searcher, Signals, perft};
use rocada::search::Limits;

const SEARCH_NODES: u64 = 50_000;
const LONG_GAME_PLIES: usize = 20_000;

/// Those of `rocada bench`.
fn positions() -> Vec<Position> {
    let read = |fen| Position::from_fen(fen, Variant::Chess960).unwrap();
    include_str!("../src/cli/bench.fen").lines().map(read).collect()
}

fn evaluators() -> [(&'static str, Evaluator); 2] {
    [("classical", Evaluator::Classical), ("network", Evaluator::Network(Network::built_in()))]
}

/// Times `work` over all of `inputs`, and reports inputs a second.
fn each<I, O>(criterion: &mut Criterion, name: [&str; 2], inputs: &[I], work: impl Fn(&I) -> O) {
    let mut group = criterion.benchmark_group(name[0]);
    group.throughput(Throughput::Elements(inputs.len() as u64));
    group.bench_function(name[1], |bencher| {
        bencher.iter(|| inputs.iter().for_each(|input| drop(black_box(work(black_box(input))))));
    });
}

fn move_generation(criterion: &mut Criterion) {
    let positions = positions();
    each(criterion, ["generate", "list"], &positions, Position::legal_moves);
    each(criterion, ["generate", "count"], &positions, Position::count_moves);
    each(criterion, ["generate", "perft 3"], &positions, |position| perft(position, 3));
}

fn making_moves(criterion: &mut Criterion) {
    let with_moves =
        |position: Position| position.legal_moves().into_iter().map(move |mv| (position, mv));
    let moves: Vec<_> = positions().into_iter().flat_map(with_moves).collect();
    each(criterion, ["make", "move"], &moves, |(position, mv)| position.play(*mv));
    each(criterion, ["make", "long game and undo"], &[LONG_GAME_PLIES], |&plies| {
        let mut game = GameInstance::default();
        for text in ["Nf3", "Nf6", "Ng1", "Ng8"].iter().cycle().take(plies) {
            black_box((game.play_text(text).unwrap(), game.outcome()));
        }
        while game.undo().is_some() {}
    });
}

/// The network starts from scratch here; its incremental speed shows in the search.
fn evaluation(criterion: &mut Criterion) {
    for (name, evaluator) in evaluators() {
        each(criterion, ["evaluate", name], &positions(), |position| evaluator.evaluate(position));
    }
}

fn search(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("search");
    group.throughput(Throughput::Elements(SEARCH_NODES)).sample_size(20);
    let (mut searcher, middlegame) = (Searcher::new(), positions()[1]);
    searcher.set_hash_megabytes(1).unwrap();
    for (name, evaluator) in evaluators() {
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                let signals = Arc::new(Signals::default());
                signals.start_clock(Limits { nodes: Some(SEARCH_NODES), ..Limits::default() });
                searcher.clear();
                searcher.search(Request::new(middlegame, evaluator.clone()), &signals, &mut |_| {})
            });
        });
    }
}

fn main() {
    let run_all = || {
        let mut criterion = Criterion::default().configure_from_args();
        for benches in [move_generation, making_moves, evaluation, search] {
            benches(&mut criterion);
        }
        criterion.final_summary();
    };
    thread::Builder::new().stack_size(STACK_BYTES).spawn(run_all).unwrap().join().unwrap();
}
