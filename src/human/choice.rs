//! Choosing as people do: a move comes to mind, is checked, and is played or thought better of.
//! Now and then the check is left out, and that is where pieces get hung.

use std::sync::Arc;
use std::time::Duration;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::blind_spots::{is_plain_gift, keep_pieces_from_a_bare_king, overlook_mates};
use super::{Handicap, chances, pace};
use crate::chess::{GameInstance, Move, Position};
use crate::search::{Limits, Line, Report, Request, Score, Searcher, Signals};

/// After this many draws that fail their check, the search's move is played.
const MOST_DRAWS: usize = 6;
/// A considered move favours the likelier ones: the model's doubt is about the player, who has none.
const CAREFUL_TEMPERATURE: f64 = 0.4;
/// Openings differ from player to player, so they keep more of the model's variety.
const OPENING_TEMPERATURE: f64 = 0.8;
/// A weaker player who takes care has the ideas of this rating, and only takes care less often.
const CAREFUL_ELO: i32 = 1300;
/// People who mean to castle go on meaning to, which draws made one at a time do not capture.
const CASTLING_URGE: f32 = 1.6;
/// Beyond a lead or deficit of about this many centipawns, further ones matter less and less.
const INDIFFERENCE: f64 = 400.0;
/// A mate is worth this many centipawns when a loss is weighed.
const DECISIVE: i32 = 5000;

/// A move, as a person would have chosen it.
#[derive(Clone, Debug)]
pub struct Choice {
    /// The move.
    pub mv: Move,
    /// The search behind it, whose first line begins with the move.
    pub report: Report,
    effort: f64,
}

impl Choice {
    /// How long a person might have taken over the move. It is well within the times in `limits`.
    pub fn thinking_time(&self, limits: Limits) -> Duration {
        pace::thinking_time(self.effort, limits)
    }
}

/// One move to be made with a handicap.
pub struct Turn<'a> {
    /// It ends in the position of `request`.
    pub game: &'a GameInstance,
    pub request: Request,
    pub handicap: Handicap,
    /// As they were asked for. `signals` has them as the handicap restricts them.
    pub limits: Limits,
    pub signals: &'a Arc<Signals>,
}

