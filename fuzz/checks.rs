//! What several targets require of the engine.

use std::cell::RefCell;
use std::sync::Arc;

use rocada::chess::{Position, Variant};
use rocada::internal::fuzzing::Client;
use rocada::internal::{Evaluator, Request, Searcher, Signals};
use rocada::search::Limits;

thread_local! {
    // Making these takes far longer than a case, so they are kept, and the client's options too.
    static CLIENT: RefCell<Client> = RefCell::default();
    static SEARCHER: RefCell<Searcher> = RefCell::default();
}

/// After `opening` and any `input`, `probe` must still get `answer`, and all output be plain lines.
pub fn converse(opening: &str, input: &[u8], probe: &str, answer: &str) {
    CLIENT.with_borrow_mut(|client| {
        client.send(opening.as_bytes());
        let output = client.send(input);
        assert!(!output.contains(|c: char| c.is_control() && c != '\n' && c != '\t'), "{output:?}");
        assert!(!output.contains("not found"), "XBoard would end the match: {output}");
        assert!(client.send(probe.as_bytes()).lines().any(|line| line == answer));
    });
}

/// The position survives its FEN, and each of its moves both notations.
pub fn check_notation(position: &Position) {
    assert_eq!(Position::from_fen(&position.to_fen(), Variant::Chess960), Ok(*position));
    for mv in position.legal_moves() {
        assert_eq!(position.parse_move(&position.san(mv)), Ok(mv));
        assert_eq!(position.parse_move(&mv.coordinates(Variant::Chess960)), Ok(mv));
    }
}

/// A short search ends, with a legal line if there is a move.
pub fn check_search(position: &Position, evaluator: Evaluator) {
    let signals = Arc::new(Signals::default());
    signals.start_clock(Limits { nodes: Some(50), ..Limits::default() });
    let request = Request::new(*position, evaluator);
    let report =
        SEARCHER.with_borrow_mut(|searcher| searcher.search(request, &signals, &mut |_| {}));
    assert_eq!(report.lines.len(), usize::from(position.has_moves()));
    report.lines.iter().flat_map(|line| &line.moves).fold(*position, |position, &mv| {
        assert!(position.is_legal(mv));
        position.play(mv)
    });
}
