//! Putting notes into the shape that strict readers want: the glyphs, and then one comment.

use super::{Game, Line, Note};

impl Game {
    /// Joins the comments that follow each other, since chess.js refuses two in a row.
    pub(crate) fn join_comments(&mut self) {
        join_in_line(&mut self.main_line);
    }
}

fn join_in_line(line: &mut Line) {
    join(&mut line.introduction);
    line.plies.iter_mut().for_each(|ply| join(&mut ply.notes));
}

fn join(notes: &mut Vec<Note>) {
    let mut comment = None::<Note>;
    for mut note in std::mem::take(notes) {
        if let Note::Variation(line) = &mut note {
            join_in_line(line);
            notes.extend(comment.take());
        }
        match (&mut comment, note.comment()) {
            (_, None) => notes.push(note),
            (None, Some(_)) => comment = Some(note),
            (Some(Note::Comment(earlier)), Some(text)) => earlier.extend([" ", text.trim()]),
            (Some(earlier), Some(text)) => {
                let texts = [earlier.comment().unwrap_or(""), text];
                *earlier = Note::Comment(texts.map(str::trim).join(" "));
            }
        }
    }
    notes.extend(comment);
}
