use super::{built_in, course, files, lesson_files, names_in};
use crate::course::files::zip::zip;
use crate::course::files::{Files, unwrapped};
use crate::course::lesson::{Lesson, Node};
use crate::language::Engine;
use crate::testing::seeded;
use crate::wording::Wording;
use proptest::prelude::*;

fn fault(document: &str) -> String {
    let given = files(&[("lesson.md", document), ("a.c", ""), ("a.solution.c", "")]);
    Lesson::read(&given).unwrap_err().worded(&Wording::english())
}

fn zipped(files: &Files, folder: &str) -> Vec<u8> {
    zip(&files.iter().map(|(name, content)| (format!("{folder}{name}"), content.0.to_vec())).collect(), 0).unwrap()
}

#[test]
fn the_course_lists_every_lesson_and_each_comes_in_both_languages() {
    let mut listed = [course(), vec!["course.txt".into()]].concat();
    listed.sort();
    assert_eq!(listed, names_in("assets/lessons"));
    for line in std::fs::read_to_string("assets/lessons/course.txt").unwrap().lines() {
        for (place, id) in line.split(' ').enumerate() {
            let lesson = built_in(id);
            assert_eq!(lesson.files, lesson_files(id), "{id} has a file that it does not name");
            assert!(
                lesson.starter(Engine::Compiled).open.ends_with(".c")
                    && lesson.starter(Engine::Python).open.ends_with(".py"),
                "{id}"
            );
            assert_eq!(lesson.settings.exercise.is_some(), place > 0, "{id}");
            assert_eq!(lesson.prose.hints.is_empty(), place == 0, "{id}");
        }
    }
}

#[test]
fn each_fault_is_named_with_its_line() {
    let exercise = "format = 1\nfiles = ['a.c']\nexercise = 'fix'\nsolutions = ['a.solution.c']\n";
    let second = exercise.replace("= 1", "= 2");
    let faults = [
        ("files = ['a.c']", "2: The setting `format` is missing"),
        ("format = 3\nnew = 1", "2: This is in format 3"),
        ("format = 1\nfiles = [a.c]", "3: The settings are not valid TOML"),
        ("format = 1 # it’s\nfiles = [“a.c”]", "3: This line has the character `“` (U+201C)"),
        ("format\u{a0}= 1", "2: This line has the character `\u{a0}` (U+00A0)"),
        ("format = 1\nfiles = 'a.c'", "3: Write `files` like this"),
        ("format = 1\nfiles = ['../a.c']", "3: Write `files` like this"),
        ("format = 1\nfiles = [\n'a.c',\n'b.h']", "5: The file `b.h` is missing"),
        ("format = 1\nfiles = ['a.txt']", "3: `files` names no C"),
        ("format = 1\nfiles = ['a.c']\nrank = 3", "4: `rank` is not a setting here"),
        ("format = 1\nfiles = ['a.c']\nranks = 1025", "4: `ranks` must be from 1 to 1024"),
        ("format = 1\nfiles = ['a.c']\nranks = -1", "4: `ranks` must be from 1 to 1024"),
        ("format = 1\nfiles = ['a.c']\nexercise = 'quiz'", "4: `exercise` cannot be `quiz`"),
        ("format = 1\nfiles = ['a.c']\nexercise = 'predict'", "2: The setting `call` is missing"),
        ("format = 1\nfiles = ['a.c']\nexercise = 'fix'\nsolutions = ['b.c']", "5: `b.c` solves none"),
        (&format!("{exercise}cases = []"), "6: The setting `cases` is missing or empty"),
        (&format!("{exercise}[[cases]]\nranks = 2\n[[cases]]\nargs = [7]"), "9: Write `args` like this"),
        (&format!("{exercise}cases = [{{}}]\nallow = ['Send']"), "7: Write `allow` like this"),
        (&format!("{exercise}cases = [{{ weight = 2 }}]"), "6: `weight` is not a setting here"),
        (&format!("{second}cases = [{{ ranks = [5, 2] }}]"), "6: Write `ranks` like this"),
        (&format!("{second}cases = [{{ vary = {{ n = [1, 2] }} }}]"), "6: `{n}` stands neither"),
        (&format!("{second}cases = [{{}}]\ntolerance = -0.1"), "7: Write `tolerance` like this"),
        (&format!("{second}cases = [{{}}]\nforbid = ['MPI_Broadcast']"), "7: `MPI_Broadcast` is not one of"),
    ];
    for (settings, expected) in faults {
        let found = fault(&format!("+++\n{settings}\n+++\n# Title"));
        assert!(found.starts_with(&format!("lesson.md:{expected}")), "{settings}\n{found}");
    }
    let settings = "+++\nformat = 1\nfiles = ['a.c']\n+++\n";
    assert!(fault("# Title").starts_with("lesson.md:1: A lesson starts with its settings"));
    assert!(fault(&format!("{settings}\nText")).starts_with("lesson.md:6: The text must start with a title"));
    assert!(fault(&format!("{settings}# Caf\u{fffd}")).starts_with("lesson.md:5: This line is not Unicode"));
    assert!(fault(&format!("{settings}# T\n{} x", ">".repeat(50_000))).starts_with("lesson.md:6: Lists, quotations"));
}

