//! One run, from the ranks' events to its report. It decides when to stop; the caller has the clock and the workers.

mod findings;
mod output;
mod retrials;
#[cfg(test)]
mod tests;

pub use retrials::Retrials;

use super::{FileSystem, JobProblem, Report, Status};
use crate::check::ranks::{Checker, Race, Standstill};
use crate::finding::{Finding, Kind, Place, Problem, Severity};
use crate::limits;
use crate::mpi::Rank;
use crate::progress::Printed;
use crate::request::Request;
use crate::trace::profile::Profile;
use crate::trace::teamwork::Teamwork;
use crate::trace::variables::Inspection;
use crate::trace::{Call, CommunicatorInfo, Event, link_sources};
use crate::transport::Frame;
use findings::Findings;
use output::Output;
use std::collections::BTreeMap;

/// How long the other ranks go on after an error, to print their output and make the same mistake.
const GRACE_MS: f64 = 400.0;
/// How long a rank has to answer the stop frame. One that computes never does.
const ANSWER_MS: f64 = 200.0;
const ANSWER_MS_PER_RANK: f64 = 1.5;
/// Between two portions of live output.
const SHOW_MS: f64 = 50.0;
/// A run looks at the clock this often, so a much longer gap means that the tab was frozen or the machine asleep.
const HEARTBEAT_MS: f64 = 1000.0;
const LONGEST_GAP_MS: f64 = 2.0 * HEARTBEAT_MS;

pub struct Run {
    phase: Phase,
    started_ms: f64,
    /// For how long everything stood still, which the time limit leaves out.
    frozen_ms: f64,
    last_step_ms: f64,
    time_limit_ms: f64,
    ranks: Vec<RankRecord>,
    output: Output,
    show_at_ms: Option<f64>,
    findings: Findings,
    checker: Checker,
    communicators: BTreeMap<u64, CommunicatorInfo>,
    calls_cut: bool,
    variables: Inspection,
    input_ended: bool,
    start_alike: Vec<String>,
    is_out_of_memory: bool,
    profile: Option<Profile>,
    files: FileSystem,
    replies: Vec<(Rank, Frame)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Running,
    /// The run has failed, and the ranks must be stopped at this time.
    Grace {
        until_ms: f64,
    },
    Stopping {
        until_ms: f64,
    },
}

#[derive(Default)]
struct RankRecord {
    calls: BTreeMap<u64, Box<Call>>,
    exit_code: Option<i32>,
    work: u64,
    has_ended: bool,
    computing_at: Option<Place>,
    memory: u64,
    teamwork: Teamwork,
}

/// What the caller must do next.
#[derive(Debug, PartialEq)]
pub enum Command {
    /// Ask again at this time, or after the next event.
    WaitUntil(f64),
    Show(Vec<Printed>),
    SendStop(Vec<Rank>),
    /// A frame from the file system.
    Reply(Rank, Frame),
    /// Terminate these ranks, and take the report.
    End {
        unanswered: Vec<Rank>,
    },
}

pub struct Outcome {
    pub report: Report,
    /// The ranks together have asked for more memory than the limit.
    pub asked_for_too_much: bool,
    races: Vec<Race>,
    has_followed_schedule: bool,
}

impl Run {
    pub fn new(request: &Request, wall_ms: f64) -> Run {
        Run {
            phase: Phase::Running,
            started_ms: wall_ms,
            frozen_ms: 0.0,
            last_step_ms: wall_ms,
            time_limit_ms: request.time_limit_ms.unwrap_or(limits::DEFAULT_TIME_MS),
            ranks: (0..request.ranks).map(|_| RankRecord::default()).collect(),
            output: Output::new(request.ranks as usize),
            show_at_ms: None,
            findings: Findings::default(),
            checker: Checker::new(request.ranks, &request.schedule),
            communicators: BTreeMap::new(),
            calls_cut: false,
            variables: Inspection::default(),
            input_ended: false,
            start_alike: Vec::new(),
            is_out_of_memory: false,
            // If its worker has to be ended, a run still says which machine its times are of.
            profile: request.simulated().map(Profile::empty),
            files: FileSystem::new(&request.files),
            replies: Vec::new(),
        }
    }

