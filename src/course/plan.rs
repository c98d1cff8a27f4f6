//! An exercise as a teacher fills it in on the page, and the lesson that is written from it.

use super::files::{Files, split_extension};
use super::lesson::{DOCUMENT, Fault, Lesson};
use super::link::Link;
use super::machine;
use crate::cluster::Cluster;
use crate::finding::Text;
use crate::language::Engine;
use crate::text;
use crate::toolchain::source_text;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// Numbers are kept as they were typed, so that a reload loses no half-made entry.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Plan {
    pub title: String,
    /// Markdown.
    pub text: String,
    /// One on each line.
    pub hints: String,
    /// The solution's sources and headers. Its data files stay with its draft.
    pub code: Files,
    /// The file that the student sees first.
    pub open: String,
    pub flags: String,
    pub cluster: Option<Cluster>,
    pub threads: Option<u32>,
    /// By file, the lines from 1 that the student must write.
    pub blanks: BTreeMap<String, BTreeSet<u32>>,
    pub cases: Vec<PlannedCase>,
    pub tolerance: String,
    pub balanced: bool,
    /// Names of MPI functions, between spaces or commas.
    pub require: String,
    /// Where the solution came from.
    pub origin: Link,
    /// The version of the lesson that was last written from it.
    pub tried: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PlannedCase {
    pub ranks: String,
    pub arguments: String,
    pub stdin: String,
    pub weight: String,
    pub hidden: bool,
}

impl Plan {
    pub fn is_blank(&self, file: &str, line: u32) -> bool {
        self.blanks.get(file).is_some_and(|lines| lines.contains(&line))
    }

    /// The teacher's copy. A fault has no place, since the teacher has not seen the document.
    pub fn lesson(&self, data: Files) -> Result<Lesson, Fault> {
        let (mut files, mut solutions) = (data, Vec::new());
        files.extend(self.code.clone());
        let mut given: Vec<String> = files.keys().cloned().collect();
        given.sort_by_key(|name| *name != self.open);
        for (name, content) in &self.code {
            let Some(starter) = self.starter(name, &source_text(content)) else { continue };
            let (stem, extension) = split_extension(name);
            let solution = format!("{stem}.solution{extension}");
            files.insert(name.clone(), starter.as_str().into());
            files.insert(solution.clone(), content.clone());
            solutions.push(solution);
        }
        if let Some(name) = given.iter().find(|name| *name == DOCUMENT || solutions.contains(name)) {
            return Err(text!("plan-name-taken", name = name).into());
        }
        files.insert(DOCUMENT.into(), self.document(&given, &solutions)?.as_str().into());
        Lesson::read(&files).map_err(|fault| fault.text.into())
    }

    /// One remark stands for each run of blank lines. `None` if the file has none.
    fn starter(&self, name: &str, solution: &str) -> Option<String> {
        // A Python block may not be empty.
        let gap = if Engine::Python.runs(name) { "pass  # Your code goes here." } else { "/* Your code goes here. */" };
        let (mut starter, mut is_in_gap, mut has_gap) = (String::new(), false, false);
        for (line, number) in solution.lines().zip(1..) {
            if !self.is_blank(name, number) {
                starter += &format!("{line}\n");
                is_in_gap = false;
            } else if !is_in_gap && !line.trim().is_empty() {
                starter += &format!("{}{gap}\n", &line[..line.len() - line.trim_start().len()]);
                (is_in_gap, has_gap) = (true, true);
            }
        }
        has_gap.then_some(starter)
    }

    fn document(&self, files: &[String], solutions: &[String]) -> Result<String, Text> {
        if self.title.trim().is_empty() {
            return Err(text!("plan-no-title"));
        }
        if solutions.is_empty() {
            return Err(text!("plan-no-blank"));
        }
        // Run starts from this case, so it must not be a hidden one.
        let usual = self.cases.iter().find(|case| !case.hidden).ok_or(text!("plan-no-open-case"))?;
        let mut lines = vec![
            "format = 2".into(),
            "exercise = \"assignment\"".into(),
            format!("files = {}", list(files)),
            format!("solutions = {}", list(solutions)),
            format!("flags = {}", list(&words(&self.flags)?)),
        ];
        lines.extend(usual.input()?);
        lines.extend(machine::to_toml(self.cluster, self.threads));
        if !self.tolerance.trim().is_empty() {
            let tolerance = self.tolerance.trim().replace(',', ".").parse::<f64>().ok().filter(|it| it.is_finite());
            let tolerance = tolerance.ok_or_else(|| text!("plan-no-number", text = self.tolerance))?;
            lines.push(format!("tolerance = {tolerance:?}"));
        }
        lines.push(format!("balanced = {}", self.balanced));
        let required: Vec<_> = self.require.replace(',', " ").split_whitespace().map(String::from).collect();
        lines.push(format!("require = {}", list(&required)));
        lines.push("cases = [".into());
        for case in &self.cases {
            let (input, weight) = (case.input()?.join(", "), number(&case.weight)?);
            lines.push(format!("  {{ {input}, weight = {weight}, hidden = {} }},", case.hidden));
        }
        let hints = self.hints.lines().filter(|hint| !hint.trim().is_empty());
        let hints: String = hints.map(|hint| format!("\n<!-- hint -->\n{hint}\n")).collect();
        Ok(format!("+++\n{}\n]\n+++\n\n# {}\n\n{}\n{hints}", lines.join("\n"), self.title.trim(), self.text.trim_end()))
    }
}

