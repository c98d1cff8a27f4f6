//! Line icons on a grid of 16 by 16. Fonts differ too much in their symbols to rely on them.

use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub struct Icon(&'static str);

impl Icon {
    pub const CLOSE: Icon = Icon("M4 4l8 8M12 4l-8 8");
    pub const DELETE: Icon = Icon("M2.5 4.5h11M6 4.5V2.5h4v2M4 4.5l.7 9h6.6l.7-9");
    pub const DOWNLOAD: Icon = Icon("M8 2v8M4.5 7L8 10.5 11.5 7M3 13.5h10");
    pub const EMBED: Icon = Icon("M5.5 4.5L2 8l3.5 3.5M10.5 4.5L14 8l-3.5 3.5");
    pub const ENLARGE: Icon = Icon("M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10");
    pub const FOLDER: Icon = Icon("M2 3.5h4l1.5 2H14v7.5H2z");
    pub const LINK: Icon = Icon("M6.5 9.5l3-3M7.5 4.5l1-1a2.8 2.8 0 0 1 4 4l-1 1M8.5 11.5l-1 1a2.8 2.8 0 0 1-4-4l1-1");
    pub const MINUS: Icon = Icon("M3.5 8h9");
    pub const NEW_TAB: Icon = Icon("M9.5 2.5h4v4M13.5 2.5L8 8M6.5 3.5h-4v10h10v-4");
    pub const NEXT: Icon = Icon("M6 3.5L10.5 8 6 12.5");
    pub const OPEN: Icon = Icon("M3.5 6L8 10.5 12.5 6");
    pub const OPTIONS: Icon = Icon("M2 5h12M2 11h12M6 3v4M10.5 9v4");
    pub const PAUSE: Icon = Icon("M5.5 3.5v9M10.5 3.5v9");
    pub const PLAY: Icon = Icon("M4.5 3v10l8.5-5z");
    pub const PLUS: Icon = Icon("M3.5 8h9M8 3.5v9");
    pub const PREVIOUS: Icon = Icon("M10 3.5L5.5 8 10 12.5");
    pub const RENAME: Icon = Icon("M2.5 13.5l.8-3.3 7.7-7.7 2.5 2.5-7.7 7.7z");
    pub const REPLAY: Icon = Icon("M2.8 8.5A5.2 5.2 0 1 0 4.2 4.4L2.5 6M2.5 2.5V6H6");
    pub const STOP: Icon = Icon("M4 4h8v8H4z");
    pub const THEME: Icon = Icon("M13.5 9.5A6 6 0 1 1 6.5 2.5a5 5 0 0 0 7 7z");
    pub const UPLOAD: Icon = Icon("M8 10.5v-8M4.5 5.5L8 2l3.5 3.5M3 13.5h10");

    pub fn view(self) -> Html {
        html! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={self.0} /></svg> }
    }
}
