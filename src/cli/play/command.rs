//! What the player can type.

use std::env;
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Hint,
    Why,
    Review,
    Undo,
    Redo,
    Moves,
    Board,
    Flip,
    Fen,
    Pgn,
    Save,
    Load,
    Level,
    Elo,
    New,
    Rematch,
    Draw,
    Resign,
    Help,
    Quit,
}

/// How each command is typed, and what it does.
const COMMANDS: [(Command, &str, &str); 20] = [
    (Command::Hint, "hint", "suggest a move, and say why"),
    (Command::Why, "why", "explain the position: score, best moves, threat and main features"),
    (Command::Review, "review", "go through your mistakes in this game"),
    (Command::Undo, "undo", "take back your last move and the reply"),
    (Command::Redo, "redo", "put them back"),
    (Command::Moves, "moves", "list the moves so far and your legal moves"),
    (Command::Board, "board", "show the board again, with its FEN"),
    (Command::Flip, "flip", "turn the board round"),
    (Command::Fen, "fen", "print the position"),
    (Command::Pgn, "pgn", "print the game"),
    (Command::Save, "save FILE", "write the game as PGN"),
    (Command::Load, "load FILE", "go on with a game from a PGN file"),
    (Command::Level, "level N", "set Rocada's strength, from 1 to 20"),
    (Command::Elo, "elo N", "set it as a rating"),
    (Command::New, "new [SIDE]", "start another game, as white, black or random"),
    (Command::Rematch, "rematch", "start again with the sides changed"),
    (Command::Draw, "draw", "offer a draw"),
    (Command::Resign, "resign", "give up the game"),
    (Command::Help, "help", "show this list"),
    (Command::Quit, "quit", "leave"),
];

fn names() -> impl Iterator<Item = (Command, &'static str)> {
    let listed = COMMANDS.map(|(command, usage, _)| {
        (command, usage.split_once(' ').map_or(usage, |(name, _)| name))
    });
    listed.into_iter().chain([(Command::Quit, "exit"), (Command::Undo, "takeback")])
}

impl Command {
    pub fn named(word: &str) -> Option<Self> {
        let word = if word == "?" { "help" } else { word };
        names().find(|(_, name)| name.eq_ignore_ascii_case(word)).map(|(command, _)| command)
    }
}

/// The command that `word` is most likely a slip for.
pub fn suggestion(word: &str) -> Option<&'static str> {
    let word: String = word.chars().take(20).flat_map(char::to_lowercase).collect();
    let distance = |name: &&str| match name.starts_with(&word) {
        true => 0,
        false => strsim::damerau_levenshtein(&word, name),
    };
    let nearest = names().map(|(_, name)| name).chain(["castle"]).min_by_key(distance);
    nearest.filter(|name| distance(name) <= (word.len() / 2).min(2))
}

pub fn help() -> String {
    let rows = COMMANDS.map(|(_, usage, effect)| format!("  {usage:<10} {effect}"));
    format!(
        "Type a move as e4, Nf3, exd5, O-O, castle, e8=Q or g1 f3, or a command:\n{}",
        rows.join("\n")
    )
}

/// No shell stands between the player and us to remove quotes and expand `~`.
pub fn file_name(argument: &str) -> Option<PathBuf> {
    let name = argument.trim_matches(['"', '\'']);
    let in_home = name.strip_prefix("~/").and_then(|rest| Some(env::home_dir()?.join(rest)));
    in_home.or((!name.is_empty()).then(|| name.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slips_get_a_suggestion_and_nonsense_gets_none() {
        assert_eq!(suggestion("hnit"), Some("hint"));
        assert_eq!(suggestion("RESING"), Some("resign"));
        assert_eq!(suggestion("q"), Some("quit"));
        assert_eq!(suggestion("e9"), None);
        assert_eq!(suggestion("banana"), None);
    }
}
