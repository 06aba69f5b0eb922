//! Changes to a game's moves and variations.

use rocada::chess::Move;
use rocada::formats::pgn::{Game, GameResult, Line, Note};

use crate::heading::known_tag;
use crate::study::variations;

/// Adds those of `moves` that are new: at the end of a line, or else as a variation.
///
/// A game that somebody played gets no longer. Moves after its end are a variation that repeats
/// its last move.
pub fn add(game: &mut Game, moves: &[Move]) {
    let has_players = ["White", "Black"].iter().any(|side| known_tag(game, side).is_some());
    let was_played = has_players || game.result != GameResult::Unfinished;
    add_to_line(&mut game.main_line, moves, was_played);
}

fn add_to_line(line: &mut Line, moves: &[Move], is_closed: bool) {
    let shared = shared_plies(line, moves);
    if shared == moves.len() {
        return;
    }
    let is_at_end = shared == line.plies.len();
    let needed = if is_at_end && is_closed { shared } else { shared + 1 };
    if let Some(branch) = furthest_branch(line, moves).filter(|branch| branch.reach >= needed) {
        if let Note::Variation(variation) = &mut line.plies[branch.ply].notes[branch.note] {
            add_to_line(variation, &moves[branch.ply..], false);
        }
    } else if is_at_end && (!is_closed || shared == 0) {
        line.plies.extend(Line::from_moves(&moves[shared..]).plies);
    } else {
        let place = shared - usize::from(is_at_end);
        line.plies[place].notes.push(Note::Variation(Line::from_moves(&moves[place..])));
    }
}

/// How many of `moves` the line itself begins with.
fn shared_plies(line: &Line, moves: &[Move]) -> usize {
    line.plies.iter().zip(moves).take_while(|&(ply, &mv)| ply.mv == mv).count()
}

/// A variation by its place in a line, and how many of some moves the way through it has.
struct Branch {
    ply: usize,
    note: usize,
    reach: usize,
}

/// A variation may start with the line's own move, so any up to the parting can be the one.
fn furthest_branch(line: &Line, moves: &[Move]) -> Option<Branch> {
    let plies = line.plies.iter().enumerate().take(shared_plies(line, moves) + 1);
    let branches = plies.flat_map(|(ply, it)| {
        it.notes.iter().enumerate().filter_map(move |(note, it)| {
            let Note::Variation(variation) = it else { return None };
            let rest = &moves[ply..];
            let nested = furthest_branch(variation, rest).map_or(0, |branch| branch.reach);
            let own = shared_plies(variation, rest).max(nested);
            (own > 0).then_some(Branch { ply, note, reach: ply + own })
        })
    });
    branches.min_by_key(|branch| std::cmp::Reverse(branch.reach))
}

/// Removes the move that [`describe`](crate::study::describe) gives this `id`, and all that
/// follows it. Its first alternative takes its place.
pub fn cut(game: &mut Game, mut id: usize) {
    let played = |game: &Game| game.main_line.plies.iter().map(|ply| ply.mv).collect::<Vec<_>>();
    let before = played(game);
    cut_from_line(&mut game.main_line, &mut id);
    // The result was that of other moves.
    if played(game) != before {
        game.result = GameResult::Unfinished;
        if game.tag("Result").is_some() {
            game.set_tag("Result", "*");
        }
    }
}

/// Counts `skipped` down over the moves in their written order, and says whether it ran out.
fn cut_from_line(line: &mut Line, skipped: &mut usize) -> bool {
    for place in 0..line.plies.len() {
        if *skipped == 0 {
            cut_at(line, place);
            return true;
        }
        *skipped -= 1;
        let notes = &mut line.plies[place].notes;
        let mut cuts = |note: &mut Note| match note {
            Note::Variation(variation) => cut_from_line(variation, skipped),
            _ => false,
        };
        if notes.iter_mut().any(&mut cuts) {
            notes.retain(|note| !matches!(note, Note::Variation(line) if line.plies.is_empty()));
            return true;
        }
    }
    false
}

fn cut_at(line: &mut Line, place: usize) {
    let removed = line.plies.split_off(place);
    let differs = |other: &&Line| first_move(other).is_some_and(|mv| mv != removed[0].mv);
    let mut others = variations(&removed[0]).filter(differs).cloned();
    if let Some(mut heir) = others.next() {
        heir.plies[0].notes.splice(0..0, heir.introduction);
        heir.plies[0].notes.extend(others.map(Note::Variation));
        line.plies.extend(heir.plies);
    }
}

