//! Follows the types of a module's values, which bitcode numbers in order and mostly leaves implicit.
//!
//! The codes are those of LLVM's `LLVMBitCodes.h`.

use std::rc::Rc;

#[derive(Clone, Default)]
pub enum Type {
    Void,
    Int32,
    Int64,
    /// Another number that a variadic call stores in 4 bytes.
    Narrow,
    Struct(Rc<[Type]>),
    /// An array or a vector.
    Row(Rc<Type>),
    Function(Rc<Signature>),
    #[default]
    Other,
}

pub struct Signature {
    pub result: Type,
    pub parameters: Vec<Type>,
}

#[derive(Default)]
pub struct Values {
    types: Vec<Type>,
    /// The module's values, followed by those of the current function.
    pub values: Vec<Type>,
}

/// Reads the operands of one instruction.
pub struct Operands<'a> {
    known: &'a Values,
    pub rest: &'a [u64],
}

pub const CALL: u64 = 34;
pub const INVOKE: u64 = 13;
const HAS_MATH_FLAGS: u64 = 1 << 17;

impl Values {
    pub fn type_at(&self, index: u64) -> Option<Type> {
        self.types.get(index as usize).cloned()
    }

    pub fn define_type(&mut self, record: &[u64]) -> Option<()> {
        // Only a named struct can be used before its definition.
        let at = |&index: &u64| self.type_at(index).unwrap_or_default();
        let defined = match record {
            // The number of types, and a struct's name.
            [1 | 19, ..] => return Some(()),
            [2, ..] => Type::Void,
            [7, 32] => Type::Int32,
            [7, 64] => Type::Int64,
            [7, 0..32] | [3 | 10 | 23, ..] => Type::Narrow,
            [11 | 12, _, element, ..] => Type::Row(at(element).into()),
            [18 | 20, _, fields @ ..] => Type::Struct(fields.iter().map(at).collect()),
            [21, _, result, parameters @ ..] => {
                Type::Function(Signature { result: at(result), parameters: parameters.iter().map(at).collect() }.into())
            }
            _ => Type::Other,
        };
        self.types.push(defined);
        Some(())
    }

    /// For a call: the callee's signature, and the arguments past its parameters.
    pub fn call<'a>(&'a self, record: &'a [u64]) -> Option<(Rc<Signature>, Operands<'a>)> {
        let mut operands = Operands { known: self, rest: from_type_on(record)? };
        let Type::Function(signature) = operands.named_type()? else { return None };
        operands.value()?;
        operands.rest = operands.rest.get(signature.parameters.len()..)?;
        Some((signature, operands))
    }

    /// For a call: the value that it calls, and its arguments.
    pub fn callee<'a>(&self, record: &'a [u64]) -> Option<(usize, &'a [u64])> {
        let [_, back, arguments @ ..] = from_type_on(record)? else { return None };
        Some((self.values.len().wrapping_sub(*back as usize), arguments))
    }

    /// What an instruction gives. `None` for a record that is not understood.
    pub fn result_of(&self, record: &[u64]) -> Option<Type> {
        let (&code, rest) = record.split_first()?;
        let mut operands = Operands { known: self, rest };
        match code {
            CALL | INVOKE => Some(self.call(record)?.0.result.clone()),
            // Branches, stores, fences, debug information and other records without a value.
            1 | 10..=12 | 15 | 31 | 33 | 35 | 36 | 39 | 44 | 45 | 48 | 49 | 55 | 60..=66 => Some(Type::Void),
            // Addresses, and the tokens of exception handling.
            19 | 43 | 50..=52 => Some(Type::Other),
            // Comparisons.
            28 => Some(Type::Narrow),
            // Arithmetic, selections and insertions keep the type of their first operand.
            2 | 7 | 8 | 27 | 29 | 56 | 58 => operands.value(),
            // Casts and loads.
            3 | 20 | 41 => operands.value().and_then(|_| operands.named_type()),
            // `phi` and `landingpad`.
            16 | 47 => operands.named_type(),
            // `va_arg`.
            23 => self.type_at(*rest.last()?),
            // An element of a vector.
            6 => operands.value()?.part(0),
            // A part of a struct or array.
            26 => operands.value().and_then(|whole| operands.rest.iter().try_fold(whole, |outer, &at| outer.part(at))),
            // `atomicrmw`, and `cmpxchg` with its flag.
            59 => operands.value().and_then(|_| operands.value()),
            46 => operands.value().and_then(|_| Some(Type::Struct([operands.value()?, Type::Narrow].into()))),
            _ => None,
        }
    }
}

/// The operands of a call, from the callee's type on.
fn from_type_on(record: &[u64]) -> Option<&[u64]> {
    match record {
        [CALL, _, flags, _, rest @ ..] if flags & HAS_MATH_FLAGS != 0 => Some(rest),
        [CALL, _, _, rest @ ..] | [INVOKE, _, _, _, _, rest @ ..] => Some(rest),
        _ => None,
    }
}

impl Type {
    fn part(&self, index: u64) -> Option<Type> {
        match self {
            Type::Struct(fields) => fields.get(index as usize).cloned(),
            Type::Row(element) => Some(Type::clone(element)),
            _ => None,
        }
    }
}

impl Operands<'_> {
    /// An operand counts back from the instruction. One that is defined later has its type beside it.
    pub fn value(&mut self) -> Option<Type> {
        let back = *self.rest.split_off_first()? as u32;
        let number = (self.known.values.len() as u32).wrapping_sub(back);
        self.known.values.get(number as usize).cloned().or_else(|| self.named_type())
    }

    fn named_type(&mut self) -> Option<Type> {
        self.known.type_at(*self.rest.split_off_first()?)
    }
}
