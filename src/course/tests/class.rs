use super::{built_in, files};
use crate::course::class::gradebook::{self, Record};
use crate::course::class::roster::{Account, Entry, Student, Submission, group, group_zip};
use crate::course::files::{Content, Files, zip};
use crate::course::lesson::Case;
use crate::course::link::Link;
use crate::course::marking::answers::answers_in;
use crate::course::marking::row::{Row, common_mistakes, failed_cases};
use crate::course::marking::{CaseResult, Failure, Verdict};
use crate::course::notebook::Notebook;
use crate::language::Engine;
use crate::request::Request;
use crate::text;
use crate::toolchain::{Compiled, Executable};
use crate::wording::Wording;
use futures::FutureExt;

fn entry(path: &str, size: u64) -> Entry {
    Entry { path: path.into(), bytes: 0..size, ..Entry::default() }
}

/// "name account: files" for each student.
fn grouped(paths: &[&str]) -> Vec<String> {
    let line = |Submission { student, entries, .. }: Submission| {
        let mut names: Vec<_> = entries.into_iter().map(|entry| entry.path).collect();
        names.sort();
        let account = student.account.map(|account| format!(" {account:?}").replace('"', ""));
        format!("{}{}: {}", student.name, account.unwrap_or_default(), names.join(" "))
    };
    group(paths.iter().map(|path| entry(path, 1)).collect()).into_iter().map(line).collect()
}

#[test]
fn moodles_folders_and_flat_files_are_grouped_by_participant() {
    let paths = [
        "Ann Lee_12_assignsubmission_file/src/main.c",
        "Ann Lee_12_assignsubmission_onlinetext/onlinetext.html",
        "Ann Lee_13_assignsubmission_file_/main.c",
        "Ζωή_7_assignsubmission_file_my_grid.h",
        "Ζωή_7_assignsubmission_file_run_1_2_a.c",
        "__MACOSX/._x",
    ];
    let expected = [
        "Ann Lee Moodle(12): onlinetext.html src/main.c",
        "Ann Lee Moodle(13): main.c",
        "Ζωή Moodle(7): my_grid.h run_1_2_a.c",
    ];
    assert_eq!(grouped(&paths), expected);
    assert_eq!(grouped(&paths[..1]), ["Ann Lee Moodle(12): src/main.c"]);
}

#[test]
fn canvass_files_are_grouped_by_user_and_get_their_own_names_back() {
    let paths = [
        "submissions/leeann_LATE_12_901_main-1.c",
        "submissions/leeann_LATE_12_902_my_grid-2.h",
        "submissions/van_dam_7_903_1_2_a.py",
        "submissions/van_dam_7_904_1_2_a-1.py",
        "submissions/wu_8_text.html",
        "submissions/LATE_anon_k3Xy9_905_a.c",
        "submissions/by mail.c",
    ];
    let expected = [
        "anon_k3Xy9: a.c",
        "by mail.c: by mail.c",
        "leeann Canvas(12): main.c my_grid-2.h my_grid.h",
        "van_dam Canvas(7): 1_2_a-1.py 1_2_a.py",
        "wu Canvas(8): text.html",
    ];
    assert_eq!(grouped(&paths), expected);
}

#[test]
fn elsewhere_each_file_or_folder_is_a_student() {
    let paths =
        ["w/", "w/ann/a.c", "w/ann/.git/x", "w/bob/", "w/lab_2024_01_cy.c", "w/lab_2024_01_di.c", "w/Thumbs.db"];
    let expected = ["ann: a.c", "bob: ", "lab_2024_01_cy.c: lab_2024_01_cy.c", "lab_2024_01_di.c: lab_2024_01_di.c"];
    assert_eq!(grouped(&paths), expected);
}

#[test]
fn a_large_report_is_left_out_and_a_large_source_refused() {
    let class = group(vec![entry("ann/report.pdf", 1 << 30), entry("ann/a.c", 1), entry("bob/a.c", 1 << 30)]);
    assert_eq!(class[0].files(vec![Some("x".into())]), Ok(files(&[("a.c", "x")])));
    assert_eq!(class[1].files(Vec::new()).unwrap_err().id, "files-too-large");
}

#[test]
fn a_zip_is_listed_from_its_end_and_damage_costs_one_student() {
    let given = [("ann/a.c", vec![b'a'; 100_000]), ("bob/b.c", vec![b'b'; 100_000])];
    let mut archive = zip::zip(&given.map(|(name, bytes)| (name.into(), bytes)).into(), 0).unwrap();
    archive[50] = b'!';
    let class = group_zip(&archive[110_000..], archive.len() as u64).unwrap();
    let read = |it: &Entry| Some(Content::from(&archive[it.bytes.start as usize..it.bytes.end as usize]));
    let found: Vec<_> = class.iter().map(|it| it.files(it.entries.iter().map(read).collect())).collect();
    assert_eq!(found, [Err(text!("class-file-unreadable", name = "a.c")), Ok(files(&[("b.c", &"b".repeat(100_000))]))]);
    assert_eq!(group_zip(&archive[..1000], 1000), None);
}

