//! Lets a long loop continue in optimised code.
//!
//! Browsers optimise a hot function only for its next call, and students put everything in `main`. So each loop gets
//! a copy in a function of its own. After some iterations the loop hands its locals over, through globals, and calls
//! that function again and again for a growing number of iterations.

mod find;
mod labels;

use super::function::{Function, Placed};
use super::globals::{Carried, Globals, restore, save};
use find::{LoopInfo, lasting_locals, local_of, movable_loops};
use labels::Labels;
use std::collections::{BTreeSet, HashMap};
use wasm_encoder::{BlockType::Empty, Instruction, Instruction::*, ValType};

/// Iterations before a loop hands over: enough that the call is cheap beside them.
const PATIENCE_OF_INNERMOST: i32 = 1024;
const PATIENCE_OF_NEST: i32 = 16;
/// Each call does this share of all iterations so far, which bounds both the calls and the delay of optimised code.
const GROWTH_SHIFT: i64 = 3;
/// Bounds how much is handed over.
const MOST_LOCALS: usize = 200;

/// What a copy returns. From `LEFT` on, it left for the label that lies that much further out.
const AGAIN: i32 = 0;
const FINISHED: i32 = 1;
const LEFT: i32 = 2;

/// The functions that are added to a module. They take nothing and return an `i32`.
pub struct Copies<'a> {
    first_function: u32,
    /// This global tells where a copy's exception goes: 0 for the usual way, else 1 more than the delegate's label.
    route: u32,
    pub functions: Vec<Function<'a>>,
}

impl<'a> Copies<'a> {
    pub fn new(first_function: u32, globals: &mut Globals) -> Self {
        Copies { first_function, route: globals.add(ValType::I32), functions: Vec::new() }
    }

    pub fn outline_loops(&mut self, function: &mut Function<'a>, globals: &mut Globals) {
        let (loops, lasting) = (movable_loops(&function.steps), lasting_locals(&function.steps));
        let mut handovers = HashMap::new();
        for info in loops {
            let steps = &function.steps[info.steps.clone()];
            let state: BTreeSet<u32> = steps.iter().filter_map(local_of).filter(|it| lasting.contains(it)).collect();
            if state.len() <= MOST_LOCALS {
                let counter = function.locals.len() as u32;
                function.locals.push(ValType::I32);
                let kinds = state.iter().map_while(|&local| function.locals.get(local as usize).copied());
                let carried: Vec<_> = state.iter().copied().zip(globals.carriers(kinds)).collect();
                let copy = self.first_function + self.functions.len() as u32;
                let done = globals.add(ValType::I64);
                self.functions.push(copy_of(steps, &function.locals, &info, &carried, done, self.route));
                handovers.insert(info.steps.start, (counter, handover(&info, &carried, counter, copy, self.route)));
            }
        }
        if handovers.is_empty() {
            return;
        }
        let (mut steps, mut labels) = (Vec::new(), Labels::default());
        for (at, step) in std::mem::take(&mut function.steps).into_iter().enumerate() {
            let site = step.site;
            match handovers.remove(&at) {
                Some((counter, code)) => {
                    steps.extend([I32Const(0), LocalSet(counter), Block(Empty)].map(|it| Placed::plain(it, site)));
                    labels.copy(step, true, &mut steps);
                    // The exits of the handover are written as if it stood just inside the loop.
                    steps.extend(code.into_iter().map(|instruction| match instruction {
                        BrTable(exits, _) => {
                            let finished = 2;
                            let exits = exits.iter().map(|&it| if it == 0 { finished } else { labels.depth(it) + 1 });
                            Placed::plain(BrTable(exits.collect(), finished), site)
                        }
                        Delegate(label) => Placed::plain(Delegate(labels.depth(label) + 3), site),
                        other => Placed::seldom(other, site),
                    }));
                }
                None => labels.copy(step, false, &mut steps),
            }
        }
        function.steps = steps;
    }
}

