//! Values that change as the pieces come off.

use std::ops::{Add, AddAssign, Mul};

use crate::chess::{Bitboard, Position, Role};

/// The phase of the starting position; kings and pawns alone have phase 0.
pub const FULL_PHASE: i32 = 24;

/// Centipawns in the middlegame, then in the ending.
#[derive(Clone, Copy, Default)]
pub struct Tapered(pub i32, pub i32);

impl Tapered {
    #[inline(always)]
    pub fn blend(self, phase: i32) -> i32 {
        (self.0 * phase + self.1 * (FULL_PHASE - phase)) / FULL_PHASE
    }

    /// This value once for each of `squares`.
    #[inline(always)]
    pub fn per(self, squares: Bitboard) -> Self {
        self * squares.count() as i32
    }
}

#[inline(always)]
pub fn phase(position: &Position) -> i32 {
    let count = |role| position.by_role(role).count() as i32;
    let minors = count(Role::Knight) + count(Role::Bishop);
    (minors + 2 * count(Role::Rook) + 4 * count(Role::Queen)).min(FULL_PHASE)
}

impl Add for Tapered {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl AddAssign for Tapered {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<Factor: Into<i32>> Mul<Factor> for Tapered {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: Factor) -> Self {
        let factor = factor.into();
        Self(self.0 * factor, self.1 * factor)
    }
}
