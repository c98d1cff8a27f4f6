//! Values that a program caches on communicators, datatypes and windows (section 6.7).

use super::abi::{
    Address, FunctionPointer, Given, Handle, HandleKind, Object, Out, Properties, Width, function_pointer,
};
use super::callback::Signature;
use super::constants::*;
use super::{Communicator, Datatype, Mistake, Mpi, Process, Result, Settings, functions};
use std::any::Any;
use std::cell::Cell;
use std::rc::Rc;

pub struct Keyval {
    /// The C type of the objects that it is for.
    owner: &'static str,
    /// `None` for a predefined key, which the program cannot set.
    callbacks: Option<Callbacks>,
    /// The predefined value that it has on every communicator.
    constant: Option<i64>,
    /// Where the guest has a copy of that value.
    constant_address: Cell<Option<u64>>,
}

#[derive(Clone, Copy)]
struct Callbacks {
    copy: u64,
    delete: u64,
    state: u64,
}

/// The low bits of `MPI_COMM_DUP_FN` and its kin, which are no functions.
const COPY_AS_IT_IS: u32 = u32::MAX;

#[derive(Clone)]
pub struct Attribute {
    pub key: Handle<Keyval>,
    keyval: Rc<Keyval>,
    value: u64,
}

impl Object for Keyval {
    const KIND: HandleKind = HandleKind {
        number: 9,
        c_name: "int",
        null: "MPI_KEYVAL_INVALID",
        error_class: ERR_KEYVAL,
        free: None,
        predefined,
    };
    const WIDTH: Width = Width::Bytes(4);
}

/// The keys of a window's own attributes come first, in the order that [`predefine`] takes their values.
fn predefined(settings: &Settings) -> Vec<(&'static str, Rc<dyn Any>)> {
    let of_windows = ["MPI_WIN_BASE", "MPI_WIN_SIZE", "MPI_WIN_DISP_UNIT", "MPI_WIN_CREATE_FLAVOR", "MPI_WIN_MODEL"];
    let of_communicators = [
        ("MPI_TAG_UB", LARGEST_TAG),
        ("MPI_HOST", PROC_NULL),
        ("MPI_IO", ANY_SOURCE),
        ("MPI_WTIME_IS_GLOBAL", 0),
        ("MPI_UNIVERSE_SIZE", settings.ranks as i32),
        ("MPI_APPNUM", 0),
        ("MPI_LASTUSEDCODE", ERR_LASTCODE),
    ];
    let keys = of_windows.map(|name| (name, "MPI_Win", None)).into_iter();
    let keys = keys.chain(of_communicators.map(|(name, value)| (name, "MPI_Comm", Some(value.into()))));
    let keyval =
        |owner, constant| Rc::new(Keyval { owner, callbacks: None, constant, constant_address: Cell::new(None) });
    keys.map(|(name, owner, constant)| (name, keyval(owner, constant) as Rc<dyn Any>)).collect()
}

const LAST_USED_CODE: Handle<Keyval> = Handle::predefined(12);

function_pointer! {
    CommCopy = "MPI_Comm_copy_attr_function";
    CommDelete = "MPI_Comm_delete_attr_function";
    TypeCopy = "MPI_Type_copy_attr_function";
    TypeDelete = "MPI_Type_delete_attr_function";
}

pub type NewKeyval = Out<Handle<Keyval>>;

