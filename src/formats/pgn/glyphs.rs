//! The signs of chess books, alone or joined to a move.

use super::{Nag, Note, Ply};
use crate::chess::{IllegalMove, Language, Position};

/// The Informant's signs, with the numbers that the PGN standard and ChessBase give them.
/// The first of each is the one to show.
#[rustfmt::skip]
const SIGNS: &[(u32, &[&str])] = &[
    (7, &["□", "◻"]), (10, &["="]), (13, &["∞", "~"]),
    (14, &["+=", "⩲", "+/="]), (15, &["=+", "⩱", "=/+"]),
    (16, &["±", "+/-", "+/−"]), (17, &["∓", "-/+", "−/+"]),
    (18, &["+−", "+-", "+–"]), (19, &["−+", "-+", "–+"]), (20, &["+--"]), (21, &["--+"]),
    (22, &["⊙", "⨀", "ʘ"]), (32, &["↻", "⟳"]), (36, &["↑"]), (40, &["→"]),
    (44, &["=∞", "⯹", "=/∞"]), (132, &["⇆", "⇄"]), (138, &["⊕", "⨁"]),
    (140, &["∆", "Δ", "△"]), (141, &["∇", "▽"]), (142, &["≥", "⌓"]), (143, &["≤", "<="]), (145, &["RR"]),
    (146, &["N", "TN"]), (220, &["D"]),
    (238, &["○"]), (239, &["⇔", "⟺"]), (240, &["⇗", "↗"]), (241, &["⊞"]),
    (242, &["⟫", "≫", "»"]), (243, &["⟪", "≪", "«"]), (244, &["✕", "×"]), (245, &["⊥"]),
    (246, &["⯺"]), (247, &["⯻"]), (248, &["⯼"]), (251, &["⯽"]), (252, &["♂", "⚨"]),
    (254, &["∟"]), (255, &["⯾"]),
];

impl Nag {
    /// The sign that books print for it, such as `±`, if it has one that common fonts can show.
    /// A move's mark has a [suffix](Self::suffix) instead.
    pub fn sign(self) -> Option<&'static str> {
        let code = match self.0 {
            // Black's glyphs and the shades of a meaning share a sign.
            8 | 11 | 23 | 33 | 37 | 41 | 45 | 133 | 139 => self.0 - 1,
            12 | 20 | 21 => self.0 - 2,
            147.. => return None,
            code => code,
        };
        SIGNS.iter().find(|(known, _)| *known == code).map(|(_, signs)| signs[0])
    }
}

/// No move with its glyphs takes more bytes.
const LONGEST_WORD: usize = 40;

/// The glyphs of `text`, if it has nothing else, and none of them twice.
pub(super) fn read(mut text: &str) -> Option<Vec<Note>> {
    let mut notes = Vec::new();
    while !text.is_empty() {
        let marks = text.len() - text.trim_start_matches(['!', '?']).len();
        // Three marks say no more than two.
        let (note, length) = match Nag::from_suffix(&text[..marks.min(2)]) {
            Some(nag) => (Note::Suffix(nag), marks),
            None => leading_sign(text)?,
        };
        if notes.contains(&note) {
            return None;
        }
        notes.push(note);
        text = &text[length..];
    }
    Some(notes)
}

fn leading_sign(text: &str) -> Option<(Note, usize)> {
    let signs = SIGNS.iter().flat_map(|&(code, signs)| signs.iter().map(move |sign| (code, sign)));
    let (code, sign) =
        signs.filter(|(_, sign)| text.starts_with(*sign)).max_by_key(|(_, sign)| sign.len())?;
    Some((Note::Nag(Nag(code)), sign.len()))
}

/// Takes as much of `word` as it can for the move, so that `e8N` promotes and `Re8N` is a novelty.
pub(super) fn read_with_move(
    position: &Position,
    word: &str,
    language: Language,
) -> Result<Ply, IllegalMove> {
    let mut reason = IllegalMove::Malformed;
    let cuts = (1..=word.len().min(LONGEST_WORD)).rev();
    for (written, tail) in cuts.filter_map(|cut| word.split_at_checked(cut)) {
        if written.ends_with(['+', '#', '!', '?']) {
            continue;
        }
        // In `Qh5+=` the plus is a check if the move gives one, and else a part of the sign.
        let after_check = ["", "+", "#", "++"].map(|check| read(tail.strip_prefix(check)?));
        let mut readings = after_check.into_iter().flatten();
        let Some(first) = readings.next() else { continue };
        match position.parse_move_in(written, language) {
            Ok(mv) => {
                let notes = readings.next_back().filter(|_| position.play(mv).is_check());
                return Ok(Ply { mv, notes: notes.unwrap_or(first) });
            }
            Err(error) if reason == IllegalMove::Malformed => reason = error,
            Err(_) => {}
        }
    }
    Err(reason)
}
