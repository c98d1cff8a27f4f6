//! Where a program runs, and with how many threads. A figure counts as soon as it is typed.

use super::{Notice, State};
use crate::cluster::Cluster;
use crate::course::machine;
use crate::limits;
use crate::request::{DEFAULT_THREADS, Request};

#[derive(Clone, Debug, Default)]
pub struct Machine {
    /// As chosen. [`State::simulated`] says what a run gets.
    pub cluster: Option<Cluster>,
    pub threads: Option<u32>,
    /// Its panel is on show.
    pub is_open: bool,
    /// What the switch goes back to.
    last: Cluster,
    /// What the fields hold, once they have been changed.
    typed_figures: [Option<String>; 5],
    typed_threads: Option<String>,
}

#[derive(Clone, Debug)]
pub enum MachineAction {
    Toggle,
    Simulate(bool),
    Choose(Cluster),
    /// By its index in [`Cluster::figures`].
    TypeFigure(usize, String),
    TypeThreads(String),
}

/// What an address says of them, in place of what its work has.
#[derive(Clone, Copy, Debug, Default)]
pub struct Asked {
    pub cluster: Option<Option<Cluster>>,
    pub threads: Option<u32>,
}

impl Asked {
    /// A faulty parameter gets a notice, and says nothing.
    pub fn read(cluster: Option<&str>, threads: Option<&str>) -> (Asked, Option<Notice>) {
        let unknown = |text: &str| Notice::BadCluster { text: text.into(), names: Cluster::names() };
        let cluster = cluster.map(|text| machine::from_parameter(text).ok_or_else(|| unknown(text))).transpose();
        let threads = threads.map_or(Ok(None), parse_threads);
        let notice = cluster.clone().err().or(threads.clone().err());
        (Asked { cluster: cluster.unwrap_or_default(), threads: threads.unwrap_or_default() }, notice)
    }
}

/// An empty field leaves it to the lab.
fn parse_threads(text: &str) -> Result<Option<u32>, Notice> {
    match text.trim().parse() {
        Ok(threads @ 1..=limits::THREADS) => Ok(Some(threads)),
        _ if text.trim().is_empty() => Ok(None),
        _ => Err(Notice::BadThreads { text: text.into(), most: limits::THREADS }),
    }
}

fn with_typed(cluster: Cluster, nth: usize, text: &str) -> Result<Cluster, Notice> {
    let (figure, _, least, most) = cluster.figures()[nth];
    let value = text.trim().replace(',', ".").parse().ok();
    value.and_then(|value| cluster.with_figure(nth, value)).ok_or_else(|| {
        let (text, least, most) = (text.into(), least.to_string(), most.to_string());
        if nth == 0 { Notice::BadCores { text, least, most } } else { Notice::BadFigure { figure, text, least, most } }
    })
}

impl Machine {
    pub(super) fn set(&mut self, cluster: Option<Cluster>, threads: Option<u32>) {
        let last = cluster.unwrap_or(self.last);
        *self = Machine { cluster, threads, last, is_open: self.is_open, ..Machine::default() };
    }

    /// The text in a figure's field, and what is wrong with it.
    pub fn figure(&self, nth: usize) -> (String, Option<Notice>) {
        let cluster = self.cluster.unwrap_or_default();
        match &self.typed_figures[nth] {
            Some(text) => (text.clone(), with_typed(cluster, nth, text).err()),
            None => (cluster.figures()[nth].1.to_string(), None),
        }
    }

    /// Likewise.
    pub fn threads_field(&self) -> (String, Option<Notice>) {
        let text = self.typed_threads.clone().or(self.threads.map(|threads| threads.to_string())).unwrap_or_default();
        let fault = parse_threads(&text).err();
        (text, fault)
    }

    /// Nothing runs while a field holds bad text.
    pub fn fault(&self) -> Option<Notice> {
        let typed = (0..self.typed_figures.len()).filter(|&nth| self.typed_figures[nth].is_some());
        typed.filter_map(|nth| self.figure(nth).1).next().or_else(|| self.threads_field().1)
    }
}

impl State {
    /// The machine whose clock a run would read, unless it is this computer.
    pub fn simulated(&self) -> Option<Cluster> {
        Request { ranks: self.ranks, cluster: self.machine.cluster, ..Request::default() }.simulated()
    }

    /// The parameters `cluster` and `threads`. Neither is needed where the work has none and gets none.
    pub fn machine_in_address(&self) -> (Option<String>, Option<u32>) {
        let (Machine { cluster, threads, .. }, original) = (&self.machine, self.original());
        let written = cluster.or(original.cluster).map(|_| machine::to_parameter(*cluster));
        (written, threads.or(original.threads.and(Some(DEFAULT_THREADS))))
    }

    pub(super) fn apply_to_machine(&mut self, action: MachineAction) {
        let fault = self.machine.fault();
        self.notice.take_if(|notice| {
            Some(&*notice) == fault.as_ref()
                || matches!(notice, Notice::BadCluster { .. } | Notice::TooManyForThisComputer { .. })
        });
        let (simulated, machine) = (self.simulated(), &mut self.machine);
        match action {
            MachineAction::Toggle => machine.is_open ^= true,
            MachineAction::Simulate(false) if self.ranks > limits::RANKS => {
                self.notice = Some(Notice::TooManyForThisComputer { most: limits::RANKS });
            }
            MachineAction::Simulate(true) if simulated.is_some() => machine.cluster = simulated,
            MachineAction::Simulate(is_on) => machine.set(is_on.then_some(machine.last), machine.threads),
            MachineAction::Choose(cluster) => machine.set(Some(cluster), machine.threads),
            MachineAction::TypeFigure(nth, text) => {
                let before = simulated.unwrap_or_default();
                machine.last = with_typed(before, nth, &text).unwrap_or(before);
                (machine.cluster, machine.typed_figures[nth]) = (Some(machine.last), Some(text));
            }
            MachineAction::TypeThreads(text) => {
                machine.threads = parse_threads(&text).unwrap_or(machine.threads);
                machine.typed_threads = Some(text);
            }
        }
    }
}
