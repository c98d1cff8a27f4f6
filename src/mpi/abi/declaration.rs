//! Declares each function once. Its prototype, stub, argument decoding and manual entry follow from that.

use super::{CType, Trait, Traits};
use crate::mpi::{Family, Mpi, Result};
use futures::future::LocalBoxFuture;
use std::rc::Rc;

pub const MAX_ARGUMENTS: usize = 13;

/// Declares functions that the guest can call, and lists them in `FUNCTIONS`.
///
/// The first parameter is the context. The others are [`Argument`](super::Argument)s, and the result
/// is an [`Outcome`]. `#[also(MPI_Isend = Nonblocking)]` derives another [`Form`] from the same body.
/// `#[is(Polls)]` gives a function a [`Trait`], and `#![all(Local)]` gives it to all of them.
/// `#[algorithms(Whole)]` names the [`Family`] of a collective.
macro_rules! functions {
    ($(#![all($($shared:ident),+)])? $(
        $(#[doc = $summary:literal])+
        $(#[also($($other:ident = $form:ident),+)])?
        $(#[is($($trait:ident),+)])?
        $(#[algorithms($family:ident)])?
        async fn $name:ident($this:ident: &$context:ty $(, $parameter:ident: $kind:ty)* $(,)?) -> $result:ty $body:block
    )+) => {
        $(
            $(#[doc = $summary])+
            #[allow(non_snake_case, clippy::too_many_arguments)]
            async fn $name($this: &$context $(, $parameter: $kind)*) -> $result $body
        )+

        const SHARED_TRAITS: $crate::mpi::abi::Traits =
            $crate::mpi::abi::Traits::NONE.and(&[$($($crate::mpi::abi::Trait::$shared),+)?]);

        pub const FUNCTIONS: &[$crate::mpi::abi::Function<<$crate::mpi::abi::first!(type $($context),+) as std::ops::Deref>::Target>] = &[$(
            $crate::mpi::abi::Function {
                declaration: $crate::mpi::abi::Declaration {
                    name: stringify!($name),
                    plain_name: stringify!($name),
                    summary: concat!($($summary),+),
                    parameters: &[$($crate::mpi::abi::Parameter {
                        name: stringify!($parameter),
                        c_type: <$kind as $crate::mpi::abi::Argument>::C_TYPE,
                    }),*],
                    returns: <$result as $crate::mpi::abi::Outcome>::C_TYPE,
                    form: $crate::mpi::abi::Form::Plain,
                    traits: SHARED_TRAITS.and(&[$($($crate::mpi::abi::Trait::$trait),+)?]),
                    family: $crate::mpi::abi::first!($(Some($crate::mpi::Family::$family),)? None),
                    id: 0,
                },
                also: &[$($((stringify!($other), $crate::mpi::abi::Form::$form)),+)?],
                start: |context, mpi| Box::pin(async move {
                    #[allow(unused_mut, unused_variables)]
                    let mut values = mpi.call.arguments.get().into_iter().enumerate();
                    $(let $parameter = $crate::mpi::abi::Argument::decode(
                        &mpi,
                        $crate::mpi::abi::Raw::next(&mut values, stringify!($parameter)),
                    )?;)*
                    $crate::mpi::abi::Outcome::into_word($name(&context $(, $parameter)*).await, &mpi).await
                }),
            }
        ),+];
    };
}
pub(crate) use functions;

macro_rules! first {
    (type $first:ty $(, $rest:ty)*) => {
        $first
    };
    ($first:expr $(, $rest:expr)*) => {
        $first
    };
}
pub(crate) use first;

pub struct Function<Context> {
    pub declaration: Declaration,
    pub also: &'static [(&'static str, Form)],
    /// Takes its arguments from the current call when first polled.
    pub start: fn(Rc<Context>, Mpi) -> LocalBoxFuture<'static, Result<i64>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Declaration {
    pub name: &'static str,
    /// The name of the function's [`Form::Plain`].
    pub plain_name: &'static str,
    pub summary: &'static str,
    /// Without the request that a nonblocking or persistent form adds.
    pub parameters: &'static [Parameter],
    pub returns: &'static str,
    pub form: Form,
    pub traits: Traits,
    pub family: Option<Family>,
    /// The number by which the guest calls it.
    pub id: u32,
}

impl Declaration {
    pub const NONE: Declaration = Declaration {
        name: "",
        plain_name: "",
        summary: "",
        parameters: &[],
        returns: "",
        form: Form::Plain,
        traits: Traits::NONE,
        family: None,
        id: 0,
    };

    pub fn is(&self, wanted: Trait) -> bool {
        self.traits.has(wanted)
    }

    pub fn is_mpi(&self) -> bool {
        self.name.starts_with("MPI_")
    }

    pub fn takes_request(&self) -> bool {
        matches!(self.form, Form::Nonblocking | Form::Persistent)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Plain,
    Nonblocking,
    Persistent,
    /// Another name, still in the standard.
    Alias,
    /// An MPI-1 name that MPI 3 removed.
    Removed,
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub name: &'static str,
    pub c_type: CType,
}

/// What a declared function returns, on its way to the guest.
pub trait Outcome {
    const C_TYPE: &'static str = "int";

    fn into_word(self, mpi: &Mpi) -> impl Future<Output = Result<i64>>;
}

impl Outcome for Result {
    async fn into_word(self, _: &Mpi) -> Result<i64> {
        self.map(|()| 0)
    }
}

impl Outcome for Result<i32> {
    async fn into_word(self, _: &Mpi) -> Result<i64> {
        self.map(i64::from)
    }
}

impl Outcome for Result<i64> {
    const C_TYPE: &'static str = "long long";

    async fn into_word(self, _: &Mpi) -> Result<i64> {
        self
    }
}

impl Outcome for Result<f64> {
    const C_TYPE: &'static str = "double";

    async fn into_word(self, _: &Mpi) -> Result<i64> {
        self.map(|number| number.to_bits() as i64)
    }
}
