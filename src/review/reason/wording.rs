//! Putting a gain of material into words.

use super::gain::{Capture, Gain};
use super::tactic::{self, Tactic};
use super::{Reason, Stance, Theme};
use crate::chess::{Role, Square};
use crate::review::path::Path;

impl Reason {
    /// `path` may begin with the loser's move, which is then the move to be explained.
    pub(super) fn for_gain(stance: Stance, path: &Path, gain: &Gain) -> Self {
        let skipped = usize::from(path.mover(0) != gain.winner);
        let attack = Path::new(&path.positions[skipped], path.moves[skipped..].iter().copied());
        let (theme, claim) = match (gain.won.first(), gain.promotion) {
            (Some(&victim), promotion)
                if promotion.is_none_or(|ply| victim.ply < ply && victim.role != Role::Pawn) =>
            {
                let origin = path.trace(victim.square, victim.ply, skipped);
                let victim = Capture { ply: victim.ply - skipped, origin, ..victim };
                let is_traded = skipped == 1
                    && path.victim_square(0) == Some(victim.square)
                    && victim.ply == 0
                    && gain.paid.iter().any(|capture| capture.ply == 0);
                if is_traded {
                    (Theme::BadTrade, format!("It gives up {}", spoils(gain)))
                } else {
                    capture_claim(stance, gain, victim, tactic::find(&attack, victim))
                }
            }
            (_, promotion) => {
                let ply = promotion.expect("material comes from captures or promotions");
                let pawn = path.trace(path.moves[ply].from(), ply, skipped);
                (Theme::Promotion, promotion_claim(stance, pawn))
            }
        };
        Self::new(theme, stance, claim, &attack, gain.plies - skipped)
    }
}

pub fn promotion_claim(stance: Stance, pawn: Square) -> String {
    match stance {
        Stance::Allows => format!("It lets the pawn on {pawn} promote"),
        Stance::Misses => format!("It misses the chance to promote the pawn on {pawn}"),
        Stance::Achieves => format!("It gets the pawn on {pawn} promoted"),
        Stance::Threatens => format!("It threatens to promote the pawn on {pawn}"),
        Stance::Prevents => format!("It stops the pawn on {pawn} from promoting"),
    }
}

fn capture_claim(
    stance: Stance,
    gain: &Gain,
    victim: Capture,
    tactic: Option<Tactic>,
) -> (Theme, String) {
    let spoils = spoils(gain);
    let (theme, means) = match tactic {
        Some(Tactic::Hanging) if victim.role != Role::Pawn || gain.won.len() == 1 => {
            return hanging_claim(stance, gain, victim);
        }
        None | Some(Tactic::Hanging) => return (Theme::Material, plain_claim(stance, &spoils)),
        Some(Tactic::Fork(one, other)) if one == other => {
            (Theme::Fork, format!("a fork of two {one}s"))
        }
        Some(Tactic::Fork(one, other)) => (Theme::Fork, format!("a fork of {one} and {other}")),
        Some(Tactic::Pin { pinned, to }) => {
            (Theme::Pin, format!("a pin of the {pinned} against the {to}"))
        }
        Some(Tactic::Skewer { front, back }) if front == back => {
            (Theme::Skewer, format!("a skewer of two {front}s"))
        }
        Some(Tactic::Skewer { front, back }) => {
            (Theme::Skewer, format!("a skewer of {front} and {back}"))
        }
        Some(Tactic::Discovered { target: Role::King }) => {
            (Theme::DiscoveredAttack, "a discovered check".to_owned())
        }
        Some(Tactic::Discovered { target }) => {
            (Theme::DiscoveredAttack, format!("a discovered attack on the {target}"))
        }
        Some(Tactic::Trapped(role)) => {
            let is_all = gain.won.len() == 1 && gain.paid.is_empty();
            let man = if is_all { "it".to_owned() } else { format!("the {role}") };
            let (state, deed) = (format!("{man} is trapped"), format!("trapping {man}"));
            return (Theme::TrappedPiece, deed_claim(stance, &spoils, &state, &deed));
        }
        Some(Tactic::RemovedDefender { guard, is_taken }) => {
            let guard = format!("the {guard} that guards {}", victim.square);
            let (done, doing) =
                if is_taken { ("taken", "taking") } else { ("forced away", "forcing away") };
            let (state, deed) = (format!("{guard} is {done}"), format!("{doing} {guard}"));
            return (Theme::RemovedDefender, deed_claim(stance, &spoils, &state, &deed));
        }
        Some(Tactic::MateThreat) => (Theme::MateThreat, "a threat of mate".to_owned()),
        Some(Tactic::PromotionThreat) => (Theme::Promotion, "a threat to promote".to_owned()),
    };
    let claim = match stance {
        Stance::Allows => format!("It loses {spoils} to {means}"),
        Stance::Misses => format!("It misses {means}, which wins {spoils}"),
        Stance::Achieves => format!("It wins {spoils} with {means}"),
        Stance::Threatens => format!("It threatens to win {spoils} with {means}"),
        Stance::Prevents => format!("It meets the threat to win {spoils} with {means}"),
    };
    (theme, claim)
}