#[test]
fn a_translation_replaces_the_prose_and_must_have_every_hint() {
    let document = "+++\nformat = 1\nfiles = ['a.c']\n+++\n# One\ntext\n<!-- hint -->\nfirst\n<!--Hint-->\nsecond";
    let read = |french| Lesson::read(&files(&[("sum.md", document), ("a.c", ""), ("sum.fr.md", french)]));
    let lesson = read("# Un\n<!-- hint -->\npremier\n<!-- hint -->\ndeuxième").unwrap();
    let element =
        |tag: &str, text: &str| Node::Element { tag: tag.into(), link: None, children: vec![Node::Text(text.into())] };
    let (original, french) = (lesson.prose_in("ja"), lesson.prose_in("fr"));
    assert_eq!(original.text, [element("h2", "One"), element("p", "text")]);
    assert_eq!(original.hints, [[element("p", "first")], [element("p", "second")]]);
    assert_eq!((&*french.title, &french.hints[1][..]), ("Un", &[element("p", "deuxième")][..]));
    assert_eq!(read("# Un").unwrap_err().place, Some(("sum.fr.md".into(), 1)));
}

#[test]
fn a_lesson_reads_the_same_however_it_was_saved() {
    let plain = lesson_files("complete-reduce");
    let resaved = |save: &dyn Fn(&str) -> Vec<u8>| -> Files {
        plain
            .iter()
            .map(|(name, content)| (name.clone(), save(str::from_utf8(&content.0).unwrap()).as_slice().into()))
            .collect()
    };
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(order).collect();
    let mut from_a_mac: Files =
        plain.iter().map(|(name, content)| (format!("week 3/dice/{name}"), content.clone())).collect();
    from_a_mac.extend(files(&[("__MACOSX/week 3/._lesson.md", "\0"), ("week 3/.DS_Store", "\0")]));
    let variants = [
        resaved(&|text| format!("\u{feff}{text}").into()),
        resaved(&|text| text.replace('\n', "\r\n").into()),
        resaved(&|text| text.replace('\n', "\r").into()),
        resaved(&|text| text.replace("+++\n\n# ", "+++\n\n#\u{a0}").into()),
        resaved(&|text| utf16(text, u16::to_le_bytes)),
        resaved(&|text| utf16(text, u16::to_be_bytes)),
        [("dice.ZIP".into(), zipped(&plain, "").as_slice().into())].into(),
        [("dice.zip".into(), zipped(&from_a_mac, "").as_slice().into())].into(),
        plain.clone().into_iter().chain(files(&[("README.md", "# Notes")])).collect(),
    ];
    for (index, variant) in variants.into_iter().enumerate() {
        assert!(Lesson::read(&unwrapped(variant).unwrap()).unwrap() == built_in("complete-reduce"), "variant {index}");
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn an_edited_document_is_read_or_gets_a_fault_on_one_of_its_lines(
        edits in prop::collection::vec((0..600usize, 0..6usize, r#"[\]\[{}="'+#<>,.\n\r 0-9a-zé-]{0,4}"#), 1..4),
    ) {
        let mut given = lesson_files("fix-ring");
        given.retain(|name, _| name == "lesson.md" || !name.ends_with(".md"));
        let mut letters: Vec<char> = str::from_utf8(&given["lesson.md"].0).unwrap().chars().collect();
        for (start, length, text) in edits {
            letters.splice(start.min(letters.len())..(start + length).min(letters.len()), text.chars());
        }
        let document: String = letters.into_iter().collect();
        given.insert("lesson.md".into(), document.as_str().into());
        if let Err(fault) = Lesson::read(&given) {
            prop_assert!((1..=document.split(['\n', '\r']).count()).contains(&fault.place.unwrap().1));
            prop_assert!(Wording::english().has(&fault.text.id));
        }
    }

    #[test]
    fn a_damaged_zip_is_refused_or_gives_unchanged_contents(at: prop::sample::Index, byte: u8, is_cut: bool) {
        let given = files(&[("a.c", "int main() {}"), ("data/b.txt", "1 2 3")]);
        let mut bytes = zipped(&given, "");
        let at = at.index(bytes.len());
        bytes[at] = byte;
        bytes.truncate(if is_cut { at } else { usize::MAX });
        if let Ok(found) = unwrapped([("a.zip".into(), bytes.as_slice().into())].into()) {
            prop_assert!(found.values().all(|content| given.values().any(|given| given == content)));
        }
    }
}

#[test]
fn a_lesson_and_its_cases_have_a_machine_that_outlasts_the_students_copy() {
    use crate::cluster::Cluster;
    let read = |settings: &str| {
        let document = format!(
            "+++\nformat = 2\nfiles = ['a.c']\nexercise = 'fix'\nsolutions = ['a.solution.c']\n{settings}\n+++\n# T"
        );
        Lesson::read(&files(&[("lesson.md", &document), ("a.c", ""), ("a.solution.c", "")]))
    };
    let cases = "cases = [{ ranks = 1024 }, { cluster = false, threads = 3 }, { cluster = 'ethernet' }]";
    let lesson = read(&format!("cluster = {{ latencyUs = 50, bandwidthGBs = 1e-6 }}\nthreads = 2\n{cases}")).unwrap();
    let own = Some(Cluster { latency_us: 50.0, bandwidth_gbs: 1e-6, ..Cluster::DEFAULT });
    let rules = lesson.settings.exercise.as_ref().unwrap().rules().unwrap();
    let copy = Lesson::read(&lesson.with_results(rules, "[]".into())).unwrap();
    for lesson in [&lesson, &copy] {
        let (work, cases) =
            (lesson.starter(Default::default()), &lesson.settings.exercise.as_ref().unwrap().rules().unwrap().cases);
        let runs = cases.iter().map(|case| lesson.request(&work, case)).map(|it| (it.ranks, it.cluster, it.threads));
        assert_eq!(
            Vec::from_iter(runs),
            [(1024, own, Some(2)), (4, None, Some(3)), (4, Cluster::named("ethernet"), Some(2))]
        );
        assert_eq!((work.cluster, work.threads), (own, Some(2)));
    }
    let faults = [
        ("cluster = 'cray'", "lesson-bad-choice"),
        ("cluster = 3", "lesson-bad-value"),
        ("cluster = { coresPerNode = 1.5 }", "lesson-bad-value"),
        ("cluster = { latency = 1 }", "lesson-unknown-setting"),
        ("cluster = { bandwidthGBs = 0 }", "lesson-out-of-range"),
        ("threads = 0", "lesson-out-of-range"),
    ];
    for (setting, id) in faults {
        let fault = read(&format!("{setting}\n{cases}")).unwrap_err();
        assert_eq!((&*fault.text.id, fault.place.unwrap().1), (id, 6));
    }
}
