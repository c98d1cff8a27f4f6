//! The mark on a result that no longer belongs to the program and its settings.

use super::Page;
use yew::prelude::*;

pub fn outdated(page: &Page, is_outdated: bool) -> Html {
    html! { if is_outdated { <span class="outdated-mark" title={page.say("outdated-hint")}>{ page.say("outdated") }</span> } }
}
