//! Puts an address into a course: as an iframe, or as a SCORM 1.2 package that reports the score.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The script has a file of its own for the linters' sake, and is published as it is.
const SCRIPT: &str = include_str!("../../www/scorm/report.js");

pub fn iframe(address: &str, title: &str) -> String {
    let (address, title) = (escaped(address), escaped(title));
    format!(r#"<iframe src="{address}" title="{title}" width="100%" height="640" loading="lazy"></iframe>"#)
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Scorm {
    pub address: String,
    pub title: String,
    pub language: String,
    /// A lesson that is no exercise counts as completed once it is opened.
    pub is_exercise: bool,
}

impl Scorm {
    pub fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let values = [
            ("{address}", &self.address),
            ("{title}", &self.title),
            ("{language}", &self.language),
            ("{identifier}", &format!("{:08x}", rawzip::crc32(self.address.as_bytes()))),
            ("{exercise}", &self.is_exercise.to_string()),
        ];
        let fill = |template: &str| {
            values.iter().fold(template.to_owned(), |text, (hole, value)| text.replace(hole, &escaped(value)))
        };
        let files = [
            ("imsmanifest.xml", fill(include_str!("../../assets/scorm/imsmanifest.xml"))),
            ("index.html", fill(include_str!("../../assets/scorm/index.html"))),
            ("report.js", SCRIPT.into()),
        ];
        files.into_iter().map(|(name, text)| (name.into(), text.into_bytes())).collect()
    }
}

/// Safe in HTML and XML, as text or in an attribute, and never taken for a template's hole.
fn escaped(text: &str) -> String {
    let escape = |letter: char| match letter {
        '&' => "&amp;".into(),
        '<' | '>' | '"' | '\'' | '{' => format!("&#{};", u32::from(letter)),
        _ if letter.is_control() => " ".into(),
        _ => letter.to_string(),
    };
    text.chars().map(escape).collect()
}
