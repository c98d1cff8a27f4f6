//! Where drafts are kept.

use super::files::Content;
use crate::finding::Text;
use crate::text;
use futures::FutureExt;
use futures::future::{LocalBoxFuture, ready};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

/// The browser's local storage, its database for large files, and its clock.
pub trait Storage {
    fn keys(&self) -> Vec<String>;
    fn get(&self, key: &str) -> Option<String>;
    /// The error says whether it is blocked or full.
    fn set(&self, key: &str, value: &str) -> Result<(), Text>;
    fn remove(&self, key: &str);
    fn get_large(&self, key: &str) -> LocalBoxFuture<'static, Option<Content>>;
    /// `None` removes it. The write ends later, and tells the student itself if it fails.
    fn set_large(&self, key: &str, content: Option<&Content>);
    fn now_ms(&self) -> u64;
    /// Different in every call, in every tab.
    fn unique_name(&self) -> String;
}

/// Storage that lasts as long as its clones, with room for `room` bytes.
#[derive(Clone, Default)]
pub struct Memory {
    entries: Rc<RefCell<BTreeMap<String, String>>>,
    pub large: Rc<RefCell<BTreeMap<String, Content>>>,
    ticks: Rc<Cell<u64>>,
    pub room: Option<usize>,
}

impl Storage for Memory {
    fn keys(&self) -> Vec<String> {
        self.entries.borrow().keys().cloned().collect()
    }

    fn get(&self, key: &str) -> Option<String> {
        self.entries.borrow().get(key).cloned()
    }

    fn set(&self, key: &str, value: &str) -> Result<(), Text> {
        let mut entries = self.entries.borrow_mut();
        let others: usize = entries.iter().filter(|(other, _)| *other != key).map(|(_, value)| value.len()).sum();
        if self.room.is_some_and(|room| others + value.len() > room) {
            return Err(text!("storage-full"));
        }
        entries.insert(key.into(), value.into());
        Ok(())
    }

    fn remove(&self, key: &str) {
        self.entries.borrow_mut().remove(key);
    }

    fn get_large(&self, key: &str) -> LocalBoxFuture<'static, Option<Content>> {
        ready(self.large.borrow().get(key).cloned()).boxed_local()
    }

    fn set_large(&self, key: &str, content: Option<&Content>) {
        self.large.borrow_mut().remove(key);
        self.large.borrow_mut().extend(content.map(|content| (key.into(), content.clone())));
    }

    fn now_ms(&self) -> u64 {
        self.ticks.replace(self.ticks.get() + 1)
    }

    fn unique_name(&self) -> String {
        self.now_ms().to_string()
    }
}
