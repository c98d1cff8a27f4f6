//! What each function of the module means to these checks, going by the names that the linker knows.

use crate::program::Arithmetic;
use crate::toolchain::c::lower::module::Linked;
use std::collections::{BTreeSet, HashMap};
use wasmparser::ValType;

#[derive(Clone, Copy, PartialEq)]
pub enum Callee {
    /// The student's. It takes and gives unset values as they are.
    Own,
    /// It may ignore an argument, as a collective does on the ranks that are not its root.
    Lenient,
    /// The sanitizer's, for so many bytes.
    Check {
        size: u64,
        is_store: bool,
    },
    /// Sets a run of the shadow, and allows the bytes if it says so.
    SetsShadow {
        allows: bool,
    },
    Signed(Arithmetic),
    Allocates,
    Seeds,
    Draws(ValType),
    Library,
}

const ALLOCATORS: [&str; 5] = ["malloc", "realloc", "aligned_alloc", "memalign", "valloc"];
const SEEDERS: [&str; 5] = ["srand", "srandom", "srand48", "seed48", "initstate"];
const GENERATORS: [&str; 9] =
    ["rand", "random", "rand_r", "drand48", "erand48", "lrand48", "nrand48", "mrand48", "jrand48"];
/// The other engines of `<random>` draw from one of these.
const ENGINES: [&str; 3] = ["linear_congruential_engine<", "mersenne_twister_engine<", "subtract_with_carry_engine<"];

pub struct Callees(HashMap<u32, Callee>);

impl Callees {
    pub fn new(linked: &Linked, own: &BTreeSet<u32>) -> Callees {
        let named =
            linked.function_names.iter().filter_map(|(&index, name)| Some((index, callee(linked, index, name)?)));
        Callees(named.chain(own.iter().map(|&index| (index, Callee::Own))).collect())
    }

    pub fn get(&self, function: u32) -> Callee {
        self.0.get(&function).copied().unwrap_or(Callee::Library)
    }

    pub fn is_own(&self, function: u32) -> bool {
        self.get(function) == Callee::Own
    }
}

fn callee(linked: &Linked, index: u32, name: &str) -> Option<Callee> {
    let result = || linked.signature(index).ok()?.results().first().copied();
    let is_engine =
        name.strip_prefix("std::__2::").is_some_and(|it| ENGINES.iter().any(|engine| it.starts_with(engine)));
    let member = name.split_once(">::").map(|(_, member)| member).filter(|_| is_engine).unwrap_or_default();
    Some(match name {
        _ if name.starts_with("__asan_set_shadow_") => Callee::SetsShadow { allows: name.ends_with("_00") },
        _ if name.starts_with("__asan_") => {
            Callee::Check { size: linked.checked_size(index)?, is_store: name.starts_with("__asan_store") }
        }
        _ if ["MPI_", "PMPI_", "__kmpc_"].iter().any(|prefix| name.starts_with(prefix)) => Callee::Lenient,
        _ if ALLOCATORS.contains(&name) || name.starts_with("operator new") => {
            (result()? == ValType::I64).then_some(Callee::Allocates)?
        }
        _ if GENERATORS.contains(&name) || member.starts_with("operator()") => Callee::Draws(result()?),
        _ if SEEDERS.contains(&name) || member.starts_with("seed") || member.contains("_engine") => Callee::Seeds,
        _ => Callee::Signed(Arithmetic::of_function(name.as_bytes())?),
    })
}

/// The functions of `assets/guest/sanitizer/` that the added code calls.
pub struct Hooks {
    pub uses: u32,
    pub store: u32,
    pub declare: u32,
    pub receive: u32,
    pub allocate: u32,
    pub overflow: u32,
    pub seed: u32,
    pub draw: u32,
    /// The checks of a load of 1, 2, 4 and 8 bytes, and then that of a pointer which is followed.
    pub using: [u32; 5],
    pub carrying: [u32; 5],
}

impl Hooks {
    pub fn find(linked: &Linked) -> Option<Hooks> {
        let named = linked.function_names.iter().map(|(&index, &name)| (name, index));
        let named: HashMap<&str, u32> =
            named.filter(|(name, _)| name.starts_with("mpilab_seldom_") || name.starts_with("__asan_")).collect();
        let hook = |name: &str| named.get(&*format!("mpilab_seldom_{name}")).copied();
        let checks = |names: [&str; 5]| {
            let found = names.iter().map(|name| named.get(&*format!("__asan_{name}_noabort")).copied());
            found.collect::<Option<Vec<u32>>>()?.try_into().ok()
        };
        Some(Hooks {
            uses: hook("use")?,
            store: hook("store")?,
            declare: hook("declare")?,
            receive: hook("receive")?,
            allocate: hook("allocate")?,
            overflow: hook("overflow")?,
            seed: hook("seed")?,
            draw: hook("draw")?,
            using: checks(["use1", "use2", "use4", "use8", "follow8"])?,
            carrying: checks(["carry1", "carry2", "carry4", "carry8", "take8"])?,
        })
    }
}
