//! How a worker whose ranks have nothing to do waits, on each transport.

use crate::job::channel::{self, wall_ms};
use crate::transport::{Port, SharedBuffer, SharedWire};
use gloo_timers::callback::Timeout;
use js_sys::Array;
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::MessageChannel;

/// A timer is no use for less.
const SHORTEST_TIMER_MS: f64 = 1.0;
/// Turns of the event loop that a worker with a core stays awake for, because waking a core takes several of them.
const MOST_SPINS: u32 = 50;

pub enum Waiter {
    Blocks(Rc<SharedWire<SharedBuffer>>),
    Suspends { alarm: Rc<Alarm>, has_core: bool },
}

impl Waiter {
    /// Tells whether the rest, which may end early, is over. Otherwise the event loop will end it.
    pub fn rest(&self, patience_ms: f64) -> bool {
        match self {
            Waiter::Blocks(wire) => wire.sleep(patience_ms),
            Waiter::Suspends { alarm, has_core: true } if alarm.rings.get() < MOST_SPINS => alarm.ring_soon(),
            Waiter::Suspends { alarm, .. } => alarm.set(patience_ms),
        }
        matches!(self, Waiter::Blocks(_))
    }
}

/// Ends a rest in the event loop.
pub struct Alarm {
    /// A message to oneself takes its turn behind the peers' messages, and escapes the 4 ms clamp on nested timers.
    to_itself: Port,
    is_on_its_way: Cell<bool>,
    /// Since the last frame.
    rings: Cell<u32>,
    /// Kept from wait to wait, because setting a timer costs as much as a message does.
    timer: Cell<Option<Timeout>>,
    timer_ms: Cell<f64>,
    end_rest: fn(),
}

impl Alarm {
    pub fn new(end_rest: fn()) -> Result<Rc<Alarm>, JsValue> {
        let channel = MessageChannel::new()?;
        let to_itself = channel.port1().unchecked_into();
        let (is_on_its_way, rings, timer) = Default::default();
        let alarm = Rc::new(Alarm { to_itself, is_on_its_way, rings, timer, timer_ms: f64::INFINITY.into(), end_rest });
        let heard = alarm.clone();
        channel::listen(channel.port2().unchecked_ref(), move |_| {
            heard.is_on_its_way.set(false);
            heard.rings.update(|rings| rings.saturating_add(1));
            end_rest();
        });
        Ok(alarm)
    }

    pub fn frame_arrived(&self) {
        self.rings.set(0);
        (self.end_rest)();
    }

    fn set(self: &Rc<Self>, patience_ms: f64) {
        if patience_ms < SHORTEST_TIMER_MS {
            return self.ring_soon();
        }
        let time_ms = wall_ms() + patience_ms;
        if self.timer_ms.get() > time_ms + SHORTEST_TIMER_MS {
            let alarm = self.clone();
            self.timer_ms.set(time_ms);
            self.timer.set(Some(Timeout::new(patience_ms as u32, move || {
                alarm.timer_ms.set(f64::INFINITY);
                alarm.ring_soon();
            })));
        }
    }

    fn ring_soon(&self) {
        if !self.is_on_its_way.replace(true) {
            self.to_itself.post(&JsValue::NULL, &Array::new());
        }
    }
}
