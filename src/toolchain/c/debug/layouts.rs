//! Reads from DWARF how the values of a type lie in memory, and how the program spells the type.

use super::Unit;
use super::entry::{Entry, Location, Reference};
use super::types::scalar;
use crate::program::ScalarKind;
use crate::program::scopes::{Container, Layout, LayoutId, Length, Member};
use gimli::constants as dwarf;
use std::collections::HashMap;

/// Deeper types count as opaque.
const DEEPEST: usize = 40;
const DEEPEST_NAME: usize = 10;
const OPAQUE: LayoutId = 0;

/// By the name of its template: how a class of the library keeps its elements, and how many types say what they are.
const CONTAINERS: [(&str, Container, usize); 15] = [
    ("vector", Container::Vector, 1),
    ("valarray", Container::Vector, 1),
    ("span", Container::Span, 1),
    ("deque", Container::Deque, 1),
    ("list", Container::List, 1),
    ("set", Container::Tree, 1),
    ("multiset", Container::Tree, 1),
    ("map", Container::Tree, 2),
    ("multimap", Container::Tree, 2),
    ("unordered_set", Container::Table, 1),
    ("unordered_multiset", Container::Table, 1),
    ("unordered_map", Container::Table, 2),
    ("unordered_multimap", Container::Table, 2),
    ("unique_ptr", Container::Owner, 1),
    ("shared_ptr", Container::Owner, 1),
];

pub struct Layouts<'a> {
    /// Each unit with files of the student's, and which of its file numbers those are.
    units: Vec<(Unit<'a>, Vec<Option<u32>>)>,
    known: HashMap<Reference, LayoutId>,
    /// The classes that some unit describes in full, by name. clang does so only where one is constructed.
    definitions: Option<HashMap<String, Entry<'a>>>,
    pub all: Vec<Layout>,
}

