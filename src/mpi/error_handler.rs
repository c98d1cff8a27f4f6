//! What happens when a call fails (sections 8.3 to 8.5).

use super::abi::{Chars, Handle, HandleKind, In, Int, Object, Out, Properties, Scalar, Trait, function_pointer};
use super::callback::Signature;
use super::constants::{ERR_ARG, ERR_LASTCODE, MAX_ERROR_STRING};
use super::io::File;
use super::one_sided::Window;
use super::{Communicator, Error, Mistake, Mpi, Process, Result, functions};
use std::any::Any;
use std::rc::Rc;

#[derive(Clone, Copy, Default)]
pub enum ErrorHandler {
    #[default]
    Fatal,
    Return,
    User(u64),
}

impl Object for ErrorHandler {
    const KIND: HandleKind = HandleKind {
        number: 8,
        c_name: "MPI_Errhandler",
        null: "MPI_ERRHANDLER_NULL",
        error_class: ERR_ARG,
        free: None,
        predefined: |_| {
            let handlers = [("MPI_ERRORS_ARE_FATAL", ErrorHandler::Fatal), ("MPI_ERRORS_RETURN", ErrorHandler::Return)];
            handlers.map(|(name, handler)| (name, Rc::new(handler) as Rc<dyn Any>)).into()
        },
    };
}

pub type NewHandler = Out<Handle<ErrorHandler>>;

function_pointer! { CommHandler = "MPI_Comm_errhandler_function"; }

functions!(
    /// Makes a function of the program an error handler for communicators.
    #[also(MPI_Errhandler_create = Removed)]
    async fn MPI_Comm_create_errhandler(mpi: &Mpi, function: CommHandler, errhandler: NewHandler) -> Result {
        errhandler.create(mpi, ErrorHandler::User(function.0.required()?))
    }

    /// Decides what errors on a communicator do: `MPI_ERRORS_RETURN` makes calls return their code.
    #[also(MPI_Errhandler_set = Removed)]
    async fn MPI_Comm_set_errhandler(_mpi: &Mpi, comm: Rc<Communicator>, errhandler: Rc<ErrorHandler>) -> Result {
        comm.properties.error_handler.replace(errhandler);
        Ok(())
    }

    /// A communicator's error handler.
    #[also(MPI_Errhandler_get = Removed)]
    async fn MPI_Comm_get_errhandler(mpi: &Mpi, comm: Rc<Communicator>, errhandler: NewHandler) -> Result {
        errhandler.give(mpi, &comm.properties)
    }

    /// Calls a communicator's error handler.
    async fn MPI_Comm_call_errhandler(mpi: &Mpi, comm: Rc<Communicator>, errorcode: i32) -> Result {
        mpi.raise(&comm.properties, Mistake::Raised { code: errorcode }.into()).await.map(drop)
    }

    /// Frees an error handler.
    #[is(AnyTime)]
    async fn MPI_Errhandler_free(mpi: &Mpi, errhandler: NewHandler) -> Result {
        errhandler.release(mpi)
    }

    /// The class of an error code.
    #[is(Local, AnyTime)]
    async fn MPI_Error_class(mpi: &Mpi, errorcode: Int, errorclass: Out<i32>) -> Result {
        errorclass.set(mpi, mpi.environment.error_codes.borrow().describe(errorcode)?.0)
    }

    /// An error code in words.
    #[is(Local, AnyTime)]
    async fn MPI_Error_string(mpi: &Mpi, errorcode: Int, string: Out<Chars>, resultlen: Out<i32>) -> Result {
        resultlen.set(
            mpi,
            string.set_text(mpi, &mpi.environment.error_codes.borrow().describe(errorcode)?.1, MAX_ERROR_STRING)?,
        )
    }

    /// Makes an error class of the program's own.
    async fn MPI_Add_error_class(mpi: &Mpi, errorclass: Out<i32>) -> Result {
        errorclass.set(mpi, mpi.environment.error_codes.borrow_mut().add(None))
    }

    /// Makes an error code in a class.
    async fn MPI_Add_error_code(mpi: &Mpi, errorclass: Int, errorcode: Out<i32>) -> Result {
        let class = mpi.environment.error_codes.borrow().describe(errorclass)?.0;
        errorcode.set(mpi, mpi.environment.error_codes.borrow_mut().add(Some(class)))
    }

    /// Gives one of the program's error codes its words.
    async fn MPI_Add_error_string(mpi: &Mpi, errorcode: Int, string: In<Chars>) -> Result {
        let mut codes = mpi.environment.error_codes.borrow_mut();
        let code = errorcode.within(i64::from(ERR_LASTCODE) + 1..=codes.last().into())?;
        codes.0[(code - i64::from(ERR_LASTCODE)) as usize - 1].1 = string.text(mpi)?;
        Ok(())
    }
);

