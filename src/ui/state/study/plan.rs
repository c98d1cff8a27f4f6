//! Turns the form of a study into its runs.

use super::form::{COLLECTIVES, Channel, Field, Form, numbers};
use crate::cluster::Cluster;
use crate::finding::Text;
use crate::language::Engine;
use crate::picture::study::{Kind, Point, Variant};
use crate::request::{Algorithm, Mode, Request};
use crate::ui::state::Setup;
use crate::{limits, text};

const SIZE: &str = "{n}";
/// The pictures have so many colours.
const MOST_CURVES: usize = 8;
const LARGEST_PROBLEM: u64 = 1 << 53;
const LARGEST_MESSAGE: u64 = 256 << 20;

/// A point of the study, and the run that gives its time.
pub type Run = (Point, Setup);

pub struct Planner<'a> {
    pub form: &'a Form,
    /// The page's, in Fast mode and on the machine that it would run on.
    pub setup: &'a Setup,
    /// The page's.
    pub ranks: u32,
    pub engine: Engine,
    /// Of this computer.
    pub cores: u32,
}

impl Planner<'_> {
    /// What an empty field stands for.
    pub fn usual(&self, field: Field) -> String {
        let (form, is_simulated) = (self.form, self.setup.settings.cluster.is_some());
        let text = match (field, form.kind) {
            (Field::Counts, Kind::CollectiveBySize) if is_simulated => return self.ranks.max(64).to_string(),
            (Field::Counts, Kind::CollectiveBySize) => return self.ranks.max(2).to_string(),
            (Field::Counts, _) => return self.usual_counts(is_simulated),
            (Field::Sizes, Kind::Collective) => "1000",
            (Field::Sizes, Kind::CollectiveBySize) if COLLECTIVES[form.collective].2 => "1 10 100 1e3 1e4",
            (Field::Sizes, Kind::CollectiveBySize) => "10 100 1e3 1e4 1e5 1e6",
            (Field::Sizes, Kind::PingPong) => "1 10 100 1e3 1e4 1e5 1e6 1e7",
            (Field::Pattern, _) if form.channel == Channel::Flags => "-DN={n}",
            (Field::Pattern, _) => SIZE,
            (Field::Sizes | Field::Threads, _) => "",
        };
        text.into()
    }

    /// They double. On this computer they go up to twice its cores, to show where the gain ends.
    fn usual_counts(&self, is_simulated: bool) -> String {
        let (most, others) = match is_simulated {
            true if self.engine == Engine::Python && self.form.kind.is_scaling() => {
                (16.max(self.ranks), vec![self.ranks])
            }
            true => (256.max(self.ranks), vec![self.ranks]),
            false => ((2 * self.cores).max(self.ranks).clamp(4, limits::RANKS), vec![3, self.cores, self.ranks]),
        };
        let least = if self.form.kind.is_scaling() { 1 } else { 2 };
        let counts = (least..=most).filter(|count| count.is_power_of_two() || others.contains(count));
        counts.map(|count| count.to_string()).collect::<Vec<_>>().join(" ")
    }

    fn text(&self, field: Field) -> String {
        Some(self.form.text(field))
            .filter(|text| !text.trim().is_empty())
            .map_or_else(|| self.usual(field), String::from)
    }

    /// Those of one curve stand together.
    pub fn runs(&self) -> Result<Vec<Run>, Text> {
        let runs = match self.form.kind {
            Kind::Strong | Kind::Weak => self.scaling()?,
            Kind::PingPong => self.ping_pong()?,
            Kind::Collective | Kind::CollectiveBySize => self.collective()?,
        };
        let most = runs.iter().map(|(point, _)| point.ranks).max().ok_or(text!("study-no-runs"))?;
        match self.setup.settings.cluster {
            _ if most > limits::SIMULATED_RANKS => Err(text!("bad-ranks", text = most, most = limits::SIMULATED_RANKS)),
            // The lab would simulate some of the runs, and their times could not be compared with the others.
            None if most > limits::RANKS => Err(text!("study-needs-cluster", most = limits::RANKS)),
            _ => Ok(runs),
        }
    }

    fn scaling(&self) -> Result<Vec<Run>, Text> {
        let or_none = |list: Vec<u64>| if list.is_empty() { vec![None] } else { list.into_iter().map(Some).collect() };
        let counts = numbers(&self.text(Field::Counts), (limits::SIMULATED_RANKS * limits::THREADS).into())?;
        let sizes = or_none(numbers(&self.text(Field::Sizes), LARGEST_PROBLEM)?);
        let teams = or_none(numbers(&self.text(Field::Threads), limits::THREADS.into())?);
        if sizes.len() * teams.len() > MOST_CURVES {
            return Err(text!("study-too-many-curves", most = MOST_CURVES));
        }
        let (mut runs, way) = (Vec::new(), self.setup.settings.algorithm.map(algorithm_id));
        for (&size, &team) in sizes.iter().flat_map(|size| teams.iter().map(move |team| (size, team))) {
            let variant = Variant { size, threads: team.map(|threads| threads as u32), way: way.clone() };
            for &cores in counts.iter().filter(|&cores| cores.is_multiple_of(team.unwrap_or(1))) {
                let growth = if self.form.kind == Kind::Weak { 1.0 / (self.form.growth + 1) as f64 } else { 0.0 };
                let size = size.map(|size| (size as f64 * (cores as f64).powf(growth)).round() as u64);
                let mut setup = self.setup.on((cores / team.unwrap_or(1)) as u32);
                setup.settings.threads = variant.threads.or(setup.settings.threads);
                size.map_or(Ok(()), |size| self.give_size(size, &mut setup.settings))?;
                runs.push((Point { variant: variant.clone(), ranks: setup.settings.ranks, size }, setup));
            }
        }
        Ok(runs)
    }

    /// It replaces the page's arguments or input, and follows its flags.
    fn give_size(&self, size: u64, request: &mut Request) -> Result<(), Text> {
        let pattern = self.text(Field::Pattern);
        if !pattern.contains(SIZE) {
            return Err(text!("study-no-placeholder", text = pattern, placeholder = SIZE));
        }
        let text = pattern.replace(SIZE, &size.to_string());
        let words = || shlex::split(&text).ok_or_else(|| text!("unclosed-quote", text = pattern));
        match self.form.channel {
            Channel::Arguments => request.args = words()?,
            Channel::Stdin => request.stdin = format!("{text}\n"),
            Channel::Flags => request.flags.extend(words()?),
        }
        Ok(())
    }

    fn ping_pong(&self) -> Result<Vec<Run>, Text> {
        let cluster = self.setup.settings.cluster;
        let apart =
            cluster.map(|cluster| (Some("study-between-nodes"), Some(Cluster { cores_per_node: 1, ..cluster })));
        let together =
            cluster.filter(|cluster| cluster.cores_per_node > 1).map(|it| (Some("study-within-node"), Some(it)));
        let sizes = numbers(&self.text(Field::Sizes), LARGEST_MESSAGE)?;
        let mut runs = Vec::new();
        for (way, cluster) in [apart.unwrap_or_default()].into_iter().chain(together) {
            let source = include_str!("../../../../assets/study/ping_pong.c");
            // An algorithm also gives each rank a worker of its own.
            let request = Request { ranks: 2, cluster, algorithm: Some(Algorithm::Linear), ..Request::default() };
            runs.extend(sizes.iter().map(|&size| benchmark(source, way.map(String::from), size, request.clone())));
        }
        Ok(runs)
    }

    fn collective(&self) -> Result<Vec<Run>, Text> {
        let (name, family, _) = COLLECTIVES[self.form.collective];
        let counts = numbers(&self.text(Field::Counts), limits::SIMULATED_RANKS.into())?;
        let sizes = numbers(&self.text(Field::Sizes), LARGEST_MESSAGE)?;
        if (if self.form.kind.is_over_sizes() { &counts } else { &sizes }).len() > 1 {
            return Err(text!("study-one-list"));
        }
        let (cluster, mut runs) = (self.setup.settings.cluster, Vec::new());
        // The cluster's own choice may be none of those that a student can ask for.
        for algorithm in family.algorithms().iter().copied().map(Some).chain(cluster.map(|_| None)) {
            let way = algorithm.map_or("algorithm-default".into(), algorithm_id);
            for (&ranks, &size) in counts.iter().flat_map(|ranks| sizes.iter().map(move |size| (ranks, size))) {
                let (ranks, args) = (ranks as u32, vec![name.into()]);
                let request = Request { ranks, cluster, args, algorithm, ..Request::default() };
                let source = include_str!("../../../../assets/study/collective.c");
                runs.push(benchmark(source, Some(way.clone()), size, request));
            }
        }
        Ok(runs)
    }
}

/// A program of `assets/study`. A real clock is coarse, so it then repeats its messages.
fn benchmark(source: &str, way: Option<String>, size: u64, mut request: Request) -> Run {
    let repeats = (20_000_000 / (size + 20_000) / u64::from(request.ranks)).max(4);
    let repeats = if request.cluster.is_some() { 1 } else { repeats };
    request.args.splice(0..0, [size.to_string(), repeats.to_string()]);
    let point = Point { variant: Variant { way, ..Variant::default() }, ranks: request.ranks, size: Some(size) };
    (
        point,
        Setup { files: [("study.c".into(), source.into())].into(), settings: Request { mode: Mode::Fast, ..request } },
    )
}

/// The message that names it.
fn algorithm_id(algorithm: Algorithm) -> String {
    format!("algorithm-{}", serde_json::to_value(algorithm).unwrap_or_default().as_str().unwrap_or_default())
}
