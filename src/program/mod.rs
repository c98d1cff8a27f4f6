//! What the toolchain learnt about a program, for use while it runs.

mod arithmetic;
mod c_type;
pub mod layout;
pub mod paging;
pub mod races;
pub mod scopes;
mod script;

pub use arithmetic::{Arithmetic, Operator};
pub use c_type::{CType, Field, Form, Leaf, ScalarKind, TypeId};
pub use script::{Script, Source};

use crate::finding::Place;
use crate::language::Engine;
use crate::rank::Rank;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Program {
    pub files: Vec<String>,
    /// The guest passes the index of its current site with every call. Site 0 is unknown.
    pub sites: Vec<Site>,
    pub code: CodeMap,
    /// Of a Python program, which has no module of its own.
    pub script: Option<Script>,
    /// Whether the guest keeps a shadow of its memory. Types and variables are known only if it does.
    pub is_sanitized: bool,
    /// Its own code may use atomic operations, which are plain ones here.
    pub has_atomics: bool,
    /// It shares a memory with the other ranks, and takes only the pages that it stores to.
    pub is_paged: bool,
    /// Of a compiled program that can start threads.
    pub threads: Option<ThreadLayout>,
    /// The stack lies below this address, and the heap above.
    pub stack_top: u64,
    pub types: Vec<CType>,
    /// By address.
    pub globals: BTreeMap<u64, Variable>,
    /// For each function pointer, the variables of that function's guarded frame, by their offset in it.
    pub frames: BTreeMap<u64, Vec<(u64, Variable)>>,
    pub scopes: scopes::Scopes,
}

/// What each new thread needs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ThreadLayout {
    /// The first values of the thread-local variables, without the zeros that end them.
    pub locals: Vec<u8>,
    pub locals_size: u64,
    /// What the program's own frames can take together; `None` with a recursion or an array of variable length.
    pub deepest_stack: Option<u64>,
}

/// A place in the student's own source that calls a function or can trap.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Site {
    /// An index in [`Program::files`].
    pub file: u32,
    pub line: u32,
    pub last_line: u32,
    /// At an MPI call, each argument as the report names it: `total` for `&total`.
    /// At a checked load or store, the expression that is read or written.
    pub argument_names: Vec<String>,
    /// At an MPI call, what each argument points to, going by its declaration.
    pub pointees: Vec<Option<TypeId>>,
    /// At an allocation, the variable that gets the block, with the type of one element.
    pub holder: Option<Variable>,
    /// Which variables it can see: a number for [`scopes::Scopes::scope`], or 0.
    pub scope: u32,
    /// It stands for the declaration of `holder`, and has no code.
    pub is_declaration: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Variable {
    /// Empty for a string literal.
    pub name: String,
    pub c_type: Option<TypeId>,
    pub line: u32,
}

/// What the frames of a trap's stack trace stand for.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CodeMap {
    /// Each offset in the module at which the site changes, and the new site.
    pub sites: Vec<(u32, u32)>,
    /// The function that traps when the stack is used up.
    pub stack_overflow: u32,
    /// The same for a thread other than the main one.
    pub thread_overflow: Option<u32>,
    /// Whether a function of the program's own may call itself.
    pub is_recursive: bool,
    /// The function that traps when the global variables do not fit in memory.
    pub out_of_memory: u32,
}

impl Program {
    pub fn engine(&self) -> Engine {
        if self.script.is_some() { Engine::Python } else { Engine::Compiled }
    }

    pub fn known_site(&self, site: u32) -> Option<&Site> {
        self.sites.get(site as usize).filter(|_| site != 0)
    }

    pub fn place(&self, rank: Rank, site: u32) -> Place {
        let site = self.known_site(site);
        let file = self.files.get(site.map_or(0, |site| site.file as usize)).cloned().unwrap_or_default();
        Place { rank: Some(rank), file, line: site.map_or(0, |site| site.line), call: None }
    }

    pub fn c_type(&self, id: TypeId) -> Option<&CType> {
        self.types.get(id.0 as usize)
    }
}

impl CodeMap {
    pub fn site_at(&self, offset: u32) -> u32 {
        let after = self.sites.partition_point(|&(start, _)| start <= offset);
        after.checked_sub(1).map_or(0, |index| self.sites[index].1)
    }
}
