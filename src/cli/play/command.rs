//! What the player can type.

use std::env;
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Hint,
    Why,
    Undo,
    Moves,
    Board,
    Flip,
    Save,
    Load,
    Resign,
    Help,
    Quit,
}

/// How each command is typed, and what it does.
const COMMANDS: [(Command, &str, &str); 11] = [
    (Command::Hint, "hint", "suggest a move"),
    (Command::Why, "why", "explain the position: score, best moves, threat and main features"),
    (Command::Undo, "undo", "take back your last move and the reply"),
    (Command::Moves, "moves", "list the moves so far and your legal moves"),
    (Command::Board, "board", "show the board again, with its FEN"),
    (Command::Flip, "flip", "turn the board round"),
    (Command::Save, "save FILE", "write the game as PGN"),
    (Command::Load, "load FILE", "go on with a game from a PGN file"),
    (Command::Resign, "resign", "give up the game"),
    (Command::Help, "help", "show this list"),
    (Command::Quit, "quit", "leave"),
];

fn names() -> impl Iterator<Item = (Command, &'static str)> {
    let listed = COMMANDS.map(|(command, usage, _)| (command, usage.trim_end_matches(" FILE")));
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
    let nearest = names().map(|(_, name)| name).min_by_key(distance);
    nearest.filter(|name| distance(name) <= (word.len() / 2).min(2))
}

pub fn help() -> String {
    let rows = COMMANDS.map(|(_, usage, effect)| format!("  {usage:<10} {effect}"));
    format!("Type a move as e4, Nf3, exd5, O-O, e8=Q or g1f3, or a command:\n{}", rows.join("\n"))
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
