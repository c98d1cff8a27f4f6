//! The button that downloads the project for a real MPI.

use super::Page;
use super::controls::button;
use super::icon::Icon;
use crate::course::cluster::{FOLDER, export};
use crate::course::zip::zip;
use crate::ui::browser;
use crate::ui::state::{Action, Notice};
use yew::prelude::*;

pub fn cluster_button(page: &Page) -> Html {
    let download = page.on(Action::DownloadForCluster);
    button(page.say("cluster"), download).icon(Icon::DOWNLOAD).hint(page.say("cluster-hint")).class("cluster").view()
}

/// Gives the notice to show: what to do next, or why there is no download.
pub fn download_for_cluster(page: &Page) -> Notice {
    let name = format!("{FOLDER}.zip");
    let archive = page.state.request().and_then(|request| {
        let files = export(&request).map_err(|finding| page.wording.text(&finding.text));
        files
            .and_then(|files| zip(&files).map_err(|error| error.to_string()))
            .map_err(|reason| Notice::NotExported { reason })
    });
    archive.map_or_else(
        |notice| notice,
        |archive| {
            browser::download(&name, &archive);
            Notice::Exported { name }
        },
    )
}