    pub fn hear(&mut self, rank: Rank, event: Event, wall_ms: f64) {
        let is_out_of_memory = self.is_out_of_memory;
        let record = &mut self.ranks[rank.0 as usize];
        match event {
            Event::Output(stream, bytes, at_ms) => {
                self.show_at_ms.get_or_insert(wall_ms + SHOW_MS);
                if !self.output.write(rank, stream, &bytes, at_ms) {
                    let problem = JobProblem::OutputLimit { mebibytes: limits::OUTPUT >> 20 };
                    self.findings.add(problem.at(vec![Place { rank: Some(rank), ..Place::default() }]));
                    self.stop_at(wall_ms);
                }
            }
            Event::Finding(finding) => self.findings.add(finding),
            Event::Call(call) => drop(record.calls.insert(call.index, call)),
            Event::Communicator(info) => drop(self.communicators.insert(info.id, info)),
            Event::Evidence(evidence) => self.checker.hear(rank, evidence),
            Event::Variables(insight) => self.variables.hear(insight),
            Event::Computing(place) => record.computing_at = place,
            Event::Memory(bytes, place) => {
                record.memory = bytes;
                if self.ranks.iter().map(|rank| rank.memory).sum::<u64>() > limits::MEMORY && !is_out_of_memory {
                    self.is_out_of_memory = true;
                    self.findings.add(JobProblem::MemoryLimit { gibibytes: limits::MEMORY >> 30 }.at(vec![place]));
                    self.stop_at(wall_ms);
                }
            }
            // A rank waits for an answer before it takes the memory.
            Event::File { .. } if is_out_of_memory => {}
            Event::File { ticket, request } => {
                self.replies.extend(self.files.frame_for(rank, ticket, request).map(|frame| (rank, frame)));
            }
            Event::StartAlike(names) => self.start_alike = names,
            Event::Profile(profile) => self.profile = Some(*profile),
            Event::Work(work) => record.work = work,
            Event::Team(event) => record.teamwork.hear(event),
            Event::InputEnded => self.input_ended = true,
            Event::TraceCut => self.calls_cut = true,
            Event::Ended { exit_code } => {
                (record.has_ended, record.exit_code) = (true, exit_code);
                if exit_code.is_none() {
                    self.checker.fail(rank);
                    self.stop_at(wall_ms + GRACE_MS);
                }
            }
        }
    }

    /// The rank's worker failed, and tells nothing more.
    pub fn lose(&mut self, rank: Rank, mut finding: Finding, wall_ms: f64) {
        if finding.places.is_empty() {
            finding.places.push(self.last_place(rank));
        }
        self.findings.add(finding);
        self.hear(rank, Event::Ended { exit_code: None }, wall_ms);
    }

    pub fn stop_at(&mut self, time_ms: f64) {
        match &mut self.phase {
            Phase::Running => self.phase = Phase::Grace { until_ms: time_ms },
            Phase::Grace { until_ms } => *until_ms = until_ms.min(time_ms),
            Phase::Stopping { .. } => {}
        }
    }

    pub fn step(&mut self, wall_ms: f64) -> Command {
        self.frozen_ms += (wall_ms - std::mem::replace(&mut self.last_step_ms, wall_ms) - LONGEST_GAP_MS).max(0.0);
        if self.living().next().is_none() {
            return Command::End { unanswered: Vec::new() };
        }
        if let Some((rank, frame)) = self.replies.pop() {
            return Command::Reply(rank, frame);
        }
        self.consult_checker(wall_ms);
        if self.show_at_ms.take_if(|time| *time <= wall_ms).is_some() {
            return Command::Show(self.output.take_unshown());
        }
        let until_ms = match self.phase {
            Phase::Running => self.started_ms + self.frozen_ms + self.time_limit_ms,
            Phase::Grace { until_ms } | Phase::Stopping { until_ms } => until_ms,
        };
        if wall_ms < until_ms {
            let heartbeat_ms = ((wall_ms / HEARTBEAT_MS).floor() + 1.0) * HEARTBEAT_MS;
            return Command::WaitUntil(self.show_at_ms.unwrap_or(until_ms).min(until_ms).min(heartbeat_ms));
        }
        let until_ms = wall_ms + ANSWER_MS.max(self.ranks.len() as f64 * ANSWER_MS_PER_RANK);
        match std::mem::replace(&mut self.phase, Phase::Stopping { until_ms }) {
            Phase::Stopping { .. } => return Command::End { unanswered: self.living().collect() },
            Phase::Grace { .. } => self.report_deadlock(),
            Phase::Running => {
                let places = self.culprits();
                self.findings.add(JobProblem::TimeLimit { seconds: self.time_limit_ms / 1000.0 }.at(places));
            }
        }
        Command::SendStop(self.living().collect())
    }

