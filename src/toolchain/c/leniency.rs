//! Prepares a second try for code that gcc accepts and clang does not, going by clang's diagnostics.
//!
//! The source stays as it is written. A try differs only in its flags and in the declarations that come before it.

use super::diagnostics::Diagnostic;
use std::collections::BTreeSet;

/// The name under which a `main` with parameters that clang refuses is compiled.
pub const ODD_MAIN: &str = "mpilab_odd_main";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Attempt {
    /// Lines to compile before the source.
    pub prelude: BTreeSet<String>,
    pub flags: BTreeSet<String>,
}

/// clang knows the types of these functions without a declaration. gcc guesses `int f()`.
const UNKNOWN_TO_GCC: &str = "fopen fread memalign memccpy strerror strtod strtof strtok strtol strtold strtoll \
    strtoul strtoull strxfrm wcschr wcslen wmemchr wmemcpy wmemmove";

impl Attempt {
    /// The next attempt, if there is a reason for one. Errors that it answers become warnings.
    pub fn next(&self, diagnostics: &mut Vec<Diagnostic>) -> Option<Attempt> {
        let mut next = self.clone();
        if let Some(first) = diagnostics.iter().position(Diagnostic::is_main_without_type)
            && next.prelude.insert("#define main(...) int main(__VA_ARGS__)".into())
        {
            // g++ takes a `main` without a result type, after which clang's errors make no sense.
            diagnostics.truncate(first + 1);
            diagnostics[first].is_error = false;
        }
        for diagnostic in diagnostics.iter_mut() {
            let mut alone = self.clone();
            diagnostic.is_error &= alone.answer(diagnostic) != Some(true);
            next.answer(diagnostic);
        }
        Some(next).filter(|next| next != self)
    }

    /// Whether it had something new to add.
    fn answer(&mut self, diagnostic: &Diagnostic) -> Option<bool> {
        let Diagnostic { message, notes, place, .. } = diagnostic;
        if diagnostic.is_not_constant() {
            return Some(self.flags.insert("-D__MPILAB_FOLDS_PI".into()));
        }
        let name = diagnostic.quoted()?;
        let is_noted = |start: &str| notes.iter().any(|note| note.message.starts_with(start));
        let is_its_own_rival = notes.last().is_some_and(|note| note.place == *place);
        let is_undeclared = diagnostic.is_implicit_declaration();
        Some(if is_undeclared && name == "time" {
            // Programs pass it 0 in one place and an address in another, which one guessed prototype cannot serve.
            self.prelude.insert("long time(long *);".into())
        } else if message.starts_with("conflicting types") && is_noted("previous implicit declaration") {
            // gcc lets a function that was called before its definition turn out to be void.
            self.prelude.insert(format!("void {name}();"))
        } else if name == "main" && message.contains("parameter of 'main'") {
            self.prelude.insert(format!("#define main {ODD_MAIN}"))
        } else if (is_undeclared && UNKNOWN_TO_GCC.split(' ').any(|unknown| unknown == name))
            || (message.ends_with("as different kind of symbol") && is_its_own_rival)
        {
            // The second is a variable such as `index` or `round`, where no header declares the function.
            self.flags.insert(format!("-fno-builtin-{name}"))
        } else {
            return None;
        })
    }
}
