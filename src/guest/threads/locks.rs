//! Who holds which lock. A lock is its address, and is known here only while it is held.

use std::collections::BTreeMap;

/// As `threads.h` numbers it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum How {
    Plain,
    Recursive,
    ErrorChecking,
    Shared,
}

impl How {
    pub fn numbered(number: i32) -> How {
        [How::Plain, How::Recursive, How::ErrorChecking].get(number as usize).copied().unwrap_or(How::Shared)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Holder {
    /// `None` once it has ended.
    pub thread: Option<u32>,
    pub site: u32,
}

enum Lock {
    /// With the further holds of a recursive or shared one.
    Held(How, Holder, Vec<Holder>),
    /// Kept for a thread that has been passed over once.
    Promised(u32),
}

#[derive(Debug, PartialEq)]
pub enum Attempt {
    Taken,
    Busy,
    /// The caller has it already, and asked to be told.
    Own,
}

#[derive(Default)]
pub struct Locks(BTreeMap<u64, Lock>);

impl Locks {
    pub fn take(&mut self, address: u64, how: How, thread: u32, site: u32) -> Attempt {
        let new = Holder { thread: Some(thread), site };
        match self.0.get_mut(&address) {
            Some(Lock::Held(held, first, more)) => match (*held, how, first.thread == Some(thread)) {
                (How::Shared, How::Shared, _) | (How::Recursive, How::Recursive, true) => more.push(new),
                (How::ErrorChecking, _, true) => return Attempt::Own,
                _ => return Attempt::Busy,
            },
            Some(Lock::Promised(other)) if *other != thread => return Attempt::Busy,
            _ => drop(self.0.insert(address, Lock::Held(how, new, Vec::new()))),
        }
        Attempt::Taken
    }

    /// Whether the lock is now free; `None` if the thread does not hold it. As on Linux, anyone may open a plain one.
    pub fn give_back(&mut self, address: u64, thread: u32) -> Option<bool> {
        let Lock::Held(how, first, more) = self.0.get_mut(&address)? else { return None };
        if let Some(own) = more.iter().rposition(|holder| holder.thread == Some(thread)) {
            more.remove(own);
            return Some(false);
        }
        if first.thread != Some(thread) && *how != How::Plain {
            return None;
        }
        Some(more.pop().map(|other| *first = other).is_none() && self.forget(address))
    }

    pub fn promise(&mut self, address: u64, thread: u32) {
        self.0.insert(address, Lock::Promised(thread));
    }

    /// Tells whether it was in use.
    pub fn forget(&mut self, address: u64) -> bool {
        self.0.remove(&address).is_some()
    }

    pub fn holder(&self, address: u64) -> Option<Holder> {
        match self.0.get(&address)? {
            Lock::Held(_, first, _) => Some(*first),
            Lock::Promised(_) => None,
        }
    }

    /// What an ended thread holds stays locked, also for the next thread that gets its number.
    pub fn orphan(&mut self, thread: u32) {
        for lock in self.0.values_mut() {
            let Lock::Held(_, first, more) = lock else { continue };
            more.iter_mut().chain([first]).for_each(|holder| _ = holder.thread.take_if(|it| *it == thread));
        }
    }
}
