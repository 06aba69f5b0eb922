//! What the file already said about a move: its marks, notes and variations.

use serde::ser::{Serialize, Serializer};
use serde_json::{Value as Json, json};

use super::lazy::{Array, Object};
use super::step;
use crate::chess::{Position, Variant};
use crate::formats::pgn::{Line, Note, Ply};
use crate::review::annotation::prose;

pub struct Own<'a> {
    fields: Json,
    ply: &'a Ply,
    before: Position,
    variant: Variant,
}

impl<'a> Own<'a> {
    pub fn of(ply: &'a Ply, before: Position, variant: Variant) -> Option<Self> {
        let (mark, notes) = (ply.mark().and_then(|nag| nag.suffix()), prose(&ply.notes));
        (mark.is_some() || notes.is_some() || variations(ply).next().is_some()).then(|| Self {
            fields: json!({ "mark": mark, "notes": notes }),
            ply,
            before,
            variant,
        })
    }
}

impl Serialize for Own<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let lines = variations(self.ply).map(|line| variation(line, self.before, self.variant));
        Object(self.fields.clone(), "variations", Array(lines)).serialize(serializer)
    }
}

fn variations(ply: &Ply) -> impl Iterator<Item = &Line> + Clone {
    ply.notes.iter().filter_map(|note| match note {
        Note::Variation(line) if !line.plies.is_empty() => Some(line),
        _ => None,
    })
}

fn variation(line: &Line, start: Position, variant: Variant) -> impl Serialize {
    let moves = line.plies.iter().scan(start, move |position, ply| {
        let before = std::mem::replace(position, ply.apply(position));
        Some(Object(step(&before, ply.mv, variant), "own", Own::of(ply, before, variant)))
    });
    Object(json!({ "notes": prose(&line.introduction) }), "moves", Array(moves))
}
