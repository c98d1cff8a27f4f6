//! How a program is marked: its cases, and the rules about its method.

use crate::cluster::Cluster;
use crate::finding::Text;
use crate::language::Engine;
use crate::text;
use crate::wording::python_name;
use serde::{Deserialize, Serialize};

/// Another order of additions must not fail a student, even in single precision.
pub const TOLERANCE: f64 = 1e-5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Case {
    pub ranks: u32,
    pub args: Vec<String>,
    pub stdin: String,
    /// `None` is this computer.
    #[serde(default)]
    pub cluster: Option<Cluster>,
    #[serde(default)]
    pub threads: Option<u32>,
    /// Its share of the score.
    pub weight: u16,
    /// Students' copies leave it out.
    pub hidden: bool,
}

impl Default for Case {
    fn default() -> Case {
        Case {
            ranks: 4,
            args: Vec::new(),
            stdin: String::new(),
            cluster: None,
            threads: None,
            weight: 1,
            hidden: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    /// Never empty. Those that vary are here as they are written, with their least number of ranks.
    pub cases: Vec<Case>,
    /// For each case, what is drawn anew.
    pub variations: Vec<Variation>,
    pub method: Method,
    pub compares_output: bool,
    /// The relative difference allowed between printed fractions.
    pub tolerance: f64,
    pub balanced: bool,
    /// The result must come from what the ranks tell each other.
    pub communicates: bool,
    pub seconds: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Variation {
    pub most_ranks: u32,
    /// Each name that stands in braces in the case's input, with its least and its greatest value.
    pub numbers: Vec<(String, i64, i64)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Method {
    /// The ways in which data may move. Without any, and without `follows_solution`, all are open.
    pub only: Vec<Way>,
    /// The solution's ways count among `only`.
    pub follows_solution: bool,
    /// Of one rank, that move data.
    pub most_calls: Option<u32>,
    pub nonblocking_sends: bool,
    pub derived_type: bool,
    pub require: Vec<Functions>,
    pub forbid: Vec<Functions>,
}

/// Functions that stand in for each other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Functions {
    /// As the lesson names them.
    pub named: Vec<String>,
    /// With the other forms that they are declared to have.
    pub forms: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Way {
    Collective,
    PointToPoint,
    OneSided,
}

impl Way {
    pub const ALL: [Way; 3] = [Way::Collective, Way::PointToPoint, Way::OneSided];

    /// In lessons and in messages.
    pub fn word(self) -> &'static str {
        ["collective", "point-to-point", "one-sided"][self as usize]
    }
}

impl Functions {
    pub fn spelled(&self, engine: Engine) -> String {
        let spell = |name: &String| if engine == Engine::Python { python_name(name) } else { name.clone() };
        self.named.iter().map(spell).collect::<Vec<_>>().join("` / `")
    }
}

impl Rules {
    /// The rules about the method, as sentences for the student, with C's names.
    pub fn stated(&self) -> Vec<Text> {
        self.stated_in(Engine::Compiled)
    }

    pub fn stated_in(&self, engine: Engine) -> Vec<Text> {
        let Method { only, follows_solution, most_calls, nonblocking_sends, derived_type, require, forbid } =
            &self.method;
        let barred: Vec<Way> = Way::ALL.into_iter().filter(|way| !only.contains(way)).collect();
        let ways = match (&only[..], &barred[..]) {
            _ if *follows_solution => Some(text!("rule-same-way")),
            ([way], _) => Some(text!("rule-only", way = way.word())),
            (_, [way]) => Some(text!("rule-without", way = way.word())),
            _ => None,
        };
        let mut rules = Vec::from_iter(ways);
        rules.extend(most_calls.map(|most| text!("rule-most-calls", most = most)));
        rules.extend(nonblocking_sends.then(|| text!("rule-nonblocking")));
        rules.extend(derived_type.then(|| text!("rule-derived-type")));
        rules.extend(require.iter().map(|functions| text!("rule-require", name = functions.spelled(engine))));
        rules.extend(forbid.iter().map(|functions| text!("rule-forbid", name = functions.spelled(engine))));
        rules.extend(self.communicates.then(|| text!("rule-communicates")));
        rules.extend(self.balanced.then(|| text!("rule-balanced")));
        rules
    }

    /// The cases, with a value for all that varies. The same seed gives the same values.
    pub fn drawn(&self, mut seed: u64) -> Vec<Case> {
        let mut between = |least: i64, most: i64| {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            least.wrapping_add(((u128::from(seed) * (u128::from(most.abs_diff(least)) + 1)) >> 64) as i64)
        };
        let mut cases = self.cases.clone();
        for (case, variation) in cases.iter_mut().zip(&self.variations) {
            case.ranks = between(case.ranks.into(), variation.most_ranks.into()) as u32;
            for (name, least, most) in &variation.numbers {
                let (gap, number) = (format!("{{{name}}}"), between(*least, *most).to_string());
                case.args.iter_mut().chain([&mut case.stdin]).for_each(|text| *text = text.replace(&gap, &number));
            }
        }
        cases
    }
}
