//! Which version of a teacher's exercise the student last opened, and which versions they passed.

use super::Notebook;
use crate::course::lesson::Lesson;
use std::collections::BTreeSet;

/// The exercise's name follows. The value lists the version last opened, and then those that were passed.
const VERSIONS: &str = "mpilab/v1/versions/";

/// An FNV-1a hash of the document and the files that it names. Translations come and go with the page's language.
pub fn version(lesson: &Lesson) -> u32 {
    let is_given = |name: &str| lesson.settings.files.iter().any(|(given, _)| given == name);
    let is_translation = |name: &str| name.ends_with(".md") && name != lesson.document && !is_given(name);
    let counted = lesson.files.iter().filter(|(name, _)| !is_translation(name));
    let bytes = counted.flat_map(|(_, content)| content.iter());
    bytes.fold(0x811c_9dc5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

impl Notebook {
    /// Gives whether another version was opened last. Storage that refuses the note costs no work.
    pub fn note_opened(&self, exercise: &str, version: u32) -> bool {
        let mut versions = self.versions(exercise);
        let last = versions.first().copied().unwrap_or(version);
        // A pass that was imported, or stored without its version, counts for the version that was known then.
        if versions.len() < 2 {
            versions = vec![last; 1 + usize::from(self.scores().get(exercise) == Some(&100))];
        }
        versions[0] = version;
        self.set_versions(exercise, &versions);
        last != version
    }

    pub fn note_passed(&self, exercise: &str, version: u32) {
        let mut versions = self.versions(exercise);
        if versions.is_empty() {
            versions.push(version);
        }
        if !versions[1..].contains(&version) {
            versions.push(version);
        }
        self.set_versions(exercise, &versions);
    }

    /// The exercises that were passed, but not in the version that was last opened.
    pub fn lapsed(&self) -> BTreeSet<String> {
        let mut lapsed = BTreeSet::new();
        for (exercise, _) in self.entries(VERSIONS) {
            if matches!(&self.versions(&exercise)[..], [last, passed @ ..] if !passed.is_empty() && !passed.contains(last))
            {
                lapsed.insert(exercise);
            }
        }
        lapsed
    }

    fn versions(&self, exercise: &str) -> Vec<u32> {
        let stored = self.get(&format!("{VERSIONS}{exercise}")).unwrap_or_default();
        stored.split(' ').filter_map(|version| version.parse().ok()).collect()
    }

    fn set_versions(&self, exercise: &str, versions: &[u32]) {
        let words: Vec<_> = versions.iter().map(u32::to_string).collect();
        self.storage.set(&format!("{VERSIONS}{exercise}"), &words.join(" ")).ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::tests::built_in;

    #[test]
    fn a_pass_belongs_to_its_version() {
        let mut notebook = Notebook::default();
        notebook.score("sum", 100).unwrap();
        let mut open = |version| (notebook.note_opened("sum", version), notebook.lapsed().contains("sum"));
        let seen = [1, 1, 2, 2, 1, 2].map(&mut open);
        assert_eq!(seen, [(false, false), (false, false), (true, true), (false, true), (true, false), (true, true)]);
        notebook.note_passed("sum", 2);
        assert!(notebook.lapsed().is_empty());
    }

    #[test]
    fn a_translation_makes_no_new_version_but_the_text_and_the_program_do() {
        let lesson = built_in("fix-ring");
        for (name, is_same) in [("lesson.fr.md", true), ("lesson.md", false), ("ring.c", false)] {
            let mut changed = lesson.clone();
            changed.files.insert(name.into(), "other".into());
            assert_eq!(version(&changed) == version(&lesson), is_same, "{name}");
        }
    }
}
