//! The files that carry a class's marks away. No student's text in them can become a formula or markup.

use super::roster::{Account, Student};
use crate::course::files::free_name;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// One student's result, in words.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub student: Student,
    /// A percentage; `None` where the teacher should take a look.
    pub score: Option<u32>,
    pub reason: String,
    pub feedback: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Download {
    Marks,
    /// With the assignment's maximum grade, since Moodle takes points.
    Moodle(u32),
    Canvas,
    Feedback,
}

/// It tells Excel and Notepad that a file is UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

impl Download {
    pub fn file_name(self) -> &'static str {
        match self {
            Download::Marks => "marks.csv",
            Download::Moodle(_) => "moodle.csv",
            Download::Canvas => "canvas.csv",
            Download::Feedback => "feedback.zip",
        }
    }

    /// Whether it would say something about this student.
    pub fn covers(self, student: &Student) -> bool {
        match self {
            Download::Moodle(_) => matches!(student.account, Some(Account::Moodle(_))),
            Download::Canvas => matches!(student.account, Some(Account::Canvas(_))),
            Download::Marks | Download::Feedback => true,
        }
    }
}

pub fn marks(records: &[Record]) -> String {
    let row = |Record { student, score, reason, .. }: &Record| {
        let result = match score {
            Some(100) => "passed",
            Some(_) => "failed",
            None => "not marked",
        };
        line(&[
            cell(&student.submission),
            score.map(|it| it.to_string()).unwrap_or_default(),
            cell(result),
            cell(reason),
        ])
    };
    let head = line(&["submission", "score", "result", "reason"].map(cell));
    BYTE_ORDER_MARK.to_owned() + &head + &records.iter().map(row).collect::<String>()
}

/// An assignment's grading worksheet. Moodle refuses one without the column of dates, and reads comments as HTML.
pub fn moodle(records: &[Record], maximum: u32) -> String {
    let row = |record: &Record| {
        let Some(Account::Moodle(id)) = &record.student.account else { return None };
        let hundredths = u64::from(record.score?) * u64::from(maximum);
        let grade = format!("{}.{:02}", hundredths / 100, hundredths % 100);
        let escaped = |line: &String| line.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let comments = record.feedback.iter().map(escaped).collect::<Vec<_>>().join("<br>");
        let (id, comments) = (format!("Participant {id}"), format!("<p>{comments}</p>"));
        Some(line(&[cell(&id), cell(&record.student.name), grade, String::new(), cell(&comments)]))
    };
    let head = line(&["Identifier", "Full name", "Grade", "Last modified (grade)", "Feedback comments"].map(cell));
    BYTE_ORDER_MARK.to_owned() + &head + &records.iter().filter_map(row).collect::<String>()
}

/// Canvas finds a student by `ID`, and an assignment by its title. A percentage suits any number of points. A student
/// without a mark is left out, since an empty cell would erase the one that Canvas has.
pub fn canvas(records: &[Record], title: &str) -> String {
    let row = |record: &Record| {
        let Some(Account::Canvas(id)) = &record.student.account else { return None };
        Some(line(&[cell(&record.student.name), id.clone(), String::new(), format!("{}%", record.score?)]))
    };
    line(&["Student", "ID", "Section", title].map(cell)) + &records.iter().filter_map(row).collect::<String>()
}

/// A text file for each student who has a mark.
pub fn feedback(records: &[Record]) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    for record in records.iter().filter(|record| record.score.is_some()) {
        let name = free_name(&record.student.feedback_file, |name| files.contains_key(name));
        let lines = record.feedback.iter().map(|line| line.replace(char::is_control, " ") + "\r\n");
        files.insert(name, (BYTE_ORDER_MARK.to_owned() + &lines.collect::<String>()).into_bytes());
    }
    files
}

pub fn line(cells: &[String]) -> String {
    cells.join(",") + "\r\n"
}

/// Where the list separator is a semicolon, a spreadsheet starts a new cell after each one, whatever the quotes say.
pub fn cell(text: &str) -> String {
    let guarded = |part: &str| {
        let start = part.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"');
        let guard = if start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) { "'" } else { "" };
        format!("{guard}{part}")
    };
    let parts: Vec<String> = text.replace(char::is_control, " ").split(';').map(guarded).collect();
    format!("\"{}\"", parts.join(";").replace('"', "\"\""))
}
