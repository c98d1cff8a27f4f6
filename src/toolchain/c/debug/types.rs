//! Reads types from DWARF, and copies to the program those that it needs.

use super::entry::{Entry, Reference};
use crate::program::{CType, Field, Form, ScalarKind, TypeId};
use gimli::constants as dwarf;
use std::collections::HashMap;

/// An index in [`Types`]; unlike a [`TypeId`] it can lead on through pointers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type(usize);

#[derive(Clone)]
pub enum Shape {
    Scalar(ScalarKind),
    Pointer(Type),
    /// A typedef, or a type with qualifiers.
    Alias(Type),
    Reference(Type),
    Array(Type, Option<u64>),
    Struct(Vec<(String, u64, Type)>),
    /// A class that keeps elements of this type elsewhere.
    Container(Type),
    Opaque,
}

struct Node {
    name: String,
    size: u64,
    shape: Shape,
}

const CONTAINERS: [&str; 6] = ["vector", "basic_string", "valarray", "span", "unique_ptr", "shared_ptr"];
/// Deeper types count as opaque.
const DEEPEST: usize = 40;

pub struct Types {
    nodes: Vec<Node>,
    by_reference: HashMap<Reference, Type>,
    by_name: HashMap<String, Type>,
    exported: HashMap<Type, TypeId>,
    pub for_program: Vec<CType>,
}

impl Type {
    pub const VOID: Type = Type(0);
}

impl Types {
    pub fn new() -> Self {
        let nodes = vec![Node { name: "void".into(), size: 0, shape: Shape::Opaque }];
        let (by_reference, by_name, exported) = Default::default();
        Types { nodes, by_reference, by_name, exported, for_program: Vec::new() }
    }

    /// The type of a variable, member or the like.
    pub fn of(&mut self, entry: &Entry) -> gimli::Result<Type> {
        self.read(entry, 0)
    }

    pub fn named(&self, name: &str) -> Option<Type> {
        self.by_name.get(name).copied()
    }

    /// Looks through typedefs and references.
    pub fn shape(&self, mut of: Type) -> &Shape {
        for _ in 0..DEEPEST {
            match &self.nodes[of.0].shape {
                Shape::Alias(target) | Shape::Reference(target) => of = *target,
                shape => return shape,
            }
        }
        &Shape::Opaque
    }

    pub fn is_scalar(&self, of: Type) -> bool {
        matches!(self.nodes[of.0].shape, Shape::Reference(_))
            || matches!(self.shape(of), Shape::Scalar(_) | Shape::Pointer(_))
    }

    pub fn has_variable_length(&self, mut of: Type) -> bool {
        for _ in 0..DEEPEST {
            match *self.shape(of) {
                Shape::Array(_, None) => return true,
                Shape::Array(element, _) => of = element,
                _ => break,
            }
        }
        false
    }

    pub fn pointer_to(&mut self, target: Type) -> Type {
        self.add(Node { name: String::new(), size: 8, shape: Shape::Pointer(target) })
    }

    fn add(&mut self, node: Node) -> Type {
        self.nodes.push(node);
        Type(self.nodes.len() - 1)
    }

    fn read(&mut self, user: &Entry, depth: usize) -> gimli::Result<Type> {
        let Some(entry) = user.follow(dwarf::DW_AT_type)?.filter(|_| depth < DEEPEST) else { return Ok(Type::VOID) };
        if let Some(&known) = self.by_reference.get(&entry.reference()) {
            return Ok(known);
        }
        // It is listed before its parts are read, since one of them may point back to it.
        let name = entry.name()?.unwrap_or_default();
        let size = entry.number(dwarf::DW_AT_byte_size).unwrap_or_default();
        let new = self.add(Node { name: name.clone(), size, shape: Shape::Opaque });
        self.by_reference.insert(entry.reference(), new);
        self.nodes[new.0].shape = self.read_shape(&entry, &name, depth + 1)?;
        self.by_name.insert(name, new);
        Ok(new)
    }

    fn read_shape(&mut self, entry: &Entry, name: &str, depth: usize) -> gimli::Result<Shape> {
        Ok(match entry.tag() {
            dwarf::DW_TAG_base_type => scalar(entry).map_or(Shape::Opaque, Shape::Scalar),
            dwarf::DW_TAG_enumeration_type => Shape::Scalar(ScalarKind::Enumeration),
            dwarf::DW_TAG_pointer_type => Shape::Pointer(self.read(entry, depth)?),
            dwarf::DW_TAG_reference_type | dwarf::DW_TAG_rvalue_reference_type => {
                Shape::Reference(self.read(entry, depth)?)
            }
            dwarf::DW_TAG_typedef
            | dwarf::DW_TAG_const_type
            | dwarf::DW_TAG_volatile_type
            | dwarf::DW_TAG_restrict_type
            | dwarf::DW_TAG_atomic_type => Shape::Alias(self.read(entry, depth)?),
            dwarf::DW_TAG_array_type => {
                let mut shape = Shape::Alias(self.read(entry, depth)?);
                for dimension in entry.children()?.iter().rev() {
                    let element = self.add(Node { name: String::new(), size: 0, shape });
                    shape = Shape::Array(element, dimension.number(dwarf::DW_AT_count));
                }
                shape
            }
            dwarf::DW_TAG_structure_type | dwarf::DW_TAG_class_type => self.read_class(entry, name, depth)?,
            _ => Shape::Opaque,
        })
    }

