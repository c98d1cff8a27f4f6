//! The student's files, and the arguments that go with them.

use super::{File, Notice, State};
use crate::course::files::{Content, Files, free_name, is_file_name, split_extension};
use crate::course::link::Work;
use crate::language::{Language, foreign_language};
use crate::limits;
use crate::toolchain::{mend_pasted_characters, source_text};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Project {
    /// Never empty, apart from the default.
    pub files: Vec<File>,
    /// The index of the file in the editor.
    pub active: usize,
    pub is_renaming: bool,
    pub arguments: String,
    pub flags: String,
    pub stdin: String,
    /// For Undo, the latest last.
    removals: Vec<Removal>,
}

/// What Delete or an upload took away.
#[derive(Clone, Debug, PartialEq)]
struct Removal {
    /// Each with the index that it had.
    removed: Vec<(usize, File)>,
    uploaded: Vec<File>,
}

impl Removal {
    fn notice(&self) -> Notice {
        let names = self.removed.iter().map(|(_, file)| file.name.clone()).collect();
        if self.uploaded.is_empty() { Notice::FilesRemoved { names } } else { Notice::FilesReplaced { names } }
    }
}

#[derive(Clone, Debug)]
pub enum ProjectAction {
    Show(usize),
    Edit {
        id: u32,
        text: String,
    },
    Add,
    Upload(Vec<(String, Vec<u8>)>),
    StartRenaming,
    /// `None` keeps the name.
    Rename(Option<String>),
    SetLanguage(Language),
    Delete,
    Restore,
    /// Replaces curly quotes and their kin in the files where the last run found some.
    MendPasted,
    SetArguments(String),
    SetFlags(String),
    SetStdin(String),
}

impl State {
    pub(super) fn apply_to_project(&mut self, action: ProjectAction) {
        let project = &mut self.project;
        match action {
            ProjectAction::Show(index) => (project.active, project.is_renaming) = (index, false),
            ProjectAction::Edit { id, text } => {
                project.files.iter_mut().filter(|file| file.id == id).for_each(|file| file.edit(&text));
            }
            ProjectAction::Add => {
                let language = project.file().and_then(File::language).unwrap_or(Language::C);
                project.add(File::new(format!("new.{}", language.extension()), Vec::new()));
                project.is_renaming = true;
            }
            ProjectAction::Upload(files) => self.notice = project.upload(files),
            ProjectAction::StartRenaming => project.is_renaming = true,
            ProjectAction::Rename(name) => {
                if let (true, Some(name)) = (std::mem::take(&mut project.is_renaming), name) {
                    self.notice = project.rename(name.trim()).err();
                }
            }
            ProjectAction::SetLanguage(language) => {
                project.set_language(language);
                self.notice.take_if(|notice| matches!(notice, Notice::MistakenLanguage { .. }));
            }
            ProjectAction::Delete if project.files.len() > 1 => {
                let id = project.file().map(|file| file.id);
                self.notice = project.remove(|file| Some(file.id) == id, &[]);
            }
            ProjectAction::Delete => {}
            ProjectAction::Restore => self.notice = project.restore(),
            ProjectAction::MendPasted => {
                let findings = self.run.recording.iter().flat_map(|recording| &recording.report.findings);
                let places: Vec<_> = findings.flat_map(|finding| &finding.places).collect();
                for file in project.files.iter_mut().filter(|file| places.iter().any(|place| place.file == file.name)) {
                    file.edit(&mend_pasted_characters(&file.name, &source_text(&file.bytes)));
                }
            }
            ProjectAction::SetArguments(text) => project.arguments = text,
            ProjectAction::SetFlags(text) => project.flags = text,
            ProjectAction::SetStdin(text) => project.stdin = text,
        }
        let (arguments, flags) = (&self.project.arguments, &self.project.flags);
        self.notice
            .take_if(|notice| matches!(notice, Notice::UnclosedQuote { text } if text != arguments && text != flags));
    }
}

impl Project {
    /// Files that equal those of `given` count as the lab's own.
    pub fn of(work: Work, given: &Files) -> Project {
        let file = |(name, content): (String, Content)| File {
            is_pristine: given.get(&name) == Some(&content),
            bytes: content,
            ..File::new(name, Vec::new())
        };
        let Work { files, open, arguments, flags, stdin, .. } = work;
        let files: Vec<File> = files.into_iter().map(file).collect();
        let active = files.iter().position(|file| file.name == open).or(files.iter().position(File::is_program));
        Project { files, active: active.unwrap_or(0), arguments, flags, stdin, ..Project::default() }
    }

    /// The one in the editor.
    pub fn file(&self) -> Option<&File> {
        self.files.get(self.active)
    }

    /// For an open file whose text is not in the language of its name.
    pub(super) fn language_notice(&self) -> Option<Notice> {
        let (file, name) = self.file().map(|file| (file, file.name.clone()))?;
        if file.holds_fortran() {
            return Some(Notice::PastedFortran { name });
        }
        file.mistaken_language().map(|language| Notice::MistakenLanguage { name, language })
    }

