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

proptest! {
    #![proptest_config(crate::testing::seeded(200))]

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
