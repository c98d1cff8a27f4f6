//! The page's language: the address's, else the reader's earlier choice, else the browser's.

use super::storage::local_storage;
use super::{browser, loading};
use crate::assets;
use crate::course::language;
use crate::course::link::Source;
use crate::ui::state::classroom::ClassroomAction;
use futures::FutureExt;
use futures::future::{LocalBoxFuture, Shared};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;
use yew::Callback;

const CHOICE: &str = "mpilab/v1/language";

pub struct Translator {
    /// Its catalogue may still be on its way.
    language: Rc<RefCell<String>>,
    /// Ends when the last catalogue has arrived, or failed to.
    pub arrival: Shared<LocalBoxFuture<'static, ()>>,
    send: Callback<ClassroomAction>,
}

impl Translator {
    /// `left` is the language of the place that the reader comes back to.
    pub fn start(left: Option<String>, send: Callback<ClassroomAction>) -> Translator {
        let chosen = local_storage().and_then(|storage| storage.get_item(CHOICE).ok()?);
        let wanted = [browser::parameter("lang"), left, chosen].into_iter().flatten().chain(browser::languages());
        let language = language::choose(&Vec::from_iter(wanted), |tag| assets::exists(&loading::catalogue_name(tag)));
        let (first, tell) = (language.clone(), send.clone());
        let arrival = spawned(async move { tell.emit(translated(&first, None).await) });
        Translator { language: Rc::new(RefCell::new(language)), arrival, send }
    }

    pub fn language(&self) -> String {
        self.language.borrow().clone()
    }

    /// With the visit and the source of the open lesson. The page stays as it is if the language cannot be fetched.
    pub fn choose(&mut self, wanted: String, open: Option<(u32, Source)>) {
        let (language, send, earlier) = (self.language.clone(), self.send.clone(), self.arrival.clone());
        self.arrival = spawned(async move {
            // The last choice must also be the last to arrive.
            earlier.await;
            let before = language.replace(wanted.clone());
            let outcome = translated(&wanted, open).await;
            if let ClassroomAction::Translated(..) = outcome {
                browser::set_parameter("lang", Some(&wanted));
                local_storage().map(|storage| storage.set_item(CHOICE, &wanted));
            } else {
                language.replace(before);
            }
            send.emit(outcome);
        });
    }
}

async fn translated(language: &str, open: Option<(u32, Source)>) -> ClassroomAction {
    let lesson = match open {
        Some((visit, source)) => loading::lesson(&source, language).await.ok().map(|lesson| (visit, Rc::new(lesson))),
        None => None,
    };
    match loading::catalogue(language).await {
        Ok(catalogue) => ClassroomAction::Translated(Box::new(catalogue), lesson),
        Err(text) => ClassroomAction::Alert(Some(text.into())),
    }
}

fn spawned(work: impl Future<Output = ()> + 'static) -> Shared<LocalBoxFuture<'static, ()>> {
    let work = work.boxed_local().shared();
    spawn_local(work.clone());
    work
}
