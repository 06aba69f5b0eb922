//! A time control, and times as the player and PGN see them.

use std::time::Duration;

/// Far beyond any game, and small enough that sums of times cannot overflow.
pub const LONGEST: Duration = Duration::from_secs(1000 * 3600);
/// Below this, a clock shows tenths of a second.
const SCRAMBLE: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    pub base: Duration,
    pub increment: Duration,
}

impl TimeControl {
    /// As players say it: minutes, and seconds a move.
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        Self::in_units(text, 60.0)
            .ok_or("expected minutes above zero and any increment in seconds, such as 10 or 5+3")
    }

    pub fn from_tag(text: &str) -> Option<Self> {
        Self::in_units(text, 1.0)
    }

    pub fn to_tag(self) -> String {
        format!("{}+{}", self.base.as_secs_f64(), self.increment.as_secs_f64())
    }

    fn in_units(text: &str, seconds_of_base: f64) -> Option<Self> {
        let (base, increment) = text.split_once(['+', '|']).unwrap_or((text, "0"));
        let time = |number: &str, unit: f64| {
            let seconds = unit * number.trim().parse::<f64>().ok()?;
            Duration::try_from_secs_f64(seconds).ok().filter(|&time| time <= LONGEST)
        };
        let base = time(base, seconds_of_base).filter(|base| !base.is_zero())?;
        Some(Self { base, increment: time(increment, 1.0)? })
    }
}

/// It is rounded up, so that it shows zero only once the flag has fallen.
pub fn face(left: Duration) -> String {
    let tenths = left.as_millis().div_ceil(100);
    match tenths.div_ceil(10) {
        _ if left < SCRAMBLE => format!("0:{:02}.{}", tenths / 10, tenths % 10),
        seconds @ ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds => with_hours(seconds),
    }
}

/// The comment in which PGN keeps the time that was left after a move.
pub fn to_command(left: Duration) -> String {
    let tenths = left.as_millis().div_ceil(100);
    format!("[%clk {}.{}]", with_hours(tenths / 10), tenths % 10)
}

fn with_hours(seconds: u128) -> String {
    format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_control_is_minutes_and_seconds_and_survives_its_tag() {
        for (text, tag) in [("5+3", "300+3"), ("10", "600+0"), ("0.5 | 0.25", "30+0.25")] {
            let control = TimeControl::parse(text).unwrap();
            assert_eq!((&*control.to_tag(), TimeControl::from_tag(tag)), (tag, Some(control)));
        }
        for text in ["", "0", "-5", "5+", "5+-1", "5+3+1", "inf", "NaN", "1e30", "5:00"] {
            assert!(TimeControl::parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_face_shows_tenths_at_the_end_and_hours_if_there_are_any() {
        let faces = [0, 9_410, 59_990, 3_599_500].map(Duration::from_millis).map(face);
        assert_eq!(faces, ["0:00.0", "0:09.5", "1:00", "1:00:00"]);
        assert_eq!(to_command(Duration::from_millis(3_725_250)), "[%clk 1:02:05.3]");
    }
}
