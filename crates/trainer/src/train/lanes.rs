//! Arithmetic on the neurons that the kernels handle together, written so that it vectorises.

pub const LANES: usize = 32;
pub type Row = [f32; LANES];

/// `array::from_fn`, but certain to be inlined.
#[inline(always)]
pub fn lanes<T: Copy + Default>(value: impl Fn(usize) -> T) -> [T; LANES] {
    let mut lanes = [T::default(); LANES];
    for (index, lane) in lanes.iter_mut().enumerate() {
        *lane = value(index);
    }
    lanes
}

#[inline(always)]
pub fn add_rows(totals: &mut [Row], rows: &[Row]) {
    for (total, value) in totals.as_flattened_mut().iter_mut().zip(rows.as_flattened()) {
        *total += value;
    }
}

#[inline(always)]
pub fn add_multiple(total: &mut Row, factor: f32, row: &Row) {
    *total = lanes(|lane| total[lane] + factor * row[lane]);
}

/// Adding 1.5 × 2²³ leaves the nearest integer in a float's low bits. Unlike `as`, it vectorises.
#[inline(always)]
pub fn round(value: f32) -> i16 {
    (value + 12_582_912.0).to_bits() as i16
}