functions!(
    /// Makes a key for attributes of communicators.
    #[also(MPI_Keyval_create = Alias)]
    async fn MPI_Comm_create_keyval(
        mpi: &Mpi,
        copy_fn: CommCopy,
        delete_fn: CommDelete,
        keyval: NewKeyval,
        extra_state: Address,
    ) -> Result {
        keyval.create(mpi, Keyval::new::<Communicator>(copy_fn.0, delete_fn.0, extra_state))
    }

    /// Makes a key for attributes of datatypes.
    #[is(Local)]
    async fn MPI_Type_create_keyval(
        mpi: &Mpi,
        copy_fn: TypeCopy,
        delete_fn: TypeDelete,
        keyval: NewKeyval,
        extra_state: Address,
    ) -> Result {
        keyval.create(mpi, Keyval::new::<Datatype>(copy_fn.0, delete_fn.0, extra_state))
    }

    /// Frees a key. Attributes that use it stay until they are deleted.
    #[also(MPI_Type_free_keyval = Alias, MPI_Win_free_keyval = Alias, MPI_Keyval_free = Alias)]
    #[is(Local)]
    async fn MPI_Comm_free_keyval(mpi: &Mpi, keyval: NewKeyval) -> Result {
        keyval.freeable(mpi).and_then(|_| keyval.release(mpi))
    }

    /// Stores a pointer on a communicator.
    #[also(MPI_Attr_put = Alias)]
    async fn MPI_Comm_set_attr(
        mpi: &Mpi,
        comm: Rc<Communicator>,
        keyval: Given<Keyval>,
        attribute_val: Address,
    ) -> Result {
        set::<Communicator>(mpi, &comm.properties, keyval, Some(attribute_val)).await
    }

    /// The pointer stored on a communicator, such as that to `MPI_TAG_UB`.
    #[also(MPI_Attr_get = Alias)]
    async fn MPI_Comm_get_attr(
        mpi: &Mpi,
        comm: Rc<Communicator>,
        keyval: Given<Keyval>,
        attribute_val: Out<Address>,
        flag: Out<bool>,
    ) -> Result {
        get::<Communicator>(mpi, &comm.properties, keyval, attribute_val, flag).await
    }

    /// Removes an attribute from a communicator.
    #[also(MPI_Attr_delete = Alias)]
    async fn MPI_Comm_delete_attr(mpi: &Mpi, comm: Rc<Communicator>, keyval: Given<Keyval>) -> Result {
        set::<Communicator>(mpi, &comm.properties, keyval, None).await
    }

    /// Stores a pointer on a datatype.
    #[is(Local)]
    async fn MPI_Type_set_attr(
        mpi: &Mpi,
        datatype: Rc<Datatype>,
        keyval: Given<Keyval>,
        attribute_val: Address,
    ) -> Result {
        set::<Datatype>(mpi, &datatype.properties, keyval, Some(attribute_val)).await
    }

    /// The pointer stored on a datatype.
    #[is(Local)]
    async fn MPI_Type_get_attr(
        mpi: &Mpi,
        datatype: Rc<Datatype>,
        keyval: Given<Keyval>,
        attribute_val: Out<Address>,
        flag: Out<bool>,
    ) -> Result {
        get::<Datatype>(mpi, &datatype.properties, keyval, attribute_val, flag).await
    }

    /// Removes an attribute from a datatype.
    #[is(Local)]
    async fn MPI_Type_delete_attr(mpi: &Mpi, datatype: Rc<Datatype>, keyval: Given<Keyval>) -> Result {
        set::<Datatype>(mpi, &datatype.properties, keyval, None).await
    }
);

impl Keyval {
    pub fn new<Owner: Object>(copy: FunctionPointer, delete: FunctionPointer, state: Address) -> Keyval {
        let callbacks = Some(Callbacks { copy: copy.0.address(), delete: delete.0.address(), state: state.0 });
        Keyval { owner: Owner::KIND.c_name, callbacks, constant: None, constant_address: Cell::new(None) }
    }
}

/// A freed key still names the attributes that use it.
fn find<Owner: Object>(mpi: &Process, on: &Properties, key: Given<Keyval>) -> Result<(Rc<Keyval>, Option<Attribute>)> {
    let attribute = on.attributes.borrow().iter().find(|attribute| attribute.key.0 == key.handle.0).cloned();
    let keyval = attribute.as_ref().map_or_else(|| key.get(mpi), |attribute| Ok(attribute.keyval.clone()))?;
    if keyval.owner != Owner::KIND.c_name {
        return Err(Mistake::BadHandle { argument: key.name, expected: "keyval", class: ERR_KEYVAL }.into());
    }
    Ok((keyval, attribute))
}

