//! Runs the program's own functions. The guest makes the call, so the function may use MPI itself.

use super::{Mistake, Process, Result};
use futures::channel::oneshot;

/// The C signatures that `gate.c` can call, numbered as it does.
#[derive(Clone, Copy, Debug)]
pub enum Signature {
    Allocate = 0,
    Free = 1,
    UserOp = 2,
    CopyAttribute = 3,
    DeleteAttribute = 4,
    ErrorHandler = 5,
    QueryRequest = 6,
    FreeRequest = 7,
    CancelRequest = 8,
}

pub struct Callback {
    /// The signature, the function and then its arguments.
    pub arguments: Vec<i64>,
    pub result: oneshot::Sender<i64>,
}

impl Process {
    pub async fn call_back(&self, signature: Signature, function: u64, arguments: &[u64]) -> i64 {
        let (result, returned) = oneshot::channel();
        let arguments = [signature as u64, function].iter().chain(arguments).map(|&word| word as i64).collect();
        self.call.callbacks.borrow_mut().push_back(Callback { arguments, result });
        returned.await.unwrap_or_default()
    }

    /// For a function that returns an MPI error code.
    pub async fn call_back_checked(&self, signature: Signature, function: u64, arguments: &[u64]) -> Result {
        match self.call_back(signature, function, arguments).await as i32 {
            0 => Ok(()),
            code => Err(Mistake::CallbackFailed { code }.into()),
        }
    }

    /// Memory from the guest's own `malloc`.
    pub async fn allocate(&self, bytes: u64) -> Result<u64> {
        let address = self.call_back(Signature::Allocate, 0, &[bytes.max(1)]).await as u64;
        if self.holds(address, bytes) { Ok(address) } else { Err(Mistake::OutOfMemory { bytes }.into()) }
    }

    pub async fn free(&self, address: u64) {
        self.call_back(Signature::Free, 0, &[address]).await;
    }

    /// Lends `work` a copy of `bytes` in the guest's memory, and gives back what it then holds.
    pub async fn with_scratch(&self, bytes: &[u8], work: impl AsyncFnOnce(u64) -> Result) -> Result<Vec<u8>> {
        let address = self.allocate(bytes.len() as u64).await?;
        self.memory.write(address, bytes);
        let worked = work(address).await;
        let left = self.read_bytes("scratch", address, bytes.len() as u64);
        self.free(address).await;
        worked.and(left)
    }
}
