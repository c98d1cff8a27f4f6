//! Lays a recorded run out as pictures: shapes, captions and explanations. Knows nothing of the DOM.

mod buffers;
mod canvas;
mod caption;
mod communicators;
mod critical;
mod datatype;
mod flow;
mod fold;
mod geometry;
mod overview;
mod paragraph;
mod pause;
mod performance;
mod plot;
pub mod preview;
mod python;
mod recording;
mod requests;
mod rounds;
mod shades;
mod shape;
mod slide;
mod spent;
pub mod study;
#[cfg(test)]
mod tests;
mod threads;
mod timeline;
mod traffic;
mod values;
pub mod variables;
mod waits;

pub use canvas::{Direction, Explanation, Picture, Token};
pub use caption::distinct;
pub use geometry::Size;
pub use recording::{Recording, Step};
pub use shape::{Shape, colour};
pub use slide::slide;
pub use threads::{has_threads, loop_name};
pub use timeline::Axis;
pub use values::{duration, full as full_value};

use crate::finding::Wait;
use crate::mpi::Rank;
use crate::say;
use crate::trace::Call;
use crate::wording::Wording;
use std::ops::Range;
use std::rc::Rc;

/// Of many ranks, a picture shows so many in full.
const IN_VIEW: u32 = 8;

/// All that decides what a picture shows, apart from its room and language.
#[derive(Clone, PartialEq)]
pub enum Subject {
    Run(Rc<Recording>, Chart, Focus),
    Waits(Vec<Wait>),
    /// Of one kind, the newest last.
    Studies(Vec<Rc<study::Study>>, study::Look),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Chart {
    Buffers,
    Rounds,
    Datatype,
    Requests,
    Traffic,
    Load,
    /// Only of a simulated run, as the next.
    Lines,
    CriticalPath,
    Timeline(Axis),
    /// One of a rank's parallel loops or, past the last, its threads over time.
    Team(Rank, usize),
}

/// Where in the run the reader is looking.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Focus {
    pub step: usize,
    pub pick: Option<Pick>,
    /// Of many ranks, those around it are in view.
    pub rank: Option<Rank>,
    /// The rank whose threads the timeline shows.
    pub opened: Option<Rank>,
    /// How many times the reader has zoomed in; below 0, out.
    pub zoom: i32,
    pub reveal: Reveal,
}

/// Something in a picture that the reader can select.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pick {
    Cell {
        area: usize,
        position: u64,
    },
    Rank(Rank),
    Threads(Rank),
    /// A chunk of a loop, or a stretch of a thread's time.
    Piece(usize),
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
        Subject::Studies(studies, look) => study::draw(studies, *look, room, wording),
        Subject::Run(recording, chart, focus) => {
            let no_step = Step::default();
            let step = if chart.is_of_whole_run() { Some(&no_step) } else { recording.steps.get(focus.step) };
            let Some(step) = step else { return Picture::default() };
            let sheet = Sheet { recording, step, focus: *focus, width, height, wording };
            let picture = match chart {
                Chart::Buffers => overview::among_all(&sheet, *chart, |sheet| {
                    buffers::draw(sheet).or_else(|| communicators::draw(sheet)).unwrap_or_else(|| pause::draw(sheet))
                }),
                Chart::Rounds => rounds::draw(&sheet),
                Chart::Datatype => datatype::draw(&Sheet { step: &sheet.step_in_view(), ..sheet }),
                Chart::Requests => overview::among_all(&sheet, *chart, requests::draw),
                Chart::Traffic => traffic::draw(&sheet),
                Chart::Load => spent::by_rank(&sheet).unwrap_or_else(|| performance::load(&sheet)),
                Chart::Lines => spent::by_line(&sheet).unwrap_or_default(),
                Chart::CriticalPath => critical::draw(&sheet).unwrap_or_default(),
                Chart::Team(rank, nth) => threads::draw(&sheet, *rank, *nth),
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
            Chart::Traffic | Chart::Load | Chart::Lines | Chart::CriticalPath | Chart::Timeline(_) => true,
            Chart::Team(..) => true,
        }
    }

    fn is_of_whole_run(self) -> bool {
        matches!(self, Chart::Team(..) | Chart::Traffic | Chart::Load | Chart::Lines | Chart::CriticalPath)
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

    fn rank_count(&self) -> u32 {
        self.recording.lanes.len() as u32
    }

    fn has_many_ranks(&self) -> bool {
        self.recording.has_many_ranks()
    }

    /// The ranks that are drawn in full: those around the reader's or, if none of them is in the step, the nearest that are.
    fn in_view(&self) -> Range<u32> {
        let around = |rank: u32| rank / IN_VIEW * IN_VIEW..((rank / IN_VIEW + 1) * IN_VIEW).min(self.rank_count());
        if !self.has_many_ranks() {
            return 0..self.rank_count();
        }
        let wanted = around(self.focus.rank.unwrap_or_default().0.min(self.rank_count() - 1));
        let later = self.step.calls.partition_point(|&call| self.recording.call(call).rank.0 < wanted.start);
        let nearest = self.step.calls.get(later).or(self.step.calls.last());
        nearest.map_or(wanted, |&call| around(self.recording.call(call).rank.0))
    }

    /// With the calls of their roots.
    fn step_in_view(&self) -> Step {
        let view = self.in_view();
        let roots = self.calls().filter(|call| view.contains(&call.rank.0)).filter_map(|call| call.root);
        let (roots, mut step) = (caption::distinct(roots), self.step.clone());
        step.calls.retain(|&call| {
            view.contains(&self.recording.call(call).rank.0) || roots.contains(&self.recording.call(call).rank)
        });
        step
    }

    fn is_simulated(&self) -> bool {
        self.recording.report.timings.simulated_ms.is_some()
    }

    /// For a picture that shows times.
    fn simulated_fact(&self) -> Option<String> {
        self.is_simulated().then(|| say!(self.wording, "fact-simulated"))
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
        (if self.is_narrow() { 32.0 } else { 80.0 }) + if self.has_many_ranks() { 12.0 } else { 0.0 }
    }
}
