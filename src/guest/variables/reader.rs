//! Reads a value from a compiled guest's memory, going by its type. Nothing that the memory holds is trusted.

use super::containers::{Elements, Words, elements};
use crate::check::memory::{Object, Objects, Storage};
use crate::mpi::Process;
use crate::mpi::datatype::Representation;
use crate::program::scopes::{Container, Layout, LayoutId, Length, Member};
use crate::program::{Form, Program, ScalarKind};
use crate::trace::variables::{Content, Missing};
use crate::trace::{Value, scalar};
use std::cell::RefCell;
use std::ops::Range;

/// Of structs, arrays and pointers inside each other.
const DEEPEST: usize = 12;
const POINTER: u64 = 8;
/// Each look at the guest's memory leaves WebAssembly, so it takes this much.
const WINDOW: u64 = 512;
const CHARACTERS_OF_A_VALUE: usize = 16;
/// The variables of one stack together get as many values as so many long ones.
const LONG_VARIABLES: usize = 16;
const NOT_RECORDED: Content = Content::Missing(Missing::NotRecorded);

/// Some bytes, and those of them that nothing has set.
type UnsetParts = (Range<u64>, Vec<(Range<u64>, u16)>);

pub struct Reader<'a> {
    pub mpi: &'a Process,
    pub program: &'a Program,
    objects: &'a Objects,
    /// The frame pointer of the function whose variables are being read.
    pub frame: u64,
    /// Above it on the first stack lies only what started the program.
    pub outermost_record: Option<u64>,
    /// How many values each variable gets, all of them together, and the one that is being read.
    each: usize,
    all: usize,
    left: usize,
    /// The targets of the pointers that lead to the value that is being read.
    path: Vec<(u64, LayoutId)>,
    window: (u64, Vec<u8>),
    unset: RefCell<UnsetParts>,
}

