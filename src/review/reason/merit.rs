//! Why the best move is good: what it wins, or the threat that it meets.

use super::{Gain, Reason, Stance, ending, positional};
use crate::chess::Position;
use crate::review::path::Path;
use crate::review::{Finding, board};

/// A hint looks no further ahead for a single pawn, or for anything else.
const FURTHEST_PAWN: usize = 3;
const FURTHEST_GAIN: usize = 7;

impl Reason {
    /// `threat` is what the opponent would do after a pass.
    pub(in crate::review) fn for_best_move(
        position: &Position,
        best: &Finding,
        threat: Option<&Finding>,
    ) -> Option<Self> {
        let (us, path) = (position.side_to_move(), Path::new(position, best.best_line.clone()));
        let is_behind = board::balance(position, us) < 0;
        let parry = || Self::for_parry(&path, best, &position.pass()?, threat?);
        ending::mate(Stance::Achieves, &path, best.evaluation)
            .or_else(|| {
                ending::draw(Stance::Achieves, &path, best.evaluation).filter(|_| is_behind)
            })
            .or_else(|| Some(Self::for_gain(Stance::Achieves, &path, &near_gain(&path)?)))
            .or_else(parry)
            .or_else(|| positional::improvement(&path))
    }

    fn for_parry(path: &Path, best: &Finding, passed: &Position, threat: &Finding) -> Option<Self> {
        let (them, threatened) =
            (passed.side_to_move(), Path::new(passed, threat.best_line.clone()));
        if best.evaluation.mate_for(them).is_some() {
            return None;
        }
        ending::mate(Stance::Prevents, &threatened, threat.evaluation).or_else(|| {
            let gain = near_gain(&threatened).filter(|_| Gain::find(path, them).is_none())?;
            Some(Self::for_gain(Stance::Prevents, &threatened, &gain))
        })
    }
}

fn near_gain(path: &Path) -> Option<Gain> {
    let gain = Gain::find(path, path.mover(0))?;
    let is_near = match gain.amount {
        1 => gain.plies <= FURTHEST_PAWN && !gain.is_offered(path),
        _ => gain.plies_to_collect() <= FURTHEST_GAIN,
    };
    is_near.then_some(gain)
}
