//! Legal move generation.
//!
//! One generator serves every caller. It hands whole sets of moves to a [`Sink`], which lists them,
//! counts them or looks for one; a [`Selection`] narrows it to the moves that the caller wants.

use std::hint::cold_path;

use super::attacks::Origins;
use super::castling::Castling;
use super::{Bitboard, Color, Move, MoveList, Position, Role, Square, attacks};

/// Receives legal moves, a set at a time.
pub(crate) trait Sink {
    fn one(&mut self, mv: Move);

    /// One move to each of `targets`; `move_to` makes it.
    fn set(&mut self, targets: Bitboard, move_to: impl Fn(Square) -> Move);
}

struct Each<F>(F);

impl<F: FnMut(Move)> Sink for Each<F> {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self.0(mv);
    }

    #[inline(always)]
    fn set(&mut self, targets: Bitboard, move_to: impl Fn(Square) -> Move) {
        for to in targets {
            self.0(move_to(to));
        }
    }
}

struct Count(u32);

impl Sink for Count {
    #[inline(always)]
    fn one(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn set(&mut self, targets: Bitboard, _: impl Fn(Square) -> Move) {
        self.0 += targets.count();
    }
}

#[derive(Clone, Copy)]
struct Selection {
    /// Captures and promotions to a queen.
    noisy: bool,
    /// All other moves.
    quiet: bool,
    from: Bitboard,
    to: Bitboard,
}

const ALL: Selection =
    Selection { noisy: true, quiet: true, from: Bitboard::FULL, to: Bitboard::FULL };

impl Position {
    /// Every legal move; none after mate or stalemate.
    #[doc(alias = "movegen")]
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.for_each_move(|mv| moves.push(mv));
        moves
    }

    /// Counts the legal moves without listing them.
    #[inline(always)]
    pub fn count_moves(&self) -> u32 {
        let mut count = Count(0);
        // One copy for each colour, in which the pawns' direction is a constant.
        match self.side_to_move() {
            Color::White => self.generate_for(Color::White, ALL, &mut count),
            Color::Black => self.generate_for(Color::Black, ALL, &mut count),
        }
        count.0
    }

    /// Whether the side to move is neither mated nor stalemated.
    pub fn has_moves(&self) -> bool {
        self.count_moves() > 0
    }

    /// Whether the side to move is checkmated.
    #[inline(always)]
    pub(crate) fn is_mate(&self) -> bool {
        self.is_check() && self.count_moves() == 0
    }

    /// Whether `mv`, which may come from any other position, can be played in this one.
    pub fn is_legal(&self, mv: Move) -> bool {
        let mut found = false;
        let selection = Selection { from: mv.from().bitboard(), to: mv.to().bitboard(), ..ALL };
        self.generate(selection, &mut Each(|legal| found |= legal == mv));
        found
    }

    /// Visits the legal moves without listing them.
    #[inline(always)]
    pub fn for_each_move(&self, visit: impl FnMut(Move)) {
        self.generate(ALL, &mut Each(visit));
    }

    /// Visits the legal moves from one set of squares to another, and any capture en passant from it.
    #[inline(always)]
    pub(crate) fn for_each_move_between(
        &self,
        from: Bitboard,
        to: Bitboard,
        visit: impl FnMut(Move),
    ) {
        self.generate(Selection { from, to, ..ALL }, &mut Each(visit));
    }

    /// Visits the legal moves for which [`Position::is_noisy`] holds.
    #[inline(always)]
    pub fn for_each_noisy_move(&self, visit: impl FnMut(Move)) {
        self.generate_noisy(&mut Each(visit));
    }

    /// Visits the legal moves that [`Position::for_each_noisy_move`] leaves out.
    #[inline(always)]
    pub fn for_each_quiet_move(&self, visit: impl FnMut(Move)) {
        self.generate_quiet(&mut Each(visit));
    }

    #[inline(always)]
    pub(crate) fn generate_noisy(&self, sink: &mut impl Sink) {
        self.generate(Selection { quiet: false, ..ALL }, sink);
    }

    #[inline(always)]
    pub(crate) fn generate_quiet(&self, sink: &mut impl Sink) {
        self.generate(Selection { noisy: false, ..ALL }, sink);
    }

    #[inline(always)]
    fn generate(&self, selection: Selection, sink: &mut impl Sink) {
        self.generate_for(self.side_to_move(), selection, sink);
    }

