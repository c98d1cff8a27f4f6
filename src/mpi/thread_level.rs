//! Which threads may call MPI, and when (section 12.4).

use super::abi::Trait;
use super::constants::{THREAD_FUNNELED, THREAD_SERIALIZED, THREAD_SINGLE};
use super::{Error, Origin, Phase, Process, Result};
use crate::finding::{Kind, Problem, Severity};
use serde::Serialize;
use std::cell::{Cell, RefCell};

#[derive(Default)]
pub struct ThreadLevel {
    pub level: Cell<i32>,
    /// The call that started MPI. Its thread is the main one.
    pub(super) start: Cell<Origin>,
    /// The calls that threads other than the current one are in.
    others: RefCell<Vec<Origin>>,
    has_noted_threads: Cell<bool>,
}

#[derive(Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
enum Breach {
    ThreadsWithoutLevel,
    CallFromOtherThread { thread: u32, level: &'static str },
    QuestionFromOtherThread { level: &'static str },
    CallsAtOnce { thread: u32, other: u32, other_function: &'static str, line: u32 },
    FinalizeFromOtherThread { thread: u32, main: u32 },
    FinalizeDuringCall { other: u32, other_function: &'static str, line: u32 },
}

impl Problem for Breach {
    fn class(&self) -> (Kind, Severity) {
        match self {
            Breach::ThreadsWithoutLevel | Breach::QuestionFromOtherThread { .. } => (Kind::Lifecycle, Severity::Note),
            _ => (Kind::Lifecycle, Severity::Error),
        }
    }
}

impl ThreadLevel {
    /// The turn passes from a thread that may be in a call to `next`.
    pub fn switch(&self, left: Option<Origin>, next: u32) {
        let others = &mut *self.others.borrow_mut();
        others.retain(|origin| origin.thread != next);
        others.extend(left);
    }

    pub(super) fn is_main(&self, origin: Origin) -> bool {
        origin.thread == self.start.get().thread
    }
}

/// Every MPI answers it on any thread, and courses rely on that.
fn only_asks(origin: Origin) -> bool {
    [Trait::Asks, Trait::ReadsClock, Trait::AnyThread, Trait::AnyTime].into_iter().any(|it| origin.function.is(it))
}

impl Process {
    /// Fails a call of a rank with several threads, if the level forbids it.
    pub fn check_thread(&self) -> Result {
        let (threads, origin) = (&self.environment.threads, self.call.origin.get());
        let (level, start, thread) = (threads.level.get(), threads.start.get(), origin.thread);
        if self.environment.phase.get() != Phase::Running {
            return Ok(());
        }
        if level == THREAD_SINGLE && !threads.has_noted_threads.replace(true) {
            self.report(Breach::ThreadsWithoutLevel.at(Vec::new()), start);
        }
        if level <= THREAD_FUNNELED && !threads.is_main(origin) {
            let level = if level == THREAD_SINGLE { "MPI_THREAD_SINGLE" } else { "MPI_THREAD_FUNNELED" };
            if !only_asks(origin) {
                return self.breach(&Breach::CallFromOtherThread { thread, level }, start);
            } else if origin.function.is(Trait::Asks) {
                self.note(&Breach::QuestionFromOtherThread { level });
            }
        }
        match self.call_of_another_thread().filter(|_| level == THREAD_SERIALIZED && !only_asks(origin)) {
            Some(call @ Origin { thread: other, function, .. }) => {
                let line = self.place_of(call).line;
                self.breach(&Breach::CallsAtOnce { thread, other, other_function: function.name, line }, call)
            }
            None => Ok(()),
        }
    }

    /// At every level, the main thread ends MPI, after the others have finished their calls.
    pub(super) fn check_finalizing_thread(&self) -> Result {
        let (start, thread) = (self.environment.threads.start.get(), self.call.origin.get().thread);
        match self.call_of_another_thread() {
            _ if thread != start.thread => {
                self.breach(&Breach::FinalizeFromOtherThread { thread, main: start.thread }, start)
            }
            Some(call @ Origin { thread: other, function, .. }) => {
                let line = self.place_of(call).line;
                self.breach(&Breach::FinalizeDuringCall { other, other_function: function.name, line }, call)
            }
            None => Ok(()),
        }
    }

    fn call_of_another_thread(&self) -> Option<Origin> {
        self.environment.threads.others.borrow().iter().copied().find(|&call| !only_asks(call))
    }

    fn breach(&self, breach: &Breach, related: Origin) -> Result {
        Err(Error::fatal(breach.at(vec![self.place_of(self.call.origin.get()), self.place_of(related)])))
    }
}
