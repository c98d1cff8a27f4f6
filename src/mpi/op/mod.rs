//! Reduction operations (sections 5.9.2 to 5.9.7).

pub(super) mod kernels;

use super::abi::{Given, Handle, HandleKind, Int, Object, Out, Source, Target, function_pointer};
use super::callback::Signature;
use super::constants::ERR_OP;
use super::datatype::Class;
use super::messages::Payload;
use super::{Datatype, Mistake, Mpi, Origin, Process, Region, Result, Role, Share, Transfer, functions};
use kernels::Kernel;
use std::any::Any;
use std::rc::Rc;

pub enum Op {
    Predefined(Predefined),
    User { function: u64, commutes: bool, made: Origin },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Predefined {
    Max,
    Min,
    Sum,
    Prod,
    Land,
    Band,
    Lor,
    Bor,
    Lxor,
    Bxor,
    Maxloc,
    Minloc,
    Replace,
    NoOp,
}

impl Predefined {
    /// In the order of the variants.
    pub const ALL: [(&str, Predefined); 14] = [
        ("MPI_MAX", Self::Max),
        ("MPI_MIN", Self::Min),
        ("MPI_SUM", Self::Sum),
        ("MPI_PROD", Self::Prod),
        ("MPI_LAND", Self::Land),
        ("MPI_BAND", Self::Band),
        ("MPI_LOR", Self::Lor),
        ("MPI_BOR", Self::Bor),
        ("MPI_LXOR", Self::Lxor),
        ("MPI_BXOR", Self::Bxor),
        ("MPI_MAXLOC", Self::Maxloc),
        ("MPI_MINLOC", Self::Minloc),
        ("MPI_REPLACE", Self::Replace),
        ("MPI_NO_OP", Self::NoOp),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    /// The function that applies it to packed elements of a predefined datatype.
    pub fn kernel(self, mpi: &Process, datatype: &Datatype) -> Result<Kernel> {
        let (op, name) = (|| self.name().into(), || datatype.name(mpi));
        let kernel = kernels::find(self, datatype).ok_or_else(|| match self {
            _ if datatype.predefined.is_none() => Mistake::OpOnDerivedType { op: op() },
            Self::Maxloc | Self::Minloc => Mistake::OpNeedsPairs { op: op(), datatype: name() },
            _ => match datatype.value_of_pair() {
                Some(value) => Mistake::OpOnPairs { op: op(), datatype: name(), single: value.name },
                None => Mistake::OpNotDefined { op: op(), datatype: name() },
            },
        })?;
        let computes = !matches!(self, Self::Replace | Self::NoOp);
        if computes && datatype.basic().is_some_and(|basic| basic.class == Class::Character) {
            mpi.note(&Mistake::OpOnCharacters { op: op(), datatype: name() });
        }
        Ok(kernel)
    }
}

impl Object for Op {
    const KIND: HandleKind = HandleKind {
        number: 4,
        c_name: "MPI_Op",
        null: "MPI_OP_NULL",
        error_class: ERR_OP,
        free: Some("MPI_Op_free"),
        predefined: |_| Predefined::ALL.map(|(name, op)| (name, Rc::new(Op::Predefined(op)) as Rc<dyn Any>)).into(),
    };
}

impl Op {
    pub fn commutes(&self) -> bool {
        match *self {
            Op::Predefined(op) => !matches!(op, Predefined::Replace | Predefined::NoOp),
            Op::User { commutes, .. } => commutes,
        }
    }

