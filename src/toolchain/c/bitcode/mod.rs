//! Gives clang's bitcode two properties of x86-64, before it is optimised and turned into WebAssembly.
//!
//! Each variadic argument gets 8 bytes to itself, so that `%d` for a `size_t` does not shift those that follow.
//! `assets/guest/libc/include/stdarg.h` reads them so. And common symbols, on which the code generator crashes, become
//! weak ones, which merge just as well.

mod operations;
mod signed;
mod stream;
mod values;

use operations::Counter;
use signed::Signed;
use std::collections::VecDeque;
use stream::{Copier, Entry, Header};
use values::{Type, Values};

/// The flags that make clang write what [`adjust`] reads.
pub const FLAGS: &str = "-emit-llvm-bc -disable-llvm-passes";

const MODULE_BLOCK: u64 = 8;
const CONSTANTS_BLOCK: u64 = 11;
const FUNCTION_BLOCK: u64 = 12;
/// It lists where each function starts, which is no longer true. LLVM finds them without it.
const POSITIONS_BLOCK: u64 = 14;
const ATTACHMENTS_BLOCK: u64 = 16;
const TYPES_BLOCK: u64 = 17;

const VARIABLE: u64 = 7;
const FUNCTION: u64 = 8;
const POSITIONS_OFFSET: u64 = 13;
const ALIAS: u64 = 14;
const COMMON_LINKAGE: u64 = 8;
const WEAK_LINKAGE: u64 = 16;
const SET_TYPE: u64 = 1;
const NULL: u64 = 2;

/// `None` if the bitcode is not understood.
pub fn adjust(bitcode: &[u8], counts_operations: bool) -> Option<Vec<u8>> {
    let (names, signed) = (Copier::names(bitcode)?, Signed::default());
    let counter = counts_operations.then(|| Counter::new(names));
    let mut module = Module {
        copier: Copier::new(bitcode)?,
        names,
        signed,
        known: Values::default(),
        bodies: [].into(),
        zero: None,
        counter,
    };
    module.walk(Module::in_file, |_, _| None)?;
    Some(module.copier.finish())
}

struct Module<'a> {
    copier: Copier<'a>,
    names: &'a [u8],
    signed: Signed,
    known: Values,
    /// The type of each function whose body is still to come.
    bodies: VecDeque<Type>,
    /// The number of the module's 32-bit 0, which fills the upper half of a narrow argument. `__zero.h` sees to one.
    zero: Option<usize>,
    counter: Option<Counter<'a>>,
}

enum Verdict {
    Keep,
    /// Write the record as it now is.
    Changed,
    LeaveOut,
}

