//! Every limit of the lab, once. `docs/limits.md` states them for users.

/// On this computer. With more, a run is on the simulated cluster.
pub const RANKS: u32 = 48;
pub const SIMULATED_RANKS: u32 = 1024;
pub const SIMULATED_PYTHON_RANKS: u32 = 64;
/// The most that a request may give as the size of a team.
pub const THREADS: u32 = 256;
/// Threads that live at once, in one rank and, shared evenly, in all.
pub const THREADS_PER_RANK: u32 = 1024;
pub const THREADS_OF_ALL_RANKS: u32 = 16_384;
/// Where the compiler cannot tell how deep a stack gets, so many of a rank's threads get a full one, and the rest less.
pub const FULL_STACKS: u32 = 32;
pub const SMALL_STACK: u64 = 256 << 10;
/// What the race checker's records may take of a rank's memory. All ranks together get a quarter of [`MEMORY`].
pub const RACE_RECORDS: u64 = 256 << 20;
/// The files of a project together, as far as uploads go. A run copies them several times.
pub const UPLOAD: usize = 256 << 20;
/// What all ranks together may ask for, and what one of them may.
pub const MEMORY: u64 = 4 << 30;
pub const MEMORY_PER_RANK: u64 = 1536 << 20;
pub const STACK_PER_RANK: u64 = 8 << 20;
/// As many as fit that stack on x86-64, where a frame has at least 16 bytes.
pub const NESTED_CALLS: u32 = (STACK_PER_RANK / 16) as u32;
pub const DEFAULT_TIME_MS: f64 = 60_000.0;
pub const COMPILE_TIME_MS: u32 = 120_000;
/// Standard output and standard error of all ranks together.
pub const OUTPUT: usize = 16 << 20;
/// Writes whose order in time is kept exactly. Later ones keep it to within a twentieth of a second.
pub const ORDERED_WRITES: usize = 100_000;
/// Calls that a report shows, shared evenly among the ranks. The checker sees every call.
pub const RECORDED_CALLS: usize = 100_000;
/// Buffer values that a report shows, shared evenly among the ranks.
pub const RECORDED_VALUES: usize = 1_000_000;
/// Elements recorded of one buffer, shared evenly among its parts.
pub const RECORDED_ELEMENTS: usize = 1024;
/// Messages of the critical path of a simulated run.
pub const CRITICAL_MESSAGES: usize = 5000;
/// With more than [`RANKS`], what a report shows of collectives: their inner messages, shared evenly among the ranks;
/// the parts of one buffer of all ranks together, where each has one for every other; and the operands of reductions.
pub const RECORDED_MESSAGES: usize = 600_000;
pub const RECORDED_PARTS: usize = 65_536;
pub const RECORDED_OPERANDS: usize = 300_000;
/// What a report shows of OpenMP, shared evenly among the ranks: changes in what a thread does, and chunks of loops.
pub const RECORDED_MOMENTS: usize = 40_000;
pub const RECORDED_CHUNKS: usize = 100_000;
pub const RECORDED_CHUNKS_OF_A_LOOP: usize = 1024;
/// How often a report shows the same parallel loop of one rank.
pub const RECORDED_RUNS_OF_A_LOOP: u32 = 3;
/// Nested teams get fewer threads than they ask for once a rank's teams have this many, as the standard allows.
pub const NESTED_THREADS: u32 = 128;
/// Values of variables that a report shows at MPI calls and at breakpoints, shared evenly among the ranks.
pub const STEP_VALUES: usize = 400_000;
pub const STOP_VALUES: usize = 1_000_000;
/// Values recorded of one variable there.
pub const STEP_ELEMENTS: usize = 128;
pub const STOP_ELEMENTS: usize = 1024;
/// A rank's first visits to one call or breakpoint that are all recorded.
pub const STEP_VISITS: u64 = 100;
pub const STOP_VISITS: u64 = 1000;
/// The innermost functions that are recorded of a call stack.
pub const FRAMES: usize = 32;
/// Different findings of each severity in one run.
pub const FINDINGS: usize = 100;
/// Further runs of one program with other wildcard matches, and the time within which they must be expected to end.
pub const RERUNS: usize = 8;
pub const RERUN_MS: f64 = 3000.0;
/// Blocks of one strided buffer that are checked for overlaps, and watched while it is pending.
pub const CHECKED_BLOCKS: usize = 100_000;
/// Bytes at each end of a variable or block in which unset values are followed, with up to [`RANKS`] ranks and with more.
pub const UNSET_BYTES: u64 = 1 << 20;
pub const UNSET_BYTES_OF_MANY_RANKS: u64 = 8 << 10;
/// What a program may add to its files, all together: bytes, and files or directories.
pub const WRITTEN: u64 = 256 << 20;
pub const FILES: usize = 10_000;
/// The largest written file that a run still offers once it has passed those limits.
pub const KEPT_PAST_LIMIT: usize = 1 << 20;
/// The largest written file that the page shows, and the most pixels of one.
pub const PREVIEWED: usize = 32 << 20;
/// The files of a lesson, a submission or a link together, once unpacked.
pub const LESSON: usize = 8 << 20;
/// Characters of a link. Firefox refuses an address of twice as many.
pub const LINK: usize = 500_000;
/// Of a draft's files in local storage, where a site has only about 5 MB. The largest lie in a database instead.
pub const DRAFT_FILES: usize = 512 << 10;
/// Cells that a prediction shows.
pub const PREDICTED_CELLS: usize = 256;
