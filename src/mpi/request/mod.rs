//! Requests: how the program holds on to an operation under way (sections 3.7, 3.9 and 12.2).

pub mod completion;
pub mod status;

use super::abi::{Address, Form, Handle, HandleKind, Int, Object, Out, Outcome, Raw, function_pointer};
use super::callback::Signature;
use super::constants::ERR_REQUEST;
use super::point_to_point::Plan;
use super::{Action, Mistake, Mpi, Operation, Process, Result, Status, functions};
use std::cell::RefCell;
use std::rc::Rc;

pub struct Request {
    /// `None` while a persistent request is inactive.
    pub active: RefCell<Option<Rc<Operation>>>,
    kind: Kind,
}

enum Kind {
    Once,
    Persistent(Plan),
    /// The program does the work itself.
    Generalized {
        query: u64,
        free: u64,
        cancel: u64,
        state: u64,
    },
}

impl Object for Request {
    const KIND: HandleKind = HandleKind {
        number: 5,
        c_name: "MPI_Request",
        null: "MPI_REQUEST_NULL",
        error_class: ERR_REQUEST,
        free: Some("MPI_Request_free"),
        predefined: |_| Vec::new(),
    };
}

pub type NewRequest = Out<Handle<Request>>;

function_pointer! {
    QueryFunction = "MPI_Grequest_query_function";
    FreeFunction = "MPI_Grequest_free_function";
    CancelFunction = "MPI_Grequest_cancel_function";
}

functions!(
    /// Starts a persistent request.
    async fn MPI_Start(mpi: &Mpi, request: NewRequest) -> Result {
        request.object(mpi)?.start(mpi)
    }

    /// Starts several persistent requests.
    async fn MPI_Startall(mpi: &Mpi, count: Int, requests: NewRequest) -> Result {
        requests
            .read(mpi, count.length()?)?
            .into_iter()
            .try_for_each(|handle| handle.object(mpi, "requests")?.start(mpi))
    }

    /// Frees a request. An operation under way goes on.
    async fn MPI_Request_free(mpi: &Mpi, request: NewRequest) -> Result {
        let freed = request.object(mpi)?;
        if let Some(operation) = freed.operation() {
            match operation.action {
                Action::Collective { .. } => return Err(Mistake::WrongRequest { needs: "point-to-point" }.into()),
                Action::Receive { .. } => mpi.note(&Mistake::FreesActiveReceive),
                _ => {}
            }
            mpi.observers().for_each(|observer| observer.completed(mpi, &operation, None));
        }
        freed.free_state(mpi).await?;
        request.release(mpi)
    }

    /// Tries to call off a send or receive. A Wait or Test must still complete it.
    async fn MPI_Cancel(mpi: &Mpi, request: NewRequest) -> Result {
        let request = request.object(mpi)?;
        let operation = request.operation().ok_or(Mistake::WrongRequest { needs: "active" })?;
        match (&operation.action, &operation.communicator, &request.kind) {
            (&Action::Receive { from, tag }, Some(comm), _) => {
                mpi.withdraw_receive(comm.pattern(from, tag), &operation)
            }
            (&Action::Send { to, tag, .. }, Some(comm), _) => {
                mpi.recall_message(&operation, to, comm.pattern(None, Some(tag)))
            }
            (Action::Collective { .. }, ..) => return Err(Mistake::WrongRequest { needs: "point-to-point" }.into()),
            (.., &Kind::Generalized { cancel, state, .. }) if cancel != 0 => {
                mpi.call_back_checked(Signature::CancelRequest, cancel, &[state, operation.is_finished().into()])
                    .await?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Makes a request for work that the program does itself.
    async fn MPI_Grequest_start(
        mpi: &Mpi,
        query_fn: QueryFunction,
        free_fn: FreeFunction,
        cancel_fn: CancelFunction,
        extra_state: Address,
        request: NewRequest,
    ) -> Result {
        let [query, free, cancel] = [query_fn.0, free_fn.0, cancel_fn.0].map(|function| function.0.address());
        let active = RefCell::new(Some(mpi.begin(None, Action::Local, Vec::new())?));
        request.create(mpi, Request { active, kind: Kind::Generalized { query, free, cancel, state: extra_state.0 } })
    }

    /// Marks the program's own work as done.
    async fn MPI_Grequest_complete(_mpi: &Mpi, request: Rc<Request>) -> Result {
        let operation = request.operation().filter(|_| matches!(request.kind, Kind::Generalized { .. }));
        operation.ok_or(Mistake::WrongRequest { needs: "generalized" })?.finish(Ok(Status::EMPTY));
        Ok(())
    }
);

impl Request {
    pub fn persistent(plan: Plan) -> Request {
        Request { active: RefCell::default(), kind: Kind::Persistent(plan) }
    }

    pub fn operation(&self) -> Option<Rc<Operation>> {
        self.active.borrow().clone()
    }

    fn start(&self, mpi: &Process) -> Result {
        let (Kind::Persistent(plan), None) = (&self.kind, self.operation()) else {
            return Err(Mistake::WrongRequest { needs: "inactive" }.into());
        };
        self.active.replace(Some(plan.start(mpi)?));
        Ok(())
    }

    async fn free_state(&self, mpi: &Process) -> Result {
        match self.kind {
            Kind::Generalized { free, state, .. } if free != 0 => {
                mpi.call_back_checked(Signature::FreeRequest, free, &[state]).await
            }
            _ => Ok(()),
        }
    }
}

impl NewRequest {
    /// The last argument of a nonblocking or persistent [`Form`].
    pub fn added(mpi: &Process) -> NewRequest {
        let position = mpi.call.origin.get().function.parameters.len();
        Out::to(Raw { value: mpi.call.arguments.get()[position], position, name: "request" })
    }

    /// Gives the program a request for an operation under way.
    pub fn track(self, mpi: &Process, operation: Rc<Operation>) -> Result {
        mpi.observers().for_each(|observer| observer.storing_request(mpi, &operation, self.address));
        self.create(mpi, Request { active: RefCell::new(Some(operation)), kind: Kind::Once })
    }
}

/// A blocking call is its nonblocking twin and a wait.
impl Outcome for Result<Rc<Operation>> {
    async fn into_word(self, mpi: &Mpi) -> Result<i64> {
        match mpi.call.origin.get().function.form {
            Form::Nonblocking => NewRequest::added(mpi).track(mpi, self?)?,
            _ => drop(mpi.wait(&self?).await?),
        }
        Ok(0)
    }
}
