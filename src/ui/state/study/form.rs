//! What the reader asks of a study, as it was typed.

use crate::finding::Text;
use crate::mpi::Family;
use crate::picture::study::{Kind, Look};
use crate::text;

/// Of one list.
const MOST_NUMBERS: usize = 16;

/// As `assets/study/collective.c` has them, each with its algorithms, and whether its buffer has a part for each rank.
pub const COLLECTIVES: [(&str, Family, bool); 8] = [
    ("MPI_Bcast", Family::Whole, false),
    ("MPI_Reduce", Family::Whole, false),
    ("MPI_Allreduce", Family::Everyone, false),
    ("MPI_Scan", Family::Prefix, false),
    ("MPI_Scatter", Family::Parts, true),
    ("MPI_Gather", Family::Parts, true),
    ("MPI_Allgather", Family::Everyone, true),
    ("MPI_Alltoall", Family::Pairs, true),
];

#[derive(Clone, Debug, Default)]
pub struct Form {
    pub kind: Kind,
    /// For each kind.
    sheets: [Sheet; 5],
    threads: String,
    pattern: String,
    pub channel: Channel,
    /// The work grows with the size to the power of one more than this.
    pub growth: usize,
    /// An index in [`COLLECTIVES`].
    pub collective: usize,
    pub is_linear: bool,
}

#[derive(Clone, Debug, Default)]
struct Sheet {
    counts: String,
    sizes: String,
    /// An index in the kind's measures.
    measure: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    /// Of ranks or, where there is a list of threads, of cores.
    Counts,
    Sizes,
    Threads,
    /// The text that carries the size to the program, with `{n}` in its place.
    Pattern,
}

/// How a program gets its size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Channel {
    #[default]
    Arguments,
    Stdin,
    Flags,
}

impl Channel {
    /// With the messages that name them.
    pub const ALL: [(Channel, &str); 3] = [
        (Channel::Arguments, "channel-arguments"),
        (Channel::Stdin, "channel-stdin"),
        (Channel::Flags, "channel-flags"),
    ];
}

impl Form {
    pub fn text(&self, field: Field) -> &str {
        let sheet = &self.sheets[self.kind as usize];
        match field {
            Field::Counts => &sheet.counts,
            Field::Sizes => &sheet.sizes,
            Field::Threads => &self.threads,
            Field::Pattern => &self.pattern,
        }
    }

    pub(super) fn set_text(&mut self, field: Field, text: String) {
        let sheet = &mut self.sheets[self.kind as usize];
        *match field {
            Field::Counts => &mut sheet.counts,
            Field::Sizes => &mut sheet.sizes,
            Field::Threads => &mut self.threads,
            Field::Pattern => &mut self.pattern,
        } = text;
    }

    pub fn look(&self) -> Look {
        Look { measure: self.kind.measures()[self.sheets[self.kind as usize].measure], is_log: !self.is_linear }
    }

    pub(super) fn set_measure(&mut self, nth: usize) {
        self.sheets[self.kind as usize].measure = nth.min(self.kind.measures().len() - 1);
    }
}

/// Whole numbers from 1 to `most` between spaces or commas, in ascending order. `1e6` is one.
pub(super) fn numbers(list: &str, most: u64) -> Result<Vec<u64>, Text> {
    let read = |word: &str| {
        let number = word.parse::<f64>().ok().filter(|it| it.fract() == 0.0 && (1.0..=most as f64).contains(it));
        number.map(|number| number as u64).ok_or_else(|| text!("study-bad-number", text = word, most = most))
    };
    let words =
        list.split(|letter: char| letter.is_whitespace() || ",;、".contains(letter)).filter(|word| !word.is_empty());
    let mut numbers = words.map(read).collect::<Result<Vec<_>, _>>()?;
    numbers.sort_unstable();
    numbers.dedup();
    if numbers.len() > MOST_NUMBERS { Err(text!("study-too-many-numbers", most = MOST_NUMBERS)) } else { Ok(numbers) }
}
