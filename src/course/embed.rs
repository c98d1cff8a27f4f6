//! Puts an address into a course: as an iframe, or as a SCORM 1.2 package that reports the score.

use std::collections::BTreeMap;

/// The script has a file of its own for the linters' sake, and is published as it is.
const SCRIPT: &str = include_str!("../../www/scorm/report.js");

pub fn iframe(address: &str, title: &str) -> String {
    let (address, title) = (escaped(address), escaped(title));
    format!(r#"<iframe src="{address}" title="{title}" width="100%" height="640" loading="lazy"></iframe>"#)
}

/// A lesson that is no exercise counts as completed once it is opened.
pub fn scorm(address: &str, title: &str, language: &str, is_exercise: bool) -> BTreeMap<String, Vec<u8>> {
    let identifier = format!("{:08x}", rawzip::crc32(address.as_bytes()));
    let values = [
        ("{address}", address),
        ("{title}", title),
        ("{language}", language),
        ("{identifier}", &identifier),
        ("{exercise}", if is_exercise { "true" } else { "false" }),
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
