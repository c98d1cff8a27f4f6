//! Finds the static type of an expression from the declarations around it. Whatever is in doubt has none.

use super::expression::{Expression, parse};
use super::types::{Shape, Type, Types};
use super::variables::Variables;
use crate::toolchain::c::tokens::Token;

pub struct Typer<'a> {
    pub types: &'a mut Types,
    pub variables: &'a Variables,
    /// Of the instruction and the line that the expression belongs to.
    pub address: u64,
    pub line: u32,
}

/// Base classes nest no deeper than this.
const DEEPEST_BASE: usize = 8;

impl Typer<'_> {
    /// What a pointer points to, or the elements of an array or container.
    pub fn pointee(&mut self, tokens: &[Token]) -> Option<Type> {
        let pointer = self.type_of(tokens)?;
        self.target(pointer)
    }

    fn target(&self, pointer: Type) -> Option<Type> {
        match *self.types.shape(pointer) {
            Shape::Pointer(target) | Shape::Array(target, _) => Some(target),
            // As in `unique_ptr<double[]>`.
            Shape::Container(target) => match *self.types.shape(target) {
                Shape::Array(element, None) => Some(element),
                _ => Some(target),
            },
            _ => None,
        }
    }

    fn type_of(&mut self, tokens: &[Token]) -> Option<Type> {
        match parse(tokens) {
            Expression::Name(name) => self.variable(name),
            Expression::Same(value) | Expression::Offset(value) => self.type_of(value),
            Expression::Dereference(pointer) | Expression::Index { array: pointer, .. } => self.pointee(pointer),
            Expression::AddressOf(place) => self.type_of(place).map(|it| self.types.pointer_to(it)),
            Expression::Member { object, name } => {
                let object = self.type_of(object)?;
                self.field(self.target(object).unwrap_or(object), name, DEEPEST_BASE)
            }
            Expression::Method { object, name } => {
                let receiver = self.type_of(object)?;
                let is_standard = matches!(self.types.shape(receiver), Shape::Container(_) | Shape::Array(..));
                let element = self.target(receiver).filter(|_| is_standard)?;
                match name {
                    "data" | "c_str" | "get" => Some(self.types.pointer_to(element)),
                    "at" | "front" | "back" => Some(element),
                    _ => None,
                }
            }
            Expression::Cast { to, value } => self.cast(to, value),
            Expression::Other => None,
        }
    }

    /// A cast to `void *` only loses the type, so it is looked through.
    fn cast(&mut self, to: &[Token], value: &[Token]) -> Option<Type> {
        let words: Vec<_> = to.iter().map(|it| it.text).filter(|word| !matches!(*word, "const" | "struct")).collect();
        match words.split_last()? {
            (&"*", ["void"]) => self.type_of(value),
            (&"*", name) => {
                let target = self.types.named(&name.join(" ")).unwrap_or(Type::VOID);
                Some(self.types.pointer_to(target))
            }
            _ => None,
        }
    }

    fn variable(&self, name: &str) -> Option<Type> {
        let local = |name: &str| {
            self.variables.locals_at(self.address).rfind(|local| local.name == name && local.line <= self.line)
        };
        let member = || match *self.types.shape(local("this")?.c_type) {
            Shape::Pointer(class) => self.field(class, name, DEEPEST_BASE),
            _ => None,
        };
        // Several files or namespaces may each have a global of this name.
        let global = || {
            let mut globals = self.variables.globals.iter().filter(|global| global.name == name);
            globals.next().filter(|_| globals.next().is_none()).map(|global| global.c_type)
        };
        local(name).map(|local| local.c_type).or_else(member).or_else(global)
    }

    fn field(&self, of: Type, name: &str, depth: usize) -> Option<Type> {
        let Shape::Struct(fields) = self.types.shape(of) else { return None };
        fields.iter().rev().find_map(|(field, _, c_type)| match field.as_str() {
            "" => self.field(*c_type, name, depth.checked_sub(1)?),
            _ => (field == name).then_some(*c_type),
        })
    }
}
