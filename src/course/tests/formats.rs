use super::files;
use crate::course::files::Content;
use crate::course::files::zip;
use crate::course::link::{Link, Source, Work};
use crate::course::notebook::{Export, Notebook};
use crate::course::storage::Memory;
use crate::course::{embed, language};
use crate::limits;
use crate::testing::seeded;
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use futures::FutureExt;
use proptest::prelude::*;
use std::rc::Rc;

fn work(text: &str) -> Work {
    Work { files: files(&[("main.c", text)]), ..Work::default() }
}

fn resume(notebook: &mut Notebook, origin: &Link, wanted: Option<&str>) -> Option<Work> {
    let draft = notebook.completed(notebook.find(origin, wanted)?).now_or_never()?;
    notebook.turn_to(Some(draft.clone()));
    Some(draft.work)
}

fn exported(notebook: &Notebook) -> (Vec<u8>, Vec<String>) {
    notebook.export().now_or_never().unwrap()
}

fn refusal(fragment: &str) -> String {
    Link::from_fragment(fragment).unwrap().unwrap_err().id
}

fn packed(json: &str) -> String {
    format!("v1.{}", BASE64_URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(json.as_bytes(), 1)))
}

fn any_work() -> impl Strategy<Value = Work> {
    let content =
        prop_oneof![any::<Vec<u8>>(), ".*".prop_map(String::into_bytes)].prop_map(|bytes| Content(bytes.into()));
    (prop::collection::btree_map("[a-zя ]{1,5}(/[a-z]{1,3})?\\.c", content, 1..4), 1..=limits::RANKS, ".*", ".*")
        .prop_map(|(files, ranks, arguments, stdin)| Work {
            files,
            ranks: Some(ranks),
            arguments,
            stdin,
            ..Work::default()
        })
}

/// These samples of format 1 must open in every release. Python's zlib made the link.
#[test]
fn the_first_formats_still_open() {
    let link = Link::from_fragment("v1.eJyrVspJLS7Oz1OyUqhWSirNzCnxBLGVilJTSpNTlWp1FJTK84uywdJpmUC1YFZMqYFBqqVeMkhlZl6JQoW1ElBhCsSQxOJUMxOQjH65o61SLciIosS8bJBO49paAMMZIY8").unwrap().unwrap();
    let files = [("é.c".into(), "int x;".into()), ("d".into(), [255, 0][..].into())].into();
    assert_eq!(link, Link { work: Some(Work { files, ranks: Some(3), ..Work::default() }), ..Link::named("reduce") });

    let export = r#"{"mpilab": 1, "scores": {"fix-ring": 66}, "drafts": [{"id": "a", "title": "T", "savedMs": 5,
        "origin": {"lesson": {"address": "https://example.org/a.md"}}, "work": {"files": {"main.c": "mine"}}}]}"#;
    let mut notebook = Notebook::default();
    assert_eq!(notebook.import(Export::read(format!("\u{feff}{export}").as_bytes()).unwrap()).unwrap().len(), 1);
    assert_eq!(resume(&mut notebook, &Link::named("https://example.org/a.md"), None), Some(work("mine")));
    assert_eq!(notebook.scores()["fix-ring"], 66);
}

