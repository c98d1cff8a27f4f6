//! Lessons, exercises, links and exports.

pub mod cluster;
pub mod embed;
pub mod files;
pub mod formats;
pub mod language;
pub mod lesson;
pub mod link;
pub mod marking;
pub mod notebook;
pub mod storage;
#[cfg(test)]
pub mod tests;
pub mod zip;

/// `text!("lesson-missing-file", name = name)` is a message of `classroom.ftl` that has yet to be worded.
#[macro_export]
macro_rules! text {
    ($id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::course::text($id, &[$((stringify!($name), &$value)),*])
    };
}

#[doc(hidden)]
pub fn text(id: &str, variables: &[(&str, &dyn std::fmt::Display)]) -> crate::check::Text {
    use crate::check::Argument;
    let argument = |word: String| {
        // Plural rules need numbers, but a name such as "007" must stay as it is.
        let number = word.parse().ok().filter(|number: &i64| number.to_string() == word);
        number.map_or(Argument::Word(word), Argument::Number)
    };
    let arguments = variables.iter().map(|(name, value)| ((*name).into(), argument(value.to_string())));
    crate::check::Text { id: id.into(), arguments: arguments.collect() }
}
