//! The program and settings that a result belongs to. It is outdated once the page's own differ.

use super::{File, Notice, State};
use crate::course::files::Files;
use crate::language::{Engine, Language};
use crate::request::{Mode, Request};

/// A request that shares the project's bytes, and so is cheap to keep and to compare.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    pub files: Files,
    /// All but the files.
    pub settings: Request,
}

impl Setup {
    pub fn request(&self) -> Request {
        let files = self.files.iter().map(|(name, content)| (name.clone(), content.to_vec())).collect();
        Request { files, ..self.settings.clone() }
    }

    pub(super) fn on(&self, ranks: u32) -> Setup {
        Setup { files: self.files.clone(), settings: Request { ranks, ..self.settings.clone() } }
    }
}

impl State {
    /// What the Run button would run.
    pub fn request(&self) -> Result<Request, Notice> {
        Ok(Request { breakpoints: self.breakpoints(), ..self.setup()?.request() })
    }

    pub fn setup(&self) -> Result<Setup, Notice> {
        let project = &self.project;
        let words = |text: &String| shlex::split(text).ok_or_else(|| Notice::UnclosedQuote { text: text.clone() });
        self.machine.fault().map_or(Ok(()), Err)?;
        let (files, open) = self.program();
        let settings = Request {
            open,
            flags: words(&project.flags)?,
            args: words(&project.arguments)?,
            stdin: project.stdin.clone(),
            ranks: self.ranks,
            cluster: self.machine.cluster,
            threads: self.machine.threads,
            mode: self.mode,
            algorithm: self.algorithm,
            ..Request::default()
        };
        Ok(Setup { files, settings })
    }

    /// The files that would run, and the open one if that is Python.
    pub fn program(&self) -> (Files, Option<String>) {
        let files: Files = self.project.files_to_run().map(|file| (file.name.clone(), file.bytes.clone())).collect();
        // Lessons come in two languages, and the open file decides which one runs.
        // It also decides between compiled sources that each have a `main`.
        let has_several = files.keys().filter(|name| Engine::Compiled.runs(name)).count() > 1;
        let leader =
            self.project.leading_file().filter(|file| has_several || file.language() == Some(Language::Python));
        let open = leader.map(|file| file.name.clone());
        // A look at one of its modules does not outdate a result.
        let recorded = &self.run.recorded.setup;
        let mut alike = self.run.recording.iter().flat_map(|recording| &recording.report.start_alike);
        let is_as_recorded = alike.any(|name| Some(name) == open.as_ref()) && recorded.files == files;
        (files, if is_as_recorded { recorded.settings.open.clone() } else { open })
    }

    /// Of the run that is on show.
    pub fn is_outdated(&self) -> bool {
        self.run.recording.is_some() && !self.has_setup(&self.run.recorded.setup)
    }

    pub fn is_output_outdated(&self) -> bool {
        if self.run.printed.is_some() { !self.has_setup(&self.run.started.setup) } else { self.is_outdated() }
    }

    /// A study chooses the mode and the rank counts itself.
    pub fn setup_for_study(&self) -> Option<Setup> {
        let mut setup = self.setup().ok()?.on(0);
        (setup.settings.mode, setup.settings.cluster) = (Mode::Fast, self.simulated());
        Some(setup)
    }

    pub fn is_study_outdated(&self) -> bool {
        self.run.studies.is_outdated(self.setup_for_study().as_ref())
    }

    pub(super) fn has_setup(&self, setup: &Setup) -> bool {
        self.setup().as_ref() == Ok(setup)
    }

    /// Where a line of the run on show is after the edits since; `None` if it is gone.
    pub fn line_now(&self, name: &str, line: u32) -> Option<(&File, u32)> {
        let (recorded, files) = (self.run.recorded.files.iter().find(|file| file.name == name)?, &self.project.files);
        let file = files.iter().find(|file| file.id == recorded.id).or(files.iter().find(|file| file.name == name))?;
        Some((file, file.line_from(recorded, line)?))
    }
}
