//! Explains a trap from the words and the stack trace that the browser gives for it.

use crate::finding::{Finding, Kind, Problem, Severity};
use crate::limits::{MEMORY_PER_RANK, STACK_PER_RANK};
use crate::mpi::Rank;
use crate::program::Program;
use crate::program::layout::MODULE_NAME;
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
enum Trap {
    DivisionByZero,
    DivisionOverflow,
    WildAccess,
    BadFunctionPointer,
    StackFull { mebibytes: u64 },
    ThreadStackFull { mebibytes: u64 },
    CallsTooDeep,
    PythonCallsTooDeep,
    CannotWaitHere,
    NoMemoryLeft { mebibytes: u64 },
    UncaughtException,
    DeadEnd,
    Crash { reason: String },
}

impl Problem for Trap {
    fn class(&self) -> (Kind, Severity) {
        match self {
            Trap::NoMemoryLeft { .. } | Trap::CallsTooDeep | Trap::PythonCallsTooDeep => (Kind::Limit, Severity::Error),
            Trap::CannotWaitHere => (Kind::Unsupported, Severity::Error),
            _ => (Kind::ProgramError, Severity::Error),
        }
    }
}

/// `message` and `stack` are those of the error that the guest threw.
pub fn trap_finding(program: &Program, rank: Rank, message: &str, stack: &str) -> Finding {
    let innermost = stack.lines().find_map(guest_frame).map(|(function, _)| function);
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| message.to_lowercase().contains(phrase));
    // Each list has Chromium's words, then those in which Firefox and WebKit differ.
    let trap = match () {
        () if says(&["call stack size", "too much recursion"]) => match program.script {
            Some(_) => Trap::PythonCallsTooDeep,
            None => Trap::CallsTooDeep,
        },
        () if says(&["cannot unwind"]) => Trap::CannotWaitHere,
        () if innermost == Some(program.code.stack_overflow) => Trap::StackFull { mebibytes: STACK_PER_RANK >> 20 },
        () if innermost.is_some() && innermost == program.code.thread_overflow => {
            Trap::ThreadStackFull { mebibytes: STACK_PER_RANK >> 20 }
        }
        () if innermost == Some(program.code.out_of_memory) || says(&["out of memory"]) => {
            Trap::NoMemoryLeft { mebibytes: MEMORY_PER_RANK >> 20 }
        }
        () if says(&["by zero"]) => Trap::DivisionByZero,
        () if says(&["divide result unrepresentable", "integer overflow"]) => Trap::DivisionOverflow,
        () if says(&["null function", "table index", "signature mismatch", "indirect call", "call_indirect"]) => {
            Trap::BadFunctionPointer
        }
        () if says(&["out of bounds"]) => Trap::WildAccess,
        () if says(&["webassembly.exception"]) => Trap::UncaughtException,
        () if says(&["unreachable"]) => Trap::DeadEnd,
        () => Trap::Crash { reason: message.into() },
    };
    trap.at(vec![program.place(rank, innermost_site(program, stack))])
}

/// In a stack trace; 0 if none of the program's own code is in it.
pub fn innermost_site(program: &Program, stack: &str) -> u32 {
    let offsets = stack.lines().filter_map(|line| guest_frame(line)?.1);
    offsets.map(|offset| program.code.site_at(offset)).find(|&site| site != 0).unwrap_or_default()
}

/// The function and offset in a line such as `at wasm://wasm/mpilab-guest-3aa7e:wasm-function[3]:0x2c5`.
/// WebKit gives no offset.
fn guest_frame(line: &str) -> Option<(u32, Option<u32>)> {
    let (_, position) = line.rsplit_once("wasm-function[").filter(|(source, _)| source.contains(MODULE_NAME))?;
    let (function, offset) = position.trim_end_matches(')').split_once(']')?;
    Some((function.parse().ok()?, u32::from_str_radix(offset.trim_start_matches(":0x"), 16).ok()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn webkit_names_the_trap_without_a_line() {
        let mut program = Program::default();
        (program.code.stack_overflow, program.code.out_of_memory) = (7, 8);
        let id = |message, function: u32| {
            let stack = format!("{function}@{MODULE_NAME}:wasm-function[{function}]\n@[native code]");
            trap_finding(&program, Rank(0), message, &stack).text.id
        };
        assert_eq!(id("Unreachable code should not be executed", 7), "stack-full");
        assert_eq!(id("Out of bounds memory access", 3), "wild-access");
        assert_eq!(id("Out of bounds call_indirect", 3), "bad-function-pointer");
    }
}
