use super::*;
use FileRequest::*;
use proptest::prelude::*;

fn with(files: &[(&str, &str)]) -> FileSystem {
    FileSystem::new(&files.iter().map(|&(path, text)| (path.into(), text.into())).collect())
}

fn create(system: &mut FileSystem, path: &str) -> Result<Node> {
    let how = Opening { writes: true, creates: true, ..Opening::default() };
    system.serve(Rank(0), Open { path: path.into(), how }).map(|answer| answer.entry.node)
}

fn rename(from: &str, to: &str) -> FileRequest {
    Rename { from: from.into(), to: to.into() }
}

#[test]
fn only_what_the_program_changed_counts_as_written() {
    let mut system = with(&[("main.c", "int"), ("./data/in.txt", "1"), ("data/log.txt", "old ")]);
    create(&mut system, "data/in.txt").unwrap();
    let log = create(&mut system, "data/log.txt").unwrap();
    system.serve(Rank(1), Append(log, b"new".into())).unwrap();
    create(&mut system, "empty").unwrap();
    assert_eq!(
        Vec::from_iter(system.into_written()),
        [("data/log.txt".into(), Contents(b"old new".into())), ("empty".into(), Contents(vec![]))]
    );
}

#[test]
fn failures_have_the_errno_of_linux() {
    let mut system = with(&[("a/b/file", ""), ("a.txt", "")]);
    let failures = [
        (Look("a/none".into()), Errno::NoEntry),
        (Look("a.txt/x/y".into()), Errno::NotDirectory),
        (MakeDirectory("a/b".into()), Errno::Exists),
        (MakeDirectory("a/x/y".into()), Errno::NoEntry),
        (Remove { path: "a".into(), is_directory: true }, Errno::NotEmpty),
        (Remove { path: "a".into(), is_directory: false }, Errno::IsDirectory),
        (Remove { path: "a.txt".into(), is_directory: true }, Errno::NotDirectory),
        (rename("a", "a/b/c"), Errno::Invalid),
        (rename("a.txt", "a"), Errno::IsDirectory),
        (rename("tmp", "a"), Errno::NotEmpty),
    ];
    for (request, errno) in failures {
        assert_eq!(system.serve(Rank(0), request.clone()), Err(errno), "{request:?}");
    }
    assert_eq!(create(&mut system, "a"), Err(Errno::IsDirectory));
}

#[test]
fn a_directory_moves_with_its_files_and_lists_only_its_own() {
    let mut system = with(&[("a/b/file", "x"), ("a/c", ""), ("a.txt", "")]);
    system.serve(Rank(0), rename("a", "tmp/z")).unwrap();
    let mut names = |path: &str| {
        let listed = system.serve(Rank(0), List { path: path.into(), after: String::new() }).unwrap().names;
        listed.into_iter().map(|(name, _)| name).collect::<Vec<_>>()
    };
    assert_eq!([names(""), names("tmp/z")], [["a.txt", "tmp"], ["b", "c"]]);
    assert_eq!(system.into_written()["tmp/z/b/file"].0, b"x");
}

#[test]
fn a_removed_file_keeps_its_room_until_it_is_closed() {
    let mut system = with(&[]);
    let [old, new] = ["old", "new"].map(|path| create(&mut system, path).unwrap());
    system.serve(Rank(0), Write(old, vec![(4, 1)], vec![7])).unwrap();
    system.serve(Rank(0), Remove { path: "old".into(), is_directory: false }).unwrap();
    assert_eq!(system.serve(Rank(0), Read(old, vec![(3, 9)])).unwrap().bytes, [0, 7]);
    assert_eq!(system.serve(Rank(1), Resize(new, limits::WRITTEN - 4)), Err(Errno::NoSpace));
    assert_eq!(system.serve(Rank(1), Confirm), Err(Errno::NoSpace));
    system.serve(Rank(0), Close(old)).unwrap();
    assert_eq!(system.bytes_left, limits::WRITTEN);
}

fn requests() -> impl Strategy<Value = FileRequest> {
    let path = || "([ab.]{1,2}/){0,2}[ab]?".prop_map(|path| resolve("", &format!("/{path}")).unwrap());
    let number = || prop_oneof![4 => 0..9u64, 1 => (0..9u64).prop_map(|less| u64::MAX - less)];
    let (node, runs) = (|| 0..8u64, || prop::collection::vec((number(), number()), 0..3));
    let how = any::<[bool; 4]>().prop_map(|[writes, creates, must_be_new, empties]| Opening {
        writes,
        creates,
        must_be_new,
        empties,
    });
    prop_oneof![
        (path(), how).prop_map(|(path, how)| Open { path, how }),
        path().prop_map(Look),
        path().prop_map(MakeDirectory),
        (path(), any::<bool>()).prop_map(|(path, is_directory)| Remove { path, is_directory }),
        (path(), path()).prop_map(|(from, to)| Rename { from, to }),
        (path(), "[ab]?").prop_map(|(path, after)| List { path, after }),
        node().prop_map(Measure),
        (node(), runs()).prop_map(|(node, runs)| Read(node, runs)),
        (node(), runs(), 0..12usize).prop_map(|(node, runs, length)| Write(node, runs, vec![1; length])),
        (node(), number()).prop_map(|(node, size)| Resize(node, size)),
        (number(), number()).prop_map(|(pointer, by)| AdvancePointer { pointer, by }),
    ]
}

proptest! {
    #![proptest_config(crate::testing::seeded(200))]

    #[test]
    fn any_requests_get_answers_and_leave_a_tree_and_true_counts(all in prop::collection::vec(requests(), 0..40)) {
        let mut system = with(&[]);
        for (rank, request) in (0..).map(Rank).zip(all) {
            prop_assert!(system.frame_for(rank, Some(1), request).is_some());
            for (path, &node) in &system.names {
                prop_assert!(system.entry(node).is_ok() && system.check_parent(path).is_ok(), "{path}");
            }
            let used: usize = system.nodes.values().map(|content| content.bytes.len()).sum();
            prop_assert_eq!(system.bytes_left + used as u64, limits::WRITTEN);
            prop_assert_eq!(system.nodes_left + system.nodes.len(), limits::FILES + ["", "tmp"].len());
        }
    }

    #[test]
    fn a_file_is_a_row_of_bytes(steps in prop::collection::vec((0..4, 0..30u64, prop::collection::vec(1..9u8, 1..6)), 0..30)) {
        let (mut system, mut model) = (with(&[]), Vec::<u8>::new());
        let node = create(&mut system, "file").unwrap();
        for (step, offset, bytes) in steps {
            let (start, runs) = (offset as usize, vec![(offset, bytes.len() as u64)]);
            let mut expected = Vec::<u8>::new();
            let request = match step {
                0 => {
                    model.resize(model.len().max(start + bytes.len()), 0);
                    model[start..][..bytes.len()].copy_from_slice(&bytes);
                    Write(node, runs, bytes)
                }
                1 => {
                    model.extend(&bytes);
                    Append(node, bytes)
                }
                2 => {
                    model.resize(start, 0);
                    Resize(node, offset)
                }
                _ => {
                    expected.extend(model.iter().skip(start).take(bytes.len()));
                    Read(node, runs)
                }
            };
            prop_assert_eq!(system.serve(Rank(0), request).unwrap().bytes, expected);
        }
        prop_assert_eq!(&system.into_written()["file"].0, &model);
    }
}
