//! Loops whose chunks are asked for one by one, and the order among iterations that `ordered` asks for.

use super::schedule::Division;
use super::teams::{Bell, Cursor, Delay, Member, Teams};
use crate::trace::teamwork::Activity;
use std::ops::Range;

impl Teams {
    pub fn begin_loop(&mut self, thread: u32, division: Division, is_ordered: bool, record: Option<u32>) {
        let member = self.member(thread);
        member.dispatched_loops += 1;
        member.patience = Default::default();
        member.cursor = Some(Cursor { division, is_ordered, chunk: 0..0, chunks: 0, total: 0, record });
    }

    /// `None` at the loop's end.
    pub fn next_chunk(&mut self, thread: u32) -> Result<Option<Range<u64>>, Delay> {
        self.await_order(thread)?;
        let &mut Member { team: id, number, dispatched_loops: key, ref mut cursor, .. } = self.member(thread);
        let Some(cursor) = cursor else { return Ok(None) };
        let (done, &mut Cursor { division, is_ordered, chunks, .. }) = (std::mem::take(&mut cursor.chunk), cursor);
        let team = &mut self.teams[id];
        let progress = team.loops.entry(key).or_default();
        if is_ordered && !done.is_empty() {
            progress.turn = done.end;
            self.rung.push(Bell::Iteration(id, done.end));
        }
        let next = match division.is_static() {
            _ if team.is_loop_cancelled || team.is_cancelled => None,
            true => division.share(number.into()).chunk(chunks),
            false => division.chunk_after(progress.taken),
        };
        let Some(chunk) = next else {
            progress.members_done += 1;
            if progress.members_done == team.threads.len() {
                team.loops.remove(&key);
            }
            return Ok(None);
        };
        if !division.is_static() {
            self.be_fair(thread)?;
            self.teams[id].loops.entry(key).or_default().taken = chunk.end;
        }
        if let Some(cursor) = &mut self.member(thread).cursor {
            (cursor.chunks, cursor.total) = (chunks + 1, cursor.total + (chunk.end - chunk.start));
            cursor.chunk = chunk.clone();
        }
        Ok(Some(chunk))
    }

    /// Until all chunks before the thread's own are done, if its loop is ordered.
    pub fn await_order(&mut self, thread: u32) -> Result<(), Delay> {
        let Member { team, dispatched_loops, cursor, .. } = self.member(thread);
        let Some(cursor) = cursor.as_ref().filter(|it| it.is_ordered && !it.chunk.is_empty()) else { return Ok(()) };
        let (team, key, start) = (*team, *dispatched_loops, cursor.chunk.start);
        match self.teams[team].loops.get(&key).is_none_or(|progress| progress.turn == start) {
            true => Ok(()),
            false => Err(Delay::Sleep(Bell::Iteration(team, start), Activity::Ordered)),
        }
    }

    pub fn begin_doacross(&mut self, thread: u32, extents: Vec<u64>) {
        let member = self.member(thread);
        (member.doacross_loops, member.extents) = (member.doacross_loops + 1, extents);
    }

    /// The place of an iteration in the order of its doacross loop, unless it lies outside.
    pub fn position(&mut self, thread: u32, indices: &[i64]) -> Option<u64> {
        self.member(thread).extents.iter().zip(indices).try_fold(0u64, |outer, (&extent, &index)| {
            outer.checked_mul(extent)?.checked_add(u64::try_from(index).ok().filter(|&index| index < extent)?)
        })
    }

    pub fn post(&mut self, thread: u32, position: u64) {
        let &mut Member { team, doacross_loops, .. } = self.member(thread);
        *self.teams[team].posted.entry((doacross_loops, position / 64)).or_default() |= 1 << (position % 64);
        self.rung.push(Bell::Iteration(team, position));
    }

    pub fn await_post(&mut self, thread: u32, position: u64) -> Result<(), Delay> {
        let &mut Member { team, doacross_loops, .. } = self.member(thread);
        match self.teams[team].posted.get(&(doacross_loops, position / 64)) {
            Some(word) if word >> (position % 64) & 1 == 1 => Ok(()),
            _ => Err(Delay::Sleep(Bell::Iteration(team, position), Activity::Ordered)),
        }
    }
}
