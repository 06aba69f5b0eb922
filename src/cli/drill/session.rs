//! The dialogue with the solver.

use std::collections::VecDeque;

use super::sources::Set;
use crate::chess::{IllegalMove, Language};
use crate::cli::Failure;
use crate::cli::dialogue::board::{self, Look};
use crate::cli::dialogue::typed_move::{self, Refusal};
use crate::cli::dialogue::{Terminal, as_sentence};
use crate::engine::Engine;
use crate::formats::pgn::{Line, move_number};
use crate::review::{Grade, Puzzle, Step};
use crate::search::Limits;

const HELP: &str = "Type a move as e4, Nf3, O-O or g1 f3, or a command:
  hint       name the man to move
  solution   show the answer, and ask this puzzle again at the end
  skip       leave this puzzle out
  board      show the board again, with its FEN
  quit       leave";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    /// At the first try, and without help.
    Solved,
    Failed,
    Skipped,
    Quit,
}

pub struct Session {
    terminal: Terminal,
    judge: Engine,
    limits: Limits,
    language: Language,
    look: Look,
}

impl Session {
    pub fn new(terminal: Terminal, judge: Engine, limits: Limits, language: Language) -> Self {
        Self { terminal, judge, limits, language, look: Look::detect() }
    }

    /// Asks every puzzle, and then the failed ones until each is solved. Returns how many were set.
    pub fn run(
        &mut self,
        sets: impl Iterator<Item = Result<Set, String>>,
    ) -> Result<usize, Failure> {
        self.terminal.say("Looking for puzzles. Answer each with a move, or type help.")?;
        let (mut outcomes, mut failed) = (Vec::new(), VecDeque::new());
        'file: for set in sets {
            if self.terminal.take_interrupt() {
                outcomes.push(Outcome::Quit);
                break;
            }
            let Set { origin, puzzles } = match set {
                Ok(set) => set,
                Err(fault) => {
                    self.terminal.refuse(as_sentence(&fault))?;
                    continue;
                }
            };
            for puzzle in puzzles {
                let title = format!("Puzzle {} ({origin})", outcomes.len() + 1);
                let outcome = self.ask(&title, &puzzle)?;
                outcomes.push(outcome);
                match outcome {
                    Outcome::Failed => failed.push_back((title + " again", puzzle)),
                    Outcome::Quit => break 'file,
                    Outcome::Solved | Outcome::Skipped => {}
                }
            }
        }
        if !outcomes.contains(&Outcome::Quit) {
            self.ask_again(failed)?;
        }
        let count = |outcome| outcomes.iter().filter(|&&it| it == outcome).count();
        let (solved, tried) =
            (count(Outcome::Solved), count(Outcome::Solved) + count(Outcome::Failed));
        if tried > 0 {
            self.terminal.say(format!("\nYou solved {solved} of {tried} at the first try."))?;
        }
        Ok(outcomes.len())
    }

    pub fn close(self) -> Result<(), Failure> {
        self.terminal.close()
    }

    fn ask_again(&mut self, mut failed: VecDeque<(String, Puzzle)>) -> Result<(), Failure> {
        while let Some((title, puzzle)) = failed.pop_front() {
            match self.ask(&title, &puzzle)? {
                Outcome::Failed => failed.push_back((title, puzzle)),
                Outcome::Quit => break,
                Outcome::Solved | Outcome::Skipped => {}
            }
        }
        Ok(())
    }

    fn ask(&mut self, title: &str, first_step: &Puzzle) -> Result<Outcome, Failure> {
        let (mut puzzle, mut outcome) = (first_step.clone(), Outcome::Solved);
        self.terminal.say(format!("\n{title}"))?;
        self.show(&puzzle)?;
        self.terminal.say_wrapped(&puzzle.task)?;
        loop {
            let position = *puzzle.game.position();
            let Some(line) = self.terminal.ask(&(move_number(&position) + " "))? else {
                return Ok(Outcome::Quit);
            };
            match line.to_lowercase().as_str() {
                "" => {}
                "quit" | "exit" => return Ok(Outcome::Quit),
                "skip" => return Ok(Outcome::Skipped),
                "help" | "?" => self.terminal.say(HELP)?,
                "board" => {
                    self.show(&puzzle).and_then(|()| self.terminal.say(position.to_fen()))?
                }
                "hint" => {
                    outcome = Outcome::Failed;
                    let mv = puzzle.line[0];
                    self.terminal.say(format!(
                        "Move the {} on {}.",
                        position.mover(mv).role(),
                        mv.from()
                    ))?;
                }
                "solution" => {
                    outcome = Outcome::Failed;
                    // The lesson names the answer, but only from the first move on.
                    if puzzle.lesson.is_none() || puzzle != *first_step {
                        let answer = Line::from_moves(&puzzle.line).to_text(&position);
                        self.terminal.say_wrapped(&format!("The answer is {answer}."))?;
                    }
                    break;
                }
                _ => match self.try_move(&puzzle, &line)? {
                    Some(step) if !step.attempt.is_good() => outcome = Outcome::Failed,
                    Some(Step { next: Some(next), .. }) => puzzle = next,
                    Some(_) => break,
                    None => {}
                },
            }
        }
        puzzle.lesson.iter().try_for_each(|lesson| self.terminal.say_wrapped(lesson))?;
        Ok(outcome)
    }

    /// Says what comes of it. `None` if `text` is no legal move.
    fn try_move(&mut self, puzzle: &Puzzle, text: &str) -> Result<Option<Step>, Failure> {
        let position = puzzle.game.position();
        let step = typed_move::read(text, position, self.language).and_then(|mv| {
            let step = puzzle.attempt(&mut self.judge, mv, self.limits);
            step.ok_or(Refusal::Illegal(IllegalMove::Malformed))
        });
        let step = match step {
            Ok(step) => step,
            Err(refusal) => {
                return self.terminal.refuse(as_sentence(&refusal.explain(text))).map(|()| None);
            }
        };
        let san = position.san(step.attempt.review.played);
        let mut verdict = match (step.attempt.objection(), step.attempt.grade) {
            (Some(why), _) => format!("Not {san}. {why} Try again, or type hint or solution."),
            (None, Grade::Best) => format!("{san} is right."),
            (None, _) => format!("{san} is good too."),
        };
        if let Some((before, reply)) =
            step.next.as_ref().and_then(|it| it.game.history().next_back())
        {
            verdict += &format!(" Rocada replies {}.", Line::from_moves(&[reply]).to_text(before));
        }
        self.terminal.say_wrapped(&verdict)?;
        step.next.iter().try_for_each(|next| self.show(next))?;
        Ok(Some(step))
    }

    fn show(&self, puzzle: &Puzzle) -> Result<(), Failure> {
        let solver = puzzle.game.position().side_to_move();
        let board = board::draw_alone(&puzzle.game, solver, self.look);
        self.terminal.say_in_colour(&format!("\n{board}\n"))
    }
}
