//! Makes a program count its operations, from which the simulated cluster takes the time of its computing.
//!
//! They are counted as the source has them, before any optimiser or sanitizer, so both modes give the same times.
//! `assets/guest/libc/include/__operations.h` declares the functions and constants that the inserted calls use.

use super::stream::Copier;
use super::values::{CALL, INVOKE, Values};
use std::collections::{HashSet, VecDeque};
use std::ops::Range;

/// The most that one call adds.
const MOST: usize = 64;
const DIVISION: usize = 6;
const DIVISION_BY_CONSTANT: usize = 2;
/// A function whose code the unit does not have.
const LIBRARY_CALL: usize = 50;

const AVAILABLE_EXTERNALLY: u64 = 12;
const HAS_EXPLICIT_TYPE: u64 = 1 << 15;
const INTEGER: u64 = 4;
const BUNDLE: u64 = 55;

pub struct Counter<'a> {
    names: &'a [u8],
    /// By value, what a call of each of the module's symbols does.
    symbols: Vec<Callee>,
    /// The value and the type of `mpilab_count` and `mpilab_count_bytes`.
    counters: [Option<(usize, u64)>; 2],
    /// The value of each 64-bit constant from 1.
    amounts: [Option<usize>; MOST],
    /// Those that are still to come.
    bodies: VecDeque<Body>,
    function: Function,
}

#[derive(Clone, Copy)]
enum Callee {
    Costs(usize),
    /// Its third argument is a number of bytes to copy or fill.
    Copies,
    /// It may be a call of MPI or of a clock, which must know of all work up to here.
    Library,
}

#[derive(Clone, Copy, Default)]
struct Body {
    is_counted: bool,
    has_handlers: bool,
}

#[derive(Default)]
struct Function {
    body: Body,
    /// The values that are its parameters. Those before and just after them are constants.
    parameters: Range<usize>,
    first_result: Option<usize>,
    variables: HashSet<usize>,
    block: u64,
    /// The blocks that are reached without an exception. A plain call in a handler would be taken for dead code.
    plain_blocks: HashSet<u64>,
    uncounted: usize,
    follows_bundle: bool,
    instructions: u64,
    /// Before which of those instructions each call was inserted.
    inserted: Vec<u64>,
}

