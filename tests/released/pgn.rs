use std::error::Error;
use std::fmt::{Debug, Display};
use std::fs::File;
use std::io;

use rocada::chess::{FenError, GameInstance, Move, Position, Variant};
use rocada::formats::pgn::{
    Entry, Game, GameError, GameResult, Line, MAX_GAME_BYTES, MAX_NESTING, Nag, Note, Ply,
    ReadError, Reader, Tag,
};

fields! { Entry: number: u64, line_number: u64, text: String, game: Result<Game, GameError> }
implements! { Entry: Clone, Debug, Eq, Send, Sync }

fields! { Game:
    preamble: Vec<Note>, tags: Vec<Tag>, start: Position, variant: Variant, main_line: Line,
    result: GameResult,
}
implements! { Game: Clone, Debug, Display, Eq, Send, Sync }
functions! { Game:
    fn tag(this: &Game, name: &str) -> Option<String>;
    fn add_tag(this: &mut Game, name: &str, value: &str);
    fn set_tag(this: &mut Game, name: &str, value: &str);
    fn replay(this: &Game) -> GameInstance;
}

implements! { GameError: Clone, Eq, Error, From<FenError>, Send, Sync }

implements! { GameResult: Copy, Debug, Display, Eq, Send, Sync }

fields! { Line: introduction: Vec<Note>, plies: Vec<Ply> }
implements! { Line: Clone, Debug, Default, Eq, Send, Sync }
functions! { Line:
    fn from_moves(moves: &[Move]) -> Line;
    fn to_text(this: &Line, start: &Position) -> String;
}

const _: usize = MAX_GAME_BYTES;

const _: usize = MAX_NESTING;

const _: fn(u32) -> Nag = Nag;
implements! { Nag: Copy, Debug, Eq, Send, Sync }
const _: Nag = Nag::MISTAKE;
const _: Nag = Nag::BLUNDER;
const _: Nag = Nag::DUBIOUS;
functions! { Nag:
    fn suffix(this: Nag) -> Option<&'static str>;
}

variants! { Note: Comment(String), RestOfLine(String), Nag(Nag), Suffix(Nag), Variation(Line) }
implements! { Note: Clone, Debug, Eq, Send, Sync }
functions! { Note:
    fn comment(this: &Note) -> Option<&str>;
}

fields! { Ply: mv: Move, notes: Vec<Note> }
implements! { Ply: Clone, Debug, Eq, Send, Sync }
functions! { Ply:
    fn mark(this: &Ply) -> Option<Nag>;
    fn comments(this: &Ply) -> impl Iterator<Item = &str>;
}

variants! { ReadError: Io(io::Error), GameTooLarge(u64) }
implements! { ReadError: Error, From<io::Error>, Send, Sync }

implements! { Reader<File>: Iterator<Item = Result<Entry, ReadError>>, Send, Sync }
functions! { Reader<File>:
    fn new(source: File) -> Reader<File>;
}

implements! { Tag: Clone, Debug, Eq, Send, Sync }
functions! { Tag:
    fn new(name: &str, value: &str) -> Tag;
}

free_functions! { rocada::formats::pgn:
    fn move_number(position: &Position) -> String;
}
