//! A parameter's type, as `mpi.h` spells it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CType {
    pub name: &'static str,
    pub passing: Passing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    Value,
    Pointer,
    ConstPointer,
}

impl CType {
    pub const fn value(name: &'static str) -> CType {
        CType { name, passing: Passing::Value }
    }

    pub const fn pointer(name: &'static str, writable: bool) -> CType {
        CType { name, passing: if writable { Passing::Pointer } else { Passing::ConstPointer } }
    }
}