impl<'a> Counter<'a> {
    pub fn new(names: &'a [u8]) -> Counter<'a> {
        let (symbols, counters, bodies, function) = Default::default();
        Counter { names, symbols, counters, amounts: [None; MOST], bodies, function }
    }

    /// `function` is a function's record without its code, and empty for any other symbol.
    pub fn define_symbol(&mut self, function: &[u64]) -> Option<()> {
        let &[start, length, signature, _, is_declared, linkage, ref rest @ ..] = function else {
            self.symbols.push(Callee::Costs(1));
            return Some(());
        };
        let name = self.names.get(start as usize..)?.get(..length as usize)?;
        if let Some(index) = [&b"mpilab_count"[..], b"mpilab_count_bytes"].iter().position(|&it| it == name) {
            self.counters[index] = Some((self.symbols.len(), signature));
        }
        // Only an optimised build gets the bodies of a library's inline functions.
        let is_counted = is_declared == 0 && linkage != AVAILABLE_EXTERNALLY;
        let has_handlers = rest.get(10).is_some_and(|&personality| personality != 0);
        self.bodies.extend((is_declared == 0).then_some(Body { is_counted, has_handlers }));
        self.symbols.push(match name.strip_prefix(b"llvm.") {
            _ if is_counted => Callee::Costs(0),
            Some(intrinsic) => of_intrinsic(intrinsic.split(|&letter| letter == b'.').next()?),
            None => Callee::Library,
        });
        Some(())
    }

    /// One of the module's 64-bit constants. Its sign is its lowest bit.
    pub fn define_long(&mut self, record: &[u64], value: usize) {
        if let &[INTEGER, number] = record
            && number % 2 == 0
            && let Some(amount) = self.amounts.get_mut(((number / 2).min(u32::MAX.into()) as usize).wrapping_sub(1))
        {
            *amount = Some(value);
        }
    }

    pub fn begin_function(&mut self, parameters: Range<usize>) -> Option<()> {
        self.function =
            Function { body: self.bodies.pop_front()?, parameters, plain_blocks: [0].into(), ..Function::default() };
        Some(())
    }

    /// Writes the calls that must come before this record of a function.
    pub fn before(&mut self, record: &[u64], known: &Values, copier: &mut Copier) -> Option<()> {
        let follows_bundle = std::mem::replace(&mut self.function.follows_bundle, record.first() == Some(&BUNDLE));
        // The number of blocks, source locations, bundles and debug records are no instructions.
        if matches!(*record.first()?, 1 | 33 | 35 | BUNDLE | 60..=66) {
            return Some(());
        }
        let Function { body, block, ref plain_blocks, .. } = self.function;
        let is_counted = body.is_counted && (!body.has_handlers || plain_blocks.contains(&block));
        let (next, successors) = (known.values.len(), successors(record));
        self.function.first_result.get_or_insert(next);
        if is_counted {
            let callee = self.callee(record, known);
            self.function.uncounted += callee.map_or_else(|| self.cost(record, next), Callee::cost);
            if !follows_bundle {
                if let (Some(Callee::Copies), Some((_, &[_, _, bytes, ..]))) = (callee, known.callee(record)) {
                    self.insert(1, bytes, next, copier)?;
                }
                if successors.is_some() || matches!(callee, Some(Callee::Library)) {
                    self.settle(next, copier)?;
                }
            }
        }
        let function = &mut self.function;
        if let Some(successors) = successors {
            function.plain_blocks.extend(successors.into_iter().filter(|_| is_counted && body.has_handlers));
            (function.block, function.uncounted) = (block + 1, 0);
        }
        function.instructions += 1;
        Some(())
    }

    /// A record that attaches metadata to an instruction starts with its number, which the inserted calls change.
    pub fn renumber(&self, attachment: &mut [u64]) {
        if let (0, [_, number, ..]) = (attachment.len() % 2, attachment) {
            *number += self.function.inserted.partition_point(|before| before <= number) as u64;
        }
    }

    fn callee(&self, record: &[u64], known: &Values) -> Option<Callee> {
        Some(self.symbols.get(known.callee(record)?.0).copied().unwrap_or(Callee::Costs(2)))
    }

    /// An operand counts back from `next`. Plain variables are free, since an optimiser keeps them in registers.
    fn cost(&mut self, record: &[u64], next: usize) -> usize {
        let Function { variables, parameters, first_result, .. } = &mut self.function;
        let value = |back: u64| next.wrapping_sub(back as usize);
        match *record {
            [19, ..] => {
                variables.insert(next);
                0
            }
            // Loads and stores, whose last operand says whether they are volatile.
            [20 | 44, address, .., is_volatile] => {
                usize::from(is_volatile != 0 || !variables.contains(&value(address)))
            }
            [2, _, divisor, 3..=6, ..] => match Some(value(divisor)) {
                divisor if divisor >= *first_result || divisor.is_some_and(|it| parameters.contains(&it)) => DIVISION,
                _ => DIVISION_BY_CONSTANT,
            },
            // Arithmetic, comparisons, selections and atomic operations.
            [2 | 56 | 28 | 29 | 41 | 45 | 46 | 59, ..] => 1,
            _ => 0,
        }
    }

    fn settle(&mut self, next: usize, copier: &mut Copier) -> Option<()> {
        while let amount @ 1.. = self.function.uncounted.min(MOST) {
            self.function.uncounted -= amount;
            self.insert(0, (next - self.amounts[amount - 1]?) as u64, next, copier)?;
        }
        Some(())
    }

    fn insert(&mut self, counter: usize, argument: u64, next: usize, copier: &mut Copier) -> Option<()> {
        let (function, signature) = self.counters[counter]?;
        self.function.inserted.push(self.function.instructions);
        copier.write(&[CALL, 0, HAS_EXPLICIT_TYPE, signature, (next - function) as u64, argument])
    }
}

impl Callee {
    fn cost(self) -> usize {
        match self {
            Callee::Costs(operations) => operations,
            Callee::Copies => 0,
            Callee::Library => LIBRARY_CALL,
        }
    }
}

/// By the first word of its name in LLVM's reference.
fn of_intrinsic(name: &[u8]) -> Callee {
    const FUNCTIONS: &str = "sin cos tan asin acos atan atan2 sinh cosh tanh exp exp2 exp10 log log2 log10 pow powi";
    const ARITHMETIC: &str = "fabs abs minnum maxnum smin smax umin umax floor ceil trunc round rint fma copysign";
    let is_among = |names: &str| names.split(' ').any(|it| it.as_bytes() == name);
    match name {
        b"memcpy" | b"memmove" | b"memset" => Callee::Copies,
        b"sqrt" => Callee::Costs(DIVISION),
        _ if is_among(FUNCTIONS) => Callee::Costs(LIBRARY_CALL),
        _ => Callee::Costs(is_among(ARITHMETIC).into()),
    }
}

/// If the instruction ends its block: the blocks that follow it without an exception.
pub fn successors(record: &[u64]) -> Option<Vec<u64>> {
    match record {
        // A branch, and a switch.
        [11, targets @ ..] => Some(targets.iter().copied().take(2).collect()),
        [12, _, _, targets @ ..] => Some(targets.iter().copied().step_by(2).collect()),
        [INVOKE, _, _, normal, ..] => Some(vec![*normal]),
        [10 | 15 | 31 | 39 | 48 | 49 | 52 | 57, ..] => Some(Vec::new()),
        _ => None,
    }
}
