//! From a teacher's value to a label, with the tablebases' correction.

use anyhow::{Context, Result};
use rocada::chess::Position;
use rocada::internal::{Notes, Tablebases, Wdl};

use crate::sample::Sample;
use crate::teacher::Teacher;

/// The positions that the teacher takes at once.
const CLASS_SIZE: usize = 16_384;
/// The least label of a position that the tablebases call won. Above it the teacher's value stands,
/// since that shows the search the way forward.
const WON: i32 = 700;

/// Positions that wait for their labels until there are enough of them.
pub struct Queue {
    teacher: Option<Teacher>,
    tables: Tables,
    waiting: Vec<Position>,
}

impl Queue {
    /// Without a teacher, the samples get [`Tables::verdict`].
    pub fn new(teacher: Option<Teacher>, tables: Tables) -> Self {
        Self { teacher, tables, waiting: Vec::new() }
    }

    pub fn add(&mut self, position: &Position, samples: &mut Vec<Sample>) {
        let Some(teacher) = &self.teacher else {
            return samples.push(Sample::new(position, self.tables.verdict(position)));
        };
        self.waiting.push(*position);
        if self.waiting.len() == CLASS_SIZE {
            for (position, value) in self.waiting.iter().zip(teacher.evaluate_all(&self.waiting)) {
                samples.push(Sample::new(position, self.tables.label(position, value)));
            }
            self.waiting.clear();
        }
    }
}

pub struct Tables(Option<Tablebases>);

impl Tables {
    pub fn open(folder: Option<&str>) -> Result<Self> {
        let open = |folder| {
            let notes = Notes::default();
            Tablebases::open(folder, notes.clone()).with_context(|| notes.take().join("; "))
        };
        Ok(Self(folder.map(open).transpose()?))
    }

    /// `value` is on the teacher's scale.
    pub fn label(&self, position: &Position, value: i32) -> i32 {
        // The search's margins are set for units half as large again as the teacher's.
        let label = value * 2 / 3;
        match self.probe(position) {
            None => label,
            Some(Wdl::Loss) => label.min(-WON),
            Some(Wdl::Draw) => 0,
            Some(Wdl::Win) => label.max(WON),
        }
    }

    /// What an unlabelled shard has in place of a label: 0 unknown, 1 lost, 2 drawn, 3 won.
    fn verdict(&self, position: &Position) -> i32 {
        self.probe(position).map_or(0, |result| result as i32 + 1)
    }

    fn probe(&self, position: &Position) -> Option<Wdl> {
        self.0.as_ref()?.probe_wdl(position)
    }
}
