//! Work that goes on beside the program's calls, such as a nonblocking collective.

use futures::StreamExt;
use futures::future::LocalBoxFuture;
use futures::stream::FuturesUnordered;
use std::cell::RefCell;
use std::task::{Context, Waker};

#[derive(Default)]
pub struct Tasks(RefCell<FuturesUnordered<LocalBoxFuture<'static, ()>>>);

impl Tasks {
    pub fn start(&self, task: impl Future<Output = ()> + 'static) {
        self.0.borrow().push(Box::pin(task));
        self.run();
    }

    /// Polls those that have been woken, and tells whether any has finished.
    pub fn run(&self) -> bool {
        let (mut tasks, mut finished_any) = (self.0.borrow_mut(), false);
        while !tasks.is_empty() && tasks.poll_next_unpin(&mut Context::from_waker(Waker::noop())).is_ready() {
            finished_any = true;
        }
        finished_any
    }

    /// Tasks hold the process that holds them, so its owner must end them.
    pub fn abandon(&self) {
        drop(self.0.take());
    }
}