fn plain_claim(stance: Stance, spoils: &str) -> String {
    match stance {
        Stance::Allows => format!("It loses {spoils}"),
        Stance::Misses => format!("It misses the chance to win {spoils}"),
        Stance::Achieves => format!("It wins {spoils}"),
        Stance::Threatens => format!("It threatens to win {spoils}"),
        Stance::Prevents => format!("It meets the threat to win {spoils}"),
    }
}

/// The loser is told the `state` of things, and the winner the `deed`.
fn deed_claim(stance: Stance, spoils: &str, state: &str, deed: &str) -> String {
    match stance {
        Stance::Allows => format!("It loses {spoils}, as {state}"),
        _ => format!("{} by {deed}", plain_claim(stance, spoils)),
    }
}

fn hanging_claim(stance: Stance, gain: &Gain, victim: Capture) -> (Theme, String) {
    let mut man = match victim.role {
        Role::Queen => "the queen".to_owned(),
        role => format!("the {role} on {}", victim.square),
    };
    let is_recapture = |price: &&Capture| price.square == victim.square && price.ply > victim.ply;
    let price = gain.paid.iter().find(is_recapture).filter(|_| gain.won.len() == 1);
    let price = price.map(|&price| format!(" for {}", men(&[price]))).unwrap_or_default();
    if matches!(stance, Stance::Misses | Stance::Achieves) {
        man += &price;
    }
    let claim = match stance {
        Stance::Allows => format!("It leaves {man} to be taken{price}"),
        Stance::Misses => format!("It misses the chance to take {man}"),
        Stance::Achieves => format!("It wins {man}"),
        Stance::Threatens => format!("It threatens to take {man}"),
        Stance::Prevents => format!("It meets the threat to {man}"),
    };
    (if victim.role == Role::Pawn { Theme::HangingPawn } else { Theme::HangingPiece }, claim)
}

/// Such as `a rook for a knight`. A longer bill would hide the point.
fn spoils(gain: &Gain) -> String {
    let kinds = |captures: &[Capture]| captures.chunk_by(|a, b| a.role == b.role).count();
    match (kinds(&gain.won), kinds(&gain.paid)) {
        (1..=2, 0) => men(&gain.won),
        (1, 1..=2) | (2, 1) => format!("{} for {}", men(&gain.won), men(&gain.paid)),
        _ => "material".to_owned(),
    }
}

fn men(captures: &[Capture]) -> String {
    let groups = captures.chunk_by(|a, b| a.role == b.role).map(|group| {
        match (group.len(), group[0].role) {
            (1, Role::Queen) => "the queen".to_owned(),
            (1, role) => format!("a {role}"),
            (2, role) => format!("two {role}s"),
            (3, role) => format!("three {role}s"),
            (_, role) => format!("several {role}s"),
        }
    });
    groups.collect::<Vec<_>>().join(" and ")
}