    #[inline(always)]
    fn generate_for(&self, us: Color, selection: Selection, sink: &mut impl Sink) {
        let king = self.king(us);
        let captures = if selection.noisy { self.by_color(!us) } else { Bitboard::EMPTY };
        let steps = if selection.quiet { !self.occupied() } else { Bitboard::EMPTY };
        let targets = (captures | steps) & selection.to;

        if !self.checkers().has_several() {
            let answers_check = match self.checkers().first() {
                Some(checker) => attacks::between(king, checker) | self.checkers(),
                None => Bitboard::FULL,
            };
            let ours = self.by_color(us) & selection.from;
            let free = Selection { from: ours & !self.pinned(), ..selection };
            self.pawn_moves(us, Selection { to: selection.to & answers_check, ..free }, sink);
            self.piece_moves(free.from, targets & answers_check, sink);

            // A pinned man stays on its line, so it can never answer a check along another.
            if !self.is_check() {
                for pinned in ours & self.pinned() {
                    let (from, to) = (pinned.bitboard(), attacks::line(king, pinned));
                    self.pawn_moves(
                        us,
                        Selection { from, to: to & selection.to, ..selection },
                        sink,
                    );
                    self.piece_moves(from, to & targets, sink);
                }
            }
        }
        if let Some(target) = self.en_passant().filter(|_| selection.noisy) {
            cold_path();
            for from in self.en_passant_captors(target) & selection.from {
                sink.one(Move::en_passant(from, target));
            }
        }
        if selection.from.contains(king) {
            let may_castle = selection.quiet && !self.is_check();
            let rooks = if may_castle { self.castling_rooks() } else { Bitboard::EMPTY };
            self.king_moves(king, targets, rooks & self.by_color(us) & selection.to, sink);
        }
    }

    #[inline(always)]
    fn pawn_moves(&self, us: Color, selection: Selection, sink: &mut impl Sink) {
        let (step, empty) = (us.pawn_step(), !self.occupied());
        let last_rank = Bitboard::rank(us.rank(7));
        let ahead = (self.by_role(Role::Pawn) & selection.from).forward(us);
        let pushes = ahead & empty & selection.to;
        let mut promote = |targets: Bitboard, step: i8, roles: &[Role]| {
            for to in targets & last_rank {
                for &role in roles {
                    sink.one(Move::promoting(to.offset(-step), to, role));
                }
            }
        };
        let prey = self.by_color(!us) & selection.to;
        let captures = [(ahead.west() & prey, step - 1), (ahead.east() & prey, step + 1)];

        if (ahead & last_rank).any() {
            cold_path();
            const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Knight, Role::Rook, Role::Bishop];
            if selection.noisy {
                promote(pushes, step, &PROMOTIONS[..1]);
                for (targets, step) in captures {
                    promote(targets, step, &PROMOTIONS);
                }
            }
            if selection.quiet {
                promote(pushes, step, &PROMOTIONS[1..]);
            }
        }
        if selection.noisy {
            for (targets, step) in captures {
                sink.set(targets & !last_rank, |to| Move::normal(to.offset(-step), to));
            }
        }
        if selection.quiet {
            let leaps = (ahead & empty & Bitboard::rank(us.rank(2))).forward(us) & empty;
            sink.set(pushes & !last_rank, |to| Move::normal(to.offset(-step), to));
            sink.set(leaps & selection.to, |to| Move::normal(to.offset(-2 * step), to));
        }
    }

    #[inline(always)]
    fn piece_moves(&self, movers: Bitboard, targets: Bitboard, sink: &mut impl Sink) {
        let occupied = self.occupied();
        for from in movers & self.by_role(Role::Knight) {
            sink.set(attacks::knight(from) & targets, |to| Move::normal(from, to));
        }
        for from in movers & self.diagonal_sliders() {
            sink.set(attacks::bishop(from, occupied) & targets, |to| Move::normal(from, to));
        }
        for from in movers & self.orthogonal_sliders() {
            sink.set(attacks::rook(from, occupied) & targets, |to| Move::normal(from, to));
        }
    }

    #[inline(always)]
    fn king_moves(
        &self,
        king: Square,
        targets: Bitboard,
        mut rooks: Bitboard,
        sink: &mut impl Sink,
    ) {
        let steps = attacks::king(king) & targets;
        for rook in rooks {
            // The first test is the cheaper, and settles most cases.
            if (attacks::between(king, rook) & self.occupied()).any()
                || (Castling::new(king, rook).clearance() & self.occupied()).any()
            {
                rooks ^= rook.bitboard();
            }
        }
        if (steps | rooks).is_empty() {
            return;
        }

        // Unless the king may castle, only the pieces that could guard a square next to it matter.
        let origins = if rooks.any() { &Origins::ALL } else { Origins::near(king) };
        let threats = self.threats_from(origins);
        sink.set(steps & !threats, |to| Move::normal(king, to));
        // In Chess960 the rook itself may be what shields the king along the rank.
        for rook in rooks & !self.pinned() {
            if (Castling::new(king, rook).king_path() & threats).is_empty() {
                sink.one(Move::castling(king, rook));
            }
        }
    }
}
