//! Any picture: drawn at the width that it gets, with its caption, its keyboard use and its tools.

use super::controls::{Button, button, group};
use super::icon::Icon;
use super::{drawing, prose};
use crate::picture::{self, Axis, Chart, Direction, Picture, Reveal, Size, Subject};
use crate::say;
use crate::ui::browser;
use crate::ui::state::{Action, Notice, ViewerAction};
use crate::wording::Wording;
use gloo_events::EventListener;
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

/// On a wider screen, such as a projector, the picture grows instead of gaining room.
const WIDEST_LAYOUT: f64 = 900.0;
/// It grows no further than leaves it the room that it has in a window of this height.
const LOWEST_WINDOW: f64 = 720.0;
/// What the page's bars, the caption, the explanation and the tools take of the window's height.
const SURROUNDINGS: f64 = 300.0;
/// The same in a page of one column, where all but the caption and the stepper scrolls out of the way.
const SURROUNDINGS_IN_COLUMN: f64 = 130.0;
/// As in `page.css`.
const NARROWEST_WITH_TWO_COLUMNS: f64 = 860.0;
const LEAST_ROOM: Size = Size { width: 240.0, height: 320.0 };

#[derive(PartialEq, Properties)]
pub struct Props {
    pub subject: Subject,
    /// Changes when the animation should start again.
    #[prop_or_default]
    pub take: u32,
    pub wording: Rc<Wording>,
    pub send: Callback<Action>,
}

pub enum Message {
    Resized,
    Clicked(MouseEvent),
    Pressed(KeyboardEvent),
    ToggleText,
    Save(&'static str),
    Saved,
}

#[derive(Default)]
pub struct Figure {
    figure: NodeRef,
    drawing: NodeRef,
    /// The element's width and the window's height, in CSS pixels; 0 until they have been measured.
    size: Size,
    /// From the picture's pixels to the page's.
    scale: f64,
    picture: Picture,
    shows_text: bool,
    /// An arrow key has moved the selection, perhaps out of sight.
    follows_selection: bool,
    /// The picture that is being saved. It is in the page, unseen, so that the style sheet gives it its colours.
    slide: Option<Picture>,
    /// The format that it is wanted in, until the browser has been asked.
    format: Option<&'static str>,
    watches: Option<(browser::WidthWatch, Option<EventListener>)>,
}

impl Component for Figure {
    type Message = Message;
    type Properties = Props;

    fn create(_: &Context<Figure>) -> Figure {
        Figure::default()
    }

    fn changed(&mut self, context: &Context<Figure>, _: &Props) -> bool {
        self.draw(context.props());
        true
    }

    fn update(&mut self, context: &Context<Figure>, message: Message) -> bool {
        let props = context.props();
        let pick = match message {
            Message::Resized => {
                let width = self.drawing.cast::<Element>().map_or(0, |drawing| drawing.client_width()).into();
                let earlier = std::mem::replace(&mut self.size, Size { width, height: browser::window_size().height });
                if earlier != self.size {
                    self.draw(props);
                }
                return earlier != self.size;
            }
            Message::ToggleText => {
                self.shows_text ^= true;
                return true;
            }
            Message::Save(format) => {
                (self.slide, self.format) = (Some(picture::slide(&self.picture)), Some(format));
                return true;
            }
            Message::Saved => return self.slide.take_if(|_| self.format.is_none()).is_some(),
            Message::Clicked(event) => {
                target(&event).and_then(|target| self.picture.targets.get(target)).map(|&(_, pick)| pick)
            }
            Message::Pressed(event) => {
                self.follows_selection = true;
                direction(&event).and_then(|direction| self.picture.neighbour(direction))
            }
        };
        pick.into_iter().for_each(|pick| props.send.emit(Action::Viewer(ViewerAction::Pick(pick))));
        false
    }

    fn view(&self, context: &Context<Figure>) -> Html {
        let (props, link, picture) = (context.props(), context.link(), &self.picture);
        let has_targets = !picture.targets.is_empty();
        let onkeydown = link.batch_callback(move |event: KeyboardEvent| {
            direction(&event)
                .filter(|_| has_targets)
                .map(|_| event.prevent_default())
                .and(Some(Message::Pressed(event)))
        });
        let label = say!(
            props.wording,
            if has_targets { "picture-with-keys" } else { "picture-label" },
            title = &picture.title
        );
        let class = match props.subject {
            Subject::Run(_, Chart::Timeline(_), _) => "timeline",
            Subject::Run(_, Chart::Buffers, _) => "buffers",
            _ => "chart",
        };
        let text = picture
            .description
            .iter()
            .filter(|_| self.shows_text)
            .map(|line| html! { <li>{ prose::message(line) }</li> });
        html! {
            <figure ref={self.figure.clone()} {class} style={format!("--scale:{}", self.scale)}>
                <figcaption><h2>{ &picture.title }</h2><p class="facts">{ picture.facts.join(" · ") }</p></figcaption>
                <div ref={self.drawing.clone()} class="drawing" tabindex="0" role="application" aria-label={label}
                    onclick={link.callback(Message::Clicked)} {onkeydown}>
                    { for (picture.height > 0.0).then(|| drawing::svg(picture, self.scale * picture.scale, props.take)) }
                </div>
                { drawing::explanation(&picture.explanation) }
                if picture.height > 0.0 { { self.tools(context) } }
                if let Some(slide) = &self.slide { <div class="slide" hidden=true>{ drawing::svg(slide, 1.0, 0) }</div> }
                if self.shows_text { <ul class="description">{ for text }</ul> }
            </figure>
        }
    }