    /// The file that decides what runs: the open one, unless that is a header or data.
    pub(super) fn leading_file(&self) -> Option<&File> {
        let is_source = |file: &&File| file.language().is_some() || foreign_language(&file.name).is_some();
        let programs = self.files.iter().filter(|file| file.is_program());
        self.file().filter(is_source).or_else(|| programs.min_by_key(|file| file.is_pristine))
    }

    /// A lesson's program must not run in place of the student's, even if the lab cannot run that.
    pub(super) fn files_to_run(&self) -> impl Iterator<Item = &File> {
        let leader = self.leading_file().filter(|file| !file.is_pristine);
        let is_foreign = leader.is_some_and(|file| foreign_language(&file.name).is_some());
        self.files.iter().filter(move |&file| !is_foreign || Some(file) == leader)
    }

    pub(super) fn show(&mut self, name: &str) {
        self.active = self.files.iter().position(|file| file.name == name).unwrap_or(self.active);
    }

    /// Under a new name if its own is taken.
    fn add(&mut self, mut file: File) {
        file.name = self.free_name(&file.name);
        self.active = self.files.len();
        self.files.push(file);
    }

    /// An unchanged lesson opens its file in that language, if it has one. Any other file changes its extension.
    fn set_language(&mut self, language: Language) {
        let Some(file) = self.file().filter(|file| file.language() != Some(language)) else { return };
        // Windows saves "a.c" as "a.c.txt".
        let stem = split_extension(file.name.strip_suffix(".txt").unwrap_or(&file.name)).0;
        let name = format!("{stem}.{}", language.extension());
        let free = self.free_name(&name);
        if file.is_pristine && free != name {
            self.show(&name);
        } else if let Some(file) = self.files.get_mut(self.active) {
            (file.name, file.is_pristine) = (free, false);
        }
    }

    fn free_name(&self, wanted: &str) -> String {
        free_name(wanted, |name| self.files.iter().any(|file| file.name == name))
    }

    /// A file replaces its namesake, and a C program replaces the lab's own, whose `main` would clash with it.
    fn upload(&mut self, files: Vec<(String, Vec<u8>)>) -> Option<Notice> {
        let files: Vec<File> = files.into_iter().map(|(name, bytes)| File::new(name, bytes)).collect();
        let staying = self.files.iter().filter(|old| files.iter().all(|new| new.name != old.name));
        if staying.chain(&files).map(|file| file.bytes.len()).sum::<usize>() > limits::UPLOAD {
            return Some(Notice::too_large(files.iter().max_by_key(|file| file.bytes.len())?.name.clone()));
        }
        let has_program = files.iter().any(|file| file.is_program() && file.language() != Some(Language::Python));
        let is_replaced = |old: &File| {
            (has_program && old.is_pristine && old.is_program()) || files.iter().any(|new| new.name == old.name)
        };
        let notice = self.remove(is_replaced, &files);
        let shown = self.files.len() + files.iter().position(File::is_program).unwrap_or(0);
        files.into_iter().for_each(|file| self.add(file));
        self.active = shown.min(self.files.len().saturating_sub(1));
        notice.or_else(|| self.language_notice())
    }

    fn remove(&mut self, is_unwanted: impl Fn(&File) -> bool, uploaded: &[File]) -> Option<Notice> {
        let removed: Vec<_> = self.files.iter().cloned().enumerate().filter(|(_, file)| is_unwanted(file)).collect();
        if removed.is_empty() {
            return None;
        }
        self.files.retain(|file| !is_unwanted(file));
        self.active = self.active.min(self.files.len().saturating_sub(1));
        self.removals.push(Removal { removed, uploaded: uploaded.to_vec() });
        self.removals.last().map(Removal::notice)
    }

    /// Takes back the last removal, and offers the one before. An upload that has been edited since stays.
    fn restore(&mut self) -> Option<Notice> {
        let Removal { removed, uploaded } = self.removals.pop()?;
        self.files.retain(|file| !uploaded.contains(file));
        let shown = removed.first()?.1.name.clone();
        for (index, file) in removed {
            let free = self.free_name(&file.name);
            self.files.iter_mut().filter(|other| other.name == file.name).for_each(|other| other.name = free.clone());
            self.files.insert(index.min(self.files.len()), file);
        }
        self.show(&shown);
        self.removals.last().map(Removal::notice)
    }

    fn rename(&mut self, name: &str) -> Result<(), Notice> {
        if !is_file_name(name) {
            return Err(Notice::BadFileName { name: name.into() });
        }
        if self.files.iter().enumerate().any(|(index, file)| index != self.active && file.name == name) {
            return Err(Notice::FileNameTaken { name: name.into() });
        }
        for file in self.files.get_mut(self.active).into_iter().filter(|file| file.name != name) {
            (file.name, file.is_pristine) = (name.into(), false);
        }
        Ok(())
    }
}
