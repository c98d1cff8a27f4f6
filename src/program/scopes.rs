//! Which variables each site of a compiled program can see, where they lie, and how to read them.
//!
//! Each running function of the student's has a *record* on its stack, made of 32-bit words. `lower/frames.rs` writes
//! the records, and `guest::variables` reads them.

use super::{ScalarKind, Site};
use crate::request::Breakpoint;
use serde::{Deserialize, Serialize};

/// The words of a record: the caller's record or 0, the site of the latest call or 0, and the frame pointer.
pub const CALLER_WORD: u32 = 0;
pub const SITE_WORD: u32 = 1;
pub const FRAME_WORD: u32 = 2;
/// From here on, each function has words of its own.
pub const FIRST_FREE_WORD: u32 = 3;
pub const WORD: u64 = 4;
const MOST_DIMENSIONS: usize = 16;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Scopes {
    /// Of the guest's variable that points to the innermost record. 0 if the guest keeps no records.
    pub innermost: u64,
    pub routines: Vec<Routine>,
    /// [`super::Site::scope`] counts these from 1.
    pub scopes: Vec<Scope>,
    pub globals: Vec<Declared>,
    pub layouts: Vec<Layout>,
    /// Each breakpoint, and the line on which it stops, unless it has no code to stop at.
    pub breakpoints: Vec<(Breakpoint, Option<u32>)>,
}

/// A function of the student's.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Routine {
    /// Empty for one that the compiler has made to call another.
    pub name: String,
    /// Inner ones after outer ones.
    pub variables: Vec<Declared>,
    /// Those that count their iterations, outer ones first.
    pub loops: Vec<CountedLoop>,
    /// For the offset in the frame of a variable that has no shadow, the word that is not 0 while it is unset.
    pub unset_words: Vec<(u64, u32)>,
    /// The offsets of the variables that a loop keeps in locals. After an unforeseen trap, their memory may be behind.
    pub lagging: Vec<u64>,
    /// The size of its record.
    pub words: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CountedLoop {
    pub line: u32,
    /// It counts from 1.
    pub word: u32,
    /// Sorted.
    pub sites: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Scope {
    pub routine: u32,
    /// Those of the blocks around it, also if a later line declares them.
    pub variables: Vec<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Declared {
    pub name: String,
    /// As the program spells it.
    pub type_name: String,
    pub layout: LayoutId,
    /// 0 for a parameter, which is there from the start.
    pub line: u32,
    pub home: Home,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Home {
    Address(u64),
    /// At this offset from the frame pointer.
    Frame(u64),
    /// At the address that is stored at this offset.
    BehindFrame(u64),
    /// At the address in this word of the record, as a variable-length array is.
    BehindWord(u32),
    /// A constant for which the compiler has made no room, as its bits.
    Constant(u64),
    /// No code touches it.
    Unused,
    Unknown,
}

/// An index in [`Scopes::layouts`]. The first is opaque.
pub type LayoutId = u32;

/// A type, as far as reading a value needs it. Unlike a [`super::CType`], it leads on through pointers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Layout {
    Scalar(ScalarKind, u64),
    /// With the type of its numbers.
    Enumeration(LayoutId, Vec<(i64, String)>),
    /// Of an MPI object.
    Handle,
    Pointer(LayoutId),
    Reference(LayoutId),
    Array(LayoutId, Length),
    Record(Vec<Member>, u64),
    /// With the type of its elements, and of its values if it maps.
    Container(Container, LayoutId, Option<LayoutId>, u64),
    /// With its size, or 0.
    Opaque(u64),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Length {
    Fixed(u64),
    /// It is stored at this offset from the frame pointer.
    InFrame(u64),
    Unknown,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Member {
    /// Empty for a base class, or a struct or union without a name.
    pub name: String,
    pub offset: u64,
    /// Of a bit-field: its first bit after `offset`, and its width.
    pub bits: Option<(u32, u32)>,
    pub layout: LayoutId,
}

/// How a class of libc++ keeps its elements.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Container {
    /// Between two pointers.
    Vector,
    /// A pointer and a count.
    Span,
    Bits,
    String,
    StringView,
    Deque,
    List,
    Tree,
    Table,
    /// A smart pointer.
    Owner,
}

impl Scopes {
    pub fn scope(&self, number: u32) -> Option<(&Scope, &Routine)> {
        let scope = self.scopes.get(number.checked_sub(1)? as usize)?;
        Some((scope, self.routines.get(scope.routine as usize)?))
    }

    /// The local variables that are in scope at `site`, and declared by the end of its line.
    pub fn seen_from<'a>(&'a self, site: &Site) -> impl DoubleEndedIterator<Item = &'a Declared> + use<'a> {
        let (line, scope) = (site.line, self.scope(site.scope).into_iter());
        let all = scope.flat_map(|(scope, routine)| scope.variables.iter().map(|&it| &routine.variables[it as usize]));
        all.filter(move |variable| variable.line <= line)
    }

    /// Whether one of them needs the bytes at this offset in the frame. It is asked only of those without an address.
    pub fn sees_slot(&self, site: &Site, offset: u64) -> bool {
        self.seen_from(site).any(|variable| match (variable.home, self.layout(variable.layout)) {
            (Home::Frame(start), &Layout::Scalar(_, size)) => offset.wrapping_sub(start) < size,
            (Home::Frame(start) | Home::BehindFrame(start), _) => start == offset,
            (Home::BehindWord(_), _) => self.has_length_at(variable.layout, offset),
            _ => false,
        })
    }

    fn has_length_at(&self, array: LayoutId, offset: u64) -> bool {
        let inner =
            |layout: &&Layout| if let Layout::Array(element, _) = layout { Some(self.layout(*element)) } else { None };
        let mut dimensions = std::iter::successors(Some(self.layout(array)), inner).take(MOST_DIMENSIONS);
        dimensions.any(|layout| matches!(layout, Layout::Array(_, Length::InFrame(at)) if *at == offset))
    }

    /// If `site` makes a variable-length array, the word of the record that gets its address.
    pub fn array_word(&self, site: &Site) -> Option<u32> {
        let (holder, (_, routine)) = (site.holder.as_ref()?, self.scope(site.scope)?);
        routine.variables.iter().find_map(|variable| match variable.home {
            Home::BehindWord(word) if (&variable.name, variable.line) == (&holder.name, holder.line) => Some(word),
            _ => None,
        })
    }

    pub fn layout(&self, id: LayoutId) -> &Layout {
        self.layouts.get(id as usize).unwrap_or(&Layout::Opaque(0))
    }
}