fn first_move(line: &Line) -> Option<Move> {
    line.plies.first().map(|ply| ply.mv)
}

/// `review` with the variations that `game` has now. Those come first, and displace any of the
/// review's that they hold already.
pub fn annotated(game: &Game, mut review: Game) -> Game {
    for (ply, own) in review.main_line.plies.iter_mut().zip(&game.main_line.plies) {
        let is_held = |line: &Line| {
            let moves: Vec<_> = line.plies.iter().map(|ply| ply.mv).collect();
            variations(own).any(|it| shared_plies(it, &moves) == moves.len())
        };
        let suggested: Vec<_> = variations(ply).filter(|line| !is_held(line)).cloned().collect();
        ply.notes.retain(|note| !matches!(note, Note::Variation(_)));
        ply.notes.extend(variations(own).cloned().chain(suggested).map(Note::Variation));
    }
    review
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::study::read;

    fn text(game: &Game) -> String {
        game.to_string().trim_end_matches([' ', '*', '\n']).to_owned()
    }

    fn added(pgn: &str, path: &str) -> String {
        let mut game = read(pgn).unwrap();
        add(&mut game, read(path).unwrap().replay().moves());
        text(&game)
    }

    fn without(pgn: &str, id: usize) -> String {
        let mut game = read(pgn).unwrap();
        cut(&mut game, id);
        text(&game)
    }

    #[test]
    fn a_new_move_ends_its_line_or_starts_a_variation() {
        let pgn = "1. e4 e5 (1... c5 (1... e6))";
        assert_eq!(added(pgn, "e4 c5"), pgn);
        assert_eq!(added(pgn, "e4 e5 Nf3"), "1. e4 e5 (1... c5 (1... e6)) 2. Nf3");
        assert_eq!(added(pgn, "e4 e6 d4"), "1. e4 e5 (1... c5 (1... e6 2. d4))");
        assert_eq!(added("1. e4 { mine }", "d4 d5"), "1. e4 { mine } (1. d4 d5)");
        assert_eq!(added("1. e4 (1. e4 c5) e5", "e4 c5 c3"), "1. e4 (1. e4 c5 2. c3) 1... e5");
    }

    #[test]
    fn a_played_game_gets_no_longer() {
        let pgn = added("1. e4 e5 1-0", "e4 e5 Nf3");
        assert_eq!(pgn, "1. e4 e5 (1... e5 2. Nf3) 1-0");
        assert_eq!(added(&pgn, "e4 e5 Nf3 Nc6"), "1. e4 e5 (1... e5 2. Nf3 Nc6) 1-0");
        assert_eq!(added(&pgn, "e4 e5 d4"), "1. e4 e5 (1... e5 2. Nf3 (2. d4)) 1-0");
        assert!(added("[White \"Tal\"]\n1. e4", "e4 e5").ends_with("1. e4 (1. e4 e5)"));
    }

    #[test]
    fn a_cut_takes_only_the_move_and_its_sequel() {
        let pgn = "1. e4 e5 (1... c5 2. Nf3) (1... e6) 2. d4";
        assert_eq!(without(pgn, 3), "1. e4 e5 (1... c5) (1... e6) 2. d4");
        assert_eq!(without(pgn, 2), "1. e4 e5 (1... e6) 2. d4");
        assert_eq!(without(pgn, 1), "1. e4 c5 (1... e6) 2. Nf3");
        assert_eq!(without(pgn, 6), pgn);
    }

    #[test]
    fn a_variation_that_repeats_the_main_move_is_cut_by_itself() {
        let pgn = "1. e4 e5 (1... e5 2. Nf3) 1-0";
        assert_eq!(without(pgn, 3), "1. e4 e5 (1... e5) 1-0");
        assert_eq!(without(pgn, 2), "1. e4 e5 1-0");
        assert_eq!(without(pgn, 1), "1. e4");
    }

    #[test]
    fn a_review_joins_the_variations_of_today_once() {
        let review = || read("1. f3?! { weak } (1. e4 e5) 1... e5").unwrap();
        let once = annotated(&read("1. f3 (1. e4 c5) e5 (1... d5)").unwrap(), review());
        assert_eq!(text(&once), "1. f3?! { weak } (1. e4 c5) (1. e4 e5) 1... e5 (1... d5)");
        assert_eq!(annotated(&once, review()), once);
    }
}
