//! The names that course sites give to students' files in a download.

use crate::course::files::split_extension;
use serde::{Deserialize, Serialize};

/// How a course site knows a student.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Account {
    /// The participant's number in the assignment.
    Moodle(String),
    /// The user's number.
    Canvas(String),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Student {
    pub name: String,
    /// The student's file or folder, or what the names of the student's files start with.
    pub submission: String,
    pub account: Option<Account>,
    /// The name by which the course site hands a file of feedback to this student.
    pub feedback_file: String,
}

/// What the name of a file or folder at the top of a download says.
pub struct Named {
    pub student: Student,
    /// The student's own name for the file; empty for a folder.
    pub file: String,
    /// Canvas's number for the file, which no other file has.
    pub attachment: Option<String>,
}

impl Named {
    pub fn by_site(entry: &str, is_folder: bool) -> Option<Named> {
        by_moodle(entry).or_else(|| by_canvas(entry).filter(|_| !is_folder))
    }

    pub fn plain(entry: &str, is_folder: bool) -> Named {
        let (name, feedback_file) = (entry.to_owned(), format!("{entry}.txt"));
        let student = Student { submission: name.clone(), name, account: None, feedback_file };
        Named { student, file: if is_folder { "" } else { entry }.into(), attachment: None }
    }
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The folder "Ann Lee_12_assignsubmission_file", which ends in "_" before Moodle 4.1, or the file
/// "Ann Lee_12_assignsubmission_file_main.c".
fn by_moodle(entry: &str) -> Option<Named> {
    let (person, rest) = entry.split_once("_assignsubmission_")?;
    let (name, id) = person.rsplit_once('_').filter(|(_, id)| is_number(id))?;
    let (plugin, file) = rest.split_once('_').unwrap_or((rest, ""));
    let student = Student {
        name: name.into(),
        submission: if file.is_empty() { entry.into() } else { format!("{person}_assignsubmission_{plugin}") },
        account: Some(Account::Moodle(id.into())),
        feedback_file: format!("{person}_assignsubmission_file_feedback.txt"),
    };
    Some(Named { student, file: file.into(), attachment: None })
}

/// "leeann_12_345_main.c" has the numbers of the user and of the file. "LATE" may stand before the first, "anon_k3Xy9"
/// for the name and the user, and "text.html" or "link.html" for the file and its number.
fn by_canvas(entry: &str) -> Option<Named> {
    let words: Vec<&str> = entry.split('_').collect();
    let is_late = |word: &&str| word.eq_ignore_ascii_case("late");
    let is_anonymous = |user: usize| words[user - 1] == "anon" && words[..user - 1].iter().all(is_late);
    let has_file = |rest: &[&str]| match rest {
        ["text.html" | "link.html"] => true,
        [number, _, ..] => is_number(number),
        _ => false,
    };
    let user = (1..words.len()).find(|&at| (is_number(words[at]) || is_anonymous(at)) && has_file(&words[at + 1..]))?;
    let (attachment, file) = match &words[user + 1..] {
        [number, file @ ..] if !file.is_empty() => (Some(number.to_string()), file.join("_")),
        page => (None, page.concat()),
    };
    let name = match &words[..user] {
        _ if is_anonymous(user) => words[user - 1..=user].join("_"),
        [name @ .., late] if is_late(late) && !name.is_empty() => name.join("_"),
        name => name.join("_"),
    };
    let submission = words[..=user].join("_");
    let number = attachment.as_ref().map(|number| format!("_{number}")).unwrap_or_default();
    let feedback_file = format!("{submission}{number}_feedback.txt");
    let account = (!is_anonymous(user)).then(|| Account::Canvas(words[user].into()));
    Some(Named { student: Student { name, submission, account, feedback_file }, file, attachment })
}

/// "grid.h" for "grid-1.h".
pub fn name_before_canvas(file: &str) -> Option<String> {
    let (stem, extension) = split_extension(file);
    let (stem, _) = stem.rsplit_once('-').filter(|(_, number)| is_number(number))?;
    Some(format!("{stem}{extension}"))
}
