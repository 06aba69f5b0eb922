//! What the kernels ask of an instruction set.

use bytemuck::Pod;

/// A vector register. Its lanes are signed, wrap round, and have 16 bits unless a name says otherwise.
pub trait Vector: Pod {
    /// How many such registers the CPU has.
    const REGISTERS: usize;

    /// A vector of signed bytes, in the form that is fastest to multiply by.
    type Weights: Pod;

    fn repeat(lane: i16) -> Self;
    fn repeat_32(lane: i32) -> Self;
    fn add(self, other: Self) -> Self;
    fn add_32(self, other: Self) -> Self;
    fn subtract(self, other: Self) -> Self;
    fn multiply(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// Each lane shifted left by 8.
    fn byte_up(self) -> Self;
    /// Each lane shifted right by 8, with its sign.
    fn byte_down(self) -> Self;
    /// In each lane of 32 bits, the total of the products of its two halves.
    fn dot_pairs(self, other: Self) -> Self;
    /// The totals of each two lanes of 32 bits: those of `self`, and then those of `other`.
    fn add_neighbours_32(self, other: Self) -> Self;
    fn to_weights(self) -> Self::Weights;
    /// Adds the product of each byte and its weight to some lane of 32 bits. No byte is negative.
    fn add_dot_bytes(self, bytes: Self, weights: Self::Weights) -> Self;
}
