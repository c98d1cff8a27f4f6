//! Makes code that computes for long call the runtime now and then.
//!
//! At such a tick a rank lets the others on its worker run, sends its output, and tells which line it is on.
//! The turns from which ticks are counted are also the rank's work.

use super::emit::UNALIGNED;
use super::function::{Address, Function, Placed};
use super::globals::Globals;
use super::module::Linked;
use wasm_encoder::{BlockType::Empty, Instruction::*, ValType};

/// In `gate.c`.
pub const TICK: &str = "mpilab_tick";
/// Iterations of a loop without calls or inner loops from tick to tick: some tens of microseconds.
const PLAIN_TURNS: i32 = 1 << 16;
/// The same for all other loops and all recursive calls together.
const OTHER_TURNS: i32 = 1 << 12;

pub struct Ticks {
    tick: u32,
    /// The global that counts the other turns. Plain loops count in a local, which is quicker.
    pub turns: u32,
    /// The address of the count of all turns, where one is kept.
    work: Option<u64>,
}

impl Ticks {
    pub fn new(tick: u32, work: Option<u64>, globals: &mut Globals) -> Ticks {
        Ticks { tick, turns: globals.add(ValType::I32), work }
    }

    pub fn add_to(&self, function: &mut Function, is_recursive: bool, linked: &Linked) {
        // For each loop: where it starts, whether it is plain, and the site of its last branch.
        let mut loops: Vec<(usize, bool, u32)> = Vec::new();
        let mut open: Vec<Option<usize>> = Vec::new();
        for (at, step) in function.steps.iter().enumerate() {
            let innermost = open.iter().flatten().next_back().map(|&index| &mut loops[index]);
            match (&step.instruction, innermost) {
                (&Call(callee), _) if linked.is_check(callee) => {}
                (Loop(_) | Call(_) | CallIndirect { .. }, Some((_, is_plain, _))) => *is_plain = false,
                (Br(_) | BrIf(_), Some((_, _, site))) if step.site != 0 => *site = step.site,
                _ => {}
            }
            match step.instruction {
                Loop(_) => {
                    open.push(Some(loops.len()));
                    loops.push((at, true, step.site));
                }
                Block(_) | If(_) | Try(_) => open.push(None),
                End | Delegate(_) => drop(open.pop()),
                _ => {}
            }
        }
        let local = function.add_local(ValType::I32);
        let mut steps = if is_recursive { self.count(None, function.first_site()) } else { Vec::new() };
        let mut loops = loops.into_iter().peekable();
        for (at, step) in std::mem::take(&mut function.steps).into_iter().enumerate() {
            steps.push(step);
            if let Some((_, is_plain, site)) = loops.next_if(|(start, ..)| *start == at) {
                steps.extend(self.count(is_plain.then_some(local), site));
            }
        }
        function.steps = steps;
    }

    /// Counts one turn.
    fn count<'a>(&self, local: Option<u32>, site: u32) -> Vec<Placed<'a>> {
        let (get, set, turns) = match local {
            Some(local) => (LocalGet(local), LocalSet(local), PLAIN_TURNS),
            None => (GlobalGet(self.turns), GlobalSet(self.turns), OTHER_TURNS),
        };
        let count = [get.clone(), I32Const(1), I32Add, set, get, I32Const(turns - 1), I32And, I32Eqz];
        let tick = count.into_iter().chain([If(Empty), Call(self.tick), End]).map(|it| Placed::seldom(it, site));
        self.work.into_iter().flat_map(|address| increment(address, site)).chain(tick).collect()
    }
}

fn increment<'a>(address: u64, site: u32) -> [Placed<'a>; 6] {
    let plain = |instruction| Placed::plain(instruction, site);
    [
        plain(I64Const(address as i64)),
        plain(I64Const(address as i64)),
        Placed { address: Address::OnTop, ..plain(I64Load(UNALIGNED)) },
        plain(I64Const(1)),
        plain(I64Add),
        Placed { address: Address::Beneath(ValType::I64), ..plain(I64Store(UNALIGNED)) },
    ]
}
