//! A position from the mover's side, with arrows for the move played and the better one.

use crate::chess::{Color, Move, Square};
use crate::review::MoveReview;

/// The size at which `shapes.svg` draws its men.
const SQUARE: u32 = 40;

pub fn draw(review: &MoveReview) -> String {
    let viewer = review.mover();
    let mut svg = format!(
        r##"<svg viewBox="-14 0 334 336" role="img" aria-label="{}"><use href="#board"/>"##,
        review.position.to_fen(),
    );
    for index in 0..8 {
        let square = Square::new(index, index);
        let (x, y) = centre(square, viewer);
        svg += &format!(r#"<text x="{x}" y="333">{}</text>"#, square.file_letter());
        svg += &format!(r#"<text x="-8" y="{y}" dy="4">{}</text>"#, square.rank_digit());
    }
    for (piece, square) in review.position.men() {
        let (role, color, (x, y)) = (piece.role(), piece.color(), corner(square, viewer));
        svg += &format!(r##"<use href="#{role}" class="{color}" x="{x}" y="{y}"/>"##);
    }
    svg.extend(review.better_move().map(|better| arrow(better, "better", viewer)));
    svg + &arrow(review.played, "played", viewer) + "</svg>"
}

fn corner(square: Square, viewer: Color) -> (u32, u32) {
    let column = viewer.pick(square.file(), 7 - square.file());
    let row = 7 - viewer.rank(square.rank());
    (SQUARE * u32::from(column), SQUARE * u32::from(row))
}

fn centre(square: Square, viewer: Color) -> (u32, u32) {
    let (x, y) = corner(square, viewer);
    (x + SQUARE / 2, y + SQUARE / 2)
}

fn arrow(mv: Move, kind: &str, viewer: Color) -> String {
    let ((from_x, from_y), (to_x, to_y)) = (centre(mv.from(), viewer), centre(mv.to(), viewer));
    let (dx, dy) = (f64::from(to_x) - f64::from(from_x), f64::from(to_y) - f64::from(from_y));
    let (angle, shaft) = (dy.atan2(dx).to_degrees(), dx.hypot(dy) - 24.0);
    format!(
        r#"<path class="{kind}" transform="translate({from_x} {from_y}) rotate({angle:.1})" d="M8-3h{shaft:.0}v-6l16 9-16 9v-6H8z"/>"#
    )
}
