use std::error::Error;
use std::fmt::Debug;
use std::io;
use std::path::Path;

use rand::Rng;
use rocada::chess::{Move, Position};
use rocada::knowledge::{
    Book, BookChoice, BookError, BookMove, Notes, RankedMove, Ranking, Tablebases, Wdl,
};

implements! { Book: Debug, Send, Sync }
functions! { Book:
    fn open(path: &Path, notes: Notes) -> Result<Book, BookError>;
    fn moves(this: &Book, position: &Position) -> Vec<BookMove>;
}

variants! { BookChoice: Weighted, Best }
implements! { BookChoice: Copy, Debug, Default, Eq, Send, Sync }
functions! { BookChoice:
    fn pick(this: BookChoice, moves: &[BookMove], rng: &mut impl Rng) -> Option<Move>;
}

variants! { BookError: Unreadable(io::Error), NotAFile, Empty, PartialEntry, Unsorted }
implements! { BookError: Error, From<io::Error>, Send, Sync }

fields! { BookMove: mv: Move, weight: u16 }
implements! { BookMove: Copy, Debug, Eq, Send, Sync }

implements! { Notes: Clone, Debug, Default, Send, Sync }
functions! { Notes:
    fn take(this: &Notes) -> Vec<String>;
}

fields! { RankedMove: mv: Move, result: Wdl, rank: i32 }
implements! { RankedMove: Copy, Debug, Eq, Send, Sync }

fields! { Ranking: moves: Vec<RankedMove>, ensures_progress: bool }
implements! { Ranking: Clone, Debug, Send, Sync }

implements! { Tablebases: Clone, Debug, Send, Sync }
functions! { Tablebases:
    fn rank(
        this: &Tablebases, position: &Position, earlier_keys: &[u64], moves: &[Move]
    ) -> Option<Ranking>;
    fn open(folders: &str, notes: Notes) -> Option<Tablebases>;
    fn limited_to(this: &Tablebases, men: u32) -> Tablebases;
    fn max_men(this: &Tablebases) -> u32;
    fn probe_wdl(this: &Tablebases, position: &Position) -> Option<Wdl>;
    fn probe_dtz(this: &Tablebases, position: &Position) -> Option<i32>;
}

variants! { Wdl: Loss, Draw, Win }
implements! { Wdl: Copy, Debug, Ord, Send, Sync }

free_functions! { rocada::knowledge:
    fn polyglot_key(position: &Position) -> Option<u64>;
}
