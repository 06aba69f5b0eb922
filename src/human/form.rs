//! How the answers about a position or a move become the numbers of the model's inputs.

/// Numbers the answers to a fixed series of questions, so that no two questions share a number.
#[derive(Default)]
pub(super) struct Form {
    pub answers: Vec<u16>,
    pub first_free: usize,
}

impl Form {
    /// Answers a question of several parts, each a value and how many values there are.
    /// A value beyond the last counts as the last.
    #[inline]
    pub fn answer<const PARTS: usize>(&mut self, parts: [(usize, usize); PARTS]) {
        let (index, count) = parts.into_iter().fold((0, 1), |(index, count), (value, values)| {
            (index * values + value.min(values - 1), count * values)
        });
        self.answer_any([index], count);
    }

    /// Gives any number of the `count` answers to one question.
    #[inline]
    pub fn answer_any(&mut self, indices: impl IntoIterator<Item = usize>, count: usize) {
        self.answers.extend(indices.into_iter().map(|index| (self.first_free + index) as u16));
        self.first_free += count;
    }
}

/// A part of an answer: yes or no.
pub(super) fn flag(holds: bool) -> (usize, usize) {
    (holds.into(), 2)
}

/// A part of an answer: how many of the rising `steps` the value reaches.
pub(super) fn grade(value: i32, steps: &[i32]) -> (usize, usize) {
    (steps.partition_point(|&step| step <= value), steps.len() + 1)
}
