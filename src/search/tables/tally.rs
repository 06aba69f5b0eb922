//! The cell of every history table.

use bytemuck::Zeroable;

/// A running score that stays within `LIMIT`: the nearer it is, the less a step towards it adds.
/// This update is known as history gravity.
#[derive(Clone, Copy, Zeroable)]
#[repr(transparent)]
pub struct Tally<const LIMIT: i32>(i16);

impl<const LIMIT: i32> Tally<LIMIT> {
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
    fn a_tally_nears_its_limit_and_never_passes_it() {
        let mut tally = Tally::<1000>(0);
        tally.add(400);
        tally.add(400);
        assert_eq!(tally.get(), 640);
        (0..100).for_each(|_| tally.add(i32::MAX));
        assert_eq!(tally.get(), 1000);
    }

    #[test]
    fn gains_and_losses_fade_alike_and_down_to_nothing() {
        let mut tallies = [Tally::<1000>(801), Tally(-801)];
        tallies.iter_mut().for_each(|tally| tally.fade(96));
        assert_eq!(tallies.map(Tally::get), [600, -600]);
        (0..30).for_each(|_| tallies.iter_mut().for_each(|tally| tally.fade(96)));
        assert_eq!(tallies.map(Tally::get), [0, 0]);
    }
}
