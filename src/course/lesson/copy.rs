//! Writes the students' copy of an exercise.

use super::{Case, Document, Exercise, FENCE, Functions, Lesson, Rules};
use crate::course::files::{Content, Files, free_name};
use crate::course::machine;
use serde_json::json;

impl Lesson {
    /// Its files with `recorded` in place of the solutions, and with `rules`, in which nothing may vary.
    /// The settings are written afresh, so that no comment among them gives a case away.
    pub fn with_results(&self, rules: &Rules, recorded: Content) -> Files {
        let (settings, method, mut files) = (&self.settings, &rules.method, self.files.clone());
        for (name, _) in settings.solutions.iter().chain(&settings.expected) {
            files.remove(name);
        }
        let expected = free_name("expected.json", |name| files.contains_key(name));
        let sort = match settings.exercise {
            Some(Exercise::Complete(_)) => "complete",
            Some(Exercise::Fix(_)) => "fix",
            _ => "assignment",
        };
        let names = |list: &[Functions]| list.iter().map(|functions| json!(functions.named.join(" | "))).collect();
        // TOML reads JSON's strings, numbers and arrays.
        let values = [
            ("format", json!(2)),
            ("exercise", json!(sort)),
            ("files", settings.files.iter().map(|(name, _)| json!(name)).collect()),
            ("expected", json!(expected)),
            ("flags", json!(settings.flags)),
            ("view", json!(settings.view)),
            ("seconds", json!(rules.seconds)),
            ("output", json!(rules.compares_output)),
            ("tolerance", json!(rules.tolerance)),
            ("balanced", json!(rules.balanced)),
            ("communicates", json!(rules.communicates)),
            ("only", method.only.iter().map(|way| json!(way.word())).collect()),
            ("most_calls", json!(method.most_calls)),
            ("nonblocking_sends", json!(method.nonblocking_sends)),
            ("derived_type", json!(method.derived_type)),
            ("require", names(&method.require)),
            ("forbid", names(&method.forbid)),
        ];
        let lines = values.iter().filter(|(_, value)| !value.is_null());
        let mut toml: String = lines.map(|(name, value)| format!("{name} = {value}\n")).collect();
        toml += &input(&settings.usual);
        for case in &rules.cases {
            toml += &format!("\n[[cases]]\n{}weight = {}\n", input(case), case.weight);
            if case.cluster.is_none() && settings.usual.cluster.is_some() {
                toml += "cluster = false\n";
            }
        }
        let document = Document::new(&self.document, &files[&self.document]);
        let prose = &document.text[document.parts().map_or(0, |(_, start)| start)..];
        files.insert(self.document.clone(), format!("{FENCE}\n{toml}{FENCE}\n{prose}").as_str().into());
        files.insert(expected, recorded);
        files
    }
}

fn input(case: &Case) -> String {
    let machine: String = machine::to_toml(case.cluster, case.threads).into_iter().map(|line| line + "\n").collect();
    format!("ranks = {}\nargs = {}\nstdin = {}\n{machine}", case.ranks, json!(case.args), json!(case.stdin))
}
