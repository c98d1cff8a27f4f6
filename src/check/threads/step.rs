//! The steps of synchronisation that a guest tells of, and where in the program a thread is.

/// The numbers in these are addresses of objects, teams and tasks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Start {
        thread: usize,
    },
    End,
    Join {
        thread: usize,
    },
    Acquire(u64),
    Release(u64),
    Forget(u64),
    Arrive(u64),
    Depart,
    Fence,
    Fork(u64),
    Enter {
        team: u64,
        member: u32,
    },
    Leave,
    Rejoin(u64),
    Work(Construct),
    WorkDone,
    CreateTask(u64),
    BeginTask(u64),
    EndTask,
    /// From an MPI call.
    Return,
    /// Changes nothing.
    Look,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Construct {
    /// None of OpenMP's.
    #[default]
    Thread,
    Region,
    Loop,
    Sections,
    Single,
    Master,
    Task,
}

/// Where a thread is, as far as advice depends on it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scene {
    pub thread: usize,
    /// The thread that started it.
    pub parent: Option<usize>,
    /// Its team, and its number there.
    pub member: Option<(u64, u32)>,
    pub construct: Construct,
    /// The loops and `sections` of its region that it has begun.
    pub shares: u32,
}

impl Step {
    /// As `races.h` numbers them.
    pub fn read(step: i32, object: u64, number: u64) -> Option<Step> {
        use {Construct::*, Step::*};
        /// More than a rank can have.
        const THREADS: u64 = 1 << 16;
        let thread = (number < THREADS).then_some(number as usize);
        Some(match step {
            0 => Start { thread: thread? },
            1 => End,
            2 => Join { thread: thread? },
            3 => Acquire(object),
            4 => Release(object),
            5 => Forget(object),
            6 => Arrive(object),
            7 => Depart,
            8 => Fence,
            9 => Fork(object),
            10 => Enter { team: object, member: number as u32 },
            11 => Leave,
            12 => Rejoin(object),
            13 => Work(*[Loop, Sections, Single, Master].get(thread?)?),
            14 => WorkDone,
            15 => CreateTask(object),
            16 => BeginTask(object),
            17 => EndTask,
            18 => Return,
            19 => Look,
            _ => return None,
        })
    }
}
