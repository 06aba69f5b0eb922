//! Counting what a line wins, and which man it is that falls.

use crate::chess::{Color, Role, Square};
use crate::review::board::{exchange, is_en_prise, worth};
use crate::review::path::Path;

/// Material won later than this is no consequence that a player could be blamed for.
const FURTHEST_PLY: usize = 12;
/// A gain counts if the line keeps it for this many plies.
const LASTING_PLIES: usize = 6;

/// A man that is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capture {
    pub ply: usize,
    /// Where it is taken.
    pub square: Square,
    /// Where it stood, and what it was, when the line began.
    pub origin: Square,
    pub role: Role,
}

/// Material that one side wins in a line, and keeps.
#[derive(Clone, Debug)]
pub struct Gain {
    pub winner: Color,
    /// The balance, in pawns.
    pub amount: i32,
    /// The plies until it is complete.
    pub plies: usize,
    /// What the winner takes and what it gives, without the even trades. Dearest first.
    pub won: Vec<Capture>,
    pub paid: Vec<Capture>,
    /// The ply at which the winner promotes.
    pub promotion: Option<usize>,
}

impl Gain {
    pub fn find(path: &Path, winner: Color) -> Option<Self> {
        let counts: Vec<(usize, i32)> = (1..=path.moves.len().min(FURTHEST_PLY + LASTING_PLIES))
            .filter(|&ply| path.is_settled(ply))
            .map(|ply| (ply, path.gained(winner, ply)))
            .collect();
        let last = path.moves.len();
        let at_the_end = path.gained(winner, last).max(path.gained(winner, last.saturating_sub(1)));
        // The winner of a piece may well let a pawn go, and the winner of a queen a piece.
        let lasts = |&&(ply, amount): &&(usize, i32)| {
            let mut later =
                counts.iter().filter(|count| (ply..=ply + LASTING_PLIES).contains(&count.0));
            let least = ((amount + 1) / 2).clamp(1, worth(Role::Rook));
            // A run of checks and captures may hide the next count, or last until the line ends.
            let next =
                counts.iter().find(|count| count.0 > ply).map_or(at_the_end, |count| count.1);
            ply <= FURTHEST_PLY && next >= least && later.all(|count| count.1 >= least)
        };
        // A first pawn may be only the beginning.
        let &(settled, _) = counts.iter().filter(lasts).reduce(|first, later| {
            if first.1 < 3 && later.1 >= first.1 + 2 { later } else { first }
        })?;

        // Once a piece is won, the trades and pawns that follow only blur the picture.
        let amount = path.gained(winner, settled);
        let is_complete = |&ply: &usize| {
            let gained = path.gained(winner, ply);
            let is_retaken = path.victim_square(ply) == Some(path.moves[ply - 1].to());
            let mut rest = (ply..settled).filter(|&later| path.mover(later) == winner);
            let is_about_all = (gained - amount).abs() <= amount / 3
                && rest.all(|later| path.gained(winner, later + 1) >= gained - gained / 3);
            // A queen taken at once is the point, even if the loser then grabs a rook elsewhere.
            let is_first_blow = ply <= 2
                && gained > amount
                && (ply..settled).all(|later| path.gained(winner, later + 1) >= 2);
            gained > 0 && !is_retaken && (is_about_all || is_first_blow)
        };
        let plies = (1..settled).find(is_complete).unwrap_or(settled);
        Some(Self::within(path, winner, plies))
    }

    fn within(path: &Path, winner: Color, plies: usize) -> Self {
        let captures = (0..plies).filter_map(|ply| {
            let square = path.victim_square(ply)?;
            let origin = path.trace(square, ply, 0);
            Some(Capture { ply, square, origin, role: path.positions[0].piece_at(origin)?.role() })
        });
        let (mut won, mut paid): (Vec<_>, Vec<_>) =
            captures.partition(|capture| path.mover(capture.ply) == winner);
        cancel_even_trades(&mut won, &mut paid);
        for captures in [&mut won, &mut paid] {
            captures.sort_by_key(|capture| -worth(capture.role));
        }
        let promotion = (0..plies)
            .find(|&ply| path.mover(ply) == winner && path.moves[ply].promotion().is_some());
        Self { winner, amount: path.gained(winner, plies), plies, won, paid, promotion }
    }

    /// Whether a man that was safe is put where it is taken, after the first move: a sacrifice
    /// that the board does not force.
    pub fn is_offered(&self, path: &Path) -> bool {
        self.won.iter().any(|victim| {
            (1..victim.ply).any(|ply| {
                let (position, mv) = (&path.positions[ply], path.moves[ply]);
                mv.to() == path.trace(victim.square, victim.ply, ply + 1)
                    && (!position.is_noisy(mv) || exchange(position, mv) < 0)
                    && !position.is_check()
                    && !is_en_prise(position, mv.from())
            })
        })
    }

    /// The plies until the winner has all its spoils. It may pay for them later.
    pub fn plies_to_collect(&self) -> usize {
        let plies = self.won.iter().map(|capture| capture.ply).chain(self.promotion);
        plies.max().map_or(self.plies, |last| last + 1)
    }

    /// Whether the man that began on `origin` is among the spoils.
    pub fn takes(&self, origin: Square) -> bool {
        self.won.iter().any(|capture| capture.origin == origin)
    }
}

/// Pairs off men of equal worth: first those taken on one square, then the nearest in time.
/// In a fight for one square, that leaves the man who stood there first.
fn cancel_even_trades(won: &mut Vec<Capture>, paid: &mut Vec<Capture>) {
    loop {
        let pairs = won.iter().flat_map(|&ours| paid.iter().map(move |&theirs| (ours, theirs)));
        let even = pairs.filter(|(ours, theirs)| worth(ours.role) == worth(theirs.role));
        let Some((ours, theirs)) = even.min_by_key(|(ours, theirs)| {
            (ours.square != theirs.square, ours.ply.abs_diff(theirs.ply), ours.ply < theirs.ply)
        }) else {
            return;
        };
        won.retain(|&capture| capture != ours);
        paid.retain(|&capture| capture != theirs);
    }
}