impl<'a> Reader<'a> {
    pub fn new(mpi: &'a Process, objects: &'a Objects, each: usize) -> Reader<'a> {
        let (frame, outermost_record, left, path, window, unset) = Default::default();
        let (program, all) = (&objects.program, each * LONG_VARIABLES);
        Reader { mpi, program, objects, frame, outermost_record, each, all, left, path, window, unset }
    }

    /// `is_single` says that a pointer leads to one object, whatever lies after that.
    pub fn variable(&mut self, id: LayoutId, address: u64, is_single: bool) -> Content {
        let allowed = self.each.min(self.all.max(LONG_VARIABLES / 2));
        self.left = allowed;
        let content = match (self.layout(id), self.word(address)) {
            (&Layout::Pointer(target), Some(start)) if is_single => self.row(target, start, 1, 0),
            _ => self.value(id, address, 0),
        };
        self.all = self.all.saturating_sub(allowed - self.left);
        content
    }

    pub fn constant(&self, id: LayoutId, bits: u64) -> Content {
        let bytes = bits.to_le_bytes();
        bytes.get(..self.size(id, 0) as usize).map_or(NOT_RECORDED, |bytes| self.number(id, bytes))
    }

    pub fn is_container(&self, id: LayoutId) -> bool {
        matches!(self.layout(id), Layout::Container(..))
    }

    pub fn starts_object(&self, address: u64) -> bool {
        self.objects.nearest(address).is_some_and(|object| object.bytes.start == address)
    }

    pub fn word(&mut self, address: u64) -> Option<u64> {
        self.unsigned(address, POINTER)
    }

    pub fn unsigned(&mut self, address: u64, size: u64) -> Option<u64> {
        Some(self.bytes(address, size)?.iter().rev().fold(0, |high, &byte| high << 8 | u64::from(byte)))
    }

    fn bytes(&mut self, address: u64, size: u64) -> Option<&[u8]> {
        let (start, window) = &mut self.window;
        if address < *start || address.saturating_add(size) > *start + window.len() as u64 {
            // The variables of a frame lie downwards, and the elements of an array upwards.
            let lowest = address.saturating_sub(WINDOW / 2);
            let around = [(lowest, size + WINDOW), (address, size)];
            let (first, length) = around.into_iter().find(|&(first, length)| self.mpi.holds(first, length))?;
            window.clear();
            self.mpi.memory.append(first, length as usize, window);
            *start = first;
        }
        Some(&window[(address - *start) as usize..][..size as usize])
    }

    fn layout(&self, id: LayoutId) -> &'a Layout {
        self.program.scopes.layout(id)
    }

    /// 0 where it is not known without a look at the frame.
    fn size(&self, id: LayoutId, depth: usize) -> u64 {
        match *self.layout(id) {
            _ if depth > DEEPEST => 0,
            Layout::Scalar(_, size) | Layout::Record(_, size) | Layout::Container(.., size) | Layout::Opaque(size) => {
                size
            }
            Layout::Enumeration(numbers, _) => self.size(numbers, depth + 1),
            Layout::Handle | Layout::Pointer(_) | Layout::Reference(_) => POINTER,
            Layout::Array(element, length) => self.size(element, depth + 1).saturating_mul(self.length(length)),
        }
    }

    fn length(&self, length: Length) -> u64 {
        let stored =
            |offset| self.mpi.read_bytes("length", self.frame.wrapping_add(offset), POINTER).ok()?.try_into().ok();
        match length {
            Length::Fixed(length) => length,
            Length::InFrame(offset) => stored(offset).map_or(0, u64::from_le_bytes),
            Length::Unknown => 0,
        }
    }

    fn alignment(&self, id: LayoutId, depth: usize) -> u64 {
        match self.layout(id) {
            _ if depth > DEEPEST => POINTER,
            Layout::Scalar(ScalarKind::Complex, size) => size / 2,
            Layout::Scalar(_, size) => *size,
            Layout::Enumeration(inner, _) | Layout::Array(inner, _) => self.alignment(*inner, depth + 1),
            Layout::Record(members, _) => {
                members.iter().map(|it| self.alignment(it.layout, depth + 1)).max().unwrap_or(1)
            }
            _ => POINTER,
        }
        .max(1)
    }

    fn value(&mut self, id: LayoutId, address: u64, depth: usize) -> Content {
        let (layout, size) = (self.layout(id), self.size(id, 0));
        if depth > DEEPEST || !self.mpi.holds(address, size) {
            return NOT_RECORDED;
        }
        match layout {
            Layout::Array(_, Length::Unknown) | Layout::Opaque(_) => self.spend(NOT_RECORDED),
            &Layout::Array(element, length) => self.row(element, address, self.length(length), depth),
            Layout::Record(members, _) => {
                let mut fields = Vec::new();
                self.add_fields(members, address, &mut fields, depth);
                Content::Fields(fields)
            }
            &Layout::Container(container, element, value, _) => {
                self.container(container, [Some(element), value], address, size, depth).unwrap_or(NOT_RECORDED)
            }
            _ if self.is_unset(address, size) => self.spend(Content::Unset),
            &Layout::Pointer(target) => self.pointer(target, address, None, depth),
            &Layout::Reference(target) => {
                self.word(address).map_or(NOT_RECORDED, |at| self.value(target, at, depth + 2))
            }
            Layout::Handle => {
                let name = self.word(address).map(|bits| self.mpi.handles.spell(bits as i64));
                self.spend(name.map_or(NOT_RECORDED, Content::Word))
            }
            Layout::Scalar(..) | Layout::Enumeration(..) => {
                let mut copy = [0; 32];
                let copy = copy.get_mut(..size as usize).zip(self.bytes(address, size));
                let copy = copy.map(|(copy, bytes)| {
                    copy.copy_from_slice(bytes);
                    copy
                });
                let content = copy.map_or(NOT_RECORDED, |bytes| self.number(id, bytes));
                self.spend(content)
            }
        }
    }

    /// Whether any of these bytes is unset.
    fn is_unset(&self, address: u64, size: u64) -> bool {
        let ((asked, parts), end) = (&mut *self.unset.borrow_mut(), address.saturating_add(size));
        if address < asked.start || end > asked.end {
            *asked = address.saturating_sub(WINDOW / 2)..end.saturating_add(WINDOW / 2).min(self.mpi.memory.size());
            *parts = self.objects.unset(asked.clone());
        }
        parts.iter().any(|(part, _)| part.start < end && address < part.end)
    }

    fn spend(&mut self, content: Content) -> Content {
        self.left = self.left.saturating_sub(1);
        content
    }

    fn number(&self, id: LayoutId, bytes: &[u8]) -> Content {
        let read = |representation, bytes: &[u8]| match scalar(representation, bytes) {
            Value::Number(number) if (representation, bytes.len()) == (Representation::Real, 4) => {
                Content::Single(number as f32)
            }
            Value::Number(number) => Content::Number(number),
            Value::Text(text) => Content::Word(text),
            _ => NOT_RECORDED,
        };
        let named = |content, name: &dyn Fn(i64) -> Option<String>| match content {
            Content::Number(number) => name(number as i64).map_or(content, |name| Content::Named(number, name)),
            other => other,
        };
        match (self.layout(id), bytes.len()) {
            (Layout::Enumeration(numbers, names), _) => named(self.number(*numbers, bytes), &|number| {
                names.iter().find(|(other, _)| *other == number).map(|(_, name)| name.clone())
            }),
            (Layout::Scalar(ScalarKind::Floating, _), 4 | 8 | 16) => read(Representation::Real, bytes),
            (Layout::Scalar(ScalarKind::Complex, _), size @ (8 | 16 | 32)) => {
                Content::List(bytes.chunks(size / 2).map(|part| read(Representation::Real, part)).collect(), 2)
            }
            (Layout::Scalar(ScalarKind::Boolean, _), _) => {
                named(read(Representation::Unsigned, bytes), &|number| (number < 2).then(|| (number == 1).to_string()))
            }
            (Layout::Scalar(ScalarKind::Character, _), _) => named(read(Representation::Signed, bytes), &|code| {
                (32..127).contains(&code).then(|| format!("'{}'", code as u8 as char))
            }),
            (Layout::Scalar(ScalarKind::Signed, _), ..=16) => read(Representation::Signed, bytes),
            (Layout::Scalar(ScalarKind::Unsigned, _), ..=8) => read(Representation::Unsigned, bytes),
            _ => NOT_RECORDED,
        }
    }

    fn add_fields(&mut self, members: &[Member], start: u64, into: &mut Vec<(String, Content)>, depth: usize) {
        for member in members {
            let address = start.wrapping_add(member.offset);
            let content = match (self.layout(member.layout), member.bits) {
                (Layout::Record(inner, _), _) if member.name.is_empty() && depth < DEEPEST => {
                    self.add_fields(inner, address, into, depth + 1);
                    continue;
                }
                _ if member.name.is_empty() => continue,
                (_, Some(bits)) => self.bit_field(member.layout, address, bits).unwrap_or(NOT_RECORDED),
                _ => self.value(member.layout, address, depth + 1),
            };
            into.push((member.name.clone(), content));
        }
    }

    fn bit_field(&mut self, id: LayoutId, address: u64, (first, width): (u32, u32)) -> Option<Content> {
        let size = u64::from(first + width).div_ceil(8);
        let top = self.unsigned(address, size.min(POINTER))?.checked_shl(64u32.checked_sub(first + width)?)?;
        let bits = match self.layout(id) {
            _ if self.is_unset(address, size) => return Some(Content::Unset),
            Layout::Scalar(ScalarKind::Signed | ScalarKind::Character, _) => {
                (top as i64).checked_shr(64 - width)? as u64
            }
            _ => top.checked_shr(64 - width)?,
        };
        Some(self.spend(self.constant(id, bits)))
    }

    /// Elements that lie side by side.
    fn row(&mut self, element: LayoutId, start: u64, length: u64, depth: usize) -> Content {
        let (size, mut items) = (self.size(element, 0), Vec::new());
        if let Layout::Scalar(ScalarKind::Character, _) = self.layout(element)
            && let Some(text) = self.terminated(start, length)
        {
            return text;
        }
        for index in 0..length {
            let (address, before) = (start.wrapping_add(index.wrapping_mul(size)), self.left);
            if before == 0 {
                break;
            }
            items.push(match *self.layout(element) {
                // The rows of a matrix may share one block, and then each ends where the next begins.
                Layout::Pointer(target) if index + 1 < length && !self.is_unset(address, 2 * POINTER) => {
                    let next = self.word(address.wrapping_add(POINTER));
                    self.pointer(target, address, next, depth + 1)
                }
                _ => self.value(element, address, depth + 1),
            });
            self.left = self.left.min(before - 1);
        }
        Content::List(items, length)
    }

    /// The string in some `char`s, if they hold text that a NUL ends.
    fn terminated(&mut self, start: u64, room: u64) -> Option<Content> {
        let most = self.longest_text();
        let bytes = self.bytes(start, room.min(most))?;
        let length = bytes.iter().position(|&byte| byte == 0).map(|end| end as u64).or((room > most).then_some(most))?;
        let is_text =
            bytes[..length as usize].iter().all(|byte| !byte.is_ascii_control() || byte.is_ascii_whitespace());
        // Small numbers, as in a grid of cells, may well begin with a zero.
        let is_numbers = length == 0 && bytes.iter().any(|&byte| (1..9).contains(&byte));
        let is_set = (start..start + (length + 1).min(room)).step_by(4).all(|address| !self.is_unset(address, 1));
        (is_text && is_set && !is_numbers).then(|| self.text(start, if length == most { room } else { length }))?
    }

    fn longest_text(&self) -> u64 {
        (self.left.max(CHARACTERS_OF_A_VALUE) * CHARACTERS_OF_A_VALUE / 4) as u64
    }

    fn text(&mut self, start: u64, length: u64) -> Option<Content> {
        let shown = length.min(self.longest_text());
        let text =
            if shown == 0 { String::new() } else { String::from_utf8_lossy(self.bytes(start, shown)?).into_owned() };
        self.left = self.left.saturating_sub(1 + text.len() / CHARACTERS_OF_A_VALUE);
        Some(Content::Text(text, shown < length))
    }

    /// What the pointer at `address` leads to, as far as its block or array goes, or up to `next` if that lies in it.
    fn pointer(&mut self, mut target: LayoutId, address: u64, next: Option<u64>, depth: usize) -> Content {
        let Some(start) = self.word(address) else { return NOT_RECORDED };
        let bare = || Content::Word(if start == 0 { "NULL".into() } else { format!("{start:#x}") });
        // Nothing tells the length of the rows of `double (*rows)[n]`.
        while let (Layout::Array(element, _), 0) = (self.layout(target), self.size(target, 0)) {
            target = *element;
        }
        let size = self.size(target, 0);
        let is_opaque = size == 0 || matches!(self.layout(target), Layout::Opaque(_));
        if is_opaque || self.left == 0 || !self.mpi.holds(start, size) || self.path.contains(&(start, target)) {
            return self.spend(bare());
        }
        let is_argument = self.outermost_record.is_some_and(|top| start > top) && self.objects.is_on_stack(start);
        let object = if is_argument { None } else { self.objects.nearest(start) };
        let length = match object {
            Some(Object { storage: Storage::Freed { .. }, .. }) => return self.spend(Content::Missing(Missing::Freed)),
            Some(Object { storage: Storage::OutOfScope, .. }) => {
                return self.spend(Content::Missing(Missing::OutOfScope));
            }
            Some(object) if (object.bytes.start..=object.bytes.end).contains(&start) => {
                let end = next.filter(|next| (start + 1..object.bytes.end).contains(next)).unwrap_or(object.bytes.end);
                ((end - start) / size).min(self.run_of_member(&object, start, size))
            }
            Some(_) => return self.spend(bare()),
            None => match self.layout(target) {
                Layout::Scalar(ScalarKind::Character, _) => {
                    let room = self.mpi.memory.size() - start;
                    return self.terminated(start, room).unwrap_or_else(|| self.spend(bare()));
                }
                // Only `argv` and the environment lie there.
                Layout::Pointer(_) if is_argument => (0..)
                    .take_while(|index| self.word(start + index * POINTER).is_some_and(|word| word != 0))
                    .count() as u64,
                _ => return self.spend(bare()),
            },
        };
        self.path.push((start, target));
        let content = self.row(target, start, length, depth + 1);
        self.path.pop();
        content
    }

    /// A pointer to a member of a struct says nothing of the other members.
    fn run_of_member(&self, object: &Object, start: u64, size: u64) -> u64 {
        let holder = object.c_type.filter(|&id| {
            self.program.element_type(id).is_some_and(|it| matches!(it.form, Form::Struct(_)) && it.size != size)
        });
        let leaf = holder.and_then(|id| self.program.leaf_at(id, start - object.bytes.start));
        leaf.map_or(u64::MAX, |leaf| (leaf.run / size).max(1))
    }

    fn container(
        &mut self,
        container: Container,
        types: [Option<LayoutId>; 2],
        address: u64,
        size: u64,
        depth: usize,
    ) -> Option<Content> {
        let (element, value) = (types[0]?, types[1]);
        if let (Container::Owner, &Layout::Array(inner, Length::Unknown)) = (container, self.layout(element)) {
            return Some(self.pointer(inner, address, None, depth));
        }
        let alignment = types.into_iter().flatten().map(|id| self.alignment(id, 0)).max()?;
        let (element_size, most) = (self.size(element, 0), self.left);
        Some(match elements(self, container, address..address + size, element_size, alignment, most)? {
            Elements::Row(0, 0) if container == Container::Owner => self.spend(Content::Word("nullptr".into())),
            Elements::Row(start, _) if container == Container::Owner => self.value(element, start, depth + 3),
            Elements::Row(start, length) => match self.layout(element) {
                // Their length is known, so no NUL ends them.
                Layout::Scalar(ScalarKind::Character, _) => {
                    self.scattered(element, None, start..start + length, length, depth)
                }
                _ => self.row(element, start, length, depth),
            },
            Elements::Text(start, length) => self.text(start, length)?,
            Elements::Bits(start, length) => {
                let bit = |index: u64| Some(self.unsigned(start + index / 8, 1)? >> (index % 8) & 1);
                let bits: Vec<u64> = (0..length.min(most as u64)).map_while(bit).collect();
                Content::List(bits.into_iter().map(|bit| self.spend(self.constant(element, bit))).collect(), length)
            }
            Elements::Scattered(addresses, length) => self.scattered(element, value, addresses, length, depth),
        })
    }

    /// With the type of a `value`, each element is a key that such a value follows.
    fn scattered(
        &mut self,
        element: LayoutId,
        value: Option<LayoutId>,
        addresses: impl IntoIterator<Item = u64>,
        length: u64,
        depth: usize,
    ) -> Content {
        let (mut keys, mut values) = (Vec::new(), Vec::new());
        for address in addresses {
            let before = self.left;
            if before == 0 {
                break;
            }
            keys.push(self.value(element, address, depth + 1));
            if let Some(value) = value {
                let offset = self.size(element, 0).next_multiple_of(self.alignment(value, 0));
                values.push(self.value(value, address.wrapping_add(offset), depth + 1));
            }
            self.left = self.left.min(before - 1);
        }
        if value.is_some() {
            Content::Map(keys.into_iter().zip(values).collect(), length)
        } else {
            Content::List(keys, length)
        }
    }
}

impl Words for Reader<'_> {
    fn word(&mut self, address: u64) -> Option<u64> {
        Reader::word(self, address)
    }

    fn holds(&self, address: u64, length: u64) -> bool {
        length == 0 || self.mpi.holds(address, length)
    }
}
