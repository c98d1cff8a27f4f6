//! Tells the job what the threads do and which iterations they take, within the rank's share of the limits.

use super::schedule::{Division, Share};
use crate::guest::Reporter;
use crate::limits::{RECORDED_CHUNKS, RECORDED_CHUNKS_OF_A_LOOP, RECORDED_MOMENTS, RECORDED_RUNS_OF_A_LOOP};
use crate::mpi::Rank;
use crate::trace::teamwork::{Activity, Chunk, Moment, ParallelLoop, TeamEvent};
use crate::trace::{Event, Scene};
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

pub struct Record {
    reporter: Rc<Reporter>,
    /// `None` once the job knows that they are used up.
    moments_left: Option<usize>,
    chunks_left: usize,
    /// By thread, what it was last said to do.
    doing: HashMap<u32, (Activity, u32)>,
    /// By site.
    runs: HashMap<u32, u32>,
    /// By loop, how many of its chunks may be recorded, or in a dynamic one, how many more.
    allowances: Vec<u64>,
}

impl Record {
    pub fn new(reporter: Rc<Reporter>, ranks: u32) -> Record {
        let (moments_left, chunks_left) = (Some(RECORDED_MOMENTS / ranks as usize), RECORDED_CHUNKS / ranks as usize);
        Record { reporter, moments_left, chunks_left, doing: HashMap::new(), runs: HashMap::new(), allowances: vec![] }
    }

    fn tell(&self, event: TeamEvent) {
        self.reporter.push(Event::Team(event));
    }

    pub fn moment(&mut self, thread: u32, doing: (Activity, u32)) {
        let Some(left) = self.moments_left else { return };
        if self.doing.insert(thread, doing).unwrap_or_default() == doing {
            return;
        }
        let (time_ms, (activity, site)) = (self.reporter.elapsed_ms(), doing);
        let line = self.reporter.objects.program.known_site(site).map_or(0, |site| site.line);
        self.moments_left = left.checked_sub(1);
        self.tell(match left {
            0 => TeamEvent::Cut(time_ms),
            _ => TeamEvent::Moment(Moment { thread, time_ms, activity, line }),
        });
    }

    /// Gives the loop's index, if it is recorded.
    pub fn begin_loop(&mut self, division: &Division, is_sections: bool, site: u32) -> Option<u32> {
        let runs = self.runs.entry(site).or_default();
        if *runs == RECORDED_RUNS_OF_A_LOOP || self.chunks_left == 0 {
            return None;
        }
        *runs += 1;
        // A quarter of what is left, so that later loops get some too.
        let allowance = (self.chunks_left / 4).min(RECORDED_CHUNKS_OF_A_LOOP) as u64;
        self.allowances.push(allowance.max(division.threads));
        let place = self.reporter.objects.program.place(Rank(0), site);
        self.tell(TeamEvent::Loop(Box::new(ParallelLoop {
            file: place.file,
            line: place.line,
            schedule: (!is_sections).then_some(division.schedule),
            iterations: division.iterations,
            totals: vec![None; division.threads as usize],
            chunks: Vec::new(),
        })));
        Some(self.allowances.len() as u32 - 1)
    }

    /// Chunks that are dealt out in turn are recorded up to the same round for all threads.
    pub fn share(&mut self, index: u32, thread: u32, threads: u64, share: &Share) {
        let rounds = self.allowances[index as usize] / threads;
        (0..rounds).map_while(|nth| share.chunk(nth)).for_each(|chunk| self.tell_chunk(index, thread, chunk));
    }

    pub fn chunk(&mut self, index: u32, thread: u32, chunk: Range<u64>) {
        if let Some(left) = self.allowances[index as usize].checked_sub(1) {
            self.allowances[index as usize] = left;
            self.tell_chunk(index, thread, chunk);
        }
    }

    fn tell_chunk(&mut self, index: u32, thread: u32, chunk: Range<u64>) {
        self.chunks_left = self.chunks_left.saturating_sub(1);
        self.tell(TeamEvent::Chunk(index, Chunk { thread, first: chunk.start, count: chunk.end - chunk.start }));
    }

    pub fn total(&self, index: u32, thread: u32, iterations: u64) {
        self.tell(TeamEvent::Total { index, thread, iterations });
    }
}
