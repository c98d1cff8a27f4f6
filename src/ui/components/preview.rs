//! Shows the images and tables that the program wrote, one at a time.

use super::controls::{button, group, select};
use super::drawing;
use crate::picture::Recording;
use crate::picture::preview::{self, BMP, Preview, SVG, Table, label};
use crate::say;
use crate::wording::Wording;
use base64::prelude::{BASE64_STANDARD, Engine};
use std::rc::Rc;
use web_sys::{Blob, BlobPropertyBag, HtmlInputElement, Url};
use yew::prelude::*;

const PLOT_WIDTH: f64 = 520.0;

#[derive(Properties)]
pub struct Props {
    pub recording: Rc<Recording>,
    pub wording: Rc<Wording>,
}

impl PartialEq for Props {
    fn eq(&self, other: &Props) -> bool {
        Rc::ptr_eq(&self.recording, &other.recording) && Rc::ptr_eq(&self.wording, &other.wording)
    }
}

/// The reader's choices.
#[derive(Default)]
pub struct Previews {
    file: Option<usize>,
    form: Option<Form>,
    is_damaged: bool,
    /// Of the image on screen, which is given back when another takes its place.
    address: std::cell::Cell<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Curves,
    HeatMap,
    Cells,
}

pub enum Choice {
    File(usize),
    Form(Form),
    Damaged,
}

impl Component for Previews {
    type Message = Choice;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Previews {
        Previews::default()
    }

    fn update(&mut self, _: &Context<Self>, choice: Choice) -> bool {
        self.is_damaged = matches!(choice, Choice::Damaged);
        match choice {
            Choice::File(file) => self.file = Some(file),
            Choice::Form(form) => self.form = Some(form),
            Choice::Damaged => {}
        }
        true
    }

    fn changed(&mut self, _: &Context<Self>, _: &Props) -> bool {
        self.is_damaged = false;
        true
    }

    fn destroy(&mut self, _: &Context<Self>) {
        let _ = Url::revoke_object_url(&self.address.take());
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { recording, wording } = context.props();
        let mut files: Vec<_> =
            recording.report.written.iter().filter(|(name, _)| preview::has_preview(name)).collect();
        // So that frame 9 comes before frame 10.
        files.sort_by_key(|(name, _)| name.len());
        let Some(last) = files.len().checked_sub(1) else { return Html::default() };
        let chosen = self.file.map_or(last, |file| file.min(last));
        let (name, contents) = files[chosen];
        let content = match preview::preview(name, &contents.0) {
            Ok(_) if self.is_damaged => html! { <p class="muted">{ say!(wording, "preview-damaged") }</p> },
            Ok(Preview::Image { media_type, bytes }) => self.image(context, name, media_type, &bytes),
            Ok(Preview::Table(table)) => self.table(context, name, &table),
            Err(fault) => html! { <p class="muted">{ wording.text(&fault) }</p> },
        };
        let (choose, title) = (context.link().callback(Choice::File), say!(wording, "preview-file"));
        let slide = choose
            .reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value_as_number() as usize);
        html! {
            <div class="preview">
                if last > 0 {
                    <div class="preview-files">
                        { select("", title.clone(), files.iter().map(|(name, _)| (*name).clone()).collect(), chosen, choose) }
                        <input type="range" aria-label={title} min="0" max={last.to_string()} value={chosen.to_string()} oninput={slide} />
                    </div>
                }
                { content }
            </div>
        }
    }
}

impl Previews {
    /// An SVG file can hold scripts, which would run as the lab's own if the reader opened a blob of it in a tab.
    fn image(&self, context: &Context<Self>, name: &str, media_type: &str, bytes: &[u8]) -> Html {
        let address = if media_type == SVG {
            format!("data:{SVG};base64,{}", BASE64_STANDARD.encode(bytes))
        } else {
            let (parts, options) = (js_sys::Array::of1(&js_sys::Uint8Array::from(bytes)), BlobPropertyBag::new());
            options.set_type(media_type);
            let blob = Blob::new_with_u8_array_sequence_and_options(&parts, &options);
            blob.and_then(|blob| Url::create_object_url_with_blob(&blob)).unwrap_or_default()
        };
        let _ = Url::revoke_object_url(&self.address.replace(address.clone()));
        let class = classes!((media_type == SVG).then_some("on-paper"));
        html! { <img {class} src={address} alt={name.to_owned()} onerror={context.link().callback(|_| Choice::Damaged)} /> }
    }

    fn table(&self, context: &Context<Self>, name: &str, table: &Table) -> Html {
        let wording = &context.props().wording;
        let forms = [
            (Form::Curves, "preview-curves", table.has_curves()),
            (Form::HeatMap, "preview-heat-map", table.has_heat_map() && table.columns > 1),
            (Form::Cells, "preview-cells", true),
        ];
        let forms = forms.into_iter().filter(|&(.., is_possible)| is_possible);
        let form = forms.clone().find(|it| Some(it.0) == self.form).or(forms.clone().next()).map(|it| it.0);
        let buttons = forms.map(|(offered, id, _)| {
            button(say!(wording, id), context.link().callback(move |_| Choice::Form(offered)))
                .pressed(Some(offered) == form)
        });
        let row = |cells: &Vec<String>| html! { <tr>{ for cells.iter().map(|cell| html! { <td>{ cell }</td> }) }</tr> };
        let (least, most) = table.range();
        html! {
            <>
                <div class="preview-files">
                    { group("tools", name.into(), buttons) }
                    <span class="muted">{ say!(wording, "preview-size", rows = table.rows, columns = table.columns) }</span>
                </div>
                if form == Some(Form::Curves) {
                    { drawing::svg(&table.curves(name.into(), PLOT_WIDTH), 1.0, 0) }
                } else if form == Some(Form::HeatMap) {
                    { self.image(context, name, BMP, &table.heat_map()) }
                    <p class="muted">{ say!(wording, "preview-range", least = label(least), most = label(most)) }</p>
                } else {
                    <div class="preview-cells" tabindex="0">
                        <table>
                            <thead><tr>{ for table.heading.iter().map(|cell| html! { <th>{ cell }</th> }) }</tr></thead>
                            <tbody>{ for table.cells.iter().map(row) }</tbody>
                        </table>
                    </div>
                    if table.is_cut() { <p class="muted">{ say!(wording, "preview-first-cells") }</p> }
                }
            </>
        }
    }
}