impl<'a> Layouts<'a> {
    pub fn new(units: Vec<(Unit<'a>, Vec<Option<u32>>)>) -> Self {
        Layouts { units, known: HashMap::new(), definitions: None, all: vec![Layout::Opaque(0)] }
    }

    /// Of the type of a variable, member or the like.
    pub fn of(&mut self, user: &Entry<'a>) -> gimli::Result<LayoutId> {
        self.read(user, 0)
    }

    fn add(&mut self, layout: Layout) -> LayoutId {
        self.all.push(layout);
        self.all.len() as LayoutId - 1
    }

    fn read(&mut self, user: &Entry<'a>, depth: usize) -> gimli::Result<LayoutId> {
        let Some(entry) = user.follow(dwarf::DW_AT_type)?.filter(|_| depth < DEEPEST) else { return Ok(OPAQUE) };
        if entry.tag() == dwarf::DW_TAG_typedef || is_qualifier(&entry) {
            return self.read(&entry, depth + 1);
        }
        if let Some(&known) = self.known.get(&entry.reference()) {
            return Ok(known);
        }
        // It is listed before its parts are read, since one of them may point back to it.
        let id = self.add(Layout::Opaque(0));
        self.known.insert(entry.reference(), id);
        self.all[id as usize] = self.layout(entry, depth + 1)?;
        Ok(id)
    }

    fn layout(&mut self, entry: Entry<'a>, depth: usize) -> gimli::Result<Layout> {
        let size = entry.number(dwarf::DW_AT_byte_size).unwrap_or_default();
        Ok(match entry.tag() {
            dwarf::DW_TAG_base_type => match scalar(&entry) {
                // The other two types of one byte hold small numbers.
                Some(ScalarKind::Character) if entry.name()?.as_deref() == Some("unsigned char") => {
                    Layout::Scalar(ScalarKind::Unsigned, size)
                }
                Some(ScalarKind::Character) if entry.name()?.as_deref() == Some("signed char") => {
                    Layout::Scalar(ScalarKind::Signed, size)
                }
                kind => Layout::Scalar(kind.unwrap_or(ScalarKind::Unsigned), size),
            },
            dwarf::DW_TAG_enumeration_type => {
                let mut names = Vec::new();
                for child in entry.children()? {
                    names.extend(child.constant().map(|bits| bits as i64).zip(child.name()?));
                }
                let numbers = match self.read(&entry, depth)? {
                    OPAQUE => self.add(Layout::Scalar(ScalarKind::Signed, size)),
                    stated => stated,
                };
                Layout::Enumeration(numbers, names)
            }
            dwarf::DW_TAG_pointer_type => {
                let target = entry.follow(dwarf::DW_AT_type)?.map(|it| it.name()).transpose()?.flatten();
                match target.is_some_and(|name| name.starts_with("MPI_ABI_")) {
                    true => Layout::Handle,
                    false => Layout::Pointer(self.read(&entry, depth)?),
                }
            }
            dwarf::DW_TAG_reference_type | dwarf::DW_TAG_rvalue_reference_type => {
                Layout::Reference(self.read(&entry, depth)?)
            }
            dwarf::DW_TAG_array_type => {
                let (mut element, dimensions) = (self.read(&entry, depth)?, entry.children()?);
                let Some((outermost, inner)) = dimensions.split_first() else { return Ok(Layout::Opaque(0)) };
                for dimension in inner.iter().rev() {
                    element = self.add(Layout::Array(element, length(dimension)?));
                }
                Layout::Array(element, length(outermost)?)
            }
            _ if is_class(&entry) => self.class(entry, depth)?,
            _ => Layout::Opaque(size),
        })
    }

    fn class(&mut self, mut entry: Entry<'a>, depth: usize) -> gimli::Result<Layout> {
        let name = entry.name()?.unwrap_or_default();
        if name.starts_with("basic_string<char,") {
            return Ok(Layout::Container(Container::String, OPAQUE, None, 24));
        } else if name.starts_with("basic_string_view<char,") {
            return Ok(Layout::Container(Container::StringView, OPAQUE, None, 16));
        }
        if entry.has(dwarf::DW_AT_declaration) {
            let Some(definition) = self.definition(&name)? else { return Ok(Layout::Opaque(0)) };
            entry = definition;
        }
        let (children, size) = (entry.children()?, entry.number(dwarf::DW_AT_byte_size).unwrap_or_default());
        let is_own = self.is_own(&entry);
        if let Some((template, _)) = name.split_once('<').filter(|_| !is_own)
            && let Some(layout) = self.standard(template, &children, size, depth)?
        {
            return Ok(layout);
        }
        let mut members = Vec::new();
        for child in &children {
            let name = match child.tag() {
                dwarf::DW_TAG_member if !child.has(dwarf::DW_AT_declaration) => child.name()?.unwrap_or_default(),
                dwarf::DW_TAG_inheritance if is_own => String::new(),
                _ => continue,
            };
            let is_inner_working = !is_own && (name.is_empty() || name.starts_with('_') || name.starts_with("mpilab_"));
            let bits = child.number(dwarf::DW_AT_data_bit_offset).zip(child.number(dwarf::DW_AT_bit_size));
            let offset = child.number(dwarf::DW_AT_data_member_location).or(bits.map(|(first, _)| first / 8));
            if let (Some(offset), false) = (offset, is_inner_working || name.starts_with("_vptr")) {
                let bits = bits.map(|(first, width)| ((first % 8) as u32, width as u32));
                members.push(Member { name, offset, bits, layout: self.read(child, depth)? });
            }
        }
        Ok(if members.is_empty() && !is_own { Layout::Opaque(size) } else { Layout::Record(members, size) })
    }

    /// A class of libc++ whose members would say nothing.
    fn standard(
        &mut self,
        template: &str,
        children: &[Entry<'a>],
        size: u64,
        depth: usize,
    ) -> gimli::Result<Option<Layout>> {
        let mut types = Vec::new();
        let container = CONTAINERS.iter().find(|(name, ..)| *name == template);
        let wanted = container.map_or(usize::from(matches!(template, "array" | "complex")), |&(.., types)| types);
        for parameter in children.iter().filter(|it| is_type_parameter(it)).take(wanted) {
            types.push(self.read(parameter, depth)?);
        }
        let count = children.iter().find_map(Entry::constant);
        Ok(Some(match (template, container, &types[..]) {
            ("array", _, &[element]) => Layout::Array(element, count.map_or(Length::Unknown, Length::Fixed)),
            ("complex", _, &[part]) => Layout::Array(part, Length::Fixed(2)),
            ("tuple", ..) => {
                let mut members = Vec::new();
                self.add_leaves(children, 0, &mut members, depth)?;
                Layout::Record(members, size)
            }
            ("vector", _, &[element])
                if matches!(self.all[element as usize], Layout::Scalar(ScalarKind::Boolean, _)) =>
            {
                Layout::Container(Container::Bits, element, None, size)
            }
            (_, Some(&(_, container, _)), &[element, ref value @ ..]) => {
                Layout::Container(container, element, value.first().copied(), size)
            }
            _ => return Ok(None),
        }))
    }

    /// A tuple keeps each element in a base class of its one member.
    fn add_leaves(
        &mut self,
        children: &[Entry<'a>],
        start: u64,
        into: &mut Vec<Member>,
        depth: usize,
    ) -> gimli::Result<()> {
        for child in children.iter().filter(|_| depth < DEEPEST) {
            let Some(offset) = child.number(dwarf::DW_AT_data_member_location) else { continue };
            let offset = start.saturating_add(offset);
            if child.name()?.as_deref() == Some("__value_") {
                into.push(Member {
                    name: into.len().to_string(),
                    offset,
                    bits: None,
                    layout: self.read(child, depth)?,
                });
                continue;
            }
            let mut part = child.follow(dwarf::DW_AT_type)?;
            if let Some(alias) = part.take_if(|part| part.tag() == dwarf::DW_TAG_typedef) {
                part = alias.follow(dwarf::DW_AT_type)?;
            }
            if let Some(part) = part {
                self.add_leaves(&part.children()?, offset, into, depth + DEEPEST / 8)?;
            }
        }
        Ok(())
    }

    fn is_own(&self, entry: &Entry) -> bool {
        let files = self.units.iter().find(|(unit, _)| std::ptr::eq(unit.unit, entry.unit.unit));
        let number = entry.number(dwarf::DW_AT_decl_file);
        files.zip(number).is_some_and(|((_, files), number)| matches!(files.get(number as usize), Some(Some(_))))
    }

    fn definition(&mut self, name: &str) -> gimli::Result<Option<Entry<'a>>> {
        if self.definitions.is_none() && self.units.len() > 1 {
            let mut definitions = HashMap::new();
            for &(unit, _) in &self.units {
                let mut entries = unit.unit.entries();
                while let Some(entry) = entries.next_dfs()? {
                    if entry.has_attr(dwarf::DW_AT_byte_size) {
                        let entry = Some(Entry { unit, entry: entry.clone() }).filter(is_class);
                        definitions.extend(entry.as_ref().map(Entry::name).transpose()?.flatten().zip(entry));
                    }
                }
            }
            self.definitions = Some(definitions);
        }
        Ok(self.definitions.as_ref().and_then(|definitions| definitions.get(name).cloned()))
    }

    /// The type of a variable, as its declaration might spell it.
    pub fn spelling(&self, user: &Entry) -> gimli::Result<String> {
        self.spell(user, String::new(), 0)
    }

    /// `around` is what stands after the innermost type's name, such as `*[4]`.
    fn spell(&self, user: &Entry, around: String, depth: usize) -> gimli::Result<String> {
        let named =
            |name: &str| format!("{name}{}{around}", if around.starts_with(['*', '&', '(']) { " " } else { "" });
        let Some(entry) = user.follow(dwarf::DW_AT_type)?.filter(|_| depth < DEEPEST_NAME) else {
            return Ok(named("void"));
        };
        let bound = || if around.starts_with(['*', '&']) { format!("({around})") } else { around.clone() };
        let inner = |around: String| self.spell(&entry, around, depth + 1);
        let name = entry.name()?.unwrap_or_default();
        match entry.tag() {
            dwarf::DW_TAG_pointer_type => inner(format!("*{around}")),
            dwarf::DW_TAG_reference_type => inner(format!("&{around}")),
            dwarf::DW_TAG_rvalue_reference_type => inner(format!("&&{around}")),
            dwarf::DW_TAG_subroutine_type => inner(format!("{}()", bound())),
            dwarf::DW_TAG_array_type => {
                let count = |it: &Entry| it.number(dwarf::DW_AT_count).map(|count| count.to_string());
                let brackets = entry.children()?.into_iter().map(|it| format!("[{}]", count(&it).unwrap_or_default()));
                inner(std::iter::once(bound()).chain(brackets).collect())
            }
            _ if is_qualifier(&entry) => inner(around.clone()),
            // The names inside the standard library would mean nothing to the student.
            dwarf::DW_TAG_typedef
                if !self.is_own(&entry) && (name.starts_with('_') || name.ends_with("type") || name == "string") =>
            {
                inner(around.clone())
            }
            _ if is_class(&entry) && !self.is_own(&entry) && name.contains('<') => {
                Ok(named(&self.spell_template(&entry, &name, depth)?))
            }
            _ if name.is_empty() && entry.tag() == dwarf::DW_TAG_enumeration_type => Ok(named("enum")),
            _ if name.is_empty() => Ok(named("struct")),
            _ => Ok(named(&name)),
        }
    }

    /// Without the allocators and comparisons that nobody wrote.
    fn spell_template(&self, entry: &Entry, name: &str, depth: usize) -> gimli::Result<String> {
        let template = name.split('<').next().unwrap_or_default();
        let container = CONTAINERS.iter().find(|(name, ..)| *name == template);
        let wanted =
            container.map_or(usize::from(template == "array") + 2 * usize::from(template == "pair"), |it| it.2);
        let (children, mut arguments) = (entry.children()?, Vec::new());
        for parameter in children.iter().filter(|it| is_type_parameter(it)).take(wanted) {
            arguments.push(self.spell(parameter, String::new(), depth + 2)?);
        }
        arguments
            .extend(children.iter().find_map(Entry::constant).filter(|_| template == "array").map(|it| it.to_string()));
        let template = template.trim_start_matches("basic_");
        Ok(if arguments.is_empty() {
            format!("std::{template}")
        } else {
            format!("std::{template}<{}>", arguments.join(", "))
        })
    }
}

fn length(dimension: &Entry) -> gimli::Result<Length> {
    Ok(match dimension.follow(dwarf::DW_AT_count)?.map(|count| count.location()).transpose()? {
        Some(Location::Frame { object, offset }) => Length::InFrame((object as u64).wrapping_add(offset.unwrap_or(0))),
        Some(_) => Length::Unknown,
        None => dimension.number(dwarf::DW_AT_count).map_or(Length::Unknown, Length::Fixed),
    })
}

fn is_class(entry: &Entry) -> bool {
    matches!(entry.tag(), dwarf::DW_TAG_structure_type | dwarf::DW_TAG_class_type | dwarf::DW_TAG_union_type)
}

fn is_type_parameter(entry: &Entry) -> bool {
    entry.tag() == dwarf::DW_TAG_template_type_parameter
}

fn is_qualifier(entry: &Entry) -> bool {
    matches!(
        entry.tag(),
        dwarf::DW_TAG_const_type
            | dwarf::DW_TAG_volatile_type
            | dwarf::DW_TAG_restrict_type
            | dwarf::DW_TAG_atomic_type
    )
}