#[test]
fn a_faulty_link_is_refused_with_its_cause() {
    let good = Link { lesson: None, work: Some(work("int main() {}")) }.to_fragment().unwrap();
    assert!(Link::from_fragment(&format!("{good}).")).unwrap().is_ok());
    assert!(Link::from_fragment("section-2").is_none() && Link::from_fragment("video.html").is_none());
    assert_eq!(refusal(&good[..43]), "link-cut");
    assert_eq!(refusal(&format!("{}%0A{}", &good[..20], &good[20..])), "link-foreign-character");
    assert_eq!(refusal("v2.abc"), "format-too-new");
    assert_eq!(refusal(&packed(r#"{"work": {"files": {"a.c": 1}}}"#)), "link-bad-content");
    assert_eq!(refusal(&packed(r#"{"work": {"files": {"../a.c": ""}}}"#)), "link-bad-work");
    assert_eq!(refusal(&packed(r#"{"work": {"files": {"a.c": ""}, "ranks": 0}}"#)), "link-bad-work");
    assert_eq!(refusal(&packed(&" ".repeat(limits::LESSON + 1))), "files-too-large");
    let huge = Link { lesson: Some(Source::Files(files(&[("a", &"a".repeat(limits::LESSON))]))), work: None };
    assert_eq!(huge.to_fragment().unwrap_err().id, "link-too-long");
}

#[test]
fn two_tabs_on_one_draft_keep_both_versions() {
    let (storage, origin) = (Memory::default(), Link::named("reduce"));
    let [mut first, mut second, mut third] = [(); 3].map(|()| Notebook::new(Rc::new(storage.clone())));
    first.save(&origin, "", work("both")).unwrap();
    assert_eq!(resume(&mut second, &origin, None), Some(work("both")));
    first.save(&origin, "", work("first")).unwrap();
    assert_eq!(second.save(&origin, "", work("second")).unwrap_err().id, "draft-forked");
    first.save(&origin, "", work("first again")).unwrap();
    second.save(&origin, "", work("second again")).unwrap();
    assert_eq!(resume(&mut third, &origin, None), Some(work("second again")));
    assert_eq!(resume(&mut third, &origin, first.current()), Some(work("first again")));
    assert_eq!(third.drafts().len(), 2);
}

#[test]
fn what_a_full_storage_refuses_is_kept_until_there_is_room() {
    let mut storage = Memory::default();
    storage.room = Some(1500);
    let mut notebook = Notebook::new(Rc::new(storage.clone()));
    notebook.save(&Link::default(), "", work(&"a".repeat(1000))).unwrap();
    let (old, new) = (notebook.current().unwrap().to_owned(), work(&"b".repeat(1000)));
    notebook.turn_to(None);
    assert_eq!(notebook.save(&Link::default(), "", new.clone()).unwrap_err().id, "storage-full");
    assert_eq!(Export::read(&exported(&notebook).0).unwrap().drafts[0].work, new);
    notebook.delete(&old);
    assert!(!notebook.has_unsaved());
    assert_eq!(resume(&mut Notebook::new(Rc::new(storage)), &Link::default(), None), Some(new));
}

#[test]
fn large_files_are_kept_apart_exported_within_the_limit_and_deleted_with_their_draft() {
    let mut storage = Memory::default();
    storage.room = Some(limits::DRAFT_FILES + 1000);
    let (origin, part) = (Link::default(), "0".repeat(limits::DRAFT_FILES / 2));
    let mut large = Work { files: files(&[("main.c", "mine"), ("a", &part), ("b", &part), ("c", &part)]), ..work("") };
    let fitting = large.clone();
    large.files.insert("huge".into(), "1".repeat(limits::LESSON).as_str().into());
    let [mut notebook, mut later] = [(); 2].map(|()| Notebook::new(Rc::new(storage.clone())));
    notebook.save(&origin, "", large.clone()).unwrap();
    assert!(resume(&mut later, &origin, None) == Some(large));

    let ((file, left_out), mut elsewhere) = (exported(&later), Notebook::default());
    assert_eq!(left_out, ["huge"]);
    assert_eq!([(); 2].map(|()| elsewhere.import(Export::read(&file).unwrap()).unwrap().len()), [1, 0]);
    assert!(resume(&mut elsewhere, &origin, None) == Some(fitting.clone()));

    later.save(&origin, "", fitting).unwrap();
    assert_eq!(storage.large.borrow().len(), 2);
    later.delete_current();
    assert!(storage.large.borrow().is_empty());
}

#[test]
fn the_first_wanted_language_that_exists_is_chosen() {
    let choose = |wanted: &[&str]| {
        language::choose(&wanted.iter().map(|&tag| tag.into()).collect::<Vec<_>>(), |tag| ["en", "fr"].contains(&tag))
    };
    assert_eq!([choose(&["de", "FR-ca", "en"]), choose(&["en-GB", "fr"]), choose(&["de", ""])], ["fr", "en", "en"]);
}

#[test]
fn a_title_stays_text_in_an_iframe_and_a_scorm_package() {
    let (title, escaped) = (r#""><b>{exercise}&"#, "&#34;&#62;&#60;b&#62;&#123;exercise}&amp;");
    assert!(embed::iframe("https://example.org/?a&b", title).contains(&format!(r#"?a&amp;b" title="{escaped}""#)));
    let package = embed::Scorm {
        address: "https://example.org/".into(),
        title: title.into(),
        language: "en".into(),
        is_exercise: true,
    }
    .files();
    for name in ["imsmanifest.xml", "index.html"] {
        assert!(str::from_utf8(&package[name]).unwrap().contains(&format!("<title>{escaped}</title>")));
    }
}

/// Java's `ZipInputStream` refuses a stored file whose size follows it, and strict readers a month or day of 0.
#[test]
fn a_zip_has_each_size_before_its_file_and_a_real_date() {
    let written = [("a: b.c", "text"), ("empty", "")];
    let archive = zip::zip(&written.map(|(name, text)| (name.into(), text.into())).into(), 1_700_000_000).unwrap();
    let field = |offset: usize| u16::from_le_bytes([archive[offset], archive[offset + 1]]);
    assert_eq!((field(6), field(12), field(22)), (1 << 11, (2023 - 1980) << 9 | 11 << 5 | 14, 4));
    assert_eq!(zip::unzip("a.zip", &archive, &mut 100), Ok(files(&written)));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_link_opens_as_it_was_made_or_not_at_all(work in any_work(), at: prop::sample::Index, damage in "[A-Za-z0-9_%-]?", is_cut: bool) {
        let link = Link { lesson: None, work: Some(work) };
        let mut fragment = link.to_fragment().unwrap();
        prop_assert_eq!(Link::from_fragment(&fragment), Some(Ok(link.clone())));
        let at = 3 + at.index(fragment.len() - 3);
        fragment.replace_range(at..if is_cut { fragment.len() } else { at + 1 }, &damage);
        prop_assert!(Link::from_fragment(&fragment).unwrap().ok().is_none_or(|opened| opened == link));
    }

    #[test]
    fn exported_work_comes_back_once_and_a_cut_file_is_refused(work in any_work(), at: prop::sample::Index) {
        let (mut here, mut there) = (Notebook::default(), Notebook::default());
        here.save(&Link::default(), "", work.clone()).unwrap();
        let bytes = exported(&here).0;
        let added = [(); 2].map(|()| there.import(Export::read(&bytes).unwrap()).unwrap().len());
        prop_assert_eq!((added, resume(&mut there, &Link::default(), None)), ([1, 0], Some(work)));
        prop_assert!(Export::read(&bytes[..at.index(bytes.len())]).is_err());
    }
}
