//! How a rank that has nothing to do waits, on each transport.

use crate::job::channel::{self, now_ms};
use crate::transport::{Port, PostedLink, SharedBuffer, SharedLink};
use gloo_timers::callback::Timeout;
use js_sys::{Array, Function, Promise};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::MessageChannel;

/// A timer is no use for less.
const SHORTEST_TIMER_MS: f64 = 1.0;
const LONGEST_TIMER_MS: f64 = 60_000.0;

pub enum Waiter {
    Blocks(Rc<SharedLink<SharedBuffer>>),
    Suspends(Rc<PostedLink<Vec<Option<Port>>>>, Rc<Alarm>),
}

impl Waiter {
    /// May end early.
    pub fn wait(&self, patience_ms: f64) -> JsValue {
        match self {
            Waiter::Blocks(link) => link.sleep(patience_ms),
            Waiter::Suspends(link, alarm) if patience_ms <= 0.0 || !link.has_mail() => {
                return alarm.set(patience_ms).into();
            }
            Waiter::Suspends(..) => {}
        }
        JsValue::UNDEFINED
    }
}

/// Resumes a suspended guest.
pub struct Alarm {
    resume: RefCell<Option<Function>>,
    /// A message to oneself takes its turn behind the peers' messages, and escapes the 4 ms clamp on nested timers.
    to_itself: Port,
    is_on_its_way: Cell<bool>,
    /// Kept from wait to wait, because setting a timer costs as much as a message does.
    timer: RefCell<Option<(f64, Timeout)>>,
}

impl Alarm {
    pub fn new() -> Result<Rc<Alarm>, JsValue> {
        let channel = MessageChannel::new()?;
        let to_itself = channel.port1().unchecked_into();
        let alarm = Rc::new(Alarm { resume: None.into(), to_itself, is_on_its_way: false.into(), timer: None.into() });
        let heard = alarm.clone();
        channel::listen(channel.port2().unchecked_ref(), move |_| {
            heard.is_on_its_way.set(false);
            heard.timer.take();
            heard.ring();
        });
        Ok(alarm)
    }

    pub fn ring(&self) {
        if let Some(resume) = self.resume.take() {
            let _ = resume.call0(&JsValue::UNDEFINED);
        }
    }

    fn set(self: &Rc<Self>, patience_ms: f64) -> Promise {
        if patience_ms < SHORTEST_TIMER_MS {
            self.ring_soon();
        } else {
            let delay_ms = patience_ms.min(LONGEST_TIMER_MS);
            let (time_ms, alarm) = (now_ms() + delay_ms, self.clone());
            if self.timer.borrow().as_ref().is_none_or(|&(set_ms, _)| set_ms > time_ms) {
                self.timer.replace(Some((time_ms, Timeout::new(delay_ms as u32, move || alarm.ring_soon()))));
            }
        }
        Promise::new(&mut |resume, _| *self.resume.borrow_mut() = Some(resume))
    }

    fn ring_soon(&self) {
        if !self.is_on_its_way.replace(true) {
            self.to_itself.post(&JsValue::NULL, &Array::new());
        }
    }
}