impl Turn<'_> {
    /// `None` if there is no move.
    pub fn choose(
        mut self,
        searcher: &mut Searcher,
        on_progress: &mut dyn FnMut(&Report),
    ) -> Option<Choice> {
        let mut rng = StdRng::seed_from_u64(self.request.tie_break_seed.unwrap_or(0));
        let is_hasty = !self.is_alert() && rng.random_bool(self.handicap.haste);
        let is_sharp = !rng.random_bool(self.handicap.mate_blindness) || self.limits.mate.is_some();
        self.request.knows_solved_endings = false;
        keep_pieces_from_a_bare_king(&mut self.request);
        if !is_sharp {
            let evaluator = self.request.evaluator.clone();
            let chances = || chances(searcher, self.game, &evaluator, self.handicap.elo);
            overlook_mates(&mut self.request, chances, &mut rng);
        }
        let ideas = self.ideas(searcher, is_hasty);
        let mut report = searcher.search(self.request.clone(), self.signals, on_progress);
        let best = report.lines.first()?.score;
        let sees_mate = best == Score::mate_in(1) || is_sharp && best.is_win();
        if !sees_mate
            && !self.handicap.uses_technique
            && let Some(line) = self.draw(&ideas, is_hasty, searcher, &mut report, &mut rng)
        {
            report.lines.retain(|other| other.moves[0] != line.moves[0]);
            report.lines.insert(0, line);
        }
        let effort = pace::effort(self.game.position(), &ideas, &mut rng);
        Some(Choice { mv: report.best_move()?, report, effort })
    }

    /// Nobody is careless in the first moves, or with a man just taken.
    fn is_alert(&self) -> bool {
        let last = self.game.history().next_back().filter(|&(_, mv)| mv != Move::NULL);
        self.handicap.is_opening || last.is_some_and(|(before, mv)| before.victim(mv).is_some())
    }

    /// The moves that may come to mind, and how readily.
    fn ideas(&self, searcher: &mut Searcher, is_hasty: bool) -> Vec<(Move, f32)> {
        let (request, handicap) = (&self.request, self.handicap);
        let elo = if is_hasty { handicap.elo } else { handicap.elo.max(CAREFUL_ELO) };
        let mut ideas = chances(searcher, self.game, &request.evaluator, elo);
        ideas.retain(|(mv, _)| request.root_moves.contains(mv));
        ideas.retain(|&(mv, _)| !(handicap.is_winning && self.shuffles(mv)));
        for (_, chance) in ideas.iter_mut().filter(|(mv, _)| mv.is_castling()) {
            *chance *= CASTLING_URGE;
        }
        ideas
    }

    /// Whether `mv` repeats a position, or lets the opponent draw by repeating one.
    fn shuffles(&self, mv: Move) -> bool {
        let times_seen = |position: Position| {
            self.request.earlier_keys.iter().filter(|&&key| key == position.key()).count()
        };
        let after = self.request.position.play(mv);
        times_seen(after) > 0
            || after.legal_moves().iter().any(|&reply| times_seen(after.play(reply)) >= 2)
    }

    /// The line of the first idea that passes its check. The checks count into `report`.
    fn draw(
        &self,
        ideas: &[(Move, f32)],
        is_hasty: bool,
        searcher: &mut Searcher,
        report: &mut Report,
        rng: &mut StdRng,
    ) -> Option<Line> {
        let mut checked = report.lines.clone();
        let (best, best_move) = (checked[0].score, checked[0].moves[0]);
        let temperature = match (is_hasty, self.handicap.is_opening) {
            (true, _) => self.handicap.wildness,
            (false, true) => OPENING_TEMPERATURE,
            (false, false) => CAREFUL_TEMPERATURE,
        };
        let readiness = |&(_, chance): &(Move, f32)| f64::from(chance).powf(1.0 / temperature);
        for _ in 0..MOST_DRAWS {
            let &(mv, _) = ideas.choose_weighted(rng, readiness).ok()?;
            if mv != best_move && is_plain_gift(&self.request.position, mv) {
                continue;
            }
            if report.depth == 0 {
                // With no search to go by, the first idea beats an arbitrary move.
                return Some(Line { moves: vec![mv], ..checked.swap_remove(0) });
            }
            if checked.iter().all(|line| line.moves[0] != mv) {
                checked.push(self.check(mv, searcher, report)?);
            }
            let line = checked.iter().find(|line| line.moves[0] == mv)?;
            let loss = felt(best) - felt(line.score);
            if is_hasty || rng.random::<f64>() < (-loss / self.handicap.tolerance).exp() {
                return Some(line.clone());
            }
        }
        None
    }

    /// Searches `mv` alone, as deeply as the best move was, if there is time for that.
    fn check(&self, mv: Move, searcher: &mut Searcher, report: &mut Report) -> Option<Line> {
        if self.signals.is_stopped() || self.is_short_of_time(report) {
            return None;
        }
        let signals = Arc::new(Signals::default());
        let limits = Limits { nodes: self.limits.nodes, ..Limits::depth(report.depth) };
        signals.start_clock(self.handicap.restrict(limits));
        let request = Request { root_moves: vec![mv], ..self.request.clone() };
        let check = searcher.search(request, &signals, &mut |_| {});
        report.nodes += check.nodes;
        report.elapsed += check.elapsed;
        check.lines.into_iter().next()
    }

    /// A check takes no longer than the search before it, so twice the time spent must be there.
    fn is_short_of_time(&self, report: &Report) -> bool {
        let spent = match self.limits.node_rate {
            Some(rate) => report.nodes as f64 / rate.max(1) as f64,
            None => (report.elapsed + self.request.move_overhead / 2).as_secs_f64(),
        };
        let share_of_clock = self.limits.clock.map(|clock| clock.remaining / 10);
        let mut allowances = share_of_clock.into_iter().chain(self.limits.move_time);
        allowances.any(|allowed| 2.0 * spent >= allowed.as_secs_f64())
    }
}

/// A score as it feels: a pawn counts in full in a level game, and for little a queen up.
fn felt(score: Score) -> f64 {
    INDIFFERENCE * (f64::from(score.value().clamp(-DECISIVE, DECISIVE)) / INDIFFERENCE).asinh()
}
