//! The error handlers of files (sections 8.3.3 and 13.7). Unlike all others, they return errors at first.

use super::File;
use crate::mpi::abi::{Given, Handle, Object, Properties, function_pointer};
use crate::mpi::constants::{ERR_BAD_FILE, ERR_FILE_EXISTS, ERR_NO_SUCH_FILE};
use crate::mpi::error_handler::{ErrorHandler, NewHandler};
use crate::mpi::{Error, Mistake, Mpi, Process, Result, functions};
use std::rc::Rc;

/// `MPI_FILE_NULL`, whose handler new files inherit.
pub struct NoFile {
    pub properties: Properties,
    /// Tells the default from an `MPI_ERRORS_RETURN` that the program asked for.
    unasked: Rc<ErrorHandler>,
}

impl Default for NoFile {
    fn default() -> NoFile {
        let (properties, unasked) =
            (Properties::predefined(File::KIND.null, Handle::<File>::NULL.0), Rc::new(ErrorHandler::Return));
        properties.error_handler.replace(Rc::clone(&unasked));
        NoFile { properties, unasked }
    }
}

function_pointer! { FileHandler = "MPI_File_errhandler_function"; }

functions!(
    #![all(OnFile)]

    /// Makes a function of the program an error handler for files.
    async fn MPI_File_create_errhandler(mpi: &Mpi, function: FileHandler, errhandler: NewHandler) -> Result {
        errhandler.create(mpi, ErrorHandler::User(function.0.required()?))
    }

    /// Decides what errors on a file do; for `MPI_FILE_NULL`, on the files that are opened later.
    async fn MPI_File_set_errhandler(mpi: &Mpi, file: Given<File>, errhandler: Rc<ErrorHandler>) -> Result {
        properties(mpi, &file.unless_null(mpi)?).error_handler.replace(errhandler);
        Ok(())
    }

    /// A file's error handler.
    async fn MPI_File_get_errhandler(mpi: &Mpi, file: Given<File>, errhandler: NewHandler) -> Result {
        errhandler.give(mpi, properties(mpi, &file.unless_null(mpi)?))
    }

    /// Calls a file's error handler.
    async fn MPI_File_call_errhandler(mpi: &Mpi, fh: Given<File>, errorcode: i32) -> Result {
        mpi.raise(properties(mpi, &fh.unless_null(mpi)?), Mistake::Raised { code: errorcode }.into()).await.map(drop)
    }
);

fn properties<'a>(mpi: &'a Process, file: &'a Option<Rc<File>>) -> &'a Properties {
    file.as_ref().map_or(&mpi.files.no_file.properties, |file| &file.communicator.properties)
}

impl Process {
    /// Few programs look at the code that a file call returns, so a mistake stays an error while the call returns.
    /// A missing file is no mistake.
    pub(in crate::mpi) async fn raise_on_file(&self, on: &Properties, error: Error) -> Result<i64> {
        let is_mistake = !matches!(error.class, None | Some(ERR_NO_SUCH_FILE | ERR_FILE_EXISTS | ERR_BAD_FILE));
        if is_mistake && Rc::ptr_eq(&on.error_handler.borrow(), &self.files.no_file.unasked) {
            self.report((*error.finding).clone(), self.call.origin.get());
        }
        self.raise(on, error).await
    }
}