impl NewHandler {
    pub fn give(self, mpi: &Process, of: &Properties) -> Result {
        let handler = of.error_handler.borrow().clone();
        match *handler {
            ErrorHandler::Fatal => self.set(mpi, Handle::predefined(1)),
            ErrorHandler::Return => self.set(mpi, Handle::predefined(2)),
            ErrorHandler::User(_) => self.create(mpi, handler),
        }
    }
}

impl Process {
    /// Gives a failed call's error to the handler in charge. `Ok` is the code to return; `Err` ends the rank.
    pub async fn handle(&self, error: Error) -> Result<i64> {
        let of_window = || self.argument_of_kind::<Window>().map(|window| window.communicator.clone());
        let of_file = || self.argument_of_kind::<File>().map(|file| file.communicator.clone());
        let owner = self.call.blamed.take().or_else(of_window).or_else(of_file);
        if self.call.origin.get().function.is(Trait::OnFile) {
            return self
                .raise_on_file(owner.as_ref().map_or(&self.files.no_file.properties, |it| &it.properties), error)
                .await;
        }
        let communicator = owner.or_else(|| self.argument_of_kind()).unwrap_or_else(|| self.world());
        self.raise(&communicator.properties, error).await
    }

    /// The first valid argument of the current call that is a `T`.
    pub fn argument_of_kind<T: Object>(&self) -> Option<Rc<T>> {
        let parameters = self.call.origin.get().function.parameters.iter().zip(self.call.arguments.get());
        let mut handles = parameters.filter(|(parameter, _)| parameter.c_type.name == T::KIND.c_name);
        handles.find_map(|(_, value)| Handle::from_word(value).object(self, "").ok())
    }

    pub async fn raise(&self, on: &Properties, error: Error) -> Result<i64> {
        let handler = **on.error_handler.borrow();
        let (Some(code), ErrorHandler::Return | ErrorHandler::User(_)) = (error.class, handler) else {
            return Err(Error { class: None, ..error });
        };
        self.surroundings.report_returned(self.placed(*error.finding, self.call.origin.get()));
        if let ErrorHandler::User(function) = handler {
            let call = async |scratch| {
                self.call_back(Signature::ErrorHandler, function, &[scratch, scratch + 8]).await;
                Ok(())
            };
            self.with_scratch(&[on.handle.get(), code.into()].map(i64::to_le_bytes).concat(), call).await?;
        }
        Ok(code.into())
    }
}

/// The class and words of each code that the program added.
#[derive(Default)]
pub struct ErrorCodes(Vec<(i32, String)>);

impl ErrorCodes {
    pub fn last(&self) -> i32 {
        ERR_LASTCODE + self.0.len() as i32
    }

    fn add(&mut self, class: Option<i32>) -> i32 {
        self.0.push((class.unwrap_or(self.last() + 1), String::new()));
        self.last()
    }

    fn describe(&self, code: Int) -> Result<(i32, String)> {
        let code = code.within(0..=self.last().into())? as i32;
        Ok(if code > ERR_LASTCODE {
            self.0[(code - ERR_LASTCODE) as usize - 1].clone()
        } else {
            (code, super::error_words::words_for(code).into())
        })
    }
}
