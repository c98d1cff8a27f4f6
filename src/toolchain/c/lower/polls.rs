//! Lets the deadlock checker see the wasm locals of a guest that polls.
//!
//! A polling rank counts as waiting if its memory is the same at two failed polls. Code may keep a loop's counter
//! in a local, so before each call that may lead to a poll, a function stores a digest of its locals and its callers'.

use super::callers::{CallGraph, Callers};
use super::emit::UNALIGNED;
use super::function::{Address, Function, Placed};
use super::module::Linked;
use wasm_encoder::{Instruction, Instruction::*, ValType};

/// In `gate.c`. The linker leaves it out of a program that never polls.
const POLL: &str = "mpilab_poll";
/// Odd, so that multiplying by it loses nothing.
const SCRAMBLE: i64 = 0x2545_f491_4f6c_dd1d;

/// All that may lead to a poll.
pub struct Pollers(Callers);

impl Pollers {
    pub fn find(linked: &Linked, graph: &CallGraph) -> Pollers {
        Pollers(graph.callers_of(linked.function_named(POLL).ok()))
    }

    pub fn are_called_by(&self, instruction: &Instruction) -> bool {
        self.0.are_called_by(instruction)
    }

    /// Covers the locals from `first_local` on.
    pub fn add_digests(&self, index: u32, function: &mut Function, first_local: usize, linked: &Linked) {
        if !self.0.include(index) {
            return;
        }
        let (word, callers_digest) = (I64Const(linked.digest_address as i64), function.locals.len() as u32);
        let mut steps = vec![
            Placed::plain(word.clone(), 0),
            Placed { address: Address::OnTop, ..Placed::plain(I64Load(UNALIGNED), 0) },
            Placed::plain(LocalSet(callers_digest), 0),
        ];
        for original in std::mem::take(&mut function.steps) {
            if self.0.are_called_by(&original.instruction) {
                let locals = (0..).zip(&function.locals).skip(first_local);
                let digest = [word.clone(), LocalGet(callers_digest)].into_iter().chain(locals.flat_map(mix_in));
                steps.extend(digest.map(|instruction| Placed::plain(instruction, original.site)));
                let store = Placed::plain(I64Store(UNALIGNED), original.site);
                steps.push(Placed { address: Address::Beneath(ValType::I64), ..store });
            }
            steps.push(original);
        }
        function.locals.push(ValType::I64);
        function.steps = steps;
    }
}

/// Mixes a local into the digest on top of the operand stack.
fn mix_in<'a>((local_index, kind): (u32, &ValType)) -> impl Iterator<Item = Instruction<'a>> + use<'a> {
    let as_words = match kind {
        ValType::I32 => vec![vec![I64ExtendI32U]],
        ValType::I64 => vec![Vec::new()],
        ValType::F32 => vec![vec![I32ReinterpretF32, I64ExtendI32U]],
        ValType::F64 => vec![vec![I64ReinterpretF64]],
        ValType::V128 => vec![vec![I64x2ExtractLane(0)], vec![I64x2ExtractLane(1)]],
        ValType::Ref(_) => Vec::new(),
    };
    as_words.into_iter().flat_map(move |convert| {
        let scramble = [I64Xor, I64Const(SCRAMBLE), I64Mul, I64Const(29), I64Rotl];
        [LocalGet(local_index)].into_iter().chain(convert).chain(scramble)
    })
}
