//! Explains a trap from the words and the stack trace that the browser gives for it.

use super::Program;
use super::layout::MODULE_NAME;
use crate::check::{Finding, Kind, Problem, Severity};
use crate::limits::{MEMORY_PER_RANK, STACK_PER_RANK};
use crate::mpi::Rank;
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
enum Trap {
    DivisionByZero,
    DivisionOverflow,
    WildAccess,
    BadFunctionPointer,
    StackFull { mebibytes: u64 },
    CallsTooDeep,
    NoMemoryLeft { mebibytes: u64 },
    UncaughtException,
    DeadEnd,
    Crash { reason: String },
}

impl Problem for Trap {
    fn class(&self) -> (Kind, Severity) {
        match self {
            Trap::NoMemoryLeft { .. } => (Kind::Limit, Severity::Error),
            _ => (Kind::ProgramError, Severity::Error),
        }
    }
}

/// `message` and `stack` are those of the error that the guest threw.
pub fn trap_finding(program: &Program, rank: Rank, message: &str, stack: &str) -> Finding {
    let frames: Vec<(u32, u32)> = stack.lines().filter_map(guest_frame).collect();
    let innermost = frames.first().map(|&(function, _)| function);
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| message.contains(phrase));
    // Each list has Chromium's words, then Firefox's.
    let trap = match () {
        () if says(&["call stack size", "too much recursion"]) => Trap::CallsTooDeep,
        () if innermost == Some(program.code.stack_overflow) => Trap::StackFull { mebibytes: STACK_PER_RANK >> 20 },
        () if innermost == Some(program.code.out_of_memory) || says(&["Out of memory", "out of memory"]) => {
            Trap::NoMemoryLeft { mebibytes: MEMORY_PER_RANK >> 20 }
        }
        () if says(&["by zero"]) => Trap::DivisionByZero,
        () if says(&["divide result unrepresentable", "integer overflow"]) => Trap::DivisionOverflow,
        () if says(&["null function", "table index", "signature mismatch", "indirect call"]) => {
            Trap::BadFunctionPointer
        }
        () if says(&["out of bounds"]) => Trap::WildAccess,
        () if says(&["WebAssembly.Exception"]) => Trap::UncaughtException,
        () if says(&["unreachable"]) => Trap::DeadEnd,
        () => Trap::Crash { reason: message.into() },
    };
    let mut sites = frames.iter().map(|&(_, offset)| program.code.site_at(offset)).filter(|&site| site != 0);
    trap.at(vec![program.place(rank, sites.next().unwrap_or_default())])
}

/// The function and offset in a line such as `at wasm://wasm/mpilab-guest-3aa7e:wasm-function[3]:0x2c5`.
fn guest_frame(line: &str) -> Option<(u32, u32)> {
    let (_, position) = line.rsplit_once("wasm-function[").filter(|(source, _)| source.contains(MODULE_NAME))?;
    let (function, offset) = position.trim_end_matches(')').split_once("]:0x")?;
    Some((function.parse().ok()?, u32::from_str_radix(offset, 16).ok()?))
}
