//! The breakpoints, and which moment's variables are on show.

use super::{Effect, RunAction, State, Track, View};
use crate::picture::variables::{Moment, stacks_at};
use crate::request::{Breakpoint, Mode};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Inspecting {
    pub track: Track,
    pub visit: usize,
    /// The variable that is shown in full: the depth of its function, and its name.
    pub opened: Option<(usize, String)>,
    /// Of many ranks, the one that has a column of its own.
    pub rank: u32,
    /// Those of the run that was started last, and of the one on show.
    pub(super) started: Vec<Breakpoint>,
    recorded: Vec<Breakpoint>,
    /// The view that an error has replaced with this one, until the next run.
    replaced: Option<View>,
}

#[derive(Clone, Debug)]
pub enum InspectAction {
    /// Sets or removes a breakpoint on a line of the file with this id.
    Toggle {
        id: u32,
        line: u32,
    },
    Follow(Track),
    Visit(usize),
    Open(Option<(usize, String)>),
    ChooseRank(u32),
}

impl State {
    pub(super) fn apply_to_inspecting(&mut self, action: InspectAction) -> Option<Effect> {
        match action {
            InspectAction::Toggle { id, line } => {
                self.project
                    .files
                    .iter_mut()
                    .filter(|file| file.id == id)
                    .for_each(|file| file.toggle_breakpoint(line));
                let is_plain = self.mode == Mode::Check && self.run.recorded.case.is_none() && !self.is_predicting();
                if is_plain && self.run.recording.is_some() && self.is_cheap_to_repeat() {
                    return self.apply_to_run(RunAction::Start);
                }
            }
            InspectAction::Follow(track) => self.follow(track),
            InspectAction::Visit(visit) => {
                self.inspecting.visit = visit;
                self.follow(Track::Breakpoints);
            }
            InspectAction::Open(opened) => self.inspecting.opened = opened,
            InspectAction::ChooseRank(rank) => self.inspecting.rank = rank,
        }
        None
    }

    pub fn breakpoints(&self) -> Vec<Breakpoint> {
        let files = self.project.files.iter();
        files
            .flat_map(|file| file.breakpoints.iter().map(|&line| Breakpoint { file: file.name.clone(), line }))
            .collect()
    }

    pub(super) fn restore_breakpoints(&mut self, breakpoints: Vec<Breakpoint>) {
        for Breakpoint { file: name, line } in breakpoints {
            self.project
                .files
                .iter_mut()
                .filter(|file| file.name == name)
                .for_each(|file| file.toggle_breakpoint(line));
        }
    }

    /// Whether the run on show did not know some breakpoint.
    pub fn has_new_breakpoints(&self) -> bool {
        !self.is_outdated()
            && self.breakpoints().iter().any(|breakpoint| !self.inspecting.recorded.contains(breakpoint))
    }

    /// The other views are always at a step.
    pub fn moment(&self) -> Moment {
        match self.inspecting.track {
            Track::Breakpoints if self.viewer.view == View::Variables => Moment::Visit(self.inspecting.visit),
            Track::End if self.viewer.view == View::Variables => Moment::End,
            _ => Moment::Step(self.viewer.focus.step),
        }
    }

    pub(super) fn leave_variables_of_error(&mut self) {
        let replaced = self.inspecting.replaced.take().filter(|_| self.viewer.view == View::Variables);
        self.viewer.view = replaced.unwrap_or(self.viewer.view);
    }

    /// Shows the breakpoints of a new run, or where it failed if no picture of a call shows that.
    pub(super) fn inspect_new_run(&mut self) {
        let Some(recording) = self.run.recording.clone() else { return };
        let inspecting = &mut self.inspecting;
        let started = std::mem::take(&mut inspecting.started);
        let is_as_before = std::mem::replace(&mut inspecting.recorded, started) == inspecting.recorded;
        let (has_visits, track) = (!recording.visits.is_empty(), inspecting.track);
        inspecting.visit =
            Some(inspecting.visit).filter(|&visit| is_as_before && visit < recording.visits.len()).unwrap_or(0);
        inspecting.track = match () {
            () if !recording.report.variables.ends.is_empty() && (is_as_before || !has_visits) => Track::End,
            () if has_visits && (!is_as_before || track != Track::Steps) => Track::Breakpoints,
            () => Track::Steps,
        };
        let (track, has_new) = (inspecting.track, !is_as_before && !inspecting.recorded.is_empty());
        let places = self.selected_finding().into_iter().flat_map(|(finding, _)| &finding.places);
        let is_pictured = places.into_iter().any(|place| recording.step_at(place).is_some());
        if has_new {
            self.viewer.view = View::Variables;
        } else if track == Track::End && !is_pictured && self.viewer.finding.is_some() {
            self.inspecting.replaced = Some(std::mem::replace(&mut self.viewer.view, View::Variables));
        }
    }

    /// Opens a file that the moment lies in.
    fn follow(&mut self, track: Track) {
        (self.inspecting.track, self.viewer.view, self.viewer.is_playing) = (track, View::Variables, false);
        self.viewer.has_left_finding = track != Track::End;
        let Some(recording) = self.run.recording.clone() else { return };
        let stacks = stacks_at(&recording, self.moment());
        let (open, mut files) =
            (self.project.file().map(|file| &file.name), stacks.iter().map(|stack| &stack.frames[0].file));
        if let Some(file) = files.clone().next().filter(|_| files.all(|file| Some(file) != open)) {
            self.project.show(file);
        }
    }
}
