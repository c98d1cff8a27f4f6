//! Takes each function through the passes that apply to it.

use super::callers::CallGraph;
use super::depth::Depth;
use super::emit::{Body, emit};
use super::frames::Frames;
use super::function::Function;
use super::globals::Globals;
use super::helpers::{Helper, Helpers};
use super::loops::Copies;
use super::module::Linked;
use super::numbers::Numbers;
use super::polls::Pollers;
use super::races::Races;
use super::threads::Threads;
use super::ticks::{TICK, Ticks};
use super::{LowerError, callbacks, slots};
use crate::toolchain::c::debug::DebugInfo;
use std::collections::BTreeSet;
use wasm_encoder::ValType;

pub struct Code {
    /// The module's own functions, then the helpers, then the copies of loops.
    pub bodies: Vec<Body>,
    pub loop_copies: usize,
    pub globals: Vec<ValType>,
    pub is_recursive: bool,
    pub thread_overflow: Option<u32>,
}

pub fn rewrite(linked: &Linked, debug: &mut DebugInfo, helpers: &Helpers) -> Result<Code, LowerError> {
    let functions = linked.imported_functions()..linked.function_types.len() as u32;
    let own: BTreeSet<u32> = functions.clone().filter(|&index| debug.has_lines(linked.code_of(index))).collect();
    let mut own_pointers = linked.function_pointers()?;
    own_pointers.retain(|(_, function)| own.contains(function));
    own_pointers.iter().for_each(|&(pointer, function)| debug.add_frame(linked.code_of(function).start, pointer));

    let (graph, mut globals) = (CallGraph::read(linked)?, Globals::from(helpers.depth + 1));
    let mut copies = Copies::new(functions.end + Helper::ALL.len() as u32, &mut globals);
    let mut depth = Depth::new(linked, &graph, &own, &mut globals)?;
    // An optimiser changes the number of turns, so only unoptimised code counts its work.
    let work = debug.is_unoptimised().then_some(linked.work_address);
    let (pollers, ticks) =
        (Pollers::find(linked, &graph), Ticks::new(linked.function_named(TICK)?, work, &mut globals));
    let threads = Threads::find(linked, ticks.turns, &mut globals);
    let races = Races::find(linked).filter(|_| debug.is_unoptimised());
    let frames = Frames::new(linked, &graph, &own, debug);
    let numbers = Numbers::new(linked, &own, &mut globals);
    let mut bodies = Vec::new();
    for (index, body) in functions.zip(&linked.bodies) {
        let mut function = Function::read(index, body, linked, debug)?;
        races.inspect(|races| races.mark_updates(&mut function, linked));
        let unset = numbers.as_ref().map(|it| it.add_to(index, &mut function, linked, debug)).unwrap_or_default();
        // The locals that unoptimised code starts with only hold values on their way to memory.
        let first_variable = if debug.is_unoptimised() { function.locals.len() } else { 0 };
        let start = linked.code_of(index).start;
        let promoted = match debug.is_unoptimised() {
            true => slots::promote(&mut function, linked.stack_pointer, debug.scalar_slots(start)).unwrap_or_default(),
            false => slots::Promoted::default(),
        };
        pollers.add_digests(index, &mut function, first_variable, linked);
        if own.contains(&index) {
            ticks.add_to(&mut function, depth.is_recursive(index), linked);
        }
        if let Some(frames) = &frames {
            frames.add_to(&mut function, start, promoted, &unset, &pollers, linked, debug, &mut globals);
        }
        if linked.function_names.get(&index) == Some(&callbacks::GATE) {
            callbacks::tolerate_casts(&mut function, linked, &own_pointers);
        }
        depth.add_to(index, &mut function, linked, helpers, &mut globals)?;
        races.inspect(|races| races.add_to(&mut function, linked));
        if own.contains(&index) {
            copies.outline_loops(&mut function, &mut globals);
        }
        threads.inspect(|threads| threads.add_to(index, &mut function, linked, helpers));
        bodies.push(emit(function, linked, helpers));
    }
    let resumption = depth.resumption(helpers);
    for helper in Helper::ALL {
        let mut opening = threads.map_or(Vec::new(), |threads| threads.opening(helper, linked, helpers));
        opening.extend(resumption.iter().flatten().filter(|_| helper == Helper::ResumeCall).cloned());
        let bytes = helpers.body(helper, linked, &opening)?;
        bodies.push(Body { bytes, ..Body::default() });
    }
    let loop_copies = copies.functions.len();
    bodies.extend(copies.functions.into_iter().map(|copy| emit(copy, linked, helpers)));
    let thread_overflow = threads.map(|threads| threads.overflow);
    Ok(Code { bodies, loop_copies, thread_overflow, globals: globals.added, is_recursive: resumption.is_some() })
}
