//! Lets MPI call functions whose type is not quite the one that the standard asks for.
//!
//! Programs cast a user operation that returns `int`, or an error handler without `...`. That works on x86-64,
//! whereas WebAssembly traps, so such functions are called directly.

use super::function::{Function, Placed};
use super::module::Linked;
use wasm_encoder::{BlockType, Instruction::*, ValType};
use wasmparser::FuncType;

/// In `gate.c`.
pub const GATE: &str = "mpilab_call_back";

/// `targets` has the student's own functions, each with its pointer.
pub fn tolerate_casts(function: &mut Function, linked: &Linked, targets: &[(u64, u32)]) {
    let pointer = function.add_local(ValType::I64);
    let mut steps = Vec::new();
    for step in std::mem::take(&mut function.steps) {
        let CallIndirect { type_index, .. } = step.instruction else {
            steps.push(step);
            continue;
        };
        let Some(wanted) = linked.types.get(type_index as usize) else { continue };
        let (mut code, mut cases) = (vec![LocalSet(pointer)], 0);
        for &(address, target) in targets {
            let Some(actual) = linked.signature(target).ok().filter(|actual| is_near(actual, wanted)) else { continue };
            code.extend([LocalGet(pointer), I64Const(address as i64), I64Eq, If(BlockType::FunctionType(type_index))]);
            code.extend(std::iter::repeat_n(Drop, wanted.params().len() - actual.params().len()));
            code.push(Call(target));
            if actual.results() != wanted.results() {
                code.extend(std::iter::repeat_n(Drop, actual.results().len()));
                code.extend(std::iter::repeat_n(I32Const(0), wanted.results().len()));
            }
            code.push(Else);
            cases += 1;
        }
        code.extend([LocalGet(pointer), step.instruction].into_iter().chain(std::iter::repeat_n(End, cases)));
        steps.extend(code.into_iter().map(|instruction| Placed::plain(instruction, 0)));
    }
    function.steps = steps;
}

fn is_near(actual: &FuncType, wanted: &FuncType) -> bool {
    actual != wanted && !actual.params().is_empty() && wanted.params().starts_with(actual.params())
}