/// Without a `value` it deletes.
pub async fn set<Owner: Object>(mpi: &Process, on: &Properties, key: Given<Keyval>, value: Option<Address>) -> Result {
    let (keyval, old) = find::<Owner>(mpi, on, key)?;
    keyval.callbacks.ok_or(Mistake::PredefinedAttribute)?;
    if let Some(old) = old {
        delete(mpi, on, &old).await?;
    }
    on.attributes.borrow_mut().extend(value.map(|Address(value)| Attribute { key: key.handle, keyval, value }));
    Ok(())
}

pub async fn get<Owner: Object>(
    mpi: &Process,
    on: &Properties,
    key: Given<Keyval>,
    value: Out<Address>,
    flag: Out<bool>,
) -> Result {
    let (keyval, attribute) = find::<Owner>(mpi, on, key)?;
    let mut found = attribute.map(|attribute| attribute.value);
    if let Some(constant) = keyval.constant {
        let address = match keyval.constant_address.get() {
            Some(address) => address,
            None => mpi.allocate(size_of::<i32>() as u64).await?,
        };
        let constant = if key.handle.0 == LAST_USED_CODE.0 {
            mpi.environment.error_codes.borrow().last()
        } else {
            constant as i32
        };
        mpi.memory.write(address, &constant.to_le_bytes());
        keyval.constant_address.set(Some(address));
        found = Some(address);
    }
    flag.set(mpi, found.is_some())?;
    found.map_or(Ok(()), |found| value.set(mpi, Address(found)))
}

/// Gives a new window the values of its predefined attributes.
pub fn predefine(mpi: &Process, on: &Properties, values: [u64; 5]) -> Result {
    for (slot, value) in (1..).zip(values) {
        let key = Handle::predefined(slot);
        on.attributes.borrow_mut().push(Attribute { key, keyval: key.object(mpi, "")?, value });
    }
    Ok(())
}

pub async fn copy_all(mpi: &Process, from: &Properties, to: &Properties) -> Result {
    let attributes = from.attributes.borrow().clone();
    for attribute in attributes {
        let value = match attribute.keyval.callbacks {
            None | Some(Callbacks { copy: 0, .. }) => None,
            Some(Callbacks { copy, .. }) if copy as u32 == COPY_AS_IT_IS => Some(attribute.value),
            Some(Callbacks { copy, state, .. }) => {
                let ask = async |results| {
                    let arguments = [
                        from.handle.get() as u64,
                        attribute.key.0 as u64,
                        state,
                        attribute.value,
                        results,
                        results + 8,
                    ];
                    mpi.call_back_checked(Signature::CopyAttribute, copy, &arguments).await
                };
                let [value, flag]: [u64; 2] = bytemuck::pod_read_unaligned(&mpi.with_scratch(&[0; 16], ask).await?);
                (flag != 0).then_some(value)
            }
        };
        to.attributes.borrow_mut().extend(value.map(|value| Attribute { value, ..attribute }));
    }
    Ok(())
}

/// Newest first.
pub async fn delete_all(mpi: &Process, on: &Properties) -> Result {
    let newest = || on.attributes.borrow().last().cloned();
    while let Some(attribute) = newest() {
        delete(mpi, on, &attribute).await?;
    }
    Ok(())
}

async fn delete(mpi: &Process, on: &Properties, attribute: &Attribute) -> Result {
    if let Some(Callbacks { delete: delete @ 1.., state, .. }) = attribute.keyval.callbacks {
        let arguments = [on.handle.get() as u64, attribute.key.0 as u64, attribute.value, state];
        mpi.call_back_checked(Signature::DeleteAttribute, delete, &arguments).await?;
    }
    on.attributes.borrow_mut().retain(|other| other.key.0 != attribute.key.0);
    Ok(())
}