impl PlannedCase {
    fn input(&self) -> Result<[String; 3], Text> {
        Ok([
            format!("ranks = {}", number(&self.ranks)?),
            format!("args = {}", list(&words(&self.arguments)?)),
            format!("stdin = {}", quoted(&self.stdin)),
        ])
    }
}

fn number(typed: &str) -> Result<u32, Text> {
    typed.trim().parse().map_err(|_| text!("plan-no-count", text = typed))
}

fn words(line: &str) -> Result<Vec<String>, Text> {
    shlex::split(line).ok_or_else(|| text!("plan-unclosed-quote", text = line))
}

/// A string of JSON is one of TOML, but for the one control character that JSON leaves as it is.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}

fn list(words: &[String]) -> String {
    format!("[{}]", words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(", "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::tests::files;

    fn plan(name: &str, solution: &str, blanks: &[u32]) -> Plan {
        let case = |ranks: &str, arguments: &str, hidden| PlannedCase {
            ranks: ranks.into(),
            arguments: arguments.into(),
            stdin: "\"1\"\\\n+++\n\u{7f}\u{1}é".into(),
            weight: "3".into(),
            hidden,
        };
        Plan {
            title: "Sum".into(),
            hints: "One.\n\nTwo.".into(),
            code: files(&[(name, solution)]),
            open: name.into(),
            blanks: [(name.into(), blanks.iter().copied().collect())].into(),
            cases: vec![case("7", "secret", true), case("2", "'two words' 5", false)],
            tolerance: "0,001".into(),
            balanced: true,
            ..Plan::default()
        }
    }

    #[test]
    fn the_lesson_holds_what_was_typed_and_starts_from_an_open_case() {
        let plan = plan("sum.c", "a;\n\n  b;\n  c;\nd;\n\te;\n", &[2, 3, 4, 6]);
        let lesson = plan.lesson(files(&[("data.txt", "1")])).unwrap();
        let starter = "a;\n  /* Your code goes here. */\nd;\n\t/* Your code goes here. */\n";
        assert_eq!(lesson.starter(Engine::Compiled).files, files(&[("sum.c", starter), ("data.txt", "1")]));
        assert_eq!(lesson.solution(Engine::Compiled).unwrap().files["sum.c"], plan.code["sum.c"]);
        let usual = &lesson.settings.usual;
        assert_eq!((usual.ranks, &usual.stdin), (2, &plan.cases[1].stdin));
        assert_eq!(usual.args, ["two words", "5"]);
        let rules = lesson.settings.exercise.as_ref().unwrap().rules().unwrap();
        let cases: Vec<_> = rules.cases.iter().map(|case| (case.ranks, case.weight, case.hidden)).collect();
        assert_eq!(cases, [(7, 3, true), (2, 3, false)]);
        assert_eq!((rules.tolerance, rules.balanced, lesson.prose.hints.len()), (0.001, true, 2));
    }

    #[test]
    fn a_blank_python_block_is_still_a_block() {
        let lesson = plan("sum.py", "if a:\n    b()\n", &[2]).lesson(Files::new()).unwrap();
        assert_eq!(lesson.files["sum.py"], "if a:\n    pass  # Your code goes here.\n".into());
    }

    #[test]
    fn a_fault_names_its_cause() {
        type Spoil = fn(&mut Plan);
        let faults: [(Spoil, &str); 7] = [
            (|plan| plan.title.clear(), "plan-no-title"),
            (|plan| plan.blanks.clear(), "plan-no-blank"),
            (|plan| plan.cases.truncate(1), "plan-no-open-case"),
            (|plan| plan.cases[0].weight = "1 }".into(), "plan-no-count"),
            (|plan| plan.cases[0].ranks = "0".into(), "lesson-out-of-range"),
            (|plan| plan.cases[0].arguments = "'".into(), "plan-unclosed-quote"),
            (|plan| plan.tolerance = "nan".into(), "plan-no-number"),
        ];
        for (spoil, id) in faults {
            let mut plan = plan("sum.c", "a;\n", &[1]);
            spoil(&mut plan);
            assert_eq!(plan.lesson(Files::new()).unwrap_err().text.id, id);
        }
    }
}
