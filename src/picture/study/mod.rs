//! A study: the times of many runs, and the plot of them.

mod chart;
mod series;

pub(super) use chart::draw;
pub use series::{Series, series};

use crate::cluster::Cluster;
use crate::finding::Text;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Kind {
    /// The same problem on more cores.
    #[default]
    Strong,
    /// The same work for each core.
    Weak,
    PingPong,
    /// The algorithms of a collective, over rank counts.
    Collective,
    CollectiveBySize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Time,
    SpeedUp,
    Efficiency,
    Bandwidth,
}

/// How the reader wants it plotted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    pub measure: Measure,
    pub is_log: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Study {
    pub kind: Kind,
    /// The program's file, or the collective.
    pub name: String,
    /// `None` is this computer.
    pub cluster: Option<Cluster>,
    /// Of this computer.
    pub cores: u32,
    /// Those of one variant stand together, in ascending order.
    pub samples: Vec<Sample>,
    /// How many samples it has when it is complete.
    pub planned: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub point: Point,
    /// Or why the run failed.
    pub time_ms: Result<f64, Text>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Point {
    pub variant: Variant,
    pub ranks: u32,
    /// As the program got it: the size of its problem, or the bytes of a message.
    pub size: Option<u64>,
}

/// What the points of one curve have in common.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variant {
    /// Of the problem. In weak scaling, on one core.
    pub size: Option<u64>,
    /// Only where the study varies them.
    pub threads: Option<u32>,
    /// The message that names its algorithm, or where its ranks lie.
    pub way: Option<String>,
}

impl Kind {
    /// Whether it runs the student's program.
    pub fn is_scaling(self) -> bool {
        matches!(self, Kind::Strong | Kind::Weak)
    }

    pub fn is_over_sizes(self) -> bool {
        matches!(self, Kind::PingPong | Kind::CollectiveBySize)
    }

    /// The usual one first.
    pub fn measures(self) -> &'static [Measure] {
        match self {
            Kind::Strong => &[Measure::SpeedUp, Measure::Time, Measure::Efficiency],
            Kind::Weak => &[Measure::Efficiency, Measure::Time, Measure::SpeedUp],
            Kind::PingPong => &[Measure::Time, Measure::Bandwidth],
            Kind::Collective | Kind::CollectiveBySize => &[Measure::Time],
        }
    }

    /// The message that names it.
    pub fn id(self) -> &'static str {
        match self {
            Kind::Strong => "study-strong",
            Kind::Weak => "study-weak",
            Kind::PingPong => "study-ping-pong",
            Kind::Collective | Kind::CollectiveBySize => "study-collective",
        }
    }
}

impl Measure {
    /// The message that names it.
    pub fn id(self) -> &'static str {
        ["measure-time", "measure-speed-up", "measure-efficiency", "measure-bandwidth"][self as usize]
    }
}

impl Point {
    pub fn cores(&self) -> u32 {
        self.ranks * self.variant.threads.unwrap_or(1)
    }
}

/// The name of the `nth` of the studies that stand side by side.
pub fn version_letter(nth: usize) -> char {
    char::from(b'A' + (nth % 26) as u8)
}
