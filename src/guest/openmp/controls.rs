//! The standard's internal control variables. A task inherits them from the one that makes it.

use crate::environment::{ACTIVE_LEVELS, Environment, Schedule, ScheduleKind};

/// `omp_sched_monotonic`.
const MONOTONIC: i32 = i32::MIN;

#[derive(Clone, Copy, Debug)]
pub struct Controls {
    pub threads: u32,
    pub is_dynamic: bool,
    pub active_levels: u32,
    pub thread_limit: u32,
    pub schedule: Schedule,
    is_monotonic: bool,
}

impl Controls {
    /// What `environment` leaves open is as in gcc's runtime.
    pub fn new(threads: u32, environment: &Environment) -> Controls {
        Controls {
            threads,
            is_dynamic: environment.is_dynamic,
            active_levels: environment.active_levels.unwrap_or(if environment.is_nested { ACTIVE_LEVELS } else { 1 }),
            thread_limit: environment.thread_limit.unwrap_or(i32::MAX as u32),
            schedule: environment.schedule.unwrap_or(ScheduleKind::Dynamic.with_chunk(1)),
            is_monotonic: environment.is_monotonic,
        }
    }

    /// As an `omp_sched_t`.
    pub fn schedule_kind(&self) -> i32 {
        self.schedule.kind as i32 | if self.is_monotonic { MONOTONIC } else { 0 }
    }

    /// An unknown kind changes nothing.
    pub fn set_schedule(&mut self, code: i32, chunk: i32) {
        let Some(kind) = ScheduleKind::ALL.into_iter().find(|&kind| kind as i32 == code & !MONOTONIC) else { return };
        self.is_monotonic = code & MONOTONIC != 0;
        self.schedule = match kind {
            ScheduleKind::Auto => Schedule { kind, ..self.schedule },
            _ => kind.with_chunk(chunk.into()),
        };
    }
}