    pub fn end(mut self, wall_ms: f64) -> Outcome {
        let finished = self.ranks.iter().all(|rank| rank.exit_code.is_some());
        let has_followed_schedule = self.checker.has_followed_schedule();
        let (last_findings, races) = self.checker.conclude(finished);
        last_findings.into_iter().for_each(|finding| self.findings.add(finding));
        let mut report = Report::without_run(if finished { Status::Finished } else { Status::Stopped }, 0, Vec::new());
        (report.ranks, report.portions) = self.output.finish(self.ranks.iter().map(|rank| (rank.exit_code, rank.work)));
        report.variables = self.variables.finish(|rank| self.ranks[rank.index()].exit_code.is_some());
        report.findings = self.findings.into_sorted();
        // Python's ranks compile the program themselves.
        if report.findings.iter().any(|finding| finding.kind == Kind::CompileError) {
            report.status = Status::NotCompiled;
        }
        if self.ranks.iter().any(|rank| !rank.teamwork.moments.is_empty()) {
            report.teamwork = self.ranks.iter_mut().map(|rank| std::mem::take(&mut rank.teamwork)).collect();
        }
        report.calls = self.ranks.into_iter().flat_map(|rank| rank.calls.into_values()).map(|call| *call).collect();
        link_sources(&mut report.calls);
        report.written = self.files.into_written();
        (report.calls_cut, report.start_alike) = (self.calls_cut, self.start_alike);
        report.input_ended = self.input_ended;
        report.communicators = self.communicators.into_values().collect();
        report.timings.simulated_ms = self.profile.as_ref().filter(|it| !it.lines.is_empty()).map(|it| it.end_ms);
        report.profile = self.profile;
        report.timings.run_ms = wall_ms - self.started_ms;
        Outcome { report, asked_for_too_much: self.is_out_of_memory, races, has_followed_schedule }
    }

    fn consult_checker(&mut self, wall_ms: f64) {
        for finding in self.checker.findings() {
            if finding.severity == Severity::Error {
                self.stop_at(wall_ms + GRACE_MS);
            }
            self.findings.add(finding);
        }
        match self.checker.standstill() {
            Standstill::None => {}
            Standstill::Partial => self.stop_at(wall_ms + GRACE_MS),
            Standstill::Total => self.stop_at(wall_ms),
        }
    }

    /// Not if it merely follows from an error that has been reported.
    fn report_deadlock(&mut self) {
        let Some(deadlock) = self.checker.deadlock() else { return };
        let only_finalize =
            deadlock.waits.iter().all(|wait| wait.function.as_ref().is_none_or(|it| it == "MPI_Finalize"));
        if !(self.findings.has_error(Kind::CollectiveMismatch)
            || only_finalize && self.findings.has_error(Kind::Lifecycle))
        {
            self.findings.add(deadlock);
        }
    }

    /// Where the time goes: the others only wait for the ranks that compute.
    fn culprits(&self) -> Vec<Place> {
        let computing: Vec<Place> =
            self.living().filter_map(|rank| self.ranks[rank.index()].computing_at.clone()).collect();
        if computing.is_empty() { self.living().map(|rank| self.last_place(rank)).collect() } else { computing }
    }

    fn living(&self) -> impl Iterator<Item = Rank> {
        (0..).map(Rank).zip(&self.ranks).filter(|(_, record)| !record.has_ended).map(|(rank, _)| rank)
    }

    /// The MPI call that the rank is in, as far as the trace tells.
    fn last_place(&self, rank: Rank) -> Place {
        let last = self.ranks[rank.0 as usize].calls.values().next_back();
        last.filter(|call| call.end_ms.is_none()).map_or(Place { rank: Some(rank), ..Place::default() }, |call| Place {
            rank: Some(rank),
            file: call.file.clone(),
            line: call.line,
            call: Some(call.index),
        })
    }
}
