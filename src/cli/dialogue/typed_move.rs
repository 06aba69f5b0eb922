//! Moves as people type them, beyond what a file may hold: `e2 e4`, `castle long`.

use crate::chess::{IllegalMove, Language, Move, Position};
use crate::formats::excerpt;

// The beginnings of words, in every language whose piece letters can be read.
const CASTLE: &str = "castl rochade roque enroque arrocco rokade rocad roszad rošád sánc";
const SHORT: &str = "short king kurz petit cort kort mic pequen curt krótk mal rövid";
const LONG: &str = "long queen lang grand larg lung mare dług velk hossz";

pub enum Refusal {
    Illegal(IllegalMove),
    /// Castling was asked for with no wing, and both are legal.
    EitherWing,
}

impl Refusal {
    /// Why `text` was not played.
    pub fn explain(&self, text: &str) -> String {
        match self {
            Self::EitherWing => {
                "you can castle on both wings: type castle short or castle long".to_owned()
            }
            Self::Illegal(reason @ IllegalMove::Malformed) => {
                format!("{reason}, nor a command: try help")
            }
            Self::Illegal(reason) => format!("you cannot play {}: {reason}", excerpt(text)),
        }
    }
}

pub fn read(text: &str, position: &Position, language: Language) -> Result<Move, Refusal> {
    let lower_case = text.to_lowercase();
    let has = |stems: &str| {
        let is_meant = |word: &str| stems.split(' ').any(|stem| word.starts_with(stem));
        lower_case.split_whitespace().any(is_meant)
    };
    if !has(CASTLE) {
        let parse = |text: &str| position.parse_move_in(text, language);
        return match parse(text) {
            Err(IllegalMove::Malformed) => parse(&text.split_whitespace().collect::<String>()),
            result => result,
        }
        .map_err(Refusal::Illegal);
    }
    let [short, long] = ["O-O", "O-O-O"].map(|text| position.parse_move(text));
    let is_one_word = !text.contains(char::is_whitespace);
    match (has(SHORT), has(LONG)) {
        (true, false) => short,
        (false, true) => long,
        _ if !is_one_word => Err(IllegalMove::Malformed),
        _ if short.is_ok() && long.is_ok() => return Err(Refusal::EitherWing),
        _ if long.is_ok() || short == Err(IllegalMove::NoCastlingRight) => long,
        _ => short,
    }
    .map_err(Refusal::Illegal)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Variant;

    fn san(text: &str, rights: &str, language: &str) -> String {
        let fen = format!("4k3/1P6/8/8/8/8/4P3/R3K2R w {rights} -");
        let position = Position::from_fen(&fen, Variant::Standard).unwrap();
        match read(text, &position, Language::named(language).unwrap()) {
            Ok(mv) => position.san(mv),
            Err(Refusal::EitherWing) => "either".to_owned(),
            Err(Refusal::Illegal(reason)) => format!("{reason:?}"),
        }
    }

    #[test]
    fn spaces_and_hyphens_may_part_the_squares() {
        for text in ["e2 e4", "e2-e4", "E2 - E4", "e2\te4"] {
            assert_eq!(san(text, "-", "en"), "e4");
        }
        assert_eq!(san("b7 b8 d", "-", "de"), "b8=Q+");
        assert_eq!(san("T h2", "-", "fr"), "Rh2");
    }

    #[test]
    fn castling_needs_a_wing_only_if_both_are_open() {
        for (text, rights, expected) in [
            ("castle", "K", "O-O"),
            ("Castle", "Q", "O-O-O"),
            ("castle", "KQ", "either"),
            ("castle", "-", "NoCastlingRight"),
            ("castle king side", "KQ", "O-O"),
            ("castles queenside", "KQ", "O-O-O"),
            ("castle long", "K", "NoCastlingRight"),
            ("castle lnog", "K", "Malformed"),
            ("kurze Rochade", "KQ", "O-O"),
            ("grand roque", "KQ", "O-O-O"),
        ] {
            assert_eq!(san(text, rights, "en"), expected, "{text}");
        }
    }
}
