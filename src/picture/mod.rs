//! Lays a recorded run out as pictures: shapes, captions and explanations. Knows nothing of the DOM.

mod buffers;
mod canvas;
mod datatype;
mod geometry;
mod pause;
mod performance;
mod python;
mod recording;
mod requests;
mod rounds;
mod shape;
mod sweep;
#[cfg(test)]
mod tests;
mod timeline;
mod values;
mod waits;

pub use canvas::{Direction, Explanation, Picture, Token};
pub use recording::{Recording, Step};
pub use shape::{Shape, colour};
pub use sweep::Sweep;
pub use timeline::Axis;
pub use values::{duration, full as full_value};

use crate::check::Wait;
use crate::trace::Call;
use crate::wording::Wording;
use std::rc::Rc;

/// All that decides what a picture shows, apart from its width and language.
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

/// `width` is in CSS pixels. A picture is narrower if it should be magnified, and wider if it cannot be made to fit.
pub fn draw(subject: &Subject, width: f64, wording: &Wording) -> Picture {
    match subject {
        Subject::Waits(waits) => waits::draw(waits, width, wording),
        Subject::Sweep(sweep) => sweep::draw(sweep, width, wording),
        Subject::Run(recording, chart, focus) => {
            let Some(step) = recording.steps.get(focus.step) else { return Picture::default() };
            let sheet = Sheet { recording, step, focus: *focus, width, wording };
            let picture = match chart {
                Chart::Buffers => buffers::draw(&sheet).unwrap_or_else(|| pause::draw(&sheet)),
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
struct Sheet<'a> {
    recording: &'a Recording,
    step: &'a Step,
    focus: Focus,
    width: f64,
    wording: &'a Wording,
}

impl<'a> Sheet<'a> {
    fn calls(&self) -> impl Iterator<Item = &'a Call> + use<'a> {
        self.recording.calls_of(self.step)
    }

    fn is_narrow(&self) -> bool {
        self.width < 540.0
    }

    /// The width of the column that names the ranks.
    fn label_width(&self) -> f64 {
        if self.is_narrow() { 32.0 } else { 76.0 }
    }
}
