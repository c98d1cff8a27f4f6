//! How C sees the library: declarations, arguments and handles.

mod argument;
mod c_type;
mod declaration;
mod handle;
mod pointer;
mod traits;

pub use argument::{Aint, Argument, Buffer, Count, FunctionPointer, Int, Offset, Raw, Scalar, Source, Target, Width};
pub use c_type::{CType, Passing};
pub use declaration::{Declaration, Form, Function, MAX_ARGUMENTS, Outcome, Parameter};
pub use handle::{Given, Handle, HandleKind, Handles, KINDS, Object, Properties, Unmade};
pub use pointer::{Address, Chars, In, Opaque, Out, Pointer};
pub use traits::{Trait, Traits};

pub(crate) use argument::function_pointer;
pub(crate) use declaration::{first, functions};
