//! Whatever a student's source holds and clang says about it, the toolchain's own readers cope.

use super::diagnostics;
use super::leniency::Attempt;
use super::project::tests::project;
use crate::toolchain::mend_pasted_characters;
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
    fn mending_changes_only_pasted_characters(source in sources(), name in prop::sample::select(&["a.c", "a.py"])) {
        let others = |text: &str| text.replace(['“', '"', '\u{a0}', ' '], "");
        prop_assert_eq!(others(&mend_pasted_characters(name, &source)), others(&source));
    }

    #[test]
    fn tries_come_to_an_end_whatever_clang_points_at(source in sources(), output in outputs()) {
        let said = diagnostics::parse(&output, &project(&[("a.c", &source)]));
        prop_assert!(diagnostics::findings(&said).len() <= lines(&output));
        if let Some(second) = Attempt::default().next(&mut said.clone()) {
            prop_assert_eq!(second.next(&mut said.clone()), None);
        }
    }
}