/// The code at the head of the original loop.
fn handover<'a>(info: &LoopInfo, carried: &Carried, counter: u32, copy: u32, route: u32) -> Vec<Instruction<'a>> {
    let patience = if info.is_nest { PATIENCE_OF_NEST } else { PATIENCE_OF_INNERMOST };
    let mut code =
        vec![LocalGet(counter), I32Const(1), I32Add, LocalTee(counter), I32Const(patience), I32GtU, If(Empty)];
    code.extend(save(carried));
    code.extend(info.is_in_try.then_some(Try(Empty)));
    code.extend([Loop(Empty), Call(copy), LocalTee(counter), I32Const(AGAIN), I32Eq, BrIf(0), End]);
    if info.is_in_try {
        code.extend([CatchAll].into_iter().chain(restore(carried)));
        for label in info.handlers.iter().map(|handler| handler + 1) {
            code.extend([GlobalGet(route), I32Const(label as i32), I32Eq, If(Empty)]);
            code.extend([Try(Empty), Rethrow(2), Delegate(label), End]);
        }
        code.extend([Rethrow(0), End]);
    }
    let exits =
        (0..=info.exits.last().copied().unwrap_or(0)).map(|it| if info.exits.contains(&it) { it + 1 } else { 0 });
    code.extend(restore(carried));
    code.extend([LocalGet(counter), I32Const(LEFT), I32Sub, BrTable(exits.collect(), 0), End]);
    code
}

fn copy_of<'a>(
    steps: &[Placed<'a>],
    all_locals: &[ValType],
    info: &LoopInfo,
    carried: &Carried,
    done: u32,
    route: u32,
) -> Function<'a> {
    let (left, outcome) = (0, 1);
    let (mut locals, mut numbers) = (vec![ValType::I64, ValType::I32], HashMap::new());
    let mut renumber = |local: u32| {
        *numbers.entry(local).or_insert_with(|| {
            locals.push(all_locals.get(local as usize).copied().unwrap_or(ValType::I32));
            locals.len() as u32 - 1
        })
    };
    let carried: Vec<_> = carried.iter().map(|&(local, global)| (renumber(local), global)).collect();
    let least = if info.is_nest { 1 } else { PATIENCE_OF_INNERMOST.into() };
    let exits = info.exits.last().map_or(0, |last| last + 1);

    let mut head: Vec<_> = restore(&carried).collect();
    head.extend([GlobalGet(done), I64Const(GROWTH_SHIFT), I64ShrU, I64Const(least), I64Add, LocalSet(left)]);
    head.extend(info.is_in_try.then_some(Try(Empty)));
    // One block to leave by, one for each exit, and one to be called again.
    head.extend(std::iter::repeat_n(Block(Empty), exits as usize + 2));
    head.extend([Loop(Empty), LocalGet(left), I64Const(1), I64Sub, LocalTee(left), I64Const(0), I64LtS, BrIf(1)]);
    let mut copy: Vec<_> = head.into_iter().map(|it| Placed::plain(it, 0)).collect();

    let mut labels = Labels(vec![1]);
    for step in &steps[1..steps.len() - 1] {
        let instruction = match step.instruction {
            LocalGet(local) => LocalGet(renumber(local)),
            LocalSet(local) => LocalSet(renumber(local)),
            LocalTee(local) => LocalTee(renumber(local)),
            Delegate(depth) if depth as usize >= labels.0.len() - 1 => {
                labels.0.pop();
                let (open, label) = (labels.0.len() as u32, depth + 1 - labels.0.len() as u32);
                let outermost = Delegate(open + exits + 3);
                let code =
                    [CatchAll, I32Const(label as i32), LocalSet(outcome), Try(Empty), Rethrow(1), outermost, End];
                copy.extend(code.map(|it| Placed::plain(it, step.site)));
                continue;
            }
            ref other => other.clone(),
        };
        labels.copy(Placed { instruction, ..*step }, false, &mut copy);
    }

    let mut tail = vec![End, I32Const(FINISHED), LocalSet(outcome), Br(exits + 1), End];
    tail.extend([GlobalGet(done), GlobalGet(done), I64Const(GROWTH_SHIFT), I64ShrU, I64Add, I64Const(least), I64Add]);
    tail.extend([GlobalSet(done), Br(exits), End]);
    for exit in 0..exits {
        tail.extend([I32Const(LEFT + exit as i32), LocalSet(outcome), Br(exits - exit - 1), End]);
    }
    if info.is_in_try {
        tail.extend(
            [CatchAll, LocalGet(outcome), GlobalSet(route)].into_iter().chain(save(&carried)).chain([Rethrow(0), End]),
        );
    }
    tail.extend(save(&carried).chain([LocalGet(outcome), End]));
    copy.extend(tail.into_iter().map(|it| Placed::plain(it, 0)));
    Function { parameters: 0, locals, steps: copy }
}
