//! What a rank's OpenMP threads did, and which of them took which iterations. Only check mode records it.

use crate::environment::Schedule;
use serde::{Deserialize, Serialize};

/// Of one rank.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Teamwork {
    /// In the order in which they began. Of a loop that runs many times, only the first few runs are there.
    pub loops: Vec<ParallelLoop>,
    /// Each thread's are in order of time.
    pub moments: Vec<Moment>,
    /// From when on no moments were kept.
    pub cut_ms: Option<f64>,
}

/// One run of a loop, or of `sections`. Iterations count from 0 in steps of 1, whatever the loop's variable does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ParallelLoop {
    pub file: String,
    pub line: u32,
    /// `None` for sections.
    pub schedule: Option<Schedule>,
    pub iterations: u64,
    /// By thread of the team, how many it took; `None` if it never came to the loop's end.
    pub totals: Vec<Option<u64>>,
    /// Of a long loop, only the first.
    pub chunks: Vec<Chunk>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chunk {
    /// As `omp_get_thread_num` gives it.
    pub thread: u32,
    pub first: u64,
    pub count: u64,
}

/// A thread turns to something else.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Moment {
    /// As in `Call::thread`.
    pub thread: u32,
    pub time_ms: f64,
    pub activity: Activity,
    /// Of the directive, or 0.
    pub line: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Activity {
    /// In no parallel region.
    #[default]
    Outside,
    Region,
    Loop,
    Sections,
    Single,
    Task,
    Barrier,
    Taskwait,
    Ordered,
    /// Waits for a lock, or to enter a critical section.
    Lock,
}

/// What a rank tells as it goes, so that a run which is stopped still shows it. Loops go by their index.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TeamEvent {
    Loop(Box<ParallelLoop>),
    Chunk(u32, Chunk),
    Total { index: u32, thread: u32, iterations: u64 },
    Moment(Moment),
    Cut(f64),
}

impl Activity {
    pub fn is_waiting(self) -> bool {
        matches!(self, Activity::Barrier | Activity::Taskwait | Activity::Ordered | Activity::Lock)
    }
}

impl Teamwork {
    pub fn hear(&mut self, event: TeamEvent) {
        match event {
            TeamEvent::Loop(begun) => self.loops.push(*begun),
            TeamEvent::Chunk(index, chunk) => {
                self.loops.get_mut(index as usize).into_iter().for_each(|it| it.chunks.push(chunk))
            }
            TeamEvent::Total { index, thread, iterations } => {
                let total = self.loops.get_mut(index as usize).and_then(|it| it.totals.get_mut(thread as usize));
                total.into_iter().for_each(|total| *total = Some(iterations));
            }
            TeamEvent::Moment(moment) => self.moments.push(moment),
            TeamEvent::Cut(time_ms) => self.cut_ms = Some(time_ms),
        }
    }
}
