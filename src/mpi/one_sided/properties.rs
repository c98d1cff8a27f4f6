//! A window's group, name, hints, attributes and error handler (sections 6.7.3, 6.8, 8.3.2, 11.2.6 and 11.2.7).

use super::Window;
use crate::mpi::abi::{Address, Chars, Given, Handle, In, Out, function_pointer};
use crate::mpi::attribute::{self, Keyval, NewKeyval};
use crate::mpi::error_handler::{ErrorHandler, NewHandler};
use crate::mpi::group::NewGroup;
use crate::mpi::info::Info;
use crate::mpi::{Mistake, Mpi, Result, functions};
use std::rc::Rc;

function_pointer! {
    WindowCopy = "MPI_Win_copy_attr_function";
    WindowDelete = "MPI_Win_delete_attr_function";
    WindowHandler = "MPI_Win_errhandler_function";
}

functions!(
    /// The ranks that share a window.
    async fn MPI_Win_get_group(mpi: &Mpi, win: Rc<Window>, group: NewGroup) -> Result {
        group.give(mpi, win.communicator.group.clone())
    }

    /// Names a window.
    async fn MPI_Win_set_name(mpi: &Mpi, win: Rc<Window>, win_name: In<Chars>) -> Result {
        win.communicator.properties.set_name(mpi, win_name)
    }

    /// A window's name.
    async fn MPI_Win_get_name(mpi: &Mpi, win: Rc<Window>, win_name: Out<Chars>, resultlen: Out<i32>) -> Result {
        win.communicator.properties.get_name(mpi, win_name, resultlen)
    }

    /// Changes a window's hints. They are promises of the program, and the lab needs none of them.
    async fn MPI_Win_set_info(mpi: &Mpi, win: Rc<Window>, info: Given<Info>) -> Result {
        info.unless_null(mpi).map(|info| win.hints.update_from(info.as_deref()))
    }

    /// A window's hints.
    async fn MPI_Win_get_info(mpi: &Mpi, win: Rc<Window>, info_used: Out<Handle<Info>>) -> Result {
        info_used.create(mpi, win.hints.clone())
    }

    /// Makes a key for attributes of windows.
    async fn MPI_Win_create_keyval(
        mpi: &Mpi,
        copy_fn: WindowCopy,
        delete_fn: WindowDelete,
        keyval: NewKeyval,
        extra_state: Address,
    ) -> Result {
        keyval.create(mpi, Keyval::new::<Window>(copy_fn.0, delete_fn.0, extra_state))
    }

    /// Stores a pointer on a window.
    async fn MPI_Win_set_attr(mpi: &Mpi, win: Rc<Window>, keyval: Given<Keyval>, attribute_val: Address) -> Result {
        attribute::set::<Window>(mpi, &win.communicator.properties, keyval, Some(attribute_val)).await
    }

    /// The pointer stored on a window, such as `MPI_WIN_BASE` or that to `MPI_WIN_SIZE`.
    async fn MPI_Win_get_attr(
        mpi: &Mpi,
        win: Rc<Window>,
        keyval: Given<Keyval>,
        attribute_val: Out<Address>,
        flag: Out<bool>,
    ) -> Result {
        attribute::get::<Window>(mpi, &win.communicator.properties, keyval, attribute_val, flag).await
    }

    /// Removes an attribute from a window.
    async fn MPI_Win_delete_attr(mpi: &Mpi, win: Rc<Window>, keyval: Given<Keyval>) -> Result {
        attribute::set::<Window>(mpi, &win.communicator.properties, keyval, None).await
    }

    /// Makes a function of the program an error handler for windows.
    async fn MPI_Win_create_errhandler(mpi: &Mpi, function: WindowHandler, errhandler: NewHandler) -> Result {
        errhandler.create(mpi, ErrorHandler::User(function.0.required()?))
    }

    /// Decides what errors on a window do. At first they end the run.
    async fn MPI_Win_set_errhandler(_mpi: &Mpi, win: Rc<Window>, errhandler: Rc<ErrorHandler>) -> Result {
        win.communicator.properties.error_handler.replace(errhandler);
        Ok(())
    }

    /// A window's error handler.
    async fn MPI_Win_get_errhandler(mpi: &Mpi, win: Rc<Window>, errhandler: NewHandler) -> Result {
        errhandler.give(mpi, &win.communicator.properties)
    }

    /// Calls a window's error handler.
    async fn MPI_Win_call_errhandler(mpi: &Mpi, win: Rc<Window>, errorcode: i32) -> Result {
        mpi.raise(&win.communicator.properties, Mistake::Raised { code: errorcode }.into()).await.map(drop)
    }
);

/// Those of section 11.2.
pub fn default_hints() -> Info {
    Info::of(&[
        ("no_locks", "false"),
        ("accumulate_ordering", "rar,raw,war,waw"),
        ("accumulate_ops", "same_op_no_op"),
        ("same_size", "false"),
        ("same_disp_unit", "false"),
        ("alloc_shared_noncontig", "false"),
    ])
}
