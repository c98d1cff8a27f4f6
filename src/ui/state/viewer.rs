//! Where in the recording the reader is. The picture, the timeline, the source line and the output all follow it.

use super::{Effect, RunAction, State};
use crate::finding::{Finding, Place, Severity};
use crate::mpi::Rank;
use crate::picture::{Axis, Chart, Focus, Pick, Recording, Reveal, has_threads};
use crate::request::{Algorithm, Mode};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Viewer {
    pub view: View,
    pub focus: Focus,
    pub axis: Axis,
    pub timeline_zoom: i32,
    /// What the view of threads shows, as in `Chart::Team`.
    pub team: (Rank, usize),
    pub is_playing: bool,
    /// The index of the selected finding, and of the one of its places that is on show.
    pub finding: Option<(usize, usize)>,
    /// The reader has stepped on since selecting it.
    pub has_left_finding: bool,
    /// Changes whenever the picture's animation should start again.
    pub take: u32,
    /// The run under way only tries another algorithm, so the reader stays where they are.
    pub keeps_place: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum View {
    #[default]
    Buffers,
    Variables,
    Messages,
    Datatype,
    Requests,
    Performance,
    Output,
    Threads,
}

/// What the view of the variables steps through.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Track {
    #[default]
    Steps,
    Breakpoints,
    End,
}

#[derive(Clone, Copy, Debug)]
pub enum ViewerAction {
    Show(View),
    Pick(Pick),
    /// `None` is all ranks alike.
    LookAt(Option<Rank>),
    Zoom(i32),
    Reveal(Reveal),
    SetAxis(Axis),
    ZoomTimeline(i32),
    /// The timeline shows this rank's threads.
    Open(Option<Rank>),
    ShowTeam(Rank, usize),
    TogglePlaying,
    /// Playing has shown the step for long enough.
    Tick,
    Replay,
    SelectFinding(Option<(usize, usize)>),
}

impl View {
    /// With the messages that name them.
    pub const ALL: [(View, &str); 8] = [
        (View::Buffers, "view-buffers"),
        (View::Variables, "view-variables"),
        (View::Messages, "view-messages"),
        (View::Datatype, "view-datatype"),
        (View::Requests, "view-requests"),
        (View::Performance, "view-performance"),
        (View::Output, "view-output"),
        (View::Threads, "view-threads"),
    ];

    /// `None` for a view of the whole run.
    pub fn chart(self) -> Option<Chart> {
        match self {
            View::Buffers => Some(Chart::Buffers),
            View::Messages => Some(Chart::Rounds),
            View::Datatype => Some(Chart::Datatype),
            View::Requests => Some(Chart::Requests),
            View::Variables | View::Performance | View::Output | View::Threads => None,
        }
    }
}

impl State {
    pub(super) fn apply_to_viewer(&mut self, action: ViewerAction) {
        let steps = self.run.recording.as_ref().map_or(0, |recording| recording.steps.len());
        let viewer = &mut self.viewer;
        let step = viewer.focus.step;
        match action {
            ViewerAction::Show(view) => {
                (viewer.view, viewer.focus.pick, viewer.focus.zoom) = (view, None, 0);
                if view != View::Buffers {
                    self.go_to_suitable_step();
                }
            }
            ViewerAction::Pick(Pick::Step(step)) => {
                viewer.is_playing = false;
                self.inspecting.track = Track::Steps;
                self.go_to(step);
            }
            ViewerAction::Pick(Pick::Rank(rank)) => self.look_at(Some(rank)),
            ViewerAction::LookAt(rank) => self.look_at(rank),
            ViewerAction::Pick(Pick::Threads(rank)) => {
                let opened = (viewer.focus.opened != Some(rank)).then_some(rank);
                self.apply_to_viewer(ViewerAction::Open(opened));
            }
            ViewerAction::Open(rank) => {
                if viewer.axis != Axis::Time {
                    (viewer.axis, viewer.timeline_zoom) = (Axis::Time, 0);
                }
                (viewer.focus.opened, viewer.team.0) = (rank, rank.unwrap_or(viewer.team.0));
            }
            ViewerAction::ShowTeam(rank, nth) => {
                (viewer.team, viewer.focus.pick, viewer.focus.zoom) = ((rank, nth), None, 0)
            }
            ViewerAction::Pick(pick) => (viewer.focus.pick, viewer.is_playing) = (Some(pick), false),
            ViewerAction::Zoom(zoom) => viewer.focus.zoom = zoom,
            ViewerAction::Reveal(reveal) => viewer.focus.reveal = reveal,
            ViewerAction::SetAxis(axis) => (viewer.axis, viewer.timeline_zoom, viewer.focus.opened) = (axis, 0, None),
            ViewerAction::ZoomTimeline(zoom) => viewer.timeline_zoom = zoom,
            ViewerAction::TogglePlaying if viewer.is_playing => viewer.is_playing = false,
            ViewerAction::TogglePlaying => {
                viewer.is_playing = true;
                self.inspecting.track = Track::Steps;
                self.go_to(if step + 1 < steps { step } else { 0 });
            }
            ViewerAction::Tick => {
                viewer.is_playing &= step + 2 < steps;
                self.go_to(step + 1);
            }
            ViewerAction::Replay => viewer.take += 1,
            ViewerAction::SelectFinding(finding) => self.select_finding(finding),
        }
    }

