//! Lets the deadlock checker see the wasm locals of a guest that polls.
//!
//! A polling rank counts as waiting if its memory is the same at two failed polls. Optimised code keeps a loop's counter
//! in a local, so before each call that may lead to a poll, a function stores a digest of its locals and its callers'.

use super::LowerError;
use super::function::{Address, Function, Step};
use super::module::Linked;
use crate::mpi::is_poll;
use std::collections::{HashMap, HashSet};
use wasmparser::{MemArg, MemArgTarget, Operator, ValType};

/// Odd, so that multiplying by it loses nothing.
const SCRAMBLE: i64 = 0x2545_f491_4f6c_dd1d;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Callee {
    Function(u32),
    /// Whichever function of this type a pointer names.
    OfType(u32),
}

/// All that may lead to a poll.
#[derive(Default)]
pub struct Pollers(HashSet<Callee>);

impl Pollers {
    pub fn find(linked: &Linked) -> Result<Pollers, LowerError> {
        let polls = linked.function_names.iter().filter(|(_, name)| is_poll(name.trim_start_matches('P')));
        let mut pending: Vec<Callee> = polls.map(|(&index, _)| Callee::Function(index)).collect();
        if pending.is_empty() {
            return Ok(Pollers::default());
        }
        let mut callers: HashMap<Callee, Vec<Callee>> = HashMap::new();
        for (index, body) in (linked.imported_functions()..).zip(&linked.bodies) {
            for operator in body.get_operators_reader()? {
                if let Some(callee) = callee(&operator?) {
                    callers.entry(callee).or_default().push(Callee::Function(index));
                }
            }
        }
        for (_, function) in linked.function_pointers()? {
            let by_pointer = linked.function_types.get(function as usize).copied().map(Callee::OfType);
            callers.entry(Callee::Function(function)).or_default().extend(by_pointer);
        }
        let mut found = HashSet::new();
        while let Some(callee) = pending.pop() {
            found.insert(callee);
            pending.extend(callers.remove(&callee).unwrap_or_default());
        }
        Ok(Pollers(found))
    }

    pub fn add_digests<'a>(&self, index: u32, mut function: Function<'a>, linked: &Linked) -> Function<'a> {
        if !self.0.contains(&Callee::Function(index)) {
            return function;
        }
        let memarg = MemArg { align: 3, max_align: 3, offset: 0, target: MemArgTarget::Memory(0), ordering: None };
        let (word, callers_digest) =
            (Operator::I64Const { value: linked.digest_address as i64 }, function.locals.len() as u32);
        let step = |operator, address, site| Step { operator, address, site };
        let mut steps = vec![
            step(word.clone(), Address::None, 0),
            step(Operator::I64Load { memarg }, Address::OnTop, 0),
            step(Operator::LocalSet { local_index: callers_digest }, Address::None, 0),
        ];
        for original in function.steps {
            if callee(&original.operator).is_some_and(|callee| self.0.contains(&callee)) {
                let start = [word.clone(), Operator::LocalGet { local_index: callers_digest }];
                let digest = start.into_iter().chain((0..).zip(&function.locals).flat_map(mix_in));
                steps.extend(digest.map(|operator| step(operator, Address::None, original.site)));
                steps.push(step(Operator::I64Store { memarg }, Address::Beneath(ValType::I64), original.site));
            }
            steps.push(original);
        }
        function.locals.push(ValType::I64);
        Function { steps, ..function }
    }
}

fn callee(operator: &Operator) -> Option<Callee> {
    match *operator {
        Operator::Call { function_index } | Operator::ReturnCall { function_index } => {
            Some(Callee::Function(function_index))
        }
        Operator::CallIndirect { type_index, .. } | Operator::ReturnCallIndirect { type_index, .. } => {
            Some(Callee::OfType(type_index))
        }
        _ => None,
    }
}

/// Mixes a local into the digest on top of the operand stack.
fn mix_in<'a>((local_index, kind): (u32, &ValType)) -> impl Iterator<Item = Operator<'a>> + use<'a> {
    use Operator::*;
    let as_words = match kind {
        ValType::I32 => vec![vec![I64ExtendI32U]],
        ValType::I64 => vec![Vec::new()],
        ValType::F32 => vec![vec![I32ReinterpretF32, I64ExtendI32U]],
        ValType::F64 => vec![vec![I64ReinterpretF64]],
        ValType::V128 => vec![vec![I64x2ExtractLane { lane: 0 }], vec![I64x2ExtractLane { lane: 1 }]],
        ValType::Ref(_) => Vec::new(),
    };
    as_words.into_iter().flat_map(move |convert| {
        let scramble = [I64Xor, I64Const { value: SCRAMBLE }, I64Mul, I64Const { value: 29 }, I64Rotl];
        [LocalGet { local_index }].into_iter().chain(convert).chain(scramble)
    })
}
