//! Says what each thread of a rank waits for, when none of them can go on.

use super::scheduler::{Reason, Wait};
use crate::finding::{Finding, Kind, Place, Problem, Severity, Text};
use crate::guest::Guest;
use crate::mpi::{Origin, Rank};
use crate::rank::rank_ranges;
use serde::Serialize;

/// Waits that get a sentence of their own.
const MOST_WAITS: usize = 8;

#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
enum Deadlock {
    DeadlockOfThreads { count: usize },
}

impl Problem for Deadlock {
    fn class(&self) -> (Kind, Severity) {
        (Kind::Deadlock, Severity::Error)
    }
}

#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
enum Remark {
    ThreadWaitsInCall { rank: u32, thread: u32, function: &'static str, line: u32 },
    ThreadWaitsForThread { rank: u32, thread: u32, line: u32, other: u32 },
    ThreadsWait { rank: u32, threads: String, count: usize, line: u32, reason: Reason, name: Option<String> },
    LockIsHeld { thread: Option<u32>, line: u32 },
    MoreThreadsWait { count: usize },
}

impl Guest {
    /// No thread waits in MPI or for a time, so the rank alone proves this.
    pub(super) fn deadlock_of_threads(&self) -> Finding {
        let count = self.threads.waits().iter().filter(|(_, wait)| wait.reason != Reason::Work).count();
        let (details, mut places): (Vec<Text>, Vec<Place>) = self.waiting_threads(&[]).into_iter().unzip();
        places.dedup();
        Finding { details, ..Deadlock::DeadlockOfThreads { count }.at(places) }
    }

    /// Sentences about the threads in these calls and those that wait for each other, each with its line.
    pub(super) fn waiting_threads(&self, calls: &[Origin]) -> Vec<(Text, Place)> {
        let mut alike: Vec<(Wait, Vec<u32>)> = Vec::new();
        for (thread, wait) in self.threads.waits().into_iter().filter(|(_, wait)| wait.reason != Reason::Work) {
            match alike.iter_mut().find(|(other, _)| (other.address, other.site) == (wait.address, wait.site)) {
                Some((_, threads)) => threads.push(thread),
                None => alike.push((wait, vec![thread])),
            }
        }
        if alike.is_empty() && calls.len() == 1 {
            return Vec::new();
        }
        // Who waits for the others to finish is seldom the cause.
        alike.sort_by_key(|(wait, _)| (wait.reason == Reason::Thread, wait.reason == Reason::Barrier));
        let rank = self.mpi.settings.rank.0;
        let in_call = |&origin: &Origin| {
            let (place, Origin { thread, function, .. }) = (self.mpi.place_of(origin), origin);
            (Remark::ThreadWaitsInCall { rank, thread, function: function.name, line: place.line }, place)
        };
        let mut remarks: Vec<_> = calls.iter().take(MOST_WAITS).map(in_call).collect();
        alike.iter().take(MOST_WAITS).for_each(|(wait, threads)| self.tell_wait(wait, threads, &mut remarks));
        let untold = alike.iter().skip(MOST_WAITS).map(|(_, threads)| threads.len());
        if let (count @ 1.., Some((_, place))) =
            (calls.len().saturating_sub(MOST_WAITS) + untold.sum::<usize>(), remarks.last())
        {
            remarks.push((Remark::MoreThreadsWait { count }, place.clone()));
        }
        remarks.into_iter().map(|(remark, place)| (Text::of(&remark), place)).collect()
    }

    fn tell_wait(&self, wait: &Wait, threads: &[u32], remarks: &mut Vec<(Remark, Place)>) {
        let place_of = |site| self.mpi.surroundings.place(self.mpi.settings.rank, site);
        let (rank, line) = (self.mpi.settings.rank.0, place_of(wait.site).line);
        // `struct Thread` starts with its number.
        let other = self.mpi.read_bytes("thread", wait.address, 4).ok().and_then(|bytes| bytes.try_into().ok());
        let remark = match (wait.reason, threads, other) {
            (Reason::Thread, &[thread], Some(other)) => {
                Remark::ThreadWaitsForThread { rank, thread, line, other: u32::from_le_bytes(other) }
            }
            (reason, ..) => {
                let (count, threads) = (threads.len(), rank_ranges(threads.iter().copied().map(Rank)));
                Remark::ThreadsWait { rank, threads, count, line, reason, name: self.variable_at(wait.address) }
            }
        };
        remarks.push((remark, place_of(wait.site)));
        if let Some(holder) = self.ledger.locks.borrow().holder(wait.address) {
            let place = place_of(holder.site);
            remarks.push((Remark::LockIsHeld { thread: holder.thread, line: place.line }, place));
        }
    }

    /// With its index, if it lies in an array.
    fn variable_at(&self, address: u64) -> Option<String> {
        let objects = &self.reporter.objects;
        let object = objects.containing(address)?;
        let size = object.c_type.and_then(|id| objects.program.element_type(id)).map_or(0, |element| element.size);
        let name = object.name?;
        Some(match (1..object.bytes.end - object.bytes.start).contains(&size) {
            true => format!("{name}[{}]", (address - object.bytes.start) / size),
            false => name,
        })
    }
}
