//! How much stack the functions of a source can take together, as the code generator reports it.

/// Where `-stack-usage-file` is told to write.
pub const PATH: &str = "/.build/stack-usage";

/// Each line has a function, the bytes of its frame, and whether that is all. `None` if a frame has no fixed size.
pub fn sum_of_frames(report: &[u8]) -> Option<u64> {
    let frame = |line: &str| line.strip_suffix("\tstatic")?.rsplit_once('\t')?.1.parse::<u64>().ok();
    String::from_utf8_lossy(report).lines().map(frame).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_frame_of_unknown_size_leaves_the_sum_unknown() {
        assert_eq!(sum_of_frames(b"a.c:3:f\t48\tstatic\na.c:9:main\t4000\tstatic\n"), Some(4048));
        assert_eq!(sum_of_frames(b"a.c:3:f\t48\tdynamic\na.c:9:main\t4000\tstatic\n"), None);
    }
}
