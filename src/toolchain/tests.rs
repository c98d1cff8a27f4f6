//! Whatever a student's source holds and clang says about it, the toolchain's own readers keep its lines.

use super::project::tests::project;
use super::repair::Attempt;
use super::{Language, diagnostics, mend_pasted_characters, pasted, preamble, scan, sums};
use proptest::prelude::*;

const PIECES: &str = "\n|\n|\r\n| |é|“|\u{a0}|/*|*/|//|\"|'|\\|#include <a.h>|#include \"|#define A|#pragma omp|main|(|)|{|}|\
    [|]|;|;|,|=| = {0}|const |constexpr |double x|atan(1)|n|1|for (;;)|s += n|R\"(|)\"";
const MESSAGES: [&str; 6] = [
    "error: variable-sized object may not be initialized",
    "error: initializer element is not a compile-time constant",
    "error: constexpr variable 'x' must be initialized by a constant expression",
    "warning: format specifies type 'int' but the argument has type 'long' [-Wformat]",
    "warning: call to undeclared function 'time' [-Wimplicit-function-declaration]",
    "note: previous implicit declaration is 'é",
];

fn sources() -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(Vec::from_iter(PIECES.split('|'))), 0..24).prop_map(|all| all.concat())
}

fn outputs() -> impl Strategy<Value = String> {
    let line =
        (1..3usize, 1..20usize, 0..12usize, prop::sample::select(&MESSAGES)).prop_map(|(line, from, length, text)| {
            let range = format!("{{{line}:{from}-{line}:{}}}", from + length);
            format!("a.c:{line}:{from}:{range}{range}: {text}\n")
        });
    prop::collection::vec(prop_oneof![6 => line, 1 => "[a.c:1{}é -]{0,16}(: error: )?\n"], 0..3)
        .prop_map(|all| all.concat())
}

fn lines(text: &str) -> usize {
    text.matches('\n').count()
}

proptest! {
    #![proptest_config(crate::testing::seeded(2000))]

    #[test]
    fn rewriting_a_source_keeps_its_lines(source in sources()) {
        prop_assert_eq!(lines(&mend_pasted_characters("a.c", &source)), lines(&source));
        prop_assert_eq!(lines(&Attempt::first(source.clone(), Language::Cpp).text), lines(&source));
        prop_assert_eq!(lines(&sums::with_hints(&source)), lines(&source));
        if let Some(preamble) = preamble::split(&source) {
            prop_assert_eq!(lines(&preamble.rest), lines(&source));
        }
        let marked = pasted::findings("a.c", &source).into_iter().flat_map(|finding| finding.places);
        let found = [scan::openmp_line(&source), scan::line_using(&source, "n"), scan::line_defining(&source, "main")];
        for line in marked.map(|place| place.line).chain(found.into_iter().flatten()) {
            prop_assert!((1..=lines(&source) + 1).contains(&(line as usize)));
        }
    }

    #[test]
    fn repairs_keep_the_lines_whatever_clang_points_at(source in sources(), output in outputs()) {
        let mut said = diagnostics::parse(&output, &project(&[("a.c", &source)]));
        prop_assert!(diagnostics::findings(&said).len() <= lines(&output));
        if let Some(next) = Attempt::first(source.clone(), Language::C).repaired("a.c", &mut said) {
            prop_assert_eq!(lines(&next.text), lines(&source));
        }
    }
}
