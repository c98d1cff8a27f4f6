//! The button that downloads the project for a real MPI.

use super::Page;
use super::controls::button;
use super::icon::Icon;
use crate::course::cluster::{FOLDER, Names};
use crate::course::formats;
use crate::language::Engine;
use crate::request::DEFAULT_THREADS;
use crate::toolchain::Compiler;
use crate::ui::browser;
use crate::ui::state::{Action, Notice};
use yew::prelude::*;

pub fn cluster_button(page: &Page) -> Html {
    let download = page.on(Action::DownloadForCluster);
    button(page.say("cluster"), download).icon(Icon::DOWNLOAD).hint(page.say("cluster-hint")).class("cluster").view()
}

/// Ends with a notice: what to do next, or why there is no download.
pub fn download_for_cluster(page: &Page, compiler: Compiler) {
    let (request, wording, send) = (page.state.request(), page.wording.clone(), page.send.clone());
    let download = async move {
        let mut request = match request {
            Ok(request) => request,
            Err(notice) => return Action::Notify(Some(notice)),
        };
        let name = format!("{FOLDER}.zip");
        let changes: Vec<_> = Names::of(&request).changes().map(|(old, new)| format!("{old} → {new}")).collect();
        let left_out = compiler.left_out(&request).await;
        // A program that starts threads needs their cores, also if the reader has left their number to the lab.
        if request.threads.is_none() && request.engine() == Engine::Compiled {
            let executable = compiler.compile(&request, |_| {}).await.executable;
            request.threads = executable.and_then(|it| it.program.threads).map(|_| DEFAULT_THREADS);
        }
        match formats::cluster_zip(request, left_out).await {
            Ok(Ok(archive)) => {
                browser::download(&name, &archive);
                Action::Notify(Some(match changes.is_empty() {
                    true => Notice::Exported { name },
                    false => Notice::ExportedRenaming { name, changes },
                }))
            }
            Ok(Err(reason)) => Action::Notify(Some(Notice::NotExported { reason: wording.text(&reason) })),
            Err(reason) => Action::alert(reason),
        }
    };
    wasm_bindgen_futures::spawn_local(async move { send.emit(download.await) });
}
