//! Saving a game without losing those that the file already has, and loading one.

use std::path::Path;

use crate::cli::Failure;
use crate::cli::dialogue::Terminal;
use crate::cli::files::{Files, Kind, ReadingArgs, is_standard_stream};
use crate::formats::pgn::{Entry, Game, GameError, ReadError};

/// The first game of a file.
pub fn load(path: &Path, reading: ReadingArgs) -> Result<Game, Failure> {
    let first = games(path, reading)?.next().ok_or("it has no game");
    let Entry { game, text, .. } =
        first.map_err(Failure::reading(path))?.map_err(Failure::reading(path))?;
    game.map_err(|error| reading.explain(&error, &text)).map_err(Failure::reading(path))
}

/// Whether the game is now in the file.
pub fn save(
    pgn: &str,
    path: &Path,
    files: &Files,
    reading: ReadingArgs,
    terminal: &mut Terminal,
) -> Result<bool, Failure> {
    if is_standard_stream(path) {
        return Err(Failure::Refused("name a file, or type pgn to see the game".into()));
    }
    // The same file may be saved again, so it is not remembered as an output.
    let mut output = files.clone().create(path, Kind::Games).map_err(|failure| match failure {
        // A wrong name must not end the game.
        Failure::Usage(reason) => Failure::Refused(reason),
        other => other,
    })?;
    let name = path.display();
    let games = path.is_file().then(|| count_games(path, reading));
    let question = match games {
        None => None,
        Some(None | Some(0)) => Some(format!("Replace {name}? [y/N] ")),
        Some(Some(count)) => {
            let loss = if count == 1 { "1 game".to_owned() } else { format!("{count} games") };
            Some(format!("Replace {name} and lose its {loss}, or append? [y/a/N] "))
        }
    };
    let answer = question.map_or(Ok(Some("y".to_owned())), |question| terminal.ask(&question))?;
    match answer.unwrap_or_default().to_lowercase().as_str() {
        "y" | "yes" | "replace" => {
            output.write(pgn)?;
            output.commit()?;
            terminal.say(format!("Saved {name}.")).map(|()| true)
        }
        "a" | "append" if games != Some(None) => {
            // The file's last line may have no end.
            output.write(&format!("\n\n{pgn}"))?;
            output.commit_by_appending(reading)?;
            terminal.say(format!("Appended the game to {name}.")).map(|()| true)
        }
        _ => terminal.say("Not saved.").map(|()| false),
    }
}

/// Faulty games count too. `None` if the file is not text that can be read to its end.
fn count_games(path: &Path, reading: ReadingArgs) -> Option<u64> {
    games(path, reading).ok()?.map(|entry| entry.ok().map(|_| 1)).sum()
}

fn games(
    path: &Path,
    reading: ReadingArgs,
) -> Result<impl Iterator<Item = Result<Entry, ReadError>>, Failure> {
    let entries = reading.games(reading.open(path)?);
    Ok(entries.filter(|it| !matches!(it, Ok(Entry { game: Err(GameError::OnlyComments), .. }))))
}
