//! Counting what a line wins, and which man it is that falls.

use crate::chess::{Color, Role, Square};
use crate::review::board::worth;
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
    /// The first that `path` shows.
    pub fn find(path: &Path, winner: Color) -> Option<Self> {
        Self::along(path, winner).into_iter().next()
    }

    /// One for each point of `path` where `winner` gets further ahead for good, the earliest first.
    pub fn along(path: &Path, winner: Color) -> Vec<Self> {
        let ends_an_exchange = |&plies: &usize| {
            path.positions[plies - 1].is_noisy(path.moves[plies - 1]) && !path.takes_back(plies)
        };
        let lasts = |&plies: &usize| {
            let amount = path.gained(winner, plies);
            // What the winner goes on to sacrifice of its own will, it had won all the same.
            let sacrifice = (plies + 1..path.moves.len())
                .find(|&ply| path.mover(ply) == winner && path.is_offer(ply));
            let last = sacrifice.unwrap_or(usize::MAX).min(plies + LASTING_PLIES);
            let mut counts = path.counts(winner, plies..=last).peekable();
            // A piece taken at once is the point, even if the loser then grabs a smaller one.
            let is_first_blow =
                plies <= 2 && amount > 1 && path.taken(plies) < path.taken(plies - 1);
            let at_first = if is_first_blow { 1 } else { amount - amount / 3 };
            // The winner of a piece may well let a pawn go, and the winner of a queen a piece.
            let later = at_first.min((amount + 1) / 2).min(worth(Role::Rook));
            amount > 0 && counts.peek() >= Some(&at_first) && counts.all(|count| count >= later)
        };
        let ends = (1..=path.moves.len().min(FURTHEST_PLY)).filter(ends_an_exchange).filter(lasts);
        let mut gains: Vec<_> = ends.map(|plies| Self::within(path, winner, plies)).collect();
        gains.dedup_by(|later, earlier| !later.outgrows(earlier));
        gains
    }

    /// Once the point is made, the trades and pawns that follow only blur the picture.
    fn outgrows(&self, earlier: &Self) -> bool {
        let piece = worth(Role::Knight);
        match (earlier.wins_a_piece(), self.wins_a_piece()) {
            (true, _) => earlier.amount < piece && self.amount >= earlier.amount + piece,
            (false, true) => true,
            (false, false) => self.amount > earlier.amount && self.plies <= earlier.plies + 2,
        }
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

    /// Whether it is about more than pawns.
    pub fn wins_a_piece(&self) -> bool {
        self.promotion.is_some() || self.won.iter().any(|victim| victim.role != Role::Pawn)
    }

    /// Whether one of the spoils is put where it is taken, after the first move and without need.
    pub fn is_offered(&self, path: &Path) -> bool {
        self.won.iter().any(|victim| {
            (1..victim.ply).any(|ply| {
                path.moves[ply].to() == path.trace(victim.square, victim.ply, ply + 1)
                    && path.is_offer(ply)
            })
        })
    }

    /// How many of the winner's moves leave the loser free to choose.
    pub fn quiet_moves(&self, path: &Path) -> usize {
        (0..self.plies_to_collect())
            .filter(|&ply| path.mover(ply) == self.winner && !path.is_forcing(ply))
            .count()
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
