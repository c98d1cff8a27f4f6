//! Takes each function through the passes that apply to it.

use super::emit::{Body, emit};
use super::function::Function;
use super::helpers::{Helper, Helpers};
use super::loops::Copies;
use super::module::Linked;
use super::polls::Pollers;
use super::{LowerError, callbacks, slots};
use crate::toolchain::debug::DebugInfo;
use wasm_encoder::ValType;

pub struct Code {
    /// The module's own functions, then the helpers, then the copies of loops.
    pub bodies: Vec<Body>,
    pub loop_copies: usize,
    pub loop_globals: Vec<ValType>,
}

pub fn rewrite(linked: &Linked, debug: &mut DebugInfo, helpers: &Helpers) -> Result<Code, LowerError> {
    let mut own_pointers = linked.function_pointers()?;
    own_pointers.retain(|&(_, function)| debug.has_lines(linked.code_of(function)));
    own_pointers.iter().for_each(|&(pointer, function)| debug.add_frame(linked.code_of(function).start, pointer));

    let first_copy = linked.function_types.len() + Helper::ALL.len();
    let mut copies = Copies::new(first_copy as u32, helpers.stack_mark + 1);
    let pollers = Pollers::find(linked)?;
    let mut bodies = Vec::new();
    for (index, body) in (linked.imported_functions()..).zip(&linked.bodies) {
        let mut function = Function::read(index, body, linked, debug)?;
        // The locals that unoptimised code starts with only hold values on their way to memory.
        let first_variable = if debug.is_unoptimised() { function.locals.len() } else { 0 };
        if debug.is_unoptimised() {
            slots::promote(&mut function, linked.stack_pointer, debug.scalar_slots(linked.code_of(index).start));
        }
        pollers.add_digests(index, &mut function, first_variable, linked);
        if debug.has_lines(linked.code_of(index)) {
            copies.outline_loops(&mut function);
        }
        if linked.function_names.get(&index) == Some(&callbacks::GATE) {
            callbacks::tolerate_casts(&mut function, linked, &own_pointers);
        }
        bodies.push(emit(function, linked, helpers));
    }
    for helper in Helper::ALL {
        bodies.push(Body { bytes: helpers.body(helper, linked)?, ..Body::default() });
    }
    let loop_copies = copies.functions.len();
    bodies.extend(copies.functions.into_iter().map(|copy| emit(copy, linked, helpers)));
    Ok(Code { bodies, loop_copies, loop_globals: copies.globals })
}
