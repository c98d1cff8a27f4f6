//! Turns the data of findings and interface texts into sentences, through Fluent.

mod finding;
mod python;

pub use finding::{WordedFinding, places_by_line};
pub use python::{in_python, python_name};

use crate::finding::{Argument, Text};
use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};
use unic_langid::LanguageIdentifier;

/// Every file of `assets/locales/en`, joined by `build.rs`.
pub const ENGLISH: &str = include_str!(concat!(env!("OUT_DIR"), "/en.ftl"));

/// The messages of one language. English stands in for those that it lacks.
pub struct Wording {
    /// The preferred language first.
    bundles: Vec<FluentBundle<FluentResource>>,
}

/// `say!(wording, "step-of", step = 2, steps = 5)` words a message with its variables.
#[macro_export]
macro_rules! say {
    ($wording:expr, $id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $wording.say($id, &[$((stringify!($name), ::fluent_bundle::FluentValue::from($value))),*])
    };
}

impl Wording {
    pub fn english() -> Wording {
        let english = "en".parse().unwrap_or_default();
        Wording { bundles: vec![bundle(english, ENGLISH.to_owned())] }
    }

    /// `source` is the language's Fluent files, joined.
    pub fn translated(language: LanguageIdentifier, source: String) -> Wording {
        let mut wording = Wording::english();
        wording.bundles.insert(0, bundle(language, source));
        wording
    }

    /// An unknown message shows as its `id`, so that the reader still has something to search for.
    pub fn say(&self, id: &str, variables: &[(&str, FluentValue)]) -> String {
        self.format(id, None, variables).unwrap_or_else(|| id.to_owned())
    }

    pub fn has(&self, id: &str) -> bool {
        self.bundles.iter().any(|bundle| bundle.has_message(id))
    }

    pub fn text(&self, text: &Text) -> String {
        self.say(&text.id, &variables(text))
    }

    pub fn help(&self, text: &Text) -> Option<String> {
        self.format(&text.id, Some("help"), &variables(text))
    }

    fn format(&self, id: &str, attribute: Option<&str>, variables: &[(&str, FluentValue)]) -> Option<String> {
        let arguments: FluentArgs = variables.iter().cloned().collect();
        self.bundles.iter().find_map(|bundle| {
            let message = bundle.get_message(id)?;
            let pattern = match attribute {
                Some(name) => message.get_attribute(name)?.value(),
                None => message.value()?,
            };
            Some(bundle.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into_owned())
        })
    }
}

/// Components compare their properties, and a language is loaded only once.
impl PartialEq for Wording {
    fn eq(&self, other: &Wording) -> bool {
        std::ptr::eq(self, other)
    }
}

/// A faulty entry is skipped and the others stay usable; the tests keep the lab's own files free of faults.
fn bundle(language: LanguageIdentifier, source: String) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new(vec![language]);
    // Isolation marks would end up in terminals and in code that students copy from a message.
    bundle.set_use_isolating(false);
    bundle.add_resource_overriding(FluentResource::try_new(source).unwrap_or_else(|(readable, _)| readable));
    bundle
}

fn variables(text: &Text) -> Vec<(&str, FluentValue<'_>)> {
    text.arguments.iter().map(|(name, argument)| (name.as_str(), variable(argument))).collect()
}

fn variable(argument: &Argument) -> FluentValue<'_> {
    match argument {
        // Fluent's numbers are doubles, which would round a larger one.
        Argument::Number(number) if number.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS => number.into(),
        Argument::Number(number) => number.to_string().into(),
        Argument::Word(word) => word.as_str().into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn english_parses_and_defines_each_message_once() {
        let resource = FluentResource::try_new(ENGLISH.to_owned()).map_err(|(_, errors)| errors).unwrap();
        FluentBundle::new(Vec::new()).add_resource(resource).unwrap();
    }

    #[test]
    fn a_translation_comes_first_and_english_fills_its_gaps() {
        let wording = Wording::translated("fr".parse().unwrap(), "severity-error = erreur\nbroken = {".into());
        assert_eq!(say!(wording, "severity-error"), "erreur");
        assert_eq!(say!(wording, "severity-note"), "note");
    }

    #[test]
    fn large_numbers_keep_every_digit() {
        let wording = Wording::translated("en".parse().unwrap(), "sample = <{ $n }>".into());
        let text = Text { id: "sample".into(), arguments: vec![("n".into(), Argument::Number(i64::MAX))] };
        assert_eq!(wording.text(&text), "<9223372036854775807>");
    }
}