    /// A selected cell belongs to the ranks that were in view.
    fn look_at(&mut self, rank: Option<Rank>) {
        let ranks = self.run.recording.as_ref().map_or(0, |recording| recording.report.ranks.len() as u32);
        self.viewer.focus.rank = rank.map(|rank| rank.min(Rank(ranks.saturating_sub(1))));
        self.viewer.focus.pick.take_if(|pick| matches!(pick, Pick::Cell { .. }));
    }

    /// That of the run on show, whichever is chosen now.
    pub fn recorded_mode(&self) -> Mode {
        if self.run.recorded.case.is_some() { Mode::Check } else { self.run.recorded.setup.settings.mode }
    }

    /// Runs the program again, in the mode that records its messages.
    pub(super) fn try_algorithm(&mut self, algorithm: Option<Algorithm>) -> Option<Effect> {
        (self.algorithm, self.mode) = (algorithm, Mode::Check);
        let effect = self.apply_to_run(RunAction::Start);
        self.viewer.keeps_place = effect.is_some();
        effect
    }

    /// With the one of its places that is on show.
    pub fn selected_finding(&self) -> Option<(&Finding, Option<&Place>)> {
        let (finding, place) = self.viewer.finding?;
        let finding = self.run.recording.as_ref()?.report.findings.get(finding)?;
        Some((finding, finding.places.get(place)))
    }

    /// Shows the first mistake; else stays with the same call, so that a change is easy to compare.
    pub(super) fn look_at_new_run(&mut self, earlier: Option<&Recording>) {
        let Some(recording) = self.run.recording.clone() else { return };
        let step = self.viewer.focus.step;
        self.viewer.focus.rank.take_if(|rank| rank.index() >= recording.report.ranks.len());
        self.viewer
            .focus
            .opened
            .take_if(|rank| rank.index() >= recording.report.ranks.len() || !has_threads(&recording));
        let findings = recording.report.findings.iter().enumerate();
        let worst = findings
            .min_by_key(|(_, finding)| finding.severity)
            .filter(|(_, finding)| finding.severity != Severity::Note)
            .map(|(finding, _)| (finding, 0));
        let earlier_step = earlier.filter(|_| self.viewer.keeps_place).and_then(|it| recording.step_like(it, step));
        self.viewer.keeps_place = false;
        if let Some(step) = earlier_step {
            self.viewer.finding = worst;
            return self.go_to(step);
        }
        let name = |recording: &Recording| Some(recording.calls_of(recording.steps.get(step)?).next()?.name.clone());
        let is_same = earlier.is_some_and(|earlier| name(earlier) == name(&recording)) && self.shows_data(&recording);
        let had_no_data = earlier.is_none_or(|earlier| !moves_data(earlier));
        let has_output = recording.report.ranks.iter().any(|rank| !rank.stdout.is_empty());
        match self.viewer.view {
            View::Buffers if has_output && !moves_data(&recording) => self.viewer.view = View::Output,
            View::Output if had_no_data && moves_data(&recording) => self.viewer.view = View::Buffers,
            _ => {}
        }
        let active = self.project.active;
        self.go_to(if is_same { step } else { 0 });
        self.go_to_suitable_step();
        self.project.active = active;
        self.select_finding(worst);
    }

    fn shows_data(&self, recording: &Recording) -> bool {
        recording.steps.get(self.viewer.focus.step).is_some_and(|step| Chart::Buffers.suits(recording, step))
    }

    fn select_finding(&mut self, finding: Option<(usize, usize)>) {
        self.viewer.finding = finding;
        let Some((finding, Some(place))) = self.selected_finding() else { return };
        let mut places = std::iter::once(place).chain(&finding.places);
        let (step, file) = (places.find_map(|place| self.run.recording.as_ref()?.step_at(place)), place.file.clone());
        let has_many = self.run.recording.as_ref().is_some_and(|recording| recording.has_many_ranks());
        self.viewer.focus.rank = place.rank.filter(|_| has_many).or(self.viewer.focus.rank);
        if let Some(step) = step {
            (self.viewer.view, self.viewer.is_playing) = (View::Buffers, false);
            self.go_to(step);
        }
        self.viewer.has_left_finding = false;
        self.project.show(&file);
    }

    fn go_to_suitable_step(&mut self) {
        let (Some(recording), Some(chart)) = (&self.run.recording, self.viewer.view.chart()) else { return };
        let (current, steps) = (self.viewer.focus.step, &recording.steps);
        let mut candidates = (current..steps.len()).chain((0..current.min(steps.len())).rev());
        if let Some(step) =
            candidates.find(|&step| chart.suits(recording, &steps[step])).filter(|&step| step != current)
        {
            self.go_to(step);
        }
    }

    fn go_to(&mut self, step: usize) {
        let Some(recording) = &self.run.recording else { return };
        let step = step.min(recording.steps.len().saturating_sub(1));
        self.viewer.focus = Focus { step, pick: None, ..self.viewer.focus };
        self.viewer.take += 1;
        self.viewer.has_left_finding = true;
        let files =
            || recording.steps.get(step).into_iter().flat_map(|step| recording.calls_of(step)).map(|call| &call.file);
        if let Some(file) =
            files().next().filter(|_| files().all(|file| Some(file) != self.project.file().map(|open| &open.name)))
        {
            self.project.show(file);
        }
    }
}

fn moves_data(recording: &Recording) -> bool {
    recording.report.calls.iter().any(|call| !call.buffers.is_empty())
}
