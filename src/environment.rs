//! OpenMP's environment variables. A request sets them with words such as `OMP_SCHEDULE=guided,4` among its flags.

use serde::{Deserialize, Serialize};

/// As `omp_get_supported_active_levels` gives it.
pub const ACTIVE_LEVELS: u32 = 255;

/// The variables that can be set, each with a value that it takes.
pub const VARIABLES: [(&str, &str); 11] = [
    ("OMP_SCHEDULE", "dynamic,4"),
    ("OMP_DYNAMIC", "true"),
    ("OMP_NESTED", "true"),
    ("OMP_MAX_ACTIVE_LEVELS", "2"),
    ("OMP_THREAD_LIMIT", "8"),
    ("OMP_STACKSIZE", "16M"),
    ("OMP_CANCELLATION", "true"),
    ("OMP_MAX_TASK_PRIORITY", "10"),
    ("OMP_PROC_BIND", "close"),
    ("OMP_PLACES", "cores"),
    ("OMP_WAIT_POLICY", "passive"),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Environment {
    pub schedule: Option<Schedule>,
    pub is_monotonic: bool,
    pub is_dynamic: bool,
    pub is_nested: bool,
    pub active_levels: Option<u32>,
    pub thread_limit: Option<u32>,
    pub stack_bytes: Option<u64>,
    pub cancels: bool,
    pub highest_priority: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Schedule {
    pub kind: ScheduleKind,
    /// 0 in a static schedule that gives each thread one block.
    pub chunk: u64,
}

/// As `omp_sched_t` numbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ScheduleKind {
    Static = 1,
    Dynamic,
    Guided,
    Auto,
}

impl ScheduleKind {
    pub const ALL: [ScheduleKind; 4] = [Self::Static, Self::Dynamic, Self::Guided, Self::Auto];

    pub fn name(self) -> &'static str {
        ["static", "dynamic", "guided", "auto"][self as usize - 1]
    }

    /// A chunk below 1 stands for the kind's default.
    pub fn with_chunk(self, chunk: i64) -> Schedule {
        Schedule { kind: self, chunk: chunk.max((self != Self::Static).into()) as u64 }
    }
}

/// The name and value of the variable that a flag sets, if it sets one.
pub fn setting(flag: &str) -> Option<(&str, &str)> {
    flag.trim().split_once('=').filter(|(name, _)| name.starts_with("OMP_"))
}

impl Environment {
    /// The toolchain has refused whatever is left out here.
    pub fn of(flags: &[String]) -> Environment {
        let mut environment = Environment::default();
        flags.iter().filter_map(|flag| setting(flag)).for_each(|(name, value)| _ = environment.set(name, value));
        environment
    }

    /// `None` for an unknown name or an unfit value.
    pub fn set(&mut self, name: &str, value: &str) -> Option<()> {
        let value = value.trim().to_ascii_lowercase();
        match name {
            "OMP_SCHEDULE" => (self.schedule, self.is_monotonic) = schedule(&value)?,
            "OMP_DYNAMIC" => self.is_dynamic = value.parse().ok()?,
            "OMP_NESTED" => self.is_nested = value.parse().ok()?,
            "OMP_MAX_ACTIVE_LEVELS" => self.active_levels = Some(number(&value, 0)?.min(ACTIVE_LEVELS)),
            "OMP_THREAD_LIMIT" => self.thread_limit = Some(number(&value, 1)?),
            "OMP_STACKSIZE" => self.stack_bytes = Some(bytes(&value)?),
            "OMP_CANCELLATION" => self.cancels = value.parse().ok()?,
            "OMP_MAX_TASK_PRIORITY" => self.highest_priority = number(&value, 0)?,
            // The others say where threads run and how they wait, which matters only on a real cluster.
            _ => _ = VARIABLES.iter().find(|(known, _)| *known == name)?,
        }
        Some(())
    }
}

fn number(text: &str, least: i32) -> Option<u32> {
    text.trim().parse().ok().filter(|&number: &i32| number >= least).map(|number| number as u32)
}

/// With whether it is monotonic.
fn schedule(text: &str) -> Option<(Option<Schedule>, bool)> {
    let (modifier, rest) = text.split_once(':').unwrap_or(("", text));
    let (name, chunk) = rest.split_once(',').unwrap_or((rest, "0"));
    let kind = ScheduleKind::ALL.into_iter().find(|kind| kind.name() == name.trim())?;
    let is_monotonic = match modifier.trim() {
        "" => kind == ScheduleKind::Static,
        "monotonic" => true,
        "nonmonotonic" => false,
        _ => return None,
    };
    Some((Some(kind.with_chunk(number(chunk, 0)?.into())), is_monotonic))
}

/// Without a unit, the number counts KiB.
fn bytes(text: &str) -> Option<u64> {
    let mut units = [("b", 0), ("k", 10), ("m", 20), ("g", 30), ("", 10)].into_iter();
    units.find_map(|(unit, shift)| Some(u64::from(number(text.strip_suffix(unit)?, 1)?) << shift))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn variables_are_read_as_the_standard_spells_them() {
        let flags = ["-O2", "OMP_SCHEDULE=monotonic: GUIDED, 4", "OMP_STACKSIZE=3 m", "OMP_NESTED=TRUE"];
        let expected = Environment {
            schedule: Some(Schedule { kind: ScheduleKind::Guided, chunk: 4 }),
            is_monotonic: true,
            stack_bytes: Some(3 << 20),
            is_nested: true,
            ..Environment::default()
        };
        assert_eq!(Environment::of(&flags.map(String::from)), expected);
        assert_eq!(bytes("20000"), Some(20000 << 10));
    }

    #[test]
    fn the_examples_fit_and_other_values_do_not() {
        let fits = |(name, value)| Environment::default().set(name, value).is_some();
        assert!(VARIABLES.into_iter().all(fits));
        let unfit = [("OMP_SCHEDULE", "dynamic,-1"), ("OMP_NESTED", "1"), ("OMP_THREAD_LIMIT", "0"), ("OMP_X", "1")];
        assert!(!unfit.into_iter().any(fits));
    }
}