    fn rendered(&mut self, context: &Context<Figure>, is_first: bool) {
        let Some(drawing) = self.drawing.cast::<Element>() else { return };
        if is_first {
            let resized = context.link().callback(|()| Message::Resized);
            let also_resized = resized.clone();
            let height =
                web_sys::window().map(|window| EventListener::new(&window, "resize", move |_| resized.emit(())));
            self.watches = Some((browser::WidthWatch::new(&drawing, move |_| also_resized.emit(())), height));
        }
        if let Some(format) = self.format.take() {
            self.save(format, context);
        }
        if std::mem::take(&mut self.follows_selection) {
            browser::reveal_selection(&drawing);
        }
    }
}

impl Figure {
    fn fitting_scale(&self, props: &Props) -> f64 {
        let most = if matches!(props.subject, Subject::Run(_, Chart::Timeline(_), _)) { 1.25 } else { 2.4 };
        (self.size.width / WIDEST_LAYOUT).min(self.size.height / LOWEST_WINDOW).clamp(1.0, most)
    }

    fn draw(&mut self, props: &Props) {
        if self.size.width > 0.0 {
            self.scale = self.fitting_scale(props);
            let is_column = browser::window_size().width < NARROWEST_WITH_TWO_COLUMNS;
            let surroundings = if is_column { SURROUNDINGS_IN_COLUMN } else { SURROUNDINGS };
            let width = (self.size.width / self.scale).floor().max(LEAST_ROOM.width);
            let height = (self.size.height / self.scale - surroundings).max(LEAST_ROOM.height);
            self.picture = picture::draw(&props.subject, Size { width, height }, &props.wording);
        }
    }

    fn save(&self, format: &'static str, context: &Context<Figure>) -> Option<()> {
        let (send, link) = (context.props().send.clone(), context.link().clone());
        let figure = self.figure.cast::<Element>()?;
        let words: Vec<&str> = self
            .picture
            .title
            .split(|letter: char| !letter.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        let name = words.join("-");
        wasm_bindgen_futures::spawn_local(async move {
            if browser::save_picture(&figure, &name, format).await.is_err() {
                send.emit(Action::Notify(Some(Notice::PictureNotSaved)));
            }
            link.send_message(Message::Saved);
        });
        Some(())
    }

    fn tools(&self, context: &Context<Figure>) -> Html {
        let (Props { wording, .. }, link) = (context.props(), context.link());
        let save = |format: &'static str| {
            let hint = say!(wording, "picture-save", format = format.to_uppercase());
            button(format.to_uppercase(), link.callback(move |_| Message::Save(format))).icon(Icon::DOWNLOAD).hint(hint)
        };
        let text =
            button(say!(wording, "picture-as-text"), link.callback(|_| Message::ToggleText)).pressed(self.shows_text);
        html! {
            <div class="figure-tools">
                { group("tools", say!(wording, "picture-controls"), self.controls(context.props())) }
                { group("tools", say!(wording, "picture-exports"), [text, save("svg"), save("png")]) }
            </div>
        }
    }

    /// The buttons that belong to this kind of picture.
    fn controls(&self, props: &Props) -> Vec<Button> {
        let Subject::Run(ref recording, chart, focus) = props.subject else { return Vec::new() };
        let time = if recording.report.timings.simulated_ms.is_some() { "axis-simulated" } else { "axis-time" };
        let act =
            |id: &str, action| button(say!(props.wording, id), props.send.reform(move |_| Action::Viewer(action)));
        let reveal = |id, reveal| {
            let is_on = focus.reveal == reveal;
            act(id, ViewerAction::Reveal(if is_on { Reveal::Result } else { reveal })).pressed(is_on)
        };
        let mut buttons = match chart {
            Chart::Timeline(shown) => [("axis-steps", Axis::Steps), (time, Axis::Time)]
                .map(|(id, axis)| act(id, ViewerAction::SetAxis(axis)).pressed(axis == shown))
                .into(),
            Chart::Buffers if !self.picture.targets.is_empty() => vec![
                act("replay", ViewerAction::Replay).icon(Icon::REPLAY).class("replay"),
                reveal("hide-result", Reveal::Nothing),
                reveal("old-values", Reveal::OldValues),
            ],
            _ => Vec::new(),
        };
        if matches!(chart, Chart::Timeline(_)) && picture::has_threads(recording) {
            let (is_open, rank) = (focus.opened.is_some(), focus.rank.unwrap_or_default());
            let open = act("view-threads", ViewerAction::Open((!is_open).then_some(rank)));
            buttons.push(open.hint(say!(props.wording, "team-open")).pressed(is_open));
        }
        let (least, most) = self.picture.zooms;
        let set_zoom =
            if matches!(chart, Chart::Timeline(_)) { ViewerAction::ZoomTimeline } else { ViewerAction::Zoom };
        let zoom = focus.zoom.clamp(least, most);
        if least < most {
            buttons.push(act("zoom-out", set_zoom(zoom - 1)).only_icon(Icon::MINUS).enabled(zoom > least));
            buttons.push(act("zoom-in", set_zoom(zoom + 1)).only_icon(Icon::PLUS).enabled(zoom < most));
            buttons.push(act("zoom-fit", set_zoom(least)).enabled(zoom > least));
        }
        buttons
    }
}

fn target(event: &MouseEvent) -> Option<usize> {
    event.target_dyn_into::<Element>()?.closest("[data-target]").ok()??.get_attribute("data-target")?.parse().ok()
}

fn direction(event: &KeyboardEvent) -> Option<Direction> {
    match event.key().as_str() {
        "ArrowLeft" => Some(Direction::Left),
        "ArrowRight" => Some(Direction::Right),
        "ArrowUp" => Some(Direction::Up),
        "ArrowDown" => Some(Direction::Down),
        _ => None,
    }
}