    /// For the program's own operation, the name of its function.
    pub fn name(&self, mpi: &Process) -> String {
        match self {
            Op::Predefined(op) => op.name().into(),
            Op::User { made, .. } => {
                mpi.surroundings.argument_name(made.site, 0).unwrap_or_else(|| made.function.name.into())
            }
        }
    }
}

function_pointer! { UserFunction = "MPI_User_function"; }

functions!(
    /// Makes a function of the program a reduction operation.
    async fn MPI_Op_create(mpi: &Mpi, user_fn: UserFunction, commute: bool, op: Out<Handle<Op>>) -> Result {
        op.create(mpi, Op::User { function: user_fn.0.required()?, commutes: commute, made: mpi.call.origin.get() })
    }

    /// Frees an operation that `MPI_Op_create` made.
    async fn MPI_Op_free(mpi: &Mpi, op: Out<Handle<Op>>) -> Result {
        op.freeable(mpi).and_then(|_| op.release(mpi))
    }

    /// Whether an operation's operands may change places.
    async fn MPI_Op_commutative(mpi: &Mpi, op: Rc<Op>, commute: Out<bool>) -> Result {
        commute.set(mpi, op.commutes())
    }

    /// Applies an operation to two buffers of this process.
    async fn MPI_Reduce_local(
        mpi: &Mpi,
        inbuf: Source,
        inoutbuf: Target,
        count: Int,
        datatype: Given<Datatype>,
        op: Rc<Op>,
    ) -> Result {
        let (left, right) = (mpi.region(inbuf, count, datatype)?, mpi.region(inoutbuf, count, datatype)?);
        let reducer = Reducer::new(mpi, &op, datatype)?;
        let mut result = Transfer::whole(Role::Recv, Some(mpi.settings.rank), &right);
        result.shares.push(Share::new(Role::Send, Some(mpi.settings.rank), right.clone()));
        mpi.locally(vec![Transfer::whole(Role::Send, Some(mpi.settings.rank), &left), result], async {
            right.write(mpi, &reducer.combine(&left.read(mpi)?, right.read(mpi)?.into()).await?)
        })
        .await
    }
);

/// An operation applied to one datatype.
#[derive(Clone)]
pub struct Reducer {
    mpi: Mpi,
    datatype: Rc<Datatype>,
    method: Method,
    pub commutes: bool,
}

#[derive(Clone, Copy)]
enum Method {
    Kernel(Kernel),
    User { function: u64, datatype: Handle<Datatype> },
}

impl Reducer {
    pub fn new(mpi: &Mpi, op: &Op, given: Given<Datatype>) -> Result<Reducer> {
        let datatype = given.get(mpi)?;
        let method = match *op {
            Op::Predefined(Predefined::Replace | Predefined::NoOp) => {
                return Err(Mistake::OpOnlyForWindows { op: op.name(mpi) }.into());
            }
            Op::Predefined(op) => Method::Kernel(op.kernel(mpi, &datatype)?),
            Op::User { function, .. } => Method::User { function, datatype: given.handle },
        };
        Ok(Reducer { mpi: mpi.clone(), datatype, method, commutes: op.commutes() })
    }

    /// Bytes of data in one element.
    pub fn unit(&self) -> usize {
        self.datatype.size as usize
    }

    /// `left op right`, element by element, where `left` comes from the lower ranks.
    pub async fn combine(&self, left: &[u8], right: Payload) -> Result<Payload> {
        if left.len() != right.len() {
            return Err(Mistake::CollectiveAmount { sent: left.len() as u64, expected: right.len() as u64 }.into());
        }
        match self.method {
            Method::Kernel(kernel) => Ok(right.changed(|right| kernel(left, right))),
            Method::User { .. } if left.is_empty() => Ok(right),
            // Boxed, because every collective's task would otherwise be as large as this rare one.
            Method::User { function, datatype } => Box::pin(self.call_user(function, datatype, left, &right)).await,
        }
    }

    /// [`Self::combine`], where there may be nothing to the left.
    pub async fn after(&self, left: Option<&Payload>, right: Payload) -> Result<Payload> {
        match left {
            Some(left) => self.combine(left, right).await,
            None => Ok(right),
        }
    }

    /// The program's function sees both operands laid out as the datatype says.
    async fn call_user(&self, function: u64, handle: Handle<Datatype>, left: &[u8], right: &[u8]) -> Result<Payload> {
        const ALIGNMENT: u64 = 16;
        let (mpi, count) = (&self.mpi, (left.len() / self.unit()) as u64);
        let at = |address: i64| Region::unnamed(address, count, self.datatype.clone());
        // The function may assign whole structs, padding and all.
        let span = at(0).span();
        let start = span.start.min(self.datatype.bounds.lower) & -(ALIGNMENT as i64);
        let end = span.end.saturating_add((self.datatype.bounds.upper - self.datatype.bounds.true_upper).max(0));
        let room = end.abs_diff(start).saturating_add(ALIGNMENT) & !(ALIGNMENT - 1);

        let scratch = mpi.allocate(room.saturating_mul(2).saturating_add(ALIGNMENT)).await?;
        let [first, second] = [0, room].map(|offset| at((scratch + ALIGNMENT + offset) as i64 - start));
        mpi.memory.write(scratch, &[handle.0, count as i64].map(i64::to_le_bytes).concat());
        first.write(mpi, left)?;
        second.write(mpi, right)?;
        let arguments = [first.address() as u64, second.address() as u64, scratch + 8, scratch];
        mpi.call_back(Signature::UserOp, function, &arguments).await;
        let result = second.read(mpi);
        mpi.free(scratch).await;
        result.map(Payload::from)
    }
}
