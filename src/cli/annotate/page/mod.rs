//! The HTML page: one file, with no script and nothing to fetch.

mod diagram;
mod graph;

use std::fmt;

use super::annotations::better_line;
use crate::chess::Color;
use crate::formats::pgn::{Game, Line, Note, Ply, move_number};
use crate::review::{MoveReview, Review, Verdict};

const TURNING_POINTS: usize = 6;

pub const END: &str = "</main>\n</body>\n</html>\n";

pub fn beginning(title: &str) -> String {
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
{shapes}<main>
"#,
        title = Escaped(title),
        style = include_str!("style.css"),
        shapes = include_str!("shapes.svg"),
    )
}

/// `game` is the game as the user had it, without our notes.
pub fn game_section(number: u64, game: &Game, review: &Review) -> String {
    let turning_points: String = review
        .turning_points(TURNING_POINTS)
        .into_iter()
        .map(|ply| turning_point(&review.moves[ply], &game.main_line.plies[ply]))
        .collect();
    format!(
        "<section id=\"game-{number}\">\n{}{}{}<div class=\"diagrams\">\n{turning_points}</div>\n\
         <p class=\"moves\">{} <b>{}</b></p>\n</section>\n",
        heading(game),
        summary_table(game, review),
        graph::draw(review),
        move_list(&game.main_line, review),
        game.result,
    )
}

pub fn refusal_section(message: &str) -> String {
    format!("<section><p class=\"refused\">Not annotated: {}</p></section>\n", Escaped(message))
}

/// Text that cannot turn into markup, in an element or in an attribute.
struct Escaped<'a>(&'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' | '<' | '>' | '"' | '\'' => write!(f, "&#{};", u32::from(character)),
            _ => write!(f, "{character}"),
        })
    }
}

/// PGN fills a tag whose value is unknown with question marks.
fn known_tag(game: &Game, name: &str) -> Option<String> {
    let value = game.tag(name)?.replace(".??", "");
    value.contains(|character| !"?- ".contains(character)).then_some(value)
}

fn player(game: &Game, side: Color) -> String {
    Escaped(&known_tag(game, &side.to_string()).unwrap_or_else(|| side.to_string())).to_string()
}

fn heading(game: &Game) -> String {
    let details = ["Event", "Site", "Date", "Opening"].map(|name| known_tag(game, name));
    format!(
        "<h2>{} – {} <span>{}</span></h2>\n<p class=\"details\">{}</p>\n",
        player(game, Color::White),
        player(game, Color::Black),
        game.result,
        Escaped(&details.into_iter().flatten().collect::<Vec<_>>().join(" · ")),
    )
}

fn summary_table(game: &Game, review: &Review) -> String {
    let rows = Color::ALL.map(|side| {
        let accuracy =
            review.summary(side).accuracy().map_or("–".into(), |value| format!("{value:.1}%"));
        let counts =
            Verdict::ALL.map(|verdict| format!("<td>{}</td>", review.summary(side).count(verdict)));
        let (name, counts) = (player(game, side), counts.concat());
        format!("<tr><th class=\"{side}\">{name}</th><td>{accuracy}</td>{counts}</tr>\n")
    });
    format!(
        "<table>\n<tr><th></th><th>Accuracy</th><th class=\"Inaccuracy\">Inaccuracies</th>\
         <th class=\"Mistake\">Mistakes</th><th class=\"Blunder\">Blunders</th></tr>\n{}</table>\n",
        rows.concat(),
    )
}

/// Such as `12... Nf6??`.
fn judged_move(review: &MoveReview) -> String {
    let mark = review.verdict().and_then(|verdict| verdict.nag().suffix()).unwrap_or("");
    format!("{} {}{mark}", move_number(&review.position), review.position.san(review.played))
}

fn class_of(review: &MoveReview) -> String {
    review.verdict().map_or("Sound".to_owned(), |verdict| verdict.to_string())
}

fn turning_point(review: &MoveReview, ply: &Ply) -> String {
    format!(
        "<figure>{}<figcaption><b class=\"{}\">{}</b> <span>{} → {}</span><br>Better: {}{}\
         </figcaption></figure>\n",
        diagram::draw(review),
        class_of(review),
        judged_move(review),
        review.before.evaluation,
        review.after.evaluation,
        better_line(review).to_text(&review.position),
        remarks(&ply.notes),
    )
}

fn move_list(line: &Line, review: &Review) -> String {
    let mut html = remarks(&line.introduction);
    let mut interrupted = true;
    for (ply, review) in line.plies.iter().zip(&review.moves) {
        let numbered = interrupted || review.mover() == Color::White;
        let number = if numbered { move_number(&review.position) + " " } else { String::new() };
        let mark = ply.mark().or(review.verdict().map(Verdict::nag)).and_then(|nag| nag.suffix());
        let remarks = remarks(&ply.notes);
        html += &format!(
            "\n<span class=\"{}\" title=\"{}\">{number}{}{}</span>{remarks}",
            class_of(review),
            review.after.evaluation,
            review.position.san(review.played),
            mark.unwrap_or(""),
        );
        interrupted = !remarks.is_empty();
    }
    html
}

/// The user's comments, without the commands such as `[%clk 0:05:00]` that programs leave in them.
fn remarks(notes: &[Note]) -> String {
    let prose = notes.iter().filter_map(Note::comment).map(|comment| {
        let mut pieces = comment.split("[%");
        let first = pieces.next().unwrap_or("").to_owned();
        first
            + &pieces
                .map(|piece| piece.split_once(']').map_or(piece, |(_, rest)| rest))
                .collect::<String>()
    });
    let said = prose.filter(|text| !text.trim().is_empty());
    said.map(|text| format!(" <i>{}</i>", Escaped(text.trim()))).collect()
}
