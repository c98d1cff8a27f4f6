//! Lets MPI call a function of the program that was cast to a callback type which it does not have.
//!
//! Older codes reduce with a function that returns `int`, or handle errors without the `...`. That works on
//! x86-64, where an indirect call in WebAssembly would trap. So the gate calls each such function directly.

use super::LowerError;
use super::function::{Address, Function, Step};
use super::module::Linked;
use crate::toolchain::debug::DebugInfo;
use wasmparser::{BlockType, Operator, ValType};

/// In `gate.c`.
pub const GATE: &str = "mpilab_call_back";

pub fn adapt<'a>(mut gate: Function<'a>, linked: &Linked, debug: &DebugInfo) -> Result<Function<'a>, LowerError> {
    let is_own = |&(_, function): &(u64, u32)| {
        let body = function.checked_sub(linked.imported_functions()).and_then(|it| linked.bodies.get(it as usize));
        body.is_some_and(|body| {
            debug.has_lines(body.range().start - linked.code_start..body.range().end - linked.code_start)
        })
    };
    let own: Vec<(u64, u32)> = linked.function_pointers()?.into_iter().filter(is_own).collect();
    for step in std::mem::take(&mut gate.steps) {
        let Operator::CallIndirect { type_index, .. } = step.operator else {
            gate.steps.push(step);
            continue;
        };
        let called_as = linked.types.get(type_index as usize).ok_or(LowerError::Missing("a function's type"))?;
        // The arguments, and then the function pointer.
        let first = gate.locals.len() as u32;
        gate.locals.extend(called_as.params().iter().chain([&ValType::I64]));
        let locals = first..gate.locals.len() as u32;

        let mut code: Vec<Operator> =
            locals.clone().rev().map(|local_index| Operator::LocalSet { local_index }).collect();
        let result = called_as.results().first().map_or(BlockType::Empty, |&kind| BlockType::Type(kind));
        code.push(Operator::Block { blockty: result });
        for &(pointer, function_index) in &own {
            let real = linked.signature(function_index)?;
            if real != called_as && called_as.params().starts_with(real.params()) {
                code.extend([
                    Operator::LocalGet { local_index: locals.end - 1 },
                    Operator::I64Const { value: pointer as i64 },
                ]);
                code.extend([Operator::I64Eq, Operator::If { blockty: BlockType::Empty }]);
                code.extend(
                    locals.clone().take(real.params().len()).map(|local_index| Operator::LocalGet { local_index }),
                );
                code.push(Operator::Call { function_index });
                // A branch drops a result too many. A missing one is MPI_SUCCESS.
                code.extend((real.results() != called_as.results()).then_some(Operator::I32Const { value: 0 }));
                code.extend([Operator::Br { relative_depth: 1 }, Operator::End]);
            }
        }
        code.extend(locals.map(|local_index| Operator::LocalGet { local_index }));
        code.extend([step.operator, Operator::End]);
        gate.steps.extend(code.into_iter().map(|operator| Step { operator, address: Address::None, site: 0 }));
    }
    Ok(gate)
}
