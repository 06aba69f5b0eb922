//! The cell of every history table.

use bytemuck::Zeroable;

/// A running score that stays within `LIMIT`: the nearer it is, the less a step towards it adds.
/// This update is known as history gravity.
#[derive(Clone, Copy, Zeroable)]
#[repr(transparent)]
pub struct HistoryCell<const LIMIT: i32>(i16);

impl<const LIMIT: i32> HistoryCell<LIMIT> {
    #[inline]
    pub fn get(self) -> i32 {
        self.0.into()
    }

    #[inline]
    pub fn add(&mut self, bonus: i32) {
        let bonus = bonus.clamp(-LIMIT, LIMIT);
        self.0 = (self.get() + bonus - self.get() * bonus.abs() / LIMIT) as i16;
    }

    /// Keeps this many 128ths of the score.
    #[inline]
    pub fn fade(&mut self, kept: i32) {
        self.0 = (self.get() * kept / 128) as i16;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_nears_its_limit_and_never_passes_it() {
        let mut cell = HistoryCell::<1000>(0);
        cell.add(400);
        cell.add(400);
        assert_eq!(cell.get(), 640);
        (0..100).for_each(|_| cell.add(i32::MAX));
        assert_eq!(cell.get(), 1000);
    }

    #[test]
    fn gains_and_losses_fade_alike_and_down_to_nothing() {
        let mut cells = [HistoryCell::<1000>(801), HistoryCell(-801)];
        cells.iter_mut().for_each(|cell| cell.fade(96));
        assert_eq!(cells.map(HistoryCell::get), [600, -600]);
        (0..30).for_each(|_| cells.iter_mut().for_each(|cell| cell.fade(96)));
        assert_eq!(cells.map(HistoryCell::get), [0, 0]);
    }
}
