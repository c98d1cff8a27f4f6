//! Recognises a program whose ranks move in step, and so can take turns on a worker.
//!
//! A rank that computes keeps its worker. That costs little between collectives, where all have about the same to do,
//! but a rank that hands out tasks to whoever asks would answer late.

use super::LowerError;
use super::callers::Callers;
use super::emit::Narrow;
use super::module::Linked;
use crate::mpi::{Family, serves_whoever_is_first};
use std::collections::BTreeMap;
use wasm_encoder::Instruction::*;
use wasm_encoder::reencode::Reencode;

pub fn moves_in_step(linked: &Linked, sources: &BTreeMap<String, String>) -> Result<bool, LowerError> {
    if sources.values().any(|source| source.contains("MPI_ANY_SOURCE"))
        || linked.function_names.values().any(|name| serves_whoever_is_first(name.trim_start_matches('P')))
    {
        return Ok(false);
    }
    let collectives = Callers::find(linked, |name| Family::of(name).is_some())?;
    for (_, body) in (linked.imported_functions()..).zip(&linked.bodies).filter(|&(it, _)| collectives.include(it)) {
        // For each open block, whether it is a loop.
        let mut blocks = Vec::new();
        for operator in body.get_operators_reader()? {
            match Narrow.instruction(operator?)? {
                Loop(_) => blocks.push(true),
                Block(_) | If(_) | Try(_) | TryTable(..) => blocks.push(false),
                End | Delegate(_) => drop(blocks.pop()),
                other if collectives.are_called_by(&other) && blocks.contains(&true) => return Ok(true),
                _ => {}
            }
        }
    }
    Ok(false)
}
