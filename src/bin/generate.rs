//! `generate DIR` writes the guest's headers and stubs.

fn main() -> std::io::Result<()> {
    let folder = std::path::PathBuf::from(std::env::args_os().nth(1).unwrap_or_default());
    std::fs::create_dir_all(&folder)?;
    mpilab::guest::header::files().iter().try_for_each(|(name, text)| std::fs::write(folder.join(name), text))
}
