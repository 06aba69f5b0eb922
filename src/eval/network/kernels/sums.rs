//! The accumulators' kernels.
//!
//! Weights are bytes and sums have 16 bits, but widening a byte is slow. So a row is added as it
//! lies, two weights to a word, and its odd weights once more by themselves. The first half of an
//! accumulator holds the sums of the words, and the second those of the odd neurons. Taking 256 times
//! the one from the other leaves the even neurons' sums. Even weights are stored 128 too high, so
//! that their signs stay out of the odd ones.

use bytemuck::{cast_slice, cast_slice_mut};

use super::{Vector, with_vector};
use crate::cpu::Cpu;
use crate::eval::network::shape::SUM_ONE;

const EVEN_EXCESS: i16 = 128;

/// Rows of weights to add to one side's sums, and others to subtract.
#[derive(Clone, Copy)]
pub struct Update<'a> {
    pub added: &'a [[u16; 2]],
    pub removed: &'a [[u16; 2]],
    /// Which of the two numbers of each row counts.
    pub view: usize,
}

/// Turns weights into the words that [`accumulate`] reads.
pub fn pack_rows(weights: &[i8], words: &mut [i16]) {
    for (word, &pair) in words.iter_mut().zip(weights.as_chunks::<2>().0) {
        *word = i16::from_le_bytes(pair.map(i8::cast_unsigned)) ^ EVEN_EXCESS;
    }
}

/// Turns each neuron's sum into an accumulator.
pub fn pack_sums(by_neuron: &[i16], sums: &mut [i16]) {
    let (words, odds) = sums.split_at_mut(sums.len() / 2);
    for (index, &[even, odd]) in by_neuron.as_chunks().0.iter().enumerate() {
        (words[index], odds[index]) = (even.wrapping_add(odd << 8), odd);
    }
}

/// Sets `sums` to `parent` with the update. All three slices start on a cache line.
#[inline(always)]
pub fn accumulate(cpu: Cpu, sums: &mut [i16], parent: &[i16], rows: &[i16], update: Update) {
    with_vector!(cpu, accumulate_in(sums, parent, rows, update));
}

#[inline(always)]
fn accumulate_in<V: Vector>(sums: &mut [i16], parent: &[i16], rows: &[i16], update: Update) {
    let (sums, parent, rows): (&mut [V], &[V], &[V]) =
        (cast_slice_mut(sums), cast_slice(parent), cast_slice(rows));
    let row_len = sums.len() / 2;
    if V::REGISTERS >= 32 && row_len.is_multiple_of(8) {
        accumulate_by_stretches::<V, 8>(sums, parent, rows, update);
    } else if row_len.is_multiple_of(4) {
        accumulate_by_stretches::<V, 4>(sums, parent, rows, update);
    } else {
        accumulate_by_stretches::<V, 2>(sums, parent, rows, update);
    }
}

/// The sums of `LEN` vectors of a row stay in registers while the rows go by.
#[cfg_attr(target_family = "wasm", inline(never))]
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn accumulate_by_stretches<V: Vector, const LEN: usize>(
    sums: &mut [V],
    parent: &[V],
    rows: &[V],
    Update { added, removed, view }: Update,
) {
    let (sums, parent) = (sums.as_chunks_mut::<LEN>().0, parent.as_chunks::<LEN>().0);
    let (stretches, pairs) = (sums.len() / 2, added.len().min(removed.len()));
    let excess = V::repeat(EVEN_EXCESS.wrapping_mul(added.len() as i16 - removed.len() as i16));
    for stretch in 0..stretches {
        let rows = &rows.as_chunks::<LEN>().0[stretch..];
        let weights = |row: &[u16; 2]| &rows[usize::from(row[view % 2]) * stretches];
        let (mut words, mut odds) = (parent[stretch], parent[stretches + stretch]);
        for words in &mut words {
            *words = words.subtract(excess);
        }
        // Most rows go in pairs, since the steps of a loop cost as much as its work.
        for (added, removed) in added.iter().zip(removed) {
            let (added, removed) = (weights(added), weights(removed));
            for index in 0..LEN {
                let (added, removed) = (added[index], removed[index]);
                words[index] = words[index].add(added.subtract(removed));
                odds[index] = odds[index].add(added.byte_down().subtract(removed.byte_down()));
            }
        }
        for weights in added[pairs..].iter().map(weights) {
            for index in 0..LEN {
                words[index] = words[index].add(weights[index]);
                odds[index] = odds[index].add(weights[index].byte_down());
            }
        }
        for weights in removed[pairs..].iter().map(weights) {
            for index in 0..LEN {
                words[index] = words[index].subtract(weights[index]);
                odds[index] = odds[index].subtract(weights[index].byte_down());
            }
        }
        (sums[stretch], sums[stretches + stretch]) = (words, odds);
    }
}

/// Each clipped sum of the first half of the neurons times its fellow in the second, from 0 to 127.
#[inline(always)]
pub fn multiply_halves(cpu: Cpu, sums: &[i16], products: &mut [u8]) {
    with_vector!(cpu, multiply_halves_in(sums, products));
}

#[inline(always)]
fn multiply_halves_in<V: Vector>(sums: &[i16], products: &mut [u8]) {
    let (sums, products): (&[V], &mut [V]) = (cast_slice(sums), cast_slice_mut(products));
    let quarter = sums.len() / 4;
    for (index, products) in products[..quarter].iter_mut().enumerate() {
        let (even, odd) = clipped(sums[index], sums[2 * quarter + index]);
        let fellows = clipped(sums[quarter + index], sums[3 * quarter + index]);
        let (even, odd) = (even.multiply(fellows.0), odd.multiply(fellows.1));
        *products = even.byte_down().add(odd.byte_down().byte_up());
    }
}

/// The sums of the even neurons and of the odd ones, between 0 and 1.0.
#[inline(always)]
fn clipped<V: Vector>(words: V, odds: V) -> (V, V) {
    let (zero, one) = (V::repeat(0), V::repeat(SUM_ONE));
    (words.subtract(odds.byte_up()).max(zero).min(one), odds.max(zero).min(one))
}