impl Module<'_> {
    /// Goes through the current block.
    fn walk(
        &mut self,
        on_block: fn(&mut Self, Header) -> Option<()>,
        mut on_record: impl FnMut(&mut Self, &mut Vec<u64>) -> Option<Verdict>,
    ) -> Option<()> {
        let mut record = Vec::new();
        loop {
            match self.copier.next(&mut record)? {
                Entry::Block(header) => on_block(self, header)?,
                Entry::Record(bits) => match on_record(self, &mut record)? {
                    Verdict::Keep => self.copier.keep(bits)?,
                    Verdict::Changed => self.copier.write(&record)?,
                    Verdict::LeaveOut => {}
                },
                Entry::End => return Some(()),
            }
        }
    }

    fn in_file(&mut self, header: Header) -> Option<()> {
        if header.kind != MODULE_BLOCK {
            return self.copier.copy(header);
        }
        self.copier.enter(header)?;
        self.walk(Self::in_module, |module, record| module.symbol(record))
    }

    fn in_module(&mut self, header: Header) -> Option<()> {
        match header.kind {
            TYPES_BLOCK => {
                self.copier.enter(header)?;
                self.walk(|_, _| None, |module, record| module.known.define_type(record).map(|()| Verdict::Keep))
            }
            CONSTANTS_BLOCK => self.constants(header, true),
            FUNCTION_BLOCK => self.function(header),
            POSITIONS_BLOCK => {
                self.copier.leave_out(header);
                Some(())
            }
            _ => self.copier.copy(header),
        }
    }

    fn in_function(&mut self, header: Header) -> Option<()> {
        match header.kind {
            CONSTANTS_BLOCK => self.constants(header, false),
            ATTACHMENTS_BLOCK if self.counter.is_some() => {
                self.copier.enter(header)?;
                self.walk(
                    |_, _| None,
                    |module, record| module.counter.as_ref().map(|it| it.renumber(record)).and(Some(Verdict::Changed)),
                )
            }
            _ => self.copier.copy(header),
        }
    }

    fn symbol(&mut self, record: &mut [u64]) -> Option<Verdict> {
        if matches!(record[..], [VARIABLE | FUNCTION | ALIAS, ..]) {
            self.known.values.push(Type::Other);
            if let Some(counter) = &mut self.counter {
                counter.define_symbol(record.strip_prefix(&[FUNCTION]).unwrap_or_default())?;
            }
        }
        match &mut record[..] {
            [POSITIONS_OFFSET, ..] => return Some(Verdict::LeaveOut),
            [VARIABLE, _, _, _, _, _, linkage @ COMMON_LINKAGE, ..] => {
                *linkage = WEAK_LINKAGE;
                return Some(Verdict::Changed);
            }
            [FUNCTION, _, _, signature, _, 0, ..] => self.bodies.push_back(self.known.type_at(*signature)?),
            &mut [FUNCTION, start, length, signature, ..] => {
                let name = self.names.get(start as usize..)?.get(..length as usize)?;
                self.signed.declare(name, self.known.values.len() - 1, signature);
            }
            _ => {}
        }
        Some(Verdict::Keep)
    }

    fn constants(&mut self, header: Header, are_global: bool) -> Option<()> {
        let mut current = Type::Int32;
        self.copier.enter(header)?;
        self.walk(
            |_, _| None,
            |module, record| {
                if let [SET_TYPE, index] = record[..] {
                    current = module.known.type_at(index)?;
                    return Some(Verdict::Keep);
                }
                if are_global && matches!((&record[..], &current), ([NULL], Type::Int32)) {
                    module.zero = Some(module.known.values.len());
                }
                if let (true, Type::Int64, Some(counter)) = (are_global, &current, &mut module.counter) {
                    counter.define_long(record, module.known.values.len());
                }
                module.known.values.push(current.clone());
                Some(Verdict::Keep)
            },
        )
    }

    fn function(&mut self, header: Header) -> Option<()> {
        let (Type::Function(signature), globals) = (self.bodies.pop_front()?, self.known.values.len()) else {
            return None;
        };
        self.known.values.extend(signature.parameters.iter().cloned());
        self.signed.begin_function();
        if let Some(counter) = &mut self.counter {
            counter.begin_function(globals..self.known.values.len())?;
        }
        self.copier.enter(header)?;
        self.walk(Self::in_function, Self::instruction)?;
        self.known.values.truncate(globals);
        Some(())
    }

    fn instruction(&mut self, record: &mut Vec<u64>) -> Option<Verdict> {
        if let Some(counter) = &mut self.counter {
            counter.before(record, &self.known, &mut self.copier)?;
        }
        let (result, mut narrow_ends) = (self.known.result_of(record)?, Vec::new());
        if let Some(call) = self.signed.call_for(record, &self.known) {
            *record = call;
            self.known.values.push(result);
            return Some(Verdict::Changed);
        }
        if let Some((_, mut variadic)) = self.known.call(record) {
            while !variadic.rest.is_empty() {
                if let Type::Int32 | Type::Narrow = variadic.value()? {
                    narrow_ends.push(record.len() - variadic.rest.len());
                }
            }
        }
        for &end in narrow_ends.iter().rev() {
            record.insert(end, (self.known.values.len() - self.zero?) as u64);
        }
        self.known.values.extend(Some(result).filter(|result| !matches!(result, Type::Void)));
        Some(if narrow_ends.is_empty() { Verdict::Keep } else { Verdict::Changed })
    }
}
