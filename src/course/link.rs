//! What an address opens, and the fragment that carries it: `v1.` and then JSON, zlib and base64url.

use super::files::{Files, is_file_name, too_large};
use super::machine;
use crate::cluster::Cluster;
use crate::finding::Text;
use crate::language::Engine;
use crate::{limits, text};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine as _};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;
/// The `lesson` parameter for a program that belongs to no lesson.
const OWN_PROGRAM: &str = "own";

/// With neither part, it opens the student's own program.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Link {
    pub lesson: Option<Source>,
    /// In place of the lesson's starter.
    pub work: Option<Work>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Source {
    BuiltIn(String),
    Address(String),
    Files(Files),
}

/// All that a student can change.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Work {
    pub files: Files,
    /// The file in the editor.
    pub open: String,
    pub ranks: Option<u32>,
    /// `None` is this computer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cluster: Option<Cluster>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub threads: Option<u32>,
    pub arguments: String,
    pub flags: String,
    pub stdin: String,
    /// What was typed into the cells of a prediction.
    pub answers: Vec<String>,
}

impl Work {
    pub fn engine(&self) -> Engine {
        Engine::of(&self.open).unwrap_or_default()
    }

    /// Looking at another file, rank count or machine is not worth a draft.
    pub fn has_same_content(&self, other: &Work) -> bool {
        let content =
            |work: &Work| Work { open: String::new(), ranks: None, cluster: None, threads: None, ..work.clone() };
        content(self) == content(other)
    }

    /// With this file in the editor, if it has one of that name.
    pub fn showing(self, open: String) -> Work {
        if self.files.contains_key(&open) { Work { open, ..self } } else { self }
    }

    pub fn is_sound(&self) -> bool {
        !self.files.is_empty()
            && machine::is_sound(self.cluster, self.threads)
            && self.files.keys().all(|name| is_file_name(name))
            && self.ranks.is_none_or(|ranks| (1..=limits::SIMULATED_RANKS).contains(&ranks))
    }
}

impl Link {
    /// Of a `lesson` parameter: an address has a dot or a slash, which no built-in lesson's name has.
    pub fn named(name: &str) -> Link {
        let lesson = match name {
            OWN_PROGRAM => None,
            _ if name.contains(['.', '/']) => Some(Source::Address(name.into())),
            _ => Some(Source::BuiltIn(name.into())),
        };
        Link { lesson, work: None }
    }

    /// Its `lesson` parameter, unless it needs a fragment.
    pub fn name(&self) -> Option<&str> {
        match (&self.lesson, &self.work) {
            (None, None) => Some(OWN_PROGRAM),
            (Some(Source::BuiltIn(name) | Source::Address(name)), None) => Some(name),
            _ => None,
        }
    }

    /// Whether work on the one is work on the other.
    pub fn shares_lesson(&self, other: &Link) -> bool {
        self.lesson == other.lesson && (self.lesson.is_some() || self.work == other.work)
    }

    /// The name of its lesson, if that came with the lab.
    pub fn built_in(&self) -> Option<&str> {
        if let Some(Source::BuiltIn(id)) = &self.lesson { Some(id) } else { None }
    }

    pub fn to_fragment(&self) -> Result<String, Text> {
        // As JSON a large data file would take up to six times its size, which the page may not have.
        let size: usize = self.work.iter().flat_map(|work| work.files.values()).map(|content| content.len()).sum();
        let json = (size <= limits::LESSON).then(|| serde_json::to_vec(self).unwrap_or_default());
        let json = json.filter(|json| json.len() <= limits::LESSON);
        let fragment =
            json.map(|json| format!("v{FORMAT}.{}", BASE64_URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&json, 9))));
        fragment.filter(|fragment| fragment.len() <= limits::LINK).ok_or(text!("link-too-long", most = limits::LINK))
    }

    /// `None` for a fragment that is no link, such as one that a course site added.
    pub fn from_fragment(fragment: &str) -> Option<Result<Link, Text>> {
        let (format, packed) = fragment.strip_prefix('v')?.split_once('.')?;
        Some(match format.parse().ok()? {
            FORMAT => Link::unpack(packed),
            format => Err(text!("format-too-new", format = format)),
        })
    }

    fn unpack(packed: &str) -> Result<Link, Text> {
        // A sentence's full stop or bracket, and padding, often come along when a link is copied.
        let packed = packed.trim_end_matches(['=', '.', ',', ')', '>']);
        if let Some(letter) = packed.chars().find(|&letter| !letter.is_ascii_alphanumeric() && !"-_".contains(letter)) {
            return Err(text!("link-foreign-character", character = letter));
        }
        let bytes = BASE64_URL_SAFE_NO_PAD.decode(packed).map_err(|_| text!("link-cut"))?;
        let json = decompress_to_vec_zlib_with_limit(&bytes, limits::LESSON).map_err(|error| match error.status {
            TINFLStatus::HasMoreOutput => too_large(),
            TINFLStatus::FailedCannotMakeProgress | TINFLStatus::NeedsMoreInput => text!("link-cut"),
            _ => text!("link-changed"),
        })?;
        let link: Link = serde_json::from_slice(&json).map_err(|error| text!("link-bad-content", reason = error))?;
        match link.work.as_ref().filter(|work| !work.is_sound()) {
            None => Ok(link),
            Some(work) if !machine::is_sound(work.cluster, work.threads) => Err(text!("link-bad-machine")),
            Some(_) => Err(text!("link-bad-work", most = limits::SIMULATED_RANKS)),
        }
    }
}
