//! From the leaning of moves to a rating, and how sure that is.
//!
//! Moves differ most between ratings near 1350, and ever less further off. So ratings are first
//! turned into grades, in which the leaning rises evenly and its errors are of one size.

use super::{RatingEstimate, RatingEvidence};

const MIDDLE_ELO: f64 = 1350.0;
/// The points in one grade, near the middle.
const GRADE_ELO: f64 = 400.0;
/// What is assumed before any move is seen: a wide spread of grades round this rating.
const USUAL_ELO: f64 = 1500.0;
const USUAL_SPREAD: f64 = 1.0;
/// In grades. Habits and time controls set a player apart from others of the same rating, and no
/// number of games evens that out.
const STYLE: f64 = 0.3;
/// The standard deviations on either side that hold 90%.
const INTERVAL: f64 = 1.645;
const FEWEST_MOVES: u32 = 10;
/// No game that the model knows is from beyond these.
const RATINGS: (f64, f64) = (600.0, 2800.0);
const ROUNDING: f64 = 10.0;

/// How the moves of each rating lean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    /// The mean leaning at grade zero.
    pub offset: f64,
    /// What each grade adds to it.
    pub gain: f64,
    /// The variance of one move's leaning.
    pub noise: f64,
}

impl Scale {
    /// By least squares, from one game of each player and that player's rating. `None` unless the
    /// moves of higher ratings lean higher.
    pub fn fit(players: &[(RatingEvidence, i32)]) -> Option<Self> {
        let points: Vec<_> = players
            .iter()
            .filter(|(evidence, _)| evidence.moves > 0)
            .map(|&(evidence, elo)| (f64::from(evidence.moves), grade(elo.into()), mean(evidence)))
            .collect();
        let sum = |of: &dyn Fn(f64, f64) -> f64| -> f64 {
            points.iter().map(|&(moves, grade, leaning)| moves * of(grade, leaning)).sum()
        };
        let middle = sum(&|grade, _| grade) / sum(&|_, _| 1.0);
        let spread = sum(&|grade, _| (grade - middle).powi(2));
        let gain = sum(&|grade, leaning| (grade - middle) * leaning) / spread;
        let offset = sum(&|grade, leaning| leaning - gain * grade) / sum(&|_, _| 1.0);
        let errors = sum(&|grade, leaning| (leaning - offset - gain * grade).powi(2));
        let noise = errors / points.len() as f64;
        (spread > 1e-6 && gain > 0.0).then_some(Self { offset, gain, noise })
    }

    /// `None` for too few moves.
    pub fn estimate(self, evidence: RatingEvidence) -> Option<RatingEstimate> {
        if evidence.moves < FEWEST_MOVES {
            return None;
        }
        let shown = (mean(evidence) - self.offset) / self.gain;
        let variance = self.noise / f64::from(evidence.moves) / self.gain.powi(2);
        let trust = USUAL_SPREAD.powi(2) / (USUAL_SPREAD.powi(2) + variance);
        let likeliest = trust * shown + (1.0 - trust) * grade(USUAL_ELO);
        let margin = INTERVAL * trust.sqrt() * (variance + STYLE.powi(2)).sqrt();
        // The moves of an engine, or of chance, are off the scale, and still no surer for it.
        let likeliest = likeliest.clamp(grade(RATINGS.0), grade(RATINGS.1));
        let [low, rating, high] = [-margin, 0.0, margin].map(|step| elo(likeliest + step));
        Some(RatingEstimate { rating, low, high })
    }
}

fn mean(evidence: RatingEvidence) -> f64 {
    evidence.leaning / f64::from(evidence.moves)
}

fn grade(elo: f64) -> f64 {
    ((elo - MIDDLE_ELO) / GRADE_ELO).asinh()
}

fn elo(grade: f64) -> i32 {
    let elo = (MIDDLE_ELO + GRADE_ELO * grade.sinh()).clamp(RATINGS.0, RATINGS.1);
    ((elo / ROUNDING).round() * ROUNDING) as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCALE: Scale = Scale { offset: -0.04, gain: 0.1, noise: 0.1 };

    fn typical(elo: i32, moves: u32) -> RatingEvidence {
        let leaning = SCALE.offset + SCALE.gain * grade(elo.into());
        RatingEvidence { moves, leaning: leaning * f64::from(moves) }
    }

    #[test]
    fn a_fit_finds_the_scale_that_made_the_games() {
        let players = [(900, 20), (1400, 50), (2100, 30), (1500, 0)];
        let fitted = Scale::fit(&players.map(|(elo, moves)| (typical(elo, moves), elo))).unwrap();
        let errors = [fitted.offset - SCALE.offset, fitted.gain - SCALE.gain, fitted.noise];
        assert!(errors.iter().all(|error| error.abs() < 1e-9), "{fitted:?}");
        assert_eq!(Scale::fit(&[]), None);
        assert_eq!(Scale::fit(&[(typical(900, 20), 1500), (typical(1900, 30), 1500)]), None);
    }

    #[test]
    fn more_moves_bring_the_estimate_home_but_never_make_it_certain() {
        assert_eq!(SCALE.estimate(typical(1100, 9)), None);
        let [few, many] = [30, 100_000].map(|moves| SCALE.estimate(typical(1100, moves)).unwrap());
        assert!((1150..1300).contains(&few.rating) && few.high - few.low > 700, "{few}");
        assert_eq!(many.to_string(), "about 1100 (830 to 1310)");
    }

    #[test]
    fn moves_from_off_the_scale_still_get_an_interval() {
        let estimate = |leaning| SCALE.estimate(RatingEvidence { moves: 500, leaning }).unwrap();
        let (worst, best) = (estimate(-500.0), estimate(500.0));
        assert!(worst.rating == 600 && worst.high > 800, "{worst}");
        assert!(best.rating == 2800 && best.low < 2500, "{best}");
    }
}