    fn read_class(&mut self, entry: &Entry, name: &str, depth: usize) -> gimli::Result<Shape> {
        let children = entry.children()?;
        let parameter = children.iter().find(|child| child.tag() == dwarf::DW_TAG_template_type_parameter);
        let mut members = children.iter().filter(|child| child.tag() == dwarf::DW_TAG_member).peekable();
        // Only the standard library may start names with two underscores.
        let is_standard =
            members.peek().map(|it| it.name()).transpose()?.flatten().is_some_and(|it| it.starts_with("__"));
        if let (Some((template, _)), Some(parameter), true) = (name.split_once('<'), parameter, is_standard) {
            if CONTAINERS.contains(&template) {
                return Ok(Shape::Container(self.read(parameter, depth)?));
            }
            if let ("array", Some(elements)) = (template, members.next()) {
                return Ok(Shape::Alias(self.read(elements, depth)?));
            }
        }
        let mut fields = Vec::new();
        for child in children.iter().filter(|it| matches!(it.tag(), dwarf::DW_TAG_member | dwarf::DW_TAG_inheritance)) {
            match child.number(dwarf::DW_AT_data_member_location) {
                _ if child.has(dwarf::DW_AT_declaration) => {}
                Some(offset) if !child.has(dwarf::DW_AT_bit_size) => {
                    fields.push((child.name()?.unwrap_or_default(), offset, self.read(child, depth)?));
                }
                _ => return Ok(Shape::Opaque),
            }
        }
        let ends_open =
            fields.last().is_some_and(|&(_, _, last)| matches!(self.shape(last), Shape::Array(_, None | Some(0 | 1))));
        Ok(if fields.is_empty() || ends_open { Shape::Opaque } else { Shape::Struct(fields) })
    }

    /// Copies a type to the program, without what its pointers lead to.
    pub fn export(&mut self, of: Type) -> TypeId {
        self.export_within(of, DEEPEST)
    }

    fn export_within(&mut self, of: Type, depth: usize) -> TypeId {
        if let Some(&known) = self.exported.get(&of) {
            return known;
        }
        let Node { name, size, shape } = &self.nodes[of.0];
        let (name, size) = (name.clone(), *size);
        let c_type = match if depth == 0 { Shape::Opaque } else { shape.clone() } {
            Shape::Alias(target) => {
                let target = self.export_within(target, depth - 1);
                // The names inside the standard library would mean nothing to the student.
                if name.is_empty() || name.starts_with('_') || name.ends_with("_type") {
                    return target;
                }
                CType { name, ..self.for_program[target.0 as usize].clone() }
            }
            Shape::Pointer(target) | Shape::Reference(target) => {
                let name = format!("{} *", self.nodes[target.0].name).trim_start().into();
                CType { name, size: 8, form: Form::Scalar(ScalarKind::Pointer) }
            }
            Shape::Array(element, length) => {
                let element = self.export_within(element, depth - 1);
                let size = self.for_program[element.0 as usize].size.saturating_mul(length.unwrap_or_default());
                CType { name: String::new(), size, form: Form::Array(element) }
            }
            Shape::Struct(fields) => {
                let field = |(name, offset, of)| Field { name, offset, c_type: self.export_within(of, depth - 1) };
                let name = if name.is_empty() { "struct".into() } else { name };
                CType { name, size, form: Form::Struct(fields.into_iter().map(field).collect()) }
            }
            Shape::Container(_) => {
                let template = name.split('<').next().unwrap_or_default().trim_start_matches("basic_");
                CType { name: format!("std::{template}"), size, form: Form::Container }
            }
            Shape::Scalar(kind) => CType { name, size, form: Form::Scalar(kind) },
            Shape::Opaque => CType { name, size, form: Form::Opaque },
        };
        let id = TypeId(self.for_program.len() as u32);
        self.for_program.push(c_type);
        self.exported.insert(of, id);
        id
    }
}

pub fn scalar(entry: &Entry) -> Option<ScalarKind> {
    Some(match gimli::DwAte(entry.number(dwarf::DW_AT_encoding)? as u8) {
        dwarf::DW_ATE_signed_char | dwarf::DW_ATE_unsigned_char => ScalarKind::Character,
        dwarf::DW_ATE_boolean => ScalarKind::Boolean,
        dwarf::DW_ATE_signed => ScalarKind::Signed,
        dwarf::DW_ATE_unsigned => ScalarKind::Unsigned,
        dwarf::DW_ATE_float => ScalarKind::Floating,
        dwarf::DW_ATE_complex_float => ScalarKind::Complex,
        _ => return None,
    })
}
