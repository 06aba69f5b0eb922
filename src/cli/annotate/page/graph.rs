//! The graph of White's winning chances.

use super::{class_of, judged_move};
use crate::chess::Color;
use crate::review::{Evaluation, Review};

const WIDTH: f64 = 900.0;
const HEIGHT: f64 = 200.0;
/// Room for the move numbers.
const AXIS_HEIGHT: f64 = 20.0;
const MOST_LABELS: usize = 12;

pub fn draw(review: &Review) -> String {
    let Some(first) = review.moves.first() else { return String::new() };
    let x = |plies: usize| WIDTH * plies as f64 / review.moves.len() as f64;
    let y = |evaluation: Evaluation| HEIGHT * evaluation.chances(Color::Black) / 100.0;
    let moves_per_label = 5 * review.moves.len().div_ceil(10 * MOST_LABELS) as u32;

    let mut curve = format!("0,{HEIGHT} 0,{:.1}", y(first.before.evaluation));
    let (mut labels, mut dots) = (String::new(), String::new());
    for (ply, played) in review.moves.iter().enumerate() {
        let (x, y, number) =
            (x(ply + 1), y(played.after.evaluation), played.position.fullmove_number());
        curve += &format!(" {x:.1},{y:.1}");
        if played.mover() == Color::White && number.is_multiple_of(moves_per_label) {
            labels += &format!(r#"<text x="{x:.1}" y="{HEIGHT}" dy="16">{number}</text>"#);
        }
        if played.verdict().is_some() {
            dots += &format!(
                r#"<circle class="{}" cx="{x:.1}" cy="{y:.1}" r="5"><title>{} ({})</title></circle>"#,
                class_of(played),
                judged_move(played),
                played.after.evaluation,
            );
        }
    }
    format!(
        r#"<svg class="graph" viewBox="0 0 {WIDTH} {}" role="img" aria-label="Winning chances">
<rect width="{WIDTH}" height="{HEIGHT}"/><polygon points="{curve} {WIDTH},{HEIGHT}"/>
<path d="M0 {}H{WIDTH}"/>{labels}{dots}</svg>
"#,
        HEIGHT + AXIS_HEIGHT,
        HEIGHT / 2.0,
    )
}
