//! Lays a recorded run out as pictures: shapes, captions and explanations. Knows nothing of the DOM.

mod buffers;
mod canvas;
mod caption;
mod communicators;
mod datatype;
mod flow;
mod geometry;
mod paragraph;
mod pause;
mod performance;
mod python;
mod recording;
mod requests;
mod rounds;
mod shape;
mod slide;
mod sweep;
#[cfg(test)]
mod tests;
mod timeline;
mod values;
mod waits;

pub use canvas::{Direction, Explanation, Picture, Token};
pub use geometry::Size;
pub use recording::{Recording, Step};
pub use shape::{Shape, colour};
pub use slide::slide;
pub use sweep::Sweep;
pub use timeline::Axis;
pub use values::{duration, full as full_value};

use crate::finding::Wait;
use crate::trace::Call;
use crate::wording::Wording;
use std::rc::Rc;

/// All that decides what a picture shows, apart from its room and language.
#[derive(Clone, PartialEq)]
pub enum Subject {
    Run(Rc<Recording>, Chart, Focus),
    Waits(Vec<Wait>),
    Sweep(Sweep),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Chart {
    Buffers,
    Rounds,
    Datatype,
    Requests,
    Traffic,
    Load,
    Timeline(Axis),
}

/// Where in the run the reader is looking.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Focus {
    pub step: usize,
    pub pick: Option<Pick>,
    /// How many times the reader has zoomed in; below 0, out.
    pub zoom: i32,
    pub reveal: Reveal,
}

/// Something in a picture that the reader can select.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pick {
    Cell { area: usize, position: u64 },
    Round(u32),
    Step(usize),
}

/// What the receive buffers show.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Reveal {
    #[default]
    Result,
    OldValues,
    /// For a class that is asked to predict the result.
    Nothing,
}

/// `room` is what the reader sees without scrolling, in CSS pixels. A picture of few ranks may be higher than that,
/// as may one that the reader has zoomed.
pub fn draw(subject: &Subject, room: Size, wording: &Wording) -> Picture {
    let Size { width, height } = room;
    match subject {
        Subject::Waits(waits) => waits::draw(waits, width, wording),
        Subject::Sweep(sweep) => sweep::draw(sweep, width, wording),
        Subject::Run(recording, chart, focus) => {
            let Some(step) = recording.steps.get(focus.step) else { return Picture::default() };
            let sheet = Sheet { recording, step, focus: *focus, width, height, wording };
            let picture = match chart {
                Chart::Buffers => {
                    buffers::draw(&sheet).or_else(|| communicators::draw(&sheet)).unwrap_or_else(|| pause::draw(&sheet))
                }
                Chart::Rounds => rounds::draw(&sheet),
                Chart::Datatype => datatype::draw(&sheet),
                Chart::Requests => requests::draw(&sheet),
                Chart::Traffic => performance::traffic(&sheet),
                Chart::Load => performance::load(&sheet),
                Chart::Timeline(axis) => timeline::draw(&sheet, *axis),
            };
            if sheet.calls().any(|call| call.spelling.is_some()) { python::respelled(picture) } else { picture }
        }
    }
}

impl Chart {
    /// Whether this chart has something of its own to show at `step`.
    pub fn suits(self, recording: &Recording, step: &Step) -> bool {
        let mut calls = recording.calls_of(step);
        match self {
            Chart::Buffers => calls.any(|call| !call.buffers.is_empty()),
            Chart::Rounds => calls.any(|call| call.collective.is_some() && !call.buffers.is_empty()),
            Chart::Datatype => calls.flat_map(|call| &call.buffers).any(|buffer| buffer.type_map.is_some()),
            Chart::Requests => calls.any(|call| call.nonblocking),
            Chart::Traffic | Chart::Load | Chart::Timeline(_) => true,
        }
    }
}

/// What every chart of a run is drawn from.
#[derive(Clone, Copy)]
struct Sheet<'a> {
    recording: &'a Recording,
    step: &'a Step,
    focus: Focus,
    width: f64,
    height: f64,
    wording: &'a Wording,
}

impl<'a> Sheet<'a> {
    fn calls(&self) -> impl Iterator<Item = &'a Call> + use<'a> {
        self.recording.calls_of(self.step)
    }

    fn is_narrow(&self) -> bool {
        self.width < 540.0
    }

    /// How far apart `lanes` lanes are that share `room`. Zooming in gives each enough for its texts.
    fn pitch(&self, lanes: usize, room: f64, widest: f64) -> f64 {
        (room / lanes.max(1) as f64).clamp(if self.focus.zoom > 0 { 26.0 } else { 4.0 }, widest)
    }

    /// The width of the column that names the ranks.
    fn label_width(&self) -> f64 {
        if self.is_narrow() { 32.0 } else { 80.0 }
    }
}
