//! A program that its ranks compile themselves.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Script {
    /// `None` leaves it to the guest, which can read the import statements.
    pub main: Option<String>,
    pub open: Option<String>,
    pub sources: Vec<Source>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Source {
    pub name: String,
    pub text: String,
    /// Each line has two sites: an odd one for its calls on buffers, and the next for those on objects.
    /// A message carries its sender's site, so the receiver can tell which it is.
    pub first_site: u32,
}