/// Each answer's open file and all its files, if the compiler finds a `main` in those that are named.
fn answers(given: Files, programs: &[&str]) -> Result<Vec<String>, String> {
    let survey = |request: Request| {
        let programs =
            programs.iter().map(|&name| name.to_owned()).filter(|it| request.files.contains_key(it)).collect();
        std::future::ready(Compiled { programs, executable: Some(Executable::default()), ..Compiled::default() })
            .boxed_local()
    };
    let found = answers_in(&built_in("complete-reduce"), given, &survey).now_or_never().unwrap().map_err(|it| it.id)?;
    Ok(found
        .into_iter()
        .map(|work| format!("{}: {}", work.open, Vec::from_iter(work.files.into_keys()).join(" ")))
        .collect())
}

#[test]
fn the_compiler_says_which_source_is_the_program() {
    assert_eq!(answers(files(&[("ann.c", "")]), &[]).unwrap(), ["ann.c: ann.c"]);
    assert_eq!(answers(files(&[("a.c", "MPI_Init"), ("b.c", "")]), &["b.c"]).unwrap(), ["b.c: a.c b.c"]);
    assert_eq!(answers(files(&[("a.c", ""), ("b.c", "")]), &["a.c", "b.c"]).unwrap(), ["a.c: a.c b.c", "b.c: a.c b.c"]);
    let mut beside = built_in("complete-reduce").starter(Engine::Compiled).files;
    beside.insert("new.c".into(), "".into());
    assert_eq!(answers(beside, &["dice.c", "new.c"]).unwrap(), ["new.c: dice.c dice.py new.c"]);
    assert_eq!(answers(files(&[("report.pdf", "")]), &[]), Err("submission-no-program".into()));
}

#[test]
fn each_begun_draft_of_an_export_is_an_answer() {
    let (lesson, mut notebook) = (built_in("complete-reduce"), Notebook::default());
    let found = |notebook: &Notebook| {
        answers([("a.json".into(), notebook.export().now_or_never().unwrap().0.as_slice().into())].into(), &[])
    };
    assert_eq!(found(&notebook), Err("submission-no-draft".into()));
    for changed in [Some("dice.py"), Some("dice.c"), None] {
        let mut work = lesson.starter(Engine::Compiled);
        work.files.extend(changed.map(|name| (name.into(), "changed".into())));
        notebook.turn_to(None);
        notebook.save(&Link::named("complete-reduce"), &lesson.prose.title, work).unwrap();
    }
    let mut found = found(&notebook).unwrap();
    found.sort();
    assert_eq!(found, ["dice.c: dice.c dice.py", "dice.py: dice.c dice.py"]);
}

fn record(name: &str, account: Account, score: Option<u32>) -> Record {
    let (submission, feedback_file) = (name.into(), "same.txt".into());
    let student = Student { name: name.into(), submission, account: Some(account), feedback_file };
    Record { student, score, reason: "a\n\"b\"; @c".into(), feedback: vec!["<b>&".into(), "=1".into()] }
}

#[test]
fn each_gradebook_gets_its_own_students_and_text_stays_text() {
    let records = [
        record("=Ann", Account::Moodle("12".into()), Some(33)),
        record("Bob", Account::Moodle("13".into()), None),
        record(" +cy", Account::Canvas("7".into()), Some(100)),
        record("di", Account::Canvas("8".into()), None),
    ];
    assert_eq!(gradebook::marks(&records).lines().nth(1), Some(r#""'=Ann",33,"failed","a ""b"";' @c""#));
    let worksheet = gradebook::moodle(&records, 20);
    let rows = [r#""Participant 12","'=Ann",6.60,,"<p>&lt;b&gt;&amp;<br>=1</p>""#];
    assert_eq!(Vec::from_iter(worksheet.lines().skip(1)), rows);
    assert_eq!(gradebook::canvas(&records, "-Pi"), "\"Student\",\"ID\",\"Section\",\"'-Pi\"\r\n\"' +cy\",7,,100%\r\n");
    assert!(gradebook::feedback(&records).keys().eq(["same-2.txt", "same.txt"]));
}

#[test]
fn the_summary_counts_students_and_feedback_keeps_a_hidden_case_hidden() {
    let row = |reasons: [Option<crate::finding::Text>; 2]| {
        let result = |(reason, hidden): (Option<_>, bool)| CaseResult {
            case: Case { hidden, args: vec![if hidden { "secret" } else { "open" }.into()], ..Case::default() },
            failure: reason.map(|reason| Failure { reason, ..Failure::default() }),
        };
        let cases = reasons.into_iter().zip([false, true]).map(result).collect();
        Row { student: Student::default(), verdict: Verdict { total: 2, cases, ..Verdict::default() }, answer: None }
    };
    let (error, exit) = (Some(text!("mark-error")), |rank| Some(text!("mark-exit-code", rank = rank)));
    let rows = [row([error.clone(), error]), row([None, exit(1)]), row([exit(2), exit(3)])];
    let mistakes = common_mistakes(rows.iter()).into_iter().map(|it| (it.example.reason.id.as_str(), it.students));
    assert_eq!(Vec::from_iter(mistakes), [("mark-exit-code", 2), ("mark-error", 1)]);
    assert_eq!(Vec::from_iter(failed_cases(rows.iter()).into_iter().map(|it| (it.0, it.2))), [(2, 3), (1, 2)]);
    let feedback = rows[2].record("", &Wording::english()).feedback.join("\n");
    assert!(feedback.contains("open") && feedback.contains("Rank 2"));
    assert!(!feedback.contains("secret") && !feedback.contains("Rank 3"));
}
