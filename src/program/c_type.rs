//! The C types of a program's variables, and what each byte of them holds.

use super::Program;
use serde::{Deserialize, Serialize};

/// An index in [`Program::types`]. A type comes after those that it is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TypeId(pub u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CType {
    /// As the program spells it; empty for an array.
    pub name: String,
    /// 0 where it is only known at run time.
    pub size: u64,
    pub form: Form,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Form {
    Scalar(ScalarKind),
    Array(TypeId),
    Struct(Vec<Field>),
    /// A C++ object that keeps its elements elsewhere, such as a `std::vector`.
    Container,
    /// May hold anything, like a union.
    Opaque,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ScalarKind {
    Character,
    Boolean,
    Signed,
    Unsigned,
    Enumeration,
    Floating,
    Complex,
    Pointer,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    /// Empty for a base class.
    pub name: String,
    pub offset: u64,
    pub c_type: TypeId,
}

/// The innermost part of a value that a byte belongs to.
pub struct Leaf<'a> {
    /// `None` for padding.
    pub c_type: Option<&'a CType>,
    /// How far into that part the byte lies.
    pub inside: u64,
    /// How many bytes from the start of the part are filled with more of its kind.
    pub run: u64,
    /// The last struct on the way there, and its field.
    pub member: Option<(&'a CType, Option<&'a Field>)>,
}

impl Program {
    /// The type of an array's innermost elements, or else the type itself.
    pub fn element_type(&self, id: TypeId) -> Option<&CType> {
        match self.c_type(id)? {
            CType { form: Form::Array(element), .. } => self.element_type(*element),
            other => Some(other),
        }
    }

    /// What lies `offset` bytes into an endless row of values of this type.
    pub fn leaf_at(&self, id: TypeId, mut offset: u64) -> Option<Leaf<'_>> {
        let (mut c_type, mut run, mut member) = (self.element_type(id)?, u64::MAX, None);
        loop {
            let inside = offset.checked_rem(c_type.size)?;
            let Form::Struct(fields) = &c_type.form else {
                return Some(Leaf { c_type: Some(c_type), inside, run: run - (offset - inside), member });
            };
            let size_of = |field: &Field| self.c_type(field.c_type).map_or(0, |it| it.size);
            let field = fields.iter().rfind(|field| field.offset <= inside && inside - field.offset < size_of(field));
            member = Some((c_type, field));
            let Some(field) = field else { return Some(Leaf { c_type: None, inside: 0, run: 1, member }) };
            (c_type, run, offset) = (self.element_type(field.c_type)?, size_of(field), inside - field.offset);
        }
    }
}
