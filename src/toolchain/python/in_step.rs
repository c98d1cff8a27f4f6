//! Recognises a Python program whose ranks move in step, as `lower::in_step` does a compiled one.
//!
//! It goes by names and indentation. A wrong guess changes only how fast the program runs.

use crate::mpi::{Family, serves_whoever_is_first};

pub fn moves_in_step<'a>(texts: impl Iterator<Item = &'a str>) -> bool {
    // The indentation of each open block whose statements may run many times.
    let (mut repeated, mut repeats_a_collective) = (Vec::new(), false);
    for line in texts.flat_map(str::lines).filter_map(|line| line.split('#').next()) {
        let (code, indentation) = (line.trim(), line.len() - line.trim_start().len());
        repeated.retain(|&outer| code.is_empty() || outer < indentation);
        if ["for ", "while ", "def "].iter().any(|word| code.starts_with(word)) && !code.starts_with("def main(") {
            repeated.push(indentation);
        }
        for function in code.split('.').skip(1).filter_map(mpi_name) {
            // Without a source, mpi4py takes any.
            let takes_any = (function.ends_with("ecv") || function.ends_with("robe")) && !code.contains("source");
            if takes_any || function == "MPI_Any_source" || serves_whoever_is_first(&function) {
                return false;
            }
            repeats_a_collective |= !repeated.is_empty() && Family::of(&function).is_some();
        }
    }
    repeats_a_collective
}

/// The name in C of the attribute that starts `code`.
fn mpi_name(code: &str) -> Option<String> {
    let name = code.split(|letter: char| !letter.is_ascii_alphabetic() && letter != '_').next()?.to_lowercase();
    let (first, rest) = name.split_at_checked(1)?;
    Some(if name.starts_with("lock") {
        format!("MPI_Win_{name}")
    } else {
        format!("MPI_{}{rest}", first.to_uppercase())
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_collective_must_be_repeated_and_nobody_may_wait_for_the_first_comer() {
        let moves = |text: &str| super::moves_in_step([text].into_iter());
        let steps = "for step in range(9):\n\n    total = comm.allreduce(x)  # not MPI.ANY_SOURCE\n";
        assert!(moves(steps) && moves("def step():\n\tcomm.Bcast(x)") && moves(&format!("{steps}comm.recv(source=0)")));
        assert!(!moves("def main():\n    for i in x:\n        y += i\n    comm.Reduce(y, z)"));
        for call in ["comm.recv()", "comm.Recv(x, source=MPI.ANY_SOURCE)", "request.test()", "win.Lock_all()"] {
            assert!(!moves(&format!("{steps}{call}")), "{call}");
        }
    }
}
